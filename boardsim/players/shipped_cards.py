"""The strategies `card` and `pocket_card`, which play the card that a game ships for the table's player count."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from boardsim.engine.model.game import Game
from boardsim.engine.model.strategy import Origin, Player, Strategy
from boardsim.engine.play.seated import Seater
from boardsim.engine.play.seating import prepare, seater_of
from boardsim.engine.play.stepper import Stepper
from boardsim.english import count
from boardsim.errors import BoardsimError
from boardsim.habits.playbook import Playbook

CARD = "card"
POCKET_CARD = "pocket_card"
_PREFIXES = {CARD: "", POCKET_CARD: "pocket-"}
SUMMARIES = {
    CARD: "Follows the game's strategy card for this many players.",
    POCKET_CARD: "Follows the shortest card that is worth playing with this many players.",
}


def card_files(game: Game, name: str) -> dict[int, Path]:
    """Returns the files of a game's `card` or `pocket_card`, by player count. One without a count is for any."""
    if game.playbooks is None:
        return {}
    files = {}
    for players in game.player_counts:
        candidates = [game.playbooks / f"{_PREFIXES[name]}{number}-players.toml" for number in (players, "any")]
        if found := next((path for path in candidates if path.exists()), None):
            files[players] = found
    return files


def card_names(game: Game) -> list[str]:
    return [name for name in _PREFIXES if card_files(game, name)]


class ShippedCard(Player):
    """Plays one playbook for each player count."""

    def __init__(self, game: Game, name: str, read: Callable[[Path], Playbook]) -> None:
        self.game = game.name
        self.name = name
        self.summary = SUMMARIES[name]
        self.playbooks: Mapping[int, Playbook] = {
            players: read(path) for players, path in card_files(game, name).items()
        }

    @property
    def label(self) -> str:
        return self.name

    def __str__(self) -> str:
        return self.name

    def origin(self, built_in: Sequence[Strategy]) -> Origin:
        return Origin.STRING

    def roots(self) -> tuple[object, ...]:
        return tuple((players, playbook.dependencies.digest) for players, playbook in self.playbooks.items())

    def playbook_for(self, players: int) -> Playbook:
        if players not in self.playbooks:
            raise BoardsimError(
                f"{self.game} ships no {self.name} for {count(players, 'player')}. `playbook` finds one."
            )
        return self.playbooks[players]


@prepare.register
def _prepare_shipped_card(card: ShippedCard, stepper: Stepper, players: int) -> Seater:
    return seater_of(card.playbook_for(players), stepper, players)
