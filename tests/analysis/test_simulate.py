import sys

import joblib
import pytest
from pandas.testing import assert_frame_equal

import boardsim as bs
from boardsim.experiment import batches
from boardsim.present.plots.style import render


def seatings(frame):
    return frame.astype({"strategy": str}).groupby("game_id").strategy.agg(tuple)


def test_the_frame_and_the_summary_agree():
    run = bs.simulate("yellowstone", ["eager", "cautious"], players=4, games=1001)
    assert list(run.frame)[:9] == ["game_id", "deal", "seat", "strategy", "score", "win", "capped", "turns", "rounds"]
    assert (run.games, len(run.frame)) == (1004, 4016)
    summary, means = run.summary(), run.frame.groupby("strategy", observed=True)[["win", "score"]].mean()
    assert list(summary) == ["strategy", "win_rate", "low", "high", "mean_score"]
    assert list(summary.strategy) == ["eager", "cautious"]
    assert summary[["win_rate", "mean_score"]].to_numpy() == pytest.approx(means.to_numpy())


def test_the_interval_is_over_deals():
    run = bs.simulate("yellowstone", ["eager", "cautious"], players=4, games=20_000)
    error = run.frame.query("strategy == 'eager'").groupby("deal").win.mean().sem()
    assert (run.summary().high[0] - run.summary().low[0]) / 2 == pytest.approx(1.96 * error, rel=0.01)


@pytest.mark.parametrize(
    ("lineup", "players", "rotations"),
    [
        ("cautious", None, 1),
        (["eager", "cautious"], None, 2),
        (["eager", "cautious"] * 2, None, 2),
        (["eager", "cautious"], 5, 5),
    ],
)
def test_each_different_rotation_is_played_once(lineup, players, rotations):
    frame = bs.simulate("yellowstone", lineup, players=players, games=1).frame
    assert seatings(frame).nunique() == frame.game_id.nunique() == rotations
    assert frame.deal.nunique() == 1


def test_three_strategies_meet_in_every_order():
    frame = bs.simulate("yellowstone", ["eager", "cautious", "random"], games=300).frame
    assert seatings(frame).nunique() == 6
    assert (frame.groupby(["deal", "seat", "strategy"], observed=True).size() == 1).all()


def test_rotations_share_a_deal_and_seeds_do_not():
    def deck(**which):
        return bs.replay("yellowstone", ["eager", "random"], **which).positions[0].to_dict()["deck"]

    assert deck(game_id=0) == deck(game_id=1) != deck(game_id=2)
    assert deck(game_id=2) != deck(game_id=0, seed=1)


def test_a_longer_run_begins_with_the_shorter():
    short, long = (
        bs.simulate("yellowstone", ["eager", "random", "cautious"], games=games).frame for games in (30, 3000)
    )
    assert_frame_equal(short, long.head(len(short)))


@pytest.mark.parametrize(("configured", "jobs", "expected"), [(None, None, 6), (3, None, 3), (3, 2, 2), (1, None, 1)])
def test_all_cores_play_unless_told_otherwise(monkeypatch, configured, jobs, expected):
    asked, cut = [], batches._cut
    monkeypatch.setattr("joblib._parallel_backends.cpu_count", lambda: 6)
    monkeypatch.setattr(batches, "_cut", lambda *arguments: asked.append(arguments[-1]) or cut(*arguments))
    with joblib.parallel_config(n_jobs=configured):
        bs.simulate("yellowstone", "random", games=5, jobs=jobs)
    assert set(asked) == {expected}


def test_compare_finds_a_large_difference_either_way_round():
    worse = bs.compare("yellowstone", "random", "cautious", games=2000)
    assert (worse.verdict, worse.games, worse.b_win_rate) == ("worse", 2000, 0.25)
    assert worse.difference == pytest.approx(worse.frame.query("strategy == 'random'").win.mean() - 0.25)
    assert bs.compare("yellowstone", "cautious", "random", games=2000).verdict == "better"


def test_compare_against_a_third_field_is_symmetric():
    one = bs.compare("yellowstone", "random", "cautious", field="eager", games=400)
    other = bs.compare("yellowstone", "cautious", "random", field="eager", games=400)
    assert (one.difference, one.low, one.high) == pytest.approx((-other.difference, -other.high, -other.low))
    assert set(one.frame.side) == {"a", "b"}


def test_compare_goes_on_until_it_is_precise_enough_whatever_the_jobs():
    one, two = (bs.compare("yellowstone", "eager", "cautious", margin=0.02, jobs=jobs) for jobs in (1, 2))
    assert 0.017 < (one.high - one.low) / 2 <= 0.02
    assert one.to_dict() == two.to_dict()


def test_a_strategy_is_equivalent_to_itself():
    result = bs.compare("yellowstone", "cautious", "cautious")
    assert result.verdict == "equivalent"
    assert result.low < result.difference == 0 < result.high


def test_trace_has_a_row_for_each_decision():
    decisions = bs.trace("yellowstone", ["eager", "cautious"], games=4)
    frame = bs.simulate("yellowstone", ["eager", "cautious"], games=4).frame
    assert list(decisions.groupby(["game_id", "seat"]).cost.sum()) == list(frame.cards_taken)
    again = bs.replay("yellowstone", ["eager", "cautious"], game_id=3)
    assert list(decisions.query("game_id == 3").move) == [str(move) for move in again.moves]
    assert decisions.deck_size[0] == 56 - 12 - 1


def test_every_result_prints_and_plots():
    game = bs.replay("yellowstone", "cautious")
    results = bs.simulate("yellowstone", "eager", games=1), bs.compare("yellowstone", "eager", "random", games=1)
    for result in (*results, game, game.positions[9]):
        assert "nan" not in str(result)
        assert result._repr_html_().startswith("<svg" if result is game.positions[9] else "<p")
        assert len(result.frame) > 0
        assert render(result.plot(), "png").startswith(b"\x89PNG")


def test_a_rate_that_symmetry_fixes_has_no_doubt():
    alone = bs.simulate("yellowstone", "cautious", players=3, games=50)
    assert alone.summary().iloc[0][["win_rate", "low", "high"]].tolist() == [1 / 3] * 3
    point = bs.sweep("yellowstone", "cautious", {"end_score": [20]}, games=50).frame.iloc[0]
    assert point.low == point.high == 1 / 4


def test_an_interval_stops_at_the_most_that_a_seat_can_win():
    """Three seats share one win."""
    many = bs.simulate("yellowstone", ["random", "cautious"], players=4, games=40).summary().iloc[1]
    assert many.low < many.win_rate == many.high == pytest.approx(1 / 3)


@pytest.mark.parametrize("log_bytes", [1, 50_000, 1 << 23])
def test_a_trace_has_the_replays_decisions_however_it_is_cut(monkeypatch, log_bytes):
    monkeypatch.setattr(sys.modules[bs.trace.__module__], "LOG_BYTES", log_bytes)
    lineup = ["random", "cautious", "eager"]
    trace = bs.trace("yellowstone", lineup, games=30, jobs=2)
    assert trace.game_id.unique().tolist() == list(range(30))
    for game_id in (0, 17):
        rows, replay = trace[trace.game_id == game_id], bs.replay("yellowstone", lineup, game_id=game_id)
        assert rows.move.tolist() == [str(each) for each in replay.moves]
        assert rows.decision.tolist() == list(range(len(replay.moves)))
        assert rows.strategy.tolist() == [replay.strategies[seat - 1] for seat in rows.seat]
        assert rows.final_score.tolist() == replay.frame.score[rows.seat - 1].tolist()
