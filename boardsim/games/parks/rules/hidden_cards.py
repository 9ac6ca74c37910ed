"""What a seat cannot know: the order of the decks, and the year cards that it has not seen."""

import numpy as np

from boardsim.games.parks.enums import NONE, Deck
from boardsim.games.parks.records import State
from boardsim.games.parks.rules.seasons import copies_of, table_length
from boardsim.games.parks.state import DISPLAY, MOST_PARKS, MOST_YEARS
from boardsim.kit import blank_unless, copy_record, seldom, shuffle


def conceal(state: State) -> None:
    """Turns a state into the view of `state.seat`. Each card that the seat cannot know becomes NONE."""
    me = state.seat - 1
    for deck in (Deck.PARKS, Deck.GEAR, Deck.CANTEENS):
        for index in range(MOST_PARKS):
            state.decks[deck, index] = NONE
    blank_unless(state.decks[Deck.YEARS], state.discarded_by, me + 1)
    for index in range(MOST_YEARS):
        state.years[index] = 0
    for index in range(state.seats[me].year_count):
        state.years[index] = state.year_hands[me, index]
    if not state.over:  # at the end, the year cards are turned up to be scored
        for seat in range(state.players):
            blank = 0 if seat == me else NONE
            for index in range(MOST_YEARS):
                state.year_hands[seat, index] = blank
    for index in range(state.seats[me].year_count):
        state.year_hands[me, index] = state.years[index]
    copy_record(state.me, state.seats[me])
    state.step = state.tasks[max(state.task_count - 1, 0)].step


def sample(state: State) -> None:
    """Deals the cards that are nowhere to be seen into the places marked NONE."""
    for deck in range(len(state.deck_sizes)):
        cards = unseen_cards(state, deck)
        shuffle(state, cards)
        dealt = _deal(cards, 0, state.decks[deck, : state.deck_sizes[deck]])
        if deck == Deck.YEARS:
            for seat in range(state.players):
                dealt = _deal(cards, dealt, state.year_hands[seat, : state.seats[seat].year_count])
                for index in range(state.seats[seat].year_count, MOST_YEARS):
                    state.year_hands[seat, index] = 0


@seldom
def _deal(cards: np.ndarray, dealt: int, places: np.ndarray) -> int:
    """Fills each place that is NONE with the next of `cards`, and returns how many have now been dealt."""
    for index in range(len(places)):
        if places[index] == NONE:
            places[index] = cards[dealt]
            dealt += 1
    return dealt


def unseen_copies(state: State, deck: int) -> np.ndarray:
    """Returns, for each card of a deck, how many of its copies are nowhere to be seen."""
    left = np.zeros(MOST_PARKS + 1, np.int16)  # NONE indexes the extra last place, which is dropped below
    for card in range(table_length(state, deck)):
        left[card] = copies_of(state, deck, card)
        if deck == Deck.PARKS and state.visited_by[card] > 0:
            left[card] -= 1
    _count_off(left, state.decks[deck, : state.deck_sizes[deck]])
    for slot in range(DISPLAY):
        if deck == Deck.PARKS:
            left[state.park_display[slot]] -= 1
        elif deck == Deck.GEAR:
            left[state.gear_display[slot]] -= 1
    for seat in range(state.players):
        player = state.seats[seat]
        if deck == Deck.PARKS:
            _count_off(left, player.reserved[: player.reserved_count])
        elif deck == Deck.GEAR:
            _count_off(left, player.gear[: player.gear_count])
        elif deck == Deck.CANTEENS:
            _count_off(left, player.canteens[: player.canteen_count])
        else:
            _count_off(left, state.year_hands[seat, : player.year_count])
    return left[:MOST_PARKS]


def unseen_cards(state: State, deck: int) -> np.ndarray:
    """Returns the cards of a deck that are nowhere to be seen, with an entry for each copy."""
    copies = unseen_copies(state, deck)
    cards = np.zeros(MOST_PARKS, np.int8)
    count = 0
    for card in range(MOST_PARKS):
        for _ in range(copies[card]):
            cards[count] = card
            count += 1
    return cards[:count]


@seldom
def _count_off(copies: np.ndarray, seen: np.ndarray) -> None:
    for card in seen:
        copies[card] -= 1
