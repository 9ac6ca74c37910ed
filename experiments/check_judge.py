"""Sets the judge against long runs of whole games. docs/judge.md has the results.

python experiments/check_judge.py [margins | openings | reasons] [GAME] [SEED]
"""

import sys
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

import boardsim as bs
from boardsim.analysis.positions.judge.judge import judge_for
from boardsim.analysis.positions.judge.judgment import Judgment
from boardsim.analysis.positions.judge.rollouts import TO_THE_END
from boardsim.analysis.positions.move import Move
from boardsim.analysis.positions.position import Position
from boardsim.experiment.setting import Setting

POSITIONS = 100
TRUE_GAMES = 3000  # for each move, which measures a loss to about 1 win in 100
MISTAKES = 30
CARELESS = 0.1  # the share of the person's moves that are made at random, for `reasons`
OTHER_TABLES = {  # the players, the rivals and the rules. The last of each has rules that its master never learned.
    "yellowstone": [(2, "cautious", {"recycle": "off"}), (3, "expert", {}), (5, "eager", {"end_score": 90})],
    "parks": [(3, "expert", {}), (5, "sprinter", {}), (2, "expert", {"token_limit": 6, "nightfall": False})],
}


def true_wins(judgment: Judgment, *moves: Move) -> np.ndarray:
    """Returns the share of whole games that each move wins, in other worlds than the judge has seen."""
    setting, company = judgment.setting, judgment.company
    rollouts = judge_for(replace(setting, seed=setting.seed + 1), company.rivals[0], company.player).rollouts
    turns = [judgment.turns[move].records for move in moves]
    return rollouts.play(judgment.known, turns, range(TRUE_GAMES), TO_THE_END)["merit"].mean(axis=0)


def decisions(name: str, seed: int, careless: float) -> Iterator[list[tuple[Position, Move]]]:
    """Gives game after game of the baseline, as seat 1's decisions with their moves. Some of those are at random."""
    baseline, lots = Setting.of(name, None, None, 0).game.baseline, np.random.default_rng(seed)
    while True:
        here, made = bs.new_game(name, seed=int(lots.integers(2**32))), []
        while not here.is_over:
            moves, move = here.moves(), here.choose(baseline)
            if here.to_move == 1 and len(moves) > 1:
                if lots.random() < careless:
                    move = moves[lots.integers(len(moves))]
                made.append((here, move))
            here = here.play(move)
        yield made


def margins(name: str, seed: int) -> None:
    """Judges one move from each of many games: in turn the baseline's, and a random one. It is never the best move."""
    setting, lots = Setting.of(name, None, None, 0), np.random.default_rng(seed)
    judge, rows = judge_for(setting, setting.field(None)), []
    for game in decisions(name, seed, 0.0):
        here, move = game[lots.integers(len(game))]
        judgment = judge.judge(here)
        if len(rows) % 2 or move in judgment.options[0].moves:
            move = here.moves()[lots.integers(len(here.moves()))]
        if move in judgment.options[0].moves:
            continue
        verdict = judgment.verdict(move)
        best, own = true_wins(judgment, verdict.best, move)
        is_covered = verdict.low <= best - own <= verdict.high
        is_chance_covered = judgment.chance.low <= best <= judgment.chance.high
        rows.append((verdict.lost, best - own, is_covered, is_chance_covered, verdict.band == "mistake"))
        if len(rows) == POSITIONS:
            break
    lost, truth, is_covered, is_chance_covered, is_mistake = np.array(rows).T
    error, of_mistakes = 100 * np.sqrt(np.mean((lost - truth) ** 2)), truth[is_mistake > 0]
    cells = f"{error:.1f}", f"{is_covered.mean():.0%}", f"{is_chance_covered.mean():.0%}"
    print(f"| {name} | {' | '.join(cells)} | {(of_mistakes < 0.03).sum()} of {len(of_mistakes)} |", flush=True)


def openings(name: str, seed: int) -> None:
    """Prints the judge's chance at the first decision of a deal, and what the strong player really wins from there."""
    for players, rivals, rules in OTHER_TABLES[name]:
        setting = Setting.of(name, players, rules, 0)
        here = bs.new_game(name, players=players, rules=rules, seed=seed)
        judgment = judge_for(setting, setting.player(rivals)).judge(here)
        (truth,) = true_wins(judgment, judgment.best)
        print(f"| {setting} | `{rivals}` | {judgment.chance.value:.1%} | {truth:.1%} |", flush=True)


def reasons(name: str, seed: int) -> None:
    """Prints the first mistakes of an ordinary and now and then careless player, with their positions and reasons."""
    setting = Setting.of(name, None, None, 0)
    judge, found = judge_for(setting, setting.field(None)), []
    for game in decisions(name, seed, CARELESS):
        for here, move in game[::2]:  # which spreads them over more games
            judgment = judge.judge(here)
            verdict = judgment.verdict(move)
            if verdict.band == "mistake":
                happening = judgment.happening(verdict.best, move)
                found.append(bool(happening and happening.is_an_event))
                yours, better = judgment.turns[move].opening, judgment.turns[verdict.best].words
                print(f"\n{here.seen_by(here.to_move).describe()}")
                print(f"{len(found)}. You chose: {yours}. Better: {better}. {verdict.reason}", flush=True)
            if len(found) == MISTAKES:
                print(f"{name}: {sum(found)} of {MISTAKES} have an event for a reason.")
                return


if __name__ == "__main__":
    parts = {"margins": margins, "openings": openings, "reasons": reasons}
    for part in sys.argv[1:2] or parts:
        for game_name in sys.argv[2:3] or OTHER_TABLES:
            parts[part](game_name, int(sys.argv[3]) if sys.argv[3:] else 1)
