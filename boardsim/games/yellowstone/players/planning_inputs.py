"""What `master` sees for planning ahead: how soon its hand can be played out, and where the rivals' cards lie.

These follow the inputs of master_inputs.py, which explains how they are laid out.
"""

from boardsim.games.yellowstone.cards import NUMBERS, count_number
from boardsim.games.yellowstone.players.helpers import chance_of_none, rival_recycles
from boardsim.games.yellowstone.players.master_inputs import (
    BONUS_FROM,
    HAND_SIZES,
    HIGH_CARDS,
    LEAST_SLACK,
    LOW_CARDS,
    MIRRORED,
    NUMBER_SETS,
    PACES,
    PILE_STAGE,
    PILE_STAGES,
    Outlook,
    pile_size_of,
)
from boardsim.games.yellowstone.records import View
from boardsim.games.yellowstone.rules.board import SPAN, rows_with
from boardsim.games.yellowstone.rules.card_counting import TURN_ORDERS, possible
from boardsim.games.yellowstone.state import DECK, HANDS, state_of
from boardsim.kit import Record, count_bits, network

# How many values an input tells apart. Any beyond them count as the last.
TURNS_NEEDED = 6  # to play the hand out
SLACKS = 24
USUAL_RECYCLES = 0.15  # of a strong rival, in a turn


def describe(view: View, outlook: Outlook, inputs: Record) -> None:
    _playing_out(view, outlook, inputs)
    _tilts(view, outlook, inputs)
    _next_player(view, outlook, inputs)


def _pairs(hand: int) -> int:
    """Counts the pairs, at most, into which a hand divides so that the numbers of each pair fit one window."""
    pairs = 0
    single = -SPAN  # the number of a card that has no partner yet
    for number in range(1, NUMBERS + 1):
        cards = count_number(hand, number)
        if cards:
            cards += number - single < SPAN
            pairs += cards >> 1
            single = number if cards & 1 else -SPAN
    return pairs


def _playing_out(view: View, outlook: Outlook, inputs: Record) -> None:
    """Describes the turns that it takes to empty the hand, beside the time that is left and the pile to recycle."""
    state, hand = state_of(view), view.hand_size
    stage = PILE_STAGE[pile_size_of(view, 0)]
    turns = min(hand - _pairs(state.hand), TURNS_NEEDED - 1)
    timing = ((outlook.rivals.pace * PILE_STAGES + stage) * TURNS_NEEDED + turns) * 2 + hand % 2
    network.one_of(inputs, timing, PACES * PILE_STAGES * TURNS_NEEDED * 2)
    slack = outlook.rivals.slack - LEAST_SLACK
    if 0 <= slack < SLACKS:
        network.put(inputs, (2 * slack + stage // 2) * HAND_SIZES + hand, 1.0)
    network.skip(inputs, 2 * SLACKS * HAND_SIZES)
    if stage:
        numbers = rows_with(state.pile)
        network.put(inputs, MIRRORED[numbers] if outlook.is_mirrored else numbers, 1.0)
    network.skip(inputs, NUMBER_SETS)


def _tilt(cards: int) -> float:
    """Returns the share of high cards among some, less that of low ones."""
    return (count_bits(cards & HIGH_CARDS) - count_bits(cards & LOW_CARDS)) / max(count_bits(cards), 1)


def _tilts(view: View, outlook: Outlook, inputs: Record) -> None:
    """Describes which way the next player, the last one and the deck are likely to move the board."""
    state, turn_order = state_of(view), TURN_ORDERS[view.players, view.seat - 1]
    scale = -2.0 if outlook.is_mirrored else 2.0
    network.amount(inputs, scale * _tilt(possible(state, HANDS + turn_order[1])))
    network.amount(inputs, scale * _tilt(possible(state, HANDS + turn_order[view.players - 1])))
    network.amount(inputs, scale * _tilt(possible(state, DECK)))


def _next_player(view: View, outlook: Outlook, inputs: Record) -> None:
    """Describes the next player's chance of a bonus with two cards, and how strong the rivals seem."""
    maybe = possible(state_of(view), HANDS + TURN_ORDERS[view.players, view.seat - 1, 1])
    lacking = BONUS_FROM + 1 - view.occupied  # cells
    if 2 <= lacking <= SPAN:
        fills = 1 - chance_of_none(count_bits(maybe), count_bits(maybe & outlook.fresh), view.hand_sizes[1])
        network.put(inputs, lacking - 2, 2 * fills * fills)
    network.skip(inputs, SPAN - 1)
    rivals_turns = (view.turns + 2 * view.players) * (view.players - 1) / view.players
    network.amount(inputs, min(rival_recycles(view) / rivals_turns / USUAL_RECYCLES, 2.0))
