"""Completes a move's purchase on a look-ahead's own copy, so that the network sees what the move leads to."""

from boardsim.games.parks.enums import ANY, NONE, RESOURCES, Campsite, Deck, Instant, Step, Token
from boardsim.games.parks.records import Player, State, Task
from boardsim.games.parks.rules import prices, transfers
from boardsim.games.parks.state import DISPLAY


def settle(state: State, player: Player) -> None:
    """Pays what is owed, and takes what it buys. A step that needs a choice stays, for the network to judge."""
    for index in range(state.task_count - 1, -1, -1):
        task = state.tasks[index]
        if task.step == Step.PAY:
            _pay(state, player)
        elif task.step == Step.GET_PARK:
            _get_park(state, player, task)
        elif task.step == Step.GET_GEAR:
            _get_gear(state, player, task.card)
        elif task.step == Step.GET_PHOTO:
            player.photos += 1
            if task.count:
                transfers.take_camera(state)
        elif task.step == Step.GET_CAMP:
            card = state.rules.campsites[task.card]
            if card.kind == Campsite.PHOTO:
                player.photos += 1
            for token in range(len(card.gain)):
                player.tokens[token] += card.gain[token]


def _pay(state: State, player: Player) -> None:
    """Pays what is owed in a plausible way.

    A named icon takes its own token, or else a wildlife. The rest takes sun or water, whichever there is more of, then
    forest or mountain in the same way, and wildlife last.
    """
    tokens = player.tokens
    unpaid_named = 0
    for icon in range(RESOURCES):
        paid = min(tokens[icon], state.owed[icon])
        tokens[icon] -= paid
        unpaid_named += state.owed[icon] - paid
    by_wildlife = min(unpaid_named, tokens[Token.WILDLIFE])
    tokens[Token.WILDLIFE] -= by_wildlife
    unpaid = unpaid_named - by_wildlife + state.owed[ANY]
    while unpaid > 0:
        token = Token.WATER if tokens[Token.WATER] >= tokens[Token.SUN] else Token.SUN
        if tokens[token] == 0:
            token = Token.MOUNTAIN if tokens[Token.MOUNTAIN] > tokens[Token.FOREST] else Token.FOREST
        if tokens[token] == 0:
            token = Token.WILDLIFE
        tokens[token] = max(tokens[token] - 1, 0)
        unpaid -= prices.wildlife_worth(state) if token == Token.WILDLIFE else 1


def _take_from_display(state: State, deck: int, card: int) -> bool:
    """Takes a card off its display, and says whether it was there. The card that would replace it stays unseen."""
    display = state.park_display if deck == Deck.PARKS else state.gear_display
    for slot in range(DISPLAY):
        if display[slot] == card:
            display[slot] = NONE
            if state.deck_sizes[deck] > 0:
                state.unseen_draws[deck] += 1
            return True
    return False


def _get_park(state: State, player: Player, task: Task) -> None:
    if not _take_from_display(state, Deck.PARKS, task.card):
        player.reserved_count = transfers.remove(player.reserved, player.reserved_count, task.card)
    transfers.add_park(state, state.mover, task.card)
    if state.rules.parks[task.card].instant != Instant.NONE:
        task.step = Step.INSTANT


def _get_gear(state: State, player: Player, gear: int) -> None:
    if gear < 0:
        state.unseen_draws[Deck.GEAR] += 1
    else:
        _take_from_display(state, Deck.GEAR, gear)
        transfers.add_gear(state, player, gear)
        if state.rules.gear[gear].draws_canteen:
            state.unseen_draws[Deck.CANTEENS] += 1
