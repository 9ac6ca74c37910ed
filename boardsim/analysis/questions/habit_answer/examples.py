"""Finds a position in which a strong player follows a habit, or one in which it does not, and says why."""

from dataclasses import replace

import numpy as np

from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.replay import positions_in
from boardsim.analysis.positions.seen_position import SeenPosition
from boardsim.analysis.positions.turn_summary import terms_of_moves, turns_from
from boardsim.analysis.questions.answer import Example
from boardsim.analysis.questions.habit_answer.opportunities import Opportunities
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity
from boardsim.habit_search.lines import Conditions
from boardsim.habit_search.rule_fitting import holding
from boardsim.habits.habit import ALWAYS, NEVER, Habit
from boardsim.habits.playbook import Playbook
from boardsim.habits.sentences import fact
from boardsim.present.results import Text
from boardsim.present.words import listing

TYPICAL = 0.75  # an example's rank by how much is at stake: clear, but no freak
ATTEMPTS = 3


def find_example(
    seen: Opportunities, strong: Player, habit: Habit, conditions: Conditions, is_right: bool
) -> Example | None:
    """It comes from where the conditions hold if the habit is right, and from elsewhere if not."""
    stakes = seen.judged_gains() * (1 if is_right else -1)
    is_typical = holding(conditions, seen.values, len(seen)) == is_right
    rows = np.flatnonzero((stakes > 0) & (is_typical if (is_typical & (stakes > 0)).any() else True))
    rows = rows[np.argsort(stakes[rows], kind="stable")]
    for row in rows[int(TYPICAL * len(rows)) :][:ATTEMPTS]:
        game_id, seat, turn = seen.places[row].tolist()
        for position in positions_in(seen.match, game_id):
            state = position.state
            if state.turns > turn:
                break
            if (state.turns, state.mover) == (turn, seat) and not state.over and len(position.moves()) > 1:
                values = {each.quantity: seen.values[each.quantity][row] for each in conditions}
                if example := _example(position, strong, habit, values, is_right):
                    return example
    return None


def _example(
    here: Position, strong: Player, habit: Habit, values: dict[Quantity, float], is_right: bool
) -> Example | None:
    """Returns None unless this is the decision that was noted: a turn may have several."""
    doing, leaving = (here.choose(Playbook(strong, [replace(habit, points=each)])) for each in (ALWAYS, NEVER))
    better, worse = (doing, leaving) if is_right else (leaving, doing)
    moves, scores = here.moves(), here.scores(strong)
    if scores[better] <= scores[worse] or terms_of_moves(here, strong, list(values))[moves.index(doing)] != values:
        return None
    turns = turns_from(here, strong)
    played, passed = turns[moves.index(better)], turns[moves.index(worse)]
    sentences = [f"A strong player's choice is {played}, and not {passed}."]
    if facts := [fact(term, float(value)) for term, value in values.items() if not term.of_move]:
        sentences.append(f"Here {listing(facts)}.")
    if unlike := played.unlike(passed):
        sentences.append(f"The difference: {unlike}.")
    lead = f"Where it is {'right' if is_right else 'wrong'}."
    return Example(SeenPosition(here, {"Better": better, "Worse": worse}), Text(" ".join(sentences), lead))
