"""What compiles although it names a module in its own way, and what a strategy that cannot compile is told."""

import re
from fractions import Fraction

import numpy as np
import pytest
from support import PIG

import boardsim as bs
from boardsim import games
from boardsim.games import parks, yellowstone


@bs.strategy("parks")
def direct(view, move):
    return np.sqrt(move.points + 4.0) + parks.terms.tokens_gained(view, move) + (move.kind == parks.Kind.BUY)


@bs.strategy("parks")
def by_local_names(view, move):
    terms, numbers, kinds = parks.terms, np, parks.Kind
    return numbers.sqrt(move.points + 4.0) + terms.tokens_gained(view, move) + (move.kind == kinds.BUY)


def gained(terms, view, move):
    return terms.tokens_gained(view, move)


@bs.strategy("parks")
def by_an_argument(view, move):
    package = games
    game = package.parks
    return np.sqrt(move.points + 4.0) + gained(game.terms, view, move) + (move.kind == game.Kind.BUY)


@pytest.mark.parametrize("strategy", [by_local_names, by_an_argument])
def test_a_module_under_a_local_name_compiles(strategy):
    """The notice that a strategy runs interpreted is an error in these tests."""
    one, other = (bs.simulate("parks", [player, "balanced"], games=6).frame for player in (strategy, direct))
    assert one.score.tolist() == other.score.tolist()


def test_a_change_to_such_a_module_is_noticed(monkeypatch):
    @bs.strategy("yellowstone")
    def weighted(view, move):
        own = yellowstone
        return own.WEIGHT * move.number

    here = bs.new_game("yellowstone")
    for weight in (2.0, -3.0):
        monkeypatch.setattr(yellowstone, "WEIGHT", weight, raising=False)
        assert here.scores(weighted) == {move: weight * move.number for move in here.moves()}


@bs.strategy("pig")
def exact(view, move, at=20.0):
    return move.roll * float(at - Fraction(view.pot))


@pytest.mark.filterwarnings("ignore:.*runs interpreted")
@pytest.mark.parametrize(
    ("play", "most"),
    [
        (lambda: bs.simulate(PIG, [exact, "holder"]), 500),
        (lambda: bs.compare(PIG, exact, "holder"), 500),
        (lambda: bs.explain(PIG, exact, "random"), 10_000),
        (lambda: bs.ask(PIG, do="roll", base=exact), 2000),
        (lambda: bs.tournament(PIG, [exact, "holder"]), 500),
        (lambda: bs.learn(PIG, field=exact), 500),
    ],
    ids=["simulate", "compare", "explain", "ask", "tournament", "learn"],
)
def test_a_command_plays_few_games_and_says_once_how_long_they_take(play, most, capsys, monkeypatch):
    monkeypatch.setattr("boardsim.experiment.interpreted._told", set())
    assert 0 < play().games < most
    assert len(re.findall(r"With exact interpreted, this will take about \d+ ", capsys.readouterr().err)) == 1


@pytest.mark.filterwarnings("ignore:.*runs interpreted")
def test_the_time_follows_the_games_that_are_asked_for(capsys, monkeypatch):
    monkeypatch.setattr("boardsim.experiment.interpreted._time_one_seat", lambda *_: 0.36)
    monkeypatch.setattr("boardsim.analysis.simulate.play", lambda *_: pytest.fail("enough"))
    with pytest.raises(pytest.fail.Exception):
        bs.simulate(PIG, [exact, "holder"], games=1500)
    assert "about 9 minutes." in capsys.readouterr().err
