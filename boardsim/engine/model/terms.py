"""Terms: named quantities that a person at the table can see or count, with words to say them in."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from boardsim.engine.model.layout import FLAG, Fields, Layout
from boardsim.files.forms import plain_word

LONGEST_ARRAY = 8  # of those that get a column for each element. Lists of cards would make hundreds.
NOTHING = -1  # in a field of choices, where none applies
_LOOK_AHEAD_ONLY = ("over", "halted")


@dataclass(frozen=True)
class Term:
    """A quantity for habits to speak of, or words for one that is already a field.

    source
        A field, by its column's name in `trace`. Or a plain function of `(view)` or `(view, move)` that returns a
        bool, an int or a float for any move; its name and its docstring are the term's.
    say
        For the view a clause, "the deck has {} card(s)"; for a move what follows "a move that": "costs {} card(s)".
        A flag has two, for true and for false: "is free|has a price". For choices of a move, a verb for each.
    choices
        An `IntEnum` whose members' names stand for its values.
    names
        How to say those of the choices whose own names will not do.
    card
        A function like `source`, for a term that is a card. It gives that card's `code` in `Game.cards`.
    gloss
        A sentence that explains a word of `say`, for answers and cards.
    is_time
        It counts rounds or the like, so that a limit reads "2 or earlier".
    is_a_count
        It is never below 0, so that "at most 0" can read "no".
    is_a_label
        It only tells like things apart, as a column's number does. No search sets a condition on it.
    counting
        Only a card counter knows it.
    situation
        `ask` tries it when it looks for the situations in which a habit pays. If no term says so, all are tried.
    effect
        It is something that a move costs or brings, which `advise` tells unless it is 0. If no term says so, all are.
    on_cards
        It can be seen at a glance, so `playbook` may put it on a card. If no term says so, all that need no counting.
    per
        For a number, what follows "each" on a price list: "site skipped". If no term has it, all numbers get prices.
    extremes
        How to say its least and its most, where "the fewest" and "the most" will not do: "is lowest|is highest".
    """

    source: str | Callable[..., float]
    say: str | Mapping[Any, str] = ""
    _: KW_ONLY
    choices: type[IntEnum] | None = None
    names: Mapping[Any, str] | None = None
    card: Callable[..., int] | None = None
    gloss: str = ""
    is_time: bool = False
    is_a_count: bool = False
    is_a_label: bool = False
    counting: bool = False
    situation: bool = False
    effect: bool = False
    on_cards: bool = False
    per: str = ""
    extremes: str = ""


class Decision(NamedTuple):
    """Names a kind of decision: a heading on a card, and a part of the gap that `explain` splits.

    `when` is an expression. If it speaks of the move, the decision is only between the moves that fit it.
    """

    name: str
    question: str
    when: str


class CardFace(NamedTuple):
    """A card as people know it. `code` is what a term gives for it, and `group` and `id` are as in `Game.gifts`.

    `refund` is the code of a gift that makes up its price, for a card that a gift hands over free.
    """

    code: int
    group: str
    id: str
    title: str
    price: str = ""
    effect: str = ""
    refund: int = 0
    in_play: bool = True


class Price(NamedTuple):
    """Says how to tell a player how far to go for a habit.

    With a `term`, a step is the most of that term that a move may cost. Without, it is points on the baseline's scale.
    Each step has its words, as in `{1: "pay at most one extra card"}`. Words that begin with "unless" go on from the
    advice in the same sentence. `scoring` tells a person how to score moves exactly as the baseline does, for a
    playbook on top of it, and `gloss` says in an answer what the steps are measured by.
    """

    steps: Mapping[float, str]
    term: str | None = None
    scoring: str = ""
    gloss: str = ""


class Reason(NamedTuple):
    """Names one of a game's measures as a reason that the judge can give for a move, where no `Event` explains it.

    `say` follows "you end the game with at least 3". `is_good` tells whether that speaks for a move or against it.
    `how` is what a strong player does to bring about more of a good measure or less of a bad one, as an order.
    """

    measure: str
    say: str
    is_good: bool = True
    how: str = ""


class Column(NamedTuple):
    """One number in a view or a move."""

    name: str
    of_move: bool
    dtype: np.dtype
    offset: int
    doc: str
    is_flag: bool

    def of(self, records: np.ndarray) -> np.ndarray:
        """Its values in an array of states or of moves."""
        place = {"names": ["value"], "formats": [self.dtype], "offsets": [self.offset], "itemsize": records.itemsize}
        return records.view(np.dtype(place))["value"].copy()  # type: ignore[call-overload]


@dataclass(frozen=True, eq=False)
class Quantity:
    """A term as one game has it: read from a `column`, or else worked out by its function."""

    name: str
    doc: str
    of_move: bool
    kind: type
    term: Term
    column: Column | None = None

    @cached_property
    def words(self) -> dict[str, int]:
        """The value that each of its words stands for."""
        if self.term.choices is None:
            return {}
        return {"none": NOTHING} | {plain_word(choice.name): int(choice) for choice in self.term.choices}

    @property
    def is_number(self) -> bool:
        return self.kind is not bool and self.term.choices is None and self.term.card is None


def columns(layout: Layout) -> list[Column]:
    """Lists the view's numbers, then the move's.

    A move's field that shares a name with the view's begins with `move_`.
    """
    fields = {name: field for name, field in layout.view_fields.items() if name not in _LOOK_AHEAD_ONLY}
    view = list(_flatten(layout.state, fields, of_move=False))
    taken = {column.name for column in view}
    moves = _flatten(layout.move, layout.move_fields, of_move=True)
    return view + [column._replace(name=f"move_{column.name}") if column.name in taken else column for column in moves]


def _flatten(dtype: np.dtype, fields: Fields, prefix: str = "", start: int = 0, *, of_move: bool) -> Iterator[Column]:
    """Gives a column for each number of a record, also in its nested records and its short arrays."""
    assert dtype.fields is not None
    for name, field in fields.items():
        member, offset = dtype.fields[name][0], start + dtype.fields[name][1]
        is_flag = field.type is FLAG or member == FLAG
        if member.names:
            yield from _flatten(member, field.type, f"{prefix}{name}_", offset, of_move=of_move)
        elif not member.shape:
            yield Column(prefix + name, of_move, member, offset, field.doc, is_flag)
        elif not member.base.names and len(member.shape) == 1 and member.shape[0] <= LONGEST_ARRAY:
            for index in range(member.shape[0]):
                place = offset + index * member.base.itemsize
                yield Column(f"{prefix}{name}_{index}", of_move, member.base, place, field.doc, is_flag)


def quantities(layout: Layout, terms: Sequence[Term]) -> dict[str, Quantity]:
    """Returns every column, and a game's own terms."""
    found = {column.name: _of_column(column) for column in columns(layout) if column.dtype.kind in "biuf"}
    for term in terms:
        if isinstance(term.source, str):
            if term.source not in found:
                raise ValueError(f"A term names the field {term.source!r}, which no view or move has.")
            found[term.source] = replace(found[term.source], term=term)
        elif term.source.__name__ in found:
            raise ValueError(f"The term {term.source.__name__} has the name of a field, or of another term.")
        else:
            found[term.source.__name__] = of_function(term.source, term)
    return found


def _of_column(column: Column) -> Quantity:
    kind: type = float if column.dtype.kind == "f" else int
    if column.is_flag:
        kind = bool
    return Quantity(column.name, column.doc, column.of_move, kind, Term(column.name), column)


def of_function(function: Callable[..., float], term: Term) -> Quantity:
    """Returns the quantity that a term's function works out. Its kind is that of the return annotation."""
    arguments = function.__code__.co_argcount
    if arguments not in (1, 2):
        raise ValueError(f"The term {function.__name__} must take (view) or (view, move).")
    returns = function.__annotations__.get("return")
    kind = next((candidate for candidate in (bool, int) if returns in (candidate, candidate.__name__)), float)
    doc = " ".join((inspect.getdoc(function) or "").split())
    return Quantity(function.__name__, doc, arguments == 2, kind, replace(term, source=function))
