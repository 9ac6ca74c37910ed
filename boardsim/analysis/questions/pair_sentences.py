"""The sentences of an answer about two strategies, generated from its findings."""

from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import PairSubject
from boardsim.engine.model.rule_options import spell_option
from boardsim.english import capital, listing
from boardsim.present.findings import Finding, with_margin
from boardsim.present.results import Text
from boardsim.present.verdicts import say


def spell_setting(subject: PairSubject, name: str, value: object) -> str:
    return subject.wording.get(name, f"with {name}={{}}").replace("{}", spell_option(value))


def verdict_sentence(subject: PairSubject, headline: Finding, elsewhere: list[Finding]) -> str:
    """Beating a bad alternative does not make a side better, so a yardstick that it fails to beat comes first."""
    habit, instead = subject.habit, subject.instead
    at_best = ", even at its best" if len(subject.points) > 1 else ""
    level = [each for each in elsewhere if each.group == "baselines" and each.verdict != "better"]
    if level and headline.verdict == "better":
        others = listing([each.label for each in level], "or")
        if all(each.verdict == "undecided" for each in level):
            return f"Cannot tell yet whether {habit} gains anything {others}, though it beats {instead}"
        return capital(f"{habit} shows no gain {others}, though it beats {instead}")
    return capital(say("two habits", headline.verdict, a=habit, b=instead, at_best=at_best))


def exceptions(headline: Finding, elsewhere: list[Finding]) -> str:
    """For the gist: where the effect is far larger, where it turns round, and what else would do as well."""

    def cases(findings: list[Finding]) -> str:
        return listing([f"{each.label} ({each.words.signed(each.gain.value)})" for each in findings])

    clear = [each for each in elsewhere if each.verdict in ("better", "worse")]
    reach = 3 * max(-headline.gain.low, headline.gain.high)
    larger = [each for each in clear if each.verdict == headline.verdict and min(map(abs, each.gain)) > reach]
    sentences = []
    if larger:
        sentences.append(f" Far more so {cases(larger)}.")
    for word, verb in (("better", "helps"), ("worse", "hurts")):
        turned = [each for each in clear if each.verdict == word != headline.verdict]
        if turned:
            opening = "It" if sentences or headline.verdict == "undecided" else "But it"
            sentences.append(f" {opening} {verb} {cases(turned)}.")
    level = [each for each in elsewhere if each.group == "baselines" and each not in clear]
    if level and headline.verdict == "better":
        sentences.append(f" No clear gain {listing([with_margin(each) for each in level])}.")
    return "".join(sentences)


def expert_note(inquiry: Inquiry, headline: Finding, elsewhere: list[Finding]) -> list[Text]:
    for finding in elsewhere:
        if inquiry.strong and finding.label == f"against {inquiry.strong.label}":
            if finding.verdict == headline.verdict != "undecided":
                change = "The advice stands"
            elif finding.verdict == "undecided":
                change = "These games neither confirm nor overturn the advice"
            else:
                change = f"The advice changes, from {headline.verdict} to {finding.verdict}"
            return [Text(f"{change}: {finding.words.sized(finding.gain)}.", "Among experts.")]
    return []


def strong_note(elsewhere: list[Finding]) -> list[Text]:
    caution = (
        "The figure for a strong player depends on the rest of its play, so you would not get it by this one habit."
    )
    return [Text(caution)] if any(each.group == "strong" for each in elsewhere) else []
