"""Starts the server, on 127.0.0.1 alone and under a new token."""

import secrets
import socket
from collections.abc import Callable
from functools import partial

import uvicorn

from boardsim.compiler.interrupts import interruptibly
from boardsim.engine.model.aim import read_aim
from boardsim.engine.model.registry import find_game, game_names
from boardsim.errors import BoardsimError
from boardsim.files.forms import whole_number
from boardsim.user_folders import data_folder
from boardsim.web.guard import Guard
from boardsim.web.routes import application
from boardsim.web.saved_games import SavedGames

HOST = "127.0.0.1"


def serve(game: str | None, port: int, announce: Callable[[str], None], aim: str | None = None) -> None:
    """Serves every installed game, with `game` first, until Ctrl-C. `announce` is given the page's address.

    New games of `game` are played for the `aim`.
    """
    asked = [find_game(game)] if game else []
    if aim and not asked:
        raise BoardsimError("--aim is for one game, so name it: boardsim play GAME --aim WORDS")
    aims = {found.name: str(read_aim(aim, found.layout.measures)) for found in asked if aim}
    others = [find_game(name) for name in reversed(game_names()) if all(name != first.name for first in asked)]
    games = {found.name: found for found in (*asked, *others)}
    try:
        listener = socket.create_server((HOST, whole_number("port", port, 0, 65535)))
    except OSError as error:
        raise BoardsimError(
            f"Cannot listen on port {port}: {error.strerror}. Leave --port out, or try another."
        ) from None
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a short reply waits 40 ms for more
        port = listener.getsockname()[1]
        token = secrets.token_urlsafe(24)
        saved = SavedGames(games, data_folder(), aims)
        saved.clear_drafts()
        guarded = Guard(application(token, saved), token)
        config = uvicorn.Config(guarded, log_level="error", lifespan="off", ws="none", proxy_headers=False)
        announce(f"http://{HOST}:{port}/{token}/")
        # On the main thread, uvicorn would take Ctrl-C itself, and cancel a waiting request with a traceback.
        interruptibly(partial(uvicorn.Server(config).run, [listener.dup()]))
