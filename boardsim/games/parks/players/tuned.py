"""The strongest PARKS player. experiments/tune_parks.py finds its weights."""

import json
from pathlib import Path

import numpy as np

from boardsim.games.parks.players.worth import Taste, move_worth
from boardsim.games.parks.state import SEASONS
from boardsim.kit import Record, strategy

DRIFTS = ("land", "sky", "wildlife", "step", "campfire", "photo")
NAMES = (*Taste._fields, *(f"{name}_by_the_end" for name in DRIFTS))
WEIGHTS_FILE = Path(__file__).with_name("expert.json")
WEIGHTS = np.array([json.loads(WEIGHTS_FILE.read_text())[name] for name in NAMES])
_TASTES = len(Taste._fields)


@strategy("parks")
def expert(view: Record, move: Record, weights: np.ndarray = WEIGHTS) -> float:
    """Values things as `balanced` does, but with every weight tuned, and some changing as the year goes on."""
    w, drift, late = weights, weights[_TASTES:], (view.season - 1) / (SEASONS - 1)
    taste = Taste(
        land=w[0] + late * drift[0], sky=w[1] + late * drift[1], wildlife=w[2] + late * drift[2], focus=w[3],
        step=w[4] + late * drift[3], campfire=w[5] + late * drift[4], photo=w[6] + late * drift[5], gear=w[7],
        canteen=w[8], reserve=w[9], camp=w[10], year=w[11], visit=w[12], arrival=w[13], leftover=w[14], budget=w[15],
        reach=w[16], camera=w[17], marker=w[18], trade=w[19], instant=w[20], lead=w[21], linger=w[22],
    )  # fmt: skip
    return move_worth(view, move, taste)
