"""What a valuation needs to know before it looks at any move: above all the open parks, with their prices."""

import numpy as np

from boardsim.games.parks.enums import NONE, TOKENS
from boardsim.games.parks.rules import feasibility, prices
from boardsim.games.parks.rules.prices import Five, five, plus
from boardsim.games.parks.state import DISPLAY, MOST_PARKS
from boardsim.kit import INT, Record, lanes

FARTHEST = 4  # missing tokens, beyond which a park pulls no less
_ROOM = DISPLAY + MOST_PARKS + lanes.LANES
PROSPECTS = np.dtype(
    [
        ("count", "i8"),
        ("substitutes", "i8"),
        ("wildlife_worth", "i8"),
        ("arrivals", "i8"),
        ("best_pull", float),  # these three are of the purse as it is
        ("second_pull", float),
        ("purse_worth", float),
        ("per_wildlife", float),  # year-card points, for each that is held in the last season
        ("per_token", float),
        ("pulls", float, FARTHEST + 1),
        ("points", float, _ROOM),
        ("prices", INT, (TOKENS, _ROOM)),
        ("tokens", INT, _ROOM),  # the season's, that lie on them
        ("shortfalls", INT, lanes.LANES),
    ],
    align=True,
)


def list_parks(view: Record, prospects: Record, reach: float) -> None:
    """Lists your open parks. `reach` is what each missing token leaves of a park's pull."""
    me, count = view.me, 0
    for index in range(DISPLAY + me.reserved_count):
        park = feasibility.open_park(view, me, index)
        if park != NONE:
            price = prices.park_price(view, me, park)
            for kind in range(TOKENS):
                prospects.prices[kind, count] = price[kind]
            prospects.tokens[count], prospects.points[count] = (
                prices.token_on(view, park),
                view.rules.parks[park].points,
            )
            count += 1
    prospects.count, prospects.substitutes, prospects.wildlife_worth = (
        count,
        me.substitutes,
        prices.wildlife_worth(view),
    )
    for short, pull in enumerate((1.0, reach, reach**2, reach**3, reach**4)):
        prospects.pulls[short] = pull


def _prices(prospects: Record, first: int) -> Five:
    rows, read = prospects.prices, lanes.read_lanes
    return read(rows[0], first), read(rows[1], first), read(rows[2], first), read(rows[3], first), read(rows[4], first)


def best_two_pulls(prospects: Record, purse: Five) -> tuple[float, float]:
    """A park's pull is its points, less for each token that the purse lacks."""
    best = second = 0.0
    for first in range(0, prospects.count if prospects.arrivals else 0, lanes.LANES):
        short = prices.shortfall(purse, _prices(prospects, first), prospects.substitutes, prospects.wildlife_worth)
        lanes.write_lanes(prospects.shortfalls, 0, FARTHEST - lanes.larger(FARTHEST - short, 0))
        for lane in range(min(prospects.count - first, lanes.LANES)):
            pull = prospects.points[first + lane] * prospects.pulls[prospects.shortfalls[lane]]
            best, second = max(best, pull), max(second, min(best, pull))
    return best, second


def best_affordable(prospects: Record, purse: Five) -> float:
    points = 0.0
    for index in range(prospects.count):
        price, held = five(prospects.prices[:, index]), plus(purse, prospects.tokens[index], 1)
        if prices.shortfall(held, price, prospects.substitutes, prospects.wildlife_worth) == 0:
            points = max(points, prospects.points[index])
    return points
