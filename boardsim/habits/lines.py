"""The three sorts of line in a playbook: habits, steps and prices. docs/habits.md says how each plays."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.game import Game
from boardsim.engine.model.parameters import spell
from boardsim.engine.model.terms import Quantity
from boardsim.habits.expression_reader import read_condition
from boardsim.habits.expressions import Expression, Node, factors, quantities_in

ALWAYS = math.inf  # the points of a habit that says "always"
NEVER = -math.inf  # the points of a habit that says "never"
POINTS_BY_WORD = {"always": ALWAYS, "never": NEVER}
# The most points that a line may add or take. Chosen; raising it lets a line round away more of the base's own scores.
MOST_POINTS = 1e9

# The ways in which a step can narrow the moves, as they are spelled in a file.
PREFER = "prefer"  # keeps the moves for which a condition holds
AVOID = "avoid"  # keeps those for which it does not
LEAST = "least"  # keeps those with the lowest value of a number
MOST = "most"  # keeps those with the highest
WAYS = (PREFER, AVOID, LEAST, MOST)


@dataclass(frozen=True)
class Habit:
    """Adds `points` to the base's score for the moves that fit `do`, in the situations that fit `when`."""

    do: Expression
    when: Expression | None = None
    points: float = 0.0
    say: str | None = None
    """The author's own words for the line, in place of a generated sentence."""

    @property
    def conditions(self) -> list[Expression]:
        """Its `do`, and its `when` if it has one."""
        return [self.do, self.when] if self.when else [self.do]

    @property
    def clauses(self) -> list[Node]:
        """The parts of `do` and `when`, which must all hold for a move to match."""
        return [clause for expression in self.conditions for clause in expression.clauses]


class DecisionKind(NamedTuple):
    """Holds one of a game's `Decision`s, with its `when` read into an expression. It is a heading on a checklist."""

    name: str
    question: str
    when: Expression


@dataclass(frozen=True)
class ChecklistStep:
    """Narrows the moves that a checklist's earlier steps left, as in `least = "cost"`: `way` is "least", `test` "cost".

    It chooses only among the moves that fit its `decision` and its `when`. All other moves stay.
    """

    way: str
    test: Expression
    when: Expression | None = None
    decision: DecisionKind | None = None
    say: str | None = None

    @property
    def scope(self) -> list[Expression]:
        """The expressions that a move must fit for the step to apply to it."""
        scope = []
        if self.decision:
            scope.append(self.decision.when)
        if self.when:
            scope.append(self.when)
        return scope

    @property
    def sign(self) -> int:
        """1 if the step keeps the moves with the highest value of its test, and -1 if those with the lowest."""
        return 1 if self.way in (PREFER, MOST) else -1

    @property
    def when_clauses(self) -> tuple[Node, ...]:
        return self.when.clauses if self.when else ()

    @property
    def clauses(self) -> list[Node]:
        """The parts of its test and of its `when`. Those of its decision are left out, as the heading says them."""
        return [*self.test.clauses, *self.when_clauses]


@dataclass(frozen=True)
class ListedPrice:
    """Adds `points` times the amount `of`, such as the sites skipped, to a move's score. It is a price list's entry."""

    of: Expression
    points: float
    say: str | None = None

    @property
    def clauses(self) -> list[Node]:
        """The conditions in its amount, and then the number that they are multiplied by, if there is one."""
        conditions, number = factors(self.of.node)
        return conditions if number is None else [*conditions, number]


Line = Habit | ChecklistStep | ListedPrice
Item = TypeVar("Item")


def decision_kinds(game: Game) -> list[DecisionKind]:
    """Returns the kinds of decision that a game names. Their expressions are read only once."""

    def read() -> list[DecisionKind]:
        return [
            DecisionKind(name, question, read_condition(when, game.quantities, f"{game.name}'s decision {name}"))
            for name, question, when in game.decisions
        ]

    return remembered(("decision kinds", game), read)


def spell_points(points: float) -> str:
    """Returns points as a file has them: "always", "never" or the number."""
    for word, value in POINTS_BY_WORD.items():
        if points == value:
            return word
    return spell(points)


def subject_of(line: Line) -> Expression:
    """Returns the expression that says which moves a line favors."""
    if isinstance(line, ChecklistStep):
        return line.test
    if isinstance(line, ListedPrice):
        return line.of
    return line.do


def terms_in(lines: Sequence[Line]) -> list[Quantity]:
    """Returns each term that the lines use, once, in the order of first use."""
    terms_by_name = {term.name: term for line in lines for clause in line.clauses for term in quantities_in(clause)}
    return list(terms_by_name.values())


def needs_counting(line: Line) -> bool:
    """Says whether a line uses a term that only a card counter knows."""
    return any(quantity.term.counting for quantity in terms_in([line]))


def each_left_out(lines: Sequence[Item]) -> list[list[Item]]:
    """Returns the lines without the first, then without the second, and so on."""
    return [[*lines[:place], *lines[place + 1 :]] for place in range(len(lines))]


def steps_in(lines: Sequence[Line]) -> list[ChecklistStep]:
    return [line for line in lines if isinstance(line, ChecklistStep)]


def prices_in(lines: Sequence[Line]) -> list[ListedPrice]:
    return [line for line in lines if isinstance(line, ListedPrice)]
