"""Turns a drawing into SVG. All its text is escaped."""

from collections.abc import Iterator
from html import escape

from boardsim.drawing import PAPER, WIDTH, Box, Drawing, Outline, Panel, Part, Words
from boardsim.present.results import printable

MARGIN, GAP = 6, 14
_FONT = 'font-family="system-ui, sans-serif"'


def placed(drawing: Drawing) -> tuple[list[tuple[float, float, Panel]], float, float]:
    """Returns each panel with its corner, where the columns stand side by side, and the whole width and height."""
    bottoms, panels = [float(MARGIN)] * 2, []
    for panel in drawing.panels:
        panels.append((float(MARGIN + panel.column * (WIDTH + GAP)), bottoms[panel.column], panel))
        bottoms[panel.column] += panel.height + GAP
    return panels, max(x for x, _, _ in panels) + WIDTH + MARGIN, max(bottoms) - GAP + MARGIN


def as_svg(drawing: Drawing) -> str:
    """Returns one picture, for a file or a notebook."""
    panels, width, height = placed(drawing)
    inside = "".join(
        f'<g transform="translate({x:g} {y:g})">{"".join(map(_part, each.parts))}</g>' for x, y, each in panels
    )
    size = f'width="{width:g}" height="{height:g}" viewBox="0 0 {width:g} {height:g}"'
    paper = f'<rect width="100%" height="100%" fill="{PAPER}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {_FONT}>{paper}{inside}</svg>'


def pieces_of(drawing: Drawing) -> Iterator[str]:
    """Gives the HTML of a picture whose columns can stack, in pieces, most of which the next position shares."""
    for column in sorted({each.column for each in drawing.panels}):
        yield '<div class="column">'
        for panel in (each for each in drawing.panels if each.column == column):
            box = f"{-MARGIN} {-MARGIN} {WIDTH + 2 * MARGIN} {panel.height + 2 * MARGIN:g}"
            yield f'<svg viewBox="{box}" role="group" aria-label="{_text(panel.title)}" {_FONT}>'
            yield from map(_part, panel.parts)
            yield "</svg>"
        yield "</div>"


def _part(part: Part) -> str:
    shapes, names = "".join(map(_shape, part.shapes)), ""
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
        style = ' font-weight="700"' * shape.is_bold + f' text-anchor="{shape.align}"' * (shape.align != "start")
        where = f'x="{_number(shape.x)}" y="{_number(shape.y + 0.36 * shape.size)}" font-size="{_number(shape.size)}"'
        return f'<text {where} fill="{_text(shape.color)}"{style}>{_text(shape.text)}</text>'
    paint = f'fill="{_text(shape.fill or "none")}"'
    if shape.line:
        paint += f' stroke="{_text(shape.line)}"' + f' stroke-width="{shape.thickness:g}"' * (shape.thickness != 1)
    if isinstance(shape, Outline):
        points = " ".join(f"{_number(x)},{_number(y)}" for x, y in shape.points)
        return f'<{"polygon" if shape.fill else "polyline"} points="{points}" {paint}/>'
    place = " ".join(f'{name}="{_number(getattr(shape, name))}"' for name in ("x", "y", "width", "height"))
    dashes = ' stroke-dasharray="6 4"' * shape.is_dashed
    return f'<rect {place} rx="{_number(shape.radius)}" {paint}{dashes}/>'


def _number(value: float) -> str:
    return f"{round(value, 1):g}"


def _text(text: str) -> str:
    return escape(printable(text))
