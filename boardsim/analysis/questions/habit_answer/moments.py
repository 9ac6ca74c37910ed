"""Finds the moments at which a strong player follows a habit: from its own scores, and then in whole games."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from boardsim.analysis.questions.answer import Example
from boardsim.analysis.questions.claims import is_too_wide
from boardsim.analysis.questions.habit_answer.examples import find_example
from boardsim.analysis.questions.habit_answer.opportunities import watch
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import Choice
from boardsim.engine.model.strategy import Player
from boardsim.experiment.confirm import Contest, confirm
from boardsim.experiment.race import Round, race
from boardsim.experiment.totals import MERIT
from boardsim.habit_search.conditions import MOST_CONDITIONS, Conditions, all_of, merged
from boardsim.habit_search.rule_fitting import RuleGrid, holding
from boardsim.habits.lines import ALWAYS, NEVER, Habit
from boardsim.habits.playbook import Playbook
from boardsim.present.findings import Finding

WATCHING, CONFIRMING = 0.5, 1.3  # in budgets; the second for each line-up
WORTH_NAMING = 1 / 3  # the share of the gain that a rule must keep in whole games
WORTH_PLAYING = 0.2  # the share that it must keep by the player's own scores, to be tried in them
CLAIMS, WIDEST = 2, 0.06


class StrongPlayMoments(NamedTuple):
    choice: Choice
    player: Player
    share_taken: float
    conditions: Conditions
    """The rule; or if none keeps enough, where the player most often follows the habit."""
    shares_taken: tuple[float, float]
    """Where the conditions hold, and where they do not."""
    examples: Sequence[Example] = ()
    gain: Finding | None = None
    """Of the player as it is, over never following the habit. None if the games are too few to mean anything."""
    kept: Finding | None = None
    """The same for the player when it is held to the rule."""

    @property
    def share_kept(self) -> float:
        return self.kept.gain.value / self.gain.gain.value if self.gain and self.kept and self.gain.gain.sign else 0.0

    @property
    def has_rule(self) -> bool:
        return self.kept is not None and self.kept.gain.sign > 0 and self.share_kept >= WORTH_NAMING


def find_moments(inquiry: Inquiry, strong: Player, choice: Choice, advised: Player) -> StrongPlayMoments | None:
    """Returns None if the habit never comes up for the strong player. `advised` follows the answer's advice."""
    seen = watch(inquiry, strong, choice.habit, choice.terms, WATCHING)
    if not len(seen):
        return None
    gains, grid = seen.judged_gains(), RuleGrid(seen.values, choice.terms, most_cuts=9)
    # One move's score misses part of a plan's worth, so the rule that best imitates the player is tried too.
    fitted = [grid.best_rule(seen.values, each, MOST_CONDITIONS) for each in (gains, seen.taken - 0.5)]
    bar = WORTH_PLAYING * gains.clip(0).sum()
    rules = [
        each
        for each in dict.fromkeys(fitted)
        if each is not None and gains[holding(each, seen.values, len(seen))].sum() >= bar
    ]
    setting, barred = inquiry.setting, Playbook(strong, [replace(choice.habit, points=NEVER)])
    deals = inquiry.deals(setting, strong, inquiry.field, share=CONFIRMING)
    has_games = np.any(seen.taken) and not is_too_wide(
        Contest(setting, strong, barred, inquiry.field), deals, CLAIMS, WIDEST
    )
    if has_games and len(rules) > 1:
        held = {each: setting.match(_held(strong, choice.habit, each), inquiry.field) for each in rules}
        rules = race(inquiry.experiment, rules, held.__getitem__, [Round(deals // 4 + 1, 1)])
    rule = rules[0] if rules else None
    moments = StrongPlayMoments(choice, strong, seen.share_taken, rule or (), (0.0, 0.0))
    if has_games:
        moments = _confirmed(inquiry, moments, barred, rule, deals)
    shown = moments.conditions if moments.has_rule else ()
    examples = [
        find_example(inquiry, seen, strong, advised, choice, shown, is_right=is_right) for is_right in (True, False)
    ]
    moments = moments._replace(examples=[each for each in examples if each])
    if moments.has_rule:
        return moments
    conditions = grid.best_rule(seen.values, seen.taken - seen.share_taken, most=2) or ()
    is_inside = holding(conditions, seen.values, len(seen))
    inside, outside = (float(seen.taken[each].mean()) if each.any() else 0.0 for each in (is_inside, ~is_inside))
    return moments._replace(conditions=conditions, shares_taken=(inside, outside))


def _held(strong: Player, habit: Habit, rule: Conditions) -> Player:
    """Returns a player who follows the habit whenever the rule holds, and only then."""
    situation = all_of(merged(rule))
    lines = [replace(habit, when=situation & habit.when if situation else habit.when, points=ALWAYS)]
    return Playbook(
        strong, [*lines, replace(habit, when=~situation & habit.when, points=NEVER)] if situation else lines
    )


def _confirmed(
    inquiry: Inquiry, moments: StrongPlayMoments, barred: Player, rule: Conditions | None, deals: int
) -> StrongPlayMoments:
    setting, field, players = inquiry.setting, inquiry.field, {"by its own judgment": moments.player}
    if rule is not None:
        players["held to a rule"] = _held(moments.player, moments.choice.habit, rule)
    lineups = [setting.match(each, field) for each in (*players.values(), barred)]
    (played,) = confirm(inquiry.experiment, (lineups, deals), measures=[MERIT])
    games = deals * setting.teams
    gain, *kept = (
        Finding("strong", f"a strong player, {name}", played.gain(place, claims=CLAIMS), games, strategy=str(player))
        for place, (name, player) in enumerate(players.items())
    )
    return moments._replace(gain=gain, kept=kept[0] if kept else None)
