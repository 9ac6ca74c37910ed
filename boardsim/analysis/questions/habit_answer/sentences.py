"""Writes a habit's answer: what to do and what that gains, where that changes, and what a strong player does."""

from boardsim.analysis.questions.answer import Prose
from boardsim.analysis.questions.habit_answer.evidence import Evidence
from boardsim.analysis.questions.habit_answer.moments import Moments
from boardsim.analysis.questions.habit_answer.other_tables import Elsewhere
from boardsim.analysis.questions.habit_answer.rule_words import advice_words, negated, price_words, share_words, when
from boardsim.analysis.questions.habit_answer.rules import WHENEVER, Advice
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.reasons import reasons
from boardsim.habits.playbook import has_never
from boardsim.habits.sentences import capital, order
from boardsim.present.findings import by_group, in_100, size_of
from boardsim.present.results import Text
from boardsim.present.verdicts import LEADS, say
from boardsim.present.words import count, listing, lower, summary_of

FAR = 2.5  # times as much, or as little, from which a gain elsewhere is worth a sentence


def write(inquiry: Inquiry, evidence: Evidence) -> Prose:
    writer = _Writer(inquiry, evidence)
    opening, flips = writer.opening(), writer.flips()
    remarks = [*writer.strong_play(), *writer.words()]
    key = f"Figures are extra wins in 100 games over {writer.before}"
    advice = " ".join(filter(None, [opening.lead, opening.text, flips]))
    return Prose(advice, opening, remarks, writer.details(), key, flips, evidence.outcome)


class _Writer:
    def __init__(self, inquiry: Inquiry, evidence: Evidence) -> None:
        self._inquiry, self._evidence, self._subject = inquiry, evidence, evidence.subject
        self._game, self._first = inquiry.setting.game, evidence.subject.choices[0]
        self._is_ordinary = self._subject.base.label == self._game.baseline
        self._who = "An ordinary player" if self._is_ordinary else f"The strategy {self._subject.base.label}"
        self.before = "playing as before" if self._is_ordinary else f"playing as {self._subject.base.label} does"
        self._is_either_or = len(self._subject.choices) > 1

    def opening(self) -> Text:
        evidence, outcome = self._evidence, self._evidence.outcome
        if outcome == "no choice":
            return self._no_choice()
        lead = LEADS[outcome]
        if evidence.advice:
            sentences = [self._advice(evidence.advice), f"That wins {in_100(evidence.tried.gain)} than {self.before}."]
            if self._is_either_or:
                lead = f"{capital(evidence.advice[0].choice.name or 'this one')} pays."
            elif self._subject.options:
                lead = "It matters which."
        else:
            sentences = [self._as_before(), self._no_better_rule()]
            if self._is_either_or and outcome != "cannot tell":
                lead = "Neither."
            elif (
                outcome == "no" and (moments := evidence.moments) and moments.gain and moments.gain.verdict == "better"
            ):
                lead = "As a rule, no."
        sentences.insert(2 if evidence.advice else 1, self._cost_of_never())
        # Typed the other way round, a yes or a no would answer the opposite.
        is_reversed = self._inquiry.question.is_reversed and outcome != "cannot tell" and not self._is_either_or
        return Text(" ".join(filter(None, sentences)), "" if is_reversed else lead)

    def _advice(self, advice: Advice) -> str:
        return advice_words(self._game, advice, self._evidence.seen)

    def _no_choice(self) -> Text:
        seen = self._evidence.seen[self._first]
        games = f"In {count(seen.games, 'game')} with {count(self._inquiry.setting.players, 'player')}"
        if seen.forced and not self._subject.options:
            return Text(f"{games}, every legal move matched whenever one did.", "It is never a choice.")
        return Text(f"{games}, {self._subject.base.label} never had that choice to make.", "It never comes up.")

    def _as_before(self) -> str:
        """Says what playing as before comes to."""
        evidence, command = self._evidence, order(self._first.habit)
        taken = evidence.seen[self._first].share_taken
        if self._is_either_or or self._subject.options:
            return "For now, play as before." if evidence.games_needed else "Do not go out of your way: play as before."
        if taken == 0:
            return f"{'For now, ' + lower(negated(command)) if evidence.games_needed else negated(command)}."
        if taken == 1:
            return f"{command}, as {lower(self._who)} always does."
        usual = f"{self._who} does it on {share_words(taken)} of its chances."
        if evidence.outcome == "already":
            return f"{command}, whenever that looks like your best move anyway. {usual}"
        if evidence.games_needed:
            return f"For now, play as before. {usual}"
        return f"{negated(command, 'do not go out of your way to')}: play as before. {usual}"

    def _cost_of_never(self) -> str:
        evidence = self._evidence
        if not evidence.never or evidence.never == evidence.advice or evidence.sides[evidence.never].is_vague:
            return ""
        cost, what = (
            evidence.sides[evidence.never],
            f"Giving up {self._first.name}" if self._first.name else "Never doing it",
        )
        return f"{what} {say('never', cost.verdict, gain=in_100(cost.gain), cost=size_of(cost.gain))}."

    def _no_better_rule(self) -> str:
        evidence, sentences = self._evidence, []
        for rule in evidence.found.plainest:
            side, price = evidence.sides[rule,], price_words(self._game, rule, evidence.seen[rule.choice])
            if side.verdict != "undecided" or not evidence.games_needed:
                effect = say("rule", side.verdict, gain=in_100(side.gain))
                name = rule.choice.name or "doing it"
                if rule.step == WHENEVER:
                    sentences.append(f"{capital(name)} {price.removeprefix('do it ')} {effect}.")
                else:
                    sentences.append(f"Going out of your way for {name} {effect}, if you {price}.")
        if not evidence.games_needed:
            slight = f"The best rule that was found is too slight to remember: it wins {in_100(evidence.tried.gain)}."
            nothing = "No rule of price or situation was found to gain."
            return " ".join([*sentences, slight if evidence.tried.verdict == "better" else nothing])
        doubt, best = f"These games cannot show whether some rule beats {self.before}", evidence.tried
        if best.verdict == "undecided" and not best.is_vague:
            doubt += f": the best that was found wins {in_100(best.gain)}"
        return " ".join([*sentences, f"{doubt}. About --games {evidence.games_needed} would settle it."])

    def flips(self) -> str:
        """Says where the advice, or its worth, is another than at the asked table."""
        by_words: dict[str, list[Elsewhere]] = {}
        for each in self._evidence.elsewhere:
            if words := self._flip(each):
                by_words.setdefault(words, []).append(each)
        sentences = []
        for words, cases in by_words.items():
            gains = [(each.gain if each.advice else each.gain_before).gain for each in cases]
            places = [each.other.label for each in cases]
            in_turn = [f"{in_100(gain)} {place}" for gain, place in zip(gains, places, strict=True)]
            figures = in_100(gains[0]) if len(cases) == 1 else listing(in_turn)
            sentences.append(f"{capital(_together(places))}{words.format(figures)}")
        return " ".join(sentences)

    def _flip(self, here: Elsewhere) -> str:
        """Returns what follows the table's name, with {} for the gain, or nothing if the advice stands as it is."""
        if here.advice and here.advice != here.before:
            words = lower(self._advice(here.advice)).replace("{", "{{").replace("}", "}}")
            return f", {'do this instead' if here.before else 'there is a rule that pays'}: {words} That wins {{}}."
        if not here.before:
            return ""
        if not here.advice:
            return ", play as before: there that advice wins {}."
        same_count = [each.gain for each in self._evidence.elsewhere if each.other.group == "players"]
        column = f"{count(here.other.table.setting.players, 'player')}"
        reference = [each for each in same_count if each.cell and each.cell.column == column and each is not here.gain]
        usual, gain = (reference[0] if reference else self._evidence.tried).gain, here.gain.gain
        if gain.low > FAR * usual.high:
            return ", it is worth far more: {}."
        return ", little or nothing is left of the gain: {}." if FAR * gain.high < usual.low else ""

    def strong_play(self) -> list[Text]:
        moments = self._evidence.moments
        if moments is None:
            return []
        what = f"goes in for {moments.choice.name}" if moments.choice.name else "does it"
        if moments.share_taken == 0:
            return [Text(f"A strong player never {what}.", "In strong hands.")]
        text = f"A strong player {what} on {share_words(moments.share_taken)} of its chances"
        if moments.gain is None:
            return [Text(f"{text}. {_most_often(moments)}".strip(), "In strong hands.")]
        text += f", which {say('judgment', moments.gain.verdict, gain=in_100(moments.gain.gain))}."
        if moments.has_rule:
            rule = f"when {when(moments.conditions)}, and only then" if moments.conditions else "every time"
            kept = "all" if moments.share_kept >= 0.995 else f"about {moments.share_kept:.0%}"
            assert moments.kept is not None
            text += (
                f" Its moments come down to a rule: do it {rule}. Held to that, it keeps {kept} of the gain: "
                f"{in_100(moments.kept.gain)}. That rule is for someone who plays the rest as well as it does."
            )
        elif moments.gain.verdict == "better":
            text += f" No short rule was found that keeps a third of that. {_most_often(moments)}{self._in_doubt()}"
        return [Text(text, "In strong hands.")]

    def _in_doubt(self) -> str:
        if self._evidence.advice:
            return "When in doubt, keep to the advice above."
        return (
            "When in doubt, play as before." if self._evidence.never or self._is_either_or else "When in doubt, don't."
        )

    def words(self) -> list[Text]:
        """Explains the terms that the rules use, and the base if it is not the ordinary player."""
        evidence, moments = self._evidence, self._evidence.moments
        advices = [evidence.advice, *(each.advice for each in evidence.elsewhere)]
        conditions = [each for advice in advices for rule in advice for each in rule.conditions]
        conditions += moments.conditions if moments else ()
        glosses = list(dict.fromkeys(each.quantity.term.gloss for each in conditions if each.quantity.term.gloss))
        base, rest = self._subject.base, self._subject.rest
        if evidence.advice and has_never(base):
            glosses.append(f"What {base.label} says never to do still holds.")
        if rest:
            whole = [
                f", and the whole plan wins {in_100(each.gain)}" for each in evidence.asides if each.group == "plan"
            ]
            see = f": see the question {rest.see}" if rest.see else ""
            glosses.append(
                f"Both sides play as {base.label}, which has the rest of the plan, {rest.name}{''.join(whole)}{see}."
            )
        elif not self._is_ordinary and base.summary:
            glosses.append(f"This is how {base.label} plays. {summary_of(base)}")
        return [Text(" ".join(glosses))] if glosses else []

    def details(self) -> list[Text]:
        evidence, base = self._evidence, self._subject.base
        seen = evidence.seen[self._first]
        if evidence.measures is None:
            return []
        how = (
            f"The habit was added to {base.label}, which has {len(seen) / seen.games:.1f} chances for it in a game. "
            "Every price was raced against the most promising situations, and the winner played again on fresh deals. "
            f"As a strategy, {'the advice' if evidence.advice else 'the best rule that was tried'} is "
            f"{evidence.tried.strategy}"
        )
        paragraphs = [Text(how, "How.")]
        if evidence.moments:
            paragraphs.append(Text(f"It is {evidence.moments.player.label}.", "The strong player."))
        elsewhere = [each.gain for each in evidence.elsewhere if each.advice]
        paragraphs += [Text(*each) for each in by_group([*elsewhere, *evidence.asides])]
        sides = "the advice" if evidence.advice else "never doing it" if evidence.never else "the best rule"
        return [*paragraphs, Text(reasons(self._inquiry.question.why, evidence.measures, sides), "Why.")]


def _most_often(moments: Moments) -> str:
    inside, outside = moments.shares_taken
    if not moments.conditions or inside <= outside:
        return ""
    return (
        f"It does so most when {when(moments.conditions)}: on {share_words(inside)} of those chances, and "
        f"{share_words(outside)} of the others. "
    )


def _together(places: list[str]) -> str:
    """Joins "with 2 players" and "with 3 players" into "with 2 or 3 players"."""
    if all(each.startswith("with ") and each.endswith(" players") and len(each.split()) == 3 for each in places):
        return f"with {listing([each.split()[1] for each in places], 'or')} players"
    return "; or ".join(places)
