"""Each game's `View`, `Move` and `State`, which are written from its `Layout`."""

import runpy
import typing

import pytest
from support import ROOT

from boardsim.games import parks, yellowstone


@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_they_are_up_to_date(game):
    generator = runpy.run_path(str(ROOT / "tools" / "typed_records.py"))
    written = (generator["GAMES"] / game / "records.py").read_text(encoding="utf-8")
    assert generator["source_for"](game) == written, "Run: make generated"


@pytest.mark.parametrize("package", [yellowstone, parks])
def test_they_have_the_fields_that_compiled_code_has(package):
    layout = package.GAME.layout
    for typed, dtype in ((package.View, layout.view), (package.Move, layout.move), (package.State, layout.state)):
        assert set(typing.get_type_hints(typed)) == set(dtype.names)


@pytest.mark.slow
def test_mypy_finds_a_misspelt_field_and_a_secret_one(tmp_path, monkeypatch):
    mypy = pytest.importorskip("mypy.api")
    (source := tmp_path / "mine.py").write_text("""
from boardsim.games.parks import Move, State, View, after
from boardsim.kit import Menu, add_move

def rule(state: State, menu: Menu[Move]) -> None:
    state.seats[state.mover].photos += state.photos_left
    state.sesaon = 2
    add_move(menu).knid = 1

def score(view: View, move: Move) -> float:
    return after(view, move).me.potos + view.decks[0] + view.rules.parks[move.card].points
""")
    monkeypatch.chdir(ROOT)
    errors = [line for line in mypy.run([str(source)])[0].splitlines() if "error:" in line]
    assert [line.split('"')[3] for line in errors] == ["sesaon", "knid", "potos", "decks"]
