"""Reads the card tables into the rules record. docs/cards.md describes the columns."""

import re
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from boardsim.games.parks.enums import (
    ANY,
    NONE,
    RESOURCES,
    TOKENS,
    Campsite,
    Canteen,
    Gear,
    Instant,
    Metric,
    Season,
    Site,
    Token,
)
from boardsim.games.parks.records import CampsiteSide, CanteenCard, GearCard, ParkCard, Rules, SeasonCard, YearCard
from boardsim.games.parks.rules.prices import substitution
from boardsim.games.parks.state import LONGEST_TRAIL, MAX_PLAYERS, MOST_POINTS, SEASONS, Options
from boardsim.kit import BoardsimError, Columns, Row, plain_word, read_choice, read_number, read_tables

OURS = Path(__file__).with_name("cards")
_NOTES = ("name", "description", "confidence", "source", "note", "notes", "comment", "comments", "remarks")
_MOST = 20  # tokens in any one cost or gain


@dataclass(frozen=True)
class Names:
    """Each card's id, by table and row. A campsite side has its tile's."""

    parks: list[str]
    gear: list[str]
    canteens: list[str]
    years: list[str]
    seasons: list[str]
    campsites: list[str]
    printed: dict[str, list[str]]
    """By table, each row's `name`, or its id if it has none."""

    def __getitem__(self, deck: int) -> list[str]:
        return (self.parks, self.gear, self.canteens, self.years, self.seasons, self.campsites)[deck]


def words(terms: type[IntEnum], count: int | None = None) -> dict[str, int]:
    """Returns an enum's first `count` members, or all of them, by their names in lower case."""
    return {term.name.lower(): int(term) for term in list(terms)[:count]}


_TOKENS = words(Token)
_RESOURCES = words(Token, RESOURCES)
_ICONS = _RESOURCES | {"any": ANY}
_SETS = {"base": False, "nightfall": True}


def card_code(table: str, name: str) -> int:
    """Returns a number that stays with a card, whichever row it has. It has three bytes, so a float32 holds it."""
    return zlib.crc32(f"{table} {name}".encode()) & 0xFFFFFF


def load_tables(options: Options, rules: Rules) -> Names:
    """Fills in the card tables of `rules`, from our files or the user's, and returns the cards' names."""
    rows = read_tables(OURS, _COLUMNS, overrides=options.cards)
    names = Names([], [], [], [], [], [], {table: [] for table in _COLUMNS})
    coded: dict[int, tuple[str, str]] = {}
    for table, columns in _COLUMNS.items():
        cards = getattr(rules, table)
        ids = getattr(names, table)
        key = columns.required[0]
        for index, row in enumerate(rows[table]):
            name = plain_word(row.text(key))
            if not re.fullmatch(r"\w+", name) or name == "top" or (name in ids and key == "id"):
                raise row.error(key, f"{name!r} will not do: an id is one word, used once, and not 'top'.")
            if index == len(cards):
                raise row.error(key, f"The table may have at most {len(cards)} rows.")
            code = card_code(table, name)
            if coded.setdefault(code, (table, name)) != (table, name):
                raise row.error(key, f"{name!r} happens to get the same code as {coded[code][1]!r}. Choose another id.")
            if table != "seasons":
                cards[index].code = code
            ids.append(name)
            names.printed[table].append(" ".join(row.text("name").split()) or name)
            _READERS[table](row, cards[index], options)
            if key == "id" and cards.copies.sum() > len(cards):
                raise row.error("copies", f"The deck may have at most {len(cards)} cards.")
    _number_tiles(rules, names.campsites, rows["campsites"][0].source)
    if len(names.seasons) < SEASONS:
        raise BoardsimError(f"{rows['seasons'][0].source} needs at least {SEASONS} seasons.")
    return names


def _pairs(text: str) -> Iterator[tuple[str, int]]:
    for part in filter(str.strip, re.split("[;,]", text)):
        name, _, amount = part.partition(":")
        yield name, read_number(amount, 1, _MOST)


def _amounts(row: Row, column: str, kinds: dict[str, int], implied: str = "") -> list[int]:
    """Reads amounts such as `sun:1;water:2`.

    `implied` names a card or photo that follows from the row's kind. One of it may be listed too, and is skipped.
    """

    def parse(text: str) -> list[int]:
        amounts = [0] * TOKENS
        for name, amount in _pairs(text):
            if (plain_word(name), amount) != (implied, 1):
                amounts[read_choice(name, kinds)] += amount
        return amounts

    return row.read(column, parse)


def _park(row: Row, card: ParkCard, options: Options) -> None:
    needs_nightfall = row.choice("set", _SETS)
    card.copies = 1 if options.nightfall or not needs_nightfall else 0
    card.cost[:] = [row.number(icon, 0, _MOST, blank=0) for icon in _ICONS]
    card.points = row.number("points", 0, MOST_POINTS)
    instant = plain_word(row.text("instant"))
    if match := re.fullmatch(rf"gain_([1-9])_({'|'.join(_TOKENS)})", instant):
        card.instant, card.amount, card.token = Instant.GAIN, int(match[1]), _TOKENS[match[2]]
    elif match := re.fullmatch(rf"photo_for_({'|'.join(_RESOURCES)})", instant):
        card.instant, card.amount, card.token = Instant.PHOTO, 1, _TOKENS[match[1]]
    else:
        plain = {name: kind for name, kind in words(Instant).items() if kind not in (Instant.GAIN, Instant.PHOTO)}
        hints = {"gain_2_sun": 0, "photo_for_sun": 0}  # never chosen here, but shown after a misspelling
        card.instant = row.choice("instant", {"": 0, **plain, **hints})


def _gear(row: Row, card: GearCard, options: Options) -> None:
    card.copies = row.number("copies", 0, _MOST)
    card.cost = row.number("sun_cost", 0, _MOST)
    card.kind = row.choice("kind", words(Gear))
    sites: dict[int, dict[str, int]] = {
        Gear.SITE_REPLACE: words(Site, Site.VISTA),
        Gear.SITE_FREE_FILL: words(Site, Site.TRAILHEAD),
        Gear.SITE_PHOTO: words(Site, Site.TRAILHEAD),
    }
    card.site = row.choice("site", sites.get(card.kind, {"": NONE}))
    kinds: dict[int, dict[str, int]] = {
        Gear.PARK_DISCOUNT: _RESOURCES,
        Gear.SITE_REPLACE: _TOKENS,
        Gear.SITE_PHOTO: {"any": ANY},
        Gear.GEAR_DISCOUNT: {"sun": 0},
    }
    if card.kind == Gear.PARK_SUBSTITUTE:
        pairs = [(token, icon) for token in ("sun", "water") for icon in ("forest", "mountain")]
        bits = {f"{token}_pays_{icon}": substitution(_TOKENS[token], _TOKENS[icon]) for token, icon in pairs}
        card.substitute = row.choice("arg", bits)
    else:
        card.tokens[:] = _amounts(row, "arg", kinds.get(card.kind, {}))
        if card.kind in kinds and not card.tokens.any():
            raise row.error("arg", f"This kind of gear needs an amount, such as {next(iter(kinds[card.kind]))}:1.")
    extras = {"": (False, False), "draw_canteen": (True, False), "photo_for_any_2": (False, True)}
    card.draws_canteen, card.offers_photo = row.choice("on_purchase", extras)


def _canteen(row: Row, card: CanteenCard, options: Options) -> None:
    card.copies = row.number("copies", 0, _MOST)
    if match := re.fullmatch(rf"({'|'.join(_TOKENS)})([1-9]?)", plain_word(row.text("id"))):
        card.gain[_TOKENS[match[1]]] = int(match[2] or 1)
    else:
        others = {"exchange": Canteen.EXCHANGE, "wildlife_or_reserve": Canteen.WILDLIFE_OR_RESERVE}
        card.kind = row.choice("id", others | dict.fromkeys(["forest", "mountain", "sun2"], Canteen.GAIN))


def _year(row: Row, card: YearCard, options: Options) -> None:
    copies = row.number("copies", 0, _MOST)
    card.copies = copies if row.choice("set", _SETS) == options.nightfall else 0
    card.metric = row.choice("metric", words(Metric))
    by_icon = card.metric in (Metric.ICONS, Metric.ICONS_AND_PHOTOS, Metric.PARKS_SHOWING)
    choices = {"low": 2, "high": 4} if card.metric == Metric.PARKS_WITH_POINTS else {"": NONE}
    card.token = row.choice("arg", _RESOURCES if by_icon else choices)
    if row.text("per") or row.text("points_per"):
        card.per = row.number("per", 1, 99)
        card.points_per = row.number("points_per", 0, 99)
    else:
        card.needs[:] = [row.number(f"need_for_{points}pts", 1, 99) for points in (2, 3)]
        card.photos[:] = [row.number(f"photos_for_{points}pts", 0, 99, blank=0) for points in (2, 3)]


def _season(row: Row, card: SeasonCard, options: Options) -> None:
    card.copies = 1
    card.kind = row.choice("kind", words(Season))
    card.token = row.choice("resource", {"sun": Token.SUN} if card.kind == Season.GEAR_DISCOUNT else _RESOURCES)
    card.trigger = row.choice("trigger", _TOKENS if card.kind == Season.ON_GAIN else {"": NONE, "canteen": NONE})
    pattern = row.text("weather").upper()
    if not re.fullmatch("[SW]+", pattern):
        raise row.error("weather", f"Expected a pattern of S and W, such as SSW, not {pattern[:20]!r}.")
    card.weather[:] = [Token.SUN if letter == "S" else Token.WATER for letter in islice(cycle(pattern), LONGEST_TRAIL)]


def _campsite(row: Row, card: CampsiteSide, options: Options) -> None:
    seasons = row.read("seasons", lambda text: [read_number(word, 1, SEASONS) for word in re.split("[;, ]+", text)])
    card.seasons[:] = [season in seasons for season in range(1, SEASONS + 1)]
    card.min_players = row.number("min_players", 1, MAX_PLAYERS)
    card.capacity = row.number("capacity", 1, 4)
    card.kind = row.choice("kind", words(Campsite))
    implied: dict[int, str] = {
        Campsite.PHOTO: "photo",
        Campsite.CANTEEN_AND_WATER: "canteen",
        Campsite.GEAR_REFRESH: "gear",
    }
    card.pay[:] = _amounts(row, "pay", _ICONS, "gear_or_year_card" if card.kind == Campsite.SWAP_CARD else "")
    card.gain[:] = _amounts(row, "gain", _TOKENS, implied.get(card.kind, ""))
    card.times = row.number("max_times", 1, 9)
    if card.gain[Token.WILDLIFE]:
        card.times = max(card.times, options.wildlife_camp_trades)


def _number_tiles(rules: Rules, names: list[str], place: str) -> None:
    """Gives each campsite side its tile's number, and checks that every tile has one side for each season."""
    tiles = list(dict.fromkeys(["board", *names]))
    for index, side in enumerate(rules.campsites):
        side.tile = tiles.index(names[index]) if index < len(names) else NONE
    for tile, name in enumerate(tiles):
        sides = rules.campsites.seasons[rules.campsites.tile == tile].sum(axis=0)
        for season, count in enumerate(sides, 1):
            if count != 1:
                raise BoardsimError(
                    f"{place}, column seasons: the tile {name} needs one side for season {season}, not {count}."
                )


def _columns(required: str, **marks: str) -> Columns:
    return Columns(required.split(), _NOTES, marks)


_NUMBER = r"['+]*\d+([.,]0*)?"
_SET = "|".join(_SETS)
_COLUMNS = {
    "parks": _columns("id set sun water forest mountain any points instant", set=_SET, points=_NUMBER),
    "gear": _columns("id sun_cost copies kind site arg on_purchase", copies=_NUMBER, kind="|".join(words(Gear))),
    "canteens": _columns("id copies", copies=_NUMBER),
    "years": _columns(
        "id set copies metric arg need_for_2pts need_for_3pts photos_for_2pts photos_for_3pts per points_per",
        set=_SET,
        metric="|".join(words(Metric)),
    ),
    "seasons": _columns("id weather kind trigger resource", weather="[sw]+", kind="|".join(words(Season))),
    "campsites": _columns(
        "tile seasons min_players capacity kind pay gain max_times", capacity=_NUMBER, kind="|".join(words(Campsite))
    ),
}
_READERS: dict[str, Callable[[Row, Any, Options], None]] = {
    "parks": _park,
    "gear": _gear,
    "canteens": _canteen,
    "years": _year,
    "seasons": _season,
    "campsites": _campsite,
}
