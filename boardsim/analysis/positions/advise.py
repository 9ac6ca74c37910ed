"""`advise` says what to do this turn, and why."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from boardsim.analysis.positions.move_rollouts import MoveRanking, tally_rollouts
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.position_file import position as read_position
from boardsim.analysis.positions.turn_summary import turns_from
from boardsim.compiler.records import as_bytes
from boardsim.compiler.second_process import using_cores
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.python_files import CodeLike, named_code
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.strategy import Player
from boardsim.errors import BoardsimError
from boardsim.experiment.batches import check_jobs, total
from boardsim.experiment.setting import GameLike, Setting, check_seed
from boardsim.experiment.statistics.intervals import RATE, interval
from boardsim.experiment.statistics.moments import Moments
from boardsim.experiment.tasks import Task
from boardsim.files.forms import whole_number
from boardsim.players.strategy_strings import PlayerLike
from boardsim.present.results import Block, Grid, Result, Text
from boardsim.present.words import count, listing, percent, rate_columns

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

BUDGETS = 3.0  # for all the moves together
FEWEST_ROLLOUTS, MOST_ROWS = 20, 8


class Advice(Result):
    """Holds each move's chance to win. `best` is the move to play, and `frame` says which others could be as good."""

    def __init__(self, here: Position, setting: Setting, base: Player, field: Player, moments: Moments) -> None:
        self._setting, self._base, self._field = setting, base.label, field.label
        self._seat, self.rollouts = here.to_move, moments.deals
        moves, turns = here.moves(), turns_from(here, base)
        ranking = MoveRanking(moments, len(moves), setting.players)
        # A network has seen few games that are as good as over, and its choice there is no better than a plain one.
        judge = field if ranking.is_decided else base
        best = max(ranking.level, key=list(here.scores(judge).values()).__getitem__)
        order = [best, *(move for move in ranking.by_chance if move != best)]
        self.best, self._judge = moves[best], judge.label
        self._turns = [turns[each] for each in order]
        self._is_level = [each in ranking.level for each in order]
        self._leads = ranking.leads[order].tolist()

        def come_to_the_same(one: int, other: int) -> bool:
            is_alike = moments.deals >= FEWEST_ROLLOUTS and ranking.always_alike(one, other)
            return turns[one].ending == turns[other].ending or (
                is_alike and turns[one].effects() == turns[other].effects()
            )

        self._groups: dict[int, list[int]] = {}  # by their places in the order
        for place, move in enumerate(order):
            first = next((each for each in self._groups if come_to_the_same(order[each], move)), place)
            self._groups.setdefault(first, []).append(place)
        self._chances = [interval(moments.sample(ranking.wins[move]), RATE, claims=len(moves)) for move in order]
        self._rows: list[dict[str, Any]] = [
            {
                "move": str(moves[move]),
                **rate_columns(chance),
                **dict(zip(("loss", "loss_low", "loss_high"), ranking.loss(best, move), strict=True)),
                "could_be_best": move in ranking.close,
            }
            for move, chance in zip(order, self._chances, strict=True)
        ]

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each legal move, best first."""
        import pandas as pd

        return pd.DataFrame(self._rows)

    def to_dict(self) -> dict[str, Any]:
        facts = {"to_move": self._seat, "base": self._base, "rollouts": self.rollouts, "best": str(self.best)}
        told = {"field": self._field, "turn": self._turns[0].moves, "reason": self._reason()}
        return self._setting.to_dict() | facts | told | {"moves": self._rows}

    def blocks(self) -> list[Block]:
        shown, others = list(self._groups)[:MOST_ROWS], sum(map(len, list(self._groups.values())[MOST_ROWS:]))
        rows = [
            [
                " or ".join(self._turns[each].moves[0] for each in self._groups[place]),
                ", ".join(self._turns[place].moves[1:]),
                self._turns[place].effects(),
                f"{percent(self._chances[place].value)} ± {100 * self._chances[place].half_width:.1f}",
                f"{100 * self._rows[place]['loss']:z.1f}" if place else "best",
                f"{self._leads[place]:+z.1f}",
            ]
            for place in shown
        ]
        going_on = f"everyone going on as {self._base}"
        if self._field != self._base:
            going_on = f"you going on as {self._base} and the others as {self._field}"
        more = f" {count(others, 'more move')} did no better: --json has them all." if others else ""
        return [
            Text(self._reason(), f"Seat {self._seat}: play {self._turns[0]}."),
            Grid(["move", "and then", "the move", "chance to win", "lost", "final lead"], rows, words=3),
            Text(
                f"{self._setting}. Each move was played out in the same {count(self.rollouts, 'deal')} of the unseen "
                f"cards, with {going_on}. Margins are 95%.{more}"
            ),
        ]

    def _reason(self) -> str:
        rivals = list(self._groups)[1:]
        if not rivals:
            return "It is the only move." if len(self._rows) == 1 else "Every move comes to the same."
        unlike = self._turns[0].unlike(self._turns[rivals[0]])
        return f"{self._standing(rivals)} Beside the next best: {unlike}." if unlike else self._standing(rivals)

    def _standing(self, rivals: list[int]) -> str:
        close = [place for place in rivals if self._rows[place]["could_be_best"]]
        if not close:
            return "It is clearly the best."
        names = [self._rows[place]["move"] for place in close]
        named = listing(names, "or") if len(names) <= 3 else count(len(names), "other move")
        doubt = f"By the chance to win, these games cannot tell it apart from {named}."
        level = [place for place in close if self._is_level[place]]
        if not level:
            return f"{doubt} It ends with the best lead over the nearest rival."
        among = "them all" if level == close else f"the {len(level) + 1} with the best final lead"
        return f"{doubt} Of {among}, it is the one that {self._judge} judges best."

    def plot(self) -> "Figure":
        from boardsim.plots import GRAY, PALETTE
        from boardsim.present.plots.intervals import win_rates

        colors = {row["move"]: PALETTE[0] if row["could_be_best"] else GRAY for row in self._rows}
        title = f"Seat {self._seat}'s moves (blue: could be the best)"
        return win_rates(self.frame.rename(columns={"move": "strategy"}), 1 / self._setting.players, title, colors)


def advise(
    position: Position | str | os.PathLike[str] | Mapping[str, Any],
    *,
    base: PlayerLike | None = None,
    rollouts: int | None = None,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    game: GameLike | None = None,
    code: CodeLike = None,
) -> Advice:
    """Play every legal move out `rollouts` times, using only what the mover knows.

    Everyone goes on as `base`, so the chances are for a table that plays like it. By default the mover goes on as the
    game's strongest player, whose judgment decides among moves that the games cannot tell apart, and the others as its
    baseline.
    """
    with using_cores(check_jobs(jobs)):
        if not isinstance(position, Position):
            here = read_position(position, rules=rules, seed=seed, game=game)
        elif rules is None:
            here = position
        else:
            here = read_position(position.to_dict(), rules=rules, seed=seed, game=position._game)
        moves = here._legal()
    stepper = here.stepper
    made_up = position.made_up if isinstance(position, Position) else here.made_up
    if here.state.mover in made_up:
        raise BoardsimError(f"Advice needs {made_up[here.state.mover]}.")
    setting = Setting(
        stepper.game, stepper.rules, here.state.players, check_seed(seed), check_jobs(jobs), named_code(code)
    )
    field = setting.player(base or setting.game.baseline)
    player = field if base else setting.strongest or field
    with cache_scope():
        if rollouts is None:
            rollouts = max(setting.budget(None, player, field, share=BUDGETS) // len(moves), FEWEST_ROLLOUTS)
        view, menu = as_bytes(stepper.conceal(here.state)), as_bytes(stepper.menu(here.state))
        worlds = range(whole_number("rollouts", rollouts, 1, 10**9))
        task = Task([setting.match(player, field)], worlds, tally_rollouts, (view, menu), games_per_deal=len(moves))
        (totals,) = total([task], jobs, "Advising")
        return Advice(here, setting, player, field, totals.moments)
