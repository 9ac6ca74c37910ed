"""A guide's claims are played and checked, and what a game ships is printed as it was measured."""

import re

import pytest
from support import PIG, ROOT, refused

import boardsim as bs
from boardsim.analysis.report.guide_file import PLACEHOLDER
from boardsim.analysis.report.plan import Overrides, read_plan
from boardsim.engine.model.registry import find_game
from boardsim.engine.play.match import Match
from boardsim.players.shipped_cards import card_files

EXPERIMENT = """game = "pig"
games = 40
questions = []
text = "guide.md"

[claims.Holding]
a = "holder"
b = "holder(at=3)"
games = 600
expect = "better"

[claims.busts]
a = "holder"
b = "holder(at=3)"
measure = "busts"
players = 3
games = 300
expect = "more"

[positions.won]
file = "won.toml"
better = "hold"
worse = "roll"

[charts.both]
title = "Worth"
bars = [["Holding at 20", "holding"]]
"""
TEXT = """Holding at 20 gains {holding}, for {holding.a} <script>alert(1)</script> ![x](http://example.invalid/x.png).

## A *heading*

- **Busts.** {busts.a} against {busts.b}

| Side | Gain |
|---|--:|
| holder | {holding.gain} |

{won}

{both}

It is {won.chance}.

{card}
"""


@pytest.fixture
def write(tmp_path):
    def report(experiment=EXPERIMENT, text=TEXT, out="r.html"):
        (tmp_path / "e.toml").write_text(experiment)
        (tmp_path / "guide.md").write_text(text)
        (tmp_path / "won.toml").write_text('game = "pig"\npot = 30\n[[player]]\nscore = 70\n[[player]]\nscore = 95')
        return bs.report(tmp_path / "e.toml", tmp_path / out, game=PIG, quick=True).path.read_text()

    return report


@pytest.mark.slow
def test_a_figure_is_that_of_compare_and_the_text_stays_text(write):
    page = write()
    compared = bs.compare(PIG, "holder", "holder(at=3)", field="holder", games=600)
    assert f"Holding at 20 gains {100 * compared.difference:.1f} ± " in page
    assert f">+{100 * compared.difference:.1f} ± " in page and "It is 100%." in page
    assert "<script>" not in page and "&lt;script&gt;" in page and 'src="http' not in page
    assert "<h2>A heading</h2>" in page and "<li><p" in page and "<strong>Busts.</strong>" in page
    assert page.index("Holding at 20") < page.index("Better: hold") < page.index("Ranking</h2>")
    assert "A card to take" not in page


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('expect = "better"', 'expect = "worse"', "claims.holding: expected worse"),
        ('expect = "better"', "expect = [0.0, 0.01]", "claims.holding: expected 0 to 0.01"),
        ('expect = "more"', 'expect = "fewer"', "claims.busts: expected fewer"),
        ('better = "hold"\nworse = "roll"', 'better = "roll"\nworse = "hold"', "positions.won: the judge"),
    ],
)
def test_a_false_claim_is_named_and_nothing_is_written(write, tmp_path, old, new, named):
    with refused(named):
        write(EXPERIMENT.replace(old, new))
    assert not (tmp_path / "r.html").exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{holding.a}", "{holdng}", "guide.md: Unknown claim 'holdng'"),
        ("{holding.a}", "{holding.c}", "part of the claim holding"),
        ("It is {won.chance}.", "See {won} here.", "must be a paragraph by itself"),
        ("{card}", "{pocket_card}", "ships none"),
        ('a = "holder"', 'a = "nobody"', "claims.Holding: Unknown"),
        ('a = "holder"', 'a = "mine.py:x"', "claims.Holding: .*mine.py"),
        ('"busts"\n', '"luck"\n', "claims.busts: Unknown measure"),
        ('text = "guide.md"', 'text = "gone.md"', "text: Cannot read"),
        ('text = "guide.md"', "", "are for a guide"),
        ("[charts.both]", "[charts.won]", "taken twice"),
    ],
)
def test_a_mistake_is_named_before_any_game(write, monkeypatch, old, new, message):
    monkeypatch.setattr(Match, "play", None)
    with refused(message):
        write(EXPERIMENT.replace(old, new), TEXT.replace(old, new))


@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_a_shipped_guide_uses_every_claim_and_types_no_figure(game):
    guide = read_plan(ROOT / "experiments" / f"{game}.toml", Overrides()).guide
    used = {name for name, _ in PLACEHOLDER.findall(guide.source)}
    used |= {claim for chart in guide.charts.values() for _, claim in chart.bars}
    assert used >= {*guide.claims, *guide.lessons, *guide.charts}
    typed = PLACEHOLDER.sub("", guide.source).replace("a margin is 95%", "")
    assert not re.search(r"\d%|±|\d\.\d", typed)
    first_words = guide.source.partition(".")[0]
    assert first_words in str(bs.guide(game)) and first_words in (ROOT / "reports" / f"{game}.md").read_text()


@pytest.mark.parametrize(("game", "most"), [("yellowstone", 6), ("parks", 16)])
def test_a_card_is_the_playbook_for_the_tables_player_count(game, most, command):
    found = find_game(game)
    for name in ("card", "pocket_card"):
        for players, path in card_files(found, name).items():
            runs = [bs.simulate(game, [card, found.baseline], players=players, games=20) for card in (name, path)]
            assert runs[0].frame.score.tolist() == runs[1].frame.score.tolist()
            printed = str(bs.card(game, players=players, pocket=name == "pocket_card"))
            assert f"With {players} players, this card wins" in printed
    for path in card_files(found, "pocket_card").values():
        assert 0 < len(re.findall(r'^\[\[step|^"', path.read_text(), re.M)) <= most
    assert command("card", game, "--players", 9).status == command("card", PIG).status == 2


@pytest.mark.slow
@pytest.mark.parametrize(("game", "least"), [("parks", 0.36), ("yellowstone", 0.45)])
def test_the_pocket_cards_are_worth_playing_with_three(game, least):
    compared = bs.compare(game, "pocket_card", find_game(game).baseline, players=3, games=3000, seed=7)
    assert compared.low + 1 / 3 > least


def test_a_habit_can_be_done_like_another_strategy():
    """Rolling just when `holder(at=10)` would is all that Pig has to decide."""
    like = "habit(do='roll', like=holder(at=10), base=holder)"
    deferring, itself = (bs.simulate(PIG, [player, "holder"], games=50).frame for player in (like, "holder(at=10)"))
    assert deferring.score.tolist() == itself.score.tolist() and like in set(deferring.strategy)


def test_a_parks_view_has_all_that_a_card_needs():
    positions = bs.replay("parks", "reserver").positions
    here = next(each for each in positions if each.view.me.reserved_count and each.view.me.parks)
    text = here.seen_by(here.to_move).describe()
    assert "this season: " in text
    assert all(re.search(rf"    {heading}: \w+ \(\d points for ", text) for heading in ("visited", "reserved"))
