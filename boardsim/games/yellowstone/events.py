"""What a player can see happen after a move. The judge gives these as its reasons."""

from boardsim.games.yellowstone.cards import EACH_CARD, copies
from boardsim.games.yellowstone.players.helpers import least_cost
from boardsim.games.yellowstone.positions.notation import card_title, cards_of
from boardsim.games.yellowstone.records import State
from boardsim.games.yellowstone.state import HANDS
from boardsim.kit import Event, english, lowest_bit

AMOUNTS = (1, 2, 3, 4, 5, 6, 8, 10, 12)  # of cards
LARGE_PILE = 6

# ---- when


def _begins_turn(start: State, now: State, later: int) -> bool:
    """Says whether the turn that comes so many after the one at the start is about to begin."""
    return now.turns == start.turns + later and now.played == 0 and not now.over


def _is_this_round(start: State, now: State) -> bool:
    return now.round == start.round and not now.over


def _has_been_scored_once(start: State, now: State) -> bool:
    """A scoring that ends the game does not begin another round."""
    return now.round == (start.round if now.over else start.round + 1) and not now.capped


def _taken(start: State, now: State) -> int:
    return now.tallies[start.mover].taken - start.tallies[start.mover].taken


def _must_take_cards(now: State) -> bool:
    """Says whether the mover holds cards, and none of them can be placed for free."""
    cards = now.cards[HANDS + now.mover] & EACH_CARD
    if cards == 0:
        return False
    while cards:
        if least_cost(now, lowest_bit(cards)) == 0:
            return False
        cards &= cards - 1
    return True


def _earns_a_bonus(start: State, now: State, seat: int) -> bool:
    return now.tallies[seat].bonuses > start.tallies[seat].bonuses


def _recycles_in_time(start: State, now: State, seat: int) -> bool:
    return _is_this_round(start, now) and now.tallies[seat].recycles > start.tallies[seat].recycles


def _is_caught(start: State, now: State, seat: int, cards: int) -> bool:
    caught = now.tallies[seat].cards_caught - start.tallies[seat].cards_caught
    return _has_been_scored_once(start, now) and caught >= cards


# ---- what


def you_recycle(start: State, now: State) -> bool:
    return _recycles_in_time(start, now, start.mover)


def you_take_now(start: State, now: State, cards: int) -> bool:
    return now.turns <= start.turns + 1 and _taken(start, now) >= cards


def you_earn_a_bonus_now(start: State, now: State) -> bool:
    return now.turns <= start.turns + 1 and _earns_a_bonus(start, now, start.mover)


def next_player_must_take(start: State, now: State) -> bool:
    return _begins_turn(start, now, 1) and _must_take_cards(now)


def you_must_take_next(start: State, now: State) -> bool:
    return _begins_turn(start, now, start.players) and _must_take_cards(now)


def card_is_stuck(start: State, now: State, card: int) -> bool:
    is_held = copies(now.cards[HANDS + start.mover], card) > 0
    return _begins_turn(start, now, start.players) and is_held and least_cost(now, card) > 0


def next_player_earns_a_bonus(start: State, now: State) -> bool:
    return now.turns <= start.turns + 2 and _earns_a_bonus(start, now, (start.mover + 1) % start.players)


def you_are_caught(start: State, now: State, cards: int) -> bool:
    return _is_caught(start, now, start.mover, cards)


def rival_is_caught(start: State, now: State, seat: int) -> bool:
    return _is_caught(start, now, seat, LARGE_PILE)


def rival_recycles(start: State, now: State, seat: int) -> bool:
    return _recycles_in_time(start, now, seat)


def you_earn_a_bonus(start: State, now: State) -> bool:
    return _is_this_round(start, now) and _earns_a_bonus(start, now, start.mover)


def you_take_soon(start: State, now: State, cards: int) -> bool:
    return now.turns <= start.turns + 2 * start.players + 1 and _taken(start, now) >= cards


# ---- about which cards, amounts or seats


def _amounts(view: State, names: None) -> dict[int, str]:
    return {cards: f"at least {english.count(cards, 'penalty card')}" for cards in AMOUNTS}


def _cards_in_hand(view: State, names: None) -> dict[int, str]:
    return {card: card_title(card) for card in cards_of(view.hand)}


def _rivals(view: State, names: None) -> dict[int, str]:
    return {seat: f"seat {seat + 1}" for seat in range(view.players) if seat != view.mover}


EVENTS = (
    Event(you_recycle, "you recycle your penalty cards before the scoring"),
    Event(you_take_now, "you take {} this turn", is_good=False, cases=_amounts),
    Event(you_earn_a_bonus_now, "you earn a bonus this turn"),
    Event(you_are_caught, "the scoring catches you with {}", is_good=False, cases=_amounts),
    Event(next_player_must_take, "the next player must take penalty cards"),
    Event(you_must_take_next, "you have no free card on your next turn", is_good=False),
    Event(next_player_earns_a_bonus, "the next player earns a bonus", is_good=False),
    Event(rival_recycles, "{} recycles before the scoring", is_good=False, cases=_rivals),
    Event(rival_is_caught, f"the scoring catches {{}} with at least {LARGE_PILE} cards", cases=_rivals),
    Event(card_is_stuck, "your {} has no free place on your next turn", is_good=False, cases=_cards_in_hand),
    Event(you_take_soon, "you take {} in this turn and your next two", is_good=False, cases=_amounts),
    Event(you_earn_a_bonus, "you earn a bonus this round"),
)
