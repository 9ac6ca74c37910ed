"""Finding the question that was asked for: a file, a name, or someone's own words."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from boardsim.analysis.questions.file_keys import OneCardForm
from boardsim.analysis.questions.question_file import read_question, typed_question
from boardsim.analysis.questions.text_matching import LIKELY_SLIP, nearest, other_words, stems_of, typed_stems
from boardsim.analysis.questions.typed_words import NamedCard, named_card, player_count
from boardsim.analysis.questions.unclear import UnclearQuestion
from boardsim.engine.model.game import Game
from boardsim.engine.model.rule_options import Rules, cards_under, find_rules
from boardsim.errors import BoardsimError
from boardsim.files.forms import plain_word, read_form
from boardsim.files.text import read_toml
from boardsim.findings.question import Question

MOST_OFFERED = 3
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


class Phrases(NamedTuple):
    """Holds the ways to put one question, the ways to ask its other side, and what is only related to it."""

    same: list[str]
    other_side: list[str]
    related: list[str]


def phrases_of(game: Game) -> dict[str, Phrases]:
    """Returns each question's phrases by its name. A game's own file adds to a designer's question's."""
    found = {}
    for name, path in _known_questions(game).items():
        phrases = found[name] = Phrases([], [], [name])
        for table in map(read_toml, dict.fromkeys([path, _DESIGN.get(name, path)])):
            phrases.same.extend([table.get("title", name), *table.get("also_asked", [])])
            phrases.other_side.extend(table.get("other_side", []))
            phrases.related.extend([*table.get("related", []), table.get("habit", ""), table.get("say", "")])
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
    asked_players = None if players is None else game.check_players(players)
    question = _in_their_words(game, words, rules or find_rules(game), code)
    if question is None:
        raise UnclearQuestion(game, asked, _offered(game, words), asked_players)
    return replace(question, typed=" ".join(asked.split())[:200], asked_players=asked_players or question.asked_players)


def _in_their_words(game: Game, words: str, rules: Rules, code: Sequence[Path]) -> Question | None:
    """Returns the one question of which the words are a phrasing, or else the one about a card that they name."""
    paths, known = _known_questions(game), phrases_of(game)
    asked = typed_stems(words, [text for phrases in known.values() for text in (*phrases.same, *phrases.other_side)])
    same = [name for name, phrases in known.items() if asked in map(stems_of, phrases.same)]
    other_side = [name for name, phrases in known.items() if asked in map(stems_of, phrases.other_side)]
    if asked and len(names := {*same, *other_side}) == 1:
        return replace(read_question(game, paths[names.pop()], code), is_reversed=not same)

    tables = {name: read_toml(path) for name, path in paths.items()}
    forms = [read_form(OneCardForm, table["one_card"]) for table in tables.values() if "one_card" in table]
    card = named_card(words, cards_under(game, rules), forms)
    if card is None:
        return None
    for name, phrases in known.items():
        uses_the_name = any(other_words(text, card.name) is not None for text in phrases.same)
        if uses_the_name and not card.has_verb and "one_card" not in tables[name]:  # as camping does with "tent"
            raise BoardsimError(
                f"{words[:80]!r} could be about the card {card.name}, or be the question {name}. Ask for "
                f"{name}, or {card.form.title.replace('{}', card.name)!r}."
            )
    return _about_a_card(game, card)


def _offered(game: Game, words: str) -> dict[str, str]:
    """Returns the titles of the questions that are nearest to some words, by their names."""
    known = titles(game)
    texts = {
        name: [text for kind in phrases for text in kind] for name, phrases in phrases_of(game).items() if name in known
    }
    asked = typed_stems(words, [text for of_a_question in texts.values() for text in of_a_question], LIKELY_SLIP)
    return {name: known[name] for name in nearest(asked, texts)[:MOST_OFFERED]}


def _about_a_card(game: Game, card: NamedCard) -> Question:
    form, ids = card.form, ", ".join(f'"{face.id}"' for face in card.cards)
    texts = {"title": form.title.replace("{}", card.name), "say": form.say.replace("{}", card.name)}
    question = typed_question(game, form.do.replace("{}", ids), None, None, **texts)
    return replace(question, name=plain_word(card.name).replace("_", "-"))
