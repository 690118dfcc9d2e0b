import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from ntc import UserError
from qa.evaluation import downloads


@pytest.fixture
def served(tmp_path, monkeypatch):
    """The file that a local server gives for CMRC's dev set, and the server."""
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.delenv("NTCQA_DATA", raising=False)
    monkeypatch.setenv("NTCQA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setitem(
        downloads._FOLDER_URLS, "cmrc2018", f"http://127.0.0.1:{server.server_port}"
    )
    monkeypatch.setitem(downloads._SHA256, downloads.CMRC_DEV, hashlib.sha256(b"whole").hexdigest())
    yield tmp_path / "cmrc2018_dev.json", server
    server.shutdown()
    server.server_close()


def test_downloads_once_and_mends_a_damaged_copy(served):
    file, _ = served
    file.write_bytes(b"whole")
    downloads.fetch(downloads.CMRC_DEV).write_bytes(b"who")
    assert downloads.fetch(downloads.CMRC_DEV).read_bytes() == b"whole"
    file.unlink()
    assert downloads.fetch(downloads.CMRC_DEV).read_bytes() == b"whole"


def test_a_damaged_download(served):
    served[0].write_bytes(b"who")
    with pytest.raises(UserError, match="is damaged"):
        downloads.fetch(downloads.CMRC_DEV)


def test_no_network(served):
    served[1].shutdown()
    served[1].server_close()
    with pytest.raises(UserError, match=r"Could not download.*NTCQA_DATA"):
        downloads.fetch(downloads.CMRC_DEV)
