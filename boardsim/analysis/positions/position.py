"""Defines `Position`, one moment of a game, to inspect and to play on from."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from boardsim.analysis.positions.ending import Ending
from boardsim.analysis.positions.judge.judge import judge_for
from boardsim.analysis.positions.judge.verdict import Verdict
from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.seen_position import SeenPosition, plain_fields
from boardsim.analysis.positions.shown_state import ShownState
from boardsim.compiler.records import Record, as_array, as_bytes, duplicate, new
from boardsim.engine.model.game import Game
from boardsim.engine.model.memory import MEMORY
from boardsim.engine.model.python_files import CodeLike, named_code
from boardsim.engine.model.random_streams import SEATS, deal_stream
from boardsim.engine.model.registry import game_argument
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.seated import Seated
from boardsim.engine.play.seating import kept_seat
from boardsim.engine.play.stepper import Stepper
from boardsim.errors import BoardsimError, suggest
from boardsim.experiment.setting import Setting
from boardsim.files.forms import whole_number
from boardsim.players.strategy_strings import PlayerLike, find_player
from boardsim.present.results import Block, Text, Verbatim

if TYPE_CHECKING:
    import pandas as pd


class Position(ShownState):
    """Holds one moment of a game. It never changes: `play` returns the next one."""

    def __init__(
        self,
        stepper: Stepper,
        state: Record,
        seed: int,
        made_up: Mapping[int, str] | None = None,
        before: "Position | None" = None,
    ) -> None:
        """Takes in `made_up` the names of the cards that a file left out and `seed` dealt, by their seat from 0."""
        self.stepper = stepper
        self.state = state
        """The whole state, secrets included. It must not be changed."""
        self._seed = seed
        self._before = before
        self.made_up = made_up or {}
        # What each player that was shown this decision remembered afterwards, keyed by the id of its seat.
        self._memories: dict[int, tuple[Seated, bytes]] = {}

    @property
    def _game(self) -> Game:
        return self.stepper.game

    @property
    def _names(self) -> object:
        return self.stepper.rules.names

    @property
    def to_move(self) -> int:
        return int(self.state.mover) + 1

    @property
    def turn(self) -> tuple[int, int]:
        """Gives the turn's number and its seat, both from 1. All the decisions of one turn have the same."""
        return self.state.turns + 1, self.to_move

    @property
    def is_over(self) -> bool:
        return bool(self.state.over)

    @property
    def winners(self) -> list[int]:
        """Lists the winning seats: none until the game is over, and none if all have lost together."""
        if not self.state.over:
            return []
        return (np.flatnonzero(self.stepper.outcome(self.state).wins) + 1).tolist()

    @property
    def ending(self) -> Ending | None:
        """Says how the game ended. It is None while it goes on."""
        if not self.is_over:
            return None
        return Ending(self.winners, self.state.players, self._game.teams, bool(self.state.capped))

    @property
    def view(self) -> Record:
        """Gives what the mover's strategy would see."""
        return self.stepper.view(self.state, self._random_state())

    def seen_by(self, seat: int) -> SeenPosition:
        """Returns what a seat, counted from 1, may know, to print or to draw."""
        number = whole_number("seat", seat, 1, self.state.players)
        return SeenPosition(self.stepper, self.stepper.conceal(self.state, number - 1), self.status())

    @cached_property
    def _moves(self) -> list[Move]:
        return [Move(move, self._game.notation(move, self._names)) for move in self.stepper.moves(self.state)]

    def moves(self) -> list[Move]:
        return list(self._moves)

    def play(self, move: Move | str) -> "Position":
        return self.after(self.legal(move).as_record)

    def legal(self, move: Move | str) -> Move:
        """Returns the legal move that a notation stands for."""
        legal = self._legal()
        found = next((option for option in legal if option == move), None)
        if found is None:
            found = next((option for option in legal if self._plain(option) == self._plain(move)), None)
        if found is None:
            raise BoardsimError(f"{str(move)!r} is not a legal move here. {suggest(move, map(str, legal))}")
        return found

    def after(self, move: Record) -> "Position":
        """Returns the next position, for a move that is known to be legal."""
        state = duplicate(self.state)
        self.stepper.advance(state, move)
        return Position(self.stepper, state, self._seed, self.made_up, self)

    def scores(self, strategy: PlayerLike, *, code: CodeLike = None) -> dict[Move, float]:
        """Returns the strategy's score for each legal move. A move's notation works as a key too."""
        return dict(zip(self._legal(), self._consult(strategy, code)[1], strict=True))

    def choose(self, strategy: PlayerLike, *, code: CodeLike = None) -> Move:
        return self._legal()[self._consult(strategy, code)[0]]

    def grade(
        self,
        move: Move | str,
        *,
        field: PlayerLike | None = None,
        rivals: Sequence[PlayerLike] | None = None,
        aim: str | None = None,
        code: CodeLike = None,
    ) -> Verdict:
        """Returns the judge's verdict on a move, from rollouts in which the mover goes on as the strongest player.

        The other seats play as `field`, which by default is the baseline; or `rivals` has one for each, in seat order.
        """
        found = self.legal(move)
        self.check_is_known()
        setting = Setting(self._game, self.stepper.rules, self.state.players, 0, None, named_code(code))
        setting = setting.among(rivals).aiming(aim)
        return judge_for(setting, setting.field(field)).judge(self).verdict(found)

    def check_is_known(self) -> None:
        """Refuses a position in which the mover's own cards were made up, since a verdict would be about those."""
        if self.state.mover in self.made_up:
            raise BoardsimError(f"Advice needs {self.made_up[self.state.mover]}.")

    def chances(self, field: PlayerLike | None = None, *, network: PlayerLike | None = None) -> dict[Move, float]:
        """Returns a network's quick estimate of its chance to win after each legal move. `grade` is far truer.

        The rivals in `field` are "ordinary", which is the baseline, or "strong", which is that player itself; their
        names work too. With `network`, a weight file, the chances are for that player.
        """
        game = self._game
        learned = network or self._game.expert
        player = find_player(game, learned) if learned else None
        if not (player and player.own_judge):
            who = f"{player.label} has none" if player else f"{game.title} ships none"
            raise BoardsimError(
                f"Chances come from a network, and {who}. Make one with `learn`, and pass it as network=."
            )
        is_strong = {"ordinary": False, game.baseline: False, "strong": True, player.label: True}
        name = str(field or "ordinary").strip()
        name = name.lower() if name.lower() in is_strong else find_player(game, field or name).label
        if name not in is_strong:
            raise BoardsimError(
                f"The network knows its chances against {game.baseline} (ordinary) and against {player.label} "
                f"(strong), not against {name}. `grade` and `advise` play such games out."
            )
        return self.scores(player.own_judge(strong=is_strong[name]))

    @property
    def frame(self) -> "pd.DataFrame":
        """Has a row for each legal move."""
        import pandas as pd

        fields = list(self._game.layout.move_fields)
        rows = [[str(move), *(as_array(move.as_record)[name].tolist() for name in fields)] for move in self.moves()]
        return pd.DataFrame(rows, columns=["move", *fields])

    def to_dict(self) -> dict[str, Any]:
        """Returns the table that `position` reads."""
        game = self._game
        state = self.state
        if game.write_position is None:
            return {"game": game_argument(game), "to_move": self.to_move, "view": plain_fields(game, self.view)}
        table: dict[str, object] = {"game": game_argument(game), "to_move": self.to_move, "turn": state.turns + 1}
        if changed := self.stepper.rules.changed:
            table["rules"] = dict(changed)
        if self.is_over:
            table["winners"] = self.winners
        return table | game.write_position(state, self._names)

    def describe(self) -> str:
        """Returns the position as text: in the game's own form, or else as the fields of the mover's view."""
        if self._game.describe:
            return self._game.describe(self.state, self._names)
        return self.seen_by(self.to_move).describe()

    def status(self) -> str:
        return str(self.ending) if self.ending else f"Seat {self.to_move} to move."

    def blocks(self) -> list[Block]:
        return [Verbatim(self.describe()), Text(self.status())]

    def _legal(self) -> list[Move]:
        if self.state.over:
            raise BoardsimError("The game is over, so there is no move to make.")
        return self.moves()

    def _plain(self, move: Move | str) -> str:
        return "".join(self._game.spelling(str(move)).lower().split())

    def _random_state(self) -> int:
        """Returns a stream of its own for each decision, which tells nothing about what the mover cannot see."""
        seen = zlib.crc32(as_bytes(self.stepper.conceal(self.state)))
        return deal_stream(self._seed, seen, SEATS + self.state.mover)

    def _consult(self, strategy: PlayerLike, code: CodeLike) -> tuple[int, list[float]]:
        """Returns the index of the move that a strategy picks, and its score for each move."""
        seated = self._seat(find_player(self._game, strategy, named_code(code)))
        memory = self._memory_of(seated) if seated.record.sees_all else None
        return self.stepper.consult(self.state, seated, self._random_state(), memory)

    def _seat(self, player: Player) -> Seated:
        return kept_seat(player, self.stepper, self.state.players)

    def memory_of(self, player: Player) -> Record:
        """Returns what a player would remember here, had it been shown the mover's earlier decisions."""
        seated = self._seat(player)
        return self._memory_of(seated) if seated.record.sees_all else new(MEMORY)

    def _memory_of(self, seated: Seated) -> Record:
        """Shows a player the mover's earlier decisions, starting after the latest one whose memory is cached."""
        memory = new(MEMORY)
        unseen = []
        for earlier in self._earlier():
            if earlier.to_move != self.to_move:
                continue
            if id(seated) in earlier._memories:
                memory = new(MEMORY, earlier._memories[id(seated)][1])
                break
            unseen.append(earlier)
        for earlier in reversed(unseen):
            self.stepper.consult(earlier.state, seated, earlier._random_state(), memory)
        if unseen:
            # The seat is stored too, so that no other object can take over its id.
            unseen[0]._memories[id(seated)] = seated, as_bytes(memory)
        return memory

    def _earlier(self) -> Iterator["Position"]:
        """Gives the positions that led here, the latest first."""
        position = self._before
        while position is not None:
            yield position
            position = position._before

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles the earlier states as a flat list, since a chain of positions would be too deep."""
        states = [position.state for position in (self, *self._earlier())]
        return _after_all, (self.stepper, states[::-1], self._seed, self.made_up)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> object:
        return repr(self.to_dict()) if self._game.write_position else as_bytes(self.state)


def _after_all(stepper: Stepper, states: list[Record], seed: int, made_up: Mapping[int, str]) -> Position | None:
    """Links unpickled states into a chain of positions, and returns the last."""
    position = None
    for state in states:
        position = Position(stepper, state, seed, made_up, position)
    return position
