import base64
import gzip
import html
import json
import re
import shlex

import pytest
from support import PIG, refused
from toys import HARBOR

import boardsim as bs
from boardsim.engine.play.match import Match
from boardsim.present.plots.style import render

ODD = r"<b>a|b</b> $\x$ {{x}} [red]"


@pytest.fixture
def experiment(tmp_path):
    (tmp_path / "q.toml").write_text(f"title = '{ODD}'\nhabit = '{ODD}'\nwith = 'holder'\nwithout = 'random'")
    (tmp_path / "small.toml").write_text("title = 'Small'\nwith = 'holder(at=15)'\nwithout = 'holder'")
    (tmp_path / "e.toml").write_text(
        f"game = 'pig'\ntitle = '{ODD}'\ngames = 300\nquestions = ['small.toml', 'q.toml']"
    )
    return tmp_path / "e.toml"


def test_an_html_report_is_one_file_and_keeps_text_as_text(experiment, tmp_path):
    report = bs.report(experiment, tmp_path / "out" / "r.html", game=PIG)
    page = report.path.read_text()
    assert [path.name for path in report.path.parent.iterdir()] == ["r.html"]
    assert f"<h1>{html.escape(ODD)}</h1>" in page
    assert "<b>" not in page
    assert {address[:5] for address in re.findall(r'src="([^"]*)', page)} == {"data:"}
    assert re.findall(r'<section id="([^"]*)', page) == [
        "card",
        "questions",
        "changes",
        "2-q",
        "open",
        "1-small",
        "turns",
        "strategies",
        "ranking",
        "methods",
    ]
    assert "than playing random" in " ".join(str(report).split()) and "Small" not in str(report)
    assert ODD in str(report.answers[1])
    assert html.escape(ODD, quote=False) in render(report.answers[1].plot(), "svg").decode()


@pytest.mark.slow
def test_a_full_report_answers_as_ask_does_and_a_quick_one_says_less_but_nothing_else(tmp_path):
    (tmp_path / "sail.toml").write_text("title = 'Sail?'\ndo = 'sail'")
    (tmp_path / "wave.toml").write_text("title = 'Wave?'\ndo = 'wave and not sail'")
    (tmp_path / "calm.toml").write_text("title = 'Sail in a calm?'\ndo = 'sail'\nwhen = 'weather <= 2'")
    questions = ["wave.toml", "calm.toml", "sail.toml", "luck-or-skill"]
    (tmp_path / "e.toml").write_text(f"game = 'harbor'\nseed = 1\nquestions = {questions}")
    full, quick = (bs.report(tmp_path / "e.toml", tmp_path / f"{each}.md", game=HARBOR, quick=each) for each in (0, 1))
    assert str(full.answers[2]) == str(quick.answers[2])
    assert str(full.answers[2]) == str(bs.ask(HARBOR, tmp_path / "sail.toml", seed=1))
    assert [each.outcome for each in full.answers[:3]] == ["no", "no", "yes"]
    assert full.answers[0].advice.startswith("There is no need.") and full.answers[1].advice.startswith("No.")
    assert [each.outcome for each in quick.answers[:3]] == ["cannot tell", "cannot tell", "yes"]
    assert quick.to_dict()["playbook"] == full.to_dict()["playbook"]

    page = full.path.read_text()
    changes, right = re.search(r"## What to change(.*)## What you already do right(.*?)\n## ", page, re.S).groups()
    assert "### Sail?" in changes and "### Wave?" in page and "### Sail in a calm?" in right
    assert re.search(r"\| Sail\? \| Yes[^|]* \| \+[\d.]+ ± [\d.]+ \|", page)
    assert page.index("Where the gap comes from") < page.index("## A card")
    rate = full.tournament.matrix.loc["skipper", "homebody"]
    assert f"skipper wins {rate:.1%} (" in page
    assert full.to_dict()["explanation"]["difference"] == pytest.approx(rate - 1 / 2)


def test_a_markdown_report_has_its_figures_and_the_command_that_repeats_it(experiment, tmp_path, command, monkeypatch):
    monkeypatch.chdir(tmp_path)
    line = "--out r.md --rule goal=30 --games 60"
    assert command("report", experiment, "--game", PIG, *line.split()).status == 0
    page = (tmp_path / "r.md").read_text()
    assert page.startswith(r"# \<b\>a\|b\</b\> \$\\x\$ \{\{x\}\} \[red\]")
    figures = re.findall(r"\]\((r-figures/.*)\)", page)
    assert len(figures) == 3
    assert all((tmp_path / figure).exists() for figure in figures)
    (tmp_path / "r.md").unlink()
    command(*shlex.split(re.search(r"    boardsim (.*)", page)[1]))
    assert (tmp_path / "r.md").read_text() == page


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("strategies = ['eager', 'nobody']", "strategies: Unknown"),
        ("questions = ['dump-early', 'gone.toml']", "questions: Cannot read"),
        ("players = 7", "players: "),
        ("rules = { window = 'wide' }", "rules: window"),
        ("games = 0", "games must be"),
        ("sead = 1", "Unknown key 'sead'"),
    ],
)
def test_a_mistake_names_file_and_key_before_any_game(tmp_path, monkeypatch, line, message):
    monkeypatch.setattr(Match, "play", None)
    (tmp_path / "e.toml").write_text(f"game = 'yellowstone'\n{line}")
    with refused(f"e.toml: {message}"):
        bs.report(tmp_path / "e.toml", tmp_path / "r.html")


def test_the_replay_page_has_every_turn(command, tmp_path):
    assert command("replay", PIG, "holder", "--rule", "goal=20", "--out", tmp_path / "g.html").status == 0
    packed = re.search(r"data:;base64,([^\"]*)", (tmp_path / "g.html").read_text())[1]
    steps, _ = json.loads(gzip.decompress(base64.b64decode(packed)))
    assert len(steps) == bs.replay(PIG, "holder", rules={"goal": 20}).frame.turns[0] + 1
    assert steps[0]["caption"].startswith("Turn 1, seat 1 (holder): roll")


@pytest.mark.slow
def test_a_game_without_questions_gets_a_card_an_explanation_and_the_designers_answers(tmp_path):
    report = bs.report(HARBOR, tmp_path / "r.md", games=4000)
    page = report.path.read_text()
    assert re.findall(r"^## (.*)", page, re.M) == [
        "A card to take to the table",
        "For designers",
        "The card at work",
        "The strategies in this report",
        "What strong players do differently",
        "Ranking",
        "Methods",
    ]
    assert list(report.frame.question) == ["seat-order", "length", "comebacks", "luck-or-skill"]
    assert "sail" in report.to_dict()["playbook"]["lines"][0]["do"]
    assert page.index("Never sails") < page.index("skipper beats homebody")


def test_a_field_is_not_called_safe_without_its_best_rivals_figure():
    """With few games, skipper's clear lead in the chart is within the widened margins."""
    result = bs.tournament(HARBOR, ["homebody", "skipper"], games=8, seed=2)
    rate = result.matrix.loc["skipper", "homebody"]
    assert rate > 0.5
    best_rival = re.search(r"against homebody\.[^.]*skipper\D*([\d.]+%)", " ".join(str(result).split()))
    assert best_rival and best_rival[1] == f"{rate:.1%}"
