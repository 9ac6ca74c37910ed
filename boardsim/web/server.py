"""Starts the server, on 127.0.0.1 alone and under a new token."""

import secrets
import socket
from collections.abc import Callable

import uvicorn

from boardsim.engine.model.registry import find_game, game_names
from boardsim.errors import BoardsimError
from boardsim.files.forms import whole_number
from boardsim.web.guard import Guard
from boardsim.web.routes import application
from boardsim.web.saved_games import SavedGames, data_folder

HOST = "127.0.0.1"


def serve(game: str | None, port: int, announce: Callable[[str], None]) -> None:
    """Serves every installed game, with `game` first, until Ctrl-C. `announce` is given the page's address."""
    asked = [find_game(game)] if game else []
    others = [find_game(name) for name in reversed(game_names()) if all(name != each.name for each in asked)]
    games = {each.name: each for each in (*asked, *others)}
    try:
        listener = socket.create_server((HOST, whole_number("port", port, 0, 65535)))
    except OSError as error:
        raise BoardsimError(
            f"Cannot listen on port {port}: {error.strerror}. Leave --port out, or try another."
        ) from None
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a short reply waits 40 ms for more
        port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
        guarded = Guard(application(token, SavedGames(games, data_folder())), token, port)
        options = {"log_level": "error", "lifespan": "off", "ws": "none", "proxy_headers": False}
        config = uvicorn.Config(guarded, timeout_graceful_shutdown=1, **options)  # type: ignore[arg-type]
        announce(f"http://{HOST}:{port}/{token}/")
        uvicorn.Server(config).run([listener])
