"""Finding the question that was asked for: a file, a name, or someone's own words."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from boardsim.analysis.questions.question import Question
from boardsim.analysis.questions.question_file import read_question
from boardsim.analysis.questions.text_matching import guess
from boardsim.engine.model.game import Game
from boardsim.engine.model.registry import game_argument, has_argument
from boardsim.errors import BoardsimError
from boardsim.files.forms import plain_word
from boardsim.files.text import read_toml
from boardsim.shell_quoting import command_line

_DESIGN = {
    name: Path(__file__).with_name("designer") / f"{name}.toml"
    for name in ("seat-order", "length", "comebacks", "luck-or-skill", "card-values")
}


def built_in_questions(game: Game) -> dict[str, Path]:
    """The game's own, and then the designer's. A game's file takes the place of one of those that has its name."""
    own = {path.stem: path for path in sorted(game.questions.glob("*.toml"))} if game.questions else {}
    info = {name: own.pop(name, path) for name, path in _DESIGN.items() if name in own or _suits(game, name)}
    return own | info


def _suits(game: Game, name: str) -> bool:
    return name != "card-values" or game.gifts is not None


def wordings(game: Game) -> dict[str, list[str]]:
    """Each question's title, and the other ways to ask it. A game's own file adds to a designer's question's."""
    found = {}
    for name, path in built_in_questions(game).items():
        tables = map(read_toml, dict.fromkeys([path, _DESIGN.get(name, path)]))
        texts = (text for table in tables for text in (table.get("title", name), *table.get("also_asked", [])))
        found[name] = list(dict.fromkeys(texts))
    return found


def titles(game: Game) -> dict[str, str]:
    return {name: read_toml(path).get("title", name) for name, path in built_in_questions(game).items()}


def find_question(
    game: Game, asked: str | os.PathLike[str], code: Sequence[Path] = (), folder: Path | None = None
) -> Question:
    if isinstance(asked, os.PathLike) or asked.strip().lower().endswith(".toml"):
        return read_question(game, (folder or Path()) / (asked.strip() if isinstance(asked, str) else asked), code)
    paths = built_in_questions(game)
    if (name := plain_word(asked).replace("_", "-")) in paths:
        return read_question(game, paths[name], code)
    known = titles(game)
    found = guess(asked, wordings(game))
    if found.name:
        return replace(read_question(game, paths[found.name], code), typed=" ".join(asked.split())[:200])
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
    terms = list(game.quantities.values())
    move = next((each for each in terms if each.of_move), None)
    view = next((each for each in terms if each.term.situation and not each.of_move), game.quantities["turns"])
    if move is None:
        do = "MOVES"
    elif move.words:
        do = f"{move.name} == {[*move.words][min(2, len(move.words) - 1)]}"
    else:
        do = move.name if move.kind is bool else f"{move.name} > 0"
    example = command_line(["boardsim", "ask", name, "--do", do, "--when", f"{view.name} <= 2"])
    return f"Ask about any other habit like this, with the terms that `boardsim list {name}` shows:\n  {example}"
