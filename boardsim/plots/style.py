"""The house style."""

import io
import sys
import textwrap
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from boardsim.errors import BoardsimError, unknown

# Okabe and Ito's colors for the color-blind, without their faint yellow; then some of Paul Tol's.
PALETTE = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#CC79A7",
    "#E69F00",
    "#56B4E9",
    "#332288",
    "#882255",
    "#999933",
    "#000000",
    "#777777",
    "#44AA99",
)
INK, FAINT = "#222222", "#e6e6e6"
WIDTH = 6.0  # inches: narrow enough that the text is legible on a phone
FORMATS = ("png", "svg", "pdf", "jpg", "jpeg", "webp")
_STYLE: Any = {
    "text.parse_math": False,  # a name with $ in it is text
    "text.usetex": False,
    "font.size": 11,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "legend.frameon": False,
    "figure.facecolor": "white",
    "svg.hashsalt": "boardsim",
}


class _Figure(Figure):
    def _repr_png_(self) -> bytes:
        return render(self, "png")


@contextmanager
def canvas(width: float, height: float, title: str = "", **panels: Any) -> Iterator[Any]:
    """Axes in the house style. If the user has pyplot in play, `plt.show()` shows the figure."""
    with matplotlib.rc_context(_STYLE):
        pyplot = sys.modules.get("matplotlib.pyplot")
        figure = (pyplot.figure if pyplot else _Figure)(figsize=(width, height), layout="constrained")
        if title:
            figure.suptitle(wrap(title, int(width * 10)), fontsize=11, weight="bold")
        yield figure.subplots(**panels)


def wrap(text: str, width: int = 26) -> str:
    return textwrap.fill(text, width, max_lines=4, placeholder=" …")


def colors_for(labels: Iterable[str]) -> dict[str, str]:
    return {label: PALETTE[index % len(PALETTE)] for index, label in enumerate(dict.fromkeys(labels))}


def render(figure: Figure, kind: str, dpi: int = 150, outlines: bool = True) -> bytes:
    """The figure as a file's content, the same on every run. Without `outlines`, SVG uses the viewer's fonts."""
    content = io.BytesIO()
    metadata = {"svg": {"Date": None, "Creator": None}, "png": {"Software": None}}.get(kind)
    with matplotlib.rc_context(_STYLE | {"svg.fonttype": "path" if outlines else "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(content, format=kind, dpi=dpi, metadata=metadata)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)
    return content.getvalue()


def figure_format(path: Path) -> str:
    kind = path.suffix.lower().lstrip(".")
    if not kind:
        raise BoardsimError(f"{path} needs an ending that names a format, such as .png.")
    if kind not in FORMATS:
        raise unknown("figure format", kind, FORMATS)
    return kind
