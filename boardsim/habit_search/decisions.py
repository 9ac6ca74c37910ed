"""A sample of one player's decisions, as arrays: what could be seen, what could be done, and who would do what."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from boardsim.engine.model.game import Game
from boardsim.engine.model.strategy import Player
from boardsim.engine.model.terms import Quantity
from boardsim.engine.play.match import Match
from boardsim.engine.play.note_buffer import GAME, SEAT
from boardsim.experiment.batches import total
from boardsim.experiment.frames import Columns
from boardsim.experiment.tasks import Task, Work
from boardsim.habit_search.lines import Condition
from boardsim.players.recorder import OPINIONS, OUTLOOK, PLACE, TURN, DecisionRecorder

MOST_MOVES = 8  # of a decision, those that the player likes best. So a set of its moves is one byte.
OUTLOOKS = 20  # the groups into which decisions are sorted, from lost games to won ones
MOST_TERMS, PILOT_DEALS = 120, 10
NOTED = 0.25  # the share of the decisions, so that they come from many games


class Sheet(NamedTuple):
    """Each array has a row for each decision. A move that is not there has NaNs."""

    places: np.ndarray  # the game's id, the seat from 0, and the turn
    outlooks: np.ndarray  # the last advisor's best score
    wins: np.ndarray
    opinions: np.ndarray  # by move and then by player, the base first: 0 for its best, and else below
    views: np.ndarray  # by term
    moves: np.ndarray  # by move and term


@dataclass(frozen=True)
class Sheets:
    games: int
    capped: int
    parts: tuple[Sheet, ...]

    def __add__(self, other: "Sheets") -> "Sheets":
        return Sheets(self.games + other.games, self.capped + other.capped, self.parts + other.parts)


class _Surveying(Task[Sheets]):
    def __init__(self, match: Match, players: int, view_terms: int, keeps_advice: bool) -> None:
        super().__init__([match], match.rotations)
        self._first_view, self._first_move = OPINIONS + players, OPINIONS + players + view_terms
        self._keeps_advice = keeps_advice

    def _by_priority(self, notes: np.ndarray, decision: np.ndarray) -> np.ndarray:
        """The notes' order, within each decision."""
        lots = 1e-9 * np.sin(1e3 * (notes[:, PLACE] + 61 * notes[:, TURN].astype(float)))  # not the menu's order
        is_advised = np.zeros(len(notes), bool)
        if self._keeps_advice:
            is_advised[np.lexsort((-notes[:, OPINIONS + 1] - lots, decision))[notes[:, PLACE] == 0]] = True
        return np.lexsort((-notes[:, OPINIONS] - lots, ~is_advised, decision))

    def play(self, deals: range) -> tuple[Sheets, list[Columns]]:
        games, notes = self.matches[0].play_and_take_notes(deals)
        opinions, firsts = notes[:, OPINIONS : self._first_view], notes[notes[:, PLACE] == 0]
        decision, rank = np.cumsum(notes[:, PLACE] == 0) - 1, notes[:, PLACE].astype(int)
        fits = rank < MOST_MOVES
        kept, at = self._by_priority(notes, decision)[fits], (decision[fits], rank[fits])
        sheet = Sheet(
            firsts[:, [GAME, SEAT, TURN]].astype(np.int64) + np.array([deals.start * self.games_per_deal, 0, 0]),
            firsts[:, OUTLOOK].copy(),
            games["outcome"]["wins"][firsts[:, GAME].astype(int), firsts[:, SEAT].astype(int)],
            np.full((len(firsts), MOST_MOVES, opinions.shape[1]), np.nan, np.float32),
            firsts[:, self._first_view : self._first_move].copy(),
            np.full((len(firsts), MOST_MOVES, notes.shape[1] - self._first_move), np.nan, np.float32),
        )
        sheet.opinions[at], sheet.moves[at] = opinions[kept], notes[kept, self._first_move :]
        return Sheets(len(games), int(games["outcome"]["capped"].sum()), (sheet,)), []


class Decisions:
    """About `wanted` decisions of the first player of `table`, from its deals that start at `first_deal`.

    With `keeps_advice`, the first advisor's move is among a decision's moves, however little the player likes it.
    """

    def __init__(
        self,
        table: Match,
        advisors: Sequence[Player],
        wanted: int,
        first_deal: int,
        jobs: int | None,
        keeps_advice: bool = False,
    ) -> None:
        self.jobs, terms = jobs, plain_terms(table.game)
        self.view_terms = [each for each in terms if not each.of_move]
        self.move_terms = [each for each in terms if each.of_move]
        recorder = DecisionRecorder(table.lineup[0], advisors, self.view_terms + self.move_terms, NOTED)
        self.match = Match(table.game, table.rules, [recorder, *table.lineup[1:]], table.seed)
        task = _Surveying(self.match, 1 + len(advisors), len(self.view_terms), keeps_advice)
        (pilot,) = total([Work(task, range(first_deal, first_deal + PILOT_DEALS))], jobs, "Watching")
        deals = int(wanted * PILOT_DEALS / max(sum(len(each.places) for each in pilot.parts), PILOT_DEALS)) + 1
        (sheets,) = total([Work(task, range(first_deal, first_deal + deals))], jobs, "Watching")
        self.games, self.capped = sheets.games, sheets.capped
        self.places, outlooks, wins, self.opinions, views, moves = map(np.concatenate, zip(*sheets.parts, strict=True))
        self._exists = ~np.isnan(self.opinions[..., 0])
        self.all_moves = _as_set(self._exists)
        self.stakes = _stakes(outlooks, wins)
        self._values = dict(zip(self.view_terms, views.T.copy(), strict=True))
        self._values |= dict(zip(self.move_terms, moves.transpose(2, 0, 1).copy(), strict=True))

    def __len__(self) -> int:
        return len(self.places)

    def per_game(self, count: float) -> float:
        return count / NOTED / self.games

    def values(self, quantity: Quantity) -> np.ndarray:
        """For each decision, and for a move's term also for each move."""
        return self._values[quantity]

    def holds(self, condition: Condition) -> np.ndarray:
        """For each decision, the set of its moves that meet it."""
        holds = condition.holds(self._values[condition.quantity])
        return _as_set(holds) if condition.quantity.of_move else self.all_moves * holds

    def matches(self, conditions: Sequence[Condition]) -> np.ndarray:
        return np.bitwise_and.reduce([self.all_moves, *map(self.holds, conditions)])

    def scores(self, player: int) -> np.ndarray:
        """By decision and move. Ties are broken, in the same way for every player."""
        lots = 1e-9 * np.random.default_rng(0).random(self._exists.shape)
        return np.where(self._exists, np.maximum(self.opinions[..., player], -1e6) + lots, -np.inf)

    def regrets(self, player: int) -> np.ndarray:
        """By decision and move, how far it is below that player's best, times the stakes. Wild scores are capped."""
        below = np.nan_to_num(-self.opinions[..., player], nan=0.0, posinf=1e6)
        real = below[(below > 0) & (below < 1e6)]
        return np.minimum(below, np.quantile(real, 0.98) if len(real) else 1.0) * self.stakes[:, None]


def _as_set(by_move: np.ndarray) -> np.ndarray:
    return np.packbits(by_move.ravel(), bitorder="little")


def by_move(sets: np.ndarray) -> np.ndarray:
    return np.unpackbits(sets, bitorder="little").reshape(-1, MOST_MOVES).view(bool)


def _stakes(outlooks: np.ndarray, wins: np.ndarray) -> np.ndarray:
    """The variance of the win among decisions of a like outlook. In a game that is as good as over, nothing matters."""
    if len(wins) == 0:
        return wins.astype(np.float32)
    group = np.searchsorted(np.quantile(outlooks, np.linspace(0, 1, OUTLOOKS + 1)[1:-1], method="lower"), outlooks)
    chance = ((np.bincount(group, wins) + 1) / (np.bincount(group) + 2))[group]
    return (chance * (1 - chance)).astype(np.float32)


def plain_terms(game: Game) -> list[Quantity]:
    """Those that a person can follow: the ones that have words, if any have, but no cards and no computed fractions."""
    terms = [each for name, each in game.quantities.items() if name not in ("players", "seat")]
    if any(each.term.say for each in terms if each.of_move):
        terms = [each for each in terms if each.term.say and each.name != "turns"]
    terms = [each for each in terms if not each.term.card and (each.column or each.kind is not float)]
    return sorted(terms, key=lambda each: not each.of_move)[:MOST_TERMS]
