"""Turns a drawing into a matplotlib figure, for the formats that are not SVG."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Polygon

from boardsim.drawing import Box, Drawing, Outline, Words
from boardsim.present.plots.style import canvas, figure_of
from boardsim.present.svg import placed

PER_INCH = 96
_POINTS = 72 / PER_INCH
_ALIGN = {"start": "left", "middle": "center", "end": "right"}


def figure_of_drawing(drawing: Drawing) -> Figure:
    panels, width, height = placed(drawing)
    with canvas(width / PER_INCH, height / PER_INCH) as axes:
        figure_of(axes).set_layout_engine("none")
        axes.set(position=(0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
        axes.axis("off")
        for left, top, panel in panels:
            for part in panel.parts:
                for shape in part.shapes:
                    _draw(axes, shape, left + part.x, top + part.y)
    return figure_of(axes)


def _draw(axes: Axes, shape: Box | Outline | Words, left: float, top: float) -> None:
    """Draws one shape. All shapes have the same `zorder`, so that later ones lie on earlier ones."""
    if isinstance(shape, Words):
        font = {"size": shape.size * _POINTS, "color": shape.color, "weight": "bold" if shape.is_bold else "normal"}
        axes.text(left + shape.x, top + shape.y + 0.36 * shape.size, shape.text, font, ha=_ALIGN[shape.align], zorder=1)
        return
    patch: Polygon | FancyBboxPatch
    if isinstance(shape, Outline):
        patch = Polygon([(left + x, top + y) for x, y in shape.points], closed=bool(shape.fill))
    else:
        style = f"round,pad=0,rounding_size={shape.radius}"
        dashes = "--" if shape.is_dashed else "-"
        patch = FancyBboxPatch((left + shape.x, top + shape.y), shape.width, shape.height, style, linestyle=dashes)
    patch.set(facecolor=shape.fill or "none", edgecolor=shape.line or "none", linewidth=shape.thickness * _POINTS)
    axes.add_artist(patch)
