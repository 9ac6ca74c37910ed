"""Sweeps, tournaments and questions."""

import re

import numpy as np
import pytest
from support import PIG, refused
from toys import HARBOR

import boardsim as bs
from boardsim.analysis.questions.lookup import built_in_questions, find_question
from boardsim.engine.model.registry import find_game
from boardsim.engine.play.match import Match
from boardsim.experiment.confirm import Contest
from boardsim.experiment.setting import Setting
from boardsim.experiment.statistics.intervals import Interval
from boardsim.experiment.statistics.moments import Moments
from boardsim.experiment.statistics.ratings import ELO, LineupWins, cycles, ratings
from boardsim.findings.finding import Finding
from boardsim.present.answers.pair import verdict_sentence


def question(folder, with_habit="eager", without="cautious", more="", players="[]"):
    path = folder / "mine.toml"
    path.write_text(
        f'title = "Well?"\nwith = "{with_habit}"\nwithout = "{without}"\n{more}\n[conditions]\nplayers = {players}\n'
    )
    return path


def test_the_same_strategy_on_both_sides_makes_no_difference(tmp_path):
    answer = bs.ask("yellowstone", question(tmp_path, "cautious", players=[2]), games=200)
    assert (answer.verdict, answer.difference) == ("equivalent", 0)
    assert "There is no difference" in str(answer)
    assert set(answer.frame.verdict) == {"equivalent"}


def test_swapping_the_sides_flips_the_words(tmp_path):
    worse, better = (
        bs.ask("yellowstone", question(tmp_path, *sides, players=[2]), games=2000, details=True)
        for sides in [("random", "cautious"), ("cautious", "random")]
    )
    assert (worse.verdict, better.verdict) == ("worse", "better")
    assert "random is worse than playing cautious" in str(worse)
    assert worse.frame.query("column == '2 players'").verdict.item() == "worse"
    assert "cautious is better than playing random" in str(better)
    assert better.frame.query("column == '2 players'").verdict.item() == "better"


@pytest.mark.parametrize(
    ("to_the_yardstick", "opening"),
    [
        ((0.012, -0.003, 0.027), "Cannot tell.*counting cards.*compared with ordinary play"),
        ((0.0, -0.002, 0.002), "Counting cards.*no gain.*compared with ordinary play"),
        ((0.012, 0.01, 0.014), "Counting cards is better"),
    ],
)
def test_a_gain_over_the_yardstick_is_denied_only_where_the_games_rule_it_out(to_the_yardstick, opening):
    subject = find_question(find_game("yellowstone"), "count-cards").subject
    setting = Setting.of("yellowstone", None, None, 0)
    contest = Contest(setting, subject.with_habit, subject.without, setting.player("cautious"))
    headline = Finding(contest, Interval(0.02, 0.015, 0.025), 1000)
    yardstick = Finding(contest._replace(b=contest.field), Interval(*to_the_yardstick), 1000)
    assert re.match(opening, verdict_sentence(subject, headline, [yardstick]))


def test_the_best_setting_is_picked_and_the_reasons_come_from_the_frame(tmp_path):
    answer = bs.ask(PIG, question(tmp_path, "holder", "holder(at=5)", "[settings]\nat = [2, 20, 90]"), games=1000)
    assert (str(answer.best), answer.verdict) == ("holder(at=20)", "better")
    assert (
        "busts"
        in next(text for text in answer.to_dict()["text"] if text.startswith("Why.")).split("No clear change")[0]
    )


@pytest.mark.slow
def test_the_best_of_equal_settings_is_not_flattered(tmp_path):
    """Any salt plays at random, so each is worth nothing. The best of 12 looks 1.6 errors good on its own deals."""
    (tmp_path / "salted.py").write_text(
        "import boardsim as bs\nfrom toys import uniform\n\n"
        "@bs.strategy('harbor')\ndef salted(view, move, salt=1):\n    return 1009 * salt * uniform(view) % 1\n"
    )
    asked = question(tmp_path, "salted.py:salted", "random", f"[settings]\nsalt = {[*range(1, 13)]}", players=[2])
    answers = [bs.ask(HARBOR, asked, games=200, seed=seed, jobs=1, code=tmp_path / "salted.py") for seed in range(20)]
    in_errors = [1.96 * each.difference / ((each.high - each.low) / 2) for each in answers]
    assert abs(np.mean(in_errors)) < 0.7


@pytest.mark.parametrize(
    ("game", "typed", "name"),
    [
        ("yellowstone", "dump cards early?", "dump-early"),
        ("yellowstone", "Is counting cards worth it", "count-cards"),
        ("yellowstone", "Seat_Order", "seat-order"),
        ("parks", "should I take photos", "photos-or-parks"),
    ],
)
def test_a_question_as_typed(game, typed, name):
    assert find_question(find_game(game), typed).name == name


@pytest.mark.parametrize("typed", ["cards", "will it rain?"])
def test_an_unclear_question_lists_the_choices(typed):
    with refused("(?s)Not sure which question .*lists all the questions.*--do"):
        bs.ask("yellowstone", typed)


@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_every_built_in_question_reads(game):
    names = list(built_in_questions(find_game(game)))
    assert [find_question(find_game(game), name).name for name in names] == names != []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"with_habit": "eagre"}, "with: Unknown yellowstone strategy"),
        ({"more": "feild = 'eager'"}, "Unknown key 'feild'. Did you mean 'field'"),
        ({"more": "[settings]\nmax_cots = [1]"}, "settings: Unknown parameter"),
        ({"more": "[settings]\nmax_cost = [1, 99]"}, "settings: eager: max_cost must be from 0 to 18"),
        ({"more": "[settings]\nmax_cost = 1"}, "settings max_cost must be a list"),
        ({"more": "[wording]\npay = 'x'"}, "wording: Unknown setting"),
        ({"more": "[[why]]\nlabel = 'x'\nmeasure = 'cards'"}, "why: Unknown measure"),
        ({"more": "game = 'parks'"}, "game: This question is for parks"),
        ({"more": "kind = 'card-values'"}, "kind: "),
        ({"players": [9]}, "conditions players: .* not 9"),
        ({"players": "[]\nrules = [{ recycle = 'last' }]"}, "conditions rules: recycle cannot be"),
    ],
)
def test_a_mistake_names_file_and_key_before_any_game(tmp_path, monkeypatch, change, message):
    monkeypatch.setattr(Match, "play", None)
    with refused(f"mine.toml: {message}"):
        bs.ask("yellowstone", question(tmp_path, **change))


def test_a_sweep_over_a_parameter_and_the_player_count():
    swept = bs.sweep("yellowstone", "eager", {"max_cost": np.array([0, 9]), "players": [2, 5]}, games=1000).frame
    same, reckless = swept.query("max_cost == 0"), swept.query("max_cost == 9")
    assert list(same.win_rate) == pytest.approx(list(same.fair_share))  # eager(max_cost=0) is cautious
    assert (reckless.high < reckless.fair_share).all()


def test_a_sweep_over_a_rule(command, tmp_path):
    line = f"sweep yellowstone random --over max_rounds=1,none --games 200 --json --plot {tmp_path}/a.png"
    short, whole = command(*line.split()).json()["points"]
    assert short["mean_score"] < whole["mean_score"]
    assert "Did you mean 'max_cost'" in command("sweep", "yellowstone", "eager", "--over", "maxcost=1").err


def test_a_tournament_ranks_and_finds_what_resists_invasion():
    result = bs.tournament(PIG, ["random", "holder(at=6)", "holder"], players=3, games=3000)
    assert list(result.ratings.strategy) == ["holder", "holder(at=6)", "random"]
    assert (result.stable, result.cycles, result.ratings.rating[0]) == (["holder"], [], 0)
    assert result.matrix.loc["holder", "random"] > 0.5 > result.matrix.loc["random", "holder"]


def test_ratings_cover_known_strengths():
    generator, strengths, covered = np.random.default_rng(5), np.array([1.0, 2.0, 0.5]), 0
    for _ in range(300):
        lineups = []
        for seats in np.array([[1, 3, 0], [0, 1, 3], [3, 0, 1], [1, 1, 2]]):
            wins = Moments.of(generator.multinomial(1, seats * strengths / (seats @ strengths), 1000))
            lineups.append(LineupWins(seats, wins.sums, wins.covariance_of_sums(np.eye(3))))
        covered += all(
            found.low <= ELO * np.log(true) <= found.high
            for found, true in zip(ratings(lineups, 0), strengths, strict=True)
        )
    assert 0.92 <= covered / 300 <= 0.99


def test_cycles():
    rock_paper_scissors = np.array([[0, 0, 1, 1], [1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 0, 0]], bool)
    assert cycles(rock_paper_scissors) in ([[0, 2, 1]], [[2, 1, 0]], [[1, 0, 2]])
    assert cycles(np.triu(np.ones((4, 4), bool), 1)) == []
