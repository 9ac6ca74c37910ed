"""The sentences of a habit's answer, generated from its findings."""

from typing import NamedTuple

from boardsim.analysis.questions.answer import Prose
from boardsim.analysis.questions.habit_answer.best_rules import Best
from boardsim.analysis.questions.habit_answer.candidates import AS_USUAL, Candidates, Rule
from boardsim.analysis.questions.habit_answer.rule_words import how_far, how_often
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import HabitSubject
from boardsim.analysis.questions.reasons import reasons
from boardsim.experiment.totals import Totals
from boardsim.habits.sentences import capital, needs_counting, order
from boardsim.present.findings import Finding, by_group, in_100
from boardsim.present.results import Text
from boardsim.present.verdicts import say
from boardsim.present.words import count, listing, lower, percent

LARGE = 0.02  # a gain from which the answer is a plain yes
WITH_JUDGMENT = "Only with good judgment."


class Evidence(NamedTuple):
    """The tables go by player count. `other` is the side of an either-or that is not in the headline."""

    ordinary: dict[int, Best]
    other: dict[int, Best]
    strong: dict[int, Best]
    findings: list[Finding]
    measures: Totals | None
    rules_tried: int

    def of(self, group: str) -> list[Finding]:
        return [each for each in self.findings if each.group == group]


def write(inquiry: Inquiry, subject: HabitSubject, evidence: Evidence) -> Prose:
    writer = _Writer(inquiry, subject, evidence)
    opening = writer.opening()
    strong_play = [] if opening.lead == WITH_JUDGMENT else writer.strong_play()
    remarks = [*writer.other_counts(), *strong_play, *writer.other_rules(), *writer.plan()]
    yardstick = f"playing as {subject.base.label} does" if evidence.other else "never doing it"
    key = f"Figures are extra wins in 100 games over {yardstick}"
    advice = f"{opening.lead} {opening.text}"
    return Prose(advice, opening, [Text(" ".join(remarks))] if remarks else [], writer.details(), key)


class _Writer:
    def __init__(self, inquiry: Inquiry, subject: HabitSubject, evidence: Evidence) -> None:
        self._inquiry, self._subject, self._evidence = inquiry, subject, evidence
        self._home = inquiry.setting.players
        self._best, self._headline = evidence.ordinary[self._home], evidence.findings[0]
        self._strong = next(iter(evidence.of("strong")), None)
        self._order = order(self._best.candidates.choice.habit)

    def opening(self) -> Text:
        best, headline, strong = self._best, self._headline, self._strong
        strong_gains = strong is not None and strong.verdict == "better"
        if best.rule is None:
            return self._no_opportunity()
        if headline.verdict == "better":
            return self._recommendation(best.rule)
        if self._evidence.other:
            return self._neither()
        effect = say("rule", headline.verdict, gain=in_100(headline.gain))
        if best.tried_situations:
            effect += ", and no situation that was tried makes it pay"
        if strong and strong_gains:
            gain = f"{self._order}, but only at the right moments: a strong player wins {in_100(strong.gain)} by it."
            moments = f"Left to itself, it does so {how_often(self._evidence.strong[self._home].candidates)}."
            return Text(f"{gain} {moments} For an ordinary player, {effect}.", WITH_JUDGMENT)
        lead = say("answer", headline.verdict)
        advice = "Do not" if headline.verdict == "worse" else "There is no need to"
        return Text(f"{self._negated(advice)} {capital(effect)}.{self._already()}", lead)

    def _negated(self, advice: str) -> str:
        """An order may begin with its situation: "Early in a round, take a penalty"."""
        first, comma, rest = self._order.partition(", ")
        if comma and first.split()[0] in ("When", "With", "On", "At", "In", "If", "Early", "Late"):
            return f"{first}, {lower(advice)} {rest}."
        return f"{advice} {lower(self._order)}."

    def _no_opportunity(self) -> Text:
        candidates = self._best.candidates
        games = f"In {count(candidates.opportunities.games, 'game')} with {self._home} players, {candidates.base.label}"
        if candidates.opportunities.forced:
            return Text(f"{games} never had another move to make: every legal move matched.", "It is never a choice.")
        return Text(f"{games} never had that choice to make.", "It never comes up.")

    def _recommendation(self, rule: Rule) -> Text:
        candidates, gain = self._best.candidates, self._headline.gain
        lead = say("answer", "better") if gain.value >= LARGE else "A little."
        than = "never doing it"
        if self._evidence.other:
            lead, than = f"{capital(self._headline.cell.row if self._headline.cell else '')} pays.", "ordinary play"
        text = f"{self._order}. {capital(how_far(candidates, rule))}"
        if rule == Rule(AS_USUAL) and candidates.opportunities.share < 1:
            text += f". For an ordinary player that is {how_often(candidates)}"
        text += f". That wins {in_100(gain)} than {than}"
        usual = next(iter(self._evidence.of("usual")), None)
        if usual and usual.verdict == "better":
            text += f", and {100 * usual.gain.value:.1f} more than judging each case as {candidates.base.label} does"
        text += "."
        if needs_counting(candidates.choice.habit):
            text += " It needs card counting."
        if self._strong and self._strong.verdict == "worse":
            text += f" But it is a crutch: a strong player who follows it wins {in_100(self._strong.gain)}."
        return Text(text + self._already(), lead)

    def _already(self) -> str:
        candidates = self._best.candidates
        return (
            f" The base, {candidates.base.label}, already always does it."
            if candidates.opportunities.share == 1
            else ""
        )

    def _neither(self) -> Text:
        sides = [self._headline, self._evidence.of("alternative")[0]]
        if sides[1].verdict == "better" and (rule := self._evidence.other[self._home].rule) and sides[1].cell:
            candidates = self._evidence.other[self._home].candidates
            text = f"{order(candidates.choice.habit)}. {capital(how_far(candidates, rule))}."
            return Text(
                f"{text} That wins {in_100(sides[1].gain)} than ordinary play.", f"{capital(sides[1].cell.row)} pays."
            )
        told = [f"{each.cell.row} {say('at its best', each.verdict)}" for each in sides if each.cell]
        return Text(f"Take each move on its merits. Even at its best, {', and '.join(told)}.", "Neither.")

    def other_counts(self) -> list[str]:
        """Where the advice is not the asked table's."""
        told: dict[str, list[str]] = {}
        pays = self._headline.verdict == "better"
        said = how_far(self._best.candidates, self._best.rule) if pays and self._best.rule else None
        for group, table in {"players": self._evidence.ordinary, "alternative": self._evidence.other}.items():
            counts = [each for each in table if each != self._home or group == "alternative"]
            for players, finding in zip(counts, self._evidence.of(group), strict=True):
                candidates, rule, *_ = table[players]
                if rule is None or players == self._home or finding.cell is None:
                    continue
                words = how_far(candidates, rule)
                if finding.verdict == "worse" and pays and group == "players":
                    told.setdefault("do not", []).append(str(players))
                elif finding.verdict == "better" and (group == "alternative" or words != said):
                    if self._evidence.other and (group == "alternative" or not pays):
                        words = f"{finding.cell.row} pays. {order(candidates.choice.habit)}: {words}"
                    told.setdefault(words, []).append(str(players))
        return [f"With {listing(counts, 'or')} players, {words}." for words, counts in told.items()]

    def strong_play(self) -> list[str]:
        strong = self._evidence.strong.get(self._home)
        if strong is None and self._inquiry.strong:  # it is the base
            strong = self._best
        if strong is None or not strong.candidates.arises:
            return []
        name = strong.candidates.choice.name
        subject = f"Left to itself, a strong player goes in for {name}" if self._evidence.other and name else None
        return [f"{subject or 'A strong player does this'} {how_often(strong.candidates)}."]

    def other_rules(self) -> list[str]:
        readings, pays = self._evidence.of("rules"), self._headline.verdict == "better"
        sentences = []
        if gone := [each.label for each in readings if pays and each.verdict in ("equivalent", "worse")]:
            sentences.append(f"The gain is gone {listing(gone)}.")
        if unclear := [each.label for each in readings if pays and each.verdict == "undecided"]:
            sentences.append(f"It is unclear {listing(unclear)}.")
        if paying := [each.label for each in readings if not pays and each.verdict == "better"]:
            sentences.append(f"It does pay {listing(paying)}.")
        if readings and pays and not sentences:
            sentences.append("It also pays under the other readings of the rules.")
        return sentences

    def plan(self) -> list[str]:
        rest, wholes = self._subject.rest, self._evidence.of("plan")
        if rest is None or not wholes:
            return []
        parts = {
            each.cell.column: each.gain
            for each in self._evidence.findings
            if each.cell and each.group in ("answer", "players")
        }
        mostly = [
            each.cell.column.split()[0]
            for each in wholes
            if each.cell and each.verdict == "better" and each.gain.low > 2 * parts[each.cell.column].high
        ]
        text = f"The whole plan adds {rest.name}"
        if mostly:
            text += f", which earns most of its gain with {listing(sorted(mostly), 'or')} players"
        return [f"{text}: see {rest.see}." if rest.see else f"{text}."]

    def details(self) -> list[Text]:
        evidence, best, contest = self._evidence, self._best, self._best.contest
        if contest is None or evidence.measures is None:
            return []
        rates = [percent(evidence.measures.sample("win", side).mean) for side in (0, 1)]
        candidates, table = best.candidates, f"with {self._home} players against {contest.field.label}"
        how = (
            f"{count(evidence.rules_tried, 'rule')} of price and situation were tried, and the best at each table was "
            f"played again on fresh deals. The ordinary player is {candidates.base.label}, which has "
            f"{candidates.opportunities.number / candidates.opportunities.games:.1f} chances in a game, "
            f"and does it {how_often(candidates)}. "
            f"In a shorter run it won {rates[0]} of games with the rule and {rates[1]} without, {table}. "
            f"As a strategy, the rule is {contest.a}"
        )
        paragraphs = [Text(how, "How.")]
        if strong := self._inquiry.strong:
            ways: dict[str, list[str]] = {}
            for players, each in sorted(evidence.strong.items()):
                if each.rule:
                    ways.setdefault(_way(each.candidates, each.rule), []).append(str(players))
            told = [f"With {listing(counts, 'or')} players {way}." for way, counts in ways.items()]
            paragraphs.append(Text(" ".join([f"It is {strong.label}.", *told]), "The strong player."))
        asides = [each._replace(group="baselines") if each.group == "usual" else each for each in evidence.findings]
        paragraphs += [Text(*each) for each in by_group(asides)]
        return [*paragraphs, Text(reasons(self._inquiry.question.why, evidence.measures), "Why.")]


def _way(candidates: Candidates, rule: Rule) -> str:
    return "it uses its own judgment" if rule == Rule(AS_USUAL) else f"it is told to {how_far(candidates, rule)}"
