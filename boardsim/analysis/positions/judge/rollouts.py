"""Plays a few turns on from one decision, in worlds that are sampled from what the mover knows."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import joblib
import numpy as np

from boardsim.analysis.positions.judge.company import Company
from boardsim.compiler.error_messages import run_failure
from boardsim.compiler.interrupts import Watch, interruptibly, started
from boardsim.compiler.primitives import call
from boardsim.compiler.records import Record, as_array, new
from boardsim.engine.model.random_streams import branch
from boardsim.engine.play import turn_rollouts
from boardsim.engine.play.compiled_game import compiled_game
from boardsim.engine.play.rollouts import RolloutCast, set_start
from boardsim.engine.play.seating import seater_of
from boardsim.engine.play.stepper import Stepper
from boardsim.errors import BoardsimError
from boardsim.experiment.deals import stream
from boardsim.experiment.setting import Setting

TO_THE_END = 0  # as a horizon
Case = tuple[int, int]  # an event's place among the game's, and the number of one of its cases


class Knowledge(NamedTuple):
    """Holds all that rollouts are given of a position. It has no secret in it, so they cannot use one."""

    view: Record
    memory: Record


class _Job(NamedTuple):
    """Holds what one call of `Rollouts.play` is to play in each world."""

    known: Knowledge
    turns: Sequence[bytes]
    horizon: int
    cases: Sequence[Case]


class _Desk(NamedTuple):
    """Holds one thread's workspace, and the players that are seated in it."""

    workspace: Record
    cast: RolloutCast


class Rollouts:
    """Plays rollouts for one company at one table. World number `n` of a position is the same whenever it is asked for.

    It shares the worlds out among threads of its own: a verdict takes several short rounds, and starting a batch
    through joblib takes longer than such a round does.
    """

    def __init__(self, setting: Setting, company: Company) -> None:
        self._setting = setting
        game, stepper = setting.game, Stepper(setting.game, setting.rules)
        self._compiled = compiled_game(game)
        self._workspace_type = turn_rollouts.workspace_type(game.layout)
        self._address = self._compiled.compile(turn_rollouts.try_turns, [self._workspace_type])
        self._seat_player, *self._seat_rivals = (
            seater_of(player, stepper, setting.players) for player in company.everyone
        )
        network = company.network
        self._seat_network = seater_of(network, stepper, setting.players) if network else None
        self._idle_desks: dict[int, list[_Desk]] = {}  # by the mover's seat
        self._threads = joblib.effective_n_jobs(setting.jobs or -1)
        if self._new_desk(0).cast.keeps_state:
            self._threads = 1
        self._event_noter: int | None = None
        self._watch = Watch()
        slowest_rival = max(company.rivals, key=lambda rival: rival.cost)
        self._cost_of_a_turn = setting.cost_of_a_turn(company.player, slowest_rival)

    def cost(self, turns: float) -> float:
        """Returns the share of the game's budget that a rollout of so many turns takes. Dealing it is like a round."""
        return (turns + self._setting.players) * self._cost_of_a_turn

    def play(
        self, known: Knowledge, turns: Sequence[bytes], worlds: range, horizon: int, cases: Sequence[Case] = ()
    ) -> np.ndarray:
        """Returns an ending for each world and each turn, in an array of that shape. A turn is its moves' bytes.

        A rollout stops `horizon` of the mover's turns later. One that watches for `cases` goes to the end.
        """
        if cases:
            self.prepare_events()
        job = _Job(known, turns, horizon, cases)
        size = math.ceil(len(worlds) / self._threads)
        shares = [worlds[start : start + size] for start in range(0, len(worlds), size)]

        def play_all() -> bytes:
            playing = [started(partial(self._play_share, job, share)) for share in shares]
            return b"".join(share.result() for share in playing)

        endings = np.frombuffer(bytearray(interruptibly(play_all, self.abandon)), self._workspace_type["endings"].base)
        return self._by_the_aim(endings, known).reshape(len(worlds), len(turns))

    def _by_the_aim(self, endings: np.ndarray, known: Knowledge) -> np.ndarray:
        """Makes each ending's `merit` its measure in the aim's units, if the aim is not the win."""
        aim = self._setting.aim
        if not aim.is_win:
            measure = known.view.turns + endings["turns"] if aim.measure == "turns" else endings["result"][aim.measure]
            endings["merit"] = measure * (aim.sign / aim.unit)
        return endings

    def abandon(self) -> None:
        """Stops the rollouts that are being played, as after Ctrl-C."""
        self._watch.abandon()

    def prepare_events(self) -> None:
        """Compiles or loads the code that watches for the game's events."""
        if self._event_noter is None:
            noter = turn_rollouts.event_noter(self._setting.game.events)
            arguments = [self._workspace_type, self._workspace_type["endings"].base]
            self._event_noter = self._compiled.compile(noter, arguments, quietly=True)

    def _play_share(self, job: _Job, worlds: range) -> bytes:
        """Plays some worlds on this thread, and returns the bytes of their endings."""
        mover = job.known.view.mover
        idle = self._idle_desks.setdefault(mover, [])
        try:
            desk = idle.pop()
        except IndexError:
            desk = self._new_desk(mover)
        workspace, cast = desk

        def busy() -> str:
            if workspace.table.thinking:
                return f"The strategy {cast.mover.label}"
            return f"The rules of {self._setting.game.title}"

        at_once = max(turn_rollouts.ENDINGS_AT_ONCE // len(job.turns), 1)
        endings = []
        with self._watch.playing(cast.abandon, busy):
            for start in range(0, len(worlds), at_once):
                endings.append(self._play_at(desk, job, worlds[start : start + at_once]))
        if not workspace.table.abandoned:
            idle.append(desk)
        return b"".join(endings)

    def _play_at(self, desk: _Desk, job: _Job, worlds: range) -> bytes:
        workspace, cast = desk
        self._write(job, worlds, workspace)
        try:
            call(self._address, workspace)
        except Exception as error:
            cause = run_failure(cast.cause(error))
            raise BoardsimError(f"Playing on with {cast.mover.label} failed: {cause}.") from None
        return as_array(workspace.endings)[: len(worlds) * len(job.turns)].view(np.uint8).tobytes()

    def _write(self, job: _Job, worlds: range, workspace: Record) -> None:
        set_start(workspace, self._compiled.routines, job.known.view, job.known.memory)
        workspace.seed = branch(self._setting.seed, stream("judge", "worlds").start)
        workspace.first_world = worlds.start
        workspace.world_count = len(worlds)
        workspace.horizon = job.horizon
        workspace.turn_count = len(job.turns)
        for slot, turn in zip(as_array(workspace.turns), job.turns, strict=False):
            moves = np.frombuffer(turn, self._setting.game.layout.move)
            slot["count"] = len(moves)
            slot["moves"][: len(moves)] = moves
        workspace.case_count = len(job.cases)
        if job.cases:
            workspace.note_events = self._event_noter
            as_array(workspace.cases)[: len(job.cases)] = list(job.cases)

    def _new_desk(self, mover: int) -> _Desk:
        player = self._seat_player()
        rivals = [seat() for seat in self._seat_rivals]
        players, teams = self._setting.players, self._setting.teams
        if len(rivals) == 1:
            by_seat = rivals * players
        else:
            by_seat = [*rivals[: mover % teams], player, *rivals[mover % teams :]] * (players // teams)
        network = self._seat_network() if self._seat_network else None
        workspace = new(self._workspace_type)
        return _Desk(workspace, RolloutCast(workspace, self._setting.game, player, by_seat, network))
