"""Writes a habit's answer: what to do and what that gains, and where that changes."""

from boardsim.english import capital, count, lower
from boardsim.findings.habit import AtATable, Elsewhere, HabitFindings
from boardsim.findings.rules import NOT_AT_ALL, WHENEVER, RuleSet
from boardsim.habits.phrases import glosses_for
from boardsim.habits.playbook import has_never
from boardsim.habits.sentences import order
from boardsim.present.answers import sentences as say
from boardsim.present.answers.prose import Entry, Filing, Prose, at_count
from boardsim.present.answers.rule_words import advice_words, begins_with_a_situation, label_of, negated
from boardsim.present.answers.strong_play import how_it_differs, strong_details, strong_entries
from boardsim.present.results import Text
from boardsim.present.wording import Wording

FOLLOWING = "following the advice"
MOSTLY = 0.75  # the share of its chances from which a player can be said to have a habit


def write_habit(found: HabitFindings, *, is_reversed: bool = False) -> Prose:
    """If the question `is_reversed`, it was typed the other way round, and a yes or a no would answer the opposite."""
    return _Writer(found, is_reversed=is_reversed).prose()


class _Writer:
    def __init__(self, found: HabitFindings, *, is_reversed: bool) -> None:
        self._found = found
        self._subject = subject = found.subject
        self._setting = found.home.setting
        self._game = self._setting.game
        self._first = subject.choices[0]
        self._is_one_habit = len(subject.choices) == 1 and not subject.options
        # After a plan, or after advice against the habit, "doing it" would be taken for one of those.
        self._is_named = not self._is_one_habit or bool(subject.against or subject.plan)
        self._says_yes_or_no = self._is_one_habit and not is_reversed
        self._ordinary = say.name_of(subject.plan.without if subject.plan else subject.base, self._setting)
        self._before = "the plan alone" if subject.plan else self._ordinary
        self._counts = [found.home, *(other.found for other in found.elsewhere if other.place.kind == "players")]
        self._advised = [table for table in self._counts if table.advice.rules]

    def prose(self) -> Prose:
        found = self._found
        headline = self._advice_entry(found.home)
        best = found.home.advice.finding.contest.a
        key = Wording(self._setting.aim).gains
        if found.outcome == "no choice":
            return Prose(
                self._no_choice(), headline, [headline._replace(cell=None)], key, best=best, outcome="no choice"
            )
        opening, remarks = self._opening(), self._remarks()
        entries = self._entries()
        glosses = self._glosses(say.joined(opening.text, *remarks))
        details = self._details(entries)
        return Prose(opening, headline, entries, key, remarks, glosses, details, best, found.outcome, self._filing())

    # ---- the opening

    def _no_choice(self) -> Text:
        usage = self._found.usage[self._first]
        games = f"In {count(usage.games, 'game')} {self._setting.with_players}"
        if usage.forced and not self._subject.options:
            return Text(f"{games}, every legal move matched whenever one did.", "It is never a choice.")
        return Text(f"{games}, {self._subject.base.label} never had that choice to make.", "It never comes up.")

    def _opening(self) -> Text:
        found, plan = self._found, self._subject.plan
        sentences = []
        if plan and found.plan:
            sentences.append(say.the_plan(self._first.name or "this", plan, found.plan))
        sentences.append(self._advice_at_home() if found.home.advice.rules else self._no_advice_at_home())
        sentences += self._advice_at_other_counts()
        if self._advised and found.adapted:
            sentences.append(say.warning_of_followers(self._advised[0].advice.finding, found.adapted))
        if found.strong and found.strong.gains_by_it:
            sentences.append(self._strong_play(is_named=self._is_named or bool(self._advised)))
        return Text(say.joined(*sentences), self._lead())

    @property
    def _depends_on_the_table(self) -> bool:
        is_for_it = {table.advice.rules[0].strength.points > 0 for table in self._advised}
        return 0 < len(self._advised) < len(self._counts) or len(is_for_it) > 1

    def _lead(self) -> str:
        advice, outcome = self._found.home.advice.rules, self._found.outcome
        if self._subject.plan:
            return self._within_the_plan()
        if self._depends_on_the_table:
            return "It depends on the number of players."
        if outcome == "cannot tell":
            return say.CANNOT_TELL
        if not advice and self._found.strong and self._found.strong.gains_by_it:
            return "No simple rule gains much, though the strongest program gains by picking its moments."
        if not self._is_one_habit:
            return _favor(advice) if advice else ("None stands out." if self._subject.options else "Favor neither.")
        return self._yes_or_no() if self._says_yes_or_no else ""

    def _within_the_plan(self) -> str:
        habit = self._first.name or "this"
        if self._depends_on_the_table:
            return say.only_within_a_plan(habit, "there it depends on the number of players")
        if self._advised:
            return say.only_within_a_plan(habit, "there a rule for it pays")
        if self._found.games_needed:
            return say.only_within_a_plan(habit, "these games cannot tell yet if it pays")
        return f"No simple rule for {habit} gains much, even as part of a plan."

    def _yes_or_no(self) -> str:
        advice, outcome = self._found.home.advice.rules, self._found.outcome
        if outcome == "yes":
            return _yes(advice)
        if outcome == "already":
            return self._as_before_lead()
        if outcome == "no difference":
            return "It hardly matters."
        return "Less often than you might think." if outcome == "less" else self._no()

    def _as_before_lead(self) -> str:
        share = self._found.usage[self._first].share
        how_often = "Yes" if share == 1 else "Usually" if share >= MOSTLY else "Sometimes"
        return f"{how_often}, as in {self._before}."

    def _no(self) -> str:
        """A plain no is only for what the player never does. What it does for other reasons is not to be given up."""
        share = self._found.usage[self._first].share
        is_harmful = self._found.always is not None and self._found.always.verdict == "worse"
        if share == 0:
            return "No." if is_harmful else "There is no need."
        if share >= MOSTLY and not is_harmful:
            return self._as_before_lead()
        return f"No more than in {self._before}." if self._subject.is_on_purpose else "Not on purpose."

    def _here(self, text: str) -> str:
        """Puts the asked player count before a sentence, if the advice is another elsewhere."""
        is_the_same = all(table.advice.rules == self._found.home.advice.rules for table in self._counts)
        return text if is_the_same else _for_counts([self._setting.players], text)

    def _advice_at_home(self) -> str:
        rules, finding = self._found.home.advice
        words, gain = advice_words(self._game, rules), f"That {say.gives(finding, self._before)}."
        alike = [table.setting.players for table in self._counts if table.advice.rules == rules]
        if len(alike) > 1:
            gain = _for_counts([self._setting.players], gain)
        return say.joined(words if len(alike) == len(self._counts) else _for_counts(alike, words), gain)

    def _no_advice_at_home(self) -> str:
        found = self._found
        if found.games_needed:
            verdict = f"Change nothing for now. No rule clearly gains, but --games {found.games_needed} may find one."
        else:
            verdict = "Change nothing, as no rule that was tried gains enough to be worth remembering."
        if self._advised:
            return self._here(verdict)
        is_said = self._subject.against and not (found.games_needed or found.usage[self._first].taken)
        return say.joined(self._the_idea(), "" if is_said else verdict, *self._blunt_outcomes())

    def _the_idea(self) -> str:
        """Says what was asked about, without advising it."""
        subject = self._subject
        if subject.options:
            return ""
        if not self._is_one_habit:
            one, other = (order(choice.habit) for choice in subject.choices)
            return f"{negated(one, 'one idea is to')}. {negated(other, 'the other is to')}."
        share = self._found.usage[self._first].share
        if share == 0 and subject.against:
            return subject.against
        if share in (0, 1):
            usual = "always does so" if share else "never does so"
        else:
            usual = f"does so at {say.share_words(share)} of its chances"
            usual += "" if subject.is_on_purpose else ", without aiming to"
        return (
            f"{negated(order(self._first.habit), 'the question is whether to')}. {self._ordinary_as_a_subject} {usual}."
        )

    @property
    def _ordinary_as_a_subject(self) -> str:
        """A strategy's name keeps its own letters at the start of a sentence."""
        is_a_name = self._before == self._subject.base.label
        return f"The strategy {self._before}" if is_a_name else capital(self._before)

    def _blunt_outcomes(self) -> list[str]:
        """Says what doing it every time comes to, and never doing it if the player does it on purpose."""
        sentences = []
        for rules, finding in self._found.home.others:
            if self._is_in_the_table(rules) and rules[0].strength == WHENEVER and finding.verdict == "worse":
                sentences.append(f"{capital(self._label(rules))} {say.costs(finding)}.")
        return sentences[:2]

    def _advice_at_other_counts(self) -> list[str]:
        """Gives each piece of advice that is not the asked table's, with the player counts that it is for."""
        by_rules: dict[RuleSet, list[AtATable]] = {}
        for table in self._counts:
            by_rules.setdefault(table.advice.rules, []).append(table)
        at_home = self._found.home.advice.rules
        is_defined = bool(at_home) and at_home[0].strength.points > 0
        sentences = []
        for rules, tables in by_rules.items():
            counts = [table.setting.players for table in tables]
            if rules == at_home:
                continue
            if not rules:
                sentences.append(_for_counts(counts, "Change nothing, as that advice does not pay there."))
                continue
            can_refer_back = is_defined and self._is_one_habit and rules[0].strength != NOT_AT_ALL
            words = advice_words(self._game, rules, is_defined=can_refer_back)
            sentences.append(_for_counts(counts, words))
            is_defined = is_defined or rules[0].strength.points > 0
        return sentences

    def _strong_play(self, *, is_named: bool) -> str:
        strong = self._found.strong
        assert strong is not None
        return self._here(how_it_differs(strong, self._ordinary, is_named=is_named or strong.choice != self._first))

    # ---- the remarks

    def _remarks(self) -> list[str]:
        found = self._found
        remarks = [say.against_the_score(found.home.advice.finding, "The advice", self._before)]
        if unproven := [table.setting.players for table in self._advised if table.advice.finding.gain.sign <= 0]:
            remarks.append(_for_counts(unproven, "These games show no clear gain from the advice."))
        remarks += [self._flip(other) for other in found.elsewhere if other.place.kind != "players"]
        remarks.append(say.among_followers(found.adapted or {}, self._setting))
        if found.strong and found.strong.differs and not found.strong.gains_by_it:
            remarks.append(self._strong_play(is_named=True))
        if found.home.advice.rules and has_never(self._subject.base):
            remarks.append(f"What {self._subject.base.label} says never to do still holds.")
        return list(filter(None, remarks))

    def _flip(self, other: Elsewhere) -> str:
        rules, finding = other.found.advice
        if rules and rules != other.brought:
            which = "another rule does better" if other.brought else "a rule does pay"
            return f"{capital(say.where(other.place, self._setting))}, {which}: {say.briefly(finding)} (see --details)."
        usual = [table for table in self._advised if table.setting.players == other.place.setting.players]
        there = other.found.finding_for(other.brought)
        return say.flip_at(other.place, there, usual[0].advice.finding, self._setting) if usual and there else ""

    def _glosses(self, said: str) -> list[str]:
        """Explains the words of the game's terms and prices that the answer uses."""
        glosses, price = glosses_for(self._game.quantities.values(), said), self._game.price
        if price and price.gloss and any(words in said for words in price.steps.values()):
            glosses.insert(0, price.gloss)
        if any(self._is_in_the_table(rules) and rules[0].strength == WHENEVER for rules, _ in self._found.home.others):
            glosses.insert(0, '"Every time" means at every chance, however good another move looks.')
        if self._setting.players > self._setting.teams:
            glosses.insert(0, "The figures are for a team whose players all do the same.")
        return glosses

    def _filing(self) -> Filing:
        found = self._found
        if self._advised:
            return "change" if found.home.advice.rules else "elsewhere"
        if found.strong and found.strong.differs:
            return "strong"
        return "right" if found.outcome in ("already", "no") else "open"

    # ---- the figures

    def _advice_entry(self, table: AtATable) -> Entry:
        is_home = table is self._found.home
        group, label = ("answer", "at this table") if is_home else ("players", table.setting.with_players)
        cell = at_count(FOLLOWING, table.setting.players) if self._advised else None
        is_settled = not (self._found.games_needed and not table.advice.rules)
        return Entry.of(table.advice.finding, group, label, cell)._replace(is_settled=is_settled)

    def _label(self, rules: RuleSet) -> str:
        return label_of(rules, by_name=self._is_named)

    def _is_in_the_table(self, rules: RuleSet) -> bool:
        """Says whether some rules are to do it every time, or never to do what the player does on purpose."""
        if len(rules) != 1 or rules[0].conditions:
            return False
        choice, strength, _ = rules[0]
        if strength == NOT_AT_ALL:
            return choice == self._first and self._subject.is_on_purpose and self._found.usage[choice].taken > 0
        if self._found.usage[choice].share == 1:  # every time is then to change nothing
            return False
        return strength == WHENEVER and (choice in self._subject.choices or self._first.name is None)

    def _entries(self) -> list[Entry]:
        found = self._found
        entries = [self._advice_entry(table) for table in self._counts]
        for strength, group in ((WHENEVER, "always"), (NOT_AT_ALL, "never")):
            for table in self._counts:
                for rules, finding in table.others:
                    if self._is_in_the_table(rules) and rules[0].strength == strength:
                        cell = at_count(self._label(rules), table.setting.players)
                        entries.append(Entry.of(finding, group, table.setting.with_players, cell))
        tried = found.home.finding_for(found.challenger)
        if tried and tried.games and self._is_worth_telling(found.challenger):
            entries.append(Entry.of(tried, "tried", self._label(found.challenger)))
        for other in found.elsewhere:
            if other.place.kind != "players":
                entries += self._entries_at(other)
        entries += say.adapted_entries(found.adapted or {})
        entries += [Entry.of(one, "baselines", f"compared with {one.contest.b.label}") for one in found.yardsticks]
        if found.plan:
            entries.append(Entry.of(found.plan, "plan", "the plan alone"))
        return entries + (strong_entries(found.strong) if found.strong else [])

    def _is_worth_telling(self, challenger: RuleSet) -> bool:
        """Says whether the search's best is neither the advice, nor in the table, nor never to do it."""
        is_never = len(challenger) == 1 and challenger[0].strength == NOT_AT_ALL and not challenger[0].conditions
        return not (self._found.home.advice.rules or is_never or self._is_in_the_table(challenger))

    def _entries_at(self, other: Elsewhere) -> list[Entry]:
        place, entries = say.where(other.place, self._setting), []
        if other.brought and (there := other.found.finding_for(other.brought)):
            entries.append(Entry.of(there, other.place.kind, place))
        if other.found.advice.rules not in ((), other.brought):
            entries.append(Entry.of(other.found.advice.finding, other.place.kind, f"by its own rule {place}"))
        return entries

    # ---- the details

    def _details(self, entries: list[Entry]) -> list[Text]:
        found = self._found
        details = [self._method(), say.who_plays(self._subject.base, capital(self._before))]
        if self._subject.plan:
            details.append(say.who_plays(self._subject.plan.without, capital(self._ordinary)))
        others = [entry for entry in entries if entry.group in ("rules", "opponents", "baselines")]
        details += say.listed(others, "The advice at other tables.")
        for other in found.elsewhere:
            if other.place.kind != "players" and other.found.advice.rules not in ((), other.brought):
                words = advice_words(self._game, other.found.advice.rules)
                details.append(Text(words, f"{capital(say.where(other.place, self._setting))}."))
        if found.strong:
            details.append(strong_details(found.strong, self._ordinary))
        if found.home.advice.rules or self._is_worth_telling(found.challenger):
            details += say.effects_paragraph(found.effects, "the advice" if found.home.advice.rules else "that rule")
        return details

    def _method(self) -> Text:
        found = self._found
        usage, tried = found.usage[self._first], found.home.finding_for(found.challenger)
        sentences = [
            f"The habit was added to {self._subject.base.label}, which has {usage.chances / usage.games:.1f} chances "
            "for it in a game. Every price was raced against the most promising situations, and the winner played "
            "again on fresh deals."
        ]
        if tried and found.home.advice.rules:
            sentences.append(f"Otherwise you play as before. As a strategy, the advice is {tried.contest.a}")
        elif tried and tried.games and self._is_worth_telling(found.challenger):
            sentences.append(f'The best rule was: "{advice_words(self._game, found.challenger)}"')
            sentences.append(f"It {say.gives(tried, self._before)}. As a strategy, it is {tried.contest.a}")
        return Text(say.joined(*sentences), "How.")


def _for_counts(counts: list[int], advice: str) -> str:
    """Puts some player counts before advice. Advice that begins with a situation of its own is set off from them."""
    opening = capital(say.with_counts(counts))
    return f"{opening}: {lower(advice)}" if begins_with_a_situation(advice) else f"{opening}, {lower(advice)}"


def _yes(advice: RuleSet) -> str:
    if any(rule.conditions for rule in advice):
        return "Yes, at the right moments."
    if advice[0].strength == WHENEVER:
        return "Yes."
    return "Yes, as a nudge." if advice[0].strength.limit is None else "Yes, up to a price."


def _favor(advice: RuleSet) -> str:
    """Names what to favor. Several options are only counted, since their names can be lists."""
    if len({rule.choice for rule in advice}) > 1:
        return f"Make {count(len(advice), 'change')}."
    rule = advice[0]
    return f"{'Favor' if rule.strength.points > 0 else 'Be slower to choose'} {rule.choice.name or 'such moves'}."
