"""Finds the cards that ship with the games, one for each player count. Their `say` is then worded by hand.

python experiments/find_playbooks.py GAME [PLAYERS ...]
"""

import shutil
import sys
import time
from pathlib import Path
from typing import NamedTuple

import boardsim as bs

SEED = 1


class Search(NamedTuple):
    start: Path | None = None
    games: int | None = None


def shipped(game: str, players: int) -> Path:
    return Path(bs.__file__).parent / "games" / game / "playbooks" / f"{players}-players.toml"


CHECKLIST = Path(__file__).with_name("first_checklist.toml")
SEARCHES = {
    "yellowstone": {
        4: Search(CHECKLIST),
        3: Search(CHECKLIST, 10_000),
        2: Search(None, 3000),
        5: Search(CHECKLIST, 20_000),
    },
    "parks": {3: Search(), **dict.fromkeys((2, 4, 5), Search(shipped("parks", 3), 1500))},
}

if __name__ == "__main__":
    game = sys.argv[1]
    for players in map(int, sys.argv[2:] or SEARCHES[game]):
        start, games = SEARCHES[game][players]
        began = time.perf_counter()
        out = Path("out", f"{game}-{players}-players.toml")
        print(bs.playbook(game, players=players, start=start, games=games, seed=SEED, out=out))
        print(f"That took {(time.perf_counter() - began) / 60:.1f} minutes.\n", flush=True)
        shutil.copy(out, shipped(game, players))
