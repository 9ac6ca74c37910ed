"""Playbooks on one base share a game for as long as they choose alike."""

import numpy as np
import pytest
from support import refused

from boardsim.engine.play.match import Match
from boardsim.experiment.setting import Setting
from boardsim.habits.shared_games import SharedGames

HABITS = {
    "yellowstone": [
        "do='kind == place and cost <= 1', when='played == 1', points=always",
        "do='kind == keep', when='pile_size >= 6', points=2",
        "do='kind == keep', when='pile_size >= 7', points=2",
        "do='free_cards_after == 0', when='round >= 3', points=never",
        "do='number == 4', when='deck_size > 99', points=5",
    ],
    "parks": [
        "do='kind == buy', when='season >= 3', points=always",
        "do='campfire', points=-0.4",
        "do='campfire', when='season == 4', points=never",
        "do='tokens_gained >= 3', when='sun <= 1', points=1",
    ],
}


def lineups(game, base, field, habits):
    setting = Setting.of(game, None, None, 3, 1, None)
    players = [*(f"habit({each}, base={base})" for each in habits), base]
    return [setting.match(setting.player(each), setting.player(field)) for each in players]


@pytest.mark.parametrize(
    ("game", "base", "field"),
    [
        ("yellowstone", "cautious", "cautious"),
        ("yellowstone", "random", "random"),  # every choice draws on the seat's stream
        ("yellowstone", "random", "eager"),
        ("yellowstone", "master", "cautious"),
        ("parks", "balanced", "random"),
    ],
)
def test_each_gets_exactly_the_games_that_it_would_play_alone(monkeypatch, game, base, field):
    matches, deals = lineups(game, base, field, HABITS[game]), range(5, 300 if base == "cautious" else 45)
    alone = [each.play(deals.start, deals.stop) for each in matches]
    assert len({each["outcome"].tobytes() for each in alone}) > 2
    if base != field:
        monkeypatch.setattr(Match, "play", None)
    for together, own in zip(SharedGames(matches).play(deals), alone, strict=True):
        assert np.array_equal(together, own)


def test_a_failure_names_the_playbook_that_failed():
    matches = lineups("yellowstone", "cautious", "eager", [HABITS["yellowstone"][0], "do='1 / cost > 1', points=1"])
    with refused("'1 / cost > 1' divides by zero"):
        SharedGames(matches).play(range(3))


def test_a_users_strategy_plays_each_game_whole(monkeypatch, tmp_path):
    source = "import boardsim as bs\n@bs.strategy('yellowstone')\ndef cheap(view, move):\n    return -move.cost\n"
    (tmp_path / "mine.py").write_text(source)
    monkeypatch.setattr(Match, "play_as_one", None)
    matches = lineups("yellowstone", "cautious", f"{tmp_path / 'mine.py'}:cheap", HABITS["yellowstone"][:2])
    assert [len(each) for each in SharedGames(matches).play(range(2))] == [8, 8, 8]
