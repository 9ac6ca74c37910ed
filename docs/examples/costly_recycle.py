"""A house rule for Yellowstone Park: recycling your pile costs two points."""

from boardsim import kit
from boardsim.games import yellowstone

usual_apply = yellowstone.GAME.apply


def apply(state: kit.Record, move: kit.Record) -> None:
    if move.kind == yellowstone.Kind.RECYCLE:
        state.points[state.mover] += 2  # first, since the usual rule passes the turn on
    usual_apply(state, move)


GAME = kit.variant(yellowstone.GAME, name="costly_recycle", apply=apply)
