"""Writes sections as an HTML or Markdown page. All text is escaped, so that a user's names cannot act as markup."""

import base64
import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from boardsim.drawing import Drawing
from boardsim.errors import BoardsimError
from boardsim.files.outputs import write_output
from boardsim.present.plots.style import render
from boardsim.present.results import Block, Bullets, Grid, Steps, Verbatim, as_html, as_text, printable
from boardsim.present.svg import as_svg

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Picture(NamedTuple):
    figure: "Figure | Drawing"
    description: str
    as_text: str = ""
    """What a terminal shows in its place, if anything."""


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
    """Returns a data URL that holds the figure as SVG."""
    svg = as_svg(figure).encode() if isinstance(figure, Drawing) else render(figure, "svg")
    return "data:image/svg+xml;base64," + base64.b64encode(svg).decode()


def write_page(path: Path, title: str, subtitle: str, sections: Sequence[Section]) -> None:
    if path.suffix.lower() == ".md":
        write_output(path, "report", _markdown(path, title, subtitle, sections))
    else:
        write_output(path, "report", html_page(title, subtitle, sections))


def html_page(title: str, subtitle: str, sections: Sequence[Section]) -> str:
    return fill_template("report.html", title=title, subtitle=subtitle, sections=sections, body=html_of(sections))


def html_of(sections: Sequence[Section]) -> Markup:
    pieces = []
    for name, heading, parts, level in sections:
        title = Markup("<h{0}>{1}</h{0}>\n").format(level, heading) if heading else ""
        inside = Markup("\n").join(map(_html, parts))
        pieces.append(Markup('<section id="{}">\n{}{}\n</section>').format(name, title, inside))
    return Markup("\n").join(pieces)


def text_of(sections: Sequence[Section]) -> str:
    """Returns sections for a terminal, without what is folded away."""
    blocks: list[Block] = []
    for section in sections:
        if section.heading:
            underline = ("=" if section.level == 2 else "-") * len(section.heading)
            blocks.append(Verbatim(f"{section.heading}\n{underline}"))
        for part in section.parts:
            if isinstance(part, Picture) and part.as_text:
                blocks.append(Verbatim(part.as_text))
            elif isinstance(part, Block):
                blocks.append(part)
    return as_text(blocks)


def anchor_of(words: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", words.lower()).strip("-")


def _html(part: Part) -> Markup:
    if isinstance(part, Picture):
        return Markup('<img src="{}" alt="{}">').format(image_address(part.figure), part.description)
    if isinstance(part, Fold):
        return _folded(part.summary, Markup("\n").join(map(_html, part.parts)))
    return Markup(as_html(part))


def _folded(summary: str, inside: Markup) -> Markup:
    return Markup("<details><summary>{}</summary>\n\n{}\n\n</details>").format(summary, inside)


def _markdown(path: Path, title: str, subtitle: str, sections: Sequence[Section]) -> str:
    """Returns a page as Markdown, and writes its figures into a folder beside `path`."""

    def written(part: Part, names: Iterator[str]) -> str:
        if isinstance(part, Fold):
            inside = "\n\n".join(written(inner, names) for inner in part.parts)
            return str(_folded(part.summary, Markup(inside)))
        if not isinstance(part, Picture):
            return _block(part)
        if isinstance(part.figure, Drawing):
            kind = "svg"
            content = as_svg(part.figure).encode()
        else:
            kind = "png"
            content = render(part.figure, kind, dpi=110)
        figure = Path(f"{path.stem}-figures", f"{next(names)}.{kind}")
        write_output(path.parent / figure, "plot", content)
        return f"![{_escape(part.description)}]({quote(figure.as_posix())})"

    lines = [f"# {_escape(title)}", _escape(subtitle)]
    for section in sections:
        names = _figure_names(section)
        if section.heading:
            lines.append(f"{'#' * section.level} {_escape(section.heading)}")
        lines += [written(part, names) for part in section.parts]
    return "\n\n".join(lines) + "\n"


def _figure_names(section: Section) -> Iterator[str]:
    """Yields names for a section's figures: `scores`, `scores-2`, `scores-3` and so on."""
    yield section.name
    for number in count(2):
        yield f"{section.name}-{number}"


def _block(block: Block) -> str:
    if isinstance(block, Verbatim):
        return "\n".join(f"    {line}" for line in printable(block.text).splitlines())
    if isinstance(block, Grid):
        rule = [":--" if index < block.words else "--:" for index in range(len(block.header))]
        header = [_escape(cell) for cell in block.header]
        body = [[_escape(cell) for cell in row] for row in block.rows]
        return "\n".join(f"| {' | '.join(row)} |" for row in (header, rule, *body))
    if isinstance(block, Steps):
        return "\n".join(f"{number}. {_block(item)}" for number, item in enumerate(block.items, block.first))
    if isinstance(block, Bullets):
        return "\n".join(f"- {_block(item)}" for item in block.items)
    lead = f"**{_escape(block.lead)}** " if block.lead else ""
    return (lead + _escape(block.text)).strip()


def _escape(text: str) -> str:
    """Returns text on one line, with a backslash before all that Markdown would take for markup."""
    text = " ".join(printable(text).split())
    text = re.sub(r"[\\`*\[\]{}|$#~<>&]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])", r"\\\g<0>", text)
    return re.sub(r"^(\d*)([-+.)] )", r"\1\\\2", text)  # or it would begin a list
