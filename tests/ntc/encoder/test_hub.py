import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub import constants

from ntc import UserError
from ntc.encoder.hub import fetch_checkpoint
from ntc.encoder.pretrained import load_base


@pytest.fixture
def offline_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    return tmp_path


def test_no_network_on_the_first_run(offline_cache):
    with pytest.raises(UserError, match=r"Could not download owner/absent.*HF_ENDPOINT"):
        fetch_checkpoint("owner/absent")


def test_a_damaged_download_is_noticed(offline_cache):
    model, commit = offline_cache / "models--owner--damaged", "0" * 40
    blob = model / "blobs" / hashlib.sha256(b"weights").hexdigest()
    link = model / "snapshots" / commit / "model.safetensors"
    for path in (blob, link, model / "refs/main"):
        path.parent.mkdir(parents=True)
    (model / "refs/main").write_text(commit)
    blob.write_bytes(b"weighs")
    link.symlink_to(blob)
    with pytest.raises(UserError, match=r"damaged. Delete .*models--owner--damaged"):
        fetch_checkpoint("owner/damaged")


def test_a_local_models_folder_needs_no_network(offline_cache, tiny_bert, monkeypatch):
    monkeypatch.setenv("NTCQA_MODELS", str(Path(tiny_bert).parent))
    assert fetch_checkpoint(f"owner/{Path(tiny_bert).name}") == Path(tiny_bert)


def test_a_truncated_checkpoint_gives_one_line(tiny_bert, tmp_path):
    folder = shutil.copytree(tiny_bert, tmp_path / "cut")
    (folder / "model.safetensors").write_bytes(b"\x08")
    with pytest.raises(UserError, match="damaged"):
        load_base(str(folder))


def test_a_mirrors_huge_timeout_fits_a_poll(monkeypatch):
    monkeypatch.setenv("HF_HUB_ETAG_TIMEOUT", "1500000000")
    script = "from ntc.encoder.hub import constants; print(constants.HF_HUB_ETAG_TIMEOUT)"
    assert 1000 * int(subprocess.check_output([sys.executable, "-c", script])) < 2**31
