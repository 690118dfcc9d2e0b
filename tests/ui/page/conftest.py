import pytest

from qa import Library
from ui.page.app import build_page
from ui.page.desk import SAMPLES, Desk
from ui.page.server import serve


@pytest.fixture(scope="session")
def address(pipeline, tmp_path_factory):
    desk = Desk(
        "default", lambda _: pipeline, [Library.of(SAMPLES)[0]], tmp_path_factory.mktemp("kept")
    )
    page = build_page(desk, shows_samples=True)
    yield serve(page, "127.0.0.1", None)
    page.close()
