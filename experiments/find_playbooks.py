"""Finds the playbooks that ship with the games, one for each player count.

python experiments/find_playbooks.py GAME [PLAYERS ...]
"""

import sys
from pathlib import Path

import boardsim as bs

SEED = 1

if __name__ == "__main__":
    game = sys.argv[1]
    folder = Path(bs.__file__).parent / "games" / game / "playbooks"
    folder.mkdir(exist_ok=True)
    for players in map(int, sys.argv[2:] or "2345"):
        print(bs.playbook(game, players=players, seed=SEED, out=folder / f"{players}-players.toml"), flush=True)
