"""A game whose truths are planted. Each turn shows the weather, 0 to 9, and some noise; then a player sails or stays.

Sailing scores twice the weather less 11, so it pays from a weather of 6 on. Waving does nothing.
"""

import pydantic

from boardsim import kit
from boardsim.kit import FLAG, INT, Field

TURNS_EACH = 4


class Options(kit.Form):
    dice: int = pydantic.Field(default=12, ge=1, description="The faces of the die that each turn adds to the score.")
    sailing_counts: bool = True
    fixed_weather: bool = False


LAYOUT = kit.Layout(
    max_players=3,
    max_moves=4,
    view={"weather": Field(INT, "From 0 to 9."), "birds": Field(INT, "From 0 to 9, and of no account.")},
    hidden={"scores": Field(INT, shape=3), "voyages": Field(INT, shape=3)},
    move={"sail": Field(FLAG, "Sail, rather than stay."), "wave": Field(FLAG, "Of no account.")},
    measures={"voyages": Field(INT, "Turns spent sailing.")},
    options=Options,
)
after, next_moves, uniform, state_of = kit.strategy_tools(LAYOUT)


def setup(state):
    if state.rules.fixed_weather:
        state.weather = 3 * state.turns % 10
    else:
        state.weather, state.birds = kit.random_below(state, 10), kit.random_below(state, 10)


def offer(state, menu):
    for kind in range(4):
        move = kit.add_move(menu)
        move.sail, move.wave = kind // 2, kind % 2


def apply(state, move):
    state.voyages[state.mover] += move.sail
    if move.sail and state.rules.sailing_counts:
        state.scores[state.mover] += 2 * state.weather - 11
    if state.blind:
        state.halted = True
        return
    if move.wave:  # it shifts the dice, so that the two sides of a question do not play the very same games
        kit.random_below(state, 2)
    state.scores[state.mover] += kit.random_below(state, state.rules.dice)
    state.turns += 1
    state.mover, state.over = state.turns % state.players, state.turns == TURNS_EACH * state.players
    setup(state)


def result(state, seat, row):
    row.score = row.standing = state.scores[seat]
    row.voyages = state.voyages[seat]


@kit.strategy("harbor")
def homebody(view, move):
    """Never sails, and never waves."""
    return -1.0 * move.sail - 0.5 * move.wave


@kit.strategy("harbor")
def skipper(view, move):
    """Sails whenever it pays."""
    return move.sail * (view.weather - 5.5) - 0.1 * move.wave


HARBOR = kit.Game(
    name="harbor",
    title="Harbor",
    layout=LAYOUT,
    usual_players=2,
    budget=6000,
    setup=setup,
    offer=offer,
    apply=apply,
    result=result,
    strategies=[homebody, skipper],
    baseline="homebody",
    notation=lambda move, names: ("sail" if move.sail else "stay") + (" and wave" if move.wave else ""),
)
