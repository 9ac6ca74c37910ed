"""A habit: points that are added to a base's score for some moves, in some situations."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from boardsim.engine.model.parameters import spell
from boardsim.engine.model.terms import Quantity
from boardsim.errors import BoardsimError, suggest
from boardsim.files.forms import Form, plain_word
from boardsim.habits.expressions import Expression, Node, read_condition

ALWAYS, NEVER = math.inf, -math.inf
MOST_POINTS = 1e9
_FORCES = {"always": ALWAYS, "never": NEVER}


@dataclass(frozen=True)
class Habit:
    do: Expression
    when: Expression | None = None
    points: float = 0.0
    say: str | None = None

    @property
    def conditions(self) -> list[Expression]:
        return [self.do, self.when] if self.when else [self.do]

    @property
    def clauses(self) -> list[Node]:
        return [clause for each in self.conditions for clause in each.clauses]


class HabitForm(Form):
    do: str
    when: str | None = None
    points: Any
    say: str | None = None


def read_habit(form: HabitForm, terms: Mapping[str, Quantity], key: str, place: str) -> Habit:
    """Checks a habit's keys. `key` names the habit in errors, and `place` the file for those that show only later."""
    do = read_condition(form.do, terms, f"{key}do", place)
    when = read_condition(form.when, terms, f"{key}when", place) if form.when else None
    return Habit(do, when, read_points(form.points, f"{key}points", ', "always" or "never"'), form.say or None)


def read_points(value: object, key: str, others: str) -> float:
    """`others` lists for an error what else would do."""
    if isinstance(value, str):
        if plain_word(value) in _FORCES:
            return _FORCES[plain_word(value)]
        try:
            value = float(value.replace("\u2212", "-"))
        except ValueError:
            hint = f" {suggest(value, _FORCES)}" if others else ""
            raise BoardsimError(f"{key} must be a number{others}, not {value!r:.60}.{hint}") from None
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= MOST_POINTS:
        raise BoardsimError(f"{key} must be a number of at most a billion{others}, not {value!r:.30}.")
    return float(value)


def spell_points(points: float) -> str:
    return next((word for word, force in _FORCES.items() if force == points), spell(points))
