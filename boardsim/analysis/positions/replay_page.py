"""Writes a game as one HTML page that steps through it."""

import base64
import gzip
import json
from pathlib import Path

from markupsafe import Markup

from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.replay import Replay
from boardsim.drawing import Point
from boardsim.experiment.progress import progress
from boardsim.files.outputs import write_output
from boardsim.players.strategy_strings import find_player
from boardsim.present.chance_graph import BOTTOM, TOP, across, chance_graph
from boardsim.present.pages import fill_template
from boardsim.present.results import as_html
from boardsim.present.svg import pieces_of

MOST_TURNS = 400  # a capped game would make a page of many megabytes


def write_replay(replay: Replay, path: Path) -> None:
    turns = list(replay.turns())
    skipped = f" ({len(turns) - MOST_TURNS:,} later turns are not shown)" if len(turns) > MOST_TURNS else ""
    moments = [*turns[:MOST_TURNS], (replay.positions[-1], f"The game is over{skipped}.")]
    last = replay.positions[-1].state.turns
    pieces: dict[str, int] = {}  # each piece of a picture is stored once, and the steps refer to it by number
    steps = []
    with progress("Drawing", len(moments)) as advance:
        for position, caption in moments:
            picture = [pieces.setdefault(piece, len(pieces)) for piece in position.html_pieces()]
            at = round(across(position.state.turns, last), 1)
            steps.append({"picture": picture, "caption": caption, "text": position.describe(), "at": at})
            advance(1)
    graph = ""
    if chances := _chances(replay, [position for position, _ in moments[:-1]]):
        drawing = chance_graph("A strong player's chance in each seat", chances, last)
        drawing.panels[0].add(0, 0, 0, 0, key="now").line([(0, TOP), (0, BOTTOM)], "#222222")
        graph = "".join(pieces_of(drawing))
    packed = base64.b64encode(gzip.compress(json.dumps([steps, list(pieces)]).encode(), mtime=0)).decode()
    parts = {"ending": Markup("".join(map(as_html, replay.ending()))), "graph": Markup(graph)}
    page = fill_template("replay.html", title=replay.heading(), last=len(steps) - 1, game=packed, **parts)
    write_output(path, "replay", page)


def _chances(replay: Replay, positions: list[Position]) -> dict[int, list[Point]]:
    """Returns each seat's chance to win at the start of its turns, judged from what it can see.

    The result is empty for a game that ships no network.
    """
    game = replay.positions[0].stepper.game
    expert = find_player(game, game.expert) if game.expert else None
    if not expert or not expert.own_judge:
        return {}
    chances: dict[int, list[Point]] = {}
    for here in positions:
        rivals = set(range(1, here.state.players + 1)) - {here.to_move}
        field = "strong" if rivals.issubset(replay.strong_seats) else "ordinary"
        chance = max(here.chances(field).values())
        chances.setdefault(here.to_move, []).append((here.state.turns, chance))
    return dict(sorted(chances.items()))
