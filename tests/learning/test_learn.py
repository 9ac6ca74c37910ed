"""`learn`, its files, and the masters that it made."""

import zipfile

import numpy as np
import pytest
from exact_pig import best_against_holder
from support import PIG, ROOT, refused
from toys import HARBOR

import boardsim as bs
from boardsim.analysis.setting import Setting
from boardsim.engine.model.strategy import cost_of
from boardsim.games import yellowstone
from boardsim.learning.course import Course

DUEL = ROOT / "docs" / "examples" / "duel.py"


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    path = tmp_path_factory.mktemp("weights") / "small.npz"
    bs.learn(PIG, games=300, out=path)
    return path


def test_pig_comes_near_perfect_play():
    """A short course, so the margin is wide."""
    learned, perfect = bs.learn(PIG, games=60_000).best, best_against_holder()
    rate = bs.simulate(PIG, [learned, "holder"], games=20_000, seed=9).summary().iloc[0]
    assert 0.52 < rate.low < perfect


def test_duel_is_won_from_thrifty(command, tmp_path):
    out = tmp_path / "duelist.npz"
    printed = command("learn", DUEL, "--games", 100_000, "--out", out, "--json", "--plot", tmp_path / "a.png").json()
    assert (printed["best"], len(printed["curve"])) == (str(out), 20)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.png", "duelist.npz"]
    assert bs.compare(DUEL, out, "thrifty", games=100_000).low > 0


def test_a_planted_truth_is_learned_in_self_play():
    learned = bs.learn(HARBOR, field="self", games=20_000)
    assert learned.win_rate > bs.compare(HARBOR, "skipper", "homebody", games=20_000).a_win_rate - 0.03


def test_a_resumed_course_equals_an_uninterrupted_one(small, tmp_path, monkeypatch):
    take_round, rounds = Course.take_round, []

    def until_ctrl_c(course, standing):
        rounds.append(standing.rounds)
        take_round(course, standing)
        if len(rounds) == 9:
            raise KeyboardInterrupt

    monkeypatch.setattr(Course, "take_round", until_ctrl_c)
    with pytest.raises(KeyboardInterrupt, match="goes on from here"):
        bs.learn(PIG, games=300, out=tmp_path / "again.npz")
    with refused("other settings"):
        bs.learn(PIG, games=400, out=tmp_path / "again.npz")
    bs.learn(PIG, games=300, out=tmp_path / "again.npz", jobs=1)
    assert rounds[8:10] == [8, 8]
    assert np.array_equal(np.load(tmp_path / "again.npz")["weights"], np.load(small)["weights"])


def test_a_weight_file_holds_only_numbers_and_its_label_none(small):
    assert {array.dtype.kind for array in np.load(small, allow_pickle=False).values()} <= set("iuf")
    assert set(bs.simulate(PIG, [small, "holder"], games=2).frame.strategy) == {"small", "holder"}
    assert len(yellowstone.master(weights=2 * yellowstone.master.values["weights"]).label) < 30


def test_a_file_for_another_game_or_of_a_later_format_says_so(small, tmp_path):
    with refused("was learned for pig, not for duel"):
        bs.simulate(DUEL, small, games=2)
    np.savez(tmp_path / "later.npz", **{**np.load(small), "format": np.array(2)})
    with refused("has format 2.*Upgrade"):
        bs.simulate(PIG, tmp_path / "later.npz", games=2)


@pytest.mark.parametrize("damage", ["empty", "cut", "flipped", "short", "nan", "pickle", "other zip"])
def test_a_damaged_file_says_so(small, tmp_path, damage):
    path, content, arrays = tmp_path / "bad.npz", small.read_bytes(), dict(np.load(small))
    middle = len(content) // 2
    if damage in ("empty", "cut", "flipped"):
        flipped = content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]
        path.write_bytes({"empty": b"", "cut": content[:middle], "flipped": flipped}[damage])
    elif damage == "other zip":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("notes.txt", "hello")
    else:
        weights = {"short": arrays["weights"][1:], "nan": arrays["weights"] * np.nan, "pickle": np.array([print])}
        np.savez(path, **arrays | {"weights": weights[damage]})
    with refused("bad.npz is damaged"):
        bs.simulate(PIG, path, games=2)


@pytest.mark.parametrize(
    ("game", "field", "players", "floor"), [("yellowstone", "cautious", 4, 0.44), ("parks", "balanced", 3, 0.66)]
)
def test_each_master_is_strong(game, field, players, floor):
    """The floors leave room for these few games. experiments/strength.py measures it closely."""
    assert bs.simulate(game, ["master", field], players=players, games=1200, seed=2).summary().low[0] > floor


def test_budgets_follow_cost_and_not_names():
    @bs.strategy("yellowstone")
    def borrower(view, moves, scores):
        yellowstone.master(view, moves, scores)

    master = bs.strategy("yellowstone")(lambda view, move: 0.0)
    master.name = "master"
    setting = Setting.of("yellowstone", 4, None, 0)
    wrapped = setting.player("habit(do='stacks', points=1, base=master)")
    assert cost_of(borrower) == cost_of(wrapped) == cost_of(yellowstone.master) > 10
    cheap, costly = (setting.budget(None, each, yellowstone.cautious) for each in (master, borrower))
    assert cheap == setting.game.budget > 5 * costly > 5 * setting.budget(None, borrower)
