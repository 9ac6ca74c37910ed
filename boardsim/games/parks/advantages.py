"""What one turn does at once that another does not. The judge begins its reasons with these."""

from collections.abc import Sequence

from boardsim.games.parks import card_text
from boardsim.games.parks.card_names import titles
from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import Kind, Step, Token
from boardsim.games.parks.players.helpers import hikers_on_the_way, open_parks
from boardsim.games.parks.players.turn_gains import draws_year_card
from boardsim.games.parks.records import Move, Player, State
from boardsim.games.parks.rules import scoring
from boardsim.games.parks.rules.prices import five, park_shortfall
from boardsim.kit import TurnStep, english


def advantages(better: Sequence[TurnStep], worse: Sequence[TurnStep], about: str, names: Names) -> list[str]:
    start = better[0].before
    one, other = _Turn(better), _Turn(worse)
    found = [
        _year_card_kept(start, one, other, names),
        _gear_gained(start, one, other),
        _park_taken_first(start, one, other, names),
        _points(one, other),
        _year_card_gained(one, other),
        _nearer_to_a_park(start, one, other, about, names),
        _campfire(start, one, other),
        _discards(one, other),
        _tokens(one, other),
        _sites_skipped(start, one, other),
        _canteens_filled(one, other),
    ]
    phrases = list(filter(None, found))
    if phrases and (drawback := _drawback(one, other)):
        phrases[0] = f"{drawback}, but {phrases[0]}"
    return phrases


def seats_that_can_pay(state: State, park: int) -> list[int]:
    """Returns the rivals, counted from 1, who hold enough for a displayed park."""
    if park not in list(state.park_display):
        return []
    rivals = [(seat, state.seats[seat]) for seat in range(state.players) if seat != state.seat - 1]
    return [seat + 1 for seat, rival in rivals if park_shortfall(state, rival, five(rival.tokens), park) == 0]


class _Turn:
    """Holds a turn's moves, and its player at the end of them."""

    def __init__(self, steps: Sequence[TurnStep]) -> None:
        self.moves: list[Move] = [step.move for step in steps]
        self.me: Player = steps[-1].after.seats[steps[0].before.mover]
        self.points = sum(move.points for move in self.moves)
        # A player who counts the tokens of the first move would not know of a canteen that is filled after it.
        self.has_untold_steps = any(move.kind in (Kind.FILL, Kind.BOTTLE) for move in self.moves[1:])
        self.draws_a_year_card = any(draws_year_card(step.before, step.move) for step in steps)

    def cards(self, *kinds: Kind) -> list[int]:
        return [move.card for move in self.moves if move.kind in kinds and move.card >= 0]

    def count(self, *kinds: Kind) -> int:
        return sum(move.kind in kinds for move in self.moves)

    def shortfall(self, start: State, park: int) -> int:
        return park_shortfall(start, self.me, five(self.me.tokens), park)


def _drawback(one: _Turn, other: _Turn) -> str:
    """Says what the better turn gives up, where a player would notice that."""
    if other.points > one.points:
        return f"scores {english.count(other.points - one.points, 'point')} less now"
    return "costs your campfire" if one.moves[0].campfire and not other.moves[0].campfire else ""


def _year_card_kept(start: State, one: _Turn, other: _Turn, names: Names) -> str:
    dropped, kept = one.cards(Kind.DROP_YEAR), other.cards(Kind.DROP_YEAR)
    if not (dropped and kept) or dropped == kept:
        return ""

    def told(year: int) -> str:
        card = start.rules.years[year]
        so_far = scoring.progress(start.seats[start.mover], card)
        return f"{titles(names, 'years')[year]} (it {card_text.year_effect(card)}; you have {so_far})"

    return f"keeps {told(kept[0])} in place of {told(dropped[0])}"


def _gear_gained(start: State, one: _Turn, other: _Turn) -> str:
    gained, instead = one.cards(Kind.BUY, Kind.TAKE_GEAR), other.cards(Kind.BUY, Kind.TAKE_GEAR)
    if not gained or gained == instead:
        return ""
    sun = sum(move.pay[Token.SUN] for move in one.moves if move.kind == Kind.BUY)
    price = f"for {sun} sun" if sun else "for free"
    words = f"gets you lasting gear {price} ({card_text.gear_effect(start.rules.gear[gained[0]])})"
    return (
        f"{words}, in place of other gear ({card_text.gear_effect(start.rules.gear[instead[0]])})" if instead else words
    )


def _park_taken_first(start: State, one: _Turn, other: _Turn, names: Names) -> str:
    for park in one.cards(Kind.VISIT, Kind.RESERVE):
        rivals = seats_that_can_pay(start, park)
        if rivals and park not in other.cards(Kind.VISIT, Kind.RESERVE):
            seats = english.numbered("seat", rivals)
            return f"takes {titles(names, 'parks')[park]} while {seats} could pay for it too"
    return ""


def _points(one: _Turn, other: _Turn) -> str:
    own, theirs = one.points, other.points
    if own <= theirs:
        return ""
    return f"scores {english.count(own, 'point')} now" + (f" instead of {theirs}" if theirs else "")


def _year_card_gained(one: _Turn, other: _Turn) -> str:
    is_gained = one.draws_a_year_card and not other.draws_a_year_card
    return "draws a year card (every one that you hold can score)" if is_gained else ""


def _nearer_to_a_park(start: State, one: _Turn, other: _Turn, about: str, names: Names) -> str:
    """Names a park to which the better turn comes nearer: the one that the reason is `about`, or else the nearest."""
    if one.count(Kind.VISIT) or other.count(Kind.VISIT) or other.has_untold_steps:
        return ""
    parks = [park for park in open_parks(start) if titles(names, "parks")[park] == about] or open_parks(start)
    nearer = [park for park in parks if one.shortfall(start, park) < other.shortfall(start, park)]
    if not nearer:
        return ""
    park = min(nearer, key=lambda park: (one.shortfall(start, park), -start.rules.parks[park].points))
    title, own, theirs = titles(names, "parks")[park], one.shortfall(start, park), other.shortfall(start, park)
    if own:
        return f"leaves you {english.count(own, 'token')} short of {title} instead of {theirs}"
    return f"leaves you enough for {title} instead of {english.count(theirs, 'token')} short"


def _campfire(start: State, one: _Turn, other: _Turn) -> str:
    if other.me.campfire or not one.me.campfire or hikers_on_the_way(start, one.me) == 0:
        return ""
    return "spares your campfire" if start.me.campfire else "relights your campfire"


def _discards(one: _Turn, other: _Turn) -> str:
    spared = other.count(Kind.DISCARD) - one.count(Kind.DISCARD)
    return f"spares you discarding {english.count(spared, 'token')}" if spared > 0 else ""


def _tokens(one: _Turn, other: _Turn) -> str:
    if other.has_untold_steps:
        return ""
    more = sum(five(one.me.tokens)) - sum(five(other.me.tokens))
    wildlife = one.me.tokens[Token.WILDLIFE] - other.me.tokens[Token.WILDLIFE]
    if wildlife > 0 and wildlife >= more:
        return f"ends with {wildlife} more wildlife"
    return f"ends with {english.count(more, 'more token')}" if more > 0 else ""


def _sites_skipped(start: State, one: _Turn, other: _Turn) -> str:
    if start.step != Step.WALK:
        return ""
    own, theirs = (max(turn.moves[0].steps - 1, 0) for turn in (one, other))
    if own >= theirs:
        return ""
    return f"skips {english.count(own, 'site') if own else 'no site'} instead of {theirs}"


def _canteens_filled(one: _Turn, other: _Turn) -> str:
    more = one.count(Kind.FILL, Kind.BOTTLE) - other.count(Kind.FILL, Kind.BOTTLE)
    return f"fills {english.count(more, 'more canteen')}" if more > 0 else ""
