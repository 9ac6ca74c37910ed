"""Makes and renders matplotlib figures in boardsim's own style."""

import io
import sys
import textwrap
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, cast

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import imread

from boardsim.errors import BoardsimError, unknown
from boardsim.plots import FAINT, PALETTE

WIDTH = 6.0  # inches: narrow enough that the text is legible on a phone
FORMATS = ("png", "svg", "pdf", "jpg", "jpeg", "webp")
_STYLE: Any = {
    # Our colors are for white paper, so no color may come from the user's style, which could be a dark one.
    **{name: matplotlib.rcParamsDefault[name] for name in matplotlib.rcParamsDefault if "color" in name},
    **matplotlib.rcParamsDefault.find_all("axes.formatter"),  # `use_mathtext` would show its markup, as math is off
    "savefig.transparent": False,
    "axes.grid": False,
    "text.parse_math": False,  # a name with $ in it is text
    "text.usetex": False,
    "font.size": 11,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "legend.frameon": False,
    "svg.hashsalt": "boardsim",
}


class _Figure(Figure):
    def savefig(self, *arguments: Any, **options: Any) -> None:
        with matplotlib.rc_context(_STYLE):
            super().savefig(*arguments, **options)

    def _repr_png_(self) -> bytes:
        return _content(self, "png")

    def _repr_mimebundle_(self, **_: object) -> None:
        """Closes the figure once a notebook shows it, or the inline backend would show it again."""
        if self.canvas.manager and "inline" in matplotlib.get_backend():
            _close(self)


@contextmanager
def canvas(width: float, height: float, title: str = "") -> Iterator[Axes]:
    """Gives the axes of a new figure in boardsim's style. If the user has imported pyplot, `plt.show()` shows it."""
    # A first figure starts pyplot's backend, whose settings would be undone at the end of an `rc_context`.
    pyplot = sys.modules.get("matplotlib.pyplot")
    new = partial(pyplot.figure, FigureClass=_Figure) if pyplot else _Figure
    figure = new(figsize=(width, height), layout="constrained", facecolor="white", edgecolor="white", frameon=True)
    with matplotlib.rc_context(_STYLE):
        if title:
            figure.suptitle(wrap(title, int(width * 10)), fontsize=11, weight="bold")
        yield figure.subplots()
        # Ticks are made on demand, and later ones copy the first. So make the first while our style is in force.
        for axes in figure.axes:
            axes.xaxis.get_major_ticks(1)
            axes.yaxis.get_major_ticks(1)


@contextmanager
def panels(shares: Sequence[float], height: float, title: str = "") -> Iterator[Sequence[Axes]]:
    """Gives a `canvas` with several axes, from the top down, each with its share of the height."""
    with canvas(WIDTH, height, title) as first:
        figure = figure_of(first)
        first.remove()
        yield list(figure.subplots(len(shares), squeeze=False, height_ratios=shares)[:, 0])


def text_figure(text: str) -> Figure:
    with canvas(8, 4.8) as axes:
        axes.text(0, 1, text, va="top", family="monospace")
        axes.axis("off")
    return figure_of(axes)


def stacked(figures: Sequence[Figure]) -> Figure:
    """Returns one figure with pictures of these, from the top down."""
    if len(figures) == 1:
        return figures[0]
    pictures = [imread(io.BytesIO(render(figure, "png", dpi=200))) for figure in figures]
    heights = [WIDTH * len(picture) / len(picture[0]) for picture in pictures]
    with panels(heights, sum(heights)) as grid:
        for axes, picture in zip(grid, pictures, strict=True):
            axes.imshow(picture)
            axes.axis("off")
    return figure_of(axes)


def figure_of(axes: Axes) -> Figure:
    """Returns the figure of axes from `canvas`, which are never in a subfigure."""
    return cast(Figure, axes.figure)


def wrap(text: str, width: int = 26) -> str:
    return textwrap.fill(text, width, max_lines=4, placeholder=" …")


def colors_for(labels: Iterable[str]) -> dict[str, str]:
    return {label: PALETTE[index % len(PALETTE)] for index, label in enumerate(dict.fromkeys(labels))}


def render(figure: Figure, kind: str, dpi: int = 150) -> bytes:
    """Returns the figure as a file's content, the same on every run."""
    content = _content(figure, kind, dpi)
    _close(figure)
    return content


def _content(figure: Figure, kind: str, dpi: int = 150) -> bytes:
    content = io.BytesIO()
    metadata = {"svg": {"Date": None, "Creator": None}, "png": {"Software": None}}.get(kind)
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(content, format=kind, dpi=dpi, metadata=metadata)
    return content.getvalue()


def _close(figure: Figure) -> None:
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)


def figure_format(path: Path) -> str:
    kind = path.suffix.lower().lstrip(".")
    if not kind:
        raise BoardsimError(f"{path} needs an ending that names a format, such as .png.")
    if kind not in FORMATS:
        raise unknown("figure format", kind, FORMATS)
    return kind
