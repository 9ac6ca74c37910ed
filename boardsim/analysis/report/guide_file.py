"""Reads an experiment's guide: its text, and the claims, positions and charts that the text names."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

import pydantic

from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.position_file import position
from boardsim.analysis.positions.replay import positions_in
from boardsim.engine.model.rivals import field_of
from boardsim.engine.model.rule_options import find_rules
from boardsim.engine.model.strategy import Player
from boardsim.errors import BoardsimError, unknown
from boardsim.experiment.confirm import Contest
from boardsim.experiment.setting import Setting, check_games
from boardsim.files.forms import Form, named, plain_word
from boardsim.files.text import located, read_text
from boardsim.findings.claims import Claim
from boardsim.players.shipped_cards import CARD, POCKET_CARD, card_files
from boardsim.players.strategy_strings import find_player
from boardsim.present.claims import FORMS
from boardsim.present.markdown import read_markdown
from boardsim.present.results import Text

MOST_CLAIMS = 300
PLACEHOLDER = re.compile(r"\{\s*([\w -]+?)\s*(?:\.\s*(\w+)\s*)?\}")
POSITION_FORMS = ("chance", "cost")


class _TableForm(Form):
    players: int | None = None
    field: str | None = None
    rivals: list[str] | None = None
    rules: Any = None


class ClaimForm(_TableForm):
    a: str
    b: str | None = None
    measure: str | None = None
    games: int | None = None
    expect: Literal["better", "worse", "more", "fewer"] | tuple[float, float]


class PositionForm(_TableForm):
    """Names a position `file`; or else the `move`, from 1, of the game `game_id` in a run of a `strategy`."""

    file: str | None = None
    strategy: str | None = None
    game_id: int = pydantic.Field(default=0, ge=0, lt=2**62)
    move: int | None = pydantic.Field(default=None, ge=1)
    better: str
    worse: str


class ChartForm(Form):
    title: str
    bars: list[tuple[str, str]] = pydantic.Field(min_length=1)
    """A label and a claim for each."""


class GuideForm(Form):
    text: str | None = None
    claims: dict[str, ClaimForm] = pydantic.Field(default_factory=dict, max_length=MOST_CLAIMS)
    positions: dict[str, PositionForm] = pydantic.Field(default_factory=dict, max_length=MOST_CLAIMS)
    charts: dict[str, ChartForm] = pydantic.Field(default_factory=dict, max_length=MOST_CLAIMS)
    themes: dict[str, list[str]] = pydantic.Field(default_factory=dict, max_length=MOST_CLAIMS)
    """For a heading of the text, the questions and the kinds of decision that it is about."""


class Lesson(NamedTuple):
    """Claims that one move is clearly better than another, against a `field` in the order of its seats."""

    setting: Setting
    field: Player
    here: Position
    better: Move
    worse: Move


class Guide(NamedTuple):
    source: str
    claims: Mapping[str, Claim]
    lessons: Mapping[str, Lesson]
    charts: Mapping[str, ChartForm]
    anchors: Mapping[str, str]
    """Where the text speaks of each question or kind of decision."""


def read_guide(form: GuideForm, setting: Setting, field: Player | None, folder: Path) -> Guide | None:
    """Finds and checks all that a guide names. `setting` and `field` are the report's own."""
    if form.text is None:
        if form.claims or form.positions or form.charts:
            raise BoardsimError('Claims, positions and charts are for a guide. Name its file, as text = "guide.md".')
        return None
    reader = _Reader(setting, field, folder)
    claims = _read_all("claims", form.claims, reader.claim)
    lessons = _read_all("positions", form.positions, reader.lesson)
    charts = _read_all("charts", form.charts, lambda chart: _checked_chart(chart, claims))
    names = [*claims, *lessons, *charts, CARD, POCKET_CARD]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise BoardsimError(f"The name {twice} is taken twice.")
    with located("text"):
        source = read_text(folder / form.text)
    with located("themes"):
        guide = Guide(source, claims, lessons, charts, _anchors(source, form.themes))
    with located(form.text):
        _check_placeholders(guide, setting)
    return guide


def _anchors(source: str, themes: Mapping[str, list[str]]) -> dict[str, str]:
    sections = {section.heading: section.name for section in read_markdown(source, str)}
    return {
        theme: sections[named("heading", heading, sections)]
        for heading, named_themes in themes.items()
        for theme in named_themes
    }


def _read_all(key: str, forms: Mapping[str, Any], read: Callable[[Any], Any]) -> dict[str, Any]:
    found = {}
    for name, form in forms.items():
        with located(f"{key}.{name}"):
            if plain_word(name) in found:
                raise BoardsimError("That name is taken twice.")
            found[plain_word(name)] = read(form)
    return found


def _checked_chart(chart: ChartForm, claims: Mapping[str, Claim]) -> ChartForm:
    bars = [(label, named("claim", claim, claims)) for label, claim in chart.bars]
    if any(claims[claim].measure for _, claim in bars):
        raise BoardsimError("A chart shows gains, so none of its claims may have a measure.")
    return chart.model_copy(update={"bars": bars})


class _Reader(NamedTuple):
    setting: Setting
    field: Player | None
    folder: Path

    def _player(self, name: str) -> Player:
        return find_player(self.setting.game, name, self.setting.code, self.folder, self.setting.aim)

    def _table(self, form: _TableForm, players: int | None) -> tuple[Setting, Player]:
        """Returns the report's table with the form's changes. Another player count does not keep the report's field."""
        game = self.setting.game
        if players is None and form.rivals and not game.teams:
            players = len(form.rivals) + 1
        setting = replace(
            self.setting.but(players), rules=find_rules(game, self.setting.rules, form.rules, folder=self.folder)
        )
        if form.rivals and form.field:
            raise BoardsimError("Give either field, for all the other seats, or rivals; not both.")
        if form.rivals:
            return setting, setting.among([self._player(rival) for rival in form.rivals]).field(None)
        if self.field and not form.field and setting.players == self.setting.players:
            return setting, self.field
        return setting, self._player(form.field or game.baseline)

    def claim(self, form: ClaimForm) -> Claim:
        setting, field = self._table(form, form.players)
        a, b = self._player(form.a), self._player(form.b or setting.game.baseline)
        measure = (
            named("measure", form.measure, ["score", "turns", *setting.game.layout.measures]) if form.measure else None
        )
        if isinstance(form.expect, tuple) and not form.expect[0] < form.expect[1]:
            raise BoardsimError("expect must have the lower end first, as [0.05, 0.15].")
        games = check_games(form.games) if form.games is not None else setting.budget(None, a, b, field)
        return Claim(Contest(setting, a, b, field), form.expect, measure, games)

    def lesson(self, form: PositionForm) -> Lesson:
        if (form.file is None) == (form.move is None):
            raise BoardsimError("Give either a position's file, or the move of a game.")
        if form.file:
            here = position(self.folder / form.file, game=self.setting.game)
            here.check_is_known()
            setting, field = self._table(form, here.state.players)
            setting = replace(setting, rules=here.stepper.rules)
        else:
            setting, field = self._table(form, form.players)
            here, field = self._from_a_game(form, setting, field)
        return Lesson(setting, field, here, here.legal(form.better), here.legal(form.worse))

    def _from_a_game(self, form: PositionForm, setting: Setting, field: Player) -> tuple[Position, Player]:
        """Returns the position, and the mover's rivals as they sat."""
        match = setting.match(self._player(form.strategy or setting.game.baseline), field)
        for number, here in enumerate(positions_in(match, form.game_id), 1):
            if number == form.move:
                by_team = match.seated_in(form.game_id)[: setting.teams]
                rivals = [rival for team, rival in enumerate(by_team) if team != here.state.mover % setting.teams]
                return here, field_of(rivals) if rivals else field
        raise BoardsimError(f"Game {form.game_id} has no move {form.move}.")


def _check_placeholders(guide: Guide, setting: Setting) -> None:
    """Refuses a name in braces that stands for nothing, or for something that does not fit its place."""
    pieces: list[str] = []

    def collect(text: str) -> str:
        pieces.append(text)
        return text

    parts = [part for section in read_markdown(guide.source, collect) for part in section.parts]
    for part in parts:
        if isinstance(part, Text) and (name := shown_whole(guide, part)):
            pieces.remove(part.text)
            if name == POCKET_CARD and setting.players not in card_files(setting.game, POCKET_CARD):
                raise BoardsimError(f"{part.text}: the game ships none for this table.")
    for name, form in _placeholders(pieces):
        _check_within_a_sentence(guide, name, form)


def _check_within_a_sentence(guide: Guide, name: str, form: str) -> None:
    if name in guide.claims:
        if form not in FORMS:
            raise unknown(f"part of the claim {name}:", form, FORMS[1:])
    elif name in guide.lessons and form:
        if form not in POSITION_FORMS:
            raise unknown(f"part of the position {name}:", form, POSITION_FORMS)
    elif name in (*guide.lessons, *guide.charts, CARD, POCKET_CARD):
        raise BoardsimError(f"{{{name}}} must be a paragraph by itself.")
    else:
        raise unknown("claim", name, [*guide.claims, *guide.lessons, *guide.charts])


def _placeholders(pieces: list[str]) -> Iterator[tuple[str, str]]:
    for piece in pieces:
        for name, form in PLACEHOLDER.findall(piece):
            yield plain_word(name), form.lower()


def shown_whole(guide: Guide, paragraph: Text) -> str | None:
    """Returns the name of the position, chart or card that a paragraph stands for, if it does."""
    found = PLACEHOLDER.fullmatch(paragraph.text)
    if paragraph.lead or not found or found[2]:
        return None
    name = plain_word(found[1])
    return name if name in (*guide.lessons, *guide.charts, CARD, POCKET_CARD) else None


def shows_the_card(guide: Guide) -> bool:
    parts = [part for section in read_markdown(guide.source, str) for part in section.parts]
    return any(isinstance(part, Text) and shown_whole(guide, part) == CARD for part in parts)
