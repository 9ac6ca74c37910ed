"""A strategy file has the modules beside it to itself."""

import sys

import joblib
import pytest
from pandas.testing import assert_frame_equal
from support import PIG, refused

import boardsim as bs

BOT = """
import boardsim as bs
{imports}

@bs.strategy("pig")
def bot(view, move):
    return 1.0 if move.roll != (view.pot >= {limit} or view.score + view.pot >= 100) else 0.0
"""
LAYOUTS = {
    "from": ("from settings import LIMIT", "LIMIT", "settings.py"),
    "import": ("import settings", "settings.LIMIT", "settings.py"),
    "package": ("import parts.settings", "parts.settings.LIMIT", "parts/settings.py"),
    "path": ("import sys\nsys.path.insert(0, __file__[:-6] + 'lib')\nimport limits", "limits.LIMIT", "lib/limits.py"),
}


@pytest.fixture(params=LAYOUTS)
def bot(request, tmp_path, monkeypatch):
    imports, name, helper = LAYOUTS[request.param]
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(sys, "dont_write_bytecode", False)

    def write(folder, limit):
        (tmp_path / folder / helper).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / folder / helper).write_text(f"LIMIT = {limit}\n")
        (tmp_path / folder / "bot.py").write_text(BOT.format(imports=imports, limit=name))
        return f"{tmp_path / folder / 'bot.py'}:bot"

    return write


def games(*lineup, **options):
    return bs.simulate(PIG, lineup, games=200, **options).frame.drop(columns="strategy")


def test_each_file_gets_its_own_neighbors_also_on_workers(bot):
    old, new, expected = bot("old", 11), bot("new", 25), games("holder(at=11)", "holder(at=25)")
    assert_frame_equal(games(old, new), expected)
    with joblib.parallel_config("loky"):
        assert_frame_equal(games(old, new, jobs=2), expected)


def test_an_edited_neighbor_takes_effect(bot):
    for limit in (11, 25):
        assert_frame_equal(games(bot("one", limit), "random"), games(f"holder(at={limit})", "random"))


def test_a_neighbor_neither_takes_nor_gives_up_the_programs_own_module(tmp_path, monkeypatch):
    for folder, limit in (("program", 5), ("file", 25)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "pig_settings.py").write_text(f"LIMIT = {limit}")
    (tmp_path / "file" / "bot.py").write_text(BOT.format(imports="from pig_settings import LIMIT", limit="LIMIT"))
    monkeypatch.syspath_prepend(tmp_path / "program")
    import pig_settings

    assert_frame_equal(games(str(tmp_path / "file" / "bot.py"), "random"), games("holder(at=25)", "random"))
    assert sys.modules.pop("pig_settings") is pig_settings


def test_importing_a_neighbor_inside_a_strategy_is_refused(tmp_path):
    (tmp_path / "settings.py").write_text("LIMIT = 5")
    source = BOT.format(imports="", limit="LIMIT").replace("    return", "    from settings import LIMIT\n    return")
    (tmp_path / "bot.py").write_text(source)
    with refused("imports settings inside a function"):
        games(str(tmp_path / "bot.py"), "random")
