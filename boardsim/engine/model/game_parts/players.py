"""Who plays a game: its built-in strategies, and what a learner needs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from boardsim.engine.model.layout import AnyMove
from boardsim.engine.model.learning_spec import Learning
from boardsim.engine.model.strategy import Player, Strategy


class Actions(NamedTuple):
    """Numbers a game's moves: `of(move)` is compiled, is below `size`, and differs among a decision's moves."""

    size: int
    of: Callable[[AnyMove], int]


@dataclass(frozen=True, kw_only=True, eq=False)
class GamePlayers:
    """Holds the players that come with a game."""

    strategies: Sequence[Strategy]
    """Its built-in strategies. One named `random` is added if there is none."""
    baseline: str
    """The name of the sensible strategy that others are measured against."""

    expert: str | None = None
    """The name of the strongest strategy."""
    opponents: Mapping[str, float] = field(default_factory=dict)
    """The strategies that `playbook` plays against, each with its share of the games. By default, the baseline."""
    playbooks: Path | None = None
    """A folder with the `card` for each player count, as `4-players.toml` or `any-players.toml`.

    Those of the `pocket_card` begin with `pocket-`. All are for the default rules.
    """
    pages: Path | None = None
    """The file that `Report.ship` has written, from which `guide`, `card` and the browser print at once."""
    levels: Path | None = None
    """A file of the browser's levels of opponent, with what each wins, as `experiments/levels.py` writes it."""
    learning: Learning | None = None
    """Give one if `learn` is to see more than the fields and terms."""
    horizon: int = 10
    """How many of its own turns the judge plays on before it asks a network. More is truer, but slower and noisier."""
    actions: Actions | None = None
    """Give one if each of `env`'s actions is to mean one move. By default, an action is a place in the menu."""

    def is_strong(self, player: Player) -> bool:
        """Says whether a player is one of the game's strong strategies, or is built on one."""
        strong = [built_in for built_in in self.strategies if built_in.name in (self.expert, "expert")]
        return any(map(player.is_built_on, strong))
