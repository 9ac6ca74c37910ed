"""Writes the sentences that several kinds of answer have."""

from collections.abc import Iterable, Sequence

from boardsim.engine.model.strategy import Player
from boardsim.english import capital, count, listing, lower
from boardsim.experiment.setting import Setting
from boardsim.experiment.statistics.intervals import ZERO
from boardsim.findings.finding import Adapted, Effect, Finding, Place, followers_who_end_it
from boardsim.findings.question import Plan
from boardsim.present.answers.prose import Entry, Prose, at_count
from boardsim.present.results import Text
from boardsim.present.wording import Wording
from boardsim.present.words import if_followed, score_note, summary_of

FAR = 2.5  # times as little, from which a smaller gain at another table is worth a sentence
OFTEN = 0.1  # times a game, below which it is plainer to count the games
NEARLY_ALL = 0.98
CANNOT_TELL = "Cannot tell yet."


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def words_of(finding: Finding) -> Wording:
    return Wording(finding.contest.setting.aim)


def briefly(finding: Finding) -> str:
    return words_of(finding).with_margin(finding.gain)


def gives(finding: Finding, than: str = "") -> str:
    """Words a finding after its subject: "wins 1.2 more games in 100 (0.8 to 1.6) than ordinary play"."""
    text = words_of(finding).gives(finding.gain)
    return f"{text} than {than}" if than else text


def costs(finding: Finding) -> str:
    """Words a loss after its subject. One that is all of a fair share has nothing left to measure."""
    setting, _, other, field = finding.contest
    if setting.fair_share and other.label == field.label and finding.gain.value < -NEARLY_ALL * setting.fair_share:
        return "loses nearly every game"
    return f"costs {words_of(finding).size(finding.gain)}"


def name_of(player: Player, setting: Setting) -> str:
    return "ordinary play" if player.label == setting.game.baseline else player.label


def with_counts(counts: Iterable[int]) -> str:
    numbers = [str(players) for players in sorted(counts)]
    return f"with {listing(numbers, 'or')} {'player' if numbers == ['1'] else 'players'}"


def where(place: Place, asked: Setting) -> str:
    """Says how a table differs from the asked one, as in "with 2 players" or "against eager"."""
    setting = place.setting
    if place.kind == "players":
        return setting.with_players
    if place.kind == "opponents":
        return f"against {place.field.label}"
    if place.reading:
        return place.reading if setting.players == asked.players else f"{setting.with_players}, {place.reading}"
    return f"under --rules {place.preset}" if place.preset else f"under {setting.rules}"


def entry_at(place: Place, finding: Finding, asked: Setting, row: str) -> Entry:
    """Returns the entry for a finding at another table. At another player count, it goes in this row of the table."""
    cell = at_count(row, place.setting.players) if place.kind == "players" else None
    return Entry.of(finding, place.kind, where(place, asked), cell)


def flip_at(place: Place, finding: Finding, usual: Finding, asked: Setting) -> str:
    """Says that some advice loses at another table, or gains far less than is `usual`. Otherwise it returns ""."""
    if finding.verdict == "worse":
        return f"{capital(where(place, asked))}, the advice loses: {briefly(finding)}."
    if FAR * finding.gain.high < usual.gain.low:
        change = "the gain falls to" if finding.gain.value > 0 else "the advice gains nothing:"
        return f"{capital(where(place, asked))}, {change} {briefly(finding)}."
    return ""


def listed(entries: Sequence[Entry], lead: str) -> list[Text]:
    """Returns a paragraph of the figures that have no cell in the table, or none if all have one."""
    figures = [f"{entry.shown} {entry.label}" for entry in entries if not entry.cell]
    return [Text(f"{capital('; '.join(figures))}.", lead)] if figures else []


def adapted_entries(adapted: Adapted) -> list[Entry]:
    return [
        Entry.of(finding, "adapted", if_followed(followers, finding.contest.setting.teams - 1))
        for followers, finding in adapted.items()
    ]


def warning_of_followers(alone: Finding, adapted: Adapted) -> str:
    """Says that advice stops paying once rivals follow it, or returns "" if it does not."""
    followers = followers_who_end_it(alone, adapted)
    if followers is None:
        return ""
    if followers == 1 and all(finding.gain.sign <= 0 for finding in adapted.values()):
        return "But it pays only while no rival does it too."
    verb = "loses" if adapted[followers].gain.sign < 0 else "stops paying"
    return f"But it {verb} {if_followed(followers, alone.contest.setting.teams - 1)}."


def among_followers(adapted: Adapted, asked: Setting) -> str:
    """Gives the gain of some advice when one, two and all of the rivals follow it."""
    if not adapted:
        return ""
    first, *others = adapted_entries(adapted)
    cases = [f"{first.shown} {first.label}"]
    cases += [f"{entry.shown} {entry.label.replace(' rivals', '').removesuffix(' it too')}" for entry in others]
    setting = adapted[1].contest.setting
    subject = "The advice" if setting.players == asked.players else f"{capital(setting.with_players)}, the advice"
    return f"{subject} gives {listing(cases)}."


def only_within_a_plan(habit: str, there: str) -> str:
    """Says that a habit belongs to a plan, and what comes of it `there`."""
    return f"{capital(habit)} only makes sense within a plan, and {there}."


def the_plan(habit: str, plan: Plan, gain: Finding) -> str:
    """Says what a plan is, and what it gains without the habit."""
    ordinary = name_of(plan.without, gain.contest.setting)
    see = f" (see {plan.see})" if plan.see else ""
    alone = f"{capital(gain.contest.setting.with_players)}, the plan alone {gives(gain, ordinary)}"
    return f"The plan is {plan.name}{see}. {alone}. The table sets {habit} against the plan alone."


def against_the_score(finding: Finding, one: str, other: str) -> str:
    return joined(*(f"{note.lead} {note.text}" for note in score_note(finding.by_score, one, other)))


def who_plays(player: Player, role: str) -> Text:
    return Text(joined(f"It is the program {player.label}.", summary_of(player) if player.summary else ""), f"{role}.")


def effects_paragraph(effects: Sequence[Effect], change: str) -> list[Text]:
    """Says which of the game's measures a change moves, and which it does not."""
    moved, unmoved = [], []
    for why, effect in effects:
        size = f"{100 * abs(effect.value):.1f}" if why.per else f"{abs(effect.value):.2f}"
        if effect.sign and float(size):
            moved.append(f"{why.label} {'up' if effect.sign > 0 else 'down'} by {size}{' points' if why.per else ''}")
        else:
            unmoved.append(why.label)
    text = joined(
        f"What {lower(change)} changes in a game: {'; '.join(moved)}." if moved else "",
        f"No clear change in {listing(unmoved, 'or')}." if unmoved else "",
    )
    return [Text(text, "Why.")] if text else []


def times_a_game(per_game: float) -> str:
    """Says how often something happens, as in "2.4 times a game" or "once in 30 games"."""
    if per_game < OFTEN:
        return f"once in {count(int(float(f'{1 / per_game:.1g}')), 'game')}"
    return f"{per_game:.1f} times a game"


def share_words(share: float) -> str:
    if 0 < share < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def left_open(setting: Setting) -> Prose:
    """Returns the answer for a question that a quick report did not pursue."""
    opening = Text("A quick report found no change that clearly gains. A full one may.", CANNOT_TELL)
    headline = Entry("answer", "at this table", ZERO, 0, aim=setting.aim, is_settled=False)
    return Prose(opening, headline, [headline], Wording(setting.aim).gains, outcome="cannot tell")
