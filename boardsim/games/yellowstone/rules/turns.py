"""The rules of Yellowstone Park. seeds/yellowstone.md states them in words."""

from boardsim.games.yellowstone.cards import (
    CARDS,
    EACH_CARD,
    EVERY_CARD,
    SECOND,
    card_of,
    color_of,
    copies,
    joined,
    less,
    nth_card,
    number_of,
    with_card,
    without_card,
)
from boardsim.games.yellowstone.rules.board import (
    EVERY_COLOR,
    allowed_colors,
    bunch_on,
    cards_in,
    cell_of,
    cleared_by,
    cleared_from,
    color_at,
    column_of,
    columns_for,
    columns_with,
    row_of,
)
from boardsim.games.yellowstone.rules.card_counting import (
    forget_if_empty,
    see_enter,
    see_leave,
    see_taken,
    see_unknown_move,
)
from boardsim.games.yellowstone.state import DECK, HANDS, PILES, Kind, Overflow, Recycle, Window
from boardsim.kit import Record, add_move, copy_record, count_bits, lowest_bit, random_below, shuffle

OPENING_COLUMN = 4
NO_COLOR = -1


def setup(state: Record) -> None:
    state.round = 1
    state.cards[DECK] = state.maybe[DECK] = EVERY_CARD
    _shuffle_deck(state)
    for seat in range(state.players):
        state.points[seat] = state.rules.start_score
        _draw_up(state, seat)
    card = _top_card(state)
    see_leave(state, DECK, card)
    lay(state, card, cell_of(number_of(card), OPENING_COLUMN))


# ---- what the mover may do


def offer(state: Record, menu: Record) -> None:
    holding = state.sizes[HANDS + state.mover]
    if holding and state.played < 2:
        _offer_placements(state, menu)
        if state.rules.overflow == Overflow.FORCED:
            _keep_free_moves(menu)
        if state.played:
            _offer(menu, Kind.STOP)
        return
    _offer(menu, Kind.DRAW).ends_round = state.sizes[DECK] <= state.rules.hand_size - holding
    if holding and not state.rules.forced_refill:
        _offer(menu, Kind.KEEP)
    if not holding and state.sizes[PILES + state.mover] >= state.rules.hand_size and state.rules.recycle != Recycle.OFF:
        _offer(menu, Kind.RECYCLE)


def _offer(menu: Record, kind: int) -> Record:
    move = add_move(menu)
    move.kind, move.color = kind, NO_COLOR
    return move


def _offer_placements(state: Record, menu: Record) -> None:
    # Read once into locals: the compiler cannot know that writing a move leaves the state alone.
    occupied, stacked, centers = state.cells, state.stacks, state.rules.window == Window.CENTER
    cards, allowed = state.cards[HANDS + state.mover] & EACH_CARD, allowed_colors(state)
    bonus, count = _next_bonus(state), 0
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        color, number = color_of(card), number_of(card)
        cells = columns_for(allowed, color) << (number - 1)
        while cells:
            cell = lowest_bit(cells)
            cells &= cells - 1
            cleared, stacks = cleared_from(occupied, cell, centers), occupied >> cell & 1
            # Quicker than add_move, as every field is set here. A hand has under 64 moves, and the mask spares a check.
            move = menu.moves[count & 63]
            move.kind, move.color, move.number, move.column = Kind.PLACE, color, number, column_of(cell)
            move.cost = count_bits(cleared) + count_bits(cleared & stacked)
            move.occupied = count_bits(occupied) + 1 - stacks - count_bits(cleared)
            move.bonus, move.stacks, move.ends_round = 0 if cleared | stacks else bonus, stacks, False
            count += 1
    menu.count = count


def _next_bonus(state: Record) -> int:
    """Returns the bonus for filling one more cell. A card that clears any leaves at most seven, so it earns nothing."""
    filled = count_bits(state.cells)
    return state.rules.eighth_bonus * (filled == 7) + state.rules.ninth_bonus * (filled == 8)


def _keep_free_moves(menu: Record) -> None:
    """Unless there are none."""
    free = 0
    for index in range(menu.count):
        if menu.moves[index].cost == 0:
            if index > free:
                copy_record(menu.moves[free], menu.moves[index])
            free += 1
    menu.count = free or menu.count


# ---- what it does


def apply(state: Record, move: Record) -> None:
    if move.kind == Kind.PLACE:
        _place(state, move)
    elif move.kind == Kind.STOP or move.kind == Kind.KEEP:
        _end_turn(state)
    elif state.blind:
        state.halted = True
    else:
        if move.kind == Kind.DRAW:
            _draw(state)
        else:
            _recycle(state)
        _end_turn(state)


def _end_turn(state: Record) -> None:
    state.turns += 1
    state.played = 0
    if not state.over:
        state.mover = state.mover + 1 if state.mover + 1 < state.players else 0


def _place(state: Record, move: Record) -> None:
    hand, card, cell = HANDS + state.mover, card_of(move.color, move.number), cell_of(move.number, move.column)
    _remove(state, hand, card)
    see_leave(state, hand, card)
    forget_if_empty(state, hand)
    cleared = cleared_by(state, cell)
    lay(state, card, cell)
    if cleared:
        _take(state, cleared)
    if move.bonus:
        bonus = points_off(state, move)
        state.points[state.mover] -= bonus
        state.tallies[state.mover].bonuses += bonus
    state.played += 1


def points_off(state: Record, move: Record) -> int:
    """Returns how much of a move's bonus comes off the mover's score, which as a rule stops at 0."""
    return min(move.bonus, state.points[state.mover]) if state.rules.score_floor else move.bonus


def lay(state: Record, card: int, cell: int) -> None:
    state.board = with_card(state.board, card)
    state.stacks |= state.cells & 1 << cell
    state.cells |= 1 << cell
    state.colors |= 1 << (cell & ~7) + color_of(card)


def _take(state: Record, cleared: int) -> None:
    pile, taken = PILES + state.mover, bunch_on(state, cleared)
    if state.rules.recycle == Recycle.LATEST:
        _put_on_top(state, cleared)
    left = less(state.board, taken)
    see_taken(state, pile, state.board ^ left)
    state.board, state.cards[pile] = left, joined(state.cards[pile], taken)
    state.sizes[pile] += count_bits(taken)
    state.tallies[state.mover].taken += count_bits(taken)
    state.cells &= ~cleared
    state.stacks &= ~cleared
    state.colors &= columns_with(state.cells) * EVERY_COLOR


def _recycle(state: Record) -> None:
    hand, pile = HANDS + state.mover, PILES + state.mover
    for _ in range(state.rules.hand_size):
        if state.rules.recycle == Recycle.LATEST:
            card = _take_from_top(state)
            see_leave(state, pile, card)
            see_enter(state, hand, card, copies(state.board, card) == 0)
        else:
            card = nth_card(state.cards[pile], random_below(state, state.sizes[pile]))
        _remove(state, pile, card)
        _add(state, hand, card)
    if state.rules.recycle == Recycle.RANDOM:
        see_unknown_move(state, pile, hand)
    state.tallies[state.mover].recycles += 1


def _draw(state: Record) -> None:
    _draw_up(state, state.mover)
    if state.sizes[DECK] == 0:
        _score_round(state)
        if state.rules.finish_draw and not state.over and state.sizes[HANDS + state.mover] < state.rules.hand_size:
            _draw_up(state, state.mover)


def _draw_up(state: Record, seat: int) -> None:
    for _ in range(min(state.rules.hand_size - state.sizes[HANDS + seat], state.sizes[DECK])):
        _add(state, HANDS + seat, _top_card(state))
    see_unknown_move(state, DECK, HANDS + seat)


def _score_round(state: Record) -> None:
    for seat in range(state.players):
        pile = PILES + seat
        state.points[seat] += state.sizes[pile]
        state.tallies[seat].cards_caught += state.sizes[pile]
        state.tallies[seat].piles_caught += state.sizes[pile] > 0
        state.over |= state.points[seat] >= state.rules.end_score
        state.cards[DECK] = joined(state.cards[DECK], state.cards[pile])
        state.cards[pile] = state.sizes[pile] = 0
        see_unknown_move(state, pile, DECK)
    _shuffle_deck(state)
    state.over |= state.round == state.rules.max_rounds
    state.round += not state.over


def result(state: Record, seat: int, row: Record) -> None:
    tally, pile = state.tallies[seat], state.sizes[PILES + seat]  # only a capped game ends with piles
    row.score = state.points[seat] + pile
    row.standing = -row.score
    row.rounds, row.cards_taken, row.recycles, row.bonuses = state.round, tally.taken, tally.recycles, tally.bonuses
    row.cards_caught, row.piles_caught = tally.cards_caught + pile, tally.piles_caught + (pile > 0)


# ---- handling cards


def _add(state: Record, place: int, card: int) -> None:
    state.cards[place] = with_card(state.cards[place], card)
    state.sizes[place] += 1


def _remove(state: Record, place: int, card: int) -> None:
    state.cards[place] = without_card(state.cards[place], card)
    state.sizes[place] -= 1


def _top_card(state: Record) -> int:
    card = state.deck[state.sizes[DECK] - 1]
    _remove(state, DECK, card)
    return card


def pile_start(state: Record, seat: int) -> int:
    """Returns where a seat's pile begins in `state.pile_order`."""
    start = 0
    for earlier in range(seat):
        start += state.sizes[PILES + earlier]
    return start


def _put_on_top(state: Record, cells: int) -> None:
    top = pile_start(state, state.mover + 1)
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        for _ in range(cards_in(state, 1 << cell)):
            for index in range(CARDS - 1, top, -1):
                state.pile_order[index] = state.pile_order[index - 1]
            state.pile_order[top] = card_of(color_at(state, cell), row_of(cell))
            top += 1


def _take_from_top(state: Record) -> int:
    top = pile_start(state, state.mover + 1) - 1
    card = state.pile_order[top]
    for index in range(top, CARDS - 1):
        state.pile_order[index] = state.pile_order[index + 1]
    return card


def _shuffle_deck(state: Record) -> None:
    cards = state.cards[DECK]
    state.sizes[DECK] = count_bits(cards)
    for index in range(state.sizes[DECK]):
        state.deck[index] = lowest_bit(cards) % SECOND
        cards &= cards - 1
    shuffle(state, state.deck[: state.sizes[DECK]])
