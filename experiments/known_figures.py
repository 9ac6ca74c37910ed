"""Sets the simulator, `tune` and `learn` against the exact figures of the solo and the co-operative example."""

import sys
from pathlib import Path

import boardsim as bs

ROOT = Path(__file__).parent.parent
sys.path.append(str(ROOT / "tests"))
import exact_ladder  # noqa: E402
import exact_pig  # noqa: E402

PIG = ROOT / "docs" / "examples" / "pig.py"
LADDER = ROOT / "docs" / "examples" / "ladder.py"
ALONE = {"players": 1, "aim": "fewest turns"}
PIG_GAMES = 100_000
LADDER_GAMES = 1_000_000
SEED = 2


def turns(strategy: object) -> str:
    played = bs.simulate(PIG, strategy, players=1, games=PIG_GAMES, seed=SEED).frame.turns
    return f"{played.mean():.3f} ± {1.96 * played.sem():.3f}"


def wins(strategy: object) -> str:
    (row,) = bs.simulate(LADDER, strategy, games=LADDER_GAMES, seed=SEED).summary().itertuples()
    return f"{row.win_rate:.2%} ± {50 * (row.high - row.low):.2f}"


if __name__ == "__main__":
    pig = [f"{exact_pig.turns_alone():.3f}", turns("holder"), f"{exact_pig.fewest_turns_alone():.3f}"]
    pig += [turns(bs.tune(PIG, "holder(at=5)", **ALONE).best), turns(bs.learn(PIG, games=60_000, **ALONE).best)]
    ladder = [f"{exact_ladder.chance(0.4):.2%}", wins("spacer"), f"{exact_ladder.chance():.2%}"]
    ladder += [wins(bs.tune(LADDER, "spacer").best), wins(bs.learn(LADDER, games=300_000).best)]
    rows = (
        "The baseline, exactly",
        "The baseline, simulated",
        "The best there is, exactly",
        "After `tune`",
        "After `learn`",
    )
    print("| | Pig alone, in turns | Ladder, in wins |\n|---|--:|--:|")
    for cells in zip(rows, pig, ladder, strict=True):
        print(f"| {' | '.join(cells)} |")
