import asyncio

import gradio as gr
import httpx
import pytest
from gradio_client import Client
from gradio_client.exceptions import AppError

from ui.page.desk import upload_box
from ui.page.server import serve

TEXT = "林岚是工程师，生于成都。"


@pytest.fixture(scope="module")
def client(address):
    return Client(address, verbose=False, analytics_enabled=False)


def test_ask(client):
    (answer,) = client.predict("林岚生于哪里？", TEXT, api_name="/ask")["answers"]
    assert (answer["text"], answer["support"][0]["spans"]) == ("成都", [[0, 2], [7, 12]])
    assert client.predict("婚假有几天？", api_name="/ask")["answers"][0]["text"] == "13天"
    with pytest.raises(AppError, match="empty"):
        client.predict("", TEXT, api_name="/ask")


def test_analyze(client):
    assert client.predict(TEXT, api_name="/analyze")["clauses"][1]["head"] == [0, 2]


def test_serves_no_file_of_a_visitors_choosing_and_no_other_name(address, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    assert httpx.get(f"{address}gradio_api/file={tmp_path}/private.txt").status_code == 403
    assert httpx.get(address, headers={"Host": "other.invalid"}).status_code == 400


def test_an_upload_box_fetches_no_address(address):
    with pytest.raises(gr.Error, match="网址"):
        asyncio.run(upload_box("文件").async_move_resource_to_block_cache(address))


def test_a_password_guards_the_page(monkeypatch):
    monkeypatch.setenv("NTCQA_PASSWORD", "口令")
    with gr.Blocks(analytics_enabled=False) as page:
        gr.Textbox()
    address = serve(page, "127.0.0.1", None)
    with httpx.Client(base_url=address) as visitor:
        for password, status in [("错", 401), ("口令", 200)]:
            visitor.post("login", data={"username": "a", "password": password})
            assert visitor.get("config").status_code == status
    page.close()
