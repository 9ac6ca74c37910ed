"""Works one answer out for the page, as a process of its own, and prints it as a line of JSON."""

import json
import os
import sys
import threading
from typing import Any

import pydantic

from boardsim.analysis.coaching.opponents import opponents_of
from boardsim.engine.model.registry import find_game
from boardsim.errors import BoardsimError

NICENESS = 10  # so that a move in a game comes first


class Request(pydantic.BaseModel):
    game: str
    players: int
    rules: dict[str, Any]
    opponents: str | None
    aim: str | None
    question: str | None = None
    do: str | None = None
    when: str | None = None


class Answered(pydantic.BaseModel):
    title: str = ""
    html: str = ""
    error: str = ""


def answer(request: Request) -> Answered:
    from boardsim.analysis.questions.ask import ask
    from boardsim.analysis.report.answers import answer_section
    from boardsim.present.pages import html_of

    game = find_game(request.game)
    field = opponents_of(game)[request.opponents].player if request.opponents else None
    try:
        found = ask(game, field=field, **request.model_dump(exclude={"game", "opponents"}))
    except BoardsimError as error:
        return Answered(error=str(error))
    return Answered(title=found.title, html=str(html_of([answer_section(1, found)._replace(heading="")])))


def _end_with_the_server() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    if hasattr(os, "nice"):  # Windows has none
        os.nice(NICENESS)
    answered = answer(Request.model_validate_json(sys.argv[1]))
    print(f"\n{json.dumps(answered.model_dump())}")  # on a line of its own, as a game's file may print too
