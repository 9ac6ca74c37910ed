"""Says what the strongest program does about a habit. That is a report on it, and no advice."""

from boardsim.findings.habit import StrongPlay
from boardsim.findings.question import Choice
from boardsim.present.answers.prose import Entry
from boardsim.present.answers.rule_words import when
from boardsim.present.answers.sentences import OFTEN, gives, joined, times_a_game, words_of
from boardsim.present.results import Text


def how_it_differs(found: StrongPlay, ordinary: str, *, is_named: bool) -> str:
    """Says how often the strongest program follows a habit, and what that is worth to it.

    Unless the habit `is_named` here, it is the one that the answer has just defined.
    """
    does = f"opts for {found.choice.name}" if is_named and found.choice.name else "does it"
    own, usual = found.usage.per_game, found.ordinary.per_game
    text = f"The strongest program {does} about {times_a_game(own)}" if own else f"The strongest program never {does}"
    if usual:
        text += f", against {times_a_game(usual).removesuffix(' times a game' if own >= OFTEN else '')} in {ordinary}"
    else:
        text += f", {'which' if own else 'and'} {ordinary} never does"
    if means := found.means:
        text += f", and ends with {means.strong:.1f} {means.reason.say}, against {means.ordinary:.1f}"
    if found.gain is None:
        return f"{text}."
    if not found.gains_by_it:
        return f"{text}, but {'loses' if found.gain.verdict == 'worse' else 'gains nothing clear'} by that choice."
    gain = words_of(found.gain).size(found.gain.gain)
    return f"{text}. If it chose as {ordinary} does, that would cost it {gain}."


def strong_entries(found: StrongPlay) -> list[Entry]:
    findings = {"by its own judgment": found.gain, "held to a rule": found.rule.finding if found.rule else None}
    return [Entry.of(finding, "strong", f"a strong player, {how}") for how, finding in findings.items() if finding]


def strong_details(found: StrongPlay, ordinary: str) -> Text:
    sentences = [f"It is {found.player.label}."]
    if not found.differs:
        sentences.append(how_it_differs(found, ordinary, is_named=True))
    if found.gain:
        sentences.append(f"Its gain is over the same program, made to follow the habit just when {ordinary} would.")
    if rule := found.named_rule:
        moments = f"exactly when {when(rule.conditions)}" if rule.conditions else "every time"
        sentences.append(f"If it follows the habit {moments}, it {gives(rule.finding, 'that one')}.")
    elif found.gains_by_it:
        sentences.append("No short rule was found that says when, and keeps even a third of that gain.")
    if found.gains_by_it:
        sentences.append("You would not get these figures by copying this one habit.")
    return Text(joined(*sentences), "The strongest program.")


def example_caption(choice: Choice, better: str, worse: str, why: str, *, pays: bool) -> Text:
    lead = f"An example where {choice.name or 'it'} {'pays' if pays else 'does not pay'} for the strongest program."
    return Text(f"Better: {better}. Worse: {worse}. {why}", lead)
