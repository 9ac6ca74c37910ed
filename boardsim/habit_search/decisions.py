"""Records a sample of one player's decisions: what could be seen, what could be done, and who would do what."""

from collections.abc import Sequence

import numpy as np

from boardsim.engine.model.game import Game
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.frames import joined
from boardsim.experiment.recording import Recording
from boardsim.experiment.tasks import Tally, Task
from boardsim.experiment.totals import Totals
from boardsim.habit_search.lines import Condition
from boardsim.players.recorder import DecisionRecorder

MOST_MOVES = 8  # of a decision, those that the player likes best. So a set of its moves is one byte.
OUTLOOKS = 20  # the groups into which decisions are sorted, from lost games to won ones
MOST_TERMS, PILOT_DEALS = 120, 10
NOTED = 0.25  # the share of the decisions, so that they come from many games


def _tally_decisions(task: Task, deals: range, view_terms: int, keeps_advice: bool) -> Tally:
    """Keeps arrays with a row for each decision, and then for each of its moves. A move that is not there has NaNs."""
    noted = Recording(task.matches[0], deals)
    lots = 1e-9 * np.sin(1e3 * (noted.rank + 61 * noted.turn.astype(float)))  # ties do not go by the menu's order
    is_advised = np.zeros(len(lots), bool)
    if keeps_advice:
        is_advised[np.lexsort((-noted.opinions[:, 1] - lots, noted.decision))[noted.rank == 0]] = True
    has_room = noted.rank < MOST_MOVES
    kept = np.lexsort((-noted.opinions[:, 0] - lots, ~is_advised, noted.decision))[has_room]

    def by_decision(values: np.ndarray) -> np.ndarray:
        grid = np.full((len(noted), MOST_MOVES, values.shape[1]), np.nan, np.float32)
        grid[noted.decision[has_room], noted.rank[has_room]] = values[kept]
        return grid

    rows = {"places": noted.places, "outlooks": noted.outlooks.copy(), "wins": noted.wins}
    rows |= {"opinions": by_decision(noted.opinions), "moves": by_decision(noted.terms[:, view_terms:])}
    return Tally(noted.capped, [rows | {"views": noted.terms[noted.rank == 0, :view_terms]}])


class Decisions:
    """Records about `wanted` decisions of `player` against `field`, when it is made.

    `opinions` is by decision, move and player, that one first: 0 for a player's best move, and else below.
    With `keeps_advice`, the first advisor's move is among a decision's moves, however little the player likes it.
    """

    def __init__(
        self,
        experiment: Experiment,
        player: Player,
        field: Player,
        advisors: Sequence[Player],
        wanted: int,
        keeps_advice: bool = False,
    ) -> None:
        self.jobs, terms = experiment.setting.jobs, plain_terms(experiment.setting.game)
        self.view_terms = [each for each in terms if not each.of_move]
        self.move_terms = [each for each in terms if each.of_move]
        recorder = DecisionRecorder(player, self.view_terms + self.move_terms, advisors=advisors, share=NOTED)
        self.match = experiment.setting.match(recorder, field)

        def record(deals: int) -> Totals:
            arguments = len(self.view_terms), keeps_advice
            task = Task([self.match], experiment.deals("decisions", deals), _tally_decisions, arguments)
            return experiment.play([task], "Watching")[0]

        in_pilot = sum(len(each["places"]) for each in record(PILOT_DEALS).rows)
        played = record(int(wanted * PILOT_DEALS / max(in_pilot, PILOT_DEALS)) + 1)
        rows, self._games = joined(played.rows), played.games
        self.places, self.opinions = rows["places"], rows["opinions"]
        self._exists = ~np.isnan(self.opinions[..., 0])
        self.all_moves = _as_set(self._exists)
        self.stakes = _stakes(rows["outlooks"], rows["wins"])
        self._values = dict(zip(self.view_terms, rows["views"].T.copy(), strict=True))
        self._values |= dict(zip(self.move_terms, rows["moves"].transpose(2, 0, 1).copy(), strict=True))

    def __len__(self) -> int:
        return len(self.places)

    def per_game(self, count: float) -> float:
        return count / NOTED / self._games

    def values(self, quantity: Quantity) -> np.ndarray:
        """Returns a term's value at each decision, and for a move's term also for each move."""
        return self._values[quantity]

    def holds(self, condition: Condition) -> np.ndarray:
        """Returns for each decision the set of its moves that meet a condition."""
        holds = condition.holds(self._values[condition.quantity])
        return _as_set(holds) if condition.quantity.of_move else self.all_moves * holds

    def matches(self, conditions: Sequence[Condition]) -> np.ndarray:
        return np.bitwise_and.reduce([self.all_moves, *map(self.holds, conditions)])

    def scores(self, player: int) -> np.ndarray:
        """Returns a player's scores by decision and move. Ties are broken, in the same way for every player."""
        lots = 1e-9 * np.random.default_rng(0).random(self._exists.shape)
        return np.where(self._exists, np.maximum(self.opinions[..., player], -1e6) + lots, -np.inf)

    def regrets(self, player: int) -> np.ndarray:
        """Returns by decision and move how far it is below a player's best, times the stakes.

        Wild scores are capped.
        """
        below = np.nan_to_num(-self.opinions[..., player], nan=0.0, posinf=1e6)
        real = below[(below > 0) & (below < 1e6)]
        return np.minimum(below, np.quantile(real, 0.98) if len(real) else 1.0) * self.stakes[:, None]


def _as_set(by_move: np.ndarray) -> np.ndarray:
    return np.packbits(by_move.ravel(), bitorder="little")


def by_move(sets: np.ndarray) -> np.ndarray:
    return np.unpackbits(sets, bitorder="little").reshape(-1, MOST_MOVES).view(bool)


def _stakes(outlooks: np.ndarray, wins: np.ndarray) -> np.ndarray:
    """Returns the variance of the win among decisions of a like outlook.

    In a game that is as good as over, nothing matters.
    """
    if len(wins) == 0:
        return wins.astype(np.float32)
    group = np.searchsorted(np.quantile(outlooks, np.linspace(0, 1, OUTLOOKS + 1)[1:-1], method="lower"), outlooks)
    chance = ((np.bincount(group, wins) + 1) / (np.bincount(group) + 2))[group]
    return (chance * (1 - chance)).astype(np.float32)


def plain_terms(game: Game) -> list[Quantity]:
    """Returns the terms that a person can follow: those with words, if any have, but no cards or fractions."""
    terms = [each for name, each in game.quantities.items() if name not in ("players", "seat")]
    if any(each.term.say for each in terms if each.of_move):
        terms = [each for each in terms if each.term.say and each.name != "turns"]
    terms = [each for each in terms if not each.term.card and (each.column or each.kind is not float)]
    return sorted(terms, key=lambda each: not each.of_move)[:MOST_TERMS]
