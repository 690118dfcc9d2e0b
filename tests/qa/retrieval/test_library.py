import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from ntc import Analysis, Span, UserError
from ntc.structure import Links
from qa import Library
from qa.passage import Passage
from qa.retrieval.library import FILE_NAME


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "资料"
    folder.mkdir()
    write(folder / "甲.txt", "仓库的管理员是韩叙。")
    write(folder / "乙.md", "# 食堂\n\n午餐十二点开始。")
    return folder


@pytest.fixture
def library(tmp_path, folder):
    library = Library.open(tmp_path / "文档库")
    library.add(folder)
    return library


def write(path, text):
    path.write_text(text, encoding="utf-8")


def best(library, question):
    return library.search(question)[0].passage


def sources(library):
    return {document.source for document in library.documents()}


def test_passages_outlast_their_files(library, folder):
    (folder / "乙.md").unlink()
    passage = best(Library.open(library.folder), "午餐幾點")
    assert (passage.text, passage.source, passage.location) == (
        "食堂\n午餐十二点开始。",
        "乙.md",
        "食堂",
    )
    assert passage.given[0].head == (0, 2)


def test_sync_follows_changed_new_and_deleted_files(library, folder):
    other = Library.open(library.folder)
    assert "韩叙" in best(other, "管理员").text
    write(folder / "甲.txt", "仓库的管理员是苏棠。")
    write(folder / "丙.txt", "班车七点发车。")
    (folder / "乙.md").unlink()
    changes = library.sync()
    assert (changes.read, changes.removed, sources(library)) == (2, 1, {"甲.txt", "丙.txt"})
    assert best(other, "管理员").text == "仓库的管理员是苏棠。"
    assert library.sync().unchanged == 2


def test_a_removed_file_stays_removed_and_untouched(library, folder):
    assert library.remove("甲.txt") == 1
    library.sync()
    assert sources(library) == {"乙.md"}
    assert (folder / "甲.txt").exists()
    assert "韩叙".encode() not in (library.folder / FILE_NAME).read_bytes()
    library.add(folder / "甲.txt")
    assert library.remove(folder) == 2
    assert library.sync().read == 0
    with pytest.raises(UserError, match="not in the library"):
        library.remove("丁.txt")


def test_an_unplugged_folder_keeps_its_documents(library, folder):
    folder.rename(folder.with_name("away"))
    assert "missing" in str(library.sync().errors[0])
    assert len(library.documents()) == 2


def test_one_bad_file_is_reported_and_the_rest_are_read(library, folder):
    write(folder / "坏.docx", "not a package")
    write(folder / "丙.txt", "班车七点发车。")
    changes = library.add(folder)
    assert (changes.read, changes.unchanged) == (1, 2)
    assert ["坏.docx" in str(error) for error in changes.errors] == [True]


def test_namesakes_are_told_apart(library, tmp_path):
    write(tmp_path / "甲.txt", "班车七点发车。")
    library.add(tmp_path / "甲.txt")
    assert len(sources(library)) == 3


def test_an_analysis_is_made_once(library):
    text = best(library, "管理员").text
    analysis = Analysis(text, (Links(Span(0, 10)),))
    assert library.analysis(text, "model", lambda _: analysis) == analysis
    assert Library.open(library.folder).analysis(text, "model", pytest.fail) == analysis


def test_a_full_disk_loses_nothing(library, folder):
    library._store._query("PRAGMA max_page_count = 1")
    write(folder / "甲.txt", "仓库的管理员是苏棠。" * 5000)
    with pytest.raises(UserError, match="full"):
        library.add(folder)
    assert best(library, "管理员").text == "仓库的管理员是韩叙。"


def test_a_library_of_format_1_opens_whole(tmp_path):
    shutil.copy(Path(__file__).with_name("format-1.sqlite"), tmp_path / FILE_NAME)
    library = Library.open(tmp_path)
    passage = best(library, "午餐几点")
    assert passage == Passage("食堂\n午餐十二点开始。", "乙.md", "食堂", (((0, 2), (3, 11)),))
    assert [hit.gap for hit in library.search("午餐几点")] == [0, 1]


def test_a_library_from_a_later_release_is_refused(library):
    with closing(sqlite3.connect(library.folder / FILE_NAME)) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(UserError, match="format 99"):
        Library.open(library.folder)


def test_a_killed_add_is_finished_by_two_processes_at_once(tmp_path, folder):
    for number in range(300):
        write(folder / f"{number}.txt", f"第{number}号柜子存放图纸。" * 20)
    script = "import sys, qa; qa.Library.open(sys.argv[1]).add(sys.argv[2], embed=False)"

    def start():
        root = Path(__file__).parents[3]
        return subprocess.Popen([sys.executable, "-c", script, tmp_path / "kept", folder], cwd=root)

    library, first = Library.open(tmp_path / "kept"), start()
    while first.poll() is None and not library.documents():
        time.sleep(0.002)
    first.kill()
    first.wait()
    assert 0 < len(library.documents()) < 302
    assert [process.wait() for process in (start(), start())] == [0, 0]
    assert [document.passages for document in library.documents()] == [1] * 302
    assert best(library, "第271号柜子").source == "271.txt"


def test_vectors_find_a_passage_that_shares_no_word(library, folder):
    for number, text in enumerate(
        ["小猫喜欢吃鱼。", "明天有暴雨。", "合同一式两份。", "月薪为八千元。"]
    ):
        write(folder / f"{number}.txt", text)
    library.add(folder, embed=False)
    assert library.search("工资多少") == []
    library.embed()
    assert best(library, "工资多少").text == "月薪为八千元。"
