"""Web pages."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree
from lxml.html import HtmlElement, HTMLParser

from qa.documents.blocks import TITLE, Block, Heading, Paragraph, Row, Table
from qa.documents.characters import join_lines
from qa.documents.files import load_text
from qa.documents.outline import infer_headings
from qa.documents.refusals import Refusal

_UNSEEN = {"script", "style", "nav", "noscript", "template", "svg", "select", "iframe", "rt", "rp"}
_HEADING_LEVELS = {"title": TITLE} | {f"h{level}": level for level in range(1, 7)}
_BREAKING = {
    *("address", "article", "aside", "blockquote", "body", "br", "caption", "center", "dd"),
    *("details", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form"),
    *("header", "hr", "legend", "li", "main", "ol", "p", "pre", "section", "summary", "table"),
    *("td", "th", "tr", "ul", *_HEADING_LEVELS),
}
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_WIDEST_SPAN = 100
_LONGEST_CELL = 1000


def read(path: Path) -> Iterator[Block]:
    return parse(load_text(path))


def parse(markup: str) -> Iterator[Block]:
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # Browsers show what follows these end tags; libxml2 would drop it.
    root = etree.fromstring(re.sub(r"(?i)</(html|body)\s*>", "", markup).encode(), parser)
    if parser.error_log.filter_from_fatals():
        raise Refusal(
            "the markup is nested too deeply; save it again from a browser",
            "网页的标签嵌套太深。请用浏览器打开后重新保存。",
        )
    if root is None:
        return iter(())
    for element in [element for element in root.iterdescendants() if _is_unseen(element)]:
        element.clear(keep_tail=True)
    for numbered in root.iter("ol"):
        _number_items(numbered)
    return infer_headings(_blocks(root))


def _is_unseen(element: HtmlElement) -> bool:
    hidden = "hidden" in element.attrib or _HIDING_STYLE.search(element.get("style", ""))
    # Some pages hide their whole body until a script has run.
    is_hidden = bool(hidden) and element.tag != "body"
    return is_hidden or element.tag in _UNSEEN or element.get("role") == "navigation"


def _number_items(numbered: HtmlElement) -> None:
    for number, item in enumerate(numbered.findall("li"), _count(numbered, "start")):
        starts_in_child = len(item) and not (item.text or "").strip()
        first = item[0] if starts_in_child and item[0].tag == "p" else item
        first.text = f"{number}. {(first.text or '').lstrip()}"


def _blocks(root: HtmlElement, in_line: bool = False) -> Iterator[Block]:
    """Walks without recursion, since unclosed tags can nest very deeply."""
    pieces: list[str] = []
    bold_depth, all_bold = 0, True
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if element.tag in _BREAKING or element is root:
            text = join_lines(re.sub(r"[ \t]+", " ", "".join(pieces)).splitlines())
            yield Paragraph(text, bold=all_bold)
            pieces, all_bold = [], True
        if element.tag in ("b", "strong"):
            bold_depth += 1 if event == "start" else -1
        if event == "start" and not in_line and (block := _whole_block(element)):
            yield block
            walk.skip_subtree()
        elif piece := element.text if event == "start" else element.tail:
            pieces.append(piece)
            all_bold = all_bold and (bold_depth > 0 or piece.isspace())


def _whole_block(element: HtmlElement) -> Block | None:
    if element.tag in _HEADING_LEVELS:
        return Heading(_text(element).rstrip("¶"), _HEADING_LEVELS[element.tag])
    if element.tag == "pre":
        return Paragraph(element.text_content())
    if element.tag == "table" and not _is_layout(element):
        return Table(_rows(element), " ".join(map(_text, element.findall("caption"))))
    return None


def _text(element: HtmlElement) -> str:
    lines = (block for block in _blocks(element, in_line=True) if isinstance(block, Paragraph))
    return " ".join(line.text for line in lines if line.text)


def _is_layout(table: HtmlElement) -> bool:
    """Whether the table arranges the page instead of holding data."""
    if next(table.iterdescendants("table", "h1", "h2", "h3"), None) is not None:
        return True
    if table.xpath("(. | tbody | tr | tbody/tr)/text()[normalize-space()] | p | div | td"):
        return True
    has_header = table.find(".//th") is not None
    return not has_header and any(len(td.text_content()) > _LONGEST_CELL for td in table.iter("td"))


def _rows(table: HtmlElement) -> list[Row]:
    rows = []
    from_above: dict[int, tuple[str | None, int]] = {}  # Column: its text, and its last row.
    for number, row in enumerate(table.iter("tr")):
        placed = {column: text for column, (text, last) in from_above.items() if last >= number}
        own = list(row.iter("td", "th"))
        column = 0
        for cell in own:
            while column in placed:
                column += 1
            for text in [_text(cell), *[None] * (min(_count(cell, "colspan"), _WIDEST_SPAN) - 1)]:
                placed[column] = text
                if (height := _count(cell, "rowspan")) > 1:
                    from_above[column] = text, number + height - 1
                column += 1
        cells = [placed.get(column, "") for column in range(max(placed, default=-1) + 1)]
        is_header = row.getparent().tag == "thead" or all(
            cell.tag == "th" or not _text(cell) for cell in own
        )
        rows.append(Row(cells, is_header=is_header and len(own) > 1))
    return rows


def _count(element: HtmlElement, attribute: str) -> int:
    value = element.get(attribute, "").strip()
    return int(value) if value.isdecimal() and len(value) < 9 else 1
