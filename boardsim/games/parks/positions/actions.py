"""Numbers the moves, for `env`. Each kind has a block of numbers, with one for each thing that it can name."""

import numpy as np

from boardsim.games.parks.enums import RESOURCES, TOKENS, TOP, Kind, Site
from boardsim.games.parks.records import Move
from boardsim.games.parks.state import LONGEST_TRAIL, MOST_CAMPSITES, MOST_CANTEENS, MOST_GEAR, MOST_PARKS, MOST_YEARS
from boardsim.kit import Actions

PLACES = LONGEST_TRAIL + 1  # with the trailhead. As a target, 0 stands for the trail end.
_NOT_CARDS = -TOP  # how many values of `move.card` are below 0: TOP and NONE
_BY_CARD = {
    **dict.fromkeys((Kind.VISIT, Kind.RESERVE, Kind.INSTANT), MOST_PARKS),
    **dict.fromkeys((Kind.BUY, Kind.YIELD, Kind.DROP_GEAR, Kind.TAKE_GEAR), MOST_GEAR),
    **dict.fromkeys((Kind.FILL, Kind.BOTTLE), MOST_CANTEENS),
    Kind.DROP_YEAR: MOST_YEARS,
    Kind.CAMPSITE: MOST_CAMPSITES,
}
_SIZES = {kind: cards + _NOT_CARDS for kind, cards in _BY_CARD.items()} | {
    **dict.fromkeys((Kind.PAY, Kind.DISCARD, Kind.TAKE, Kind.SWAP), TOKENS),
    Kind.WALK: PLACES * PLACES,
    Kind.CAMP: MOST_CAMPSITES * PLACES * PLACES,
    Kind.COPY: PLACES * TOKENS,
    Kind.GIVE: 3**RESOURCES,
}
_STARTS = np.cumsum([0, *(_SIZES.get(kind, 1) for kind in Kind)])
_NAMES_A_CARD = np.array([kind in _BY_CARD for kind in Kind])


def _action_of(move: Move) -> int:
    kind = move.kind
    if _NAMES_A_CARD[kind]:
        number = move.card + _NOT_CARDS
    elif kind == Kind.WALK or kind == Kind.CAMP:
        target = 0 if move.site == Site.END else move.target
        number = (max(move.card, 0) * PLACES + move.origin) * PLACES + target
    elif kind == Kind.GIVE:  # 0 to 2 of each resource, as digits in base 3
        number = move.pay[0] + 3 * move.pay[1] + 9 * move.pay[2] + 27 * move.pay[3]
    else:
        number = move.target * TOKENS + max(move.token, 0)
    return _STARTS[kind] + number


ACTIONS = Actions(int(_STARTS[-1]), _action_of)
