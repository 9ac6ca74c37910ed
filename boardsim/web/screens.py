"""Turns a position into what the page shows. It draws and words only a seat's view, so that no secret gets out."""

import re
from collections.abc import Iterable

from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.shown_state import ShownState
from boardsim.compiler.records import Record
from boardsim.engine.model.game_parts.screen import Clicks
from boardsim.engine.play.stepper import Stepper
from boardsim.english import capital
from boardsim.present.results import Block, as_html
from boardsim.web.replies import MoveOffer, Screen

BOT_NAMES = "Aspen", "Birch", "Cedar", "Dogwood", "Elm", "Fir", "Ginkgo", "Hemlock"


def name_of(seat: int, own_seat: int) -> str:
    if seat == own_seat:
        return "You"
    return BOT_NAMES[seat - 1] if seat <= len(BOT_NAMES) else f"Seat {seat}"


def with_names(text: str, own_seat: int) -> str:
    """Puts the bots' names in place of their seats, which is all that a game knows them by."""

    def renamed(found: re.Match[str]) -> str:
        seat = int(found[1])
        return found[0] if seat == 0 or (seat == own_seat and not found[2]) else name_of(seat, own_seat)

    return re.sub(r"\b[Ss]eat (\d+)\b(, you)?", renamed, text)


def picture(shown: ShownState) -> str:
    return "".join(shown.html_pieces())


def html(blocks: Iterable[Block]) -> str:
    return "".join(map(as_html, blocks))


def clicks_of(stepper: Stepper, view: Record, move: Move) -> Clicks:
    game = stepper.game
    return game.clicks(view, move.as_record, stepper.rules.names) if game.clicks and game.picture else Clicks()


def offer_of(stepper: Stepper, view: Record, move: Move) -> MoveOffer:
    """`view` is the mover's."""
    clicks = clicks_of(stepper, view, move)
    return {
        "name": str(move),
        "words": capital(stepper.game.words_for(view, move.as_record, stepper.rules.names)),
        "parts": list(clicks.parts),
        "badge": clicks.badge,
        "note": clicks.note,
        "cost": clicks.cost,
        "takes": list(clicks.takes),
    }


def screen(here: Position, seat: int, *, may_move: bool = True) -> Screen:
    """Returns the picture, and if it is that seat's turn, its moves."""
    game, seen = here.stepper.game, here.seen_by(seat)
    if here.is_over or here.to_move != seat or not may_move:
        return {"picture": picture(seen), "prompt": "", "moves": []}
    prompt = game.prompt(seen.state, here.stepper.rules.names) if game.prompt else "Your move."
    moves = [offer_of(here.stepper, seen.state, move) for move in here.moves()]
    return {"picture": picture(seen), "prompt": prompt, "moves": moves}


def screen_with_names(here: Position, seat: int, *, may_move: bool = True) -> Screen:
    shown = screen(here, seat, may_move=may_move)
    shown["picture"] = with_names(shown["picture"], seat)
    return shown
