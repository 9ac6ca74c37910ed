"""Finds the playbooks that ship with the games, one for each player count.

python experiments/find_playbooks.py GAME [PLAYERS ...]
"""

import shutil
import sys
from dataclasses import replace
from pathlib import Path

from boardsim.analysis.measured_playbook import Card

import boardsim as bs
from boardsim.experiment.experiment import Experiment
from boardsim.experiment.setting import Setting
from boardsim.habits.playbook import Playbook
from boardsim.habits.playbook_file import playbook_text
from boardsim.habits.sentences import instruction

SEED = 1
# For each estimate, where it is not the default. With four players, a line is worth so little that it takes more.
GAMES = {"yellowstone": {2: 60_000, 3: 60_000, 4: 180_000, 5: 30_000}, "parks": {2: 4000, 4: 2500, 5: 2000}}

# As found, Yellowstone's playbook for four never goes for a recycle, and so wins less than its base among experts.
# A line that is worth nothing gives way to one that does. A lower limit on the deck costs more against `cautious`.
IDLE = "occupied <= 2 and pile_size <= 2"
RECYCLING = "habit(do='kind == keep', when='pile_size >= 6 and deck_size >= 18', points=2)"


def add_recycling(path: Path) -> None:
    setting = Setting.of("yellowstone", 4, None, SEED)
    base, habits = setting.player("cautious"), setting.player(path).habits
    (idle,) = [each for each in habits if each.when and each.when.text == IDLE]
    (recycling,) = setting.player(RECYCLING).habits
    say = f"{instruction(recycling)} This line is for strong rivals: skip it against ordinary ones."
    habits[habits.index(idle)] = replace(recycling, say=say)
    card = Card(Experiment(setting, "playbook"), Playbook(base, habits), base, 40_000, 1.0)
    heading = f"For {setting}, against cautious. From experiments/find_playbooks.py, which adds the line on drawing."
    path.write_text(playbook_text(setting.game, base, card.habits, heading), encoding="utf-8")


if __name__ == "__main__":
    game = sys.argv[1]
    folder = Path(bs.__file__).parent / "games" / game / "playbooks"
    folder.mkdir(exist_ok=True)
    for players in map(int, sys.argv[2:] or "2345"):
        games, out = GAMES[game].get(players), Path("out", f"{game}-{players}-players.toml")
        print(bs.playbook(game, players=players, games=games, seed=SEED, out=out), flush=True)
        if (game, players) == ("yellowstone", 4):
            add_recycling(out)
        shutil.copy(out, folder / f"{players}-players.toml")
