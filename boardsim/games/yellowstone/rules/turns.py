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
from boardsim.games.yellowstone.records import Move, Result, State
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
from boardsim.kit import Menu, add_move, copy_record, count_bits, lowest_bit, random_below, shuffle

OPENING_COLUMN = 4
NO_COLOR = -1


def setup(state: State) -> None:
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


def offer(state: State, menu: Menu[Move]) -> None:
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


def _offer(menu: Menu[Move], kind: int) -> Move:
    move = add_move(menu)
    move.kind = kind
    move.color = NO_COLOR
    return move


def _offer_placements(state: State, menu: Menu[Move]) -> None:
    # Read once into locals: the compiler cannot know that writing a move leaves the state alone.
    occupied = state.cells
    stacked = state.stacks
    centers = state.rules.window == Window.CENTER
    cards = state.cards[HANDS + state.mover] & EACH_CARD
    allowed = allowed_colors(state)
    bonus = _next_bonus(state)
    count = 0
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        color, number = color_of(card), number_of(card)
        cells = columns_for(allowed, color) << (number - 1)
        while cells:
            cell = lowest_bit(cells)
            cells &= cells - 1
            cleared = cleared_from(occupied, cell, centers=centers)
            twins = occupied >> cell & 1  # the cards that lie there already
            # Quicker than add_move, as every field is set here. A hand has under 64 moves, and the mask spares a check.
            move = menu.moves[count & 63]
            move.kind = Kind.PLACE
            move.color = color
            move.number = number
            move.column = column_of(cell)
            move.cost = count_bits(cleared) + count_bits(cleared & stacked)
            move.occupied = count_bits(occupied) + 1 - twins - count_bits(cleared)
            move.bonus = 0 if cleared | twins else bonus
            move.stacks = twins != 0
            move.ends_round = False
            count += 1
    menu.count = count


def _next_bonus(state: State) -> int:
    """Returns the bonus for filling one more cell. A card that clears any leaves at most seven, so it earns nothing."""
    filled = count_bits(state.cells)
    if filled == 7:
        return state.rules.eighth_bonus
    if filled == 8:
        return state.rules.ninth_bonus
    return 0


def _keep_free_moves(menu: Menu[Move]) -> None:
    """Drops the placements that cost cards from the menu, if it has a free one."""
    free = 0
    for index in range(menu.count):
        if menu.moves[index].cost == 0:
            if index > free:
                copy_record(menu.moves[free], menu.moves[index])
            free += 1
    if free:
        menu.count = free


# ---- what a move does


def apply(state: State, move: Move) -> None:
    if move.kind == Kind.PLACE:
        _place(state, move)
    elif move.kind == Kind.STOP or move.kind == Kind.KEEP:
        _end_turn(state)
    elif state.blind:  # a look-ahead cannot know which cards would come
        state.halted = True
    else:
        if move.kind == Kind.DRAW:
            _draw(state)
        else:
            _recycle(state)
        _end_turn(state)


def _end_turn(state: State) -> None:
    state.turns += 1
    state.played = 0
    if not state.over:
        state.mover = state.mover + 1 if state.mover + 1 < state.players else 0


def _place(state: State, move: Move) -> None:
    hand = HANDS + state.mover
    card = card_of(move.color, move.number)
    cell = cell_of(move.number, move.column)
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


def points_off(state: State, move: Move) -> int:
    """Returns how much of a move's bonus comes off the mover's score, which `score_floor` stops at 0."""
    return min(move.bonus, state.points[state.mover]) if state.rules.score_floor else move.bonus


def lay(state: State, card: int, cell: int) -> None:
    """Puts a card on the board, and clears nothing."""
    state.board = with_card(state.board, card)
    state.stacks |= state.cells & 1 << cell
    state.cells |= 1 << cell
    state.colors |= 1 << (cell & ~7) + color_of(card)


def _take(state: State, cleared: int) -> None:
    """Moves the cards on the `cleared` cells into the mover's penalty pile."""
    pile = PILES + state.mover
    taken = bunch_on(state, cleared)
    if state.rules.recycle == Recycle.LATEST:
        _put_on_top(state, cleared)
    left = less(state.board, taken)
    see_taken(state, pile, state.board ^ left)
    state.board = left
    state.cards[pile] = joined(state.cards[pile], taken)
    state.sizes[pile] += count_bits(taken)
    state.tallies[state.mover].taken += count_bits(taken)
    state.cells &= ~cleared
    state.stacks &= ~cleared
    state.colors &= columns_with(state.cells) * EVERY_COLOR


def _recycle(state: State) -> None:
    hand, pile = HANDS + state.mover, PILES + state.mover
    for _ in range(state.rules.hand_size):
        if state.rules.recycle == Recycle.LATEST:
            card = _take_from_top(state)
            see_leave(state, pile, card)
            see_enter(state, hand, card, twin_is_off_board=copies(state.board, card) == 0)
        else:
            card = nth_card(state.cards[pile], random_below(state, state.sizes[pile]))
        _remove(state, pile, card)
        _add(state, hand, card)
    if state.rules.recycle == Recycle.RANDOM:
        see_unknown_move(state, pile, hand)
    state.tallies[state.mover].recycles += 1


def _draw(state: State) -> None:
    _draw_up(state, state.mover)
    if state.sizes[DECK] == 0:
        _score_round(state)
        if state.rules.finish_draw and not state.over and state.sizes[HANDS + state.mover] < state.rules.hand_size:
            _draw_up(state, state.mover)


def _draw_up(state: State, seat: int) -> None:
    for _ in range(min(state.rules.hand_size - state.sizes[HANDS + seat], state.sizes[DECK])):
        _add(state, HANDS + seat, _top_card(state))
    see_unknown_move(state, DECK, HANDS + seat)


def _score_round(state: State) -> None:
    for seat in range(state.players):
        pile = PILES + seat
        state.points[seat] += state.sizes[pile]
        state.tallies[seat].cards_caught += state.sizes[pile]
        if state.sizes[pile] > 0:
            state.tallies[seat].piles_caught += 1
        if state.points[seat] >= state.rules.end_score:
            state.over = True
        state.cards[DECK] = joined(state.cards[DECK], state.cards[pile])
        state.cards[pile] = state.sizes[pile] = 0
        see_unknown_move(state, pile, DECK)
    _shuffle_deck(state)
    if state.round == state.rules.max_rounds:
        state.over = True
    if not state.over:
        state.round += 1


def result(state: State, seat: int, row: Result) -> None:
    tally = state.tallies[seat]
    pile = state.sizes[PILES + seat]  # only a capped game ends with piles
    row.score = state.points[seat] + pile
    row.standing = -row.score
    row.rounds = state.round
    row.cards_taken = tally.taken
    row.recycles = tally.recycles
    row.bonuses = tally.bonuses
    row.cards_caught = tally.cards_caught + pile
    row.piles_caught = tally.piles_caught
    if pile > 0:
        row.piles_caught += 1


# ---- handling cards


def _add(state: State, place: int, card: int) -> None:
    state.cards[place] = with_card(state.cards[place], card)
    state.sizes[place] += 1


def _remove(state: State, place: int, card: int) -> None:
    state.cards[place] = without_card(state.cards[place], card)
    state.sizes[place] -= 1


def _top_card(state: State) -> int:
    """Takes the top card off the deck, and returns it."""
    card = state.deck[state.sizes[DECK] - 1]
    _remove(state, DECK, card)
    return card


def pile_start(state: State, seat: int) -> int:
    """Returns where a seat's pile begins in `state.pile_order`."""
    start = 0
    for earlier in range(seat):
        start += state.sizes[PILES + earlier]
    return start


def _put_on_top(state: State, cells: int) -> None:
    """Adds the cards on some cells to the top of the mover's pile in `state.pile_order`."""
    top = pile_start(state, state.mover + 1)
    while cells:
        cell = lowest_bit(cells)
        cells &= cells - 1
        for _ in range(cards_in(state, 1 << cell)):
            for index in range(CARDS - 1, top, -1):
                state.pile_order[index] = state.pile_order[index - 1]
            state.pile_order[top] = card_of(color_at(state, cell), row_of(cell))
            top += 1


def _take_from_top(state: State) -> int:
    """Removes the top card of the mover's pile from `state.pile_order`, and returns it."""
    top = pile_start(state, state.mover + 1) - 1
    card = state.pile_order[top]
    for index in range(top, CARDS - 1):
        state.pile_order[index] = state.pile_order[index + 1]
    return card


def _shuffle_deck(state: State) -> None:
    cards = state.cards[DECK]
    state.sizes[DECK] = count_bits(cards)
    for index in range(state.sizes[DECK]):
        state.deck[index] = lowest_bit(cards) % SECOND
        cards &= cards - 1
    shuffle(state, state.deck[: state.sizes[DECK]])
