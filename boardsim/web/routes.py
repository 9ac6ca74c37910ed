"""Serves the page's files and routes its calls. A call is a POST of a JSON object, whose keys are its arguments."""

import json
import mimetypes
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pydantic
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from boardsim.compiler.error_messages import run_failure, users_frames
from boardsim.errors import BoardsimError
from boardsim.web.game_list import GameList
from boardsim.web.home import home
from boardsim.web.playing import Playing
from boardsim.web.real_tables import RealTables
from boardsim.web.reviews import Reviews
from boardsim.web.saved_games import SavedGames
from boardsim.web.screens import Reply
from boardsim.web.workers import Worker

Calls = dict[str, Callable[..., Reply]]
_ARGUMENTS = pydantic.TypeAdapter(dict[str, Any])

# Windows takes these from its registry, where .js may be text/plain. Browsers then refuse to run a module.
for _kind, _ending in (
    ("text/javascript", ".js"),
    ("text/css", ".css"),
    ("text/html", ".html"),
    ("image/svg+xml", ".svg"),
):
    mimetypes.add_type(_kind, _ending)


def application(token: str, saved: SavedGames) -> Starlette:
    game_list = GameList(saved)
    playing = Playing(saved)
    reviews = Reviews(saved, game_list)
    tables = RealTables(saved)

    def first_screen() -> Reply:
        return home(saved, game_list)

    def new_game(game: str, players: int, seat: int, opponents: str | list[str], rules: dict[str, Any]) -> Reply:
        return {"name": saved.create(game, players, seat, opponents, rules)}

    def open_table(name: str, content: pydantic.Base64Bytes) -> Reply:
        return tables.open(name[:100], content)

    quick_calls: Calls = {
        "new": new_game,
        "open": playing.open,
        "move": playing.move,
        "reply": playing.reply,
        "hint": playing.hint,
        "retry": playing.retry,
        "review": reviews.review,
        "table/start": tables.start,
        "table/open": open_table,
        "table/show": tables.show,
        "table/move": tables.move,
        "table/file": tables.file,
    }
    calls_on_all_games: Calls = {"home": first_screen, "drill": reviews.drill}
    advice_calls: Calls = {"table/advice": tables.advice}

    # Each group has a thread of its own, so that no move waits for a slow call. Only the first touches open games.
    routes = []
    for calls in (quick_calls, calls_on_all_games, advice_calls):
        worker = Worker()
        routes += [_route(path, call, worker) for path, call in calls.items()]
    files = Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return Starlette(routes=[Mount(f"/{token}", routes=[*routes, files])])


def _route(path: str, call: Callable[..., Reply], worker: Worker) -> Route:
    """Returns a route that checks a request against the signature of `call`, and has `worker` run it."""
    checked = pydantic.validate_call(call)

    async def answer(request: Request) -> Response:
        try:
            arguments = _ARGUMENTS.validate_json(await request.body())
            return _as_json(await worker.do(partial(checked, **arguments)))
        except BoardsimError as error:
            return _refusal(str(error))
        except (pydantic.ValidationError, ClientDisconnect):
            return _refusal("That is not a request that the page makes.")
        except Exception as error:
            if not users_frames(error):
                raise
            return _refusal(f"The game failed: {run_failure(error)}.")

    return Route(f"/api/{path}", answer, methods=["POST"])


def _refusal(message: str) -> Response:
    return _as_json({"error": message}, 400)


def _as_json(reply: Reply, status: int = 200) -> Response:
    """Returns a JSON response in ASCII, since a path in a message may have bytes that are not UTF-8."""
    return Response(json.dumps(reply, allow_nan=False), status, media_type="application/json")
