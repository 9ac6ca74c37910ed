"""Sorts decisions by theme: the game's kinds of decision, and the habits of its questions, done or missed."""

from collections.abc import Mapping
from typing import NamedTuple

from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.turn_summary import values_for_moves
from boardsim.analysis.questions.lookup import built_in_questions, find_question
from boardsim.engine.model.cache_scope import remembered
from boardsim.engine.model.game import Game
from boardsim.engine.model.strategy import Player
from boardsim.english import capital
from boardsim.findings.question import HabitSubject
from boardsim.habits.lines import Habit, decision_kinds

OTHER = "other"  # the kind of a decision that fits none of the game's


class NamedHabit(NamedTuple):
    question: str
    habit: Habit


class Theme(NamedTuple):
    """Is a kind of decision; or a `habit` that `is_done` when it should not be, or else is missed."""

    key: str
    words: str
    question: str = ""
    habit: str = ""
    is_done: bool = False


class Sorted(NamedTuple):
    """Holds each legal move's kinds, and whether it follows each habit about which there is a choice."""

    kinds: Mapping[Move, list[str]]
    habits: Mapping[str, Mapping[Move, bool]]

    def kind_of(self, played: Move, best: Move) -> str:
        """Returns the first kind that both moves are of, or else the first of the played one's."""
        shared = [kind for kind in self.kinds[played] if kind in self.kinds[best]]
        return next(iter(shared or self.kinds[played]), OTHER)


def habits_of(game: Game) -> dict[str, NamedHabit]:
    """Returns the habits of a game's questions, by their names."""

    def read() -> dict[str, NamedHabit]:
        found: dict[str, NamedHabit] = {}
        for name in built_in_questions(game):
            subject = find_question(game, name).subject
            if isinstance(subject, HabitSubject):
                for choice in (*subject.choices, *filter(None, [subject.moments])):
                    if choice.name:
                        found.setdefault(choice.name, NamedHabit(name, choice.habit))
        return found

    return remembered(("habits of questions", game), read)


def themes_of(game: Game) -> dict[str, Theme]:
    themes = [Theme(kind.name, kind.question) for kind in decision_kinds(game)]
    themes.append(Theme(OTHER, "Other decisions" if themes else "All decisions"))
    for name, (question, _) in habits_of(game).items():
        themes.append(Theme(f"done: {name}", f"{capital(name)}, where that loses", question, name, is_done=True))
        themes.append(Theme(f"missed: {name}", f"Not {name}, where that gains", question, name))
    return {theme.key: theme for theme in themes}


def sort_moves(here: Position, player: Player) -> Sorted:
    """Sorts the legal moves of a position. Any quick `player` will do."""
    game, moves = here.stepper.game, here.moves()
    kinds, habits = decision_kinds(game), habits_of(game)
    tests = [kind.when.node for kind in kinds]
    tests += [(habit.when & habit.do if habit.when else habit.do).node for _, habit in habits.values()]
    rows = values_for_moves(here, player, tests) if tests else [[] for _ in moves]
    of_moves = dict(zip(moves, rows, strict=True))
    follows = {}
    for column, name in enumerate(habits, len(kinds)):
        fits = {move: bool(row[column]) for move, row in of_moves.items()}
        if len(set(fits.values())) > 1:
            follows[name] = fits
    by_kind = {
        move: [kind.name for kind, fits in zip(kinds, row, strict=False) if fits] for move, row in of_moves.items()
    }
    return Sorted(by_kind, follows)
