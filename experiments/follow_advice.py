"""Follows the advice of every shipped habit question on fresh deals, and sets the result beside the answer's figure.

    python experiments/follow_advice.py [--save DIR] [--answers DIR] [GAME[:QUESTION] ...]

Each answer takes about a minute on two cores. It ends with status 1 if any advice does not hold up.
"""

import argparse
import math
import sys
import time
from pathlib import Path

import boardsim as bs
from boardsim.analysis.questions.lookup import built_in_questions, find_question
from boardsim.analysis.questions.question import DesignSubject, PairSubject
from boardsim.engine.model.registry import find_game
from boardsim.experiment.statistics.intervals import errors_for
from boardsim.experiment.storage.saved_tasks import kept_in

FRESH_SEED = 2026


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("asked", nargs="*", default=["yellowstone", "parks"])
    parser.add_argument("--save", help="a folder from which a second run resumes")
    parser.add_argument("--answers", type=Path, help="a folder to write each answer's text to")
    arguments = parser.parse_args()
    questions = [
        (game, question)
        for game_name, _, name in (each.partition(":") for each in arguments.asked)
        for game in [find_game(game_name)]
        for question in (find_question(game, each) for each in ([name] if name else built_in_questions(game)))
        if not isinstance(question.subject, DesignSubject)
    ]
    print(f"{'question':32} {'outcome':14} {'answer':>12} {'followed':>12} {'wins':>6} {'seconds':>7}")
    faults = 0
    for game, question in questions:
        started, subject = time.perf_counter(), question.subject
        with kept_in(arguments.save):
            answer = bs.ask(game, question.name)
        seconds = time.perf_counter() - started
        if arguments.answers:
            arguments.answers.mkdir(parents=True, exist_ok=True)
            (arguments.answers / f"{game.name}-{question.name}.txt").write_text(f"{answer}\n", encoding="utf-8")
        base = subject.without if isinstance(subject, PairSubject) else subject.base
        is_new = str(answer.best) != str(base)
        games = game.budget if is_new else game.usual_players
        fresh = bs.compare(game, answer.best, base, field=question.field, games=games, seed=FRESH_SEED)
        margins = [(each.high - each.low) / 2 * is_new for each in (answer, fresh)]
        # These are widened so that all of the checks hold at once.
        allowed = math.hypot(*margins) * errors_for(len(questions)) / errors_for(1)
        holds = abs(fresh.difference - answer.difference * is_new) <= allowed + 1e-9 and fresh.verdict != "worse"
        faults += not holds
        figures = [
            f"{100 * each.difference:+.1f} ± {100 * margin:.1f}"
            for each, margin in zip((answer, fresh), margins, strict=True)
        ]
        print(
            f"{game.name + ' ' + question.name:32} {answer.outcome or answer.verdict:14} {figures[0]:>12} "
            f"{figures[1]:>12} {fresh.a_win_rate:6.1%} {seconds:7.0f}{'' if holds else '  DOES NOT HOLD'}",
            flush=True,
        )
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
