"""Reads and writes playbook files. docs/habits.md has the format."""

import json
import math
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pydantic

from boardsim.engine.model.game import Game
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.checks.strategy_check import StrategyWarning
from boardsim.errors import BoardsimError
from boardsim.files.forms import Form, read_form
from boardsim.files.text import located, read_toml
from boardsim.habits.expressions import reads_move
from boardsim.habits.habit import Habit, HabitForm, read_habit, spell_points
from boardsim.habits.playbook import Playbook
from boardsim.habits.sentences import instruction


class PlaybookForm(Form):
    game: str | None = None
    title: str | None = None
    base: str | None = None
    habit: list[HabitForm] = pydantic.Field(default_factory=list)

    @pydantic.field_validator("habit", mode="before")
    @classmethod
    def _one_is_a_list(cls, value: Any) -> Any:
        return [value] if isinstance(value, Mapping) else value


def read_playbook(game: Game, path: Path, find_base: Callable[[str], Player]) -> Playbook:
    content = read_toml(path)
    with located(path):
        form = read_form(PlaybookForm, content)
        if form.game and not game.goes_by(form.game):
            raise BoardsimError(f"game: This playbook is for {form.game}, not for {game.name}.")
        if not form.habit and not form.base:
            raise BoardsimError("It has no [[habit]].")
        with located("base"):
            base = find_base(form.base or game.baseline)
        habits = [
            read_habit(each, game.quantities, f"habit {number} ", f"{path}: ")
            for number, each in enumerate(form.habit, 1)
        ]
    for habit in habits:
        if not any(map(reads_move, habit.clauses)):
            notice = f"{habit.do.place} says nothing about the move, so it favors all moves alike and changes nothing."
            warnings.warn(
                f"{notice} Put the situation in `when`, and the moves in `do`.", StrategyWarning, stacklevel=2
            )
    return Playbook(base, habits, path)


def playbook_text(game: Game, base: Player, habits: Sequence[Habit], heading: str) -> str:
    """Returns a file's content.

    Generated sentences are comments, so that none goes stale in `say` when a line is edited.
    """

    def quoted(text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    lines = [f"# {' '.join(heading.split())}", f"game = {quoted(game.name)}", f"base = {quoted(str(base))}"]
    for habit in habits:
        lines += (
            ["", "[[habit]]", f"say = {quoted(habit.say)}"]
            if habit.say
            else ["", f"# {instruction(habit)}", "[[habit]]"]
        )
        lines += [f"{key} = {quoted(each.text)}" for key, each in zip(("do", "when"), habit.conditions, strict=False)]
        points = spell_points(habit.points)
        lines.append(f"points = {points if math.isfinite(habit.points) else quoted(points)}")
    return "\n".join(lines) + "\n"
