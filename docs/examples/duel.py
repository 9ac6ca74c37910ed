"""Duel: each of two players is dealt three of ten cards. The higher card takes a trick, and its player leads next."""

import numpy as np

from boardsim import kit
from boardsim.kit import FLAG, INT, Field, Record, add_move, shuffle, strategy

CARDS, HAND = 10, 3
DECK, PLAYED, UNKNOWN = -1, -2, -3  # where a card can be, besides with seat 0 or 1

LAYOUT = kit.Layout(
    max_players=2,
    max_moves=HAND,
    view={
        "hand": Field(FLAG, "Which cards you hold.", CARDS),
        "led": Field(INT, "The card to beat, or -1."),
        "tricks": Field(INT, "Tricks taken, by seat.", 2),
    },
    hidden={"place": Field(INT, "Where each card is.", CARDS), "held": Field(INT, "Hand sizes.", 2)},
    move={"card": Field(INT, "The card to play, 0 to 9.")},
)


def setup(state: Record) -> None:
    state.led, state.held[:], state.place[:] = -1, HAND, UNKNOWN
    for seat in range(2):
        deal(state, seat)
    put_rest_in_deck(state)


def deal(state: Record, seat: int) -> None:
    unknown = np.flatnonzero(state.place == UNKNOWN)
    shuffle(state, unknown)
    for card in unknown[: state.held[seat]]:
        state.place[card] = seat


def put_rest_in_deck(state: Record) -> None:
    for card in range(CARDS):
        if state.place[card] == UNKNOWN:
            state.place[card] = DECK


def offer(state: Record, menu: Record) -> None:
    for card in range(CARDS):
        if state.place[card] == state.mover:
            add_move(menu).card = card


def apply(state: Record, move: Record) -> None:
    state.place[move.card] = PLAYED
    state.held[state.mover] -= 1
    state.turns += 1
    if state.led < 0:
        state.led, state.mover = move.card, 1 - state.mover
    else:
        state.mover = state.mover if move.card > state.led else 1 - state.mover
        state.tricks[state.mover] += 1
        state.led, state.over = -1, state.turns == 2 * HAND


def conceal(state: Record) -> None:
    me = state.seat - 1
    for card in range(CARDS):
        state.hand[card] = state.place[card] == me
        if state.place[card] != me and state.place[card] != PLAYED:
            state.place[card] = UNKNOWN


def sample(state: Record) -> None:
    rival = 2 - state.seat
    deal(state, rival)
    put_rest_in_deck(state)


def known_cards(state: Record, seat: int) -> list[int]:
    return [card for card in range(CARDS) if state.place[card] in (seat, PLAYED)]


def result(state: Record, seat: int, row: Record) -> None:
    row.score = row.standing = state.tricks[seat]


@strategy("duel")
def thrifty(view: Record, move: Record) -> float:
    """Takes a trick with the lowest card that will, and otherwise plays its lowest."""
    return CARDS * (0 <= view.led < move.card) - move.card


GAME = kit.Game(
    name="duel",
    title="Duel",
    layout=LAYOUT,
    usual_players=2,
    setup=setup,
    offer=offer,
    apply=apply,
    conceal=conceal,
    sample=sample,
    secrets=[kit.Secret("place", known_cards)],
    result=result,
    strategies=[thrifty],
    baseline="thrifty",
    announce=lambda view, move, names: f"play the {move.card}",
    notation=lambda move, names: str(move.card),
)
