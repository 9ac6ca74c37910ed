"""Games a second on one core, through `simulate`, frame included."""

import time

import boardsim as bs


def games_per_second(game: str, strategy: str, games: int) -> float:
    started = time.perf_counter()
    len(bs.simulate(game, strategy, games=games, jobs=1).frame)
    return games / (time.perf_counter() - started)


if __name__ == "__main__":
    games_per_second("yellowstone", "cautious", 10)
    print(f"yellowstone, four cautious: {games_per_second('yellowstone', 'cautious', 100_000):,.0f} games a second")
