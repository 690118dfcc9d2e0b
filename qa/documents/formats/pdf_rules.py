"""Finds the cells that ruling lines enclose, with pdfplumber."""

import io
import logging
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from qa.documents.formats.pdf_pages import Box, Page

_THICKEST_RULE = 3

# It warns of flaws in fonts and colours, which have no bearing on rules.
logging.getLogger("pdfminer").setLevel(logging.ERROR)


def ruled_cells(data: bytes, pages: Sequence[Page]) -> dict[int, list[list[Box]]]:
    """The cells of each table on `pages`, by page number."""
    if not pages:
        return {}
    import pdfplumber

    found = {}
    try:
        with pdfplumber.open(io.BytesIO(data), pages=[page.number for page in pages]) as document:
            for page in document.pages:
                with closing(page):
                    found[page.page_number] = _tables(page)
    except Exception:  # PDFium opens files that pdfminer can't, and their text is still good.
        logging.getLogger(__name__).debug("Cannot read the ruling lines", exc_info=True)
    return found


def _tables(page: Any) -> list[list[Box]]:
    rules = page.filter(_is_rule)
    sides = _outer_sides(rules.debug_tablefinder().edges)
    left, top = _shown_corner(page)
    return [
        [Box(x0 - left, y0 - top, x1 - left, y1 - top) for x0, y0, x1, y1 in table.cells]
        for table in rules.find_tables({"explicit_vertical_lines": sides})
    ]


def _shown_corner(page: Any) -> tuple[float, float]:
    """The top left corner after cropping. `page.cropbox` misplaces it on a rotated page."""
    whole, shown = page.page_obj.mediabox, page.page_obj.cropbox
    clockwise_from_left = [
        shown[0] - whole[0],
        whole[3] - shown[3],
        whole[2] - shown[2],
        shown[1] - whole[1],
    ]
    turns = page.rotation // 90
    left, top = (max(0, clockwise_from_left[side - turns]) for side in (0, 1))
    return page.mediabox[0] + left, page.mediabox[1] + top


def _is_rule(shape: dict[str, Any]) -> bool:
    """Word shades each line inside a cell with a rectangle, whose edges would split the cell."""
    return bool(shape.get("stroke")) or min(shape["width"], shape["height"]) <= _THICKEST_RULE


def _outer_sides(edges: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Many tables are drawn open at left and right, which would lose their outer columns."""
    level = [edge for edge in edges if edge["orientation"] == "h"]
    sides = []
    for upright in (edge for edge in edges if edge["orientation"] == "v"):
        crossing = [
            edge
            for edge in level
            if edge["x0"] < upright["x0"] < edge["x1"]
            and upright["top"] - _THICKEST_RULE <= edge["top"] <= upright["bottom"] + _THICKEST_RULE
        ]
        if len(crossing) > 1:
            ends = min(edge["x0"] for edge in crossing), max(edge["x1"] for edge in crossing)
            sides += [upright | {"x0": end, "x1": end} for end in ends]
    return sides
