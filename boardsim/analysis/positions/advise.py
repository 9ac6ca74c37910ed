"""`advise`: each legal move's chance to win."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from boardsim.analysis.positions.file import position as read_position
from boardsim.analysis.positions.position import Position
from boardsim.analysis.result import Block, Grid, Result, Text
from boardsim.analysis.setting import GameLike, Setting, check_seed
from boardsim.analysis.wording import count, listing, percent, percent_range, rate_columns
from boardsim.engine.jit.diagnosis import run_failure
from boardsim.engine.jit.primitives import call, copy
from boardsim.engine.jit.records import as_bytes, new
from boardsim.engine.model.chance import branch
from boardsim.engine.model.rules import RulesLike
from boardsim.engine.model.strategy import Player
from boardsim.engine.play import rollouts
from boardsim.engine.play.driver import movers_slot
from boardsim.engine.play.machine import machine
from boardsim.engine.play.match import Match
from boardsim.engine.players.specs import PlayerLike
from boardsim.errors import BoardsimError
from boardsim.inputs.forms import whole_number
from boardsim.runner.batches import check_jobs, total
from boardsim.runner.frames import Columns
from boardsim.runner.tasks import Task, Work
from boardsim.stats.intervals import DIFFERENCE, RATE, Interval, interval
from boardsim.stats.moments import Moments

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

BUDGETS = 2.0  # for all the moves together
LEAD_MARGIN = 0.1  # the share of a lead that is too small to matter: 33 points ahead is as won as 36
_SHARES = 720_720  # whole numbers for any tie of up to 16


class _Worlds(Task[Moments]):
    """Plays every move out in each of some worlds. It is given the mover's view, so it cannot use a secret."""

    def __init__(self, match: Match, view: bytes, menu: bytes, moves: int) -> None:
        super().__init__([match], moves)
        self._view, self._menu = view, menu

    def play(self, deals: range) -> tuple[Moments, list[Columns]]:
        """The totals have a column for each move's win, then one for each move's final lead."""
        (match,) = self.matches
        moves = self.games_per_deal
        layout = match.game.layout
        compiled = machine(match.game)
        (base,) = match.seat_entrants()
        desk_type = rollouts.desk_type(layout, wins=(float, layout.max_moves), leads=(float, layout.max_moves))
        address = compiled.compile(rollouts.try_all, [desk_type, layout.menu, int])
        desk = new(desk_type)
        rollouts.sit_down(desk, compiled.routines, new(layout.state, self._view))
        copy(desk.base, base.record)
        desk.direction = -1 if match.game.low_score_wins else 1
        menu = new(layout.menu, self._menu)
        wins, leads = desk.wins[:moves], desk.leads[:moves]
        by_world = np.empty((len(deals), 2, moves))

        def stop() -> None:
            desk.table.abandoned = True
            base.abandon()

        def busy() -> str:
            return f"The strategy {base.label}" if desk.table.thinking else f"The rules of {match.game.title}"

        with match.watch.playing(stop, busy):
            try:
                for row, world in enumerate(deals):
                    call(address, desk, menu, branch(match.seed, world))
                    by_world[row] = wins, leads
            except Exception as error:
                cause = base.cause(movers_slot(desk.table), error) if desk.table.thinking else error
                raise BoardsimError(f"Playing on with {base.label} failed: {run_failure(cause)}.") from None
        return Moments.of(np.hstack([np.rint(by_world[:, 0] * _SHARES), by_world[:, 1]])), []


class _Ranking:
    """The chance to win decides; among moves that it cannot tell apart, the final lead; and then the base."""

    def __init__(self, moments: Moments, base_scores: Sequence[float]) -> None:
        self._moments = moments
        self._claims = max(len(base_scores) - 1, 1)
        wins, self._leads = np.eye(len(moments.sums)).reshape(2, len(base_scores), -1)
        self.wins = wins / _SHARES
        self.by_chance = self._sorted(range(len(base_scores)), self.wins)
        self.close = [move for move in self.by_chance if self.loss(self.by_chance[0], move).low <= 0]
        by_lead = self._sorted(self.close, self._leads)
        self.leads = self._leads @ moments.sums / moments.deals
        margin = LEAD_MARGIN * abs(self.leads[by_lead[0]])
        self.level = [move for move in by_lead if self.lead_lost(by_lead[0], move).low <= margin]
        self.best = max(self.level, key=lambda move: base_scores[move])

    def _sorted(self, moves: Iterable[int], weights: np.ndarray) -> list[int]:
        return sorted(moves, key=lambda move: -weights[move] @ self._moments.sums)

    def loss(self, best: int, move: int) -> Interval:
        if move == best:
            return Interval(0.0, 0.0, 0.0)
        return interval(self._moments.sample(self.wins[best] - self.wins[move]), DIFFERENCE, claims=self._claims)

    def lead_lost(self, best: int, move: int) -> Interval:
        return interval(self._moments.sample(self._leads[best] - self._leads[move]), None, claims=self._claims)


class Advice(Result):
    """`best` is the move to play; `frame` says which others have a chance to win that cannot be told from its."""

    def __init__(
        self, here: Position, setting: Setting, base: Player, moments: Moments, base_scores: Sequence[float]
    ) -> None:
        self._setting = setting
        self._base = base.label
        self._seat = here.to_move
        self.rollouts = moments.deals
        moves = here.moves()
        ranking = _Ranking(moments, base_scores)
        order = [ranking.best, *(move for move in ranking.by_chance if move != ranking.best)]
        self.best = moves[ranking.best]
        self._level = [str(moves[each]) for each in order[1:] if each in ranking.level]
        self._leads = ranking.leads[order].tolist()
        self._chances = [interval(moments.sample(ranking.wins[move]), RATE, claims=len(moves)) for move in order]
        self._rows: list[dict[str, Any]] = [
            {
                "move": str(moves[move]),
                **rate_columns(chance),
                **dict(zip(("loss", "loss_low", "loss_high"), ranking.loss(ranking.best, move), strict=True)),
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
        return self._setting.to_dict() | facts | {"moves": self._rows}

    def _blocks(self) -> list[Block]:
        rows = [
            [
                row["move"],
                percent(chance.value),
                percent_range(chance),
                f"{100 * row['loss']:z.1f} ± {50 * (row['loss_high'] - row['loss_low']):.1f}" if place else "best",
                f"{self._leads[place]:+z.1f}",
            ]
            for place, (row, chance) in enumerate(zip(self._rows, self._chances, strict=True))
        ]
        return [
            Text(self._reason(), f"Seat {self._seat}: play {self.best}."),
            Grid(["move", "chance to win", "95% interval", "points lost", "final lead"], rows),
            Text(
                f"{self._setting}. Each move was played out in the same {count(self.rollouts, 'deal')} of the unseen "
                f"cards, with everyone going on as {self._base}."
            ),
        ]

    def _reason(self) -> str:
        close = [row["move"] for row in self._rows[1:] if row["could_be_best"]]
        if not close:
            return "It is clearly the best." if len(self._rows) > 1 else "It is the only move."
        doubt = f"By the chance to win, these games cannot tell it apart from {listing(close, 'or')}."
        if not self._level:
            return f"{doubt} It ends with the best lead over the nearest rival."
        if self._level == close:
            return f"{doubt} Their final leads are much the same too, so this is the one that {self._base} likes best."
        return (
            f"{doubt} The final lead narrows that to {listing([str(self.best), *self._level], 'or')}, "
            f"and of those {self._base} likes this one best."
        )

    def plot(self) -> "Figure":
        from boardsim.plots.rates import win_rates
        from boardsim.plots.style import GRAY, PALETTE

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
) -> Advice:
    """Play every legal move out `rollouts` times, using only what the mover knows.

    Everyone goes on as `base`, by default the game's baseline, so the chances are for a table that plays like it.
    """
    if not isinstance(position, Position):
        here = read_position(position, rules=rules, seed=seed, game=game)
    elif rules is None:
        here = position
    else:
        here = read_position(position.to_dict(), rules=rules, seed=seed, game=position._game)
    moves = here._legal()
    stepper = here._stepper
    made_up = position._made_up if isinstance(position, Position) else here._made_up
    if here._state.mover in made_up:
        raise BoardsimError(f"Advice needs {made_up[here._state.mover]}.")
    setting = Setting(stepper.game, stepper.rules, here._state.players, check_seed(seed), check_jobs(jobs))
    match = setting.match(base or setting.game.baseline)
    player = match.lineup[0]
    if rollouts is None:
        cost = setting.players if player.name == setting.game.expert else 1  # it has every seat
        rollouts = max(setting.budget(None, player, share=BUDGETS / cost) // len(moves), 20)
    view, menu = as_bytes(stepper.conceal(here._state)), as_bytes(stepper.menu(here._state))
    worlds = range(whole_number("rollouts", rollouts, 1, 10**9))
    (moments,) = total([Work(_Worlds(match, view, menu, len(moves)), worlds)], jobs, "Advising")
    return Advice(here, setting, player, moments, list(here.scores(player).values()))
