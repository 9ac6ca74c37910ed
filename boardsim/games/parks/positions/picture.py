"""Draws a position."""

from collections.abc import Sequence

from boardsim.games.parks import card_text
from boardsim.games.parks.card_names import titles
from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import NONE, Deck, Lodge, Site
from boardsim.games.parks.positions.as_text import headline, hikers_at
from boardsim.games.parks.rules import scoring
from boardsim.games.parks.rules.feasibility import YIELDS
from boardsim.games.parks.rules.prices import this_season
from boardsim.games.parks.state import DISPLAY
from boardsim.kit import Drawing, Record, drawing
from boardsim.plots import INK

WIDTH, MUTED, PAPER = drawing.WIDTH, drawing.MUTED, drawing.PAPER
ROW, CARD = 34, 116  # the height of a place on the trail, and the width of a card
# Each token's face, ink and sign. In a price, the fifth place is for tokens of any kind.
_TOKENS = (
    ("#f4c63a", "#6b4b00", "sun"),
    ("#2b6cb0", PAPER, "drop"),
    ("#2c7a51", PAPER, "tree"),
    ("#bf4029", PAPER, "peaks"),
    ("#7a5436", PAPER, "fox"),
)
_SITES = {
    Site.FOREST: "#e0eedf",
    Site.MOUNTAIN: "#f6e2da",
    Site.VALLEY: "#fbf2cf",
    Site.OCEAN: "#dcebf7",
    Site.WATERFALL: "#e2f1ef",
}
_ACTIONS = {
    Site.VISTA: "a canteen, or a photo",
    Site.WILDLIFE: "swap a token for wildlife",
    Site.LOOKOUT: "visit, reserve or buy",
    Site.RIVER: "1 water: copy an occupied site",
    Site.END: "visit, reserve or buy",
}
_TRADES = {
    Lodge.TWO: "trade 2 tokens for 2",
    Lodge.UP_TO_TWO: "trade up to 2 tokens",
    Lodge.TWICE: "trade 1 token, twice",
}
_SAND, _PARK, _GEAR, _CAMP, _TURN, _TENT = "#f1eee5", "#e6f1e8", "#fbf1dc", "#eceaf6", "#fff8e1", "#54478c"


def site_title(site: int) -> str:
    return "Trail end" if site == Site.END else Site(site).name.title()


def picture(state: Record, names: Names) -> Drawing:
    table, me = Drawing(), state.seat - 1 if state.seat else state.mover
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


def _price(part: drawing.Part, x: float, y: float, price: Sequence[int], room: float) -> None:
    """Draws a sign for each token, or where those do not fit, one for each kind with its number."""
    is_long = 17 * sum(price) > room
    for token, count in enumerate(price):
        for _ in range(min(count, 1) if is_long else count):
            if token < len(_TOKENS) - 1:
                _token(part, x + 8, y, token, 8)
            else:
                part.disc(x + 8, y, 7.5, PAPER, MUTED)
                part.text(x + 8, y, "?", 11, bold=True, align="middle")
            x += 17
        if is_long and count:
            part.text(x, y, str(count), 11, bold=True)
            x += 9


def _trail(panel: drawing.Panel, state: Record, names: Names) -> None:
    heading = panel.add(0, 0, WIDTH, 0)
    heading.text(0, 9, headline(state, names), 13, bold=True)
    top = heading.paragraph(0, 19, WIDTH, card_text.season_effect(this_season(state)).capitalize()) + 4
    for place, spot in enumerate(state.trail[: state.end + 1]):
        y, site, weather, hikers = top + place * (ROW + 3), spot.site, spot.weather, hikers_at(state, place)
        gives = YIELDS[site] if site in _SITES else ()
        action = _TRADES[state.rules.lodge] if site == Site.LODGE else _ACTIONS.get(site, "")
        things = [action or (card_text.amounts(gives) if gives else ""), "a tent" * spot.tent]
        things += [f"a {card_text.TOKEN_WORDS[weather]} lies here" * (weather != NONE)]
        label = ", ".join([f"{place}: {site_title(site)}", *filter(None, things)])
        row = panel.add(0, y, WIDTH, ROW, f"site-{place}", label).back(_SITES.get(site, _SAND), None)
        row.badge_at = 266, ROW / 2
        row.text(12, ROW / 2, str(place), 11, MUTED, align="middle")
        is_crowded = len(hikers) > 6
        row.text(26, 11 if action and not is_crowded else ROW / 2, site_title(site), bold=True)
        row.text(26, 25, "" if is_crowded else action, 10, MUTED)
        for index, token in enumerate(token for token, count in enumerate(gives) for _ in range(count)):
            _token(row, 116 + 20 * index, ROW / 2, token)
        if weather != NONE:
            row.text(184, ROW / 2, "+", 12, MUTED, align="end")
            _token(row, 195, ROW / 2, weather)
        if spot.tent:
            row.icon("tent", 221, ROW / 2, 10, _TENT)
        step = min(28, (250 if site in (Site.TRAILHEAD, Site.END) else 122) / max(len(hikers), 1))
        for index, seat in enumerate(reversed(hikers), 1):
            key = f"hiker-{place}" * (seat == state.mover + 1)
            hiker = panel.add(
                WIDTH - 4 - step * index, y + 3, step - 2, ROW - 6, key, f"seat {seat}'s hiker at {place}"
            )
            hiker.pawn(step / 2 - 1, ROW / 2 - 3, seat)


def _display(panel: drawing.Panel, heading: str, deck: str, left: int) -> None:
    panel.add(0, 0, WIDTH, 20).text(0, 10, heading, 13, bold=True)
    pile = panel.add(WIDTH - CARD, 0, CARD, 20, f"{deck}-top", f"the {deck} deck, of {left} cards").back(_SAND, None)
    pile.badge_at = -28, 11
    pile.text(CARD / 2, 10, f"deck: {left}", 11, MUTED, align="middle")


def _even(cards: list[drawing.Part], fill: str) -> None:
    """Gives cards the height of the tallest, and a back under what they show."""
    for card in cards:
        card.height, shown, card.shapes = max(each.height for each in cards), card.shapes, []
        card.back(fill).shapes += shown


def _parks(panel: drawing.Panel, state: Record, names: Names) -> None:
    _display(panel, "Parks", "park", state.deck_sizes[Deck.PARKS])
    cards = []
    for slot, park in enumerate(state.park_display):
        if park != NONE:
            card, title = state.rules.parks[park], titles(names, "parks")[park]
            label = f"{title}: {card.points} points for {card_text.amounts(card.cost, card_text.ICON_WORDS)}"
            part = panel.add(
                slot * WIDTH / DISPLAY + slot, 25, CARD, 0, f"park-{park}", f"{label}. {card_text.instant(card)}"
            )
            part.text(7, 13, f"{card.points} points", 13, "#1d5c3b", bold=True)
            if state.park_tokens[slot] != NONE:
                _token(part, CARD - 14, 13, state.park_tokens[slot])
            _price(part, 6, 34, card.cost, CARD - 12)
            below = part.paragraph(7, 47, CARD - 10, title, 11, INK, bold=True)
            part.height = max(part.paragraph(7, below + 1, CARD - 10, card_text.instant(card), 10) + 9, 80)
            cards.append(part)
    _even(cards, _PARK)


def _gear(panel: drawing.Panel, state: Record, names: Names) -> None:
    _display(panel, "Gear", "gear", state.deck_sizes[Deck.GEAR])
    cards = []
    for slot, gear in enumerate(state.gear_display):
        if gear != NONE:
            card, title = state.rules.gear[gear], titles(names, "gear")[gear]
            label = f"{title}, for {card.cost} sun: {card_text.gear_effect(card)}"
            part = panel.add(slot * WIDTH / DISPLAY + slot, 25, CARD, 0, f"gear-{gear}", label)
            _price(part, 6, 14, [card.cost], CARD - 12)
            below = part.paragraph(7, 27, CARD - 10, title, 11, INK, bold=True)
            part.height = part.paragraph(7, below + 1, CARD - 10, card_text.gear_effect(card), 10) + 9
            cards.append(part)
    _even(cards, _GEAR)


def _campsites(panel: drawing.Panel, state: Record) -> None:
    heading = panel.add(0, 0, WIDTH, 18)
    heading.text(0, 9, "Campsites", 13, bold=True)
    heading.icon("tent", 104, 9, 8, _TENT)
    heading.text(117, 9, "walk to a tent to use one", 11, MUTED)
    for side, room in zip(state.campsites, state.camp_room, strict=True):
        if side != NONE:
            card = state.rules.campsites[side]
            effect = card_text.campsite_effect(card) + " (taken)" * (room == 0)
            label = f"for {card_text.amounts(card.pay, card_text.ICON_WORDS) or 'nothing'}: {effect}"
            part = panel.add(0, panel.height + 3, WIDTH, 0, label=label)
            _price(part, 6, 12, card.pay, 56)
            part.height = part.paragraph(66, 5, WIDTH - 70, effect, 11, INK if room else MUTED) + 5
            _even([part], _CAMP if room else _SAND)


def _player(panel: drawing.Panel, state: Record, names: Names, seat: int, in_full: bool) -> None:
    player, is_moving = state.seats[seat], seat == state.mover and not state.over
    name = f"Seat {seat + 1}{', you' * (seat == state.seat - 1)}"
    holds = {"camera": player.has_camera, "first-player marker": player.has_marker}
    facts = [f"campfire {'lit' if player.campfire else 'out'}", *(thing for thing, is_held in holds.items() if is_held)]
    scored = f"Parks: {player.parks}, for {player.park_points} points. Photos: {player.photos}."
    visited = ", ".join(
        title for title, by in zip(titles(names, "parks"), state.visited_by, strict=False) if by == seat + 1
    )
    lines = [
        (f"{scored} {', '.join(facts).capitalize()}.", INK),
        *[(f"Visited: {visited}.", MUTED)] * bool(visited),
        *((each, MUTED) for each in _cards(state, names, seat, in_full)),
    ]
    label = f"{name}{', to move' * is_moving}: {card_text.amounts(player.tokens) or 'no tokens'}. "
    part = panel.add(0, 0, WIDTH, 0, label=label + " ".join(text for text, _ in lines))
    part.pawn(18, 18, seat + 1)
    part.text(35, 19, name + " ◂" * is_moving, 13, bold=True)
    for token, count in enumerate(player.tokens):
        _token(part, 168 + 40 * token, 18, token)
        part.text(179 + 40 * token, 18, str(count), 13, INK if count else "#8a8375", bold=count > 0)
    bottom = 35.0
    for text, color in lines:
        bottom = part.paragraph(8, bottom, WIDTH - 12, text, 11, color) + 3
    for park in player.reserved[: player.reserved_count]:
        card, title = state.rules.parks[park], titles(names, "parks")[park]
        told = f"Reserved: {title}, {card.points} points" + (f"; {card_text.instant(card)}" if card.instant else "")
        price = card_text.amounts(card.cost, card_text.ICON_WORDS)
        reserved = panel.add(6, bottom + 1, WIDTH - 12, 0, f"park-{park}", f"{told}, for {price}")
        _price(reserved, 4, 12, card.cost, 104)
        reserved.height = reserved.paragraph(112, 5, WIDTH - 126, told, 11, INK) + 5
        _even([reserved], _PARK)
        bottom += reserved.height + 4
    part.height = bottom + 4
    _even([part], _TURN if is_moving else PAPER)


def _cards(state: Record, names: Names, seat: int, in_full: bool) -> list[str]:
    """Returns a line for each card that a player holds, or if not `in_full` for each kind."""
    player, rules = state.seats[seat], state.rules
    years = [
        (titles(names, "years")[card], f"{card_text.year_effect(year)}. You have {scoring.progress(player, year)}")
        for card in state.year_hands[seat][: player.year_count]
        if card != NONE
        for year in [rules.years[card]]
    ]
    gear = [
        (titles(names, "gear")[each], card_text.gear_effect(rules.gear[each]))
        for each in player.gear[: player.gear_count]
    ]
    canteens = [
        (
            f"{titles(names, 'canteens')[card]} ({'filled' if is_full else 'empty'})",
            card_text.canteen_effect(rules.canteens[card]),
        )
        for card, is_full in zip(player.canteens[: player.canteen_count], player.filled, strict=False)
    ]
    if in_full:
        return [
            f"{title}: {effect}." for title, effect in (*((f"Year card {a}", b) for a, b in years), *gear, *canteens)
        ]
    kinds = {"Year cards": years or [(f"{player.year_count}, face down", "")], "Gear": gear, "Canteens": canteens}
    return [f"{kind}: {', '.join(title for title, _ in cards)}." for kind, cards in kinds.items() if cards]
