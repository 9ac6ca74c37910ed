"""The folder of saved games, as people rename, edit, damage and fill it."""

import errno
import json
import os
from pathlib import Path

import pytest
from support import LADDER, PIG, posix, refused
from web_support import Server, first_choice, record_of

import boardsim as bs
from boardsim import kit
from boardsim.analysis.coaching import records
from boardsim.engine.model.registry import find_game
from boardsim.web import saved_games
from boardsim.web.coaching import Coaching
from boardsim.web.game_list import GameList
from boardsim.web.home import home
from boardsim.web.playing import Playing
from boardsim.web.saved_games import SavedGames


def as_the_baseline(here, count):
    return here.choose(here.stepper.game.baseline)


def first_move(server, name):
    state = server.state(name)
    return server.move(name, state, *first_choice(state))["state"]


@pytest.mark.parametrize(
    "file_name",
    ["Sam's win.json", "game #2.json", "100%.json", ".été.json", "OLD.JSON", "no ending", f"{'x' * 250}.json"],
    ids=len,
)
def test_a_record_is_listed_and_goes_on_under_any_name(server, file_name):
    record_of("yellowstone").write(server.games / file_name)
    name = file_name.removesuffix(".json")
    assert server.listed()[name]["own_name"] == name
    assert first_move(server, name)["at"] == len(records.read_record(server.games / file_name).moves) == 1


@posix
def test_strange_files_harm_no_record(tmp_path):
    with Server(tmp_path) as server:
        server.add("good", record_of("yellowstone"))
        record_of("yellowstone").write(server.games / os.fsdecode(b"caf\xe9.json"))
        (server.games / "text.json").write_text(
            json.dumps(record_of("yellowstone").model_dump() | {"started": "\ud800"})
        )
        server.add("seat", record_of("yellowstone").model_copy(update={"seat": 9}))
        (server.games / "folder.json").mkdir()
        os.mkfifo(server.games / "pipe.json")
        (server.games / "link.json").symlink_to("nowhere")
        (server.games / "notes.txt").write_text("Nothing.")
        listed = server.listed()
        assert {name for name in listed if listed[name]["error"]} == {"text", "seat", "folder", "pipe", "link"}
        assert {name for name in listed if not listed[name]["error"]} == {"good", "caf\ufffd"}
        assert "text.json" in listed["text"]["error"] and "'started'" in listed["text"]["error"]
        assert first_move(server, "caf\ufffd")["at"] == 1
        assert server.until_done("weaknesses", game="yellowstone")["weaknesses"] == []


def test_a_move_erases_nothing_that_a_person_added(server):
    first = str(bs.new_game("yellowstone").moves()[0])
    added = {"moves": [first.lower()], "notes": "Zoë's idea", "_mine": {"stars": [1, 2.5, None]}}
    path = server.games / "noted.json"
    server.add("noted", record_of("yellowstone"))
    path.write_text(json.dumps(json.loads(path.read_text()) | added))
    assert first_move(server, "noted")["at"] == 2
    written = json.loads(path.read_text(encoding="utf-8"))
    assert written | {"moves": written["moves"][:1]} == written | added


def test_a_tie_is_called_a_tie(server):
    games = (record_of("yellowstone", seed=seed, choose=as_the_baseline) for seed in range(200))
    tied = next(record for record in games if len(record.winners) == 2)
    for seat, result in ((tied.winners[0], "tied"), (min({1, 2, 3} - {*tied.winners}), "lost")):
        server.add(result, tied.model_copy(update={"seat": seat}))
        assert server.listed()[result]["result"] == result
        assert " tie" in server.state(result)["ending"]["headline"]
    replay = bs.replay("yellowstone", "cautious", game_id=int(first_tie("yellowstone", "cautious")))
    assert replay.positions[-1].status().startswith("A tie between seats") and " ties" in str(replay)


def first_tie(game, strategy):
    frame = bs.simulate(game, strategy, games=300).frame
    return frame.game_id[frame.win == 0.5].iloc[0]


def test_partners_who_win_together_have_not_tied():
    frame = bs.simulate(LADDER, "spacer", players=2, games=100).frame
    won = bs.replay(LADDER, "spacer", players=2, game_id=int(frame.game_id[frame.win > 0].iloc[0]))
    assert won.positions[-1].status() == "Won by seats 1 and 2."


def test_the_turn_cap_is_named_everywhere(tmp_path):
    game = kit.variant(find_game(PIG), name="short", max_turns=4)
    saved = SavedGames({"short": game}, tmp_path)
    record_of(game, choose=as_the_baseline).write(saved.folder / "capped.json")
    (listed,) = home(saved, GameList(saved))["saved"]
    review = bs.review(saved.folder / "capped.json", game=game)
    for words in (
        listed["ending"],
        Playing(saved, Coaching(saved)).open("capped")["state"]["ending"]["headline"],
        str(review),
    ):
        assert "turn cap" in words
    assert review.to_dict()["capped"]


def test_drafts_that_a_kill_left_are_cleared(tmp_path):
    left = [tmp_path / "games" / ".a.json.77.draft", tmp_path / "reviews" / ".b.json.77.draft"]
    own = tmp_path / "games" / ".mine.draft"
    for path in (*left, own):
        path.parent.mkdir(exist_ok=True)
        path.write_text("{")
    with Server(tmp_path) as server:
        assert server.listed() == {} and own.exists() and not any(path.exists() for path in left)


def test_a_folder_that_cannot_be_read_gets_one_line(tmp_path):
    (tmp_path / "games").write_text("A file is in its place.")
    with Server(tmp_path) as server:
        first_screen = server.call("home")
        assert server.call("games")["games"] and server.call("settings")["coach"]
        for reply in (first_screen, server.call("weaknesses", game="parks"), server.call("open", name="any")):
            assert reply["error"].startswith(f"Cannot read your games in {server.games}: ")
        refusal = server.call("new", game="yellowstone", players=2, seat=1, opponents="cautious", rules={})
        assert refusal["error"].startswith(f"Cannot write your games in {server.games}: ")


def test_a_move_that_cannot_be_saved_gets_one_line_and_is_not_made(tmp_path, monkeypatch):
    def denied(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    saved = SavedGames({"yellowstone": find_game("yellowstone")}, tmp_path)
    record_of("yellowstone").write(saved.folder / "mine.json")
    playing = Playing(saved, Coaching(saved))
    state = playing.open("mine")["state"]
    move = {"name": "mine", "version": state["version"], "moves": first_choice(state)}
    move |= {"coach": False, "insist": False, "is_confirmed": False}
    (saved.folder / "mine.json").chmod(0o444)
    with refused("mine.json: it is read-only"):
        playing.move(**move)
    monkeypatch.setattr("filelock.FileLock.acquire", denied)
    with refused("Cannot write your games in .*: Permission denied"):
        playing.move(**move)
    assert playing.open("mine")["state"]["at"] == 0


def test_only_a_record_that_has_changed_is_read_again(tmp_path, monkeypatch):
    saved, read = SavedGames({"yellowstone": find_game("yellowstone")}, tmp_path), []
    monkeypatch.setattr(saved_games, "read_record", lambda path: read.append(path.name) or records.read_record(path))
    game_list, record = GameList(saved), record_of("yellowstone")
    for number in range(3):
        record.model_copy(update={"started": f"202{2 - number}-01-01"}).write(saved.folder / f"{number}.json")
    assert list(game_list.read()) == ["0", "1", "2"] and len(read) == 3
    record.write(saved.folder / "2.json")
    assert list(game_list.read()) == ["2", "0", "1"] and read[3:] == ["2.json"]


def test_a_moves_reply_has_only_the_end_of_the_log(server):
    record = record_of("yellowstone", choose=as_the_baseline, stop=300, end_score=1000)
    state = server.state(server.add("long", record))
    assert len(state["log"]) > 100
    while state["waiting"]:
        state = server.call("reply", name="long", version=state["version"])
        assert len(state["log"]) <= 3
    reply = first_move(server, "long")
    assert len(reply["log"]) <= 3 and reply["log_start"] > 100


def test_a_stored_review_lasts_as_long_as_the_code_that_made_it(tmp_path):
    source = Path(PIG).read_text()
    record = record_of(PIG, seed=1, choose=as_the_baseline, goal=12)

    def is_stored(code):
        (tmp_path / "pig.py").write_text(code)
        with Server(tmp_path, str(tmp_path / "pig.py")) as server:
            at_once = "progress" not in server.call("review", name=server.add("mine", record))
            assert "steps" in server.until_done("review", name="mine")
            return at_once

    changed = source.replace("(1, 100)] = 20", "(1, 100)] = 3")
    assert [is_stored(code) for code in (source, source, changed)] == [False, True, False]


def test_the_weaknesses_review_a_few_games_at_a_time(tmp_path):
    with Server(tmp_path, PIG) as server:
        for seed in range(5):
            server.add(str(seed), record_of(PIG, seed=seed, choose=as_the_baseline, goal=5))
        server.add("damaged", record_of(PIG).model_copy(update={"moves": ["jump"], "winners": [1], "started": "2001"}))
        assert [server.until_done("weaknesses", game="pig")["unreviewed"] for _ in range(2)] == [3, 0]


def test_a_game_is_named_and_deleted_and_nothing_is_lost(server):
    name = server.add("2026-01-01-120000-abcdef", record_of("yellowstone"))
    server.call("rename", name=name, title=" <b>Sunday</b> ")
    assert server.listed()[name]["own_name"] == "<b>Sunday</b>" and first_move(server, name)["at"] == 1
    content = (server.games / f"{name}.json").read_text()
    server.call("delete", name=name)
    (kept,) = (server.games.parent / "deleted").iterdir()
    assert name not in server.listed() and kept.read_text() == content and "Sunday" in content
