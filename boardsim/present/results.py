"""Defines the blocks that all results are made of, and prints them for a terminal, a notebook or a report."""

import html
import re
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from matplotlib.figure import Figure

WIDTH = 100


class Text(NamedTuple):
    text: str
    lead: str = ""  # a few opening words, shown in bold


class Verbatim(NamedTuple):
    text: str


class Grid(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    words: int = 1  # how many columns, from the left, hold words rather than figures


class Steps(NamedTuple):
    """A numbered list."""

    items: Sequence[Text]
    first: int = 1


class Bullets(NamedTuple):
    items: Sequence[Text]


Block = Text | Verbatim | Grid | Steps | Bullets


class Printable(ABC):
    @abstractmethod
    def blocks(self) -> list[Block]: ...

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """Returns what `--json` prints."""

    def __repr__(self) -> str:
        return as_text(self.blocks())

    def _repr_html_(self) -> str:
        return "\n".join(map(as_html, self.blocks()))


class Result(Printable):
    @abstractmethod
    def plot(self) -> "Figure": ...


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the result so far if there is one."""

    def __init__(self, result: Result | None, advice: str) -> None:
        super().__init__(advice)
        self.result = result

    def __reduce__(self) -> tuple[object, ...]:
        return Interrupted, (self.result, str(self))


def printable(text: str) -> str:
    """Removes the control characters by which a name in a file could steer a terminal.

    It also replaces the bytes of a file's name that are not UTF-8, which no output can hold.
    """
    text = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)
    return re.sub(r"[\ud800-\udfff]", "\ufffd", text)


def as_text(blocks: Sequence[Block]) -> str:
    return printable("\n\n".join(map(_as_text, blocks)))


def _as_text(block: Block) -> str:
    if isinstance(block, Verbatim):
        return block.text
    if isinstance(block, Text):
        return _filled(block)
    if isinstance(block, Steps):
        return "\n".join(_filled(item, f"{number:2}. ") for number, item in enumerate(block.items, block.first))
    if isinstance(block, Bullets):
        return "\n".join(_filled(item, "- ") for item in block.items)
    rows = [[" ".join(cell.split()) for cell in row] for row in (block.header, *block.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = [
            cell.ljust(widths[index]) if index < block.words else cell.rjust(widths[index])
            for index, cell in enumerate(row)
        ]
        lines.append("  ".join(cells).rstrip())
    return "\n".join(lines)


def _filled(block: Text, start: str = "") -> str:
    """Wraps a paragraph. Its first line begins with `start`, and the others are indented to match."""
    wrapper = textwrap.TextWrapper(WIDTH, start, " " * len(start), break_long_words=False, break_on_hyphens=False)
    return wrapper.fill(f"{block.lead} {block.text}".strip())


def as_html(block: Block) -> str:
    # The class keeps a notebook from typesetting $x$.
    plain = 'class="tex2jax_ignore mathjax_ignore"'
    if isinstance(block, Verbatim):
        return f"<pre>{html.escape(block.text)}</pre>"
    if isinstance(block, Steps | Bullets):
        items = "".join(f"<li>{as_html(item)}</li>" for item in block.items)
        return f'<ol start="{block.first}">{items}</ol>' if isinstance(block, Steps) else f"<ul>{items}</ul>"
    if isinstance(block, Text):
        lead = f"<strong>{html.escape(block.lead)}</strong> " if block.lead else ""
        return f"<p {plain}>{lead}{html.escape(block.text)}</p>"

    def row(cells: Sequence[str], tag: str) -> str:
        sides = ["left" if index < block.words else "right" for index in range(len(cells))]
        shown = (
            f'<{tag} style="text-align:{side}">{html.escape(cell)}</{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )
        return f"<tr>{''.join(shown)}</tr>"

    body = "".join(row(cells, "td") for cells in block.rows)
    return f"<table {plain}><thead>{row(block.header, 'th')}</thead><tbody>{body}</tbody></table>"
