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
    bind,
    origin_of,
    roots_of,
)
from boardsim.engine.play.compiled_game import machine
from boardsim.engine.play.driver import best_move, movers_slot
from boardsim.engine.play.driver_types import workspace
from boardsim.engine.play.rollouts import desk_type, final_lead, imagine_world, sit_down, try_move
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


def _search(slot: Record, desk: Record) -> None:
    sit_down(desk, slot.routines, slot.state)
    call(desk.base.score_moves, slot, desk.base.parameters)
    alive, worlds = _shortlist(slot, desk), desk.rollouts
    while alive > 1:
        for _ in range(worlds):
            imagine_world(desk, random_bits(slot))
            usual = _chance_to_win(desk, slot.menu.moves[desk.candidates[0].move])
            for candidate in desk.candidates[1:alive]:
                gain = _chance_to_win(desk, slot.menu.moves[candidate.move]) - usual
                candidate.worlds += 1
                candidate.gain += gain
                candidate.squares += gain * gain
        for candidate in desk.candidates[1:alive]:
            evidence = _bound(candidate, desk.caution)
            slot.scores[candidate.move] = evidence if alive == 2 and evidence > 0 else min(evidence, -1e-9)
        alive, worlds = _drop_losers(desk, alive), 2 * worlds


def _shortlist(slot: Record, desk: Record) -> int:
    """The base's best moves become the candidates, its own choice first. That one scores 0, and the rest -1 so far."""
    count = min(slot.menu.count, desk.width)
    for index in range(slot.menu.count):
        if slot.scores[index] == -np.inf:
            slot.scores[index] = -1e300
    for candidate in desk.candidates[:count]:
        candidate.move, candidate.worlds, candidate.gain, candidate.squares = best_move(slot, slot), 0, 0.0, 0.0
        slot.scores[candidate.move] = -np.inf
    for index in range(slot.menu.count):
        slot.scores[index] = -(index != desk.candidates[0].move)
    return count


def _chance_to_win(desk: Record, move: Record) -> float:
    """Half the win itself, and half the chance that the final lead suggests: a near miss says more than a rout."""
    win = try_move(desk, move)
    return 0.5 * win + 0.25 * (1 + math.tanh(final_lead(desk) / SOFTNESS / 2))


def _bound(candidate: Record, errors: float) -> float:
    """The mean gain over the base's move, less so many standard errors."""
    mean = candidate.gain / candidate.worlds
    return mean - errors * math.sqrt(
        max(candidate.squares / candidate.worlds - mean * mean, 0.0) / (candidate.worlds - 1)
    )


def _drop_losers(desk: Record, alive: int) -> int:
    """Keep the better half of the challengers, at the front."""
    kept = 1
    while kept <= (alive - 1) // 2:
        best = kept
        for index in range(kept + 1, alive):
            best = index if desk.candidates[index].gain > desk.candidates[best].gain else best
        if _bound(desk.candidates[best], HOPELESS) <= 0:
            break
        copy(desk.spare, desk.candidates[best])
        copy(desk.candidates[best], desk.candidates[kept])
        copy(desk.candidates[kept], desk.spare)
        kept += 1
    return kept


class Search(Player):
    name = "search"
    summary = "Plays its base's best moves out to the end, in worlds sampled from what it knows."
    _parameters = PARAMETERS

    def __init__(self, base: Player | str | None) -> None:
        self.base, self._base = base, base if isinstance(base, Player) else None
        self.game = base.game if isinstance(base, Player) else ""

    def __call__(self, **values: float) -> "Search":
        return bind(self, values)

    def _spell(self, base: object) -> str:
        arguments = [] if base is None else [f"base={base}"]
        arguments += [f"{key}={spell(value)}" for key, value in self._bound.items()]
        return f"search({', '.join(arguments)})"

    @property
    def label(self) -> str:
        return self._spell(getattr(self.base, "label", self.base))

    def __str__(self) -> str:
        return self._spell(self.base)

    def _effort(self) -> float:
        return self.values["rollouts"] * self.values["width"] * DECISIONS_AHEAD

    def _origin(self, built_in: Sequence[Strategy]) -> Origin:
        assert isinstance(self.base, Player)
        return origin_of(self.base, built_in)

    def _roots(self) -> tuple[object, ...]:
        assert isinstance(self.base, Player)
        return _search, tuple(self.values.values()), *roots_of(self.base)


@prepare.register
def _prepare_search(player: Search, stepper: Stepper, players: int) -> Seater:
    assert isinstance(player.base, Player)
    game = stepper.game
    settings = {name: parameter.field[0] for name, parameter in PARAMETERS.items()}
    desk_layout = desk_type(game.layout, candidates=(CANDIDATE, MOST_CANDIDATES), spare=CANDIDATE, **settings)

    def score_moves(slot: Record, parameters: int) -> None:
        _search(slot, recast(parameters, desk_layout))

    seat_base = seater_of(player.base, stepper, players)
    address = machine(game).compile(score_moves, [workspace(game.layout).slot, int])

    def seat() -> Seated:
        base, desk = seat_base(), new(desk_layout)
        copy(desk.base, base.record)
        copy(desk.field, base.record)
        desk.direction = -1 if game.low_score_wins else 1
        for name, value in player.values.items():
            setattr(desk, name, value)

        def cause(slot: Record, error: Exception) -> BaseException:
            return base.cause(movers_slot(desk.table) if desk.table.thinking else slot, error)

        def abandon() -> None:
            desk.table.abandoned = True
            base.abandon()

        return Seated(player.label, address, desk, cause, abandon, base.keeps_state)

    return seat


def search(base: Player | str | None = None, rollouts: int | None = None, **options: float) -> Search:
    """A player that checks the `width` (6) best moves of `base`, by default the game's baseline, by playing them out.

    Each gets `rollouts` (64) games at first. Then the worse half is dropped and the number doubles, until one
    challenger is left. It replaces the base's move only if it is ahead by `caution` (1) standard errors.
    """
    return bind(Search(base), options if rollouts is None else {"rollouts": rollouts, **options})
