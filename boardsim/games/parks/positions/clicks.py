"""What the page says of each decision and move, and where in the picture a move is clicked."""

from boardsim.games.parks import card_text
from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import TOP, Kind, Step
from boardsim.games.parks.positions.payments import token_key
from boardsim.games.parks.records import Move, View
from boardsim.games.parks.rules.prices import this_season
from boardsim.kit import Clicks, english

_PARK_OR_GEAR = "Visit or reserve a park, or buy gear."
_PROMPTS: dict[int, str] = {
    Step.TRAIL_END: f"At the trail end. {_PARK_OR_GEAR}",
    Step.LOOKOUT: f"At the Lookout. {_PARK_OR_GEAR}",
    Step.VISTA: "At the Vista. Draw a canteen, or take the camera and a photo.",
    Step.RIVER: "At the River. Choose a site to copy.",
    Step.YIELD: "Choose what the site gives.",
    Step.SWAP: "Swap a token for a wildlife.",
    Step.GIVE: "Put a trade together.",
    Step.GIVE_AGAIN: "You may trade once more.",
    Step.TAKE: "Choose what to take in return.",
    Step.RESERVE: "Reserve a park.",
    Step.SWAP_OR_RESERVE: "Swap a token for a wildlife, or reserve a park.",
    Step.DROP_YEAR: "Give up one of your year cards.",
    Step.DROP_CARD: "Give up a year card or a piece of gear.",
    Step.TAKE_CARD: "Take a piece of gear or a year card.",
    Step.TAKE_GEAR: "Take a piece of gear.",
    Step.DISCARD: "You are over the limit. Choose what to discard.",
    Step.INSTANT: "You may use the park's instant action.",
    Step.PARK_PASS: "Your Park Pass lets you visit another park.",
    Step.CAMP_AGAIN: "You may use the campsite again.",
    Step.SPARE_PHOTO: "You may take a photo.",
    Step.EXTRAS: "Before your turn ends, you may use a canteen or your gear.",
}


def prompt(view: View, names: Names) -> str:
    if view.step == Step.PAY:
        return f"Choose how to pay {card_text.amounts(view.owed, card_text.ICON_WORDS)}."
    if view.step == Step.WALK:
        return _prompt_to_walk(view)
    return _PROMPTS[view.step]


def _prompt_to_walk(view: View) -> str:
    rear, front = view.me.hikers
    has_a_tent_ahead = any(view.trail[place].tent for place in range(rear + 1, view.end))
    words = "Choose an outlined site or tent." if has_a_tent_ahead else "Choose an outlined site."
    if rear < front < view.end:
        words += " Where both hikers could go, the front one does, unless you choose the rear one first."
    if not view.me.campfire:
        words += " Your campfire is out, so you cannot share a site."
    return words


def clicks(view: View, move: Move, names: Names) -> Clicks:
    kind = move.kind
    note = "; ".join(filter(None, [_costs(view, move), _brings(view, move)]))
    card = "top" if move.card == TOP else move.card
    if kind in (Kind.WALK, Kind.CAMP):
        return _walk(view, move, note)
    if kind == Kind.VISIT:
        return Clicks((f"park-{card}",), "visit", note)
    if kind == Kind.RESERVE:
        return Clicks(("park-top",), "reserve", note) if move.card == TOP else Clicks((f"reserve-{card}",), note=note)
    if kind in (Kind.BUY, Kind.TAKE_GEAR):
        return Clicks((f"gear-{card}",), _price(move) or "free", note)
    if kind == Kind.COPY:
        return Clicks((f"site-{move.target}",), "copy", note)
    return Clicks(*_own_piece(view, move), note=note)


def _walk(view: View, move: Move, note: str) -> Clicks:
    """Where both hikers could go, the front one does, unless the rear one is clicked first."""
    site = f"site-{move.target}"
    front = view.me.hikers[1]
    front_could_go = front < move.target or (front == move.target and view.me.has_tent)
    hiker = (f"hiker-{move.origin}",) if move.origin < front and front_could_go else ()
    if move.kind == Kind.CAMP:
        return Clicks((*hiker, f"tent-{move.target}", f"campsite-{move.card}"), note=note, trace=site)
    return Clicks((*hiker, site), "uses fire" if move.campfire else "", note, trace=site)


def _own_piece(view: View, move: Move) -> tuple[tuple[str, ...], str]:
    """Returns the part among a player's own things that makes a move, and its badge. Most moves have none."""
    if move.kind in (Kind.FILL, Kind.BOTTLE):
        return (f"canteen-{view.seat - 1}-{move.card}",), "fill"
    if move.kind == Kind.DROP_YEAR:
        return (f"year-{view.seat - 1}-{move.card}",), "give up"
    if move.kind == Kind.DROP_GEAR:
        return (f"own-gear-{view.seat - 1}-{move.card}",), "give up"
    if move.kind in (Kind.SWAP, Kind.PAY, Kind.DISCARD):
        return (token_key(view.seat - 1, move.token),), Kind(move.kind).name.lower()
    return (), ""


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
        standing_in = "other tokens" if view.me.substitutes and move.kind == Kind.VISIT else "your wildlife"
        return f"costs {price}, with {standing_in} standing in"
    return f"costs {price}"


def _brings(view: View, move: Move) -> str:
    if move.kind == Kind.DROP_YEAR:
        return f"it {card_text.year_effect(view.rules.years[move.card])}"
    if move.kind in (Kind.BUY, Kind.TAKE_GEAR, Kind.DROP_GEAR) and move.card != TOP:
        return card_text.gear_effect(view.rules.gear[move.card])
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


def news(before: View, after: View, names: Names) -> str:
    if after.season == before.season:
        return ""
    return f"Season {after.season} begins, with a new trail: {card_text.season_effect(this_season(after))}."
