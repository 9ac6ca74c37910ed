"""What a game tells the page on which a real table is set up by clicking.

The page holds the keys of a position file, and knows no more of them than that a button sets one to a value.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from boardsim.engine.model.layout import AnyMove, AnyRules, AnyState

Key = tuple[str | int, ...]  # such as ("player", 0, "hand")
Table = dict[str, Any]


class Button(NamedTuple):
    """A `value` of None removes the key, and the key `()` is the whole table."""

    label: str
    key: Key
    value: Any
    is_on: bool | None = None
    """For a button that shows whether something is so."""
    name: str = ""
    """What it does, where its label does not say."""


class FormRow(NamedTuple):
    """Holds the buttons that are always shown, a number between them, and further choices."""

    section: str
    label: str
    buttons: list[Button]
    shown: str = ""
    choices: Sequence[Button] = ()
    columns: int = 0
    """The choices are a grid of so many columns, or else a list that drops down."""


class TableForm:
    """Gathers the rows that edit a `table`, and says what it still `lacks`."""

    def __init__(self, table: Table) -> None:
        self.table, self.section = table, ""
        self.rows: list[FormRow] = []
        self.lacks: list[str] = []

    def get(self, key: Key, default: Any = None) -> Any:
        value: Any = self.table
        for step in key:
            if isinstance(step, str) and step not in value:
                return default
            value = value[step]
        return value

    def words(self, key: Key) -> list[str]:
        value = self.get(key, "")
        return value.split() if isinstance(value, str) else []

    def row(self, label: str, buttons: list[Button]) -> None:
        self.rows.append(FormRow(self.section, label, buttons))

    def number(self, label: str, key: Key, value: int, allowed: range, write: Callable[[int], Any] = int) -> None:
        """Adds buttons for one less and one more, and a list for longer jumps."""
        steps = [("−", -1, "One less"), ("+", 1, "One more")]
        near = [min(max(value + step, allowed[0]), allowed[-1]) for _, step, _ in steps]
        buttons = [Button(sign, key, write(to), name=name) for (sign, _, name), to in zip(steps, near, strict=True)]
        jumps = [Button(str(number), key, write(number), number == value) for number in allowed]
        self.rows.append(FormRow(self.section, label, buttons, str(value), jumps))

    def choice(self, label: str, key: Key, value: Any, options: Mapping[Any, str]) -> None:
        self.row(label, [Button(text, key, option, option == value) for option, text in options.items()])

    def cards(
        self, label: str, key: Key, titles: Mapping[str, str], offered: Sequence[str], most: int = 99, columns: int = 0
    ) -> None:
        """Adds a list of cards, with a button to take each away, and the `offered` ones to add.

        In a grid of `columns`, offer "" for a card that is used up, so that the others keep their places.
        """
        held, taking = self.words(key), []
        for place, word in enumerate(held):
            title, rest = titles.get(word, word), " ".join(held[:place] + held[place + 1 :])
            taking.append(Button(f"{title} ✕", key, rest, name=f"Remove {title}"))
        adding = [Button(titles.get(card, card), key, " ".join([*held, card])) for card in offered if len(held) < most]
        self.rows.append(FormRow(self.section, label, taking, choices=adding, columns=columns))

    def need(self, is_there: object, what: str) -> None:
        if not is_there:
            self.lacks.append(what)


class WhichCard(NamedTuple):
    """Asks for the next card that a move brought. `cards` has the words for each that it could be."""

    question: str
    cards: Mapping[str, str]


class RealTable(NamedTuple):
    """Says how a real table is set up and played on. A table has a position's keys, as the person knows them.

    In the tables that these are given, `to_move` is the person's seat, whoever's turn it is.

    blank(players, rules)
        The table that the page starts from, for seat 1.
    known(state, names, table)
        The table of a position that was read from `table`, or has followed from it, as the person knows it.
    form(form, rules, names)
        Adds the rows of a `TableForm`.
    go_on(table, came, play, names)
        Returns a `WhichCard`, until the cards that `came` are all that a move brings, and then the next table.
        `play(table)` makes that move, and returns the states before and after it.
    rivals_button(view, move, names)
        A row's heading and a short label, for a rival's move that cannot be clicked in the person's picture; or None.
        Moves with the same label count as one, which is how a secret choice is entered.
    note(before, after, names)
        What to tell the person after a move, such as that a new season has to be entered.
    """

    blank: Callable[[int, AnyRules], Table]
    known: Callable[[AnyState, Any, Table], Table]
    form: Callable[[TableForm, AnyRules, Any], None]
    go_on: Callable[[Table, Sequence[str], Callable[[Table], tuple[AnyState, AnyState]], Any], WhichCard | Table]
    rivals_button: Callable[[AnyState, AnyMove, Any], tuple[str, str] | None] = lambda view, move, names: None
    note: Callable[[AnyState, AnyState, Any], str] = lambda before, after, names: ""
