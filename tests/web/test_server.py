"""The server's guards, its saved games and its real tables, without a browser."""

import json
import re
import socket

import psutil
import pytest
import tomli_w
from support import ROOT
from web_support import Server, first_choice, record_of

import boardsim as bs
from boardsim.analysis.coaching.records import PlayedGame, read_record
from boardsim.engine.model.registry import find_game
from boardsim.games.parks.card_names import titles


def test_it_listens_on_the_loopback_address_alone(server):
    connections = psutil.Process(server.process.pid).net_connections()
    listening = [connection.laddr for connection in connections if connection.status == "LISTEN"]
    assert listening == [("127.0.0.1", server.port)]
    assert re.fullmatch(rf"http://127.0.0.1:{server.port}/[\w-]{{32}}/", server.address)


def test_the_page_and_its_modules_are_served(server):
    status, page, headers = server.request("GET", server.prefix)
    assert status == 200 and "default-src 'self'" in headers["Content-Security-Policy"] and "//" not in page
    assert server.request("GET", f"{server.prefix}main.js")[2]["Content-Type"].startswith("text/javascript")


@pytest.mark.parametrize("path", ["/", "/main.js", "/api/home", "/wrong/", "/wrong/api/home", "/%C3%A9/"])
def test_a_request_without_the_token_is_refused(server, path):
    assert [server.request(method, path, "{}")[0] for method in ("GET", "POST")] == [403, 403]


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:80"},
        {"Host": "other.example:80", "Origin": "http://other.example:80"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused(server, header):
    path, own = f"{server.prefix}api/home", {"Origin": f"http://127.0.0.1:{server.port}"}
    assert [server.request("POST", path, "{}", **headers)[0] for headers in (header, own)] == [403, 200]


@pytest.mark.parametrize("host", ["localhost:9000", "127.0.0.1:1", "[::1]:9000", "localhost"])
def test_a_forwarded_port_is_served_with_the_token_alone(server, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    paths = f"{server.prefix}api/home", "/wrong/api/home"
    assert [server.request("POST", path, "{}", **headers)[0] for path in paths] == [200, 403]


def test_a_body_has_a_limit(server):
    path = f"{server.prefix}api/home"
    assert server.request("POST", path, " " * 99_998 + "{}")[0] == 200
    assert server.request("POST", path, None, **{"Content-Length": "100001"})[0] == 413
    assert server.request("POST", path, None, **{"Transfer-Encoding": "chunked"})[0] == 411


@pytest.mark.parametrize("body", ["", "[]", '{"name": 3}', '{"name": "x", "more": 1}', "[" * 5000], ids=len)
def test_a_malformed_request_gets_an_error(server, body):
    assert server.request("POST", f"{server.prefix}api/open", body)[0] == 400


def test_no_request_names_a_file_or_code(server, tmp_path):
    mark, script = tmp_path / "ran", tmp_path / "mine.py"
    script.write_text(f"open({str(mark)!r}, 'w')")
    (tmp_path / "rules.toml").write_text("token_limit = 9")
    record_of("yellowstone").write(server.games.parent / "outside.json")
    usual = {"game": "parks", "players": 2, "seat": 1, "opponents": "balanced", "rules": {}}
    cards, table = {"Cards": str(ROOT / "boardsim/games/parks/cards")}, bs.new_game("parks").to_dict()
    replies = [
        server.call("new", **usual | change)
        for change in ({"game": str(script)}, {"opponents": f"{script}:x"}, {"rules": cards})
    ]
    for change in (
        {"game": str(script)},
        {"rules": cards},
        {"rules": str(tmp_path / "rules.toml")},
        {"Rules": [cards]},
    ):
        replies += [server.open_table(tomli_w.dumps(table | change))]
        name = server.call("table/start", game="parks", players=3, seat=1, rules={})["name"]
        server.call("table/edit", name=name, table=table | change)
        replies += [server.call(f"table/{call}", name=name) for call in ("advice", "file")]
    asking = {"game": "parks", "question": "camera", "players": 2, "opponents": "balanced", "rules": {}}
    in_a_clause = [{"term": f"__import__('os').system('touch {mark}')", "sign": "==", "value": 1}]
    for change in (
        {"question": str(script)},
        {"opponents": f"{script}:x"},
        {"rules": cards},
        {"question": in_a_clause},
    ):
        replies += [server.call("ask", **asking | change)]
    replies += [server.call(call, name="../outside") for call in ("delete", "table/show", "table/delete")]
    replies += [server.call("open", name="../outside")]
    assert all("error" in reply for reply in replies) and not mark.exists()
    assert server.request("GET", f"{server.prefix}../routes.py")[0] == 404


def test_a_port_that_is_taken_is_an_error(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = command("play", "--port", taken.getsockname()[1], "--no-browser")
    assert done.status == 2 and "Cannot listen on port" in done.err


def replies_of_a_game(server, name):
    """Plays a whole game, and gives each reply, with the whole log so far, and the number of moves made by then."""
    state, log, grade = server.state(name), [], None
    while True:
        log = log[: state["log_start"]] + state["log"]
        yield state | {"log": log, "grade": grade, "picture": state["screen"]["picture"]}, state["at"]
        if state["ending"]:
            return
        if state["waiting"]:
            state, grade = server.call("reply", name=name, version=state["version"]), None
        else:
            reply = server.move(name, state, *first_choice(state, state["at"]), coach=True)
            state, grade = reply["state"], reply["grade"]


def positions_of(server, name):
    record = read_record(server.games / f"{name}.json")
    return PlayedGame(find_game(record.game), record, name).positions


def test_no_reply_of_yellowstone_holds_a_hidden_card(server):
    name = server.add("secret-cards", record_of("yellowstone", seed=987654321))
    replies, positions = list(replies_of_a_game(server, name)), positions_of(server, name)
    for reply, at in replies:
        table, text = positions[at].to_dict(), json.dumps({key: reply[key] for key in reply if key != "log"})
        before = positions[at - 2].to_dict()["player"][0]["hand"] if reply["grade"] else ""
        known = " ".join([table["board"], before, *(table["player"][0][key] for key in ("hand", "pile"))])
        named = re.findall(r"\b([BGRY])([1-7])\b", text) + re.findall(r"\b(b|g|r|y)(?:lue|reen|ed|ellow) ([1-7])", text)
        assert named and all(f"{color.upper()}{number}" in known for color, number in named)
        drawn = len(re.findall(r'font-size="[\d.]+" fill="#(?:ffffff|3a2e00)"[^>]*middle">[1-7]<', reply["picture"]))
        cards = len({*table["board"].split()}) + sum(len(table["player"][0][key].split()) for key in ("hand", "pile"))
        assert drawn == cards + 4 and "987654321" not in text  # and the four seats' numbers
    assert replies[-1][0]["log"] == server.state(name)["log"]
    logged = sum(entry["words"].count("place the") for entry in replies[-1][0]["log"])
    assert logged == sum("@" in move for move in server.moves(name))
    scorings = [entry["words"] for entry in replies[-1][0]["log"] if not entry["who"]]
    added = sum(int(points) for scoring in scorings for points in re.findall(r"adds? (\d+)", scoring))
    assert len(scorings) == positions[-1].state.round
    assert added == sum(tally.cards_caught for tally in positions[-1].state.tallies)


def years_and_parks(names):
    """Returns the word and the title of every year card and park."""
    kinds = ("years", "parks")
    return [card for kind in kinds for card in zip(getattr(names, kind), titles(names, kind), strict=True)]


def add_cards_shown_to_seat_1(shown, position):
    table = position.to_dict()
    shown |= {*table["player"][0]["years"].split(), *(player["reserved"] for player in table["player"])}
    shown |= {word for player in table["player"] for word in player["years"].split() if position.is_over}
    shown |= {word.partition("+")[0] for cards in [table["parks"], *shown] for word in cards.split()}


def test_no_reply_of_parks_holds_a_hidden_card(server):
    name = server.add("secret-years", record_of("parks", seed=987654321))
    replies, positions = list(replies_of_a_game(server, name)), positions_of(server, name)
    names, shown = positions[0].stepper.rules.names, set()
    for number, position in enumerate(positions):
        add_cards_shown_to_seat_1(shown, position)
        hidden = [(word, title) for word, title in years_and_parks(names) if word not in shown]
        seen = [title for word, title in years_and_parks(names) if word in shown]
        for text in (json.dumps(reply, ensure_ascii=False) for reply, at in replies if at == number):
            text = re.sub(r"(?<!Year card )Gear", "", text)  # which is a heading, as well as a year card
            for title in sorted(seen, key=len, reverse=True):
                text = text.replace(title, "")
            labels = " ".join(re.findall(r'(?:aria-label|data-about)=\\"(.*?)\\"', text))
            labels += text.partition('"prompt"')[2].rpartition('"picture"')[0]
            assert [
                title
                for word, title in hidden
                if re.search(rf"(?<![-\w]){re.escape(title)}\b|drop year {word}\b", labels)
            ] == []
            assert len(hidden) > 20 and "987654321" not in text
    assert ["face down" in replies[at][0]["picture"] for at in (-3, -1)] == [True, False]
    news = [entry["words"] for entry in replies[-1][0]["log"] if not entry["who"]]
    assert [words[:15] for words in news] == [f"Season {season} begins" for season in (2, 3, 4)]


def test_a_game_with_secrets_tells_no_rivals_move_unless_it_says_so(tmp_path):
    duel = (ROOT / "docs/examples/duel.py").read_text()
    (tmp_path / "quiet.py").write_text(re.sub(r"    announce=.*\n", "", duel).replace('"Duel"', '"<i>Duel</i>"'))
    with Server(tmp_path, str(tmp_path / "quiet.py")) as server:
        name = server.call("new", game="duel", players=2, seat=2, opponents="thrifty", rules={})["name"]
        log = list(replies_of_a_game(server, name))[-1][0]["log"]
    assert {entry["words"] for entry in log if entry["who"] != "You"} == {"a move"}


def test_a_second_tab_is_caught_up_and_loses_nothing(server):
    name = server.add("two-tabs", record_of("yellowstone"))
    start = server.state(name)
    first, second = (move["name"] for move in start["screen"]["moves"][:2])
    moved = server.move(name, start, first)["state"]
    late = server.move(name, start, second)["state"]
    assert (late["was_behind"], late["at"], server.moves(name)) == (True, 1, [first])
    server.move(name, server.call("undo", name=name, version=moved["version"]), second)
    assert server.move(name, moved, "stop")["state"]["was_behind"] and server.moves(name) == [second]


def test_a_damaged_record_harms_no_other(server):
    good = server.add("good", record_of("yellowstone"))
    (server.games / "bad.json").write_text('{"format": 1, "game": "yel')
    listed = {game["name"]: game for game in server.call("home")["saved"]}
    assert "damaged" in listed["bad"]["error"] and not listed["good"]["error"]
    assert "damaged" in server.call("open", name="bad")["error"] and server.state(good)["screen"]["moves"]
    assert (server.games / "bad.json").read_text().endswith('"yel')
