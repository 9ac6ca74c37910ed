"""Reads Markdown into sections of plain blocks, so that nothing in it can act as markup, or be fetched."""

from collections.abc import Callable, Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from boardsim.present.pages import Part, Section, anchor_of
from boardsim.present.results import Block, Bullets, Grid, Steps, Text, Verbatim

Fill = Callable[[str], str]  # is applied to every piece of text that is not in a block of code


def read_markdown(source: str, fill: Fill) -> list[Section]:
    """Keeps headings, paragraphs, lists, tables and code. Of emphasis it keeps only bold at a paragraph's start."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parts: list[Part] = []
    sections = [Section("guide", "", parts)]
    for node in SyntaxTreeNode(parser.parse(source)).children:
        if node.type == "heading":
            heading, parts = fill(_plain(node)), []
            name = f"guide-{len(sections)}-{anchor_of(heading)[:40]}"
            sections.append(Section(name, heading, parts, 2 if node.tag in ("h1", "h2") else 3))
        else:
            parts += _blocks(node, fill)
    return [section for section in sections if section.heading or section.parts]


def _blocks(node: SyntaxTreeNode, fill: Fill) -> Iterator[Block]:
    if node.type == "paragraph":
        yield _text(node, fill)
    elif node.type in ("fence", "code_block"):
        yield Verbatim(node.content.rstrip())
    elif node.type == "table":
        yield _grid(node, fill)
    elif node.type == "ordered_list":
        yield Steps([_text(item, fill) for item in node.children], int(node.attrs.get("start", 1)))
    elif node.type == "bullet_list":
        yield Bullets([_text(item, fill) for item in node.children])
    else:
        for child in node.children:
            yield from _blocks(child, fill)


def _text(node: SyntaxTreeNode, fill: Fill) -> Text:
    whole = _plain(node).strip()
    bold = next((_plain(inner) for inner in node.walk() if inner.type == "strong"), "")
    lead = bold if whole == bold or whole.startswith(f"{bold} ") else ""
    return Text(fill(whole.removeprefix(lead).strip()), fill(lead))


def _grid(table: SyntaxTreeNode, fill: Fill) -> Grid:
    """Takes the columns up to the first that is aligned to the right as those of words."""
    rows = [node for node in table.walk() if node.type == "tr"]
    header, *body = ([fill(_plain(cell)) for cell in row.children] for row in rows)
    is_right = ["right" in str(cell.attrs.get("style", "")) for cell in rows[0].children]
    return Grid(header, body, is_right.index(True) if any(is_right) else len(header))


def _plain(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return " "
    if not node.children:
        return node.content
    separator = " " if node.type in ("list_item", "bullet_list", "ordered_list") else ""
    text = separator.join(map(_plain, node.children))
    address = node.attrs.get("href") or node.attrs.get("src")
    return f"{text} ({address})" if address and address != text else text
