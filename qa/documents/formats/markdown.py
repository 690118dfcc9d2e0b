"""Markdown, by way of HTML."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml.html.defs import tags as html_tags
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from qa.documents.blocks import Block
from qa.documents.characters import visible
from qa.documents.files import load_text
from qa.documents.formats import html
from qa.documents.wrapping import group_lines

_FRONT_MATTER = re.compile(r"\A---\n(\w+:.*?\n)---$", re.DOTALL | re.MULTILINE)
_UNSPACED_HEADING = re.compile(r"^#{1,6}(?=[一-鿿][^#\n]*$)", re.MULTILINE)
_UNPARSED_BOLD = re.compile(r"(?<!\*)\*\*([^*]+)\*\*(?!\*)")
_TAG_NAME = re.compile(r"</?([\w-]+)")
_INLINE_TAGS = (html_tags | {"mark"}) - {"script", "style", "title", "textarea", "nav", "select"}


def read(path: Path) -> Iterator[Block]:
    text = _FRONT_MATTER.sub(r"```\n\1```", visible(load_text(path)))
    parser = MarkdownIt("commonmark").enable("table")
    parser.inline.ruler.before("emphasis", "times", _times_sign)
    tokens = parser.parse(_UNSPACED_HEADING.sub(r"\g<0> ", text))
    for token in tokens:
        if token.children:
            _keep_meant_breaks(token.children)
            for child in token.children:
                _keep_as_written(child)
    return html.parse(parser.renderer.render(tokens, parser.options, {}))


def _times_sign(state: StateInline, silent: bool) -> bool:
    """The stars in 30*40*50 are not emphasis."""
    if not re.fullmatch(r"\d\*\d", state.src[max(0, state.pos - 1) : state.pos + 2]):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _keep_meant_breaks(tokens: list[Token]) -> None:
    """Markdown joins all lines of a paragraph, but people write 甲方：… and 乙方：… that way."""
    breaks, lines = [], [""]
    for token in tokens:
        if token.type in ("softbreak", "hardbreak"):
            breaks.append(token)
            lines.append("")
        else:
            lines[-1] += token.content
    for group in group_lines(lines):
        if group[-1] < len(breaks):
            breaks[group[-1]].type = "hardbreak"


def _keep_as_written(token: Token) -> None:
    if token.type == "text":
        # CommonMark sees no bold in **注意：**请… because no space follows it.
        token.content = _UNPARSED_BOLD.sub(r"\1", token.content)
    elif token.type == "html_inline":
        name = _TAG_NAME.match(token.content)
        if name and name[1].lower() not in _INLINE_TAGS:  # As in List<String>.
            token.type = "text"
