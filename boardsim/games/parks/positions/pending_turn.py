"""The `pending` table of a position: the rest of a turn, checked so that play can go on from it."""

from boardsim.games.parks.card_tables import Names, words
from boardsim.games.parks.enums import NONE, Deck, Instant, Lodge, Site, Step, Token
from boardsim.games.parks.positions.file_keys import TurnForm
from boardsim.games.parks.records import State, Task
from boardsim.games.parks.rules import arrival, feasibility, offers, transfers
from boardsim.games.parks.rules.prices import camp_price
from boardsim.games.parks.state import LAYOUT
from boardsim.kit import BoardsimError, local_record, read_choice, read_number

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


def read_turn(form: TurnForm, state: State, names: Names) -> None:
    """Puts a turn's steps on the state's stack, and refuses any that play could not have reached."""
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


def _card(state: State, step: Step, word: str, names: Names) -> int:
    """Reads the `card` of a step's task."""
    if step == Step.YIELD:
        return read_number(word, 0, Site.WATERFALL)
    if step not in STEP_TABLES:
        return NONE if word == "-" else read_number(word, 0, 15)
    ids = getattr(names, STEP_TABLES[step])
    player = transfers.mover(state)
    if step == Step.INSTANT:
        cards = [park for park in range(len(ids)) if state.rules.parks[park].instant != Instant.NONE]
    elif step == Step.GET_PARK:
        cards = [*state.park_display, *player.reserved[: player.reserved_count]]
    else:
        cards = list(state.gear_display if step == Step.GET_GEAR else state.campsites)
    return read_choice(word, {ids[card]: card for card in cards if card != NONE})


def _check_order(state: State, steps: list[Step]) -> None:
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


def _is_rest_of_turn(state: State, steps: list[Step]) -> bool:
    """Says whether `steps`, the next one first, are a decision and then what may wait for it until the turn ends."""
    if len(steps) < 2 or steps[-1] != Step.END_TURN:
        return False
    if steps[0] == Step.PAY:
        return steps[1] in _PURCHASES and set(steps[2:-1]) <= _CAN_WAIT
    first, *waiting = steps[:-1]
    if Step.GIVE_AGAIN in steps and state.rules.lodge != Lodge.TWICE:
        return False
    if steps[:2] == [Step.TAKE, Step.GIVE_AGAIN]:
        del waiting[0]
    # A site's action may wait for the choices of a canteen that was filled on landing.
    task = state.tasks[state.task_count - 1]
    next_task = state.tasks[len(waiting)]
    highest_count = 2 if first == Step.TAKE else 0
    if first in _CANTEEN_CHOICES and task.count <= highest_count and arrival.has_just_landed(next_task):
        del waiting[0]
    is_decision = Step.WALK < first < Step.GET_PARK or first == Step.GIVE_AGAIN
    return is_decision and set(waiting) <= _CAN_WAIT


def _is_possible(state: State, task: Task) -> bool:
    """Says whether the mover can carry out a task.

    `has_choice` alone would not do. It takes most steps on trust, since in play the move before has checked them.
    """
    step = task.step
    if arrival.has_just_landed(task) or arrival.present_outlook(state).site != NONE:
        menu = local_record(LAYOUT.menu)
        offers.offer(state, menu)
        return menu.count > 0 and feasibility.has_choice(state, task)
    if step in (Step.VISTA, Step.SWAP, Step.GIVE, Step.RIVER):
        return arrival.is_ready(state, arrival.outlook_for(state, arrival.SITE_OF_STEP[step], NONE))
    if step == Step.SWAP_OR_RESERVE:
        can_swap = feasibility.can_swap(feasibility.purse_of(state), feasibility.supply_of(state))
        return can_swap or feasibility.can_reserve(state)
    if step == Step.DROP_CARD:
        player = transfers.mover(state)
        return task.count == 0 and player.gear_count + player.year_count > 0
    if step == Step.TAKE_GEAR:
        return feasibility.any_gear_left(state)
    if step == Step.TAKE_CARD:
        return feasibility.any_gear_left(state) or state.deck_sizes[Deck.YEARS] > 0
    if step == Step.PAY:
        return _can_finish_paying(state, state.tasks[state.task_count - 2])
    return feasibility.has_choice(state, task)


def _can_finish_paying(state: State, purchase: Task) -> bool:
    if purchase.step == Step.GET_PHOTO and state.photos_left == 0:
        return False
    if purchase.step == Step.GET_CAMP:
        prices = state.rules.campsites[purchase.card].pay, camp_price(state, transfers.mover(state), purchase.card)
        if all((state.owed > price).any() for price in prices):
            return False
    return feasibility.next_icon(state) != NONE and feasibility.can_pay_what_is_owed(state)
