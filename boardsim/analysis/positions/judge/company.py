"""Says who plays on in the judge's rollouts."""

from collections.abc import Sequence
from typing import NamedTuple

from boardsim.engine.model.aim import Aim
from boardsim.engine.model.strategy import Player, Strategy
from boardsim.english import listing
from boardsim.experiment.setting import Setting

SLOWEST = 300  # times the baseline's cost. A network takes under 100, and any `search` over 1,000.


class Company(NamedTuple):
    """Holds the `player` of the mover's team, and the `rivals`: one for all, or one for each other team in order."""

    player: Player
    rivals: tuple[Player, ...]
    aim: Aim
    stand_ins: tuple[tuple[str, str], ...] = ()
    """For each player that is too slow to roll out, its name and that of the one that plays in its place."""

    @classmethod
    def of(cls, player: Player, rivals: Sequence[Player], aim: Aim) -> "Company":
        """Returns the company in which a base stands in for each player that is too slow."""
        real = [player, *rivals]
        quick = [_quick_enough(member) for member in real]
        replaced = [(slow.label, base.label) for slow, base in zip(real, quick, strict=True) if slow is not base]
        return cls(quick[0], tuple(quick[1:]), aim, tuple(dict.fromkeys(replaced)))

    @property
    def everyone(self) -> list[Player]:
        return [self.player, *self.rivals]

    @property
    def rival_names(self) -> str:
        return listing([rival.label for rival in self.rivals])

    @property
    def network(self) -> Strategy | None:
        """What estimates the player's chance where a short rollout stops. None without a network for the aim."""
        if self.player.own_judge is None or not self.aim.is_win:
            return None
        return self.player.own_judge(strong=all(rival.judge for rival in self.rivals), quick=True)

    def is_known_to_the_network(self, setting: Setting) -> bool:
        """Says whether the network's chances were fitted at such a table.

        That is under the usual rules, and against the baseline or against the player itself.
        """
        names = {rival.label for rival in self.rivals}
        is_usual_company = names in ({setting.game.baseline}, {self.player.label})
        is_learned_here = all(
            schooling.game == setting.game.name and schooling.has_players(setting.players)
            for _, schooling in self.player.schoolings
        )
        return is_usual_company and is_learned_here and not setting.rules.changed

    def stand_in_note(self) -> str:
        """Says who stands in for whom, or returns "" if nobody does."""
        notes = [f"{slow} is too slow to play out, so {base} stands in for it." for slow, base in self.stand_ins]
        return " ".join(notes)


def _quick_enough(player: Player) -> Player:
    while player.cost > SLOWEST and player.base:
        player = player.base
    return player
