"""A game record: the seed that dealt a game, and its moves. docs/playing.md has the format."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import pydantic

from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.new_game import dealt
from boardsim.analysis.positions.position import Position
from boardsim.engine.model.game import Game
from boardsim.engine.model.rule_options import find_rules, refuse_files
from boardsim.engine.model.strategy import Player
from boardsim.errors import BoardsimError, unknown
from boardsim.experiment.setting import Setting
from boardsim.files.outputs import write_file
from boardsim.files.text import located, read_text
from boardsim.players.strategy_strings import find_player

FORMAT = 1


class GameRecord(pydantic.BaseModel, strict=True):
    format: Literal[1] = 1
    game: str
    rules_version: int
    rules: dict[str, Any]
    players: int
    seed: Annotated[int, pydantic.Field(ge=0, lt=2**63)]
    seat: int
    opponents: str
    started: str
    moves: list[str]
    winners: list[int] | None = None

    def write(self, path: Path) -> None:
        write_file(path, self.model_dump_json(indent=1) + "\n")


def read_record(path: Path) -> GameRecord:
    text = read_text(path)
    try:
        content = json.loads(text)
        if isinstance(version := content["format"], int) and version > FORMAT:
            raise BoardsimError(f"{path} has format {version}, and this boardsim reads up to {FORMAT}. Upgrade it.")
        return GameRecord.model_validate(content)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise BoardsimError(f"{path} is damaged, or is not a game record.") from None


def opponents_of(game: Game) -> dict[str, tuple[str, Player]]:
    """Returns all that a record may name as its opponents, each with its strength in words if that is known.

    Those come first, from the baseline up.
    """
    strengths = {game.baseline: "ordinary"}
    for name, words in (("expert", "strong"), (game.expert, "very strong")):
        if any(each.name == name for each in game.strategies):
            strengths.setdefault(str(name), words)
    if game.expert and find_player(game, game.expert).own_judge:
        strengths[f"search(base={game.expert})"] = "the strongest"
    strengths.setdefault("random", "hopeless")
    names = [*strengths, *(each.name for each in game.strategies)]
    return {name: (strengths.get(name, ""), find_player(game, name)) for name in names}


class PlayedGame:
    """Holds a record with its positions. `moves[n]` leads from `positions[n]` to `positions[n + 1]`."""

    def __init__(self, game: Game, record: GameRecord, path: Path | str) -> None:
        with located(path):
            self.setting, opponents = _setting_of(game, record), opponents_of(game)
            if record.opponents not in opponents:
                raise unknown("opponents", record.opponents, opponents)
            _, self.opponents = opponents[record.opponents]
            self.record = record.model_copy(update={"moves": [], "winners": None})
            self.positions = [dealt(game, self.setting.rules, record.players, record.seed, 0)]
            self.moves: list[Move] = []
            for number, move in enumerate(record.moves, 1):
                with located(f"It is damaged at move {number}"):
                    self.play(move)
            if self.record.winners != record.winners:
                raise BoardsimError(f"It is damaged: its moves do not lead to the winners {record.winners}.")

    @property
    def now(self) -> Position:
        return self.positions[-1]

    def play(self, move: Move | str) -> None:
        found = self.now.legal(move)
        self.positions.append(self.now.after(found.as_record))
        self.moves.append(found)
        self.record.moves.append(str(found))
        self.record.winners = self.now.winners if self.now.is_over else None

    def own_decisions(self) -> Mapping[int, Position]:
        """Returns the positions in which the person chose between moves, by their number."""
        played = enumerate(self.positions[:-1])
        return {number: each for number, each in played if each.to_move == self.record.seat and len(each.moves()) > 1}


def _setting_of(game: Game, record: GameRecord) -> Setting:
    """Its seed is not the record's, which is a secret."""
    if record.game != game.name:
        raise BoardsimError(f"It is a game of {record.game}, not of {game.name}.")
    if record.rules_version != game.version:
        raise BoardsimError(
            f"It was played by version {record.rules_version} of the rules, and they are now at {game.version}."
        )
    if not 1 <= record.seat <= game.check_players(record.players):
        raise BoardsimError(f"It is damaged: there is no seat {record.seat}.")
    refuse_files(game, record.rules)
    return Setting(game, find_rules(game, record.rules), record.players, 0, None, ())
