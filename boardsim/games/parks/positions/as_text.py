"""Writes a position as text."""

from collections.abc import Callable

from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import NONE
from boardsim.games.parks.positions.notation import site_name, token_name
from boardsim.games.parks.positions.writer import write_player, write_position
from boardsim.kit import Record, english

_ICONS = ("sun", "water", "forest", "mountain", "any")


def describe(state: Record, names: Names) -> str:
    trail = []
    for place, spot in enumerate(state.trail[: state.end + 1]):
        things = [*_things(spot), *(f"[{seat}]" for seat in hikers_at(state, place))]
        trail.append(f"  {place:2} {site_name(spot.site):10} {' '.join(things)}".rstrip())
    return "\n".join([headline(state, names), *trail, *_details(state, names)])


def headline(state: Record, names: Names) -> str:
    return (
        "The game is over"
        if state.over
        else f"Season {state.season}: {names.seasons[state.season_cards[state.season - 1]]}"
    )


def _things(spot: Record) -> list[str]:
    weather = [] if spot.weather == NONE else [token_name(spot.weather)]
    return [*weather, "tent"] if spot.tent else weather


def hikers_at(state: Record, place: int) -> list[int]:
    return [seat + 1 for seat in range(state.players) for hiker in state.seats[seat].hikers if hiker == place]


def _park(state: Record, names: Names, slot: int) -> str:
    card, token = state.rules.parks[state.park_display[slot]], state.park_tokens[slot]
    cost = ", ".join(f"{count} {icon}" for icon, count in zip(_ICONS, card.cost, strict=True) if count)
    carries = "" if token == NONE else f", with a {token_name(token)}"
    return f"{names.parks[state.park_display[slot]]} ({card.points} points for {cost}{carries})"


def _details(state: Record, names: Names) -> list[str]:
    table = write_position(state, names)
    parks = "; ".join(_park(state, names, slot) for slot, park in enumerate(state.park_display) if park != NONE)
    lines = [f"  parks: {parks}", f"  gear: {table['gear']}"]
    if table["campsites"]:
        taken = f" (taken: {table['camped']})" if table["camped"] else ""
        lines.append(f"  campsites: {table['campsites']}{taken}")
    for seat in range(state.players):
        player, entry = state.seats[seat], write_player(state, seat, names)
        facts = [
            f"{player.park_points} points in {english.count(player.parks, 'park')}",
            english.count(player.photos, "photo"),
            str(entry["tokens"]) or "no tokens",
        ]
        holds = {"campfire": player.campfire, "camera": player.has_camera, "marker": player.has_marker}
        facts += [thing for thing, is_held in holds.items() if is_held]
        facts += [f"{key}: {entry[key]}" for key in ("reserved", "gear", "canteens", "filled", "years") if entry[key]]
        lines.append(f"{'>' if seat == state.mover and not state.over else ' '} seat {seat + 1}: {', '.join(facts)}")
    return lines


def _text(key: str, is_own: bool) -> Callable[[Record, Names], str]:
    return lambda view, names: str(
        (write_player(view, view.seat - 1, names) if is_own else write_position(view, names))[key]
    )


TEXTS = {
    **{
        name: _text(key, False)
        for name, key in (("trail", "trail"), ("parks_on_offer", "parks"), ("gear_on_offer", "gear"))
    },
    **{f"my_{key}": _text(key, True) for key in ("visited", "reserved", "gear", "canteens", "years")},
}
