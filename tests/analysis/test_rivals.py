"""Tables with a different rival in each seat, and rivals who take the advice too."""

import re

import pytest
from small_games import FISHING
from support import refused
from toys import HARBOR

import boardsim as bs

TWO_CARDS = "habit(do='kind == place', when='played == 1', points=always)"
FAMILY = {"rivals": ["cautious", TWO_CARDS], "rules": {"end_score": 50}}


def said(result):
    return " ".join(str(result).split())


def win_rate(strategy, rivals, **more):
    return bs.simulate("yellowstone", [strategy, *rivals], **more).summary().win_rate[0]


@pytest.mark.parametrize("rivals", [["cautious", "eager"], ["random", "eager", "cautious"]])
def test_a_comparison_agrees_with_two_runs(rivals):
    compared = bs.compare("yellowstone", "recycler", "cautious", rivals=rivals, games=1200)
    assert compared.players == len(rivals) + 1
    assert compared.a_win_rate == pytest.approx(win_rate("recycler", rivals, games=1200))
    assert compared.b_win_rate == pytest.approx(win_rate("cautious", rivals, games=1200))
    assert f"against {', '.join(rivals[:-1])} and {rivals[-1]}" in said(compared)


def test_rivals_who_are_all_alike_are_a_field():
    by_seat = bs.compare("yellowstone", "eager", "cautious", rivals=["cautious", "cautious"], games=600)
    assert by_seat.to_dict() == bs.compare("yellowstone", "eager", "cautious", players=3, games=600).to_dict()


def test_both_sides_meet_every_order_of_the_rivals():
    """Without a new order for each deal, the two `cautious` of one side would always sit together."""
    frame = bs.compare("yellowstone", "random", "cautious", rivals=["cautious", "eager", "eager"], games=400).frame
    orders = frame.query("side == 'b'").astype({"strategy": str}).groupby("game_id").strategy.agg(tuple)
    assert orders.nunique() == 6


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ask yellowstone stack --field spoiler --field cautious", "give a --rival for each"),
        ("ask yellowstone stack --field eager --rival eager --rival random", "not both"),
        ("compare yellowstone eager cautious --players 4 --rival eager", "each other seat: 3, not 1"),
        ("ask yellowstone length --rival eager --rival random", "everyone plays alike"),
        ("sweep yellowstone eager --over players=3,4 --rival eager --rival random", "do not fill a table of 4"),
    ],
)
def test_a_table_that_cannot_be(command, line, message):
    assert message in command(*line.split()).err


def test_files_name_rivals_under_the_rule_for_python_files(tmp_path):
    (tmp_path / "q.toml").write_text('do = "sail"\nrivals = ["skipper", "homebody"]')
    answer = bs.ask(HARBOR, tmp_path / "q.toml", games=600)
    assert answer.players == 3 and "against skipper and homebody" in said(answer)
    (tmp_path / "mine.py").write_text("raise SystemExit")
    (tmp_path / "q.toml").write_text('do = "sail"\nrivals = ["mine.py", "homebody"]')
    (tmp_path / "e.toml").write_text('game = "harbor"\nrivals = ["mine.py", "homebody"]')
    with refused("q.toml: rivals: .*--code"):
        bs.ask(HARBOR, tmp_path / "q.toml")
    with refused("e.toml: rivals: .*--code"):
        bs.report(tmp_path / "e.toml", tmp_path / "r.md", game=HARBOR)


@pytest.mark.slow
def test_the_advice_for_a_family_gives_its_figure_on_fresh_deals():
    answer = bs.ask("yellowstone", "recycle-timing", games=3000, **FAMILY)
    fresh = bs.compare("yellowstone", str(answer.best), "cautious", games=12_000, seed=9, **FAMILY)
    assert answer.outcome == "yes" and answer.low < fresh.high and fresh.low < answer.high


@pytest.mark.slow
def test_a_card_and_a_report_are_for_their_rivals(tmp_path):
    table = {"rivals": ["skipper", "homebody"]}
    card = bs.playbook(HARBOR, games=300, **table)
    fresh = bs.compare(HARBOR, card.best, "homebody", games=6000, seed=9, **table)
    assert card.low - 0.02 < fresh.a_win_rate < card.high + 0.02
    assert "if one rival does it too" in said(card) and "if both rivals do it too" in said(card)
    page = bs.report(HARBOR, tmp_path / "r.md", quick=True, games=100, **table).path.read_text()
    assert "against skipper and homebody" in page and "--rival skipper --rival homebody" in page


def test_advice_is_for_the_rivals_in_their_seats():
    position, rivals = bs.new_game("yellowstone"), ["random", "cautious", "eager"]
    advice = bs.advise(position, rivals=rivals)
    assert "The rivals play as random, cautious and eager" in said(advice)
    assert position.grade(advice.best, rivals=rivals).chance == advice.frame.win_rate[0]


def test_a_habit_that_pays_only_while_nobody_else_has_it():
    answer = bs.ask(FISHING, do="cove")
    assert answer.outcome == "yes" and "it pays only while no rival does it too" in answer.advice
    adapted = answer.frame.query("group == 'adapted'")
    assert [rivals.count("ashore") for rivals in adapted.rivals] == [2, 1, 0]
    assert set(adapted.verdict) == {"worse"}
    assert re.search(r"-[\d.]+ ± [\d.]+ if one rival does it too, .* if two do and .* if all do\.", said(answer))


@pytest.mark.slow
def test_a_card_says_when_it_loses_to_its_own_followers():
    assert "The card loses if one rival does it too." in said(bs.playbook(FISHING, games=2000))


def test_a_habit_that_pays_whatever_the_rivals_do_gets_no_warning():
    assert not re.search("only while|stops paying|loses", bs.ask(HARBOR, do="sail", players=3, games=3000).advice)
