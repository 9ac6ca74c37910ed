"""An entry of a price list: points for each of something that a move brings or costs."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from boardsim.engine.model.terms import Quantity
from boardsim.errors import BoardsimError
from boardsim.files.forms import Form, read_form
from boardsim.files.text import located
from boardsim.habits.expressions import Expression, Node, factors, read_amount
from boardsim.habits.habit import read_points


@dataclass(frozen=True)
class ListedPrice:
    of: Expression
    points: float
    say: str | None = None

    @property
    def clauses(self) -> list[Node]:
        conditions, number = factors(self.of.node)
        return conditions if number is None else [*conditions, number]


class _WordedPrice(Form):
    price: Any
    say: str | None = None


def read_price(text: str, value: object, terms: Mapping[str, Quantity], place: str) -> ListedPrice:
    """Reads one entry of `[prices]`, whose value is a number or a table with `price` and `say`."""
    key = f'prices "{text[:60]}"'
    of = read_amount(text, terms, key, place)
    with located(key):
        form = read_form(_WordedPrice, value if isinstance(value, Mapping) else {"price": value})
    if math.isinf(points := read_points(form.price, key, "")):
        raise BoardsimError(f"{key} must be a number. For always or never, use a [[step]] with prefer or avoid.")
    return ListedPrice(of, points, form.say or None)
