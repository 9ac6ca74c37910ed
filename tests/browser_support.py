"""Drives the page as a person would."""

PATIENCE = 200_000  # milliseconds, which allow for compiling
TOO_QUICK = 500  # milliseconds, within which a second click in one place counts as half of a double click


def open_game(page, server, name, *, coach=False, paced=False):
    server.call("settings/keep", settings=server.call("settings") | {"coach": coach, "paced": paced})
    page.goto("about:blank")
    page.goto(f"{server.address}#/game/{name}")
    page.locator(".picture svg, .picture pre").first.wait_for()


def unpace(page):
    page.get_by_label("Show each rival's turn slowly").uncheck()
    page.get_by_label("Coach").uncheck()


def press(page, name, role="button"):
    """Presses by keyboard, so that it is never taken for half of a double click."""
    page.get_by_role(role, name=name).first.press("Enter")


def click_move(page, move):
    """Plays a Yellowstone move."""
    if "@" not in move:
        return page.locator(f'.controls > .moves [data-move="{move}"]').press("Enter")
    if not page.locator(f'.lit[data-part="{move[1:]}"]').count():
        page.locator(f'[data-part="{move[:2]}"]').first.click()
    return page.locator(f'[data-part="{move[1:]}"]').click()


def double_click(page, locator, gap):
    """Clicks twice in one place, at a person's pace, whatever has come to lie there."""
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    page.wait_for_timeout(TOO_QUICK)
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(gap)
    page.wait_for_timeout(TOO_QUICK)


def play_to_the_end(page, by="click"):
    """Presses one of the things that can be chosen, again and again. It is all done inside the page, for speed."""
    page.evaluate(
        """async by => {
        for (let step = 0; !document.querySelector(".scores"); step++) {
            const choices = document.querySelectorAll(".controls > .moves .move");
            const lit = document.querySelectorAll(".lit:not(.chosen)");
            const canGoBack = document.querySelector(".controls > .moves button:not(.move)");
            const all = canGoBack && choices.length ? [...choices] : [...lit, ...choices];
            const event = by === "click" ? new MouseEvent("click") : new KeyboardEvent("keydown", { key: "Enter" });
            const choice = document.querySelector(".confirm") ?? all[step % Math.min(all.length, 3)];
            choice instanceof HTMLElement ? choice.click() : choice?.dispatchEvent(event);
            await new Promise(resolve => setTimeout(resolve, 5));
        }}""",
        by,
    )


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def is_in_plain_sight(locator):
    """Says whether the middle of something is on the screen, with no panel over it."""
    return locator.evaluate(
        """part => {
        const { x, y, width, height } = part.getBoundingClientRect();
        const found = document.elementFromPoint(x + width / 2, y + height / 2);
        return Boolean(found) && found.closest(".picture, .actions") === part.closest(".picture, .actions");
    }"""
    )
