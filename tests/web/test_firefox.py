"""A short game and a real table in Firefox, which is driven by its own WebDriver BiDi."""

import json
import re
import shutil
import subprocess
import time

import pytest
import tomli_w
from web_support import record_of
from websockets.sync.client import connect

import boardsim as bs

PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not PROGRAM, reason="Firefox is not installed")]


class Firefox:
    def __init__(self, socket):
        self._socket = socket
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **parameters):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        while "id" not in (reply := json.loads(self._socket.recv(timeout=200))):
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, address):
        self.send("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def find(self, selector, text=""):
        """Waits for an element, and returns a reference to it."""
        script = f"""(async () => {{
            for (;; await new Promise(done => setTimeout(done, 50))) {{
                const found = [...document.querySelectorAll({json.dumps(selector)})];
                const wanted = found.find(each => each.textContent.includes({json.dumps(text)}));
                if (wanted) return wanted;
            }}
        }})()"""
        found = self.send("script.evaluate", expression=script, target={"context": self.context}, awaitPromise=True)
        return {"sharedId": found["result"]["sharedId"]}

    def click(self, selector, text=""):
        origin = {"type": "element", "element": self.find(selector, text)}
        moves = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.send(
            "input.performActions", context=self.context, actions=[{"type": "pointer", "id": "mouse", "actions": moves}]
        )


@pytest.fixture
def firefox(tmp_path):
    profile = tmp_path / "profile"
    profile.mkdir()
    preferences = {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    (profile / "user.js").write_text(
        "".join(f"user_pref({json.dumps(key)}, {json.dumps(value)});\n" for key, value in preferences.items())
    )
    command = [PROGRAM, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://127\S+", line)))
            with connect(f"{address}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.kill()


def test_a_move_is_made_and_a_file_is_opened_and_saved(firefox, server, tmp_path):
    here = bs.new_game("yellowstone")
    best = str(here.choose("master"))
    firefox.open(f"{server.address}#/game/{server.add('firefox', record_of('yellowstone'))}")
    firefox.click(f'.lit[data-part="{best[:2]}"]')
    firefox.click(f'.lit[data-part="{best[1:]}"]')
    firefox.find(".log li", "You: place the")
    assert server.moves("firefox") == [best]

    (tmp_path / "mine.toml").write_text(tomli_w.dumps(here.to_dict()))
    firefox.open(f"{server.address}#/")
    picker = firefox.find(".home input[type=file]")
    firefox.send("input.setFiles", context=firefox.context, element=picker, files=[str(tmp_path / "mine.toml")])
    firefox.click(".real button:enabled", "Save as a file")
    saved, deadline = tmp_path / "yellowstone-position.toml", time.monotonic() + 60
    while not (saved.exists() and saved.stat().st_size):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    assert bs.position(saved).seen_by(1).describe() == here.seen_by(1).describe()
