"""Scores networks on fixed positions, in which every move has been played out. docs/learning.md has the results.

    python experiments/yardstick.py GAME [WEIGHTS.npz ...]   scores `master`, and any weight files
    python experiments/yardstick.py GAME --make              plays the set out anew, by `master`

Nothing is trained on these positions. Each move has two figures, from separate games, so that their luck can be taken
out of a score. One picks the best move and the other says what it is worth, and two errors are multiplied.
"""

import json
import sys
from pathlib import Path

import numpy as np

import boardsim as bs
from boardsim.analysis.positions.judge.judge import judge_for
from boardsim.analysis.positions.judge.rollouts import TO_THE_END, Knowledge
from boardsim.analysis.positions.position import Position
from boardsim.compiler.records import as_bytes
from boardsim.experiment.setting import Setting

FOLDER = Path(__file__).with_name("yardstick")
FIRST_SEED = 9000
GAMES = 800  # for each move
PLAY = {"ordinary": 40, "careless": 30, "strong": 30}  # how seat 1 got to a position, and how many there are of each
CARELESS = 0.15  # the share of seat 1's moves that are then made at random


def drawn_position(game: str, play: str, seed: int) -> tuple[list[str], Position]:
    """Plays a game against the baseline, and returns one of seat 1's decisions with the moves that led to it."""
    baseline, lots = Setting.of(game, None, None, 0).game.baseline, np.random.default_rng(seed)
    here, moves, decisions = bs.new_game(game, seed=seed), [], []
    while not here.is_over:
        move = here.choose("master" if play == "strong" and here.to_move == 1 else baseline)
        if here.to_move == 1 and len(here.moves()) > 1:
            decisions.append((list(moves), here))
            if play == "careless" and lots.random() < CARELESS:
                move = here.moves()[lots.integers(len(here.moves()))]
        moves.append(str(move))
        here = here.play(move)
    return decisions[lots.integers(len(decisions))]


def make(game: str) -> None:
    setting = Setting.of(game, None, None, FIRST_SEED)
    judge, rows = judge_for(setting, setting.field(None)), []
    kinds = [play for play, count in PLAY.items() for _ in range(count)]
    for seed, play in enumerate(kinds, FIRST_SEED):
        moves, here = drawn_position(game, play, seed)
        known = Knowledge(here.stepper.conceal(here.state), here.memory_of(judge.company.player))
        wins = judge.rollouts.play(known, [as_bytes(move.as_record) for move in here.moves()], range(GAMES), TO_THE_END)
        halves = wins["merit"].reshape(2, GAMES // 2, -1).mean(axis=1).round(4).T.tolist()
        by_move = dict(zip(map(str, here.moves()), halves, strict=True))
        rows.append({"play": play, "seed": seed, "moves": ",".join(moves), "wins": by_move})
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / f"{game}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


def positions(game: str) -> list[tuple[str, Position, np.ndarray]]:
    """Returns each position with its kind of play, and a row of two win rates for each of its moves."""
    found = []
    for row in map(json.loads, (FOLDER / f"{game}.jsonl").read_text().splitlines()):
        here = bs.new_game(game, seed=row["seed"])
        for move in filter(None, row["moves"].split(",")):
            here = here.play(move)
        found.append((row["play"], here, np.array([row["wins"][str(move)] for move in here.moves()])))
    return found


def loss_and_squared_error(here: Position, wins: np.ndarray, network: str) -> tuple[float, float]:
    """Returns what a network's choice loses, and the mean square of its error in the difference between two moves."""
    chosen = here.moves().index(here.choose(network))
    loss = np.mean([wins[wins[:, half].argmax(), 1 - half] - wins[chosen, 1 - half] for half in (0, 1)])
    chances = here.chances(network=None if network == "master" else network)
    errors = np.array([chances[move] for move in here.moves()])[:, None] - wins
    return float(loss), 2 * float(np.cov(errors.T)[0, 1])


def score(game: str, networks: list[str]) -> None:
    played_out = positions(game)
    kinds = np.array([play for play, _, _ in played_out])
    for network in networks:
        losses, squares = np.array([loss_and_squared_error(here, wins, network) for _, here, wins in played_out]).T
        lost = f"{100 * losses.mean():.2f} ± {196 * losses.std() / len(losses) ** 0.5:.2f}"
        errors = [f"{100 * max(squares[kinds == play].mean(), 0) ** 0.5:.1f}" for play in PLAY]
        print(f"| {game} | `{Path(network).name}` | {lost} | {' | '.join(errors)} |", flush=True)


if __name__ == "__main__":
    if sys.argv[2:] == ["--make"]:
        make(sys.argv[1])
    else:
        score(sys.argv[1], ["master", *sys.argv[2:]])
