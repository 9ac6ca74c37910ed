"""`expert`: a yardstick, whose play never changes. experiments/tune_parks.py found its weights."""

import json
from enum import IntEnum
from pathlib import Path
from typing import Any, cast

import numpy as np

from boardsim.games.parks.players.valuation import Valuation, value_moves
from boardsim.games.parks.records import Move, View
from boardsim.games.parks.state import SEASONS
from boardsim.kit import Records, strategy

# The weights that change from the first season to the last, each by a second weight of its own.
DRIFTS = ("land", "sky", "wildlife", "step", "campfire", "photo")
NAMES = (*Valuation._fields, *(f"{name}_by_the_end" for name in DRIFTS))
WEIGHTS_FILE = Path(__file__).with_name("expert.json")
WEIGHTS = np.array([json.loads(WEIGHTS_FILE.read_text())[name] for name in NAMES])
# Where each name is among the weights. The members are constants to the compiler, but unknown to a type checker.
_AT = cast(Any, IntEnum("_AT", NAMES, start=0))


@strategy("parks", independent=True)
def expert(view: View, moves: Records[Move], scores: np.ndarray, weights: np.ndarray = WEIGHTS) -> None:
    """Values things as `balanced` does, but with every weight tuned, and some changing as the year goes on."""
    late = (view.season - 1) / (SEASONS - 1)
    valuation = Valuation(
        land=weights[_AT.land] + late * weights[_AT.land_by_the_end],
        sky=weights[_AT.sky] + late * weights[_AT.sky_by_the_end],
        wildlife=weights[_AT.wildlife] + late * weights[_AT.wildlife_by_the_end],
        focus=weights[_AT.focus],
        step=weights[_AT.step] + late * weights[_AT.step_by_the_end],
        campfire=weights[_AT.campfire] + late * weights[_AT.campfire_by_the_end],
        photo=weights[_AT.photo] + late * weights[_AT.photo_by_the_end],
        gear=weights[_AT.gear],
        canteen=weights[_AT.canteen],
        reserve=weights[_AT.reserve],
        camp=weights[_AT.camp],
        year=weights[_AT.year],
        visit=weights[_AT.visit],
        arrival=weights[_AT.arrival],
        leftover=weights[_AT.leftover],
        budget=weights[_AT.budget],
        reach=weights[_AT.reach],
        camera=weights[_AT.camera],
        marker=weights[_AT.marker],
        trade=weights[_AT.trade],
        instant=weights[_AT.instant],
        lead=weights[_AT.lead],
        linger=weights[_AT.linger],
    )
    value_moves(view, moves, scores, valuation)
