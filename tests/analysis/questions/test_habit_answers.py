"""Answers about habits, where the truth is known."""

import pytest
from support import refused
from toys import HARBOR

import boardsim as bs
from boardsim.engine.play.match import Match


def test_a_planted_threshold_is_found():
    answer = bs.ask(HARBOR, do="sail")
    assert answer.verdict == "better"
    assert "weather is at least 6" in answer.advice
    assert "birds" not in answer.advice
    assert bs.compare(HARBOR, answer.best, "skipper", field="homebody", games=2000).verdict != "worse"


@pytest.mark.slow
def test_a_habit_that_does_nothing_seldom_gets_credit():
    """Anywhere in the answer, after the whole search. At a true 5%, over 6 of 60 has a chance of 3%."""
    answers = [bs.ask(HARBOR, do="wave", games=400, seed=seed, jobs=1) for seed in range(60)]
    assert all(each.high > each.low for each in answers)
    assert sum((each.frame.verdict == "better").any() for each in answers) <= 6
    assert sum(each.verdict == "better" for each in answers) <= 4


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"do": "sail", "when": "weather > 9"}, "It never comes up."),
        ({"do": "sail or not sail"}, "It is never a choice."),
        ({"do": "not sail"}, "already always does it"),
    ],
)
def test_a_habit_that_is_no_choice_is_said_to_be_so(asked, words):
    assert words in " ".join(str(bs.ask(HARBOR, **asked, games=400)).split())


def test_a_plan_is_split_into_what_each_part_adds(tmp_path):
    habits = {"sail and weather >= 6": 2, "wave": 1, "sail and weather == 0": 2}
    text = "".join(f'[[habit]]\ndo = "{do}"\npoints = {points}\n' for do, points in habits.items())
    (tmp_path / "plan.toml").write_text(text)
    answer = bs.ask(HARBOR, tmp_path / "plan.toml", games=3000)
    good, idle, bad = answer.frame.query("group == 'parts'").verdict
    assert (good, bad) == ("better", "worse")
    assert idle in ("equivalent", "undecided")
    assert "Keep habit 1. Drop habit 3." in answer.advice


def test_an_either_or_calls_no_side_better_that_only_beats_the_other(tmp_path):
    sides = 'do = "sail and weather == 0"\nsituations = []\n[or]\ndo = "sail and weather == 4"\nsituations = []'
    (tmp_path / "q.toml").write_text(sides)
    answer = bs.ask(HARBOR, tmp_path / "q.toml", games=2000)
    assert answer.verdict != "better"
    assert answer.advice.startswith("Neither.")


@pytest.mark.slow
def test_dumping_gets_no_credit_for_recycling():
    """With two players, `recycler` alone wins about 81% against `cautious`."""
    answer = bs.ask("yellowstone", "dump-early", players=2, games=300)
    plan = answer.frame.query("row == 'the whole plan' and column == '2 players'").iloc[0]
    assert answer.high < 0.12 < 0.2 < plan.low
    assert "recycle-timing" in str(answer)


def test_an_answer_fits_a_screen_and_its_figure_has_the_table(command):
    line = ["ask", "yellowstone", "--do", "kind == stop", "--when", "deck_size > 9", "--games", 100]
    short, long = command(*line).out, command(*line, "--details").out
    assert len(short.splitlines()) <= 24 < len(long.splitlines())
    assert short.startswith("Should I stop after one card, when the deck has at least 10 cards?")
    assert all(word in short for word in ("an ordinary player", "a strong player", "2 players", "5 players"))
    assert [axes.get_title("left") for axes in bs.ask(HARBOR, do="sail", games=100).plot().axes] == [
        "2 players",
        "3 players",
    ]


def test_an_answer_says_which_question_it_took():
    answer = bs.ask("yellowstone", "does the starting player have an edge?", games=40)
    assert "as the question seat-order" in " ".join(str(answer).split())


def test_year_cards_are_ranked_by_their_names():
    answer = bs.ask("parks", "year-card", games=150)
    assert "Kayaker" in set(answer.frame.row)
    assert answer.frame.groupby("column").size().to_dict() == {"a strong player": 15, "an ordinary player": 15}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('do = "knd == stop"', "do: Unknown term 'knd'. Did you mean 'kind'"),
        ('do = "stacks"\nwhen = "deck_size"', "when: deck_size is a number"),
        ('do = "stacks"\nsituations = ["decksize"]', "situations: Unknown term 'decksize'. Did you mean 'deck_size'"),
        ('when = "deck_size > 2"', "do is missing"),
        ('do = "stacks"\nsettings = { a = [1] }', "settings: A question with `do` has no use for it"),
    ],
)
def test_a_mistake_names_file_and_key_before_any_game(tmp_path, monkeypatch, text, message):
    monkeypatch.setattr(Match, "_run", None)
    (tmp_path / "q.toml").write_text(text)
    with refused(f"q.toml: {message}"):
        bs.ask("yellowstone", tmp_path / "q.toml")
