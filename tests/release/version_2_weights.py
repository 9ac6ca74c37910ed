"""Weight files for the inputs of version 2, as release 1c28ceb wrote them. Their numbers are made up, to save room."""

import json

import numpy as np

import boardsim as bs

INPUTS = {"yellowstone": 6197, "parks": 2936}
BASELINES = {"yellowstone": "cautious", "parks": "balanced"}


def scores(game, folder):
    """Returns such a file's mean score for the moves of some positions."""
    size = INPUTS[game] * 64 + 65 * 32 + 33 * 8
    weights = (np.arange(size) * 7919 % 1009 / 2500 - 0.2).astype(np.float32)
    about = {"game": game, "rules": [{}], "players": [], "inputs": INPUTS[game], "encoding": 2, "points": 1.0}
    about = np.frombuffer(json.dumps(about).encode(), np.uint8)
    np.savez(folder / "old.npz", format=np.array(1), about=about, weights=weights, scales=np.zeros((0, 4)))
    positions = bs.replay(game, BASELINES[game]).positions[:-1:12]
    return [round(float(np.mean(list(here.scores(folder / "old.npz").values()))), 4) for here in positions]
