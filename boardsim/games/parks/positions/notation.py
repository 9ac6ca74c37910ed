"""Moves as people write them: `walk 0-3 valley`, `visit acadia`, `pay wildlife`, `done`."""

from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import NONE, TOP, Kind, Site, Token
from boardsim.games.parks.records import Move

_TABLES = {
    "parks": (Kind.VISIT, Kind.RESERVE, Kind.INSTANT),
    "gear": (Kind.BUY, Kind.YIELD, Kind.DROP_GEAR, Kind.TAKE_GEAR),
    "canteens": (Kind.FILL, Kind.BOTTLE),
    "years": (Kind.DROP_YEAR, Kind.TAKE_YEAR),
    "campsites": (Kind.CAMP, Kind.CAMPSITE),
}
_TABLE_OF = {kind: table for table, kinds in _TABLES.items() for kind in kinds}


def token_name(token: int) -> str:
    return Token(token).name.lower()


def site_name(site: int) -> str:
    return Site(site).name.lower()


def move_name(move: Move, names: Names) -> str:
    kind = Kind(move.kind)
    words = [kind.name.lower().replace("_", " ")]
    if kind in (Kind.WALK, Kind.CAMP):
        words.append(f"{move.origin}-{'end' if move.site == Site.END else move.target}")
    if kind in (Kind.WALK, Kind.COPY) and move.site != Site.END:
        words.append(site_name(move.site))
    if kind in _TABLE_OF and move.card != NONE:
        words.append("top" if move.card == TOP else getattr(names, _TABLE_OF[kind])[move.card])
    if kind == Kind.GIVE:
        words += [token_name(token) for token in Token for _ in range(move.pay[token])]
    if move.token != NONE:
        words.append(f"for {token_name(move.token)}" if kind == Kind.COPY else token_name(move.token))
    return " ".join(words)
