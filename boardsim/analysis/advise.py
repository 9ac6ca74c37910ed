"""`advise`: each legal move's chance to win."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from boardsim.analysis.position import Position
from boardsim.analysis.position_file import position as read_position
from boardsim.analysis.result import Block, Grid, Result, Text
from boardsim.analysis.setting import GameLike, Setting, check_seed
from boardsim.analysis.wording import count, listing, percent, percent_range, rate_columns
from boardsim.engine import rollouts
from boardsim.engine.chance import branch
from boardsim.engine.driver import movers_slot
from boardsim.engine.machine import machine
from boardsim.engine.match import Match
from boardsim.engine.primitives import call, copy
from boardsim.engine.records import Record, as_bytes, new
from boardsim.engine.rules import RulesLike
from boardsim.engine.specs import PlayerLike
from boardsim.errors import BoardsimError
from boardsim.inputs.forms import whole_number
from boardsim.runner.batches import check_jobs, total
from boardsim.runner.frames import Columns
from boardsim.runner.tasks import Task, Work
from boardsim.stats.intervals import DIFFERENCE, RATE, interval
from boardsim.stats.moments import Moments

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

BUDGETS = 2.0  # for all the moves together
_SHARES = 720_720  # whole numbers for any tie of up to 16


class _Worlds(Task):
    """Plays every move out in each of some worlds. It is given the mover's view, so it cannot use a secret."""

    def __init__(self, match: Match, view: bytes, menu: bytes, moves: int) -> None:
        super().__init__([match], moves)
        self._view, self._menu, self._desks = view, menu, list[Record]()

    def __reduce__(self) -> tuple[Any, ...]:
        return _Worlds, (self.matches[0], self._view, self._menu, self.games_per_deal)

    def abandon(self) -> None:
        for desk in self._desks:
            desk.table.abandoned = True

    def play(self, deals: range) -> tuple[Moments, list[Columns]]:
        match = self.matches[0]
        layout, compiled, (base,) = match.game.layout, machine(match.game), match.seat_entrants()
        desk_type = rollouts.desk_type(layout, wins=(float, layout.max_moves))
        address, desk = compiled.compile(rollouts.try_all, [desk_type, layout.menu, int]), new(desk_type)
        self._desks.append(desk)
        rollouts.sit_down(desk, compiled.routines, new(layout.state, self._view))
        copy(desk.base, base.record)
        menu, latest = new(layout.menu, self._menu), desk.wins[: self.games_per_deal]
        wins = np.empty((len(deals), self.games_per_deal))
        try:
            for row, world in enumerate(deals):
                call(address, desk, menu, branch(match.seed, world))
                wins[row] = latest
        except Exception as error:
            cause = base.explain(movers_slot(desk.table), error) if desk.table.thinking else error
            raise BoardsimError(f"Playing on with {match.labels[0]} failed: {cause}.") from None
        finally:
            self._desks.remove(desk)
        return Moments.of(np.rint(wins * _SHARES)), []


class Advice(Result):
    """`best` is the move with the highest estimate; `frame` says which others cannot be told apart from it."""

    def __init__(self, here: Position, setting: Setting, base: str, moments: Moments) -> None:
        self._setting, self._base, self._seat, self.rollouts = setting, base, here.to_move, moments.deals
        moves = here.moves()
        weights, order = np.eye(len(moves)) / _SHARES, np.argsort(-moments.sums, kind="stable")
        self.best = moves[order[0]]
        self._chances = [interval(moments.sample(weights[index]), RATE, claims=len(moves)) for index in order]
        self._rows: list[dict[str, Any]] = []
        for index, chance in zip(order, self._chances, strict=True):
            loss = interval(
                moments.sample(weights[order[0]] - weights[index]), DIFFERENCE, claims=max(len(moves) - 1, 1)
            )
            losses = dict(
                zip(("loss", "loss_low", "loss_high"), loss if index != order[0] else (0.0,) * 3, strict=True)
            )
            rates = rate_columns(chance)
            self._rows.append({"move": str(moves[index]), **rates, **losses, "could_be_best": loss.low <= 0})

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each legal move, best first."""
        import pandas as pd

        return pd.DataFrame(self._rows)

    def to_dict(self) -> dict[str, Any]:
        facts = {"to_move": self._seat, "base": self._base, "rollouts": self.rollouts, "best": str(self.best)}
        return self._setting.to_dict() | facts | {"moves": self._rows}

    def _blocks(self) -> list[Block]:
        rows = [
            [
                row["move"],
                percent(chance.value),
                percent_range(chance),
                f"{100 * row['loss']:.1f} ± {50 * (row['loss_high'] - row['loss_low']):.1f}" if place else "best",
            ]
            for place, (row, chance) in enumerate(zip(self._rows, self._chances, strict=True))
        ]
        close = [row["move"] for row in self._rows[1:] if row["could_be_best"]]
        doubt = f"These games cannot tell it apart from {listing(close, 'or')}." if close else "It is clearly the best."
        return [
            Text(doubt if len(rows) > 1 else "It is the only move.", f"Seat {self._seat}: play {self.best}."),
            Grid(["move", "chance to win", "95% interval", "points lost"], rows),
            Text(
                f"{self._setting}. Each move was played out in the same {count(self.rollouts, 'deal')} of the unseen "
                f"cards, with everyone going on as {self._base}."
            ),
        ]

    def plot(self) -> "Figure":
        from boardsim.plots.rates import win_rates
        from boardsim.plots.style import PALETTE

        colors = {row["move"]: PALETTE[0] if row["could_be_best"] else "#999999" for row in self._rows}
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
) -> Advice:
    """Play every legal move out `rollouts` times, using only what the mover knows.

    Everyone goes on as `base`, by default the game's baseline, so the chances are for a table that plays like it.
    """
    here = position
    if not isinstance(here, Position) or rules is not None:
        here = read_position(here.to_dict() if isinstance(here, Position) else here, rules=rules, seed=seed, game=game)
    moves, stepper = here._legal(), here._stepper
    if here._missing:
        raise BoardsimError(f"Advice needs {here._missing}.")
    setting = Setting(stepper.game, stepper.rules, here._state.players, check_seed(seed), check_jobs(jobs))
    match = setting.match(base or setting.game.baseline)
    if rollouts is None:
        cost = setting.players if match.lineup[0].name == setting.game.expert else 1  # it has every seat
        rollouts = max(setting.budget(None, match.lineup[0], share=BUDGETS / cost) // len(moves), 20)
    view, menu = as_bytes(stepper.conceal(here._state)), as_bytes(stepper.menu(here._state))
    worlds = range(whole_number("rollouts", rollouts, 1, 10**9))
    return Advice(
        here,
        setting,
        match.labels[0],
        total([Work(_Worlds(match, view, menu, len(moves)), worlds)], jobs, "Advising")[0],
    )
