"""A line of a playbook is a habit, a step or a price."""

from collections.abc import Sequence
from typing import TypeVar

from boardsim.engine.model.terms import Quantity
from boardsim.habits.expressions import Expression, quantities_in
from boardsim.habits.habit import Habit
from boardsim.habits.listed_price import ListedPrice
from boardsim.habits.step import Step

Line = Habit | Step | ListedPrice
Item = TypeVar("Item")


def subject_of(line: Line) -> Expression:
    """Returns the expression that says which moves a line favors."""
    return line.test if isinstance(line, Step) else line.of if isinstance(line, ListedPrice) else line.do


def terms_in(lines: Sequence[Line]) -> list[Quantity]:
    return list({each.name: each for line in lines for node in line.clauses for each in quantities_in(node)}.values())


def each_left_out(lines: Sequence[Item]) -> list[list[Item]]:
    """Returns the lines without the first, then without the second, and so on. A line is worth what is then lost."""
    return [[*lines[:place], *lines[place + 1 :]] for place in range(len(lines))]


def steps_in(lines: Sequence[Line]) -> list[Step]:
    return [each for each in lines if isinstance(each, Step)]


def prices_in(lines: Sequence[Line]) -> list[ListedPrice]:
    return [each for each in lines if isinstance(each, ListedPrice)]
