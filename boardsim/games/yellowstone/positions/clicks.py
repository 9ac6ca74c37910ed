"""What the page says of each decision and move, and where in the picture a move is clicked."""

from boardsim.games.yellowstone.cards import card_of
from boardsim.games.yellowstone.positions.notation import card_name, say_move
from boardsim.games.yellowstone.records import Move, State
from boardsim.games.yellowstone.rules.board import cell_of, cleared_by, column_of, row_of
from boardsim.games.yellowstone.rules.turns import points_off
from boardsim.games.yellowstone.state import PILES, Kind
from boardsim.kit import Clicks, english


def clicks(view: State, move: Move, names: None) -> Clicks:
    if move.kind != Kind.PLACE:
        return Clicks(note=_note_on_a_refill(view, move))
    parts = card_name(card_of(move.color, move.number)), f"{move.number}@{move.column}"
    off = points_off(view, move)
    if move.cost:
        badge = f"take {move.cost}"
    elif off:
        badge = f"−{off} pt"
    else:
        badge = "free"
    cleared = cleared_by(view, cell_of(move.number, move.column))
    takes = tuple(f"{row_of(cell)}@{column_of(cell)}" for cell in range(64) if cleared >> cell & 1)
    return Clicks(parts, badge, _effect(view, move) or "free", move.cost - off, takes, trace=parts[1])


def _note_on_a_refill(view: State, move: Move) -> str:
    if move.ends_round:
        return "this empties the deck, and the piles are scored"
    if move.kind == Kind.RECYCLE:
        return f"{view.rules.hand_size} cards of your pile become your hand"
    return "without drawing" if move.kind == Kind.STOP else ""


def _effect(view: State, move: Move) -> str:
    if move.cost:
        return f"takes {english.count(move.cost, 'penalty card')}"
    if off := points_off(view, move):
        return f"{english.count(off, 'point')} off"
    return "the piles are scored" if move.ends_round else ""


def prompt(view: State, names: None) -> str:
    if view.hand_size == 0 or view.played == 2:
        return "End your turn."
    if view.played:
        return "Play a second card, or stop."
    return "Choose a card, and then its place. A free one takes no penalty cards."


def announce(view: State, move: Move, names: None) -> str:
    words = say_move(view, move, names).replace("your", "the")
    effect = _effect(view, move)
    return f"{words} ({effect})" if effect else words


def news(before: State, after: State, names: None) -> str:
    if (after.round, after.over) == (before.round, before.over):
        return ""
    added = []
    for seat in range(before.players):
        who_adds = "you add" if seat + 1 == before.seat else f"seat {seat + 1} adds"
        added.append(f"{who_adds} {before.sizes[PILES + seat]}")
    return f"Round {before.round} is scored: {', '.join(added)}."
