"""The review, the drill, a real table and asking, in real Chromium."""

import re
import shutil

import pytest
import tomli_w
from browser_support import click_move, double_click, open_game, press
from playwright.sync_api import expect
from support import PIG
from web_support import Server, record_of, with_a_blunder

import boardsim as bs
from boardsim.analysis.coaching.records import PlayedGame
from boardsim.engine.model.registry import find_game

pytestmark = pytest.mark.slow


def test_a_review_is_walked_through_and_hides_its_answers(page, server):
    record, planted = with_a_blunder("yellowstone")
    here = PlayedGame(find_game("yellowstone"), record, "").positions[planted]
    best = here.grade(record.moves[planted]).best
    page.goto(f"{server.address}#/review/{server.add('reviewed', record)}")
    expect(page.locator(".summary")).to_contain_text("most like those of the level")
    first = page.locator("[aria-current]").inner_text()
    page.keyboard.press("ArrowRight")
    expect(page.locator("[aria-current]")).not_to_have_text(first)

    page.locator(".graph circle.mistake").first.click()
    expect(page.locator(".coach")).to_contain_text("That is a mistake")
    turn = re.search(r"Your turn (\d+)", page.locator(".coach").inner_text())[1]
    assert page.locator("[aria-current]").inner_text().startswith(f"{turn}. ")
    assert (
        "Best" not in page.locator("svg text").all_text_contents() and "Better" not in page.locator("main").inner_text()
    )

    press(page, "Learn from your mistakes", "link")
    expect(page.get_by_text("You chose to place the")).to_be_visible()
    assert page.get_by_text("Show the answer").is_hidden()
    click_move(page, record.moves[planted])
    expect(page.locator(".coach")).to_contain_text("Try another")
    click_move(page, str(best))
    expect(page.locator(".coach")).to_contain_text("That is the best move")

    page.goto(f"{server.address}#/review/reviewed/{planted}")
    press(page, "Play on from here")
    expect(page.get_by_role("button", name="Leave the game…")).to_be_visible()
    assert (
        server.moves(page.url.rpartition("/")[2]) == record.moves[:planted] and server.moves("reviewed") == record.moves
    )


def position_of(server):
    position = server.until_done("drill", game="yellowstone", theme="", after=None)["position"]
    return position["name"], position["number"]


def test_the_drill_keeps_its_score_and_its_place_across_a_restart(page, tmp_path):
    record, planted = with_a_blunder("yellowstone")
    with Server(tmp_path) as server:
        server.add("mine", record)
        page.goto(f"{server.address}#/progress/yellowstone")
        press(page, "Start the drill")
        expect(page.get_by_text("from one of your games")).to_be_visible()
        click_move(page, record.moves[planted])
        expect(page.locator(".score")).to_contain_text("0 of 1")
        double_click(page, page.get_by_role("button", name="Next"), 150)
        expect(page.get_by_text("a fresh position")).to_be_visible()
        second = position_of(server)
    with Server(tmp_path) as server:
        page.goto(f"{server.address}#/drill/yellowstone")
        expect(page.locator(".score")).to_contain_text("0 of 1")
        assert position_of(server) == second

        seen = []
        for _ in range(5):
            name, number = position_of(server)
            seen.append((name, number))
            server.call("drill/answer", game="yellowstone", name=name, number=number, is_solved=True)
            server.until_done("drill", game="yellowstone", theme="", after=f"{name}/{number}")
        assert seen[3] == ("mine", planted) and len(set(seen)) == 5  # what was missed is back, and the solved rest


def test_a_parks_table_is_set_up_by_clicking(page, server, tmp_path):
    def row(section, label):
        page.locator('.form[aria-busy="false"]').wait_for()
        return page.get_by_role("region", name=section).get_by_role("group", name=label, exact=True)

    def choose(section, label, *names):
        for name in names:
            row(section, label).get_by_role("button", name=re.compile(f"^(✓ )?{name}$")).press("Enter")

    def add(section, label, *names):
        for name in names:
            row(section, label).get_by_role("combobox").select_option(label=name)

    page.goto(server.address)
    page.get_by_label(re.compile("^Game")).select_option(label="PARKS")
    page.get_by_label(re.compile("^Players")).select_option("2")
    page.get_by_text("Advice on a real table").click()
    expect(page.locator(".coach")).to_contain_text("Still to fill in: the season's card")
    choose("The season", "Its card", "Rain")
    choose("The trail", "Sites, from the trailhead", "Forest", "Valley", "Vista", "Ocean", "Mountain")
    choose("The trail", "On 2, the Valley", "sun")
    choose("The trail", "On 3, the Vista", "water", "tent")
    add("The cards on offer", "Parks", "Acadia", "Arches", "Badlands")
    add("The cards on offer", "Gear", "Tent", "Flashlight", "Park Pass")
    add("The cards on offer", "The 4 campsites", "draw two year cards, and give up one")
    choose("Seat 1, you", "The other", "2 Valley")
    row("Seat 1, you", "Sun").get_by_role("button", name="One more").evaluate("plus => (plus.click(), plus.click())")
    add("Seat 1, you", "Year cards", "Climber")
    expect(row("Seat 1, you", "Year cards")).to_contain_text("Climber ✕")
    press(page, "Play", "link")
    press(page, "Back to the table", "link")
    press(page, "Get advice")
    expect(page.locator(".advice")).to_contain_text("Your chance to win is")
    expect(page.get_by_text("Play the advised move")).to_be_visible()
    with page.expect_download() as saved:
        press(page, "Save as a file")
    table = bs.position(shutil.copy(saved.value.path(), tmp_path / "saved.toml")).to_dict()
    assert table["trail"] == "forest valley+sun vista+water+tent ocean mountain"
    assert [table["player"][0][key] for key in ("hikers", "tokens", "years")] == [[0, 2], "sun:2 wildlife:1", "climber"]

    page.locator('[data-part="site-6"]').click()
    page.locator('[data-part="park-top"].lit').click()
    press(page, "Zion (Night)")
    expect(page.locator(".picture")).to_contain_text("Reserved: Zion")
    page.locator("input[type=file]").set_input_files(tmp_path / "saved.toml")
    expect(page.locator(".picture")).not_to_contain_text("Reserved: Zion")


def test_a_card_that_came_is_entered_once_and_a_rivals_turn_takes_three_clicks(page, server):
    seats = [{"hand": "R1 R7 B5 Y5", "pile": 0}, {"hand": 6, "pile": 0}]
    name = server.open_table(tomli_w.dumps({"game": "yellowstone", "played": 2, "board": "G2@4 G3@4", "player": seats}))
    page.goto(f"{server.address}#/table/{name['name']}")
    click_move(page, "draw")
    double_click(page, page.locator(".coach").get_by_role("button", name="blue 1"), 150)
    expect(page.locator(".coach")).to_contain_text("So far: blue 1. Card 2 of 2")
    page.locator(".coach").get_by_role("button", name="red 2").press("Enter")
    for move in ("G7@4", "G6@4", "draw"):
        page.locator(f'.rivals-moves [data-move="{move}"]').press("Enter")
        page.locator('.form[aria-busy="false"]').wait_for()
    expect(page.get_by_text("Your turn.")).to_be_visible()
    mine, theirs = server.call("table/show", name=name["name"])["table"]["player"]
    assert (sorted(mine["hand"].split()), theirs["hand"], theirs["pile"]) == (
        ["B1", "B5", "R1", "R2", "R7", "Y5"],
        6,
        2,
    )


def test_a_shipped_answer_and_the_guide_come_at_once(page, server):
    page.goto(f"{server.address}#/ask/yellowstone")
    page.get_by_label("Search the questions").fill("should i dump my cards")
    page.locator(".questions button").first.click()
    expect(page.locator(".answer")).to_contain_text("No simple rule for dumping gains much", timeout=5000)
    page.get_by_label(re.compile("^Players")).select_option("3")
    expect(page.locator(".answer")).to_contain_text("seconds so far")
    press(page, "Stop")
    expect(page.locator(".answer")).to_have_text("Stopped.")
    press(page, "Guides", "link")
    expect(page.get_by_role("heading", name="How this game is won")).to_be_visible()


@pytest.mark.parametrize("game", ["yellowstone", "parks"])
def test_a_card_prints_on_one_page(page, server, command, tmp_path, game):
    command("card", game, "--players", 3, "--out", tmp_path / "card.html")
    for address in ((tmp_path / "card.html").as_uri(), f"{server.address}#/card/{game}/3"):
        page.goto(address)
        page.locator("#card").wait_for()
        assert (
            len(
                re.findall(rb"/Type /Page\b", page.pdf(format="Letter", margin=dict.fromkeys(("top", "bottom"), "1cm")))
            )
            == 1
        )


def test_a_habit_that_is_clicked_together_gets_the_answer_of_ask(page, tmp_path):
    with Server(tmp_path, PIG) as server:
        page.goto(f"{server.address}#/ask/pig")
        page.get_by_label("Choose a move that").select_option(index=2)
        page.get_by_label("Only when").select_option(label="holding would leave you with … points")
        page.get_by_label("how many").fill("60")
        expect(page.locator(".sentence")).to_contain_text("at least 60 points")
        with page.expect_download() as saved:
            press(page, "Save as a question")
        press(page, "Ask whether that pays")
        answer = bs.ask(PIG, do="not roll", when="total >= 60")
        expect(page.locator(".answer")).to_contain_text(answer.advice)
        assert bs.ask(PIG, shutil.copy(saved.value.path(), tmp_path / "mine.toml")).advice == answer.advice
        open_game(page, server, server.add("pig", record_of(PIG)))
        press(page, "roll")
        expect(page.locator(".log")).to_contain_text(re.compile(r"You: roll a \d"))
