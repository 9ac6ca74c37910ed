"""The inputs of weight files whose `encoding` is 1: `expert`'s, and three groups more. None of them may change."""

from boardsim.games.yellowstone.cards import NUMBERS, SECOND, color_of, count_number, number_of
from boardsim.games.yellowstone.players import expert_inputs
from boardsim.games.yellowstone.players.expert_inputs import HAND_SIZES, LARGE_PILE, PILE_STAGES, stage_of
from boardsim.games.yellowstone.records import View
from boardsim.games.yellowstone.rules.card_counting import TURN_ORDERS, possible
from boardsim.games.yellowstone.state import DECK, FULL_HAND, HANDS, MAX_PLAYERS, Recycle, state_of
from boardsim.kit import Record, count_bits, lowest_bit, network

# How many values an input tells apart. Any beyond them count as the last.
PLACING_RULES = 8
REFILL_RULES = 2 * len(Recycle)
SLACKS = 32  # the slack is the cards in the deck, once every rival has drawn up
PACES = 12  # the pace is about the turns that the round has left
LAST_CARDS = 2 * NUMBERS * (NUMBERS + 1)  # the numbers of a hand of one or two cards, and whether the colors match
STANDINGS = 9
ROOMS = 6  # the room is the points by which the worst rival is short of the end score

LEAST_SLACK = -6
_MIDDLE = 0x1C1C1C1C1C1C1C1C  # the 3s, 4s and 5s of a bunch


def describe(view: View, inputs: Record) -> None:
    expert_inputs.describe(view, inputs)
    _rules(view, inputs)
    _pace(view, inputs)
    _fit(view, inputs)


def _rules(view: View, inputs: Record) -> None:
    """Describes the rule options, each with what it bears on most."""
    rules = view.rules
    pile = stage_of(view.pile_size, FULL_HAND, LARGE_PILE)
    placing = 4 * rules.overflow + 2 * rules.window + rules.color_columns
    refill = 2 * rules.recycle + int(rules.forced_refill)
    if placing:
        network.put(inputs, (placing * PILE_STAGES + pile) * HAND_SIZES + min(view.hand_size, FULL_HAND), 1.0)
    network.skip(inputs, PLACING_RULES * PILE_STAGES * HAND_SIZES)
    if refill:
        network.put(inputs, refill * PILE_STAGES + pile, 1.0)
    network.skip(inputs, REFILL_RULES * PILE_STAGES)
    for flag in (rules.overflow, rules.window, rules.color_columns):
        if flag:
            network.put(inputs, 0, 1.0)
        network.skip(inputs, 1)


def _pace(view: View, inputs: Record) -> None:
    """Describes how many turns the round has left, and whom its end would suit."""
    slack = view.deck_size
    best = expert_inputs.ABOVE_ANY_SCORE
    worst = 0
    for rival in range(1, view.players):
        total = view.scores[rival] + view.pile_sizes[rival]
        slack = slack - FULL_HAND + view.hand_sizes[rival]
        best = min(best, total)
        worst = max(worst, total)
    mine = view.score + view.pile_size
    hand = min(view.hand_size, FULL_HAND)
    pile = stage_of(view.pile_size, FULL_HAND - 2, FULL_HAND)
    pace = min(max(slack + 2, 0) // view.players, PACES - 1)
    network.one_of(inputs, slack - LEAST_SLACK, SLACKS)
    network.one_of(inputs, slack - (FULL_HAND - hand) - LEAST_SLACK, SLACKS)
    network.one_of(inputs, (pace * PILE_STAGES + pile) * HAND_SIZES + hand, PACES * PILE_STAGES * HAND_SIZES)
    standing = min(max((best - mine + 13) // 3, 0), STANDINGS - 1)
    room = min(max((view.rules.end_score - worst + 4) // 5, 0), ROOMS - 1)
    network.one_of(inputs, (min(pace // 2, 2) * ROOMS + room) * STANDINGS + standing, 3 * ROOMS * STANDINGS)
    network.one_of(inputs, (view.players - 2) * PACES + pace, (MAX_PLAYERS - 1) * PACES)


def _fit(view: View, inputs: Record) -> None:
    """Describes how well the hand goes together, and how well the cards to come will."""
    state = state_of(view)
    hand = state.hand
    most = window = 0  # cards within three numbers in a row
    for number in range(1, NUMBERS + 1):
        window += count_number(hand, number)
        if number > 3:
            window -= count_number(hand, number - 3)
        most = max(most, window)
    network.one_of(inputs, HAND_SIZES * view.hand_size + most, HAND_SIZES * HAND_SIZES)
    if 1 <= view.hand_size <= 2:
        network.put(inputs, _last_cards(hand), 1.0)
    network.skip(inputs, LAST_CARDS)
    network.amount(inputs, count_bits(hand & _MIDDLE) / 3 - view.hand_size / NUMBERS)
    for place in (DECK, HANDS + TURN_ORDERS[view.players, view.seat - 1, 1]):
        maybe = possible(state, place)
        network.amount(inputs, 3 * count_bits(maybe & _MIDDLE) / max(count_bits(maybe), 1) - 9 / NUMBERS)


def _last_cards(hand: int) -> int:
    """Returns which of the `LAST_CARDS` a hand of one or two cards is."""
    one = lowest_bit(hand) % SECOND
    rest = hand & hand - 1
    if not rest:
        return 2 * (number_of(one) - 1)
    other = lowest_bit(rest) % SECOND
    low, high = min(number_of(one), number_of(other)), max(number_of(one), number_of(other))
    pair = NUMBERS * high + low - 1
    return 2 * pair + (1 if color_of(one) == color_of(other) else 0)
