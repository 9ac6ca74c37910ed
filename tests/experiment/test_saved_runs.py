"""Runs that are saved, killed, damaged and resumed. The small game Pig keeps these quick."""

import errno
import json
import math
import os
import random
import signal
import time
from pathlib import Path

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from support import PIG, ROOT, posix, python, refused
from toys import HARBOR

import boardsim as bs
from boardsim.engine.play.match import Match
from boardsim.experiment import batches
from boardsim.experiment.setting import lineup_match
from boardsim.experiment.storage import saved_runs
from boardsim.experiment.storage.folders import claimed
from boardsim.games.parks.card_tables import OURS

LINEUP = ["holder", "random"]


def pig(games=600, strategies=LINEUP, **options):
    return bs.simulate(PIG, strategies, games=games, **options)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != "_lock"}


def assert_holds(folder, expected):
    loaded = bs.load(folder)
    assert loaded.to_dict() == expected.to_dict()
    assert_frame_equal(loaded.frame, expected.frame)
    assert_frame_equal(pd.read_parquet(folder), expected.frame)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """600 saved games, in several parts."""
    monkeypatch.setattr(saved_runs, "PART_ROWS", 200)
    monkeypatch.setattr(batches, "MOST_GAMES_IN_A_BATCH", 40)
    pig(save=tmp_path / "run")
    return tmp_path / "run"


@pytest.fixture
def played(monkeypatch):
    """The deals that are played from now on."""
    deals, play = [], Match.play

    def noting(match, first, last):
        deals.extend(range(first, last))
        return play(match, first, last)

    monkeypatch.setattr(Match, "play", noting)
    return deals


def test_a_saved_run_is_the_unsaved_one(folder, command):
    assert len(saved_runs.parts(folder)) > 3
    assert_holds(folder, pig())
    assert command("show", folder).out == command("run", PIG, *LINEUP, "--games", 600).out
    assert command("show", folder, "--json").json() == pig().to_dict()


def test_the_same_call_again_plays_nothing(folder, played):
    before, again = contents(folder), pig(save=folder)
    assert (played, contents(folder)) == ([], before)
    assert_frame_equal(again.frame, pig().frame)


def test_more_games_extend(folder, played):
    longer = pig(1000, save=folder)
    assert sorted(played) == list(range(300, 500))
    assert longer.to_dict() == pig(1000).to_dict()
    assert_holds(folder, pig(1000))


def test_fewer_games_are_the_first_ones_and_drop_nothing(folder, played):
    before, shorter = contents(folder), pig(250, save=folder)
    assert (played, contents(folder)) == ([], before)
    assert shorter.to_dict() == pig(250).to_dict()
    assert_frame_equal(shorter.frame, pig(250).frame)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 1}, "seed was 0, and is now 1"),
        ({"players": 3}, "players was 2, and is now 3"),
        ({"rules": {"goal": 50}}, "the rule goal was 100, and is now 50"),
        ({"strategies": ["random", "holder"]}, "were holder, random, and are now random, holder"),
        ({"strategies": ["holder(at=9)", "random"]}, r"are now holder\(at=9\), random"),
    ],
)
def test_other_settings_are_refused(folder, change, message):
    before = contents(folder)
    with refused(message):
        pig(1000, save=folder, **change)
    assert contents(folder) == before


MINE = """
import boardsim as bs

LIMIT = 15

def enough(view):
    return view.pot >= LIMIT

@bs.strategy("pig")
def mine(view, move):
    return 1.0 if move.roll != enough(view) else 0.0
"""


@pytest.mark.parametrize(("old", "new"), [("LIMIT = 15", "LIMIT = 16"), ("pot >= LIMIT", "pot > LIMIT")])
def test_a_change_to_what_a_strategy_reads_is_refused_but_a_comment_is_not(tmp_path, old, new):
    file = tmp_path / "mine.py"

    def run(source):
        file.write_text(source)
        return pig(20, [str(file), "random"], save=tmp_path / "run").to_dict()

    assert run(MINE) == run("# Holds at 15.\n" + MINE)
    with refused("the strategy mine, something that it calls or reads"):
        run(MINE.replace(old, new))


def test_a_changed_game_is_refused(folder, tmp_path):
    (tmp_path / "pig.py").write_text(Path(PIG).read_text().replace("if die == 1", "if die == 2"))
    with refused("the game's code has changed"):
        saved_runs.begin(folder, lineup_match(tmp_path / "pig.py", LINEUP, None, None, 0), 300)


def test_changed_card_tables_are_refused_but_moved_ones_are_not(tmp_path):
    def begin(name, table):
        (tmp_path / name).mkdir(exist_ok=True)
        (tmp_path / name / "parks.csv").write_text(table, encoding="utf-8")
        saved_runs.begin(tmp_path / "run", lineup_match("parks", "random", 2, {"cards": tmp_path / name}, 0), 5)

    table = (OURS / "parks.csv").read_text(encoding="utf-8")
    begin("cards", table)
    begin("moved", table)
    with refused("the card tables have changed"):
        begin("cards", table.replace("Acadia,base,1,1,2,0,0,3", "Acadia,base,1,1,2,0,0,4"))


KILLED = """
import os, signal, sys, threading
import boardsim as bs
from boardsim.experiment import batches
from boardsim.experiment.storage import saved_runs

game, folder, parts, delay = sys.argv[1:]
saved_runs.PART_ROWS, batches.MOST_GAMES_IN_A_BATCH = 200, 50
flush, flushes = saved_runs.PartWriter.flush, []

def counting(writer):
    flushes.append(writer)
    if len(flushes) == int(parts):
        threading.Timer(float(delay), os.kill, (os.getpid(), signal.SIGKILL)).start()
    flush(writer)

saved_runs.PartWriter.flush = counting
bs.simulate(game, ["holder", "random"], games=40_000, save=folder)
"""


@pytest.mark.slow
@posix
def test_a_run_killed_at_random_moments_resumes_to_the_same_rows(tmp_path):
    chance, whole, games = random.Random(6), pig(40_000), 0
    for _ in range(4):
        done = python("-c", KILLED, PIG, tmp_path, chance.randint(2, 12), chance.uniform(0, 0.01))
        assert done.returncode == -signal.SIGKILL, done.stderr
        so_far = bs.load(tmp_path)
        assert games < so_far.games < 40_000
        assert "Unfinished: 40,000 games" in str(so_far)
        assert_frame_equal(pd.read_parquet(tmp_path), whole.frame[: 2 * so_far.games])
        games = so_far.games
    (tmp_path / ".deals-0-1.parquet.1.draft").write_bytes(b"PAR1")
    assert pig(40_000, save=tmp_path).to_dict() == whole.to_dict()
    assert_holds(tmp_path, whole)
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[: len(data) // 2], lambda data: b"", lambda data: data[:90] + bytes([data[90] ^ 1]) + data[91:]],
    ids=["truncated", "empty", "one bit"],
)
def test_a_damaged_part_is_noticed_and_played_again(folder, played, damage):
    deals, path = saved_runs.parts(folder)[1]
    path.write_bytes(damage(path.read_bytes()))
    with refused(f"{path.name} is damaged. Repeat the command"):
        bs.load(folder)
    with pytest.warns(UserWarning, match="played again"):
        pig(save=folder)
    assert sorted(played) == list(deals)
    assert_holds(folder, pig())


def test_no_flipped_bit_changes_a_row_unnoticed(folder):
    (deals, path), design = saved_runs.parts(folder)[0], saved_runs.read_info(folder)[0]
    data, good, chance = path.read_bytes(), saved_runs.read_part(design, deals, path, 300), random.Random(1)
    for place in chance.sample(range(len(data)), 600):
        path.write_bytes(data[:place] + bytes([data[place] ^ 1 << chance.randrange(8)]) + data[place + 1 :])
        read = saved_runs.read_part(design, deals, path, 300)
        assert read is None or all(read[name].tobytes() == good[name].tobytes() for name in good), place


@pytest.mark.parametrize("index", [0, 2])
def test_a_deleted_part_is_noticed_and_played_again(folder, played, index):
    deals, path = saved_runs.parts(folder)[index]
    path.unlink()
    with refused(f"lacks deals {deals.start} to {deals.stop - 1}"):
        bs.load(folder)
    pig(save=folder)
    assert sorted(played) == list(deals)
    assert_holds(folder, pig())


def test_a_frame_can_be_asked_for_again_once_its_part_is_back(folder):
    run, path = bs.load(folder), saved_runs.parts(folder)[1][1]
    path.rename(folder / "_away")
    with refused("lacks deals"):
        run.frame  # noqa: B018
    (folder / "_away").rename(path)
    assert_frame_equal(run.frame, pig().frame)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "from a newer boardsim"),
        ({"kind": "experiment"}, "holds a saved experiment"),
        ({"format": None}, "is damaged"),
        ({"labels": None}, "is damaged"),
        ({"order": [0, 7]}, "is damaged"),
        ({"players": "two"}, "is damaged"),
        ({"rotations": 0}, "is damaged"),
    ],
)
def test_a_manifest_that_cannot_be_used_says_why(folder, change, message):
    path = folder / "_manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    for use in (lambda: bs.load(folder), lambda: pig(save=folder)):
        with refused(message):
            use()


def test_a_full_disk_keeps_the_finished_parts(folder, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before = contents(folder)
    with monkeypatch.context() as patch, refused("Cannot write .*No space left on device"):
        patch.setattr(os, "fsync", full)
        pig(1000, save=folder)
    assert contents(folder) == before
    pig(1000, save=folder)
    assert_holds(folder, pig(1000))


@posix
def test_a_part_that_is_cut_short_by_the_system_is_not_kept(folder):
    before = contents(folder)
    program = "import resource, boardsim.cli as c; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)); c.main()"
    done = python("-B", "-c", program, "run", PIG, *LINEUP, "--games", 9000, "--save", folder)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert "Cannot write" in done.stderr and "File too large" in done.stderr
    assert contents(folder) | {"_manifest.json": b""} == before | {"_manifest.json": b""}
    assert_holds(folder, pig())


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--save file/run", "Cannot save to"),
        ("--save file", "Cannot save to"),
        ("--save .", "holds other files"),
        ("--csv file/rows.csv", "is not a folder"),
        ("--csv .", "it is a folder"),
        ("--save run --csv run/rows.csv", "outside"),
        ("--save run --plot run/rates.png", "outside"),
    ],
)
def test_a_place_that_cannot_be_written_is_refused_before_any_game(
    tmp_path, monkeypatch, command, played, flags, message
):
    monkeypatch.chdir(tmp_path)
    Path("file").write_text("mine")
    done = command("run", PIG, *LINEUP, *flags.split())
    assert (done.status, done.err.count("\n"), played, contents(tmp_path)) == (2, 1, [], {"file": b"mine"})
    assert message in done.err


@posix
def test_an_export_never_replaces_a_pipe_or_a_link(tmp_path, command):
    os.mkfifo(tmp_path / "pipe")
    assert "not an ordinary file" in command("run", PIG, "holder", "--csv", tmp_path / "pipe").err
    (tmp_path / "link").symlink_to(tmp_path / "rows.csv")
    command("run", PIG, "holder", "--games", 5, "--csv", tmp_path / "link")
    assert (tmp_path / "link").is_symlink() and len(pd.read_csv(tmp_path / "rows.csv")) == 10


def test_a_second_writer_is_refused_but_a_reader_is_not(folder):
    before = contents(folder)
    with claimed(folder):
        done = python("-m", "boardsim", "run", PIG, *LINEUP, "--save", folder)
        assert bs.load(folder).games == 600
    assert (done.returncode, done.stderr.count("\n"), contents(folder)) == (2, 1, before)
    assert "Another run is saving" in done.stderr


def test_csv_is_the_frame_however_it_is_made(folder, tmp_path, command):
    run = "run", PIG, *LINEUP, "--games", 600
    for index, words in enumerate([run, (*run, "--save", folder), (*run, "--save", tmp_path / "b"), ("show", folder)]):
        assert command(*words, "--csv", tmp_path / f"{index}.csv").status == 0
        assert (tmp_path / f"{index}.csv").read_text() == pig().frame.to_csv(index=False, lineterminator="\n")


def test_a_name_like_a_formula_stays_text(tmp_path, command):
    def formula(view, move):
        return 0.0

    formula.__name__ = "=1+1"
    pig(4, [bs.strategy("pig")(formula), "holder"], save=tmp_path / "run")
    command("show", tmp_path / "run", "--csv", tmp_path / "rows.csv")
    assert set(pd.read_csv(tmp_path / "rows.csv").strategy) == {"'=1+1", "holder"}
    assert set(bs.load(tmp_path / "run").frame.strategy) == {"=1+1", "holder"}


def test_a_frame_that_cannot_fit_is_refused_up_front(played):
    with refused(r"10,000,000,000 games needs about .* GB .* save="):
        pig(10**10)
    assert played == []


@pytest.mark.parametrize("jobs", [1, 2])
def test_play_waits_for_a_slow_disk_rather_than_fill_the_memory(tmp_path, monkeypatch, played, jobs):
    ahead, add = [], saved_runs.PartWriter.add

    def slowly(writer, columns):
        time.sleep(0.002)
        ahead.append(len(played) - columns["deal"][-1])
        add(writer, columns)

    monkeypatch.setattr(batches, "MOST_GAMES_IN_A_BATCH", 2)
    monkeypatch.setattr(saved_runs.PartWriter, "add", slowly)
    pig(300, save=tmp_path, jobs=jobs)
    assert max(ahead) <= batches.MOST_UNREAD_BATCHES * jobs + 1
    assert_holds(tmp_path, pig(300))


@pytest.mark.slow
def test_a_report_resumes_without_playing_any_task_twice(tmp_path, monkeypatch):
    tasks, play = [], batches.play

    def noting(more, *arguments):
        if len(tasks) > stop_after:
            raise KeyboardInterrupt
        tasks.extend(task.tally.__name__ for task in more)
        return play(more, *arguments)

    def report(**options):
        tasks.clear()
        return bs.report(tmp_path / "e.toml", tmp_path / "report.md", game=HARBOR, games=40, **options).to_dict()

    (tmp_path / "habit.toml").write_text('do = "sail"')
    questions = ["habit.toml", "seat-order", "length", "comebacks", "luck-or-skill"]
    (tmp_path / "e.toml").write_text(f'game = "harbor"\nquestions = {questions}')
    monkeypatch.setattr(batches, "play", noting)
    monkeypatch.setattr("boardsim.analysis.report.report.Report._write", lambda report: None)
    stop_after = math.inf
    whole, every_task = report(), tasks.copy()
    assert len(set(every_task)) == 6

    stop_after = len(every_task) // 2
    with pytest.raises(KeyboardInterrupt, match="Repeat the command"):
        report(save=tmp_path / "study")
    first, stop_after = tasks.copy(), math.inf
    assert report(save=tmp_path / "study") == whole
    assert 0 < len(tasks) <= len(every_task) - len(first)
    next((tmp_path / "study").glob("*.npz")).write_bytes(b"damaged")
    assert report(save=tmp_path / "study") == whole and len(tasks) == 1
    assert report(save=tmp_path / "study", seed=1) != whole and len(tasks) > len(every_task) / 2


def test_format_1_opens():
    """Never write this folder again: it stands for the runs that users have saved."""
    folder = ROOT / "tests" / "data" / "run-format-1"
    run = bs.load(folder)
    assert (run.game, run.players, run.games, run.seed, run.rules["overflow"]) == ("yellowstone", 3, 60, 7, "forced")
    assert run.summary()[["strategy", "win_rate", "mean_score"]].round(4).to_numpy().tolist() == [
        ["eager", 0.4167, 16.3167],
        ["cautious", 0.5833, 14.1333],
        ["random", 0.0, 48.3667],
    ]
    assert (len(run.frame), run.frame.score.sum(), run.frame.turns.sum()) == (180, 4729, 7647)
    assert "Unfinished" not in str(run)
    assert_frame_equal(run.frame, pd.read_parquet(folder))


def test_an_interrupted_result_keeps_its_own_games_once_the_run_goes_on(tmp_path, monkeypatch):
    add = saved_runs.PartWriter.add

    def add_and_press(writer, columns):
        add(writer, columns)
        signal.raise_signal(signal.SIGINT)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt) as stop:
        patch.setattr(saved_runs.PartWriter, "add", add_and_press)
        bs.simulate("yellowstone", "cautious", games=500, save=tmp_path)
    whole, early = bs.simulate("yellowstone", "cautious", games=500, save=tmp_path), stop.value.result
    assert 0 < early.games < 500
    assert_frame_equal(early.frame, whole.frame.head(4 * early.games))


def test_an_option_that_did_not_exist_yet_had_its_default(tmp_path):
    bs.simulate("yellowstone", "cautious", games=4, save=tmp_path)
    manifest = json.loads((tmp_path / "_manifest.json").read_text())
    del manifest["rules"]["ninth_bonus"]
    (tmp_path / "_manifest.json").write_text(json.dumps(manifest | {"rules_hash": "of a shorter record"}))
    with refused("the rule ninth_bonus was 3, and is now 4"):
        bs.simulate("yellowstone", "cautious", games=8, save=tmp_path, rules={"ninth_bonus": 4})
    assert bs.simulate("yellowstone", "cautious", games=8, save=tmp_path).games == 8
