"""Gives `master` one flaw at a time, and sees whether the review of ten games puts that first.

python experiments/planted_flaws.py GAME [FLAW ...]
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from levels import played_by

import boardsim as bs
from boardsim.analysis.coaching.themes import habits_of
from boardsim.engine.model.registry import find_game
from boardsim.habits.lines import ALWAYS, NEVER
from boardsim.habits.playbook import Playbook
from boardsim.players.strategy_strings import find_player

GAMES = 10
FIRST_SEED = 1000
FLAWS = {
    "yellowstone": {"playing a second card": NEVER, "dumping": ALWAYS, "keeping 4s": ALWAYS},
    "parks": {"blocking": ALWAYS, "camping": NEVER, "reserving early": ALWAYS},
}

if __name__ == "__main__":
    game = find_game(sys.argv[1])
    master = find_player(game, "master")
    for flaw in sys.argv[2:] or [*FLAWS[game.name], "none"]:
        bot = master
        if flaw != "none":
            bot = Playbook(master, [replace(habits_of(game)[flaw].habit, points=FLAWS[game.name][flaw])])
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f"{seed}.json") for seed in range(FIRST_SEED, FIRST_SEED + GAMES)]
            for path in paths:
                played_by(game, bot, int(path.stem)).record.write(path)
            print(f"\nFlaw: {flaw}\n{bs.review(paths)}", flush=True)
