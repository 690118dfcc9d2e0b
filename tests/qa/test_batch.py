import csv
import json

import openpyxl
import pytest

from ntc import UserError
from qa import Answer, Result
from qa.batch import read_questions, write_results

RESULTS = [
    Result("=1+1", (Answer("-5度", 0.9, "@甲.txt", "", "-5度", 0, 3, ()),)),
    Result("第二\x07问", ()),
]


def test_questions_as_lines_or_json(tmp_path):
    path = tmp_path / "questions"
    path.write_bytes("婚假有几天\r\n\r\n押金是多少？".encode("gbk"))
    assert read_questions(path) == ["婚假有几天", "押金是多少？"]
    path.write_text('{"question": "a"}\n{"query": "b"}')
    with pytest.raises(UserError, match="line 2: the key 'question' is missing"):
        read_questions(path)


def test_csv_opens_in_excel_without_formulas(tmp_path):
    write_results(RESULTS, tmp_path / "out.csv")
    text = (tmp_path / "out.csv").read_text(encoding="utf-8")
    _, first, second = csv.reader(text.splitlines())
    assert text.startswith("\ufeff")
    assert first[:4] == ["'=1+1", "'-5度", "0.9", "'@甲.txt"]
    assert second[1] == "文档中没有提到"


def test_xlsx_cells_stay_text(tmp_path):
    write_results(RESULTS, tmp_path / "out.XLSX")
    sheet = openpyxl.load_workbook(tmp_path / "out.XLSX").active
    assert (sheet["A2"].value, sheet["A2"].data_type, sheet["C2"].value) == ("=1+1", "s", 0.9)
    assert sheet["A3"].value == "第二\ufffd问"


def test_jsonl_keeps_the_order(tmp_path):
    write_results(RESULTS, tmp_path / "out.jsonl")
    lines = (tmp_path / "out.jsonl").read_text(encoding="utf-8").splitlines()
    assert [len(json.loads(line)["answers"]) for line in lines] == [1, 0]
