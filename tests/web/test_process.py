"""`boardsim play` as a process: its browser, requests that go wrong, and Ctrl-C."""

import json
import signal
import socket
import time
import webbrowser
from contextlib import suppress

import psutil
import pytest
from support import posix
from web_support import Server, record_of

import boardsim as bs
from boardsim.web.browser import open_in_a_browser


def send(server, path, body, length=None):
    """Sends a request, and returns its connection without waiting for the reply."""
    connection = socket.create_connection(("127.0.0.1", server.port))
    head = f"POST {server.prefix}api/{path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length or len(body)}"
    connection.sendall(f"{head}\r\n\r\n{body}".encode())
    return connection


@pytest.mark.parametrize(("program", "is_started"), [("w3m", False), ("/usr/bin/lynx", False), ("firefox", True)])
def test_a_text_browser_is_not_started(monkeypatch, program, is_started):
    browser, opened = webbrowser.GenericBrowser(program), []
    monkeypatch.setattr(browser, "open", opened.append)
    monkeypatch.setattr(webbrowser, "get", lambda: browser)
    open_in_a_browser("the address")
    assert bool(opened) == is_started


def test_a_request_that_is_cut_short_gives_no_traceback(server):
    send(server, "open", '{"name": ', length=500).close()
    send(server, "home", "{}").close()
    assert server.call("games")["games"] and "Traceback" not in server.errors()


@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_no_argument_gives_a_traceback(server, game):
    name, here = server.add(game, record_of(game)), bs.new_game(game)
    table, move = here.to_dict(), str(here.moves()[0])
    real = server.call("table/start", game=game, players=2, seat=1, rules={})["name"]
    version, clause = server.state(name)["version"], {"term": "players", "sign": "==", "value": 1}
    calls = {
        "new": {"game": game, "players": 2, "seat": 1, "opponents": "random", "rules": {}},
        "move": {
            "name": name,
            "version": version,
            "moves": ["none"],
            "coach": False,
            "insist": False,
            "is_confirmed": False,
        },
        "grade": {"name": name, "number": 0, "move": move},
        "hint": {"name": name, "number": 0, "instead_of": move},
        "puzzle": {"name": name, "number": 0},
        "play_on": {"name": name, "number": 0},
        "rename": {"name": name, "title": ""},
        "review/position": {"name": name, "number": 0, "is_marked": True},
        "drill/answer": {"game": game, "name": name, "number": 0, "is_solved": True},
        "habit": {"game": game, "clauses": [clause]},
        "card": {"game": game, "players": 3, "pocket": True},
        "table/start": {"game": game, "players": 2, "seat": 1, "rules": {}},
        "table/open": {"name": "mine.toml", "content": ""},
        "table/edit": {"name": real, "table": table},
        "table/seat": {"name": real, "seat": 1, "mover": 1},
        "table/move": {"name": real, "move": move, "came": []},
    }
    strange = [None, -1, 10**30, 0.5, float("nan"), True, "", "é\0", [], [None], {}, {"a": None}]
    for path, arguments in calls.items():
        changes = [{key: value} for key in arguments for value in strange]
        if "table" in arguments:
            changes += [{"table": table | {key: value}} for key in (*table, "rules", "winners") for value in strange]
            changes += [{"table": {key: table[key] for key in table if key != gone}} for gone in table]
        if "rules" in arguments:
            changes += [{"rules": {key: value}} for key in here.stepper.rules.options for value in strange]
        for change in changes:
            status, _, _ = server.request("POST", f"{server.prefix}api/{path}", json.dumps(arguments | change))
            assert status in (200, 400), (path, change)


@pytest.mark.slow
@posix
@pytest.mark.parametrize("seconds", [0, 1, 2.5, 4])
def test_ctrl_c_stops_it_while_it_compiles(tmp_path, seconds):
    with Server(tmp_path, BOARDSIM_CACHE=str(tmp_path / "cache")) as server:
        with send(server, "open", json.dumps({"name": server.add("first", record_of("parks"))})):
            time.sleep(seconds)
            helpers = psutil.Process(server.process.pid).children()
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(timeout=30) == 130
        assert server.errors().splitlines()[-1] == "Stopped."
    for helper in helpers:
        with suppress(psutil.NoSuchProcess):
            deadline = time.monotonic() + 30
            while helper.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline
                time.sleep(0.1)
