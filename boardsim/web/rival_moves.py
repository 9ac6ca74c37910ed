"""Offers all the moves that a rival at a real table might make, for the person to say which one they did."""

from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.compiler.records import Record, as_bytes
from boardsim.web.replies import MoveOffer, MoveRow, Screen
from boardsim.web.screens import offer_of, picture

WORLDS = 600  # deals of the unseen cards. One card in fifty is missing from them all once in 100,000 times.


def rivals_screen(here: Position, seat: int) -> tuple[Screen, list[MoveRow]]:
    """Returns the picture as `seat` sees it, with the mover's moves. Those that the game labels go into rows."""
    stepper, seen = here.stepper, here.seen_by(seat)
    hooks, names = stepper.game.real_table, stepper.rules.names
    assert hooks is not None
    offers: list[MoveOffer] = []
    rows: dict[str, dict[str, str]] = {}
    for move, view in _possible_moves(here, seen.state):
        if labeled := hooks.rivals_button(view, move.as_record, names):
            rows.setdefault(labeled[0], {}).setdefault(labeled[1], str(move))
        else:
            offers.append(offer_of(stepper, view, move))
    move_rows: list[MoveRow] = [
        {"heading": heading, "moves": [{"value": row[label], "words": label} for label in sorted(row)]}
        for heading, row in sorted(rows.items())
    ]
    return {"picture": picture(seen), "prompt": f"What did seat {here.to_move} do?", "moves": offers}, move_rows


def _possible_moves(here: Position, known: Record) -> list[tuple[Move, Record]]:
    """Returns each move with a view of the mover's in which it is legal."""
    stepper, found = here.stepper, {}
    for number in range(WORLDS):
        world = stepper.determinize(known, number)
        for record in stepper.moves(world):
            if as_bytes(record) not in found:
                move = Move(record, stepper.game.notation(record, stepper.rules.names))
                found[as_bytes(record)] = move, stepper.conceal(world)
    return list({str(move): (move, view) for move, view in found.values()}.values())
