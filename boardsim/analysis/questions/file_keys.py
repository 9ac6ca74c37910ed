"""The keys of a question file. docs/questions.md explains them."""

from typing import Any, Literal

import pydantic

from boardsim.files.forms import Form

LONGEST_LIST = 100  # each entry costs games, and a row of the answer
Kind = Literal[
    "habit", "ranking", "how_many", "seat_order", "length", "winning_score", "comebacks", "luck_or_skill", "card_values"
]


class WhyForm(Form):
    """A measure from the frame. With `per`, it is `times` the measure as a share of another."""

    label: str
    measure: str
    per: str | None = None
    times: float = 1


class SidesForm(Form):
    with_habit: str = pydantic.Field(alias="with")
    without: str


class Pair(SidesForm):
    """The same habit in other hands."""

    label: str


class Conditions(Form):
    players: list[int] | None = None
    fields: list[str] = pydantic.Field(default_factory=list, max_length=LONGEST_LIST)
    baselines: list[str] = pydantic.Field(default_factory=list, max_length=LONGEST_LIST)
    pairs: list[Pair] = pydantic.Field(default_factory=list, max_length=LONGEST_LIST)
    rules: list[Any] = pydantic.Field(default_factory=list, max_length=LONGEST_LIST)


class ChoiceForm(Form):
    """A habit without its points, which the answer finds."""

    do: str | None = None
    when: str | None = None
    say: str | None = None
    habit: str | None = None
    situations: list[str] | None = None


class PlanForm(Form):
    """The habit is one part of a plan, and the base has the `rest`."""

    rest: str
    without: str
    see: str | None = None


class OneCardForm(Form):
    """Says how to ask about one card of a `group`, when someone types its name. In the texts, {} is that name."""

    group: str
    do: str
    title: str
    say: str
    words: list[str] = pydantic.Field(default_factory=list)


class QuestionForm(ChoiceForm):
    game: str | None = None
    title: str | None = pydantic.Field(None, min_length=1)
    kind: Kind = "habit"
    also_asked: list[str] = pydantic.Field(default_factory=list)
    other_side: list[str] = pydantic.Field(default_factory=list)
    related: list[str] = pydantic.Field(default_factory=list)
    one_card: OneCardForm | None = None
    field: str | None = None
    rivals: list[str] | None = None
    conditions: Conditions = Conditions()
    why: list[WhyForm] = pydantic.Field(default_factory=list, max_length=LONGEST_LIST)

    base: str | None = None
    against: str | None = None
    alternative: ChoiceForm | None = pydantic.Field(None, alias="or")
    moments: ChoiceForm | None = None
    option: list[ChoiceForm] = pydantic.Field(default_factory=list, max_length=LONGEST_LIST)
    plan: PlanForm | None = None
    on_purpose: bool | None = None
    reason: str | None = None
    rank: str | None = None
    counted: str | None = None

    with_habit: str | None = pydantic.Field(None, alias="with")
    without: str | None = None
    instead: str | None = None
    settings: dict[str, list[Any]] = pydantic.Field(default_factory=dict)
    wording: dict[str, str] = pydantic.Field(default_factory=dict)
    strong: SidesForm | None = None
