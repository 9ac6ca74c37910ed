"""Turns a drawing into SVG. All its text is escaped."""

import colorsys
import re
from collections.abc import Iterator
from functools import cache
from html import escape

from boardsim.drawing import PAPER, WIDTH, Box, Drawing, Outline, Panel, Part, Words
from boardsim.present.results import printable

MARGIN = 6  # around a picture
GAP = 14  # between its panels
PALE = 0.8  # the lightness from which a color is a background, which a dark theme turns dark
DARK = 0.46  # and that below which it is an ink, which it turns light
_FONT = 'font-family="system-ui, sans-serif"'


def placed(drawing: Drawing) -> tuple[list[tuple[float, float, Panel]], float, float]:
    """Lays the columns out side by side. Returns each panel after its x and y, and the whole width and height."""
    bottoms = [float(MARGIN)] * 2
    panels = []
    for panel in drawing.panels:
        panels.append((float(MARGIN + panel.column * (WIDTH + GAP)), bottoms[panel.column], panel))
        bottoms[panel.column] += panel.height + GAP
    return panels, max(x for x, _, _ in panels) + WIDTH + MARGIN, max(bottoms) - GAP + MARGIN


def as_svg(drawing: Drawing) -> str:
    """Returns one picture, for a file or a notebook."""
    panels, width, height = placed(drawing)
    inside = "".join(
        f'<g transform="translate({x:g} {y:g})">{"".join(map(_part, panel.parts))}</g>' for x, y, panel in panels
    )
    size = f'width="{width:g}" height="{height:g}" viewBox="0 0 {width:g} {height:g}"'
    paper = f'<rect width="100%" height="100%" fill="{PAPER}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {_FONT}>{paper}{inside}</svg>'


def pieces_of(drawing: Drawing) -> Iterator[str]:
    """Yields the HTML of a picture whose columns can stack on a narrow screen.

    It comes in small pieces, since the next position's picture has most of them too.
    """
    for column in sorted({panel.column for panel in drawing.panels}):
        yield '<div class="column">'
        for panel in drawing.panels:
            if panel.column != column:
                continue
            box = f"{-MARGIN} {-MARGIN} {WIDTH + 2 * MARGIN} {panel.height + 2 * MARGIN:g}"
            yield f'<svg viewBox="{box}" role="group" aria-label="{_text(panel.title)}" {_FONT}>'
            yield from map(_part, panel.parts)
            yield "</svg>"
        yield "</div>"


def _part(part: Part) -> str:
    backings = [shape.fill for shape in part.shapes[:1] if isinstance(shape, Box) and shape.width >= part.width]
    is_on_paper = all(backing is None or _lightness(backing) >= PALE for backing in backings)
    shapes = "".join(_shape(shape, is_on_paper=is_on_paper) for shape in part.shapes)
    names = ""
    if part.about:
        names += f' data-about="{_text(part.about)}"'
    if part.piece:
        names += f' data-piece="{_text(part.piece)}"'
    if part.label:
        names += f' role="img" aria-label="{_text(part.label)}"'
    if part.badge_at:
        names += f' data-badge="{" ".join(map(_number, part.badge_at))}"'
    if part.key:
        names += f' data-part="{_text(part.key)}"'
        shapes += (
            f'<rect class="edge" width="{_number(part.width)}" height="{_number(part.height)}" rx="6" fill="none"/>'
        )
    return f'<g transform="translate({_number(part.x)} {_number(part.y)})"{names}>{shapes}</g>'


def _shape(shape: Box | Outline | Words, *, is_on_paper: bool) -> str:
    if isinstance(shape, Words):
        style = _at_night("fill", shape.color) if is_on_paper and _lightness(shape.color) < DARK else ""
        if shape.is_bold:
            style += ' font-weight="700"'
        if shape.align != "start":
            style += f' text-anchor="{shape.align}"'
        where = f'x="{_number(shape.x)}" y="{_number(shape.y + 0.36 * shape.size)}" font-size="{_number(shape.size)}"'
        return f'<text {where} fill="{_text(shape.color)}"{style}>{_text(shape.text)}</text>'
    paint = f'fill="{_text(shape.fill or "none")}"'
    if shape.line:
        paint += f' stroke="{_text(shape.line)}"'
        if shape.thickness != 1:
            paint += f' stroke-width="{shape.thickness:g}"'
    if isinstance(shape, Box) and shape.fill and _lightness(shape.fill) >= PALE:
        paint += _at_night("fill", shape.fill)
    elif is_on_paper and shape.line and not shape.fill:
        paint += _at_night("stroke", shape.line)
    if isinstance(shape, Outline):
        points = " ".join(f"{_number(x)},{_number(y)}" for x, y in shape.points)
        return f'<{"polygon" if shape.fill else "polyline"} points="{points}" {paint}/>'
    place = " ".join(f'{name}="{_number(getattr(shape, name))}"' for name in ("x", "y", "width", "height"))
    dashes = ' stroke-dasharray="6 4"' if shape.is_dashed else ""
    return f'<rect {place} rx="{_number(shape.radius)}" {paint}{dashes}/>'


def _hue_lightness_saturation(color: str) -> tuple[float, float, float]:
    """A color that is not written as #rrggbb counts as a middle gray, and so is the same in both themes."""
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", color):
        return 0.0, 0.5, 0.0
    return colorsys.rgb_to_hls(*(channel / 255 for channel in bytes.fromhex(color[1:])))


@cache
def _lightness(color: str) -> float:
    return _hue_lightness_saturation(color)[1]


@cache
def _at_night(paint: str, color: str) -> str:
    """Returns an attribute with the color that a dark theme puts in this one's place."""
    hue, lightness, saturation = _hue_lightness_saturation(color)
    if DARK <= lightness < PALE:
        return ""
    is_pale = lightness >= PALE
    turned = 1.12 - lightness if is_pale else 0.98 - lightness / 1.6
    channels = colorsys.hls_to_rgb(hue, turned, saturation * (0.35 if is_pale else 0.8))
    return f' style="--night-{paint}:#{bytes(round(255 * channel) for channel in channels).hex()}"'


def _number(value: float) -> str:
    return f"{round(value, 1):g}"


def _text(text: str) -> str:
    return escape(printable(text))
