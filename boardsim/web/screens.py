"""Turns a position into what the page shows. It draws and words only a seat's view, so that no secret gets out."""

from collections.abc import Iterable
from typing import Any

from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.shown_state import ShownState
from boardsim.engine.model.game_parts.screen import Clicks
from boardsim.english import capital
from boardsim.present.results import Block, as_html

Reply = dict[str, Any]


def picture(shown: ShownState) -> str:
    return "".join(shown.html_pieces())


def html(blocks: Iterable[Block]) -> str:
    return "".join(map(as_html, blocks))


def screen(here: Position, seat: int) -> Reply:
    """Returns the picture, and if it is that seat's turn, its moves."""
    game = here.stepper.game
    names = here.stepper.rules.names
    seen = here.seen_by(seat)
    if here.is_over or here.to_move != seat:
        return {"picture": picture(seen), "prompt": "", "moves": []}
    moves = []
    for move in here.moves():
        words = capital(game.words_for(seen.state, move.as_record, names))
        clicks = game.clicks(seen.state, move.as_record, names) if game.clicks and game.picture else Clicks()
        moves.append({"name": str(move), "words": words} | clicks._asdict())
    prompt = game.prompt(seen.state, names) if game.prompt else "Your move."
    return {"picture": picture(seen), "prompt": prompt, "moves": moves}
