"""Writes the answers that pick one of several: the best of some options, or the best number."""

from boardsim.english import capital
from boardsim.experiment.statistics.intervals import NOTABLE
from boardsim.findings.finding import Finding
from boardsim.findings.others import HowManyFindings, RankingFindings
from boardsim.habits.phrases import fact
from boardsim.habits.sentences import order
from boardsim.present.answers import sentences as say
from boardsim.present.answers.prose import Cell, Entry, Prose, at_count, table_of
from boardsim.present.results import Grid, Text

IN_ORDER = "choosing in that order"


def _no_change(tried: Finding) -> Entry:
    """Returns the headline for playing as before. That is settled if what was `tried` cannot gain much."""
    contest = tried.contest
    is_settled = tried.gain.high < NOTABLE * contest.setting.aim.unit
    return Entry.of(Finding(contest._replace(a=contest.b)), "answer", "at this table")._replace(is_settled=is_settled)


def write_ranking(found: RankingFindings) -> Prose:
    finding, subject = found.following, found.subject
    setting = finding.contest.setting
    before, names = say.name_of(subject.base, setting), [option.name for option in found.options]
    is_better = finding.verdict == "better"
    tried = Entry.of(finding, "answer" if is_better else "tried", IN_ORDER, at_count(IN_ORDER, setting.players))
    headline = tried if is_better else _no_change(finding)
    if is_better:
        rule = f"{subject.habit.say or 'Choose'} the one that comes first in this order: {', '.join(names)}."
        every_time = "Do so whenever you can." if found.is_optional else ""
        text = say.joined(rule, every_time, f"That {say.gives(finding, before)}.")
        opening = Text(say.joined(text, say.warning_of_followers(finding, found.adapted)), f"{names[0]} came first.")
    else:
        text = (
            f"Choose as before. The best order that was found is {', '.join(names)}. It {say.gives(finding, before)}."
        )
        opening = Text(text, "No fixed order pays." if headline.is_settled else say.CANNOT_TELL)
    options = _option_entries(found)
    entries = [tried, *(say.entry_at(place, there, setting, IN_ORDER) for place, there in found.elsewhere)]
    entries += [*say.adapted_entries(found.adapted), *(option._replace(cell=None) for option in options)]
    key = say.words_of(finding).gains
    how = f"Everyone chose at random. A figure is the {key} of those who got that one, over the average."
    details: list[Text | Grid] = [Text(how, "The options.")]
    details += [table for table in table_of(options) if isinstance(table, Grid)]
    details += [Text(option.face.effect, f"{option.name}:") for option in found.options if option.face]
    remarks = list(filter(None, [say.among_followers(found.adapted, setting)]))
    best = finding.contest.a if is_better else subject.base
    return Prose(opening, headline, entries, key, remarks, (), details, best, filing="change" if is_better else "open")


def _option_entries(found: RankingFindings) -> list[Entry]:
    setting, entries = found.following.contest.setting, []
    for option in found.options:
        for player, (gain, games) in option.gains.items():
            hands = say.name_of(player, setting) if player is found.subject.base else "a strong player"
            cell = Cell(option.name, hands)
            entries.append(Entry("options", f"{option.name}, for {hands}", gain, games, cell, aim=setting.aim))
    return entries


def write_how_many(found: HowManyFindings) -> Prose:
    subject, finding = found.subject, found.by_number[found.best]
    setting = finding.contest.setting
    before, is_better = say.name_of(subject.base, setting), finding.verdict == "better"
    entries = []
    for by_number in (found.by_number, *found.by_count):
        for number, there in by_number.items():
            row, table = f"stopping at {number}", there.contest.setting
            entries.append(Entry.of(there, "numbers", f"{row}, {table.with_players}", at_count(row, table.players)))
    enough = fact(subject.counted, float(found.best))
    rule = f"{order(subject.choice.habit)} every time, until {enough}; after that, never."
    if is_better:
        text = say.joined(rule, f"That {say.gives(finding, before)}.", say.warning_of_followers(finding, found.adapted))
        opening, headline = Text(text, f"{found.best}."), Entry.of(finding, "answer", "at this table")
    else:
        text = f'The best fixed rule was: "{rule}" It {say.gives(finding, before)}, so you need not change.'
        opening, headline = Text(capital(text), f"About {found.best}."), _no_change(finding)
    return Prose(
        opening,
        headline,
        [*entries, *say.adapted_entries(found.adapted)],
        say.words_of(finding).gains,
        list(filter(None, [say.among_followers(found.adapted, setting)])),
        best=finding.contest.a if is_better else subject.base,
        filing="change" if is_better else "open",
    )
