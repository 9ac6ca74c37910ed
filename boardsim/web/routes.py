"""Serves the page's files and routes its calls. A call is a POST of a JSON object, whose keys are its arguments."""

import json
import mimetypes
from collections.abc import Callable, Mapping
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
from boardsim.web.asking import Asking
from boardsim.web.coaching import Coaching
from boardsim.web.game_list import GameList
from boardsim.web.home import choices_for, home
from boardsim.web.playing import Playing
from boardsim.web.practice import Practice
from boardsim.web.real_tables import RealTables
from boardsim.web.replies import Empty, Games, Home, Named
from boardsim.web.reviews import Reviews
from boardsim.web.saved_games import SavedGames
from boardsim.web.settings import Settings, read_settings, save_settings
from boardsim.web.walkthrough import Walkthroughs
from boardsim.web.workers import Worker

Reply = Mapping[str, object]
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


def calls_by_thread(saved: SavedGames) -> list[Calls]:
    """Returns the calls in groups, each for a thread of its own, so that no move waits for a slow call."""
    game_list = GameList(saved)
    coaching = Coaching(saved)
    playing = Playing(saved, coaching)
    reviews = Reviews(saved, game_list)
    walkthroughs = Walkthroughs(saved, reviews)
    practice = Practice(saved, reviews)
    tables = RealTables(saved)
    asking = Asking(saved)

    def games() -> Games:
        return {"games": [choices_for(game) for game in saved.games.values()]}

    def first_screen() -> Home:
        return home(saved, game_list)

    def new_game(game: str, players: int, seat: int, opponents: str | list[str], rules: dict[str, Any]) -> Named:
        return {"name": saved.create(game, players, seat, opponents, rules)}

    def play_on(name: str, number: int) -> Named:
        return {"name": saved.branch(name, number)}

    def rename(name: str, title: str) -> Empty:
        saved.call_it(name, title)
        return {}

    def delete(name: str) -> Empty:
        saved.delete(name)
        return {}

    def settings() -> Settings:
        return read_settings(saved)

    def keep_settings(settings: Settings) -> Empty:
        save_settings(saved, settings)
        return {}

    on_open_games: Calls = {
        "new": new_game,
        "play_on": play_on,
        "rename": rename,
        "delete": delete,
        "open": playing.open,
        "move": playing.move,
        "undo": playing.undo,
        "reply": playing.reply,
        "leave": playing.leave,
        "hint": coaching.hint,
        "puzzle": coaching.puzzle,
        "grade": coaching.grade,
        "review": walkthroughs.review,
        "review/position": walkthroughs.position,
        "table/start": tables.start,
        "table/open": tables.open,
        "table/show": tables.show,
        "table/edit": tables.edit,
        "table/seat": tables.seat,
        "table/undo": tables.undo,
        "table/move": tables.move,
        "table/file": tables.file,
        "table/delete": tables.delete,
    }
    on_all_games: Calls = {
        "home": first_screen,
        "weaknesses": practice.weaknesses,
        "drill": practice.drill,
        "drill/answer": practice.answer,
    }
    on_no_game: Calls = {
        "games": games,
        "settings": settings,
        "settings/keep": keep_settings,
        "questions": asking.questions,
        "habit": asking.habit,
        "ask": asking.ask,
        "ask/stop": asking.stop,
        "guide": asking.guide,
        "card": asking.card,
    }
    return [on_open_games, on_all_games, on_no_game, {"table/advice": tables.advice}]


def application(token: str, saved: SavedGames) -> Starlette:
    routes = []
    for calls in calls_by_thread(saved):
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
