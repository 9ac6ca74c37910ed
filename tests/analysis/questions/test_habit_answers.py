"""Answers about habits, where the truth is known."""

import dataclasses
import re

import pytest
from support import refused
from toys import HARBOR

import boardsim as bs
from boardsim import kit
from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.analysis.questions.question_file import typed_question
from boardsim.engine.model.registry import find_game
from boardsim.engine.play.match import Match
from boardsim.experiment.statistics.intervals import Interval
from boardsim.habits.lines import ALWAYS
from boardsim.present.wording import WINS

WITH_A_STRONG_PLAYER = dataclasses.replace(HARBOR, expert="skipper")
# Sailing from a weather of 6 on gains 6.4 points in a game. Against dice of 150, whose difference between two players
# has a deviation of 122, that is 6.4 / 122 / sqrt(2 pi) = 2.1 wins in 100.
TWO_POINTS = {"dice": 150}


def words(answer):
    return " ".join(str(answer).split())


def at_one_table(folder, do):
    (folder / "q.toml").write_text(f'do = "{do}"\n[conditions]\nplayers = []')
    return folder / "q.toml"


def test_a_planted_threshold_is_found():
    answer = bs.ask(HARBOR, do="sail")
    assert (answer.outcome, answer.verdict) == ("yes", "better")
    (habit,) = answer.best.habits
    assert (habit.do.text, habit.when.text, habit.points) == ("sail", "weather >= 6", ALWAYS)
    assert re.match(
        r"Yes, at the right moments\. Choose [^.]*\bsail\b\. Do so whenever weather is at least 6\.", answer.advice
    )
    assert "birds" not in answer.advice
    assert bs.compare(HARBOR, answer.best, "skipper", field="homebody", games=2000).verdict != "worse"


def test_following_the_advice_gives_its_figure_also_by_its_strategy_string():
    answer = bs.ask(HARBOR, do="sail", base="random", games=4000)
    fresh = bs.compare(HARBOR, str(answer.best), "random", field="homebody", games=40_000, seed=1)
    assert answer.low < fresh.high and fresh.low < answer.high and fresh.low > 0


@pytest.mark.parametrize(
    ("asked", "outcome", "begins"),
    [
        ({"do": "sail", "base": "skipper"}, "already", r"Sometimes, as in skipper\..* Change nothing"),
        ({"do": "not sail"}, "less", r"Less often[^.]*\. Do not"),
        ({"do": "sail and weather <= 4"}, "no", r"No\. .*Doing it every time costs"),
        ({"do": "wave", "games": 40_000}, "no difference", r"It hardly matters\."),
        ({"do": "wave", "games": 40}, "cannot tell", r"Cannot tell yet\."),
    ],
)
def test_each_truth_gets_its_own_outcome(asked, outcome, begins):
    answer = bs.ask(HARBOR, **{"games": 10_000} | asked)
    assert answer.outcome == outcome and re.match(begins, answer.advice)
    if outcome != "less":
        assert (str(answer.best), answer.difference) == (asked.get("base", "homebody"), 0)
        assert answer.verdict == ("undecided" if outcome == "cannot tell" else "equivalent")


def test_what_never_doing_it_costs_is_in_the_table_and_is_no_reason():
    """`skipper` among `homebody`s is `homebody` once it may not sail, and so falls to a fair share."""
    answer = bs.ask(HARBOR, do="sail", base="skipper", games=10_000)
    never = answer.frame.query("row == 'never doing it' and column == '2 players'").iloc[0]
    skipper = bs.compare(HARBOR, "skipper", "homebody", games=40_000)
    assert never.low < -skipper.difference < never.high
    assert f"{100 * never.difference:.1f}" in str(answer) and "never" not in answer.advice.lower()


def test_the_games_that_it_asks_for_settle_it(tmp_path):
    question = at_one_table(tmp_path, "sail")
    few = bs.ask(HARBOR, question, games=40, rules=TWO_POINTS)
    assert few.outcome == "cannot tell"
    games = int(re.search(r"--games (\d+)", few.advice)[1])
    assert bs.ask(HARBOR, question, games=games, rules=TWO_POINTS).outcome == "yes"


@pytest.mark.slow
def test_a_habit_that_does_nothing_seldom_gets_credit():
    """Anywhere in the answer, after the whole search. At a true 5%, over 6 of 60 has a chance of 3%."""
    answers = [bs.ask(HARBOR, do="wave", games=(40, 400, 3000)[seed % 3], seed=seed, jobs=1) for seed in range(60)]
    assert sum((each.frame.verdict == "better").any() for each in answers) <= 6
    assert sum(each.verdict == "better" for each in answers) <= 4


@pytest.mark.slow
def test_a_gain_of_two_points_is_seldom_denied(tmp_path):
    """Sailing every time loses, so the gain lies in a situation that the search has to find."""
    question = at_one_table(tmp_path, "sail")
    outcomes = [
        bs.ask(HARBOR, question, games=(40, 1000, 4000, 10_000)[seed % 4], rules=TWO_POINTS, seed=seed, jobs=1).outcome
        for seed in range(40)
    ]
    assert sum(each not in ("yes", "cannot tell") for each in outcomes) <= 2
    assert outcomes[3::4].count("yes") >= 7


def test_a_cell_too_wide_to_mean_anything_is_not_played():
    few, many = (bs.ask(HARBOR, do="sail", games=games) for games in (100, 4000))
    assert set(few.frame.column) - {""} == {"2 players"}
    assert set(many.frame.column) - {""} == {"2 players", "3 players"}
    assert not re.search(r"± ([5-9]|\d\d)\.", str(few))


def test_a_flip_under_another_reading_is_in_the_short_answer():
    reading = kit.RuleReading({"sailing_counts": False}, (2,), "if sailing does not count")
    answer = bs.ask(dataclasses.replace(HARBOR, readings=[reading]), do="sail", games=4000)
    assert answer.outcome == "yes"
    assert re.search(r"If sailing does not count, the (gain falls to|advice gains nothing:) [+-]?0\.\d", words(answer))


def test_a_strong_players_moments_are_named_confirmed_and_shown():
    answer = bs.ask(WITH_A_STRONG_PLAYER, do="sail", games=4000, details=True)
    assert "The strongest program does it about 1.6 times a game, which ordinary play never does" in answer.advice
    assert "exactly when weather is at least 6," in words(answer)
    freely, held = answer.frame.query("group == 'strong'").difference
    assert freely == held
    assert len(answer.plot().axes) == 3
    right, wrong = (each.seen for each in answer.examples)
    assert right.position.view.weather >= 6 > wrong.position.view.weather
    assert (right.marks["Better"].sail, right.marks["Worse"].sail) == (True, False)
    assert (wrong.marks["Better"].sail, wrong.marks["Worse"].sail) == (False, True)


def test_an_example_has_the_judges_figure():
    right = bs.ask(WITH_A_STRONG_PLAYER, do="sail", games=4000).examples[0]
    verdict = right.seen.position.grade(right.seen.marks["Worse"])
    assert verdict.low > 0 and verdict.cost in right.caption.text


@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_every_move_has_words_that_tell_it_from_the_others(game):
    for seed in range(4):
        for here in bs.replay(game, "random", seed=seed).positions[:-1]:
            said = [
                find_game(game).say_move(here.state, each.as_record, here.stepper.rules.names) for each in here.moves()
            ]
            assert len(set(said)) == len(said) and not re.search(r"_|-1|None", " ".join(said))


def test_moments_that_no_term_tells_get_no_rule(tmp_path):
    (tmp_path / "q.toml").write_text('do = "sail"\nsituations = ["birds"]')
    text = words(bs.ask(WITH_A_STRONG_PLAYER, tmp_path / "q.toml", games=4000, details=True))
    assert "No simple rule gains much, though the strongest program gains by picking its moments." in text
    assert "No short rule" in text and "exactly when" not in text


def test_a_base_that_says_never_is_refused_not_denied():
    with refused("rules those moves out"):
        bs.ask(HARBOR, do="sail", base="habit(do='sail', points=never, base=homebody)", games=40)


def test_options_are_judged_one_by_one(tmp_path):
    options = {"Sail in a storm.": "weather >= 7", "Sail in a calm.": "weather <= 3"}
    text = "".join(f'[[option]]\nsay = "{say}"\nhabit = "that"\ndo = "{do}"\n' for say, do in options.items())
    (tmp_path / "q.toml").write_text(f'do = "sail"\n{text}')
    answer = bs.ask(HARBOR, tmp_path / "q.toml", games=2000)
    assert answer.outcome == "yes" and "Sail in a storm. Do so every time." in answer.advice
    assert "calm" not in answer.advice


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"do": "sail", "when": "weather > 9"}, "It never comes up."),
        ({"do": "sail or not sail"}, "It is never a choice."),
        ({"do": "not sail and weather <= 4"}, "Ordinary play always does so"),
    ],
)
def test_a_habit_that_is_no_choice_is_said_to_be_so(asked, said):
    assert said in words(bs.ask(HARBOR, **asked, games=400))


def test_a_plan_is_split_into_what_each_part_adds(tmp_path):
    habits = {"sail and weather >= 6": 2, "wave": 1, "sail and weather == 0": 2}
    text = "".join(f'[[habit]]\ndo = "{do}"\npoints = {points}\n' for do, points in habits.items())
    (tmp_path / "plan.toml").write_text(text)
    answer = bs.ask(HARBOR, tmp_path / "plan.toml", games=3000)
    good, idle, bad = answer.frame.query("group == 'parts'").verdict
    assert (good, bad) == ("better", "worse")
    assert idle in ("equivalent", "undecided")
    assert list(answer.frame.query("group == 'alone'").verdict[::2]) == ["better", "worse"]
    assert "Keep habit 1. Drop habit 3." in answer.advice
    assert [each.do.text for each in answer.best.habits] == list(habits)[:2]


def test_an_either_or_calls_no_side_better_that_only_beats_the_other(tmp_path):
    sides = 'do = "sail and weather == 0"\nsituations = []\n[or]\ndo = "sail and weather == 4"\nsituations = []'
    (tmp_path / "q.toml").write_text(sides)
    answer = bs.ask(HARBOR, tmp_path / "q.toml", games=4000)
    assert answer.verdict != "better"
    assert answer.advice.startswith("Favor neither.") and str(answer.best) == "homebody"


@pytest.mark.slow
def test_dumping_gets_no_credit_for_recycling():
    """With two players, `recycler` alone wins about 81% against `cautious`."""
    answer = bs.ask("yellowstone", "dump-early", players=2, games=300)
    assert answer.high < 0.12
    assert "recycle-timing" in str(answer)


@pytest.mark.slow
def test_with_two_players_the_first_lines_say_what_forced_refill_leaves():
    answer = bs.ask("yellowstone", do="kind == keep", when="pile_size >= 6", players=2, games=600)
    assert answer.outcome == "yes" and "(forced_refill), the advice gains nothing" in words(answer)


def test_the_advice_fits_a_screen_and_its_examples_keep_secrets(command):
    line = ["ask", "yellowstone", "--do", "kind == stop", "--when", "deck_size > 9", "--games", 100]
    short, long = command(*line).out, command(*line, "--details").out
    assert len(short.splitlines()) <= 20 and "example" not in short
    assert len(short) < len(long)
    assert re.match(r"Should I stop.*one card.*deck.*at least 10\b.*\?", short)
    assert len(re.findall(r"> seat \d: .*hand [BGRY]\d", long)) == long.count("  Better: ") == 2
    assert len(re.findall(r"  seat \d: .*hand of \d\n", long)) == 6


def test_a_parks_example_hides_the_rivals_year_cards():
    here = bs.replay("parks", "balanced").positions[40]
    seen = MarkedPosition(here, {"Better": here.moves()[0]})
    assert seen.describe().count("years:") == 1 < here.describe().count("years:")
    years = [each["years"].split() for each in here.to_dict()["player"]]
    words = "\n".join(each.get_text() for each in seen.plot().axes[0].texts)
    drawn = {each.lower().replace(" ", "_") for each in re.findall(r"^([\w ]+): \d+ points?$", words, re.M)}
    assert drawn & {card for each in years for card in each} == set(years[here.to_move - 1])


def test_advice_to_change_nothing_is_drawn_by_the_rules_that_were_turned_down():
    answer = bs.ask(HARBOR, do="sail", when="weather <= 2", games=3000)
    assert answer.outcome == "no"
    panel = answer.plot_table().axes[0]
    drawn = {" ".join(each.get_text().split()) for each in panel.get_yticklabels()}
    assert "doing it every time" in drawn and "following the advice" not in drawn


def test_the_panels_of_a_figure_share_a_scale():
    panels = bs.ask(HARBOR, do="sail", games=3000).plot().axes
    assert [each.get_title("left") for each in panels] == ["2 players", "3 players"]
    assert panels[0].get_xlim() == panels[1].get_xlim()


@pytest.mark.parametrize(
    ("game", "do", "title"),
    [
        ("yellowstone", "kind == recycle", "Should I recycle my pile?"),
        ("yellowstone", "free_cards_after > 1 and hand_size == 2", "leaves me at least 2 free cards, when my hand has"),
        ("parks", "kind == camp and card == board_camp", "Should I camp (Board Camp)?"),
        ("parks", "kind == buy and sun > 2", "Should I buy gear, when I hold at least 3 sun?"),
    ],
)
def test_a_made_title_reads_as_a_question(game, do, title):
    assert title in typed_question(find_game(game), do, None, None).title


def test_a_range_that_ends_at_nothing_says_so():
    assert WINS.change(Interval(0.003, -0.0001, 0.007)) == "at most 0.7 more games in 100"


def test_an_answer_says_which_question_it_took():
    answer = bs.ask("yellowstone", "does the starting player have an edge?", games=40)
    assert "as the question seat-order" in " ".join(str(answer).split())


@pytest.mark.slow
def test_year_cards_are_ranked_by_their_names():
    answer = bs.ask("parks", "year-card", games=150)
    hands = answer.frame.query("group == 'options'").label.str.split(", for ", expand=True)
    assert "Kayaker" in set(hands[0]) and hands.groupby(1).size().to_dict() == {
        "a strong player": 15,
        "ordinary play": 15,
    }


def test_how_many_gets_the_number_that_is_planted(tmp_path):
    """Sailing pays from a weather of 6 on, so staying in port pays until the weather is 6."""
    (tmp_path / "q.toml").write_text(
        'title = "?"\nkind = "how_many"\ndo = "not sail"\nwhen = "weather >= 4"\ncounted = "weather"'
    )
    answer = bs.ask(HARBOR, tmp_path / "q.toml", games=6000)
    assert answer.advice.startswith("6. ") and answer.verdict == "better"


def test_in_a_notebook_the_details_are_folded_away():
    shown, _, folded = bs.ask(WITH_A_STRONG_PLAYER, do="sail", games=400)._repr_html_().partition("<details>")
    assert "<table" in shown and "An example" not in shown and "An example" in folded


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
