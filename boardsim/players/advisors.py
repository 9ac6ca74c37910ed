"""Further players that one with a desk can ask about a decision, each as if it had the seat to itself."""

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
from boardsim.habits.interpreter import consult_base, desk_type

MOST_ADVISORS = 2
BASE = 0  # its row of `opinions`; the advisors' follow


def advised_desk(layout: Layout, **more: object) -> np.dtype:
    """`asking` is the advisor, from 1, that is thinking."""
    return desk_type(
        layout,
        advisors=(PLAYER, MOST_ADVISORS),
        advisor_count=WORD,
        asking=WORD,
        untouched=layout.state,
        chance=WORD,
        opinions=(float, (1 + MOST_ADVISORS, layout.max_moves)),
        **more,
    )


def hear_base(slot: Record, desk: Record) -> None:
    """It comes first."""
    copy_play(desk.untouched, slot.state)
    desk.chance = slot.chance
    consult_base(slot, desk)
    _note_opinion(slot, desk, BASE)


def hear_advisor(slot: Record, desk: Record, number: int) -> None:
    """`number` counts from 1. The slot is left with the base's scores."""
    slot.chance, desk.asking = desk.chance, number
    call(desk.advisors[number - 1].score_moves, slot, desk.advisors[number - 1].parameters)
    desk.asking = 0
    _note_opinion(slot, desk, number)
    for index in range(slot.menu.count):
        slot.scores[index] = desk.opinions[BASE, index]


def _note_opinion(slot: Record, desk: Record, row: int) -> None:
    copy_play(slot.state, desk.untouched)  # a strategy may write to its view
    for index in range(slot.menu.count):
        if slot.scores[index] != slot.scores[index]:
            desk.asking = row
            raise FloatingPointError("a move's score is NaN")
        desk.opinions[row, index] = slot.scores[index]


def with_advisors(seat_alone: Seater, advisors: Sequence[Player], stepper: Stepper, players: int) -> Seater:
    seaters = [seater_of(each, stepper, players) for each in advisors]

    def seat() -> Seated:
        alone, seated = seat_alone(), [each() for each in seaters]
        desk, everyone = alone.parameters, [alone, *seated]
        desk.advisor_count = len(seated)
        for place, each in enumerate(seated):
            copy(desk.advisors[place], each.record)

        def abandon() -> None:
            for each in everyone:
                each.abandon()

        return replace(
            alone,
            cause=lambda slot, error: everyone[desk.asking].cause(slot, error),
            abandon=abandon,
            keeps_state=any(each.keeps_state for each in everyone),
        )

    return seat
