"""Two games whose truths are known exactly: Kuhn poker, and a fishing trip with one good spot."""

from boardsim import kit
from boardsim.kit import FLAG, INT, Field

# ---- Kuhn poker. Among players in equilibrium, the first seat loses 1/18 of a chip a hand (Kuhn, 1950).

JACK, QUEEN, KING = range(3)
POKER = kit.Layout(
    max_players=2,
    max_moves=2,
    view={"own": Field(INT, "Your card."), "stakes": Field(INT, "Each seat's chips in the pot.", 2)},
    hidden={"dealt": Field(INT, shape=2), "winner": Field(INT)},
    move={"raises": Field(FLAG, "Put in a chip.")},
)
uniform = kit.strategy_tools(POKER).uniform


def another_card(state, card):
    return (card + 1 + kit.random_below(state, 2)) % 3


def deal(state):
    state.dealt[0] = kit.random_below(state, 3)
    state.dealt[1] = another_card(state, state.dealt[0])
    state.stakes[0] = state.stakes[1] = 1


def bet_or_pass(state, menu):
    kit.add_move(menu).raises = False
    kit.add_move(menu).raises = True


def play_a_move(state, move):
    mover, other = state.mover, 1 - state.mover
    state.stakes[mover] += move.raises
    state.turns += 1
    if state.stakes[mover] < state.stakes[other]:
        state.winner, state.over = other, True
    elif state.stakes[mover] > state.stakes[other] or state.turns == 1:
        state.mover = other
    elif state.blind:
        state.halted = True
    else:
        state.winner, state.over = int(state.dealt[1] > state.dealt[0]), True


def hide_the_other_card(state):
    state.own = state.dealt[state.seat - 1]
    state.dealt[2 - state.seat] = 0


def guess_the_other_card(state):
    state.dealt[2 - state.seat] = another_card(state, state.dealt[state.seat - 1])


def chips_won(state, seat, row):
    chips = state.stakes[1 - state.winner]
    row.score = row.standing = chips if seat == state.winner else -chips


@kit.strategy("kuhn")
def nash(view, moves, scores):
    """The equilibrium in which the first seat always checks."""
    is_called_on = view.stakes[0] != view.stakes[1]
    chance = 0.0
    if view.turns > 0 and view.own == KING:
        chance = 1.0
    elif view.turns > 0 and view.own == (QUEEN if is_called_on else JACK):
        chance = 1 / 3
    scores[0], scores[1] = uniform(view), chance


@kit.strategy("kuhn")
def maniac(view, move):
    """Always puts in a chip."""
    return 1.0 * move.raises


KUHN_BY_HANDS = kit.Game(
    name="kuhn",
    layout=POKER,
    usual_players=2,
    setup=deal,
    offer=bet_or_pass,
    apply=play_a_move,
    conceal=hide_the_other_card,
    sample=guess_the_other_card,
    secrets=["dealt"],
    result=chips_won,
    strategies=[nash, maniac],
    baseline="nash",
    notation=lambda move, names: "bet" if move.raises else "pass",
)
KUHN = kit.variant(KUHN_BY_HANDS, name="kuhn_for_chips", aim="highest score")

# ---- Fishing. Each catches 0 to 9 fish. The cove adds 5 for someone who is alone there, and otherwise costs 5.

LAKE = kit.Layout(
    max_players=4,
    max_moves=2,
    view={"depth": Field(INT, "Of no account.")},
    hidden={"in_cove": Field(FLAG, shape=4), "fish": Field(INT, shape=4)},
    move={"cove": Field(FLAG, "Go to the cove.")},
)


def catch_fish(state):
    for seat in range(state.players):
        state.fish[seat] = kit.random_below(state, 10)


def shore_or_cove(state, menu):
    kit.add_move(menu).cove = False
    kit.add_move(menu).cove = True


def go_fishing(state, move):
    state.in_cove[state.mover] = move.cove
    state.turns += 1
    state.mover, state.over = state.turns % state.players, state.turns == state.players


def count_the_catch(state, seat, row):
    anglers = 0
    for other in range(state.players):
        anglers += state.in_cove[other]
    row.score = row.standing = state.fish[seat] + state.in_cove[seat] * (5 if anglers == 1 else -5)


@kit.strategy("fishing")
def ashore(view, move):
    """Stays on the shore."""
    return -1.0 * move.cove


FISHING = kit.Game(
    name="fishing",
    layout=LAKE,
    usual_players=4,
    budget=4000,
    setup=catch_fish,
    offer=shore_or_cove,
    apply=go_fishing,
    result=count_the_catch,
    strategies=[ashore],
    baseline="ashore",
    notation=lambda move, names: "cove" if move.cove else "shore",
)
