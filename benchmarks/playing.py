"""How long a person waits in `boardsim play`, and how often they click, in Chromium; and how `master` is reviewed."""

import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

import boardsim as bs
from boardsim.analysis.coaching.records import PlayedGame, read_record
from boardsim.engine.model.registry import find_game
from boardsim.web.screens import clicks_of

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser_support import open_game
from web_support import Server, record_of

GAMES, REVIEWS, CLICKED = 1, 3, 9
# Plays the list's first move with the coach on, after thinking for a second. A move has shown at the next frame.
PLAY = """async () => {
    const own = [], replies = [], find = selector => document.querySelector(selector);
    const until = async test => { while (!test()) await new Promise(done => setTimeout(done)); };
    const buttons = () => [...document.querySelectorAll(".coach button")];
    const anyway = () => buttons().find(button => button.textContent.includes("anyway"));
    while (await until(() => find(".move, .confirm, .scores")), !find(".scores")) {
        if (!anyway()) await new Promise(done => setTimeout(done, 1000));
        const shown = find(".picture").firstChild, start = performance.now();
        (anyway() ?? find(".confirm") ?? find(".move")).click();
        await until(() => !shown.isConnected);
        await new Promise(requestAnimationFrame);
        const moved = performance.now();
        own.push(moved - start);
        if (!find(".move, .confirm, .scores")) {
            await until(() => find(".move, .confirm, .scores"));
            replies.push(performance.now() - moved);
        }
    }
    return [own, replies];
}"""


def waits(page: Page, server: Server, game: str, seed: int) -> tuple[list[float], list[float], float]:
    """Returns the milliseconds of each move and of each round of replies, and the seconds of the review."""
    name = server.add(f"{game}-{seed}", record_of(game, seed=seed, opponents="master"))
    open_game(page, server, name, coach=True)
    own, replies = page.evaluate(PLAY)
    start = time.perf_counter()
    page.get_by_text("Review this game").click()
    page.get_by_text("Your play.").wait_for()
    return own, replies, time.perf_counter() - start


def clicks(page: Page, server: Server, game: str, seed: int) -> int:
    """Counts the clicks of a game that is played as the baseline would, with each basket taken as it is offered."""
    name = server.add(f"clicks-{game}-{seed}", record_of(game, seed=seed))
    open_game(page, server, name)
    found, count = find_game(game), 0
    while True:
        page.locator(".move, .lit, .confirm, .scores").first.wait_for(state="attached")
        if page.locator(".scores").count():
            return count
        here = PlayedGame(found, read_record(server.games / f"{name}.json"), name).now
        move = here.choose(found.baseline)
        seen = here.stepper.conceal(here.state)
        parts = [f'.lit[data-part="{part}"]' for part in clicks_of(here.stepper, seen, move).parts]
        choices = [".confirm", f'.controls > .moves [data-move="{move}"]', *parts]
        shown = page.locator(".picture > *").first.element_handle()
        next(page.locator(choice) for choice in choices if page.locator(choice).count()).first.dispatch_event("click")
        page.wait_for_function("shown => !shown.isConnected", arg=shown)
        count += 1


def usual_and_worst(values: list[float]) -> str:
    digits = int(max(values) < 10)
    return f"{median(values):.{digits}f}, at most {max(values):.{digits}f}"


def masters_mistakes(game: str, folder: Path) -> str:
    mistakes = decisions = 0
    for seed in range(REVIEWS):
        record_of(game, seed=seed, choose=lambda here, _: here.choose("master")).write(folder / "master.json")
        found = bs.review(folder / "master.json")
        mistakes, decisions = mistakes + len(found.mistakes), decisions + len(found.frame)
    return f"{mistakes} in {decisions} decisions"


if __name__ == "__main__":
    print("| Game | Your move, ms | All the replies, ms | A review, s | Clicks | `master`'s mistakes |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(200_000)
        for game in ("yellowstone", "parks"):
            own, replies, reviews = zip(*(waits(page, server, game, seed) for seed in range(GAMES)), strict=True)
            cells = [[wait for one in own for wait in one], [wait for one in replies for wait in one], list(reviews)]
            cells.append([clicks(page, server, game, seed) for seed in range(CLICKED)])
            print(f"| {game} | {' | '.join(map(usual_and_worst, cells))} | {masters_mistakes(game, Path(folder))} |")
