"""House rules and new games that would fail in silence."""

import dataclasses

import pytest
from support import PIG, refused

import boardsim as bs
from boardsim import kit, testing
from boardsim.engine.model.registry import find_game
from boardsim.games import parks, yellowstone
from boardsim.kit import FLAG, INT, Field

usual_setup, usual_offer, parks_setup = yellowstone.GAME.setup, yellowstone.GAME.offer, parks.GAME.setup


def handicap(state):
    usual_setup(state)
    state.scores[0] += 8


def reads_the_view(table):
    usual_setup(table)
    table.points[0] += table.deck_size


def bonus(state):
    state.me.photos = 1


def in_a_helper(state):
    parks_setup(state)
    bonus(state)


def head_start(state):
    state.score = 10


@pytest.mark.parametrize(
    ("game", "setup", "field", "meant"),
    [
        ("yellowstone", handicap, "scores", "points"),
        ("yellowstone", reads_the_view, "deck_size", "sizes"),
        ("parks", in_a_helper, "me", "seats"),
        (PIG, head_start, "score", "banked"),
    ],
)
def test_a_variant_cannot_use_a_field_of_the_view(game, setup, field, meant):
    with refused(rf"line \d+: `{field}` belongs to the view.*Use `{meant}` instead"):
        kit.variant(find_game(game), name="house", setup=setup)


def test_offer_and_apply_must_agree_on_a_cost():
    def offer(state, menu):
        usual_offer(state, menu)
        for index in range(menu.count):
            menu.moves[index].cost = 0

    with pytest.raises(AssertionError, match=r"costs 0, but apply takes \d.*change both"):
        testing.every_move_keeps_the_invariants(kit.variant(yellowstone.GAME, name="free", offer=offer))


class Options(kit.Form):
    leak: bool = False


LAYOUT = kit.Layout(
    max_players=2,
    max_moves=3,
    options=Options,
    view={"points": Field(INT, shape=2)},
    hidden={"bid": Field(INT, shape=2), "has_bid": Field(FLAG, shape=2)},
    move={"amount": Field(INT)},
)


def offer(state, menu):
    for amount in range(1, 4):
        kit.add_move(menu).amount = amount


def apply(state, move):
    """Both bid in secret, and a round counts as two turns."""
    state.bid[state.mover] = move.amount
    if state.mover == 0:
        state.mover = 1
    elif state.blind:
        state.halted = True
    else:
        state.points[int(state.bid[1] > state.bid[0])] += state.bid[0] != state.bid[1]
        state.bid[:], state.mover, state.turns = 0, 0, state.turns + 2
        state.over = state.turns == 10


def conceal(state):
    if not state.rules.leak:
        state.bid[2 - state.seat] = 0


def sample(state):
    if state.mover == 1 and state.bid[0] == 0:
        state.bid[0] = 1 + kit.random_below(state, 3)


def result(state, seat, row):
    row.score = row.standing = state.points[seat]


BIDS = kit.Game(
    name="bids",
    title="Bids",
    layout=LAYOUT,
    usual_players=2,
    setup=lambda state: None,
    offer=offer,
    apply=apply,
    conceal=conceal,
    sample=sample,
    result=result,
    secrets=["bid"],
    strategies=[],
    baseline="random",
    notation=lambda move, names: str(move.amount),
)


def test_a_game_may_count_several_turns_at_once_but_must_count():
    testing.long_games_are_capped_and_counted(BIDS)

    def ends_at_once(state, move):
        state.over = True

    with pytest.raises(AssertionError, match="apply must raise it"):
        testing.long_games_are_capped_and_counted(dataclasses.replace(BIDS, apply=ends_at_once))


def test_a_named_secret_must_be_wiped():
    testing.named_secrets_are_wiped(BIDS)
    with pytest.raises(AssertionError, match=r"conceal leaves the secret `bid` where seat \d can see it"):
        testing.named_secrets_are_wiped(BIDS, {"leak": True})
    with refused("bids.*Did you mean 'bid'"):
        dataclasses.replace(BIDS, secrets=["bids"])


def test_the_manuals_change_to_apply():
    game = find_game(PIG.replace("pig.py", "costly_recycle.py"))
    testing.every_move_keeps_the_invariants(game)
    played = bs.replay(game, "recycler", players=2)
    steps = zip(played.positions, played.moves, played.positions[1:], strict=False)
    rises = [b.state.points[a.state.mover] - a.state.points[a.state.mover] for a, move, b in steps if move == "recycle"]
    assert rises and set(rises) == {2}
