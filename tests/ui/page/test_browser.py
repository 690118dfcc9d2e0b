"""The page in a real Chromium."""

import json
import shutil

import openpyxl
import pytest
from playwright.sync_api import expect, sync_playwright

from ui.page.asking import EXAMPLES

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser, address):
    """Every test also checks that no request leaves the page's own server."""
    page, elsewhere = browser.new_page(), []

    def block(route):
        elsewhere.append(route.request.url)
        route.abort()

    page.route(lambda url: not url.startswith(address), block)
    page.goto(address)
    yield page
    page.close()
    assert elsewhere == []


def upload(page, box, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator(f"#{box} input[type=file]").set_input_files(file)


def ask(page, question):
    page.locator("#question input").fill(question)
    page.keyboard.press("Enter")


def test_an_upload_is_highlighted_exactly_and_stays_text(page):
    page.get_by_label("上传或粘贴").check()
    text = "😀<script>window.ran=1</script>。林岚是工程师，生于成都。"
    upload(page, "files", "传记.txt", text)
    expect(page.locator("#files .file-preview")).to_be_visible()
    ask(page, "林岚生于哪里？")
    expect(page.locator("#answer mark")).to_have_text("成都")
    expect(page.locator("#answer .passage")).to_have_text(text)
    expect(page.locator("#answer .passage .shared")).to_have_text("林岚")
    expect(page.locator("#answer .passage .clause")).to_have_text(["生于", "成都", "。"])
    expect(page.locator("#answer .nt-clauses li")).to_have_text(["林岚生于成都。"])
    assert page.evaluate("window.ran") is None


def test_the_examples_and_a_refusal(page):
    for example, answer in zip(
        EXAMPLES, ["13天", "江苏镇江", "六个月", "文档中没有提到"], strict=True
    ):
        page.get_by_role("button", name=example).click()
        expect(page.locator("#answer .headline")).to_have_text(answer)
    expect(page.locator("#answer .passage")).to_have_count(3)


def test_enter_during_pinyin_composition_does_not_submit(page):
    sent = []
    page.on("request", lambda request: "queue/join" in request.url and sent.append(request))
    box = page.locator("#question input")
    box.fill("hunjia")
    for kind in ("keydown", "keypress"):
        box.dispatch_event(kind, {"key": "Enter", "isComposing": True})
    ask(page, "婚假有几天？")
    expect(page.locator("#answer .headline")).to_have_text("13天")
    assert [request.post_data_json["data"][0] for request in sent] == ["婚假有几天？"]


def test_a_list_of_questions(page, tmp_path):
    page.get_by_text("批量提问").click()
    upload(page, "listed", "问题.txt", "婚假有几天？")
    expect(page.locator("#listed .file-preview")).to_be_visible()
    page.get_by_role("button", name="全部回答").click()
    with page.expect_download() as download:
        page.get_by_text("下载结果").click()
    download.value.save_as(tmp_path / "out.xlsx")
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active["B2"].value == "13天"


def test_the_clause_tab(page):
    page.get_by_role("tab", name="小句分析").click()
    page.locator("#analyzed textarea").fill("林岚是工程师，生于成都。")
    page.get_by_role("button", name="分析", exact=True).click()
    expect(page.locator("#analysis .link")).to_have_text("分支 ← 1 林岚")
    with page.expect_download() as download:
        page.get_by_text("下载 JSON").click()
    assert json.loads(download.value.path().read_bytes())["clauses"][1]["head"] == [0, 2]


def test_the_comparison_tab(page):
    page.get_by_role("tab", name="模型对比").click()
    expect(page.locator("#scores table")).to_contain_text("baseline")
    page.get_by_role("button", name="对比", exact=True).click()
    expect(page.locator("#compared .headline")).to_have_text(["1982年", "1982年"])


def test_the_library_tab(page):
    page.get_by_role("tab", name="文档库").click()
    expect(page.locator("#shelf")).to_contain_text("文档库是空的")
    upload(page, "shelved", "坏.docx", "not a package")
    expect(page.locator("#shelf .notice")).to_contain_text("损坏")
    expect(page.locator("#shelved .file-preview")).to_have_count(0)
    upload(page, "shelved", "传记.txt", "林岚是工程师，生于成都。")
    expect(page.locator("#shelf td")).to_have_text(["传记.txt", "1"])

    page.get_by_role("tab", name="问答").click()
    page.get_by_role("radio", name="文档库").check()
    ask(page, "林岚生于哪里？")
    expect(page.locator("#answer .place")).to_contain_text("传记.txt")

    page.get_by_role("tab", name="文档库").click()
    page.locator("#unshelved input").click()
    page.get_by_role("option", name="传记.txt").click()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="从文档库移除").click()
    expect(page.locator("#shelf")).to_contain_text("文档库是空的")
