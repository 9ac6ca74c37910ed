"""Lets a user enter a game at a real table by clicking, and follow it from move to move."""

from collections import Counter
from collections.abc import Callable, Sequence

from boardsim.games.yellowstone.cards import EVERY_CARD, NUMBERS, TWINS, Color
from boardsim.games.yellowstone.positions.clicks import news
from boardsim.games.yellowstone.positions.notation import VERBS, board_text, card_name, card_names, card_title, cards_of
from boardsim.games.yellowstone.positions.position_file import write_position
from boardsim.games.yellowstone.records import Move, Rules, State
from boardsim.games.yellowstone.state import COLUMNS, HANDS, PILES, Kind
from boardsim.kit import Button, RealTable, Table, TableForm, WhichCard, english

_TITLES = {card_name(card): card_title(card) for card in sorted(set(cards_of(EVERY_CARD)))}


def _blank(players: int, rules: Rules) -> Table:
    seats = [
        {"hand": rules.hand_size if seat else "", "pile": 0, "score": rules.start_score} for seat in range(players)
    ]
    return {"board": "", "player": seats}


def _known(state: State, names: None, table: Table) -> Table:
    """Returns the person's own cards by name, everyone else's as counts, and what a counter remembers."""
    me = table["to_move"] - 1
    players = [
        {
            "hand": state.sizes[HANDS + seat],
            "pile": state.sizes[PILES + seat],
            "score": state.points[seat],
            "recycles": state.tallies[seat].recycles,
        }
        for seat in range(state.players)
    ]
    players[me]["hand"] = card_names(cards_of(state.cards[HANDS + me]))
    pile = card_names(cards_of(state.cards[PILES + me]))
    if pile and not state.counted_piles >> me & 1:
        players[me]["pile"] = pile
    known = {"round": state.round, "played": state.played, "board": board_text(state), "player": players}
    return known | {"memory": write_position(state, names)["memory"]}


def _unused(table: Table) -> list[str]:
    """Returns the cards of which the table does not name both copies."""
    lists = [table["board"], *(player[key] for player in table["player"] for key in ("hand", "pile"))]
    seen = Counter(word[:2] for text in lists if isinstance(text, str) for word in text.split())
    return [card for card in _TITLES if seen[card] < TWINS]


def _form(form: TableForm, rules: Rules, names: None) -> None:
    unused = _unused(form.table)
    grid = [card if card in unused else "" for card in _TITLES]
    form.section = "The board"
    _board(form, grid)
    form.number("Round", ("round",), form.get(("round",), 1), range(1, 21))
    form.choice("Cards played this turn", ("played",), form.get(("played",), 0), {0: "none", 1: "one", 2: "two"})
    lowest_score = 0 if rules.score_floor else -20
    scores = range(lowest_score, min(rules.end_score, 200))
    for seat, player in enumerate(form.table["player"]):
        key = ("player", seat)
        is_mine = seat == form.table["to_move"] - 1
        form.section = f"Seat {seat + 1}, you" if is_mine else f"Seat {seat + 1}"
        if is_mine:
            form.cards("Hand", (*key, "hand"), _TITLES, grid, rules.hand_size, NUMBERS)
            is_played_out = form.get(("played",)) and not player["hand"]
            form.need(form.words((*key, "hand")) or is_played_out, "your hand")
        else:
            form.number("Cards in hand", (*key, "hand"), _count(player["hand"]), range(rules.hand_size + 1))
        form.number("Cards in the pile", (*key, "pile"), _count(player["pile"]), range(41))
        is_pile_counted = isinstance(player["pile"], int) and player["pile"]
        if is_mine and not is_pile_counted:
            form.cards("Or name them", (*key, "pile"), _TITLES, unused)
        form.number("Score", (*key, "score"), player["score"], scores)


def _count(cards: str | int) -> int:
    return cards if isinstance(cards, int) else len(cards.split())


def _board(form: TableForm, grid: list[str]) -> None:
    """Adds the rows that edit the board, whose cards are words such as `G2@4`.

    A new card goes to the column of its color, or else to a free one near the others.
    """
    placed = form.words(("board",))
    columns = dict(map(_color_and_column, placed))
    middle = next(iter(columns.values()), 4)
    free_columns = [column for column in range(1, COLUMNS + 1) if column not in columns.values()]
    nearest = min(free_columns, key=lambda column: abs(column - middle))
    offered = [f"{card}@{columns.get(card[0], nearest)}" if card else "" for card in grid]
    titles = {word: _TITLES[word[:2]] for word in (*placed, *offered) if word}
    form.cards("Cards", ("board",), titles, offered, columns=NUMBERS)
    for letter, column in dict.fromkeys(map(_color_and_column, placed)):
        _column_row(form, placed, letter, column)
    form.need(placed, "the cards on the board")


def _color_and_column(word: str) -> tuple[str, int]:
    return word[0], int(word[3])


def _column_row(form: TableForm, placed: list[str], letter: str, column: int) -> None:
    """Adds a row of buttons that move the cards of one color and column to another column."""
    buttons = []
    for to in range(1, COLUMNS + 1):
        moved = [f"{word[:3]}{to}" if _color_and_column(word) == (letter, column) else word for word in placed]
        buttons.append(Button(str(to), ("board",), " ".join(moved), to == column))
    color = _TITLES[f"{letter}1"].split()[0]
    form.row(f"Column of {color}", buttons)


def _go_on(
    table: Table, came: Sequence[str], play: Callable[[Table], tuple[State, State]], names: None
) -> WhichCard | Table:
    """Plays a move, and returns the next table, or else asks for the next card that the move brought.

    A refill ends the turn, so the cards that came can simply take the place of those that were dealt.
    """
    before, after = play(table)
    me = table["to_move"] - 1
    following = _known(after, names, table)
    brought = after.sizes[HANDS + me] - before.sizes[HANDS + me]
    if brought <= 0:
        return following
    me_before, me_after = table["player"][me], following["player"][me]
    me_after["hand"] = " ".join([*me_before["hand"].split(), *came])
    pile = me_before["pile"].split() if isinstance(me_before["pile"], str) else []
    offered = []
    if pile and after.tallies[me].recycles > before.tallies[me].recycles:
        offered = list((Counter(pile) - Counter(came)).elements())
        me_after["pile"] = " ".join(offered) or 0
    if len(came) >= brought:
        return following
    cards = {card: _TITLES[card] for card in offered or _unused(following)}
    so_far = f" So far: {', '.join(_TITLES[card] for card in came)}." if came else ""
    return WhichCard(f"Which cards came?{so_far} Card {len(came) + 1} of {brought}:", cards)


def _rivals_button(view: State, move: Move, names: None) -> tuple[str, str] | None:
    if move.kind != Kind.PLACE:
        return "", english.capital(VERBS[Kind(move.kind)].replace("your", "the"))
    return f"{Color(move.color).name.title()}, in column {move.column}", str(move.number)


REAL_TABLE = RealTable(_blank, _known, _form, _go_on, _rivals_button, news)
