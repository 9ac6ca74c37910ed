"""Puts a ranking of moves into words."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from boardsim.analysis.positions.move_ranking import HORIZON, MoveRanking, RankedTurn
from boardsim.analysis.positions.move_reasons import follow_up, why
from boardsim.analysis.positions.move_rollouts import WIN, lead_words
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.turn_summary import Turn
from boardsim.engine.model.game import Game
from boardsim.english import capital, count, listing
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.statistics.intervals import Interval
from boardsim.experiment.totals import LEAD
from boardsim.present.results import Block, Grid, Result, Text
from boardsim.present.wording import WINS
from boardsim.present.words import capped_note, percent

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

MOST_ROWS, MOST_NAMED = 7, 3
WORTH_SAYING = 0.01  # of the chance to win


class OtherWay(NamedTuple):
    """Holds the turn for a player who will not do the advised one's `follow_up`, and that player's chance after it."""

    turn: Turn
    follow_up: str
    chance: Interval

    def to_dict(self) -> dict[str, Any]:
        return {"turn": self.turn.moves, "follow_up": self.follow_up, **WINS.columns(self.chance)}


def _other_way(game: Game, ranking: MoveRanking) -> OtherWay | None:
    """Returns a turn that is clearly better than the advised one in ordinary hands, by its wins or by its lead."""
    ordinary, best = ranking.ordinary, ranking.rows[0].turn
    if not (ordinary and ranking.usual):
        return None
    tried = [ranking.usual, *(row.turn for row in ranking.rivals)]
    turn = max(tried, key=lambda each: ordinary.mean(each.ending))
    wins, lead = (ordinary.gain(turn.ending, best.ending, each, len(tried)) for each in (WIN, LEAD))
    if wins.value < WORTH_SAYING or max(wins.sign, lead.sign) <= 0:
        return None
    how = follow_up(game.reasons, ranking.full, ordinary, best, turn)
    return OtherWay(turn, how or f"go on as {ranking.company.player.label} does", ordinary.win_rate(turn.ending))


class Advice(Result):
    """Holds each move's chance to win. `best` is the move to play, and `frame` says which others could be as good.

    `otherwise` is the move for a player who will go on in an ordinary way, if that is clearly another turn.
    """

    def __init__(self, experiment: Experiment, here: Position, ranking: MoveRanking, aside: str) -> None:
        self._setting, self.capped, self._seat, self._aside = experiment.setting, experiment.capped, here.to_move, aside
        self._base, self._field = (each.label for each in ranking.company)
        self._rows, self.best, self._turn = ranking.rows, ranking.rows[0].moves[0], ranking.rows[0].turn
        self.rollouts, self._short = ranking.full.worlds, ranking.short.worlds if ranking.short else 0
        self._reason = (
            f"{self._standing()} {why(self._setting.game.reasons, ranking, lead_words(self._setting))}".strip()
        )
        self._ordinary = ranking.ordinary.win_rate(self._turn.ending) if ranking.ordinary else None
        self._other_way = _other_way(self._setting.game, ranking)
        first = self._other_way and self._other_way.turn.moves[0]
        self.otherwise = next((each for each in here.moves() if each == first), None)

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each legal move, best first."""
        import pandas as pd

        return pd.DataFrame(self._by_move())

    def _by_move(self) -> list[dict[str, Any]]:
        return [
            {
                "move": str(move),
                **WINS.columns(row.chance),
                **dict(zip(("loss", "loss_low", "loss_high"), row.loss, strict=True)),
                "could_be_best": row.could_be_best,
                "played_on": row.is_played,
            }
            for row in sorted(self._rows, key=lambda row: -row.chance.value)
            for move in row.moves
        ]

    def to_dict(self) -> dict[str, Any]:
        facts = {"to_move": self._seat, "base": self._base, "rollouts": self.rollouts, "best": str(self.best)}
        told = {"field": self._field, "turn": self._turn.moves, "reason": self._reason, "capped": self.capped}
        ordinary = {
            "ordinary": self._ordinary and WINS.columns(self._ordinary),
            "otherwise": self._other_way and self._other_way.to_dict(),
        }
        return self._setting.to_dict() | facts | told | ordinary | {"moves": self._by_move()}

    def blocks(self) -> list[Block]:
        words = f"That is: {self._turn.words}. " if self._turn.words != str(self._turn) else ""
        moves = [[" or ".join(map(str, row.moves)), ", ".join(row.turn.moves[1:])] for row in self._shown()]
        return [
            Text(f"{words}{self._for_whom(str)}".strip(), f"Seat {self._seat}: play {self._turn}."),
            Text(self._chances()),
            Text(self._reason),
            *self._details(["move", "and then"], moves, " --json has them all."),
        ]

    def in_words(self) -> tuple[list[Block], list[Block]]:
        """Returns the advice and its details, for someone who does not know how moves are written."""
        headline = Text(self._for_whom(lambda turn: turn.brief), f"{capital(self._turn.words)}.")
        details = self._details(["turn"], [[row.turn.words] for row in self._shown()], "")
        return [headline, Text(self._chances()), Text(self._reason)], details

    def _shown(self) -> list[RankedTurn]:
        return [row for row in self._rows if row.is_played][:MOST_ROWS]

    def _details(self, headings: list[str], moves: list[list[str]], for_more: str) -> list[Block]:
        rows = [[*cells, *self._cells(row)] for cells, row in zip(moves, self._shown(), strict=True)]
        grid = Grid([*headings, "its effect", "chance to win", "lost"], rows, words=len(headings) + 1)
        rest = self._the_rest(self._rows[len(rows) :], for_more)
        return [grid, *rest, Text(self._method()), *capped_note(self.capped)]

    def _for_whom(self, name: Callable[[Turn], str]) -> str:
        if not (other := self._other_way):
            return self._aside
        return f"It needs a strong follow-up: {other.follow_up}. If you will not do that, play {name(other.turn)}."

    def _chances(self) -> str:
        chance = f"Your chance to win is {_rate(self._rows[0].chance)} if"
        if not self._ordinary:
            return f"{chance} everyone goes on as {self._base} does."
        said = (
            f"{chance} you go on as {self._base} does, and {_rate(self._ordinary)} if you go on as an ordinary player "
            f"({self._field}).{' Either way, the rivals are ordinary players.' * (self._setting.teams > 1)}"
        )
        if self._setting.players > self._setting.teams:
            said += " Your team plays as you do."
        if self._other_way:
            said += f" After {self._other_way.turn.brief}, an ordinary player has {_rate(self._other_way.chance)}."
        return said

    def _standing(self) -> str:
        if len(self._rows) == 1:
            return "It is the only move." if len(self._rows[0].moves) == 1 else "Every move comes to the same."
        equal = [row.turn.brief for row in self._rows[1:] if row.is_played and row.could_be_best]
        if not equal:
            unsure = any(row.could_be_best for row in self._rows[1:])
            return "It is clearly the best of the moves that were played on." if unsure else "It is clearly the best."
        named = listing(equal) if len(equal) <= MOST_NAMED else count(len(equal), "other move")
        return f"As far as these games can tell, {named} {'is' if len(equal) == 1 else 'are'} equally good."

    def _cells(self, row: RankedTurn) -> list[str]:
        lost = "best" if row is self._rows[0] else "equal" if row.could_be_best else f"{100 * row.loss.value:z.1f}"
        return [row.turn.effects(), _rate(row.chance), lost]

    def _the_rest(self, rows: list[RankedTurn], for_more: str) -> list[Block]:
        if not rows:
            return []
        moves = sum(len(row.moves) for row in rows)
        least, most = (f"{100 * max(pick(row.loss.value for row in rows), 0):.0f}" for pick in (min, max))
        behind = f"{least} to {most} points" if least != most else count(int(most), "point")
        who = "these games put" if all(row.is_played for row in rows) else "the network puts"
        return [Text(f"That leaves {count(moves, 'move')}, which {who} {behind} behind.{for_more}")]

    def _method(self) -> str:
        deals = f"{count(self.rollouts, 'deal')} of the unseen cards"
        if not self._short:
            return f"{self._setting}. The moves were played to the end in the same {deals}. Margins are 95%."
        return (
            f"{self._setting}. The moves shown were played {HORIZON} turns on, in the same {self._short:,} deals of "
            f"the unseen cards, and then judged by {self._base}'s network. That gives what each loses, more closely "
            f"than the chances themselves, which come from {self.rollouts:,} deals played to the end. Margins are 95%."
        )

    def plot(self) -> "Figure":
        from boardsim.plots import GRAY, PALETTE
        from boardsim.present.plots.intervals import figures

        frame = self.frame
        colors = {row.move: PALETTE[0] if row.could_be_best else GRAY for row in frame.itertuples()}
        title = f"Seat {self._seat}'s moves (blue: could be the best)"
        return figures(frame.rename(columns={"move": "strategy"}), self._setting.fair_share, title, colors)


def _rate(chance: Interval) -> str:
    return f"{percent(chance.value)} ± {100 * chance.half_width:.1f}"
