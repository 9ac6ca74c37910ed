"""`ask`: a question in, an answer in words out."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from boardsim.analysis.questions import question as kinds
from boardsim.analysis.questions.answer import Answer
from boardsim.analysis.questions.designer.card_values import answer_card_values
from boardsim.analysis.questions.designer.comebacks import answer_comebacks
from boardsim.analysis.questions.designer.length import answer_length
from boardsim.analysis.questions.designer.luck_or_skill import answer_luck_or_skill
from boardsim.analysis.questions.designer.seat_order import answer_seat_order
from boardsim.analysis.questions.habit_answer.answer import answer_habit
from boardsim.analysis.questions.inquiry import QUICK, Inquiry
from boardsim.analysis.questions.lookup import find_question
from boardsim.analysis.questions.pair_answer import answer_pair
from boardsim.analysis.questions.playbook_habit_values import answer_plan
from boardsim.analysis.questions.question_file import typed_question
from boardsim.analysis.questions.ranking_answer import answer_ranking
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.python_files import CodeLike
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.strategy import Player
from boardsim.errors import BoardsimError
from boardsim.experiment.setting import GameLike, Setting
from boardsim.players.strategy_strings import PlayerLike

ESTIMATES = 35  # about how many estimates' games an answer plays in all
_RECIPES: dict[type, Callable[[Inquiry, Any], Answer]] = {
    kinds.HabitSubject: answer_habit,
    kinds.PairSubject: answer_pair,
    kinds.PlanSubject: answer_plan,
    kinds.RankingSubject: answer_ranking,
    kinds.DesignSubject: lambda inquiry, subject: _FOR_DESIGNERS[subject.kind](inquiry),
}
_FOR_DESIGNERS: dict[str, Callable[[Inquiry], Answer]] = {
    "seat_order": answer_seat_order,
    "length": answer_length,
    "comebacks": answer_comebacks,
    "luck_or_skill": answer_luck_or_skill,
    "card_values": answer_card_values,
}


def ask(
    game: GameLike,
    question: str | os.PathLike[str] | None = None,
    *,
    do: str | None = None,
    when: str | None = None,
    base: PlayerLike | None = None,
    field: PlayerLike | None = None,
    aim: str | None = None,
    players: int | None = None,
    games: int | None = None,
    quick: bool = False,
    thorough: bool = False,
    details: bool = False,
    seed: int = 0,
    rules: RulesLike = None,
    jobs: int | None = None,
    code: CodeLike = None,
) -> Answer:
    """Answer a built-in question, by name or in your own words; the one in a TOML file; or one about any habit.

    A habit is the moves that match `do`, in the situations that match `when`, for a player who otherwise plays as
    `base`. The answer is for the table that `players`, `rules` and `field` describe; other tables follow. `games` is
    for each of those. `quick` plays an eighth as many, `thorough` adds strong opponents, and `details` prints more.
    An `aim`, such as "fewest turns", says what is better in place of the win.
    """
    setting = Setting.of(game, players, rules, seed, jobs, code)
    found = _question(setting, question, do, when, None if base is None else setting.player(base))
    if players is not None and found.asked_players not in (None, setting.players):
        raise BoardsimError(f"The question is for {found.asked_players} players, but players is {players}.")
    setting = setting.but(found.asked_players)
    if not isinstance(found.subject, kinds.DesignSubject):
        setting = setting.aiming(aim)
    elif aim is not None:
        raise BoardsimError(f"{found.name} is about the game itself, and not how to play it, so it takes no aim.")
    is_a_table = isinstance(found.subject, kinds.DesignSubject)  # there the field is everyone, and not the rivals
    opponents = setting.player(field) if field and is_a_table else setting.field(field, found.field)
    effort, studied = QUICK if quick else 1.0, found.studied or [opponents]
    estimate = setting.budget(games, *studied, opponents, share=effort)
    setting.tell_rough_time(ESTIMATES * estimate, studied, opponents)
    return answer(Inquiry(found, setting, opponents, games, effort, thorough, details))


def _question(setting: Setting, asked: object, do: str | None, when: str | None, base: Player | None) -> kinds.Question:
    if asked is None:
        if do is None:
            raise BoardsimError("Give a question, or say which moves you mean with --do (in Python, do=).")
        return typed_question(setting.game, do, when, base)
    if not isinstance(asked, str | os.PathLike):
        raise BoardsimError(f"A question is a name, a sentence or a TOML file, not {type(asked).__name__}.")
    if do is not None or when is not None:
        raise BoardsimError(
            f"Give either a question ({os.fspath(asked)[:60]!r}) or --do and --when. An expression needs quotes."
        )
    found = find_question(setting.game, asked, setting.code, rules=setting.rules)
    if base is None:
        return found
    if isinstance(found.subject, kinds.HabitSubject):  # another base does not have the rest of the plan
        return replace(found, subject=found.subject._replace(base=base, rest=None))
    if isinstance(found.subject, kinds.RankingSubject):
        return replace(found, subject=found.subject._replace(base=base))
    raise BoardsimError(f"{found.name} has no base to replace. --field chooses the opponents.")


def answer(inquiry: Inquiry) -> Answer:
    subject = inquiry.question.subject
    with cache_scope():
        return _RECIPES[type(subject)](inquiry, subject)
