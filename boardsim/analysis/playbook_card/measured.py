"""Measures a card on fresh deals: what it wins, and what each of its lines is worth."""

from typing import Any

from boardsim.analysis.playbook_card.printed import named_lines, printed_card
from boardsim.engine.model.strategy import Player
from boardsim.english import count
from boardsim.experiment.confirm import confirm
from boardsim.experiment.deals import matchup_deals
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.statistics.intervals import NOTABLE, Interval
from boardsim.experiment.strongest import strongest
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import MERIT
from boardsim.habits.lines import ChecklistStep, Line, ListedPrice, each_left_out, needs_counting, subject_of
from boardsim.habits.playbook import Playbook, noun_for
from boardsim.habits.sentences import sentence_for
from boardsim.present.results import Block, Grid, Text
from boardsim.present.wording import Wording
from boardsim.present.words import gain_columns, summary_of

# Games to play, as multiples of the game's budget for one estimate.
HEADLINE = 2.0  # against ordinary players
AMONG_STRONG = 3.0  # against slower, strong players
COLUMNS = ["say", "do", "when", "points", "counting", "line", "way", "decision", "difference", "low", "high"]


def weighed(experiment: Experiment, playbook: Playbook, field: Player, games: int | None) -> dict[Line, Interval]:
    """Returns what a card loses without each line, and leaves out the lines that are shown to gain nothing.

    If a line clearly does harm, it is dropped and the rest are measured again.
    """
    setting = experiment.setting
    lines = playbook.lines
    deals = setting.deals(setting.budget(games, playbook, field, share=setting.share_for_a_card(playbook, field)))
    while lines:
        versions = [lines, *each_left_out(lines)]
        lineups = [setting.match(Playbook(playbook.base, version), field) for version in versions]
        (played,) = confirm(experiment, (lineups, deals), measures=[MERIT])
        worths = {line: played.gain(0, number) for number, line in enumerate(lines, 1)}
        worst = min(lines, key=lambda line: worths[line].high)
        if worths[worst].sign >= 0:
            notable = NOTABLE * setting.aim.unit
            return {line: worth for line, worth in worths.items() if worth.value > 0 or worth.high > notable}
        lines.remove(worst)
    return {}


class Card:
    """Holds how a playbook does against `field` and against strong players. Making one plays those games.

    Its `yardstick` is measured beside it: that is the playbook's base, or for a whole card the game's baseline.
    `worths` has what each line is worth, if that is known.
    """

    def __init__(
        self,
        experiment: Experiment,
        playbook: Playbook,
        field: Player,
        games: int | None,
        worths: dict[Line, Interval] | None = None,
    ) -> None:
        setting = self.setting = experiment.setting
        self.playbook = playbook
        self.field = field
        # These are kept by position, since a copy of a line does not equal the original.
        self._worths = [worths[line] for line in playbook.lines] if worths else []
        self.yardstick = setting.player(setting.game.baseline) if playbook.is_whole else playbook.base
        strong = strongest(setting)
        self._strong = strong if strong and strong.label != field.label and setting.teams > 1 else None
        self.words = Wording(setting.aim)

        def rate(player: Player, rivals: Player) -> Interval:
            match = setting.match(player, rivals)
            share = HEADLINE * setting.share_for_a_card(player, rivals) if rivals.cost <= 1 else AMONG_STRONG
            is_known = len(match.entrants) == 1 and setting.fair_share
            wanted = 1 if is_known else setting.budget(games, player, rivals, share=share)
            deals = matchup_deals(match, setting.deals(wanted))
            return experiment.play([Task([match], deals, arguments=([MERIT],))], "Confirming")[0].figure()

        self.rates = {
            (name, rivals.label): rate(player, rivals)
            for rivals in filter(None, (field, self._strong))
            for name, player in (("the card", playbook), (self.yardstick.label, self.yardstick))
        }
        """The figures, keyed by who plays and against whom."""
        self.figure = self.rates["the card", field.label]
        self.games = experiment.games
        self.capped = experiment.capped

    def rows(self) -> list[dict[str, Any]]:
        rows = [_row_for(line) for line in self.playbook.lines]
        if self._worths:
            for row, worth in zip(rows, self._worths, strict=True):
                row.update(gain_columns(worth))
        return rows

    def rate_rows(self) -> list[dict[str, Any]]:
        return [
            {"version": name, "field": field} | self.words.columns(rate) for (name, field), rate in self.rates.items()
        ]

    def to_dict(self) -> dict[str, Any]:
        labels = {"base": self.playbook.base.label, "field": self.field.label}
        return labels | self.words.columns(self.figure) | {"lines": self.rows(), "versions": self.rate_rows()}

    def blocks(self) -> list[Block]:
        if not self.playbook.lines:
            base = self.playbook.base
            alone = f"No simple line was found that does better than the strategy {base.label} does alone."
            return [Text(f"{alone} {summary_of(base)}".strip())]
        return [self._headline(), *printed_card(self.setting.game, self.playbook)]

    def worth_blocks(self) -> list[Block]:
        """Returns a table of what each line is worth. It is no part of the card."""
        if not self._worths:
            return []
        worths = [(name, self._worths[self.playbook.lines.index(line)]) for name, line in named_lines(self.playbook)]
        worths.sort(key=lambda pair: -pair[1].value)
        rows = [[name, self.words.with_margin(worth)] for name, worth in worths]
        lost = "wins in 100 games" if self.setting.aim.is_win else self.words.gains
        against = self.setting.against(self.field)
        where = f",{against}" if against else ""
        key = f"These are the {lost} that the card loses without each line{where}."
        return [Text(f"{key} Margins are 95%.", "What the lines are worth."), Grid(["line", "worth"], rows)]

    def _headline(self) -> Text:
        setting = self.setting
        name = self.yardstick.label

        def does(player: str, rivals: Player) -> str:
            return self.words.achieves(self.rates[player, rivals.label])

        rivals = "ordinary players" if self.field.label == setting.game.baseline else self.field.label
        who = "an ordinary player" if name == setting.game.baseline else f"{name} alone"
        table = count(setting.players, "player")
        if setting.players > setting.teams:
            who = "an ordinary team" if name == setting.game.baseline else f"a team of {name}"
            table += ", and all of a team following it"
        lead = f"With {table}, this card {does('the card', self.field)}"
        if setting.aim.is_win:
            lead += " of games"
        sentences = [f"There {who} {does(name, self.field)}."]
        if strong := self._strong:
            wins = f"the card {does('the card', strong)}, and {who} {does(name, strong).removeprefix('wins ')}"
            sentences.append(f"Against strong players ({strong.label}), {wins}.")
        return Text(" ".join(sentences), f"{lead} against {rivals}." if setting.teams > 1 else f"{lead}.")


def _row_for(line: Line) -> dict[str, Any]:
    row: dict[str, Any] = {
        "say": sentence_for(line),
        "do": subject_of(line).text,
        "counting": needs_counting(line),
        "line": noun_for(line),
        "when": None,
        "way": None,
        "decision": None,
        "points": None,
    }
    if not isinstance(line, ListedPrice) and line.when:
        row["when"] = line.when.text
    if isinstance(line, ChecklistStep):
        row["way"] = line.way
        row["decision"] = line.decision.name if line.decision else None
    else:
        row["points"] = line.points
    return row
