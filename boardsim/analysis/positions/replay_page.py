"""Writes a game as one HTML page that steps through it."""

from pathlib import Path

from markupsafe import Markup

from boardsim.analysis.positions.replay import Replay
from boardsim.experiment.progress import progress
from boardsim.files.outputs import write_file
from boardsim.present.pages import fill_template, image_address
from boardsim.present.results import as_html

MOST_TURNS = 400  # a capped game would make a page of many megabytes


def write_replay(replay: Replay, path: Path) -> None:
    turns = list(replay.turns())
    skipped = f" ({len(turns) - MOST_TURNS:,} later turns are not shown)" if len(turns) > MOST_TURNS else ""
    moments = [*turns[:MOST_TURNS], (replay.positions[-1], f"The game is over{skipped}.")]
    steps = []
    with progress("Drawing", len(moments)) as advance:
        for position, caption in moments:
            steps.append(
                {
                    "image": image_address(position.plot(), outlines=False),
                    "caption": caption,
                    "text": position.describe(),
                }
            )
            advance(1)
    ending = Markup("".join(map(as_html, replay.ending())))
    write_file(path, fill_template("replay.html", title=replay.heading(), steps=steps, ending=ending))
