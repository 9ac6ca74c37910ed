"""How strong the players are, on a seed that no training or search used. docs/strong-play.md has the results.

python experiments/strength.py [masters | house_rules | search | others | drag]
"""

import sys
import time
from typing import Any, NamedTuple

import boardsim as bs

SEED = 2
COUNTS = (2, 3, 4, 5)
NO_NIGHTFALL = {"nightfall": False}


class Table(NamedTuple):
    game: str
    strategy: str
    field: str
    players: int
    games: int
    rules: Any = None
    seed: int = SEED

    def rate(self) -> str:
        lineup = [self.strategy, self.field]
        run = bs.simulate(self.game, lineup, players=self.players, games=self.games, rules=self.rules, seed=self.seed)
        row = run.summary().iloc[0]
        return f"{row.win_rate:.1%} ± {50 * (row.high - row.low):.1f}"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def masters() -> None:
    rows = [
        ("yellowstone", "cautious", None, (2000, 4000, 100_000, 4000)),
        ("yellowstone", "cautious", "review", (2000, 4000, 6000, 4000)),
        ("yellowstone", "expert", None, (500, 1200, 20_000, 2000)),
        ("parks", "balanced", None, (1000, 12_000, 1000, 1000)),
        *(("parks", "balanced", rules, (1000,) * 4) for rules in (NO_NIGHTFALL, "rulebook")),
        *(("parks", "expert", rules, (500,) * 4) for rules in (None, NO_NIGHTFALL, "rulebook")),
    ]
    for game, field, rules, games in rows:
        rates = [
            Table(game, "master", field, players, count, rules).rate()
            for players, count in zip(COUNTS, games, strict=True)
        ]
        print_row(game, f"`{field}`", rules or "default", *rates)


def house_rules() -> None:
    """Prints each master's win rate against the baseline, with one option changed."""
    for game, field, option, values, games in (
        ("yellowstone", "cautious", "hand_size", (3, 4, 5, 7, 8), 2000),
        ("yellowstone", "cautious", "end_score", (20, 27, 50, 60), 2000),
        ("parks", "balanced", "token_limit", (8, 14, 20), 600),
    ):
        for value in values:
            rates = [Table(game, "master", field, players, games, {option: value}).rate() for players in COUNTS]
            print_row(game, f"`{option}={value}`", *rates)


def search() -> None:
    """Prints the win rate of a search over each master, and the processor's seconds for a game."""
    for table in (
        Table("yellowstone", "search(base=master)", "cautious", 4, 2400),
        Table("parks", "search(base=master)", "balanced", 3, 600),
    ):
        table._replace(games=1).rate()  # compiles it
        start = time.process_time()
        rate = table.rate()
        seconds = (time.process_time() - start) / table.games
        print_row(table.game, f"`{table.field}`", table.players, rate, f"{seconds:.2f}")


def others() -> None:
    for table in (
        Table("yellowstone", "expert", "cautious", 4, 100_000),
        Table("yellowstone", "expert(run_down=false, memory=false)", "cautious", 4, 20_000),
        Table("parks", "expert", "balanced", 3, 21_000),
        Table("yellowstone", "search(base=cautious, rollouts=24, width=4)", "cautious", 4, 600),
        Table("parks", "search(base=balanced, rollouts=12, width=3)", "balanced", 3, 90),
    ):
        print_row(table.game, f"`{table.strategy}`", f"`{table.field}`", table.players, table._replace(seed=1).rate())


def drag() -> None:
    """Prints how long games among strong players last, and the win rate of one who always draws."""
    for strategy in ("expert", "master"):
        for players in (2, 4):
            run = bs.simulate("yellowstone", strategy, players=players, games=300, seed=SEED)
            hasty = Table(
                "yellowstone", f"habit(do='kind == keep', points=never, base={strategy})", strategy, players, 600
            )
            print_row(
                f"`{strategy}`", players, f"{run.frame.turns.mean():.0f}", f"{run.capped / run.games:.1%}", hasty.rate()
            )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (masters, house_rules, search, others, drag)}
    for name in sys.argv[1:] or parts:
        parts[name]()
