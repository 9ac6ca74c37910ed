"""Writes the answer about two strategies, one with a habit and one without."""

from boardsim.engine.model.rule_options import spell_option
from boardsim.english import capital, listing
from boardsim.findings.finding import Finding
from boardsim.findings.others import PairFindings
from boardsim.findings.question import PairSubject, Point
from boardsim.present.answers import sentences as say
from boardsim.present.answers.prose import Entry, Filing, Prose, at_count
from boardsim.present.results import Text
from boardsim.present.verdicts import say as verdict_words


def write_pair(found: PairFindings) -> Prose:
    subject, finding = found.subject, found.headline
    setting = finding.contest.setting
    headline = Entry.of(finding, "answer", "at this table", at_count(subject.habit, setting.players))
    elsewhere = [say.entry_at(place, there, setting, subject.habit) for place, there in found.elsewhere]
    yardsticks = [Entry.of(one, "baselines", _compared_with(one)) for one in found.yardsticks]
    hands = [Entry.of(one, "pairs", label) for label, one in found.other_hands]
    values = [Entry.of(one.finding, "settings", _spelled(subject, {one.name: one.value})) for one in found.other_values]
    entries = [headline, *values, *elsewhere, *say.adapted_entries(found.adapted), *yardsticks, *hands]
    for group, label, other in (("strong", "a strong player", found.strong), ("plan", "the plan alone", found.plan)):
        if other:
            entries.append(Entry.of(other, group, label))
    details = [
        say.who_plays(finding.contest.a, capital(subject.habit)),
        say.who_plays(subject.without, capital(subject.instead)),
        *say.listed(values, "With one setting changed."),
        *say.listed([*elsewhere, *yardsticks, *hands], "At other tables."),
        *say.effects_paragraph(found.effects, "the habit"),
    ]
    is_better = finding.verdict == "better"
    best = finding.contest.a if is_better else subject.without
    key = say.words_of(finding).gains
    return Prose(_opening(found), headline, entries, key, _remarks(found), (), details, best, filing=_filing(found))


def _compared_with(finding: Finding) -> str:
    return f"compared with {say.name_of(finding.contest.b, finding.contest.setting)}"


def _spelled(subject: PairSubject, point: Point) -> str:
    phrases = [subject.wording.get(name, f"with {name}={{}}") for name in point]
    return listing(
        [phrase.replace("{}", spell_option(value)) for phrase, value in zip(phrases, point.values(), strict=True)]
    )


def verdict_sentence(subject: PairSubject, headline: Finding, yardsticks: list[Finding]) -> str:
    """Gives the verdict. Beating a bad alternative does not make a side better, so a yardstick can come first."""
    habit, instead = subject.habit, subject.instead
    level = [finding for finding in yardsticks if finding.verdict != "better"]
    if level and headline.verdict == "better":
        others = listing([_compared_with(finding) for finding in level], "or")
        if all(finding.verdict == "undecided" for finding in level):
            return f"Cannot tell yet whether {habit} gains anything {others}, though it beats {instead}."
        return capital(f"{habit} shows no gain {others}, though it beats {instead}.")
    at_best = ", even at its best" if len(subject.points) > 1 else ""
    return capital(verdict_words("two habits", headline.verdict, a=habit, b=instead, at_best=at_best)) + "."


def _opening(found: PairFindings) -> Text:
    subject, finding = found.subject, found.headline
    point = found.best[finding.contest.setting.players]
    sentences = []
    lead = verdict_sentence(subject, finding, list(found.yardsticks))
    if subject.plan and found.plan:
        sentences.append(say.the_plan(subject.habit, subject.plan, found.plan))
        lead = say.only_within_a_plan(
            subject.habit, "there it pays" if finding.verdict == "better" else "shows no gain there"
        )
    if finding.verdict == "better":
        sentences += [subject.say or "", f"Best: {_spelled(subject, point)}." if point else ""]
    sentences.append(f"{capital(subject.habit)} {say.gives(finding, subject.instead)}.")
    sentences.append(say.warning_of_followers(finding, found.adapted))
    if found.strong and found.strong.verdict == "better":
        worth = say.words_of(found.strong).size(found.strong.gain)
        sentences.append(f"The strongest program, which plays otherwise than you, gains {worth} by {subject.habit}.")
    return Text(say.joined(*sentences), lead)


def _remarks(found: PairFindings) -> list[str]:
    subject, finding = found.subject, found.headline
    setting = finding.contest.setting
    remarks = [say.against_the_score(finding, capital(subject.habit), subject.instead)]
    for place, there in found.elsewhere:
        point = found.best.get(place.setting.players)
        if place.kind == "players" and point and point != found.best[setting.players]:
            remarks.append(f"{capital(place.setting.with_players)}, the best is {_spelled(subject, point)}.")
        if finding.verdict != "better" and there.verdict == "better":
            remarks.append(f"{capital(say.where(place, setting))}, it does pay: {say.briefly(there)}.")
        elif finding.verdict == "better" and (place.kind != "players" or there.verdict == "worse"):
            remarks.append(say.flip_at(place, there, finding, setting))
    remarks.append(say.among_followers(found.adapted, setting))
    if found.strong and found.strong.verdict != "better":
        remarks.append(f"For the strongest program the figure is {say.briefly(found.strong)}.")
    return list(filter(None, remarks))


def _filing(found: PairFindings) -> Filing:
    if all(finding.verdict == "better" for finding in (found.headline, *found.yardsticks)):
        return "change"
    return "strong" if found.strong and found.strong.verdict == "better" else "open"
