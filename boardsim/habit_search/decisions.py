"""Records a sample of one player's decisions: what could be seen, what could be done, and who would do what.

The sample is kept in arrays of two shapes. An array *by decision* has a row for each decision. An array *by move* has
a row for each move of each decision. For a decision with three moves and then one with two:

    by move        decision   0  0  0  1  1
                   bits       1  2  4  1  2
    by decision    starts     0        3
                   all_moves  7        3

A *set of moves* is a number with a bit for each move of one decision. So an array by decision can hold a set for every
decision, and one `&` narrows them all.
"""

from collections.abc import Sequence

import numpy as np

from boardsim.engine.model.strategy import Player
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.frames import joined
from boardsim.experiment.recording import Recording
from boardsim.experiment.tasks import Tally, Task
from boardsim.experiment.totals import Totals
from boardsim.habit_search.conditions import Condition, as_condition, inner_quantiles
from boardsim.habits.expressions import Node, about_the_move, about_the_situation, reads_move
from boardsim.players.recorder import DecisionRecorder

# The columns of `opinions`. Any further advisors follow the first.
PLAYER = 0
FIRST_ADVISOR = 1
LAST_ADVISOR = -1

# The most moves that are kept of one decision: as many as a set of moves, a uint32, has bits.
MOST_MOVES = 32
# The opinion of a move that a player rules out, in place of minus infinity. Chosen; it must be below any real opinion.
RULED_OUT = -1e6
# The share of the decisions that is recorded. Chosen; raising it takes the sample from fewer games, so it varies less.
RECORDED_SHARE = 0.25
# The deals of a first run, which counts the decisions in a deal. Chosen; raising it makes the sample's size more exact.
PILOT_DEALS = 10
# Into how many groups decisions are sorted, from lost games to won ones. Chosen; raising it makes the stakes noisier.
OUTLOOK_GROUPS = 20
# The quantile at which regrets are capped. Chosen; raising it lets a few wild scores count for more.
REGRET_CAP_QUANTILE = 0.98

# These three mix the numbers in `_tie_break_lots`. They are arbitrary, but any others would break ties differently.
_GAME_CYCLE = 1009  # games this far apart get the same lots
_TURN_STRIDE = 61  # keeps one turn's moves apart from the next turn's
_RADIANS_PER_MOVE = 1000.0
_BELOW_ANY_LOT = -2.0  # as a lot is a sine


def _tie_break_lots(game_ids: np.ndarray, turns: np.ndarray, ranks: np.ndarray) -> np.ndarray:
    """Returns a pseudo-random lot from -1 to 1 for each move, from its game, its turn and its rank in the menu.

    Lots break ties between moves, which would otherwise always go to the first in the menu. The sine of a large angle
    serves as a cheap hash. It needs no random stream, so a move gets the same lot however the games are shared out.
    """
    move_numbers = ranks + _TURN_STRIDE * turns.astype(float)
    return np.sin(_RADIANS_PER_MOVE * move_numbers + game_ids % _GAME_CYCLE)


def _rows_to_keep(recording: Recording, opinions: np.ndarray, lots: np.ndarray) -> np.ndarray:
    """Returns the rows of at most MOST_MOVES moves of each decision, in the order that the first advisor likes them.

    Where a decision has more, it keeps every player's best move, and then those that the last advisor likes best.
    """
    is_nobodys_best = opinions.max(axis=1) < 0
    # `lexsort` sorts by its last key first, so each decision's moves stay together.
    by_importance = np.lexsort((lots, -opinions[:, LAST_ADVISOR], is_nobodys_best, recording.decision))
    kept = by_importance[recording.rank < MOST_MOVES]
    return kept[np.lexsort((lots[kept], -opinions[kept, FIRST_ADVISOR], recording.decision[kept]))]


def _tally_decisions(task: Task, deals: range, view_term_count: int) -> Tally:
    """Plays some deals, and returns the arrays of the decisions that were recorded. The view's terms come first."""
    recording = Recording(task.matches[0], deals)
    opinions = np.maximum(recording.opinions, RULED_OUT)
    game_ids = recording.places[recording.decision, 0]
    lots = _tie_break_lots(game_ids, recording.turn, recording.rank)
    kept = _rows_to_keep(recording, opinions, lots)
    by_decision = {
        "places": recording.places,
        "outlooks": recording.outlooks.copy(),
        "wins": recording.wins,
        "sizes": np.bincount(recording.decision[kept]),
        "views": recording.terms[recording.rank == 0, :view_term_count],
    }
    by_move = {"opinions": opinions[kept], "lots": lots[kept], "moves": recording.terms[kept, view_term_count:]}
    return Tally(recording.capped, [by_decision | by_move])


class Decisions:
    """Records about `wanted` decisions of `player` against `field`, with the values of `terms`, when it is made.

    Each decision's moves are in the order that the first of the `advisors` likes them.
    """

    places: np.ndarray
    """By decision: the game's id, the seat and the turn."""
    starts: np.ndarray
    """By decision: the row of its first move in an array by move."""
    all_moves: np.ndarray
    """By decision: the set of all its moves."""
    stakes: np.ndarray
    """By decision: how much it can matter, which is little in a game that is as good as over."""
    decision: np.ndarray
    """By move: the number of its decision."""
    bits: np.ndarray
    """By move: its bit in a set of moves."""
    opinions: np.ndarray
    """By move, with a column for the player and each advisor: 0 for that one's best move, and below 0 for a worse."""

    def __init__(
        self,
        experiment: Experiment,
        player: Player,
        field: Player,
        advisors: Sequence[Player],
        wanted: int,
        terms: Sequence[Node],
    ) -> None:
        view_terms = about_the_situation(dict.fromkeys(terms))
        move_terms = about_the_move(dict.fromkeys(terms))
        recorder = DecisionRecorder(player, view_terms + move_terms, advisors=advisors, share=RECORDED_SHARE)
        self.jobs = experiment.setting.jobs
        self.match = experiment.setting.match(recorder, field)

        def record(deals: int) -> Totals:
            task = Task([self.match], experiment.deals("decisions", deals), _tally_decisions, (len(view_terms),))
            return experiment.play([task], "Watching")[0]

        pilot_deals = experiment.setting.fewer_if_interpreted(PILOT_DEALS, recorder, field)
        pilot_decisions = sum(len(arrays["places"]) for arrays in record(pilot_deals).rows)
        played = record(int(wanted * pilot_deals / max(pilot_decisions, pilot_deals)) + 1)
        arrays = joined(played.rows)

        self._games = played.games
        self._lots = arrays["lots"]
        self.places = arrays["places"]
        self.opinions = arrays["opinions"]
        self.decision = np.repeat(np.arange(len(self)), arrays["sizes"])
        self.starts = np.cumsum(arrays["sizes"]) - arrays["sizes"]
        place_in_decision = np.arange(len(self.decision)) - self.starts[self.decision]
        self.bits = (1 << place_in_decision).astype(np.uint32)
        self.all_moves = self.as_sets(np.ones(len(self.decision), bool))
        self.stakes = _stakes(arrays["outlooks"], arrays["wins"]) if self.match.aim.is_win else np.ones(len(self))
        self._values = dict(zip(view_terms, arrays["views"].T.copy(), strict=True))
        self._values.update(zip(move_terms, arrays["moves"].T.copy(), strict=True))

    def __len__(self) -> int:
        return len(self.places)

    def per_game(self, total: float) -> float:
        """Turns a total over the sample into a mean for one game, allowing for the decisions that went unrecorded."""
        return total / RECORDED_SHARE / self._games

    def values(self, term: Node) -> np.ndarray:
        """Returns a recorded term's values: by decision for a term of the view, and by move for a term of the move."""
        return self._values[term]

    def by_move(self, node: Node) -> np.ndarray:
        """Returns a value for each move, of a recorded term or of a threshold on one."""
        if condition := as_condition(node, self._values):
            return condition.holds(self.by_move(condition.quantity))
        if reads_move(node):
            return self._values[node]
        return self._values[node][self.decision]

    def all_hold(self, clauses: Sequence[Node]) -> np.ndarray:
        """Says for each move whether all the clauses hold. With no clauses, that is so for every move."""
        every_move = np.ones(len(self.decision), bool)
        return np.all([every_move, *(self.by_move(clause) for clause in clauses)], axis=0)

    def as_sets(self, is_marked: np.ndarray) -> np.ndarray:
        """Turns a flag for each move into the set of each decision's marked moves, by adding up their bits."""
        return np.bincount(self.decision, weights=self.bits * is_marked, minlength=len(self)).astype(np.uint32)

    def moves_meeting(self, condition: Condition) -> np.ndarray:
        """Returns for each decision the set of its moves that meet a condition."""
        return self.as_sets(condition.holds(self.by_move(condition.quantity)))

    def best_by(self, scores: np.ndarray) -> np.ndarray:
        """Returns the row of each decision's best move by some scores. A tie goes to the highest lot."""
        lots_of_the_best = np.where(self._is_highest(scores), self._lots, _BELOW_ANY_LOT)
        return self.starts + first_of(self.as_sets(self._is_highest(lots_of_the_best)))

    def _is_highest(self, values: np.ndarray) -> np.ndarray:
        """Says for each move whether its value is the highest in its decision."""
        highest_by_decision = np.maximum.reduceat(values, self.starts)
        return values == highest_by_decision[self.decision]

    def regrets(self, judge: int) -> np.ndarray:
        """Returns how far each move is below the best in one column of `opinions`, capped, and times the stakes."""
        shortfalls = -self.opinions[:, judge]
        cap = shortfall_quantile(shortfalls, REGRET_CAP_QUANTILE)
        return np.minimum(shortfalls, cap) * self.stakes[self.decision]


def shortfall_quantile(shortfalls: np.ndarray, share: float) -> float:
    """Returns a quantile of how far moves are below the best, or 1 if none is. Ruled-out moves do not count."""
    of_worse_moves = shortfalls[(shortfalls > 0) & (shortfalls < -RULED_OUT)]
    return np.quantile(of_worse_moves, share) if len(of_worse_moves) else 1.0


def first_of(sets: np.ndarray) -> np.ndarray:
    """Returns the place of each set's first move, which is the number of zeros below its lowest bit."""
    bits_below_the_lowest = ~sets & (sets - np.uint32(1))
    return np.bitwise_count(bits_below_the_lowest)


def _stakes(outlooks: np.ndarray, wins: np.ndarray) -> np.ndarray:
    """Returns for each decision how open its game is: p * (1 - p), where p is the chance to win from there.

    That chance is the share of wins among the decisions of a like outlook, which is the last advisor's best score.
    """
    if len(wins) == 0:
        return wins.astype(np.float32)
    groups = np.searchsorted(inner_quantiles(outlooks, OUTLOOK_GROUPS - 1), outlooks)
    # Each group gets one more win and one more loss, so that no chance is 0 or 1.
    chance_by_group = (np.bincount(groups, wins) + 1) / (np.bincount(groups) + 2)
    chances = chance_by_group[groups]
    return (chances * (1 - chances)).astype(np.float32)
