"""The experts, search and tuning."""

from typing import Annotated

import numpy as np
import pytest
from pandas.testing import assert_frame_equal
from support import PIG, refused

import boardsim as bs
from boardsim.experiment.setting import Setting
from boardsim.games.yellowstone import cautious, expert, master, uniform


def rate(game, lineup, players, games):
    return bs.simulate(game, lineup, players=players, games=games, seed=2).summary().iloc[0]


@pytest.mark.slow
@pytest.mark.parametrize(("players", "floor"), [(2, 1 / 2), (3, 1 / 3), (4, 0.31), (5, 1 / 5)])
def test_the_yellowstone_expert_beats_cautious(players, floor):
    assert rate("yellowstone", ["expert", "cautious"], players, 600).low > floor


@pytest.mark.slow
def test_the_parks_players_meet_their_marks():
    assert rate("parks", ["expert", "balanced"], 3, 1800).low > 0.45
    assert rate("parks", ["balanced", "random"], 3, 900).low > 0.95
    assert rate("parks", "balanced", 3, 300).mean_score > 28


@pytest.mark.slow
@pytest.mark.parametrize(("game", "games"), [("yellowstone", 40), ("parks", 24)])
def test_search_improves_on_its_base(game, games):
    assert rate(game, ["search(base=random, rollouts=8)", "random"], 2, games).low > 0.5


def test_search_is_repeatable_and_has_a_string():
    player = bs.search(base="eager(max_cost=2)", rollouts=2, width=2)
    one, two = (
        bs.simulate("yellowstone", [each, "cautious"], games=8, jobs=jobs).frame
        for each, jobs in [(player, 1), (str(player), 2)]
    )
    assert_frame_equal(one, two)
    assert one.strategy[0] == "search(base=eager(max_cost=2), rollouts=2, width=2)"


@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_what_a_seat_cannot_see_changes_neither_its_move_nor_the_advice(game):
    here = next(each for each in bs.replay(game, "expert").positions[60:] if len(each.moves()) > 3)
    stepper = here.stepper
    other = type(here)(stepper, stepper.determinize(stepper.conceal(here.state), 1), 0)
    assert other != here
    for player in ("expert", "master", "search(rollouts=4)", "search(base=master, rollouts=4)"):
        assert other.scores(player) == here.scores(player)
    assert other.chances() == here.chances()
    assert bs.advise(other, rollouts=20, jobs=1).to_dict() == bs.advise(here, rollouts=20, jobs=2).to_dict()


@pytest.mark.slow
def test_tune_finds_a_known_optimum():
    """The player is cautious but overlooks moves at a rate that grows with the distance from (3, -2)."""

    @bs.strategy("yellowstone")
    def toy(view, move, x: Annotated[float, (0, 10)] = 8.0, y: Annotated[float, (-5, 5)] = 0.0):
        return cautious(view, move) - 99 * (10 * uniform(view) < ((x - 3) ** 2 + (y + 2) ** 2) ** 0.5)

    tuning = bs.tune("yellowstone", toy, players=2, games=400, generations=20)
    assert (tuning.best.values["x"], tuning.best.values["y"]) == pytest.approx((3, -2), abs=0.5)
    assert tuning.verdict == "better"


@pytest.mark.slow
def test_tune_reports_no_gain_for_a_parameter_that_does_nothing():
    @bs.strategy("yellowstone")
    def idle(view, move, nothing=1.0):
        return cautious(view, move)

    tuning = bs.tune("yellowstone", idle, field=["eager", "cautious"], games=40, generations=3)
    assert tuning.difference == 0
    assert "no gain" in str(tuning)


def test_the_tuned_string_can_be_pasted(command):
    tuned = command("tune", PIG, "holder(at=4)", "--parameter", "at=1:40", "--generations", 12, "--json").json()
    assert 14 <= int(tuned["best"].removeprefix("holder(at=")[:-1]) <= 30
    assert command("run", PIG, tuned["best"], "--games", 2).status == 0
    assert "within 1 to 100" in command("tune", PIG, "holder", "--parameter", "at=0:5").err


def test_bounds_that_are_not_a_pair_are_refused_not_ignored():
    def loose(view, move, worth: Annotated[float, 0, 5] = 1.0):
        return worth

    with refused("bounds of worth as a pair"):
        bs.strategy("yellowstone")(loose)(worth=9)


def test_choose_draws_anew_at_each_decision():
    """For a uniform choice, how far down the list it lies has a mean of 1/2 and a variance of about 1/12."""
    depths = []
    for here in bs.replay("yellowstone", "cautious", players=2).positions[:-1]:
        if here.to_move == 1 and len(moves := here.moves()) > 3:
            depths.append((moves.index(here.choose("random")) + 0.5) / len(moves))
    assert (np.mean(depths), np.var(depths)) == pytest.approx((1 / 2, 1 / 12), rel=0.35)


@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_master_sees_only_its_view_throughout_a_game(game):
    for here in bs.replay(game, "master", seed=3).positions[5:150:7]:
        stepper = here.stepper
        other = type(here)(stepper, stepper.determinize(stepper.conceal(here.state), 1), 0)
        assert other.scores("master") == here.scores("master")


def test_kept_judgments_are_not_taken_for_another_networks():
    """The expert's pad must not answer for the master, which is asked about the same ends of the turn."""

    @bs.strategy("yellowstone")
    def second_opinion(view, moves, scores):
        expert(view, moves, scores)
        master(view, moves, scores)

    one, other = (bs.simulate("yellowstone", [each, "cautious"], games=10).frame for each in (second_opinion, master))
    assert one.score.tolist() == other.score.tolist()


@pytest.mark.slow
def test_search_on_a_network_finds_the_win_that_its_base_passes_up():
    """The ninth cell and a draw end the game 29 to 30. The base may not take a bonus, and search overrules it."""
    me, rival = {"hand": "R5 G4", "pile": 20, "score": 12}, {"hand": 6, "pile": 19, "score": 11}
    board = "B3@3 B4@3 B5@3 G3@4 G4@4 G5@4 R3@5 R4@5"
    table = {"game": "yellowstone", "deck": 1, "board": board, "played": 1, "player": [me, rival]}
    here, base = bs.position(table, rules={"max_rounds": 1}), "habit(do='bonus > 0', points=never, base=master)"
    assert here.choose(base) != here.choose(f"search(base={base})") == "R5@5"


def test_master_plays_a_written_position_as_it_played_the_game():
    """It goes by how often its rivals have recycled, so a position must keep that."""
    here = next(each for each in bs.replay("yellowstone", "master").positions[150:] if len(each.moves()) > 3)
    table = here.to_dict()
    assert bs.position(table).scores("master") == pytest.approx(here.scores("master"), abs=0.05)
    forgotten = [{key: value for key, value in each.items() if key != "recycles"} for each in table["player"]]
    assert bs.position(table | {"player": forgotten}).scores("master") != pytest.approx(here.scores("master"), abs=0.05)


def test_a_player_is_strong_by_what_it_plays_and_not_by_its_name(tmp_path):
    setting = Setting.of("yellowstone", None, None, 0)
    for name, base in (("mine", "master"), ("master", "cautious")):
        (tmp_path / f"{name}.toml").write_text(f'base = "{base}"\n[[habit]]\ndo = "stacks"\npoints = 0.1')

    @bs.strategy("yellowstone")
    def expert(view, move):
        return cautious(view, move)

    @bs.strategy("yellowstone")
    def follower(view, moves, scores):
        master(view, moves, scores)

    strong = ["master(memory=false)", "expert", "search(base=master)", tmp_path / "mine.toml", follower]
    ordinary = ["cautious", "search", tmp_path / "master.toml", expert]
    found = [setting.game.is_strong(setting.player(player)) for player in (*strong, *ordinary)]
    assert found == [True] * len(strong) + [False] * len(ordinary)
