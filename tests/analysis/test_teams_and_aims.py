"""Solo, co-operative and team games, against figures that are known exactly."""

import re

import exact_ladder
import exact_pig
import pytest
from support import LADDER, PIG, refused
from toys import HARBOR, TURNS_EACH

import boardsim as bs
from boardsim import kit
from boardsim.engine.model.registry import find_game
from boardsim.testing import check_game

ALONE = {"players": 1, "aim": "fewest turns"}
PARTNERS = kit.variant(find_game(PIG), name="partners", teams=2, usual_players=4)
RIVALS = re.compile(r"against|fair share|rival|1 players", re.I)


def said(result):
    result.plot()
    return " ".join(str(result).split())


def test_pig_alone_takes_the_exact_number_of_turns():
    run = bs.simulate(PIG, "holder", players=1, games=40_000)
    mean, error = run.frame.turns.mean(), run.frame.turns.sem()
    assert abs(mean - exact_pig.turns_alone()) < 1.96 * error
    assert f"turns {mean:.2f}" in said(run) and "%" not in said(run).replace("95%", "")
    swept = bs.sweep(PIG, "holder", {"at": [5, 20, 40]}, games=40_000, **ALONE)
    assert swept.frame.low[1] < exact_pig.turns_alone() < swept.frame.high[1]
    assert swept.best.values == {"at": 20} and not RIVALS.search(said(swept))


def test_fewer_turns_are_a_gain():
    compared = bs.compare(PIG, "holder", "holder(at=5)", **ALONE)
    assert compared.verdict == "better" and compared.difference == pytest.approx(compared.b_mean - compared.a_mean)
    assert compared.a_mean == pytest.approx(exact_pig.turns_alone(), abs=0.1)
    assert compared.high - compared.low <= 2 * compared.margin
    assert f"{compared.difference:.3f} fewer turns" in said(compared) and not RIVALS.search(said(compared))
    assert bs.compare(PIG, "holder", "holder(at=5)", players=1, aim="Most  Turns", games=500).verdict == "worse"


@pytest.mark.parametrize(
    "call",
    [
        lambda: bs.compare(PIG, "holder", "random", players=1),
        lambda: bs.sweep(PIG, "holder", {"players": [1, 2]}),
        lambda: bs.tune(PIG, "holder", players=1),
        lambda: bs.learn(PIG, players=1),
        lambda: bs.playbook(PIG, players=1),
        lambda: bs.ask(PIG, do="roll", players=1),
        lambda: bs.explain(PIG, "holder", "random", players=1),
        lambda: bs.ask(PIG, "luck-or-skill", players=1),
        lambda: bs.advise({"game": "pig", "player": [{}]}, game=PIG),
    ],
)
def test_a_solo_game_is_asked_for_an_aim(call):
    with refused("cannot lose.*--aim"):
        call()


@pytest.mark.parametrize(
    ("aim", "message"),
    [("turns", "which way"), ("fewest trns", "Did you mean 'turns'"), ("quickly", "'most' or 'fewest'"), (3, "words")],
)
def test_an_aim_that_cannot_be_read(aim, message):
    with refused(message):
        bs.compare(PIG, "holder", "random", aim=aim)


@pytest.mark.parametrize("players", [1, 2, 4])
def test_a_team_wins_its_exact_share_and_a_shared_loss_is_a_loss(players):
    run = bs.simulate(LADDER, "spacer", players=players, games=200_000, seed=2)
    (row,) = run.summary().itertuples()
    assert row.low < exact_ladder.chance(0.4) < row.high < row.low + 0.01
    assert set(run.frame.groupby("game_id").win.sum()) == {0, players} and not RIVALS.search(said(run))


def test_a_team_that_always_wins_wins_always():
    def result(state, seat, row):
        row.standing = 1

    assert bs.simulate(kit.variant(HARBOR, name="sure", teams=1, result=result), "random").summary().win_rate[0] == 1


def test_two_teams_are_compared_on_the_same_deals():
    compared = bs.compare(LADDER, "spacer(reach=1)", "spacer", games=40_000)
    assert compared.low < exact_ladder.chance(1) - exact_ladder.chance(0.4) < compared.high
    assert compared.games == 40_000 and not RIVALS.search(said(compared))


@pytest.mark.parametrize(
    "call",
    [
        lambda: bs.tournament(LADDER),
        lambda: bs.tournament(PIG, players=1),
        lambda: bs.ask(LADDER, "seat-order"),
        lambda: bs.ask(LADDER, "comebacks"),
        lambda: bs.ask(LADDER, "can I come back from behind?"),
        lambda: bs.ask(PIG, "comebacks", players=1),
        lambda: bs.compare(LADDER, "spacer", "random", field="random"),
        lambda: bs.sweep(LADDER, "spacer", {"reach": [1]}, measure="first_seat"),
    ],
)
def test_what_needs_rivals_is_refused_without_them(call):
    with refused("is about rivals, and in this game"):
        call()


def test_a_lost_game_says_so():
    lost = next(each for n in range(20) if not (each := bs.replay(LADDER, "random", game_id=n)).winners)
    assert lost.positions[-1].is_over and "The game is lost." in str(lost.positions[-1]) and "loses" in str(lost)


def test_a_strategy_takes_all_the_seats_of_its_team():
    run = bs.simulate(PARTNERS, ["holder", "holder(at=5)"], games=2000)
    seats = run.frame.pivot(index="game_id", columns="seat")
    assert (seats.strategy[1] == seats.strategy[3]).all() and (seats.strategy[1] != seats.strategy[2]).all()
    ahead = seats.score[1] + seats.score[3] - seats.score[2] - seats.score[4]
    assert (seats.win[3] == (ahead > 0) + (ahead == 0) / 2).all()
    assert run.summary().win_rate.sum() == pytest.approx(1) and "a fair share is 50.0%" in said(run)
    compared = bs.compare(PARTNERS, "holder", "holder(at=5)", games=2000)
    assert (compared.a_win_rate, compared.b_win_rate) == (pytest.approx(run.summary().win_rate[0]), 0.5)
    with refused("takes 2 or 4 players, in 2 teams of one size, not 3"):
        bs.simulate(PARTNERS, "holder", players=3)


def test_teams_in_a_tournament_and_the_designers_questions():
    rated = bs.tournament(PARTNERS, ["holder", "holder(at=5)", "random"], games=1000)
    assert rated.ratings.strategy[0] == "holder" and rated.matrix.loc["holder", "holder"] == 0.5
    seats = bs.ask(PARTNERS, "seat-order", games=4000).frame.query("group == 'seats'")
    assert len(seats) == 2 and seats.difference.sum() == pytest.approx(0)
    assert "a fair share is 50%" in said(bs.ask(PARTNERS, "comebacks", games=500))


def test_a_saved_run_keeps_its_teams(tmp_path):
    run = bs.simulate(LADDER, "spacer", games=300, save=tmp_path / "run")
    assert str(bs.load(tmp_path / "run")) == str(run)


def test_advice_for_an_aim_gives_the_figure_that_it_says():
    """Sailing from a weather of 6 on scores 1, 3, 5 or 7, each one turn in ten."""
    answer = bs.ask(HARBOR, do="sail and not wave", aim="highest score")
    assert answer.outcome == "yes" and answer.low < 1.6 * TURNS_EACH < answer.high
    assert f"that gets {answer.difference:.2f} more points" in answer.advice and "in 100" not in said(answer)


def test_advice_for_a_team():
    answer = bs.ask(LADDER, do="below == 0", when="lower <= 2", games=10_000)
    followed = bs.compare(LADDER, answer.best, "spacer", games=40_000, seed=5)
    assert answer.outcome == "yes" and answer.low < followed.high and followed.low < answer.high
    assert not RIVALS.search(said(answer))


def test_tuning_comes_within_two_percent_of_the_best():
    tuned = bs.tune(PIG, "holder(at=5)", generations=12, **ALONE)
    assert tuned.low < tuned.mean < 1.02 * exact_pig.fewest_turns_alone() < tuned.mean + tuned.difference
    assert not RIVALS.search(said(tuned))
    tuned = bs.tune(LADDER, "spacer", games=10_000)
    assert exact_ladder.chance(tuned.best.values["reach"]) > 0.98 * exact_ladder.chance()
    assert tuned.win_rate == pytest.approx(exact_ladder.chance(tuned.best.values["reach"]), abs=0.004)


@pytest.mark.slow
def test_learning_comes_within_two_percent_of_the_best(tmp_path):
    learned = bs.learn(PIG, games=150_000, teacher="holder(at=5)", out=tmp_path / "alone.npz", **ALONE)
    turns = bs.simulate(PIG, tmp_path / "alone.npz", players=1, games=40_000).frame.turns.mean()
    assert turns < 1.02 * exact_pig.fewest_turns_alone() and not RIVALS.search(said(learned))
    with refused("has none"):
        bs.new_game(PIG, players=1).chances(network=tmp_path / "alone.npz")
    learned = bs.learn(LADDER, games=300_000)
    assert bs.simulate(LADDER, learned.best, games=400_000).summary().win_rate[0] > 0.98 * exact_ladder.chance()
    assert not RIVALS.search(said(learned))


@pytest.mark.slow
def test_a_card_for_an_aim_and_a_report_without_rivals(tmp_path):
    card = bs.playbook(PIG, games=3000, lines=3, **ALONE)
    assert card.low < 1.05 * exact_pig.fewest_turns_alone() and not RIVALS.search(said(card))
    report = bs.report(LADDER, tmp_path / "ladder.md", games=300)
    assert not RIVALS.search(said(report) + (tmp_path / "ladder.md").read_text())


@pytest.mark.slow
def test_the_co_operative_example_conforms():
    check_game(LADDER)
