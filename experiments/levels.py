"""Measures the browser's levels of opponent, and writes the file that a game ships of them.

python experiments/levels.py GAME
"""

import sys
from pathlib import Path

import numpy as np

import boardsim as bs
from boardsim.analysis.coaching.judged import judged_decisions
from boardsim.analysis.coaching.opponents import LEVELS, Level, player_at, shortfall_of
from boardsim.analysis.coaching.records import GameRecord, PlayedGame
from boardsim.analysis.coaching.themes import themes_of
from boardsim.analysis.coaching.weaknesses import costs_by_game
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.engine.model.registry import find_game

SEED = 3
NOISE = {"yellowstone": (1.6, 0.62), "parks": (0.75, 0.35)}  # for the beginner, and for the skilled player
GAMES = 1200  # for each win rate
SLOW_GAMES = 400  # likewise, for the level that searches
COMPARED = 24  # games, in which its moves are set beside those of the strongest strategy
REVIEWED = {"yellowstone": 10, "parks": 5}


def levels_for(game) -> list[Level]:
    much, little = NOISE[game.name]
    return [
        Level(name="beginner", title="Beginner", about="Has the right ideas, and often slips.", noise=much),
        Level(name=game.baseline, title="Ordinary", about="Plays sensibly, but does not plan ahead."),
        Level(name="skilled", title="Skilled", about="Plans well, and makes mostly small mistakes.", noise=little),
        Level(name=game.expert, title="Master", about="Seldom makes a mistake."),
        Level(name=f"search(base={game.expert})", title="Champion", about="The strongest. It thinks before it moves."),
    ]


def played_by(game, player, seed: int) -> PlayedGame:
    """Returns a game at the usual table, in which `player` has the person's seat."""
    players = game.usual_players
    facts = {"game": game.name, "rules_version": game.version, "rules": {}, "players": players, "started": str(seed)}
    played = PlayedGame(
        game, GameRecord(**facts, seed=seed, seat=1 + seed % players, opponents=game.baseline, moves=[]), ""
    )
    while not played.is_over:
        played.play(played.now.choose(player if played.is_own_turn else game.baseline))
    return played


def shortfall(game, player) -> tuple[float, float]:
    means = []
    for seed in range(COMPARED):
        played = played_by(game, player, seed)
        means.append(
            np.mean([shortfall_of(here, played.moves[number]) for number, here in played.own_decisions().items()])
        )
    return round(float(np.mean(means)), 3), round(float(np.std(means, ddof=1)), 3)


def measure(game, level: Level) -> None:
    player = player_at(game, level)
    is_slow = level.name.startswith("search")
    for players in game.player_counts:
        games = SLOW_GAMES if is_slow else GAMES
        compared = bs.compare(game, player, game.baseline, players=players, games=games, seed=SEED)
        level.wins[players] = round(compared.difference + 1 / players, 2)
        everyone = game.expert if is_slow else player
        turns = bs.simulate(game, [everyone], players=players, games=100, seed=SEED).frame.turns
        level.turns[players] = tuple(int(round(turns.quantile(share), -1)) for share in (0.05, 0.95))
    if not is_slow:
        level.shortfall = shortfall(game, player)
        games = [judged_decisions(played_by(game, player, seed), lambda _: None) for seed in range(REVIEWED[game.name])]
        costs = {key: round(float(np.mean(costs_by_game(games, theme))), 3) for key, theme in themes_of(game).items()}
        level.theme_costs = {key: cost for key, cost in costs.items() if cost}


if __name__ == "__main__":
    game = find_game(sys.argv[1])
    levels = levels_for(game)
    with cache_scope():
        for level in levels:
            measure(game, level)
            print(level.title, level.wins, level.turns, level.shortfall, flush=True)
    Path(game.levels).write_bytes(LEVELS.dump_json(levels, indent=1) + b"\n")
