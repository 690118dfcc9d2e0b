"""Times each feature through Python, the command line and the page.

python -m tests.measure.interfaces > qa/evaluation/results/interfaces.json
"""

import json
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from qa import Library, Pipeline
from qa.evaluation.runs import dev_questions
from tests.measure.inputs import MAIN, run_python, seconds_of, text_of
from ui.page.app import build_page
from ui.page.desk import Desk
from ui.page.server import serve

QUESTIONS = [question.text for question in dev_questions()[:20]]
# The page embeds in the background, which would slow whatever came after `library add`.
JOBS = [
    ("ask", 1000),
    ("ask", 100_000),
    ("batch", 1000),
    ("batch", 100_000),
    ("analyze", 1000),
    ("analyze", 10_000),
    ("library add", 1000),
    ("library add", 100_000),
]


def in_python(pipeline, feature, file):
    if feature == "analyze":
        pipeline.analyzer.analyze(file.read_text("utf-8"))
    elif feature == "library add":
        Library.open(file.with_suffix(".python")).add(file)
    else:
        library, _ = Library.of(file)
        for question in QUESTIONS if feature == "batch" else QUESTIONS[:1]:
            pipeline.ask(question, library)


def on_the_command_line(feature, file, listed):
    arguments = {
        "ask": [QUESTIONS[0], file],
        "batch": [listed, file, "--out", file.with_suffix(".xlsx")],
        "analyze": [file],
        "library add": [file, "--library", file.with_suffix(".command")],
    }
    run_python(MAIN, *feature.split(), *arguments[feature])


def upload(page, box, file):
    page.locator(f"#{box} input[type=file]").set_input_files(file)


def on_the_page(page, feature, file, listed):
    if feature == "analyze":
        page.get_by_role("tab", name="小句分析").click()
        page.locator("#analyzed textarea").fill(file.read_text("utf-8"))
        page.get_by_role("button", name="分析", exact=True).click()
        page.wait_for_selector("#analysis .diagram")
    elif feature == "library add":
        page.get_by_role("tab", name="文档库").click()
        upload(page, "shelved", file)
        expect(page.locator("#shelf")).to_contain_text(file.name)
    else:
        page.get_by_label("上传或粘贴").check()
        upload(page, "files", file)
        page.wait_for_selector("#files .file-preview")
        if feature == "ask":
            page.locator("#question input").fill(QUESTIONS[0])
            page.keyboard.press("Enter")
            page.wait_for_selector("#answer .headline")
        else:
            page.get_by_text("批量提问").click()
            upload(page, "listed", listed)
            page.wait_for_selector("#listed .file-preview")
            page.get_by_role("button", name="全部回答").click()
            page.wait_for_selector("#summary p")


def measure(folder, page):
    pipeline, listed = Pipeline.load(), folder / "questions.txt"
    listed.write_text("\n".join(QUESTIONS), "utf-8")
    pipeline.ask("先热身？", "先热身，再计时。" * 1000)
    desk = Desk("default", lambda _: pipeline, [], folder / "library")
    address = serve(build_page(desk, shows_samples=False), "127.0.0.1", None)
    for feature, size in JOBS:
        file = folder / f"{feature} {size}.txt"
        file.write_text(text_of(size), "utf-8")
        pipeline.analyze.cache_clear()
        python = seconds_of(in_python, pipeline, feature, file)
        command = seconds_of(on_the_command_line, feature, file, listed)
        pipeline.analyze.cache_clear()
        page.goto(address)
        page.wait_for_selector("#question input")
        yield {
            "feature": feature,
            "characters": size,
            "Python": python,
            "command line": command,
            "page": seconds_of(on_the_page, page, feature, file, listed),
        }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        print(json.dumps(list(measure(Path(scratch), browser.new_page()))))
