"""The manual's examples, and the tutorial's game."""

import re
import runpy
import shutil

import pytest
from support import PIG, ROOT, python

import boardsim as bs

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(
    "page", [each for each in PAGES if "```python" in each.read_text()], ids=lambda page: page.name
)
def test_examples_run(page, tmp_path, monkeypatch):
    """A TOML block that begins with a file's name in a comment is that file."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")
    for name, content in re.findall(r"```toml\n# (\S+\.toml)\n(.*?)```", page.read_text(), re.S):
        (tmp_path / name).write_text(content)
    (tmp_path / "example.py").write_text("\n".join(re.findall(r"```python\n(.*?)```", page.read_text(), re.S)))
    assert "bs" in runpy.run_path("example.py")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_reference_is_up_to_date():
    generator = runpy.run_path(str(ROOT / "docs" / "reference.py"))
    assert generator["page"]() == generator["PAGE"].read_text(encoding="utf-8"), "Run: python docs/reference.py"


def test_results_have_the_listed_attributes(tmp_path):
    position = bs.position(ROOT / "docs" / "examples" / "position.toml")
    results = {
        "simulate": bs.simulate(PIG, "holder", games=10),
        "compare": bs.compare(PIG, "holder", "random", games=10),
        "sweep": bs.sweep(PIG, "holder", {"at": [1, 2]}, games=10),
        "tournament": bs.tournament(PIG, games=10),
        "ask": bs.ask(PIG, "seat-order", games=10),
        "explain": bs.explain(PIG, "holder", "random", games=10),
        "playbook": bs.playbook(PIG, games=10),
        "report": bs.report(PIG, tmp_path / "pig.html", games=10),
        "tune": bs.tune(PIG, "holder", games=10, generations=1),
        "learn": bs.learn(PIG, games=100),
        "position": position,
        "advise": bs.advise(position, rollouts=2),
        "replay": bs.replay(PIG, "holder"),
    }
    table = (ROOT / "docs" / "getting-started.md").read_text().partition("| From | Attributes |")[2]
    rows = re.findall(r"^\| `(\w+)`.*? \| (.*) \|$", table, re.M)
    listed = {name: {"frame", "plot", "to_dict", *re.findall(r"\w+", cell)} for name, cell in rows}
    assert listed.keys() == results.keys()
    assert [(name, each) for name in listed for each in listed[name] if not hasattr(results[name], each)] == []
    assert {"name", "game", "label", "summary", "values", "function"} <= {*dir(results["tune"].best)}


def test_the_tutorial_quotes_the_real_game():
    quoted = re.findall(r"```py\n(.*?)```", (ROOT / "docs" / "adding-a-game.md").read_text(), re.S)
    assert quoted
    examples = "".join(path.read_text() for path in ROOT.glob("docs/examples/*.py"))
    assert all(block in examples for block in quoted)


def test_an_installed_package_can_add_a_game(tmp_path):
    shutil.copy(PIG, tmp_path / "pig_game.py")
    (info := tmp_path / "pig_game-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: pig-game\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[boardsim.games]\npig = pig_game:GAME\n")
    assert (
        "holder"
        in python("-m", "boardsim", "run", "pig", "holder", "random", "--games", 10, PYTHONPATH=tmp_path).stdout
    )


def test_a_game_from_a_file_gets_advice(command, tmp_path):
    (tmp_path / "p.toml").write_text('game = "pig"\npot = 10\n[[player]]\nscore = 90\n[[player]]\nscore = 99')
    best, other = command("advise", tmp_path / "p.toml", "--game", PIG, "--json").json()["moves"]
    assert (best["move"], best["win_rate"]) == ("hold", 1)
    assert 5 / 6 < other["win_rate"] < 5 / 6 + 1 / 36 + 0.01  # after a 1, it needs the rival to roll one too
