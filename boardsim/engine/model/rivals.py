"""A field whose seats play differently. Wherever one strategy can be the field, so can `Rivals`."""

from collections.abc import Sequence

from boardsim.engine.model.strategy import Origin, Player, Strategy
from boardsim.english import listing


class Rivals(Player):
    """Holds a player for each of the other teams. It takes no seat itself: `Setting.match` seats its `members`."""

    name = "rivals"

    def __init__(self, members: Sequence[Player]) -> None:
        self.members = tuple(members)
        self.game = members[0].game

    @property
    def label(self) -> str:
        return listing([member.label for member in self.members])

    def __str__(self) -> str:
        return listing([str(member) for member in self.members])

    def roots(self) -> tuple[object, ...]:
        return tuple(member.dependencies.digest for member in self.members)

    def origin(self, built_in: Sequence[Strategy]) -> Origin:
        return max(member.origin(built_in) for member in self.members)

    def consulted(self) -> list[Player]:
        return list(self.members)

    @property
    def cost(self) -> float:
        return sum(member.cost for member in self.members) / len(self.members)


def field_of(rivals: Sequence[Player]) -> Player:
    """Returns the field that has these rivals. If they are all alike, that is just their strategy."""
    different = {(rival.label, rival.dependencies.digest) for rival in rivals}
    return rivals[0] if len(different) == 1 else Rivals(rivals)


def members_of(field: Player, teams: int) -> tuple[Player, ...]:
    """Returns a field's player for each of the other teams, at a table of so many."""
    return field.members if isinstance(field, Rivals) else (field,) * (teams - 1)
