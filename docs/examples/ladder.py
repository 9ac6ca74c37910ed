"""Ladder: a co-operative game. In turn, draw one of the cards 1 to 20 and lay it on one of five empty rungs.

The cards must rise from the bottom rung to the top. All win if every rung is filled, and lose if a card fits nowhere.
"""

from typing import Annotated

from boardsim import kit
from boardsim.kit import INT, Field, Record, add_move, random_below, strategy

RUNGS, CARDS = 5, 20

LAYOUT = kit.Layout(
    max_players=4,
    max_moves=RUNGS,
    view={
        "rungs": Field(INT, "The cards so far, from the bottom. 0 is an empty rung.", RUNGS),
        "card": Field(INT, "The card to lay."),
        "lower": Field(INT, "The cards left that are lower than this one, and would go in the same gap."),
        "higher": Field(INT, "Those that are higher."),
    },
    move={
        "rung": Field(INT, "Where to lay it, from 1."),
        "below": Field(INT, "The empty rungs that this leaves just below it."),
        "above": Field(INT, "Those just above it."),
    },
)


def draw(state: Record) -> None:
    state.card = 1 + random_below(state, CARDS)
    while (state.rungs == state.card).any():
        state.card = 1 + random_below(state, CARDS)


def fits(state: Record, rung: int) -> bool:
    for other in range(RUNGS):
        card = state.rungs[other]
        if card and (other == rung or (card > state.card) != (other > rung)):
            return False
    return True


def empty_beside(state: Record, rung: int, step: int) -> int:
    count = 0
    while 0 <= rung + step * (count + 1) < RUNGS and state.rungs[rung + step * (count + 1)] == 0:
        count += 1
    return count


def offer(state: Record, menu: Record) -> None:
    for rung in range(RUNGS):
        if fits(state, rung):
            move = add_move(menu)
            move.rung, move.below, move.above = rung + 1, empty_beside(state, rung, -1), empty_beside(state, rung, 1)


def apply(state: Record, move: Record) -> None:
    state.rungs[move.rung - 1] = state.card
    state.turns += 1
    state.mover = (state.mover + 1) % state.players
    if state.turns == RUNGS:
        state.over = True
    elif state.blind:
        state.halted = True
    else:
        draw(state)
        state.over = True
        for rung in range(RUNGS):
            state.over &= not fits(state, rung)


def conceal(state: Record) -> None:
    """There are no secrets, so this only works out two fields of the view."""
    state.lower, state.higher = state.card - 1, CARDS - state.card
    for card in state.rungs:
        if 0 < card < state.card:
            state.lower = min(state.lower, state.card - card - 1)
        elif card > state.card:
            state.higher = min(state.higher, card - state.card - 1)


def result(state: Record, seat: int, row: Record) -> None:
    row.score = state.turns
    row.standing = state.turns == RUNGS


@strategy("ladder")
def spacer(view: Record, move: Record, reach: Annotated[float, (0, 3)] = 0.4) -> float:
    """Lays a card `reach` times as far from the middle of its gap as its number suggests."""
    height = (view.lower - view.higher) / (view.lower + view.higher + 1)
    return -abs(reach * height * (move.below + move.above + 1) - (move.below - move.above))


GAME = kit.Game(
    name="ladder",
    title="Ladder",
    layout=LAYOUT,
    min_players=1,
    usual_players=2,
    teams=1,
    setup=draw,
    offer=offer,
    apply=apply,
    conceal=conceal,
    result=result,
    strategies=[spacer],
    baseline="spacer",
    terms=[
        kit.Term("below", "leaves {} empty rung(s) just below it"),
        kit.Term("above", "leaves {} empty rung(s) just above it"),
        kit.Term("lower", "its gap could still take {} lower card(s)"),
        kit.Term("higher", "its gap could still take {} higher card(s)"),
    ],
    notation=lambda move, names: f"rung {move.rung}",
)
