"""A position as it lies on the table: the trail, the cards and each player's tokens."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, cast

from boardsim.games.parks import card_text
from boardsim.games.parks.card_names import titles
from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import NONE, Kind, Site
from boardsim.games.parks.positions.as_text import headline, hikers_at
from boardsim.games.parks.positions.notation import site_name
from boardsim.kit import Record
from boardsim.plots import PALETTE

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Lengths are in half inches, and y runs down the page.
WIDTH, TRAIL, CARD, CAMP, GAP, TOKEN = 16.0, 2.0, 2.15, 1.0, 0.14, 0.36
LETTERS_IN_A_UNIT = 8.0
_SITES = {Site.FOREST: "#a6d9c8", Site.MOUNTAIN: "#e8b594", Site.VALLEY: "#f7f1a1", Site.OCEAN: "#b0d9f2"}
_TOKENS = (("S", "#F0E442"), ("W", "#7cc4f0"), ("F", "#5fc9a3"), ("M", "#ee9a66"), ("Wl", "#d9b3d0"))
_ICONS = (*_TOKENS[:-1], ("?", "white"))
_PARK, _GEAR, _CAMP, _BARE = "#e9f5ee", "#fdf4dc", "#e9e7f5", "#f2f2f2"


def draw(state: Record, names: Names, axes: "Axes") -> None:
    table = _Canvas(state, names, axes)
    table.trail()
    table.displays()
    table.campsites()
    for seat in range(state.players):
        table.player(seat)
    table.key()
    cast("Figure", axes.figure).set_size_inches(WIDTH / 2 + 0.1, table.top / 2 + 0.6)
    axes.set(xlim=(-0.05, WIDTH), ylim=(table.top, -0.05), title=headline(state, names))
    axes.axis("off")


def locate(state: Record, move: Record) -> tuple[float, float] | None:
    if move.kind in (Kind.WALK, Kind.CAMP):
        return (move.target + 0.45) * WIDTH / (state.end + 1), TRAIL * (0.4 if move.kind == Kind.CAMP else 0.6)
    parks, gear = list(state.park_display), list(state.gear_display)
    if move.card >= 0 and move.kind in (Kind.VISIT, Kind.RESERVE) and move.card in parks:
        return (parks.index(move.card) + 0.7) * WIDTH / 6, TRAIL + 0.7 * CARD
    if move.card >= 0 and move.kind == Kind.BUY and move.card in gear:
        return (len(parks) + gear.index(move.card) + 0.7) * WIDTH / 6, TRAIL + 0.45 * CARD
    return None


class _Canvas:
    """Draws one row after another, from the `top`."""

    def __init__(self, state: Record, names: Names, axes: "Axes") -> None:
        self._state, self._axes, self.top = state, axes, 0.0
        self._titles = {table: titles(names, table) for table in ("parks", "gear", "canteens", "years")}

    def trail(self) -> None:
        state, top = self._state, self.top
        width = WIDTH / (state.end + 1)
        for place, spot in enumerate(state.trail[: state.end + 1]):
            left, hikers = place * width, hikers_at(state, place)
            self._card(left, width, TRAIL, _SITES.get(spot.site, _BARE))
            self._text(left + 0.1, top + 0.1, f"{place}\n{site_name(spot.site).title()}", weight="bold")
            if spot.weather != NONE:
                self._token(left + width - GAP - 0.25, top + 0.25, *_TOKENS[spot.weather])
            if spot.tent:
                self._text(left + 0.1, top + 0.68, "▲ tent")
            in_a_row = int((width - GAP) / 0.3)
            for index, seat in enumerate(hikers):
                row, column = divmod(index, in_a_row)
                self._hiker(left + 0.22 + 0.3 * column, top + TRAIL - 0.24 - 0.32 * row, seat)
        self.top += TRAIL + GAP

    def displays(self) -> None:
        state, top, width = self._state, self.top, WIDTH / 6
        for slot, park in enumerate(state.park_display):
            if park != NONE:
                card, left = state.rules.parks[park], slot * width
                self._face(left, width, self._titles["parks"][park], card.cost, card_text.instant(card), _PARK)
                self._text(left + 0.1, top + CARD - 0.32, f"{card.points} points", weight="bold")
                if state.park_tokens[slot] != NONE:
                    self._token(left + width - GAP - 0.25, top + CARD - 0.25, *_TOKENS[state.park_tokens[slot]])
        for slot, gear in enumerate(state.gear_display, len(state.park_display)):
            if gear != NONE:
                card, title = state.rules.gear[gear], self._titles["gear"][gear]
                self._face(
                    slot * width, width, title, [card.cost], card_text.gear_effect(card).partition(";")[0], _GEAR
                )
        self.top += CARD + GAP

    def campsites(self) -> None:
        state = self._state
        sides = [(side, room) for side, room in zip(state.campsites, state.camp_room, strict=True) if side != NONE]
        for slot, (side, room) in enumerate(sides):
            card, width = state.rules.campsites[side], WIDTH / len(sides)
            self._card(slot * width, width, CAMP, _CAMP if room else _BARE)
            self._text(slot * width + 0.1, self.top + 0.1, "Campsite" if room else "Campsite, taken", weight="bold")
            self._tokens(slot * width + width - GAP - 0.25, self.top + 0.24, card.pay, _ICONS, step=-TOKEN)
            self._text(slot * width + 0.1, self.top + 0.46, card_text.campsite_effect(card), width)
        self.top += CAMP + GAP if sides else 0

    def player(self, seat: int) -> None:
        state, top = self._state, self.top
        player, is_moving = state.seats[seat], seat == state.mover and not state.over
        self._hiker(0.22, top + 0.28, seat + 1)
        holds = {"campfire lit": player.campfire, "camera": player.has_camera, "marker": player.has_marker}
        facts = [f"parks: {player.parks}, for {player.park_points}", f"photos: {player.photos}"]
        facts += [thing for thing, is_held in {**holds, "to move": is_moving}.items() if is_held]
        self._text(0.5, top + 0.16, ", ".join(facts), weight="bold" if is_moving else "normal")
        self._tokens(WIDTH - GAP - 0.25, top + 0.28, player.tokens, _TOKENS, step=-TOKEN)
        canteens = zip(player.canteens[: player.canteen_count], player.filled, strict=False)
        held = [
            *(
                (self._titles["years"][each], _CAMP)
                for each in state.year_hands[seat][: player.year_count]
                if each != NONE
            ),
            *((self._titles["gear"][each], _GEAR) for each in player.gear[: player.gear_count]),
            *((self._titles["canteens"][each], _TOKENS[1][1] if is_full else "white") for each, is_full in canteens),
            *((self._reservation(each), _PARK) for each in player.reserved[: player.reserved_count]),
        ]
        left, bottom = 0.5, top + 0.68
        for title, color in held:
            width = len(title) / LETTERS_IN_A_UNIT + 0.3
            if left + width > WIDTH - GAP:
                left, bottom = 0.5, bottom + 0.46
            self._text(left, bottom, title, bbox={"boxstyle": "round,pad=0.25", "fc": color, "lw": 0.4})
            left += width
        self._card(0, WIDTH, bottom + 0.44 - top, "white")
        self.top = bottom + 0.44 + GAP

    def key(self) -> None:
        words = [*card_text.TOKEN_WORDS, "any token.  A blue canteen is filled."]
        for index, (token, word) in enumerate(zip((*_TOKENS, _ICONS[-1]), words, strict=True)):
            self._token(0.22 + 1.8 * index, self.top + 0.2, *token)
            self._text(0.48 + 1.8 * index, self.top + 0.1, word)
        self.top += 0.45

    def _reservation(self, park: int) -> str:
        card = self._state.rules.parks[park]
        price = "".join(letter * count for (letter, _), count in zip(_ICONS, card.cost, strict=True))
        return f"{self._titles['parks'][park]}: {card.points} for {price}"

    def _face(self, left: float, width: float, title: str, price: Sequence[int], effect: str, color: str) -> None:
        self._card(left, width, CARD, color)
        self._text(left + 0.1, self.top + 0.1, title, 0.9 * width, weight="bold")
        step = min(TOKEN, (width - GAP - 0.5) / max(sum(price) - 1, 1))
        self._tokens(left + 0.27, self.top + 0.92, price, _ICONS, step)
        self._text(left + 0.1, self.top + 1.22, effect, width)

    def _card(self, left: float, width: float, height: float, color: str) -> None:
        from matplotlib.patches import Rectangle

        self._axes.add_artist(Rectangle((left, self.top), width - GAP, height, fc=color, ec="black", lw=0.6))

    def _text(self, x: float, y: float, text: str, width: float | None = None, **style: Any) -> None:
        wrapped = textwrap.fill(text, int(LETTERS_IN_A_UNIT * (width - 0.3))) if width else text
        self._axes.text(x, y, wrapped, va="top", fontsize=7.5, linespacing=1.1, in_layout=False, **style)

    def _tokens(self, x: float, y: float, counts: Sequence[int], kinds: Sequence[tuple[str, str]], step: float) -> None:
        row = [kind for kind, count in zip(kinds, counts, strict=False) for _ in range(min(count, 16))]
        for index, kind in enumerate(row if step > 0 else row[::-1]):
            self._token(x + index * step, y, *kind)

    def _token(self, x: float, y: float, letter: str, color: str, ink: str = "black", shape: str = "o") -> None:
        self._axes.plot(x, y, shape, color=color, markersize=11.5, markeredgecolor="black", markeredgewidth=0.4)
        self._axes.text(x, y, letter, ha="center", va="center_baseline", color=ink, fontsize=6.5, in_layout=False)

    def _hiker(self, x: float, y: float, seat: int) -> None:
        self._token(x, y, str(seat), PALETTE[seat - 1], "white", "p")
