"""Undo, baskets, leaving a game, the score sheet and the levels, without a browser."""

import json
import re
import runpy

import pytest
from support import PIG, ROOT
from web_support import Server, first_choice, record_of, up_to

import boardsim as bs
from boardsim.analysis.coaching.opponents import levels_of, player_at
from boardsim.analysis.coaching.records import PlayedGame, read_record
from boardsim.engine.model.registry import find_game
from boardsim.players.strategy_strings import find_player
from boardsim.web.baskets import basket_for, is_an_item
from boardsim.web.commentary import Log
from boardsim.web.undo import undone_to


def played_at_random(game, seed):
    return PlayedGame(find_game(game), record_of(game, seed=seed, choose=lambda here, _: here.choose("random")), "")


def cards_seen(position):
    """Returns the cards that seat 1 can name, with their copies."""
    table = position.to_dict()
    if table["game"] == "yellowstone":
        mine = table["player"][0]
        return sorted(word[:2] for word in f"{table['board']} {mine['hand']} {mine['pile']}".split())
    return [deck.split()[:1] for deck in table["decks"].values()], table["season"]


@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_undo_never_goes_past_a_card_that_was_seen_or_a_rivals_move(game):
    undone = 0
    for seed in range(3):
        whole = played_at_random(game, seed)
        played = PlayedGame(whole.setting.game, whole.record.model_copy(update={"moves": [], "winners": None}), "")
        for move in whole.moves:
            played.play(move)
            if (left := undone_to(played)) is not None:
                undone += 1
                assert {here.turn for here in played.positions[left:-1]} == {played.positions[left].turn}
                assert played.positions[left].to_move == 1 and cards_seen(played.positions[left]) == cards_seen(
                    played.now
                )
    assert undone > 20


def test_a_roll_cannot_be_undone_and_the_log_has_its_die():
    played = PlayedGame(find_game(PIG), record_of(PIG, choose=lambda here, _: here.choose("holder"), stop=60), "")
    log = Log()
    log.catch_up(played)
    rolled = [int(die) for entry in log.entries for die in re.findall(r"roll a (\d)", entry["words"])]
    assert len(rolled) == played.record.moves.count("roll") and set(rolled) == {1, 2, 3, 4, 5, 6}
    played.take_back(played.record.moves.index("roll") + 1)
    assert undone_to(played) is None


def tokens_of(position, seat):
    return position.state.seats[seat - 1].tokens.tolist()


def test_every_filling_is_legal_and_pays_what_it_says():
    checked = 0
    for here in played_at_random("parks", 1).positions[:-1] + played_at_random("parks", 2).positions[:-1]:
        baseline = find_player(here.stepper.game, "balanced")
        for move in here.moves():
            if str(move).startswith(("buy", "photo")) and not is_an_item(here, move):
                for filling in (basket_for(here, [move], baseline) or {"fillings": []})["fillings"]:
                    after = here
                    for step in filling["moves"]:
                        after = after.play(step)
                    if after.state.season == here.state.season and "water_bottle" not in str(move):
                        spent = [
                            was - now
                            for was, now in zip(*(tokens_of(it, here.to_move) for it in (here, after)), strict=True)
                        ]
                        keys = [item["key"][-1] for item in filling["items"]]
                        assert spent == [keys.count(str(token)) for token in range(5)], filling
                        checked += 1
    assert checked > 20


def test_a_wildlife_is_named_before_it_is_spent_and_in_the_log(server):
    def has_only_a_wildlife_for_gear(here):
        return here.view.me.tokens[0] == 0 and any(str(move).startswith("buy") and move.pay[0] for move in here.moves())

    record, here = up_to("parks", has_only_a_wildlife_for_gear)
    name, buy = (
        server.add("wildlife", record),
        next(move for move in here.moves() if move.pay[0] and "buy" in str(move)),
    )
    state = server.state(name)
    asked = {"name": name, "version": state["version"], "coach": False, "insist": False}
    (filling,) = server.call("move", **asked, moves=[str(buy)], is_confirmed=False)["basket"]["fillings"]
    assert re.fullmatch(r"Pay \d wildlife", filling["words"]) and server.moves(name) == record.moves
    log = server.call("move", **asked, moves=filling["moves"], is_confirmed=True)["state"]["log"]
    assert any(f"and {filling['words'].lower()}" in entry["words"] for entry in log)


def test_no_request_moves_for_a_rival(server):
    name = server.add("greedy", record_of("yellowstone"))
    here = bs.new_game("yellowstone")
    first = str(here.moves()[0])
    theirs = str(here.play(first).play("stop").moves()[0])
    assert "error" in server.move(name, server.state(name), first, "stop", theirs) and server.moves(name) == []


@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_the_score_sheet_adds_up(game):
    for seed in range(6):
        end = played_at_random(game, seed).now
        lines = end.stepper.game.score_sheet(end.seen_by(1).state, end.stepper.rules.names)
        scores = [row.score for row in end.stepper.outcome(end.state).results[: end.state.players]]
        assert [sum(filter(None, column)) for column in zip(*(line.points for line in lines), strict=True)] == scores


@pytest.mark.parametrize("resigns", [True, False])
def test_a_game_that_is_left_is_reviewed_up_to_there(server, resigns):
    record = record_of("yellowstone", choose=lambda here, _: here.choose("cautious"), stop=14)
    name = server.add(f"left-{resigns}", record)
    state = server.call("leave", name=name, resigns=resigns)
    while state["waiting"]:
        state = server.call("reply", name=name, version=state["version"])
    assert ("You resigned" if resigns else "A bot finished") in state["ending"]["headline"]
    assert server.listed()[name]["result"] and read_record(server.games / f"{name}.json").format == 2
    numbers = [step["number"] for step in server.until_done("review", name=name)["steps"] if step["mark"]]
    assert numbers == list(bs.review(server.games / f"{name}.json").frame.number) and 0 < max(numbers) < 14


def test_playing_on_is_a_new_game_whose_past_is_not_ones_own(server):
    record = record_of("yellowstone", choose=lambda here, _: here.choose("cautious"))
    number = list(PlayedGame(find_game("yellowstone"), record, "").own_decisions())[5]
    name = server.call("play_on", name=server.add("first", record), number=number)["name"]
    state = server.state(name)
    assert (state["at"], state["can_undo"], server.moves("first")) == (number, False, record.moves)
    server.move(name, state, *first_choice(state))
    assert list(bs.review(server.games / f"{name}.json").frame.number) == [number]


@pytest.mark.parametrize("name", ["yellowstone", "parks"])
def test_each_level_wins_more_than_the_last_and_as_often_as_it_says(name):
    game = find_game(name)
    levels = levels_of(game)
    for players in game.player_counts:
        wins = [level.wins[players] for level in levels]
        assert wins[:4] == sorted(set(wins[:4])) and wins[4] > wins[3] - 0.1  # the last is measured in few games
    for level in (levels[0], levels[2]):
        compared = bs.compare(game, player_at(game, level), game.baseline, games=600, seed=11)
        assert compared.difference + 1 / game.usual_players == pytest.approx(level.wins[game.usual_players], abs=0.07)


def test_the_first_screen_shows_no_code_and_one_strongest(server):
    for game in server.call("games")["games"]:
        shown = [opponent[key] for opponent in game["opponents"] for key in ("title", "about")]
        shown += [option["label"] for option in game["options"]]
        shown += [choice["words"] for option in game["options"] for choice in option["choices"]]
        assert not re.search(r"\w\(|_|=|`", " ".join(shown)) and " ".join(shown).lower().count("strongest") == 1
        assert [opponent["level"] for opponent in game["opponents"][:6]] == [1, 2, 3, 4, 5, 0]


def test_damaged_settings_are_left_as_they_are(tmp_path):
    (tmp_path / "settings.json").write_text('{"format": 2}')
    with Server(tmp_path) as server:
        assert "Cannot use" in server.call("settings/keep", settings=server.call("settings"))["error"]
    assert json.loads((tmp_path / "settings.json").read_text()) == {"format": 2}


def test_the_pages_types_are_current():
    tool = runpy.run_path(str(ROOT / "tools" / "page_types.py"))
    assert tool["PATH"].read_text() == tool["text"](), "Run `make generated`."
