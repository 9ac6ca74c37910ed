"""Sets a real table up by clicking, and plays on at it."""

from collections import Counter
from collections.abc import Callable, Sequence

from boardsim.games.yellowstone.cards import EVERY_CARD, NUMBERS, TWINS
from boardsim.games.yellowstone.positions.notation import board_text, card_name, card_names, card_title, cards_of
from boardsim.games.yellowstone.state import COLUMNS, HANDS, PILES
from boardsim.kit import Button, RealTable, Record, Table, TableForm, WhichCard

_TITLES = {card_name(card): card_title(card) for card in sorted(set(cards_of(EVERY_CARD)))}


def _blank(players: int, rules: Record) -> Table:
    seats = [
        {"hand": rules.hand_size if seat else "", "pile": 0, "score": rules.start_score} for seat in range(players)
    ]
    return {"board": "", "player": seats}


def _known(state: Record, names: None, table: Table) -> Table:
    me, players = table["to_move"] - 1, []
    for seat in range(state.players):
        hand, pile = (card_names(cards_of(state.cards[each + seat])) for each in (HANDS, PILES))
        has_list = seat == me and not state.counted_piles >> seat & 1
        cards = {"hand": hand if seat == me else state.sizes[HANDS + seat]}
        cards["pile"] = pile if has_list and pile else state.sizes[PILES + seat]
        players.append(cards | {"score": state.points[seat], "recycles": state.tallies[seat].recycles})
    return {"round": state.round, "played": state.played, "board": board_text(state), "player": players}


def _unused(table: Table) -> list[str]:
    """Returns the cards of which one is still nowhere to be seen."""
    lists = [table["board"], *(each[key] for each in table["player"] for key in ("hand", "pile"))]
    seen = Counter(word[:2] for text in lists if isinstance(text, str) for word in text.split())
    return [card for card in _TITLES if seen[card] < TWINS]


def _form(form: TableForm, rules: Record, names: None) -> None:
    unused, me = _unused(form.table), form.table["to_move"] - 1
    grid = [card * (card in unused) for card in _TITLES]
    form.section = "The board"
    _board(form, grid)
    form.number("Round", ("round",), form.get(("round",), 1), range(1, 21))
    form.choice("Cards played this turn", ("played",), form.get(("played",), 0), {0: "none", 1: "one", 2: "two"})
    for seat, player in enumerate(form.table["player"]):
        form.section, key = f"Seat {seat + 1}{', you' * (seat == me)}", ("player", seat)
        if seat == me:
            form.cards("Hand", (*key, "hand"), _TITLES, grid, rules.hand_size, NUMBERS)
            form.need(form.words((*key, "hand")) or (form.get(("played",)) and not player["hand"]), "your hand")
        else:
            form.number("Cards in hand", (*key, "hand"), _count(player["hand"]), range(1, rules.hand_size + 1))
        form.number("Cards in the pile", (*key, "pile"), _count(player["pile"]), range(41))
        if seat == me and not (isinstance(player["pile"], int) and player["pile"]):
            form.cards("Or name them", (*key, "pile"), _TITLES, unused)
        scores = range(0 if rules.score_floor else -20, min(rules.end_score, 200))
        form.number("Score", (*key, "score"), player["score"], scores)


def _count(cards: str | int) -> int:
    return cards if isinstance(cards, int) else len(cards.split())


def _board(form: TableForm, grid: list[str]) -> None:
    """A new card goes to the column of its color, or else to a free one near the others."""
    placed = form.words(("board",))
    columns = {word[0]: int(word[3]) for word in placed}
    middle = next(iter(columns.values()), 4)
    free = min((each for each in range(1, COLUMNS + 1) if each not in columns.values()), key=lambda n: abs(n - middle))
    offered = [card and f"{card}@{columns.get(card[0], free)}" for card in grid]
    titles = {word: _TITLES[word[:2]] for word in (*placed, *offered) if word}
    form.cards("Cards", ("board",), titles, offered, columns=NUMBERS)
    for letter, column in dict.fromkeys((word[0], int(word[3])) for word in placed):
        moved = [
            " ".join(f"{word[:3]}{to}" if (word[0], int(word[3])) == (letter, column) else word for word in placed)
            for to in range(1, COLUMNS + 1)
        ]
        buttons = [Button(str(to), ("board",), text, to == column) for to, text in enumerate(moved, 1)]
        form.row(f"Column of {_TITLES[f'{letter}1'].split()[0]}", buttons)
    form.need(placed, "the cards on the board")


def _go_on(
    table: Table, came: Sequence[str], play: Callable[[Table], tuple[Record, Record]], names: None
) -> WhichCard | Table:
    """A refill ends the turn, so the cards that came can simply take the place of those that were dealt."""
    (before, after), me = play(table), table["to_move"] - 1
    following, own = _known(after, names, table), table["player"][me]
    brought = after.sizes[HANDS + me] - before.sizes[HANDS + me]
    if brought <= 0:
        return following
    mine, pile = following["player"][me], own["pile"].split() if isinstance(own["pile"], str) else []
    mine["hand"], offered = " ".join([*own["hand"].split(), *came]), None
    if pile and after.tallies[me].recycles > before.tallies[me].recycles:
        offered = list((Counter(pile) - Counter(came)).elements())
        mine["pile"] = " ".join(offered) or 0
    if len(came) >= brought:
        return following
    cards = {each: _TITLES[each] for each in offered or _unused(following)}
    return WhichCard(f"Which cards came? Card {len(came) + 1} of {brought}:", cards)


REAL_TABLE = RealTable(_blank, _known, _form, _go_on, "hand")
