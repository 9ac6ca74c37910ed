"""`explain` and `playbook`, against planted flaws and truths."""

import pytest
from boardsim.analysis.measured_playbook import Card
from support import refused
from toys import HARBOR

import boardsim as bs
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.setting import Setting
from boardsim.games import parks, yellowstone
from boardsim.habit_search.conditions import Condition, Line
from boardsim.habit_search.playbook_search import PlaybookSearch
from boardsim.habits.playbook import Playbook
from boardsim.habits.sentences import instruction
from boardsim.players.strategy_strings import find_player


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


@pytest.mark.slow
def test_a_playbook_finds_when_to_sail(tmp_path):
    """Sailing pays from a weather of 6 on, which is all that there is to know."""
    found = bs.playbook(HARBOR, lines=3, games=4000, out=tmp_path / "p.toml")
    trace = bs.trace(HARBOR, [tmp_path / "p.toml", "homebody"], games=300).query("strategy == 'p'")
    assert (trace.sail == (trace.weather >= 6)).mean() > 0.89
    perfect = bs.simulate(HARBOR, ["skipper", "homebody"], games=20_000).summary().iloc[0]
    assert perfect.low - 0.02 < found.high and found.low < perfect.high
    assert len(found.frame) <= 3
    assert found.frame.low[0] > 0


def test_a_playbook_is_not_written_over_its_base(tmp_path):
    (tmp_path / "p.toml").write_text('[[habit]]\ndo = "sail"\npoints = 1')
    with refused("is an input of this command"):
        bs.playbook(HARBOR, base=tmp_path / "p.toml", out=tmp_path / "p.toml")


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize(("game", "games"), [(yellowstone.GAME, 4000), (parks.GAME, 600)])
def test_a_shipped_playbook_can_be_followed_and_wins(game, games, players):
    path = game.playbooks / f"{players}-players.toml"
    habits = find_player(game, path).habits
    assert 1 <= len(habits) <= 10
    assert all(len(each.clauses) <= 3 and each.points % 0.5 == 0 for each in habits)
    assert bs.simulate(game, [path, game.baseline], players=players, games=games).summary().low[0] > 1 / players


def test_a_line_that_does_harm_gives_way():
    setting, terms = Setting.of(HARBOR, None, None, 0), HARBOR.quantities
    experiment, base = Experiment(setting, "test"), setting.player("homebody")
    sails = Condition(terms["sail"], ">=", 1)
    good, bad = (Line((sails, Condition(terms["weather"], *limit)), 2) for limit in ((">=", 6), ("<=", 2)))
    mended = PlaybookSearch(experiment, base, base, lambda draft: 4000).mended([bad, good], 2)
    assert good in mended and bad not in mended

    playbook = Playbook(base, [bad.habit(), good.habit()])
    draft, finished = (Card(experiment, playbook, base, 4000, 1.0, is_draft=each) for each in (True, False))
    assert [each.worth.sign for each in finished.entries] == [1, -1]
    assert draft.habits == finished.habits[:1]
    assert draft.win_rate.low > finished.win_rate.high


def test_two_limits_on_a_term_are_said_as_a_range():
    (habit,) = find_player(yellowstone.GAME, "habit(do='number <= 6 and number >= 2', points=1)").habits
    assert instruction(habit) == "Add 1 if you choose a move that is numbered from 2 to 6."
