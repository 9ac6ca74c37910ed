"""A real `boardsim play`, and records of known games."""

import base64
import http.client
import json
import os
import subprocess
import sys
import tempfile
import time
from urllib.parse import urlsplit

import boardsim as bs
from boardsim.analysis.coaching.records import GameRecord, PlayedGame
from boardsim.engine.model.registry import find_game


class Server:
    def __init__(self, folder, *arguments, **environment):
        self.games, self._errors = folder / "games", tempfile.TemporaryFile("a+")  # noqa: SIM115
        command = [sys.executable, "-m", "boardsim", "play", *arguments, "--no-browser"]
        environment = os.environ | {"BOARDSIM_DATA": str(folder)} | environment
        self.process = subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, stderr=self._errors, text=True
        )
        self.address = self.process.stdout.readline().strip()
        self.port, self.prefix = urlsplit(self.address).port, urlsplit(self.address).path

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.process.kill()
        self.process.communicate()
        with self._errors:
            assert "Traceback" not in self.errors(), self.errors()

    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=250)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode(), response.headers
        finally:
            connection.close()

    def call(self, path, **arguments):
        return json.loads(self.request("POST", f"{self.prefix}api/{path}", json.dumps(arguments))[1])

    def until_done(self, path, **arguments):
        while "progress" in (reply := self.call(path, **arguments)):
            time.sleep(0.05)
        return reply

    def state(self, name):
        return self.call("open", name=name)["state"]

    def move(self, name, state, *moves, coach=False):
        return self.call(
            "move", name=name, version=state["version"], moves=moves, coach=coach, insist=True, is_confirmed=True
        )

    def open_table(self, text):
        return self.call("table/open", name="mine.toml", content=base64.b64encode(text.encode()).decode())

    def listed(self):
        return {game["name"]: game for game in self.call("home")["saved"]}

    def add(self, name, record):
        record.write(self.games / f"{name}.json")
        return name

    def moves(self, name):
        return json.loads((self.games / f"{name}.json").read_text())["moves"]


def record_of(game, *, seed=0, players=None, choose=None, stop=10**6, opponents=None, **rules):
    """Plays a game in which `choose(position, count)` makes seat 1's moves, for at most `stop` moves in all."""
    game, moves, own = find_game(game), [], 0
    here, opponents = bs.new_game(game, players=players, seed=seed, rules=rules), opponents or game.baseline
    while choose and not here.is_over and len(moves) < stop:
        own += here.to_move == 1
        moves.append(str(choose(here, own) if here.to_move == 1 else here.choose(opponents)))
        here = here.play(moves[-1])
    facts = {"game": game.name, "rules_version": game.version, "rules": rules, "players": here.state.players}
    winners = here.winners if here.is_over else None
    return GameRecord(
        **facts,
        seed=seed,
        seat=1,
        opponents=opponents,
        started="2026-01-01T12:00:00+00:00",
        moves=moves,
        winners=winners,
    )


def with_a_blunder(game, seed=0):
    """Returns a game of `master`'s with one planted move, and its place in the record.

    In Yellowstone it takes five more penalty cards than it must, and in PARKS it walks past every site.
    """
    planted = []

    def choose(here, count):
        best = here.choose("master")
        if game == "yellowstone":
            bad = [each for each in here.moves() if each.cost >= best.cost + 5 and here.view.deck_size < 10]
        else:
            bad = [each for each in here.moves() if str(each) == "walk 0-end" and best.steps < 3]
        if bad and not planted and count > 3:
            planted.append(len(list(here._earlier())))
            return bad[0]
        return best

    return record_of(game, seed=seed, choose=choose), planted[0]


def first_choice(state, place=0):
    """Returns the moves of one of the things that a person can choose: a move, or a way to fill a basket."""
    fillings = [filling["moves"] for filling in state["basket"]["fillings"]] if state["basket"] else []
    choices = [[move["name"]] for move in state["screen"]["moves"]] + fillings
    return choices[place % len(choices)]


def up_to(game, is_wanted, strategy=None):
    """Returns the record of a game that stops at the first position of seat 1's that is wanted, and that position."""
    found = find_game(game)
    for seed in range(200):
        record = record_of(game, seed=seed, choose=lambda here, _: here.choose(strategy or found.baseline))
        played = PlayedGame(found, record, "")
        for number, here in enumerate(played.positions[:-1]):
            if here.to_move == 1 and is_wanted(here):
                return record.model_copy(update={"moves": record.moves[:number], "winners": None}), here
    raise AssertionError("There is no such position.")
