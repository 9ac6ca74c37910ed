"""Finds the weights of PARKS's `expert` by CMA-ES, starting from those of `balanced`.

python experiments/tune_parks.py
"""

import json

import boardsim as bs
from boardsim.games.parks.players.expert import NAMES, WEIGHTS_FILE, expert

SEED = 7_000_000  # far from the seeds that any figure in the docs uses
START = {
    "land": 0.8,
    "sky": 0.4,
    "wildlife": 1.0,
    "focus": 0.3,
    "step": 0.5,
    "campfire": 0.4,
    "photo": 0.0,
    "gear": 1.0,
    "canteen": 0.35,
    "reserve": 0.4,
    "camp": 0.0,
    "year": 1.0,
    "visit": 1.2,
    "arrival": 0.25,
    "leftover": 0.4,
    "budget": 3.5,
    "reach": 0.65,
    "camera": 0.4,
    "marker": 0.4,
    "trade": 0.8,
    "instant": 1.0,
    "lead": 0.0,
    "linger": 0.0,
}

if __name__ == "__main__":
    untuned = expert(weights=[START.get(name, 0.0) for name in NAMES])
    tuning = bs.tune("parks", untuned, field="balanced", generations=50, population=20, games=450, seed=SEED)
    weights = dict(zip(NAMES, tuning.best.values["weights"].tolist(), strict=True))
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n")
    print(tuning)
