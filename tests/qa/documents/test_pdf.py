from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from qa.documents import read_document

FILES = Path(__file__).parent / "files"
FONT = (
    "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts["
    "<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>"
)


PICTURE = "q 500 0 0 700 40 60 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n"


def text(left, height, line):
    return f"BT /F 12 Tf {left} {height} Td <{line.encode('utf-16-be').hex()}> Tj ET\n"


def lines(by_height):
    return "".join(text(72, height, line) for height, line in by_height.items())


def columns(top, *rows):
    """Cells of 120 by 30 points, parted by bars. A slash wraps a cell's text."""
    return "".join(
        text(76 + 120 * across, top - 30 * down - 13 - 13 * wrap, line)
        for down, row in enumerate(rows)
        for across, cell in enumerate(row.split("|"))
        for wrap, line in enumerate(cell.split("/"))
        if line
    )


def cell(top, across, down, wide=1, high=1):
    return f"{72 + 120 * across} {top - 30 * down} {120 * wide} {-30 * high} re S\n"


def ruled(top, *rows):
    width = rows[0].count("|") + 1
    cells = (cell(top, across, down) for across in range(width) for down in range(len(rows)))
    return "".join(cells) + columns(top, *rows)


def read_pages(folder, *streams, geometry="/MediaBox[0 0 595 842]"):
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(streams)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(streams)}>>",
    ]
    for stream in streams:
        objects += [
            f"<</Type/Page/Parent 2 0 R{geometry}/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F {FONT}>>>>>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in enumerate(objects, 1))
    (folder / "a.pdf").write_text(f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF")
    return [(passage.location, passage.text) for passage in read_document(folder / "a.pdf")]


@pytest.mark.parametrize(
    ("name", "location", "sentence"),
    [
        ("report.pdf", "第 1 页", "承担施工任务的单位是远岫生态建设公司。"),
        ("report.pdf", "第 2 页", "完工后的调查显示，湿地里数量最多的候鸟是斑嘴鸭"),
        ("spaced.pdf", "第 1 页", "本产品的保修期为十八个月，自开具发票之日算起。"),
        ("radicals.pdf", "第 1 页", "需要长期保存的材料，应当在年底前移交资料室，并由部门负责人"),
    ],
)
def test_text_is_repaired(name, location, sentence):
    passages = read_document(FILES / name)
    assert [passage.location for passage in passages if sentence in passage.text] == [location]
    assert not any("页" in passage.text for passage in passages)


def test_running_lines_go_and_a_sentence_crosses_pages(tmp_path):
    first = {800: "租赁合同", 30: "1", 740: "租赁合同", 700: "一、租期"}
    first[100] = "双方一致约定，本合同的租赁期限为三十"
    second = {800: "租赁合同", 30: "2", 740: "六个月。租金按季支付。"}
    assert read_pages(tmp_path, lines(first), lines(second)) == [
        ("第 1 页", "租赁合同 > 一、租期\n双方一致约定，本合同的租赁期限为三十六个月。"),
        ("第 2 页", "租赁合同 > 一、租期\n租金按季支付。"),
    ]


def test_spaces_go_between_characters_but_not_between_cells(tmp_path):
    page = {700: "保 修 期 为 2 4 个 月 。", 680: "林岚 销售部 35", 660: "第一条 本合同 有效。"}
    assert read_pages(tmp_path, lines(page)) == [
        ("第 1 页", "保修期为24个月。\n林岚 销售部 35\n第一条 本合同有效。")
    ]


ROWS = ["城市|住宿|餐补", "北京|500元|100元", "成都||80元"]
RECORDS = ["城市：北京，住宿：500元，餐补：100元", "城市：成都，餐补：80元"]
WRAPPED = [ROWS[0], "北/京|500元|100元", ROWS[2]]
LEVEL_RULES = "".join(f"72 {height} 360 0.5 re f\n" for height in (700, 670, 640, 610))
TABLES = {
    "ruled": ruled(700, *WRAPPED),
    "shaded": "0.9 g 77 648 110 12 re f 0 g\n" + ruled(700, *WRAPPED),
    "open sides": LEVEL_RULES + "192 610 0.5 90 re 312 610 0.5 90 re f\n" + columns(700, *WRAPPED),
    "level rules only": LEVEL_RULES + columns(700, *ROWS),
    "no rules": columns(700, "城　市|住宿|餐补", "北京|500元|100/元", ROWS[2]),
    "on a framed page": "30 30 535 780 re S\n" + ruled(700, *WRAPPED),
}


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_table_between_paragraphs(tmp_path, table):
    page = lines({720: "3.1 差旅标准"}) + table + lines({590: "超出部分自理。"})
    assert read_pages(tmp_path, page) == [
        ("第 1 页", f"3.1 差旅标准\n{body}") for body in [*RECORDS, "超出部分自理。"]
    ]


@pytest.mark.parametrize(
    ("geometry", "turn"),
    [
        ("/MediaBox[0 0 842 595]/CropBox[60 40 842 595]/Rotate 90", "0 1 -1 0 842 0 cm\n"),
        ("/MediaBox[0 0 842 595]/CropBox[0 0 800 550]/Rotate 270", "0 -1 1 0 0 595 cm\n"),
        ("/MediaBox[-50 -40 700 900]/CropBox[20 60 595 800]", ""),
    ],
)
def test_table_on_a_rotated_or_cropped_page(tmp_path, geometry, turn):
    passages = read_pages(tmp_path, turn + ruled(700, *WRAPPED), geometry=geometry)
    assert [text for _, text in passages] == RECORDS


def test_merged_cells(tmp_path):
    cells = [cell(700, 0, 0, high=2), cell(700, 1, 0, wide=2), cell(700, 0, 2, high=2)]
    cells += [cell(700, across, down) for across in (1, 2) for down in (1, 2, 3)]
    page = "".join(cells) + columns(700, "部门|上半年", "|收入|支出", "一部|1|2", "|3|4")
    assert [text for _, text in read_pages(tmp_path, page)] == [
        "部门：一部，上半年收入：1，上半年支出：2",
        "部门：一部，上半年收入：3，上半年支出：4",
    ]


@pytest.mark.parametrize("rest", [ROWS[2:], ROWS[::2]], ids=["header once", "header repeated"])
def test_table_goes_on_over_the_page(tmp_path, rest):
    pages = ruled(150, *ROWS[:2]) + lines({30: "1"}), ruled(780, *rest) + lines({30: "2"})
    assert read_pages(tmp_path, *pages) == [("第 1 页", RECORDS[0]), ("第 2 页", RECORDS[1])]


@pytest.mark.parametrize(
    "rows",
    [
        ["1.|开机", "2.|联网", "3.|登录"],
        ["第一条|租期三年。", "第二条|按季付租。", "第三条|可以续租。"],
        ["A.红|B.黄|C.蓝", "D.绿|E.白|F.黑"],
        ["甲方：栖禾|乙方：拾穗", "代表：林岚|代表：周远", "日期：|日期："],
    ],
)
def test_aligned_text_is_no_table(tmp_path, rows):
    page = "60 590 400 130 re S\n" + columns(700, *rows)
    assert read_pages(tmp_path, page) == [("第 1 页", "\n".join(rows).replace("|", " "))]


def test_scanned_pages_are_reported_once(tmp_path, caplog):
    illustrated, numbered_scan, blank = PICTURE + lines({700: "租期三年。"}), lines({30: "3"}), ""
    pages = illustrated, PICTURE, PICTURE + numbered_scan, blank, PICTURE
    assert read_pages(tmp_path, *pages) == [("第 1 页", "租期三年。")]
    assert caplog.messages == [
        "a.pdf: pages with a picture but no text were not read (2-3, 5); run OCR to include them"
    ]


def test_threads_read_at_once():
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(read_document, [FILES / "report.pdf"] * 12))
    assert results == [read_document(FILES / "report.pdf")] * 12
