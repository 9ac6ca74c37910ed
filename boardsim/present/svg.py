"""Turns a drawing into SVG. All its text is escaped."""

from collections.abc import Iterator
from html import escape

from boardsim.drawing import PAPER, WIDTH, Box, Drawing, Outline, Panel, Part, Words
from boardsim.present.results import printable

MARGIN = 6  # around a picture
GAP = 14  # between its panels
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
    shapes = "".join(map(_shape, part.shapes))
    names = ""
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


def _shape(shape: Box | Outline | Words) -> str:
    if isinstance(shape, Words):
        style = ""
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
    if isinstance(shape, Outline):
        points = " ".join(f"{_number(x)},{_number(y)}" for x, y in shape.points)
        return f'<{"polygon" if shape.fill else "polyline"} points="{points}" {paint}/>'
    place = " ".join(f'{name}="{_number(getattr(shape, name))}"' for name in ("x", "y", "width", "height"))
    dashes = ' stroke-dasharray="6 4"' if shape.is_dashed else ""
    return f'<rect {place} rx="{_number(shape.radius)}" {paint}{dashes}/>'


def _number(value: float) -> str:
    return f"{round(value, 1):g}"


def _text(text: str) -> str:
    return escape(printable(text))
