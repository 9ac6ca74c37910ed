"""The player that a network learns from: it explores a little, and notes the inputs of each move that it makes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from boardsim.compiler.dependencies import Dependencies
from boardsim.compiler.machine_code import needs_compiling
from boardsim.compiler.primitives import call, copy, floats_at, recast
from boardsim.compiler.records import Record, new
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.layout import FLAG, WORD, struct
from boardsim.engine.model.learning_spec import Learning
from boardsim.engine.model.random_streams import random_below, random_fraction
from boardsim.engine.model.strategy import Origin, Player, Strategy
from boardsim.engine.play.compiled_game import compiled_game
from boardsim.engine.play.driver import best_move
from boardsim.engine.play.driver_types import PLAYER, driver_types
from boardsim.engine.play.lookahead import show_moves
from boardsim.engine.play.note_buffer import NOTE_BUFFER, NoteBuffer, begin_note, write
from boardsim.engine.play.seated import Seated, Seater
from boardsim.engine.play.seating import prepare, seater_of
from boardsim.engine.play.stepper import Stepper
from boardsim.players import network
from boardsim.players.default_inputs import plan_of
from boardsim.players.wrapper import choose

# Notes differ in length. Each is a NaN, these eight numbers, and then an index and a value for each input.
GAME, SEAT, TURNS, ENDING, HAS_STRAYED, GIVEN_UP, MOVES, ALL_INPUTS, HEAD = range(1, 10)
WORKSPACE = struct(
    teacher=PLAYER,
    weights=WORD,
    size=WORD,
    noise=float,
    straying=float,
    has_strayed=FLAG,  # since the last note
    given_up=float,  # by exploring since the last note, in the network's own scores
    is_learning=FLAG,
    notes_forced=FLAG,
    note_buffer=NOTE_BUFFER,
    inputs=network.INPUTS,
)


class Instructions(NamedTuple):
    """Says how the learner is to play.

    Without `weights` it follows its teacher. `noise` goes on the network's scores, and `straying` is the share of the
    moves that are made at random.
    """

    weights: np.ndarray | None
    noise: float = 0.0
    straying: float = 0.0
    is_learning: bool = True

    def write_to(self, workspace: Record) -> None:
        if self.weights is None:
            workspace.weights = workspace.size = 0
        else:
            workspace.weights = self.weights.ctypes.data
            workspace.size = len(self.weights)
        workspace.noise = self.noise
        workspace.straying = self.straying
        workspace.is_learning = self.is_learning


class SelfPlayPlayer(Player):
    name = "in training"

    def __init__(self, learning: Learning, teacher: Player, *, is_judge: bool = False) -> None:
        self.game = teacher.game
        self.learning = learning
        self.teacher = teacher
        # A plan may look ahead to a forced move, and a judge is asked about one, so both must learn what it is worth.
        self.notes_forced_moves = is_judge or learning.plan is not None

    @property
    def label(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.name

    def origin(self, built_in: Sequence[Strategy]) -> Origin:
        return Origin.INTERNAL

    def roots(self) -> tuple[object, ...]:
        own = Dependencies(self.learning.encode, plan_of(self.learning))
        return own.digest, self.teacher.dependencies.digest, self.notes_forced_moves


def _explore(slot: Record, workspace: Record) -> int:
    """Picks a move with heavy-tailed noise: close calls go either way, and now and then a poor move is tried."""
    if not workspace.noise:
        return best_move(slot, slot)
    chosen = 0
    luckiest = best = -np.inf
    for index in range(slot.menu.count):
        noisy = slot.scores[index] + workspace.noise / (random_fraction(slot) + 1e-3) ** 0.6
        if noisy > luckiest:
            chosen, luckiest = index, noisy
        best = max(best, slot.scores[index])
    if best > slot.scores[chosen]:
        workspace.given_up += best - slot.scores[chosen]
    return chosen


def _take_note(slot: Record, workspace: Record, ending: int) -> None:
    buffer, inputs = workspace.note_buffer, workspace.inputs
    write(buffer, np.nan)
    begin_note(buffer, slot)
    write(buffer, slot.state.turns)
    write(buffer, ending)
    write(buffer, workspace.has_strayed)
    write(buffer, workspace.given_up)
    workspace.has_strayed = False
    workspace.given_up = 0.0
    write(buffer, slot.menu.count)
    write(buffer, inputs.start)
    for index in range(inputs.count):
        if not 0 <= inputs.indices[index] < inputs.start or not abs(inputs.values[index]) < np.inf:
            raise ValueError("encode gave an input outside its groups, or a value that is not finite")
        if inputs.values[index]:
            write(buffer, inputs.indices[index])
            write(buffer, inputs.values[index])


def _scoring(learning: Learning, view_type: np.dtype) -> Callable[[Record, int], None]:
    """Makes the learner's function to compile, which picks a move and notes its inputs."""
    encode = learning.encode
    plan = plan_of(learning)

    def score_moves(slot: Record, parameters: int) -> None:
        workspace = recast(parameters, WORKSPACE)
        view = recast(slot.state, view_type)
        thinks = slot.menu.count > 1
        is_noted = thinks or workspace.notes_forced
        chosen = 0
        if workspace.size == 0 and (thinks or workspace.teacher.sees_all):
            call(workspace.teacher.score_moves, slot, workspace.teacher.parameters)
            chosen = best_move(slot, slot)
        # A forced move strays as often as any, or else what leads to one would count for more than its share.
        if is_noted and workspace.straying and random_fraction(slot) < workspace.straying:
            chosen = random_below(slot, slot.menu.count)
            thinks = False
            workspace.has_strayed = True
        moves = show_moves(slot)
        scores = slot.scores[: slot.menu.count]
        if thinks and workspace.size:
            plan(view, moves, scores, floats_at(workspace.weights, workspace.size))
            chosen = _explore(slot, workspace)
        choose(slot, chosen)
        if workspace.is_learning and is_noted:
            workspace.inputs.count = workspace.inputs.start = 0
            ending = encode(view, moves[chosen], workspace.inputs)
            if ending >= network.ENDINGS:
                raise ValueError("encode must return at most 2")
            if ending >= 0:
                _take_note(slot, workspace, ending)

    return score_moves


@prepare.register
def _prepare_self_play(learner: SelfPlayPlayer, stepper: Stepper, players: int) -> Seater:
    game = stepper.game
    view_type = game.layout.view
    score_moves = _scoring(learner.learning, view_type)
    seat_teacher = seater_of(learner.teacher, stepper, players)
    address = remembered(
        (learner, game), lambda: compiled_game(game).compile(score_moves, [driver_types(game.layout).slot, int])
    )

    def seat() -> Seated:
        teacher = seat_teacher()
        workspace = new(WORKSPACE)
        copy(workspace.teacher, teacher.record)

        def cause(slot: Record, error: Exception) -> BaseException:
            """Finds the cause of a failure. In Python, `encode` can say which of its inputs was at fault."""
            try:
                for move in show_moves(slot):
                    learner.learning.encode(recast(slot.state, view_type), move, new(network.INPUTS))
            except Exception as failure:
                if not needs_compiling(failure):
                    return failure
            return error if workspace.size else teacher.cause(slot, error)

        seated = Seated(learner.label, address, workspace, cause, teacher.abandon, teacher.keeps_state)
        seated.note_buffer = NoteBuffer(workspace.note_buffer, 1)
        workspace.notes_forced = learner.notes_forced_moves
        seated.record.sees_all = learner.notes_forced_moves or teacher.record.sees_all
        return seated

    return seat
