"""The manual's examples, and the tutorial's game."""

import re
import runpy
import shlex
import shutil
from collections import Counter
from itertools import pairwise

import pytest
from support import PIG, ROOT, python

from boardsim.present.results import Result

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES_WITH_LINKS = [*PAGES, ROOT / "CHANGELOG.md", *sorted(ROOT.glob("seeds/*.md"))]
OUTPUTS = "--out", "--plot", "--save"


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", page.read_text(), re.S)


def prose(page):
    """Returns the page without its code blocks, in which a comment would look like a heading."""
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)


def local_links(page):
    """Returns the file and the anchor of each link that stays in the repository. The anchor may be empty."""
    links = re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", prose(page))
    return [(page.parent / (file or page.name), anchor) for file, anchor in links]


def anchors(page):
    """Returns the anchors that GitHub makes of the headings. It numbers the repeats of a heading from 1."""
    found, seen = set(), Counter()
    for heading in re.findall(r"^#+ (.*)", prose(page), re.M):
        anchor = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        found.add(f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor)
        seen[anchor] += 1
    return found


def pages_with(language):
    return pytest.mark.parametrize("page", [each for each in PAGES if blocks(each, language)], ids=lambda p: p.name)


@pytest.fixture
def readers_folder(page, tmp_path, monkeypatch):
    """The files that a reader of the page has. A TOML block that begins with a file's name in a comment is one."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")
    shutil.copytree(ROOT / "boardsim" / "games" / "parks" / "cards", tmp_path / "my_cards")
    for name, content in re.findall(r"```toml\n# (\S+\.toml)\n(.*?)```", page.read_text(), re.S):
        (tmp_path / name).write_text(content)
    (tmp_path / "mine.py").write_text("".join(blocks(page, "python")[:1]))
    return tmp_path


@pytest.mark.slow
@pages_with("python")
def test_python_examples_run_and_show_results(page, readers_folder, capsys):
    script = "\n".join(blocks(page, "python"))
    (readers_folder / "example.py").write_text(script)
    names = runpy.run_path("example.py")
    printed = capsys.readouterr().out
    assert len(printed.splitlines()) >= script.count("print(") and "nan" not in printed.split()
    results = [each for each in names.values() if isinstance(each, Result)]
    assert printed or results
    assert all(str(each) and each.to_dict() for each in results)


@pytest.mark.slow
@pages_with("sh")
def test_shell_examples_run(page, readers_folder, command):
    """They get few games. Those that need a cluster are left to test_cluster.py."""
    lines = [line for block in blocks(page, "sh") for line in block.splitlines() if line.startswith("boardsim ")]
    assert lines
    for line in lines:
        _, name, *words = shlex.split(line, comments=True)
        if "--games" in words:
            del words[words.index("--games") : words.index("--games") + 2]
        if "--scheduler" not in words:
            done = command(name, *words, *{"show": [], "learn": ["--games", 100]}.get(name, ["--games", 24]))
            assert (done.status, "Error" in done.err) == (0, False), f"{line}\n{done.err}"
            assert done.out.strip(), line
            assert all((readers_folder / file).exists() for flag, file in pairwise(words) if flag in OUTPUTS), line


@pytest.mark.parametrize("page", PAGES_WITH_LINKS, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert [file for file, _ in local_links(page) if not file.exists()] == []


@pytest.mark.parametrize("page", PAGES_WITH_LINKS, ids=lambda page: page.name)
def test_anchors_name_a_heading(page):
    broken = [f"{file.name}#{anchor}" for file, anchor in local_links(page) if anchor and anchor not in anchors(file)]
    assert broken == []


def test_the_readme_lists_every_page():
    manual = prose(ROOT / "README.md").partition("\n## Manual\n")[2]
    assert [page.name for page in ROOT.glob("docs/*.md") if f"](docs/{page.name})" not in manual] == []


def test_the_reference_is_up_to_date():
    generator = runpy.run_path(str(ROOT / "docs" / "reference.py"))
    for path, write in generator["PAGES"].items():
        assert write() == path.read_text(encoding="utf-8"), "Run: make generated"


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
    # After a 1, it needs the rival to roll one too.
    assert other["low"] < 5 / 6 + 1 / 36 and other["high"] > 5 / 6 and other["high"] - other["low"] < 0.09
