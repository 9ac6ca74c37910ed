"""What each move does, and what follows by itself until the next decision."""

from boardsim.games.parks.enums import (
    ANY,
    NONE,
    RESOURCES,
    TOP,
    Campsite,
    Canteen,
    Deck,
    Gear,
    Instant,
    Kind,
    Lodge,
    Site,
    Step,
    Token,
)
from boardsim.games.parks.records import Move, State
from boardsim.games.parks.rules import arrival, feasibility, seasons, transfers
from boardsim.games.parks.rules.prices import Five, camp_price, five
from boardsim.games.parks.rules.transfers import ask, charge, mover, push
from boardsim.games.parks.state import CAMPSITES, DISPLAY
from boardsim.kit import count_bits, lowest_bit, seldom


def apply(state: State, move: Move) -> None:
    """Makes a move, and plays on to the next decision."""
    task = state.tasks[state.task_count - 1]
    step, card, count = task.step, task.card, task.count
    kind = move.kind
    # The first four leave their step open: there may be more to pay, discard or fill.
    if kind == Kind.PAY:
        _pay(state, move.token)
    elif kind == Kind.DISCARD:
        transfers.spend(state, move.token, 1)
    elif kind == Kind.FILL or kind == Kind.BOTTLE:
        _fill(state, move.card, by_bottle=kind == Kind.BOTTLE)
    elif kind == Kind.PHOTO and step == Step.EXTRAS:
        state.lenses -= 1
        _buy(state, Step.GET_PHOTO, NONE, 0, _price(move))
    else:
        state.task_count -= 1
        if kind == Kind.WALK or kind == Kind.CAMP:
            _walk(state, move)
        elif kind == Kind.TAKE:
            transfers.gain(state, move.token, 1)
            if count > 1:
                push(state, Step.TAKE, card, count - 1)
        elif kind == Kind.CAMPSITE:
            _camp(state, move.card, count if step == Step.CAMP_AGAIN else 0)
        elif kind >= Kind.DROP_YEAR:  # dropping or taking a card, or DONE
            _swap_card(state, move, step)
        else:
            _act(state, move, step)
    carry_on(state)


def carry_on(state: State) -> None:
    """Works through the stack of tasks until someone has a choice."""
    while not (state.over or state.halted):
        task = state.tasks[state.task_count - 1]
        if task.step == Step.PAY:
            if feasibility.next_icon(state) == NONE:
                state.task_count -= 1
                continue
            tokens = feasibility.payable_tokens(state)
            if count_bits(tokens) != 1:
                break
            _pay(state, lowest_bit(tokens))  # there is only one way to pay this icon
        elif Step.GET_PARK <= task.step <= Step.END_SEASON:
            state.task_count -= 1
            _resolve(state, task.step, task.card, task.count)
        elif feasibility.has_choice(state, task):
            break
        else:
            state.task_count -= 1


def _resolve(state: State, step: int, card: int, count: int) -> None:
    """Carries out a step that needs no decision."""
    if step == Step.END_TURN:
        seasons.end_turn(state)
    elif step == Step.GET_PARK:
        _get_park(state, card)
    elif step == Step.GET_GEAR:
        _get_gear(state, card)
    elif step == Step.GET_PHOTO:
        _get_photo(state, with_camera=count > 0)
    elif step == Step.GET_CAMP:
        _get_camp(state, card, count)
    elif step == Step.NEXT_YEAR_CHOICE:
        seasons.next_year_choice(state)
    else:
        seasons.end_season(state)


# ---- paying


def _price(move: Move) -> Five:
    return move.pay[0], move.pay[1], move.pay[2], move.pay[3], move.pay_any


def _buy(state: State, step: int, card: int, count: int, price: Five) -> None:
    """Has the mover pay a price, and then get what `step` brings."""
    push(state, step, card, count)
    charge(state, price)


def _pay(state: State, token: int) -> None:
    icon = feasibility.next_icon(state)
    state.owed[icon] -= feasibility.covered_by(state, token, icon)
    transfers.spend(state, token, 1)


# ---- the trail


def _walk(state: State, move: Move) -> None:
    player = mover(state)
    spot = state.trail[move.target]
    other_hiker = player.hikers[0] + player.hikers[1] - move.origin
    player.hikers[0] = min(other_hiker, move.target)
    player.hikers[1] = max(other_hiker, move.target)
    state.trail[move.origin].hikers -= 1
    spot.hikers += 1
    player.campfire = (player.campfire and not move.campfire) or spot.site == Site.END
    for step in (Step.END_TURN, Step.DISCARD, Step.EXTRAS):  # every turn ends with these, in reverse order
        ask(state, step)
    if spot.site == Site.END:
        ask(state, Step.TRAIL_END)
        return
    player.stops += 1
    has_other_yield = _ready_gear(state, spot.site)
    if move.kind == Kind.CAMP:
        spot.tent = False
        player.camps += 1
        for slot in range(CAMPSITES):
            state.camp_room[slot] -= 1 if state.campsites[slot] == move.card else 0
        _camp(state, move.card, 0)
        return
    transfers.pick_up(state, spot.weather)
    spot.weather = NONE
    if has_other_yield:
        push(state, Step.YIELD, spot.site, 0)
    else:
        _site_action(state, spot.site, may_fill_first=state.fresh_water > 0)


def _ready_gear(state: State, site: int) -> bool:
    """Counts the mover's bottles and lenses that work at a site, and says whether any gear can replace its yield."""
    has_other_yield = False
    for gear in mover(state).gear[: mover(state).gear_count]:
        card = state.rules.gear[gear]
        if card.site == site:
            if card.kind == Gear.SITE_REPLACE:
                has_other_yield = True
            elif card.kind == Gear.SITE_FREE_FILL:
                state.bottles += 1
            elif card.kind == Gear.SITE_PHOTO:
                state.lens_price = min(card.tokens[ANY], state.lens_price) if state.lenses else card.tokens[ANY]
                state.lenses += 1
    return has_other_yield


def _site_action(state: State, site: int, *, may_fill_first: bool) -> None:
    if site < Site.VISTA:
        transfers.gain_all(state, feasibility.YIELDS[site])
    else:
        push(state, arrival.SITE_STEPS[site - Site.VISTA], NONE, arrival.JUST_LANDED if may_fill_first else 0)


def _act(state: State, move: Move, step: int) -> None:
    """Makes a move that is the action of a site, the trail end, a canteen or an instant."""
    kind = move.kind
    if kind == Kind.VISIT:
        if step == Step.PARK_PASS:
            state.pass_used = True
        transfers.take_park_token(state, move.card)
        _buy(state, Step.GET_PARK, move.card, 0, _price(move))
    elif kind == Kind.RESERVE:
        _reserve(state, move.card, at_trail_end=step == Step.TRAIL_END)
    elif kind == Kind.BUY:
        if step == Step.TRAIL_END and state.early_discounts > 0:
            state.early_discounts -= 1
        mover(state).gear_bought += 1
        _buy(state, Step.GET_GEAR, move.card, 0, _price(move))
    elif kind == Kind.PHOTO:
        _buy(state, Step.GET_PHOTO, NONE, 1 if move.camera else 0, _price(move))
    elif kind == Kind.CANTEEN:
        transfers.draw_canteen(state)
    elif kind == Kind.GIVE:
        _give(state, move, step)
    elif kind == Kind.INSTANT:
        _instant(state, move)
    else:  # a swap, a copy or a yield
        if move.token != NONE:
            transfers.spend(state, move.token, 1)
        if kind == Kind.COPY:
            _site_action(state, move.site, may_fill_first=False)
        else:
            transfers.gain_all(state, five(move.gain))


def _give(state: State, move: Move, step: int) -> None:
    """Pays tokens into a Lodge trade, and has the mover take as many out."""
    if step == Step.GIVE and state.rules.lodge == Lodge.TWICE:
        ask(state, Step.GIVE_AGAIN)
    kinds_given = count = 0
    for token in range(RESOURCES):
        transfers.spend(state, token, move.pay[token])
        count += move.pay[token]
        if move.pay[token] > 0:
            kinds_given |= 1 << token
    push(state, Step.TAKE, kinds_given, count)


def _fill(state: State, canteen: int, *, by_bottle: bool) -> None:
    player = mover(state)
    card = state.rules.canteens[canteen]
    index = 0
    while player.canteens[index] != canteen or player.filled[index]:
        index += 1
    player.filled[index] = True
    if by_bottle:
        state.bottles -= 1
        state.supply[Token.WATER] -= 1
    else:
        state.fresh_water -= 1
        player.tokens[Token.WATER] -= 1
    if card.kind == Canteen.GAIN:
        transfers.gain_all(state, five(card.gain))
    else:
        ask(state, Step.GIVE if card.kind == Canteen.EXCHANGE else Step.SWAP_OR_RESERVE)


def _get_photo(state: State, *, with_camera: bool) -> None:
    mover(state).photos += 1
    state.photos_left -= 1
    if with_camera:
        transfers.take_camera(state)


# ---- parks and gear


def _reserve(state: State, park: int, *, at_trail_end: bool) -> None:
    player = mover(state)
    if at_trail_end and not state.marker_taken:
        state.marker_taken = True
        for seat in range(state.players):
            state.seats[seat].has_marker = seat == state.mover
    transfers.take_park_token(state, park)
    park = transfers.take_card(state, state.park_display, Deck.PARKS, park)
    if park != NONE:
        player.reserved[player.reserved_count] = park
        player.reserved_count += 1
        player.reservations += 1


def _get_park(state: State, park: int) -> None:
    player = mover(state)
    if transfers.count_of(state.park_display, park):
        transfers.take_card(state, state.park_display, Deck.PARKS, park)
    else:
        player.reserved_count = transfers.remove(player.reserved, player.reserved_count, park)
    transfers.add_park(state, state.mover, park)
    if state.tasks[state.task_count - 1].step != Step.PARK_PASS:
        ask(state, Step.PARK_PASS)
    if state.rules.parks[park].instant != Instant.NONE:
        push(state, Step.INSTANT, park, 0)


def _instant(state: State, move: Move) -> None:
    instant = state.rules.parks[move.card].instant
    if instant == Instant.GAIN:
        transfers.gain_all(state, five(move.gain))
    elif instant == Instant.PHOTO:
        _buy(state, Step.GET_PHOTO, NONE, 0, _price(move))
    elif instant == Instant.TAKE_CAMERA:
        transfers.take_camera(state)
    elif instant == Instant.DRAW_YEAR_CARD:
        transfers.draw_year(state, state.mover)
    else:
        push(state, Step.GET_GEAR, TOP, 0)


def _get_gear(state: State, gear: int) -> None:
    gear = transfers.take_card(state, state.gear_display, Deck.GEAR, gear)
    if gear != NONE:
        transfers.add_gear(state, mover(state), gear)
        if state.rules.gear[gear].draws_canteen:
            transfers.draw_canteen(state)
        if state.rules.gear[gear].offers_photo:
            ask(state, Step.SPARE_PHOTO)


def _swap_card(state: State, move: Move, step: int) -> None:
    player = mover(state)
    if move.kind == Kind.DROP_YEAR:
        player.year_count = transfers.remove(state.year_hands[state.mover], player.year_count, move.card)
        transfers.put_under(state, Deck.YEARS, move.card)
    elif move.kind == Kind.DROP_GEAR:
        player.gear_count = transfers.remove(player.gear, player.gear_count, move.card)
        transfers.total_up_gear(state, player)
        transfers.put_under(state, Deck.GEAR, move.card)
        _refill_gear(state)
    elif move.kind == Kind.TAKE_YEAR:
        transfers.draw_year(state, state.mover)
    elif move.kind == Kind.TAKE_GEAR:
        push(state, Step.GET_GEAR, move.card, 0)
    if step == Step.DROP_CARD:
        ask(state, Step.TAKE_CARD)


# ---- campsites


def _camp(state: State, side: int, times_done: int) -> None:
    _buy(state, Step.GET_CAMP, side, times_done + 1, camp_price(state, mover(state), side))


def _get_camp(state: State, side: int, times_done: int) -> None:
    card = state.rules.campsites[side]
    player = mover(state)
    if times_done < card.times:
        push(state, Step.CAMP_AGAIN, side, times_done)
    transfers.gain_all(state, five(card.gain))
    if card.kind == Campsite.PHOTO:
        _get_photo(state, with_camera=False)
    elif card.kind == Campsite.CANTEEN_AND_WATER:
        transfers.draw_canteen(state)
    elif card.kind == Campsite.DRAIN_CANTEENS:
        player.tokens[Token.WATER] += transfers.empty_canteens(player)
    elif card.kind == Campsite.YEAR_DRAW:
        for _ in range(2):
            transfers.draw_year(state, state.mover)
        ask(state, Step.DROP_YEAR)
    elif card.kind == Campsite.SWAP_CARD:
        ask(state, Step.DROP_CARD)
    elif card.kind == Campsite.GEAR_REFRESH:
        _redeal_gear(state)
        ask(state, Step.TAKE_GEAR)
    elif card.kind == Campsite.RESERVE_RELIGHT:
        player.campfire = True
        ask(state, Step.RESERVE)


def _redeal_gear(state: State) -> None:
    for slot in range(DISPLAY):
        if state.gear_display[slot] != NONE:
            transfers.put_under(state, Deck.GEAR, state.gear_display[slot])
            state.gear_display[slot] = NONE
    _refill_gear(state)


@seldom
def _refill_gear(state: State) -> None:
    for slot in range(DISPLAY):
        if state.gear_display[slot] == NONE:
            state.gear_display[slot] = transfers.draw(state, Deck.GEAR)
