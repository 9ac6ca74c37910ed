"""Games that are judged by another aim than the win, against figures that are known exactly."""

import re

import exact_pig
import numpy as np
import pytest
from small_games import JACK, KUHN, KUHN_BY_HANDS
from support import PIG, refused
from toys import HARBOR

import boardsim as bs
from boardsim import kit

ALONE = {"players": 1, "aim": "fewest turns"}


def said(result):
    result.plot()
    return " ".join(str(result).split())


def test_the_first_seat_loses_an_eighteenth_of_a_chip():
    answer = bs.ask(KUHN, "seat-order", games=200_000)
    assert answer.low < -1 / 18 < answer.high < answer.low + 0.015
    assert "fewer points" in said(answer)


def test_a_tournament_goes_by_chips():
    by_chips = bs.tournament(KUHN)
    assert list(by_chips.ratings.strategy[:2]) == ["nash", "maniac"]
    assert by_chips.matrix.loc["maniac", "nash"] == pytest.approx(-1 / 9, abs=0.04)
    assert "win rate" not in said(by_chips).lower()
    assert bs.tournament(KUHN, aim="win").ratings.strategy[0] == "maniac"


def test_a_jack_folds_to_a_bet():
    after_a_bet = (bs.new_game(KUHN, seed=seed).play("bet") for seed in range(20))
    here = next(position for position in after_a_bet if position.view.own == JACK)
    assert str(bs.advise(here).best) == "pass"
    verdict = here.grade("bet")
    assert (verdict.band, verdict.lost, verdict.chance) == ("mistake", 1, -1)


def test_skill_is_found_by_chips():
    assert bs.ask(KUHN, "luck-or-skill", games=4000).advice.startswith("Skill pays")


@pytest.mark.parametrize(
    "result",
    [
        lambda: bs.simulate(KUHN_BY_HANDS, ["nash", "maniac"]),
        lambda: bs.compare(KUHN_BY_HANDS, "maniac", "nash", games=4000),
        lambda: bs.tournament(KUHN_BY_HANDS, games=4000),
        lambda: bs.explain(KUHN_BY_HANDS, "maniac", "nash", games=2000),
        lambda: bs.ask(KUHN_BY_HANDS, do="raises", games=2000),
    ],
)
def test_a_result_by_wins_says_that_the_score_points_the_other_way(result):
    assert "The score points the other way." in said(result())


def test_a_result_that_the_score_agrees_with_has_no_such_line():
    assert "other way" not in said(bs.compare("yellowstone", "cautious", "random", games=400))


def test_a_saved_run_keeps_its_aim(tmp_path):
    run = bs.simulate(KUHN, ["nash", "maniac"], games=200, save=tmp_path)
    assert str(bs.load(tmp_path)) == str(run) and "The aim is the highest score" in said(run)


def test_an_aim_that_a_game_cannot_have_is_refused_at_once():
    with refused("Unknown measure 'fish'"):
        kit.variant(HARBOR, name="odd", aim="most fish")


@pytest.mark.slow
def test_search_does_no_worse_than_its_base_at_pig_alone():
    compared = bs.compare(PIG, "search(base=holder)", "holder", games=3000, **ALONE)
    assert compared.verdict != "worse" and compared.low > -0.1
    assert bs.compare(PIG, "search(base=holder(at=8))", "holder(at=8)", games=300, **ALONE).verdict == "better"


def perfect_alone():
    """Returns the strategy that takes the fewest turns, and the turns that a roll saves it, by score and pot."""
    left, saved = exact_pig.turns_left_alone(), np.zeros((100, 200))
    saved[:, :2] = 1
    for score in range(100):
        for pot, turns in exact_pig.turns_saved_by_rolling(left, score).items():
            saved[score, pot] = turns

    @bs.strategy("pig")
    def perfect(view, move, table=saved):
        return 1.0 * (move.roll == (table[view.score, view.pot] > 0))

    return perfect, saved


@pytest.mark.slow
def test_advice_for_pig_alone_agrees_with_the_exact_solution_if_play_goes_on_perfectly():
    """The closest calls are tried. With `holder` going on, a move is judged for `holder`, and may be another."""
    (perfect, saved), wrong, checked = perfect_alone(), [], 0
    for score in range(0, 100, 7):
        clear = [pot for pot in range(2, 100 - score) if abs(saved[score, pot]) >= 0.1]
        for pot in sorted(clear, key=lambda pot: abs(saved[score, pot]))[:4]:
            position = {"game": "pig", "pot": pot, "player": [{"score": score}]}
            advice = bs.advise(position, game=PIG, aim="fewest turns", base=perfect)
            checked += 1
            if (str(advice.best) == "roll") != (saved[score, pot] > 0):
                wrong.append((score, pot))
    assert wrong == [] and checked > 50
    assert "expected number of turns" in said(advice) and "win" not in said(advice)


@pytest.mark.slow
def test_a_report_on_pig_alone_is_in_turns(tmp_path):
    page = bs.report(PIG, tmp_path / "r.md", games=600, **ALONE).path.read_text()
    assert "this card averages" in page and not re.search(r"win rate|games in 100|fair share|\bwins\b", page)


def test_a_sweep_gives_each_change_with_a_paired_margin():
    swept = bs.sweep(PIG, "holder", {"goal": [100, 101]}, games=8000, **ALONE)
    first, second = (
        bs.simulate(PIG, "holder", players=1, games=8000, rules={"goal": goal}).frame for goal in (100, 101)
    )
    by_deal = second.turns - first.turns
    start, row = swept.frame.iloc[0], swept.frame.iloc[1]
    assert (start.change, start.change_low, start.change_high) == (0, 0, 0)
    assert row.change == pytest.approx(by_deal.mean())
    assert row.change_high - row.change == pytest.approx(1.96 * by_deal.sem(), rel=0.2)
    assert "not tuned again" in said(swept)
