"""Tries a habit at other player counts, under other rules and against other opponents, and sees where advice flips."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.steps.confirm import is_too_wide, measured_together
from boardsim.analysis.questions.steps.record import Opportunities
from boardsim.analysis.questions.steps.rule_search import BASE, CLEARLY, RuleSearch
from boardsim.experiment.statistics.intervals import MARGIN
from boardsim.findings.finding import Finding, Place
from boardsim.findings.habit import AtATable, Elsewhere, Trial
from boardsim.findings.question import Choice
from boardsim.findings.rules import RuleSet, Table, is_worth_it

# In budgets:
FOR_A_COUNT = 0.4
FOR_ANOTHER_TABLE = 0.25
STRONG_FIELD = 1.5  # since its games are slow
SEARCH = 0.6  # of a table's share, what its search gets besides

WORTH_POLISHING = 0.05  # the gain from which a rule for another table gets thresholds of its own
WORTH_ANOTHER_RULE = 0.2  # the share by which a second rule must raise a gain, to be worth remembering too
CLAIMS_FOR_A_TABLE = 8  # so that the other tables have about an eighth of the answer's chance of error between them


@dataclass(frozen=True)
class OtherTables:
    """Tries a habit away from `home`. `seen` has the base's opportunities there."""

    inquiry: Inquiry
    home: Table
    seen: Mapping[Choice, Opportunities]

    def places(self) -> list[Place]:
        """Returns the tables whose figures would mean something, and those that must be tried in any case."""
        inquiry = self.inquiry
        readings = self._readings()
        read = {place.setting.rules.digest for place in readings if place.setting.players == inquiry.setting.players}
        rules = [place for place in inquiry.other_rules() if place.setting.rules.digest not in read]
        places = [*inquiry.other_counts(), *readings, *rules, *inquiry.other_fields()]

        def is_worth_playing(place: Place) -> bool:
            is_required = self._is_strong_field(place) or (
                place.reading and place.setting.players == inquiry.setting.players
            )
            table = self._table_at(place)
            deals = inquiry.deals(*table, share=self._share_for(place))
            return bool(is_required) or not is_too_wide(table.contest(()), deals, CLAIMS_FOR_A_TABLE * len(places))

        return list(filter(is_worth_playing, places))

    def _readings(self) -> list[Place]:
        """Returns the game's other readings of its rules, at each player count that they concern."""
        places = []
        for setting in (self.home.setting, *(place.setting for place in self.inquiry.other_counts())):
            for reading in setting.game.readings:
                read = setting.but(rules=reading.rules)
                if setting.players in reading.players and read.rules.digest != setting.rules.digest:
                    places.append(Place("rules", read, self.home.field, reading=reading.say))
        return places

    def _is_strong_field(self, place: Place) -> bool:
        return place.kind == "opponents" and self.inquiry.thorough and place.field is self.inquiry.strong

    def _share_for(self, place: Place) -> float:
        if self._is_strong_field(place):
            return STRONG_FIELD
        return FOR_A_COUNT if place.kind == "players" else FOR_ANOTHER_TABLE

    def _table_at(self, place: Place) -> Table:
        return Table(place.setting, self.home.base, place.field)

    def try_out(
        self, places: Sequence[Place], advice: RuleSet, contenders: Sequence[RuleSet], blunt: Sequence[RuleSet]
    ) -> list[Elsewhere]:
        """Takes the advice to each place. At other player counts, the `blunt` rules are played too.

        A place starts from the advice for the nearest player count that is settled, so that few rules serve them all.
        """
        by_count = {self.home.setting.players: advice}
        results = []
        for place in places:
            players = place.setting.players
            brought = by_count[min(by_count, key=lambda count: abs(count - players))]
            if place.kind == "players":
                brought = brought or advice
            rival = brought if place.kind == "opponents" else self._best_at(place, brought, contenders)
            if place.kind == "players" or rival:
                others = blunt if place.kind == "players" else ()
                found = self._confirmed(place, brought, rival, others, CLAIMS_FOR_A_TABLE * len(places))
                results.append(Elsewhere(place, brought, found))
                by_count.setdefault(players, found.advice.rules)
        return results

    def _best_at(self, place: Place, brought: RuleSet, contenders: Sequence[RuleSet]) -> RuleSet:
        """Returns the advice that was brought, unless a contender is clearly ahead of it and of the base."""
        drafts = [draft for draft in dict.fromkeys([brought, *contenders]) if draft]
        if not drafts or drafts == [brought]:
            return brought
        search = RuleSearch(self.inquiry, self._table_at(place), self.seen, SEARCH * self._share_for(place))
        heat = search.heat(drafts, 1.0)
        best = heat.best(among=len(drafts))
        if heat.errors_ahead(best, BASE) < CLEARLY or (brought and heat.errors_ahead(best, 0) < CLEARLY):
            return brought
        return search.polished(drafts[best], 1.0) if heat.ahead(best, BASE)[0] > WORTH_POLISHING else drafts[best]

    def _confirmed(
        self, place: Place, brought: RuleSet, rival: RuleSet, others: Sequence[RuleSet], claims: int
    ) -> AtATable:
        """Plays all the rules on fresh deals. Advice that was brought stands unless it fails, or is far outdone."""
        table = self._table_at(place)
        no_change = Trial((), Finding(table.contest(())))
        tried = [rules for rules in dict.fromkeys([brought, rival, *others]) if rules]
        if not tried:
            return AtATable(no_change)
        deals = self.inquiry.deals(*table, share=self._share_for(place))
        findings, played = measured_together(self.inquiry, [table.contest(rules) for rules in tried], deals, claims)
        trials = {rules: Trial(rules, finding) for rules, finding in zip(tried, findings, strict=True)}
        advice = trials[brought] if brought and not _fails(trials[brought].finding) else no_change
        if rival != brought and is_worth_it(*trials[rival]):
            bar = max(MARGIN * table.setting.aim.unit, WORTH_ANOTHER_RULE * advice.finding.gain.value)
            if not advice.rules or played.gain(tried.index(rival), tried.index(brought)).low > bar:
                advice = trials[rival]
        return AtATable(advice, list(trials.values()))


def _fails(finding: Finding) -> bool:
    """Says whether advice seems to lose, in games enough to rule out a gain that matters."""
    return finding.gain.value < 0 and finding.gain.high < MARGIN * finding.contest.setting.aim.unit
