"""The base class of the players that boardsim seats in another's place, to record or to alter its decisions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from boardsim.compiler.primitives import call, copy, copy_play
from boardsim.compiler.records import Record
from boardsim.engine.model.layout import WORD, Layout
from boardsim.engine.model.memory import memory_of
from boardsim.engine.model.random_streams import branch
from boardsim.engine.model.strategy import Origin, Player, Strategy
from boardsim.engine.play.driver_types import PLAYER
from boardsim.engine.play.note_buffer import NOTE_BUFFER, NoteBuffer
from boardsim.engine.play.seated import Seated, Seater
from boardsim.engine.play.seating import prepare, seater_of
from boardsim.engine.play.stepper import Stepper
from boardsim.habits.compiler import Program, ScoringFunction
from boardsim.habits.expressions import Node
from boardsim.habits.interpreter import begin_matching, consult_base, workspace_type
from boardsim.habits.lines import Habit
from boardsim.habits.playbook import meaning

MOST_ADVISORS = 3
BASE = 0  # the base's row of scores in `workspace.opinions`. The advisors' rows follow.


class Wrapper(Player):
    """Takes another player's seat, and goes by its name. A user cannot seat one.

    A subclass gives `score_moves(slot, workspace)`, which is compiled. In the workspace it finds the `settings` as
    fields, the `habits` and `terms` ready for the interpreter, and `advisors` to ask.
    """

    base: Player
    score_moves: Callable[[Record, Record], None]
    habits: Sequence[Habit] = ()
    terms: Sequence[Node] = ()
    advisors: Sequence[Player] = ()
    note_width = 0

    def __init__(self, base: Player, **settings: float) -> None:
        self.base = base
        self.game = base.game
        self.name = base.name
        self.settings = settings

    @property
    def label(self) -> str:
        return self.base.label

    def __str__(self) -> str:
        return str(self.base)

    def origin(self, built_in: Sequence[Strategy]) -> Origin:
        return Origin.INTERNAL

    def consulted(self) -> list[Player]:
        return [self.base, *self.advisors]

    def roots(self) -> tuple[object, ...]:
        groups = [*(habit.clauses for habit in self.habits), self.terms]
        meanings = tuple(tuple(map(meaning, nodes)) for nodes in groups)
        players = tuple(player.dependencies.digest for player in self.consulted())
        return type(self).__name__, self.settings, meanings, players


def ask_base(slot: Record, workspace: Record) -> None:
    """Has the base score the moves, and readies the habits for matching. Call it before `ask_advisor`."""
    copy_play(workspace.untouched, slot.state)
    workspace.random_state = slot.random_state
    consult_base(slot, workspace)
    _keep_opinion(slot, workspace, BASE)
    for number in range(1, workspace.advisor_count + 1):
        if workspace.advisors[number - 1].sees_all:  # one with a memory must miss no decision
            _consult_advisor(slot, workspace, number)
    begin_matching(slot, workspace)


def ask_advisor(slot: Record, workspace: Record, number: int) -> None:
    """Has an advisor, counted from 1, score the moves as if it had the seat. The slot keeps the base's scores."""
    if not workspace.advisors[number - 1].sees_all:
        _consult_advisor(slot, workspace, number)


def _consult_advisor(slot: Record, workspace: Record, number: int) -> None:
    memory = memory_of(slot.state)
    role = memory.role
    slot.random_state = workspace.random_state
    workspace.asking = number
    memory.role = role * (1 + MOST_ADVISORS) + number
    call(workspace.advisors[number - 1].score_moves, slot, workspace.advisors[number - 1].parameters)
    workspace.asking = 0
    memory.role = role
    _keep_opinion(slot, workspace, number)
    for index in range(slot.menu.count):
        slot.scores[index] = workspace.opinions[BASE, index]


def _keep_opinion(slot: Record, workspace: Record, row: int) -> None:
    copy_play(slot.state, workspace.untouched)  # a strategy may write to its view
    for index in range(slot.menu.count):
        if slot.scores[index] != slot.scores[index]:
            workspace.asking = row
            raise FloatingPointError("a move's score is NaN")
        workspace.opinions[row, index] = slot.scores[index]


def best_by_lot(scores: np.ndarray, lots: int) -> int:
    """Returns the best move, with ties broken by `lots`."""
    best = 0
    for index in range(1, len(scores)):
        if scores[index] > scores[best] or (scores[index] == scores[best] and branch(lots, index) > branch(lots, best)):
            best = index
    return best


def choose(slot: Record, move: int) -> None:
    """Scores the moves so that `move` is played."""
    for index in range(slot.menu.count):
        slot.scores[index] = 1.0 if index == move else 0.0


@cache
def _scoring_function(
    score_moves: Callable[[Record, Record], None], settings: tuple[tuple[str, str], ...]
) -> ScoringFunction:
    def workspace_for(layout: Layout) -> np.dtype:
        """Lays out a wrapper's memory. `asking` is the advisor, from 1, that is thinking."""
        return workspace_type(
            layout,
            advisors=(PLAYER, MOST_ADVISORS),
            advisor_count=WORD,
            asking=WORD,
            untouched=layout.state,
            random_state=WORD,
            opinions=(float, (1 + MOST_ADVISORS, layout.max_moves)),
            note_buffer=NOTE_BUFFER,
            **dict(settings),
        )

    return ScoringFunction(score_moves, workspace_for)


@prepare.register
def _prepare_wrapper(wrapper: Wrapper, stepper: Stepper, players: int) -> Seater:
    settings: Mapping[str, float] = wrapper.settings
    fields = tuple((name, np.result_type(value).name) for name, value in settings.items())
    scoring = _scoring_function(type(wrapper).score_moves, fields)
    seat_alone = Program(wrapper.habits, stepper, wrapper.terms).seater(wrapper, wrapper.base, players, scoring)
    seat_advisors = [seater_of(advisor, stepper, players) for advisor in wrapper.advisors]

    def seat() -> Seated:
        everyone = [seat_alone(), *(seat_advisor() for seat_advisor in seat_advisors)]
        workspace = everyone[BASE].parameters
        for name, value in {**settings, "advisor_count": len(seat_advisors)}.items():
            setattr(workspace, name, value)
        for place, advisor in enumerate(everyone[1:]):
            copy(workspace.advisors[place], advisor.record)

        def abandon() -> None:
            for player in everyone:
                player.abandon()

        seated = replace(
            everyone[BASE],
            cause=lambda slot, error: everyone[workspace.asking].cause(slot, error),
            abandon=abandon,
            keeps_state=any(player.keeps_state for player in everyone),
            note_buffer=NoteBuffer(workspace.note_buffer, wrapper.note_width) if wrapper.note_width else None,
        )
        seated.record.sees_all = settings.get("notes_forced") or any(player.record.sees_all for player in everyone)
        return seated

    return seat
