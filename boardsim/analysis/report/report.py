"""`report` carries out a study, and writes it up."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from boardsim.analysis.playbook_card.measured import card_as_dict
from boardsim.analysis.report.answers import what_to_change
from boardsim.analysis.report.plan import Overrides, read_plan
from boardsim.analysis.report.sections import ratings_figure, sections_of
from boardsim.analysis.report.shipping import ship
from boardsim.analysis.report.study import Study, carry_out
from boardsim.engine.model.game import Game
from boardsim.engine.model.python_files import CodeLike, code_flags
from boardsim.engine.model.registry import game_argument
from boardsim.engine.model.rule_options import RulesLike
from boardsim.english import count
from boardsim.experiment.setting import GameLike, Lineup, Setting, as_list
from boardsim.experiment.storage.saved_tasks import kept_in
from boardsim.files.outputs import claiming, keeping
from boardsim.players.strategy_strings import PlayerLike
from boardsim.present.cards.figures import card_with_figures
from boardsim.present.pages import check_page, write_page
from boardsim.present.results import Block, Interrupted, Result, Text
from boardsim.shell_quoting import command_line

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Report(Result):
    """Holds what was written to `path`. It prints as the card, and what to change."""

    def __init__(self, study: Study, path: Path, command: str) -> None:
        self._study = study
        self._command = command
        self._setting = study.plan.setting
        self.path = path
        self.tournament = study.tournament
        self.answers = study.answers
        self._written = False
        self.games = study.games

    @property
    def frame(self) -> pd.DataFrame:
        """Has a row for each question."""
        columns = ["question", "verdict", "difference", "low", "high", "advice"]
        return pd.DataFrame([[getattr(answer, name) for name in columns] for answer in self.answers], columns=columns)

    def plot(self) -> "Figure":
        return ratings_figure(self._study)

    def to_dict(self) -> dict[str, Any]:
        study = self._study
        return self._setting.to_dict() | {
            "path": str(self.path),
            "games": self.games,
            "playbook": card_as_dict(study.card),
            "explanation": study.explanation.to_dict() if study.explanation else None,
            "tournament": self.tournament.to_dict() if self.tournament else None,
            "answers": [answer.to_dict() for answer in self.answers],
        }

    def blocks(self) -> list[Block]:
        blocks: list[Block] = [Text("", self._study.plan.title), *card_with_figures(self._study.card)]
        blocks += what_to_change(self.answers)
        if self._written:
            blocks.append(Text(f"Wrote {self.path}."))
        return blocks

    def ship(self, path: str | os.PathLike[str], *, save: str | os.PathLike[str] | None = None) -> None:
        """Writes the file for a game's `pages`: the guide, the answers, and the figures of each card that it ships."""
        with kept_in(save):
            ship(self._study, Path(path))

    def _write(self) -> None:
        field = self._study.plan.field
        subtitle = (
            f"{self._setting}{self._setting.against(field) if field else ''}; {count(self.games, 'simulated game')}"
        )
        write_page(self.path, self._study.plan.title, subtitle, sections_of(self._study, self._command))
        self._written = True


def report(
    game_or_experiment: GameLike,
    out: str | os.PathLike[str],
    *,
    field: PlayerLike | None = None,
    rivals: Lineup | None = None,
    aim: str | None = None,
    players: int | None = None,
    games: int | None = None,
    quick: bool = False,
    thorough: bool = False,
    seed: int | None = None,
    rules: RulesLike = None,
    jobs: int | None = None,
    save: str | os.PathLike[str] | None = None,
    game: GameLike | None = None,
    code: CodeLike = None,
) -> Report:
    """Write a strategy report to `out`: one self-contained .html file, or a .md file with a folder of figures.

    It covers all of a game's strategies and questions, or those that an experiment's TOML file lists. That file may
    also have a guide, whose claims must hold. Arguments that are given override that file.
    `quick` gives only the advice that shows in few games.
    `thorough` adds strong opponents to the questions, and plays four times the games for the rest.
    The other seats have `field` or the `rivals`, and an `aim` says what is better in place of the game's own.
    With `save`, the same call again resumes from that folder.
    `game` is needed only for an experiment on a game that is not installed.
    """
    given = Overrides(
        game=game,
        players=players,
        rules=rules,
        seed=seed,
        games=games,
        jobs=jobs,
        code=code,
        field=field,
        rivals=rivals,
        aim=aim,
    )
    path = Path(out)
    check_page(path, ".html", ".htm", ".md")
    with claiming(path):
        plan = read_plan(game_or_experiment, given)
        source = game_argument(plan.setting.game) if isinstance(game_or_experiment, Game) else game_or_experiment
        words = ["boardsim", "report", os.fspath(source), "--out", path.name if path.is_absolute() else path.as_posix()]
        words += _flags(plan.setting, given)
        if quick:
            words.append("--quick")
        if thorough:
            words.append("--thorough")
        try:
            with kept_in(save):
                study = carry_out(plan, quick=quick, thorough=thorough)
                written = Report(study, path, command_line(words))
        except KeyboardInterrupt:
            unsaved = "With --save FOLDER (in Python, save=) a report can be resumed."
            raise Interrupted(None, f"Stopped. {'Repeat the command to go on.' if save else unsaved}") from None
        with keeping(written):
            written._write()
    return written


def _flags(setting: Setting, given: Overrides) -> list[str]:
    words = ["--players", str(setting.players), "--seed", str(setting.seed)]
    if given.games is not None:
        words += ["--games", str(given.games)]
    if given.field:
        words += ["--field", str(given.field)]
    for rival in as_list(given.rivals or []):
        words += ["--rival", str(rival)]
    if given.aim:
        words += ["--aim", given.aim]
    if given.game is not None:
        words += ["--game", game_argument(setting.game)]
    return [*words, *setting.rules.flags(), *code_flags(setting.code)]
