"""Opens the page in the user's browser, if they have one that can show it."""

import webbrowser
from pathlib import Path

# Without a display, Python falls back on these. They run no JavaScript, and would take over the terminal.
_TEXT_BROWSERS = ("www-browser", "links", "links2", "elinks", "lynx", "w3m")


def open_in_a_browser(address: str) -> None:
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return
    program = getattr(browser, "name", "").partition(" ")[0]
    if Path(program).name not in _TEXT_BROWSERS:
        browser.open(address)
