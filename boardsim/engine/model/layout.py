"""The records of a game, built from the fields that it declares."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias, get_args, get_origin

import numpy as np

from boardsim.compiler.primitives import clear
from boardsim.compiler.records import CACHE_LINE, Records, RecordType
from boardsim.files.forms import Form, choices_of, sole_type

INT, FLAG = np.dtype(np.int32), np.dtype(np.bool_)
WORD = np.dtype(np.int64)
COLUMNS = ("game_id", "deal", "seat", "strategy", "score", "win", "capped", "turns")  # of every game's frame
_OPTION_TYPES: dict[object, np.dtype] = {bool: FLAG, int: INT, float: np.dtype(np.float64)}

# The engine serves every game, so it takes these records whatever fields a game has given them.
AnyState: TypeAlias = Any
AnyView: TypeAlias = Any
AnyMove: TypeAlias = Any
AnyMenu: TypeAlias = Any
AnyRules: TypeAlias = Any
AnyResult: TypeAlias = Any


class Menu(Protocol[RecordType]):
    """The legal moves of one decision are the first `count` of a menu's `moves`."""

    count: int
    moves: Records[RecordType]


class Field(NamedTuple):
    """One field of a record: a NumPy type or nested fields, what it means, and its shape if it is an array."""

    type: Any
    doc: str = ""
    shape: int | tuple[int, ...] = ()


Fields = Mapping[str, Field]
Number = tuple[str, np.dtype, int]  # its name, type and offset

COMMON_VIEW = {
    "seat": Field(INT, "Your seat, counted from 1."),
    "players": Field(INT, "The number of players."),
    "turns": Field(INT, "Turns finished so far, by all players together."),
    "over": Field(FLAG, "The game has ended. True only in a look-ahead."),
    "halted": Field(FLAG, "A look-ahead has stopped at a chance event."),
}
_COMMON_HIDDEN = {
    "mover": Field(INT, "The seat that is to decide. It counts from 0, as seats do everywhere inside the rules."),
    "capped": Field(FLAG, "The turn cap has ended the game."),
    "blind": Field(FLAG, "This is a view: its secrets are gone, and it has no random state."),
    "random_state": Field(WORD, "The stream that `random_below` and `shuffle` draw from."),
}
_COMMON_RESULT = {
    "score": Field(INT, "The seat's final score."),
    "standing": Field(WORD, "The highest wins. It has the tie-breaks in it."),
}


def record_type(fields: Fields) -> np.dtype:
    def member(field: Field) -> Any:
        if field.type is FLAG and field.shape:
            return np.int8, field.shape  # numba cannot nest an array of bools
        return record_type(field.type) if isinstance(field.type, Mapping) else field.type, field.shape

    return np.dtype([(name, *member(field)) for name, field in fields.items()], align=True)


def struct(**members: Any) -> np.dtype:
    """Lays out one of the engine's own records.

    Large members start on a cache line, which makes copying them quicker.
    """
    formats, offsets, size, widest = [np.dtype(member) for member in members.values()], [], 0, WORD.itemsize
    for member in formats:
        alignment = CACHE_LINE if member.itemsize >= 4 * CACHE_LINE else member.alignment
        offsets.append(size + -size % alignment)
        size, widest = offsets[-1] + member.itemsize, max(widest, alignment)
    fields: Any = {"names": list(members), "formats": formats, "offsets": offsets, "itemsize": size + -size % widest}
    return np.dtype(fields, align=True)


def option_fields(options: type[Form]) -> Fields:
    """Returns a rule field for each option that compiled code can read: not for a path, say."""
    fields = {}
    for name, option in options.model_fields.items():
        kind, doc = sole_type(option.annotation), option.description or ""
        if get_origin(kind) is Literal and kind is not option.annotation:
            continue  # with None beside it, a value has no position
        if choices := choices_of(kind):
            codes = ", ".join(f"{option_code(kind, value)} for `{word}`" for word, value in choices.items())
            fields[name] = Field(INT, doc or f"{codes}.")
        elif kind in _OPTION_TYPES:
            fields[name] = Field(_OPTION_TYPES[kind], doc)
    return fields


def option_code(kind: object, value: object) -> object:
    """Returns what the rule field holds for an option of type `kind`."""
    if get_origin(kind) is Literal:
        return get_args(kind).index(value)
    return int(value) if isinstance(value, IntEnum) else value or 0


class Layout:
    """The shapes of a game's state, moves and results.

    A view is a state's own memory with its secrets wiped, under a type that names only the `view` fields.
    Strategies therefore cannot reach the `hidden` fields, and the rules run unchanged on a view to look ahead.

    `state.rules` has a field for each of the `options` that is a flag, a number or a choice, with that option's
    description, and then the `rules` fields. One of those that has an option's name takes the place of its field.
    """

    def __init__(
        self,
        *,
        view: Fields,
        move: Fields,
        max_moves: int,
        max_players: int,
        hidden: Fields | None = None,
        options: type[Form] = Form,
        rules: Fields | None = None,
        measures: Fields | None = None,
    ) -> None:
        self.max_moves, self.max_players = max_moves, max_players
        self.move_fields, self.measures = move, measures or {}
        self.options, self.rule_fields = options, {**option_fields(options), **(rules or {})}
        self.view_fields, self.own_fields = {**COMMON_VIEW, **view}, {**view, **(hidden or {})}
        if taken := {*COMMON_VIEW, *_COMMON_HIDDEN, "gifts", "rules"} & {*view, *(hidden or {})}:
            raise ValueError(f"The engine already gives every state these fields: {', '.join(sorted(taken))}")
        if taken := {*view} & {*(hidden or {})}:
            raise ValueError(f"A field is in the view or hidden, not both: {', '.join(sorted(taken))}")
        if taken := {*COLUMNS, "standing", "side"} & {*self.measures}:
            raise ValueError(f"Results already use these names, so a measure cannot: {', '.join(sorted(taken))}")
        gifts = Field(INT, "The code of the card that `setup` is to hand each seat; 0 for none.", max_players)
        self.hidden_fields = {**_COMMON_HIDDEN, **(hidden or {}), "gifts": gifts}
        self.rules_field = Field(self.rule_fields or {"none": Field(FLAG)}, "The options and the cards in force.")
        self.result_fields = {**_COMMON_RESULT, **self.measures}

        self.state = record_type({**self.view_fields, **self.hidden_fields, "rules": self.rules_field})
        self.view = self.state[[*self.view_fields, "rules"]]
        self.rules = self.state["rules"]
        self.move = record_type(move)
        self.menu = struct(count=WORD, moves=(self.move, max_moves))
        self.result = record_type(self.result_fields)


def add_move(menu: Menu[RecordType]) -> RecordType:
    """Returns one more legal move, with every field zero, for `offer` to fill in."""
    if menu.count == len(menu.moves):
        raise ValueError("offer lists more moves than the layout's max_moves")
    move = menu.moves[menu.count]
    menu.count += 1
    clear(move)
    return move


def field_names(layout: Layout) -> set[str]:
    """Returns every name that a strategy can read in a view or a move, however deep."""

    def names(dtype: np.dtype) -> set[str]:
        fields = dtype.base.names or ()
        return set(fields).union(*(names(dtype.base[name]) for name in fields))

    return names(layout.view) | names(layout.move)


def numbers_in(dtype: np.dtype, name: str, offset: int) -> Iterator[Number]:
    """Gives every number of a member that lies at `offset`, however deep."""
    if dtype.shape:
        for index in range(int(np.prod(dtype.shape))):
            yield from numbers_in(dtype.base, f"{name}_{index}", offset + index * dtype.base.itemsize)
    elif dtype.fields:
        for field, (member, start, *_) in dtype.fields.items():
            yield from numbers_in(member, f"{name}_{field}", offset + start)
    elif dtype.kind in "biuf":
        yield name, dtype, offset
