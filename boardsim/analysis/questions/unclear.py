"""Tells someone whose words are no question that is known what comes nearest, and how to ask their own."""

from collections.abc import Mapping

from boardsim.analysis.questions.text_matching import nearest, stems_of
from boardsim.engine.model.game import Game
from boardsim.engine.model.registry import game_argument, has_argument
from boardsim.engine.model.terms import Quantity
from boardsim.errors import BoardsimError
from boardsim.shell_quoting import command_line

MOST_TERMS = 4


class UnclearQuestion(BoardsimError):
    """Offers the `nearest` questions by number, and says in its `own_way` how to ask another."""

    def __init__(self, game: Game, typed: str, offered: Mapping[str, str], players: int | None) -> None:
        self.nearest = list(offered)
        self.players = players
        """The player count that the words name."""
        name = game_argument(game) if has_argument(game) else "GAME"
        lines = [f"Not sure which question {typed[:80]!r} is."]
        if offered:
            lines.append("The nearest are:")
            lines += [f"  {number}. {question}: {title}" for number, (question, title) in enumerate(offered.items(), 1)]
        self.offer = "\n".join(lines)
        self.own_way = f"`boardsim ask {name}` lists all the questions. {_own_way(game, name, typed)}"
        super().__init__(f"{self.offer}\n{self.own_way}")

    def __reduce__(self) -> tuple[object, ...]:
        return BoardsimError, (str(self),)


def _own_way(game: Game, name: str, typed: str) -> str:
    """Returns an example of --do that runs, with the terms that are nearest to the typed words."""
    descriptions = {
        term.name: [term.name, term.doc, *term.words, *_wordings(term)] for term in game.quantities.values()
    }
    near = [game.quantities[term] for term in nearest(stems_of(typed), descriptions)]
    terms = [*near, *game.quantities.values()]
    move = next((term for term in terms if term.of_move and not term.term.card), None)
    view = next((term for term in terms if term.term.situation and not term.of_move), game.quantities["turns"])
    command = [
        "boardsim",
        "ask",
        name,
        "--do",
        _a_test_of(move, typed) if move else "MOVES",
        "--when",
        f"{view.name} <= 2",
    ]
    lines = ["Ask about any other habit like this:", f"  {command_line(command)}"]
    if near:
        lines.append(f"Of the terms that `boardsim list {name}` shows, these are nearest to your words:")
        lines += [f"  {term.name}: {term.doc}" for term in near[:MOST_TERMS]]
    return "\n".join(lines)


def _wordings(term: Quantity) -> list[str]:
    return [term.term.say] if isinstance(term.term.say, str) else list(term.term.say.values())


def _a_test_of(term: Quantity, typed: str) -> str:
    if term.words:
        words = [word for word in term.words if word != "none"]
        return f"{term.name} == {next((word for word in words if stems_of(word) & stems_of(typed)), words[0])}"
    return term.name if term.kind is bool else f"{term.name} > 0"
