"""A step of a checklist narrows the moves that the steps before it left."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.game import Game
from boardsim.engine.model.terms import Quantity
from boardsim.errors import BoardsimError
from boardsim.files.forms import Form, named
from boardsim.files.text import located
from boardsim.habits.expressions import Expression, Node, read_amount, read_condition

PREFER, AVOID, LEAST, MOST = WAYS = "prefer", "avoid", "least", "most"


class DecisionKind(NamedTuple):
    """Holds one of a game's `Decision`s, with its expression read."""

    name: str
    question: str
    when: Expression


def decision_kinds(game: Game) -> list[DecisionKind]:
    def read() -> list[DecisionKind]:
        return [
            DecisionKind(name, question, read_condition(when, game.quantities, f"{game.name}'s decision {name}"))
            for name, question, when in game.decisions
        ]

    return remembered(("decision kinds", game), read)


@dataclass(frozen=True)
class Step:
    """Keeps the moves that `way` of `test` asks for, among those that fit its decision and `when`. Others stay."""

    way: str
    test: Expression
    when: Expression | None = None
    decision: DecisionKind | None = None
    say: str | None = None

    @property
    def scope(self) -> list[Expression]:
        return [each for each in (self.decision and self.decision.when, self.when) if each]

    @property
    def sign(self) -> int:
        return 1 if self.way in (PREFER, MOST) else -1

    @property
    def clauses(self) -> list[Node]:
        """What a reader has to weigh, beyond its heading."""
        return [*self.test.clauses, *(self.when.clauses if self.when else ())]


class StepForm(Form):
    decision: str | None = None
    when: str | None = None
    prefer: str | None = None
    avoid: str | None = None
    least: str | None = None
    most: str | None = None
    say: str | None = None


def read_step(form: StepForm, game: Game, key: str, place: str) -> Step:
    """`key` names the step in errors, and `place` the file for those that show only later."""
    terms: Mapping[str, Quantity] = game.quantities
    ways = [each for each in WAYS if getattr(form, each) is not None]
    if len(ways) != 1:
        problem = f"has both {ways[0]} and {ways[1]}. Give each a [[step]] of its own" if ways else "does nothing"
        raise BoardsimError(f"{key}{problem}. A step has one of prefer, avoid, least and most.")
    (way,) = ways
    test = (read_condition if way in (PREFER, AVOID) else read_amount)(getattr(form, way), terms, key + way, place)
    when = read_condition(form.when, terms, f"{key}when", place) if form.when else None
    kinds = {each.name: each for each in decision_kinds(game)}
    with located(f"{key}decision"):
        if form.decision and not kinds:
            raise BoardsimError(f"{game.title} names no kinds of decision. Use when.")
        decision = kinds[named("kind of decision", form.decision, kinds)] if form.decision else None
    return Step(way, test, when, decision, form.say or None)
