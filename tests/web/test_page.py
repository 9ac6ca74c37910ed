"""Playing in the page, in real Chromium."""

import re
from pathlib import Path

import pytest
from browser_support import click_move, double_click, fits, is_in_plain_sight, open_game, play_to_the_end, press, unpace
from playwright.sync_api import expect
from support import PIG
from web_support import Server, record_of, up_to, with_a_blunder

import boardsim as bs
from boardsim.analysis.coaching.records import PlayedGame, read_record
from boardsim.engine.model.registry import find_game

pytestmark = pytest.mark.slow


def start(page, server, title, players):
    page.goto(server.address)
    page.get_by_label(re.compile("^Game")).select_option(label=title)
    page.get_by_label(re.compile("^Players")).select_option(players)


@pytest.mark.parametrize(("title", "width", "by"), [("Yellowstone Park", 375, "key"), ("PARKS", 1280, "click")])
def test_a_whole_game(page, server, title, width, by):
    page.set_viewport_size({"width": width, "height": 800})
    start(page, server, title, "3")
    assert fits(page)
    page.get_by_text("Start the game").click()
    unpace(page)
    play_to_the_end(page, by)
    expect(page.locator(".scores h1")).to_contain_text(re.compile(r"^You (won|tied for the win|lost\. \w+)"))
    assert "★" in page.locator(".scores thead").first.inner_text() and "wins)" in page.locator(".scores").inner_text()
    assert fits(page) and len({entry.partition(":")[0] for entry in page.locator(".log strong").all_inner_texts()}) == 3
    assert any("@" in move or "walk" in move for move in server.moves(page.url.rpartition("/")[2]))


def test_a_move_by_keyboard_and_one_by_mouse(page, server):
    here = bs.new_game("yellowstone")
    open_game(page, server, server.add("keys", record_of("yellowstone")))
    page.locator(".lit").first.focus()
    page.keyboard.press("ArrowRight")
    card = page.evaluate("document.activeElement.dataset.part")
    page.keyboard.press("Enter")
    costs = {f"take {move.cost}" if move.cost else "free" for move in here.moves() if str(move).startswith(card)}
    assert set(page.locator(".badge").all_text_contents()) == costs
    page.keyboard.press("Enter")
    expect(page.get_by_text("Play a second card, or stop.")).to_be_visible()
    page.locator(".lit").last.click()
    page.locator(".lit").last.click()
    expect(page.get_by_text("End your turn.")).to_be_visible()
    assert server.moves("keys")[0].startswith(card) and len(server.moves("keys")) == 2


def before_the_blunder(server, name):
    record, planted = with_a_blunder("yellowstone")
    server.add(name, record.model_copy(update={"moves": record.moves[:planted], "winners": None}))
    return record, record.moves[planted]


def test_the_coach_offers_to_think_again_and_agrees_with_its_hint(page, server):
    _, blunder = before_the_blunder(server, "coached")
    open_game(page, server, "coached", coach=True)
    before = server.moves("coached")
    click_move(page, blunder)
    expect(page.locator(".coach")).to_contain_text("a mistake: it costs you about")
    assert "Better" not in page.locator("main").inner_text() and server.moves("coached") == before
    press(page, "Think again")
    press(page, "Hint")
    expect(page.locator(".coach")).to_contain_text("your chance to win is about")
    press(page, "Play the hint")
    expect(page.locator(".coach")).to_contain_text(re.compile(r"You played: .*\. That is the best move\."))


def test_without_the_coach_any_move_is_played(page, server):
    _, blunder = before_the_blunder(server, "alone")
    open_game(page, server, "alone")
    click_move(page, blunder)
    expect(page.locator(".log li").first).to_contain_text("penalty cards")
    assert blunder in server.moves("alone")[-9:] and page.locator(".coach").is_hidden()


def test_a_game_goes_on_after_the_server_is_killed(page, tmp_path):
    with Server(tmp_path) as server:
        open_game(page, server, server.add("killed", record_of("yellowstone")))
        click_move(page, str(bs.new_game("yellowstone").moves()[0]))
        expect(page.get_by_text("Play a second card, or stop.")).to_be_visible()
    page.get_by_role("button", name="Stop after one card").first.click()
    expect(page.locator("#error")).to_contain_text("Your games are saved")
    with Server(tmp_path) as again:
        assert again.prefix != server.prefix
        page.goto(again.address)
        page.get_by_role("link", name="Go on").click()
        page.get_by_role("button", name="Stop after one card").first.click()
        expect(page.locator(".log li")).to_have_count(4)


def test_a_game_of_ones_own_has_buttons_and_its_names_stay_text(page, tmp_path):
    source = (
        Path(PIG).read_text().replace('title="Pig"', 'title="<b>Pig</b>"').replace('"roll" if', '"<img src=x> roll" if')
    )
    (tmp_path / "pig.py").write_text(source.replace("default=100", "default=20"))
    with Server(tmp_path, str(tmp_path / "pig.py")) as server:
        page.goto(server.address)
        page.get_by_text("Start the game").click()
        unpace(page)
        play_to_the_end(page, "click")
        page.get_by_text("Review this game").click()
        expect(page.locator(".summary")).to_contain_text("<b>Pig</b>")
        assert page.locator("main b, main img").count() == 0


def test_a_replay_page_is_small_and_has_the_chances(page, command, tmp_path):
    command("replay", "parks", "master", "balanced", "balanced", "--out", tmp_path / "game.html")
    assert (tmp_path / "game.html").stat().st_size < 1_000_000
    page.goto((tmp_path / "game.html").as_uri())
    expect(page.locator("#caption")).to_contain_text("Turn 1")
    first, line = page.locator("#board").inner_html(), page.locator("[data-part=now]").get_attribute("transform")
    page.locator("#turn").fill("40")
    assert page.locator("#board").inner_html() != first and page.locator("aside polyline").count() > 3
    assert page.locator("[data-part=now]").get_attribute("transform") != line


def test_each_opponent_is_chosen_by_itself(page, server):
    page.goto(server.address)
    page.get_by_label(re.compile("^Game")).select_option(label="Yellowstone Park")
    page.get_by_label(re.compile("^Players")).select_option("3")
    page.get_by_label("Your seat").select_option("2")
    page.get_by_text("Choose each opponent").click()
    page.get_by_label("Rival 2").select_option(label="Another style: Random")
    page.get_by_text("Start the game").click()
    expect(page.get_by_text("against Aspen (Ordinary) and Cedar (Random)")).to_be_visible()
    unpace(page)
    play_to_the_end(page, "click")
    path = server.games / f"{page.url.rpartition('/')[2]}.json"
    played = PlayedGame(find_game("yellowstone"), read_record(path), path)
    assert (played.record.format, played.record.opponents) == (2, ["cautious", "random"])
    for seat, strategy in ((1, "cautious"), (3, "random")):
        turns = [pair for pair in zip(played.positions, played.moves, strict=False) if pair[0].to_move == seat]
        assert turns and all(move == here.choose(strategy) for here, move in turns)


def test_a_solo_game_is_coached_and_reviewed_by_its_aim(page, tmp_path):
    with Server(tmp_path, PIG, "--aim", "fewest turns") as server:
        page.goto(server.address)
        page.get_by_label(re.compile("^Players")).select_option("1")
        page.get_by_text("Start the game").click()
        while not page.get_by_role("button", name="hold").is_visible():
            press(page, "roll")
            page.wait_for_timeout(200)
        page.get_by_role("button", name="Hint").click()
        expect(page.locator(".coach")).to_contain_text("expected number of turns")
        page.get_by_label("Coach").uncheck()
        play_to_the_end(page, "click")
        page.get_by_text("Review this game").click()
        expect(page.get_by_text(re.compile(r"a decision cost you [\d.]+ turns"))).to_be_visible()


def stop_at(server, name, game, is_wanted):
    record, here = up_to(game, is_wanted)
    return server.add(name, record), here


def test_a_price_is_put_together_and_undone_across_a_restart(page, tmp_path):
    def can_pay_in_several_ways(here):
        return any(move == "photo" and move.pay_any == 2 for move in here.moves()) and min(here.view.me.tokens[:4]) > 0

    with Server(tmp_path) as server:
        name, here = stop_at(server, "photo", "parks", can_pay_in_several_ways)
        before = server.moves(name)
        open_game(page, server, name, paced=True)
        page.route("**/api/reply", lambda route: None)  # the rivals wait, however slow the machine is
        press(page, "Take a photo")
        page.locator('[data-part="token-0-3"].lit').click()
        expect(page.locator(".basket .prompt")).to_contain_text("mountain")
        assert server.moves(name) == before
        press(page, "Confirm")
        expect(page.locator(".log li").first).to_contain_text(re.compile("take a photo, and pay .*mountain"))
    with Server(tmp_path) as server:
        open_game(page, server, name, paced=True)
        page.keyboard.press("Control+z")
        expect(page.get_by_role("button", name="Take a photo").first).to_be_visible()
        assert server.moves(name) == before
        assert str(here.view.me.tokens[3]) in page.locator('[data-part="token-0-3"]').text_content()


@pytest.mark.parametrize("gap", [120, 200])
def test_a_double_click_makes_one_move_and_one_game(page, server, gap):
    name, _ = stop_at(server, f"double-{gap}", "parks", lambda here: "fill exchange" in here.moves())
    before = server.moves(name)
    open_game(page, server, name)
    double_click(page, page.locator('button[data-move="fill exchange"]:visible'), gap)
    assert server.moves(name) == [*before, "fill exchange"]

    games = len(server.listed())
    page.goto(server.address)
    double_click(page, page.get_by_text("Start the game"), gap)
    assert len(server.listed()) == games + 1


def test_a_site_takes_the_nearer_hiker_unless_the_other_is_chosen(page, server):
    def both_can_walk_home(here):
        return sum(move.steps > 0 and str(move).endswith("-end") for move in here.moves()) == 2

    for name, chooses_the_rear_one in (("nearer", False), ("other", True)):
        _, here = stop_at(server, name, "parks", both_can_walk_home)
        rear, front = here.view.me.hikers
        before = server.moves(name)
        open_game(page, server, name)
        if chooses_the_rear_one:
            page.locator(f'.lit[data-part="hiker-{rear}"]').click()
        page.locator(f'.lit[data-part="site-{here.view.end}"]').click()
        expect(page.get_by_text("At the trail end.")).to_be_visible()
        assert server.moves(name) == [*before, f"walk {rear if chooses_the_rear_one else front}-end"]


def test_the_payment_that_is_ready_has_no_token_to_spare(server):
    """Three tokens of any kind take one wildlife and one other, so whoever has paid two others first pays too much."""

    def overpays(here):
        visit = here.choose("balanced")
        if not str(visit).startswith("visit"):
            return False
        after = here.play(visit)
        while after.turn == here.turn and str(after.moves()[0]).startswith("pay"):
            after = after.play(after.choose("balanced"))
        paid = here.view.me.tokens + visit.gain - after.seen_by(1).state.me.tokens
        return paid.sum() + paid[4] > visit.pay.sum() + visit.pay_any and (paid[:4] >= visit.pay[:4]).all()

    name, here = stop_at(server, "overpaid", "parks", overpays)
    visit = here.choose("balanced")
    tried = {"moves": [str(visit)], "coach": False, "insist": False, "is_confirmed": False}
    ready = server.call("move", name=name, version=server.state(name)["version"], **tried)["basket"]["fillings"][0]
    worth = sum(2 if item["words"] == "pay wildlife" else 1 for item in ready["items"])
    assert worth == visit.pay.sum() + visit.pay_any


def test_no_mark_of_a_move_outlasts_its_season(server):
    record, _ = up_to("parks", lambda here: here.view.season == 2)
    positions = PlayedGame(find_game("parks"), record, "").positions
    first = next(number for number, here in enumerate(positions) if here.state.season == 2)
    for name, moves, has_marks in (("old", record.moves[: first - 1], True), ("new", record.moves[:first], False)):
        server.add(f"{name}-season", record.model_copy(update={"moves": moves}))
        assert bool(server.state(f"{name}-season")["traces"]) == has_marks


def test_a_turn_that_begins_with_no_choice_is_begun(server):
    record, _ = up_to("parks", lambda here: len(here.moves()) == 1 and here.moves()[0].steps > 0)
    name = server.add("forced", record.model_copy(update={"moves": record.moves[:-1]}))
    server.call("reply", name=name, version=server.state(name)["version"])
    assert server.moves(name)[:-1] == record.moves and server.moves(name)[-1].endswith("-end")


def test_a_move_is_made_while_a_hint_loads(page, server):
    open_game(page, server, server.add("hinted", record_of("yellowstone")), coach=True)
    page.route("**/api/hint", lambda route: None)
    press(page, "Hint")
    click_move(page, best := str(bs.new_game("yellowstone").choose("master")))
    expect(page.locator(".log li")).to_have_count(1)
    assert server.moves("hinted") == [best]


def test_a_rivals_turn_is_tried_again(page, server):
    failures = iter(range(4))
    page.route("**/api/reply", lambda route: route.continue_() if next(failures, None) is None else route.abort())
    open_game(page, server, server.add("flaky", record_of("yellowstone").model_copy(update={"seat": 2})))
    press(page, "Try again")
    expect(page.get_by_text("Choose a card")).to_be_visible()
    assert page.locator("#error").is_hidden()


def test_the_rules_and_the_cards_explain_themselves(page, server):
    start(page, server, "Yellowstone Park", "4")
    expect(page.get_by_text("The fewest points win.")).to_be_visible()
    expect(page.get_by_text(re.compile(r"usually lasts \d+ to \d+ turns"))).to_be_visible()
    name, _ = stop_at(server, "tips", "parks", lambda here: here.view.step == 0 and here.view.seats[1].gear_count)
    open_game(page, server, name)
    page.locator('[data-part^="own-gear-1"]').first.hover()
    expect(page.locator("#tip")).to_contain_text("For its owner")
    page.locator('[data-part^="year-0"]').first.focus()
    expect(page.locator("#tip")).to_contain_text("The count is now")
    press(page, "How to play")
    expect(page.get_by_role("dialog")).to_contain_text("The most points after four seasons win")


def test_a_move_shows_what_it_would_take_and_pieces_travel(page, server):
    name, here = stop_at(server, "takes", "yellowstone", lambda here: here.view.played == 0 and here.view.occupied > 5)
    costly = max(here.moves(), key=lambda move: move.cost)
    cells = {word[1:] for word in here.to_dict()["board"].split()}
    left = {word[1:] for word in here.play(costly).to_dict()["board"].split()}
    open_game(page, server, name)
    page.locator(f'[data-part="{str(costly)[:2]}"]').first.click()
    page.locator(f'[data-part="{str(costly)[1:]}"]').hover()
    expect(page.locator(".taken")).to_have_count(len(cells - left))
    page.evaluate(
        "window.travels = 0; const was = Element.prototype.animate;"
        "Element.prototype.animate = function (...given) { travels++; return was.apply(this, given) }; null"
    )
    page.locator(f'[data-part="{str(costly)[1:]}"]').click()
    expect(page.locator(".trace.seat-1")).to_have_count(1)
    assert page.evaluate("travels") > len(cells - left)
    page.emulate_media(reduced_motion="reduce")
    page.evaluate("travels = 0")
    click_move(page, "stop")
    expect(page.get_by_text("Choose a card")).to_be_visible()
    assert page.evaluate("travels") == 0


def test_at_375_px_nothing_covers_the_hint_or_the_tokens_and_the_focus_stays(page, server):
    page.set_viewport_size({"width": 375, "height": 667})
    _, blunder = before_the_blunder(server, "narrow")
    open_game(page, server, "narrow", coach=True)
    assert is_in_plain_sight(page.locator(":focus"))
    click_move(page, blunder)
    press(page, "Tell me why")
    expect(page.locator(":focus")).to_have_text("Play the hint")
    assert is_in_plain_sight(page.locator(":focus")) and is_in_plain_sight(page.locator("svg text", has_text="Best"))

    name, _ = stop_at(server, "narrow-parks", "parks", lambda here: str(here.moves()[0]).startswith("pay"))
    open_game(page, server, name)
    assert is_in_plain_sight(page.locator(".confirm")) and is_in_plain_sight(page.locator('[data-part="token-0-0"]'))


def test_the_form_is_kept_through_other_players_back_and_a_new_port(page, tmp_path):
    with Server(tmp_path) as server:
        start(page, server, "PARKS", "4")
        page.get_by_label("Your seat").select_option("3")
        page.get_by_label("Opponents").select_option(label="Level 3: Skilled")
        page.get_by_label(re.compile("^Players")).select_option("5")
        press(page, "Light or dark")
        press(page, "Start the game")
        page.get_by_label("Coach").uncheck()
        page.go_back()
        expect(page.get_by_label("Your seat")).to_have_value("3")
        press(page, "Name…")
        page.get_by_label("Name", exact=True).fill("Sunday")
        page.keyboard.press("Enter")
        expect(page.locator(".saved")).to_contain_text("Sunday")
    with Server(tmp_path) as server:
        page.goto(server.address)
        for label, value in (("Players", "5"), ("Your seat", "3"), ("Opponents", "Level 3: Skilled")):
            expect(page.get_by_label(re.compile(f"^{label}"))).to_have_value(value)
        assert (
            page.evaluate("document.documentElement.dataset.theme") == "dark" and not server.call("settings")["coach"]
        )
        press(page, "Delete…")
        page.get_by_role("dialog").get_by_role("button", name="Delete").press("Enter")
        expect(page.get_by_text("There are none yet.")).to_be_visible()


def test_a_bot_finishes_the_game(page, server):
    open_game(page, server, server.add("left", record_of("yellowstone")), paced=True)
    press(page, "Leave the game…")
    press(page, "Let a bot finish for me")
    expect(page.locator(".scores h1")).to_contain_text("A bot finished the game for you.")


def test_the_logic_of_selection(page, server):
    def move(name, *parts):
        return {"name": name, "parts": parts}

    def selected(moves, *clicked):
        return page.evaluate(
            """async ([moves, clicked]) => {
            const found = (await import("./selection.js")).selectionOf(moves, clicked, new Set(["a", "b", "x", "y"]));
            return [found.move?.name, [...found.next.keys()], found.buttons.map(move => move.name)];
        }""",
            [moves, clicked],
        )

    page.goto(server.address)
    moves = [move("ax", "a", "x"), move("ay", "a", "y"), move("b1", "b"), move("b2", "b"), move("pass"), move("z", "z")]
    assert selected(moves) == [None, ["a", "b"], ["pass", "z"]]
    assert selected(moves, "a") == [None, ["x", "y"], ["ax", "ay"]]
    assert selected(moves, "a", "y")[0] == "ay"
    assert selected(moves, "b") == [None, [], ["b1", "b2"]]
    assert selected(moves[:2]) == [None, ["x", "y"], []]  # the only start is chosen already
    assert selected(moves[:1], "a") == [None, ["x"], ["ax"]]  # a card is not played before its place is seen

    fillings = [{"items": [{"key": key} for key in keys]} for keys in ("ss", "sw", "ww", "f")]
    nearest = (
        "async ([all, key, way]) => all.indexOf((await import('./selection.js')).nearestFilling(all, all[0], key, way))"
    )
    assert [page.evaluate(nearest, [fillings, *change]) for change in (("w", 1), ("s", -1), ("s", 1))] == [1, 1, -1]
