"""Every shipped question: its answer is short, and each figure is what its two strategies give."""

import math
import re

import pytest
from support import assert_is_an_answer

import boardsim as bs
from boardsim.analysis.questions.lookup import built_in_questions
from boardsim.engine.model.registry import find_game
from boardsim.present.answers.layout import MOST_LINES
from boardsim.present.wording import WINS

SHIPPED = [(game, name) for game in ("yellowstone", "parks") for name in built_in_questions(find_game(game))]
GAMES = 100
ERRORS = 4.5  # standard errors, as some hundreds of figures are checked


def said(answer):
    return " ".join(str(answer).split())


def figures_of(finding):
    gain = finding.gain
    return {WINS.with_margin(gain), WINS.size(gain), WINS.change(gain)}


def assert_is_reproduced(finding, games):
    setting, a, b, field = finding.contest
    table = {"players": setting.players, "rules": setting.rules.changed}
    fresh = bs.compare(setting.game, a, b, field=field if setting.teams > 1 else None, games=games, seed=99, **table)
    allowed = ERRORS / 1.96 * math.hypot(finding.gain.half_width, (fresh.high - fresh.low) / 2)
    assert abs(fresh.difference - finding.gain.value) <= allowed, (str(a), str(b))


@pytest.mark.slow
@pytest.mark.parametrize(("game", "name"), SHIPPED)
def test_each_figure_is_that_of_the_strategies_that_its_finding_names(game, name):
    answer = bs.ask(game, name, games=GAMES)
    assert_is_an_answer(answer, built_in_questions(find_game(game))[name])
    assert answer.plot_table().axes
    lines = str(answer).splitlines()
    assert len(lines) <= MOST_LINES and max(map(len, lines)) <= 100
    if answer.is_for_designers:
        return
    text = " ".join(answer.to_dict()["text"])
    known = {figure for finding in answer.findings for figure in figures_of(finding)}
    in_sentences = re.findall(r"[+-][\d.]+ ± [\d.]*\d|[\d.]+(?: more| fewer)? games in 100 \([^)]*\)", text)
    assert set(in_sentences) <= known
    for finding in answer.findings:
        if finding.games:
            assert_is_reproduced(finding, GAMES)


def cell(answer, row, players):
    return answer.frame.query("row == @row and players == @players").iloc[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("asked", "wins_every_time"),
    [({"question": "reserve-early"}, 0.022), ({"do": "kind == buy", "when": "season == 4", "quick": True}, 0.079)],
)
def test_what_is_ruinous_every_time_is_never_said_to_matter_little(asked, wins_every_time):
    answer = bs.ask("parks", games=None if "quick" in asked else 1500, **asked)
    always = cell(answer, "doing it every time", 3)
    assert always.low - 0.01 < wins_every_time - 1 / 3 < always.high + 0.01
    assert not re.search("hardly matters|no difference", said(answer), re.I)
    assert answer.outcome in ("yes", "less") or "Doing it every time costs" in answer.advice


@pytest.mark.slow
def test_never_blocking_is_given_no_cost_since_nobody_blocks_on_purpose():
    answer = bs.ask("parks", "block-a-site", games=1200, details=True)
    assert answer.outcome != "already" and not re.search("never (blocking|doing)", said(answer), re.I)


@pytest.mark.slow
def test_year_cards_are_not_filed_as_done_right():
    answer = bs.ask("parks", "year-campsite", games=1200)
    strong, ordinary = re.search(
        r"ends with ([\d.]+) points from year cards, against ([\d.]*\d)", said(answer)
    ).groups()
    assert float(strong) > 1.5 * float(ordinary) and answer.prose.filing != "right"


@pytest.mark.slow
def test_running_the_hand_down_depends_on_the_table():
    answer = bs.ask("yellowstone", "recycle-timing", games=4000)
    assert answer.advice.startswith("It depends on the number of players.") and answer.prose.filing == "elsewhere"
    assert cell(answer, "following the advice", 2).low > 0.3 and cell(answer, "following the advice", 3).low > 0.03
    assert "With 4 players, the strongest program" in answer.advice


@pytest.mark.slow
def test_dumping_is_set_within_its_plan_and_shown_early():
    answer = bs.ask("yellowstone", "dump-early", quick=True)
    assert answer.advice.startswith("No simple rule for dumping gains much")
    assert answer.outcome in ("no", "cannot tell") and "playing as before" not in said(answer).lower()
    (plan,) = answer.frame.query("group == 'plan'").itertuples()
    assert (plan.strategy, plan.other) == ("recycler", "cautious")
    assert answer.examples
    for seen, _ in answer.examples:
        assert seen.position.view.round <= 2 and seen.position.view.hand_size >= 4
        assert (
            seen.position.grade(seen.marks["Worse"]).band != "right" == seen.position.grade(seen.marks["Better"]).band
        )
