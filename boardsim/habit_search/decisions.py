"""Records a sample of one player's decisions: what could be seen, what could be done, and who would do what."""

from collections.abc import Sequence

import numpy as np

from boardsim.engine.model.strategy import Player
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.frames import joined
from boardsim.experiment.recording import Recording
from boardsim.experiment.tasks import Tally, Task
from boardsim.experiment.totals import Totals
from boardsim.habit_search.conditions import Condition, as_condition
from boardsim.habits.expressions import Node, reads_move
from boardsim.players.recorder import DecisionRecorder

MOST_MOVES = 32  # of a decision, so that a set of them is one number
OUTLOOKS = 20  # the groups into which decisions are sorted, from lost games to won ones
PILOT_DEALS = 10
NOTED = 0.25  # the share of the decisions, so that they come from many games
PLAYER, BASE = 0, 1  # their columns of `opinions`. The base is the first advisor, and the others follow.
WORST = -1e6  # an opinion of a move that is ruled out


def _tally_decisions(task: Task, deals: range, view_terms: int) -> Tally:
    """Keeps arrays with a row for each decision, and others with a row for each move."""
    noted = Recording(task.matches[0], deals)
    opinions, game = np.maximum(noted.opinions, WORST), noted.places[noted.decision, 0] % 1009
    lots = np.sin(1e3 * (noted.rank + 61 * noted.turn.astype(float)) + game)  # ties do not go by the menu's order
    kept = np.lexsort((lots, -opinions[:, -1], opinions.max(axis=1) < 0, noted.decision))[noted.rank < MOST_MOVES]
    kept = kept[np.lexsort((lots[kept], -opinions[kept, BASE], noted.decision[kept]))]
    rows = {"places": noted.places, "outlooks": noted.outlooks.copy(), "wins": noted.wins}
    rows |= {"sizes": np.bincount(noted.decision[kept]), "views": noted.terms[noted.rank == 0, :view_terms]}
    rows |= {"opinions": opinions[kept], "lots": lots[kept], "moves": noted.terms[kept, view_terms:]}
    return Tally(noted.capped, [rows])


class Decisions:
    """Records about `wanted` decisions of `player` against `field`, with the values of `terms`, when it is made.

    Arrays by move have each decision's moves together, from `starts` on, in the order that the first advisor likes
    them. A set of one decision's moves has a bit for each. `opinions` is 0 for a player's best move, and else below.
    """

    def __init__(
        self,
        experiment: Experiment,
        player: Player,
        field: Player,
        advisors: Sequence[Player],
        wanted: int,
        terms: Sequence[Node],
    ) -> None:
        self.jobs = experiment.setting.jobs
        of_view, of_move = (
            [each for each in dict.fromkeys(terms) if reads_move(each) == side] for side in (False, True)
        )
        recorder = DecisionRecorder(player, of_view + of_move, advisors=advisors, share=NOTED)
        self.match = experiment.setting.match(recorder, field)

        def record(deals: int) -> Totals:
            task = Task([self.match], experiment.deals("decisions", deals), _tally_decisions, (len(of_view),))
            return experiment.play([task], "Watching")[0]

        pilot_deals = experiment.setting.fewer_if_interpreted(PILOT_DEALS, recorder, field)
        in_pilot = sum(len(rows["places"]) for rows in record(pilot_deals).rows)
        played = record(int(wanted * pilot_deals / max(in_pilot, pilot_deals)) + 1)
        rows, self._games = joined(played.rows), played.games
        self.places, self.opinions, self._lots = rows["places"], rows["opinions"], rows["lots"]
        self.decision = np.repeat(np.arange(len(self)), rows["sizes"])
        self.starts = np.cumsum(rows["sizes"]) - rows["sizes"]
        self.bits = (1 << np.arange(len(self.decision)) - self.starts[self.decision]).astype(np.uint32)
        self.all_moves = self.as_sets(np.ones(len(self.decision), bool))
        self.stakes = _stakes(rows["outlooks"], rows["wins"]) if self.match.aim.is_win else np.ones(len(self))
        self._values = dict(zip(of_view + of_move, [*rows["views"].T.copy(), *rows["moves"].T.copy()], strict=True))

    def __len__(self) -> int:
        return len(self.places)

    def per_game(self, count: float) -> float:
        return count / NOTED / self._games

    def values(self, term: Node) -> np.ndarray:
        """Returns a term's value at each decision, or for a move's term for each move."""
        return self._values[term]

    def by_move(self, term: Node) -> np.ndarray:
        """Returns a value for each move, of what was recorded or of a threshold on that."""
        if condition := as_condition(term, self._values):
            return condition.holds(self.by_move(condition.quantity))
        return self._values[term] if reads_move(term) else self._values[term][self.decision]

    def all_hold(self, clauses: Sequence[Node]) -> np.ndarray:
        return np.all([np.ones(len(self.decision), bool), *map(self.by_move, clauses)], axis=0)

    def as_sets(self, marked: np.ndarray) -> np.ndarray:
        """Returns for each decision the set of its moves that are marked."""
        return np.bincount(self.decision, self.bits * marked, len(self)).astype(np.uint32)

    def holds(self, condition: Condition) -> np.ndarray:
        return self.as_sets(condition.holds(self.by_move(condition.quantity)))

    def best_by(self, scores: np.ndarray) -> np.ndarray:
        """Returns the row of each decision's best move. Ties go the same way for any scores."""
        lots = np.where(scores == np.maximum.reduceat(scores, self.starts)[self.decision], self._lots, -2.0)
        return self.starts + first_of(self.as_sets(lots == np.maximum.reduceat(lots, self.starts)[self.decision]))

    def regrets(self, player: int) -> np.ndarray:
        """Returns how far each move is below a player's best, times the stakes. Wild scores are capped."""
        below = -self.opinions[:, player]
        real = below[(below > 0) & (below < -WORST)]
        return np.minimum(below, np.quantile(real, 0.98) if len(real) else 1.0) * self.stakes[self.decision]


def first_of(sets: np.ndarray) -> np.ndarray:
    """Returns the place of each set's first move."""
    return np.bitwise_count(~sets & (sets - np.uint32(1)))


def _stakes(outlooks: np.ndarray, wins: np.ndarray) -> np.ndarray:
    """Returns the variance of the win among decisions of a like outlook.

    In a game that is as good as over, nothing matters.
    """
    if len(wins) == 0:
        return wins.astype(np.float32)
    group = np.searchsorted(np.quantile(outlooks, np.linspace(0, 1, OUTLOOKS + 1)[1:-1], method="lower"), outlooks)
    chance = ((np.bincount(group, wins) + 1) / (np.bincount(group) + 2))[group]
    return (chance * (1 - chance)).astype(np.float32)
