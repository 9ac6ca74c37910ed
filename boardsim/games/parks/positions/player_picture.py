"""Draws what one player has: tokens, a score so far, and a small piece for each card."""

from typing import NamedTuple

from boardsim.games.parks import card_text
from boardsim.games.parks.card_names import titles
from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import NONE, Token
from boardsim.games.parks.positions.how_to_play import year_points
from boardsim.games.parks.positions.payments import token_key
from boardsim.games.parks.positions.pieces import GEAR, PARK, SAND, about_a_park, about_gear, draw_price, draw_token
from boardsim.games.parks.records import State
from boardsim.games.parks.rules import scoring
from boardsim.kit import drawing, english
from boardsim.plots import INK

WIDTH, MUTED = drawing.WIDTH, drawing.MUTED
CHIP = 21  # the height of a small piece
_TURN = "#fff8e1"  # behind the player to move
_YEAR = "#f3e6f0"
_EMPTY_CANTEEN = "#dcebf7"
_FLAME = "#e0701a"
_GRAY = "#8a8375"


class _Chip(NamedTuple):
    words: str
    about: str
    fill: str
    key: str = ""
    ink: str = INK


def draw_player(panel: drawing.Panel, state: State, names: Names, seat: int) -> None:
    player = state.seats[seat]
    is_moving = seat == state.mover and not state.over
    name = f"Seat {seat + 1}, you" if seat == state.seat - 1 else f"Seat {seat + 1}"
    label = f"{name}{', to move' if is_moving else ''}: {card_text.amounts(player.tokens) or 'no tokens'}"
    mat = panel.add(0, 0, WIDTH, 0, f"seat-{seat + 1}", label)
    _tokens(panel, state, seat)
    _score(panel, state, names, seat)
    _markers(panel, state, seat)
    bottom = _chips(panel, [*_canteens(state, names, seat), *_gear(state, names, seat), *_years(state, names, seat)])
    for park in player.reserved[: player.reserved_count]:
        bottom += _reserved_park(panel, state, names, park, bottom).height + 4
    mat.height = bottom + 2
    mat.back(_TURN if is_moving else drawing.PAPER)
    mat.pawn(18, 18, seat + 1)
    mat.text(35, 19, f"{name} ◂" if is_moving else name, 13, bold=True)


def _tokens(panel: drawing.Panel, state: State, seat: int) -> None:
    for token, count in enumerate(state.seats[seat].tokens):
        about = f"{count} {card_text.TOKEN_WORDS[token]}"
        if token == Token.WILDLIFE:
            about += ". A wildlife can pay in place of any token"
        part = panel.add(146 + 42 * token, 5, 40, 26, token_key(seat, token), about).is_a(about=f"{about}.")
        draw_token(part, 12, 13, token)
        part.text(24, 13, str(count), 13, INK if count else _GRAY, bold=count > 0)


def _score(panel: drawing.Panel, state: State, names: Names, seat: int) -> None:
    """Shows the points so far. A rival's year cards are face down, and so are left out."""
    player, years = state.seats[seat], year_points(state, seat)
    parts = [f"{player.park_points} from {english.count(player.parks, 'park')}", f"{player.photos} from photos"]
    if player.has_marker:
        parts.append("1 from the first-player marker")
    parts.append(f"{sum(years.values())} from year cards" if years else "whatever the year cards bring")
    total = player.park_points + player.photos + int(player.has_marker) + sum(years.values())
    visited = [
        title for title, visitor in zip(titles(names, "parks"), state.visited_by, strict=False) if visitor == seat + 1
    ]
    about = f"Points so far: {english.listing(parts)}."
    if visited:
        icons = card_text.amounts(player.icons[: Token.WILDLIFE], card_text.TOKEN_WORDS[: Token.WILDLIFE])
        about += f" Visited: {', '.join(visited)}. Their prices show {icons or 'no icon'}."
    part = panel.add(6, 34, 250, 18, label=about).is_a(about=about)
    part.text(2, 9, english.count(total, "point"), 13, bold=True)
    part.text(84, 9, f"{english.count(player.parks, 'park')}, {english.count(player.photos, 'photo')}", 11, MUTED)


def _markers(panel: drawing.Panel, state: State, seat: int) -> None:
    player = state.seats[seat]
    fire = "The campfire is lit. Put it out to share a site with another hiker."
    if not player.campfire:
        fire = "The campfire is out. It is relit when a hiker reaches the trail end."
    markers = [("flame", f"campfire-{seat}", fire, _FLAME if player.campfire else _GRAY)]
    if player.has_camera:
        markers.append(
            ("camera", "camera", "The camera: a photo costs 1 token, and one is offered at a season's end.", _GRAY)
        )
    if player.has_marker:
        markers.append(
            ("flag", "marker", "The first-player marker: starts the season, and is 1 point at the end.", _GRAY)
        )
    for place, (icon, piece, about, color) in enumerate(markers, 1):
        part = panel.add(WIDTH - 6 - 26 * place, 33, 24, 20, label=about).is_a(piece, about)
        part.icon(icon, 12, 10, 9, color)
        if icon == "camera":
            part.disc(12, 11, 3.5, drawing.PAPER)
        if icon == "flame" and not player.campfire:
            part.line([(3, 18), (21, 2)], INK, 1.5)


def _canteens(state: State, names: Names, seat: int) -> list[_Chip]:
    player, chips = state.seats[seat], []
    for card, is_full in zip(player.canteens[: player.canteen_count], player.filled, strict=False):
        title, effect = titles(names, "canteens")[card], card_text.canteen_effect(state.rules.canteens[card])
        if is_full:
            chips.append(_Chip(f"✓ {title}", f"{title}, filled for this season: {effect}.", SAND, ink=MUTED))
        else:
            about = f"{title}, empty. Fill it with water that you have just gained: {effect}."
            chips.append(_Chip(title, about, _EMPTY_CANTEEN, f"canteen-{seat}-{card}"))
    return chips


def _gear(state: State, names: Names, seat: int) -> list[_Chip]:
    player = state.seats[seat]
    return [
        _Chip(titles(names, "gear")[card], about_gear(state, names, card), GEAR, f"own-gear-{seat}-{card}")
        for card in player.gear[: player.gear_count]
    ]


def _years(state: State, names: Names, seat: int) -> list[_Chip]:
    player, points = state.seats[seat], year_points(state, seat)
    if player.year_count and not points:
        face_down = f"{english.count(player.year_count, 'year card')}, face down"
        return [_Chip(face_down, "Year cards are secret until the game ends.", _YEAR, ink=MUTED)]
    chips = []
    cards = [card for card in state.year_hands[seat][: player.year_count] if card != NONE]
    for place, card in enumerate(cards):
        year, title = state.rules.years[card], titles(names, "years")[card]
        about = (
            f"Year card {title}: it {card_text.year_effect(year)}. The count is now {scoring.progress(player, year)}."
        )
        words = f"{title}: {english.count(points[card], 'point')}"
        if card in cards[:place]:
            words, about = f"{title} again: no points", f"Two year cards of one kind count once. {about}"
        chips.append(_Chip(words, about, _YEAR, f"year-{seat}-{card}"))
    return chips


def _chips(panel: drawing.Panel, chips: list[_Chip]) -> float:
    """Lays small pieces out in rows, and returns the y below them."""
    x, y = 6.0, 56.0
    for chip in chips:
        width = min(10 * drawing.LETTER * len(chip.words) + 12, WIDTH - 12)
        if x + width > WIDTH - 6:
            x, y = 6, y + CHIP + 6
        part = panel.add(x, y, width, CHIP, chip.key, chip.about).is_a(about=chip.about).back(chip.fill)
        part.text(width / 2, CHIP / 2, chip.words, 10, chip.ink, align="middle")
        x += width + 4
    return y + CHIP + 5


def _reserved_park(panel: drawing.Panel, state: State, names: Names, park: int, top: float) -> drawing.Part:
    card, about = state.rules.parks[park], f"Reserved: {about_a_park(state, names, park)}"
    part = panel.add(6, top, WIDTH - 12, 24, f"park-{park}", about).is_a(f"park-{park}", about).back(PARK)
    draw_price(part, 4, 12, card.cost, 104)
    part.text(112, 12, f"Reserved: {titles(names, 'parks')[park]}, {card.points} points"[:42], 10)
    return part
