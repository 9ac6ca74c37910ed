"""What a move and its small steps come to: for the page's baskets, and for its log."""

from collections.abc import Sequence

from boardsim.games.parks import card_text
from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import TOKENS, Kind, Season, Step, Token
from boardsim.games.parks.positions.move_words import say_move
from boardsim.games.parks.records import Move
from boardsim.games.parks.rules.prices import this_season
from boardsim.kit import Baskets, Contents, TurnStep, english

_WITH_A_PRICE = (Kind.VISIT, Kind.BUY, Kind.PHOTO, Kind.CAMP, Kind.CAMPSITE, Kind.INSTANT, Kind.PAY)


def token_key(seat: int, token: int) -> str:
    return f"token-{seat}-{token}"


def _holds(move: Move) -> bool:
    return move.kind in (Kind.PAY, Kind.DISCARD, Kind.GIVE, Kind.TAKE)


def _goes_on(step: TurnStep) -> bool:
    before, move, after = step
    if after.over or (after.mover, after.turns) != (before.mover, before.turns):
        return False
    coming = after.tasks[after.task_count - 1].step
    return coming in (Step.PAY, Step.TAKE) or (coming == Step.DISCARD and move.kind == Kind.DISCARD)


def _paid(steps: Sequence[TurnStep]) -> list[int]:
    """Returns the tokens that a basket gives up. It goes by those held, as a payment without a choice has no move."""
    before, first, _ = steps[0]
    if first.kind in (Kind.GIVE, Kind.DISCARD, Kind.TAKE):
        return [sum(step.move.pay[token] for step in steps) for token in range(TOKENS)]
    if first.kind not in _WITH_A_PRICE:
        return [0] * TOKENS
    held, left = before.seats[before.mover], steps[-1].after.seats[before.mover]
    gained = list(first.gain)
    season = this_season(before)
    has_drawn_a_canteen = first.kind in (Kind.BUY, Kind.PAY) and left.canteen_count > held.canteen_count
    if has_drawn_a_canteen and season.kind == Season.ON_CANTEEN_GAIN and not before.bonus_taken:
        gained[season.token] += 1
    return [max(int(held.tokens[token] + gained[token] - left.tokens[token]), 0) for token in range(TOKENS)]


def _taken(steps: Sequence[TurnStep]) -> list[int]:
    tokens = [step.move.token for step in steps if step.move.kind == Kind.TAKE]
    return [tokens.count(token) for token in range(TOKENS)]


def _listed(counts: Sequence[int]) -> str:
    return english.listing(card_text.amounts(counts).split(", "))


def _words(steps: Sequence[TurnStep]) -> str:
    kind, paid, taken = steps[0].move.kind, _listed(_paid(steps)), _listed(_taken(steps))
    if kind == Kind.GIVE:
        return f"trade {paid} for {taken}" if taken else f"trade in {paid}"
    if kind == Kind.TAKE:
        return f"take {taken}"
    if kind == Kind.DISCARD:
        return f"discard {paid}"
    return f"pay {paid}" if paid else ""


def _contents(steps: Sequence[TurnStep], names: Names) -> Contents:
    before, first, _ = steps[0]
    paid, taken = _paid(steps), _taken(steps)
    verb = {Kind.GIVE: "give", Kind.DISCARD: "discard"}.get(Kind(first.kind), "pay")
    items = []
    for token, word in enumerate(card_text.TOKEN_WORDS):
        items += [(token_key(before.mover, token), f"{verb} {word}")] * paid[token]
    for token, word in enumerate(card_text.TOKEN_WORDS):
        items += [(f"supply-{token}", f"take {word}")] * taken[token]
    is_as_printed = paid[Token.WILDLIFE] == 0 and all(paid[token] >= first.pay[token] for token in range(TOKENS))
    is_a_price = first.kind in _WITH_A_PRICE
    return Contents(_words(steps), items, needs_confirming=is_a_price and not is_as_printed, is_a_price=is_a_price)


BASKETS = Baskets(_holds, _goes_on, _contents)


def tell_turn(steps: Sequence[TurnStep], names: Names) -> str:
    """Tells each move with what was paid for it. Which year card was given up is a secret."""
    baskets: list[list[TurnStep]] = []
    for step in steps:
        if not (baskets and _goes_on(baskets[-1][-1])):
            baskets.append([])
        baskets[-1].append(step)
    return "; ".join(filter(None, (_told(basket, names) for basket in baskets)))


def _told(basket: Sequence[TurnStep], names: Names) -> str:
    before, move, _ = basket[0]
    if move.kind == Kind.DONE:
        return ""
    if move.kind == Kind.DROP_YEAR:
        return "give up a year card"
    if _holds(move):
        return _words(basket)
    words = say_move(before, move, names).replace("your", "the")
    if move.campfire:
        words += ", putting out a campfire"
    paid = "" if _goes_on(basket[-1]) else _words(basket)
    return f"{words}, and {paid}" if paid else words
