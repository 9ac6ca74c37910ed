"""Plays each legal move out in the same sampled worlds, and ranks the moves by what came of it."""

from collections.abc import Iterable, Sequence

import numpy as np

from boardsim.compiler.error_messages import run_failure
from boardsim.compiler.primitives import call, copy
from boardsim.compiler.records import as_array, new
from boardsim.engine.model.random_streams import branch
from boardsim.engine.play import rollouts
from boardsim.engine.play.compiled_game import compiled_game
from boardsim.engine.play.driver import movers_slot
from boardsim.engine.play.seated import Seated
from boardsim.errors import BoardsimError
from boardsim.experiment.statistics.intervals import DIFFERENCE, MARGIN, Interval, interval
from boardsim.experiment.statistics.moments import Moments
from boardsim.experiment.tasks import Tally, Task
from boardsim.experiment.totals import shares_of_a_win

LEAD_MARGIN = 0.1  # the share of a lead that is too small to matter: 33 points ahead is as won as 36


def tally_rollouts(task: Task, deals: range, view: bytes, moves_offered: bytes, measures: Sequence[str] = ()) -> Tally:
    """Plays every move out in one world for each deal, and counts the wins, then the final leads, then `measures`.

    It is given only the mover's view, so it cannot use a secret.
    """
    (match,) = task.matches
    moves = task.games_per_deal
    layout = match.game.layout
    compiled = compiled_game(match.game)
    seated = match.seat_entrants()
    base, field = seated[0], seated[-1]
    by_move = {"wins": float, "leads": float, "results": layout.result}
    workspace_type = rollouts.workspace_type(
        layout, **{name: (each, layout.max_moves) for name, each in by_move.items()}
    )
    address = compiled.compile(rollouts.try_all, [workspace_type, layout.menu, int])
    workspace = new(workspace_type)
    rollouts.set_start(workspace, compiled.routines, new(layout.state, view))
    copy(workspace.base, base.record)
    copy(workspace.field, field.record)
    workspace.direction = -1 if match.game.low_score_wins else 1
    menu = new(layout.menu, moves_offered)
    results = as_array(workspace.results)[:moves]
    endings = [workspace.wins[:moves], workspace.leads[:moves], *(results[name] for name in measures)]
    by_world = np.empty((len(deals), len(endings), moves))

    def stop() -> None:
        workspace.table.abandoned = True
        for each in seated:
            each.abandon()

    def mover() -> Seated:
        return base if workspace.table.state.mover == workspace.start.mover else field

    def busy() -> str:
        return f"The strategy {mover().label}" if workspace.table.thinking else f"The rules of {match.game.title}"

    with match.watch.playing(stop, busy):
        try:
            for row, world in enumerate(deals):
                call(address, workspace, menu, branch(match.seed, world))
                by_world[row] = endings
        except Exception as error:
            cause = mover().cause(movers_slot(workspace.table), error) if workspace.table.thinking else error
            raise BoardsimError(f"Playing on with {mover().label} failed: {run_failure(cause)}.") from None
    counts = {"move wins": np.rint(by_world[:, 0] * shares_of_a_win(match.players)), "move leads": by_world[:, 1]}
    counts |= {f"move's {name}": by_world[:, 2 + place] for place, name in enumerate(measures)}
    return Tally({(0, name, move): each[:, move] for name, each in counts.items() for move in range(moves)})


class MoveRanking:
    """Ranks moves by their chance to win, and then by their final lead.

    `level` are the best that neither tells apart.
    """

    def __init__(self, moments: Moments, moves: int, players: int) -> None:
        self._moments = moments
        self._claims = max(moves - 1, 1)
        wins, self._leads = np.eye(len(moments.sums)).reshape(2, moves, -1)
        self.wins = wins / shares_of_a_win(players)
        self.by_chance = self._sorted(range(moves), self.wins)
        self.close = [move for move in self.by_chance if self.loss(self.by_chance[0], move).low <= 0]
        by_lead = self._sorted(self.close, self._leads)
        self.leads = self._leads @ moments.sums / moments.deals
        margin = LEAD_MARGIN * abs(self.leads[by_lead[0]])
        self.level = [move for move in by_lead if self.lead_lost(by_lead[0], move).low <= margin]
        chances = self.wins[self.level] @ moments.sums / moments.deals
        self.is_decided = bool(chances.min() > 1 - MARGIN or chances.max() < MARGIN)

    def _sorted(self, moves: Iterable[int], weights: np.ndarray) -> list[int]:
        return sorted(moves, key=lambda move: -weights[move] @ self._moments.sums)

    def loss(self, best: int, move: int) -> Interval:
        if move == best:
            return Interval(0.0, 0.0, 0.0)
        return interval(self._moments.sample(self.wins[best] - self.wins[move]), DIFFERENCE, claims=self._claims)

    def lead_lost(self, best: int, move: int) -> Interval:
        return interval(self._moments.sample(self._leads[best] - self._leads[move]), None, claims=self._claims)

    def always_alike(self, one: int, other: int) -> bool:
        """Says whether two moves ended the same in every world."""
        samples = [self._moments.sample(each[one] - each[other]) for each in (self.wins, self._leads)]
        return all(abs(each.mean) < 1e-12 and each.spread < 1e-9 for each in samples)
