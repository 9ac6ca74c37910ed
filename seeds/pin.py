"""Plays the pinned seeds. `python seeds/pin.py` rewrites their outcomes; the tests compare with them."""

import hashlib
import json
from pathlib import Path
from typing import Any

import boardsim as bs

GAMES = 200


def outcome(game: str, case: dict[str, Any]) -> dict[str, Any]:
    """A hash of many games, to show that behavior changed, and a playthrough, to show in a diff where."""
    setting = {name: case[name] for name in ("players", "seed", "rules")}
    frame = bs.simulate(game, case["strategies"], games=GAMES, **setting).frame
    rows = frame[["game_id", "seat", "strategy", "score", "win", "turns"]].to_csv(index=False, lineterminator="\n")
    first = bs.replay(game, case["strategies"], **setting)
    moves = [str(move) for move in first.moves]
    return {
        "hash": hashlib.sha256(rows.encode()).hexdigest()[:16],
        "first_scores": first.frame.score.tolist(),
        "first_moves": [", ".join(moves[start : start + 10]) for start in range(0, len(moves), 10)],
    }


if __name__ == "__main__":
    for path in sorted(Path(__file__).parent.glob("*.json")):
        cases = [case | {"outcome": outcome(path.stem, case)} for case in json.loads(path.read_text())]
        path.write_text(json.dumps(cases, indent=1) + "\n")
