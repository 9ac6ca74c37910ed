"""`ask`: a question in, an answer in words out."""

import os

from boardsim.analysis.questions.answer import Answer, Inquiry
from boardsim.analysis.questions.card_values import answer_card_values
from boardsim.analysis.questions.files import find_question
from boardsim.analysis.questions.habits import answer_habit
from boardsim.analysis.questions.seats import answer_seat_order
from boardsim.analysis.setting import GameLike, Setting
from boardsim.engine.model.rules import RulesLike
from boardsim.engine.players.specs import PlayerLike
from boardsim.errors import BoardsimError

_METHODS = {"habit": answer_habit, "seat_order": answer_seat_order, "card_values": answer_card_values}


def ask(
    game: GameLike,
    question: str | os.PathLike[str],
    *,
    field: PlayerLike | None = None,
    players: int | None = None,
    games: int | None = None,
    quick: bool = False,
    thorough: bool = False,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
) -> Answer:
    """Answer a built-in question, by name or in your own words, or the one in a TOML file.

    The answer is for the table that `players`, `rules` and `field` describe; other tables follow. `games` is for each
    of those. `quick` plays an eighth as many, and `thorough` adds a table of experts.
    """
    setting = Setting.of(game, players, rules, seed, jobs)
    if not isinstance(question, str | os.PathLike):
        raise BoardsimError(f"A question is a name, a sentence or a TOML file, not {type(question).__name__}.")
    found = find_question(setting.game, question)
    return answer(
        Inquiry(found, setting, found.field if field is None else setting.player(field), games, quick, thorough)
    )


def answer(inquiry: Inquiry) -> Answer:
    return _METHODS[inquiry.question.form.kind](inquiry)
