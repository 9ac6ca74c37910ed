"""Measures a card on fresh deals: what it wins, and what each of its lines is worth."""

from typing import Any

from boardsim.analysis.playbook_card.printed import named_lines, printed_card
from boardsim.engine.model.strategy import Player
from boardsim.experiment.confirm import confirm
from boardsim.experiment.deals import matchup_deals
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.statistics.intervals import NOTABLE, Interval
from boardsim.experiment.strongest import strongest
from boardsim.experiment.tasks import Task
from boardsim.habits.line import Line, each_left_out, subject_of
from boardsim.habits.line_words import sentence_for
from boardsim.habits.listed_price import ListedPrice
from boardsim.habits.playbook import Playbook, noun_for
from boardsim.habits.sentences import needs_counting
from boardsim.habits.step import Step
from boardsim.present.results import Block, Grid, Text
from boardsim.present.words import count, gain_columns, percent, percent_range, points, rate_columns, summary_of

HEADLINE, AMONG_STRONG = 2.0, 3.0  # in budgets
COLUMNS = ["say", "do", "when", "points", "counting", "line", "way", "decision", "difference", "low", "high"]


def weighed(experiment: Experiment, playbook: Playbook, field: Player, games: int | None) -> dict[Line, Interval]:
    """Returns what a card loses without each line, and leaves out those that are shown to gain nothing.

    After one that clearly did harm, the rest are weighed anew.
    """
    setting, lines = experiment.setting, playbook.lines
    deals = setting.deals(setting.budget(games, playbook, field, share=setting.share_for_a_card(playbook, field)))
    while lines:
        lineups = [setting.match(Playbook(playbook.base, each), field) for each in (lines, *each_left_out(lines))]
        (played,) = confirm(experiment, (lineups, deals), measures=["win"])
        worths = {line: played.win_gain(0, number) for number, line in enumerate(lines, 1)}
        worst = min(lines, key=lambda each: worths[each].high)
        if worths[worst].sign >= 0:
            return {line: each for line, each in worths.items() if each.value > 0 or each.high > NOTABLE}
        lines.remove(worst)
    return {}


class Card:
    """Measures a playbook against `field` and against strong players when it is made, beside its yardstick.

    The yardstick is the base, or for a whole card the game's baseline. `worths` has those of its lines, if known.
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
        self.playbook, self.field, self._worths = playbook, field, worths or {}
        self.yardstick = setting.player(setting.game.baseline) if playbook.is_whole else playbook.base
        strong = strongest(setting)
        self._strong = strong if strong and strong.label != field.label else None

        def rate(player: Player, rivals: Player) -> Interval:
            match = setting.match(player, rivals)
            share = HEADLINE * setting.share_for_a_card(player, rivals) if rivals.cost <= 1 else AMONG_STRONG
            wanted = 1 if len(match.entrants) == 1 else setting.budget(games, player, rivals, share=share)
            deals = matchup_deals(match, setting.deals(wanted))
            return experiment.play([Task([match], deals, arguments=(["win"],))], "Confirming")[0].win_rate()

        self.rates = {
            (name, rivals.label): rate(player, rivals)
            for rivals in filter(None, (field, self._strong))
            for name, player in (("the card", playbook), (self.yardstick.label, self.yardstick))
        }
        """By who plays, and against whom."""
        self.win_rate = self.rates["the card", field.label]
        self.games, self.capped = experiment.games, experiment.capped

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"say": sentence_for(line), "do": subject_of(line).text, "counting": needs_counting(line)}
            | {"line": noun_for(line), "when": None if isinstance(line, ListedPrice) else line.when and line.when.text}
            | (
                {"way": line.way, "decision": line.decision and line.decision.name, "points": None}
                if isinstance(line, Step)
                else {"way": None, "decision": None, "points": line.points}
            )
            | (gain_columns(self._worths[line]) if self._worths else {})
            for line in self.playbook.lines
        ]

    def rate_rows(self) -> list[dict[str, Any]]:
        return [{"version": name, "field": field} | rate_columns(rate) for (name, field), rate in self.rates.items()]

    def to_dict(self) -> dict[str, Any]:
        labels = {"base": self.playbook.base.label, "field": self.field.label}
        return labels | rate_columns(self.win_rate) | {"lines": self.rows(), "versions": self.rate_rows()}

    def blocks(self) -> list[Block]:
        if not self.playbook.lines:
            base = self.playbook.base
            alone = f"No simple line was found that wins more games than the strategy {base.label} does alone."
            return [Text(f"{alone} {summary_of(base)}".strip())]
        return [self._headline(), *printed_card(self.setting.game, self.playbook)]

    def worth_blocks(self) -> list[Block]:
        """Returns a table of what each line is worth. It is no part of the card."""
        if not self._worths:
            return []
        ranked = sorted(named_lines(self.playbook), key=lambda each: -self._worths[each[1]].value)
        worths = [(name, self._worths[line]) for name, line in ranked]
        rows = [[name, f"{points(each.value)} ± {100 * each.half_width:.1f}"] for name, each in worths]
        key = f"These are the wins in 100 games that the card loses without each line, against {self.field.label}."
        return [Text(f"{key} Margins are 95%.", "What the lines are worth."), Grid(["line", "worth"], rows)]

    def _headline(self) -> Text:
        setting, name = self.setting, self.yardstick.label

        def figure(player: str, rivals: Player) -> str:
            rate = self.rates[player, rivals.label]
            return f"{percent(rate.value)} ({percent_range(rate)})" if rate.half_width else percent(rate.value)

        rivals = "ordinary players" if self.field.label == setting.game.baseline else self.field.label
        who = "an ordinary player" if name == setting.game.baseline else f"{name} alone"
        lead = f"With {count(setting.players, 'player')}, this card wins {figure('the card', self.field)} of games"
        sentences = [f"There {who} wins {figure(name, self.field)}."]
        if strong := self._strong:
            wins = f"the card wins {figure('the card', strong)}, and {who} {figure(name, strong)}"
            sentences.append(f"Against strong players ({strong.label}), {wins}.")
        return Text(" ".join(sentences), f"{lead} against {rivals}.")
