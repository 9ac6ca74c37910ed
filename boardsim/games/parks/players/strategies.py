"""`balanced`, and variations that are each one habit away from it. Scores are roughly in points."""

from typing import Annotated

import numpy as np

from boardsim.games.parks.players.valuation import Valuation, value_moves
from boardsim.games.parks.records import Move, View
from boardsim.kit import Records, strategy

Worth = Annotated[float, (0, 3)]
Bonus = Annotated[float, (-5, 5)]
LastSeason = Annotated[int, (1, 4)]
GEAR = 1.0  # `balanced`'s default for `gear`
RESERVE = 0.4  # `balanced`'s default for `reserve`


@strategy("parks")
def random(view: View, move: Move) -> float:
    """Any legal move, each as likely as the next."""
    return 0.0


@strategy("parks", independent=True)
def balanced(
    view: View,
    moves: Records[Move],
    scores: np.ndarray,
    *,
    land: Worth = 0.8,
    sky: Worth = 0.4,
    wildlife: Worth = 1.0,
    focus: Worth = 0.3,
    step: Worth = 0.5,
    campfire: Worth = 0.4,
    photo: Bonus = 0.0,
    gear: Worth = GEAR,
    canteen: Worth = 0.35,
    reserve: Worth = RESERVE,
    camp: Bonus = 0.0,
    year: Worth = 1.0,
) -> None:
    """Puts a value on every token, card and skipped site, and takes the best bargain.

    `land` (a forest or mountain), `sky` (a sun or water), `wildlife`, `campfire`, `reserve`, a skipped `step` and a
    season's use of a `canteen` are in points. `focus` is the pull of a park that is nearly paid for. `photo` and
    `camp` are added to what those bring, and `gear` and `year` multiply it.
    """
    valuation = Valuation(
        land, sky, wildlife, focus, step, campfire, photo, gear, canteen, reserve, camp, year,
        visit=1.2, arrival=0.25, leftover=0.4, budget=3.5, reach=0.65, camera=0.4, marker=0.4, trade=0.8,
        instant=1.0, lead=0.0, linger=0.0,
    )  # fmt: skip
    value_moves(view, moves, scores, valuation)


@strategy("parks", independent=True)
def sprinter(view: View, moves: Records[Move], scores: np.ndarray, hurry: Bonus = 0.4) -> None:
    """Balanced, but adds `hurry` for each step, to be first to the best sites and the trail end."""
    balanced(view, moves, scores)
    for index in range(len(moves)):
        scores[index] += hurry * moves[index].steps


@strategy("parks", independent=True)
def stroller(view: View, moves: Records[Move], scores: np.ndarray, patience: Bonus = 0.5) -> None:
    """Balanced, but takes off `patience` for each step, to stop at as many sites as it can."""
    balanced(view, moves, scores)
    for index in range(len(moves)):
        scores[index] -= patience * moves[index].steps


@strategy("parks", independent=True)
def photographer(view: View, moves: Records[Move], scores: np.ndarray, keenness: Bonus = 0.5) -> None:
    """Balanced, but thinks a photo worth `keenness` more than its point."""
    balanced(view, moves, scores, photo=keenness)


@strategy("parks", independent=True)
def gearhead(
    view: View, moves: Records[Move], scores: np.ndarray, keenness: Worth = 2.0, until: LastSeason = 2
) -> None:
    """Balanced, but thinks gear worth `keenness` times as much, up to season `until`."""
    balanced(view, moves, scores, gear=keenness if view.season <= until else GEAR)


@strategy("parks", independent=True)
def camper(view: View, moves: Records[Move], scores: np.ndarray, keenness: Bonus = 0.7) -> None:
    """Balanced, but adds `keenness` to camping."""
    balanced(view, moves, scores, camp=keenness)


@strategy("parks", independent=True)
def reserver(
    view: View, moves: Records[Move], scores: np.ndarray, keenness: Worth = 1.2, until: LastSeason = 2
) -> None:
    """Balanced, but thinks a reservation worth `keenness` points, up to season `until`."""
    balanced(view, moves, scores, reserve=keenness if view.season <= until else RESERVE)
