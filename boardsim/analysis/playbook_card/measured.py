"""Measures a card on fresh deals: what it wins, and what each of its lines is worth."""

from collections.abc import Sequence
from typing import Any

from boardsim.engine.model.strategy import Player
from boardsim.experiment.confirm import Contest, confirm
from boardsim.experiment.deals import matchup_deals
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.statistics.intervals import NOTABLE, Interval
from boardsim.experiment.strongest import strongest
from boardsim.experiment.tasks import Task
from boardsim.experiment.totals import MERIT
from boardsim.findings.card import Against, CardFindings
from boardsim.habits.lines import ChecklistStep, Line, ListedPrice, each_left_out, needs_counting, subject_of
from boardsim.habits.playbook import Playbook, noun_for
from boardsim.habits.sentences import sentence_for
from boardsim.present.wording import Wording
from boardsim.present.words import gain_columns

# Games to play, as multiples of the game's budget for one estimate.
HEADLINE = 2.0  # against ordinary players
AMONG_FOLLOWERS = 0.6  # for each side, against rivals who follow the card too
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


def measured_card(
    experiment: Experiment, playbook: Playbook, field: Player, games: int | None, worths: Sequence[Interval] = ()
) -> CardFindings:
    """Plays a card and its yardstick against `field`, against strong players, and among rivals who follow it too."""
    setting = experiment.setting
    yardstick = setting.player(setting.game.baseline) if playbook.is_whole else playbook.base

    def against(rivals: Player) -> Against:
        return Against(rivals, *(_figure(experiment, player, rivals, games) for player in (playbook, yardstick)))

    strong = strongest(setting)
    return CardFindings(
        setting,
        playbook,
        yardstick,
        against(field),
        against(strong) if strong and strong.label != field.label and setting.teams > 1 else None,
        _among_followers(experiment, Contest(setting, playbook, yardstick, field), games) if playbook.lines else {},
        worths,
    )


def _figure(experiment: Experiment, player: Player, field: Player, games: int | None) -> Interval:
    setting = experiment.setting
    match = setting.match(player, field)
    share = HEADLINE * setting.share_for_a_card(player, field) if field.cost <= 1 else AMONG_STRONG
    is_known = len(match.entrants) == 1 and setting.fair_share
    deals = matchup_deals(match, setting.deals(1 if is_known else setting.budget(games, player, field, share=share)))
    return experiment.play([Task([match], deals, arguments=([MERIT],))], "Confirming")[0].figure()


def _among_followers(experiment: Experiment, contest: Contest, games: int | None) -> dict[int, Interval]:
    setting, card = contest.setting, contest.a
    assert isinstance(card, Playbook)
    fields = setting.adapted_fields(contest.field, lambda rival: card if card.is_whole else Playbook(rival, card.lines))
    trials = []
    for field in fields.values():
        share = AMONG_FOLLOWERS / setting.drag(card, field)
        trials.append(
            (contest._replace(field=field).lineups(), setting.deals(setting.budget(games, card, field, share=share)))
        )
    played = confirm(experiment, *trials, measures=[MERIT])
    return {followers: totals.gain(claims=len(fields)) for followers, totals in zip(fields, played, strict=True)}


def line_rows(found: CardFindings) -> list[dict[str, Any]]:
    rows = [_row_for(line) for line in found.playbook.lines]
    for row, worth in zip(rows, found.worths, strict=False):
        row.update(gain_columns(worth))
    return rows


def figure_rows(found: CardFindings) -> list[dict[str, Any]]:
    words, rows = Wording(found.setting.aim), []
    for against in filter(None, (found.at_home, found.among_strong)):
        for version, figure in (("the card", against.card), (found.yardstick.label, against.yardstick)):
            rows.append({"version": version, "field": against.field.label} | words.columns(figure))
    return rows


def card_as_dict(found: CardFindings) -> dict[str, Any]:
    labels = {"base": found.playbook.base.label, "field": found.at_home.field.label}
    adapted = [{"followers": number} | gain_columns(gain) for number, gain in found.adapted.items()]
    parts = {"lines": line_rows(found), "versions": figure_rows(found), "adapted": adapted}
    return labels | Wording(found.setting.aim).columns(found.at_home.card) | parts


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
