"""Finds the playbooks that ship with the games, one for each player count.

python experiments/find_playbooks.py GAME [PLAYERS ...]
"""

import sys
from pathlib import Path

import boardsim as bs

SEED = 1
# For each estimate, where it is not the default. With four players, a line is worth so little that it takes more.
GAMES = {"yellowstone": {2: 60_000, 3: 60_000, 4: 180_000, 5: 30_000}, "parks": {2: 4000, 4: 2500, 5: 2000}}

if __name__ == "__main__":
    game = sys.argv[1]
    folder = Path(bs.__file__).parent / "games" / game / "playbooks"
    folder.mkdir(exist_ok=True)
    for players in map(int, sys.argv[2:] or "2345"):
        games, out = GAMES[game].get(players), folder / f"{players}-players.toml"
        print(bs.playbook(game, players=players, games=games, seed=SEED, out=out), flush=True)
