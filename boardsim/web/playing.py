"""A person's game against the bots: their moves, the replies, and the coach."""

from itertools import groupby
from weakref import WeakKeyDictionary

from boardsim.analysis.coaching.coach import Coach
from boardsim.analysis.coaching.records import PlayedGame
from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.errors import BoardsimError
from boardsim.present.results import Grid
from boardsim.present.words import listing
from boardsim.web.saved_games import SavedGames
from boardsim.web.screens import Reply, html, picture, screen


class Playing:
    """Each request says `at` how many moves its page has seen. One that is behind changes nothing, and is caught up."""

    def __init__(self, saved: SavedGames) -> None:
        self._saved = saved
        self._coaches: WeakKeyDictionary[PlayedGame, Coach] = WeakKeyDictionary()
        self._said: WeakKeyDictionary[PlayedGame, list[str]] = WeakKeyDictionary()

    def open(self, name: str) -> Reply:
        """Compiles or loads all that a move needs, so that no move has to wait for it."""
        played = self._saved.read(name)
        played.positions[0].choose(played.opponents)
        if played.setting.has_an_aim:
            self._coach(played).chances(played.positions[0])
        return self._state(played)

    def move(self, name: str, at: int, move: str, coach: bool, insist: bool) -> Reply:
        with self._saved.changing(name) as played:
            if at != len(played.moves) or not _is_own_turn(played):
                return self._state(played) | {"was_behind": True}
            here, told = played.now, {}
            if coach and played.setting.has_an_aim and len(here.moves()) > 1:
                grade = self._coach(played).grade(here, here.legal(move))
                if grade.band == "mistake" and not insist:
                    return {"doubt": True}
                told = {"grade": {"band": grade.band, "text": str(grade)}}
                if grade.band != "right":
                    told["grade"]["text"] += f" Better: {self._coach(played).told(here, grade.best)}."
            played.play(move)
        return self._state(played) | told

    def reply(self, name: str, at: int) -> Reply:
        """Has the next bot play its turn."""
        with self._saved.changing(name) as played:
            if at != len(played.moves):
                return self._state(played) | {"was_behind": True}
            turn = _turn_of(played.now)
            while not (played.now.is_over or _is_own_turn(played)) and _turn_of(played.now) == turn:
                played.play(played.now.choose(played.opponents))
        return self._state(played)

    def hint(self, name: str, at: int, instead_of: str | None) -> Reply:
        played = self._saved.read(name)
        if at != len(played.moves) or not _is_own_turn(played):
            return self._state(played) | {"was_behind": True}
        return self._hint(played, played.now, played.now.legal(instead_of) if instead_of else None)

    def retry(self, name: str, number: int, move: str | None, is_told: bool) -> Reply:
        """Shows an earlier decision again, or grades another try at it, or tells its answer."""
        played = self._saved.read(name)
        if not (here := played.own_decisions().get(number)):
            raise BoardsimError("You had no such decision in that game.")
        if is_told:
            return self._hint(played, here, played.moves[number])
        if move is None:
            return screen(here, here.to_move) | {"title": str(played.setting)}
        grade = self._coach(played).grade(here, here.legal(move))
        return {"grade": {"band": grade.band, "text": str(grade)}}

    def _hint(self, played: PlayedGame, here: Position, instead_of: Move | None) -> Reply:
        best, text = self._coach(played).hint(here, instead_of)
        marks = {"Better": best, "Yours": instead_of} if instead_of and instead_of != best else {"Hint": best}
        return {"hint": text, "best": str(best), "picture": picture(MarkedPosition(here, marks))}

    def _coach(self, played: PlayedGame) -> Coach:
        if played not in self._coaches:
            self._coaches[played] = Coach(played.setting, played.opponents)
        return self._coaches[played]

    def _state(self, played: PlayedGame) -> Reply:
        now, seat, setting = played.now, played.record.seat, played.setting
        title = f"{setting}. You are seat {seat}" + f", and the others play as {played.opponents.label}" * (
            setting.players > 1
        )
        facts = {
            "at": len(played.moves),
            "title": f"{title}.",
            "has_coach": setting.has_an_aim,
            "log": self._log(played),
        }
        waiting = "" if now.is_over or _is_own_turn(played) else f"Seat {now.to_move} is playing."
        return screen(now, seat) | facts | {"waiting": waiting, "ending": _ending(played) if now.is_over else None}

    def _log(self, played: PlayedGame) -> list[dict[str, str]]:
        said, log = self._said.setdefault(played, []), []
        said += [_announced(played, number) for number in range(len(said), len(played.moves))]
        for (_, seat), turn in groupby(zip(played.positions, said, strict=False), lambda pair: _turn_of(pair[0])):
            if words := "; ".join(text for _, text in turn if text):
                log.append({"who": "You" if seat == played.record.seat else f"Seat {seat}", "words": words})
        return log


def _is_own_turn(played: PlayedGame) -> bool:
    return played.now.to_move == played.record.seat and not played.now.is_over


def _turn_of(position: Position) -> tuple[int, int]:
    return position.state.turns, position.to_move


def _announced(played: PlayedGame, number: int) -> str:
    game, here, move = played.setting.game, played.positions[number], played.moves[number].as_record
    view, names = here.seen_by(played.record.seat).state, played.setting.rules.names
    if game.announce:
        return game.announce(view, move, names)
    return game.words_for(view, move, names) if here.to_move == played.record.seat or not game.has_secrets else "a move"


def _ending(played: PlayedGame) -> dict[str, str]:
    end, seat = played.now, played.record.seat
    outcome, winners = end.stepper.outcome(end.state), end.winners
    seats, names = range(1, played.setting.players + 1), ["score", *played.setting.game.layout.measures]
    heading = ["", *("You" if each == seat else f"Seat {each}" for each in seats)]
    rows = [["", *("wins" * (each in winners) for each in seats)]]
    for name in names:
        rows.append([name.replace("_", " "), *(f"{getattr(outcome.results[each - 1], name):g}" for each in seats)])
    if seat in winners:
        headline = "You win." if outcome.wins[seat - 1] == 1 else "You share the win."
    else:
        headline = (
            f"Seat{'s' * (len(winners) > 1)} {listing([*map(str, winners)])} won." if winners else "The game is lost."
        )
    return {"headline": headline, "scores": html([Grid(heading, rows)])}
