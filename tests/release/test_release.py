"""What was written against a release, or stored with it, keeps working."""

import shutil
import tomllib

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from release import surface
from release.surface import RELEASE, recorded
from support import assert_is_an_answer, refused

import boardsim as bs
from boardsim.analysis.questions.question_file import read_question
from boardsim.engine.model.registry import find_game


def assert_holds(now, then, place=""):
    """Tables may have gained keys."""
    if isinstance(then, dict):
        for key in then:
            assert key in now, f"{place} has lost {key}"
            assert_holds(now[key], then[key], f"{place}/{key}")
    elif isinstance(then, list) and then and isinstance(then[0], dict):
        for index, (new, old) in enumerate(zip(now, then, strict=True)):
            assert_holds(new, old, f"{place}/{index}")
    else:
        assert now == then, place


def test_commands_and_their_flags():
    now = surface.flags()
    for name, then in recorded("flags").items():
        assert now[name]["arguments"][: len(then["arguments"])] == then["arguments"]
        assert set(now[name]["required"]) <= set(then["required"])
        assert set(now[name]["flags"]) >= set(then["flags"])


@pytest.mark.parametrize("line", [each for each in recorded("json-keys") if not each.startswith("report")])
def test_json_keys(line):
    """A report's are checked in analysis/test_results.py, which makes one anyway."""
    assert set(recorded("json-keys")[line]) - set(surface.json_keys(line, RELEASE)) == set()


@pytest.mark.parametrize("game", surface.GAMES)
def test_columns_and_fields(game):
    now = surface.columns(game)
    for part, then in recorded("columns")[game].items():
        assert set(then) - set(now[part]) == set(), part


def assert_reads_as(source, then):
    now = surface.reading(source)
    assert_holds(now["table"], then["table"])
    assert set(then["moves"]) <= set(now["moves"])


@pytest.mark.parametrize("name", recorded("typed-positions"))
def test_a_typed_position_reads_as_it_did(name):
    assert_reads_as(RELEASE / "positions" / name, recorded("typed-positions")[name])


def test_written_positions_read_as_they_did():
    for then in recorded("written-positions").values():
        assert_reads_as(then["table"], then)


@pytest.mark.parametrize("name", surface.RUNS)
def test_a_saved_run_opens_whole(name):
    run, then = bs.load(RELEASE / "runs" / name), recorded("runs")[name]
    now = run.to_dict()
    for row, old in zip(now.pop("strategies"), then["result"].pop("strategies"), strict=True):
        assert [row[key] for key in ("strategy", "win_rate", "mean_score")] == [
            old["strategy"],
            pytest.approx(old["win_rate"]),
            pytest.approx(old["mean_score"]),
        ]
    assert_holds(now, then["result"])
    assert run.frame.sum(numeric_only=True).to_dict() == pytest.approx(then["sums"])
    assert_frame_equal(run.frame, pd.read_parquet(RELEASE / "runs" / name))


def test_a_saved_run_that_knew_its_strategies_by_bytecode_is_left_as_it_is(tmp_path):
    game, lineup, options = surface.RUNS["yellowstone"]
    folder = shutil.copytree(RELEASE / "runs" / "yellowstone", tmp_path / "run")
    with refused("the strategy eager.* boardsim's version has changed. Save to another folder"):
        bs.simulate(game, lineup, games=120, save=folder, **options)
    assert_frame_equal(bs.load(folder).frame, bs.load(RELEASE / "runs" / "yellowstone").frame)


def test_card_tables_read_as_they_did():
    ours, stored = (bs.simulate("parks", "random", games=20, rules=each) for each in ({}, {"cards": RELEASE / "cards"}))
    assert_frame_equal(stored.frame, ours.frame)


QUESTIONS = sorted(RELEASE.glob("questions/*/*.toml"))


@pytest.mark.parametrize("path", QUESTIONS, ids=lambda path: path.stem)
def test_a_question_file_reads_as_it_is_written(path):
    question, written = read_question(find_game(path.parent.name), path), tomllib.loads(path.read_text())
    assert (question.name, question.title) == (path.stem, written["title"])
    if "with" in written:
        sides = question.subject.with_habit, question.subject.without
        assert [each.name for each in sides] == [written[key].partition("(")[0] for key in ("with", "without")]


@pytest.mark.slow
@pytest.mark.parametrize("path", QUESTIONS, ids=lambda path: path.stem)
def test_a_question_file_is_answered(path):
    answer = bs.ask(path.parent.name, path, games=1)
    assert_is_an_answer(answer, path)
