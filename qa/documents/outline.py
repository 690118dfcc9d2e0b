"""Finds the title and headings among paragraphs that are not marked as such."""

import re
from collections.abc import Iterable, Iterator

from qa.documents.blocks import CAPTION, INFERRED, TITLE, Block, Heading, Paragraph
from qa.documents.decimal_headings import decimal_depths

_NUMERAL = "[一二三四五六七八九十百千零〇]{1,8}"
_ORDINAL = rf"第 ?(?:{_NUMERAL}|\d{{1,4}}) ?"
_NUMBERINGS = [
    re.compile(pattern)
    for pattern in [
        rf"{_ORDINAL}(?:部分|[编編篇卷])(?:[\s：:、]|$)",
        rf"{_ORDINAL}章[：:、]?",
        rf"{_ORDINAL}[节節](?![课課])[：:、]?",
        rf"{_ORDINAL}[条條](?:[\s：:、]+(?=\S)|(?=[【（(])|$)",
        rf"{_NUMERAL}[、．](?![一二三四五六七八九十][、，])",
        rf"[（(]{_NUMERAL}[）)]",
    ]
]
LIST_MARKER = re.compile(
    rf"{_ORDINAL}(?:[章节節条條]|部分)(?:\s|$|(?=[^，。]{{1,15}}$))|{_NUMERAL}、"
    rf"|[（(](?:{_NUMERAL}|\d{{1,2}})[）)]|\d{{1,3}}(?:[、）)]|[.．](?!\d))|\d{{1,2}}(?:\.\d{{1,2}})+\s"
    r"|[A-Za-z][.、)]\s|[-*+]\s|[•·●○■□◆◇▪►➢★※√✓①-⑳\uf000-\uf0ff]"
)

_DECIMAL_LEVEL = INFERRED + len(_NUMBERINGS)
_BOLD_LEVEL = CAPTION - 1
_LONGEST = 40
_LONGEST_NUMBERED = 20
_PUNCTUATED = re.compile(r"[，。；！？：,;!?\t]|:(?!\d)|[.、…]$|\.{3}|……")
_DOCUMENT = re.compile(
    "合同|协议|报告|通知|公告|手册|制度|办法|规定|条例|章程|方案|计划|总结|纪要|记录|说明|指南|须知"
    "|公司|简历|[书表单录]$"
)
_QUESTION = re.compile(r"[^。]+[？?]")


def infer_headings(blocks: Iterable[Block]) -> Iterator[Block]:
    """The same blocks, with a title line, numbered headings and bold lines made headings."""
    kept = [block for block in blocks if not isinstance(block, Paragraph) or block.text.strip()]
    texts = [block.text if isinstance(block, Paragraph) else "" for block in kept]
    levels = [numbered_level(text) for text in texts]
    depths = decimal_depths(texts)
    has_title = any(isinstance(block, Heading) and block.level == TITLE for block in kept)
    for index, block in enumerate(kept):
        if not isinstance(block, Paragraph) or index + 1 == len(kept):
            yield block
        elif levels[index]:
            is_listed = _is_list_item(block.text, levels, index)
            yield block if is_listed else Heading(block.text, levels[index], block.location)
        elif index in depths:
            yield Heading(block.text, _DECIMAL_LEVEL + depths[index] - 1, block.location)
        elif index == 0 and not has_title and _is_title(block, "" if 1 in depths else texts[1]):
            yield Heading(block.text, TITLE, block.location)
        elif block.bold and _is_bold_heading(block.text.strip()):
            yield Heading(block.text, _BOLD_LEVEL, block.location)
        else:
            yield block


def numbered_level(line: str) -> int:
    """The level of a heading such as 第三章 考勤 or 一、求学, or 0 for any other line."""
    line = line.strip()
    for level, numbering in enumerate(_NUMBERINGS, INFERRED):
        if number := numbering.match(line):
            name = line[number.end() :]
            return level if len(name) <= _LONGEST_NUMBERED and not _PUNCTUATED.search(name) else 0
    return 0


def _is_list_item(text: str, levels: list[int], index: int) -> bool:
    """Numbered lines with nothing between them are a list, or a table of contents."""
    restarts = re.match(r"\s*[第（(]?[一1][^\d一二三四五六七八九十百千]", text)
    follows_sibling = index > 0 and levels[index - 1] == levels[index] and not restarts
    return follows_sibling or levels[index + 1] == levels[index]


def _is_title(block: Paragraph, following: str) -> bool:
    # The first of several bare lines is an item like the others, unless it names a document.
    text = block.text.strip()
    if not _is_bare(text) or LIST_MARKER.match(text):
        return False
    following = following.strip()
    in_list = bool(following) and _is_bare(following) and not LIST_MARKER.match(following)
    return not in_list or block.bold or bool(_DOCUMENT.search(text))


def _is_bold_heading(text: str) -> bool:
    return _is_bare(text) or (len(text) <= _LONGEST and bool(_QUESTION.fullmatch(text)))


def _is_bare(text: str) -> bool:
    return len(text) <= _LONGEST and "\n" not in text and not _PUNCTUATED.search(text)
