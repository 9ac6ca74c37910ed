"""Sections into a page. All text is escaped on its way out, so a user's names stay text."""

import base64
import re
from collections.abc import Iterator, Sequence
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from boardsim.drawing import Drawing
from boardsim.errors import BoardsimError
from boardsim.files.outputs import write_output
from boardsim.present.plots.style import render
from boardsim.present.results import Block, Grid, Steps, Verbatim, as_html, printable
from boardsim.present.svg import as_svg

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Picture(NamedTuple):
    figure: "Figure | Drawing"
    description: str


class Fold(NamedTuple):
    """Detail that a reader can open."""

    summary: str
    parts: Sequence["Part"]


Part = Block | Picture | Fold


class Section(NamedTuple):
    name: str  # for its anchor and its figures' files
    heading: str
    parts: Sequence[Part]
    level: int = 2


def check_page(path: Path, *endings: str) -> None:
    if path.suffix.lower() not in endings:
        raise BoardsimError(f"{path} must end in {' or '.join(endings)}.")


def fill_template(name: str, **values: object) -> str:
    environment = jinja2.Environment(loader=jinja2.PackageLoader("boardsim.present"), autoescape=True, trim_blocks=True)
    return environment.get_template(name).render(**values)


def image_address(figure: "Figure | Drawing") -> str:
    svg = as_svg(figure).encode() if isinstance(figure, Drawing) else render(figure, "svg")
    return "data:image/svg+xml;base64," + base64.b64encode(svg).decode()


def write_page(path: Path, title: str, subtitle: str, sections: Sequence[Section]) -> None:
    if path.suffix.lower() == ".md":
        write_output(path, "report", _markdown(path, title, subtitle, sections))
    else:
        shown = [section._asdict() | {"parts": [_html(part) for part in section.parts]} for section in sections]
        write_output(path, "report", fill_template("report.html", title=title, subtitle=subtitle, sections=shown))


def _html(part: Part) -> Markup:
    if isinstance(part, Picture):
        return Markup('<img src="{}" alt="{}">').format(image_address(part.figure), part.description)
    if isinstance(part, Fold):
        return _folded(part.summary, Markup("\n").join(map(_html, part.parts)))
    return Markup(as_html(part))


def _folded(summary: str, inside: Markup) -> Markup:
    return Markup("<details><summary>{}</summary>\n\n{}\n\n</details>").format(summary, inside)


def _markdown(path: Path, title: str, subtitle: str, sections: Sequence[Section]) -> str:
    def written(part: Part, names: Iterator[str]) -> str:
        if isinstance(part, Fold):
            return str(_folded(part.summary, Markup("\n\n".join(written(each, names) for each in part.parts))))
        if not isinstance(part, Picture):
            return _block(part)
        drawn = part.figure
        kind, content = ("svg", as_svg(drawn)) if isinstance(drawn, Drawing) else ("png", render(drawn, "png", dpi=110))
        figure = Path(f"{path.stem}-figures", f"{next(names)}.{kind}")
        write_output(path.parent / figure, "plot", content)
        return f"![{_escape(part.description)}]({quote(figure.as_posix())})"

    lines = [f"# {_escape(title)}", _escape(subtitle)]
    for section in sections:
        names = chain([section.name], map(f"{section.name}-{{}}".format, count(2)))
        lines += [
            f"{'#' * section.level} {_escape(section.heading)}",
            *(written(each, names) for each in section.parts),
        ]
    return "\n\n".join(lines) + "\n"


def _block(block: Block) -> str:
    if isinstance(block, Verbatim):
        return "\n".join(f"    {line}" for line in printable(block.text).splitlines())
    if isinstance(block, Grid):
        rule = [":--" if index < block.words else "--:" for index in range(len(block.header))]
        rows = [[*map(_escape, block.header)], rule, *([*map(_escape, row)] for row in block.rows)]
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)
    if isinstance(block, Steps):
        return "\n".join(f"{number}. {_block(item)}" for number, item in enumerate(block.items, block.first))
    lead = f"**{_escape(block.lead)}** " if block.lead else ""
    return (lead + _escape(block.text)).strip()


def _escape(text: str) -> str:
    text = re.sub(
        r"[\\`*\[\]{}|$#~<>&]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])", r"\\\g<0>", " ".join(printable(text).split())
    )
    return re.sub(r"^(\d*)([-+.)] )", r"\1\\\2", text)
