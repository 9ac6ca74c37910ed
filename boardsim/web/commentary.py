"""Writes what the page says of a game: the log of its turns, and how it ended."""

from bisect import bisect_left
from itertools import pairwise

from boardsim.analysis.coaching.records import PlayedGame
from boardsim.engine.model.game_parts.notation import TurnStep
from boardsim.engine.model.game_parts.screen import ScoreLine
from boardsim.english import capital, listing
from boardsim.present.pages import Fold, Section, html_of
from boardsim.present.results import Grid
from boardsim.web.replies import Ending, LogEntry, Trace
from boardsim.web.screens import clicks_of, name_of, with_names


class Log:
    """Puts the moves of one game into words, from what the person's seat can see.

    The log has an entry for each turn, and one for each piece of news, such as a new season. Only the last entry can
    still change.
    """

    def __init__(self) -> None:
        self.entries: list[LogEntry] = []
        self.first_moves: list[int] = []  # the number of the move that began each entry
        self.first_move_since_news = 0
        self._moves = 0
        self._open_turn: tuple[int, int] | None = None
        self._steps: list[TurnStep] = []  # of the open turn

    def start_for(self, seen: int) -> int:
        """Returns the first entry that a page lacks after it has `seen` so many moves."""
        return max(bisect_left(self.first_moves, seen) - 1, 0)

    def catch_up(self, played: PlayedGame) -> None:
        game, seat = played.setting.game, played.record.seat
        views = (position.seen_by(seat).state for position in played.positions[self._moves :])
        for number, (before, after) in enumerate(pairwise(views), self._moves):
            here = played.positions[number]
            if here.turn != self._open_turn:
                self._open_turn, self._steps = here.turn, []
                self._add(number, {"seat": here.to_move, "who": _who(played, number), "words": ""})
            self._steps.append(TurnStep(before, played.moves[number].as_record, after))
            self.entries[-1]["words"] = _told(played, self._steps, is_own=here.to_move == seat) or "do nothing more"
            if game.news and (news := game.news(before, after, played.setting.rules.names)):
                self._add(number, {"seat": 0, "who": "", "words": with_names(news, seat)})
                self.first_move_since_news = number + 1
                self._open_turn = None
        self._moves = len(played.moves)

    def _add(self, move_number: int, entry: LogEntry) -> None:
        self.entries.append(entry)
        self.first_moves.append(move_number)


def _who(played: PlayedGame, number: int) -> str:
    mover, record = played.positions[number].to_move, played.record
    is_handed_over = mover == record.seat and record.own_until is not None and number >= record.own_until
    return "A bot, for you" if is_handed_over else name_of(mover, record.seat)


def _told(played: PlayedGame, steps: list[TurnStep], *, is_own: bool) -> str:
    game, names = played.setting.game, played.setting.rules.names
    if game.tell_turn:
        return game.tell_turn(steps, names)
    if game.announce:
        return "; ".join(filter(None, (game.announce(step.before, step.move, names) for step in steps)))
    if is_own or not game.has_secrets:
        return "; ".join(game.words_for(step.before, step.move, names) for step in steps)
    return "; ".join("a move" for _ in steps)  # its own words might give a secret away


def traces(played: PlayedGame, log: Log) -> list[Trace]:
    """Returns where each seat's latest turn has left its mark, the latest last.

    None is from before the latest news. After a new season, say, a part's key may stand for something else.
    """
    found: list[Trace] = []
    latest: dict[int, tuple[int, int]] = {}
    taken_since: set[str] = set()
    for number in reversed(range(log.first_move_since_news, len(played.moves))):
        here = played.positions[number]
        if latest.setdefault(here.to_move, here.turn) != here.turn:
            break
        clicks = clicks_of(here.stepper, here.stepper.conceal(here.state), played.moves[number])
        if clicks.trace and clicks.trace not in taken_since:
            found.insert(0, {"seat": here.to_move, "part": clicks.trace})
        taken_since.update(clicks.takes)
    return found


def ending(played: PlayedGame) -> Ending:
    """Returns the headline, and the scores item by item. A game that was resigned has none."""
    end, setting, own_seat = played.now, played.setting, played.record.seat
    if end.ending is None:
        return {"headline": played.result(), "html": ""}
    game, seats = setting.game, range(1, setting.players + 1)
    results = end.stepper.outcome(end.state).results[: setting.players]
    lines = game.score_sheet(end.seen_by(own_seat).state, setting.rules.names) if game.score_sheet else []
    total = ScoreLine(
        f"Score (the {'lowest' if game.low_score_wins else 'highest'} wins)", [row.score for row in results]
    )
    header = ["", *(f"{'★ ' if seat in end.winners else ''}{name_of(seat, own_seat)}" for seat in seats)]
    sheet = [
        [label, *("" if amount is None else f"{amount:g}" for amount in points)] for label, points in (*lines, total)
    ]
    statistics = [
        [
            field.doc.removesuffix(".") or capital(name.replace("_", " ")),
            *(f"{getattr(row, name):g}" for row in results),
        ]
        for name, field in game.layout.measures.items()
    ]
    folded = [Fold("Statistics", [Grid(header, statistics)])] if statistics else []
    return {"headline": _headline(played), "html": str(html_of([Section("sheet", "", [Grid(header, sheet), *folded])]))}


def _headline(played: PlayedGame) -> str:
    end, own_seat = played.now.ending, played.record.seat
    assert end is not None
    winners = listing([name_of(seat, own_seat) for seat in end.winners])
    if end.result_of(own_seat) == "lost" and end.winners:
        return f"{played.result()} {winners} {'tied for the win' if end.is_a_tie else 'won'}."
    return played.result()
