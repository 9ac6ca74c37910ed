"""What `master` sees: a view at the end of a turn, just before the refill.

Stored weight files use these inputs, so new ones go in planning_inputs.py.

The rules treat a number n as they treat 8 - n, so a board in the upper rows is described as its mirror image.

Most inputs are one of a group, and their index packs several values as the digits of a number in mixed radix.
"""

from typing import NamedTuple

import numpy as np

from boardsim.games.yellowstone.cards import COLORS, NUMBERS, SECOND, color_of, count_color, count_number, number_of
from boardsim.games.yellowstone.players.helpers import chance_of_none, extent, free_cards, least_cost
from boardsim.games.yellowstone.records import View
from boardsim.games.yellowstone.rules.board import FIRST_ROW, SPAN, cards_in, colors_in_play, rows_with
from boardsim.games.yellowstone.rules.card_counting import TURN_ORDERS, possible
from boardsim.games.yellowstone.state import (
    COLUMNS,
    DECK,
    FULL_HAND,
    HANDS,
    LARGEST_HAND,
    MAX_PLAYERS,
    Recycle,
    state_of,
)
from boardsim.kit import Record, count_bits, lowest_bit, network

# How many values an input tells apart. Any beyond them count as the last.
TABLES = MAX_PLAYERS - 1  # player counts
HAND_SIZES = LARGEST_HAND + 1
FULL_HANDS = LARGEST_HAND - 2  # values of the option `hand_size`
ROUNDS = 10
BOARD_ROWS = 4 * SPAN  # the board's rows are told by the lowest one and the height
CELLS = SPAN * SPAN
LINE_CARDS = 2 * SPAN  # cards in one row or column
COSTS = 10
LEAST_COSTS = 7
NUMBER_SETS = 1 << NUMBERS
DECK_SIZES = 44
DECK_STAGES = 9
SLACKS = 32  # see `Rivals`
PACES = 12  # see `Rivals`
PILE_SIZES = 25
SMALL_PILE_SIZES = 13
PILE_STAGES = 4
ROOMS = 24  # see `_room`
NEARNESSES = 5  # to the end of the game
GAPS = 25  # to the best rival
LOW_SCORES = 5
PLACING_RULES = 8
REFILL_RULES = 2 * len(Recycle)

_DECK_STAGE = np.searchsorted([1, 2, 3, 4, 6, 9, 13, 19], np.arange(64), side="left")
PILE_STAGE = np.searchsorted([FULL_HAND - 2, FULL_HAND, FULL_HAND + 3], np.arange(PILE_SIZES), side="right")
_NEARNESS = np.searchsorted([1, 5, 11, 20], np.arange(21), side="right")  # by the points to the end score
MIRRORED = np.array([int(f"{numbers:07b}"[::-1], 2) for numbers in range(NUMBER_SETS)])

# Bunches of cards, by their numbers.
_ONES = 0x0101010101010101
LOW_CARDS = 0b0000111 * _ONES  # 1 to 3
MIDDLE_CARDS = 0b0011100 * _ONES  # 3 to 5
HIGH_CARDS = 0b1110000 * _ONES  # 5 to 7
OUTER_CARDS = 0b1000001 * _ONES  # 1 and 7

# Amounts are shifted and scaled to lie near 0 and 1, where the network learns best.
EACH_HELD = 0.5  # what one card in hand adds to its inputs
CARDS_UNIT = 6
POINTS_UNIT = 8
WIDEST_GAP = 32  # points
USUAL_ROOM = 18

LEAST_SLACK = -6
OVERSHOOT = 7  # the most points past the end score that an input tells apart
BONUS_FROM = 7  # occupied cells, from which one more earns a bonus
COUNTED_RIVALS = 2  # the next players, whose cards it counts
ABOVE_ANY_SCORE = 10**6


class Rivals(NamedTuple):
    """Sums the rivals up. `best`, `second` and `worst` are totals, of a score and a pile together."""

    best: int
    second: int
    worst: int
    best_score: int
    slack: int  # cards in the deck, once they have all drawn up
    pace: int  # about the turns that the round has left


def _rivals(view: View) -> Rivals:
    best = second = best_score = ABOVE_ANY_SCORE
    worst = -ABOVE_ANY_SCORE
    slack = view.deck_size + 0  # the sum has 64 bits like the other numbers, or else numba cannot make the tuple
    for rival in range(1, view.players):
        total = view.scores[rival] + view.pile_sizes[rival]
        second = min(second, max(best, total))
        best = min(best, total)
        worst = max(worst, total)
        best_score = min(best_score, view.scores[rival])
        slack += view.hand_sizes[rival] - view.rules.hand_size
    pace = min(max(slack + 2, 0) // view.players, PACES - 1)
    return Rivals(best, min(second, worst), worst, best_score, slack, pace)


def pile_size_of(view: View, seat: int) -> int:
    """Returns a pile's size as if a hand had six cards, so that six is always just enough to recycle."""
    return min(max(view.pile_sizes[seat] + FULL_HAND - view.rules.hand_size, 0), PILE_SIZES - 1)


def _room(view: View, points: int) -> int:
    """Returns how far some points are short of ending the game. In the last of `max_rounds`, that is at most 0."""
    most = 0 if view.round == view.rules.max_rounds else ABOVE_ANY_SCORE
    return min(view.rules.end_score - points, most)


def _points(inputs: Record, points: int) -> None:
    network.amount(inputs, min(max(points, -WIDEST_GAP), WIDEST_GAP) / POINTS_UNIT)


def _unless_zero(inputs: Record, choice: int, choices: int) -> None:
    """Adds a group with one input on, or with none for choice 0, which saves time in the usual case."""
    if choice:
        network.put(inputs, choice, 1.0)
    network.skip(inputs, choices)


# ---- the inputs that placing a card does not change


def describe_table(view: View, inputs: Record) -> None:
    rules = view.rules
    rivals = _rivals(view)
    table = view.players - 2
    stage = _DECK_STAGE[view.deck_size]
    network.one_of(inputs, table * PACES + rivals.pace, TABLES * PACES)
    network.one_of(inputs, table * FULL_HANDS + LARGEST_HAND - rules.hand_size, TABLES * FULL_HANDS)
    network.one_of(inputs, view.deck_size, DECK_SIZES)
    network.one_of(inputs, rivals.slack - LEAST_SLACK, SLACKS)
    network.one_of(inputs, (_room(view, rivals.worst) + OVERSHOOT) // 2, ROOMS)
    _points(inputs, _room(view, rivals.worst) - USUAL_ROOM // 2)
    for flag in (rules.finish_draw, not rules.score_floor, view.round == rules.max_rounds):
        _unless_zero(inputs, int(flag), 2)
    network.amount(inputs, min(rules.eighth_bonus + rules.ninth_bonus - 4, CARDS_UNIT) / 4)
    gained = 0
    for rival in range(1, MAX_PLAYERS):
        if rival < view.players:
            _rival(view, inputs, rival, stage, rivals)
            gained += view.scores[rival] - rules.start_score
        else:
            network.skip(inputs, _RIVAL_INPUTS)
    # Strong rivals gain few points in a round.
    network.put(inputs, min(view.round, ROUNDS) - 1, 1.0)
    network.put(inputs, ROUNDS + min(view.round, ROUNDS) - 1, min(gained / (view.players - 1) / USUAL_ROOM, 3.0))
    network.skip(inputs, 2 * ROUNDS)


_RIVAL_INPUTS = 2 + HAND_SIZES * (2 * DECK_STAGES + 2 * SMALL_PILE_SIZES)


def _rival(view: View, inputs: Record, rival: int, stage: int, rivals: Rivals) -> None:
    hand, pile = view.hand_sizes[rival], pile_size_of(view, rival)
    leads = 1 if view.scores[rival] + view.pile_sizes[rival] == rivals.best else 0
    has_enough = 1 if pile >= FULL_HAND else 0
    _points(inputs, view.rules.end_score - view.scores[rival] - USUAL_ROOM)
    network.amount(inputs, view.pile_sizes[rival] / CARDS_UNIT)
    network.one_of(inputs, (2 * stage + has_enough) * HAND_SIZES + hand, 2 * DECK_STAGES * HAND_SIZES)
    small_pile = 2 * min(pile, SMALL_PILE_SIZES - 1) + leads
    network.one_of(inputs, small_pile * HAND_SIZES + hand, 2 * SMALL_PILE_SIZES * HAND_SIZES)


# ---- the inputs that placing a card changes


class Outlook(NamedTuple):
    """Holds what `describe_turn` has worked out, for the inputs that follow its own."""

    rivals: Rivals
    is_mirrored: bool
    free: int  # this and the next are as `free_cards` returns them
    fresh: int


def describe_turn(view: View, inputs: Record) -> Outlook:
    state = state_of(view)
    rivals = _rivals(view)
    low, high, left, right = extent(view)
    tilt = count_bits(state.hand & HIGH_CARDS) - count_bits(state.hand & LOW_CARDS)
    above_middle = low + high - NUMBERS - 1
    is_mirrored = (above_middle or tilt) > 0  # the hand decides, if the board is in the middle
    rows = SPAN * (NUMBERS - high if is_mirrored else low - 1) + high - low
    free, fresh = free_cards(view)
    _board(view, inputs, rows, (low, high, left, right), is_mirrored=is_mirrored)
    _held_cards(view, inputs, rows, free, is_mirrored=is_mirrored)
    _hand(view, inputs, is_mirrored=is_mirrored)
    _timing(view, inputs, rivals)
    _race(view, inputs, rivals)
    _counted(view, inputs, free, fresh)
    return Outlook(rivals, is_mirrored, free, fresh)


def _board(view: View, inputs: Record, rows: int, bounds: tuple[int, int, int, int], *, is_mirrored: bool) -> None:
    """Describes the board's shape and place, and the cards in its outer rows and columns. `bounds` is its `extent`."""
    low, high, left, right = bounds
    state = state_of(view)
    cells = state.cells
    shape = SPAN * (right - left) + count_bits(colors_in_play(state)) - 1
    network.one_of(inputs, rows * CELLS + shape, BOARD_ROWS * CELLS)
    edge = min(left - 1, COLUMNS - right, SPAN - 1)
    network.one_of(inputs, (edge * CELLS + SPAN * (right - left) + high - low) * CELLS + view.occupied - 1, SPAN * 81)
    network.amount(inputs, view.board_size / CARDS_UNIT)
    lowest = cards_in(state, cells & FIRST_ROW << low - 1)
    highest = cards_in(state, cells & FIRST_ROW << high - 1)
    outer, inner = (highest, lowest) if is_mirrored else (lowest, highest)
    network.one_of(inputs, ((high - low) * LINE_CARDS + outer - 1) * LINE_CARDS + inner - 1, SPAN * LINE_CARDS**2)
    leftmost = cards_in(state, cells & 0x7F << 8 * left - 8)
    rightmost = cards_in(state, cells & 0x7F << 8 * right - 8)
    sides = ((right - left) * LINE_CARDS + min(leftmost, rightmost) - 1) * LINE_CARDS + max(leftmost, rightmost) - 1
    network.one_of(inputs, sides, SPAN * LINE_CARDS**2)


def _held_cards(view: View, inputs: Record, rows: int, costless: int, *, is_mirrored: bool) -> None:
    """Describes each card by its number, by whether its color is on the board or has room there, and by its cost."""
    state = state_of(view)
    on_board = colors_in_play(state)
    off_board = 2 if count_bits(on_board) == SPAN else 1  # a new color has no room, or has some
    first_cost = COSTS * min((view.hand_size - 1) // 2, 2)  # small, middling and large hands each have their inputs
    least = LEAST_COSTS - 1
    free = 0
    cards = state.hand
    while cards:
        card = lowest_bit(cards) % SECOND
        cards &= cards - 1
        cost = 0 if costless >> card & 1 else least_cost(state, card)
        least = min(least, cost)
        number = NUMBERS - number_of(card) if is_mirrored else number_of(card) - 1
        color = 0 if on_board >> color_of(card) & 1 else off_board
        network.put(inputs, 3 * COSTS + 3 * (NUMBERS * rows + number) + color, EACH_HELD)
        if cost:
            network.put(inputs, first_cost + min(cost, COSTS - 1), EACH_HELD)
        else:
            free += 1
    network.skip(inputs, 3 * COSTS + 3 * NUMBERS * BOARD_ROWS)
    network.one_of(inputs, LEAST_COSTS * view.hand_size + (least if free == 0 else 0), HAND_SIZES * LEAST_COSTS)
    network.one_of(inputs, HAND_SIZES * view.hand_size + free, HAND_SIZES * HAND_SIZES)


def _hand(view: View, inputs: Record, *, is_mirrored: bool) -> None:
    """Describes how well the hand goes together, and how well the pile would as a hand."""
    state = state_of(view)
    size = view.hand_size
    hand, pile = state.hand, state.pile
    numbers = rows_with(hand)  # cards and cells both keep their number in a byte's bits
    held = NUMBER_SETS * min(size // 3, 2)
    network.one_of(inputs, held + (MIRRORED[numbers] if is_mirrored else numbers), 3 * NUMBER_SETS)
    colors = longest = 0
    for color in range(COLORS):
        of_color = count_color(hand, color)
        longest = max(longest, of_color)
        if of_color > 0:
            colors += 1
    together = window = 0  # cards within three numbers in a row
    for number in range(1, NUMBERS + 1):
        window += count_number(hand, number)
        if number > SPAN:
            window -= count_number(hand, number - SPAN)
        together = max(together, window)
    network.one_of(inputs, (size * (COLORS + 1) + colors) * 5 + min(longest, 4), HAND_SIZES * (COLORS + 1) * 5)
    network.one_of(
        inputs, (HAND_SIZES * size + together) * 3 + min(count_bits(hand & OUTER_CARDS), 2), 3 * HAND_SIZES**2
    )
    _unless_zero(inputs, 4 * min(count_bits(hand >> SECOND), 2) + min(count_bits(hand & state.board), 3), 12)
    if pile_size_of(view, 0) >= FULL_HAND - 2 and pile:
        soon = 3 * min((size + 1) // 2, 2)  # three inputs for each number of turns until the hand is empty
        tilt = (count_bits(pile & HIGH_CARDS) - count_bits(pile & LOW_CARDS)) / view.pile_size
        network.put(inputs, soon, 2 * count_bits(pile & MIDDLE_CARDS) / view.pile_size - 1)
        network.put(inputs, soon + 1, 2 * count_bits(pile & OUTER_CARDS) / view.pile_size)
        network.put(inputs, soon + 2, -tilt if is_mirrored else tilt)
    network.skip(inputs, 9)


def _timing(view: View, inputs: Record, rivals: Rivals) -> None:
    """Describes whether the pile can be recycled before the scoring catches it, and the rules that bear on that."""
    rules = view.rules
    hand = view.hand_size
    pile = pile_size_of(view, 0)
    stage = _DECK_STAGE[view.deck_size]
    small_pile = min(pile, SMALL_PILE_SIZES - 1)
    holding = PILE_STAGE[pile] * HAND_SIZES + hand  # the sizes of the pile and the hand together
    holdings = PILE_STAGES * HAND_SIZES
    missing = rules.hand_size - hand
    network.amount(inputs, view.pile_size / CARDS_UNIT)
    network.one_of(inputs, pile * HAND_SIZES + hand, PILE_SIZES * HAND_SIZES)
    network.one_of(inputs, stage * SMALL_PILE_SIZES + small_pile, DECK_STAGES * SMALL_PILE_SIZES)
    network.one_of(inputs, stage * holdings + holding, DECK_STAGES * holdings)
    network.one_of(inputs, rivals.pace * holdings + holding, PACES * holdings)
    network.one_of(inputs, rivals.slack - missing - LEAST_SLACK, SLACKS)
    placing = 4 * rules.overflow + 2 * rules.window + rules.color_columns
    refill = 2 * rules.recycle + int(rules.forced_refill)
    for choice, choices in (
        (int(placing), PLACING_RULES),
        (int(refill), REFILL_RULES),
        ((rules.hand_size - FULL_HAND) % FULL_HANDS, FULL_HANDS),
        (view.players % TABLES, TABLES),
    ):
        if choice:  # the usual table needs no input
            network.put(inputs, choice * (holdings + 1), 1.0)
            network.put(inputs, choice * (holdings + 1) + 1 + holding, 1.0)
        network.skip(inputs, choices * (holdings + 1))


def _race(view: View, inputs: Record, rivals: Rivals) -> None:
    """Describes who is ahead, and how near the game is to its end."""
    mine = view.score + view.pile_size
    room = _room(view, max(rivals.worst, mine))
    gap = rivals.best - mine
    nearness = _NEARNESS[min(max(room, 0), len(_NEARNESS) - 1)]
    _points(inputs, gap)
    _points(inputs, rivals.second - mine)
    _points(inputs, rivals.best_score - view.score)
    _points(inputs, view.rules.end_score - mine - USUAL_ROOM)
    if view.score < LOW_SCORES - 1 and view.rules.score_floor:  # the floor can cut a bonus short
        network.put(inputs, view.score, 1.0)
    network.skip(inputs, LOW_SCORES)
    standing = min(max(gap + GAPS // 2, 0), GAPS - 1)
    # Whether a draw would bring the scoring at once, or the round still has a few turns or many.
    time = 0 if view.deck_size <= view.rules.hand_size - view.hand_size else 1 + min(rivals.pace // 2, 2)
    network.one_of(inputs, (time * NEARNESSES + nearness) * GAPS + standing, 4 * NEARNESSES * GAPS)


def _counted(view: View, inputs: Record, free: int, fresh: int) -> None:
    """Describes by card counting how good the deck is, and the next rivals' chances of a free card or a bonus."""
    state = state_of(view)
    deck = possible(state, DECK)
    unit = 1 / max(count_bits(deck), 1)
    network.amount(inputs, count_bits(deck & free) * unit)
    network.amount(inputs, 3 * (count_bits(deck & MIDDLE_CARDS) - count_bits(deck & OUTER_CARDS)) * unit)
    for rival in range(1, COUNTED_RIVALS + 1):
        if rival < view.players:
            maybe = possible(state, HANDS + TURN_ORDERS[view.players, view.seat - 1, rival])
            size = view.hand_sizes[rival]
            stuck = chance_of_none(count_bits(maybe), count_bits(maybe & free), size)
            network.put(inputs, 0, 2 * stuck)
            network.put(inputs, 1, stuck * view.board_size / 3)
            if view.occupied >= BONUS_FROM:
                fills = 1 - chance_of_none(count_bits(maybe), count_bits(maybe & fresh), size)
                network.put(inputs, 2 + min(view.occupied - BONUS_FROM, 1), 2 * fills)
        network.skip(inputs, 4)
