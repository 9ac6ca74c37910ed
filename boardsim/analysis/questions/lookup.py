"""Finding the question that was asked for: a file, a name, or someone's own words."""

import os
from dataclasses import replace
from pathlib import Path

from boardsim.analysis.questions.files import read_question
from boardsim.analysis.questions.matching import guess
from boardsim.analysis.questions.question import Question
from boardsim.commandline import command_line
from boardsim.engine.model.game import Game, terms_of
from boardsim.engine.model.registry import game_argument, has_argument
from boardsim.errors import BoardsimError
from boardsim.inputs.forms import plain_word
from boardsim.inputs.text import read_toml


def built_in_questions(game: Game) -> dict[str, Path]:
    return {path.stem: path for path in sorted(game.questions.glob("*.toml"))} if game.questions else {}


def titles(game: Game) -> dict[str, str]:
    return {name: read_toml(path).get("title", name) for name, path in built_in_questions(game).items()}


def find_question(game: Game, asked: str | os.PathLike[str], folder: Path | None = None) -> Question:
    if isinstance(asked, os.PathLike) or asked.strip().lower().endswith(".toml"):
        return read_question(game, (folder or Path()) / (asked.strip() if isinstance(asked, str) else asked))
    paths = built_in_questions(game)
    if not paths:
        raise BoardsimError(f"{game.title} has no built-in questions. Give a .toml file.\n{_own_form(game)}")
    if (name := plain_word(asked).replace("_", "-")) in paths:
        return read_question(game, paths[name])
    known = titles(game)
    found = guess(asked, {name: [known[name], *read_toml(path).get("also_asked", [])] for name, path in paths.items()})
    if found.name:
        return replace(read_question(game, paths[found.name]), typed=" ".join(asked.split())[:200])
    nearest = [f"  {name}: {known[name]}" for name in found.nearest]
    others = ", ".join(name for name in paths if name not in found.nearest)
    lines = [f"Not sure which question {asked[:80]!r} is."]
    if nearest:
        lines += ["The nearest are:", *nearest]
    if others:
        lines.append(f"{'Or' if nearest else 'You can'} choose from: {others}.")
    raise BoardsimError("\n".join([*lines, _own_form(game)]))


def _own_form(game: Game) -> str:
    """An example that runs, from the game's own terms."""
    name = game_argument(game) if has_argument(game) else "GAME"
    terms = list(terms_of(game).values())
    move = next((each for each in terms if each.of_move), None)
    view = next((each for each in terms if each.term.situation and not each.of_move), terms_of(game)["turns"])
    if move is None:
        do = "MOVES"
    elif move.words:
        do = f"{move.name} == {[*move.words][min(2, len(move.words) - 1)]}"
    else:
        do = move.name if move.kind is bool else f"{move.name} > 0"
    example = command_line(["boardsim", "ask", name, "--do", do, "--when", f"{view.name} <= 2"])
    return f"Ask about any other habit like this, with the terms that `boardsim list {name}` shows:\n  {example}"
