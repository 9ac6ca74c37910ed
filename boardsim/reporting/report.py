"""`report`: a study, written up."""

import os
import re
from importlib.metadata import version
from pathlib import Path
from platform import python_version
from typing import TYPE_CHECKING, Any

import pandas as pd

from boardsim.analysis.questions.answer import Answer, details_of, method_of, summary_of
from boardsim.analysis.result import Block, Interrupted, Result, Text, Verbatim
from boardsim.analysis.run import design_of, totals_of
from boardsim.analysis.setting import GameLike
from boardsim.analysis.study import Overrides, Study, carry_out, read_plan
from boardsim.analysis.tournament import invasion_blocks, ranking_blocks
from boardsim.analysis.wording import count
from boardsim.commandline import command_line
from boardsim.engine.model.game import Game
from boardsim.engine.model.parameters import spell
from boardsim.engine.model.registry import game_argument
from boardsim.engine.model.rules import RulesLike, spell_option
from boardsim.engine.model.strategy import Player
from boardsim.outputs import keeping
from boardsim.plots.grids import score_distributions
from boardsim.plots.rates import ratings, win_rates
from boardsim.plots.style import colors_for
from boardsim.reporting.pages import Picture, Section, Tips, check_page, write_page
from boardsim.runner.ledger import kept_in

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Report(Result):
    """What was written to `path`. It prints as the crib sheet."""

    def __init__(self, study: Study, path: Path, command: str) -> None:
        self._study = study
        self._command = command
        self._setting = study.plan.setting
        self.path = path
        self.tournament, self.answers = study.tournament, study.answers
        self._written = False
        self._colors = colors_for(each.label for each in study.plan.strategies)
        self.games = study.tournament.games + sum(each.games for each in [*study.scores, study.seats])
        self.games += sum(each.games for each in study.answers)

    @property
    def frame(self) -> pd.DataFrame:
        """A row for each question."""
        columns = ["question", "verdict", "difference", "low", "high", "advice"]
        return pd.DataFrame([[getattr(each, name) for name in columns] for each in self.answers], columns=columns)

    def plot(self) -> "Figure":
        return ratings(self.tournament.ratings, "Ratings", self._colors)

    def to_dict(self) -> dict[str, Any]:
        parts = {"tournament": self.tournament.to_dict(), "answers": [each.to_dict() for each in self.answers]}
        return self._setting.to_dict() | {"path": str(self.path), "games": self.games} | parts

    def _blocks(self) -> list[Block]:
        blocks: list[Block] = [Text("", self._study.plan.title), *self._tips()]
        if self._written:
            blocks.append(Text(f"Wrote {self.path}."))
        return blocks

    def _tips(self) -> list[Text]:
        """Habits by how much they are worth, whether to have or to avoid; then what is not up to the player."""

        def order(answer: Answer) -> tuple[bool, float]:
            return answer.best is None, -abs(answer.difference)

        tips = [Text(each.advice, each.title) for each in sorted(self.answers, key=order)]
        return tips or [Text(f"{self.tournament.ratings.strategy[0]} has the highest rating.")]

    def _write(self) -> None:
        study, tournament = self._study, self.tournament
        unit = Text(f"A fair share is {100 / self._setting.players:.0f} games in 100.")
        matchups = Picture(tournament.plot(), "Win rate of each strategy alone against a field of each other")
        sections = [
            Section("crib-sheet", "Crib sheet", [Tips(self._tips()), unit]),
            Section(
                "ranking",
                "Ranking",
                [Picture(self.plot(), "Ratings with intervals"), *ranking_blocks(tournament), *self._cast()],
            ),
            Section("match-ups", "Match-ups", [matchups, *invasion_blocks(tournament)]),
            Section("scores", "Scores", [self._scores()]),
            Section("seats", "Seats", [self._seats()]),
        ]
        for number, answer in enumerate(self.answers, 1):
            name = f"{number}-{re.sub(r'[^A-Za-z0-9]+', '-', answer.question)}"
            parts = [*summary_of(answer), Picture(answer.plot(), answer.title), *details_of(answer), *method_of(answer)]
            sections.append(Section(name, answer.title, parts))
        sections.append(Section("reproduce", "To reproduce this", self._provenance()))
        write_page(self.path, study.plan.title, f"{self._setting}; {count(self.games, 'simulated game')}", sections)
        self._written = True

    def _cast(self) -> list[Block]:
        """Each strategy's summary, with the values in place of its parameters' names."""

        def filled_in(player: Player) -> str:
            return re.sub(
                r"`(\w+)`",
                lambda name: spell(player.values[name[1]]) if name[1] in player.values else name[1],
                player.summary,
            )

        return [Text(filled_in(each), f"{each.label}:") for each in self._study.plan.strategies if each.summary]

    def _scores(self) -> Picture:
        game = self._setting.game
        runs = {design_of(run).labels[0]: run for run in self._study.scores}
        scores = {
            name: runs[name].frame.score[runs[name].frame.strategy == name].to_numpy()
            for name in self.tournament.ratings.strategy
        }
        label = f"Final score ({'low' if game.low_score_wins else 'high'} wins)"
        title = f"Each alone against {game.baseline}"
        return Picture(score_distributions(scores, self._colors, label, title), f"Final scores. {title}")

    def _seats(self) -> Picture:
        players, baseline = self._setting.players, self._setting.game.baseline
        totals = totals_of(self._study.seats)
        rows = [(f"seat {seat + 1}", *totals.seat_win_rate(seat, players)) for seat in range(players)]
        frame = pd.DataFrame(rows, columns=["strategy", "win_rate", "low", "high"])
        title = f"Win rate by seat when everyone plays {baseline}"
        color = self._colors.get(baseline, "black")
        return Picture(win_rates(frame, 1 / players, title, dict.fromkeys(frame.strategy, color)), title)

    def _provenance(self) -> list[Block]:
        setting = self._setting
        versions = ", ".join(f"{name} {version(name)}" for name in ("boardsim", "numba", "numpy"))
        options = ", ".join(f"{name}={spell_option(value)}" for name, value in setting.rules.options.items())
        return [
            Verbatim(self._command),
            Text(f"{setting.seed}, which fixes every deal.", "Seed:"),
            Text(f"version {setting.game.version}; {options or 'no options'}.", "Rules:"),
            Text(f"{versions}, Python {python_version()}.", "Versions:"),
        ]


def report(
    game_or_experiment: GameLike,
    out: str | os.PathLike[str],
    *,
    players: int | None = None,
    games: int | None = None,
    quick: bool = False,
    thorough: bool = False,
    seed: int | None = None,
    rules: RulesLike = None,
    jobs: int | None = None,
    save: str | os.PathLike[str] | None = None,
    game: GameLike | None = None,
) -> Report:
    """Write a strategy report to `out`: one self-contained .html file, or a .md file with a folder of figures.

    It covers all of a game's strategies and questions, or those that an experiment's TOML file lists. Arguments that
    are given override that file. With `save`, the same call again resumes from that folder.
    `game` is needed only for an experiment on a game that is not installed.
    """
    given = Overrides(game=game, players=players, rules=rules, seed=seed, games=games, jobs=jobs)
    plan = read_plan(game_or_experiment, given)
    path = Path(out)
    check_page(path, ".html", ".htm", ".md")
    source = (
        game_argument(game_or_experiment) if isinstance(game_or_experiment, Game) else os.fspath(game_or_experiment)
    )
    words = ["boardsim", "report", source, "--out", path.name if path.is_absolute() else path.as_posix()]
    words += ["--players", str(plan.setting.players), "--seed", str(plan.setting.seed)]
    if games is not None:
        words += ["--games", str(games)]
    if quick:
        words.append("--quick")
    if thorough:
        words.append("--thorough")
    if game is not None:
        words += ["--game", game_argument(plan.setting.game)]
    words += plan.setting.rules.flags()
    try:
        with kept_in(save):
            written = Report(carry_out(plan, quick, thorough), path, command_line(words))
    except KeyboardInterrupt:
        how = (
            "Repeat the command to go on." if save else "With --save FOLDER (in Python, save=) a report can be resumed."
        )
        raise Interrupted(None, f"Stopped. {how}") from None
    with keeping(written):
        written._write()
    return written
