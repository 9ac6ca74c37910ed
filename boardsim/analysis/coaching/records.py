"""A game record: the seed that dealt a game, and its moves. docs/playing.md has the format."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import pydantic

from boardsim.analysis.coaching.opponents import opponents_of
from boardsim.analysis.positions.ending import Ending
from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.new_game import dealt
from boardsim.analysis.positions.position import Position
from boardsim.engine.model.game import Game
from boardsim.engine.model.rivals import members_of
from boardsim.engine.model.rule_options import find_rules, refuse_files
from boardsim.engine.model.strategy import Player
from boardsim.errors import BoardsimError, unknown
from boardsim.experiment.setting import Setting
from boardsim.files.forms import read_form
from boardsim.files.json_files import BadJson, read_json_object
from boardsim.files.text import MOST_BYTES, located
from boardsim.files.whole_files import write_file

FORMAT = 2  # which a record has only if it needs it: for mixed opponents, or for one of the optional keys
_OPTIONAL = "played_for", "own_from", "own_until", "resigned"


class GameRecord(pydantic.BaseModel, strict=True, extra="allow"):
    """Holds a record's keys. Any that a person has added, such as notes, are kept and written back."""

    format: Literal[1, 2] = 1
    game: str
    rules_version: int
    rules: dict[str, Any]
    players: int
    seed: Annotated[int, pydantic.Field(ge=0, lt=2**63)]
    seat: int
    opponents: str | list[str]
    """One for all the other seats, or one for each in their order."""
    started: str
    moves: list[str]
    winners: list[int] | None = None
    played_for: str | None = None
    """The aim, if it is not the game's own."""
    own_from: Annotated[int, pydantic.Field(ge=0)] | None = None
    """The moves that the game began with, if it was played on from a position of another."""
    own_until: Annotated[int, pydantic.Field(ge=0)] | None = None
    """The moves after which a bot took the person's seat."""
    resigned: bool | None = None

    @property
    def title(self) -> str:
        """What the person has called the game, or ""."""
        title = (self.model_extra or {}).get("title")
        return title if isinstance(title, str) else ""

    @property
    def opponent_names(self) -> list[str]:
        return [self.opponents] if isinstance(self.opponents, str) else self.opponents

    @property
    def play_digest(self) -> str:
        """A hash of the game as it was played, whatever its date and its notes."""
        played = self.model_dump(include=GameRecord.model_fields.keys() - {"started"})
        return hashlib.sha256(json.dumps(played).encode()).hexdigest()[:32]

    def write(self, path: Path) -> None:
        unused = {key for key in _OPTIONAL if getattr(self, key) is None}
        if len(unused) < len(_OPTIONAL) or not isinstance(self.opponents, str):
            self.format = 2
        keys = self.model_dump(exclude=unused)
        text = json.dumps(keys, indent=1, ensure_ascii=False) + "\n"
        if len(text.encode()) > MOST_BYTES:
            raise BoardsimError(f"{path} would grow past the limit of {MOST_BYTES:,} bytes, and could not be read.")
        write_file(path, text)


def read_record(path: Path) -> GameRecord:
    try:
        content = read_json_object(path)
    except BadJson as error:
        raise _damaged(path, error) from None
    if "format" not in content:
        raise _damaged(path, "format is missing.")
    if isinstance(version := content["format"], int) and version > FORMAT:
        raise BoardsimError(f"{path} has format {version}, and this boardsim reads up to {FORMAT}. Upgrade it.")
    try:
        return read_form(GameRecord, content)
    except BoardsimError as error:
        raise _damaged(path, error) from None


def _damaged(path: Path, cause: object) -> BoardsimError:
    return BoardsimError(f"{path} is damaged, or is not a game record. {cause}")


class PlayedGame:
    """Holds a record with its positions. `moves[n]` leads from `positions[n]` to `positions[n + 1]`."""

    def __init__(self, game: Game, record: GameRecord, path: Path | str) -> None:
        with located(path):
            setting, self.opponents = table_of(game, record)
            self.setting = setting.aiming(record.played_for, may_have_none=True)
            self.record = record.model_copy(deep=True)
            self.positions = [dealt(game, self.setting.rules, record.players, record.seed, 0)]
            self.moves: list[Move] = []
            for number, move in enumerate(record.moves, 1):
                with located(f"It is damaged at move {number}"):
                    self._advance(move)
            written = None if record.winners is None else sorted(record.winners)
            if written != self._winners:
                raise BoardsimError(
                    f"It is damaged: its moves do not lead to the winners {json.dumps(written)}, "
                    f"but to {json.dumps(self._winners)}."
                )

    @property
    def now(self) -> Position:
        return self.positions[-1]

    @property
    def _winners(self) -> list[int] | None:
        return self.now.winners if self.now.is_over else None

    def play(self, move: Move | str) -> None:
        """Makes a move, and adds it to the record."""
        self._advance(move)
        self.record.moves.append(str(self.moves[-1]))
        self.record.winners = self._winners

    def take_back(self, moves_left: int) -> None:
        del self.positions[moves_left + 1 :], self.moves[moves_left:], self.record.moves[moves_left:]

    @property
    def is_over(self) -> bool:
        return self.now.is_over or bool(self.record.resigned)

    @property
    def is_own_turn(self) -> bool:
        """Whether the person is to move."""
        return self.now.to_move == self.record.seat and not self.is_over and self.record.own_until is None

    def result(self) -> str:
        """Says how the game ended for the person."""
        return told_result(self.record, self.now.ending)

    def _advance(self, move: Move | str) -> None:
        found = self.now.legal(move)
        self.positions.append(self.now.after(found.as_record))
        self.moves.append(found)

    def player_in(self, seat: int) -> Player:
        """Returns the bot in a seat, from 1. The person's partners play as the first of the opponents does.

        The person's own seat, once they have left it, goes to the baseline, which does not drag a game out.
        """
        if seat == self.record.seat:
            return self.setting.player(self.setting.game.baseline)
        teams = self.setting.teams
        team, own_team = (seat - 1) % teams, (self.record.seat - 1) % teams
        rivals = members_of(self.opponents, max(teams, 2))
        if team == own_team:
            return rivals[0]
        return rivals[team if team < own_team else team - 1]

    def own_decisions(self) -> Mapping[int, Position]:
        """Returns the positions in which the person chose between moves, by their number."""
        played = list(enumerate(self.positions[:-1]))[self.record.own_from : self.record.own_until]
        return {number: here for number, here in played if here.to_move == self.record.seat and len(here.moves()) > 1}


def told_result(record: GameRecord, ending: Ending | None) -> str:
    if ending is None:
        return "You resigned." if record.resigned else "Not finished."
    by_a_bot = "" if record.own_until is None else " A bot finished the game for you."
    return ending.told_to(record.seat) + by_a_bot


def table_of(game: Game, record: GameRecord) -> tuple[Setting, Player]:
    """Returns a record's setting and its opponents. The setting's seed is not the record's, which is a secret."""
    if record.game != game.name:
        raise BoardsimError(f"It is a game of {record.game}, not of {game.name}.")
    if record.rules_version != game.version:
        raise BoardsimError(
            f"It was played by version {record.rules_version} of the rules, and they are now at {game.version}."
        )
    if not 1 <= record.seat <= game.check_players(record.players):
        raise BoardsimError(f"It is damaged: there is no seat {record.seat}.")
    opponents = opponents_of(game)
    for name in record.opponent_names:
        if name not in opponents:
            raise unknown("opponents", name, opponents)
    refuse_files(game, record.rules)
    setting = Setting(game, find_rules(game, record.rules), record.players, 0, None, ())
    players = [opponents[name].player for name in record.opponent_names]
    if isinstance(record.opponents, str):
        return setting, players[0]
    return setting, setting.among(players).field(None)


def check_winners(record: GameRecord) -> None:
    """Checks as much of the winners as can be checked without playing the moves."""
    for seat in record.winners or ():
        if not 1 <= seat <= record.players:
            raise BoardsimError(f"It is damaged: its winners have a seat {seat}, and there is none.")
