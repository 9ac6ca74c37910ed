"""Learns the weights of Yellowstone's `expert` from its own games, by TD(λ).

    python experiments/train_yellowstone.py [ROUNDS]

Each round plays fresh deals with the current weights, then fits the network to what followed each of its turns. The
first rounds watch a careless `eager` instead, as that is much quicker. Everything is seeded, and the seeds are far
from those that any figure in the docs uses. Floating-point rounding differs between processors, so another machine
gets weights of the same strength, not the same bits.
"""

import os
import sys
import time

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are too small to gain from threads

import numba
import numpy as np

import boardsim as bs
from boardsim.analysis.setting import lineup_match
from boardsim.engine.jit.compiler import compile_function
from boardsim.engine.jit.primitives import call, recast
from boardsim.engine.jit.records import Record, as_array, new
from boardsim.engine.play.workspace import workspace
from boardsim.games.yellowstone import Kind, eager, uniform
from boardsim.games.yellowstone.players.features import FEATURES, describe
from boardsim.games.yellowstone.players.network import FIRST, LEAD, SHAPES, SIZE, WEIGHTS_FILE, ending_of, expert
from boardsim.games.yellowstone.state import LAYOUT

FIRST_SEED = 7_000_000
WATCHING_ROUNDS, ROUNDS = 12, 150
# (players, opponents or None for more of the learner, games a round)
TABLES = [(4, "cautious", 1800), (2, "cautious", 300), (3, "cautious", 400), (5, "cautious", 300), (4, None, 120)]
LAMBDA, BATCH, ROUNDS_REMEMBERED, LEAD_UNIT = 0.7, 1024, 5, 6.0
MOST_STEPS = 1024
VIEW = LAYOUT.view
TURN = np.dtype([("features", FEATURES), ("ending", "i8"), ("seat", "i8")], align=True)
STEPS = workspace(LAYOUT).log(MOST_STEPS)
TURNS = np.dtype([("count", "i8"), ("decisions", "i8"), ("seats", "i8"), ("turns", TURN, MOST_STEPS)], align=True)


@bs.strategy("yellowstone")
def careless(view: Record, move: Record) -> float:
    return eager(view, move) + 0.25 / (uniform(view) + 1e-3) ** 0.6


def extract(log: Record, found: Record) -> None:
    """The ends of the learner's turns, seat by seat."""
    found.count = 0
    for seat in range(5):
        for step in log.steps[: found.decisions * (found.seats >> seat & 1)]:
            if step.state.mover == seat and step.move.kind != Kind.PLACE:
                turn = found.turns[found.count]
                describe(recast(step.state, VIEW), turn.features)
                turn.ending, turn.seat = ending_of(step.move.kind), seat
                found.count += 1


def play(learner: object, seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The learner's turns; each one's final win and lead; and whether it was that seat's last."""
    address, log, found = compile_function(extract, [STEPS, TURNS]), new(STEPS), new(TURNS)
    raw = as_array(found.turns).view(np.uint8).reshape(MOST_STEPS, -1)
    seats_found, parts, finals = as_array(found.turns)["seat"], [], []
    for players, opponent, games in TABLES:
        match = lineup_match("yellowstone", [learner, opponent or learner], players, None, seed)
        for game_id in range(0, games * players, players + 1):  # a fresh deal, and the next seat, each time
            game = match.play_logged(game_id, log)[0]
            if game["decisions"] <= MOST_STEPS:
                found.decisions = game["decisions"]
                found.seats = sum(1 << seat for seat, who in enumerate(game["seating"][:players].tolist()) if who == 0)
                call(address, log, found)
                scores = game["outcome"]["results"]["score"][:players]
                leads = (scores.sum() - players * scores) / (players - 1) / LEAD_UNIT
                seats = seats_found[: found.count]
                parts.append(raw[: len(seats)].copy())
                finals.append(
                    np.stack([game["outcome"]["wins"][seats], leads[seats], np.diff(seats, append=-1) != 0], 1)
                )
    final = np.concatenate(finals)
    return np.concatenate(parts).view(TURN).ravel(), final[:, :2], final[:, 2] > 0


@numba.njit(fastmath=True)
def first_layer(turns: np.ndarray, picks: np.ndarray, weights: np.ndarray) -> np.ndarray:
    units = np.zeros((len(picks), FIRST), np.float32)
    for row, pick in enumerate(picks):
        features = turns[pick].features
        for index in range(features.count):
            source, value, target = weights[features.inputs[index]], features.values[index], units[row]
            for unit in range(FIRST):
                target[unit] += value * source[unit]
    return units


@numba.njit(fastmath=True)
def first_gradient(turns: np.ndarray, picks: np.ndarray, errors: np.ndarray, gradient: np.ndarray) -> None:
    for row, pick in enumerate(picks):
        features = turns[pick].features
        for index in range(features.count):
            target, value, source = gradient[features.inputs[index]], features.values[index], errors[row]
            for unit in range(FIRST):
                target[unit] += value * source[unit]


@numba.njit
def lambda_returns(estimates: np.ndarray, finals: np.ndarray, last: np.ndarray, weight: float) -> np.ndarray:
    targets = finals.astype(np.float32)
    for turn in range(len(last) - 2, -1, -1):
        for head in range(0 if last[turn] else 2):
            targets[turn, head] = (1 - weight) * estimates[turn + 1, head] + weight * targets[turn + 1, head]
    return targets


def layers(flat: np.ndarray) -> list[np.ndarray]:
    ends = np.cumsum([rows * columns for rows, columns in SHAPES])
    return [part.reshape(shape) for part, shape in zip(np.split(flat, ends[:-1]), SHAPES, strict=True)]


class Network:
    """The same network as the expert's, in NumPy, with Adam. `steady` is a running average of the weights."""

    def __init__(self, generator: np.random.Generator) -> None:
        self.weights = np.zeros(SIZE, np.float32)
        for layer, spread in zip(layers(self.weights), (0.06, 0.15, 0.1), strict=True):
            layer[:] = generator.normal(0, spread, layer.shape)
        self.steady, self.momentum, self.variance = self.weights.copy(), 0 * self.weights, 0 * self.weights
        self.updates = 0

    @staticmethod
    def forward(weights: np.ndarray, turns: np.ndarray, picks: np.ndarray) -> tuple[np.ndarray, ...]:
        one, two, three = layers(weights)
        first = np.maximum(first_layer(turns, picks, one), 0)
        second = np.maximum(first @ two[:-1] + two[-1], 0)
        heads = turns["ending"][picks, None] + np.array([0, LEAD])
        estimates = np.take_along_axis(second @ three[:-1] + three[-1], heads, 1)
        estimates[:, 0] = 0.5 + 0.5 * np.tanh(estimates[:, 0] / 2)
        return first, second, heads, estimates

    def learn(self, turns: np.ndarray, picks: np.ndarray, targets: np.ndarray, rate: float) -> None:
        first, second, heads, estimates = self.forward(self.weights, turns, picks)
        gradient = np.zeros(SIZE, np.float32)
        (_, two, three), (for_one, for_two, for_three) = layers(self.weights), layers(gradient)
        errors = np.zeros((len(picks), three.shape[1]), np.float32)
        np.put_along_axis(errors, heads, (estimates - targets) * np.float32([1, 0.25]) / len(picks), 1)
        for_three[:-1], for_three[-1] = second.T @ errors, errors.sum(0)
        errors = errors @ three[:-1].T * (second > 0)
        for_two[:-1], for_two[-1] = first.T @ errors, errors.sum(0)
        first_gradient(turns, picks, errors @ two[:-1].T * (first > 0), for_one)
        self.updates += 1
        step = rate * (1 - 0.999**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        adam(self.weights, gradient, self.momentum, self.variance, step)
        follow(self.steady, self.weights, max(0.004, 1 / self.updates))


@numba.njit(fastmath=True, error_model="numpy")
def adam(weights: np.ndarray, gradient: np.ndarray, momentum: np.ndarray, variance: np.ndarray, rate: float) -> None:
    one, tiny = np.float32(1), np.float32(1e-12)  # `tiny` keeps unused weights clear of slow denormal numbers
    step = np.float32(rate)
    for index in range(len(weights)):
        slope = gradient[index] + tiny
        momentum[index] += np.float32(0.1) * (slope - momentum[index])
        variance[index] += np.float32(0.001) * (slope * slope - variance[index])
        weights[index] *= one - np.float32(0.03) * step
        weights[index] -= step * momentum[index] / (np.sqrt(variance[index]) + np.float32(1e-6))


@numba.njit(fastmath=True)
def follow(steady: np.ndarray, weights: np.ndarray, share: float) -> None:
    averaging = np.float32(share)
    for index in range(len(weights)):
        steady[index] += averaging * (weights[index] - steady[index])


def train(rounds: int) -> None:
    generator = np.random.default_rng(FIRST_SEED)
    network, remembered, started = Network(generator), [], time.perf_counter()
    for number in range(rounds):
        learner = careless if number < WATCHING_ROUNDS else expert(beam=3, noise=0.12, weights=network.steady)
        turns, finals, last = play(learner, FIRST_SEED + number)
        remembered = [*remembered, (turns, finals, last)][-ROUNDS_REMEMBERED:]
        rate = 2e-3 * (1 - 0.93 * number / rounds)
        for turns, finals, last in remembered:
            estimates = network.forward(network.steady, turns, np.arange(len(turns)))[-1]
            targets = lambda_returns(estimates, finals, last, LAMBDA if number > 2 else 0.95)
            for picks in np.array_split(generator.permutation(len(turns)), len(turns) // BATCH):
                network.learn(turns, picks, targets[picks], rate)
        if number % 20 == 19 or number == rounds - 1:
            np.save(WEIGHTS_FILE, network.steady.astype(np.float16))
            lineup = [expert(weights=network.steady), "cautious"]
            run = bs.simulate("yellowstone", lineup, players=4, games=4000, seed=FIRST_SEED - 1, jobs=1)
            print(
                f"round {number + 1}: {run.summary().win_rate[0]:.1%}, {time.perf_counter() - started:.0f} s",
                flush=True,
            )


if __name__ == "__main__":
    train(int(sys.argv[1]) if len(sys.argv) > 1 else ROUNDS)
