"""Positions to and from TOML tables. docs/positions.md has the format."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Annotated

import pydantic

from boardsim.games.yellowstone.cards import CARDS, EVERY_CARD, SECOND, TWINS, color_of, copies, number_of, with_card
from boardsim.games.yellowstone.positions.notation import (
    LETTERS,
    board_text,
    card_name,
    card_names,
    cards_of,
    read_cards,
)
from boardsim.games.yellowstone.records import State
from boardsim.games.yellowstone.rules.board import cell_of
from boardsim.games.yellowstone.rules.sampling import sample
from boardsim.games.yellowstone.rules.turns import lay, pile_start
from boardsim.games.yellowstone.state import DECK, HANDS, MOST_POINTS, PILES, ColorColumns, Recycle
from boardsim.kit import BoardsimError, Form, located, read_form

Cards = str | list[str]


def _count_from_text(value: object) -> object:
    return int(value) if isinstance(value, str) and re.fullmatch(r"\d{1,9}", value) else value


CardsOrCount = Annotated[
    Annotated[int, pydantic.Field(ge=0, le=CARDS)] | Cards, pydantic.BeforeValidator(_count_from_text)
]


class _Player(Form):
    hand: CardsOrCount
    pile: CardsOrCount = 0
    score: Annotated[int, pydantic.Field(ge=-10 * MOST_POINTS, le=10 * MOST_POINTS)] | None = None
    recycles: Annotated[int, pydantic.Field(ge=0, le=MOST_POINTS)] = 0


class _Position(Form):
    played: Annotated[int, pydantic.Field(ge=0, le=2)] = 0
    round: Annotated[int, pydantic.Field(ge=1, le=MOST_POINTS)] = 1
    board: Cards
    deck: CardsOrCount | None = None
    memory: dict[str, Cards] | None = None
    player: list[_Player]


def read_position(table: Mapping[str, object], state: State, names: None) -> dict[int, str]:
    """Fills in `state` from a table. Returns, for each seat whose hand was made up, words for what is missing."""
    form = read_form(_Position, table)
    state.played, state.round = form.played, form.round
    with located("board"):
        board = read_cards(form.board, placed=True)
    given: dict[int, int | Cards | None] = {DECK: form.deck}
    for seat, player in enumerate(form.player):
        given |= {HANDS + seat: player.hand, PILES + seat: player.pile}
        state.points[seat] = state.rules.start_score if player.score is None else player.score
        state.tallies[seat].recycles = player.recycles
    listed = {place: _listed(place, cards) for place, cards in given.items() if isinstance(cards, str | list)}
    _check_twins([card for card, _ in board] + [card for cards in listed.values() for card in cards])
    with located("board"):
        _lay_board(state, board)
    _fill_places(state, given, listed, CARDS - len(board))
    _check_turn(state)

    with located("memory"):
        _remember(state, form.memory if form.memory is not None else _default_memory(listed))
        _deal_the_rest(state)
    if state.rules.recycle == Recycle.LATEST:
        _order_piles(state, listed)
    state.counted_piles = sum(1 << seat for seat in _only_counted(state, PILES, listed))
    return {
        seat: f"the cards in the hand of player {seat + 1}, who is to move"
        for seat in _only_counted(state, HANDS, listed)
    }


def _only_counted(state: State, first_place: int, listed: dict[int, list[int]]) -> list[int]:
    """Returns the seats whose hand (from `HANDS`) or pile (from `PILES`) has cards that the table does not name."""
    return [
        seat for seat in range(state.players) if first_place + seat not in listed and state.sizes[first_place + seat]
    ]


def _place_name(place: int) -> str:
    if place == DECK:
        return "deck"
    if place < PILES:
        return f"hand {place - HANDS + 1}"
    return f"pile {place - PILES + 1}"


def _places(state: State) -> list[int]:
    seats = range(state.players)
    return [HANDS + seat for seat in seats] + [PILES + seat for seat in seats] + [DECK]


def _listed(place: int, text: Cards) -> list[int]:
    with located(_place_name(place)):
        return [card for card, _ in read_cards(text, placed=False)]


def _check_twins(cards: list[int]) -> None:
    for card, count in Counter(cards).items():
        if count > TWINS:
            raise BoardsimError(f"{card_name(card)} appears {count} times, but the game has only two.")


def _lay_board(state: State, board: list[tuple[int, int]]) -> None:
    if not board:
        raise BoardsimError("It is empty, but it always holds at least one card.")
    for what, lines in (("rows", [number_of(card) for card, _ in board]), ("columns", [column for _, column in board])):
        if max(lines) - min(lines) > 2:
            raise BoardsimError(f"It spans {what} {min(lines)} to {max(lines)}, but must fit a 3×3 window.")
    holdings = {(color_of(card), column) for card, column in board}
    for color, column in sorted(holdings):
        if any(other != color and place == column for other, place in holdings):
            raise BoardsimError(f"Column {column} holds two colors.")
        if state.rules.color_columns == ColorColumns.ONE and sum(other == color for other, _ in holdings) > 1:
            raise BoardsimError(f"The color {LETTERS[color]} is in two columns, which needs color_columns=many.")
    for card, column in board:
        lay(state, card, cell_of(number_of(card), column))


def _fill_places(
    state: State, given: dict[int, int | Cards | None], listed: dict[int, list[int]], off_board: int
) -> None:
    for place, count in given.items():
        state.sizes[place] = count if isinstance(count, int) else len(listed.get(place, ()))
        for card in listed.get(place, ()):
            state.cards[place] = with_card(state.cards[place], card)
    if given[DECK] is None:
        state.sizes[DECK] = max(0, off_board - state.sizes.sum())
    if state.sizes.sum() != off_board:
        raise BoardsimError(
            f"The position has {state.sizes.sum() + CARDS - off_board} cards, but the game has {CARDS}."
        )
    for index, card in enumerate(reversed(listed.get(DECK, ()))):
        state.deck[index] = card


def _check_turn(state: State) -> None:
    if state.sizes[DECK] == 0 and not state.over:
        raise BoardsimError("The deck is empty, but the draw that emptied it would have ended the round.")
    if state.rules.max_rounds and state.round > state.rules.max_rounds:
        raise BoardsimError(f"It is round {state.round}, but max_rounds is {state.rules.max_rounds}.")
    for seat in range(state.players):
        played = state.played if seat == state.mover else 0
        holding, who = state.sizes[HANDS + seat], f"Player {seat + 1}"
        if holding + played > state.rules.hand_size:
            placed = f" after placing {played}" if played else ""
            raise BoardsimError(
                f"{who} has {holding} cards in hand{placed}, but a full hand is {state.rules.hand_size}."
            )
        if holding == 0 and seat != state.mover:
            raise BoardsimError(f"{who} has an empty hand, but would have refilled it.")
        if state.points[seat] < 0 and state.rules.score_floor:
            raise BoardsimError(f"{who} has a score of {state.points[seat]}, which needs score_floor=false.")
        if state.points[seat] >= state.rules.end_score and not state.over:
            raise BoardsimError(f"{who} has a score of {state.points[seat]}, which would have ended the game.")


def _default_memory(listed: dict[int, list[int]]) -> dict[str, Cards]:
    """Returns what everyone remembers by default.

    Penalty cards were taken face up, so a pile that is written out is known.
    """
    return {_place_name(place): card_names(cards) for place, cards in listed.items() if PILES <= place < DECK}


def _remember(state: State, notes: Mapping[str, Cards]) -> None:
    """Fills in `state.maybe`. A card without a note can be in any place that the notes do not fill."""
    by_name = {_place_name(place).replace(" ", ""): place for place in _places(state)}
    noted: Counter[int] = Counter()
    room = {place: state.sizes[place] for place in _places(state)}
    for key, text in notes.items():
        words = re.split(r",|;|/|or", re.sub(r"[\s_]", "", key.lower()))
        if not by_name.keys() >= set(words):
            raise BoardsimError(f"{key!r} must name places at this table, as in 'deck, hand 2, pile 2'.")
        for card, _ in read_cards(text, placed=False):
            if noted[card] + copies(state.board, card) >= TWINS:
                raise BoardsimError(f"It has more {card_name(card)} than there are off the board.")
            for word in words:
                state.maybe[by_name[word]] |= 1 << (card + SECOND * noted[card])
            if len(words) == 1:
                room[by_name[words[0]]] -= 1
            noted[card] += 1
    for card in set(cards_of(EVERY_CARD)):
        for twin in range(noted[card], TWINS - copies(state.board, card)):
            for place in room:
                if room[place] > 0:
                    state.maybe[place] |= 1 << (card + SECOND * twin)


def _deal_the_rest(state: State) -> None:
    try:
        sample(state)
    except ValueError:
        raise BoardsimError("No arrangement of the cards fits it.") from None
    for place in _places(state):
        cards = cards_of(state.cards[place])
        is_ruled_out = any(cards.count(card) > copies(state.maybe[place], card) for card in cards)
        if len(cards) != state.sizes[place] or is_ruled_out:
            raise BoardsimError(f"It does not agree with the cards of {_place_name(place)}.")


def _order_piles(state: State, listed: dict[int, list[int]]) -> None:
    for seat in range(state.players):
        if PILES + seat not in listed and state.sizes[PILES + seat]:
            raise BoardsimError(f"With recycle=latest a pile's order counts: list pile {seat + 1}, oldest card first.")
        for index, card in enumerate(listed.get(PILES + seat, ())):
            state.pile_order[pile_start(state, seat) + index] = card


def _pile_of(state: State, seat: int) -> list[int]:
    if state.rules.recycle == Recycle.LATEST:
        return list(state.pile_order[pile_start(state, seat) : pile_start(state, seat + 1)])
    return cards_of(state.cards[PILES + seat])


def write_position(state: State, names: None) -> dict[str, object]:
    return {
        "played": state.played,
        "round": state.round,
        "board": board_text(state),
        "deck": card_names(reversed(list(state.deck[: state.sizes[DECK]]))),
        "player": [_write_player(state, seat) for seat in range(state.players)],
        "memory": _write_memory(state),
    }


def _write_player(state: State, seat: int) -> dict[str, object]:
    player = {
        "hand": card_names(cards_of(state.cards[HANDS + seat])),
        "pile": card_names(_pile_of(state, seat)),
        "score": state.points[seat],
    }
    if state.tallies[seat].recycles:
        player["recycles"] = state.tallies[seat].recycles
    return player


def _write_memory(state: State) -> dict[str, str]:
    """Groups the cards off the board by the places where a card counter thinks that they could be."""
    notes = defaultdict(list)
    for bit in range(2 * SECOND):
        places = [_place_name(place) for place in _places(state) if state.maybe[place] >> bit & 1]
        if places:
            notes[", ".join(places)].append(bit % SECOND)
    return {key: card_names(sorted(notes[key])) for key in sorted(notes)}
