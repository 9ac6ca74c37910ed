"""A game as one HTML page that steps through it."""

from pathlib import Path

from markupsafe import Markup

from boardsim.analysis.positions.replay import Replay
from boardsim.analysis.result import as_html
from boardsim.outputs import write_file
from boardsim.reporting.pages import fill_template, image_address
from boardsim.runner.progress import progress

MOST_TURNS = 400  # a capped game would make a page of many megabytes


def write_replay(replay: Replay, path: Path) -> None:
    turns = list(replay._turns())
    skipped = f" ({len(turns) - MOST_TURNS:,} later turns are not shown)" * (len(turns) > MOST_TURNS)
    moments = [*turns[:MOST_TURNS], (replay.positions[-1], f"The game is over{skipped}.")]
    steps = []
    with progress("Drawing", len(moments)) as advance:
        for position, caption in moments:
            steps.append(
                {
                    "image": image_address(position.plot(), outlines=False),
                    "caption": caption,
                    "text": position._describe(),
                }
            )
            advance(1)
    ending = Markup("".join(map(as_html, replay._ending())))
    write_file(path, fill_template("replay.html", title=replay._heading(), steps=steps, ending=ending))
