"""Writes a habit's answer: what to do and what that gains, and where that changes."""

from boardsim.analysis.questions.answer import Prose
from boardsim.analysis.questions.habit_answer.evidence import Evidence
from boardsim.analysis.questions.habit_answer.other_tables import Elsewhere
from boardsim.analysis.questions.habit_answer.rule_words import advice_words, negated, share_words
from boardsim.analysis.questions.habit_answer.rules import WHENEVER, RuleSet
from boardsim.analysis.questions.habit_answer.strong_sentences import strong_play
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.reasons import reasons
from boardsim.engine.model.strategy import Player
from boardsim.english import capital, count, listing, lower
from boardsim.habits.phrases import glosses_for
from boardsim.habits.playbook import has_never
from boardsim.habits.sentences import order
from boardsim.present.findings import by_group
from boardsim.present.results import Text
from boardsim.present.verdicts import LEADS, say
from boardsim.present.words import summary_of

FAR = 2.5  # times as much, or as little, from which a gain elsewhere is worth a sentence
MOSTLY = 0.75  # the share of its opportunities from which a player can be said to have a habit
NOW_AND_THEN = "Sometimes, as you most likely do already."
USUALLY = "Usually, as you most likely do already."


def write(inquiry: Inquiry, evidence: Evidence) -> Prose:
    writer = _Writer(inquiry, evidence)
    opening, flips, strong = writer.opening(), writer.flips(), strong_play(evidence)
    captions = [each.caption for each in evidence.moments.examples] if evidence.moments else []
    said = " ".join([flips, *(each.text for each in (opening, *strong, *captions))])
    key = f"Figures are {inquiry.words.gains} over {writer.before}"
    advice = " ".join(filter(None, [opening.lead, opening.text, flips]))
    remarks, briefly = [*writer.words(said), *strong], (writer.change(), writer.habit_to_keep())
    return Prose(advice, opening, remarks, writer.details(), key, flips, evidence.outcome, *briefly)


class _Writer:
    def __init__(self, inquiry: Inquiry, evidence: Evidence) -> None:
        self._inquiry, self._evidence, self._subject = inquiry, evidence, evidence.subject
        self._game, self._first = inquiry.setting.game, evidence.subject.choices[0]
        self._is_ordinary = self._subject.base.label == self._game.baseline
        self._who = "An ordinary player" if self._is_ordinary else f"The strategy {self._subject.base.label}"
        self._words = inquiry.words
        self.before = "playing as before"
        self._is_either_or = len(self._subject.choices) > 1

    def opening(self) -> Text:
        evidence, outcome = self._evidence, self._evidence.outcome
        if outcome == "no choice":
            return self._no_choice()
        if evidence.advice:
            sentences = [self.change(), self._cost_of_never()]
        else:
            sentences = [*self._as_before(), self._cost_of_never(), *self._cost_of_forcing(), self._doubt()]
        # Typed the other way round, a yes or a no would answer the opposite.
        is_reversed = self._inquiry.question.is_reversed and outcome != "cannot tell" and not self._is_either_or
        return Text(" ".join(filter(None, sentences)), "" if is_reversed else self._lead())

    def change(self) -> str:
        advice, gain = self._evidence.advice, self._evidence.tried.gain
        return f"{self._advice(advice)} That {self._words.gives(gain)} than {self.before}." if advice else ""

    def habit_to_keep(self) -> str:
        """Says what clearly loses, if the answer is to play as before."""
        evidence = self._evidence
        if evidence.outcome not in ("already", "no"):
            return ""
        taken = evidence.seen[self._first].share_taken
        usual = "" if self._is_either_or or self._subject.options or 0 < taken < 1 else self._as_before()[0]
        never = self._cost_of_never() if evidence.outcome == "already" else ""
        return " ".join(filter(None, [usual or "Play as before.", never, *self._cost_of_forcing(only_losses=True)]))

    def _lead(self) -> str:
        evidence, outcome, moments = self._evidence, self._evidence.outcome, self._evidence.moments
        lead = LEADS[outcome]
        if evidence.advice and self._is_either_or:
            lead = f"{capital(evidence.advice[0].choice.name or 'this one')} pays."
        elif evidence.advice and self._subject.options:
            lead = _options_lead(evidence.advice)
        elif self._is_either_or and outcome != "cannot tell":
            lead = "Favor neither."
        elif outcome == "no" and moments and moments.gain and moments.gain.verdict == "better":
            lead = "As a rule, no."
        elif outcome == "already" and evidence.seen[self._first].share_taken < MOSTLY:
            lead = NOW_AND_THEN
        elif outcome == "already" and any(evidence.sides[each,].verdict == "worse" for each in evidence.found.plainest):
            lead = USUALLY
        elif outcome == "no difference" and evidence.seen[self._first].share_taken >= MOSTLY:
            lead = lead.removeprefix("No. ")  # the advice is to go on doing it
        differs = any(each.other.group == "players" and each.advice != each.before for each in evidence.elsewhere)
        return f"{lead[:-1]}, {self._inquiry.setting.with_players}." if differs else lead

    def _advice(self, advice: RuleSet) -> str:
        return advice_words(self._game, advice, self._evidence.seen)

    def _no_choice(self) -> Text:
        seen = self._evidence.seen[self._first]
        games = f"In {count(seen.games, 'game')} {self._inquiry.setting.with_players}"
        if seen.forced and not self._subject.options:
            return Text(f"{games}, every legal move matched whenever one did.", "It is never a choice.")
        return Text(f"{games}, {self._subject.base.label} never had that choice to make.", "It never comes up.")

    def _as_before(self) -> list[str]:
        """Says to change nothing, and what that comes to."""
        evidence, command = self._evidence, order(self._first.habit)
        taken = evidence.seen[self._first].share_taken
        keep_on = "no rule that was tried gains enough to be worth remembering"
        keep_on = f"Change nothing{' for now' if evidence.games_needed else f': {keep_on}'}."
        if self._is_either_or:
            other = order(self._subject.choices[1].habit)
            return [keep_on, f"{negated(command, 'one idea is to')}.", f"{negated(other, 'the other idea is to')}."]
        if self._subject.options:
            return [keep_on]
        if taken == 0:
            gain = f"there is {'next to nothing' if evidence.tried.gain.sign > 0 else 'nothing'} to gain"
            gain = "a gain has yet to be shown" if evidence.games_needed else gain
            return [self._subject.against or f"{negated(command)}.", f"If you play that way already, carry on: {gain}."]
        if taken == 1:
            return [f"{command}, as {lower(self._who)} always does.", keep_on]
        usual = f"{self._who} takes {share_words(taken)} of such chances"
        usual += (
            ", and passes only for a better move." if taken >= MOSTLY else ", only when that is its best move anyway."
        )
        return [keep_on, f"{negated(command, 'the idea is to')}.", usual]

    def _cost_of_never(self) -> str:
        evidence = self._evidence
        if not evidence.never or evidence.never == evidence.advice or evidence.sides[evidence.never].is_vague:
            return ""
        cost, name = evidence.sides[evidence.never], self._first.name
        name = name or "doing it"
        what = f"Never {name}" if name.split()[0].endswith("ing") else f"Giving up {name} altogether"
        gain, size = self._words.change(cost.gain), self._words.size(cost.gain)
        return f"{what} {say('never', cost.verdict, verb=self._words.verb, gain=gain, cost=size)}."

    def _cost_of_forcing(self, *, only_losses: bool = False) -> list[str]:
        """Says what comes of doing more of it, at the best price that was tried."""
        evidence, sentences = self._evidence, []
        for rule in evidence.found.plainest:
            side = evidence.sides[rule,]
            if not side.is_vague and (side.verdict == "worse" or not only_losses):
                # By name where it has one: after "never doing it", "it" would be taken for that.
                name = rule.choice.name or "choosing such moves"
                what = f"{capital(name)} every time" if rule.step == WHENEVER else f"Making a habit of {name}"
                sentences.append(f"{what} {say('rule', side.verdict, cost=self._words.size(side.gain))}.")
        return sentences

    def _doubt(self) -> str:
        if not self._evidence.games_needed:
            return ""
        doubt = "No rule that was tried clearly gains, but a better one may have been missed"
        return f"{doubt}. To settle that, play more games for each figure: --games {self._evidence.games_needed}."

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
            in_turn = [f"{self._words.change(gain)} {place}" for gain, place in zip(gains, places, strict=True)]
            figures = self._words.change(gains[0]) if len(cases) == 1 else listing(in_turn)
            sentences.append(f"{capital(_together(places))}{words.format(figures)}")
        return " ".join(sentences)

    def _flip(self, here: Elsewhere) -> str:
        """Returns what follows the table's name, with {} for the gain, or nothing if the advice stands as it is."""
        if here.advice and here.advice != here.before:
            words = lower(self._advice(here.advice)).replace("{", "{{").replace("}", "}}")
            return (
                f", {'do this instead' if here.before else 'a rule does pay'}: {words} That {self._words.verb}s {{}}."
            )
        if not here.before:
            return ""
        if not here.advice:
            return f", play as before: there that advice {self._words.verb}s {{}}."
        same_count = [each.gain for each in self._evidence.elsewhere if each.other.group == "players"]
        column = count(here.other.table.setting.players, "player")
        reference = [each for each in same_count if each.cell and each.cell.column == column and each is not here.gain]
        usual, gain = (reference[0] if reference else self._evidence.tried).gain, here.gain.gain
        if gain.low > FAR * usual.high:
            return ", it is worth far more: {}."
        return ", little or nothing is left of the gain: {}." if FAR * gain.high < usual.low else ""

    def words(self, said: str) -> list[Text]:
        """Says what playing as before is, and explains the words of the game's terms that `said` uses."""
        evidence, price = self._evidence, self._game.price
        if evidence.outcome == "no choice":
            return []
        glosses = [_how_it_plays(self._subject.base), *glosses_for(self._game.quantities.values(), said)]
        if (setting := self._inquiry.setting).players > setting.teams:
            glosses.append("The figures are for a team whose players all do the same.")
        if price and any(lower(each) in said or capital(each) in said for each in price.steps.values()):
            glosses.append(price.gloss)
        base, rest = self._subject.base, self._subject.rest
        if evidence.advice and has_never(base):
            glosses.append(f"What {base.label} says never to do still holds.")
        for each in evidence.asides:
            if rest and each.group == "plan":
                glosses.append(f"Together with {rest.name}, it {self._words.gives(each.gain)}.")
        if rest and rest.see:
            glosses.append(f"For {rest.name}, see the question {rest.see}.")
        return [Text(" ".join(filter(None, glosses)))]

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
            paragraphs.append(Text(f"It is {evidence.moments.player.label}.", "The strongest program."))
        elsewhere = [each.gain for each in evidence.elsewhere if each.advice]
        paragraphs += [Text(*each) for each in by_group([*elsewhere, *evidence.asides])]
        sides = "the advice" if evidence.advice else "never doing it" if evidence.never else "the best rule"
        return [*paragraphs, Text(reasons(self._inquiry.question.why, evidence.measures, sides), "Why.")]


def _options_lead(advice: RuleSet) -> str:
    """As in "Favor the Tent." Several options are left to the sentences that follow, since their names can be lists."""
    if len(advice) > 1:
        return f"Make {count(len(advice), 'change')}."
    (only,) = advice
    return f"{'Favor' if only.step.points > 0 else 'Be slower to choose'} {only.choice.name or 'such moves'}."


def _how_it_plays(base: Player) -> str:
    summary = summary_of(base) if base.summary else ""
    opening = f"Playing as before means playing like the program {base.label}"
    if summary.partition(" ")[0].endswith("s"):  # it begins with a verb, as in "Takes as few cards as it can"
        return f"{opening}, which {lower(summary)}"
    return f'{opening}: "{summary}"' if summary else f"{opening}."


def _together(places: list[str]) -> str:
    """Joins "with 2 players" and "with 3 players" into "with 2 or 3 players"."""
    if all(each.startswith("with ") and each.endswith(" players") and len(each.split()) == 3 for each in places):
        return f"with {listing([each.split()[1] for each in places], 'or')} players"
    return "; or ".join(places)
