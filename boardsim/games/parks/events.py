"""What a player can see happen after a move. The judge gives these as its reasons."""

from collections.abc import Callable

from boardsim.games.parks import card_text
from boardsim.games.parks.advantages import seats_that_can_pay
from boardsim.games.parks.card_names import titles
from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import NONE, Step
from boardsim.games.parks.players.helpers import open_parks
from boardsim.games.parks.records import State
from boardsim.games.parks.rules import feasibility, scoring
from boardsim.games.parks.rules.prices import five, park_shortfall
from boardsim.games.parks.rules.transfers import count_of
from boardsim.kit import Event, english

# ---- when


def _is_a_new_season(now: State) -> bool:
    """Says whether nobody has left the trailhead yet."""
    return now.trail[0].hikers == 2 * now.players


def _by_the_end_of(season: int, now: State) -> bool:
    """The move that ends a season also begins the next, so that one's first moment still counts."""
    return now.season <= season or (now.season == season + 1 and _is_a_new_season(now))


def _is_your_step(start: State, now: State, step: int) -> bool:
    is_yours = now.mover == start.mover and not now.over and now.season == start.season
    return is_yours and now.tasks[now.task_count - 1].step == step


def _points_gained(start: State, now: State) -> int:
    before, after = start.seats[start.mover], now.seats[start.mover]
    return after.park_points + after.photos - before.park_points - before.photos


# ---- what


def you_visit(start: State, now: State, park: int) -> bool:
    return _by_the_end_of(start.season, now) and now.visited_by[park] == start.mover + 1


def you_visit_parks(start: State, now: State, parks: int) -> bool:
    visited = now.seats[start.mover].parks - start.seats[start.mover].parks
    return _by_the_end_of(start.season, now) and visited >= parks


def you_visit_a_park_worth(start: State, now: State, points: int) -> bool:
    if not _by_the_end_of(start.season, now):
        return False
    before, after = start.seats[start.mover], now.seats[start.mover]
    for worth in range(points, len(after.parks_worth)):  # noqa: SIM110  # compiled code has no generators
        if after.parks_worth[worth] > before.parks_worth[worth]:
            return True
    return False


def year_card_scores(start: State, now: State, year: int) -> bool:
    me = now.seats[start.mover]
    if not now.over or count_of(now.year_hands[start.mover][: me.year_count], year) == 0:
        return False
    return scoring.card_points(me, now.rules.years[year]) > 0


def you_score(start: State, now: State, points: int) -> bool:
    return _by_the_end_of(start.season, now) and _points_gained(start, now) >= points


def you_get_gear(start: State, now: State, gear: int) -> bool:
    before, after = start.seats[start.mover], now.seats[start.mover]
    if not _by_the_end_of(start.season, now):
        return False
    return count_of(after.gear[: after.gear_count], gear) > count_of(before.gear[: before.gear_count], gear)


def you_can_afford_no_park(start: State, now: State) -> bool:
    """It is no reason where the choice is whether to visit one now: who does not has the tokens left for later."""
    if _is_your_step(start, start, Step.TRAIL_END) or _is_your_step(start, start, Step.LOOKOUT):
        return False
    if not _is_your_step(start, now, Step.TRAIL_END):
        return False
    return not feasibility.can_visit(now, feasibility.purse_of(now))


def you_must_discard(start: State, now: State) -> bool:
    return _is_your_step(start, now, Step.DISCARD)


def rival_visits(start: State, now: State, park: int) -> bool:
    visitor = now.visited_by[park]
    return _by_the_end_of(start.season, now) and visitor > 0 and visitor != start.mover + 1


def you_take_photos(start: State, now: State, photos: int) -> bool:
    taken = now.seats[start.mover].photos - start.seats[start.mover].photos
    return _by_the_end_of(start.season, now) and taken >= photos


def you_gain_a_year_card(start: State, now: State) -> bool:
    has_more = now.seats[start.mover].year_count > start.seats[start.mover].year_count
    return _by_the_end_of(start.season, now) and has_more


def you_visit_in_the_end(start: State, now: State, park: int) -> bool:
    return now.visited_by[park] == start.mover + 1


def you_score_by_next_season(start: State, now: State, points: int) -> bool:
    is_in_time = start.season < now.season and _by_the_end_of(start.season + 1, now)
    return is_in_time and _points_gained(start, now) >= points


# ---- about which cards or amounts


def _open_parks(view: State, names: Names) -> dict[int, str]:
    """Names each with what the player lacks for it, which shows what the tokens of a move are for."""
    return {park: f"{titles(names, 'parks')[park]} ({_what_it_takes(view, park)})" for park in open_parks(view)}


def _shortfall(view: State, park: int) -> int:
    return park_shortfall(view, view.me, five(view.me.tokens), park)


def _what_it_takes(view: State, park: int) -> str:
    card, short = view.rules.parks[park], _shortfall(view, park)
    lacking = f"you are {english.count(short, 'token')} short" if short else "you can pay that now"
    rivals = seats_that_can_pay(view, park)
    race = f"; {english.numbered('seat', rivals)} can pay for it" if rivals else ""
    return f"{english.count(card.points, 'point')} for {card_text.park_price(card)}; {lacking}{race}"


def _displayed_parks(view: State, names: Names) -> dict[int, str]:
    return {park: titles(names, "parks")[park] for park in view.park_display if park != NONE}


def _displayed_gear(view: State, names: Names) -> dict[int, str]:
    return {gear: titles(names, "gear")[gear] for gear in view.gear_display if gear != NONE}


def _own_year_cards(view: State, names: Names) -> dict[int, str]:
    return {year: titles(names, "years")[year] for year in view.years[: view.me.year_count]}


def _at_least(noun: str, amounts: range) -> Callable[[State, Names], dict[int, str]]:
    return lambda view, names: {amount: f"at least {english.count(amount, noun)}" for amount in amounts}


def _park_points(view: State, names: Names) -> dict[int, str]:
    return {points: f"at least {points} points" for points in range(3, 6)}


EVENTS = (
    Event(you_visit, "you visit {} this season", cases=_open_parks),
    Event(you_can_afford_no_park, "a hiker of yours gets home this season unable to pay for any park", is_good=False),
    Event(year_card_scores, "your year card {} scores", cases=_own_year_cards),
    Event(you_visit_parks, "you go on to visit {} this season", cases=_at_least("park", range(1, 6))),
    Event(you_visit_a_park_worth, "you visit a park worth {} this season", cases=_park_points),
    Event(you_visit_in_the_end, "you visit {} before the game ends", cases=_open_parks),
    Event(you_must_discard, "you go over the token limit before the season ends, and must discard", is_good=False),
    Event(you_take_photos, "you go on to take {} this season", cases=_at_least("photo", range(1, 5))),
    Event(you_get_gear, "you get {} this season", cases=_displayed_gear),
    Event(you_gain_a_year_card, "you go on to draw another year card this season"),
    Event(you_score, "parks and photos bring you {} this season", cases=_at_least("point", range(1, 19))),
    Event(rival_visits, "a rival visits {} this season", is_good=False, cases=_displayed_parks),
    Event(
        you_score_by_next_season,
        "parks and photos bring you {} by the end of the next season",
        cases=_at_least("point", range(4, 31, 2)),
    ),
)
