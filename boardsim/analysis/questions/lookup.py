"""Finding the question that was asked for: a file, a name, or someone's own words."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from boardsim.analysis.questions.file_keys import OneCardForm
from boardsim.analysis.questions.question import Question
from boardsim.analysis.questions.question_file import read_question, typed_question
from boardsim.analysis.questions.text_matching import guess, other_words
from boardsim.analysis.questions.typed_words import NamedCard, named_card, player_count
from boardsim.engine.model.game import Game
from boardsim.engine.model.registry import game_argument, has_argument
from boardsim.engine.model.rule_options import Rules, cards_under, find_rules
from boardsim.engine.model.terms import CardFace
from boardsim.errors import BoardsimError
from boardsim.files.forms import plain_word, read_form
from boardsim.files.text import read_toml
from boardsim.shell_quoting import command_line

_DESIGN = {
    name: Path(__file__).with_name("designer") / f"{name}.toml"
    for name in ("seat-order", "length", "comebacks", "luck-or-skill", "card-values")
}


def built_in_questions(game: Game) -> dict[str, Path]:
    """Returns the questions that have a meaning for a game."""
    meaningless = {None: [], 1: ["card-values", "seat-order", "comebacks"]}.get(game.teams, ["card-values"])
    return {name: path for name, path in _known_questions(game).items() if name not in meaningless}


def _known_questions(game: Game) -> dict[str, Path]:
    """The game's own, and then the designer's. A game's file takes the place of one of those that has its name.

    One that has no meaning for a game of teams is still known, so that whoever asks it is told why.
    """
    own = {path.stem: path for path in sorted(game.questions.glob("*.toml"))} if game.questions else {}
    suited = (name for name in _DESIGN if name in own or name != "card-values" or game.gifts)
    designers = {name: own.pop(name, _DESIGN[name]) for name in list(suited)}
    return own | designers


def wordings(game: Game) -> dict[str, list[str]]:
    """Each question's title, and the other ways to ask it. A game's own file adds to a designer's question's."""
    found = {}
    for name, path in _known_questions(game).items():
        tables = map(read_toml, dict.fromkeys([path, _DESIGN.get(name, path)]))
        texts = (
            text
            for table in tables
            for text in (table.get("title", name), *table.get("also_asked", []), *table.get("other_side", []))
        )
        found[name] = list(dict.fromkeys(texts))
    return found


def titles(game: Game) -> dict[str, str]:
    return {name: read_toml(path).get("title", name) for name, path in built_in_questions(game).items()}


def find_question(
    game: Game,
    asked: str | os.PathLike[str],
    code: Sequence[Path] = (),
    folder: Path | None = None,
    rules: Rules | None = None,
) -> Question:
    if isinstance(asked, os.PathLike) or asked.strip().lower().endswith(".toml"):
        return read_question(game, (folder or Path()) / (asked.strip() if isinstance(asked, str) else asked), code)
    paths = _known_questions(game)
    if (name := plain_word(asked).replace("_", "-")) in paths:
        return read_question(game, paths[name], code)
    words, players = player_count(asked)
    typed: dict[str, Any] = {
        "typed": " ".join(asked.split())[:200],
        "asked_players": None if players is None else game.check_players(players),
    }
    cards = cards_under(game, rules or find_rules(game))
    forms = [read_form(OneCardForm, each) for path in paths.values() if (each := read_toml(path).get("one_card"))]
    card, found = named_card(words, cards, forms), guess(words, wordings(game), _game_words(game, cards))
    if card:
        other = found.name or _question_with_the_word(game, card.name)
        if card.has_verb or not other:
            return replace(_about_a_card(game, card), **typed)
        raise BoardsimError(
            f"{asked[:80]!r} could be about the card {card.name}, or be the question {other}. Ask for "
            f"{other}, or {card.form.title.replace('{}', card.name)!r}."
        )
    if found.name:
        is_reversed = found.phrase in read_toml(paths[found.name]).get("other_side", [])
        return replace(read_question(game, paths[found.name], code), is_reversed=is_reversed, **typed)
    known = titles(game)
    nearest = [f"  {name}: {known[name]}" for name in found.nearest if name in known]
    others = ", ".join(name for name in known if name not in found.nearest)
    lines = [f"Not sure which question {asked[:80]!r} is."]
    if nearest:
        lines += ["The nearest are:", *nearest]
    if others:
        lines.append(f"{'Or' if nearest else 'You can'} choose from: {others}.")
    raise BoardsimError("\n".join([*lines, _own_form(game)]))


def _question_with_the_word(game: Game, name: str) -> str | None:
    """Finds a question that is not about cards, but that uses a card's name, as camping uses "tent"."""
    paths = _known_questions(game)
    for question, texts in wordings(game).items():
        if "one_card" not in read_toml(paths[question]) and any(other_words(each, name) is not None for each in texts):
            return question
    return None


def _game_words(game: Game, cards: Sequence[CardFace]) -> list[str]:
    """Returns the names of things in the game: its cards, and the words that its terms go by."""
    words = [word for each in game.quantities.values() for word in each.words if word != "none"]
    return [*words, *(each.title for each in cards if each.group)]


def _about_a_card(game: Game, card: NamedCard) -> Question:
    form, ids = card.form, ", ".join(f'"{each.id}"' for each in card.cards)
    texts = {"title": form.title.replace("{}", card.name), "say": form.say.replace("{}", card.name)}
    question = typed_question(game, form.do.replace("{}", ids), None, None, **texts)
    return replace(question, name=plain_word(card.name).replace("_", "-"))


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
