"""Follows the advice of every shipped habit question on fresh deals, and sets the result beside the answer's figure.

    python experiments/follow_advice.py [--save DIR] [--answers DIR] [GAME[:QUESTION] ...]

Each answer takes under a minute on two cores. It ends with status 1 if any advice does not hold up.
"""

import argparse
import math
import sys
import time
from pathlib import Path

import boardsim as bs
from boardsim.analysis.questions.lookup import built_in_questions, find_question
from boardsim.engine.model.game import Game
from boardsim.engine.model.registry import find_game
from boardsim.experiment.statistics.intervals import errors_for
from boardsim.experiment.storage.saved_tasks import kept_in
from boardsim.findings.question import DesignSubject, PairSubject, Question

FRESH_SEED = 2026


def habit_questions(asked: list[str]) -> list[tuple[Game, Question]]:
    """Returns the questions that words such as `parks` or `yellowstone:stack` name, but for those about design."""
    found = []
    for word in asked:
        game_name, _, question_name = word.partition(":")
        game = find_game(game_name)
        for name in [question_name] if question_name else built_in_questions(game):
            question = find_question(game, name)
            if not isinstance(question.subject, DesignSubject):
                found.append((game, question))
    return found


def figure(difference: float, margin: float) -> str:
    return f"{100 * difference:+.1f} ± {100 * margin:.1f}"


def check(game: Game, question: Question, arguments: argparse.Namespace, checks: int) -> bool:
    """Answers a question, follows its advice, and prints a row. Says whether the advice holds up."""
    started = time.perf_counter()
    with kept_in(arguments.save):
        answer = bs.ask(game, question.name)
    seconds = time.perf_counter() - started
    if arguments.answers:
        arguments.answers.mkdir(parents=True, exist_ok=True)
        (arguments.answers / f"{game.name}-{question.name}.txt").write_text(f"{answer}\n", encoding="utf-8")

    subject = question.subject
    base = subject.without if isinstance(subject, PairSubject) else subject.base
    is_new = str(answer.best) != str(base)
    games = game.budget if is_new else game.usual_players
    fresh = bs.compare(game, answer.best, base, field=question.field, games=games, seed=FRESH_SEED)
    if is_new:
        promised = answer.difference
        margin = (answer.high - answer.low) / 2
        fresh_margin = (fresh.high - fresh.low) / 2
    else:  # advice to change nothing must gain exactly nothing
        promised = margin = fresh_margin = 0.0
    # The margins are widened so that all of the checks hold at once.
    allowed = math.hypot(margin, fresh_margin) * errors_for(checks) / errors_for(1)
    holds = abs(fresh.difference - promised) <= allowed + 1e-9 and fresh.verdict != "worse"
    print(
        f"{game.name + ' ' + question.name:32} {answer.outcome or answer.verdict:14} "
        f"{figure(answer.difference, margin):>12} {figure(fresh.difference, fresh_margin):>12} "
        f"{fresh.a_win_rate:6.1%} {seconds:7.0f}{'' if holds else '  DOES NOT HOLD'}",
        flush=True,
    )
    return holds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("asked", nargs="*", default=["yellowstone", "parks"])
    parser.add_argument("--save", help="a folder from which a second run resumes")
    parser.add_argument("--answers", type=Path, help="a folder to write each answer's text to")
    arguments = parser.parse_args()
    questions = habit_questions(arguments.asked)
    print(f"{'question':32} {'outcome':14} {'answer':>12} {'followed':>12} {'wins':>6} {'seconds':>7}")
    held = [check(game, question, arguments, len(questions)) for game, question in questions]
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
