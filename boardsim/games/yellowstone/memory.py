"""What a card counter knows.

`state.maybe[place]` has a bit for every card off the board that an onlooker cannot rule out for that place. A card
with one twin off the board uses the first layer. With both off, each layer follows one of them. The memory is made
from public events alone; a seat then deduces more from its own hand and pile.
"""

import numpy as np

from boardsim.engine.primitives import count_bits, lowest_bit
from boardsim.games.yellowstone.cards import BOTH_LAYERS, CARDS, EACH_CARD, SECOND, with_card
from boardsim.games.yellowstone.state import DECK, HANDS, MAX_PLAYERS, PILES, PLACES
from boardsim.kit import Record, random_below, shuffle

MIXING_STEPS = 250
# For each player count and seat, the seats from there on, and then the empty ones.
TURN_ORDERS = np.array(
    [
        [[*np.roll(range(players), -seat), *range(players, MAX_PLAYERS)] for seat in range(MAX_PLAYERS)]
        for players in range(MAX_PLAYERS + 1)
    ],
    np.uint8,
)

# ---- keeping count


def _remainder(maybe: int, shown: int, suspects: int) -> int:
    """`maybe`, once one twin of each card in `shown` has turned up. `suspects` are the twins that it could be."""
    first_stays, second_stays = shown & suspects >> SECOND, shown & suspects
    return maybe & (~(shown * BOTH_LAYERS) | first_stays) | maybe >> SECOND & second_stays


def see_leave(state: Record, place: int, card: int) -> None:
    """Everyone sees `card` come out of `place`."""
    suspects = state.maybe[place]
    for each in range(PLACES):
        state.maybe[each] = _remainder(state.maybe[each], 1 << card, suspects)


def see_enter(state: Record, place: int, card: int, twin_is_off_board: bool) -> None:
    """Everyone sees `card` go into `place`."""
    state.maybe[place] |= 1 << (card + SECOND * twin_is_off_board)


def see_unknown_move(state: Record, source: int, target: int) -> None:
    """Cards have moved face down."""
    state.maybe[target] |= state.maybe[source]
    forget_if_empty(state, source)


def forget_if_empty(state: Record, place: int) -> None:
    state.maybe[place] *= state.sizes[place] > 0


# ---- what one seat makes of it


def possible(state: Record, place: int) -> int:
    """The cards that the viewer has not seen and that could be in `place`, which is not theirs."""
    hand, pile = state.hand, state.pile
    suspects = state.maybe[HANDS + state.seat - 1] & (hand & EACH_CARD) * BOTH_LAYERS
    suspects |= state.maybe[PILES + state.seat - 1] & (pile & EACH_CARD) * BOTH_LAYERS
    both_mine = (hand | pile) >> SECOND | hand & pile & EACH_CARD
    return _remainder(state.maybe[place], (hand | pile) & EACH_CARD, suspects) & ~both_mine


def certain(state: Record, place: int) -> int:
    """Those of `possible` that could be nowhere else."""
    elsewhere = 0
    for other in range(PLACES):
        if other != place and not is_own(state, other):
            elsewhere |= possible(state, other)
    return possible(state, place) & ~elsewhere


def is_own(state: Record, place: int) -> bool:
    return place == HANDS + state.seat - 1 or place == PILES + state.seat - 1


def conceal(state: Record) -> None:
    me = state.seat - 1
    hand, pile = state.cards[HANDS + me], state.cards[PILES + me]
    for place in range(PLACES):
        state.cards[place] = 0
    for index in range(CARDS):
        state.deck[index] = 0
    state.cards[HANDS + me], state.cards[PILES + me] = state.hand, state.pile = hand, pile

    turn_order = TURN_ORDERS[state.players, me]
    for step in range(MAX_PLAYERS):
        seat = turn_order[step]
        state.scores[step] = state.points[seat]
        state.hand_sizes[step], state.pile_sizes[step] = state.sizes[HANDS + seat], state.sizes[PILES + seat]
    state.score, state.hand_size, state.pile_size = state.scores[0], state.hand_sizes[0], state.pile_sizes[0]
    state.deck_size = state.sizes[DECK]
    state.occupied, state.board_size = count_bits(state.cells), count_bits(state.board)


# ---- guessing the rest


def sample(state: Record) -> None:
    """Fill every place that is short of cards, in a way that the memory allows."""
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


def _unplaced(state: Record) -> tuple[np.ndarray, np.ndarray]:
    """The cards that are nowhere yet, and for each a bit mask of the places that could hold it."""
    maybe = state.maybe.copy()
    for place in range(PLACES):
        for shown in (state.cards[place] >> SECOND, state.cards[place] & EACH_CARD):
            suspects = int(maybe[place])
            for each in range(PLACES):
                maybe[each] = _remainder(maybe[each], shown, suspects)
    unplaced = 0
    for place in range(PLACES):
        unplaced |= maybe[place]
    cards, homes = np.zeros(count_bits(unplaced), np.int64), np.zeros(count_bits(unplaced), np.int64)
    for index in range(len(cards)):
        bit = lowest_bit(unplaced)
        unplaced &= unplaced - 1
        cards[index] = bit % SECOND
        for place in range(PLACES):
            homes[index] |= (maybe[place] >> bit & 1) << place
    return cards, homes


def _find_home(state: Record, index: int, homes: np.ndarray, places: np.ndarray, room: np.ndarray) -> bool:
    """Put one card in a random free spot that suits it. With none, move others along to make one."""
    spots = 0
    for place in range(PLACES):
        spots += room[place] * (homes[index] >> place & 1)
    if spots == 0:
        return _make_room(index, homes, places, room)
    spot, place = random_below(state, int(spots)), -1
    while spot >= 0:
        place += 1
        spot -= room[place] * (homes[index] >> place & 1)
    places[index] = place
    room[place] -= 1
    return True


def _make_room(index: int, homes: np.ndarray, places: np.ndarray, room: np.ndarray) -> bool:
    """An augmenting path, as in bipartite matching: `arrival[place]` is the card that would move in."""
    arrival = np.full(PLACES, -1)
    for _ in range(PLACES):
        for card in range(len(homes)):
            if card == index or (places[card] >= 0 and arrival[places[card]] >= 0):
                for place in range(PLACES):
                    if homes[card] >> place & 1 and arrival[place] < 0:
                        arrival[place] = card
                        if room[place] > 0:
                            room[place] -= 1
                            while place >= 0:
                                mover = arrival[place]
                                place, places[mover] = places[mover], place
                            return True
    return False


def _mix(state: Record, homes: np.ndarray, places: np.ndarray) -> None:
    """Dealing in turn favors some arrangements. Random swaps of two and three cards even that out."""
    count = len(places)
    for step in range(MIXING_STEPS if count else 0):
        first, second = random_below(state, count), random_below(state, count)
        third = random_below(state, count) if step & 1 else second
        to_first, to_second, to_third = places[third], places[first], places[second]
        if third == second:
            to_third = to_second
        elif first == second or first == third:
            continue
        if homes[first] >> to_first & homes[second] >> to_second & homes[third] >> to_third & 1:
            places[first], places[second], places[third] = to_first, to_second, to_third
