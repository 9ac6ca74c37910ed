"""The kinds of token, site, card, move and step in PARKS."""

from enum import IntEnum, auto

NONE = -1  # no card, no token, no site
TOP = -2  # the unseen top card of a deck


class _Word(IntEnum):
    """An enum whose members `auto` numbers from 0, so that they can index arrays."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count


class Token(_Word):
    SUN = auto()
    WATER = auto()
    FOREST = auto()
    MOUNTAIN = auto()
    WILDLIFE = auto()


RESOURCES = 4  # the kinds of token other than wildlife
TOKENS = 5
ANY = 4  # in a price, the place after the four resources counts tokens of any kind


class Site(_Word):
    # The rules compare sites by order: those before the Vista only give tokens, and the advanced ones follow it.
    FOREST = auto()
    MOUNTAIN = auto()
    VALLEY = auto()
    OCEAN = auto()
    WATERFALL = auto()
    VISTA = auto()
    WILDLIFE = auto()
    LODGE = auto()
    LOOKOUT = auto()
    RIVER = auto()
    TRAILHEAD = auto()
    END = auto()


class Lodge(_Word):
    """What one stop at the Lodge trades."""

    TWO = auto()
    UP_TO_TWO = auto()
    TWICE = auto()


class SixthCampsite(_Word):
    """How the tile for big tables comes into play."""

    SHUFFLED = auto()
    EXTRA = auto()


class Deck(_Word):
    PARKS = auto()
    GEAR = auto()
    CANTEENS = auto()
    YEARS = auto()


class CardKind(_Word):
    PARK = auto()
    GEAR = auto()
    CANTEEN = auto()
    YEAR = auto()
    CAMPSITE = auto()


class Instant(_Word):
    NONE = auto()
    GAIN = auto()
    PHOTO = auto()
    TAKE_CAMERA = auto()
    DRAW_YEAR_CARD = auto()
    PARK_ACTION = auto()
    FREE_GEAR = auto()
    CAMP = auto()


class Gear(_Word):
    PARK_DISCOUNT = auto()
    PARK_SUBSTITUTE = auto()
    SITE_REPLACE = auto()
    SITE_FREE_FILL = auto()
    SITE_PHOTO = auto()
    GEAR_DISCOUNT = auto()
    EXTRA_VISIT = auto()
    CAMPFIRE_REVISIT = auto()


class Canteen(_Word):
    GAIN = auto()
    EXCHANGE = auto()
    WILDLIFE_OR_RESERVE = auto()


class Season(_Word):
    PARK_TOKEN = auto()
    ON_GAIN = auto()
    ON_CANTEEN_GAIN = auto()
    PARK_DISCOUNT = auto()
    GEAR_DISCOUNT = auto()


class Campsite(_Word):
    YEAR_DRAW = auto()
    TRADE = auto()
    PHOTO = auto()
    CANTEEN_AND_WATER = auto()
    DRAIN_CANTEENS = auto()
    SWAP_CARD = auto()
    GEAR_REFRESH = auto()
    RESERVE_RELIGHT = auto()


class Metric(_Word):
    ICONS = auto()
    ICONS_BEST_SINGLE_TYPE = auto()
    ICONS_AND_PHOTOS = auto()
    PARKS_SHOWING = auto()
    PARKS_WITH_POINTS = auto()
    PARKS_WITH_INSTANT = auto()
    SETS_OF_2_3_4_POINT_PARKS = auto()
    SETS_OF_ALL_FOUR_ICONS = auto()
    PRINTED_GEAR_COST = auto()
    PHOTOS = auto()
    WILDLIFE_HELD = auto()
    TOKENS_HELD_INCL_WILDLIFE = auto()


class Kind(_Word):
    """What a move does."""

    WALK = auto()  # to a site for its action, or to the trail end
    CAMP = auto()  # to a tent, for a campsite's action
    VISIT = auto()
    RESERVE = auto()
    BUY = auto()
    PAY = auto()  # one token toward a price
    DISCARD = auto()
    GIVE = auto()  # into a Lodge trade
    TAKE = auto()  # one token out of it
    SWAP = auto()  # a token for a wildlife
    FILL = auto()  # a canteen, with fresh water
    BOTTLE = auto()  # a canteen, by a Water Bottle
    PHOTO = auto()
    CANTEEN = auto()  # draw one
    COPY = auto()  # a site, from the River
    YIELD = auto()  # a site's tokens, or what gear gives in their place
    INSTANT = auto()
    CAMPSITE = auto()  # its action without a tent: once more, or by an instant
    DROP_YEAR = auto()
    DROP_GEAR = auto()
    TAKE_YEAR = auto()
    TAKE_GEAR = auto()
    DONE = auto()  # decline, or end the turn


class Step(_Word):
    """What is being decided. A turn is a stack of these."""

    WALK = auto()
    TRAIL_END = auto()
    LOOKOUT = auto()
    VISTA = auto()
    RIVER = auto()
    YIELD = auto()
    SWAP = auto()
    GIVE = auto()
    TAKE = auto()
    PAY = auto()
    RESERVE = auto()
    SWAP_OR_RESERVE = auto()
    DROP_YEAR = auto()
    DROP_CARD = auto()
    TAKE_CARD = auto()
    TAKE_GEAR = auto()
    DISCARD = auto()
    # These may be declined, and canteens may be filled first.
    INSTANT = auto()
    PARK_PASS = auto()
    CAMP_AGAIN = auto()
    SPARE_PHOTO = auto()
    EXTRAS = auto()
    # These need no decision.
    GET_PARK = auto()
    GET_GEAR = auto()
    GET_PHOTO = auto()
    GET_CAMP = auto()
    END_TURN = auto()
    NEXT_YEAR_CHOICE = auto()
    END_SEASON = auto()
    # A decision again: the second trade of `lodge=twice`, which may be declined.
    GIVE_AGAIN = auto()
