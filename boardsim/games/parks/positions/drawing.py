"""A position as text and as a picture."""

import textwrap
from typing import TYPE_CHECKING

from boardsim.games.parks.positions.notation import site_name, token_name
from boardsim.games.parks.positions.writer import write_player, write_position
from boardsim.games.parks.tables import Names
from boardsim.games.parks.words import NONE, Site
from boardsim.kit import Record

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ICONS = ("sun", "water", "forest", "mountain", "any")
_SITE_COLORS = {Site.FOREST: "#a6d9c8", Site.MOUNTAIN: "#e8b594", Site.VALLEY: "#f7f1a1", Site.OCEAN: "#b0d9f2"}


def describe(state: Record, names: Names) -> str:
    trail = []
    for place, spot in enumerate(state.trail[: state.end + 1]):
        things = [*_things(spot), *(f"[{seat}]" for seat in _hikers(state, place))]
        trail.append(f"  {place:2} {site_name(spot.site):10} {' '.join(things)}".rstrip())
    return "\n".join([_headline(state, names), *trail, *_details(state, names)])


def draw(state: Record, names: Names, axes: "Axes") -> None:
    from matplotlib.patches import Rectangle

    from boardsim.plots.style import PALETTE

    width = 12 / (state.end + 1)
    for place, spot in enumerate(state.trail[: state.end + 1]):
        middle, color = (place + 0.5) * width, _SITE_COLORS.get(spot.site, "#eeeeee")
        axes.add_patch(
            Rectangle((place * width + 0.03, 7.2), width - 0.06, 2.8, facecolor=color, edgecolor="black", lw=0.6)
        )
        axes.text(middle, 9.85, f"{place}\n{site_name(spot.site)}", ha="center", va="top", fontsize=7.5, weight="bold")
        axes.text(middle, 9.0, "\n".join(_things(spot)), ha="center", va="top", fontsize=7.5)
        hikers = _hikers(state, place)
        for index, seat in enumerate(hikers):
            x, y = (
                middle + (index % 5 - (min(len(hikers), 5) - 1) / 2) * min(width / 5.2, 0.3),
                7.95 - 0.45 * (index // 5),
            )
            axes.plot(x, y, "o", color=PALETTE[seat - 1], markersize=9)
            axes.text(x, y, str(seat), ha="center", va="center_baseline", color="white", fontsize=7, weight="bold")
    indent = "\u00a0" * 6  # SVG drops ordinary leading spaces
    lines = [textwrap.fill(line.strip(), 122, subsequent_indent=indent) for line in _details(state, names)]
    axes.text(0, 6.9, "\n".join(lines), va="top", fontsize=8.5 if state.players < 5 else 7.5, linespacing=1.3)
    axes.set(xlim=(0, 12), ylim=(0, 10.05), title=_headline(state, names))
    axes.axis("off")


def _headline(state: Record, names: Names) -> str:
    return (
        "The game is over"
        if state.over
        else f"Season {state.season}: {names.seasons[state.season_cards[state.season - 1]]}"
    )


def _things(spot: Record) -> list[str]:
    weather = [] if spot.weather == NONE else [token_name(spot.weather)]
    return [*weather, "tent"] if spot.tent else weather


def _hikers(state: Record, place: int) -> list[int]:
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
            f"{player.park_points} points in {player.parks} parks",
            f"{player.photos} photos",
            str(entry["tokens"]) or "no tokens",
        ]
        holds = {"campfire": player.campfire, "camera": player.has_camera, "marker": player.has_marker}
        facts += [thing for thing, is_held in holds.items() if is_held]
        facts += [f"{key}: {entry[key]}" for key in ("reserved", "gear", "canteens", "filled", "years") if entry[key]]
        lines.append(f"{'>' if seat == state.mover and not state.over else ' '} seat {seat + 1}: {', '.join(facts)}")
    return lines
