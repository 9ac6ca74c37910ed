"""Moves in a player's words: "walk from 2 to the Ocean at 5", "visit Acadia"."""

from boardsim.games.parks import card_text
from boardsim.games.parks.card_names import titles
from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import TOP, Kind, Site, Step
from boardsim.games.parks.positions.notation import token_name
from boardsim.games.parks.records import Move, View


def say_move(view: View, move: Move, names: Names) -> str:
    kind = Kind(move.kind)
    rules = view.rules
    token = token_name(max(move.token, 0))
    site = f"the {Site(max(move.site, 0)).name.title()}"
    start = "the trailhead" if move.origin == 0 else move.origin

    def card(table: str) -> str:
        return titles(names, table)[move.card]

    def campsite() -> str:
        return f"the campsite ({card_text.campsite_effect(rules.campsites[move.card])})"

    def gear() -> str:
        if move.card == TOP:
            return "the top gear card"
        return f"the {card('gear')}"

    match kind:
        case Kind.WALK if move.steps == 0:
            return f"use your Tent to stay at {site} at {move.target}"
        case Kind.WALK if move.site == Site.END:
            return f"walk from {start} to the trail end"
        case Kind.WALK:
            return f"walk from {start} to {site} at {move.target}"
        case Kind.CAMP:
            return f"walk from {start} to the tent at {move.target} and use {campsite()}"
        case Kind.CAMPSITE if view.step == Step.CAMP_AGAIN:
            return "use the campsite once more"
        case Kind.CAMPSITE:
            return f"use {campsite()}"
        case Kind.VISIT:
            return f"visit {card('parks')}"
        case Kind.RESERVE:
            return f"reserve {'the top park of the deck' if move.card == TOP else card('parks')}"
        case Kind.BUY:
            return f"buy {gear()}"
        case Kind.TAKE_GEAR:
            return f"take {gear()}"
        case Kind.DROP_GEAR:
            return f"give up {gear()}"
        case Kind.PAY | Kind.DISCARD | Kind.TAKE:
            return f"{kind.name.lower()} a {token}"
        case Kind.GIVE:
            return f"trade in {card_text.amounts(move.pay)}"
        case Kind.SWAP:
            return f"swap a {token} for a wildlife"
        case Kind.FILL:
            return f"fill the {card('canteens')}"
        case Kind.BOTTLE:
            return f"fill the {card('canteens')} by a Water Bottle"
        case Kind.COPY:
            return f"pay a {token} to copy {site}"
        case Kind.YIELD:
            return f"take {card_text.amounts(move.gain) or 'nothing'}"
        case Kind.INSTANT:
            return f"use the park's instant action ({card_text.instant(rules.parks[move.card])})"
        case Kind.DROP_YEAR:
            return f"give up the year card {card('years')}"
        case Kind.DONE:
            return "end your turn" if view.step == Step.EXTRAS else "decline"
    return {Kind.PHOTO: "take a photo", Kind.CANTEEN: "draw a canteen", Kind.TAKE_YEAR: "draw a year card"}[kind]
