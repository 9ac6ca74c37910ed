"""Whether the networks' quick chances come true. docs/strong-play.md has the results.

python experiments/check_chances.py [GAME]
"""

import sys

import numpy as np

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
# GAMES and TURNS go by the game, and by whether the rivals are strong.
# 30,000 games measure a tenth's win rate within 2 points. PARKS among ordinary rivals gets more, as its gaps are
# the largest.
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


if __name__ == "__main__":
    for game in sys.argv[1:] or BEGINS_A_TURN:
        chances(game)
