"""Questions that a strategy can ask of a view."""

from boardsim.games.parks.enums import NONE, Step, Token
from boardsim.games.parks.records import Move, Player, View
from boardsim.games.parks.rules import feasibility, prices, scoring
from boardsim.games.parks.rules.prices import Five, five
from boardsim.games.parks.state import DISPLAY, SEASONS


def open_parks(view: View) -> list[int]:
    """The parks that you could visit if you could pay: those on display and those that you have reserved."""
    parks = [feasibility.open_park(view, view.me, index) for index in range(DISPLAY + view.me.reserved_count)]
    return [park for park in parks if park != NONE]


def price(view: View, park: int) -> Five:
    """What a park costs you after discounts: sun, water, forest, mountain, any."""
    return prices.park_price(view, view.me, _checked_card(park))


def lacking(view: View, park: int) -> int:
    """How many more tokens you need for a park, making the best use of wildlife and gear. 0 if you can pay."""
    return prices.park_shortfall(view, view.me, five(view.me.tokens), _checked_card(park))


def lacking_after(view: View, move: Move, park: int) -> int:
    """The same, once you have the tokens that `move` gains and have lost those that it names."""
    return prices.park_shortfall(view, view.me, purse_after(view, move), _checked_card(park))


def lacking_of(view: View, park: int, token: int) -> int:
    """How many more of one resource a park's price names than you hold."""
    return max(price(view, park)[token] - view.me.tokens[token], 0) if token != Token.WILDLIFE else 0


def purse_after(view: View, move: Move) -> Five:
    """Returns your tokens, with those that a move gains and without those that it names as its price."""
    held, gain, pay = view.me.tokens, move.gain, move.pay
    return (
        held[0] + gain[0] - pay[0],
        held[1] + gain[1] - pay[1],
        held[2] + gain[2] - pay[2],
        held[3] + gain[3] - pay[3],
        held[4] + gain[4] - pay[4],
    )


def can_substitute(player: Player, token: int, icon: int) -> bool:
    """A player's gear lets `token` pay for `icon` on a park."""
    return player.substitutes & prices.substitution(token, icon) != 0


def year_points(view: View) -> int:
    """What your year cards would score now."""
    return scoring.points_of_years(view, view.me, view.years)


def year_progress(view: View, year: int) -> int:
    """How much you have of what a year card counts."""
    return scoring.progress(view.me, view.rules.years[_checked_card(year)])


def arrivals_left(view: View) -> int:
    """Trail-end actions that you still have, counting one that you are choosing now."""
    arrivals = 2 * (SEASONS - view.season) + hikers_on_the_way(view, view.me)
    return arrivals + 1 if view.step == Step.TRAIL_END else arrivals


def hikers_on_the_way(view: View, player: Player) -> int:
    """Counts a player's hikers that have not reached the trail end."""
    return int(player.hikers[0] < view.end) + int(player.hikers[1] < view.end)


def _checked_card(card: int) -> int:
    if card < 0:
        raise IndexError("that is no card, but a gap (-1) or the top of a deck (-2)")
    return card
