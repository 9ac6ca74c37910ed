"""What a seat may not see, and what every move must keep true. `boardsim.testing` holds variants to these too."""

from boardsim.games.parks.enums import Deck, Token
from boardsim.games.parks.records import Move, State
from boardsim.kit import Secret


def _token_totals(state: State) -> list[int]:
    """Counts each kind of token: in the supply, in hands, on the trail, on parks and on canteens."""
    lying = [*state.trail.weather[: state.end], *state.park_tokens]
    totals = [state.supply[token] + state.seats.tokens[:, token].sum() + lying.count(token) for token in Token]
    totals[Token.WATER] += state.seats.filled.sum()
    return totals


def no_token_appears_or_vanishes(before: State, move: Move, after: State) -> None:
    for token, was, now in zip(Token, _token_totals(before), _token_totals(after), strict=True):
        assert was == now, f"{was} {token.name.lower()} become {now}. Take tokens from `supply`, and return them to it"
    assert after.seats.tokens.min() >= 0, "a player has fewer than no tokens. offer must not list what cannot be paid"


def no_photo_appears_or_vanishes(before: State, move: Move, after: State) -> None:
    was, now = (state.photos_left + state.seats.photos.sum() for state in (before, after))
    assert was == now, f"{was} photos become {now}. Take each from `photos_left`"


def _known_cards(state: State, seat: int) -> list[tuple[int, int]]:
    """Returns the places in `decks` that a seat knows: the year cards that it has put under the deck."""
    return [(Deck.YEARS, place) for place, owner in enumerate(state.discarded_by) if owner == seat + 1]


def _known_hands(state: State, seat: int) -> list[int]:
    return list(range(state.players)) if state.over else [seat]


SECRETS = [Secret("year_hands", _known_hands), Secret("decks", _known_cards)]
INVARIANTS = [no_token_appears_or_vanishes, no_photo_appears_or_vanishes]
