"""What a valuation works out once, before it looks at any move: above all the open parks, with their prices.

A park's pull is how much it attracts a player: its points, reduced for each token that the player still lacks.

Every move's purse is compared with every open park, so that is done for eight parks at once, with `kit.lanes`. The
prices are stored with a row for each icon and a column for each park. Eight neighbors in a row then make one vector,
and `prices.shortfall` takes five such vectors just as it takes five numbers.
"""

import numpy as np

from boardsim.games.parks.enums import NONE, TOKENS
from boardsim.games.parks.records import View
from boardsim.games.parks.rules import feasibility, prices
from boardsim.games.parks.rules.prices import Five, five, plus
from boardsim.games.parks.state import DISPLAY, MOST_PARKS
from boardsim.kit import INT, Record, lanes

FARTHEST = 4  # a park that lacks more tokens than this pulls as if it lacked this many
_ROOM = DISPLAY + MOST_PARKS + lanes.LANES  # the last vector may reach past the last park
PROSPECTS = np.dtype(
    [
        ("count", "i8"),  # of open parks
        ("substitutes", "i8"),  # the player's
        ("wildlife_worth", "i8"),
        ("arrivals", "i8"),  # the trail-end actions that the player has left
        ("best_pull", float),  # with the tokens held now
        ("second_pull", float),  # with the tokens held now
        ("purse_worth", float),  # of the tokens held now
        ("per_wildlife", float),  # year-card points for each wildlife held in the last season
        ("per_token", float),  # year-card points for each token held in the last season
        ("pulls", float, FARTHEST + 1),  # the pull for each point of a park, by the tokens that it lacks
        ("points", float, _ROOM),  # by park
        ("prices", INT, (TOKENS, _ROOM)),  # by icon, and then by park
        ("tokens", INT, _ROOM),  # the season's token on each park, or NONE
        ("shortfalls", INT, lanes.LANES),  # room to unpack a vector into
    ],
    align=True,
)


def list_parks(view: View, prospects: Record, reach: float) -> None:
    """Lists your open parks. Each missing token multiplies a park's pull by `reach`."""
    me = view.me
    count = 0
    for index in range(DISPLAY + me.reserved_count):
        park = feasibility.open_park(view, me, index)
        if park != NONE:
            price = prices.park_price(view, me, park)
            for icon in range(TOKENS):
                prospects.prices[icon, count] = price[icon]
            prospects.tokens[count] = prices.token_on(view, park)
            prospects.points[count] = view.rules.parks[park].points
            count += 1
    prospects.count = count
    prospects.substitutes = me.substitutes
    prospects.wildlife_worth = prices.wildlife_worth(view)
    for short, pull in enumerate((1.0, reach, reach**2, reach**3, reach**4)):
        prospects.pulls[short] = pull


def _eight_prices(prospects: Record, first: int) -> Five:
    """Returns the prices of the eight parks from `first` on, as a vector for each icon."""
    rows = prospects.prices
    return (
        lanes.read_lanes(rows[0], first),
        lanes.read_lanes(rows[1], first),
        lanes.read_lanes(rows[2], first),
        lanes.read_lanes(rows[3], first),
        lanes.read_lanes(rows[4], first),
    )


def best_two_pulls(prospects: Record, purse: Five) -> tuple[float, float]:
    """Returns the two strongest pulls on a purse. No park pulls once the player has no trail-end action left."""
    best = second = 0.0
    if prospects.arrivals == 0:
        return best, second
    for first in range(0, prospects.count, lanes.LANES):
        eight_prices = _eight_prices(prospects, first)
        shortfalls = prices.shortfall(purse, eight_prices, prospects.substitutes, prospects.wildlife_worth)
        capped = FARTHEST - lanes.larger(FARTHEST - shortfalls, 0)  # min(shortfalls, FARTHEST), which lanes lack
        lanes.write_lanes(prospects.shortfalls, 0, capped)
        for lane in range(min(prospects.count - first, lanes.LANES)):  # lanes past the last park hold rubbish
            pull = prospects.points[first + lane] * prospects.pulls[prospects.shortfalls[lane]]
            second = max(second, min(best, pull))
            best = max(best, pull)
    return best, second


def best_affordable(prospects: Record, purse: Five) -> float:
    """Returns the points of the best park that a purse can pay for, or 0."""
    points = 0.0
    for index in range(prospects.count):
        price = five(prospects.prices[:, index])
        held = plus(purse, prospects.tokens[index], 1)
        if prices.shortfall(held, price, prospects.substitutes, prospects.wildlife_worth) == 0:
            points = max(points, prospects.points[index])
    return points
