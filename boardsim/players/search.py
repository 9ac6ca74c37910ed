"""`search`: Monte Carlo search over any strategy, for any game."""

import math
from collections.abc import Sequence

import numpy as np

from boardsim.compiler.primitives import call, copy, recast
from boardsim.compiler.records import Record, new
from boardsim.engine.model.layout import WORD
from boardsim.engine.model.parameters import Parameter, spell
from boardsim.engine.model.random_streams import random_bits
from boardsim.engine.model.strategy import (
    Origin,
    Player,
    Strategy,
)
from boardsim.engine.play.compiled_game import compiled_game
from boardsim.engine.play.driver import best_move, movers_slot
from boardsim.engine.play.driver_types import driver_types
from boardsim.engine.play.rollouts import final_lead, sample_world, set_start, try_move, workspace_type
from boardsim.engine.play.seated import Seated, Seater
from boardsim.engine.play.seating import prepare, seater_of
from boardsim.engine.play.stepper import Stepper

CANDIDATE = np.dtype([("move", WORD), ("worlds", WORD), ("gain", float), ("squares", float)], align=True)
MOST_CANDIDATES = 32
SOFTNESS = 2.5  # points of final lead that count as one unit of log-odds
HOPELESS = -1.0  # standard errors behind the base's move at which a candidate is dropped
DECISIONS_AHEAD = 100  # roughly, in a rollout
PARAMETERS = {
    "rollouts": Parameter("rollouts", int, 64, 2, 1_000_000),
    "width": Parameter("width", int, 6, 2, MOST_CANDIDATES),
    "caution": Parameter("caution", float, 1.0, 0, 10),
}


def _search(slot: Record, workspace: Record) -> None:
    set_start(workspace, slot.routines, slot.state)
    call(workspace.base.score_moves, slot, workspace.base.parameters)
    alive, worlds = _shortlist(slot, workspace), workspace.rollouts
    while alive > 1:
        for _ in range(worlds):
            sample_world(workspace, random_bits(slot))
            usual = _chance_to_win(workspace, slot.menu.moves[workspace.candidates[0].move])
            for candidate in workspace.candidates[1:alive]:
                gain = _chance_to_win(workspace, slot.menu.moves[candidate.move]) - usual
                candidate.worlds += 1
                candidate.gain += gain
                candidate.squares += gain * gain
        for candidate in workspace.candidates[1:alive]:
            evidence = _bound(candidate, workspace.caution)
            slot.scores[candidate.move] = evidence if alive == 2 and evidence > 0 else min(evidence, -1e-9)
        alive, worlds = _drop_losers(workspace, alive), 2 * worlds


def _shortlist(slot: Record, workspace: Record) -> int:
    """Makes candidates of the base's best moves, its own choice first. That one scores 0, and the rest -1 so far."""
    count = min(slot.menu.count, workspace.width)
    for index in range(slot.menu.count):
        if slot.scores[index] == -np.inf:
            slot.scores[index] = -1e300
    for candidate in workspace.candidates[:count]:
        candidate.move, candidate.worlds, candidate.gain, candidate.squares = best_move(slot, slot), 0, 0.0, 0.0
        slot.scores[candidate.move] = -np.inf
    for index in range(slot.menu.count):
        slot.scores[index] = -(index != workspace.candidates[0].move)
    return count


def _chance_to_win(workspace: Record, move: Record) -> float:
    """Scores a rollout: half by the win, and half by the final lead, as a near miss says more than a rout."""
    win = try_move(workspace, move)
    return 0.5 * win + 0.25 * (1 + math.tanh(final_lead(workspace) / SOFTNESS / 2))


def _bound(candidate: Record, errors: float) -> float:
    """Returns the mean gain over the base's move, less so many standard errors."""
    mean = candidate.gain / candidate.worlds
    return mean - errors * math.sqrt(
        max(candidate.squares / candidate.worlds - mean * mean, 0.0) / (candidate.worlds - 1)
    )


def _drop_losers(workspace: Record, alive: int) -> int:
    """Keep the better half of the challengers, at the front."""
    kept = 1
    while kept <= (alive - 1) // 2:
        best = kept
        for index in range(kept + 1, alive):
            best = index if workspace.candidates[index].gain > workspace.candidates[best].gain else best
        if _bound(workspace.candidates[best], HOPELESS) <= 0:
            break
        copy(workspace.spare, workspace.candidates[best])
        copy(workspace.candidates[best], workspace.candidates[kept])
        copy(workspace.candidates[kept], workspace.spare)
        kept += 1
    return kept


class Search(Player):
    name = "search"
    summary = "Plays its base's best moves out to the end, in worlds sampled from what it knows."
    parameters = PARAMETERS

    def __init__(self, base: Player | str | None) -> None:
        """A `base` that is a string, or None for the baseline, is looked up once the game is known."""
        self.given_base, self.base = base, base if isinstance(base, Player) else None
        self.game = base.game if isinstance(base, Player) else ""

    def __call__(self, **values: float) -> "Search":
        return self.bind(values)

    def _spell(self, base: object) -> str:
        arguments = [] if base is None else [f"base={base}"]
        arguments += [f"{key}={spell(value)}" for key, value in self.bound.items()]
        return f"search({', '.join(arguments)})"

    @property
    def label(self) -> str:
        return self._spell(self.base.label if self.base else self.given_base)

    def __str__(self) -> str:
        return self._spell(self.given_base)

    @property
    def cost(self) -> float:
        return super().cost * self.values["rollouts"] * self.values["width"] * DECISIONS_AHEAD

    def origin(self, built_in: Sequence[Strategy]) -> Origin:
        assert isinstance(self.base, Player)
        return self.base.origin(built_in)

    def roots(self) -> tuple[object, ...]:
        assert isinstance(self.base, Player)
        return _search, tuple(self.values.values()), *self.base.roots()


@prepare.register
def _prepare_search(player: Search, stepper: Stepper, players: int) -> Seater:
    assert isinstance(player.base, Player)
    game = stepper.game
    settings = {name: parameter.field[0] for name, parameter in PARAMETERS.items()}
    workspace_layout = workspace_type(game.layout, candidates=(CANDIDATE, MOST_CANDIDATES), spare=CANDIDATE, **settings)

    def score_moves(slot: Record, parameters: int) -> None:
        _search(slot, recast(parameters, workspace_layout))

    seat_base = seater_of(player.base, stepper, players)
    address = compiled_game(game).compile(score_moves, [driver_types(game.layout).slot, int])

    def seat() -> Seated:
        base, workspace = seat_base(), new(workspace_layout)
        copy(workspace.base, base.record)
        copy(workspace.field, base.record)
        workspace.direction = -1 if game.low_score_wins else 1
        for name, value in player.values.items():
            setattr(workspace, name, value)

        def cause(slot: Record, error: Exception) -> BaseException:
            return base.cause(movers_slot(workspace.table) if workspace.table.thinking else slot, error)

        def abandon() -> None:
            workspace.table.abandoned = True
            base.abandon()

        return Seated(player.label, address, workspace, cause, abandon, base.keeps_state)

    return seat


def search(base: Player | str | None = None, rollouts: int | None = None, **options: float) -> Search:
    """Make a player that plays out the `width` (6) best moves of `base`, by default the game's baseline.

    Each gets `rollouts` (64) games at first. Then the worse half is dropped and the number doubles, until one
    challenger is left. It replaces the base's move only if it is ahead by `caution` (1) standard errors.
    """
    return Search(base).bind(options if rollouts is None else {"rollouts": rollouts, **options})
