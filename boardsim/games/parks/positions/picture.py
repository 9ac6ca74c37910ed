"""Draws a position."""

from collections.abc import Collection

from boardsim.games.parks import card_text
from boardsim.games.parks.card_names import titles
from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import NONE, Deck, Lodge, Site
from boardsim.games.parks.positions.as_text import headline, hikers_at
from boardsim.games.parks.records import State, TrailPlace
from boardsim.games.parks.rules import scoring
from boardsim.games.parks.rules.feasibility import YIELDS
from boardsim.games.parks.rules.prices import this_season
from boardsim.games.parks.state import DISPLAY
from boardsim.kit import Drawing, drawing
from boardsim.plots import INK

WIDTH, MUTED, PAPER = drawing.WIDTH, drawing.MUTED, drawing.PAPER
ROW = 34  # the height of a place on the trail
CARD = 116  # the width of a card
# Each token's face, ink and sign. In a price, the fifth place is for tokens of any kind.
_TOKENS = (
    ("#f4c63a", "#6b4b00", "sun"),
    ("#2b6cb0", PAPER, "drop"),
    ("#2c7a51", PAPER, "tree"),
    ("#bf4029", PAPER, "peaks"),
    ("#7a5436", PAPER, "fox"),
)
_SITE_COLORS: dict[int, str] = {
    Site.FOREST: "#e0eedf",
    Site.MOUNTAIN: "#f6e2da",
    Site.VALLEY: "#fbf2cf",
    Site.OCEAN: "#dcebf7",
    Site.WATERFALL: "#e2f1ef",
}
_ACTIONS: dict[int, str] = {
    Site.VISTA: "a canteen, or a photo",
    Site.WILDLIFE: "swap a token for wildlife",
    Site.LOOKOUT: "visit, reserve or buy",
    Site.RIVER: "1 water: copy an occupied site",
    Site.END: "visit, reserve or buy",
}
_TRADES: dict[int, str] = {
    Lodge.TWO: "trade 2 tokens for 2",
    Lodge.UP_TO_TWO: "trade up to 2 tokens",
    Lodge.TWICE: "trade 1 token, twice",
}
_SAND = "#f1eee5"
_PARK = "#e6f1e8"
_GEAR = "#fbf1dc"
_CAMP = "#eceaf6"
_TURN = "#fff8e1"  # behind the player to move
_TENT = "#54478c"


def site_title(site: int) -> str:
    return "Trail end" if site == Site.END else Site(site).name.title()


def picture(state: State, names: Names) -> Drawing:
    """Draws the table for the seat whose view this is, or else for the mover."""
    table = Drawing()
    me = state.seat - 1 if state.seat else state.mover
    _trail(table.panel("The trail"), state, names)
    _player(table.panel(f"Seat {me + 1}"), state, names, me, in_full=True)
    _parks(table.panel("The parks on offer", 1), state, names)
    _gear(table.panel("The gear on offer", 1), state, names)
    if state.campsites[0] != NONE:
        _campsites(table.panel("The campsites", 1), state)
    for seat in range(state.players):
        if seat != me:
            _player(table.panel(f"Seat {seat + 1}", 1), state, names, seat, in_full=False)
    return table


def _token(part: drawing.Part, x: float, y: float, token: int, radius: float = 9) -> None:
    face, ink, sign = _TOKENS[token]
    part.disc(x, y, radius, face)
    part.icon(sign, x, y, 0.68 * radius, ink)


def _price(part: drawing.Part, x: float, y: float, price: Collection[int], room: float) -> None:
    """Draws a sign for each token, or where those do not fit, one for each kind with its number."""
    is_long = 17 * sum(price) > room
    for token, count in enumerate(price):
        signs = min(count, 1) if is_long else count
        for _ in range(signs):
            if token < len(_TOKENS) - 1:
                _token(part, x + 8, y, token, 8)
            else:
                part.disc(x + 8, y, 7.5, PAPER, MUTED)
                part.text(x + 8, y, "?", 11, bold=True, align="middle")
            x += 17
        if is_long and count:
            part.text(x, y, str(count), 11, bold=True)
            x += 9


def _trail(panel: drawing.Panel, state: State, names: Names) -> None:
    heading = panel.add(0, 0, WIDTH, 0)
    heading.text(0, 9, headline(state, names), 13, bold=True)
    top = heading.paragraph(0, 19, WIDTH, card_text.season_effect(this_season(state)).capitalize()) + 4
    for place in range(state.end + 1):
        y = top + place * (ROW + 3)
        _place(panel, state, place, y)
        _hikers(panel, state, place, y)


def _place(panel: drawing.Panel, state: State, place: int, y: float) -> None:
    """Draws one place on the trail, with its action, its weather and its tent."""
    spot = state.trail[place]
    site = spot.site
    gives = YIELDS[site] if site < Site.VISTA else ()
    action = _TRADES[state.rules.lodge] if site == Site.LODGE else _ACTIONS.get(site, "")
    label = _place_label(place, spot, card_text.amounts(gives) if gives else action)
    row = panel.add(0, y, WIDTH, ROW, key=f"site-{place}", label=label).back(_SITE_COLORS.get(site, _SAND), None)
    row.badge_at = 266, ROW / 2
    row.text(12, ROW / 2, str(place), 11, MUTED, align="middle")
    if len(hikers_at(state, place)) > 6:  # they would cover the words
        action = ""
    row.text(26, 11 if action else ROW / 2, site_title(site), bold=True)
    row.text(26, 25, action, 10, MUTED)
    tokens = [token for token, count in enumerate(gives) for _ in range(count)]
    for index, token in enumerate(tokens):
        _token(row, 116 + 20 * index, ROW / 2, token)
    if spot.weather != NONE:
        row.text(184, ROW / 2, "+", 12, MUTED, align="end")
        _token(row, 195, ROW / 2, spot.weather)
    if spot.tent:
        row.icon("tent", 221, ROW / 2, 10, _TENT)


def _place_label(place: int, spot: TrailPlace, effect: str) -> str:
    """Returns what a screen reader says of a place."""
    parts = [f"{place}: {site_title(spot.site)}"]
    if effect:
        parts.append(effect)
    if spot.tent:
        parts.append("a tent")
    if spot.weather != NONE:
        parts.append(f"a {card_text.TOKEN_WORDS[spot.weather]} lies here")
    return ", ".join(parts)


def _hikers(panel: drawing.Panel, state: State, place: int, y: float) -> None:
    """Draws the hikers at a place, from the right. The mover's can be clicked."""
    seats = hikers_at(state, place)
    room = 250 if place in (0, state.end) else 122
    step = min(28, room / max(len(seats), 1))
    for index, seat in enumerate(reversed(seats), 1):
        key = f"hiker-{place}" if seat == state.mover + 1 else ""
        label = f"seat {seat}'s hiker at {place}"
        hiker = panel.add(WIDTH - 4 - step * index, y + 3, step - 2, ROW - 6, key=key, label=label)
        hiker.pawn(step / 2 - 1, ROW / 2 - 3, seat)


def _display(panel: drawing.Panel, heading: str, deck: str, left: int) -> None:
    panel.add(0, 0, WIDTH, 20).text(0, 10, heading, 13, bold=True)
    pile = panel.add(WIDTH - CARD, 0, CARD, 20, key=f"{deck}-top", label=f"the {deck} deck, of {left} cards")
    pile.back(_SAND, None)
    pile.badge_at = -28, 11
    pile.text(CARD / 2, 10, f"deck: {left}", 11, MUTED, align="middle")


def _back_evenly(cards: list[drawing.Part], fill: str) -> None:
    """Gives cards the height of the tallest, and a background under what they show."""
    for card in cards:
        card.height = max(other.height for other in cards)
        shown = card.shapes
        card.shapes = []
        card.back(fill)
        card.shapes += shown


def _parks(panel: drawing.Panel, state: State, names: Names) -> None:
    _display(panel, "Parks", "park", state.deck_sizes[Deck.PARKS])
    cards = []
    for slot, park in enumerate(state.park_display):
        if park != NONE:
            card = state.rules.parks[park]
            title = titles(names, "parks")[park]
            label = f"{title}: {card.points} points for {card_text.amounts(card.cost, card_text.ICON_WORDS)}"
            label += f". {card_text.instant(card)}"
            part = panel.add(slot * WIDTH / DISPLAY + slot, 25, CARD, 0, key=f"park-{park}", label=label)
            part.text(7, 13, f"{card.points} points", 13, "#1d5c3b", bold=True)
            if state.park_tokens[slot] != NONE:
                _token(part, CARD - 14, 13, state.park_tokens[slot])
            _price(part, 6, 34, card.cost, CARD - 12)
            below = part.paragraph(7, 47, CARD - 10, title, 11, INK, bold=True)
            part.height = max(part.paragraph(7, below + 1, CARD - 10, card_text.instant(card), 10) + 9, 80)
            cards.append(part)
    _back_evenly(cards, _PARK)


def _gear(panel: drawing.Panel, state: State, names: Names) -> None:
    _display(panel, "Gear", "gear", state.deck_sizes[Deck.GEAR])
    cards = []
    for slot, gear in enumerate(state.gear_display):
        if gear != NONE:
            card = state.rules.gear[gear]
            title = titles(names, "gear")[gear]
            label = f"{title}, for {card.cost} sun: {card_text.gear_effect(card)}"
            part = panel.add(slot * WIDTH / DISPLAY + slot, 25, CARD, 0, key=f"gear-{gear}", label=label)
            _price(part, 6, 14, [card.cost], CARD - 12)
            below = part.paragraph(7, 27, CARD - 10, title, 11, INK, bold=True)
            part.height = part.paragraph(7, below + 1, CARD - 10, card_text.gear_effect(card), 10) + 9
            cards.append(part)
    _back_evenly(cards, _GEAR)


def _campsites(panel: drawing.Panel, state: State) -> None:
    heading = panel.add(0, 0, WIDTH, 18)
    heading.text(0, 9, "Campsites", 13, bold=True)
    heading.icon("tent", 104, 9, 8, _TENT)
    heading.text(117, 9, "walk to a tent to use one", 11, MUTED)
    for side, room in zip(state.campsites, state.camp_room, strict=True):
        if side != NONE:
            card = state.rules.campsites[side]
            effect = card_text.campsite_effect(card)
            if room == 0:
                effect += " (taken)"
            label = f"for {card_text.amounts(card.pay, card_text.ICON_WORDS) or 'nothing'}: {effect}"
            part = panel.add(0, panel.height + 3, WIDTH, 0, label=label)
            _price(part, 6, 12, card.pay, 56)
            part.height = part.paragraph(66, 5, WIDTH - 70, effect, 11, INK if room else MUTED) + 5
            _back_evenly([part], _CAMP if room else _SAND)


def _player(panel: drawing.Panel, state: State, names: Names, seat: int, *, in_full: bool) -> None:
    player = state.seats[seat]
    is_moving = seat == state.mover and not state.over
    name = f"Seat {seat + 1}, you" if seat == state.seat - 1 else f"Seat {seat + 1}"
    lines = _player_lines(state, names, seat, in_full=in_full)
    spoken_name = f"{name}, to move" if is_moving else name
    label = f"{spoken_name}: {card_text.amounts(player.tokens) or 'no tokens'}. "
    part = panel.add(0, 0, WIDTH, 0, label=label + " ".join(text for text, _ in lines))
    part.pawn(18, 18, seat + 1)
    part.text(35, 19, f"{name} ◂" if is_moving else name, 13, bold=True)
    for token, count in enumerate(player.tokens):
        _token(part, 168 + 40 * token, 18, token)
        part.text(179 + 40 * token, 18, str(count), 13, INK if count else "#8a8375", bold=count > 0)
    bottom = 35.0
    for text, color in lines:
        bottom = part.paragraph(8, bottom, WIDTH - 12, text, 11, color) + 3
    for park in player.reserved[: player.reserved_count]:
        bottom += _reserved_park(panel, state, names, park, bottom + 1).height + 4
    part.height = bottom + 4
    _back_evenly([part], _TURN if is_moving else PAPER)


def _player_lines(state: State, names: Names, seat: int, *, in_full: bool) -> list[tuple[str, str]]:
    """Returns the lines of text under a player's tokens, each with its color."""
    player = state.seats[seat]
    facts = ["campfire lit" if player.campfire else "campfire out"]
    if player.has_camera:
        facts.append("camera")
    if player.has_marker:
        facts.append("first-player marker")
    scored = f"Parks: {player.parks}, for {player.park_points} points. Photos: {player.photos}."
    lines = [(f"{scored} {', '.join(facts).capitalize()}.", INK)]
    visitors = zip(titles(names, "parks"), state.visited_by, strict=False)
    visited = ", ".join(title for title, visitor in visitors if visitor == seat + 1)
    if visited:
        lines.append((f"Visited: {visited}.", MUTED))
    return lines + [(line, MUTED) for line in _card_lines(state, names, seat, in_full=in_full)]


def _reserved_park(panel: drawing.Panel, state: State, names: Names, park: int, top: float) -> drawing.Part:
    card = state.rules.parks[park]
    told = f"Reserved: {titles(names, 'parks')[park]}, {card.points} points"
    if card.instant:
        told += f"; {card_text.instant(card)}"
    price = card_text.amounts(card.cost, card_text.ICON_WORDS)
    part = panel.add(6, top, WIDTH - 12, 0, key=f"park-{park}", label=f"{told}, for {price}")
    _price(part, 4, 12, card.cost, 104)
    part.height = part.paragraph(112, 5, WIDTH - 126, told, 11, INK) + 5
    _back_evenly([part], _PARK)
    return part


def _card_lines(state: State, names: Names, seat: int, *, in_full: bool) -> list[str]:
    """Returns a line for each card that a player holds, or if not `in_full` for each kind."""
    player = state.seats[seat]
    rules = state.rules
    # Each of these lists has a title and an effect for each card.
    years, gear, canteens = [], [], []
    for card in state.year_hands[seat][: player.year_count]:
        if card != NONE:
            year = rules.years[card]
            effect = f"{card_text.year_effect(year)}. You have {scoring.progress(player, year)}"
            years.append((titles(names, "years")[card], effect))
    for card in player.gear[: player.gear_count]:
        gear.append((titles(names, "gear")[card], card_text.gear_effect(rules.gear[card])))
    for card, is_full in zip(player.canteens[: player.canteen_count], player.filled, strict=False):
        title = f"{titles(names, 'canteens')[card]} ({'filled' if is_full else 'empty'})"
        canteens.append((title, card_text.canteen_effect(rules.canteens[card])))
    if in_full:
        year_lines = [f"Year card {title}: {effect}." for title, effect in years]
        return year_lines + [f"{title}: {effect}." for title, effect in gear + canteens]
    kinds = {"Year cards": years or [(f"{player.year_count}, face down", "")], "Gear": gear, "Canteens": canteens}
    return [f"{kind}: {', '.join(title for title, _ in cards)}." for kind, cards in kinds.items() if cards]
