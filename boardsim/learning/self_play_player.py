"""The player that a network learns from: it explores a little, and notes the inputs of each move that it makes."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from boardsim.compiler.dependencies import Dependencies
from boardsim.compiler.machine_code import needs_compiling
from boardsim.compiler.primitives import call, copy, floats_at, local_record, recast
from boardsim.compiler.records import Record, Records, new
from boardsim.engine.model.aim import Aim
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.layout import FLAG, WORD, Layout
from boardsim.engine.model.learning_spec import Learning
from boardsim.engine.model.random_streams import random_below, random_fraction
from boardsim.engine.model.rivals import members_of
from boardsim.engine.model.strategy import Origin, Player, Strategy
from boardsim.engine.play.compiled_game import compiled_game
from boardsim.engine.play.driver import best_move, movers_slot
from boardsim.engine.play.driver_types import PLAYER, driver_types
from boardsim.engine.play.lookahead import show_moves
from boardsim.engine.play.note_buffer import NOTE_BUFFER, NoteBuffer
from boardsim.engine.play.rollouts import RolloutCast, workspace_type
from boardsim.engine.play.seated import Seated, Seater
from boardsim.engine.play.seating import prepare, seater_of
from boardsim.engine.play.stepper import Stepper
from boardsim.learning.forks import NO_MOVE, forking
from boardsim.learning.notes import note_move
from boardsim.players import network
from boardsim.players.default_inputs import plan_of
from boardsim.players.pruner import Pruner, pruning
from boardsim.players.wrapper import choose

Think = Callable[[Record, Record, Records], None]


class Instructions(NamedTuple):
    """Says how the learner is to play, and what it is to note."""

    weights: np.ndarray | None
    """Without them it follows its teacher."""
    noise: float = 0.0
    """Goes on the network's scores."""
    straying: float = 0.0
    """The share of the moves that are made at random."""
    forking: float = 0.0
    """The share of the decisions at which it forks the game."""
    random_branches: int = 0
    """The moves that a fork tries at random, after the best few."""
    is_ordinary: bool = False
    """The baseline makes the moves of the game itself, which are then not noted. Its forks are the network's."""
    is_learning: bool = True
    notes_glances: bool = False
    """It notes what a pruner sees of every move, and not what the network sees of the one that it makes."""
    pruner: np.ndarray | None = None

    def write_to(self, workspace: Record) -> None:
        for name, array in (("weights", self.weights), ("pruner", self.pruner)):
            setattr(workspace, name, 0 if array is None else array.ctypes.data)
            setattr(workspace, f"{name}_size", 0 if array is None else len(array))
        for name, value in self._asdict().items():
            if name not in ("weights", "pruner"):
                setattr(workspace, name, value)
        workspace.lines = 0


@cache
def _workspace_type(layout: Layout) -> np.dtype:
    """Lays out the learner's `Instructions`, its notes, and the rollout in which it plays a fork."""
    return workspace_type(
        layout,
        teacher=PLAYER,
        baseline=PLAYER,
        **dict.fromkeys(("weights", "weights_size", "pruner", "pruner_size", "random_branches"), WORD),
        **dict.fromkeys(("noise", "straying", "forking"), float),
        **dict.fromkeys(("is_ordinary", "is_learning", "notes_glances", "notes_forced"), FLAG),
        has_strayed=FLAG,  # since the last note
        given_up=float,  # by exploring since the last note, in the network's own scores
        lines=WORD,  # begun so far; notes.py explains `line` and `branch`
        line=WORD,
        branch=WORD,
        forced_move=WORD,  # the first of a branch
        last_note=WORD,  # where it starts
        note_buffer=NOTE_BUFFER,
        inputs=network.INPUTS,
    )


class SelfPlayPlayer(Player):
    """Plays at one table of training. Without a `field`, it has the other seats too."""

    name = "in training"

    def __init__(
        self,
        learning: Learning,
        aim: Aim,
        teacher: Player,
        baseline: Player,
        field: Player | None,
        *,
        is_for_chances: bool,
    ) -> None:
        self.game = teacher.game
        self.learning = learning
        self.aim = aim
        self.teacher = teacher
        self.baseline = baseline
        self.field = field
        # A plan may look ahead to a forced move, and chances are asked for one, so both must learn what it is worth.
        self.notes_forced_moves = is_for_chances or learning.plan is not None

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


def _follow(slot: Record, player: Record) -> int:
    """Returns the move of another player, who is shown a forced one only if it asks to be."""
    if slot.menu.count == 1 and not player.sees_all:
        return 0
    slot.shortlists = player.shortlists
    call(player.score_moves, slot, player.parameters)
    slot.shortlists = True
    return best_move(slot, slot)


def _thinking(layout: Layout, learning: Learning) -> tuple[Think, Think]:
    """Makes two functions that score moves by the network: all of them, and those that a pruner picks."""
    view_type = layout.view
    plan = plan_of(learning)

    def score_all(slot: Record, workspace: Record, moves: Records) -> None:
        weights = floats_at(workspace.weights, workspace.weights_size)
        plan(recast(slot.state, view_type), moves, slot.scores[: len(moves)], weights)

    if not learning.glance:
        return score_all, score_all
    play, cutoff = pruning(layout, learning), learning.glance.cutoff

    def score_few(slot: Record, workspace: Record, moves: Records) -> None:
        if workspace.pruner_size == 0:
            score_all(slot, workspace, moves)
            return
        weights = floats_at(workspace.weights, workspace.weights_size)
        pruner = Pruner(floats_at(workspace.pruner, workspace.pruner_size), cutoff, len(moves))
        play(recast(slot.state, view_type), moves, slot.scores[: len(moves)], weights, pruner)

    return score_all, score_few


def _notes_nothing(slot: Record, workspace: Record, moves: Records) -> None:
    pass


def _noting_glances(layout: Layout, learning: Learning) -> Think:
    """Makes a function that notes what a pruner sees of each scored move, and how far that is behind the best."""
    if not learning.glance:
        return _notes_nothing
    view_type = layout.view
    describe_decision, describe_move = learning.glance.decision, learning.glance.move
    room_for_hints = np.dtype([("hints", float, layout.max_moves)])

    def note_glances(slot: Record, workspace: Record, moves: Records) -> None:
        view, inputs = recast(slot.state, view_type), workspace.inputs
        hints = local_record(room_for_hints).hints[: len(moves)]
        inputs.count = inputs.start = 0
        describe_decision(view, moves, hints, inputs)
        shared_count, shared_start = inputs.count, inputs.start
        best = slot.scores[best_move(slot, slot)]
        workspace.lines += 1
        workspace.line = workspace.lines
        for index in range(len(moves)):
            inputs.count, inputs.start = shared_count, shared_start
            describe_move(view, moves[index], hints[index], inputs)
            workspace.given_up = best - slot.scores[index]
            note_move(slot, workspace, 0)
        workspace.line = 0

    return note_glances


def _scoring(layout: Layout, learning: Learning, aim: Aim) -> Callable[[Record, int], None]:
    """Makes the learner's function to compile, which picks a move and notes its inputs. It plays its forks too."""
    view_type, own_type = layout.view, _workspace_type(layout)
    encode = learning.encode
    score_all, score_few = _thinking(layout, learning)
    note_glances = _noting_glances(layout, learning)
    fork = forking(layout, aim)

    def move_in_a_branch(slot: Record, workspace: Record) -> int:
        move = workspace.forced_move
        workspace.forced_move = NO_MOVE
        if move != NO_MOVE:
            return move
        if slot.menu.count == 1:
            return 0
        score_few(slot, workspace, show_moves(slot))
        return best_move(slot, slot)

    def move_in_the_game(slot: Record, workspace: Record) -> int:
        has_a_choice = slot.menu.count > 1
        if has_a_choice and workspace.forking and random_fraction(slot) < workspace.forking:
            score_all(slot, workspace, show_moves(slot))
            fork(slot, workspace)
        if has_a_choice and workspace.notes_glances:
            score_all(slot, workspace, show_moves(slot))
            note_glances(slot, workspace, show_moves(slot))

        move = 0
        if workspace.weights_size == 0:
            move = _follow(slot, workspace.teacher)
        elif workspace.is_ordinary:
            move = _follow(slot, workspace.baseline)
        elif has_a_choice:
            if not workspace.notes_glances:
                score_few(slot, workspace, show_moves(slot))
            move = _explore(slot, workspace)
        # A forced move strays as often as any, or else what leads to one would count for more than its share.
        may_stray = workspace.straying and (has_a_choice or workspace.notes_forced)
        if may_stray and random_fraction(slot) < workspace.straying:
            workspace.has_strayed = True
            move = random_below(slot, slot.menu.count)
        return move

    def score_moves(slot: Record, parameters: int) -> None:
        workspace = recast(parameters, own_type)
        if workspace.line:
            move = move_in_a_branch(slot, workspace)
            is_noted = slot.state.mover == workspace.start.mover
        else:
            move = move_in_the_game(slot, workspace)
            is_noted = workspace.is_learning and not (workspace.is_ordinary or workspace.notes_glances)
        choose(slot, move)
        if is_noted and (slot.menu.count > 1 or workspace.notes_forced):
            workspace.inputs.count = workspace.inputs.start = 0
            ending = encode(recast(slot.state, view_type), show_moves(slot)[move], workspace.inputs)
            if ending >= 0:
                note_move(slot, workspace, ending)

    return score_moves


@prepare.register
def _prepare_self_play(learner: SelfPlayPlayer, stepper: Stepper, players: int) -> Seater:
    game, layout = stepper.game, stepper.game.layout
    seat_teacher, seat_baseline = (
        seater_of(player, stepper, players) for player in (learner.teacher, learner.baseline)
    )
    # Only forks seat the field, and those are never played against a mixed one.
    seat_field = seater_of(members_of(learner.field, 2)[0], stepper, players) if learner.field else None

    def compiled() -> int:
        score_moves = _scoring(layout, learner.learning, learner.aim)
        return compiled_game(game).compile(score_moves, [driver_types(layout).slot, int])

    address = remembered((SelfPlayPlayer, learner.learning.encode, learner.aim, game), compiled)

    def seat() -> Seated:
        teacher, baseline = seat_teacher(), seat_baseline()
        workspace = new(_workspace_type(layout))
        copy(workspace.teacher, teacher.record)
        copy(workspace.baseline, baseline.record)
        workspace.notes_forced = learner.notes_forced_moves

        def cause(slot: Record, error: Exception) -> BaseException:
            """Finds the cause of a failure. In Python, `encode` can say which of its inputs was at fault."""
            if workspace.line:  # it failed in a fork
                if workspace.table.thinking and cast.mover is not seated:
                    return cast.cause(error)
                slot = movers_slot(workspace.table)
            try:
                for move in show_moves(slot):
                    learner.learning.encode(recast(slot.state, layout.view), move, new(network.INPUTS))
            except Exception as failure:
                if not needs_compiling(failure):
                    return failure
            if workspace.weights_size == 0:
                return teacher.cause(slot, error)
            return baseline.cause(slot, error) if workspace.is_ordinary and not workspace.line else error

        def abandon() -> None:
            workspace.table.abandoned = True
            for player in others:
                player.abandon()

        seated = Seated(learner.label, address, workspace, cause, abandon)
        rivals = seat_field() if seat_field else seated
        others = [player for player in (teacher, baseline, rivals) if player is not seated]
        seated.keeps_state = any(player.keeps_state for player in others)
        seated.note_buffer = NoteBuffer(workspace.note_buffer, 1)
        seated.record.sees_all = learner.notes_forced_moves or teacher.record.sees_all or baseline.record.sees_all
        seated.record.shortlists = True
        cast = RolloutCast(workspace, game, seated, [rivals] * players, None)
        return seated

    return seat
