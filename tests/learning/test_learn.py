"""`learn`, its files, and the masters that it made."""

import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from exact_pig import best_against_holder
from support import PIG, ROOT, python, refused
from toys import HARBOR

import boardsim as bs
from boardsim.experiment.setting import Setting
from boardsim.games import yellowstone
from boardsim.learning.training_run import TrainingRun
from boardsim.players.network import FIRST, size_for, with_more_inputs

DUEL = ROOT / "docs" / "examples" / "duel.py"


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    path = tmp_path_factory.mktemp("weights") / "small.npz"
    bs.learn(PIG, games=300, out=path)
    return path


@pytest.mark.slow
def test_pig_comes_near_perfect_play():
    learned, perfect = bs.learn(PIG).best, best_against_holder()
    rate = bs.simulate(PIG, [learned, "holder"], games=100_000, seed=9).summary().iloc[0]
    assert perfect - 0.01 < rate.win_rate and rate.low < perfect


@pytest.mark.slow
def test_duel_is_won_from_thrifty(command, tmp_path):
    out = tmp_path / "duelist.npz"
    printed = command("learn", DUEL, "--games", 100_000, "--out", out, "--json", "--plot", tmp_path / "a.png").json()
    assert (printed["best"], len(printed["curve"])) == (str(out), 20)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.png", "duelist.npz"]
    assert bs.compare(DUEL, out, "thrifty", games=100_000).low > 0


@pytest.mark.slow
def test_a_planted_truth_is_learned_in_self_play():
    learned = bs.learn(HARBOR, field="self", games=20_000)
    assert learned.win_rate > bs.compare(HARBOR, "skipper", "homebody", games=20_000).a_win_rate - 0.03


def test_a_resumed_training_run_equals_an_uninterrupted_one(small, tmp_path, monkeypatch):
    take_round, rounds = TrainingRun.take_round, []

    def until_ctrl_c(training, state):
        rounds.append(state.rounds)
        take_round(training, state)
        if len(rounds) == 9:
            raise KeyboardInterrupt

    monkeypatch.setattr(TrainingRun, "take_round", until_ctrl_c)
    with pytest.raises(KeyboardInterrupt, match="goes on from here"):
        bs.learn(PIG, games=300, out=tmp_path / "again.npz")
    with refused("other settings"):
        bs.learn(PIG, games=400, out=tmp_path / "again.npz")
    bs.learn(PIG, games=300, out=tmp_path / "again.npz", jobs=1)
    assert rounds[8:10] == [8, 8]
    for name in ("weights", "chances"):
        assert np.array_equal(np.load(tmp_path / "again.npz")[name], np.load(small)[name])


def test_the_curve_has_its_margins_and_names_the_opponent():
    training = bs.learn(PIG, field="random", games=300)
    last = training.frame.iloc[-1]
    assert last.low < last.win_rate < last.high
    heading = next(line for line in str(training).splitlines() if line.startswith("after games"))
    assert "against random" in heading and "95% interval" in heading
    assert f"{100 * last.low:.1f}" in str(training) and f"{100 * last.high:.1f}" in str(training)


def test_a_network_that_is_worse_than_its_teacher_says_so():
    """So few games teach next to nothing, and a player who holds at once hardly ever wins."""
    beginner = bs.learn(PIG, field="random", teacher="holder", games=100)
    assert beginner.is_below_teacher and "worse than its teacher, holder" in " ".join(str(beginner).split())
    better = bs.learn(PIG, field="random", teacher="holder(at=1)", games=20_000)
    assert not better.to_dict()["is_below_teacher"] and "teacher" not in str(better)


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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "field", "players", "floor"), [("yellowstone", "cautious", 4, 0.55), ("parks", "balanced", 3, 0.84)]
)
def test_each_master_is_strong(game, field, players, floor):
    """The floors leave room for these few games. experiments/strength.py measures it closely."""
    assert bs.simulate(game, ["master", field], players=players, games=1200, seed=2).summary().low[0] > floor


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "field", "rules"),
    [("yellowstone", "cautious", {"hand_size": size}) for size in (3, 8)]
    + [("yellowstone", "cautious", {"end_score": score}) for score in (20, 60)]
    + [("parks", "balanced", {"token_limit": limit}) for limit in (8, 20)],
)
def test_each_master_beats_the_baseline_under_house_rules(game, field, rules):
    assert (
        bs.simulate(game, ["master", field], players=4, games=400, rules=rules)
        .summary()
        .set_index("strategy")
        .low["master"]
        > 1 / 4
    )


@pytest.mark.slow
def test_a_network_goes_on_from_its_teachers_weights():
    """From nothing, so few games leave a network below a fair share."""
    learned = bs.learn("yellowstone", teacher="master", games=200)
    assert learned.low > 0.4 and "cutoff" in learned.best.parameters


def test_new_inputs_change_nothing_until_they_are_learned():
    weights = np.arange(size_for(2), dtype=np.float32)
    more = with_more_inputs(weights, 5)
    assert len(more) == size_for(5) and not more[2 * FIRST : 5 * FIRST].any()
    assert np.array_equal(np.delete(more, range(2 * FIRST, 5 * FIRST)), weights)


@pytest.mark.slow
def test_budgets_follow_cost_and_not_names():
    @bs.strategy("yellowstone")
    def borrower(view, moves, scores):
        yellowstone.master(view, moves, scores)

    master = bs.strategy("yellowstone")(lambda view, move: 0.0)
    master.name = "master"
    setting = Setting.of("yellowstone", 4, None, 0)
    wrapped = setting.player("habit(do='stacks', points=1, base=master)")
    assert borrower.cost == wrapped.cost == yellowstone.master.cost > 10
    cheap, costly = (setting.budget(None, each, yellowstone.cautious) for each in (master, borrower))
    assert cheap == setting.game.budget > 5 * costly > 5 * setting.budget(None, borrower)


def with_about(arrays, **changes):
    about = json.loads(arrays["about"].tobytes()) | changes
    return arrays | {"about": np.frombuffer(json.dumps(about).encode(), np.uint8)}


def with_scale(arrays, column, value):
    arrays["scales"][0, column] = value
    return arrays


@pytest.mark.parametrize(
    "change",
    [
        *(lambda arrays, each=each: with_about(arrays, points=each) for each in (10**400, 1e308, 0, -1, "x")),
        lambda arrays: with_about(arrays, encoding=[[]]),
        *(lambda arrays, each=each: with_about(arrays, players=each) for each in (2, ["two"])),
        lambda arrays: arrays | {"chances": arrays["chances"][0]},
        lambda arrays: arrays | {"pruner": np.zeros(65, np.float32)},
        lambda arrays: arrays | {"chances": arrays["chances"] * np.nan},
        lambda arrays: arrays | {"weights": arrays["weights"] * np.float32(1e30)},
        lambda arrays: arrays | {"format": np.array([1, 1])},
        *(
            lambda arrays, each=each: with_scale(arrays, *each)
            for each in [(0, 9999), (0, -3), (1, 1e6), (3, 1e18), (3, 0)]
        ),
    ],
)
def test_a_file_with_impossible_values_is_damaged(small, tmp_path, change):
    np.savez(tmp_path / "bad.npz", **change(dict(np.load(small))))
    with refused("bad.npz is damaged"):
        bs.simulate(PIG, tmp_path / "bad.npz", games=2)


@pytest.mark.parametrize(("old", "new"), [(b"), }", b"(, }"), (b"{'descr'", b"{'descr "), (b"<f4", b"<?4")])
def test_a_damaged_header_says_so(small, tmp_path, old, new):
    with zipfile.ZipFile(small) as good, zipfile.ZipFile(tmp_path / "bad.npz", "w") as bad:
        for name in good.namelist():
            bad.writestr(name, good.read(name).replace(old, new, 1))
    with refused("bad.npz is damaged"):
        bs.simulate(PIG, tmp_path / "bad.npz", games=2)


def pig_with(path, *changes):
    text = Path(PIG).read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    path.write_text(text)
    return path


def test_a_weight_file_plays_after_its_game_has_lost_an_input(small, tmp_path):
    game = pig_with(tmp_path / "pig.py", ("    terms=[", "    # terms=["))
    with pytest.warns(UserWarning, match="small.npz was learned when Pig had total"):
        assert bs.simulate(game, [small, "random"], games=20).games == 20


@pytest.mark.parametrize("condition", ["state.pot == 41", "state.pot == 5"], ids=["seldom", "often"])
def test_a_field_that_is_not_a_number_is_named(tmp_path, condition):
    field = ('        "pot": Field', '        "gap": Field(float),\n        "pot": Field')
    value = (
        "    state.score =",
        f'    state.gap = float("nan") if {condition} else 99.0 - state.pot\n    state.score =',
    )
    with refused("the game's gap is NaN"):
        bs.learn(pig_with(tmp_path / "pig.py", field, value), games=1000)


def test_a_network_scores_in_python_as_it_does_compiled(small):
    code = f"import boardsim as bs; print(*bs.replay({PIG!r}, 'holder').positions[1].scores({str(small)!r}).values())"
    compiled, interpreted = (
        [*map(float, python("-c", code, NUMBA_DISABLE_JIT=each).stdout.split())] for each in (0, 1)
    )
    assert len(compiled) > 0 and interpreted == pytest.approx(compiled, abs=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3])
def test_a_table_of_yellowstones_masters_finishes_its_games(players):
    assert bs.simulate("yellowstone", "master", players=players, games=30).capped <= 1
