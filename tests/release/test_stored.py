"""What users stored with release 5a9e3e5 gives what it gave then."""

import json
import shutil

import pytest
from pandas.testing import assert_frame_equal
from release import stored, version_2_weights
from support import PIG

import boardsim as bs

GIVES = json.loads((stored.FOLDER / "gives.json").read_text())


@pytest.mark.parametrize("name", stored.GAMES)
def test_a_saved_run_opens_whole(name):
    assert stored.saved_run(name) == GIVES[f"saved_run {name}"]


@pytest.mark.parametrize("name", ["yellowstone", "parks"])
def test_a_saved_run_of_the_fixed_strategies_is_extended(name, tmp_path):
    folder = shutil.copytree(stored.FOLDER / "runs" / name, tmp_path / "run")
    extended, fresh = (
        bs.simulate(name, stored.LINEUPS[name], players=3, games=90, seed=7, save=each) for each in (folder, None)
    )
    assert_frame_equal(extended.frame, fresh.frame)


@pytest.mark.parametrize(("name", "game"), [*stored.GAMES.items(), ("pig", PIG)], ids=[*stored.GAMES, "today's pig"])
def test_a_weight_file_plays_as_it_did(name, game):
    """Processors round differently, and one other move makes another game."""
    now, then = stored.weights(name, game), GIVES[f"weights {name}"]
    assert now["scores"] == pytest.approx(then["scores"], abs=0.01)
    assert then["low"] <= now["win_rate"] <= then["high"]


@pytest.mark.parametrize("name", version_2_weights.INPUTS)
def test_a_weight_file_of_release_1c28ceb_scores_as_it_did(name, tmp_path):
    then = json.loads((stored.FOLDER.parent / "1c28ceb" / "version-2-scores.json").read_text())[name]
    assert version_2_weights.scores(name, tmp_path) == pytest.approx(then, abs=0.002)


@pytest.mark.parametrize("name", stored.GAMES)
def test_a_position_reads_as_it_did(name):
    assert stored.position_reading(name) == GIVES[f"position_reading {name}"]


@pytest.mark.parametrize("name", stored.PLAYBOOKS)
def test_a_playbook_plays_the_same_games(name):
    assert stored.playbook(name) == GIVES[f"playbook {name}"]


@pytest.mark.parametrize("name", stored.QUESTIONS)
def test_a_question_gets_the_same_answer(name):
    """Which deals an answer draws is not promised, so the figures agree only within their margins."""
    now, then = stored.question(name), GIVES[f"question {name}"]
    assert [now[key] for key in ("question", "title", "verdict")] == [name, then["title"], then["verdict"]]
    assert now["low"] <= then["high"] and then["low"] <= now["high"]


# The page spells out what these cards do. Their figures are as they were.
REWORDED = {
    "another park action": "visit or reserve another park, or buy gear",
    "; free gear": "; take the top gear card free",
    "Redwood (redwood)": "Redwood",
    "Redwood (2)": "Second Redwood",
}


def test_a_workbook_gives_the_same_cards():
    then = json.dumps(GIVES["workbook"])
    for old, new in REWORDED.items():
        then = then.replace(old, new)
    assert stored.workbook() == json.loads(then)
