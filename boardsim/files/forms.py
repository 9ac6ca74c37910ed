"""Turns tables of keys and values into checked objects. It forgives spelling, but refuses an unknown key."""

import numbers
import re
import unicodedata
from collections.abc import Iterable, Mapping
from enum import IntEnum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeGuard, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from boardsim.english import listing
from boardsim.errors import BoardsimError, suggest, unknown

Key = TypeVar("Key")
Value = TypeVar("Value")


def plain_word(word: str) -> str:
    """Returns a key or a choice in its one spelling: `Colour-Columns ` is `color_columns`."""
    word = unicodedata.normalize("NFKC", word)
    return re.sub(r"[\s-]+", "_", word.strip().lower()).replace("colour", "color").replace("centre", "center")


def plain_name(name: str) -> str:
    """Returns a name without its case, accents, spaces and punctuation.

    The okina of Hawaiian names counts as punctuation.
    """
    name = unicodedata.normalize("NFKD", plain_word(name).replace("&", "and")).casefold()
    return "".join(character for character in name if character.isalnum() and unicodedata.category(character) != "Lm")


def plain_keys(content: Mapping[Key, Value]) -> dict[str, Value]:
    """Returns a table with its keys as plain words. It refuses two spellings of one key."""
    plain: dict[str, Value] = {}
    for key, value in content.items():
        if plain_word(str(key)) in plain:
            raise BoardsimError(f"{plain_word(str(key))} is given twice.")
        plain[plain_word(str(key))] = value
    return plain


def named(what: str, typed: object, names: Iterable[str]) -> str:
    """Returns the name that was typed, however it was spelled. `what` is for the error."""
    spelled = {plain_word(name): name for name in names}
    if plain_word(str(typed)) not in spelled:
        raise unknown(what, typed, spelled.values())
    return spelled[plain_word(str(typed))]


def whole_number(name: str, value: object, least: int | None = None, most: int | None = None) -> int:
    """Checks an argument that counts something, and returns it as an int. A float such as `1e6` will do."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or value % 1 != 0:
        raise BoardsimError(f"{name} must be a whole number, not {value!r}.")
    number = int(value)  # type: ignore[call-overload]
    if least is not None and number < least:
        raise BoardsimError(f"{name} must be at least {least:,}, not {number:,}.")
    if most is not None and number > most:
        raise BoardsimError(f"{name} must be at most {most:,}, not {number:,}.")
    return number


class Form(BaseModel):
    """A pydantic model that reads keys and choices as people type them.

    A choice is a `Literal` of plain words, or an `IntEnum`, whose members go by their names in lower case.
    """

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _forgive(cls, content: object) -> object:
        if not isinstance(content, Mapping):
            return content
        try:
            plain = plain_keys(content)
        except BoardsimError as error:
            raise ValueError(str(error)) from None
        fields = {field.alias or name: field for name, field in cls.model_fields.items()}
        for key in plain:
            if key not in fields:
                raise _UnknownKey(key, list(fields))
        return {key: _mend(key, value, alternatives(fields[key].annotation)) for key, value in plain.items()}


class _UnknownKey(ValueError):
    pass


def alternatives(annotation: object) -> tuple[object, ...]:
    """Returns the types that an annotation allows."""
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def sole_type(annotation: object) -> object:
    """Returns the one type that an annotation allows besides None, without its limits. None if there are several."""
    kinds = [kind for kind in alternatives(annotation) if kind is not NoneType]
    if len(kinds) != 1:
        return None
    return get_args(kinds[0])[0] if get_origin(kinds[0]) is Annotated else kinds[0]


def choices_of(kind: object) -> dict[str, object]:
    """Maps what people write for each value of a `Literal` or an `IntEnum` to that value. Other types have none."""
    if _is_enum(kind):
        return {plain_word(member.name): member for member in kind}
    return {word: word for word in get_args(kind)} if get_origin(kind) is Literal else {}


def as_written(value: object) -> object:
    """Returns a value as a file would have it: a member of an `IntEnum` is its word."""
    return plain_word(value.name) if isinstance(value, IntEnum) else value


def _is_enum(kind: object) -> TypeGuard[type[IntEnum]]:
    return isinstance(kind, type) and issubclass(kind, IntEnum)


def _mend(key: str, value: object, kinds: tuple[object, ...]) -> object:
    """Returns a typed value in the form that pydantic should see. `kinds` are the types that its field allows."""
    if isinstance(value, bool) and bool not in kinds and Any not in kinds:
        value = str(value).lower()  # pydantic would take it for 0 or 1
    elif isinstance(value, str):
        return _mend_text(key, value, kinds)
    _refuse_all_but_members(key, value, kinds)
    return value


def _mend_text(key: str, text: str, kinds: tuple[object, ...]) -> object:
    word = plain_word(text)
    if NoneType in kinds and word == "none":
        return None
    for kind in kinds:
        if choices := choices_of(kind):
            if word not in choices:
                raise ValueError(f"{key} cannot be {text!r}. {suggest(text, choices)}")
            return choices[word]
    return text.strip()


def _refuse_all_but_members(key: str, value: object, kinds: tuple[object, ...]) -> None:
    """Refuses a number for an `IntEnum`, which pydantic would take. Users know its members only by their names."""
    if type(value) not in kinds and all(_is_enum(kind) or kind is NoneType for kind in kinds):
        wanted = listing([repr(word) for kind in kinds for word in choices_of(kind)], "or")
        raise ValueError(f"{key} must be {wanted}, not {repr(value)[:60]}.")


Filled = TypeVar("Filled", bound=BaseModel)


def read_form(form: type[Filled], content: object, what: str = "key") -> Filled:
    """Returns `form` filled in from `content`, or raises an error that says which key is wrong and why."""
    try:
        return form.model_validate(content)
    except ValidationError as failure:
        error = failure.errors()[0]
    # Lists count from 1, and the names of the types in a union are no part of a key.
    steps = [str(step + 1) if isinstance(step, int) else step for step in error["loc"]]
    place = " ".join(step for step in steps if step not in ("int", "str") and not re.search(r"[\[-]", step))
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, _UnknownKey):
        message = str(unknown(what, *cause.args))
    elif cause is not None and error["type"] == "value_error":
        message = str(cause)
    elif error["type"] == "missing":
        raise BoardsimError(f"{place} is missing.")
    else:
        raise BoardsimError(f"{place or 'It'} must {_requirement(error['msg'])}, not {repr(error['input'])[:60]}.")
    raise BoardsimError(f"{place}: {message}" if place else message)


def _requirement(message: str) -> str:
    """Rewords pydantic's message to follow "must": "Input should be a valid integer" gives "be a whole number"."""
    wanted = re.sub(
        r"^(Input|\w+) should |, unable to .*|, got a .*| or instance of .*| after validation.*", "", message
    )
    wanted = wanted.replace("a valid integer", "a whole number").replace("a valid boolean", "true or false")
    return wanted.replace("a valid string", "text").replace("valid dictionary", "table").replace("valid ", "")
