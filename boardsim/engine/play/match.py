"""A match seats a line-up, and plays its deals."""

import math
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from boardsim.compiler.dependencies import Dependencies
from boardsim.compiler.error_messages import run_failure
from boardsim.compiler.interrupts import Watch, interruptibly
from boardsim.compiler.pickling import pack
from boardsim.compiler.primitives import call, copy
from boardsim.compiler.records import Record, as_array, new
from boardsim.engine.model.aim import WIN, Aim
from boardsim.engine.model.digests import game_digest, player_digest
from boardsim.engine.model.game import Game
from boardsim.engine.model.python_files import code_flags
from boardsim.engine.model.random_streams import SHUFFLES, deal_stream
from boardsim.engine.model.registry import game_argument, has_argument
from boardsim.engine.model.rule_options import Rules
from boardsim.engine.model.strategy import Origin, Player
from boardsim.engine.play import driver
from boardsim.engine.play.compiled_game import compiled_game
from boardsim.engine.play.driver import movers_slot
from boardsim.engine.play.driver_types import GAMES_AT_ONCE, driver_types
from boardsim.engine.play.lead_tracking import lead_history_type
from boardsim.engine.play.note_buffer import GAME
from boardsim.engine.play.rule_failures import fail_again
from boardsim.engine.play.seated import Seated, Seater
from boardsim.engine.play.seating import seater_of
from boardsim.engine.play.stepper import Stepper
from boardsim.errors import BoardsimError
from boardsim.shell_quoting import command_line

MOST_STEPS_RETRACED = 2048


class GameFailure(BoardsimError):
    """A strategy or the rules failed in the middle of a game."""


class _ThreadBatch(NamedTuple):
    """One thread's table, with its batch of games. `seated` owns memory that the batch points to."""

    batch: Record
    seated: list[Seated]

    def stop(self) -> None:
        self.batch.table.abandoned = True
        for player in self.seated:
            player.abandon()

    def finished_games(self, count: int) -> bytes:
        return as_array(self.batch.games)[:count].view(np.uint8).tobytes()

    @property
    def entrant_to_move(self) -> int:
        return self.batch.games[self.batch.finished].seating[self.batch.table.state.mover]


class _Routine(NamedTuple):
    """Holds the address of compiled code that plays a batch, and the record in which it takes its notes."""

    address: int
    notes: Record
    room_for_steps: int = 0


class Match:
    """Games of one line-up under one set of rules. Game `n` is rotation `n % rotations` of deal `n // rotations`."""

    def __init__(
        self,
        game: Game,
        rules: Rules,
        lineup: Sequence[Player],
        seed: int,
        aim: Aim = WIN,
        is_mixed: bool = False,  # noqa: FBT001, FBT002  (a pickle passes it by position)
    ) -> None:
        """`lineup` has a player for each seat. The `aim` changes no game, only what is made of them.

        The order round the table changes with the deal if there are three strategies, or if the field `is_mixed`.
        """
        self.game, self.rules, self.lineup, self.seed, self.aim = game, rules, tuple(lineup), seed, aim
        self.order, self.labels = told_apart(lineup)
        self.entrants = [self.lineup[self.order.index(entrant)] for entrant in range(len(self.labels))]
        self.players, self.teams = len(lineup), game.teams or len(lineup)
        self.reseats = is_mixed or len(self.entrants) >= 3
        self.rotations = math.lcm(_period(self.order), self.teams if self.reseats else 1)
        self.watch = Watch()
        self._seaters: list[Seater] = []
        self._routines: Record
        self._idle_tables: list[_ThreadBatch] = []

    def deals_for(self, games: int) -> int:
        """Returns the number of whole deals that it takes to play at least so many games."""
        return -(-games // self.rotations)

    def prepare(self) -> None:
        """Compiles, or loads, all that the games need."""
        if not self._seaters:
            stepper = Stepper(self.game, self.rules)
            seaters = [seater_of(entrant, stepper, self.players) for entrant in self.entrants]
            compiled = compiled_game(self.game)
            compiled.play_batch  # noqa: B018
            self._routines = (
                compiled.routines if any(seat().calls_rules for seat in seaters) else compiled.routines_for_play
            )
            self._seaters = seaters

    def seat_entrants(self) -> list[Seated]:
        self.prepare()
        return [seat() for seat in self._seaters]

    @cached_property
    def keeps_state(self) -> bool:
        return any(seated.keeps_state for seated in self.seat_entrants())

    @cached_property
    def identity(self) -> dict[str, object]:
        """What decides the games, besides the order of the line-up."""
        return {
            "game": self.game.name,
            "rules_version": self.game.version,
            "game_hash": game_digest(self.game),
            "rules_hash": self.rules.digest,
            "seed": self.seed,
            "strategy_hashes": [player_digest(entrant) for entrant in self.entrants],
        }

    def play(self, first_deal: int, last_deal: int) -> np.ndarray:
        """Returns a record for each game of the deals from `first_deal` up to, but without, `last_deal`."""
        with self._table() as table:
            return self._games([self._play_games(table, chunk) for chunk in self._chunks(range(first_deal, last_deal))])

    def play_one(self, game_id: int) -> np.ndarray:
        """Returns the record of a single game."""
        with self._table() as table:
            return self._games([self._play_games(table, range(game_id, game_id + 1))])

    def seated_in(self, game_id: int) -> list[Player]:
        """Returns the player in each seat of one game."""
        return [self.entrants[entrant] for entrant in self.play_one(game_id)["seating"][0][: self.players]]

    def play_and_take_notes(
        self, deals: range, instructions: Callable[[Record], None] = lambda workspace: None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Plays some deals, and also returns the first entrant's notes.

        Each begins with its game's place among these games.

        `instructions` can first write to that entrant's workspace.
        """
        games, notes = [], []
        with self._table() as table:
            buffer = table.seated[0].note_buffer
            assert buffer is not None
            instructions(table.seated[0].parameters)
            for number, chunk in enumerate(self._chunks(deals)):
                taken = None
                while taken is None:
                    played = self._play_games(table, chunk)
                    taken = buffer.take()
                if number:
                    taken[:, GAME] += number * GAMES_AT_ONCE
                games.append(played)
                notes.append(taken)
        return self._games(games), notes[0] if len(notes) == 1 else np.concatenate(notes)

    def play_and_follow(self, deals: range) -> tuple[np.ndarray, np.ndarray]:
        """Plays some deals, and also returns each game's `LEAD_SUMMARY`."""
        lead_history, games, summaries = new(lead_history_type(self.game.max_turns)), [], []
        routine = _Routine(compiled_game(self.game).follow_batch, lead_history)
        with self._table() as table:
            copy(table.batch.table.routines, compiled_game(self.game).routines)
            for chunk in self._chunks(deals):
                games.append(self._play_games(table, chunk, routine))
                summaries.append(as_array(lead_history.summaries)[: len(chunk)].copy())
        return self._games(games), np.concatenate(summaries)

    @staticmethod
    def play_as_one(
        matches: Sequence["Match"],
        deals: range,
        address: int,
        notes: Record,
        join: Callable[[int, Record, Seated], None],
    ) -> list[np.ndarray]:
        """Has one routine fill every match's batch, at the first one's table. Returns nothing if a game fails.

        `join(place, batch, seated)` is first told of each match's batch and first entrant.
        """
        host, chunks = matches[0], [list[bytes]() for _ in matches]
        with ExitStack() as lent:
            tables = [lent.enter_context(match._table()) for match in matches]
            for place, table in enumerate(tables):
                join(place, table.batch, table.seated[0])
            copy(tables[0].batch.table.routines, compiled_game(host.game).routines)
            for game_ids in host._chunks(deals):
                if error := host._run(tables[0], game_ids, _Routine(address, notes)):
                    if tables[0].batch.table.abandoned:
                        raise host._failure(tables[0], error)
                    for table in tables:
                        table.stop()
                    return []
                for played, table in zip(chunks, tables, strict=True):
                    played.append(table.finished_games(len(game_ids)))
        return [host._games(played) for played in chunks]

    def play_into(self, log: Record, game_ids: range) -> np.ndarray:
        """Plays at most `GAMES_AT_ONCE` games, writing as many of their decisions as fit into `log.steps`."""
        with self._table() as table:
            return self._games([self._play_games(table, game_ids, self._logging(log))])

    def record(self, game_id: int) -> tuple[np.ndarray, np.ndarray]:
        """Returns one game's record, and for each of its decisions the mover's view and the move."""
        self.prepare()
        room = MOST_STEPS_RETRACED if self.keeps_state else 512
        while True:
            log = new(driver_types(self.game.layout).log(room))
            game = interruptibly(partial(self.play_into, log, range(game_id, game_id + 1)), self.watch.abandon)
            decisions = int(game["decisions"][0])
            if decisions <= room:
                return game, as_array(log)["steps"][:decisions].copy()
            room = decisions

    def retrace(self, game_id: int) -> tuple[np.ndarray, np.ndarray]:
        """Returns the seating of a game that fails, and its decisions up to there."""
        table, log = self._new_table(), new(driver_types(self.game.layout).log(MOST_STEPS_RETRACED))
        self._run(table, range(game_id, game_id + 1), self._logging(log))
        steps = as_array(log.steps)
        return as_array(table.batch.games)["seating"][0], steps[steps["state"]["players"] > 0]

    @contextmanager
    def _table(self) -> Iterator[_ThreadBatch]:
        """Lends this thread a table to play at. One that has failed or been abandoned is not used again."""
        try:
            table = self._idle_tables.pop()
        except IndexError:
            table = self._new_table()
        yield table
        if not table.batch.table.abandoned:
            self._idle_tables.append(table)

    def _new_table(self) -> _ThreadBatch:
        layout = self.game.layout
        batch, seated = new(driver_types(layout).batch), self.seat_entrants()
        batch.seed, batch.players, batch.teams, batch.rotations = self.seed, self.players, self.teams, self.rotations
        batch.reseat = self.reseats
        batch.order[: self.players] = self.order
        copy(batch.table.routines, self._routines)
        copy(batch.table.state.rules, new(layout.rules, self.rules.content))
        for index, player in enumerate(seated):
            copy(batch.entrants[index], player.record)
        return _ThreadBatch(batch, seated)

    def _chunks(self, deals: range) -> list[range]:
        """Returns the ids of some deals' games, in runs that each fit in one batch."""
        game_ids = range(deals.start * self.rotations, deals.stop * self.rotations)
        return [game_ids[start : start + GAMES_AT_ONCE] for start in range(0, len(game_ids), GAMES_AT_ONCE)]

    def _games(self, chunks: list[bytes]) -> np.ndarray:
        """Joins chunks of games. They travel as bytes, since numpy copies records slowly."""
        return np.frombuffer(bytearray().join(chunks), driver_types(self.game.layout).game)

    def _logging(self, log: Record) -> _Routine:
        return _Routine(compiled_game(self.game).play_batch, log.steps[0], len(log.steps))

    def _play_games(self, table: _ThreadBatch, game_ids: range, routine: _Routine | None = None) -> bytes:
        if error := self._run(
            table, game_ids, routine or _Routine(compiled_game(self.game).play_batch, table.batch.spare_step)
        ):
            raise self._failure(table, error)
        return table.finished_games(len(game_ids))

    def _run(self, table: _ThreadBatch, game_ids: range, routine: _Routine) -> Exception | None:
        """Has a routine play some games, and returns the error that stopped it, if any."""
        batch = table.batch
        batch.first_game, batch.count, batch.finished = game_ids.start, len(game_ids), 0
        batch.room_for_steps = routine.room_for_steps
        with self.watch.playing(table.stop, lambda: self._culprit(table)):
            try:
                call(routine.address, batch, routine.notes)
            except Exception as error:
                return error
        return None

    def _culprit(self, table: _ThreadBatch) -> str:
        if table.batch.table.thinking:
            return f"The strategy {self.labels[table.entrant_to_move]}"
        return f"The rules of {self.game.title}"

    def _failure(self, table: _ThreadBatch, error: Exception) -> BoardsimError:
        game_id, inside = table.batch.first_game + table.batch.finished, table.batch.table
        if inside.abandoned:
            return BoardsimError("The batch was abandoned.")
        if inside.thinking:
            cause = table.seated[table.entrant_to_move].cause(movers_slot(inside), error)
        else:  # machine code keeps no lines, so the game is played again in Python
            random_state = deal_stream(self.seed, game_id // self.rotations, SHUFFLES)
            cause = (
                fail_again(self.game, self.rules, self.players, random_state, self.retrace(game_id)[1]["move"]) or error
            )
        message = f"{self._culprit(table)} failed in game {game_id}: {run_failure(cause)}."
        return GameFailure(f"{message}\n{self._how_to_replay(game_id)}".strip())

    def _how_to_replay(self, game_id: int) -> str:
        origin = max(entrant.origin(self.game.strategies) for entrant in self.entrants)
        if self.keeps_state or origin == Origin.INTERNAL:
            return ""
        if has_argument(self.game) and origin == Origin.STRING:
            words = ["boardsim", "replay", game_argument(self.game), *map(str, self.lineup)]
            words += ["--players", str(self.players), "--seed", str(self.seed), "--game-id", str(game_id)]
            code = [file for entrant in self.entrants if entrant.base for file in entrant.python_files]
            return f"See it again with: {command_line([*words, *self.rules.flags(), *code_flags(code)])}"
        arguments = f"seed={self.seed}, game_id={game_id}" + (
            f", rules={self.rules.changed}" if self.rules.changed else ""
        )
        return f"To see it again, give bs.replay the line-up [{', '.join(map(str, self.lineup))}] with {arguments}."

    @cached_property
    def _packed(self) -> tuple[bytes, str]:
        """The match as a pickle for a worker, with a hash of its code.

        The hash is of an unpickled copy, as the worker's will be: pickling may change which objects are identical.
        """
        packed = pack((self.game, self.rules, self.lineup, self.seed, self.aim, self.reseats))
        return packed, _code_digest(Match(*pickle.loads(packed)))

    def __reduce__(self) -> tuple[object, ...]:
        return _unpack, self._packed


@lru_cache(maxsize=64)
def _unpack(packed: bytes, digest: str) -> Match:
    match = Match(*pickle.loads(packed))
    return match if _code_digest(match) == digest else _Mismatch(*pickle.loads(packed))


def _code_digest(match: Match) -> str:
    """Hashes all that a worker takes from its own installation, and that could change a game."""
    players = [root for entrant in match.entrants for root in entrant.roots()]
    return Dependencies(driver.play_batch, *match.game.rule_functions, *players).digest


class _Mismatch(Match):
    """Stands in for a match whose code differs on a worker.

    It fails in play, as an error in unpickling would get lost.
    """

    def prepare(self) -> None:
        raise BoardsimError(
            f"A worker has other code for {self.game.title} or for its strategies than this process has. "
            "Install the same versions of Python, boardsim and the game everywhere, and restart the workers."
        )


def told_apart(lineup: Sequence[Player]) -> tuple[list[int], list[str]]:
    """Returns which of the different entrants has each place, and their labels. A second `name` is `name #2`."""
    known = {player: (player.label, player.dependencies.digest) for player in set(lineup)}
    keys = [known[player] for player in lineup]
    distinct = list(dict.fromkeys(keys))
    names = [label for label, _ in distinct]
    labels = [f"{name} #{names[:n].count(name) + 1}" if name in names[:n] else name for n, name in enumerate(names)]
    return [distinct.index(key) for key in keys], labels


def _period(order: list[int]) -> int:
    """Returns after how many rotations of the seats a line-up looks the same again."""
    return next(shift for shift in range(1, len(order) + 1) if order[shift:] + order[:shift] == order)
