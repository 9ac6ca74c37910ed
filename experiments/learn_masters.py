"""Learns the weights of a game's `master`.

    python experiments/learn_masters.py GAME

It goes on from the weights of version 0.1.0, which it reads from the repository's history. This script as it was in
that commit makes those from nothing.

Everything is seeded, and the same command goes on after a stop. Processors round differently, so another machine may
get weights of the same strength but not the same bits.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np

import boardsim as bs
from boardsim.players.network import with_more_inputs
from boardsim.players.weight_files import Weights, read_weights, write_weights

START = "1c28ceb"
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
    *tables(None, "expert(beam=2)", {4: 70, 2: 2, 3: 8, 5: 12}),
    *tables(None, "self", {2: 3, 3: 15, 4: 180, 5: 25}),
    *tables("review", "self", {2: 0.5, 3: 2, 4: 6, 5: 2}),
    *each_alone("self", {2: 0.1, 3: 0.3, 4: 1, 5: 0.5}, hand_size=(3, 4, 5, 7, 8)),
    *each_alone("self", {4: 1}, end_score=(20, 60), recycle=("latest",), forced_refill=(True,), max_rounds=(1, 3)),
]
PARKS = [
    *tables(None, "balanced", {3: 650, 2: 50, 4: 50, 5: 30}),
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
# A short last course, mostly at the table that answers are about.
PARKS_AT_THE_USUAL_TABLE = [*tables(None, "balanced", {3: 4000}), *PARKS]


def earlier_weights(game: str, name: str) -> Path:
    """Writes a weight file of the commit `START` into out/."""
    path = Path("out", f"{game}-{name}-{START}.npz")
    path.parent.mkdir(exist_ok=True)
    command = ["git", "show", f"{START}:boardsim/games/{game}/players/{name}.npz"]
    path.write_bytes(subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, check=True).stdout)
    return path


def learned(game: str, name: str, mix: list[dict[str, object]], games: int, teacher: Path | None = None) -> Path:
    out, teacher = Path("out", f"{game}-{name}.npz"), teacher or earlier_weights(game, name)
    print(bs.learn(game, tables=mix, games=games, teacher=teacher, seed=SEED, out=out, save=out.with_suffix("")))
    return out


def rounded(numbers: np.ndarray | None) -> np.ndarray | None:
    """Keeps the upper 16 bits of each weight. That does not show in play, and halves its size in the wheel."""
    return None if numbers is None else ((numbers.view(np.uint32) + 0x8000) & 0xFFFF0000).view(np.float32)


def ship(weights: Weights, path: Path) -> None:
    path.unlink(missing_ok=True)
    arrays = {name: rounded(getattr(weights, name)) for name in ("numbers", "chances", "pruner")}
    write_weights(path, weights._replace(**arrays))


def yellowstone(folder: Path) -> None:
    """Learns both networks.

    The second goes only a quarter of the way from its earlier weights. With more, two or three `master`s stall until
    the turn cap. As their games then teach no chances, those among strong rivals stay as they were.
    """
    ordinary = read_weights(learned("yellowstone", "master", YELLOWSTONE, 2_400_000))
    chances = read_weights(earlier_weights("yellowstone", "master")).chances[1]
    both = np.array([ordinary.chances[0], with_more_inputs(chances, ordinary.inputs)])
    ship(ordinary._replace(chances=both), folder / "master.npz")

    name = "master_among_strong"
    strong = read_weights(learned("yellowstone", name, YELLOWSTONE_AMONG_STRONG, 150_000))
    earlier = with_more_inputs(read_weights(earlier_weights("yellowstone", name)).numbers, strong.inputs)
    ship(strong._replace(numbers=0.75 * earlier + 0.25 * strong.numbers, chances=None), folder / f"{name}.npz")


def parks(folder: Path) -> None:
    """Ships the mean of the weights before and after a last course, which plays better than either."""
    path = learned("parks", "master", PARKS, 320_000)
    first, last = read_weights(path), read_weights(learned("parks", "last", PARKS_AT_THE_USUAL_TABLE, 70_000, path))
    ship(first._replace(numbers=(first.numbers + last.numbers) / 2), folder / "master.npz")


if __name__ == "__main__":
    game = sys.argv[1]
    learn = {"yellowstone": yellowstone, "parks": parks}[game]
    learn(Path(bs.__file__).parent / "games" / game / "players")
