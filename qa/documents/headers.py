"""Judges whether a table's row names its columns, holds labelled fields, or is plain data.

A false column name misleads more than a missing one, so each verdict needs evidence,
except that a sheet's first row is presumed to be its header.
"""

import re
from collections.abc import Sequence
from itertools import zip_longest

from qa.documents.blocks import Row
from qa.documents.characters import close_gaps, join_lines

_LONGEST_NAME = 100
_SHORT_TEXT = re.compile(r"[^，。；！？：:@]{1,20}")
# How the names of columns and fields end, and values seldom do.
_LABEL_ENDINGS = (
    "名称稱号號码碼期日间間点點址别別类類型态態况況额額价價量数數率费費值龄齡级級"
    "人者商注註目位务務话話箱述式法准果因求途限度比分绩项次"
)
_LABEL_WORDS = (
    "部门|部門|科室|机构|客户|产品|商品|物品|设备|材料|课程|老师|教师|学生|员工|小组|"
    "组长|经理|城市|地区|区域|省份|国家|产地|年份|月份|年度|指标|参数|属性|字段|问题|"
    "答案|含义|定义|功能|职责|学历|专业|民族|籍贯|品牌|颜色|尺寸|版本|收入|支出|成本|"
    "利润|工资|预算|库存|合计|标题|主题|措施|意见|阶段|手机|事由|说明|来源|规格|价格|"
    "甲方|乙方|内容|面积|术语|解释|教室|办公室|"
    "name|id|date|time|type|price|amount|total|title|status|description|value|city|email|phone"
)
_LABEL = re.compile(
    rf"(?:\D{{1,10}}[{_LABEL_ENDINGS}]|\D{{0,10}}(?:{_LABEL_WORDS})) ?(?:[（(].{{1,10}}[）)])?"
    r"|.{1,12}[：:]",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[A-Z]{0,3}[-+(¥￥$€约]{0,2} ?\d[\d,.:/ ~～—年月-]*.{0,6}")
_PERIOD = re.compile(
    r"(?:19|20)\d\d(?:年.{0,6}|[-/.]\d\d?(?:[-/.]\d\d?)?| ?Q\d)?|\d\d?月(?:份|\d\d?[日号])?"
    r"|Q[1-4]|第?[一二三四1-4]季度|(?:星期|周)[一二三四五六日天]"
)


def is_header(row: Row, below: Sequence[Row], expected: bool) -> bool:
    """`expected` is for the top of a table. Further down, most cells must look like names."""
    cells = filled(row)
    if not below or any(len(cell) > _LONGEST_NAME for cell in cells):
        return False
    if row.is_header:
        return True
    if is_form(row, below):
        return False
    if expected and continues_header(row, below[0]) and is_header(below[0], below[1:], False):
        return True
    votes = [_vote(cell, _column(below, index)) for index, cell in enumerate(row.cells) if cell]
    if len(cells) == 2 and all(len(filled(other)) <= 2 for other in below):
        units = _units([filled(other)[-1] for other in below[:3]])
        is_named = _is_label(cells[1]) or bool(_PERIOD.fullmatch(cells[1])) or len(units) == 1
        return is_named and votes[1] > 0 and (expected or votes[0] > 0)
    return sum(votes) > 0 if expected else min(votes) >= 0 and 2 * sum(votes) > len(votes)


def is_presumed_header(first: Row, below: Sequence[Row], is_sheet: bool) -> bool:
    """Whether a table's first row is short texts that nothing shows to be data or a form."""
    names = filled(first)
    if not below or any(_NUMBER.fullmatch(n) or not _SHORT_TEXT.fullmatch(n) for n in names):
        return False
    if len(names) + 1 < max(len(filled(row)) for row in below):
        return False  # A title with a remark beside it.
    columns = {index: _column(below, index) for index, name in enumerate(first.cells) if name}
    numeric = [index for index, values in columns.items() if _are_numbers(values)]
    if len(first.cells) > 2 and any(map(_NUMBER.fullmatch, _column(below[:1], 2))):
        # A form has labels in its third column.
        return 2 in numeric
    if is_form(first, below) or (len(first.cells) == 2 and len(_units(_column(below, 1))) > 1):
        return False
    is_like_data = any(_is_one_of(first.cells[i] or "", values) for i, values in columns.items())
    return bool(numeric) or (is_sheet and not is_like_data)


def is_form(row: Row, neighbours: Sequence[Row]) -> bool:
    """Whether labels and their values alternate, as in 姓名 | 林岚 | 性别 | 女."""
    cells = unmerged(row)
    labels, values = cells[::2], cells[1::2]
    if not any(values) or not all(labels) or any(map(_NUMBER.fullmatch, labels)):
        return False
    if all(label.endswith(("：", ":")) for label in labels):
        return True
    if _share_of_labels(labels) < 0.5 or _share_of_labels(values) >= 0.5:
        return False
    others = [cell for other in neighbours for cell in unmerged(other)[::2]]
    return not others or _share_of_labels(others) >= 0.4


def continues_header(upper: Row, lower: Row) -> bool:
    """Whether `lower` divides columns that `upper` names together."""
    if any(len(cell) > _LONGEST_NAME for cell in filled(lower)):
        return False
    if lower.is_header and upper.is_header:
        return True
    if any(_NUMBER.fullmatch(cell) and not _PERIOD.fullmatch(cell) for cell in filled(lower)):
        return False
    pairs = list(zip_longest(upper.cells, lower.cells, fillvalue=""))
    is_named = _share_of_labels(filled(lower)) > 0.5
    # CSV keeps no merges: there, a blank stands for the cell to its left or above.
    shares_first = pairs[0][1] in ("", pairs[0][0])
    return any(
        not above and cell and (shares_first or is_named or (above is None and _is_label(cell)))
        for above, cell in pairs[1:]
    )


def column_names(header: Sequence[Row]) -> list[str]:
    """One name a column, from the top row down: 上半年 over 收入 gives 上半年收入."""
    tiers = []
    for row in header:
        names: list[str] = []
        for cell in row.cells:
            spans = cell is None or (not cell and row is not header[-1])
            names.append(names[-1] if spans and names else as_name(cell or ""))
        if row is header[0] and len(header) > 1:
            names += names[-1:] * (len(header[-1].cells) - len(names))
        tiers.append(names)
    return [join_lines(dict.fromkeys(parts)) for parts in zip_longest(*tiers, fillvalue="")]


def as_name(cell: str) -> str:
    return close_gaps(cell).rstrip("：: ")


def filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def unmerged(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell is not None]


def _column(rows: Sequence[Row], index: int) -> list[str]:
    return [cell for row in rows for cell in row.cells[index : index + 1] if cell]


def _are_numbers(values: Sequence[str]) -> bool:
    return 2 * sum(bool(_NUMBER.fullmatch(value)) for value in values) > len(values)


def _units(values: Sequence[str]) -> set[str | None]:
    """How each unit begins, or None for text. Unlike units are a form's values, not a column."""
    return {re.sub(r"[\d\W]", "", v)[:1] if _NUMBER.fullmatch(v) else None for v in values}


def _is_one_of(cell: str, values: Sequence[str]) -> bool:
    """Whether `cell` is among `values`, or ends as they all do: 销售部 above 法务部."""
    return not _is_label(cell) and (cell in values or {v[-1] for v in values} == {cell[-1]})


def _vote(cell: str, column: list[str]) -> int:
    """1 if `cell` looks like the name of `column`, -1 if like one more of its values, else 0."""
    values = [value for value in column if value != cell]
    if _PERIOD.fullmatch(cell):
        return -1 if values and all(map(_PERIOD.fullmatch, values)) else 1
    if _NUMBER.fullmatch(cell):
        return -1
    if _are_numbers(values):
        return 1
    if any(value[-2:] == cell[-2:] for value in values):
        return 0
    return int(_is_label(cell))


def _is_label(cell: str) -> bool:
    return bool(_LABEL.fullmatch(close_gaps(cell)))


def _share_of_labels(cells: Sequence[str]) -> float:
    return sum(map(_is_label, cells)) / len(cells)
