"""Finds whether a strong player follows a habit more or less than an ordinary one, what that gains it, and when."""

from dataclasses import replace

from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.steps.confirm import is_too_wide, measured_together
from boardsim.analysis.questions.steps.record import Opportunities, watch
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Reason
from boardsim.experiment.confirm import Contest, confirm
from boardsim.experiment.race import Round, race
from boardsim.findings.habit import Means, StrongPlay, StrongRule
from boardsim.findings.question import Choice, HabitSubject
from boardsim.habit_search.conditions import MOST_CONDITIONS, Conditions, all_of, merged
from boardsim.habit_search.rule_fitting import RuleGrid, holding
from boardsim.habits.lines import ALWAYS, NEVER, Habit
from boardsim.habits.playbook import Playbook
from boardsim.players.override import Deferring

# In budgets:
WATCHING = 0.3
WATCHING_ORDINARY_PLAY = 0.03
MEANS = 0.15
CONFIRMING = 1.3  # for each line-up

WORTH_PLAYING = 0.2  # the share of the gain that a rule must keep by the player's own scores, to be tried in games
CLAIMS = 2
WIDEST = 0.06


def strong_play(inquiry: Inquiry, subject: HabitSubject, strong: Player) -> tuple[StrongPlay, Opportunities]:
    """Returns how the strong player differs, and its opportunities. Of two habits, it takes where it differs more."""
    ordinary = subject.plan.without if subject.plan else subject.base
    choices = [subject.moments] if subject.moments else subject.choices
    watched = []
    for choice in choices:
        seen = watch(inquiry, strong, choice.habit, choice.terms, WATCHING / len(choices))
        usual = watch(inquiry, ordinary, choice.habit, [], WATCHING_ORDINARY_PLAY).usage
        watched.append((StrongPlay(choice, strong, seen.usage, usual), seen))
    found, seen = max(watched, key=lambda pair: _gap_in_usage(pair[0]))
    if subject.reason:
        found = found._replace(means=_means(inquiry, subject.reason, strong, ordinary))
    if found.differs and len(seen):
        found = _with_its_gain(inquiry, found, seen, ordinary)
    return found, seen


def _gap_in_usage(found: StrongPlay) -> float:
    strong, ordinary = found.usage.per_game, found.ordinary.per_game
    return abs(strong - ordinary) / (strong + ordinary or 1.0)


def _means(inquiry: Inquiry, reason: Reason, strong: Player, ordinary: Player) -> Means:
    setting = inquiry.setting
    lineups = [setting.match(player, inquiry.field) for player in (strong, ordinary)]
    deals = inquiry.deals(setting, strong, inquiry.field, share=MEANS)
    (played,) = confirm(inquiry.experiment, (lineups, deals), measures=[reason.measure])
    return Means(reason, played.sample(reason.measure, 0).mean, played.sample(reason.measure, 1).mean)


def _with_its_gain(inquiry: Inquiry, found: StrongPlay, seen: Opportunities, ordinary: Player) -> StrongPlay:
    """Plays the strong player freely, held to its best rule, and following the habit as the ordinary one does."""
    setting, strong, habit = inquiry.setting, found.player, found.choice.habit
    freely = Contest(setting, strong, Deferring(strong, ordinary, habit), inquiry.field)
    deals = inquiry.deals(setting, strong, inquiry.field, share=CONFIRMING)
    if is_too_wide(freely, deals, CLAIMS, WIDEST):
        return found
    rules = _fitted_rules(found.choice, seen)
    if len(rules) > 1:
        lineups = {rule: setting.match(_held(strong, habit, rule), inquiry.field) for rule in rules}
        rules = race(inquiry.experiment, rules, lineups.__getitem__, [Round(deals // 4 + 1, 1)])
    held = [freely._replace(a=_held(strong, habit, rule)) for rule in rules]
    (gain, *kept), _ = measured_together(inquiry, [freely, *held], deals, CLAIMS)
    return found._replace(gain=gain, rule=StrongRule(rules[0], kept[0]) if rules else None)


def _fitted_rules(choice: Choice, seen: Opportunities) -> list[Conditions]:
    """Returns the rule that gains most by the player's scores, and the one that best imitates it.

    The second is needed since one move's score misses part of a plan's worth.
    """
    gains, grid = seen.judged_gains(), RuleGrid(seen.values, choice.terms, most_cuts=9)
    bar = WORTH_PLAYING * gains.clip(0).sum()
    rules = []
    for target in (gains, seen.taken - 0.5):
        rule = grid.best_rule(seen.values, target, MOST_CONDITIONS)
        if rule is not None and rule not in rules and gains[holding(rule, seen.values, len(seen))].sum() >= bar:
            rules.append(rule)
    return rules


def _held(strong: Player, habit: Habit, rule: Conditions) -> Player:
    """Returns a player who follows the habit whenever the rule holds, and only then."""
    situation = all_of(merged(rule))
    if situation is None:
        return Playbook(strong, [replace(habit, points=ALWAYS)])
    then = replace(habit, when=situation & habit.when, points=ALWAYS)
    otherwise = replace(habit, when=~situation & habit.when, points=NEVER)
    return Playbook(strong, [then, otherwise])
