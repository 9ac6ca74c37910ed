"""Says why one strategy beats another: the gap, its split by kind of decision, and the lines that clearly gain."""

from boardsim.english import count, listing
from boardsim.experiment.statistics.intervals import MARGIN, verdict
from boardsim.findings.explanation import Cause, ExplanationFindings
from boardsim.habit_search.conditions import nodes_of
from boardsim.habit_search.differences import Difference
from boardsim.habits.expressions import expression_of
from boardsim.habits.lines import Habit
from boardsim.habits.phrases import glosses_for, situations, verb_of
from boardsim.habits.sentences import order
from boardsim.present.results import Block, Grid, Steps, Text
from boardsim.present.verdicts import say
from boardsim.present.wording import Wording
from boardsim.present.words import score_note


def account_of(found: ExplanationFindings) -> list[Block]:
    """Returns the explanation without its examples and its method."""
    a, b, words = found.contest.a.label, found.contest.b.label, Wording(found.contest.setting.aim)
    of_a, of_b = map(words.achieves, found.figures)
    gist = say("gap", verdict(found.gap, 0), a=a, b=b)
    blocks: list[Block] = [Text(f"{a} {of_a}, and {b} {of_b}: that is {words.change(found.gap)}.", gist)]
    blocks += score_note(found.by_score, a, b)
    if found.parts and found.gap.sign:
        rows = [[question, words.with_margin(gain)] for question, gain in found.parts]
        blocks.append(Grid(["the gap, by kind of decision", words.noun], rows))
    if found.measures:
        rows = [[name.replace("_", " "), *map(_mean, means)] for name, means in found.measures.items()]
        blocks.append(Grid(["in a game", a, b], rows))
    if found.causes:
        blocks += _lines(found)
    else:
        blocks.append(Text(f"No decisions were found at which {b} clearly gains by doing as {a} does."))
    if closing := f"{_together(found, words)} {_the_rest(found, words)}".strip():
        blocks.append(Text(closing))
    return blocks


def in_brief(found: ExplanationFindings) -> Text:
    """Says in a few sentences where the gap comes from."""
    setting, a, b, field = found.contest
    words, (of_a, of_b) = Wording(setting.aim), found.figures
    sentences = [f"{a.label} {words.achieves(of_a)}{setting.against(field)}, where {b.label} {words.achieves(of_b)}."]
    parts = sorted((part for part in found.parts if part.gain.sign > 0), key=lambda part: -part.gain.value)
    if found.gap.sign > 0 and parts:
        shares = [f'{words.amount(part.gain.value)} from "{part.question}"' for part in parts]
        sentences.append(f"The gap is {words.amount(found.gap.value)} {words.noun}, and has {listing(shares)}.")
    if found.causes:
        first = found.causes[0]
        sentences.append(
            f'The largest single difference is "{order_for(first.difference, a.label)}", at moments that {a.label} '
            f"picks. By leaving just those to {a.label}, {b.label} {words.gives(first.gain)}."
        )
    return Text(" ".join(sentences), "Where the gap comes from.")


def _mean(mean: float) -> str:
    return f"{mean:.1f}" if abs(mean) >= 1 else f"{mean:.2f}"


def _lines(found: ExplanationFindings) -> list[Block]:
    steps = [_line(found, cause) for cause in found.causes]
    a = found.contest.a.label
    caution = f"These are {a}'s moves at moments of its own choosing. Making such a move every time may well lose."
    blocks: list[Block] = [Text(caution, "Where they differ."), Steps(steps)]
    if glosses := glosses_for(found.contest.setting.game.quantities.values(), " ".join(step.lead for step in steps)):
        blocks.append(Text(" ".join(glosses), "Words."))
    return blocks


def _line(found: ExplanationFindings, cause: Cause) -> Text:
    difference, frequency, gain = cause
    a, b, words = found.contest.a.label, found.contest.b.label, Wording(found.contest.setting.aim)
    where = "They differ there" if difference.is_a_situation else f"{a} does so where {b} does not"
    text = f"{where} {frequency.per_game:.2g} times a game. Leaving just those to {a} {words.gives(gain)}."
    heading = f"{difference.kind.question} " if difference.kind else ""
    return Text(text, f"{heading}{order_for(difference, a)}.")


def _together(found: ExplanationFindings, words: Wording) -> str:
    """Says what the lines gain together, and how much of the gap they leave unexplained."""
    if not found.causes:
        return ""
    a = found.contest.a.label
    text = f"Together these {words.verb} {words.change(found.together)}. " if len(found.causes) > 1 else ""
    if found.gap.sign <= 0:
        return text.strip()
    if found.left.sign <= 0:
        return f"{text}No clear part of the gap is left unexplained: {a} then {words.gives(found.left)}."
    share = f"{found.left.value / found.gap.value:.0%}"
    return f"{text}That leaves {share} of the gap unexplained: {a} still {words.gives(found.left)}."


def _the_rest(found: ExplanationFindings, words: Wording) -> str:
    lines, games = found.unclear
    if not lines:
        return ""
    tried = f"{count(lines, 'further line' if found.causes else 'line')} showed no clear gain."
    if not games:
        return tried
    margin = f"{words.amount(MARGIN * words.aim.unit)} {words.noun}"
    return f"{tried} To measure such a line to within {margin} takes about --games {games}."


def order_for(difference: Difference, a: str) -> str:
    """Words a difference as an instruction. Of what its kind of decision implies, only the verb is repeated."""
    of_move = nodes_of(difference.conditions, of_move=True)
    of_view = nodes_of(difference.conditions, of_move=False)
    if not of_move:
        return f"Choose as {a} does whenever {' and '.join(situations(of_view))}"
    verbs = [clause for clause in difference.kind.when.clauses if verb_of(clause)] if difference.kind else []
    do = of_move if any(map(verb_of, of_move)) else [*verbs, *of_move]
    return order(Habit(expression_of(do), expression_of(of_view) if of_view else None))
