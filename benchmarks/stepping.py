"""What a memory costs a strategy, and how fast Python can step through games."""

from statistics import median

import numpy as np
from speed import PAIRS, Timer, in_turn, on_one_core, spread, timer

import boardsim as bs
from boardsim import kit
from boardsim.games.yellowstone import Kind, cautious


@bs.strategy("yellowstone", memory={"placed": kit.Field(kit.INT)})
def with_memory(view, moves, scores, memory):
    memory.placed += moves[0].kind == Kind.PLACE
    for index in range(len(moves)):
        scores[index] = cautious(view, moves[index]) - 1e-9 * memory.placed


@bs.strategy("yellowstone")
def without(view, moves, scores):
    for index in range(len(moves)):
        scores[index] = cautious(view, moves[index]) - 1e-9 * view.turns


def games(strategy: object) -> Timer:
    return timer(lambda count: bs.simulate("yellowstone", [strategy, "cautious"], players=4, games=count, jobs=1))


def gymnasium_steps(game: str, field: str) -> Timer:
    """With the observation, the mask, a random legal action and the deals."""
    env, generator = bs.env(game, field=field), np.random.default_rng(0)

    def play(steps: int) -> None:
        seen, _ = env.reset(seed=0)
        for draw in generator.random(steps).tolist():
            legal = seen["action_mask"].nonzero()[0]
            seen, _, terminated, truncated, _ = env.step(legal[int(draw * len(legal))])
            if terminated or truncated:
                seen, _ = env.reset()

    return timer(play)


def position_steps(game: str, strategy: str) -> Timer:
    def play(steps: int) -> None:
        here = bs.new_game(game)
        for step in range(steps):
            here = bs.new_game(game, seed=step) if here.is_over else here.play(here.choose(strategy))

    return timer(play)


if __name__ == "__main__":
    with on_one_core():
        _, (ratios,) = in_turn(games(with_memory), games(without))
        print(f"With a memory to without: {spread(ratios)}")
        print("\n| Game | Gymnasium steps/s | `choose` and `play`, a second |\n|---|--:|--:|")
        for game, baseline in (("yellowstone", "cautious"), ("parks", "balanced")):
            timers = gymnasium_steps(game, baseline), position_steps(game, baseline)
            print(f"| {game} | {' | '.join(f'{median(each() for _ in range(PAIRS // 2)):,.0f}' for each in timers)} |")
