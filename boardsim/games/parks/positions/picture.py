"""Draws a position."""

from boardsim.games.parks import card_text
from boardsim.games.parks.card_names import titles
from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import NONE, Deck, Site
from boardsim.games.parks.positions.as_text import headline, hikers_at
from boardsim.games.parks.positions.how_to_play import TRADES, about_a_site
from boardsim.games.parks.positions.pieces import (
    GEAR,
    PARK,
    SAND,
    about_a_park,
    about_gear,
    back_evenly,
    draw_price,
    draw_token,
)
from boardsim.games.parks.positions.player_picture import draw_player
from boardsim.games.parks.records import State
from boardsim.games.parks.rules.feasibility import YIELDS
from boardsim.games.parks.rules.prices import this_season
from boardsim.games.parks.state import DISPLAY
from boardsim.kit import Drawing, drawing
from boardsim.plots import INK

WIDTH, MUTED = drawing.WIDTH, drawing.MUTED
ROW = 34  # the height of a place on the trail
CARD = 116  # the width of a card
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
    Site.RIVER: "1 water: copy a used site",
    Site.END: "visit, reserve or buy",
}
_CAMP = "#eceaf6"
_TENT = "#7565c0"


def site_title(site: int) -> str:
    return "Trail end" if site == Site.END else Site(site).name.title()


def picture(state: State, names: Names) -> Drawing:
    """Draws the table for the seat whose view this is, or else for the mover."""
    table = Drawing()
    me = state.seat - 1 if state.seat else state.mover
    _trail(table.panel("The trail"), state, names)
    draw_player(table.panel(f"Seat {me + 1}"), state, names, me)
    _parks(table.panel("The parks on offer", 1), state, names)
    _gear(table.panel("The gear on offer", 1), state, names)
    if state.campsites[0] != NONE:
        _campsites(table.panel("The campsites", 1), state)
    for seat in range(state.players):
        if seat != me:
            draw_player(table.panel(f"Seat {seat + 1}", 1), state, names, seat)
    return table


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
    action = TRADES[state.rules.lodge] if site == Site.LODGE else _ACTIONS.get(site, "")
    about = _about_a_place(state, place)
    row = panel.add(0, y, WIDTH, ROW, f"site-{place}", about).is_a(about=about).back(_SITE_COLORS.get(site, SAND), None)
    row.badge_at = 266, ROW / 2
    row.text(12, ROW / 2, str(place), 11, MUTED, align="middle")
    if len(hikers_at(state, place)) > 6:  # they would cover the words
        action = ""
    row.text(26, 11 if action else ROW / 2, site_title(site), bold=True)
    row.text(26, 25, action, 10, MUTED)
    tokens = [token for token, count in enumerate(gives) for _ in range(count)]
    for index, token in enumerate(tokens):
        draw_token(row, 116 + 20 * index, ROW / 2, token)
    if spot.weather != NONE:
        row.text(184, ROW / 2, "+", 12, MUTED, align="end")
        draw_token(row, 195, ROW / 2, spot.weather)
    if spot.tent:
        about = "A tent. Walk here to use a campsite in place of the site."
        tent = panel.add(207, y + 3, 30, ROW - 6, f"tent-{place}", f"the tent at {place}").is_a(about=about)
        tent.icon("tent", 15, ROW / 2 - 3, 10, _TENT)


def _about_a_place(state: State, place: int) -> str:
    spot = state.trail[place]
    action = about_a_site(state.rules, spot.site) or f"Gain {card_text.amounts(YIELDS[spot.site])}."
    sentences = [f"{place}: {site_title(spot.site)}.", action]
    if spot.weather != NONE:
        sentences.append(f"The first to use it also gets a {card_text.TOKEN_WORDS[spot.weather]}.")
    if spot.tent:
        sentences.append("It has a tent, so you may use a campsite in its place.")
    return " ".join(sentences)


def _hikers(panel: drawing.Panel, state: State, place: int, y: float) -> None:
    """Draws the hikers at a place, from the right. The mover's can be clicked."""
    seats = hikers_at(state, place)
    room = 250 if place in (0, state.end) else 122
    step = min(28, room / max(len(seats), 1))
    for index, seat in enumerate(reversed(seats), 1):
        key = f"hiker-{place}" if seat == state.mover + 1 else ""
        label = f"seat {seat}'s hiker at {place}"
        hiker = panel.add(WIDTH - 4 - step * index, y + 3, step - 2, ROW - 6, key=key, label=label)
        hiker.is_a(f"hiker-of-{seat}").pawn(step / 2 - 1, ROW / 2 - 3, seat)


def _display(panel: drawing.Panel, heading: str, deck: str, left: int) -> None:
    panel.add(0, 0, WIDTH, 20).text(0, 10, heading, 13, bold=True)
    pile = panel.add(WIDTH - CARD, 0, CARD, 20, key=f"{deck}-top", label=f"the {deck} deck, of {left} cards")
    pile.back(SAND, None)
    pile.badge_at = -28, 11
    pile.text(CARD / 2, 10, f"deck: {left}", 11, MUTED, align="middle")


def _parks(panel: drawing.Panel, state: State, names: Names) -> None:
    _display(panel, "Parks", "park", state.deck_sizes[Deck.PARKS])
    cards = {}
    for slot, park in enumerate(state.park_display):
        if park != NONE:
            card = state.rules.parks[park]
            title = titles(names, "parks")[park]
            about = about_a_park(state, names, park)
            if state.park_tokens[slot] != NONE:
                about += f" Whoever visits or reserves it also gets a {card_text.TOKEN_WORDS[state.park_tokens[slot]]}."
            part = panel.add(slot * WIDTH / DISPLAY + slot, 25, CARD, 0, f"park-{park}", about)
            part.is_a(f"park-{park}", about)
            part.text(7, 13, f"{card.points} points", 13, "#1d5c3b", bold=True)
            if state.park_tokens[slot] != NONE:
                draw_token(part, CARD - 14, 13, state.park_tokens[slot])
            draw_price(part, 6, 34, card.cost, CARD - 12)
            below = part.paragraph(7, 47, CARD - 10, title, 11, INK, bold=True)
            part.height = max(part.paragraph(7, below + 1, CARD - 10, card_text.instant(card), 10) + 14, 80)
            part.badge_at = CARD / 2, -1
            cards[park] = part
    back_evenly(list(cards.values()), PARK)
    for park, part in cards.items():
        label = f"the tab that reserves {titles(names, 'parks')[park]}"
        tab = panel.add(part.x + 20, part.y + part.height - 11, CARD - 40, 22, f"reserve-{park}", label)
        tab.back(SAND, None).text(tab.width / 2, 11, "reserve", 11, MUTED, align="middle")


def _gear(panel: drawing.Panel, state: State, names: Names) -> None:
    _display(panel, "Gear", "gear", state.deck_sizes[Deck.GEAR])
    cards = []
    for slot, gear in enumerate(state.gear_display):
        if gear != NONE:
            card = state.rules.gear[gear]
            title = titles(names, "gear")[gear]
            about = about_gear(state, names, gear)
            part = panel.add(slot * WIDTH / DISPLAY + slot, 25, CARD, 0, f"gear-{gear}", about)
            part.is_a(f"gear-{gear}", about)
            draw_price(part, 6, 14, [card.cost], CARD - 12)
            below = part.paragraph(7, 27, CARD - 10, title, 11, INK, bold=True)
            in_brief = card_text.gear_effect(card).partition(";")[0]
            part.height = part.paragraph(7, below + 1, CARD - 10, in_brief, 10) + 9
            cards.append(part)
    back_evenly(cards, GEAR)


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
            about = f"A campsite. For {card_text.amounts(card.pay, card_text.ICON_WORDS) or 'nothing'}: {effect}."
            part = panel.add(0, panel.height + 3, WIDTH, 0, f"campsite-{side}", about).is_a(about=about)
            draw_price(part, 6, 12, card.pay, 56)
            part.height = part.paragraph(66, 5, WIDTH - 70, effect, 11, INK if room else MUTED) + 5
            back_evenly([part], _CAMP if room else SAND)
