import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("name", ["README.md", "docs/api.md"])
def test_the_python_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall("```python\n(.*?)```", (ROOT / name).read_text(encoding="utf-8"), re.S)
    assert examples
    for example in examples:
        exec(example, {})


def test_the_results_page_is_current(tmp_path, monkeypatch):
    from qa.evaluation.report import refreshed

    monkeypatch.setenv("NTCQA_CACHE", str(tmp_path))
    page = (ROOT / "docs/results.md").read_text(encoding="utf-8")
    assert refreshed(page) == page


@pytest.mark.parametrize(
    ("package", "above"), [("ntc", "qa|ui|data"), ("qa", "ui|data"), ("ui", "data")]
)
def test_imports_run_one_way(package, above):
    for path in (ROOT / package).rglob("*.py"):
        assert not re.search(rf"^\s*(from|import) ({above})\b", path.read_text("utf-8"), re.M), path
