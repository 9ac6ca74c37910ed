"""Finds a position in which a habit pays, and one in which it does not. The judge must bear each out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from boardsim.analysis.positions.judge.judge import judge_in
from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.replay import decisions_at
from boardsim.analysis.positions.turn_summary import turns_from
from boardsim.analysis.questions.steps.record import Opportunities
from boardsim.experiment.setting import Setting
from boardsim.findings.habit import StrongPlay
from boardsim.habit_search.rule_fitting import holding
from boardsim.habits.lines import ALWAYS, NEVER
from boardsim.habits.playbook import Playbook
from boardsim.present.answers.strong_play import example_caption
from boardsim.present.results import Text

CLEAR = 0.9  # the rank by how much is at stake, from which an opportunity may be an example
LOOKED_AT = 12
JUDGED = 5


class Example(NamedTuple):
    seen: MarkedPosition
    caption: Text


class _Candidate(NamedTuple):
    game_id: int
    here: Position
    better: Move
    worse: Move


def find_examples(setting: Setting, found: StrongPlay, seen: Opportunities) -> list[Example]:
    examples = [_example(setting, found, seen, pays=pays) for pays in (True, False)]
    return [example for example in examples if example]


def _example(setting: Setting, found: StrongPlay, seen: Opportunities, *, pays: bool) -> Example | None:
    """Returns the first candidate whose better move is right by the judge, and whose worse one is faulted."""
    for game_id, here, better, worse in list(_candidates(found, seen, pays=pays))[:JUDGED]:
        judgment = judge_in(setting, seen.match, game_id, here.state.mover, found.player).judge(here)
        if why := judgment.case_for(better, worse):
            turns = judgment.turns[better].words, judgment.turns[worse].words
            caption = example_caption(found.choice, *turns, why, pays=pays)
            return Example(MarkedPosition(here, {"Better": better, "Worse": worse}), caption)
    return None


def _candidates(found: StrongPlay, seen: Opportunities, *, pays: bool) -> Iterator[_Candidate]:
    """Gives the earliest of the clear cases, as those are the easiest to read.

    If the player has a rule, the habit is shown to pay where that holds, and not to pay elsewhere.
    """
    stakes = seen.judged_gains() if pays else -seen.judged_gains()
    fits = stakes > 0
    if rule := found.named_rule:
        fits &= holding(rule.conditions, seen.values, len(seen)) == pays
    rows = np.flatnonzero(fits)
    rows = rows[np.argsort(stakes[rows], kind="stable")][int(CLEAR * len(rows)) :]
    places = sorted(seen.places[rows].tolist(), key=lambda place: place[-1])
    habit, strong = found.choice.habit, found.player
    doing, leaving = (Playbook(strong, [replace(habit, points=points)]) for points in (ALWAYS, NEVER))
    for game_id, seat, turn in places[:LOOKED_AT]:
        for here in decisions_at(seen.match, game_id, seat, turn):  # a turn may have several
            moves = here.choose(doing), here.choose(leaving)
            better, worse = moves if pays else moves[::-1]
            if _shows_a_difference(found, here, better, worse):
                yield _Candidate(game_id, here, better, worse)
                break


def _shows_a_difference(found: StrongPlay, here: Position, better: Move, worse: Move) -> bool:
    """Says whether the player prefers one move, and the two turns are not just the same moves in another order."""
    scores = here.scores(found.player)
    if scores[better] <= scores[worse]:
        return False
    better_turn, worse_turn = turns_from(here, found.player, [better, worse])
    return sorted(better_turn.moves) != sorted(worse_turn.moves)
