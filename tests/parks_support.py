"""Small PARKS positions, for tests whose results are worked out by hand."""

import csv

from support import names, play

import boardsim as bs
from boardsim.games.parks.card_tables import OURS
from boardsim.games.parks.positions.file_keys import PlayerForm

ADVANCED = ("wildlife", "lodge", "lookout", "river")
HOME = ["end", "end"]


def table(*, players=2, rival=None, advanced=None, shop="journal_forest journal_forest journal_mountain", **keys):
    """A position's table. Keys of a player are seat 1's, and `shop` is the gear display.

    The trail is 1 forest, 2 mountain, 3 valley, 4 ocean, 5 vista with a tent, then the `advanced` site, then the
    waterfall if there is one. The season has no effect, and the displayed cards are dear.
    """
    me = {key: keys.pop(key) for key in list(keys) if key in PlayerForm.model_fields}
    sites = [advanced] if advanced else ADVANCED[: keys.get("season", 1) - 1]
    vista = "vista+tent" if keys.get("campsites") else "vista"
    return {
        "game": "parks",
        "season": len(sites) + 1,
        "season_card": "splendor",
        "trail": " ".join(["forest mountain valley ocean", vista, *sites, *["waterfall"] * (players >= 4)]),
        "parks": "sequoia denali_night yellowstone",
        "gear": shop,
        "player": [{"years": ""} | each for each in [me, rival or {}, *[{}] * (players - 2)]],
    } | keys


def scene(*moves, rules=None, seed=0, **keys):
    """The position of `table`, after `moves`."""
    return play(bs.position(table(**keys), rules=rules, seed=seed), *moves)


def visit(park, *moves, **keys):
    """Seat 1 goes to the trail end and visits a displayed park."""
    return scene("walk 0-end", f"visit {park}", *moves, **{"parks": f"{park} sequoia denali_night"} | keys)


def seat(position, number=1):
    return position.to_dict()["player"][number - 1]


def tokens(position, number=1):
    """In the order sun, water, forest, mountain, wildlife."""
    return seat(position, number)["tokens"]


def offered(position, beginning):
    """The rest of each move that has this beginning."""
    return {name.removeprefix(beginning).strip() for name in names(position) if name.startswith(beginning)}


def cards(name):
    with (OURS / f"{name}.csv").open(newline="") as file:
        return list(csv.DictReader(file))
