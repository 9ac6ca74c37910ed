"""Chances from a network, and who may be called strong."""

import dataclasses

import numpy as np
import pytest
from exact_pig import best_against_holder
from support import PIG, ROOT, refused

import boardsim as bs
from boardsim.engine.model.registry import find_game
from boardsim.engine.model.strategy import Schooling
from boardsim.experiment.setting import Setting
from boardsim.experiment.strongest import strongest
from boardsim.games import yellowstone

POSITION = ROOT / "docs/examples/position.toml"


def test_every_move_has_a_chance_and_strong_rivals_lower_it():
    here = bs.position(POSITION)
    ordinary, strong = here.chances(), here.chances("master")
    assert list(ordinary) == here.moves()
    assert all(0 < strong[move] < ordinary[move] < 1 for move in here.moves())
    assert (here.chances("cautious"), here.chances("Strong")) == (ordinary, strong)


def test_chances_are_refused_where_nobody_measured_them():
    with refused("not against random"):
        bs.position(POSITION).chances("random")
    with refused("Pig ships none"):
        bs.replay(PIG, "holder").positions[0].chances()


def test_a_strategy_can_ask_for_the_chances():
    @bs.strategy("yellowstone")
    def doubler(view, moves, scores):
        yellowstone.chances(view, moves, scores)
        for index in range(len(moves)):
            scores[index] *= 2

    here = bs.position(POSITION)
    assert here.scores(doubler) == pytest.approx({move: 2 * each for move, each in here.chances().items()})


@pytest.mark.parametrize(("game", "players"), [("yellowstone", 4), ("parks", 3)])
def test_at_a_table_of_masters_the_first_chances_are_a_fair_share(game, players):
    """Every seat's chance at its first move, over many deals, must come to one win in all."""
    chances = []
    for seed in range(12):
        firsts = {each.to_move: each for each in reversed(bs.replay(game, "master", seed=seed).positions[:20])}
        chances += [each.chances("strong")[each.choose("master")] for each in firsts.values()]
    assert np.mean(chances) == pytest.approx(1 / players, abs=0.03)


@pytest.mark.slow
def test_a_learned_network_knows_its_chances_in_both_companies():
    """Over both seats it wins half against itself, and a little less than perfect play does against `holder`."""
    learned = bs.learn(PIG, games=120_000).best
    first = bs.position({"game": "pig", "player": [{}, {}]}, game=PIG)
    for field, rate in (("strong", 0.5), ("ordinary", best_against_holder())):
        run = bs.simulate(PIG, [learned, learned if field == "strong" else "holder"], games=40_000)
        opening = run.frame.query("seat == 1 and strategy == @learned.label").win.mean()
        assert first.chances(field, network=learned)["roll"] == pytest.approx(opening, abs=0.02)
        assert opening > rate - 0.01  # the first seat has the edge


@pytest.mark.parametrize(
    ("changed", "is_learned"),
    [({}, True), ({"size": 3}, True), ({"size": 5}, True), ({"size": 9}, False), ({"size": 3, "fast": True}, False)],
)
def test_a_value_between_two_learned_ones_counts_as_learned(changed, is_learned):
    schooling = Schooling("toy", [{}, {"size": 3}, {"size": 8}, {"fast": True}])
    assert schooling.has_rules("toy", changed) == is_learned
    assert not schooling.has_rules("variant", changed)


def test_a_weight_file_says_when_it_has_not_learned_this_player_count(tmp_path):
    bs.learn(PIG, games=200, out=tmp_path / "two.npz")
    with pytest.warns(UserWarning, match="two .*player counts.* 3"):
        bs.simulate(PIG, [tmp_path / "two.npz", "holder"], players=3, games=3)


@pytest.mark.parametrize(("baseline", "strong"), [("timid", "holder"), ("holder", None)])
def test_only_a_player_that_beats_the_baseline_is_called_strong(baseline, strong):
    """The game says that `rash` is its strongest. Holding at 20 beats holding at 4, and both beat holding at 90."""
    pig = find_game(PIG)
    timid, rash = (pig.strategies[-1](at=at) for at in (4, 90))
    timid.name, rash.name = "timid", "rash"
    game = dataclasses.replace(pig, strategies=[*pig.strategies, timid, rash], baseline=baseline, expert="rash")
    found = strongest(Setting.of(game, 2, None, 0))
    assert (found and found.name) == strong
