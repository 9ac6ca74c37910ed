"""What the page says of a game: the log of its turns, and how it ended."""

from bisect import bisect_left
from itertools import pairwise

from boardsim.analysis.coaching.records import PlayedGame
from boardsim.compiler.records import Record
from boardsim.english import capital
from boardsim.present.results import Grid
from boardsim.web.screens import Reply, html


class Log:
    """Words each move of one game once, from what the person's seat can see.

    It has an entry for each turn, and one by nobody for each piece of news. Only the last entry can still change.
    """

    def __init__(self) -> None:
        self._entries: list[dict[str, str]] = []
        self._first_moves: list[int] = []  # the number of the move that began each entry
        self._moves = 0
        self._open_turn: tuple[int, int] | None = None

    def since(self, played: PlayedGame, seen: int) -> Reply:
        """Returns the entries that a page lacks after it has `seen` so many moves, and the place of the first."""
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
    game, names, seat = played.setting.game, played.setting.rules.names, played.record.seat
    here, move = played.positions[number], played.moves[number].as_record
    if game.announce:
        words = game.announce(before, move, names)
    else:
        words = game.words_for(before, move, names) if here.to_move == seat or not game.has_secrets else "a move"
    return words, game.news(before, after, names) if game.news else ""


def _who(played: PlayedGame, seat: int) -> str:
    return "You" if seat == played.record.seat else f"Seat {seat}"


def ending(played: PlayedGame) -> dict[str, str]:
    end, setting = played.now, played.setting
    outcome, seats = end.stepper.outcome(end.state), range(setting.players)
    measures = {name: each.doc.removesuffix(".") for name, each in setting.game.layout.measures.items()}
    rows = [
        [words or capital(name.replace("_", " ")), *(f"{getattr(outcome.results[seat], name):g}" for seat in seats)]
        for name, words in ({"score": ""} | measures).items()
    ]
    assert end.ending is not None
    has_lost = end.ending.result_of(played.record.seat) == "lost"
    headline = str(end.ending) if has_lost else end.ending.told_to(played.record.seat)
    return {"headline": headline, "scores": html([Grid(["", *(_who(played, seat + 1) for seat in seats)], rows)])}
