"""`playbook` finds the few habits that win most on top of a base."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardsim.analysis.measured_playbook import Card
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.python_files import CodeLike, code_flags
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.strategy import Player
from boardsim.errors import BoardsimError
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.setting import GameLike, Setting
from boardsim.files.forms import whole_number
from boardsim.files.outputs import OutputIsInput, claiming, keeping, write_file
from boardsim.habit_search.playbook_search import PlaybookSearch
from boardsim.habits.playbook import Playbook
from boardsim.habits.playbook_file import playbook_text
from boardsim.players.strategy_strings import PlayerLike, find_player
from boardsim.present.results import Block, Result, Text
from boardsim.present.words import capped_note, count, rate_columns
from boardsim.shell_quoting import command_line

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

USUAL_LINES, MOST_LINES = 10, 30
STAGE = 4  # in budgets
NAME = "playbook"


class FoundPlaybook(Result):
    """Holds what `playbook` found. `best` is the strategy, and `win_rate`, `low` and `high` are from fresh deals."""

    def __init__(self, card: Card, path: Path | None) -> None:
        self._card, self._path = card, path
        self.best = Playbook(card.base, card.habits, path, NAME)
        self.win_rate, self.low, self.high = card.win_rate
        self.games = card.games

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each line, the most valuable first. `difference` is what the playbook loses without it."""
        import pandas as pd

        columns = ["say", "do", "when", "points", "counting", "difference", "low", "high"]
        return pd.DataFrame(self._card.rows(), columns=columns)

    def to_dict(self) -> dict[str, Any]:
        return self._card.setting.to_dict() | {"best": str(self.best), **self._card.to_dict(), "games": self.games}

    def blocks(self) -> list[Block]:
        setting = self._card.setting
        method = f"{setting}: {count(self.games, 'game')}, seed {setting.seed}."
        file = (
            f" As a strategy, it is {command_line([str(self._path), *code_flags(self.best.python_files)])}."
            if self._path
            else ""
        )
        return [*self._card.blocks(), *capped_note(self._card.capped), Text(method + file)]

    def plot(self) -> "Figure":
        import pandas as pd

        from boardsim.present.plots.intervals import win_rates

        rows = [{"strategy": name} | rate_columns(rate) for name, rate in self._card.rates.items()]
        return win_rates(pd.DataFrame(rows), 1 / self._card.setting.players, "The price of simplicity")


def playbook(
    game: GameLike,
    *,
    base: PlayerLike | None = None,
    field: PlayerLike | None = None,
    lines: int = USUAL_LINES,
    out: str | os.PathLike[str] | None = None,
    players: int | None = None,
    games: int | None = None,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    code: CodeLike = None,
) -> FoundPlaybook:
    """Search for the at most `lines` habits that win most for `base` against `field`, and write them to `out`.

    Both are by default the game's baseline. `games` is for each estimate; the search plays about 30 times as many.
    """
    most, path = whole_number("lines", lines, 1, MOST_LINES), None if out is None else Path(out)
    if path and path.suffix.lower() != ".toml":
        raise BoardsimError(f"A playbook's name ends in .toml, and {path} does not.")
    with claiming(path), cache_scope():
        setting = Setting.of(game, players, rules, seed, jobs, code)
        own, rivals = (setting.player(each or setting.game.baseline) for each in (base, field))
        if path:
            _check_base_can_be_named(setting, own, path)
        experiment = Experiment(setting, "playbook")
        found = search_playbook(experiment, own, rivals, most, games)
        result = FoundPlaybook(Card(experiment, found, rivals, games, 1.0, is_draft=True), path)
        if path:
            heading = f"For {setting}, against {rivals.label}. Found by `boardsim playbook`, seed {seed}."
            with keeping(result):
                write_file(path, playbook_text(setting.game, own, result._card.habits, heading))
    return result


def search_playbook(
    experiment: Experiment, base: Player, field: Player, most: int, games: int | None, share: float = 1.0
) -> Playbook:
    def games_for(draft: Player) -> int:
        drag = experiment.setting.drag(draft, field)
        return STAGE * experiment.setting.budget(games, base, field, share=share / int(drag))

    author, checker = (PlaybookSearch(experiment, base, field, games_for) for _ in range(2))
    return Playbook(base, [line.habit() for line in checker.mended(author.best_lines(most), most)], name=NAME)


def shipped_playbook(setting: Setting) -> Playbook | None:
    """Returns the playbook that the game ships for this table, if it has one."""
    folder = setting.game.playbooks
    if folder is None or setting.rules.changed or not (path := folder / f"{setting.players}-players.toml").exists():
        return None
    found = setting.player(path)
    assert isinstance(found, Playbook)
    return found


def _check_base_can_be_named(setting: Setting, base: Player, path: Path) -> None:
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
