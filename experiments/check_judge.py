"""Whether the networks' chances come true, and whether advice depends on its seed. docs/strong-play.md has the results.

python experiments/check_judge.py [chances | advice] [GAME]
"""

import sys
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

import boardsim as bs
from boardsim.analysis.positions.move_ranking import HORIZON
from boardsim.analysis.positions.move_rollouts import Company, MoveRollouts
from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.turn_summary import turns_from
from boardsim.engine.model.cache_scope import cache_scope
from boardsim.experiment.batches import total
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.frames import joined
from boardsim.experiment.recording import Recording
from boardsim.experiment.setting import Setting
from boardsim.experiment.tasks import Tally, Task
from boardsim.players.override import Override
from boardsim.players.recorder import DecisionRecorder

SEED = 2
STAGES = 12  # of a game, at which moves are noted
POSITIONS = 100  # of each game, for `advice`
WORLDS = 20_000  # rollouts that measure the gap between two moves
# GAMES and TURNS go by the game, and by whether the rivals are strong.
# 30,000 games measure a tenth's win rate within 2 points. PARKS among ordinary rivals gets more, as its gaps come
# closest to the 3 points that are allowed.
GAMES = {
    ("yellowstone", False): 30_000,
    ("yellowstone", True): 30_000,
    ("parks", False): 90_000,
    ("parks", True): 30_000,
}
BEGINS_A_TURN = {"yellowstone": "played == 0", "parks": "step == walk"}
TURNS = {("yellowstone", False): 90, ("yellowstone", True): 200, ("parks", False): 120, ("parks", True): 110}


def tally_chances(task: Task, deals: range) -> Tally:
    """Keeps the judge's chance for each noted move, and whether that game was won."""
    noted = Recording(task.matches[0], deals)
    chances = noted.outlooks + noted.opinions[noted.rank == 0, 1]
    return Tally(noted.capped, [{"chance": chances, "win": noted.wins}])


def noted_moves(name: str, *, strong: bool, at_random: bool) -> dict[str, np.ndarray]:
    """Notes a move that begins a turn, at one stage of each game. Every other move is master's."""
    setting = Setting.of(name, None, None, SEED)
    experiment = Experiment(setting, "check chances")
    master = setting.player("master")
    tasks = []
    for turn in np.linspace(0, TURNS[name, strong], STAGES, dtype=int):
        when = f"{turn} <= turns < {turn + setting.players} and {BEGINS_A_TURN[name]}"
        (habit,) = setting.player(f"habit(do='kind == kind', when='{when}', points=1)").habits
        player = Override(master, setting.player("random"), [habit]) if at_random else master
        recorder = DecisionRecorder(player, [], advisors=[master.judge(strong=strong)], habit=habit)
        match = setting.match(recorder, master if strong else setting.game.baseline)
        tasks.append(
            Task([match], experiment.deals("games", setting.deals(GAMES[name, strong] // STAGES)), tally_chances)
        )
    return joined([rows for totals in total(tasks, None) for rows in totals.rows])


def chances(name: str) -> None:
    """Prints each tenth's share of wins less its mean chance, from the lowest chances to the highest."""
    for strong in (False, True):
        for at_random in (False, True):
            with cache_scope():
                noted = noted_moves(name, strong=strong, at_random=at_random)
            tenths = np.array_split(np.argsort(noted["chance"]), 10)
            gaps = [100 * (noted["win"][tenth] - noted["chance"][tenth]).mean() for tenth in tenths]
            cells = name, "strong" if strong else "ordinary", "random" if at_random else "master's", len(noted["win"])
            print("|", " | ".join(map(str, cells)), f"| {max(map(abs, gaps)):.1f} |", np.round(gaps, 1), flush=True)


def positions(name: str) -> Iterator[Position]:
    """Gives one position with a choice from each of some games of the baseline, at the start of a turn."""
    setting = Setting.of(name, None, None, SEED)
    pick = np.random.default_rng(SEED)
    for game in range(POSITIONS):
        played = bs.replay(name, setting.game.baseline, seed=SEED + game).positions
        starts = [now for before, now in pairwise(played[:-1]) if now.state.turns > before.state.turns]
        yield next(starts[index] for index in pick.permutation(len(starts)) if len(starts[index].moves()) > 1)


def advice(name: str) -> None:
    """Prints how often two seeds advise the same move, or moves within a point, and the widest gap between them."""
    gaps = []
    for here in positions(name):
        one, other = (bs.advise(here, seed=seed).best for seed in (0, 1))
        gaps.append(0.0 if one == other else gap_between(here, one, other))
    same = sum(gap == 0 for gap in gaps)
    close = sum(gap <= 0.01 for gap in gaps)
    print(f"| {name} | {same} | {close} | {100 * max(gaps):.1f} |", flush=True)


def gap_between(here: Position, *moves: object) -> float:
    setting = Setting.of(here.stepper.game, here.state.players, None, SEED)
    company = Company(setting.player("master"), setting.player(setting.game.baseline))
    turns = dict(zip(here.moves(), turns_from(here, company.player), strict=True))
    records = {move: turns[move].records for move in moves}
    rollouts = MoveRollouts(Experiment(setting, "check"), here, company, records, WORLDS, horizon=HORIZON)
    return abs(rollouts.gain(*moves).value)


if __name__ == "__main__":
    parts = {"chances": chances, "advice": advice}
    for part in sys.argv[1:2] or parts:
        for game in sys.argv[2:] or BEGINS_A_TURN:
            parts[part](game)
