"""A line-up at a table, and the playing of its deals."""

import pickle
import shlex
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from boardsim.engine.chance import SHUFFLES, deal_stream
from boardsim.engine.diagnosis import run_failure
from boardsim.engine.driver import movers_slot
from boardsim.engine.game import Game, rule_functions
from boardsim.engine.machine import machine
from boardsim.engine.postmortem import fail_again
from boardsim.engine.primitives import call, copy
from boardsim.engine.reach import Reach
from boardsim.engine.records import Record, as_array, new
from boardsim.engine.registry import game_argument
from boardsim.engine.rules import Rules
from boardsim.engine.seating import Seated
from boardsim.engine.strategy import Player
from boardsim.engine.usercode import pack
from boardsim.engine.workspace import GAMES_AT_ONCE, workspace
from boardsim.errors import BoardsimError

MOST_STEPS_RETRACED = 2048


class Match:
    """Games of one line-up under one set of rules. Game `n` is rotation `n % rotations` of deal `n // rotations`."""

    def __init__(self, game: Game, rules: Rules, lineup: Sequence[Player], seed: int) -> None:
        self.game, self.rules, self.lineup, self.seed = game, rules, tuple(lineup), seed
        self.order, self.labels, self.digests = told_apart(lineup)
        self.entrants = [self.lineup[self.order.index(entrant)] for entrant in range(len(self.labels))]
        self.players = len(lineup)
        self.rotations = self.players if len(self.entrants) >= 3 else _period(self.order)
        self._seaters: list[Callable[[], Seated]] = []
        self._desks: dict[int, tuple[Record, list[Seated]]] = {}  # each thread's working memory

    def deals_for(self, games: int) -> int:
        """Games round up to whole deals."""
        return -(-games // self.rotations)

    def prepare(self) -> None:
        """Compile, or load, all that the games need."""
        if not self._seaters:
            seaters = [entrant._prepare(self.game) for entrant in self.entrants]
            machine(self.game).play_batch  # noqa: B018
            self._seaters = seaters

    def seat_entrants(self) -> list[Seated]:
        self.prepare()
        return [seat() for seat in self._seaters]

    def identity(self) -> dict[str, Any]:
        """What decides the games, besides the order of the line-up. Our own games go by their rules' version."""
        game = self.game
        ours = game.apply.__module__.startswith("boardsim.")
        return {
            "game": game.name,
            "rules_version": game.version,
            "game_hash": None if ours else Reach(*rule_functions(game), game.max_turns).digest,
            "rules_hash": self.rules.digest,
            "seed": self.seed,
            "strategy_hashes": self.digests,
        }

    def play(self, first_deal: int, last_deal: int) -> np.ndarray:
        """A record for each game of the deals from `first_deal` up to, but without, `last_deal`."""
        first, last = first_deal * self.rotations, last_deal * self.rotations
        games = np.empty(last - first, workspace(self.game.layout).game)
        for start in range(first, last, GAMES_AT_ONCE):
            played = self._play_games(start, min(GAMES_AT_ONCE, last - start))
            games.view(np.uint8)[(start - first) * games.itemsize :][: played.nbytes] = played.view(np.uint8)
        return games

    def record(self, game_id: int) -> tuple[np.ndarray, np.ndarray]:
        """One game's record, and for each of its decisions the mover's view and the move."""
        room = 512
        while True:
            log = new(workspace(self.game.layout).log(room))
            game = self.play_logged(game_id, log).copy()
            decisions = int(game["decisions"][0])
            if decisions <= room:
                return game, as_array(log)["steps"][:decisions].copy()
            room = decisions

    def play_logged(self, game_id: int, log: Record) -> np.ndarray:
        """Play one game, writing as many decisions as fit into `log.steps`. The record lasts until the next game."""
        return self._play_games(game_id, 1, log, len(log.steps))

    def abandon(self) -> None:
        """Have the batches that other threads are playing give up at their next decision."""
        for batch, seated in self._desks.copy().values():
            batch.table.abandoned = True
            for each in seated:
                each.abandon()
        self._desks = {}

    def _play_games(self, first: int, count: int, steps: Record | None = None, room: int = 0) -> np.ndarray:
        thread, desks = threading.get_ident(), self._desks
        batch, seated = desks[thread] = desks.get(thread) or self._new_desk()
        batch.first_game, batch.count, batch.finished, batch.room_for_steps = first, count, 0, room
        try:
            call(machine(self.game).play_batch, batch, steps.steps[0] if steps else batch.spare_step)
        except Exception as error:
            del desks[thread]
            raise self._failure(batch, seated, error) from None
        return as_array(batch.games)[:count]

    def _new_desk(self) -> tuple[Record, list[Seated]]:
        layout = self.game.layout
        batch, seated = new(workspace(layout).batch), self.seat_entrants()
        batch.seed, batch.players, batch.rotations = self.seed, self.players, self.rotations
        batch.reseat = len(self.entrants) >= 3
        batch.order[: self.players] = self.order
        copy(batch.table.routines, machine(self.game).routines)
        copy(batch.table.state.rules, new(layout.rules, self.rules.content))
        for index, each in enumerate(seated):
            copy(batch.entrants[index], each.record)
        return batch, seated

    def _failure(self, batch: Record, seated: list[Seated], error: Exception) -> BoardsimError:
        game_id, table = batch.first_game + batch.finished, batch.table
        if table.thinking:
            entrant = batch.games[batch.finished].seating[table.state.mover]
            cause = seated[entrant].explain(movers_slot(table), error)
            culprit = f"The strategy {self.labels[entrant]}"
        elif table.abandoned:
            return BoardsimError("The batch was abandoned.")
        else:
            culprit, cause = f"The rules of {self.game.title}", run_failure(self._locate(game_id) or error)
        return BoardsimError(
            f"{culprit} failed in game {game_id}: {cause}.\nSee it again with: {self.replay_command(game_id)}"
        )

    def _locate(self, game_id: int) -> Exception | None:
        """Play the failed game again to get its moves, and those again in Python to get the line."""
        batch, seated = self._new_desk()  # noqa: RUF059  (`seated` owns memory that the batch points to)
        log = new(workspace(self.game.layout).log(MOST_STEPS_RETRACED))
        batch.first_game, batch.count, batch.room_for_steps = game_id, 1, MOST_STEPS_RETRACED
        with suppress(Exception):
            call(machine(self.game).play_batch, batch, log.steps[0])
        steps, chance = as_array(log.steps), deal_stream(self.seed, game_id // self.rotations, SHUFFLES)
        return fail_again(self.game, self.rules, self.players, chance, steps["move"][steps["state"]["players"] > 0])

    def replay_command(self, game_id: int) -> str:
        words = ["boardsim", "replay", game_argument(self.game), *map(str, self.lineup)]
        words += ["--players", str(self.players), "--seed", str(self.seed), "--game-id", str(game_id)]
        return shlex.join(words + self.rules.flags())

    @cached_property
    def _packed(self) -> bytes:
        reached = [self.game.options, *Reach(*rule_functions(self.game)).values]
        reached += [value for entrant in self.entrants for value in entrant._reach().values]
        return pack((self.game, self.rules, self.lineup, self.seed), reached)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (self._packed,)


@lru_cache(maxsize=16)
def _unpack(packed: bytes) -> Match:
    return Match(*pickle.loads(packed))


def told_apart(lineup: Sequence[Player]) -> tuple[list[int], list[str], list[str]]:
    """Which of the different entrants has each place, and their labels and digests. A second `name` is `name #2`."""
    known = {player: (player.label, player._reach().digest) for player in set(lineup)}
    keys = [known[player] for player in lineup]
    distinct = list(dict.fromkeys(keys))
    names = [label for label, _ in distinct]
    labels = [name + f" #{names[:n].count(name) + 1}" * (name in names[:n]) for n, name in enumerate(names)]
    return [distinct.index(key) for key in keys], labels, [digest for _, digest in distinct]


def _period(order: list[int]) -> int:
    return next(shift for shift in range(1, len(order) + 1) if order[shift:] + order[:shift] == order)
