"""Writes the answer about a playbook: what each line is worth alone, and beside the others."""

from boardsim.english import capital, listing, numbered
from boardsim.findings.others import PlaybookFindings
from boardsim.habits.playbook import names_of
from boardsim.habits.sentences import sentence_for
from boardsim.present.answers import sentences as say
from boardsim.present.answers.prose import Cell, Entry, Prose
from boardsim.present.results import Text
from boardsim.present.verdicts import say as verdict_words

WHOLE = "the whole plan"
ALONE = "alone"
WITH_THE_OTHERS = "with the others"
STRONG = "with the others, for a strong player"


def write_playbook(found: PlaybookFindings) -> Prose:
    playbook, advised = found.subject.playbook, found.trimmed or found.whole
    setting, names = advised.contest.setting, names_of(playbook.lines)
    whole = Entry.of(found.whole, "plan" if found.trimmed else "answer", WHOLE, Cell(WHOLE, ALONE))
    headline = whole
    entries = [whole]
    if found.trimmed:
        headline = Entry.of(found.trimmed, "answer", "what is left of it", Cell("what is left of it", ALONE))
        entries.append(headline)
    entries += _line_entries(found, names)
    if found.in_strong_hands:
        entries.append(Entry.of(found.in_strong_hands, "strong", f"{WHOLE}, for a strong player", Cell(WHOLE, STRONG)))
    elsewhere = [Entry.of(there, place.kind, say.where(place, setting)) for place, there in found.elsewhere]
    entries += [*elsewhere, *say.adapted_entries(found.adapted)]

    remarks = [f"{capital(name)}: {sentence_for(line)}" for name, line in zip(names, playbook.lines, strict=True)]
    remarks.append(say.against_the_score(advised, "The plan", playbook.base.label))
    if found.whole.verdict == "better":
        remarks += [say.flip_at(place, there, found.whole, setting) for place, there in found.elsewhere]
    remarks.append(say.among_followers(found.adapted, setting))
    is_better = advised.verdict == "better"
    return Prose(
        _opening(found, names),
        headline,
        entries,
        say.words_of(advised).gains,
        list(filter(None, remarks)),
        details=say.listed(elsewhere, "The whole plan at other tables."),
        best=advised.contest.a if is_better else playbook.base,
        filing="change" if is_better else "open",
    )


def _line_entries(found: PlaybookFindings, names: list[str]) -> list[Entry]:
    entries = []
    for name, worth in zip(names, found.lines, strict=True):
        entries.append(Entry.of(worth.alone, "alone", f"{name}, {ALONE}", Cell(name, ALONE)))
        entries.append(
            Entry.of(worth.with_the_others, "parts", f"{name}, {WITH_THE_OTHERS}", Cell(name, WITH_THE_OTHERS))
        )
        if worth.in_strong_hands:
            entries.append(Entry.of(worth.in_strong_hands, "strong", f"{name}, {STRONG}", Cell(name, STRONG)))
    return entries


def _opening(found: PlaybookFindings, names: list[str]) -> Text:
    advised, base = found.trimmed or found.whole, f"{found.subject.playbook.base.label} alone"
    sentences = [f"It {say.gives(found.whole, base)}."]
    for verdict, advice in (("better", "Keep"), ("worse", "Drop")):
        pairs = zip(names, found.lines, strict=True)
        if named := [name for name, worth in pairs if worth.with_the_others.verdict == verdict]:
            sentences.append(f"{advice} {_together(named)}.")
    if found.trimmed:
        sentences.append(f"What is left {say.gives(found.trimmed, base)}.")
    sentences.append(say.warning_of_followers(advised, found.adapted))
    lead = verdict_words("plan's lead", advised.verdict, part="Part of it" if found.trimmed else "The plan")
    return Text(say.joined(*sentences), lead)


def _together(names: list[str]) -> str:
    """Joins "step 1", "step 3" and "price 2" as "steps 1 and 3 and price 2"."""
    numbers: dict[str, list[str]] = {}
    for noun, number in map(str.split, names):
        numbers.setdefault(noun, []).append(number)
    return listing([numbered(noun, of_the_noun) for noun, of_the_noun in numbers.items()])
