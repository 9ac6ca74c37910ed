"""Puts the judgment of one decision into words."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from boardsim.analysis.positions.judge.judgment import Judgment
from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.ordinary_play import OrdinaryPlay
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.turn_summary import Turn, effects_of_moves
from boardsim.english import capital, count, listing
from boardsim.experiment.statistics.intervals import Interval
from boardsim.present.results import Block, Grid, Result, Text
from boardsim.present.wording import Wording
from boardsim.present.words import capped_note

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

MOST_ROWS = 7
MOST_NAMED = 2
DEALT_AT_RANDOM = (
    "That is for hidden cards dealt at random among those that fit: nothing is read into what the others chose."
)


class _AdviceRow(NamedTuple):
    """Holds the moves that come to the same, with their figures."""

    moves: tuple[Move, ...]
    turn: Turn
    effects: str
    chance: Interval
    loss: Interval
    lost_in_words: str


class Advice(Result):
    """Holds each move's chance to win. `best` is the move to play, and `frame` says which others could be as good.

    `otherwise` is the move for a player who will go on in an ordinary way, if that is clearly another turn.
    """

    def __init__(self, here: Position, judgment: Judgment, ordinary: OrdinaryPlay | None, aside: str) -> None:
        company = judgment.company
        self._setting = judgment.setting
        self._words = Wording(judgment.setting.aim)
        self._seat = here.to_move
        self._aside = aside
        self._base = company.player.label
        self._field = company.rival_names
        self._rows = _rows_of(judgment, effects_of_moves(here, self._setting.player("random")))
        self._turn = self._rows[0].turn
        self._reason = f"{_reason_for(judgment)} {_standing(judgment)}".strip()
        self._method = _method_of(judgment)
        self._ordinary = ordinary.chance if ordinary else None
        self._other_way = ordinary.other_way if ordinary else None
        self.best = judgment.best
        self.rollouts = judgment.whole_games
        self.capped = judgment.capped
        self.otherwise = here.legal(self._other_way.turn.moves[0]) if self._other_way else None

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each legal move, best first."""
        import pandas as pd

        return pd.DataFrame(self._by_move())

    def _by_move(self) -> list[dict[str, Any]]:
        return [
            {
                "move": str(move),
                **self._words.columns(row.chance),
                **dict(zip(("loss", "loss_low", "loss_high"), row.loss, strict=True)),
                "could_be_best": row.loss.low <= 0,
                "played_on": True,
            }
            for row in self._rows
            for move in row.moves
        ]

    def to_dict(self) -> dict[str, Any]:
        facts = {"to_move": self._seat, "base": self._base, "rollouts": self.rollouts, "best": str(self.best)}
        told = {"field": self._field, "turn": self._turn.moves, "reason": self._reason, "capped": self.capped}
        ordinary = {
            "ordinary": self._ordinary and self._words.columns(self._ordinary),
            "otherwise": self._other_way and self._other_way.to_dict(self._words),
        }
        return self._setting.to_dict() | facts | told | ordinary | {"moves": self._by_move()}

    def blocks(self) -> list[Block]:
        words = f"That is: {self._turn.words}. " if self._turn.words != str(self._turn) else ""
        moves = [[" or ".join(map(str, row.moves)), ", ".join(row.turn.moves[1:])] for row in self._rows[:MOST_ROWS]]
        return [
            Text(f"{words}{self._for_whom(str)}".strip(), f"Seat {self._seat}: play {self._turn}."),
            Text(self._reason),
            Text(self._chances()),
            *self._details(["move", "and then"], moves, " --json has them all."),
        ]

    def in_words(self) -> tuple[list[Block], list[Block]]:
        """Returns the advice and its details, for someone who does not know how moves are written."""
        headline = Text(self._for_whom(_quoted), f"{capital(self._turn.words)}.")
        details = self._details(["turn"], [[row.turn.words] for row in self._rows[:MOST_ROWS]], "")
        return [headline, Text(self._reason), Text(self._chances())], details

    def _details(self, headings: list[str], moves: list[list[str]], for_more: str) -> list[Block]:
        rows = []
        for cells, row in zip(moves, self._rows, strict=False):
            rows.append([*cells, row.effects, self._words.give_or_take(row.chance), row.lost_in_words])
        header = [*headings, "its effect", self._words.prospect, self._words.losses]
        blocks: list[Block] = [Grid(header, rows, words=len(headings) + 1)]
        if rest := self._rows[MOST_ROWS:]:
            amounts = " to ".join(dict.fromkeys(self._words.amount(row.loss.value) for row in (rest[0], rest[-1])))
            left = count(sum(len(row.moves) for row in rest), "move")
            blocks.append(Text(f"That leaves {left}, at a cost of {amounts} {self._words.noun}.{for_more}"))
        return [*blocks, Text(self._method), *capped_note(self.capped)]

    def _for_whom(self, name: Callable[[Turn], str]) -> str:
        if not (other := self._other_way):
            return self._aside
        return f"It needs a strong follow-up: {other.follow_up}. If you will not do that, play {name(other.turn)}."

    def _chances(self) -> str:
        setting = self._setting
        figure = self._words.give_or_take
        chance = f"Your {self._words.prospect} is {figure(self._rows[0].chance)} if"
        if self._ordinary:
            sentences = [
                f"{chance} you go on as {self._base} does, and {figure(self._ordinary)} if you go on as an ordinary "
                f"player ({setting.game.baseline})."
            ]
        elif self._base == self._field and setting.players > 1:
            sentences = [f"{chance} everyone goes on as {self._base} does."]
        else:
            sentences = [f"{chance} you go on as {self._base} does."]
        if setting.teams > 1 and (self._ordinary or self._base != self._field):
            sentences.append(f"The rivals play as {self._field}.")
        if self._ordinary and setting.players > setting.teams:
            sentences.append("Your team plays as you do.")
        if other := self._other_way:
            sentences.append(f"After {_quoted(other.turn)}, an ordinary player has {figure(other.chance)}.")
        if setting.game.deals_secrets:
            sentences.append(DEALT_AT_RANDOM)
        return " ".join(sentences)

    def plot(self) -> "Figure":
        from boardsim.plots import GRAY, PALETTE
        from boardsim.present.plots.intervals import figures

        frame = self.frame
        colors = {row.move: PALETTE[0] if row.could_be_best else GRAY for row in frame.itertuples()}
        title = f"Seat {self._seat}'s moves (blue: could be the best)"
        return figures(frame.rename(columns={"move": "strategy"}), self._setting.fair_share, title, colors, self._words)


def _rows_of(judgment: Judgment, effects: dict[Move, str]) -> list[_AdviceRow]:
    words = Wording(judgment.setting.aim)
    rows = []
    for option in judgment.options:
        first = option.moves[0]
        verdict = judgment.verdict(first)
        if first == judgment.best:
            lost = "best"
        elif verdict.goes_by_the_lead:
            lost = f"{words.amount(verdict.lost)}, and {verdict.lead_lost.value:.1f} points"
        elif verdict.is_worse:
            lost = words.amount(verdict.lost)
        else:
            lost = "equal" if verdict.is_equal else f"perhaps {words.amount(verdict.lost)}"
        chance = judgment.chance_after(first)
        rows.append(_AdviceRow(option.moves, option.turn, effects[first], chance, option.loss, lost))
    return rows


def _reason_for(judgment: Judgment) -> str:
    other = judgment.move_to_compare()
    return judgment.reason(judgment.best, other) if other else ""


def _standing(judgment: Judgment) -> str:
    """Says how the best turn stands among the others."""
    if len(judgment.options) == 1:
        return "It is the only move." if len(judgment.options[0].moves) == 1 else "Every move comes to the same."
    equals = [_quoted(option.turn) for option in judgment.equals()]
    if not equals and judgment.in_doubt():
        standing = "The advised turn seems the best, but these games are not sure of it."
    elif not equals:
        standing = "The advised turn is clearly the best."
    else:
        named = listing(equals) if len(equals) <= MOST_NAMED else count(len(equals), "other turn")
        standing = f"As far as these games can tell, {named} {'is' if len(equals) == 1 else 'are'} equally good."
    if judgment.is_decided:
        outcome = "won" if judgment.chance.value > 0.5 else "lost"
        return f"The game is as good as {outcome}, so the final points decide between close moves. {standing}"
    return standing


def _method_of(judgment: Judgment) -> str:
    setting, company = judgment.setting, judgment.company
    if judgment.is_by_whole_games:
        played = "The moves were played to the end, all with the same cards and luck"
    else:
        played = (
            f"What a move loses comes from playing all of them {judgment.effort.horizon} turns on, with the same cards "
            f"and luck, and then asking {company.player.label}'s network"
        )
    chance = f"The best move's figure is from {count(judgment.whole_games, 'whole game')}."
    return f"{setting}. {played}. {chance} Margins are 95%. {company.stand_in_note()}".strip()


def _quoted(turn: Turn) -> str:
    return f'"{turn.words}"'
