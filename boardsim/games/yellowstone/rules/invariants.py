"""What a seat may not see, and what every move must keep true. `boardsim.testing` holds variants to these too."""

from boardsim.games.yellowstone.records import Move, State
from boardsim.games.yellowstone.state import DECK, HANDS, PILES, Kind
from boardsim.kit import Secret, count_bits


def a_card_takes_what_it_says(before: State, move: Move, after: State) -> None:
    if move.kind == Kind.PLACE:
        taken = after.tallies[before.mover].taken - before.tallies[before.mover].taken
        assert taken == move.cost, (
            f"offer says that the move costs {move.cost}, but apply takes {taken}. Strategies go by `move.cost`, so "
            "change both, and not only one"
        )


def no_card_appears_or_vanishes(before: State, move: Move, after: State) -> None:
    had, has = _count_cards(before), _count_cards(after)
    assert had == has, f"{had} cards become {has}. Put each card that you take somewhere else"


def _count_cards(state: State) -> int:
    return count_bits(state.board) + sum(count_bits(bunch) for bunch in state.cards)


def sizes_count_the_cards(before: State, move: Move, after: State) -> None:
    for place in range(DECK + 1):
        held, size = count_bits(after.cards[place]), after.sizes[place]
        assert held == size, f"`cards[{place}]` has {held} cards, but `sizes[{place}]` is {size}. Change both together"


SECRETS: list[str | Secret] = ["deck", Secret("cards", lambda state, seat: [HANDS + seat, PILES + seat])]
INVARIANTS = [a_card_takes_what_it_says, no_card_appears_or_vanishes, sizes_count_the_cards]
