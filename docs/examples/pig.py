"""Pig: roll a die as often as you dare, and bank the sum. A 1 loses the turn's pot. The first to the goal wins."""

from collections.abc import Mapping
from typing import Annotated, Any

import pydantic

from boardsim import kit
from boardsim.kit import FLAG, INT, Field, Form, Record, add_move, random_below, read_form, strategy

MAX_PLAYERS = 4


class Options(Form):
    goal: int = pydantic.Field(default=100, ge=1, le=1000, description="The score that wins.")


class Player(Form):
    score: int = 0


class Position(Form):
    pot: int = 0
    player: list[Player]


LAYOUT = kit.Layout(
    max_players=MAX_PLAYERS,
    max_moves=2,
    view={
        "pot": Field(INT, "What this turn has rolled so far."),
        "score": Field(INT, "What you have banked."),
    },
    hidden={"banked": Field(INT, "What each seat has banked.", MAX_PLAYERS), "busts": Field(INT, shape=MAX_PLAYERS)},
    options=Options,
    move={"roll": Field(FLAG, "Roll again, rather than hold.")},
    measures={"busts": Field(INT, "Turns that ended on a 1.")},
)
after, next_moves, uniform, state_of = kit.strategy_tools(LAYOUT)


def setup(state: Record) -> None:
    """The state starts zeroed, which is all that Pig needs."""


def offer(state: Record, menu: Record) -> None:
    add_move(menu).roll = True
    if state.pot > 0:
        add_move(menu).roll = False


def apply(state: Record, move: Record) -> None:
    if not move.roll:
        state.banked[state.mover] += state.pot
        state.over = state.banked[state.mover] >= state.rules.goal
        end_turn(state)
    elif state.blind:  # a strategy is looking ahead, and must not see the die
        state.halted = True
    else:
        die = 1 + random_below(state, 6)
        state.pot += die
        if die == 1:
            state.busts[state.mover] += 1
            end_turn(state)


def end_turn(state: Record) -> None:
    state.pot = 0
    state.turns += 1
    state.mover = (state.mover + 1) % state.players


def conceal(state: Record) -> None:
    """Pig has no secrets to wipe, so this only fills in the viewer's own field."""
    state.score = state.banked[state.seat - 1]


def result(state: Record, seat: int, row: Record) -> None:
    row.score = row.standing = state.banked[seat]
    row.busts = state.busts[seat]


def read_position(table: Mapping[str, Any], state: Record, names: None) -> None:
    form = read_form(Position, table)
    state.pot = form.pot
    state.banked[: state.players] = [player.score for player in form.player]


@strategy("pig")
def holder(view: Record, move: Record, at: Annotated[int, (1, 100)] = 20) -> float:
    """Rolls until the pot reaches `at`, or would win."""
    enough = view.pot >= at or view.score + view.pot >= view.rules.goal
    return 1.0 if move.roll != enough else 0.0


def total(view: Record) -> int:
    """What you would have if you held now."""
    return view.score + view.pot


def told(step: kit.TurnStep) -> str:
    """Says what a move came to, for the page's log."""
    if not step.move.roll:
        return f"hold, and bank {step.before.pot}"
    die = step.after.pot - step.before.pot
    return f"roll a {die}" if die > 0 else f"roll a 1, and lose {step.before.pot}"


GAME = kit.Game(
    name="pig",
    title="Pig",
    layout=LAYOUT,
    min_players=1,
    usual_players=2,
    setup=setup,
    offer=offer,
    apply=apply,
    conceal=conceal,
    result=result,
    strategies=[holder],
    baseline="holder",
    terms=[kit.Term(total, "holding would leave you with {} point(s)")],
    read_position=read_position,
    notation=lambda move, names: "roll" if move.roll else "hold",
    tell_turn=lambda steps, names: "; ".join(map(told, steps)),
    prompt=lambda view, names: f"The pot is {view.pot}, and the seats have banked {view.banked[: view.players]}.",
)
