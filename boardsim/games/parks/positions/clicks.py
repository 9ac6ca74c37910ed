"""What the page says of each decision and move, and where in the picture a move is clicked."""

from boardsim.games.parks import card_text
from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import TOP, Kind, Step
from boardsim.games.parks.positions.move_words import say_move
from boardsim.games.parks.records import Move, View
from boardsim.games.parks.rules.prices import this_season
from boardsim.kit import Clicks, english

_PARK_OR_GEAR = "Visit or reserve a park, or buy gear."
_PROMPTS: dict[int, str] = {
    Step.WALK: "Walk: choose a hiker, and then where it stops.",
    Step.TRAIL_END: f"At the trail end. {_PARK_OR_GEAR}",
    Step.LOOKOUT: f"At the Lookout. {_PARK_OR_GEAR}",
    Step.VISTA: "At the Vista. Draw a canteen, or take the camera and a photo.",
    Step.RIVER: "At the River. Choose a site to copy.",
    Step.YIELD: "Choose what the site gives.",
    Step.SWAP: "Swap a token for a wildlife.",
    Step.GIVE: "Choose what to trade in.",
    Step.GIVE_AGAIN: "You may trade once more.",
    Step.TAKE: "Choose what to take in return.",
    Step.RESERVE: "Reserve a park.",
    Step.SWAP_OR_RESERVE: "Swap a token for a wildlife, or reserve a park.",
    Step.DROP_YEAR: "Give up one of your year cards.",
    Step.DROP_CARD: "Give up a year card or a piece of gear.",
    Step.TAKE_CARD: "Take a piece of gear or a year card.",
    Step.TAKE_GEAR: "Take a piece of gear.",
    Step.DISCARD: "You are over the limit. Discard a token.",
    Step.INSTANT: "You may use the park's instant action.",
    Step.PARK_PASS: "Your Park Pass lets you visit another park.",
    Step.CAMP_AGAIN: "You may use the campsite again.",
    Step.SPARE_PHOTO: "You may take a photo.",
    Step.EXTRAS: "Before your turn ends, you may do this.",
}


def prompt(view: View, names: Names) -> str:
    if view.step == Step.PAY:
        return f"Choose a token to pay with. Still to pay: {card_text.amounts(view.owed, card_text.ICON_WORDS)}."
    return _PROMPTS[view.step]


def clicks(view: View, move: Move, names: Names) -> Clicks:
    kind = move.kind
    note = "; ".join(filter(None, [_costs(view, move), _brings(view, move)]))
    card = "top" if move.card == TOP else move.card
    if kind in (Kind.WALK, Kind.CAMP):
        return Clicks((f"hiker-{move.origin}", f"site-{move.target}"), "−campfire" if move.campfire else "", note)
    if kind in (Kind.VISIT, Kind.RESERVE):
        return Clicks((f"park-{card}",), "visit" if kind == Kind.VISIT else "reserve", note)
    if kind in (Kind.BUY, Kind.TAKE_GEAR):
        return Clicks((f"gear-{card}",), _price(move) or "free", note)
    if kind == Kind.COPY:
        return Clicks((f"site-{move.target}",), "copy", note)
    return Clicks(note=note)


def _price(move: Move) -> str:
    """Returns a move's price in words, or "" if it is free or the move's own words tell the price."""
    if move.kind in (Kind.PAY, Kind.DISCARD, Kind.GIVE, Kind.SWAP, Kind.COPY):
        return ""
    parts = [card_text.amounts(move.pay)]
    if move.pay_any > 0:
        parts.append(f"{move.pay_any} of any kind")
    if move.campfire:
        parts.append("your campfire")
    return ", ".join(filter(None, parts))


def _costs(view: View, move: Move) -> str:
    price = _price(move)
    if not price:
        return ""
    # The season's token on a park can help to pay for it.
    tokens = view.me.tokens + move.gain if move.kind == Kind.VISIT else view.me.tokens
    if (move.pay > tokens).any():
        return f"costs {price}, with other tokens standing in"
    return f"costs {price}"


def _brings(view: View, move: Move) -> str:
    if move.kind == Kind.DROP_YEAR:
        return f"it {card_text.year_effect(view.rules.years[move.card])}"
    if move.kind in (Kind.FILL, Kind.BOTTLE):
        return card_text.canteen_effect(view.rules.canteens[move.card])
    if move.kind in (Kind.TAKE, Kind.SWAP, Kind.YIELD, Kind.INSTANT, Kind.CAMP, Kind.CAMPSITE):
        return ""  # the move's own words tell it
    gains = []
    if move.points > 0:
        gains.append("the first-player marker" if move.kind == Kind.RESERVE else english.count(move.points, "point"))
    if move.gain.any():
        gains.append(card_text.amounts(move.gain))
    if move.camera:
        gains.append("the camera")
    return f"brings {', '.join(gains)}" if gains else ""


def announce(view: View, move: Move, names: Names) -> str:
    if move.kind == Kind.DROP_YEAR:
        return "give up a year card"
    return "" if move.kind in (Kind.DONE, Kind.PAY) else say_move(view, move, names).replace("your", "a")


def news(before: View, after: View, names: Names) -> str:
    if after.season == before.season:
        return ""
    return f"Season {after.season} begins, with a new trail: {card_text.season_effect(this_season(after))}."
