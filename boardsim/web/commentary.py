"""What the page says of a game: the log of its turns, and how it ended."""

from itertools import groupby
from typing import NamedTuple

from boardsim.analysis.coaching.records import PlayedGame
from boardsim.english import capital
from boardsim.present.results import Grid
from boardsim.web.screens import html


class _Said(NamedTuple):
    turn: tuple[int, int]
    move: str
    news: str


class Log:
    """Words each move of one game once, from what the person's seat can see."""

    def __init__(self) -> None:
        self._said: list[_Said] = []

    def entries(self, played: PlayedGame) -> list[dict[str, str]]:
        """Returns an entry for each turn, and one by nobody for each piece of news."""
        self._said += [_said(played, number) for number in range(len(self._said), len(played.moves))]
        entries = []
        for (_, seat), group in groupby(self._said, lambda each: each.turn):
            turn = list(group)
            if words := "; ".join(each.move for each in turn if each.move):
                entries.append({"who": _who(played, seat), "words": words})
            entries += [{"who": "", "words": each.news} for each in turn if each.news]
        return entries


def _said(played: PlayedGame, number: int) -> _Said:
    game, names, seat = played.setting.game, played.setting.rules.names, played.record.seat
    here, move = played.positions[number], played.moves[number].as_record
    before, after = (each.seen_by(seat).state for each in played.positions[number : number + 2])
    if game.announce:
        words = game.announce(before, move, names)
    else:
        words = game.words_for(before, move, names) if here.to_move == seat or not game.has_secrets else "a move"
    return _Said(here.turn, words, game.news(before, after, names) if game.news else "")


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
