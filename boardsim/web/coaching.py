"""Answers the page's calls about one decision of a game: hints, and other tries at it."""

from concurrent.futures import Future

from boardsim.analysis.coaching.coach import hint, judge_of, stand_in_note
from boardsim.analysis.coaching.fresh_positions import FRESH, fresh_game
from boardsim.analysis.coaching.records import PlayedGame
from boardsim.analysis.positions.judge.judgment import Judgment
from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.analysis.positions.position import Position
from boardsim.english import count
from boardsim.errors import BoardsimError
from boardsim.web.baskets import is_open_after
from boardsim.web.replies import Grade, Hint, Puzzle
from boardsim.web.saved_games import SavedGames
from boardsim.web.screens import picture, screen_with_names, with_names
from boardsim.web.workers import Worker


class Coaching:
    """A decision goes by its game's `name`, and its `number` among that game's moves."""

    def __init__(self, saved: SavedGames) -> None:
        self._saved = saved
        self._judging = Worker()
        self._judged_ahead: Future[object] | None = None

    def judge_ahead(self, played: PlayedGame, here: Position) -> None:
        """Has a decision judged while the person thinks about it. One that they have already left is dropped."""
        if self._judged_ahead:
            self._judged_ahead.cancel()
        self._judged_ahead = self._judging.start(lambda: judge_of(played).judge(here))

    def hint(self, name: str, number: int, instead_of: str | None) -> Hint:
        """Sets the best move against the one that it is `instead_of`, or else against the one that was played."""
        played, here = self._decision(name, number)
        yours = here.legal(instead_of) if instead_of else None
        if not yours and number < len(played.moves) and not name.startswith(FRESH):
            yours = played.moves[number]
        judgment = judge_of(played).judge(here)
        best, text, figures = hint(judgment, yours)
        marks = {"Best": best} | ({"Yours": yours} if yours and yours != best else {})
        marked = with_names(picture(MarkedPosition(here, marks, has_key=False)), here.to_move)
        return {"hint": text, "figures": figures, "moves": _with_its_basket(here, judgment), "picture": marked}

    def puzzle(self, name: str, number: int) -> Puzzle:
        """Shows a decision again, with what was played there but not what is better."""
        played, here = self._decision(name, number)
        self.judge_ahead(played, here)
        game, screen = played.setting.game, screen_with_names(here, here.to_move)
        title = f"{game.title}, {count(played.setting.players, 'player')}. {stand_in_note(played)}".strip()
        if name.startswith(FRESH) or number == len(played.moves):
            return {"screen": screen, "title": title, "played": ""}
        yours = played.moves[number]
        screen["picture"] = with_names(picture(MarkedPosition(here, {"Yours": yours}, has_key=False)), here.to_move)
        words = game.words_for(here.view, yours.as_record, played.setting.rules.names)
        return {"screen": screen, "title": title, "played": words}

    def grade(self, name: str, number: int, move: str) -> Grade:
        played, here = self._decision(name, number)
        verdict = judge_of(played).judge(here).verdict(here.legal(move))
        return {"band": verdict.band, "text": str(verdict)}

    def _decision(self, name: str, number: int) -> tuple[PlayedGame, Position]:
        played = fresh_game(self._saved.games, name) if name.startswith(FRESH) else self._saved.read(name)
        here = played.positions[number] if 0 <= number < len(played.positions) else None
        if not here or here.is_over or here.to_move != played.record.seat:
            raise BoardsimError("You had no such decision in that game.")
        return played, here


def _with_its_basket(here: Position, judgment: Judgment) -> list[str]:
    """Returns the best move, and those with which the judge goes on to pay for it."""
    moves = []
    for name in judgment.turns[judgment.best].moves:
        moves.append(name)
        after = here.play(name)
        if not is_open_after(here, here.legal(name), after):
            break
        here = after
    return moves
