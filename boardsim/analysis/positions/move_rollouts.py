"""Plays on from a few turns in the same sampled worlds, and counts what comes of each."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.turn_summary import MOST_MOVES
from boardsim.compiler.error_messages import run_failure
from boardsim.compiler.primitives import call
from boardsim.compiler.records import as_array, as_bytes, new
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.layout import WORD, struct
from boardsim.engine.model.memory import MEMORY
from boardsim.engine.model.random_streams import branch
from boardsim.engine.model.strategy import Player
from boardsim.engine.play import rollouts
from boardsim.engine.play.compiled_game import compiled_game
from boardsim.engine.play.match import Match
from boardsim.engine.play.seated import Seater
from boardsim.engine.play.seating import seater_of
from boardsim.engine.play.stepper import Stepper
from boardsim.errors import BoardsimError
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.setting import Setting
from boardsim.experiment.statistics.intervals import DIFFERENCE, RATE, ZERO, Interval, interval
from boardsim.experiment.statistics.moments import Sample
from boardsim.experiment.tasks import Tally, Task
from boardsim.experiment.totals import LEAD, shares_of_a_win

WIN = "win"
STEPS_OF_A_CHANCE = 100  # for each share of a win, as totals are of whole numbers


class Company(NamedTuple):
    """Says who plays on: `player` in the seats of the mover's team, and `field` in the others."""

    player: Player
    field: Player


class MoveRollouts:
    """Plays on from each of some turns in the same new worlds. A turn is the bytes of its moves, under any key.

    With a `horizon`, a game stops that many of the mover's turns later, and the win is the chance that the player's
    judge then gives. `measures` are counted beside the win and the lead.
    """

    def __init__(
        self,
        experiment: Experiment,
        here: Position,
        company: Company,
        turns: Mapping[Any, bytes],
        worlds: int,
        *,
        measures: Sequence[str] = (),
        horizon: int = 0,
    ) -> None:
        setting, self.worlds = experiment.setting, worlds
        known = as_bytes(here.stepper.conceal(here.state)), as_bytes(here.memory_of(company.player))
        arguments = known, tuple(turns.values()), tuple(measures), horizon
        deals = experiment.deals("rollouts", worlds)
        task = Task([setting.match(*company)], deals, _tally, arguments, games_per_deal=len(turns))
        (totals,) = experiment.play([task], "Playing on")
        self._moments = totals.moments
        self._weights = {
            (turn, name): row / (_units_of_a_win(setting.players, horizon) if name == WIN else 1)
            for name in (WIN, LEAD, *measures)
            for turn, row in zip(turns, totals.unit_weights(f"turn's {name}"), strict=True)
        }

    def mean(self, turn: Hashable, measure: str = WIN) -> float:
        return round(self._moments.sample(self._weights[turn, measure]).mean, 12)

    def win_rate(self, *turns: Hashable, claims: int = 1) -> Interval:
        """Returns the mean over these turns."""
        weights = np.mean([self._weights[each, WIN] for each in turns], axis=0)
        sample = self._moments.sample(weights)
        return interval(sample._replace(mean=round(sample.mean, 12)), RATE, claims=claims)

    def gain(self, one: Hashable, other: Hashable, measure: str = WIN, claims: int = 1) -> Interval:
        """Returns how much more one turn ends with than another."""
        if one == other:
            return ZERO
        return interval(self._ahead(one, other, measure), DIFFERENCE if measure == WIN else None, claims=claims)

    def always_alike(self, one: Hashable, other: Hashable) -> bool:
        """Says whether two turns ended the same in every world."""
        samples = [self._ahead(one, other, each) for each in (WIN, LEAD)]
        return all(abs(each.mean) < 1e-12 and each.spread < 1e-9 for each in samples)

    def _ahead(self, one: Hashable, other: Hashable, measure: str) -> Sample:
        return self._moments.sample(self._weights[one, measure] - self._weights[other, measure])


def lead_words(setting: Setting) -> str:
    """Returns what follows a gain in the final lead."""
    return "points better against the best rival" if setting.teams > 1 else "points better"


def _units_of_a_win(players: int, horizon: int) -> int:
    return shares_of_a_win(players) * (STEPS_OF_A_CHANCE if horizon else 1)


def _judge_seater(match: Match) -> Seater:
    judge = match.entrants[0].judge
    assert judge is not None
    quick = judge(strong=len(match.entrants) == 1, quick=True)
    return seater_of(quick, Stepper(match.game, match.rules), match.players)


def _tally(
    task: Task, deals: range, known: tuple[bytes, bytes], turns: Sequence[bytes], measures: Sequence[str], horizon: int
) -> Tally:
    """It is given only the mover's view and memory, so it cannot use a secret."""
    (match,) = task.matches
    layout, compiled, count = match.game.layout, compiled_game(match.game), len(turns)
    seated = match.seat_entrants()
    roles = {"base": seated[0], "field": seated[-1]}
    if horizon:
        roles["judge"] = remembered(("judge", match), lambda: _judge_seater(match))()
    by_turn = {"wins": float, "leads": float, "capped": float, "results": layout.result}
    by_turn["turns"] = struct(count=WORD, moves=(layout.move, MOST_MOVES))
    workspace_type = rollouts.workspace_type(
        layout, turn_count=WORD, **{name: (each, layout.max_moves + 1) for name, each in by_turn.items()}
    )
    address = remembered(("try_all", match.game), lambda: compiled.compile(rollouts.try_all, [workspace_type, int]))
    workspace = new(workspace_type)
    rollouts.set_start(workspace, compiled.routines, new(layout.state, known[0]), new(MEMORY, known[1]))
    cast, workspace.turn_count = rollouts.RolloutCast(workspace, roles, match.game, horizon), count
    for turn, moves in zip(
        as_array(workspace.turns), (np.frombuffer(each, layout.move) for each in turns), strict=False
    ):
        turn["count"], turn["moves"][: len(moves)] = len(moves), moves
    results = as_array(workspace.results)[:count]
    endings = [each[:count] for each in (workspace.capped, workspace.wins, workspace.leads)]
    endings += [results[name] for name in measures]
    by_world = np.empty((len(deals), len(endings), count))

    def busy() -> str:
        return f"The strategy {cast.mover.label}" if workspace.table.thinking else f"The rules of {match.game.title}"

    with match.watch.playing(cast.abandon, busy):
        try:
            for row, world in enumerate(deals):
                call(address, workspace, branch(match.seed, world))
                by_world[row] = endings
        except Exception as error:
            raise BoardsimError(
                f"Playing on with {cast.mover.label} failed: {run_failure(cast.cause(error))}."
            ) from None
    by_world[:, 1] = np.rint(by_world[:, 1] * _units_of_a_win(match.players, horizon))
    counts = {
        (0, f"turn's {name}", turn): by_world[:, place, turn]
        for place, name in enumerate((WIN, LEAD, *measures), 1)
        for turn in range(count)
    }
    return Tally({(0, "capped", 0): by_world[:, 0].sum(axis=1)} | counts)
