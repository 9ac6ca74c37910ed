"""Finds a position in which a strong player follows a habit, or one in which it does not, and says why."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from boardsim.analysis.positions.judge.judge import judge_for
from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.replay import decisions_at
from boardsim.analysis.positions.turn_summary import terms_of_moves, turns_from
from boardsim.analysis.questions.answer import Example
from boardsim.analysis.questions.habit_answer.opportunities import Opportunities
from boardsim.analysis.questions.inquiry import Inquiry
from boardsim.analysis.questions.question import Choice, HabitSubject
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity
from boardsim.english import listing
from boardsim.habit_search.conditions import Conditions
from boardsim.habit_search.rule_fitting import holding
from boardsim.habits.lines import ALWAYS, NEVER, Habit
from boardsim.habits.phrases import fact
from boardsim.habits.playbook import Playbook
from boardsim.present.results import Text

TYPICAL = 0.85  # an example's rank by how much is at stake: clear, but no freak
LOOKED_AT, ATTEMPTS = 12, 6


class _Candidate(NamedTuple):
    here: Position
    better: Move
    worse: Move
    values: dict[Quantity, float]
    sentences: list[str]


def find_example(
    inquiry: Inquiry,
    seen: Opportunities,
    strong: Player,
    advised: Player,
    choice: Choice,
    rule: Conditions,
    *,
    is_right: bool,
) -> Example | None:
    """Returns a position in which the judge bears the strong player out, or None if it finds none.

    It comes from where the rule holds if the habit is right, and from elsewhere if not. Positions that the advice gets
    right are tried first.
    """
    habit, keen = choice.habit, Playbook(advised, [replace(choice.habit, points=ALWAYS)])

    def is_missed(here: Position) -> bool:
        return (here.choose(advised) == here.choose(keen)) != is_right

    candidates = list(_candidates(seen, strong, habit, rule, is_right=is_right))
    candidates.sort(key=lambda candidate: is_missed(candidate.here))
    judge = judge_for(inquiry.setting, [inquiry.field], strong)
    for here, better, worse, values, sentences in candidates[:ATTEMPTS]:
        why = judge.judge(here).case_for(better, worse)
        if why is None:
            continue
        if facts := [fact(term, float(value)) for term, value in values.items() if not term.of_move]:
            sentences.insert(0, f"Here {listing(facts)}.")
        sentences.append(why)
        if is_missed(here):
            subject = inquiry.question.subject
            assert isinstance(subject, HabitSubject)
            follows = "Playing as before" if advised is subject.base else "The advice above"
            sentences.append(f"{follows} gets this one wrong: no short rule is right every time.")
        lead = f"An example where {choice.name or 'it'} {'pays' if is_right else 'does not pay'}."
        return Example(MarkedPosition(here, {"Better": better, "Worse": worse}), Text(" ".join(sentences), lead))
    return None


def _candidates(
    seen: Opportunities, strong: Player, habit: Habit, rule: Conditions, *, is_right: bool
) -> Iterator[_Candidate]:
    stakes = seen.judged_gains() * (1 if is_right else -1)
    is_typical = holding(rule, seen.values, len(seen)) == is_right
    rows = np.flatnonzero((stakes > 0) & (is_typical if (is_typical & (stakes > 0)).any() else True))
    rows = rows[np.argsort(stakes[rows], kind="stable")]
    for row in rows[int(TYPICAL * len(rows)) :][:LOOKED_AT]:
        game_id, seat, turn = seen.places[row].tolist()
        values = {each.quantity: seen.values[each.quantity][row] for each in rule}
        for position in decisions_at(seen.match, game_id, seat, turn):
            if found := _candidate(position, strong, habit, values, is_right=is_right):
                yield found
                break


def _candidate(
    here: Position, strong: Player, habit: Habit, values: dict[Quantity, float], *, is_right: bool
) -> _Candidate | None:
    """Returns None unless this is the decision that was noted: a turn may have several."""
    doing, leaving = (here.choose(Playbook(strong, [replace(habit, points=each)])) for each in (ALWAYS, NEVER))
    better, worse = (doing, leaving) if is_right else (leaving, doing)
    moves, scores = here.moves(), here.scores(strong)
    if scores[better] <= scores[worse] or terms_of_moves(here, strong, list(values))[moves.index(doing)] != values:
        return None
    better_turn, worse_turn = turns_from(here, strong, [better, worse])
    if sorted(better_turn.moves) == sorted(worse_turn.moves):  # the same moves in another order show nothing
        return None
    return _Candidate(here, better, worse, values, [f"Better: {better_turn.words}.", f"Worse: {worse_turn.words}."])
