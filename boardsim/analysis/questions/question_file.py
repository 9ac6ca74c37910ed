"""Question files: checking all of one before a game is played. docs/questions.md has the format."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from boardsim.analysis.questions.file_keys import ChoiceForm, QuestionForm
from boardsim.analysis.sweep import grid_points
from boardsim.engine.model.game import Game
from boardsim.engine.model.rivals import field_of
from boardsim.engine.model.rule_options import Rules, find_rules
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity, Reason
from boardsim.english import lower
from boardsim.errors import BoardsimError, unknown
from boardsim.experiment.setting import Setting
from boardsim.files.forms import named, plain_keys, plain_word, read_form
from boardsim.files.text import located, read_toml
from boardsim.findings.question import (
    Choice,
    DesignSubject,
    HabitSubject,
    HowManySubject,
    PairSubject,
    Plan,
    PlaybookSubject,
    Point,
    Question,
    RankingSubject,
    Subject,
    Why,
)
from boardsim.habit_search.conditions import plain_terms
from boardsim.habits.expression_reader import read_condition
from boardsim.habits.expressions import quantities_in
from boardsim.habits.lines import Habit
from boardsim.habits.playbook import Playbook
from boardsim.habits.playbook_file import is_playbook
from boardsim.habits.sentences import in_first_person, order
from boardsim.players.strategy_strings import find_player

_COMMON = {"game", "title", "kind", "also_asked", "other_side", "related", "one_card", "field", "rivals"}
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
        "on_purpose",
        "reason",
        "conditions",
        "why",
    },
    "with": {
        "with_habit",
        "without",
        "habit",
        "instead",
        "say",
        "settings",
        "wording",
        "strong",
        "plan",
        "conditions",
        "why",
    },
    "ranking": {"do", "when", "say", "base", "rank"},
    "how_many": {"do", "when", "say", "habit", "base", "counted"},
    "winning_score": {"conditions"},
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
        return _about_a_playbook(game, path, plain_keys(table), code)
    with located(path):
        return _Reader(game, read_form(QuestionForm, table), path, code).question()


def typed_question(game: Game, do: str, when: str | None, base: Player | None, **more: str) -> Question:
    """Makes a question of `ask`'s arguments. `more` has any other keys."""
    form = read_form(QuestionForm, {"do": do, **more} | ({} if when is None else {"when": when}))
    return _Reader(game, form, None, (), base).question()


def _about_a_playbook(game: Game, path: Path, table: Mapping[str, Any], code: Sequence[Path]) -> Question:
    playbook = find_player(game, path.name, code, path.parent)
    assert isinstance(playbook, Playbook)
    if not playbook.lines:
        raise BoardsimError(f"{path} has no [[habit]], [[step]] or price to ask about.")
    noun = "habit" if playbook.lines == playbook.habits else "line"
    title = table.get("title") or f"What is each {noun} of {path.name} worth?"
    baseline = find_player(game, game.baseline)
    return Question(path.stem, title, PlaybookSubject(playbook), baseline, game.player_counts, [], [], [], [])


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
            players = [game.check_players(count) for count in dict.fromkeys(counts)]
        field, asked_players = self._field()
        return Question(
            name=self._path.stem if self._path else "habit",
            title=form.title or self._title(subject),
            subject=subject,
            field=field,
            players=players,
            fields=[self._player("conditions fields", name) for name in conditions.fields],
            baselines=[self._player("conditions baselines", name) for name in conditions.baselines],
            rules=self._other_rules(subject),
            why=self._why(),
            asked_players=asked_players,
        )

    def _field(self) -> tuple[Player, int | None]:
        """Returns who has the other seats, and the player count that any rivals make."""
        form, game = self._form, self._game
        if form.rivals is None:
            return self._player("field", form.field or form.without), None
        if form.field:
            raise BoardsimError("rivals: Give either a field or rivals, not both.")
        rivals = [self._player("rivals", name) for name in form.rivals]
        with located("rivals"):
            players = Setting.of(game, None, None, 0, rivals=rivals).players
        return field_of(rivals), players

    def _other_rules(self, subject: Subject) -> list[tuple[str, Rules]]:
        conditions = self._form.conditions
        layers = conditions.rules
        if isinstance(subject, HabitSubject) and "rules" not in conditions.model_fields_set:
            layers = list(self._game.presets)
        with located("conditions rules"):
            return [
                (layer if isinstance(layer, str) else "", find_rules(self._game, layer, folder=self._folder))
                for layer in layers
            ]

    def _subject(self) -> Subject:
        form = self._form
        kind: str = form.kind
        if kind == "habit":
            kind = "with" if form.do is None and (form.with_habit or form.without) else "do"
        if kind == "card_values" and self._game.gifts is None:
            raise BoardsimError(f"kind: {self._game.title} has no cards to hand out.")
        if "do" in _KEYS[kind] and form.do is None:
            raise BoardsimError("do is missing: say which moves the question is about.")
        self._check_all_keys_are_used(kind)
        readers = {"do": self._habit, "with": self._pair, "ranking": self._ranking, "how_many": self._how_many}
        return readers[kind]() if kind in readers else DesignSubject(kind)

    def _check_all_keys_are_used(self, kind: str) -> None:
        form = self._form
        unused = sorted(_SPELLED.get(key, key) for key in form.model_fields_set - _COMMON - _KEYS[kind])
        lists = {"with": (), "do": ("pairs",)}.get(kind, ("baselines", "pairs"))
        unused += [f"conditions {key}" for key in lists if getattr(form.conditions, key)]
        if unused:
            which = f"question with `{kind}`" if form.kind == "habit" else f"{kind} question"
            raise BoardsimError(f"{unused[0]}: A {which} has no use for it.")

    def _title(self, subject: Subject) -> str:
        if not isinstance(subject, HabitSubject):
            raise BoardsimError("title is missing.")
        orders = [in_first_person(order(choice.habit)) for choice in subject.choices]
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
        if form.option and form.alternative:
            raise BoardsimError("option: An either-or question has no use for it.")
        habit = choices[0].habit
        return HabitSubject(
            self._base(),
            choices,
            self._plan(),
            [self._option(habit, option, number) for number, option in enumerate(form.option, 1)],
            self._choice(form.moments, "moments ") if form.moments else None,
            form.against,
            _names_the_move_itself(habit) if form.on_purpose is None else form.on_purpose,
            self._reason(),
        )

    def _plan(self) -> Plan | None:
        plan = self._form.plan
        return Plan(plan.rest, self._player("plan without", plan.without), plan.see) if plan else None

    def _reason(self) -> Reason | None:
        if self._form.reason is None:
            return None
        reasons = {reason.measure: reason for reason in self._game.reasons}
        with located("reason"):
            return reasons[named("reason", self._form.reason, reasons)]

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
        situations = self._situations(form, table)
        judged = list(situations)
        if form.situations is None:
            judged += [term for term in plain_terms(self._game) if not term.term.counting]
        return Choice(Habit(do, when, say=form.say), form.habit, tuple(situations), tuple(dict.fromkeys(judged)))

    def _situations(self, form: ChoiceForm, table: str) -> list[Quantity]:
        """Returns the terms that a file names, or else those that the game marks, or else all that need no counting."""
        countable = {name: term for name, term in self._game.quantities.items() if term.is_number or term.kind is bool}
        if form.situations is not None:
            return [self._term(f"{table}situations", name, countable) for name in dict.fromkeys(form.situations)]
        marked = [term for term in countable.values() if term.term.situation]
        return marked or [term for name, term in countable.items() if name != "players" and not term.term.counting]

    @staticmethod
    def _term(key: str, name: str, terms: Mapping[str, Quantity]) -> Quantity:
        with located(key):
            return terms[named("term", name, terms)]

    def _ranking(self) -> Subject:
        if self._form.rank is None:
            raise BoardsimError("rank is missing: name the term whose values are to be ranked.")
        ranks = {name: term for name, term in self._game.quantities.items() if term.of_move and term.kind is int}
        return RankingSubject(
            self._base(), self._choice(self._form, "").habit, self._term("rank", self._form.rank, ranks)
        )

    def _how_many(self) -> Subject:
        if self._form.counted is None:
            raise BoardsimError("counted is missing: name the term that counts how many the player has.")
        quantities = self._game.quantities.items()
        counts = {name: term for name, term in quantities if term.is_number and term.kind is int and not term.of_move}
        return HowManySubject(
            self._base(), self._choice(self._form, ""), self._term("counted", self._form.counted, counts)
        )

    def _settings(self, with_habit: Player) -> tuple[list[Point], dict[str, str]]:
        """Returns every combination of the settings' values, and how each setting reads."""
        spelled = {plain_word(name): name for name in with_habit.parameters}
        with located("settings"):
            grid = {spelled.get(plain_word(name), name): values for name, values in self._form.settings.items()}
            points = grid_points(grid)
            for point in points:
                with_habit.bind(point)
        wording = {spelled.get(plain_word(name), name): text for name, text in self._form.wording.items()}
        if strays := [name for name in wording if name not in points[0]]:
            raise BoardsimError(f"wording: {unknown('setting', strays[0], points[0])}")
        return points, wording

    def _pair(self) -> Subject:
        form = self._form
        if not (form.with_habit and form.without):
            raise BoardsimError(f"{'without' if form.with_habit else 'with'} is missing: name the strategy.")
        with_habit, without = self._player("with", form.with_habit), self._player("without", form.without)
        points, wording = self._settings(with_habit)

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
                (pair.label, *both("conditions pairs", pair.with_habit, pair.without)) for pair in form.conditions.pairs
            ],
            strong=both("strong", form.strong.with_habit, form.strong.without) if form.strong else None,
            plan=self._plan(),
        )

    def _why(self) -> list[Why]:
        """Returns the measures that a file names, or else the game's reasons and the score, or else all of them."""
        game = self._game
        measures = ["score", *game.layout.measures]
        whys = []
        with located("why"):
            for why in self._form.why:
                per = named("measure", why.per, measures) if why.per else None
                whys.append(Why(why.label, named("measure", why.measure, measures), per, why.times))
        if whys:
            return whys
        if game.reasons:
            return [*(Why(reason.say, reason.measure) for reason in game.reasons), Why("final score", "score")]
        return [Why(name.replace("_", " "), name) for name in measures]


def _names_the_move_itself(habit: Habit) -> bool:
    """Says whether a habit is about what a move is, which a player chooses, and not about what else it brings about."""
    terms = [quantity for quantity in quantities_in(habit.do.node) if quantity.of_move]
    return all(quantity.column is not None and not quantity.term.effect for quantity in terms)
