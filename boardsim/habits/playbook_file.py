"""Reads and writes playbook files. docs/habits.md has the format.

The functions that read one line take a `key`, such as "habit 2 ", which begins their errors. They also take a `place`,
which names the file in the errors that show only in play.
"""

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
from boardsim.engine.model.terms import Quantity
from boardsim.engine.play.checks.strategy_check import StrategyWarning
from boardsim.errors import BoardsimError, suggest
from boardsim.files.forms import Form, named, plain_keys, plain_word, read_form
from boardsim.files.text import located, read_toml
from boardsim.habits.expression_reader import read_amount, read_condition
from boardsim.habits.expressions import about_the_move
from boardsim.habits.lines import (
    AVOID,
    MOST_POINTS,
    POINTS_BY_WORD,
    PREFER,
    WAYS,
    ChecklistStep,
    DecisionKind,
    Habit,
    Line,
    ListedPrice,
    decision_kinds,
    prices_in,
    spell_points,
    subject_of,
)
from boardsim.habits.playbook import MadeFor, Playbook
from boardsim.habits.sentences import sentence_for


class HabitForm(Form):
    do: str
    when: str | None = None
    points: Any
    say: str | None = None


class StepForm(Form):
    decision: str | None = None
    when: str | None = None
    prefer: str | None = None
    avoid: str | None = None
    least: str | None = None
    most: str | None = None
    say: str | None = None


class _WordedPrice(Form):
    price: Any
    say: str | None = None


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
        """Accepts a single `[habit]` or `[step]`, where a list with double brackets is expected."""
        return [value] if isinstance(value, Mapping) else value


# ---- reading


def is_playbook(table: Mapping[str, Any]) -> bool:
    """Says whether a file's content is a playbook. A question's file may have a `habit` too, but there it is text."""
    keys = plain_keys(table)
    return any(isinstance(keys.get(key), list | Mapping) for key in ("habit", "step", "prices"))


def read_playbook(game: Game, path: Path, find_base: Callable[[str], Player]) -> Playbook:
    """Reads and checks a playbook file. `find_base` turns the strategy string under `base` into a player."""
    content = read_toml(path)
    with located(path):
        form = read_form(PlaybookForm, content)
        if form.game and not game.goes_by(form.game):
            raise BoardsimError(f"game: This playbook is for {form.game}, not for {game.name}.")
        if not (form.habit or form.step or form.prices or form.base):
            raise BoardsimError("It has no [[habit]], [[step]] or [prices].")
        with located("base"):
            base = find_base(form.base or game.baseline)
        lines = _read_lines(form, game, place=f"{path}: ")
        made_for = _read_made_for(form, game, path.parent)
    for line in lines:
        if not about_the_move(line.test.clauses if isinstance(line, ChecklistStep) else line.clauses):
            where = subject_of(line).place
            notice = f"{where} says nothing about the move, so it favors all moves alike and changes nothing."
            warnings.warn(f"{notice} {_how_to_mend(line)}", StrategyWarning, stacklevel=2)
    return Playbook(base, lines, path, made_for=made_for)


def _read_lines(form: PlaybookForm, game: Game, place: str) -> list[Line]:
    """Returns a file's steps, then its prices, then its habits."""
    lines: list[Line] = []
    for number, step in enumerate(form.step, 1):
        lines.append(_read_step(step, game, f"step {number} ", place))
    for amount, price in form.prices.items():
        lines.append(_read_price(amount, price, game.quantities, place))
    for number, habit in enumerate(form.habit, 1):
        lines.append(read_habit(habit, game.quantities, f"habit {number} ", place))
    return lines


def read_habit(form: HabitForm, terms: Mapping[str, Quantity], key: str, place: str) -> Habit:
    """Reads and checks one habit, from a file or from a strategy string."""
    do = read_condition(form.do, terms, f"{key}do", place)
    when = read_condition(form.when, terms, f"{key}when", place) if form.when else None
    points = _read_points(form.points, f"{key}points", offers_words=True)
    return Habit(do, when, points, form.say or None)


def _read_step(form: StepForm, game: Game, key: str, place: str) -> ChecklistStep:
    """Reads and checks one step, which must have just one of `prefer`, `avoid`, `least` and `most`."""
    ways = [way for way in WAYS if getattr(form, way) is not None]
    if len(ways) != 1:
        problem = f"has both {ways[0]} and {ways[1]}. Give each a [[step]] of its own" if ways else "does nothing"
        raise BoardsimError(f"{key}{problem}. A step has one of prefer, avoid, least and most.")
    (way,) = ways
    read_test = read_condition if way in (PREFER, AVOID) else read_amount
    test = read_test(getattr(form, way), game.quantities, f"{key}{way}", place)
    when = read_condition(form.when, game.quantities, f"{key}when", place) if form.when else None
    return ChecklistStep(way, test, when, _read_decision(form.decision, game, f"{key}decision"), form.say or None)


def _read_decision(name: str | None, game: Game, key: str) -> DecisionKind | None:
    """Returns the game's kind of decision that a step names, or None if it names none."""
    kinds = {kind.name: kind for kind in decision_kinds(game)}
    if not name:
        return None
    with located(key):
        if not kinds:
            raise BoardsimError(f"{game.title} names no kinds of decision. Use when.")
        return kinds[named("kind of decision", name, kinds)]


def _read_price(amount: str, value: object, terms: Mapping[str, Quantity], place: str) -> ListedPrice:
    """Reads one entry `amount = value` of `[prices]`, whose value is a number or a table with `price` and `say`."""
    key = f'prices "{amount[:60]}"'
    of = read_amount(amount, terms, key, place)
    with located(key):
        form = read_form(_WordedPrice, value if isinstance(value, Mapping) else {"price": value})
    points = _read_points(form.price, key, offers_words=False)
    if math.isinf(points):
        raise BoardsimError(f"{key} must be a number. For always or never, use a [[step]] with prefer or avoid.")
    return ListedPrice(of, points, form.say or None)


def _read_points(value: object, key: str, *, offers_words: bool) -> float:
    """Reads a number, which may be given as text, or "always" or "never".

    With `offers_words`, an error mentions those two words.
    """
    or_words = ', "always" or "never"' if offers_words else ""
    if isinstance(value, str):
        if plain_word(value) in POINTS_BY_WORD:
            return POINTS_BY_WORD[plain_word(value)]
        try:
            value = float(value.replace("\N{MINUS SIGN}", "-"))
        except ValueError:
            hint = f" {suggest(value, POINTS_BY_WORD)}" if offers_words else ""
            raise BoardsimError(f"{key} must be a number{or_words}, not {value!r:.60}.{hint}") from None
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= MOST_POINTS:
        return float(value)
    raise BoardsimError(f"{key} must be a number of at most a billion{or_words}, not {value!r:.30}.")


def _read_made_for(form: PlaybookForm, game: Game, folder: Path) -> MadeFor | None:
    """Returns the player count and the rules that a file says it is for, or None if it names neither."""
    if form.players is None and form.rules is None:
        return None
    with located("players"):
        players = None if form.players is None else game.check_players(form.players)
    with located("rules"):
        return MadeFor(players, find_rules(game, form.rules, folder=folder))


def _how_to_mend(line: Line) -> str:
    """Returns advice for a line that says nothing about the move."""
    if isinstance(line, ListedPrice):
        return "Multiply it by a term of the move."
    key = line.way if isinstance(line, ChecklistStep) else "do"
    return f"Put the situation in `when`, and the moves in `{key}`."


# ---- writing


def playbook_text(game: Game, playbook: Playbook, heading: str) -> str:
    """Returns the content of a playbook's file, with `heading` as a comment on top.

    A generated sentence is written as a comment rather than as `say`, where it would go stale if the line is edited.
    """
    rows = [f"# {' '.join(heading.split())}", f"game = {_toml(game.name)}"]
    if playbook.made_for:
        rows += _made_for_rows(playbook.made_for)
    rows.append(f"base = {_toml(str(playbook.base))}")
    for line in playbook.lines:
        if isinstance(line, ListedPrice):
            continue
        rows.append("")
        if not line.say:
            rows.append(f"# {sentence_for(line)}")
        rows += _step_rows(line) if isinstance(line, ChecklistStep) else _habit_rows(line)
    if prices := prices_in(playbook.lines):
        rows += ["", "[prices]"]
        rows += [_price_row(price) for price in prices]
    return "\n".join(rows) + "\n"


def _made_for_rows(made_for: MadeFor) -> list[str]:
    """Returns a row for the player count, and one for the rule options that differ from the standard, if any do."""
    rows = [f"players = {made_for.players}"]
    if changed := made_for.rules.changed:
        options = [f"{name} = {_toml('none' if value is None else value)}" for name, value in changed.items()]
        rows.append(f"rules = {{ {', '.join(options)} }}")
    return rows


def _step_rows(step: ChecklistStep) -> list[str]:
    texts = {
        "say": step.say,
        "decision": step.decision.name if step.decision else None,
        "when": step.when.text if step.when else None,
        step.way: step.test.text,
    }
    return ["[[step]]", *_text_rows(texts)]


def _habit_rows(habit: Habit) -> list[str]:
    texts = {"say": habit.say, "do": habit.do.text, "when": habit.when.text if habit.when else None}
    points = spell_points(habit.points)
    if not math.isfinite(habit.points):
        points = _toml(points)  # "always" and "never" need quotes
    return ["[[habit]]", *_text_rows(texts), f"points = {points}"]


def _text_rows(texts: Mapping[str, str | None]) -> list[str]:
    """Returns a row `key = "text"` for each key that has a text."""
    return [f"{key} = {_toml(text)}" for key, text in texts.items() if text]


def _price_row(price: ListedPrice) -> str:
    points = spell_points(price.points)
    value = f"{{ price = {points}, say = {_toml(price.say)} }}" if price.say else points
    return f"{_toml(price.of.text)} = {value}"


def _toml(value: object) -> str:
    """Spells a text, a number or a flag for TOML, which spells those as JSON does."""
    return json.dumps(value, ensure_ascii=False)
