"""Deals the unseen cards at random, in a way that a card counter's memory allows."""

import numpy as np

from boardsim.games.yellowstone.cards import EACH_CARD, SECOND, with_card
from boardsim.games.yellowstone.records import State
from boardsim.games.yellowstone.rules.card_counting import remainder
from boardsim.games.yellowstone.state import DECK, PILES, PLACES
from boardsim.kit import count_bits, lowest_bit, random_below, shuffle

MIXING_STEPS = 250


def sample(state: State) -> None:
    """Fills every place that is short of cards, in a way that the memory allows."""
    for seat in range(state.players):
        if state.counted_piles >> seat & 1:  # its cards were made up, so not even its owner knows them
            state.cards[PILES + seat] = 0
    state.counted_piles = 0
    cards, homes = _unplaced(state)
    places = np.full(len(cards), -1)
    room = np.array([state.sizes[place] - count_bits(state.cards[place]) for place in range(PLACES)])
    order = np.arange(len(cards))
    shuffle(state, order)
    for index in order:
        if not _find_home(state, int(index), homes, places, room):
            raise ValueError("no arrangement of the unseen cards fits what is known of them")
    _mix(state, homes, places)

    size = count_bits(state.cards[DECK])
    for nth in range(len(cards)):
        state.cards[places[nth]] = with_card(state.cards[places[nth]], cards[nth])
        if places[nth] == DECK:
            state.deck[size] = cards[nth]
            size += 1
    if size and (places == DECK).any():
        shuffle(state, state.deck[:size])


def _unplaced(state: State) -> tuple[np.ndarray, np.ndarray]:
    """Returns the cards that are nowhere yet, and for each a bit mask of the places that could hold it."""
    maybe = state.maybe.copy()
    for place in range(PLACES):
        for shown in (state.cards[place] >> SECOND, state.cards[place] & EACH_CARD):
            suspects = int(maybe[place])
            for other in range(PLACES):
                maybe[other] = remainder(maybe[other], shown, suspects)
    unplaced = 0
    for place in range(PLACES):
        unplaced |= maybe[place]
    cards = np.zeros(count_bits(unplaced), np.int64)
    homes = np.zeros(count_bits(unplaced), np.int64)
    for index in range(len(cards)):
        bit = lowest_bit(unplaced)
        unplaced &= unplaced - 1
        cards[index] = bit % SECOND
        for place in range(PLACES):
            homes[index] |= (maybe[place] >> bit & 1) << place
    return cards, homes


def _find_home(state: State, index: int, homes: np.ndarray, places: np.ndarray, room: np.ndarray) -> bool:
    """Puts one card in a random free spot that could hold it, and says whether that worked.

    If there is no such spot, it moves other cards along to make one.
    """
    spots = 0
    for place in range(PLACES):
        spots += room[place] * (homes[index] >> place & 1)
    if spots == 0:
        return _make_room(index, homes, places, room)
    spot = random_below(state, int(spots))
    place = -1
    while spot >= 0:
        place += 1
        spot -= room[place] * (homes[index] >> place & 1)
    places[index] = place
    room[place] -= 1
    return True


def _make_room(index: int, homes: np.ndarray, places: np.ndarray, room: np.ndarray) -> bool:
    """Places one card by moving others along an augmenting path, as in bipartite matching. Says whether it could."""
    arrival = np.full(PLACES, -1)  # the card that would move into each place
    for _ in range(PLACES):
        for card in range(len(homes)):
            if card == index or (places[card] >= 0 and arrival[places[card]] >= 0):
                for place in range(PLACES):
                    if homes[card] >> place & 1 and arrival[place] < 0:
                        arrival[place] = card
                        if room[place] > 0:
                            room[place] -= 1
                            _move_along(place, arrival, places)
                            return True
    return False


def _move_along(place: int, arrival: np.ndarray, places: np.ndarray) -> None:
    """Moves a card into `place`, another into the place that it left, and so on back to the card that had none."""
    while place >= 0:
        card = arrival[place]
        left = places[card]
        places[card] = place
        place = left


def _mix(state: State, homes: np.ndarray, places: np.ndarray) -> None:
    """Swaps two and three cards at random, since dealing in turn favors some arrangements."""
    count = len(places)
    if count == 0:
        return
    for step in range(MIXING_STEPS):
        first, second = random_below(state, count), random_below(state, count)
        third = random_below(state, count) if step & 1 else second
        to_first, to_second, to_third = places[third], places[first], places[second]
        if third == second:
            to_third = to_second
        elif first == second or first == third:
            continue
        if homes[first] >> to_first & homes[second] >> to_second & homes[third] >> to_third & 1:
            places[first], places[second], places[third] = to_first, to_second, to_third
