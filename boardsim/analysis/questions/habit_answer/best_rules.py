"""A habit at its best: for an ordinary player at each table, and for a strong one."""

from dataclasses import replace
from typing import NamedTuple

from boardsim.analysis.questions.habit_answer.candidates import AS_USUAL, Candidates, Rule, terms_to_watch
from boardsim.analysis.questions.habit_answer.opportunities import Opportunities, watch
from boardsim.analysis.questions.habit_answer.search import Search
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import Choice
from boardsim.engine.model.strategy import Player
from boardsim.experiment.confirm import Contest
from boardsim.experiment.setting import Setting

# In budgets. A rare habit is watched for longer.
WATCHING, ENOUGH_OPPORTUNITIES = (0.03, 0.2), 500
STRONG_PICK = 0.6


class Best(NamedTuple):
    candidates: Candidates
    rule: Rule | None
    """None if the chance never arises."""
    merit: float = 0.0
    tried_situations: bool = False

    @property
    def contest(self) -> Contest | None:
        candidates = self.candidates
        return self.rule and Contest(
            candidates.setting, candidates.player(self.rule), candidates.without, candidates.field
        )


class RuleFinder:
    """For one choice. `against_never` is as for a `Candidates`."""

    def __init__(self, inquiry: Inquiry, choice: Choice, against_never: bool) -> None:
        self._inquiry, self._choice, self._against_never = inquiry, choice, against_never
        self.rules_tried = 0

    def candidates(self, setting: Setting, base: Player, field: Player) -> Candidates:
        return Candidates(setting, base, field, self._choice, self._watch(setting, base, field), self._against_never)

    def _watch(self, setting: Setting, base: Player, field: Player) -> Opportunities:
        habit, terms = self._choice.habit, terms_to_watch(setting.game, self._choice)
        for share in WATCHING:
            deals = self._inquiry.deals(setting, base, field, share=share)
            deals = min(deals, setting.deals(setting.budget(None, base, field, share=share)))
            opportunities = watch(self._inquiry.experiment, setting, (base, field), habit, terms, deals)
            if opportunities.number >= ENOUGH_OPPORTUNITIES or self._inquiry.games is not None:
                break
        return opportunities

    def search(self, setting: Setting, base: Player, effort: float, known: Rule | None = None) -> Best:
        candidates = self.candidates(setting, base, self._inquiry.field)
        if not candidates.arises:
            return Best(candidates, None)
        search = Search(self._inquiry, candidates, effort)
        rule = search.best(known)
        self.rules_tried += len(search.tried)
        return Best(candidates, rule, search.merit, any(each.conditions for each in search.tried))

    def in_strong_hands(self, strong: Player, ordinary: Best, effort: float) -> Best:
        """Its own judgment, that within the ordinary player's situations, or that player's whole rule."""
        candidates = self.candidates(ordinary.candidates.setting, strong, self._inquiry.field)
        if not candidates.arises:
            return Best(candidates, None)
        rules = [Rule(AS_USUAL)] if candidates.bars else []
        if ordinary.rule and candidates.bars:
            rules.append(ordinary.rule._replace(step=AS_USUAL))
        if ordinary.rule and ordinary.rule.step != AS_USUAL:
            rules.append(ordinary.rule)
        search = Search(self._inquiry, candidates, effort)
        rule = search.pick(rules or [Rule(candidates.steps[0])], STRONG_PICK)
        return Best(candidates, rule)

    def elsewhere(self, best: Best, setting: Setting, field: Player) -> Best:
        """The same rule, under other rules or against other opponents."""
        candidates = self.candidates(setting, best.candidates.base, field)
        return best._replace(candidates=candidates, rule=best.rule if candidates.arises else None)


def with_field(best: Best, field: Player) -> Best:
    return best._replace(candidates=replace(best.candidates, field=field))
