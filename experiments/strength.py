"""How strong the experts and `search` are, on seeds that no training used. docs/strong-play.md has the results.

python experiments/strength.py [expert | search]
"""

import sys

import boardsim as bs

SEED = 1
TABLES = [
    ("yellowstone", "expert", "cautious", 4, 100_000),
    *(("yellowstone", "expert", "cautious", players, 6000) for players in (2, 3, 5)),
    ("yellowstone", "expert(run_down=false, memory=false)", "cautious", 4, 20_000),
    ("parks", "expert", "balanced", 3, 21_000),
    ("yellowstone", "search(base=cautious, rollouts=24, width=4)", "cautious", 4, 600),
    ("parks", "search(base=balanced, rollouts=12, width=3)", "balanced", 3, 90),
]

if __name__ == "__main__":
    print("| Game | Strategy | Against | Players | Games | Win rate | 95% interval |\n|---|---|---|--:|--:|--:|--:|")
    for game, strategy, field, players, games in TABLES:
        if strategy.startswith("".join(sys.argv[1:])):
            row = bs.simulate(game, [strategy, field], players=players, games=games, seed=SEED).summary().iloc[0]
            rates = f"{row.win_rate:.1%} | {row.low:.1%} to {row.high:.1%}"
            print(f"| {game} | `{strategy}` | `{field}` | {players} | {games:,} | {rates} |", flush=True)
