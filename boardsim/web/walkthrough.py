"""Lays a reviewed game out as steps that a person can walk through."""

from collections.abc import Iterator

from boardsim.analysis.coaching.judged import Judged
from boardsim.analysis.coaching.records import PlayedGame
from boardsim.analysis.coaching.review import Review
from boardsim.analysis.positions.marked_position import MarkedPosition
from boardsim.errors import BoardsimError
from boardsim.present.wording import Wording
from boardsim.web.commentary import Log
from boardsim.web.replies import Progress, Reviewed, Screen, Step
from boardsim.web.reviews import Reviews
from boardsim.web.saved_games import SavedGames
from boardsim.web.screens import html, picture, screen_with_names, with_names


class Walkthroughs:
    def __init__(self, saved: SavedGames, reviews: Reviews) -> None:
        self._saved = saved
        self._reviews = reviews

    def review(self, name: str) -> Reviewed | Progress:
        """No step says what the better move is, so that a person can still look for it."""
        played, path = self._saved.read(name), self._saved.path(name)
        decisions = self._reviews.of_one(played, path)
        if not isinstance(decisions, list):
            return decisions
        found, aim = Review(played, decisions), played.setting.aim
        return {
            "game": played.record.game,
            "html": html(found.summary()),
            "prospect": Wording(aim).prospect,
            "is_a_chance": aim.is_win,
            "steps": list(_steps(played, found, decisions)),
            "mistakes": [mistake.number for mistake in found.mistakes],
            "file": str(path),
        }

    def position(self, name: str, number: int, *, is_marked: bool) -> Screen:
        """Returns the position after `number` moves, with the person's own move there if it `is_marked`."""
        played = self._saved.read(name)
        if not 0 <= number < len(played.positions):
            raise BoardsimError("That game has no such position.")
        here, seat = played.positions[number], played.record.seat
        screen = screen_with_names(here, seat, may_move=False)
        if is_marked and here.to_move == seat and number < len(played.moves):
            marked = MarkedPosition(here, {"Yours": played.moves[number]}, has_key=False)
            screen["picture"] = with_names(picture(marked), seat)
        return screen


def _steps(played: PlayedGame, found: Review, decisions: list[Judged]) -> Iterator[Step]:
    """Gives each decision with the position before it, and each other entry of the log with the position after it."""
    log = Log()
    log.catch_up(played)
    ends = [*log.first_moves[1:], len(played.moves)]
    for place, (entry, first, end) in enumerate(zip(log.entries, log.first_moves, ends, strict=False)):
        is_before_news = place + 1 < len(log.entries) and log.entries[place + 1]["seat"] == 0
        after = end + 1 if is_before_news else end
        own = [decision for decision in decisions if first <= decision.number < after] if entry["seat"] else []
        yield from (_decision_step(played, found, decision) for decision in own)
        if not own:
            turn, who, words = found.own_turns[first], entry["who"], entry["words"]
            yield Step(number=after, turn=turn, who=who, words=words, mark="", verdict="", chance=None, chance_words="")
    last, result = len(played.moves), played.result()
    yield Step(
        number=last, turn=found.own_turns[last], who="", words=result, mark="", verdict="", chance=None, chance_words=""
    )


def _decision_step(played: PlayedGame, found: Review, decision: Judged) -> Step:
    here, setting = played.positions[decision.number], played.setting
    verdicts = {
        "find": f"A good find! {decision.cost}",
        "best": "That is the best move.",
        "right": "That is right: no move is clearly better by much.",
        "slip": f"That is a slip: it costs {decision.cost}.",
        "mistake": f"That is a mistake: it costs {decision.cost}.",
    }
    chance = found.expected_after(decision)
    return {
        "number": decision.number,
        "turn": found.own_turns[decision.number],
        "who": "You",
        "words": setting.game.words_for(here.view, played.moves[decision.number].as_record, setting.rules.names),
        "mark": decision.mark,
        "verdict": verdicts[decision.mark],
        "chance": chance,
        "chance_words": Wording(setting.aim).roughly(chance),
    }
