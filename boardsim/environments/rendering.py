"""Shows what an agent may know, in each of Gymnasium's render modes."""

import io
from typing import Any

import numpy as np

from boardsim.analysis.positions.position import Position
from boardsim.analysis.positions.seen_position import SeenPosition

RENDER_MODES = ["ansi", "human", "rgb_array"]
METADATA: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 2}
# In pixels. All the frames of a video must have one size.
FRAME_WIDTH = 960
FRAME_HEIGHT = 720
WHITE = 255


def rendered(position: Position, seat: int, mode: str | None) -> str | np.ndarray | None:
    """Returns the text or the picture for a seat, counted from 0. In the mode "human" it prints the text instead."""
    seen = position.seen_by(seat + 1)
    if mode == "rgb_array":
        return _frame(seen)
    if mode == "human":
        print(seen)
    return str(seen) if mode == "ansi" else None


def _frame(seen: SeenPosition) -> np.ndarray:
    """Draws a position as large as fits, in the top left corner of a white frame."""
    from matplotlib.image import imread

    from boardsim.present.plots.style import render

    figure = seen.plot()
    width, height = figure.get_size_inches()
    png = render(figure, "png", dpi=int(min(FRAME_WIDTH / width, FRAME_HEIGHT / height)))
    picture = imread(io.BytesIO(png))[:FRAME_HEIGHT, :FRAME_WIDTH, :3]
    frame = np.full((FRAME_HEIGHT, FRAME_WIDTH, 3), WHITE, np.uint8)
    frame[: picture.shape[0], : picture.shape[1]] = np.rint(picture * WHITE)
    return frame
