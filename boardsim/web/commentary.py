"""Writes what the page says of a game: the log of its turns, and how it ended."""

from bisect import bisect_left
from itertools import pairwise

from boardsim.analysis.coaching.records import PlayedGame
from boardsim.compiler.records import Record
from boardsim.english import capital
from boardsim.present.results import Grid
from boardsim.web.screens import Reply, html


class Log:
    """Puts the moves of one game into words, from what the person's seat can see. Each move is worded only once.

    The log has an entry for each turn. A piece of news, such as a new season, gets an entry with an empty `who`. Only
    the last entry can still change.
    """

    def __init__(self) -> None:
        self._entries: list[dict[str, str]] = []
        self._first_moves: list[int] = []  # the number of the move that began each entry
        self._moves = 0
        self._open_turn: tuple[int, int] | None = None

    def since(self, played: PlayedGame, seen: int) -> Reply:
        """Returns the entries that a page lacks after it has `seen` so many moves, and the index of the first."""
        self._catch_up(played)
        start = max(bisect_left(self._first_moves, seen) - 1, 0)
        return {"log_start": start, "log": [dict(entry) for entry in self._entries[start:]]}

    def _catch_up(self, played: PlayedGame) -> None:
        views = (position.seen_by(played.record.seat).state for position in played.positions[self._moves :])
        for number, (before, after) in enumerate(pairwise(views), self._moves):
            here = played.positions[number]
            words, news = _said(played, number, before, after)
            if words and here.turn == self._open_turn:
                self._entries[-1]["words"] += f"; {words}"
            elif words:
                self._add(number, _who(played, here.to_move), words)
                self._open_turn = here.turn
            if news:
                self._add(number, "", news)
                self._open_turn = None
        self._moves = len(played.moves)

    def _add(self, move_number: int, who: str, words: str) -> None:
        self._entries.append({"who": who, "words": words})
        self._first_moves.append(move_number)


def _said(played: PlayedGame, number: int, before: Record, after: Record) -> tuple[str, str]:
    """Returns the words for a move, and any news that it brings."""
    game = played.setting.game
    names = played.setting.rules.names
    move = played.moves[number].as_record
    is_own_move = played.positions[number].to_move == played.record.seat
    if game.announce:
        words = game.announce(before, move, names)
    elif is_own_move or not game.has_secrets:
        words = game.words_for(before, move, names)
    else:
        words = "a move"  # its own words might give a secret away
    news = game.news(before, after, names) if game.news else ""
    return words, news


def _who(played: PlayedGame, seat: int) -> str:
    return "You" if seat == played.record.seat else f"Seat {seat}"


def ending(played: PlayedGame) -> dict[str, str]:
    """Returns the headline and the table of scores for a finished game."""
    end = played.now
    setting = played.setting
    outcome = end.stepper.outcome(end.state)
    seats = range(setting.players)
    measures = {name: field.doc.removesuffix(".") for name, field in setting.game.layout.measures.items()}
    rows = [
        [words or capital(name.replace("_", " ")), *(f"{getattr(outcome.results[seat], name):g}" for seat in seats)]
        for name, words in ({"score": ""} | measures).items()
    ]
    assert end.ending is not None
    has_lost = end.ending.result_of(played.record.seat) == "lost"
    headline = str(end.ending) if has_lost else end.ending.told_to(played.record.seat)
    return {"headline": headline, "scores": html([Grid(["", *(_who(played, seat + 1) for seat in seats)], rows)])}
