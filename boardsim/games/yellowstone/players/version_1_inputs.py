"""The inputs of weight files whose `encoding` is 1: `expert`'s, and three groups more. None of them may change."""

from boardsim.games.yellowstone.cards import NUMBERS, SECOND, color_of, count_number, number_of
from boardsim.games.yellowstone.players import expert_inputs
from boardsim.games.yellowstone.players.expert_inputs import HAND_SIZES, LARGE_PILE, PILE_STAGES
from boardsim.games.yellowstone.rules.card_counting import TURN_ORDERS, possible
from boardsim.games.yellowstone.state import DECK, FULL_HAND, HANDS, MAX_PLAYERS, Recycle, state_of
from boardsim.kit import Record, count_bits, lowest_bit, network

PLACING_RULES, REFILL_RULES = 8, 2 * len(Recycle)
SLACKS, LEAST_SLACK = 32, -6  # cards in the deck, once every rival has drawn up
PACES, LAST_CARDS = 12, 2 * NUMBERS * (NUMBERS + 1)
STANDINGS, ROOMS = 9, 6
_MIDDLE = 0x1C1C1C1C1C1C1C1C  # the 3s, 4s and 5s of a bunch


def describe(view: Record, inputs: Record) -> None:
    expert_inputs.describe(view, inputs)
    _rules(view, inputs)
    _pace(view, inputs)
    _fit(view, inputs)


def _rules(view: Record, inputs: Record) -> None:
    """Describes the rule options, each with what it bears on most."""
    rules, pile = view.rules, (view.pile_size >= FULL_HAND) + (view.pile_size >= LARGE_PILE)
    placing, refill = (
        4 * rules.overflow + 2 * rules.window + rules.color_columns,
        2 * rules.recycle + rules.forced_refill,
    )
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


def _pace(view: Record, inputs: Record) -> None:
    """Describes how many turns the round has left, and whom its end would suit."""
    slack, mine, best, worst = view.deck_size, view.score + view.pile_size, expert_inputs.ABOVE_ANY_SCORE, 0
    for rival in range(1, view.players):
        total = view.scores[rival] + view.pile_sizes[rival]
        slack, best, worst = slack - FULL_HAND + view.hand_sizes[rival], min(best, total), max(worst, total)
    hand, pile = min(view.hand_size, FULL_HAND), (view.pile_size >= FULL_HAND - 2) + (view.pile_size >= FULL_HAND)
    pace = min(max(slack + 2, 0) // view.players, PACES - 1)
    network.one_of(inputs, slack - LEAST_SLACK, SLACKS)
    network.one_of(inputs, slack - (FULL_HAND - hand) - LEAST_SLACK, SLACKS)
    network.one_of(inputs, (pace * PILE_STAGES + pile) * HAND_SIZES + hand, PACES * PILE_STAGES * HAND_SIZES)
    standing = min(max((best - mine + 13) // 3, 0), STANDINGS - 1)
    room = min(max((view.rules.end_score - worst + 4) // 5, 0), ROOMS - 1)
    network.one_of(inputs, (min(pace // 2, 2) * ROOMS + room) * STANDINGS + standing, 3 * ROOMS * STANDINGS)
    network.one_of(inputs, (view.players - 2) * PACES + pace, (MAX_PLAYERS - 1) * PACES)


def _fit(view: Record, inputs: Record) -> None:
    """Describes how well the hand goes together, and how well the cards to come will."""
    state, hand = state_of(view), state_of(view).hand
    most = window = 0
    for number in range(1, NUMBERS + 1):
        window += count_number(hand, number) - (count_number(hand, number - 3) if number > 3 else 0)
        most = max(most, window)
    network.one_of(inputs, HAND_SIZES * view.hand_size + most, HAND_SIZES * HAND_SIZES)
    if 1 <= view.hand_size <= 2:
        one, rest = lowest_bit(hand) % SECOND, hand & hand - 1
        other = lowest_bit(rest) % SECOND
        low, high = min(number_of(one), number_of(other)), max(number_of(one), number_of(other))
        pair = NUMBERS * high + low - 1 if rest else number_of(one) - 1
        network.put(inputs, 2 * pair + (rest != 0 and color_of(one) == color_of(other)), 1.0)
    network.skip(inputs, LAST_CARDS)
    network.amount(inputs, count_bits(hand & _MIDDLE) / 3 - view.hand_size / NUMBERS)
    for place in (DECK, HANDS + TURN_ORDERS[view.players, view.seat - 1, 1]):
        maybe = possible(state, place)
        network.amount(inputs, 3 * count_bits(maybe & _MIDDLE) / max(count_bits(maybe), 1) - 9 / NUMBERS)
