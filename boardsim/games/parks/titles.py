"""Cards by name: the codes by which compiled code knows them, and what answers call them."""

import csv
from enum import IntEnum
from typing import Any, cast

from boardsim.games.parks.tables import OURS, Names, card_code
from boardsim.games.parks.words import NONE, TOP
from boardsim.kit import CardName

# The tables whose cards moves name. Canteens and campsites share their ids with other things, and so get an ending.
_ENDINGS = {"parks": "", "gear": "", "years": "", "canteens": "_canteen", "campsites": "_camp"}


def _our_ids(table: str) -> list[str]:
    with (OURS / f"{table}.csv").open(encoding="utf-8", newline="") as file:
        return [row[0] for row in csv.reader(file)][1:]


Card = cast(
    Any,
    IntEnum(
        "Card",
        {
            f"{name}{ending}".upper(): card_code(table, name)
            for table, ending in _ENDINGS.items()
            for name in _our_ids(table)
        },
        module=__name__,
    ),
)


def card_names(names: Names) -> list[CardName]:
    cards = [CardName(NONE, "", "none", "none"), CardName(TOP, "", "top", "top")]
    for table, ending in _ENDINGS.items():
        printed = dict(zip(getattr(names, table), getattr(names.printed, table), strict=True))
        for name, title in printed.items():
            if title == name:
                title = f"{name}{ending}".replace("sun2", "two-sun").replace("_", " ").title()
            elif list(printed.values()).count(title) > 1:
                title = f"{title} ({name.rpartition('_')[2]})"
            cards.append(CardName(card_code(table, name), table, name, title))
    return cards
