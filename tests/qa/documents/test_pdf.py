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


def read_pages(folder, *pages):
    """Each page maps heights on A4, in points, to lines."""
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        stream = "\n".join(
            f"BT /F 12 Tf 72 {height} Td <{line.encode('utf-16-be').hex()}> Tj ET"
            for height, line in page.items()
        )
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F {FONT}>>>>>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{item}\nendobj\n" for number, item in enumerate(objects, 1))
    (folder / "a.pdf").write_text(f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF")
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
    assert read_pages(tmp_path, first, second) == [
        ("第 1 页", "租赁合同 > 一、租期\n双方一致约定，本合同的租赁期限为三十六个月。"),
        ("第 2 页", "租赁合同 > 一、租期\n租金按季支付。"),
    ]


def test_spaces_go_between_characters_but_not_between_cells(tmp_path):
    page = {700: "保 修 期 为 2 4 个 月 。", 680: "林岚 销售部 35", 660: "第一条 本合同 有效。"}
    assert read_pages(tmp_path, page) == [
        ("第 1 页", "保修期为24个月。\n林岚 销售部 35\n第一条 本合同有效。")
    ]


def test_threads_read_at_once():
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(read_document, [FILES / "report.pdf"] * 12))
    assert results == [read_document(FILES / "report.pdf")] * 12
