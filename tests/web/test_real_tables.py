"""Real tables, without a browser."""

import json
import re

import pytest
import tomli_w
from support import PIG, ROOT
from web_support import Server

import boardsim as bs

TABLE = {
    "game": "yellowstone",
    "board": "G2@4",
    "player": [{"hand": "G3 G4 R1 R7 B5 Y5", "pile": 0, "score": 5}, {"hand": 6, "pile": 3, "score": 9}],
}
SEASON_END = """game = "parks"
season = 2
season_card = "snow"
trail = "forest valley vista ocean lodge mountain"
campsites = "board bulk photo canteen"
parks = "Grand Canyon, Yosemite, Death Valley"
gear = "Park Pass, Compass (sun), Flashlight"
camera = 2
[[player]]
hikers = [5, "end"]
tokens = "3 sun, 1 forest"
canteens = "forest, sun2"
filled = "forest"
years = "Climber"
[[player]]
hikers = ["end", "end"]
canteens = "mountain"
"""


def opened(server, table):
    return server.open_table(table if isinstance(table, str) else tomli_w.dumps(table))["name"]


def go_on(server, name, move, *cards):
    for count in range(len(cards) + 1):
        reply = server.call("table/move", name=name, move=move, came=cards[:count])
        assert ("question" in reply) == (count < len(cards)) and "error" not in reply, reply
        assert count == len(cards) or cards[count] in [card["value"] for card in reply["cards"]]
    return reply


def press(server, name, label, words):
    """Presses a button of the form, as the page does."""
    shown = server.call("table/show", name=name)
    row = next(row for row in shown["rows"] if row["label"] == label)
    button = next(button for button in row["buttons"] + row["choices"] if words in button["label"])
    table = holder = shown["table"]
    for step in button["key"][:-1]:
        holder = holder[step]
    if button["key"]:
        holder[button["key"][-1]] = button["value"]
    return server.call("table/edit", name=name, table=table if button["key"] else button["value"])


def as_a_position(server, name, tmp_path):
    (tmp_path / "saved.toml").write_text(server.call("table/file", name=name)["text"])
    return bs.position(tmp_path / "saved.toml")


def test_a_real_table_goes_on_past_a_draw_and_is_saved_for_advise(server, tmp_path):
    name = opened(server, TABLE)
    for move in ("G3@4", "G4@4"):
        go_on(server, name, move)
    assert "So far: blue 1." in server.call("table/move", name=name, move="draw", came=["B1"])["question"]
    assert go_on(server, name, "draw", "B1", "B1")["mover"] == 2
    mine = server.call("table/seat", name=name, seat=1, mover=1)
    here = as_a_position(server, name, tmp_path)
    assert (here.to_dict()["player"][0]["hand"], here.view.deck_size) == ("B1 B1 B5 R1 R7 Y5", 56 - 3 - 6 - 6 - 3)
    again = opened(server, "\ufeff" + (tmp_path / "saved.toml").read_text().replace("\n", "\r\n"))
    assert server.call("table/show", name=again)["screen"] == mine["screen"]


def offered(shown):
    in_rows = [move["value"] for row in shown["move_rows"] for move in row["moves"]]
    return in_rows + [move["name"] for move in shown["screen"]["moves"]]


def test_a_whole_yellowstone_round_is_followed_as_the_engine_plays_it(server, tmp_path):
    """Only the moves, and the person's own draws, are entered. The table must then know all that seat 1 does."""
    played = bs.replay("yellowstone", "recycler", players=3, seed=5)
    name = opened(server, played.positions[0].to_dict())
    for move, before, after in zip(played.moves, played.positions, played.positions[1:], strict=False):
        shown = server.call("table/show", name=name)
        assert shown["mover"] == before.to_move and str(move) in offered(shown)
        held, came = (position.to_dict()["player"][0]["hand"].split() for position in (before, after))
        for card in held:
            if card in came:
                came.remove(card)
        go_on(server, name, str(move), *came)
        if after.state.round == 2 and after.to_move == 1:
            break
    followed = as_a_position(server, name, tmp_path)
    assert followed.seen_by(1).describe() == after.seen_by(1).describe()
    assert followed.to_dict()["memory"] == after.to_dict()["memory"]


def test_a_rivals_walk_in_parks_is_made_by_the_rules(server):
    here = next(each for each in bs.replay("parks", "balanced", seed=1).positions if each.state.turns == 3)
    name = opened(server, here.to_dict())
    mine = next(move for move in here.moves() if str(move).endswith(("forest", "mountain", "valley")))
    shown, here = go_on(server, name, str(mine)), here.play(mine)
    while here.to_move == shown["seat"]:
        shown, here = go_on(server, name, str(here.moves()[-1])), here.play(here.moves()[-1])
    assert sorted(offered(shown)) == sorted(map(str, here.moves()))
    theirs = next(move for move in here.moves() if str(move).endswith(("forest", "mountain", "valley")))
    rival = go_on(server, name, str(theirs))["table"]["player"][here.to_move - 1]
    truly = here.play(theirs).to_dict()["player"][here.to_move - 1]
    assert (rival["hikers"], rival["tokens"], rival["years"]) == (truly["hikers"], truly["tokens"], 1)


def test_the_park_that_comes_is_the_one_that_is_said(server):
    name = opened(
        server, re.search(r"```toml\n# trail.toml\n(.*?)```", (ROOT / "docs/positions.md").read_text(), re.S)[1]
    )
    go_on(server, name, "walk 2-end")
    table = go_on(server, name, "reserve arches", "PARKS badlands")["table"]
    assert table["parks"] == "acadia+water badlands zion_night"
    assert (table["player"][0]["reserved"], table["player"][1]["years"]) == ("arches", 1)


def test_a_seasons_end_leads_to_a_step_for_the_new_one(server):
    name = opened(server, SEASON_END)
    go_on(server, name, "walk 5-end")
    shown = go_on(server, name, "reserve yosemite", "PARKS badlands")
    assert shown["note"].startswith("Season 3 begins") and shown["problem"].startswith("Still to fill in")
    press(server, name, "Its card", "Rain")
    for site in ("Forest", "Valley", "Vista", "Ocean", "Mountain", "Lodge", "River"):
        shown = press(server, name, "Sites, from the trailhead", site)
    assert shown["problem"] == "" and [player["hikers"] for player in shown["table"]["player"]] == [[0, 0]] * 2


def test_another_season_does_not_move_hikers_off_the_trail_end(server):
    name = opened(server, SEASON_END)
    shown = press(server, name, "Season", "3")
    assert [player["hikers"] for player in shown["table"]["player"]] == [[0, 0]] * 2 and not shown["screen"]["moves"]


def test_removing_a_filled_canteen_takes_its_water_along(server):
    shown = press(server, opened(server, SEASON_END), "Canteens, at least one", "Forest")
    assert shown["problem"] == "" and shown["table"]["player"][0]["filled"] == ""


def test_another_seat_takes_the_score_and_the_pile_along_and_errors_speak_of_seats(server):
    name = opened(server, TABLE)
    before = server.call("table/show", name=name)["table"]["player"]
    shown = server.call("table/seat", name=name, seat=2, mover=1)
    assert (shown["table"]["player"], shown["mover"]) == (before[::-1], 2)
    shown["table"]["player"][0]["hand"] = 0
    problem = server.call("table/edit", name=name, table=shown["table"])["problem"]
    assert problem.startswith("Seat 1 has an empty hand")


@pytest.mark.parametrize(
    ("text", "good", "bad"), [(tomli_w.dumps(TABLE), "R7", "R9"), (SEASON_END, "Yosemite", "Yosemitty")]
)
def test_a_file_with_one_bad_card_loads_the_rest(server, text, good, bad):
    reply = server.open_table(text.replace(good, bad))
    assert bad in reply["note"]
    kept = json.dumps(server.call("table/show", name=reply["name"])["table"])
    assert "G3 G4" in kept or "grand_canyon" in kept


def test_a_table_outlasts_the_server_whole_or_not_with_its_undo(tmp_path):
    with Server(tmp_path) as server:
        name = server.call("table/start", game="yellowstone", players=3, seat=2, rules={})["name"]
        assert press(server, name, "Cards", "red 3")["problem"]
    with Server(tmp_path, PIG) as server:
        assert [table["name"] for table in server.call("home")["tables"]] == [name]
        assert server.call("table/show", name=name)["table"]["board"] == "R3@4"
        assert server.call("table/undo", name=name)["table"]["board"] == ""
        assert [game["has_table"] for game in server.call("games")["games"]] == [False, True, True]
        (tmp_path / "tables" / f"{name}.json").write_text("{")
        assert "Cannot use" in server.call("home")["tables"][0]["error"] and "error" in server.call(
            "table/undo", name=name
        )
        assert (tmp_path / "tables" / f"{name}.json").read_text() == "{"


@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_any_position_opens_as_its_mover_knows_it(server, game):
    for here in bs.replay(game, "random", seed=4).positions[:-1:17]:
        shown = server.call("table/show", name=opened(server, here.to_dict()))
        assert shown["problem"] == "" and offered(shown) == here.moves()
        assert "deck" not in " ".join(shown["table"])


@pytest.mark.parametrize(("players", "seed"), [(2, 0), (4, 1), (5, 2)])
def test_one_click_sets_out_a_seasons_weather_and_tents(server, players, seed):
    dealt = bs.new_game("parks", players=players, seed=seed).to_dict()
    bare = dealt | {key: re.sub(r"\+\w+", "", dealt[key]) for key in ("trail", "parks")}
    shown = server.call("table/edit", name=opened(server, dealt), table=bare)
    rows = {row["label"]: row["buttons"] for row in shown["rows"]}
    assert rows["Weather and tents"][0]["value"] == dealt != bare
    first, second, *rest = bare["trail"].split()
    assert rows[f"On 2, the {second.title()}"][-1]["value"].split() == [second, first, *rest]
