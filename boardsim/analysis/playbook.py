"""`playbook` finds a card: a whole strategy that a person can play from, or lines to put on top of one."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardsim.analysis.playbook_card.measured import (
    COLUMNS,
    card_as_dict,
    figure_rows,
    line_rows,
    measured_card,
    weighed,
)
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.python_files import CodeLike, code_flags
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.strategy import Player
from boardsim.english import count, listing
from boardsim.errors import BoardsimError, unknown
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.setting import GameLike, Lineup, Setting
from boardsim.files.forms import plain_word, whole_number
from boardsim.files.outputs import OutputIsInput, claiming, keeping, write_output
from boardsim.findings.card import CardFindings
from boardsim.habit_search.playbook_search import MOST_LINES, STAGES, PlaybookSearch
from boardsim.habits.lines import steps_in
from boardsim.habits.playbook import MadeFor, Playbook
from boardsim.habits.playbook_file import playbook_text
from boardsim.players.shipped_cards import CARD, card_files
from boardsim.players.strategy_strings import PlayerLike, find_player
from boardsim.present.cards.figures import card_with_figures, worth_table
from boardsim.present.cards.printed import in_reading_order
from boardsim.present.results import Block, Result, Text
from boardsim.present.wording import Wording
from boardsim.present.words import capped_note
from boardsim.shell_quoting import command_line

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

MOST_LINES_ON_A_BASE = 10  # by default
LINES_LIMIT = 60
STAGE = 16  # one stage of the search plays this many times the games of one estimate
INTERPRETED_STAGES = 2
ESTIMATES = 200  # a whole search plays about this many times the games of one estimate
NAME = "playbook"


class FoundPlaybook(Result):
    """Holds what `playbook` found. `best` is the strategy, and `win_rate`, `low` and `high` are from fresh deals.

    Under another aim, `mean` takes the place of `win_rate`.
    """

    def __init__(self, experiment: Experiment, card: CardFindings, path: Path | None) -> None:
        self._card = card
        self._path = path
        self.best = Playbook(card.playbook.base, card.playbook.lines, path, NAME, card.playbook.made_for)
        self.mean, self.low, self.high = card.at_home.card
        self.win_rate = self.mean if card.setting.aim.is_win else None
        self.games = experiment.games
        self._capped = experiment.capped

    @property
    def frame(self) -> "pd.DataFrame":
        """Has a row for each line, in the card's order. `difference` is what the playbook loses without that line."""
        import pandas as pd

        return pd.DataFrame(line_rows(self._card), columns=COLUMNS)

    def to_dict(self) -> dict[str, Any]:
        return self._card.setting.to_dict() | {"best": str(self.best), **card_as_dict(self._card), "games": self.games}

    def blocks(self) -> list[Block]:
        card = self._card
        setting = self._card.setting
        method = f"{setting}: {count(self.games, 'game')}, seed {setting.seed}."
        if self._path:
            method += f" As a strategy, it is {command_line([str(self._path), *code_flags(self.best.python_files)])}."
        return [*card_with_figures(card), *worth_table(card), *capped_note(self._capped), Text(method)]

    def plot(self) -> "Figure":
        import pandas as pd

        from boardsim.present.plots.intervals import figures

        card = self._card
        setting = self._card.setting
        words = Wording(setting.aim)
        name = "{version}, against {field}" if setting.teams > 1 else "{version}"
        rows = pd.DataFrame([row | {"strategy": name.format(**row)} for row in figure_rows(card)])
        return figures(
            rows, None if setting.rivals else setting.fair_share, f"What the card {words.verb}s", words=words
        )


def playbook(
    game: GameLike,
    *,
    base: PlayerLike | None = None,
    field: PlayerLike | None = None,
    rivals: Lineup | None = None,
    aim: str | None = None,
    lines: int | None = None,
    form: str | None = None,
    start: PlayerLike | None = None,
    out: str | os.PathLike[str] | None = None,
    players: int | None = None,
    games: int | None = None,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    code: CodeLike = None,
) -> FoundPlaybook:
    """Search for the card that wins most, and write it to `out`. With a `base`, search for lines to put on top of that.

    `form` is "checklist" or "prices", and by default the one that wins more. A whole card has at most 12 steps or 35
    prices, and one on a base 10 `lines`. `start` is a playbook to go on from. The other seats have `field` or the
    `rivals`, or else the game's mix of opponents. `games` is for each estimate; the search plays about 200 times as
    many. An `aim`, such as "fewest turns", says what is better in place of the win.
    """
    most = None if lines is None else whole_number("lines", lines, 1, LINES_LIMIT)
    path = None if out is None else Path(out)
    if path and path.suffix.lower() != ".toml":
        raise BoardsimError(f"A playbook's name ends in .toml, and {path} does not.")
    if form is not None and plain_word(str(form)) not in MOST_LINES:
        raise unknown("form", form, MOST_LINES)
    with claiming(path), cache_scope():
        setting = Setting.of(game, players, rules, seed, jobs, code, rivals=rivals).aiming(aim)
        draft = _draft(setting, base, start)
        others = setting.field(field)
        if path:
            _check_base_can_be_named(setting, draft.base, path)
        experiment = Experiment(setting, "playbook")
        opponents = {others: 1.0} if field or rivals else opponents_at(setting)
        setting.tell_rough_time(ESTIMATES * setting.budget(games, draft.base, others), [draft.base], others)
        found = search_playbook(experiment, draft, opponents, games, most=most, form=plain_word(form) if form else None)
        worths = weighed(experiment, found, others, games)
        found = Playbook(found.base, list(worths), name=NAME, made_for=found.made_for)
        result = FoundPlaybook(experiment, measured_card(experiment, found, others, games, list(worths.values())), path)
        if path:
            against = f", against {listing([opponent.label for opponent in opponents])}" if setting.teams > 1 else ""
            heading = f"For {setting}{against}. Found by `boardsim playbook`, seed {seed}."
            with keeping(result):
                write_output(path, "playbook", playbook_text(setting.game, found, heading))
    return result


def _draft(setting: Setting, base: PlayerLike | None, start: PlayerLike | None) -> Playbook:
    """Returns the playbook that the search starts from: `start`, or else one with no lines."""
    if start is None:
        return Playbook(setting.player(base or "random"), [])
    written = setting.player(start)
    if not isinstance(written, Playbook):
        raise BoardsimError(f"start must be a playbook, and {written.label} is none. To add lines to it, use base.")
    return Playbook(written.base if base is None else setting.player(base), written.lines)


def opponents_at(setting: Setting) -> dict[Player, float]:
    """Returns the game's usual opponents with their shares, without any that was trained under other rules."""
    game = setting.game
    shares = {setting.player(name): share for name, share in game.opponents.items()}
    suitable = {
        opponent: share
        for opponent, share in shares.items()
        if not opponent.schooling or opponent.schooling.has_rules(game.name, setting.rules.changed)
    }
    if not suitable:
        return {setting.player(game.baseline): 1.0}
    total = sum(suitable.values())
    return {opponent: share / total for opponent, share in suitable.items()}


def search_playbook(
    experiment: Experiment,
    draft: Playbook,
    opponents: Mapping[Player, float],
    games: int | None,
    *,
    most: int | None = None,
    form: str | None = None,
    stages: int = STAGES,
) -> Playbook:
    """Searches for the best playbook, starting from a draft that may have no lines yet.

    A draft with lines keeps its form, unless `form` names another. `most` limits the number of lines.
    """
    setting = experiment.setting
    field = max(opponents, key=opponents.__getitem__)

    def games_for(player: Player) -> int:
        return STAGE * setting.budget(games, draft.base, field, share=setting.share_for_a_card(player, field))

    if draft.lines and not form:
        form = "checklist" if len(steps_in(draft.lines)) == len(draft.lines) else "prices"
    line_limits = {}
    for form_name, most_on_a_whole_card in MOST_LINES.items():
        if form in (None, form_name):
            usual = most_on_a_whole_card if draft.is_whole else MOST_LINES_ON_A_BASE
            line_limits[form_name] = most or max(usual, len(draft.lines))
    if setting.is_interpreted(draft.base, *opponents):  # each stage plays a minimum of games, however slow they are
        stages = min(stages, INTERPRETED_STAGES)
    lines = PlaybookSearch(experiment, draft.base, opponents, games_for).best_lines(line_limits, draft.lines, stages)
    made_for = MadeFor(setting.players, setting.rules)
    return Playbook(
        draft.base, in_reading_order(setting.game, Playbook(draft.base, lines)), name=NAME, made_for=made_for
    )


def shipped_playbook(setting: Setting, name: str = CARD) -> Playbook | None:
    """Returns the card that the game ships for this many players, which is for its default rules."""
    path = card_files(setting.game, name).get(setting.players)
    if path is None:
        return None
    found = setting.player(path)
    assert isinstance(found, Playbook)
    return found


def _check_base_can_be_named(setting: Setting, base: Player, path: Path) -> None:
    """Raises an error unless a playbook file at `path` could refer to `base` by its name."""
    try:
        found = find_player(setting.game, str(base), (*setting.code, *base.python_files), path.parent)
    except OutputIsInput:
        raise
    except BoardsimError:
        found = None
    if found is None or found.dependencies.digest != base.dependencies.digest:
        raise BoardsimError(
            f"{path} could not name {base.label} as its base. Put the base in a file in the same folder."
        )
