"""The rulebook's pages, read from the manual's own Markdown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from wartime_sim.model.bundled import ASSETS
from wartime_sim.text.citations import RULE_ID, Origin

FOLDER = ASSETS / "rulebook"
PAGES = ("about", "basics", "round", "movement", "combat", "magic", "groups", "wounds")

_MARKS: dict[str, Origin] = {
    "Author:": "author", "Autor:": "author", "Our ruling:": "ours", "Nuestro criterio:": "ours",
}  # fmt: skip

Style = Literal["plain", "bold", "code", "link"]


class Span(NamedTuple):
    text: str
    style: Style = "plain"


Spans = tuple[Span, ...]


class Paragraph(NamedTuple):
    spans: Spans
    bullet: str = ""  # or the number, of an item in a list


class Grid(NamedTuple):
    rows: tuple[tuple[Spans, ...], ...]  # the headings first


@dataclass(eq=False)
class Part:
    origin: Origin | None  # None in a chapter's preface
    blocks: list[Paragraph | Grid] = field(default_factory=list)

    @property
    def spans(self) -> Iterator[Spans]:
        """Of each paragraph and each cell."""
        for block in self.blocks:
            if isinstance(block, Paragraph):
                yield block.spans
            else:
                yield from (cell for row in block.rows for cell in row)

    @property
    def text(self) -> str:
        return " ".join("".join(span.text for span in each) for each in self.spans)


@dataclass(eq=False)
class Rule:
    """Or, with no id, a chapter's preface."""

    id: str
    title: str
    parts: list[Part]


@dataclass(eq=False)
class Chapter:
    title: str
    rules: list[Rule] = field(default_factory=list)

    @property
    def code(self) -> str:
        return self.rules[-1].id[:3]


class Rulebook:
    def __init__(self, chapters: Sequence[Chapter]) -> None:
        self.chapters = chapters
        self.rules = {rule.id: rule for each in chapters for rule in each.rules if rule.id}

    def chapter_of(self, rule: Rule) -> Chapter:
        return next(each for each in self.chapters if rule in each.rules)


@cache
def rulebook(language: str) -> Rulebook:
    parser = MarkdownIt("commonmark").enable("table")
    chapters: list[Chapter] = []
    for page in PAGES:
        text = (FOLDER / language / f"{page}.md").read_text("utf-8")
        for node in SyntaxTreeNode(parser.parse(text)).children:
            if node.type == "heading":
                chapters.append(Chapter(node.children[0].content))
            elif node.type == "bullet_list":
                chapters[-1].rules += map(_rule, node.children)
            else:
                if not chapters[-1].rules:
                    chapters[-1].rules.append(Rule("", chapters[-1].title, [Part(None)]))
                _read(node, chapters[-1].rules[-1].parts)
    return Rulebook([each for each in chapters if each.rules])


def _rule(item: SyntaxTreeNode) -> Rule:
    opening = item.children[0].children[0]
    heading = next(each for each in opening.children if each.type == "strong")
    opening.children.remove(heading)
    id, title = "".join(span.text for span in _spans(heading)).split(" ", 1)
    parts = [Part("book")]
    for node in item.children:
        _read(node, parts)
    return Rule(id, title.removesuffix("."), [part for part in parts if part.blocks])


def _read(node: SyntaxTreeNode, parts: list[Part], bullet: str = "") -> None:
    """Add a block to the last part, and start another at each mark."""
    if node.type == "table":
        rows = [row.children for section in node.children for row in section.children]
        parts[-1].blocks.append(Grid(tuple(tuple(tuple(_spans(e)) for e in row) for row in rows)))
    elif node.type == "paragraph":
        spans: list[Span] = []
        for each in node.children[0].children:
            words = list(_spans(each))
            mark = "".join(span.text for span in words) if each.type == "em" else ""
            if mark in _MARKS:
                parts[-1].blocks += _paragraph(spans, bullet)
                parts.append(Part(_MARKS[mark]))
                spans = []
            else:
                spans += words
        parts[-1].blocks += _paragraph(spans, bullet)
    else:
        for number, item in enumerate(node.children, 1):
            for each in item.children:
                _read(each, parts, f"{number}." if node.type == "ordered_list" else "•")


def _paragraph(spans: list[Span], bullet: str) -> list[Paragraph]:
    """After a mark the manual goes on in lower case, but here that starts a paragraph."""
    while spans and not spans[0].text.strip():
        del spans[0]
    if spans and spans[0].style == "plain":
        text = spans[0].text.lstrip()
        spans[0] = Span(text[0].upper() + text[1:])
    return [Paragraph(tuple(spans), bullet)] if spans else []


def _spans(node: SyntaxTreeNode, style: Style = "plain") -> Iterator[Span]:
    if node.type == "code_inline":
        yield Span(node.content, "code")
    elif node.type == "softbreak":
        yield Span(" ", style)
    elif node.type == "text":
        for index, text in enumerate(re.split(f"({RULE_ID})", node.content.replace("'", "’"))):
            if text:
                yield Span(text, "link" if index % 2 else style)
    for child in node.children:
        yield from _spans(child, "bold" if node.type == "strong" else style)
