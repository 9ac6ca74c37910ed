"""The page, in real Chromium."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from support import PIG
from web_support import Server, record_of, with_a_blunder

import boardsim as bs
from boardsim.analysis.coaching.records import PlayedGame, read_record
from boardsim.engine.model.registry import find_game

pytestmark = pytest.mark.slow
PATIENCE = 200_000  # milliseconds, which allow for compiling
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """It fails a test in which a script fails, or anything is asked of another server."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 900}), []
    page.set_default_timeout(PATIENCE)
    page.on("pageerror", lambda error: faults.append(error))

    def note_if_not_local(request):
        if not request.url.startswith(("http://127.0.0.1:", "blob:", "data:", "file:")):
            faults.append(request)

    page.on("request", note_if_not_local)
    yield page
    page.close()
    assert [fault for fault in faults if "server has stopped" not in str(fault)] == []


def open_game(page, server, name, *, coach=False):
    page.goto(f"{server.address}#/game/{name}")
    page.get_by_label("Pause after each rival").uncheck()
    page.get_by_label("Coach").set_checked(coach)


def play_to_the_end(page, press):
    """Presses one of the things that can be chosen, again and again. It is all done inside the page, for speed."""
    page.evaluate(
        """async press => {
        for (let step = 0; !document.querySelector(".scores"); step++) {
            const choices = document.querySelectorAll(".controls > .moves .move");
            const lit = document.querySelectorAll(".lit:not(.chosen)");
            const canGoBack = document.querySelector(".controls > .moves button:not(.move)");
            const all = canGoBack ? [...choices] : [...lit, ...choices];
            const event = press === "click" ? new MouseEvent("click") : new KeyboardEvent("keydown", { key: "Enter" });
            const choice = all[step % Math.min(all.length, 3)];
            choice instanceof HTMLElement ? choice.click() : choice?.dispatchEvent(event);
            await new Promise(resolve => setTimeout(resolve, 5));
        }}""",
        press,
    )


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(("title", "width", "press"), [("Yellowstone Park", 375, "key"), ("PARKS", 1280, "click")])
def test_a_whole_game(page, server, title, width, press):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(server.address)
    page.get_by_label("Game").select_option(label=title)
    page.get_by_label("Players").select_option("3")
    assert fits(page)
    page.get_by_text("Start the game").click()
    page.get_by_label("Pause after each rival").uncheck()
    page.get_by_label("Coach").uncheck()
    play_to_the_end(page, press)
    expect(page.locator(".scores")).to_contain_text("Score")
    expect(
        page.get_by_text(re.compile(r"^(You won|You tied for the win|Won by seat \d|A tie between .*)\.$"))
    ).to_be_visible()
    assert fits(page) and {"You: ", "Seat "} <= {entry[:5] for entry in page.locator(".log li").all_inner_texts()}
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


def click_move(page, move):
    page.locator(f'[data-part="{move[:2]}"]').first.click()
    page.locator(f'[data-part="{move[1:]}"]').click()


def test_the_coach_offers_to_think_again_and_agrees_with_its_hint(page, server):
    _, blunder = before_the_blunder(server, "coached")
    open_game(page, server, "coached", coach=True)
    before = server.moves("coached")
    click_move(page, blunder)
    expect(page.locator(".coach")).to_contain_text("a costly mistake")
    assert "Better" not in page.locator("main").inner_text() and server.moves("coached") == before
    page.get_by_text("Think again").click()
    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".coach")).to_contain_text("your chance to win is then about")
    page.get_by_text("Play the hint").click()
    expect(page.locator(".coach")).to_contain_text(re.compile(r"You played: .*\. That is the best move\."))


def test_without_the_coach_any_move_is_played(page, server):
    _, blunder = before_the_blunder(server, "alone")
    open_game(page, server, "alone")
    click_move(page, blunder)
    expect(page.locator(".log li").first).to_contain_text("penalty cards")
    assert blunder in server.moves("alone")[-9:] and page.locator(".coach").is_hidden()


def test_a_review_and_its_drill(page, tmp_path):
    record, planted = with_a_blunder("yellowstone")
    with Server(tmp_path) as server:
        server.add("reviewed", record)
        page.goto(server.address)
        page.get_by_role("link", name="Review").click()
        expect(page.locator("progress")).to_be_visible()
        first = page.locator(".mistake-card").first
        expect(first).to_contain_text("wins in 100")
        assert {"Better", "Yours"} <= set(first.locator("svg text").all_text_contents())
        assert first.get_by_text("Try it again").get_attribute("href").endswith(f"/{planted}")
        page.get_by_text("Drill your mistakes").click()
        expect(page.get_by_text("Mistake 1 of")).to_be_visible()
        click_move(page, record.moves[planted])
        expect(page.locator(".coach")).to_contain_text("Try another")
        page.get_by_text("Show the answer").click()
        expect(page.locator(".coach")).to_contain_text("your chance to win is then about")
        assert server.moves("reviewed") == record.moves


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
        page.get_by_text("Go on").click()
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
        page.get_by_label("Pause after each rival").uncheck()
        page.get_by_label("Coach").uncheck()
        play_to_the_end(page, "click")
        page.get_by_text("Review this game").click()
        expect(page.locator(".summary")).to_contain_text("<b>Pig</b>")
        assert page.locator("main b, main img").count() == 0


def test_a_parks_table_is_set_up_by_clicking(page, server, tmp_path):
    def row(section, label):
        page.locator('.form[aria-busy="false"]').wait_for()
        return page.get_by_role("region", name=section).get_by_role("group", name=label, exact=True)

    def press(section, label, *names):
        for name in names:
            row(section, label).get_by_role("button", name=re.compile(f"^(✓ )?{name}$")).click()

    def add(section, label, *names):
        for name in names:
            row(section, label).get_by_role("combobox").select_option(label=name)

    page.goto(server.address)
    page.get_by_label("Game").select_option(label="PARKS")
    page.get_by_label("Players").select_option("2")
    page.get_by_text("Advice on a real table").click()
    expect(page.locator(".coach")).to_contain_text("Still to fill in: the season's card")
    press("The season", "Its card", "Rain")
    press("The trail", "Sites, from the trailhead", "Forest", "Valley", "Vista", "Ocean", "Mountain")
    press("The trail", "On 2, the Valley", "sun")
    press("The trail", "On 3, the Vista", "water", "tent")
    add("The cards on offer", "Parks", "Acadia", "Arches", "Badlands")
    add("The cards on offer", "Gear", "Tent", "Flashlight", "Park Pass")
    add("The cards on offer", "The 4 campsites", "draw two year cards, return one")
    press("Seat 1, you", "The other", "2 Valley")
    row("Seat 1, you", "Sun").get_by_role("button", name="One more").evaluate("plus => (plus.click(), plus.click())")
    add("Seat 1, you", "Year cards", "Climber")
    press("You", "Your seat", "2")
    expect(row("Seat 2, you", "Year cards")).to_contain_text("Climber")
    expect(row("Seat 1", "Year cards").get_by_role("combobox")).to_have_value("1")
    press("You", "Your seat", "1")
    page.get_by_text("Get advice").click()
    expect(page.locator(".advice")).to_contain_text("Your chance to win is")
    expect(page.get_by_text("Play the advised move")).to_be_visible()
    with page.expect_download() as saved:
        page.get_by_text("Save as a file").click()
    table = bs.position(shutil.copy(saved.value.path(), tmp_path / "saved.toml")).to_dict()
    assert (table["trail"], table["parks"]) == (
        "forest valley+sun vista+water+tent ocean mountain",
        "acadia arches badlands",
    )
    assert [table["player"][0][key] for key in ("hikers", "tokens", "years")] == [[0, 2], "sun:2 wildlife:1", "climber"]

    page.locator('[data-part="hiker-2"]').click()
    page.locator('[data-part="site-6"]').click()
    page.locator('[data-part="park-top"].lit').click()
    page.get_by_role("button", name="Zion (Night)").click()
    expect(page.locator(".picture")).to_contain_text("Reserved: Zion")
    page.locator("input[type=file]").set_input_files(tmp_path / "saved.toml")
    expect(page.locator(".picture")).not_to_contain_text("Reserved: Zion")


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
    page.get_by_label("Game").select_option(label="Yellowstone Park")
    page.get_by_label("Players").select_option("3")
    page.get_by_label("Your seat").select_option("2")
    page.get_by_text("Choose each opponent").click()
    page.get_by_label("Rival 2").select_option(label="random: hopeless")
    page.get_by_text("Start the game").click()
    expect(page.get_by_text("seat 1 plays as cautious and seat 3 plays as random")).to_be_visible()
    page.get_by_label("Pause after each rival").uncheck()
    page.get_by_label("Coach").uncheck()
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
        page.get_by_label("Players").select_option("1")
        page.get_by_text("Start the game").click()
        while not page.get_by_role("button", name="hold").is_visible():
            page.get_by_role("button", name="roll").click()
            page.wait_for_timeout(200)
        page.get_by_role("button", name="Hint").click()
        expect(page.locator(".coach")).to_contain_text("expected number of turns")
        page.get_by_label("Coach").uncheck()
        play_to_the_end(page, "click")
        page.get_by_text("Review this game").click()
        expect(page.get_by_text(re.compile(r"a decision cost you [\d.]+ turns"))).to_be_visible()
