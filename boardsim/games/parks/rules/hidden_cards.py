"""What a seat cannot know: the order of the decks, and the year cards that it has not seen."""

import numpy as np

from boardsim.games.parks.enums import NONE, Deck
from boardsim.games.parks.rules.seasons import copies_of, table_length
from boardsim.games.parks.state import MOST_PARKS, MOST_YEARS
from boardsim.kit import Record, blank_unless, copy_record, shuffle


def conceal(state: Record) -> None:
    me = state.seat - 1
    for deck in (Deck.PARKS, Deck.GEAR, Deck.CANTEENS):
        for index in range(MOST_PARKS):
            state.decks[deck, index] = NONE
    blank_unless(state.decks[Deck.YEARS], state.discarded_by, me + 1)
    for index in range(MOST_YEARS):
        state.years[index] = 0
    for index in range(state.seats[me].year_count):
        state.years[index] = state.year_hands[me, index]
    for seat in range(0 if state.over else state.players):  # they are turned up to be scored
        for index in range(MOST_YEARS):
            state.year_hands[seat, index] = NONE * (seat != me)
    for index in range(state.seats[me].year_count):
        state.year_hands[me, index] = state.years[index]
    copy_record(state.me, state.seats[me])
    state.step = state.tasks[max(state.task_count - 1, 0)].step


def sample(state: Record) -> None:
    """Deal the cards that are nowhere to be seen into the places marked NONE."""
    for deck in range(len(state.deck_sizes)):
        cards = unseen_cards(state, deck)
        shuffle(state, cards)
        dealt = _deal(cards, 0, state.decks[deck, : state.deck_sizes[deck]])
        for seat in range(state.players if deck == Deck.YEARS else 0):
            dealt = _deal(cards, dealt, state.year_hands[seat, : state.seats[seat].year_count])
            for index in range(state.seats[seat].year_count, MOST_YEARS):
                state.year_hands[seat, index] = 0


def _deal(cards: np.ndarray, dealt: int, places: np.ndarray) -> int:
    for index in range(len(places)):
        if places[index] == NONE:
            places[index] = cards[dealt]
            dealt += 1
    return dealt


def unseen_copies(state: Record, deck: int) -> np.ndarray:
    """Returns each card's copies, less those in sight."""
    left = np.zeros(MOST_PARKS + 1, np.int16)  # the extra last place absorbs NONE
    for card in range(table_length(state, deck)):
        left[card] = copies_of(state, deck, card) - (deck == Deck.PARKS and state.visited_by[card] > 0)
    _strike(left, state.decks[deck, : state.deck_sizes[deck]])
    for slot in range(len(state.park_display) if deck <= Deck.GEAR else 0):
        left[state.park_display[slot] if deck == Deck.PARKS else state.gear_display[slot]] -= 1
    for seat in range(state.players):
        player = state.seats[seat]
        if deck == Deck.PARKS:
            _strike(left, player.reserved[: player.reserved_count])
        elif deck == Deck.GEAR:
            _strike(left, player.gear[: player.gear_count])
        elif deck == Deck.CANTEENS:
            _strike(left, player.canteens[: player.canteen_count])
        else:
            _strike(left, state.year_hands[seat, : player.year_count])
    return left[:MOST_PARKS]


def unseen_cards(state: Record, deck: int) -> np.ndarray:
    left, cards, count = unseen_copies(state, deck), np.zeros(MOST_PARKS, np.int8), 0
    for card in range(MOST_PARKS):
        for _ in range(left[card]):
            cards[count] = card
            count += 1
    return cards[:count]


def _strike(left: np.ndarray, cards: np.ndarray) -> None:
    for card in cards:
        left[card] -= 1
