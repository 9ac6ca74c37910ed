"""Question files: checking all of one before a game is played. docs/questions.md has the format."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from boardsim.analysis.questions.file_keys import ChoiceForm, QuestionForm, Why
from boardsim.analysis.questions.question import (
    Choice,
    DesignSubject,
    HabitSubject,
    PairSubject,
    PlanSubject,
    Question,
    RankingSubject,
    Rest,
    Subject,
)
from boardsim.analysis.sweep import grid_points
from boardsim.engine.model.game import Game
from boardsim.engine.model.rule_options import find_rules
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity
from boardsim.english import lower
from boardsim.errors import BoardsimError, unknown
from boardsim.files.forms import named, plain_keys, plain_word, read_form
from boardsim.files.text import located, read_toml
from boardsim.habit_search.conditions import plain_terms
from boardsim.habits.expression_reader import read_condition
from boardsim.habits.lines import Habit
from boardsim.habits.playbook import Playbook
from boardsim.habits.playbook_file import is_playbook
from boardsim.habits.sentences import in_first_person, order
from boardsim.players.strategy_strings import find_player

_COMMON = {"game", "title", "kind", "also_asked", "other_side", "one_card", "field"}
_KEYS = {
    "do": {
        "do",
        "when",
        "say",
        "habit",
        "situations",
        "base",
        "against",
        "alternative",
        "option",
        "moments",
        "plan",
        "conditions",
        "why",
    },
    "with": {"with_habit", "without", "habit", "instead", "say", "settings", "wording", "strong", "conditions", "why"},
    "ranking": {"do", "when", "say", "base", "rank"},
    "seat_order": {"conditions"},
    "length": {"conditions"},
    "comebacks": set(),
    "luck_or_skill": set(),
    "card_values": set(),
}
_SPELLED = {"with_habit": "with", "alternative": "or"}


def read_question(game: Game, path: Path, code: Sequence[Path] = ()) -> Question:
    table = read_toml(path)
    with located(path):
        is_a_plan = is_playbook(table)
    if is_a_plan:
        return _plan(game, path, plain_keys(table), code)
    with located(path):
        return _Reader(game, read_form(QuestionForm, table), path, code).question()


def typed_question(game: Game, do: str, when: str | None, base: Player | None, **more: str) -> Question:
    """Makes a question of `ask`'s arguments. `more` has any other keys."""
    form = read_form(QuestionForm, {"do": do, **more} | ({} if when is None else {"when": when}))
    return _Reader(game, form, None, (), base).question()


def _plan(game: Game, path: Path, table: Mapping[str, Any], code: Sequence[Path]) -> Question:
    playbook = find_player(game, path.name, code, path.parent)
    assert isinstance(playbook, Playbook)
    if not playbook.lines:
        raise BoardsimError(f"{path} has no [[habit]], [[step]] or price to ask about.")
    noun = "habit" if playbook.lines == playbook.habits else "line"
    title = table.get("title") or f"What is each {noun} of {path.name} worth?"
    baseline = find_player(game, game.baseline)
    return Question(path.stem, title, PlanSubject(playbook), baseline, game.player_counts, [], [], [], [])


class _Reader:
    def __init__(
        self, game: Game, form: QuestionForm, path: Path | None, code: Sequence[Path], base: Player | None = None
    ) -> None:
        self._game, self._form, self._path, self._given_base = game, form, path, base
        self._folder, self._code = path.parent if path else Path(), code

    def question(self) -> Question:
        game, form, conditions = self._game, self._form, self._form.conditions
        if form.game and not game.goes_by(form.game):
            raise BoardsimError(f"game: This question is for {form.game}, not for {game.name}.")
        subject = self._subject()
        with located("conditions players"):
            counts = game.player_counts if conditions.players is None else conditions.players
            players = [game.check_players(each) for each in dict.fromkeys(counts)]
        readings = conditions.rules
        if isinstance(subject, HabitSubject) and "rules" not in conditions.model_fields_set:
            readings = list(game.presets)
        with located("conditions rules"):
            rules = [(each, find_rules(game, each, folder=self._folder)) for each in readings]
        return Question(
            name=self._path.stem if self._path else "habit",
            title=form.title or self._title(subject),
            subject=subject,
            field=self._player("field", form.field or form.without),
            players=players,
            fields=[self._player("conditions fields", each) for each in conditions.fields],
            baselines=[self._player("conditions baselines", each) for each in conditions.baselines],
            rules=[
                (
                    f"the other rules that --rules {each} selects"
                    if isinstance(each, str)
                    else f"the option {found}"
                    if len(found.changed) == 1
                    else str(found),
                    found,
                )
                for each, found in rules
            ],
            why=self._why(),
        )

    def _subject(self) -> Subject:
        form = self._form
        kind: str = form.kind
        if kind == "habit":
            kind = "with" if form.do is None and (form.with_habit or form.without) else "do"
        if kind == "card_values" and self._game.gifts is None:
            raise BoardsimError(f"kind: {self._game.title} has no cards to hand out.")
        unused = sorted(_SPELLED.get(key, key) for key in form.model_fields_set - _COMMON - _KEYS[kind])
        lists = {"with": (), "do": ("pairs",)}.get(kind, ("baselines", "pairs"))
        unused += [f"conditions {key}" for key in lists if getattr(form.conditions, key)]
        if kind in ("do", "ranking") and form.do is None:
            raise BoardsimError("do is missing: say which moves the question is about.")
        if unused:
            which = f"question with `{kind}`" if form.kind == "habit" else f"{kind} question"
            raise BoardsimError(f"{unused[0]}: A {which} has no use for it.")
        readers = {"do": self._habit, "with": self._pair, "ranking": self._ranking}
        return readers[kind]() if kind in readers else DesignSubject(kind)

    def _title(self, subject: Subject) -> str:
        if not isinstance(subject, HabitSubject):
            raise BoardsimError("title is missing.")
        orders = [in_first_person(order(each.habit)) for each in subject.choices]
        return f"Should I {', or '.join(map(lower, orders))}?"

    def _player(self, key: str, text: str | None) -> Player:
        with located(key):
            return find_player(self._game, text or self._game.baseline, self._code, self._folder)

    def _base(self) -> Player:
        return self._given_base or self._player("base", self._form.base)

    def _habit(self) -> Subject:
        form = self._form
        choices = [self._choice(form, "")]
        if form.alternative:
            if form.plan:
                raise BoardsimError("plan: An either-or question has no use for it.")
            choices.append(self._choice(form.alternative, "or "))
        plan = form.plan
        rest = Rest(plan.rest, self._player("plan without", plan.without), plan.see) if plan else None
        if form.option and form.alternative:
            raise BoardsimError("option: An either-or question has no use for it.")
        options = [self._option(choices[0].habit, each, number) for number, each in enumerate(form.option, 1)]
        moments = self._choice(form.moments, "moments ") if form.moments else None
        return HabitSubject(self._base(), choices, rest, options, moments, form.against)

    def _option(self, whole: Habit, form: ChoiceForm, number: int) -> Choice:
        part = self._choice(form, f"option {number} ").habit
        when = whole.when & part.when if whole.when else part.when
        return Choice(Habit(whole.do & part.do, when, say=part.say), form.habit)

    def _choice(self, form: ChoiceForm, table: str) -> Choice:
        terms, place = self._game.quantities, f"{self._path}: " if self._path else ""
        if form.do is None:
            raise BoardsimError(f"{table}do is missing.")
        do = read_condition(form.do, terms, f"{table}do", place)
        when = read_condition(form.when, terms, f"{table}when", place) if form.when else None
        countable = {name: each for name, each in terms.items() if each.is_number or each.kind is bool}
        if form.situations is None:
            situations = [each for each in countable.values() if each.term.situation] or [
                each for name, each in countable.items() if name != "players" and not each.term.counting
            ]
        else:
            situations = [self._term(f"{table}situations", name, countable) for name in dict.fromkeys(form.situations)]
        plain = [each for each in plain_terms(self._game) if not each.term.counting]
        judged = situations if form.situations is not None else [*situations, *plain]
        return Choice(Habit(do, when, say=form.say), form.habit, tuple(situations), tuple(dict.fromkeys(judged)))

    @staticmethod
    def _term(key: str, name: str, terms: Mapping[str, Quantity]) -> Quantity:
        with located(key):
            return terms[named("term", name, terms)]

    def _ranking(self) -> Subject:
        if self._form.rank is None:
            raise BoardsimError("rank is missing: name the term whose values are to be ranked.")
        ranks = {name: each for name, each in self._game.quantities.items() if each.of_move and each.kind is int}
        return RankingSubject(
            self._base(), self._choice(self._form, "").habit, self._term("rank", self._form.rank, ranks)
        )

    def _pair(self) -> Subject:
        form = self._form
        if not (form.with_habit and form.without):
            raise BoardsimError(f"{'without' if form.with_habit else 'with'} is missing: name the strategy.")
        with_habit, without = self._player("with", form.with_habit), self._player("without", form.without)
        spelled = {plain_word(name): name for name in with_habit.parameters}
        with located("settings"):
            points = grid_points({spelled.get(plain_word(name), name): each for name, each in form.settings.items()})
            for point in points:
                with_habit.bind(point)
        wording = {spelled.get(plain_word(name), name): text for name, text in form.wording.items()}
        if strays := [name for name in wording if name not in points[0]]:
            raise BoardsimError(f"wording: {unknown('setting', strays[0], points[0])}")

        def both(key: str, one: str, other: str) -> tuple[Player, Player]:
            return self._player(f"{key} with", one), self._player(f"{key} without", other)

        return PairSubject(
            with_habit=with_habit,
            without=without,
            points=points,
            wording=wording,
            habit=form.habit or f"playing {with_habit.label}",
            instead=form.instead or f"playing {without.label}",
            say=form.say,
            pairs=[
                (each.label, *both("conditions pairs", each.with_habit, each.without)) for each in form.conditions.pairs
            ],
            strong=both("strong", form.strong.with_habit, form.strong.without) if form.strong else None,
        )

    def _why(self) -> list[Why]:
        measures = ["score", *self._game.layout.measures]
        with located("why"):
            why = [
                each.model_copy(
                    update={
                        key: named("measure", name, measures)
                        for key in ("measure", "per")
                        if (name := getattr(each, key))
                    }
                )
                for each in self._form.why
            ]
        return why or [Why(label=name.replace("_", " "), measure=name) for name in measures]
