"""Handles the moment between landing on a site and doing its action, when weather water may fill a canteen.

A hiker may stop at a site only if it can take the site's action, and a canteen's effect may bring or use up the tokens
for that. So the site's step waits on the stack under the canteen's, and each of the canteen's choices is offered only
if the site's action can still follow. The checks here find that out by playing the choices on an `Outlook`.
"""

from typing import NamedTuple

import numpy as np

from boardsim.games.parks.enums import NONE, RESOURCES, TOKENS, TOP, Canteen, Deck, Lodge, Season, Site, Step, Token
from boardsim.games.parks.records import State, Task
from boardsim.games.parks.rules import feasibility
from boardsim.games.parks.rules.prices import Five, plus, this_season, token_on
from boardsim.games.parks.rules.transfers import mover
from boardsim.games.parks.state import DISPLAY
from boardsim.kit import seldom

# The step that is the action of each site, from the Vista to the River.
SITE_STEPS = (int(Step.VISTA), int(Step.SWAP), int(Step.GIVE), int(Step.LOOKOUT), int(Step.RIVER))
SITE_OF_STEP = np.array([Site.VISTA + SITE_STEPS.index(step) if step in SITE_STEPS else NONE for step in Step])
# The `count` of a site's task if a canteen may be filled before it. The same step from the River or a canteen has 0.
JUST_LANDED = 1


class Outlook(NamedTuple):
    """Holds the tokens as they would be after some choices, and the site that the mover must still be able to use."""

    purse: Five
    supply: Five
    trigger: int  # the token whose gain would still bring the season's bonus, or NONE
    site: int  # whose action must stay possible, or NONE
    left: int  # the place that the hiker is about to leave, or NONE once it has


def outlook_for(state: State, site: int, left: int) -> Outlook:
    season = this_season(state)
    trigger = season.trigger if season.kind == Season.ON_GAIN and not state.bonus_taken else NONE
    return Outlook(feasibility.purse_of(state), feasibility.supply_of(state), trigger, site, left)


@seldom
def present_outlook(state: State) -> Outlook:
    """Returns the outlook for the site whose action is waiting for a canteen's effect to end, if there is one."""
    site = NONE
    for index in range(state.task_count - 1):
        site = max(site, SITE_OF_STEP[state.tasks[index].step])
    return outlook_for(state, site, NONE)


def has_just_landed(task: Task) -> bool:
    return task.count == JUST_LANDED and SITE_OF_STEP[task.step] != NONE


# ---- tokens changing hands, as `transfers` would move them


def _with_tokens(outlook: Outlook, purse: Five, supply: Five, trigger: int) -> Outlook:
    return Outlook(purse, supply, trigger, outlook.site, outlook.left)


def _spent(outlook: Outlook, token: int) -> Outlook:
    """Returns the outlook after one token has gone back to the supply."""
    return _with_tokens(outlook, plus(outlook.purse, token, -1), plus(outlook.supply, token, 1), outlook.trigger)


@seldom
def _received(state: State, outlook: Outlook, token: int, amount: int, *, from_supply: bool) -> Outlook:
    """Returns the outlook after the mover has gained some of a token, and the season's bonus if that earns it."""
    purse, supply, trigger = outlook.purse, outlook.supply, outlook.trigger
    if from_supply:
        amount = min(amount, supply[token])
        supply = plus(supply, token, -amount)
    purse = plus(purse, token, amount)
    if amount > 0 and token != NONE and token == trigger:
        trigger = NONE
        bonus = this_season(state).token
        bonus_amount = min(1, supply[bonus])
        purse = plus(purse, bonus, bonus_amount)
        supply = plus(supply, bonus, -bonus_amount)
    return _with_tokens(outlook, purse, supply, trigger)


# ---- the site


@seldom
def is_ready(state: State, outlook: Outlook) -> bool:
    """Says whether the outlook's site can be used with the outlook's tokens. With no site waiting, it says yes."""
    if outlook.site != Site.RIVER:
        return outlook.site == NONE or feasibility.can_act(state, outlook.site, outlook.purse, outlook.supply)
    for place in range(1, state.end):
        for token in (Token.WATER, Token.WILDLIFE):
            if feasibility.can_copy(state, place, outlook.purse, outlook.supply, token, outlook.left):
                return True
    return False


def can_enter(state: State, place: int, left: int) -> bool:
    """Says whether a hiker from `left` could take the action at `place`, if need be after filling a canteen."""
    spot = state.trail[place]
    player = mover(state)
    outlook = _received(state, outlook_for(state, spot.site, left), spot.weather, 1, from_supply=False)
    if is_ready(state, outlook):
        return True
    if spot.site >= Site.VISTA and outlook.purse[Token.WATER] > player.tokens[Token.WATER]:
        for index in range(player.canteen_count):
            if can_fill(state, outlook, index):
                return True
    return False


# ---- canteens and their choices. Each check allows a choice only if the site's action can still follow it.


@seldom
def can_fill(state: State, outlook: Outlook, index: int) -> bool:
    """Says whether a canteen can be filled with fresh water from the outlook's purse."""
    if mover(state).filled[index]:
        return False
    card = state.rules.canteens[mover(state).canteens[index]]
    outlook = _with_tokens(outlook, plus(outlook.purse, Token.WATER, -1), outlook.supply, outlook.trigger)
    if card.kind == Canteen.GAIN:
        for token in range(TOKENS):
            outlook = _received(state, outlook, token, card.gain[token], from_supply=True)
        return is_ready(state, outlook)
    if card.kind == Canteen.EXCHANGE:
        for first in range(RESOURCES):
            for second in range(NONE, first + 1):
                if can_give(state, outlook, first, second, trades_again=state.rules.lodge == Lodge.TWICE):
                    return True
        return False
    for slot in range(DISPLAY + 1):
        if can_reserve(state, outlook, reservable_park(state, slot)):
            return True
    return swappable_tokens(state, outlook) != 0


@seldom
def can_give(state: State, outlook: Outlook, first: int, second: int, *, trades_again: bool) -> bool:
    """Says whether tokens can be paid into a trade. `second` is NONE for a single token."""
    if not feasibility.can_give(state, outlook.purse, outlook.supply, first, second):
        return False
    outlook = _spent(outlook, first)
    given = 1 << first
    count = 1
    if second != NONE:
        outlook = _spent(outlook, second)
        given |= 1 << second
        count = 2
    return outlook.site == NONE or takeable_tokens(state, outlook, given, count, trades_again=trades_again) != 0


@seldom
def takeable_tokens(state: State, outlook: Outlook, given: int, count: int, *, trades_again: bool) -> int:
    """Returns a bit for each token that can be the next of `count` to come out of a trade.

    `given` has a bit for each kind that went in. With `trades_again`, a second trade of one token may follow.
    """
    tokens = feasibility.takeable_tokens(outlook.supply, given)
    for token in range(RESOURCES):
        if outlook.site != NONE and tokens >> token & 1:
            then = _received(state, outlook, token, 1, from_supply=True)
            if count > 1 and feasibility.takeable_tokens(then.supply, given):
                works = _can_take_last(state, then, given)
            else:
                works = is_ready(state, then) or (trades_again and _can_trade_last(state, then))
            if not works:
                tokens -= 1 << token
    return tokens


@seldom
def _can_take_last(state: State, outlook: Outlook, given: int) -> bool:
    """Says whether some last token out of a trade makes the site's action possible."""
    tokens = feasibility.takeable_tokens(outlook.supply, given)
    for token in range(RESOURCES):
        if tokens >> token & 1 and is_ready(state, _received(state, outlook, token, 1, from_supply=True)):
            return True
    return False


def _can_trade_last(state: State, outlook: Outlook) -> bool:
    """Says whether some last trade of one token for another makes the site's action possible."""
    for token in range(RESOURCES):
        if outlook.purse[token] > 0 and _can_take_last(state, _spent(outlook, token), 1 << token):
            return True
    return False


@seldom
def swappable_tokens(state: State, outlook: Outlook) -> int:
    """Returns a bit for each token that can become a wildlife."""
    tokens = 0
    for token in range(RESOURCES):
        if outlook.purse[token] > 0 and outlook.supply[Token.WILDLIFE] > 0:
            then = _received(state, _spent(outlook, token), Token.WILDLIFE, 1, from_supply=True)
            if is_ready(state, then):
                tokens |= 1 << token
    return tokens


def reservable_park(state: State, slot: int) -> int:
    """Returns the park in a slot: the displayed ones, then the deck's TOP. It is NONE where there is no card."""
    if slot < DISPLAY:
        return state.park_display[slot]
    return TOP if state.deck_sizes[Deck.PARKS] > 0 else NONE


@seldom
def can_reserve(state: State, outlook: Outlook, park: int) -> bool:
    if park == NONE:
        return False
    token = token_on(state, park)
    then = _received(state, outlook, token, 1, from_supply=False)
    if _parks_left(state) > 1 or outlook.site < Site.LOOKOUT:
        return is_ready(state, then)
    # The last park leaves the Lookout nothing to reserve, also when the River copies it.
    if outlook.site == Site.LOOKOUT:
        return _can_visit_or_buy(state, then.purse, token)
    for place in range(1, state.end):
        for fare in (Token.WATER, Token.WILDLIFE):
            if feasibility.can_copy(state, place, then.purse, then.supply, fare, then.left) and (
                state.trail[place].site != Site.LOOKOUT or _can_visit_or_buy(state, plus(then.purse, fare, -1), token)
            ):
                return True
    return False


def _can_visit_or_buy(state: State, purse: Five, token: int) -> bool:
    """Says whether a park can be visited or gear bought, after reserving a park that carried `token`."""
    # The state still has the token on its park, where `can_visit` would count it a second time.
    return feasibility.can_visit(state, plus(purse, token, -1)) or feasibility.can_buy(state, purse)


def _parks_left(state: State) -> int:
    count = state.deck_sizes[Deck.PARKS]
    for slot in range(DISPLAY):
        if state.park_display[slot] != NONE:
            count += 1
    return count
