"""Word, Excel and PowerPoint."""

from datetime import datetime, time, timedelta

import docx
import openpyxl
import pptx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from qa.documents import read_document
from qa.documents.formats.xlsx_values import display


def reread(document, path):
    document.save(path)
    return [(passage.location, passage.text) for passage in read_document(path)]


def fill(table, rows):
    for top, row in enumerate(rows):
        for left, text in enumerate(row):
            if text:
                table.cell(top, left).text = text


def test_word_headings_and_merged_cells(tmp_path):
    document = docx.Document()
    document.add_heading("手册", 0)
    document.add_heading("试用", 1)
    document.add_paragraph("试用期为三").add_run("个月。").bold = True
    document.add_paragraph().add_run("业绩").bold = True
    table = document.add_table(4, 3)
    for first, last in [((0, 0), (1, 0)), ((0, 1), (0, 2)), ((2, 0), (3, 0))]:
        table.cell(*first).merge(table.cell(*last))
    fill(table, [["部门", "上半年"], ["", "收入", "支出"], ["一部", "1", "2"], ["", "3", "4"]])
    assert reread(document, tmp_path / "a.docx") == [
        ("试用", "手册 > 试用\n试用期为三个月。"),
        ("业绩", "手册 > 试用 > 业绩\n部门：一部，上半年收入：1，上半年支出：2"),
        ("业绩", "手册 > 试用 > 业绩\n部门：一部，上半年收入：3，上半年支出：4"),
    ]


def test_word_revisions_content_controls_and_text_boxes(tmp_path):
    document = docx.Document()
    paragraph = f"""<w:p {nsdecls("w")}>
        <w:sdt><w:sdtContent><w:r><w:t>租期</w:t></w:r></w:sdtContent></w:sdt>
        <w:del><w:r><w:delText>两年。</w:delText></w:r></w:del>
        <w:ins><w:r><w:t>三年。</w:t></w:r></w:ins>
        <w:r><w:pict><w:txbxContent><w:p><w:r><w:t>可续租。</w:t></w:r></w:p>
        </w:txbxContent></w:pict></w:r></w:p>"""
    document.element.body.insert(0, parse_xml(paragraph))
    assert reread(document, tmp_path / "a.docx") == [("", "租期三年。\n可续租。")]


def test_word_automatic_numbers(tmp_path):
    document = docx.Document()
    for definition in [
        """<w:abstractNum {} w:abstractNumId="90">
        <w:lvl><w:start w:val="10"/><w:numFmt w:val="chineseCounting"/><w:lvlText w:val="第%1条"/>
        </w:lvl><w:lvl><w:isLgl/><w:lvlText w:val="%1.%2"/></w:lvl></w:abstractNum>""",
        '<w:num {} w:numId="90"><w:abstractNumId w:val="90"/></w:num>',
    ]:
        document.part.numbering_part.element.append(parse_xml(definition.format(nsdecls("w"))))
    for depth, text in [(0, "租期"), (1, "三年。"), (1, "可续。"), (0, "租金"), (1, "季付。")]:
        document.add_paragraph(text)
        numbering = document.element.body.p_lst[-1].get_or_add_pPr().get_or_add_numPr()
        numbering.get_or_add_ilvl().val = depth
        numbering.get_or_add_numId().val = 90
    assert reread(document, tmp_path / "a.docx") == [
        ("第十条 租期", "第十条 租期\n10.1 三年。\n10.2 可续。"),
        ("第十一条 租金", "第十一条 租金\n11.1 季付。"),
    ]


def test_excel_title_merges_and_formats(tmp_path):
    workbook = openpyxl.Workbook()
    sheet = workbook.create_sheet("课程")
    for row in [
        ["春季安排"],
        ["类别", "开课", "出勤"],
        [None, None, "上月", "本月"],
        ["艺术", datetime(2025, 3, 1), 0.9, 0.125],
        [None, 45718, None, 1],
    ]:
        sheet.append(row)
    for merged in ["A1:D1", "A2:A3", "B2:B3", "C2:D2", "A4:A5"]:
        sheet.merge_cells(merged)
    sheet["B4"].number_format = 'yyyy"年"m"月"d"日"'
    sheet["B5"].number_format = "General"
    sheet["B5"]._style.numFmtId = 58
    sheet["D4"].number_format = "0.0%"
    sheet["XFD2000"].number_format = "0.0%"
    hidden = workbook.create_sheet("草稿")
    hidden.append(["作废"])
    hidden.sheet_state = "hidden"
    path = "课程 > 春季安排\n"
    assert reread(workbook, tmp_path / "a.xlsx") == [
        (
            "工作表 课程 第 4 行",
            path + "类别：艺术，开课：2025年3月1日，出勤上月：0.9，出勤本月：12.5%",
        ),
        ("工作表 课程 第 5 行", path + "类别：艺术，开课：3月2日，出勤本月：1"),
    ]


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (13800138000.0, "General", "13800138000"),
        (2.675, "0.00", "2.68"),
        (7, "000", "007"),
        (1234.5, '"¥"#,##0.00', "¥1,234.50"),
        (1234.5, "[$￥-804]#,##0", "￥1,235"),
        (-1234, "#,##0_);[Red](#,##0)", "(1,234)"),
        (-5, "0;[Red]0", "-5"),
        (0, '_ * #,##0_ ;_ * \\-#,##0_ ;_ * "-"??_ ;_ @_ ', "0"),
        (12, 'General"人"', "12人"),
        (12345.6, "0.00E+00", "12345.6"),
        (True, "General", "TRUE"),
        (datetime(2025, 3, 1, 8, 5), "yyyy-mm-dd h:mm:ss", "2025-03-01 8:05:00"),
        (datetime(2025, 3, 1), "[$-804]m月d日 aaaa;@", "3月1日 星期六"),
        (time(14, 30), "h:mm AM/PM", "2:30 PM"),
        (timedelta(hours=26, minutes=5), "[h]:mm", "26:05"),
    ],
)
def test_excel_values_as_shown(value, number_format, shown):
    assert display(value, number_format) == shown


def test_slides(tmp_path):
    deck = pptx.Presentation()
    cover, plan, untitled = (deck.slides.add_slide(deck.slide_layouts[i]) for i in (0, 1, 6))
    cover.shapes.title.text = "上市计划"
    plan.shapes.title.text = "推广"
    plan.placeholders[1].text = "首发城市是泉州\n设试用台"
    plan.notes_slide.notes_text_frame.text = "预算十万。"
    untitled.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "分工"
    table = untitled.shapes.add_table(3, 2, 0, 99, 900, 900).table
    table.cell(1, 0).merge(table.cell(2, 0))
    fill(table, [["部门", "负责人"], ["一部", "林岚"], ["", "周远"]])
    assert reread(deck, tmp_path / "a.pptx") == [
        ("第 2 张幻灯片", "上市计划 > 推广\n首发城市是泉州\n设试用台\n预算十万。"),
        ("第 3 张幻灯片", "上市计划\n分工"),
        ("第 3 张幻灯片", "上市计划\n部门：一部，负责人：林岚"),
        ("第 3 张幻灯片", "上市计划\n部门：一部，负责人：周远"),
    ]
