"""`explain`, against planted flaws."""

from dataclasses import replace

import pytest
from toys import HARBOR, skipper

import boardsim as bs
from boardsim import kit
from boardsim.games import parks, yellowstone


@bs.strategy("yellowstone")
def never_recycles(view, move):
    return yellowstone.recycler(view, move) - 99 * (move.kind == yellowstone.Kind.RECYCLE)


@bs.strategy("parks")
def stays_home(view, move):
    return parks.balanced(view, move) - 99 * (move.kind == parks.Kind.VISIT and view.season == 4)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "sound", "flawed", "players", "games", "flaw"),
    [
        ("yellowstone", "recycler", never_recycles, 2, 600, "recycle"),
        ("parks", "balanced", stays_home, 3, 150, "visit"),
    ],
)
def test_a_planted_flaw_comes_first(game, sound, flawed, players, games, flaw):
    found = bs.explain(game, sound, flawed, players=players, games=games)
    first = found.frame.iloc[0]
    assert f"kind == {flaw}" in first.do
    assert first.low > 0
    assert abs(found.unexplained) < found.difference / 3
    here = found.examples[0]
    assert str(here.choose(sound)).startswith(flaw)
    assert here.choose(flawed) != here.choose(sound)


def test_two_copies_of_one_strategy_have_nothing_to_explain(command):
    printed = command("explain", "yellowstone", "cautious", "cautious", "--games", 100, "--json").json()
    assert (printed["difference"], printed["habits"], printed["measures"]) == (0, [], [])


@bs.strategy("yellowstone")
def worst_in_round_two(view, move):
    score = yellowstone.cautious(view, move)
    return -score if view.round == 2 and view.played == 0 else score


@bs.strategy("yellowstone")
def worst_with_a_low_deck(view, move):
    score = yellowstone.cautious(view, move)
    return -score if view.deck_size <= 9 and view.played == 0 else score


@bs.strategy("parks")
def rushes_in_season_three(view, move):
    return parks.balanced(view, move) + 9 * move.steps * (view.season == 3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "sound", "flawed", "games", "where", "kind"),
    [
        ("yellowstone", "cautious", worst_in_round_two, 2000, "round == 2", "Which card?"),
        ("yellowstone", "cautious", worst_with_a_low_deck, 2000, "deck_size <= 9", "Which card?"),
        ("parks", "balanced", rushes_in_season_three, 300, "season == 3", "Where to walk?"),
    ],
)
def test_a_flaw_that_fills_a_situation_is_found_whole(game, sound, flawed, games, where, kind):
    found = bs.explain(game, sound, flawed, field=sound, games=games)
    first = found.frame.iloc[0]
    assert where in first.when
    assert first.low < found.difference < first.high
    assert abs(found.unexplained) < found.difference / 20
    assert found.kinds.decision[0] == kind
    assert found.kinds.difference[0] == pytest.approx(found.difference, abs=0.02)


@kit.strategy("harbor")
def late_riser(view, move):
    """Errs both ways: it sails in a weather of 4 or 5, and stays in one of 9."""
    return move.sail * (1.0 if 4 <= view.weather <= 8 else -1.0) - 0.1 * move.wave


@pytest.mark.slow
def test_the_kinds_add_up_to_the_gap_even_if_the_game_names_too_few():
    kinds = [
        kit.Decision("calm", "In a calm?", "weather <= 2"),
        kit.Decision("fair", "In fair weather?", "weather <= 6"),
    ]
    found = bs.explain(replace(HARBOR, decisions=kinds), skipper, late_riser, games=4000)
    parts = found.kinds.set_index("decision").difference
    assert parts.sum() == pytest.approx(found.difference)
    assert parts["In a calm?"] == 0
    # A turn loses 3 or 1 points in fair weather and 7 in the best, each one time in ten.
    assert parts["Any other decision"] / parts["In fair weather?"] == pytest.approx(7 / 4, rel=0.25)


@pytest.mark.slow
def test_an_example_hides_the_rivals_hands_and_says_why():
    found = bs.explain("yellowstone", "cautious", worst_in_round_two, games=500)
    example = found.to_dict()["habits"][0]["example"]
    assert example["text"].count("hand of") == 3
    assert f"cautious: {example['a']}    worst_in_round_two: {example['b']}" in example["text"]
    assert "wins in 100" in example["why"]
