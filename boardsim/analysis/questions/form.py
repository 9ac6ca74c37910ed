"""The keys of a question file. docs/questions.md explains them."""

from typing import Any, Literal

import pydantic

from boardsim.inputs.forms import Form


class Why(Form):
    """A measure from the frame. With `per`, it is `times` the measure as a share of another."""

    label: str
    measure: str
    per: str | None = None
    times: float = 1


class Pair(Form):
    """The same habit in other hands."""

    label: str
    with_habit: str = pydantic.Field(alias="with")
    without: str


class Conditions(Form):
    players: list[int] | None = None
    fields: list[str] = pydantic.Field(default_factory=list)
    baselines: list[str] = pydantic.Field(default_factory=list)
    pairs: list[Pair] = pydantic.Field(default_factory=list)
    rules: list[Any] = pydantic.Field(default_factory=list)


class QuestionForm(Form):
    game: str | None = None
    title: str = pydantic.Field(min_length=1)
    kind: Literal["habit", "seat_order", "card_values"] = "habit"
    also_asked: list[str] = pydantic.Field(default_factory=list)
    habit: str | None = None
    instead: str | None = None
    with_habit: str | None = pydantic.Field(None, alias="with")
    without: str | None = None
    field: str | None = None
    settings: dict[str, list[Any]] = pydantic.Field(default_factory=dict)
    wording: dict[str, str] = pydantic.Field(default_factory=dict)
    conditions: Conditions = Conditions()
    why: list[Why] = pydantic.Field(default_factory=list)
