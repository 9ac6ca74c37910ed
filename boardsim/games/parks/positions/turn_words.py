"""A turn in a player's words, with its small steps joined: what a trade is for, and any wildlife that is spent."""

from collections.abc import Sequence

from boardsim.games.parks import card_text
from boardsim.games.parks.card_tables import Names
from boardsim.games.parks.enums import TOKENS, Kind, Token
from boardsim.games.parks.positions.move_words import say_move
from boardsim.kit import TurnStep

# These are told only where they begin what is left of the turn.
_SMALL_STEPS = (Kind.PAY, Kind.DISCARD, Kind.TAKE, Kind.YIELD, Kind.INSTANT, Kind.FILL, Kind.BOTTLE, Kind.DONE)
_OF_A_CANTEEN = (Kind.GIVE, Kind.SWAP, Kind.RESERVE)


def say_turn(steps: Sequence[TurnStep], names: Names) -> list[str]:
    """Returns an order for the first move, and for each later one that is no small step."""
    groups = [[steps[0]]]
    for place in range(1, len(steps)):
        if _is_worth_telling(steps, place):
            groups.append([])
        groups[-1].append(steps[place])
    return [_say_group(group, names) for group in groups]


def _is_worth_telling(steps: Sequence[TurnStep], place: int) -> bool:
    """A canteen is told if it is filled for the trade or the reservation that comes next."""
    kind = steps[place].move.kind
    if kind in (Kind.FILL, Kind.BOTTLE):
        has_a_choice = steps[place].after.task_count > steps[place].before.task_count
        return has_a_choice and place + 1 < len(steps) and steps[place + 1].move.kind in _OF_A_CANTEEN
    return kind not in _SMALL_STEPS


def _say_group(group: Sequence[TurnStep], names: Names) -> str:
    """Says one move, with what the small steps after it add."""
    first = group[0]
    words = say_move(first.before, first.move, names)
    taken = [0] * TOKENS
    for step in group:
        if step.move.kind == Kind.TAKE:
            taken[step.move.token] += 1
    if first.move.kind == Kind.GIVE and any(taken):
        words = f"trade {_tokens(list(first.move.pay))} for {_tokens(taken)}"

    if first.move.kind in (Kind.PAY, Kind.DISCARD):
        left = group[-1].after.seats[first.before.mover].tokens
        return f"{words}, and end up with {card_text.amounts(left) or 'no token'}"

    spent = sum(_wildlife_spent(step) for step in group)
    is_named = first.move.token == Token.WILDLIFE and first.move.kind == Kind.COPY
    if is_named:
        return f"{words}, and {spent - 1} more" if spent > 1 else words
    if spent:
        return f"{words}, spending {'a' if spent == 1 else spent} wildlife"
    return words


def _wildlife_spent(step: TurnStep) -> int:
    """It goes by the tokens held, since a payment that leaves no choice is made without a move."""
    mover = step.before.mover
    before, after = (state.seats[mover].tokens[Token.WILDLIFE] for state in (step.before, step.after))
    return max(before - after, 0)


def _tokens(counts: Sequence[int]) -> str:
    return card_text.amounts(counts).replace(", ", " and ")
