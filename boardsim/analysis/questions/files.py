"""Question files: finding one, and checking all of it before a game is played. docs/questions.md has the format."""

import os
import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from boardsim.analysis.questions.form import QuestionForm, Why
from boardsim.analysis.sweep import Point, grid_points
from boardsim.engine.model.game import Game, check_players
from boardsim.engine.model.rules import Rules, find_rules
from boardsim.engine.model.strategy import Player, bind, parameters_of
from boardsim.engine.players.specs import find_player
from boardsim.errors import BoardsimError, unknown
from boardsim.inputs.forms import plain_word, read_form
from boardsim.inputs.text import located, read_toml

_FILLER = re.compile(r"\b(an?|and|are|do|does|for|i|in|is|it|me|my|of|on|or|should|the|to|what|when|which)\b")


@dataclass(frozen=True)
class Question:
    name: str
    form: QuestionForm
    with_habit: Player
    without: Player
    field: Player
    points: list[Point]
    wording: dict[str, str]
    players: list[int]
    fields: list[Player]
    baselines: list[Player]
    pairs: list[tuple[str, Player, Player]]
    rules: list[tuple[str, Rules]]
    why: list[Why]


def built_in_questions(game: Game) -> dict[str, Path]:
    return {path.stem: path for path in sorted(game.questions.glob("*.toml"))} if game.questions else {}


def titles(game: Game) -> dict[str, str]:
    return {name: read_toml(path)["title"] for name, path in built_in_questions(game).items()}


def find_question(game: Game, asked: str | os.PathLike[str], folder: Path | None = None) -> Question:
    """From a file, a built-in question's name, or the question as someone typed it."""
    if isinstance(asked, os.PathLike) or asked.lower().endswith(".toml"):
        return read_question(game, (folder or Path()) / asked)
    paths = built_in_questions(game)
    if not paths:
        raise BoardsimError(f"{game.title} has no built-in questions. Give a .toml file.")
    if (name := plain_word(asked).replace("_", "-")) in paths:
        return read_question(game, paths[name])
    fits = {name: _fit(asked, name, read_toml(path)) for name, path in paths.items()}
    best, runner_up = [*sorted(fits.values(), reverse=True), 0.0, 0.0][:2]
    if best > 0.5 and best - runner_up >= 0.2:
        return read_question(game, paths[max(fits, key=fits.__getitem__)])
    choices = ", ".join(sorted(fits, key=lambda name: -fits[name]))
    raise BoardsimError(f"Not sure which question {asked[:80]!r} is. Give a .toml file, or choose from: {choices}.")


def _fit(asked: str, name: str, table: dict[str, Any]) -> float:
    """The share of the asked words that the question uses, allowing for endings and slips."""

    def words(text: str) -> set[str]:
        return {re.sub(r"(ing|ed|es|s|e)$", "", word) for word in re.findall(r"[a-z]+", _FILLER.sub("", text.lower()))}

    known, typed = words(" ".join([name, table["title"], *table.get("also_asked", [])])), words(asked[:300])
    found = [word for word in typed if any(SequenceMatcher(None, word, other).ratio() >= 0.8 for other in known)]
    return len(found) / max(len(typed), 1)


def read_question(game: Game, path: Path) -> Question:
    table = read_toml(path)
    with located(path):
        form = read_form(QuestionForm, table)
        if form.game and plain_word(form.game) != plain_word(game.name):
            raise BoardsimError(f"game: This question is for {form.game}, not for {game.name}.")
        _check_kind(game, form)
        return _resolve(game, form, path)


def _check_kind(game: Game, form: QuestionForm) -> None:
    if form.kind == "habit" and not (form.with_habit and form.without):
        raise BoardsimError(f"{'without' if form.with_habit else 'with'} is missing: name the strategy.")
    if form.kind == "card_values" and game.gifts is None:
        raise BoardsimError(f"kind: {game.title} has no cards to hand out.")
    if form.kind != "habit":
        usable = {"game", "title", "kind", "also_asked", "field"}
        if form.kind == "seat_order":
            usable.add("conditions")
        unused = sorted(form.model_fields_set - usable)
        unused += [f"conditions {key}" for key in ("baselines", "pairs") if getattr(form.conditions, key)]
        if unused:
            raise BoardsimError(f"{unused[0].removesuffix('_habit')}: A {form.kind} question has no use for it.")


def _resolve(game: Game, form: QuestionForm, path: Path) -> Question:
    def player(key: str, text: str | None) -> Player:
        with located(key):
            return find_player(game, text or game.baseline, path.parent)

    with_habit = player("with", form.with_habit)
    without = player("without", form.without)
    conditions = form.conditions
    spelled = {plain_word(name): name for name in parameters_of(with_habit)}
    with located("settings"):
        points = grid_points({spelled.get(plain_word(name), name): values for name, values in form.settings.items()})
        for point in points:
            bind(with_habit, point)
    wording = {spelled.get(plain_word(name), name): text for name, text in form.wording.items()}
    if strays := [name for name in wording if name not in points[0]]:
        raise BoardsimError(f"wording: {unknown('setting', strays[0], points[0])}")
    with located("conditions players"):
        every = range(game.min_players, game.layout.max_players + 1)
        players = [check_players(game, each) for each in (every if conditions.players is None else conditions.players)]
    with located("conditions rules"):
        readings = [(each, find_rules(game, each, folder=path.parent)) for each in conditions.rules]
    measures = ["score", *game.layout.measures]
    named = [name for why in form.why for name in (why.measure, why.per) if name]
    if strays := [name for name in named if plain_word(name) not in measures]:
        raise BoardsimError(f"why: {unknown('measure', strays[0], measures)}")
    why = [
        each.model_copy(update={"measure": plain_word(each.measure), "per": each.per and plain_word(each.per)})
        for each in form.why
    ]
    return Question(
        name=path.stem,
        form=form,
        with_habit=with_habit,
        without=without,
        field=player("field", form.field or form.without),
        points=points,
        wording=wording,
        players=players,
        fields=[player("conditions fields", each) for each in conditions.fields],
        baselines=[player("conditions baselines", each) for each in conditions.baselines],
        pairs=[
            (
                each.label,
                player("conditions pairs with", each.with_habit),
                player("conditions pairs without", each.without),
            )
            for each in conditions.pairs
        ],
        rules=[(f"the {each} rules" if isinstance(each, str) else str(rules), rules) for each, rules in readings],
        why=why or [Why(label=name.replace("_", " "), measure=name) for name in measures],
    )
