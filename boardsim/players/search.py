"""`search`: Monte Carlo search over any strategy, for any game."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from boardsim.compiler.primitives import call, clear, copy, copy_play, recast
from boardsim.compiler.records import Record, new
from boardsim.engine.model.aim import WIN, Aim
from boardsim.engine.model.layout import WORD, struct
from boardsim.engine.model.memory import memory_of
from boardsim.engine.model.parameters import Parameter, spell
from boardsim.engine.model.random_streams import random_bits
from boardsim.engine.model.strategy import (
    Origin,
    Player,
    Strategy,
)
from boardsim.engine.play.compiled_game import compiled_game
from boardsim.engine.play.driver import best_move
from boardsim.engine.play.driver_types import driver_types
from boardsim.engine.play.rollouts import (
    RolloutCast,
    final_lead,
    measure_reader,
    sample_world,
    set_start,
    try_moves,
    workspace_type,
)
from boardsim.engine.play.seated import Seated, Seater
from boardsim.engine.play.seating import prepare, seater_of
from boardsim.engine.play.stepper import Stepper
from boardsim.errors import BoardsimError

# A move that is being tried. The first candidate is the base's own move, and the others challenge it.
CANDIDATE = struct(
    move=WORD,  # its place in the menu
    estimate=float,  # its gain over the base's move, by the judge
    doubt=float,  # the variance of that estimate
    worlds=WORD,  # the rollouts so far
    gain=float,  # the sum of their gains over the base's move
    squares=float,  # the sum of the squares of those gains
)
MOST_CANDIDATES = 32
SOFTNESS = 2.5  # points of final lead that count as one unit of log-odds
HOPELESS = -1.0  # standard errors behind the base's move at which a candidate is dropped
JUDGES_ERROR = 0.08  # in log-odds, when it compares two moves
REACH = 2.5  # how many such errors a move may be behind the base's, and still be tried
DECISIONS_AHEAD = 100  # roughly, in a rollout to the end of the game
DECISIONS_IN_A_TURN = 3  # roughly, in a round of turns
PARAMETERS = {
    "rollouts": Parameter("rollouts", int, 64, 2, 1_000_000),
    "width": Parameter("width", int, 6, 2, MOST_CANDIDATES),
    "caution": Parameter("caution", float, 1.0, 0, 10),
    "horizon": Parameter("horizon", int, 2, 0, 1000),
    "strong": Parameter("strong", bool, default=False),
}
# The defaults for a base with a judge. It needs no caution, as the judge's estimates already favor the base's move. It
# needs fewer rollouts, as a short one that the judge scores is less noisy than a whole game.
WITH_A_JUDGE = {"caution": 0.0, "rollouts": 24}
# For an aim other than the win. A measure has no final lead to steady it, and its small losses add up over a game, so
# the last challenger must be ahead by more, and is played on for up to so many further rounds while it may be.
FOR_ANOTHER_AIM = {"caution": 2.5}
FURTHER_ROUNDS = 5
Merit = Callable[[Record, Record, int], float]  # plays the move at a place in the menu, and scores the rollout


def _searching(merit: Merit, further_rounds: int) -> Callable[[Record, Record], None]:
    """Makes the function that scores a slot's moves."""

    def play_round(slot: Record, workspace: Record, alive: int, worlds: int) -> None:
        for _ in range(worlds):
            sample_world(workspace, random_bits(slot))
            usual = merit(workspace, slot.menu, workspace.candidates[0].move)
            for candidate in workspace.candidates[1:alive]:
                gain = merit(workspace, slot.menu, candidate.move) - usual
                candidate.worlds += 1
                candidate.gain += gain
                candidate.squares += gain * gain

    def search(slot: Record, workspace: Record) -> None:
        set_start(workspace, slot.routines, slot.state, memory_of(slot.state))
        call(workspace.base.score_moves, slot, workspace.base.parameters)
        alive = _screen(slot, workspace) if workspace.horizon else _shortlist(slot, workspace)
        worlds = workspace.rollouts
        for index in range(slot.menu.count):
            slot.scores[index] = 0 if index == workspace.candidates[0].move else -1
        while alive > 1:
            play_round(slot, workspace, alive, worlds)
            for _ in range(further_rounds):
                if alive == 2 and _is_in_doubt(workspace.candidates[1], workspace.caution):
                    play_round(slot, workspace, alive, workspace.candidates[1].worlds)
            for candidate in workspace.candidates[1:alive]:
                evidence = _bound(candidate, workspace.caution)
                # Only the last challenger left may score above the base's move.
                slot.scores[candidate.move] = evidence if alive == 2 and evidence > 0 else min(evidence, -1e-9)
            alive = _drop_losers(workspace, alive)
            worlds *= 2

    return search


def _is_in_doubt(candidate: Record, caution: float) -> bool:
    """Says whether a challenger is ahead of the base's move, but not yet clearly."""
    return _bound(candidate, caution) <= 0 < _bound(candidate, 0.0)


def _shortlist(slot: Record, workspace: Record) -> int:
    """Makes candidates of the base's best moves, its own choice first, and counts them."""
    count = min(slot.menu.count, workspace.width)
    for index in range(slot.menu.count):
        if slot.scores[index] == -np.inf:
            slot.scores[index] = -1e300  # minus infinity is to mark the moves that are candidates already
    for candidate in workspace.candidates[:count]:
        _enter(candidate, best_move(slot, slot), 0.0, np.inf)
        slot.scores[candidate.move] = -np.inf
    return count


def _screen(slot: Record, workspace: Record) -> int:
    """Makes candidates of the base's choice, and of the moves that by the judge could be better, and counts them."""
    move = best_move(slot, slot)
    copy_play(slot.state, workspace.start)  # the base may have written to its view
    call(workspace.judge.score_moves, slot, workspace.judge.parameters)
    usual = slot.scores[move]
    count = 0
    error = JUDGES_ERROR * usual * (1 - usual)
    while count < workspace.width and slot.scores[move] >= usual - REACH * error:
        chance = slot.scores[move]
        _enter(workspace.candidates[count], move, chance - usual, error * error)
        for index in range(slot.menu.count):
            if slot.scores[index] == chance:  # an equal chance means another way to the same position
                slot.scores[index] = -np.inf
        move = best_move(slot, slot)
        count += 1
    return count


def _enter(candidate: Record, move: int, estimate: float, doubt: float) -> None:
    clear(candidate)
    candidate.move, candidate.estimate, candidate.doubt = move, estimate, doubt


def _chance_to_win(workspace: Record, menu: Record, move: int) -> float:
    """Scores a rollout. Without a judge, half goes by the final lead, so a narrow loss counts above a heavy one."""
    win = try_moves(workspace, menu.moves[move : move + 1])
    if workspace.horizon:
        return win
    return 0.5 * win + 0.25 * (1 + math.tanh(final_lead(workspace) / SOFTNESS / 2))


def _merit_by(aim: Aim) -> Merit:
    measure, sign = measure_reader(aim), aim.sign

    def merit(workspace: Record, menu: Record, move: int) -> float:
        try_moves(workspace, menu.moves[move : move + 1])
        return sign * measure(workspace.outcome, workspace.start.mover)

    return merit


def _bound(candidate: Record, errors: float) -> float:
    """Returns the gain over the base's move, less so many standard errors.

    The rollouts' mean and the judge's estimate each count by their precision.
    """
    mean = candidate.gain / candidate.worlds
    variance = max(candidate.squares / candidate.worlds - mean * mean, 0.0) / (candidate.worlds - 1)
    trust = variance / (variance + candidate.doubt)
    return mean + trust * (candidate.estimate - mean) - errors * math.sqrt(variance * (1 - trust))


def _drop_losers(workspace: Record, alive: int) -> int:
    """Moves the better half of the challengers to the front, and returns how many candidates are left."""
    kept = 1
    while kept <= (alive - 1) // 2:
        best = kept
        for index in range(kept + 1, alive):
            if _bound(workspace.candidates[index], 0.0) > _bound(workspace.candidates[best], 0.0):
                best = index
        if _bound(workspace.candidates[best], HOPELESS) <= 0:
            break
        copy(workspace.spare, workspace.candidates[best])
        copy(workspace.candidates[best], workspace.candidates[kept])
        copy(workspace.candidates[kept], workspace.spare)
        kept += 1
    return kept


class Search(Player):
    name = "search"
    summary = "Plays its base's best moves on, in worlds sampled from what it knows."
    parameters = PARAMETERS

    def __init__(self, base: Player | str | None, baseline: Player | None = None, aim: Aim = WIN) -> None:
        """A `base` that is a string, or None for the `baseline`, is looked up once the game is known."""
        self.given_base = base
        self.base = base if isinstance(base, Player) else None
        self._baseline = baseline
        self.aim = aim
        self.game = base.game if isinstance(base, Player) else ""

    def __call__(self, **values: float) -> "Search":
        return self.bind(values)

    def _on(self, base: object) -> str:
        arguments = [] if base is None else [f"base={base}"]
        arguments += [f"{key}={spell(value)}" for key, value in self.bound.items()]
        return f"search({', '.join(arguments)})"

    @property
    def label(self) -> str:
        return self._on(self.base.label if self.base else self.given_base)

    def __str__(self) -> str:
        return self._on(self.given_base)

    @property
    def values(self) -> dict[str, Any]:
        values = super().values
        if not self.aim.is_win:  # a judge knows only the chance to win
            return values | FOR_ANOTHER_AIM | dict(self.bound) | {"horizon": 0}
        if self.judge and values["horizon"]:
            return values | WITH_A_JUDGE | dict(self.bound)
        return values | {"horizon": 0}

    def cast(self) -> dict[str, Player]:
        """Returns who plays in its rollouts, by their places in the workspace."""
        assert self.base and self._baseline
        values = self.values
        if not (self.judge and values["horizon"]):
            return {"base": self.base, "field": self.base}
        field = self.base if values["strong"] else self._baseline
        return {"base": self.base, "field": field, "judge": self.judge(strong=values["strong"], quick=True)}

    @property
    def cost(self) -> float:
        values = self.values
        ahead = DECISIONS_IN_A_TURN * values["horizon"] or DECISIONS_AHEAD
        return super().cost * values["rollouts"] * values["width"] * ahead

    def origin(self, built_in: Sequence[Strategy]) -> Origin:
        assert isinstance(self.base, Player)
        return self.base.origin(built_in)

    def roots(self) -> tuple[object, ...]:
        cast_roots = [root for player in self.cast().values() for root in player.roots()]
        return _searching, _chance_to_win, _merit_by, str(self.aim), tuple(self.values.values()), *cast_roots


@prepare.register
def _prepare_search(player: Search, stepper: Stepper, players: int) -> Seater:
    game, values = stepper.game, player.values
    aim = player.aim
    if aim.is_win and players == 1 and not game.teams:
        raise BoardsimError(f"Alone at {game.title} a player cannot lose, so search needs an --aim to play for.")
    search = _searching(_chance_to_win, 0) if aim.is_win else _searching(_merit_by(aim), FURTHER_ROUNDS)
    settings = {name: PARAMETERS[name].field[0] for name in ("rollouts", "width", "caution")}
    workspace_layout = workspace_type(game.layout, candidates=(CANDIDATE, MOST_CANDIDATES), spare=CANDIDATE, **settings)

    def score_moves(slot: Record, parameters: int) -> None:
        search(slot, recast(parameters, workspace_layout))

    seaters = {role: seater_of(actor, stepper, players) for role, actor in player.cast().items()}
    address = compiled_game(game).compile(score_moves, [driver_types(game.layout).slot, int])

    def seat() -> Seated:
        workspace = new(workspace_layout)
        roles = {role: seater() for role, seater in seaters.items()}
        cast = RolloutCast(workspace, game, roles["base"], [roles["field"]] * players, roles.get("judge"))
        workspace.horizon = values["horizon"]
        for name in settings:
            setattr(workspace, name, values[name])

        def cause(slot: Record, error: Exception) -> BaseException:
            return cast.cause(error) if workspace.table.thinking else cast.base.cause(slot, error)

        seated = Seated(player.label, address, workspace, cause, cast.abandon, cast.base.keeps_state)
        seated.record.sees_all = cast.base.record.sees_all
        return seated

    return seat


def search(base: Player | str | None = None, rollouts: int | None = None, **options: float) -> Search:
    """Make a player that plays on from the `width` (6) best moves of `base`, by default the game's baseline.

    Each gets `rollouts` (64) games at first. Then the worse half is dropped and the number doubles, until one
    challenger is left. It replaces the base's move only if it is ahead by `caution` (1) standard errors.

    If the base has a network, only the moves that the network finds close are tried, `rollouts` is 24 and `caution`
    is 0. A rollout stops after `horizon` (2) of the player's own turns, or with 0 goes to the end. Up to there the
    rivals play as the baseline, or with `strong` as the base.

    It plays for the aim of the command that seats it. For another than the win, `caution` is 2.5 and `horizon` is 0.
    """
    return Search(base).bind(options if rollouts is None else {"rollouts": rollouts, **options})
