"""How strong the experts and `search` are, on seeds that no training used. docs/strong-play.md has the results.

python experiments/strength.py [expert | forgetful | search]
"""

import sys

import numpy as np

import boardsim as bs
from boardsim.games.yellowstone import expert
from boardsim.games.yellowstone.rules.memory import forget_if_empty
from boardsim.games.yellowstone.state import PLACES, state_of
from boardsim.kit import Record


def forget(view: Record) -> None:
    """Let any card that is off the board be in any place. The view is the seat's own copy, so the game is untouched."""
    state = state_of(view)
    off_board = 0
    for place in range(PLACES):
        off_board |= state.maybe[place]
    for place in range(PLACES):
        state.maybe[place] = off_board
        forget_if_empty(state, place)


@bs.strategy("yellowstone")
def forgetful(view: Record, moves: np.ndarray, scores: np.ndarray) -> None:
    """`expert` on the terms of the best published player: it counts no cards, and always draws."""
    forget(view)
    expert(view, moves, scores, run_down=False)


SEED = 1
TABLES = [
    ("yellowstone", "expert", "cautious", 4, 100_000),
    *(("yellowstone", "expert", "cautious", players, 6000) for players in (2, 3, 5)),
    ("yellowstone", forgetful, "cautious", 4, 20_000),
    ("parks", "expert", "balanced", 3, 21_000),
    ("yellowstone", "search(base=cautious, rollouts=24, width=4)", "cautious", 4, 600),
    ("parks", "search(base=balanced, rollouts=12, width=3)", "balanced", 3, 90),
]

if __name__ == "__main__":
    print("| Game | Strategy | Against | Players | Games | Win rate | 95% interval |\n|---|---|---|--:|--:|--:|--:|")
    for game, strategy, field, players, games in TABLES:
        name = strategy if isinstance(strategy, str) else strategy.name
        if name.startswith("".join(sys.argv[1:])):
            row = bs.simulate(game, [strategy, field], players=players, games=games, seed=SEED).summary().iloc[0]
            rates = f"{row.win_rate:.1%} | {row.low:.1%} to {row.high:.1%}"
            print(f"| {game} | `{name}` | `{field}` | {players} | {games:,} | {rates} |", flush=True)
