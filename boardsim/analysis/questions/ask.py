"""`ask`: a question in, an answer in words out."""

import os
from dataclasses import replace

from boardsim.analysis.questions.answer import Answer
from boardsim.analysis.questions.designer.card_values import study_card_values
from boardsim.analysis.questions.designer.comebacks import study_comebacks
from boardsim.analysis.questions.designer.luck_or_skill import study_luck_or_skill
from boardsim.analysis.questions.designer.seat_order import study_seat_order
from boardsim.analysis.questions.designer.spreads import study_length, study_winning_score
from boardsim.analysis.questions.inquiry import QUICK, Inquiry
from boardsim.analysis.questions.lookup import find_question
from boardsim.analysis.questions.question_file import typed_question
from boardsim.analysis.questions.recipes.habit import study_habit
from boardsim.analysis.questions.recipes.how_many import study_how_many
from boardsim.analysis.questions.recipes.pair import study_pair
from boardsim.analysis.questions.recipes.playbook import study_playbook
from boardsim.analysis.questions.recipes.ranking import study_ranking
from boardsim.analysis.questions.steps.examples import Example
from boardsim.engine.model.aim import WIN
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.python_files import CodeLike
from boardsim.engine.model.rivals import Rivals
from boardsim.engine.model.rule_options import RulesLike
from boardsim.engine.model.strategy import Player
from boardsim.errors import BoardsimError
from boardsim.experiment.setting import GameLike, Lineup, Setting
from boardsim.findings import question as kinds
from boardsim.players.strategy_strings import PlayerLike
from boardsim.present.answers import design
from boardsim.present.answers.card_values import write_card_values
from boardsim.present.answers.habit import write_habit
from boardsim.present.answers.pair import write_pair
from boardsim.present.answers.playbook import write_playbook
from boardsim.present.answers.prose import Prose
from boardsim.present.answers.ranking import write_how_many, write_ranking

ESTIMATES = 35  # about how many estimates' games an answer plays in all
_WITH_AN_AIM = "seat_order", "luck_or_skill"  # of the designer's questions. The others go by the win, or by no aim.


def ask(
    game: GameLike,
    question: str | os.PathLike[str] | None = None,
    *,
    do: str | None = None,
    when: str | None = None,
    base: PlayerLike | None = None,
    field: PlayerLike | None = None,
    rivals: Lineup | None = None,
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
    `base`. The answer is for the table that `players`, `rules`, and `field` or `rivals` describe; other tables follow.
    `games` is for each of those. `quick` plays an eighth as many, `thorough` adds strong opponents, and `details`
    prints more. An `aim`, such as "fewest turns", says what is better in place of the game's own.
    """
    setting = Setting.of(game, players, rules, seed, jobs, code, rivals=rivals)
    found = _question(setting, question, do, when, None if base is None else setting.player(base))
    setting = _table_for(found, setting, is_given=players is not None or rivals is not None, has_a_field=bool(field))
    if isinstance(found.subject, kinds.DesignSubject):
        _check_suits_a_designer(found, setting, aim)
        opponents = setting.player(field or found.field)  # there the field is everyone, and not the rivals
        setting = setting.aiming(aim, may_have_none=True)
    else:
        setting = setting.aiming(aim)
        opponents = setting.field(field, found.field)
    effort, studied = QUICK if quick else 1.0, found.studied or [opponents]
    estimate = setting.budget(games, *studied, opponents, share=effort)
    setting.tell_rough_time(ESTIMATES * estimate, studied, opponents)
    return answer(Inquiry(found, setting, opponents, games, effort, thorough), shows_details=details)


def _table_for(question: kinds.Question, setting: Setting, *, is_given: bool, has_a_field: bool) -> Setting:
    """Returns the setting with the player count that a question names. Its file's rivals give way to the caller's."""
    if question.typed is None and (setting.rivals or (has_a_field and is_given)):
        return setting
    if is_given and question.asked_players not in (None, setting.players):
        raise BoardsimError(f"The question is for {question.asked_players} players, but players is {setting.players}.")
    return setting.but(question.asked_players)


def _check_suits_a_designer(question: kinds.Question, setting: Setting, aim: str | None) -> None:
    assert isinstance(question.subject, kinds.DesignSubject)
    if aim is not None and question.subject.kind not in _WITH_AN_AIM:
        raise BoardsimError(f"{question.name} does not go by an aim. Leave --aim out.")
    if setting.rivals or isinstance(question.field, Rivals):
        raise BoardsimError(f"{question.name} is about a table where everyone plays alike. Name that with --field.")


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
    if isinstance(found.subject, kinds.HabitSubject):  # another base does not have the plan
        return replace(found, subject=found.subject._replace(base=base, plan=None))
    if isinstance(found.subject, kinds.RankingSubject | kinds.HowManySubject):
        return replace(found, subject=found.subject._replace(base=base))
    raise BoardsimError(f"{found.name} has no base to replace. --field chooses the opponents.")


def answer(inquiry: Inquiry, *, shows_details: bool = False) -> Answer:
    """Plays the games for a question, and has their findings put into words."""
    subject = inquiry.question.subject
    examples: list[Example] = []
    with cache_scope():
        match subject:
            case kinds.HabitSubject():
                found, examples = study_habit(inquiry, subject)
                prose = write_habit(found, is_reversed=inquiry.question.is_reversed)
            case kinds.PairSubject():
                prose = write_pair(study_pair(inquiry, subject))
            case kinds.PlaybookSubject():
                prose = write_playbook(study_playbook(inquiry, subject))
            case kinds.RankingSubject():
                prose = write_ranking(study_ranking(inquiry, subject))
            case kinds.HowManySubject():
                prose = write_how_many(study_how_many(inquiry, subject))
            case kinds.DesignSubject(kind):
                if kind not in _WITH_AN_AIM:
                    inquiry = replace(inquiry, setting=replace(inquiry.setting, aim=WIN))
                prose = _for_a_designer(inquiry, kind)
    return Answer(inquiry, prose, examples, shows_details=shows_details)


def _for_a_designer(inquiry: Inquiry, kind: str) -> Prose:
    match kind:
        case "seat_order":
            return design.write_seat_order(study_seat_order(inquiry))
        case "length":
            return design.write_length(study_length(inquiry))
        case "winning_score":
            return design.write_winning_score(study_winning_score(inquiry))
        case "comebacks":
            return design.write_comebacks(study_comebacks(inquiry))
        case "luck_or_skill":
            return design.write_luck_or_skill(study_luck_or_skill(inquiry))
    return write_card_values(study_card_values(inquiry))
