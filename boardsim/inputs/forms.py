"""Tables of keys and values into checked objects. Spelling is forgiven; a key that means nothing never is."""

import numbers
import re
import unicodedata
from collections.abc import Mapping
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from boardsim.errors import BoardsimError, suggest, unknown


def plain_word(word: str) -> str:
    """A key or a choice in its one spelling: `Colour-Columns ` is `color_columns`."""
    word = unicodedata.normalize("NFKC", word)
    return re.sub(r"[\s-]+", "_", word.strip().lower()).replace("colour", "color").replace("centre", "center")


def plain_keys(table: Mapping[Any, Any]) -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for key, value in table.items():
        if plain_word(str(key)) in plain:
            raise BoardsimError(f"{plain_word(str(key))} is given twice.")
        plain[plain_word(str(key))] = value
    return plain


def whole_number(name: str, value: object, least: int | None = None, most: int | None = None) -> int:
    """Check an argument that counts something. `1e6` will do."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or value % 1 != 0:
        raise BoardsimError(f"{name} must be a whole number, not {value!r}.")
    number = int(value)  # type: ignore[call-overload]
    if least is not None and number < least:
        raise BoardsimError(f"{name} must be at least {least:,}, not {number:,}.")
    if most is not None and number > most:
        raise BoardsimError(f"{name} must be at most {most:,}, not {number:,}.")
    return number


class Form(BaseModel):
    """A pydantic model that reads keys and choices as people type them."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _forgive(cls, table: Any) -> Any:
        if not isinstance(table, Mapping):
            return table
        try:
            plain = plain_keys(table)
        except BoardsimError as error:
            raise ValueError(str(error)) from None
        fields = {field.alias or name: field for name, field in cls.model_fields.items()}
        for key in plain:
            if key not in fields:
                raise _UnknownKey(key, list(fields))
        return {key: _mend(key, value, _alternatives(fields[key].annotation)) for key, value in plain.items()}


class _UnknownKey(ValueError):
    pass


def _alternatives(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _mend(key: str, value: Any, kinds: tuple[Any, ...]) -> Any:
    if isinstance(value, bool) and not {bool, Any} & {*kinds}:
        return str(value).lower()  # pydantic would take it for 0 or 1
    if not isinstance(value, str):
        return value
    if type(None) in kinds and plain_word(value) == "none":
        return None
    for choices in (get_args(kind) for kind in kinds if get_origin(kind) is Literal):
        if plain_word(value) not in choices:
            raise ValueError(f"{key} cannot be {value!r}. {suggest(value, choices)}")
        return plain_word(value)
    return value.strip()


Filled = TypeVar("Filled", bound=Form)


def read_form(form: type[Filled], table: Any, what: str = "key") -> Filled:
    """Fill in `form`, or say which key is wrong and why."""
    try:
        return form.model_validate(table)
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
        wanted = re.sub(
            r"^(Input|\w+) should |, unable to .*|, got a .*| or instance of .*| after validation.*", "", error["msg"]
        )
        wanted = wanted.replace("a valid integer", "a whole number").replace("a valid boolean", "true or false")
        wanted = wanted.replace("a valid string", "text").replace("valid dictionary", "table").replace("valid ", "")
        raise BoardsimError(f"{place or 'It'} must {wanted}, not {repr(error['input'])[:60]}.")
    raise BoardsimError(f"{place}: {message}" if place else message)
