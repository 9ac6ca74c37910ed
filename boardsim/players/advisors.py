"""Further players that one with a workspace can ask about a decision, each as if it had the seat to itself."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from boardsim.compiler.primitives import call, copy, copy_play
from boardsim.compiler.records import Record
from boardsim.engine.model.layout import WORD, Layout
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.driver_types import PLAYER
from boardsim.engine.play.seated import Seated, Seater
from boardsim.engine.play.seating import seater_of
from boardsim.engine.play.stepper import Stepper
from boardsim.habits.interpreter import consult_base, workspace_type

MOST_ADVISORS = 2
BASE = 0  # its row of `opinions`; the advisors' follow


def advised_workspace(layout: Layout, **more: object) -> np.dtype:
    """`asking` is the advisor, from 1, that is thinking."""
    return workspace_type(
        layout,
        advisors=(PLAYER, MOST_ADVISORS),
        advisor_count=WORD,
        asking=WORD,
        untouched=layout.state,
        random_state=WORD,
        opinions=(float, (1 + MOST_ADVISORS, layout.max_moves)),
        **more,
    )


def hear_base(slot: Record, workspace: Record) -> None:
    """It comes first."""
    copy_play(workspace.untouched, slot.state)
    workspace.random_state = slot.random_state
    consult_base(slot, workspace)
    _note_opinion(slot, workspace, BASE)


def hear_advisor(slot: Record, workspace: Record, number: int) -> None:
    """`number` counts from 1. The slot is left with the base's scores."""
    slot.random_state, workspace.asking = workspace.random_state, number
    call(workspace.advisors[number - 1].score_moves, slot, workspace.advisors[number - 1].parameters)
    workspace.asking = 0
    _note_opinion(slot, workspace, number)
    for index in range(slot.menu.count):
        slot.scores[index] = workspace.opinions[BASE, index]


def _note_opinion(slot: Record, workspace: Record, row: int) -> None:
    copy_play(slot.state, workspace.untouched)  # a strategy may write to its view
    for index in range(slot.menu.count):
        if slot.scores[index] != slot.scores[index]:
            workspace.asking = row
            raise FloatingPointError("a move's score is NaN")
        workspace.opinions[row, index] = slot.scores[index]


def with_advisors(seat_alone: Seater, advisors: Sequence[Player], stepper: Stepper, players: int) -> Seater:
    seaters = [seater_of(each, stepper, players) for each in advisors]

    def seat() -> Seated:
        alone, seated = seat_alone(), [each() for each in seaters]
        workspace, everyone = alone.parameters, [alone, *seated]
        workspace.advisor_count = len(seated)
        for place, each in enumerate(seated):
            copy(workspace.advisors[place], each.record)

        def abandon() -> None:
            for each in everyone:
                each.abandon()

        return replace(
            alone,
            cause=lambda slot, error: everyone[workspace.asking].cause(slot, error),
            abandon=abandon,
            keeps_state=any(each.keeps_state for each in everyone),
        )

    return seat
