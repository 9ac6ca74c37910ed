"""What the page says of a game: the log of its turns, and how it ended."""

from itertools import pairwise

from boardsim.analysis.coaching.records import PlayedGame
from boardsim.compiler.records import Record
from boardsim.english import capital
from boardsim.present.results import Grid
from boardsim.web.screens import html


class Log:
    """Words each move of one game once, from what the person's seat can see."""

    def __init__(self) -> None:
        self._entries: list[dict[str, str]] = []
        self._moves = 0
        self._open_turn: tuple[int, int] | None = None

    def entries(self, played: PlayedGame) -> list[dict[str, str]]:
        """Returns an entry for each turn, and one by nobody for each piece of news. Only the last can still change."""
        views = (each.seen_by(played.record.seat).state for each in played.positions[self._moves :])
        for number, (before, after) in enumerate(pairwise(views), self._moves):
            here, (words, news) = played.positions[number], _said(played, number, before, after)
            if words and here.turn == self._open_turn:
                self._entries[-1]["words"] += f"; {words}"
            elif words:
                self._entries.append({"who": _who(played, here.to_move), "words": words})
                self._open_turn = here.turn
            if news:
                self._entries.append({"who": "", "words": news})
                self._open_turn = None
        self._moves = len(played.moves)
        return [dict(each) for each in self._entries]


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
    share = outcome.wins[played.record.seat - 1]
    headline = "You win." if share == 1 else "You share the win." if share else end.status()
    return {"headline": headline, "scores": html([Grid(["", *(_who(played, seat + 1) for seat in seats)], rows)])}
