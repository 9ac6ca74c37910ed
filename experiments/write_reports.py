"""Writes a game's report into reports/, and the pages that the game ships. It resumes from out/.

python experiments/write_reports.py GAME
"""

import shutil
import sys
from pathlib import Path

import boardsim as bs
from boardsim.engine.model.registry import find_game

if __name__ == "__main__":
    game = sys.argv[1]
    page, saved = Path("reports", f"{game}.md"), Path("out", game)
    page.unlink(missing_ok=True)
    shutil.rmtree(page.with_name(f"{game}-figures"), ignore_errors=True)
    try:
        report = bs.report(f"experiments/{game}.toml", page, save=saved)
    except bs.BoardsimError as error:
        sys.exit(str(error))
    report.ship(find_game(game).pages, save=saved)
    print(f"Wrote {page}, after {report.games:,} games.")
