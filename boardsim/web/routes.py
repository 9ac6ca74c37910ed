"""The page's files, and the calls that it makes. Each call is a POST of a JSON object, whose keys are its arguments."""

import base64
import binascii
import mimetypes
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pydantic
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from boardsim.compiler.error_messages import run_failure, users_frames
from boardsim.errors import BoardsimError
from boardsim.web.home import home
from boardsim.web.playing import Playing
from boardsim.web.real_tables import RealTables
from boardsim.web.reviews import Reviews
from boardsim.web.saved_games import SavedGames
from boardsim.web.workers import Worker

# Windows takes these from its registry, where .js may be text/plain. Browsers then refuse to run a module.
for _kind, _ending in (
    ("text/javascript", ".js"),
    ("text/css", ".css"),
    ("text/html", ".html"),
    ("image/svg+xml", ".svg"),
):
    mimetypes.add_type(_kind, _ending)


def application(token: str, saved: SavedGames) -> Starlette:
    playing, reviews, tables = Playing(saved), Reviews(saved), RealTables(saved)
    games, thinking = Worker(), Worker()  # the first alone touches the games that are open

    def first_screen() -> dict[str, Any]:
        return home(saved)

    def new_game(game: str, players: int, seat: int, opponents: str, rules: dict[str, Any]) -> dict[str, str]:
        return {"name": saved.create(game, players, seat, opponents, rules)}

    def open_table(name: str, content: str) -> dict[str, Any]:
        return tables.open(name[:100], base64.b64decode(content))

    calls: dict[str, Callable[..., Any]] = {
        "home": first_screen,
        "new": new_game,
        "open": playing.open,
        "move": playing.move,
        "reply": playing.reply,
        "hint": playing.hint,
        "retry": playing.retry,
        "review": reviews.review,
        "drill": reviews.drill,
        "table/start": tables.start,
        "table/open": open_table,
        "table/show": tables.show,
        "table/move": tables.move,
        "table/file": tables.file,
    }
    routes = [_route(path, call, games) for path, call in calls.items()] + [
        _route("table/advice", tables.advice, thinking)
    ]
    files = Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return Starlette(routes=[Mount(f"/{token}", routes=[*routes, files])])


def _route(path: str, call: Callable[..., Any], worker: Worker) -> Route:
    checked = pydantic.validate_call(call)

    async def answer(request: Request) -> JSONResponse:
        try:
            arguments = pydantic.TypeAdapter(dict[str, Any]).validate_json(await request.body())
            return JSONResponse(await worker.do(partial(checked, **arguments)))
        except BoardsimError as error:
            return JSONResponse({"error": str(error)}, 400)
        except (pydantic.ValidationError, binascii.Error):
            return JSONResponse({"error": "That is not a request that the page makes."}, 400)
        except Exception as error:
            if not users_frames(error):
                raise
            return JSONResponse({"error": f"The game failed: {run_failure(error)}."}, 400)

    return Route(f"/api/{path}", answer, methods=["POST"])
