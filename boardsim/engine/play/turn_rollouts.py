"""Compiled code that plays several turns on in the same worlds, and notes how each game ends and what happens in it."""

from collections.abc import Callable, Sequence

import numpy as np

from boardsim.compiler.primitives import call, copy
from boardsim.compiler.records import Record
from boardsim.engine.model.events import Event
from boardsim.engine.model.layout import FLAG, INT, WORD, Layout, struct
from boardsim.engine.model.random_streams import branch
from boardsim.engine.play import rollouts
from boardsim.engine.play.driver import MOST_DECISIONS_IN_A_TURN, play_move, settle

MOST_MOVES = 12  # in one turn
MOST_CASES = 128  # of events that are watched for at once
ENDINGS_AT_ONCE = 1024
CASE = struct(event=INT, number=INT)  # an event by its place among the game's, and the card or amount that it is about

EventTest = Callable[[int, Record, Record, int], bool]


def ending_type(layout: Layout) -> np.dtype:
    """Lays out how one rollout ended for the mover.

    `merit` is its share of the win if the game is `over`, and else the network's chance. `turns` is the rollout's
    length. `happened` has a flag for each case that was watched for.
    """
    return struct(
        merit=float, lead=float, turns=INT, over=FLAG, capped=FLAG, result=layout.result, happened=(np.int8, MOST_CASES)
    )


def workspace_type(layout: Layout) -> np.dtype:
    """Lays out the turns to try, the worlds to try them in, the cases to watch for, and room for the endings."""
    turn = struct(count=WORD, moves=(layout.move, MOST_MOVES))
    most_turns = layout.max_moves + 1  # one for each move, and the baseline's own
    return rollouts.workspace_type(
        layout,
        seed=WORD,
        first_world=WORD,
        world_count=WORD,
        turn_count=WORD,
        turns=(turn, most_turns),
        note_events=WORD,  # the address of the game's `event_noter`
        case_count=WORD,
        cases=(CASE, MOST_CASES),
        endings=(ending_type(layout), max(ENDINGS_AT_ONCE, most_turns)),
    )


def try_turns(workspace: Record) -> None:
    """Plays every turn in every world. The endings go in that order: all the turns of one world, then the next's."""
    for world in range(workspace.world_count):
        rollouts.sample_world(workspace, branch(workspace.seed, workspace.first_world + world))
        for place in range(workspace.turn_count):
            turn, ending = workspace.turns[place], workspace.endings[world * workspace.turn_count + place]
            if workspace.case_count:
                rollouts.begin_rollout(workspace, turn.moves[: turn.count])
                ending.merit = _play_watching(workspace, ending)
            else:
                ending.merit = rollouts.try_moves(workspace, turn.moves[: turn.count])
            ending.lead = rollouts.final_lead(workspace)
            ending.turns = workspace.table.state.turns - workspace.start.turns
            ending.over = workspace.table.state.over
            ending.capped = workspace.outcome.capped
            copy(ending.result, workspace.outcome.results[workspace.start.mover])


def _play_watching(workspace: Record, ending: Record) -> float:
    """Plays to the end, looking for the events after every move, and returns the mover's share of the win."""
    table = workspace.table
    for case in range(workspace.case_count):
        ending.happened[case] = 0
    for _ in range(table.routines.max_turns * MOST_DECISIONS_IN_A_TURN):
        call(workspace.note_events, workspace, ending)
        if table.state.over:
            settle(table.routines, table.state, workspace.outcome)
            return workspace.outcome.wins[workspace.start.mover]
        play_move(table)
    raise ValueError("the game goes on without counting its turns")


def event_noter(events: Sequence[Event]) -> Callable[[Record, Record], None]:
    """Returns a function of `(workspace, ending)` that flags each case that holds in the rollout just now."""
    holds: EventTest = _no_event
    for place, event in enumerate(events):
        holds = _with_event(holds, event, place)

    def note_events(workspace: Record, ending: Record) -> None:
        for index in range(workspace.case_count):
            case = workspace.cases[index]
            if not ending.happened[index] and holds(case.event, workspace.world, workspace.table.state, case.number):
                ending.happened[index] = 1

    return note_events


def _no_event(event: int, start: Record, now: Record, number: int) -> bool:
    return False


def _with_event(others: EventTest, added: Event, place: int) -> EventTest:
    """Returns a test that knows one more event than `others`. Compiled code cannot pick a function from a list."""
    happens = added.happens

    def with_cases(event: int, start: Record, now: Record, number: int) -> bool:
        return bool(happens(start, now, number)) if event == place else others(event, start, now, number)

    def without_cases(event: int, start: Record, now: Record, number: int) -> bool:
        return bool(happens(start, now)) if event == place else others(event, start, now, number)

    return with_cases if added.cases else without_cases
