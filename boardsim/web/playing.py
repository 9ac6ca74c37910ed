"""Runs a person's game against the bots: their moves, the bots' replies, and the coach."""

from concurrent.futures import Future
from weakref import WeakKeyDictionary

from boardsim.analysis.coaching.coach import hint, judge_of, remark
from boardsim.analysis.coaching.records import PlayedGame
from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.engine.model.rivals import Rivals, members_of
from boardsim.english import listing
from boardsim.errors import BoardsimError
from boardsim.web.commentary import Log, ending
from boardsim.web.saved_games import SavedGames
from boardsim.web.screens import Reply, picture, screen
from boardsim.web.workers import Worker


class Playing:
    """Answers the page's calls during a game.

    A call's `at` is the number of moves that its page has seen. If the page is behind, the call changes nothing and
    returns the game as it stands.
    """

    def __init__(self, saved: SavedGames) -> None:
        self._saved = saved
        self._judging = Worker()
        self._judged_ahead: Future[object] | None = None
        self._logs: WeakKeyDictionary[PlayedGame, Log] = WeakKeyDictionary()

    def open(self, name: str) -> Reply:
        """Returns a game as it stands. It first compiles or loads all that a move needs, so that none has to wait."""
        played = self._saved.read(name)
        for bot in members_of(played.opponents, 2):
            played.positions[0].choose(bot)
        if played.setting.has_an_aim:
            judge_of(played).rollouts.prepare_events()
        return self._state(played, 0)

    def move(self, name: str, at: int, move: str, *, coach: bool, insist: bool) -> Reply:
        """Makes the person's move. With `coach` it is graded, and a mistake is held back unless they `insist`."""
        with self._saved.changing(name) as played:
            if at != len(played.moves) or not _is_own_turn(played):
                return self._state(played, at) | {"was_behind": True}
            here = played.now
            told = {}
            if coach and played.setting.has_an_aim and len(here.moves()) > 1:
                chosen, judgment = here.legal(move), judge_of(played).judge(here)
                verdict = judgment.verdict(chosen)
                if verdict.band == "mistake" and not insist:
                    return {"doubt": True, "cost": verdict.cost}
                told = {"grade": {"band": verdict.band, "text": remark(judgment, chosen)}}
            played.play(move)
        return self._state(played, at) | told

    def reply(self, name: str, at: int) -> Reply:
        """Has the next bot play its turn."""
        with self._saved.changing(name) as played:
            if at != len(played.moves):
                return self._state(played, at) | {"was_behind": True}
            turn = played.now.turn
            while not (played.now.is_over or _is_own_turn(played)) and played.now.turn == turn:
                played.play(played.now.choose(played.player_in(played.now.to_move)))
        return self._state(played, at)

    def hint(self, name: str, at: int, instead_of: str | None) -> Reply:
        played = self._saved.read(name)
        if at != len(played.moves) or not _is_own_turn(played):
            return self._state(played, at) | {"was_behind": True}
        return self._hint(played, played.now, played.now.legal(instead_of) if instead_of else None)

    def retry(self, name: str, number: int, move: str | None, *, is_told: bool) -> Reply:
        """Shows an earlier decision again, or grades another try at it, or tells its answer."""
        played = self._saved.read(name)
        here = played.own_decisions().get(number)
        if not here:
            raise BoardsimError("You had no such decision in that game.")
        if is_told:
            return self._hint(played, here, played.moves[number])
        if move is None:
            self._judge_ahead(played, here)
            title = f"{played.setting}. {judge_of(played).company.stand_in_note()}".strip()
            return screen(here, here.to_move) | {"title": title}
        verdict = judge_of(played).judge(here).verdict(here.legal(move))
        return {"grade": {"band": verdict.band, "text": str(verdict)}}

    def _hint(self, played: PlayedGame, here: Position, instead_of: Move | None) -> Reply:
        best, text, figures = hint(judge_of(played).judge(here), instead_of)
        marks = {"Hint": best}
        if instead_of and instead_of != best:
            marks["Yours"] = instead_of
        marked = picture(MarkedPosition(here, marks, has_key=False))
        return {"hint": text, "figures": figures, "best": str(best), "picture": marked}

    def _judge_ahead(self, played: PlayedGame, here: Position) -> None:
        """Has a decision judged while the person thinks about it. One that they have already left is dropped."""
        if self._judged_ahead:
            self._judged_ahead.cancel()
        self._judged_ahead = self._judging.start(lambda: judge_of(played).judge(here))

    def _state(self, played: PlayedGame, seen: int) -> Reply:
        """Returns the game as it stands, for a page that has `seen` so many of its moves."""
        now = played.now
        seat = played.record.seat
        setting = played.setting
        title = f"{setting}. You are seat {seat}"
        if isinstance(played.opponents, Rivals):
            others = [other for other in range(1, setting.players + 1) if other != seat]
            title += f"; {listing([f'seat {other} plays as {played.player_in(other).label}' for other in others])}"
        elif setting.players > 1:
            title += f", and the others play as {played.opponents.label}"
        title += "."
        if setting.has_an_aim and (note := judge_of(played).company.stand_in_note()):
            title += f" For the coach, {note}"
        if setting.has_an_aim and _is_own_turn(played) and len(now.moves()) > 1:
            self._judge_ahead(played, now)
        facts = {"at": len(played.moves), "title": title, "has_coach": setting.has_an_aim}
        facts |= self._logs.setdefault(played, Log()).since(played, seen)
        waiting = "" if now.is_over or _is_own_turn(played) else f"Seat {now.to_move} is playing."
        return screen(now, seat) | facts | {"waiting": waiting, "ending": ending(played) if now.is_over else None}


def _is_own_turn(played: PlayedGame) -> bool:
    return played.now.to_move == played.record.seat and not played.now.is_over
