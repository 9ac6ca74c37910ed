"""The mistakes that the author of a game makes, and what they are told."""

import pydoc
import re
import shlex
from dataclasses import MISSING, fields
from pathlib import Path

import pytest
from support import ROOT, python, refused

import boardsim as bs
from boardsim import kit, testing


@pytest.fixture
def spoiled(tmp_path):
    """An example game with one piece of its text replaced, and the line where the new piece ends."""

    def write(name, old, new):
        text = (ROOT / "docs" / "examples" / name).read_text()
        assert text.count(old) == 1
        (tmp_path / name).write_text(text.replace(old, new))
        return str(tmp_path / name), text.partition(old)[0].count("\n") + new.count("\n") + 1

    return write


def test_help_lists_the_keywords_that_a_game_needs_and_the_manual_has_all():
    keywords = [field for field in fields(kit.Game) if field.name[0] != "_"]
    needed = {field.name for field in keywords if field.default is MISSING and field.default_factory is MISSING}
    assert set(re.findall(r"^ +(\w+)  ", pydoc.getdoc(kit.Game), re.M)) == needed and len(needed) == 10
    explained = re.findall(r"^\| \**`(\w+)`\** \| \S", (ROOT / "docs" / "game-keywords.md").read_text(), re.M)
    assert sorted(explained) == sorted(field.name for field in keywords)
    assert python("-c", "import boardsim; print(boardsim.kit.Game.__name__)").stdout == "Game\n"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("state.tricks[state.mover] += 1", "state.tricks[state.turns] += 1"),
        ("state.place[card] = seat", "state.place[card + CARDS] = seat"),
        ("if state.place[card] == state.mover:", "if state.place[card + state.turns] == state.mover:"),
        ("= state.tricks[seat]", "= state.tricks[seat + 1]"),
    ],
)
def test_a_failure_in_the_rules_names_its_line(spoiled, old, new):
    game, line = spoiled("duel.py", old, new)
    with refused(rf"The rules of Duel failed in game 0: IndexError.*duel.py, line {line}\)"):
        bs.simulate(game, "thrifty", games=1)


def test_too_many_moves_name_the_limit_and_the_replay_command_runs(spoiled, command):
    game, _ = spoiled("duel.py", "max_moves=HAND", "max_moves=2")
    with refused("more moves than the layout's max_moves") as failure:
        testing.check_game(game)
    assert "max_moves" in command(*shlex.split(str(failure.value).partition("with: boardsim ")[2])).err


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('measures={"busts"', 'measures={"turns"', "a measure cannot: turns"),
        ('hidden={"banked"', 'hidden={"pot"', "not both: pot"),
    ],
)
def test_a_name_cannot_be_used_twice(spoiled, old, new, message):
    with refused(message):
        bs.simulate(spoiled("pig.py", old, new)[0], "holder")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    sample=sample,\n", "", "put back all that conceal wipes"),
        (
            "        state.hand[card] = state.place[card] == me",
            "        state.hand[card] = state.place[card] >= 0",
            "differ in: hand",
        ),
    ],
)
def test_the_suite_says_what_is_wrong_with_a_secret(spoiled, old, new, message):
    with pytest.raises(AssertionError, match=message):
        testing.a_sample_fits_its_view(spoiled("duel.py", old, new)[0])


def test_a_mistake_in_reading_a_position_is_one_line(spoiled, command, tmp_path):
    game, line = spoiled("pig.py", "state.pot = form.pot", 'state.pot = table["kitty"]')
    (tmp_path / "p.toml").write_text('game = "pig"\n[[player]]\n[[player]]')
    assert "add --game FILE.py" in command("advise", tmp_path / "p.toml").err
    failed = command("advise", tmp_path / "p.toml", "--game", game)
    assert (failed.status, failed.err) == (2, f"Error: KeyError: 'kitty' (pig.py, line {line})\n")


@pytest.mark.parametrize(("least", "most"), [(3, 4), (4, 4), (1, 4), (1, 1)])
def test_the_suite_takes_any_range_of_players(spoiled, least, most):
    game, _ = spoiled("pig.py", "1,\n    usual_players=2,", f"{least}, usual_players={least},")
    Path(game).write_text(Path(game).read_text().replace("max_players=MAX_PLAYERS", f"max_players={most}"))
    testing.check_game(game)
