"""Learns the weights of a game's `master`.

    python experiments/learn_masters.py GAME [GAMES]

Everything is seeded, and the same command goes on after a stop. Processors round differently, so another machine may
get weights of the same strength but not the same bits.
"""

import shutil
import sys
from pathlib import Path

import boardsim as bs

SEED = 1


def tables(rules: object, field: str, shares: dict[int, float]) -> list[dict[str, object]]:
    """`shares` has each player count's weight among the games."""
    return [{"players": players, "rules": rules, "field": field, "share": share} for players, share in shares.items()]


# Strong tables of Yellowstone last up to ten times as long as others, so a few of their games go a long way.
YELLOWSTONE = [
    *tables(None, "cautious", {4: 2300, 2: 80, 3: 280, 5: 280}),
    *tables(None, "self", {2: 7, 3: 14, 4: 30, 5: 30}),
    *tables(None, "expert(beam=2)", {2: 3, 3: 9, 4: 16, 5: 20}),
    *tables(None, "eager", {3: 30, 4: 60}),
    *tables(None, "recycler", {2: 10, 4: 60}),
    *tables("review", "cautious", {2: 30, 3: 60, 4: 700, 5: 60}),
    *tables("review", "self", {3: 10, 4: 20}),
    *tables({"recycle": "off"}, "cautious", {4: 100}),
    *tables({"recycle": "latest"}, "cautious", {4: 40}),
    *tables({"forced_refill": True}, "cautious", {4: 100}),
    *tables({"overflow": "forced"}, "cautious", {4: 60}),
]
PARKS = [
    *tables(None, "balanced", {3: 240, 2: 40, 4: 40, 5: 20}),
    *tables(None, "expert", {2: 40, 3: 90, 4: 60, 5: 60}),
    *tables(None, "self", {2: 30, 3: 80, 4: 30, 5: 20}),
    *tables({"nightfall": False}, "expert", {2: 30, 3: 50, 4: 40, 5: 40}),
    *tables({"nightfall": False}, "self", {2: 10, 3: 20, 4: 10, 5: 10}),
    *tables("rulebook", "expert", {2: 20, 3: 30, 4: 20, 5: 20}),
    *tables("rulebook", "self", {3: 10, 5: 5}),
]
COURSES = {"yellowstone": (YELLOWSTONE, 2_000_000), "parks": (PARKS, 500_000)}

if __name__ == "__main__":
    game = sys.argv[1]
    mix, games = COURSES[game]
    games = int(sys.argv[2]) if len(sys.argv) > 2 else games
    out = Path("out", f"{game}-master.npz")
    print(bs.learn(game, tables=mix, games=games, teacher="expert", seed=SEED, out=out))
    shutil.copy(out, Path(bs.__file__).parent / "games" / game / "players" / "master.npz")
