"""Runs a person's game against the bots: their moves, the bots' replies, and the coach."""

import time
from typing import Annotated
from weakref import WeakKeyDictionary

import pydantic

from boardsim.analysis.coaching.coach import judge_of, remark, stand_in_note
from boardsim.analysis.coaching.opponents import opponents_of
from boardsim.analysis.coaching.records import PlayedGame
from boardsim.analysis.positions.move import Move
from boardsim.engine.model.rivals import members_of
from boardsim.english import listing
from boardsim.errors import BoardsimError
from boardsim.web.baskets import basket_for, is_an_item
from boardsim.web.coaching import Coaching
from boardsim.web.commentary import Log, ending, traces
from boardsim.web.home import how_to_play
from boardsim.web.replies import Basket, GameState, Grade, Moved, OpenedGame
from boardsim.web.saved_games import SavedGames
from boardsim.web.screens import name_of, screen_with_names
from boardsim.web.undo import undone_to

STRETCH = 0.25  # seconds for which the bots play on in one reply, once the person has left the game to them
Moves = Annotated[list[str], pydantic.Field(min_length=1, max_length=100)]


class Playing:
    """Answers the page's calls during a game.

    A call's `version` is that of the game as its page has it. If the page is behind, the call changes nothing and
    returns the game as it stands.
    """

    def __init__(self, saved: SavedGames, coaching: Coaching) -> None:
        self._saved = saved
        self._coaching = coaching
        self._logs: WeakKeyDictionary[PlayedGame, Log] = WeakKeyDictionary()
        self._titles: WeakKeyDictionary[PlayedGame, str] = WeakKeyDictionary()

    def open(self, name: str) -> OpenedGame:
        """Returns a game as it stands. It first compiles or loads all that a move needs, so that none has to wait."""
        played = self._saved.read(name)
        for bot in members_of(played.opponents, 2):
            played.positions[0].choose(bot)
        if played.setting.has_an_aim:
            judge_of(played).rollouts.prepare_events()
        return {"state": self._state(played, 0), "rules": how_to_play(played.setting.game, played.setting.rules)}

    def move(self, name: str, version: str, moves: Moves, *, coach: bool, insist: bool, is_confirmed: bool) -> Moved:
        """Makes a move with the rest of its basket, and any that then leave no choice in that turn.

        With `coach` it is graded, and a mistake is held back unless they `insist`.
        """
        unmade: Moved = {"state": None, "grade": None, "doubt": "", "basket": None}
        with self._saved.changing(name) as played:
            if version != played.record.play_digest or not played.is_own_turn:
                return unmade | {"state": self._caught_up(played)}
            here, seen = played.now, len(played.moves)
            chosen, grade = here.legal(moves[0]), None
            if coach and played.setting.has_an_aim and len(here.moves()) > 1:
                judgment = judge_of(played).judge(here)
                verdict = judgment.verdict(chosen)
                if verdict.band == "mistake" and not insist:
                    return unmade | {"doubt": verdict.cost}
                grade = Grade(band=verdict.band, text=remark(judgment, chosen))
            if not is_confirmed and (basket := _basket(played, [chosen])):
                return unmade | {"basket": basket}
            _play_own(played, moves)
        return unmade | {"state": self._state(played, seen), "grade": grade}

    def undo(self, name: str, version: str) -> GameState:
        with self._saved.changing(name) as played:
            moves_left = undone_to(played)
            if version != played.record.play_digest or moves_left is None:
                return self._caught_up(played)
            played.take_back(moves_left)
            self._logs.pop(played, None)
        return self._state(played, 0)

    def reply(self, name: str, version: str) -> GameState:
        """Has the next bot play its turn. If the person's then begins with no choice, that move is made too."""
        with self._saved.changing(name) as played:
            if version != played.record.play_digest:
                return self._caught_up(played)
            seen, turn, until = len(played.moves), played.now.turn, time.monotonic() + STRETCH
            while not (played.is_over or played.is_own_turn):
                if played.now.turn != turn and (played.record.own_until is None or time.monotonic() > until):
                    break
                played.play(played.now.choose(played.player_in(played.now.to_move)))
            _play_forced(played, played.now.turn)
        return self._state(played, seen)

    def leave(self, name: str, *, resigns: bool) -> GameState:
        """Lets the person resign, or else hand their seat to a bot."""
        with self._saved.changing(name) as played:
            if resigns and not played.is_over:
                played.record.resigned = True
            elif not played.is_over and played.record.own_until is None:
                played.record.own_until = len(played.moves)
        return self._state(played, 0)

    def _caught_up(self, played: PlayedGame) -> GameState:
        return self._state(played, 0) | {"was_behind": True}

    def _state(self, played: PlayedGame, seen: int) -> GameState:
        """Returns the game as it stands, for a page that has `seen` so many of its moves."""
        now, seat, setting = played.now, played.record.seat, played.setting
        screen, basket = screen_with_names(now, seat, may_move=played.is_own_turn), None
        if played.is_own_turn:
            items = [move for move in now.moves() if is_an_item(now, move)]
            basket = _basket(played, items)
            screen["moves"] = [offer for offer in screen["moves"] if offer["name"] not in items]
            if setting.has_an_aim and len(now.moves()) > 1:
                self._coaching.judge_ahead(played, now)
        log = self._logs.setdefault(played, Log())
        log.catch_up(played)
        if played not in self._titles:
            self._titles[played] = _title(played)
        rules = how_to_play(setting.game, setting.rules)
        return {
            "version": played.record.play_digest,
            "at": len(played.moves),
            "seat": seat,
            "mover": now.to_move,
            "title": self._titles[played],
            "goal": rules[0]["text"] if rules else "",
            "screen": screen,
            "basket": basket,
            "traces": traces(played, log),
            "log_start": log.start_for(seen),
            "log": [entry.copy() for entry in log.entries[log.start_for(seen) :]],
            "waiting": _waiting_for(played),
            "can_undo": undone_to(played) is not None,
            "has_coach": setting.has_an_aim,
            "is_handed_over": played.record.own_until is not None,
            "was_behind": False,
            "ending": ending(played) if played.is_over else None,
        }


def _basket(played: PlayedGame, openings: list[Move]) -> Basket | None:
    if not openings or not played.setting.game.baskets:
        return None
    return basket_for(played.now, openings, played.setting.player(played.setting.game.baseline))


def _play_own(played: PlayedGame, moves: list[str]) -> None:
    """Makes all of the moves or none, and never one of another turn."""
    turn, ahead = played.now.turn, played.now
    for move in moves:
        if ahead.turn != turn:
            raise BoardsimError("Those moves are not all of your turn.")
        ahead = ahead.play(move)
    for move in moves:
        played.play(move)
    _play_forced(played, turn)


def _play_forced(played: PlayedGame, turn: tuple[int, int]) -> None:
    while played.is_own_turn and played.now.turn == turn and len(played.now.moves()) == 1:
        (forced,) = played.now.moves()
        if _basket(played, [forced]):
            break
        played.play(forced)


def _waiting_for(played: PlayedGame) -> str:
    if played.is_over or played.is_own_turn:
        return ""
    if played.record.own_until is not None:
        return "A bot is finishing the game for you."
    return f"{name_of(played.now.to_move, played.record.seat)} is playing."


def _title(played: PlayedGame) -> str:
    setting, own_seat = played.setting, played.record.seat
    titles = {opponent.player.label: opponent.title for opponent in opponents_of(setting.game).values()}
    others = [seat for seat in range(1, setting.players + 1) if seat != own_seat]
    bots = [f"{name_of(seat, own_seat)} ({titles[played.player_in(seat).label]})" for seat in others]
    rules = "house rules" if setting.rules.changed else "the usual rules"
    title = f"{setting.game.title}, with {rules}{f', against {listing(bots)}' if bots else ''}."
    note = stand_in_note(played) if setting.has_an_aim else ""
    return f"{title} For the coach, {note}" if note else title
