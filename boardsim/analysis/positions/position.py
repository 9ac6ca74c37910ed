"""One moment of a game, to inspect and to play on from."""

import zlib
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from boardsim.compiler.records import Record, as_array, as_bytes, duplicate
from boardsim.engine.model.game import Game
from boardsim.engine.model.python_files import CodeLike, named_code
from boardsim.engine.model.random_streams import SEATS, deal_stream
from boardsim.engine.model.registry import game_argument
from boardsim.engine.play.seating import seater_of
from boardsim.engine.play.stepper import Stepper
from boardsim.errors import BoardsimError, suggest
from boardsim.players.strategy_strings import PlayerLike, find_player
from boardsim.present.results import Block, Result, Text, Verbatim

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


class Move:
    """A legal move, with the fields that a strategy sees. Its `str()` is its notation."""

    def __init__(self, record: Record, notation: str) -> None:
        self.as_record, self._notation = record, notation

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.as_record, name)

    def __dir__(self) -> list[str]:
        return dir(self.as_record)

    def __repr__(self) -> str:
        return self._notation

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move | str) and str(other) == self._notation

    def __hash__(self) -> int:
        return hash(self._notation)


class Position(Result):
    """Holds one moment of a game. It never changes: `play` returns the next one."""

    def __init__(self, stepper: Stepper, state: Record, seed: int, made_up: Mapping[int, str] | None = None) -> None:
        """`made_up` names the cards that a file left out and `seed` dealt, by their seat from 0."""
        self.stepper = stepper
        self.state = state
        """The whole state, secrets included. It must not be changed."""
        self._seed = seed
        self.made_up = made_up or {}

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
    def winners(self) -> list[int]:
        """The winning seats; none until the game is over."""
        return (np.flatnonzero(self.stepper.outcome(self.state).wins) + 1).tolist() if self.state.over else []

    @property
    def view(self) -> Record:
        """What the mover's strategy would see."""
        return self.stepper.view(self.state, self._random_state())

    def moves(self) -> list[Move]:
        return [Move(move, self._game.notation(move, self._names)) for move in self.stepper.moves(self.state)]

    def play(self, move: Move | str) -> "Position":
        legal = {self._plain(each): each for each in self._legal()}
        if self._plain(move) not in legal:
            raise BoardsimError(f"{str(move)!r} is not a legal move here. {suggest(move, map(str, legal.values()))}")
        state = duplicate(self.state)
        self.stepper.advance(state, legal[self._plain(move)].as_record)
        return Position(self.stepper, state, self._seed, self.made_up)

    def scores(self, strategy: PlayerLike, *, code: CodeLike = None) -> dict[Move, float]:
        """Returns the strategy's score for each legal move. A move's notation works as a key too."""
        return dict(zip(self._legal(), self._consult(strategy, code)[1], strict=True))

    def choose(self, strategy: PlayerLike, *, code: CodeLike = None) -> Move:
        return self._legal()[self._consult(strategy, code)[0]]

    def chances(self, field: PlayerLike | None = None, *, network: PlayerLike | None = None) -> dict[Move, float]:
        """Returns for each legal move the chance that the game's strongest player wins after it, by its network.

        The rivals in `field` are "ordinary", which is the baseline, or "strong", which is that player itself; their
        names work too. With `network`, a weight file, the chances are for that player.
        """
        game, learned = self._game, network or self._game.expert
        player = find_player(game, learned) if learned else None
        if not (player and player.own_judge):
            who = f"{player.label} has none" if player else f"{game.title} ships none"
            raise BoardsimError(
                f"Chances come from a network, and {who}. Make one with `learn`, and pass it as network=."
            )
        companies = {"ordinary": False, game.baseline: False, "strong": True, player.label: True}
        name = str(field or "ordinary").strip()
        name = name.lower() if name.lower() in companies else find_player(game, field or name).label
        if name not in companies:
            raise BoardsimError(
                f"The network knows its chances against {game.baseline} (ordinary) and against {player.label} "
                f"(strong), not against {name}. `advise` with that base plays such games out."
            )
        return self.scores(player.own_judge(strong=companies[name]))

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each legal move."""
        import pandas as pd

        fields = list(self._game.layout.move_fields)
        rows = [[str(move), *(as_array(move.as_record)[name].tolist() for name in fields)] for move in self.moves()]
        return pd.DataFrame(rows, columns=["move", *fields])

    def to_dict(self) -> dict[str, Any]:
        """Returns the table that `position` reads."""
        game, state = self._game, self.state
        if game.write_position is None:
            return {"game": game_argument(game), "to_move": self.to_move, "view": self._plain_view()}
        table: dict[str, object] = {"game": game_argument(game), "to_move": self.to_move, "turn": state.turns + 1}
        if changed := self.stepper.rules.changed:
            table["rules"] = dict(changed)
        if winners := self.winners:
            table["winners"] = winners
        return table | game.write_position(state, self._names)

    def plot(self) -> "Figure":
        from boardsim.present.plots.style import canvas, figure_of, text_figure

        if self._game.draw is None:
            return text_figure(self.describe())
        with canvas(8, 4.8) as axes:
            self._game.draw(self.state, self._names, axes)
        return figure_of(axes)

    def describe(self) -> str:
        """Returns it as text: as the game puts it, or else as the fields of the mover's view."""
        return self._game.describe(self.state, self._names) if self._game.describe else self.describe_view()

    def describe_view(self) -> str:
        return "\n".join(f"{name}: {value}" for name, value in self._plain_view().items())

    def blocks(self) -> list[Block]:
        seats = " and ".join(map(str, self.winners))
        return [Verbatim(self.describe()), Text(f"Won by seat {seats}." if seats else f"Seat {self.to_move} to move.")]

    def _plain_view(self) -> dict[str, Any]:
        view = self.view
        return {name: as_array(view)[name].tolist() for name in self._game.layout.view_fields}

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
        seat = seater_of(find_player(self._game, strategy, named_code(code)), self.stepper, self.state.players)
        return self.stepper.consult(self.state, seat(), self._random_state())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> object:
        return repr(self.to_dict()) if self._game.write_position else as_bytes(self.state)
