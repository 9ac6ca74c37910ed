"""What the coach says to a person who is playing: hints, and remarks on their moves. The judge gives the verdicts."""

import re
from typing import NamedTuple
from weakref import WeakKeyDictionary

from boardsim.analysis.coaching.opponents import opponents_of
from boardsim.analysis.coaching.records import PlayedGame
from boardsim.analysis.positions.judge.judge import RolloutJudge, judge_for
from boardsim.analysis.positions.judge.judgment import Judgment
from boardsim.analysis.positions.move import Move
from boardsim.english import capital, count
from boardsim.present.wording import Wording

_judges: WeakKeyDictionary[PlayedGame, RolloutJudge] = WeakKeyDictionary()  # finding one can take longer than a move


class Hint(NamedTuple):
    """Holds the move to play, at most two sentences that tell it and its reason, and apart from those the figures."""

    move: Move
    text: str
    figures: str


def judge_of(played: PlayedGame) -> RolloutJudge:
    """Returns the judge for a game's rivals and rules."""
    if played not in _judges:
        _judges[played] = judge_for(played.setting, played.opponents)
    return _judges[played]


def stand_in_note(played: PlayedGame) -> str:
    """Says which opponents are too slow for the judge, in the names that a person knows them by."""
    note = judge_of(played).company.stand_in_note()
    if note:
        titles = {opponent.player.label: opponent.title for opponent in opponents_of(played.setting.game).values()}
        note = re.sub(r"search\([^)]*\)|\w+(?= stands in)", lambda label: titles.get(label[0], label[0]), note)
    return note


def hint(judgment: Judgment, instead_of: Move | None = None) -> Hint:
    """Returns the best move, and why it beats the move that it is `instead_of`, or else a likely one that is worse."""
    best = judgment.best
    other = instead_of if instead_of and judgment.verdict(instead_of).is_worse else judgment.move_to_compare()
    sentences = [f"{capital(judgment.turns[best].as_a_plan)}."]
    words = Wording(judgment.setting.aim)
    expected = f"your {words.prospect} is about {words.roughly(judgment.chance.value)}"
    figures = [f"If the program {judgment.company.player.label} plays the rest for you, {expected}."]
    if other:
        sentences.append(judgment.reason(best, other))
        figures.append(judgment.cost_of(other))
    elif judgment.in_doubt():
        sentences.append("It seems best, but no other move is surely worse.")
    elif len(judgment.turns) > 1:
        sentences.append("Here all the moves are equally good.")
    if other and (equals := judgment.equals()):
        figures.append(f"{count(len(equals), 'other move')} {'is' if len(equals) == 1 else 'are'} equally good.")
    return Hint(best, " ".join(sentences).strip(), " ".join(figures))


def remark(judgment: Judgment, move: Move) -> str:
    """Returns the verdict on a move that has been played, and the better one if it is faulted."""
    verdict = judgment.verdict(move)
    if verdict.band == "right":
        return str(verdict)
    return f"{verdict} Better: {judgment.turns[verdict.best].words}."
