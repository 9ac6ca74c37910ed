"""Finds the ways to fill a basket: a price, a trade, or whatever else a game makes of small moves.

It all happens in the mover's view, so no way can tell of a hidden card.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.compiler.records import Record, as_bytes, duplicate
from boardsim.engine.model.game_parts.notation import TurnStep
from boardsim.engine.model.strategy import Player
from boardsim.engine.play.seating import kept_seat
from boardsim.english import capital
from boardsim.web.replies import Basket, Filling


def is_an_item(here: Position, move: Move) -> bool:
    baskets = here.stepper.game.baskets
    return baskets is not None and baskets.holds(move.as_record)


def is_open_after(before: Position, move: Move, after: Position) -> bool:
    baskets = before.stepper.game.baskets
    return baskets is not None and baskets.goes_on(TurnStep(before.state, move.as_record, after.state))


def basket_for(here: Position, openings: Sequence[Move], sensible: Player) -> Basket | None:
    """Returns the basket that begins with one of these moves, or None if there is nothing to choose or to confirm."""
    game, names = here.stepper.game, here.stepper.rules.names
    if game.baskets is None or not openings:
        return None
    fillings: dict[tuple[str, ...], Filling] = {}
    needs_confirming, is_a_price = is_an_item(here, openings[0]), False
    for steps in _Search(here, sensible).ways(openings):
        contents = game.baskets.contents(steps, names)
        needs_confirming |= contents.needs_confirming
        is_a_price |= contents.is_a_price
        filling: Filling = {
            "moves": [game.notation(step.move, names) for step in steps],
            "words": capital(contents.words),
            "items": [{"key": key, "words": words} for key, words in contents.items],
        }
        fillings.setdefault(tuple(sorted(key for key, _ in contents.items)), filling)
    order = _without_waste_first(list(fillings)) if is_a_price else list(fillings)
    return {"fillings": [fillings[keys] for keys in order]} if needs_confirming or len(fillings) > 1 else None


def _without_waste_first(payments: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Begins with the first payment, less whatever it pays too much. A player who goes token by token may overpay."""
    within_the_first = [payment for payment in payments if Counter(payment) <= Counter(payments[0])]
    least = min(within_the_first, key=len)
    return [least, *(payment for payment in payments if payment != least)]


class _Search:
    """Goes depth first, and tries the sensible player's choices first."""

    def __init__(self, here: Position, sensible: Player) -> None:
        self._stepper = here.stepper
        self._view = here.stepper.conceal(here.state)
        self._seated = kept_seat(sensible, here.stepper, here.state.players)
        self._seen: set[bytes] = set()
        self._has_found_one = False

    def ways(self, openings: Sequence[Move]) -> Iterator[list[TurnStep]]:
        wanted = {as_bytes(move.as_record) for move in openings}
        for move in self._moves_at(self._view) if len(openings) > 1 else [openings[0].as_record]:
            if as_bytes(move) in wanted:
                yield from self._ways_after([], self._view, move)

    def _ways_after(self, so_far: list[TurnStep], before: Record, move: Record) -> Iterator[list[TurnStep]]:
        baskets, after = self._stepper.game.baskets, duplicate(before)
        assert baskets is not None
        self._stepper.advance(after, move)
        steps = [*so_far, TurnStep(before, move, after)]
        if after.halted or not baskets.goes_on(steps[-1]):
            self._has_found_one = True
            yield steps
        elif as_bytes(after) not in self._seen:  # as when the same tokens are paid in another order
            self._seen.add(as_bytes(after))
            for following in self._moves_at(after):
                yield from self._ways_after(steps, after, following)

    def _moves_at(self, state: Record) -> list[Record]:
        moves = self._stepper.moves(state)
        if self._has_found_one:
            return moves
        _, scores = self._stepper.consult(state, self._seated, 0)
        return [moves[place] for place in sorted(range(len(moves)), key=lambda place: -scores[place])]
