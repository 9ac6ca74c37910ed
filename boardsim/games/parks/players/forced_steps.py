"""Finishes, on a look-ahead's own copy, what a move has set going and what takes no real decision."""

from boardsim.games.parks.enums import ANY, NONE, RESOURCES, Campsite, Deck, Instant, Step, Token
from boardsim.games.parks.rules import prices, transfers
from boardsim.games.parks.state import DISPLAY
from boardsim.kit import Record


def settle(state: Record, player: Record) -> None:
    """Pay what is owed, and take what it buys. A step that needs a choice stays, for the network to judge."""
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
            player.photos += card.kind == Campsite.PHOTO
            for token in range(len(card.gain)):
                player.tokens[token] += card.gain[token]


def _pay(state: Record, player: Record) -> None:
    """Pays each icon with its own token if there is one, and the rest with sun and water first and wildlife last."""
    tokens, named = player.tokens, 0
    for icon in range(RESOURCES):
        paid = min(tokens[icon], state.owed[icon])
        tokens[icon] -= paid
        named += state.owed[icon] - paid
    by_wildlife = min(named, tokens[Token.WILDLIFE])
    tokens[Token.WILDLIFE] -= by_wildlife
    left = named - by_wildlife + state.owed[ANY]
    while left > 0:
        token = int(tokens[Token.WATER] >= tokens[Token.SUN])
        if tokens[token] == 0:
            token = Token.FOREST + int(tokens[Token.MOUNTAIN] > tokens[Token.FOREST])
        if tokens[token] == 0:
            token, left = Token.WILDLIFE + 0, left + 1 - prices.wildlife_worth(state)
        tokens[token] = max(tokens[token] - 1, 0)
        left -= 1


def _leaves_display(state: Record, deck: int, card: int) -> bool:
    display = state.park_display if deck == Deck.PARKS else state.gear_display
    for slot in range(DISPLAY):
        if display[slot] == card:
            display[slot] = NONE
            state.unseen_draws[deck] += state.deck_sizes[deck] > 0
            return True
    return False


def _get_park(state: Record, player: Record, task: Record) -> None:
    if not _leaves_display(state, Deck.PARKS, task.card):
        player.reserved_count = transfers.remove(player.reserved, player.reserved_count, task.card)
    transfers.add_park(state, state.mover, task.card)
    if state.rules.parks[task.card].instant != Instant.NONE:
        task.step = Step.INSTANT


def _get_gear(state: Record, player: Record, gear: int) -> None:
    if gear < 0:
        state.unseen_draws[Deck.GEAR] += 1
    else:
        _leaves_display(state, Deck.GEAR, gear)
        transfers.add_gear(state, player, gear)
        state.unseen_draws[Deck.CANTEENS] += state.rules.gear[gear].draws_canteen
