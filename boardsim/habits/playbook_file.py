"""Reads and writes playbook files. docs/habits.md has the format."""

import json
import math
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import pydantic

from boardsim.engine.model.game import Game
from boardsim.engine.model.rule_options import find_rules
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.checks.strategy_check import StrategyWarning
from boardsim.errors import BoardsimError
from boardsim.files.forms import Form, plain_keys, read_form
from boardsim.files.text import located, read_toml
from boardsim.habits.expressions import reads_move
from boardsim.habits.habit import Habit, HabitForm, read_habit, spell_points
from boardsim.habits.line import Line, prices_in, subject_of
from boardsim.habits.line_words import sentence_for
from boardsim.habits.listed_price import ListedPrice, read_price
from boardsim.habits.playbook import MadeFor, Playbook
from boardsim.habits.step import Step, StepForm, read_step


class PlaybookForm(Form):
    game: str | None = None
    title: str | None = None
    players: int | None = None
    rules: Any = None
    base: str | None = None
    habit: list[HabitForm] = pydantic.Field(default_factory=list)
    step: list[StepForm] = pydantic.Field(default_factory=list)
    prices: dict[str, Any] = pydantic.Field(default_factory=dict)

    @pydantic.field_validator("habit", "step", mode="before")
    @classmethod
    def _one_is_a_list(cls, value: Any) -> Any:
        return [value] if isinstance(value, Mapping) else value


def is_playbook(table: Mapping[str, Any]) -> bool:
    """Tells a playbook's keys from a question's, whose `habit` is text."""
    keys = plain_keys(table)
    return any(isinstance(keys.get(each), list | Mapping) for each in ("habit", "step", "prices"))


def read_playbook(game: Game, path: Path, find_base: Callable[[str], Player]) -> Playbook:
    content, place = read_toml(path), f"{path}: "
    with located(path):
        form = read_form(PlaybookForm, content)
        if form.game and not game.goes_by(form.game):
            raise BoardsimError(f"game: This playbook is for {form.game}, not for {game.name}.")
        if not (form.habit or form.step or form.prices or form.base):
            raise BoardsimError("It has no [[habit]], [[step]] or [prices].")
        with located("base"):
            base = find_base(form.base or game.baseline)
        lines: list[Line] = [
            *(read_step(each, game, f"step {number} ", place) for number, each in enumerate(form.step, 1)),
            *(read_price(text, value, game.quantities, place) for text, value in form.prices.items()),
            *(
                read_habit(each, game.quantities, f"habit {number} ", place)
                for number, each in enumerate(form.habit, 1)
            ),
        ]
        made_for = _made_for(game, form, path.parent)
    for line in lines:
        if not any(map(reads_move, line.test.clauses if isinstance(line, Step) else line.clauses)):
            where = subject_of(line).place
            notice = f"{where} says nothing about the move, so it favors all moves alike and changes nothing."
            warnings.warn(f"{notice} {_how_to_mend(line)}", StrategyWarning, stacklevel=2)
    return Playbook(base, lines, path, made_for=made_for)


def _made_for(game: Game, form: PlaybookForm, folder: Path) -> MadeFor | None:
    if form.players is None and form.rules is None:
        return None
    with located("players"):
        players = None if form.players is None else game.check_players(form.players)
    with located("rules"):
        return MadeFor(players, find_rules(game, form.rules, folder=folder))


def _how_to_mend(line: Line) -> str:
    if isinstance(line, ListedPrice):
        return "Multiply it by a term of the move."
    return f"Put the situation in `when`, and the moves in `{line.way if isinstance(line, Step) else 'do'}`."


def playbook_text(game: Game, playbook: Playbook, heading: str) -> str:
    """Returns a file's content.

    Generated sentences are comments, so that none goes stale in `say` when a line is edited.
    """
    rows = [f"# {' '.join(heading.split())}", f"game = {_toml(game.name)}"]
    if playbook.made_for:
        rows.append(f"players = {playbook.made_for.players}")
        if changed := playbook.made_for.rules.changed:
            options = ", ".join(f"{key} = {_toml('none' if each is None else each)}" for key, each in changed.items())
            rows.append(f"rules = {{ {options} }}")
    rows.append(f"base = {_toml(str(playbook.base))}")
    for line in playbook.lines:
        if not isinstance(line, ListedPrice):
            rows += ["", *([] if line.say else [f"# {sentence_for(line)}"]), *_table(line)]
    if prices := prices_in(playbook.lines):
        rows += ["", "[prices]", *map(_entry, prices)]
    return "\n".join(rows) + "\n"


def _table(line: Habit | Step) -> list[str]:
    when = line.when.text if line.when else None
    keys: dict[str, str | None]
    if isinstance(line, Step):
        keys = {
            "say": line.say,
            "decision": line.decision and line.decision.name,
            "when": when,
            line.way: line.test.text,
        }
        return ["[[step]]", *(f"{key} = {_toml(value)}" for key, value in keys.items() if value)]
    keys, points = {"say": line.say, "do": line.do.text, "when": when}, spell_points(line.points)
    rows = [f"{key} = {_toml(value)}" for key, value in keys.items() if value]
    return ["[[habit]]", *rows, f"points = {points if math.isfinite(line.points) else _toml(points)}"]


def _entry(price: ListedPrice) -> str:
    points = spell_points(price.points)
    value = f"{{ price = {points}, say = {_toml(price.say)} }}" if price.say else points
    return f"{_toml(price.of.text)} = {value}"


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
