"""Sections into a page. All text is escaped on its way out, so a user's names stay text."""

import base64
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from boardsim.analysis.result import Block, Grid, Steps, Text, Verbatim, as_html, printable
from boardsim.errors import BoardsimError
from boardsim.outputs import check_writable, write_file
from boardsim.plots.style import render

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Picture(NamedTuple):
    figure: "Figure"
    description: str


class Tips(NamedTuple):
    items: Sequence[Text]


class Section(NamedTuple):
    name: str  # for its anchor and its figure's file
    heading: str
    parts: Sequence[Block | Picture | Tips]


def check_page(path: Path, *endings: str) -> None:
    if path.suffix.lower() not in endings:
        raise BoardsimError(f"{path} must end in {' or '.join(endings)}.")
    check_writable(path)


def fill_template(name: str, **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("boardsim.reporting"), autoescape=True, trim_blocks=True
    )
    return environment.get_template(name).render(**values)


def image_address(figure: "Figure", outlines: bool = True) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(render(figure, "svg", outlines=outlines)).decode()


def write_page(path: Path, title: str, subtitle: str, sections: Sequence[Section]) -> None:
    if path.suffix.lower() == ".md":
        write_file(path, _markdown(path, title, subtitle, sections))
    else:
        shown = [section._asdict() | {"parts": [_html(part) for part in section.parts]} for section in sections]
        write_file(path, fill_template("report.html", title=title, subtitle=subtitle, sections=shown))


def _html(part: Block | Picture | Tips) -> Markup:
    if isinstance(part, Picture):
        return Markup('<img src="{}" alt="{}">').format(image_address(part.figure), part.description)
    if isinstance(part, Tips):
        return Markup(f"<ol>{''.join(f'<li>{as_html(item)}</li>' for item in part.items)}</ol>")
    return Markup(as_html(part))


def _markdown(path: Path, title: str, subtitle: str, sections: Sequence[Section]) -> str:
    lines = [f"# {_escape(title)}", _escape(subtitle)]
    for section in sections:
        lines.append(f"## {_escape(section.heading)}")
        for part in section.parts:
            if isinstance(part, Picture):
                figure = Path(f"{path.stem}-figures", f"{section.name}.png")
                write_file(path.parent / figure, render(part.figure, "png", dpi=110))
                lines.append(f"![{_escape(part.description)}]({quote(figure.as_posix())})")
            elif isinstance(part, Tips):
                lines.append("\n".join(f"{number}. {_block(item)}" for number, item in enumerate(part.items, 1)))
            else:
                lines.append(_block(part))
    return "\n\n".join(lines) + "\n"


def _block(block: Block) -> str:
    if isinstance(block, Verbatim):
        return "\n".join(f"    {line}" for line in printable(block.text).splitlines())
    if isinstance(block, Grid):
        rule = [":--" if index < block.words else "--:" for index in range(len(block.header))]
        rows = [[*map(_escape, block.header)], rule, *([*map(_escape, row)] for row in block.rows)]
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)
    if isinstance(block, Steps):
        return "\n".join(f"{number}. {_block(item)}" for number, item in enumerate(block.items, 1))
    lead = f"**{_escape(block.lead)}** " if block.lead else ""
    return (lead + _escape(block.text)).strip()


def _escape(text: str) -> str:
    text = re.sub(
        r"[\\`*\[\]{}|$#~<>&]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])", r"\\\g<0>", " ".join(printable(text).split())
    )
    return re.sub(r"^(\d*)([-+.)] )", r"\1\\\2", text)
