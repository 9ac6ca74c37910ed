"""Lets a person put a habit together from menus of a game's terms."""

from collections.abc import Mapping
from typing import Literal

import tomli_w
from typing_extensions import TypedDict  # pydantic cannot check typing's before Python 3.12

from boardsim.engine.model.game import Game
from boardsim.english import capital
from boardsim.errors import BoardsimError
from boardsim.habits.expression_reader import read_condition
from boardsim.habits.lines import Habit
from boardsim.habits.phrases import phrase, verb_of
from boardsim.habits.sentences import order
from boardsim.web.replies import BuiltHabit, TermChoice

MOST_CLAUSES = 8


class Clause(TypedDict):
    """Has one of the game's `TermChoice`s. Only a number takes the `sign` and the `value`."""

    term: str
    sign: Literal["<=", "==", ">="]
    value: int


def term_choices(game: Game) -> dict[str, TermChoice]:
    """Returns a choice for each number, for each side of a flag, and for each word of a term that has words."""
    choices: dict[str, TermChoice] = {}
    # The fields that a game has not worded are offered only if it has worded nothing of the move, or of the situation.
    worded_sides = {quantity.of_move for quantity in game.quantities.values() if quantity.term.say}
    for name, quantity in game.quantities.items():
        term = quantity.term
        if term.card or (quantity.of_move in worded_sides and not term.say and not term.per):
            continue
        if quantity.is_number:
            words = (
                str(term.say or f"{term.per or name}: {{}}").partition("|")[0].replace("{}", "…").replace("(s)", "s")
            )
            choices[name] = TermChoice(term=name, words=words, of_move=quantity.of_move, is_number=True)
            continue
        worded = [word for word, value in quantity.words.items() if word != "none" and value in (term.names or [value])]
        flags = [name] if isinstance(term.say, Mapping) and False not in term.say else [name, f"not {name}"]
        texts = [f"{name} == {word}" for word in worded] or flags
        for text in texts:
            node = read_condition(text, game.quantities, "term").node
            words = f"is to {verb_of(node)}" if verb_of(node) else phrase(node)
            choices[text] = TermChoice(term=text, words=words, of_move=quantity.of_move, is_number=False)
    return choices


def expressions_of(game: Game, clauses: list[Clause]) -> tuple[str, str]:
    """Returns the habit's `do`, and its `when`, which may be empty."""
    choices = term_choices(game)
    if len(clauses) > MOST_CLAUSES or any(clause["term"] not in choices for clause in clauses):
        raise BoardsimError(f"A habit has at most {MOST_CLAUSES} parts, each from the menus.")
    do: list[str] = []
    when: list[str] = []
    for clause in clauses:
        choice = choices[clause["term"]]
        text = f"{clause['term']} {clause['sign']} {clause['value']}" if choice["is_number"] else clause["term"]
        (do if choice["of_move"] else when).append(text)
    if not do:
        raise BoardsimError("Choose something that the move is or does.")
    return " and ".join(do), " and ".join(when)


def build_habit(game: Game, clauses: list[Clause]) -> BuiltHabit:
    do, when = expressions_of(game, clauses)
    situation = read_condition(when, game.quantities, "when") if when else None
    sentence = f"{capital(order(Habit(read_condition(do, game.quantities, 'do'), situation)))}."
    keys = {"do": do} | ({"when": when} if when else {})
    playbook = {"game": game.name, "habit": [keys | {"points": "always"}]}
    return {
        "sentence": sentence,
        "do": do,
        "when": when,
        "question_file": {"name": "my-question.toml", "text": tomli_w.dumps({"game": game.name} | keys)},
        "playbook_file": {"name": "my-playbook.toml", "text": tomli_w.dumps(playbook)},
    }
