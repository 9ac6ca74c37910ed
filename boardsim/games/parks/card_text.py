"""Each card's price and effect, in our own words. They come from the tables, so a user's cards have them too."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from boardsim.games.parks.card_names import titles
from boardsim.games.parks.card_tables import Names, card_code
from boardsim.games.parks.enums import NONE, TOP, Campsite, Canteen, Deck, Gear, Instant, Metric, Season, Site, Token
from boardsim.games.parks.records import CampsiteSide, CanteenCard, GearCard, ParkCard, Rules, SeasonCard, YearCard
from boardsim.games.parks.rules.prices import substitution
from boardsim.games.parks.rules.seasons import GIFT_DECK
from boardsim.kit import CardFace, english

TOKEN_WORDS = tuple(token.name.lower() for token in Token)
ICON_WORDS = (*TOKEN_WORDS[:-1], "of any kind")


def amounts(counts: Iterable[int], words: Sequence[str] = TOKEN_WORDS) -> str:
    """Returns counts of tokens in words, such as "2 sun, 1 forest"."""
    return ", ".join(f"{count} {word}" for count, word in zip(counts, words, strict=True) if count)


def instant(park: ParkCard) -> str:
    token = TOKEN_WORDS[park.token]
    return {
        Instant.NONE: "",
        Instant.GAIN: f"gain {park.amount} {token}",
        Instant.PHOTO: f"a photo for 1 {token}",
        Instant.TAKE_CAMERA: "take the camera",
        Instant.DRAW_YEAR_CARD: "draw a year card",
        Instant.PARK_ACTION: "visit or reserve another park, or buy gear",
        Instant.FREE_GEAR: "take the top gear card free",
        Instant.CAMP: "use a campsite",
    }[Instant(park.instant)]


def gear_effect(gear: GearCard) -> str:
    site = Site(max(gear.site, 0)).name.title()
    pairs = [(token, icon) for token in (Token.SUN, Token.WATER) for icon in (Token.FOREST, Token.MOUNTAIN)]
    swaps = [
        f"{TOKEN_WORDS[token]} pays for {TOKEN_WORDS[icon]}"
        for token, icon in pairs
        if substitution(token, icon) == gear.substitute
    ]
    effect = {
        Gear.PARK_DISCOUNT: f"parks cost {amounts(gear.tokens)} less",
        Gear.PARK_SUBSTITUTE: f"{''.join(swaps)} at parks",
        Gear.SITE_REPLACE: f"the {site} may give {amounts(gear.tokens)} instead",
        Gear.SITE_FREE_FILL: f"the {site} also fills a canteen",
        Gear.SITE_PHOTO: f"the {site} also sells a photo for {amounts(gear.tokens, ICON_WORDS)}",
        Gear.GEAR_DISCOUNT: f"gear costs {amounts(gear.tokens)} less",
        Gear.EXTRA_VISIT: "a second park visit may follow the first",
        Gear.CAMPFIRE_REVISIT: "your campfire lets a hiker use its site again",
    }[Gear(gear.kind)]
    if gear.draws_canteen:
        effect += "; comes with a canteen"
    return f"{effect}; a photo may be bought along with this card" if gear.offers_photo else effect


def campsite_effect(side: CampsiteSide) -> str:
    gain = amounts(side.gain)
    effect = {
        Campsite.YEAR_DRAW: "draw two year cards, and give up one",
        Campsite.TRADE: f"gain {gain}",
        Campsite.PHOTO: "take a photo",
        Campsite.CANTEEN_AND_WATER: f"gain a canteen and {gain}",
        Campsite.DRAIN_CANTEENS: f"take back your canteens' water, and gain {gain}",
        Campsite.SWAP_CARD: "give up a gear or year card, and take a new one of either kind",
        Campsite.GEAR_REFRESH: "deal three new gear cards, and take one free",
        Campsite.RESERVE_RELIGHT: f"gain {gain}, reserve a park, and relight your campfire",
    }[Campsite(side.kind)]
    return f"{effect}, up to {side.times} times" if side.times > 1 else effect


def year_effect(year: YearCard) -> str:
    token = TOKEN_WORDS[min(max(year.token, 0), Token.WILDLIFE)]
    counted = {
        Metric.ICONS: f"{token} icons on your parks",
        Metric.ICONS_BEST_SINGLE_TYPE: "icons of one kind on your parks",
        Metric.ICONS_AND_PHOTOS: f"{token} icons on your parks",
        Metric.PARKS_SHOWING: f"parks that show {token}",
        Metric.PARKS_WITH_POINTS: f"parks of {year.token} or {year.token + 1} points",
        Metric.PARKS_WITH_INSTANT: "parks with an instant",
        Metric.SETS_OF_2_3_4_POINT_PARKS: "sets of a 2-, a 3- and a 4-point park",
        Metric.SETS_OF_ALL_FOUR_ICONS: "sets of all four icons on your parks",
        Metric.PRINTED_GEAR_COST: "sun in the prices of your gear",
        Metric.PHOTOS: "photos",
        Metric.WILDLIFE_HELD: "wildlife left at the end",
        Metric.TOKENS_HELD_INCL_WILDLIFE: "tokens left at the end",
    }[Metric(year.metric)]
    if year.per:
        step = f"every {year.per}" if year.per > 1 else "each"
        return f"counts {counted}: {english.count(year.points_per, 'point')} for {step}"
    tiers = [
        f"{need} with {photos} photos" if photos else need for need, photos in zip(year.needs, year.photos, strict=True)
    ]
    return f"counts {counted}: 2 points for {tiers[0]}, or 3 for {tiers[1]}"


def canteen_effect(card: CanteenCard) -> str:
    others = {
        Canteen.EXCHANGE: "trade tokens for others, as at the Lodge",
        Canteen.WILDLIFE_OR_RESERVE: "swap a token for a wildlife, or reserve a park",
    }
    return others.get(Canteen(card.kind), f"gain {amounts(card.gain)}")


def season_effect(card: SeasonCard) -> str:
    token, trigger = TOKEN_WORDS[card.token], TOKEN_WORDS[card.trigger]
    return {
        Season.PARK_TOKEN: f"the first three parks each carry a {token}",
        Season.ON_GAIN: f"once a turn, gaining {trigger} also brings a {token}",
        Season.ON_CANTEEN_GAIN: f"once a turn, gaining a canteen also brings a {token}",
        Season.PARK_DISCOUNT: f"parks cost 1 {token} less",
        Season.GEAR_DISCOUNT: "gear costs 1 sun less",
    }[Season(card.kind)]


def park_price(card: ParkCard) -> str:
    return amounts(card.cost, ICON_WORDS) or "nothing"


def _park(card: ParkCard) -> tuple[str, str]:
    effect = "; ".join(filter(None, [english.count(card.points, "point"), instant(card)]))
    return park_price(card), effect


_PRICE_AND_EFFECT: dict[str, Callable[[Any], tuple[str, str]]] = {
    "parks": _park,
    "gear": lambda card: (f"{card.cost} sun", gear_effect(card)),
    "canteens": lambda card: ("", canteen_effect(card)),
    "years": lambda card: ("", year_effect(card)),
    "campsites": lambda side: (amounts(side.pay, ICON_WORDS), campsite_effect(side)),
}


def cards(rules: Rules, names: Names) -> list[CardFace]:
    faces = [CardFace(code, "", word, word, in_play=False) for code, word in ((NONE, "none"), (TOP, "top"))]
    for table, words_for in _PRICE_AND_EFFECT.items():
        for name, title, card in zip(getattr(names, table), titles(names, table), getattr(rules, table), strict=False):
            refund = int(card.cost) if table == "gear" else 0
            in_play = bool(rules.nightfall if table == "campsites" else card.copies)
            price, effect = words_for(card)
            faces.append(CardFace(card_code(table, name), table, name, title, price, effect, refund, in_play))
    return faces


def gifts(rules: Rules, names: Names) -> dict[str, dict[str, int]]:
    """Lists the cards that a player can be handed at setup, with codes from 1.

    A park comes reserved, with its price to pay.
    """
    return {
        deck.name.lower(): {
            name: (deck + 1) * GIFT_DECK + card
            for card, name in enumerate(names[deck])
            if getattr(rules, deck.name.lower())[card].copies
        }
        for deck in (Deck.GEAR, Deck.CANTEENS, Deck.YEARS, Deck.PARKS)
    }
