"""Learns the weights of a game's `master`.

    python experiments/learn_masters.py GAME

Everything is seeded, and the same command goes on after a stop. Processors round differently, so another machine may
get weights of the same strength but not the same bits.
"""

import shutil
import sys
from pathlib import Path

import numpy as np

import boardsim as bs
from boardsim.players.weight_files import read_weights, write_weights

SEED = 1


def tables(rules: object, field: str, shares: dict[int, float]) -> list[dict[str, object]]:
    """Returns a table for each player count. `shares` has each player count's weight among the games."""
    return [{"players": players, "rules": rules, "field": field, "share": share} for players, share in shares.items()]


def each_alone(field: str, shares: dict[int, float], **options: tuple[object, ...]) -> list[dict[str, object]]:
    """Returns tables that change one option at a time, to each of its values."""
    changes = [{option: value} for option, values in options.items() for value in values]
    return [table for change in changes for table in tables(change, field, shares)]


# Yellowstone has a network for each kind of company. One that learns both comes to like whatever makes a position look
# like one among weak rivals, and plays worse in both.
YELLOWSTONE = [
    *tables(None, "cautious", {4: 3800, 2: 25, 3: 110, 5: 130}),
    *tables(None, "eager", {3: 10, 4: 30}),
    *tables("review", "cautious", {2: 6, 3: 20, 4: 160, 5: 20}),
    *each_alone("cautious", {2: 1.5, 3: 4, 4: 20, 5: 5}, hand_size=(3, 4, 5, 7, 8)),
    *each_alone("cautious", {3: 2, 4: 12}, end_score=(20, 25, 45, 60), recycle=("off", "latest")),
    *each_alone("cautious", {2: 3, 3: 6, 4: 25}, forced_refill=(True,)),
    *each_alone("cautious", {4: 12}, overflow=("forced",), window=("center",), color_columns=("many",)),
    *each_alone("cautious", {4: 8}, max_rounds=(1, 2, 3), finish_draw=(True,), score_floor=(False,)),
    *each_alone("cautious", {4: 4}, start_score=(0, 10), eighth_bonus=(0, 2), ninth_bonus=(0, 5)),
]
# Strong tables last up to ten times as long as others, so a few of their games go a long way.
YELLOWSTONE_AMONG_STRONG = [
    *tables(None, "expert(beam=2)", {4: 200, 2: 2, 3: 10, 5: 20}),
    *tables(None, "self", {2: 3, 3: 10, 4: 100, 5: 20}),
    *tables("review", "self", {2: 0.5, 3: 2, 4: 6, 5: 2}),
    *each_alone("self", {2: 0.1, 3: 0.3, 4: 1, 5: 0.5}, hand_size=(3, 4, 5, 7, 8)),
    *each_alone("self", {4: 1}, end_score=(20, 60), recycle=("latest",), forced_refill=(True,), max_rounds=(1, 3)),
]
PARKS = [
    *tables(None, "balanced", {3: 420, 2: 50, 4: 50, 5: 30}),
    *tables(None, "expert", {2: 20, 3: 50, 4: 30, 5: 30}),
    *tables(None, "self", {2: 15, 3: 40, 4: 15, 5: 10}),
    *tables({"nightfall": False}, "balanced", {2: 20, 3: 50, 4: 20, 5: 20}),
    *tables({"nightfall": False}, "expert", {2: 10, 3: 20, 4: 10, 5: 10}),
    *tables({"nightfall": False}, "self", {2: 5, 3: 10, 4: 5, 5: 3}),
    *tables("rulebook", "balanced", {2: 10, 3: 30, 4: 10, 5: 10}),
    *tables("rulebook", "expert", {3: 15, 5: 5}),
    *tables("rulebook", "self", {3: 8}),
    *each_alone("balanced", {3: 12}, token_limit=(8, 10, 16, 20), wildlife_pays_two=(False,)),
    *each_alone("balanced", {3: 4}, opening_advanced_site=(True,), lodge=("up_to_two", "twice")),
    *each_alone("balanced", {3: 4}, wildlife_camp_trades=(2, 3), limited_supply=(False,)),
    *each_alone("balanced", {5: 4}, sixth_campsite=("extra",)),
]


def learned(game: str, name: str, mix: list[dict[str, object]], games: int, teacher: str | Path) -> Path:
    out = Path("out", f"{name}.npz")
    print(bs.learn(game, tables=mix, games=games, teacher=teacher, seed=SEED, out=out, save=Path("out", name)))
    return out


def yellowstone(folder: Path) -> None:
    """Learns both networks. master.npz gets the first's judge for ordinary rivals, and the second's for strong ones."""
    first = learned("yellowstone", "yellowstone-master", YELLOWSTONE, 4_500_000, "expert")
    second = learned("yellowstone", "yellowstone-among-strong", YELLOWSTONE_AMONG_STRONG, 400_000, first)
    ordinary, strong = read_weights(first), read_weights(second)
    write_weights(folder / "master.npz", ordinary._replace(chances=np.array([ordinary.chances[0], strong.chances[1]])))
    write_weights(folder / "master_among_strong.npz", strong._replace(chances=None))


def parks(folder: Path) -> None:
    shutil.copy(learned("parks", "parks-master", PARKS, 700_000, "expert"), folder / "master.npz")


if __name__ == "__main__":
    game = sys.argv[1]
    learn = {"yellowstone": yellowstone, "parks": parks}[game]
    learn(Path(bs.__file__).parent / "games" / game / "players")
