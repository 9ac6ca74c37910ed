"""Sets a quiz of positions in which the ordinary move loses 3 wins in 100 or more, and marks answers by the judge.

python experiments/quiz.py GAME SEED > quiz.txt
python experiments/quiz.py GAME SEED ANSWERS ...     # each has a line such as "12: stop" for each position
"""

import sys
from itertools import count, islice
from pathlib import Path

import numpy as np

import boardsim as bs
from boardsim.engine.model.registry import find_game

POSITIONS = 40
LEAST_LOSS = 0.03
TAKEN_FROM_A_GAME = 3


def positions(game: str, seed: int):
    found = find_game(game)
    for game_id in count():
        played = bs.replay(game, [found.baseline], players=found.usual_players, seed=seed, game_id=game_id)
        decisions = [pair for pair in zip(played.positions, played.moves, strict=False) if len(pair[0].moves()) > 1]
        shuffled = (decisions[index] for index in np.random.default_rng(game_id).permutation(len(decisions)))
        costly = (here for here, move in shuffled if here.grade(move).low > 0 and here.grade(move).lost >= LEAST_LOSS)
        yield from islice(costly, TAKEN_FROM_A_GAME)


def print_quiz(game: str, quiz: list) -> None:
    words_for = find_game(game).words_for
    for number, here in enumerate(quiz, 1):
        print(f"\nPosition {number}\n{here.seen_by(here.to_move).describe()}\nYour moves:")
        for move in here.moves():
            print(f"  {move}: {words_for(here.view, move.as_record, here.stepper.rules.names)}")


def losses(quiz: list, path: Path) -> np.ndarray:
    answers = dict(line.split(":", 1) for line in path.read_text().splitlines() if ":" in line)
    return 100 * np.array([here.grade(answers[str(number)].strip()).lost for number, here in enumerate(quiz, 1)])


def with_margin(figures: np.ndarray) -> str:
    return f"{figures.mean():.1f} ± {1.96 * figures.std(ddof=1) / len(figures) ** 0.5:.1f}"


if __name__ == "__main__":
    game, seed, *files = sys.argv[1:]
    quiz = list(islice(positions(game, int(seed)), POSITIONS))
    if not files:
        print_quiz(game, quiz)
        sys.exit()
    ordinary = 100 * np.array([here.grade(here.choose(find_game(game).baseline)).lost for here in quiz])
    print(f"The ordinary move loses {with_margin(ordinary)} wins in 100.")
    marked = [losses(quiz, Path(file)) for file in files]
    for file, lost in zip(files, marked, strict=True):
        print(f"{file} loses {with_margin(lost)}, which is {with_margin(lost - marked[0])} more than {files[0]}.")
