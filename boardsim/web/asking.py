"""Answers questions for the page, and shows it the guides and the cards."""

import subprocess
import sys
import tempfile
import time
from typing import Any

from boardsim.analysis.coaching.opponents import opponents_of
from boardsim.analysis.questions.lookup import phrases_of, titles
from boardsim.analysis.shipped_pages import card, guide, pages_of
from boardsim.engine.model.registry import game_argument
from boardsim.engine.model.rule_options import find_rules, refuse_files
from boardsim.errors import BoardsimError, unknown
from boardsim.web.answer_process import Answered, Request
from boardsim.web.habit_menus import Clause, build_habit, expressions_of, term_choices
from boardsim.web.replies import Asked, BuiltHabit, Empty, Page, Questions
from boardsim.web.saved_games import SavedGames


class _Answering:
    """Is a process that works one answer out. So it can be stopped, and it holds up no game."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.started = time.monotonic()
        self._output = tempfile.TemporaryFile()  # noqa: SIM115  (it lasts as long as the process)
        command = [sys.executable, "-P", "-m", "boardsim.web.answer_process", request.model_dump_json()]
        # It ends when its input does, which is when the server does.
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=self._output, stderr=subprocess.DEVNULL)

    def answered(self) -> Answered | None:
        if self._process.poll() is None:
            return None
        self._output.seek(0)
        last_line = b"".join(self._output.read().splitlines()[-1:])
        self.stop()
        if self._process.returncode:
            return Answered(error="The games for that answer failed. `boardsim ask` would say why.")
        return Answered.model_validate_json(last_line)

    def stop(self) -> None:
        self._process.kill()
        self._process.communicate()
        self._output.close()


class Asking:
    """Works on one question at a time. Only one thread may use it."""

    def __init__(self, saved: SavedGames) -> None:
        self._saved = saved
        self._answering: _Answering | None = None
        self._answers: dict[str, Answered] = {}

    def questions(self, game: str) -> Questions:
        found = self._saved.game(game)
        phrases = phrases_of(found)
        return {
            "questions": [
                {"name": name, "title": title, "words": " ".join(text for kind in phrases[name] for text in kind)}
                for name, title in titles(found).items()
            ],
            "terms": list(term_choices(found).values()),
        }

    def habit(self, game: str, clauses: list[Clause]) -> BuiltHabit:
        return build_habit(self._saved.game(game), clauses)

    def ask(
        self, game: str, question: str | list[Clause], players: int, opponents: str, rules: dict[str, Any]
    ) -> Asked:
        """Returns a shipped answer at once. Any other is begun, and the page asks again until it is there."""
        found = self._saved.game(game)
        refuse_files(found, rules)
        changed = dict(find_rules(found, rules).changed)
        if opponents not in opponents_of(found):
            raise unknown("opponents", opponents, opponents_of(found))
        table: dict[str, Any] = {
            "game": game_argument(found),
            "players": found.check_players(players),
            "rules": changed,
        }
        rivals = None if opponents == found.baseline else opponents
        aim = self._saved.aims.get(game)
        if not isinstance(question, str):
            do, when = expressions_of(found, question)
            return self._worked_out(Request(**table, opponents=rivals, aim=aim, do=do, when=when or None))
        if question not in titles(found):
            raise unknown("question", question, titles(found))
        shipped = pages_of(found).answers.get(question)
        page = Page(title=shipped.title, html=shipped.html) if shipped and not (changed or rivals or aim) else None
        if page and players == found.usual_players:
            return {"page": page, "meanwhile": None, "seconds": 0}
        return self._worked_out(Request(**table, opponents=rivals, aim=aim, question=question)) | {"meanwhile": page}

    def stop(self) -> Empty:
        if self._answering:
            self._answering.stop()
            self._answering = None
        return {}

    def _worked_out(self, request: Request) -> Asked:
        key = request.model_dump_json()
        if key not in self._answers:
            if not self._answering or self._answering.request != request:
                self.stop()
                self._answering = _Answering(request)
            answered = self._answering.answered()
            if answered is None:
                return {"page": None, "meanwhile": None, "seconds": int(time.monotonic() - self._answering.started)}
            self._answering = None
            if answered.error:
                raise BoardsimError(answered.error)
            self._answers[key] = answered
        return {
            "page": {"title": self._answers[key].title, "html": self._answers[key].html},
            "meanwhile": None,
            "seconds": 0,
        }

    def guide(self, game: str) -> Page:
        page = guide(self._saved.game(game)).page
        return {"title": page.title, "html": page.html}

    def card(self, game: str, players: int, *, pocket: bool) -> Page:
        page = card(self._saved.game(game), players=players, pocket=pocket).page
        return {"title": page.title, "html": page.html}
