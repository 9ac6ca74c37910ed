"""Cards by name: the codes by which compiled code knows them, and what answers call them."""

import csv
from collections import Counter
from enum import IntEnum
from typing import Any, cast

from boardsim.games.parks.card_tables import OURS, Names, card_code

# The tables whose cards moves name. Canteens and campsites share their ids with other things, and so get an ending.
ENDINGS = {"parks": "", "gear": "", "years": "", "canteens": "_canteen", "campsites": "_camp"}


def _our_ids(table: str) -> list[str]:
    with (OURS / f"{table}.csv").open(encoding="utf-8", newline="") as file:
        return [row[0] for row in csv.reader(file)][1:]


Card = cast(
    Any,
    IntEnum(
        "Card",
        {
            f"{name}{ending}".upper(): card_code(table, name)
            for table, ending in ENDINGS.items()
            for name in _our_ids(table)
        },
        module=__name__,
    ),
)


def titles(names: Names, table: str) -> list[str]:
    """Returns each card's title, by row. Cards that share a printed name are told apart by the end of their id."""
    printed = dict(zip(getattr(names, table), names.printed[table], strict=True))
    uses = Counter(printed.values())
    found = []
    for name in getattr(names, table):
        if printed[name] == name:
            found.append(
                f"{name}{ENDINGS[table]}".replace("sun2", "two-sun").replace("_", " ").title().replace(" Or ", " or ")
            )
        elif uses[printed[name]] > 1 and "_" in name:
            found.append(_told_apart(printed[name], name.rpartition("_")[2]))
        else:
            found.append(printed[name])
    return found


def _told_apart(printed: str, ending: str) -> str:
    if ending.lower() in printed.lower().split():
        return printed
    return f"Second {printed}" if ending == "2" else f"{printed} ({ending})"
