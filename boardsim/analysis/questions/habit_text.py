"""The sentences of a habit's answer, generated from its findings."""

import math

from boardsim.analysis.questions.answer import Finding, Inquiry, with_margin
from boardsim.analysis.questions.form import Why
from boardsim.analysis.result import Text
from boardsim.analysis.wording import listing, points, sized
from boardsim.engine.model.rules import spell_option
from boardsim.runner.totals import Totals
from boardsim.stats.intervals import interval


def spell_setting(inquiry: Inquiry, name: str, value: object) -> str:
    return inquiry.question.wording.get(name, f"with {name}={{}}").replace("{}", spell_option(value))


def verdict_sentence(inquiry: Inquiry, headline: Finding) -> str:
    question = inquiry.question
    habit = question.form.habit or f"playing {question.with_habit.label}"
    instead = question.form.instead or f"playing {question.without.label}"
    at_best = ", even at its best" if len(question.points) > 1 else ""
    sentence = {
        "better": f"{habit} is better than {instead}",
        "worse": f"{habit} is worse than {instead}{at_best}",
        "equivalent": f"there is no difference that matters between {habit} and {instead}",
        "undecided": f"these games show no difference between {habit} and {instead}, but cannot rule one out",
    }[headline.verdict]
    return sentence[0].upper() + sentence[1:]


def exceptions(headline: Finding, elsewhere: list[Finding]) -> str:
    """For the crib sheet: where the effect is far larger, where it turns round, and what else would do as well."""

    def cases(findings: list[Finding]) -> str:
        return listing([f"{each.label} ({points(each.gain.value)})" for each in findings])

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
        if finding.label == f"against {inquiry.setting.game.expert}":
            if finding.verdict == headline.verdict != "undecided":
                change = "The advice stands"
            elif finding.verdict == "undecided":
                change = "These games neither confirm nor overturn the advice"
            else:
                change = f"The advice changes, from {headline.verdict} to {finding.verdict}"
            return [Text(f"{change}: {sized(finding.gain)}.", "Among experts.")]
    return []


def reasons(whys: list[Why], totals: Totals) -> str:
    moved, unmoved = [], []
    for why in whys:
        values, weights = [], []
        for side in (0, 1):
            top = totals.weights(why.measure, side)
            mean = totals.sample(why.measure, side).mean
            if why.per:  # a ratio of means, linearized for its interval
                bottom = totals.sample(why.per, side).mean or math.inf
                top = (top - mean / bottom * totals.weights(why.per, side)) / bottom
                mean /= bottom
            values.append(why.times * mean)
            weights.append(why.times * top)
        change = totals.moments.sample(weights[0] - weights[1])._replace(mean=values[0] - values[1])
        shown = [f"{value:.1%}" if why.per else f"{value:.2f}" for value in values]
        if interval(change, None, claims=len(whys)).sign and shown[0] != shown[1]:
            moved.append(f"{why.label} {shown[0]} against {shown[1]}")
        else:
            unmoved.append(why.label)
    sentences = []
    if moved:
        sentences.append(f"In a game with the habit and one without: {'; '.join(moved)}.")
    if unmoved:
        sentences.append(f"No clear change in {listing(unmoved, 'or')}.")
    return " ".join(sentences)
