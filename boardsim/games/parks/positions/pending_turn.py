"""The `pending` table of a position: the rest of a turn, checked so that play can go on from it."""

from boardsim.games.parks.card_tables import Names, words
from boardsim.games.parks.enums import NONE, Deck, Instant, Lodge, Site, Step, Token
from boardsim.games.parks.positions.file_keys import TurnForm
from boardsim.games.parks.rules import arrival, feasibility, offers, transfers
from boardsim.games.parks.rules.prices import camp_price
from boardsim.games.parks.state import LAYOUT
from boardsim.kit import BoardsimError, Record, local_record, read_choice, read_number

STEP_TABLES = {
    Step.INSTANT: "parks",
    Step.GET_PARK: "parks",
    Step.GET_GEAR: "gear",
    Step.GET_CAMP: "campsites",
    Step.CAMP_AGAIN: "campsites",
}
_PURCHASES = {Step.GET_PARK, Step.GET_GEAR, Step.GET_PHOTO, Step.GET_CAMP}
_CAN_WAIT = {Step.INSTANT, Step.PARK_PASS, Step.CAMP_AGAIN, Step.SPARE_PHOTO, Step.EXTRAS, Step.DISCARD}
_CANTEEN_CHOICES = {Step.GIVE, Step.TAKE, Step.GIVE_AGAIN, Step.SWAP_OR_RESERVE}
_YEAR_CHOICE = [Step.DROP_YEAR, Step.NEXT_YEAR_CHOICE]
_SEASON_ENDS = ([Step.SPARE_PHOTO, Step.END_SEASON], [Step.PAY, Step.GET_PHOTO, Step.END_SEASON])


def read_turn(form: TurnForm, state: Record, names: Names) -> None:
    for name in form.model_fields_set - {"steps"}:
        setattr(state, name, getattr(form, name))
    for text in reversed(form.steps):
        name, card, count = [*text.split(), "-", "-", "-"][:3]
        step = Step(read_choice(name, words(Step)))
        transfers.push(state, step, _card(state, step, card, names), 0 if count == "-" else read_number(count, 0, 9))
    _check_order(state, [Step(task.step) for task in state.tasks[: state.task_count]][::-1])
    task = state.tasks[state.task_count - 1]
    if task.step == Step.WALK and transfers.mover(state).hikers[0] == state.end:
        raise BoardsimError(f"Player {state.mover + 1} has both hikers home, and so has no turn.")
    if not _is_possible(state, task) or state.fresh_water > transfers.mover(state).tokens[Token.WATER]:
        raise BoardsimError(f"The player cannot carry out {form.steps[0]!r} with what they hold.")


def _card(state: Record, step: Step, word: str, names: Names) -> int:
    if step == Step.YIELD:
        return read_number(word, 0, Site.WATERFALL)
    if step not in STEP_TABLES:
        return NONE if word == "-" else read_number(word, 0, 15)
    ids, player = getattr(names, STEP_TABLES[step]), transfers.mover(state)
    if step == Step.INSTANT:
        cards = [park for park in range(len(ids)) if state.rules.parks[park].instant != Instant.NONE]
    elif step == Step.GET_PARK:
        cards = [*state.park_display, *player.reserved[: player.reserved_count]]
    else:
        cards = state.gear_display if step == Step.GET_GEAR else state.campsites
    return read_choice(word, {ids[card]: card for card in cards if card != NONE})


def _check_order(state: Record, steps: list[Step]) -> None:
    hikers = 2 * state.players
    if steps == _YEAR_CHOICE:
        if state.season > 1 or state.trail[0].hikers < hikers:
            raise BoardsimError("Year cards are chosen before the first turn.")
    elif steps in _SEASON_ENDS:
        if state.trail[state.end].hikers < hikers:
            raise BoardsimError("A season ends only when every hiker is home.")
    elif steps != [Step.WALK] and not _is_rest_of_turn(state, steps):
        raise BoardsimError(
            "steps must begin with a decision and go on to end_turn, with only optional steps and discard between."
            " pay is followed by what it pays for."
        )


def _is_rest_of_turn(state: Record, steps: list[Step]) -> bool:
    if len(steps) < 2 or steps[-1] != Step.END_TURN:
        return False
    if steps[0] == Step.PAY:
        return steps[1] in _PURCHASES and {*steps[2:-1]} <= _CAN_WAIT
    first, *waiting = steps[:-1]
    if Step.GIVE_AGAIN in steps and state.rules.lodge != Lodge.TWICE:
        return False
    if steps[:2] == [Step.TAKE, Step.GIVE_AGAIN]:
        del waiting[0]
    task, next_task = state.tasks[state.task_count - 1], state.tasks[len(waiting)]
    is_canteens = first in _CANTEEN_CHOICES and task.count <= (2 if first == Step.TAKE else 0)
    if is_canteens and arrival.has_just_landed(next_task):
        del waiting[0]
    return (Step.WALK < first < Step.GET_PARK or first == Step.GIVE_AGAIN) and {*waiting} <= _CAN_WAIT


def _is_possible(state: Record, task: Record) -> bool:
    """Says whether play could have reached a step. `has_choice` takes most on trust, as a move has checked them."""
    step, player, purse, supply = (
        task.step,
        transfers.mover(state),
        feasibility.purse_of(state),
        feasibility.supply_of(state),
    )
    if arrival.has_just_landed(task) or arrival.present_outlook(state).site != NONE:
        menu = local_record(LAYOUT.menu)
        offers.offer(state, menu)
        return menu.count > 0 and feasibility.has_choice(state, task)
    sites = {Step.VISTA: Site.VISTA, Step.SWAP: Site.WILDLIFE, Step.GIVE: Site.LODGE}
    if step in sites:
        return feasibility.can_act(state, sites[step], purse, supply)
    if step == Step.RIVER:
        payments = [(place, token) for place in range(1, state.end) for token in (Token.WATER, Token.WILDLIFE)]
        return any(feasibility.can_copy(state, place, purse, supply, token, NONE) for place, token in payments)
    if step == Step.SWAP_OR_RESERVE:
        return feasibility.can_swap(purse, supply) or feasibility.can_reserve(state)
    if step == Step.DROP_CARD:
        return task.count == 0 and player.gear_count + player.year_count > 0
    if step in (Step.TAKE_CARD, Step.TAKE_GEAR):
        return feasibility.any_gear_left(state) or (step == Step.TAKE_CARD and state.deck_sizes[Deck.YEARS] > 0)
    if step == Step.PAY:
        return _can_finish_paying(state, state.tasks[state.task_count - 2])
    return feasibility.has_choice(state, task)


def _can_finish_paying(state: Record, purchase: Record) -> bool:
    if purchase.step == Step.GET_PHOTO and state.photos_left == 0:
        return False
    if purchase.step == Step.GET_CAMP:
        prices = state.rules.campsites[purchase.card].pay, camp_price(state, transfers.mover(state), purchase.card)
        if all((state.owed > price).any() for price in prices):
            return False
    return feasibility.next_icon(state) != NONE and feasibility.can_pay_what_is_owed(state)
