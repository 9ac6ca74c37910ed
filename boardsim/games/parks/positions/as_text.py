"""Writes a position as text."""

from collections.abc import Callable

from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import NONE
from boardsim.games.parks.positions.notation import site_name, token_name
from boardsim.games.parks.positions.writer import write_player, write_position
from boardsim.games.parks.records import State, TrailPlace, View
from boardsim.kit import english

_ICONS = ("sun", "water", "forest", "mountain", "any")


def describe(state: State, names: Names) -> str:
    trail = []
    for place, spot in enumerate(state.trail[: state.end + 1]):
        things = [*_things(spot), *(f"[{seat}]" for seat in hikers_at(state, place))]
        trail.append(f"  {place:2} {site_name(spot.site):10} {' '.join(things)}".rstrip())
    return "\n".join([headline(state, names), *trail, *_details(state, names)])


def headline(view: View, names: Names) -> str:
    if view.over:
        return "The game is over"
    return f"Season {view.season}: {names.seasons[view.season_cards[view.season - 1]]}"


def _things(spot: TrailPlace) -> list[str]:
    weather = [] if spot.weather == NONE else [token_name(spot.weather)]
    return [*weather, "tent"] if spot.tent else weather


def hikers_at(view: View, place: int) -> list[int]:
    """Returns the seat, from 1, of each hiker at a place."""
    return [seat + 1 for seat in range(view.players) for hiker in view.seats[seat].hikers if hiker == place]


def _park(state: State, names: Names, slot: int) -> str:
    card = state.rules.parks[state.park_display[slot]]
    token = state.park_tokens[slot]
    cost = ", ".join(f"{count} {icon}" for icon, count in zip(_ICONS, card.cost, strict=True) if count)
    carries = "" if token == NONE else f", with a {token_name(token)}"
    return f"{names.parks[state.park_display[slot]]} ({card.points} points for {cost}{carries})"


def _details(state: State, names: Names) -> list[str]:
    table = write_position(state, names)
    parks = "; ".join(_park(state, names, slot) for slot, park in enumerate(state.park_display) if park != NONE)
    lines = [f"  parks: {parks}", f"  gear: {table['gear']}"]
    if table["campsites"]:
        taken = f" (taken: {table['camped']})" if table["camped"] else ""
        lines.append(f"  campsites: {table['campsites']}{taken}")
    for seat in range(state.players):
        pointer = ">" if seat == state.mover and not state.over else " "
        lines.append(f"{pointer} seat {seat + 1}: {', '.join(_player_facts(state, names, seat))}")
    return lines


def _player_facts(state: State, names: Names, seat: int) -> list[str]:
    player = state.seats[seat]
    entry = write_player(state, seat, names)
    facts = [
        f"{player.park_points} points in {english.count(player.parks, 'park')}",
        english.count(player.photos, "photo"),
        str(entry["tokens"]) or "no tokens",
    ]
    holds = {"campfire": player.campfire, "camera": player.has_camera, "marker": player.has_marker}
    facts += [thing for thing, is_held in holds.items() if is_held]
    facts += [f"{key}: {entry[key]}" for key in ("reserved", "gear", "canteens", "filled", "years") if entry[key]]
    return facts


def _table_text(key: str) -> Callable[[State, Names], str]:
    return lambda state, names: str(write_position(state, names)[key])


def _own_text(key: str) -> Callable[[State, Names], str]:
    return lambda state, names: str(write_player(state, state.seat - 1, names)[key])


TEXTS = {
    "trail": _table_text("trail"),
    "parks_on_offer": _table_text("parks"),
    "gear_on_offer": _table_text("gear"),
    **{f"my_{key}": _own_text(key) for key in ("visited", "reserved", "gear", "canteens", "years")},
}
