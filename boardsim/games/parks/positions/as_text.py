"""Writes a position as text."""

from collections.abc import Callable

from boardsim.games.parks import card_text
from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import NONE, Instant
from boardsim.games.parks.positions.notation import site_name, token_name
from boardsim.games.parks.positions.writer import write_player, write_position
from boardsim.games.parks.records import State, TrailPlace, View
from boardsim.games.parks.rules.prices import this_season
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


def _park(state: State, names: Names, park: int, token: int = NONE) -> str:
    card = state.rules.parks[park]
    cost = ", ".join(f"{count} {icon}" for icon, count in zip(_ICONS, card.cost, strict=True) if count)
    carries = "" if token == NONE else f", with a {token_name(token)}"
    instant = f"; instant: {card_text.instant(card)}" if card.instant != Instant.NONE else ""
    return f"{names.parks[park]} ({card.points} points for {cost}{carries}{instant})"


def _details(state: State, names: Names) -> list[str]:
    table = write_position(state, names)
    displayed = zip(state.park_display, state.park_tokens, strict=True)
    parks = [_park(state, names, park, token) for park, token in displayed if park != NONE]
    gear = [f"{names.gear[card]} ({state.rules.gear[card].cost} sun)" for card in state.gear_display if card != NONE]
    lines = [] if state.over else [f"  this season: {card_text.season_effect(this_season(state))}"]
    lines += [*_listed("parks", parks), f"  gear: {', '.join(gear)}"]
    if table["campsites"]:
        taken = f" (taken: {table['camped']})" if table["camped"] else ""
        lines.append(f"  campsites: {table['campsites']}{taken}")
    for seat in range(state.players):
        pointer = ">" if seat == state.mover and not state.over else " "
        lines.append(f"{pointer} seat {seat + 1}: {', '.join(_player_facts(state, names, seat))}")
        if seat == (state.seat - 1 if state.seat else state.mover):
            lines += _own_parks(state, names, seat)
    return lines


def _own_parks(state: State, names: Names, seat: int) -> list[str]:
    """Lists a player's parks with their prices, which their year cards count."""
    player = state.seats[seat]
    visited = [park for park, visitor in enumerate(state.visited_by) if visitor == seat + 1]
    lines = []
    for heading, parks in (("visited", visited), ("reserved", player.reserved[: player.reserved_count])):
        lines += [f"  {line}" for line in _listed(heading, [_park(state, names, park) for park in parks])]
    return lines


def _listed(heading: str, items: list[str]) -> list[str]:
    """Returns a line for each item, with the heading before the first."""
    return [f"  {heading + ':' if place == 0 else '':{len(heading) + 1}} {item}" for place, item in enumerate(items)]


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
