"""What the tabs share: the models, the documents, and the few widgets that they have in common."""

import tempfile
import threading
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache, wraps
from pathlib import Path
from typing import Any, ParamSpec

import gradio as gr

from ntc.analyzer import Analyzer
from ntc.errors import UserError
from ntc.structure import Analysis
from qa.pipeline import Pipeline
from qa.retrieval.library import Library
from ui.page.markup import notices_html

SAMPLES = Path(__file__).parents[1] / "samples"
LONGEST_PASTE = 1_000_000
LONGEST_ANALYSIS = 200_000

Arguments = ParamSpec("Arguments")


class Desk:
    def __init__(
        self,
        model: str,
        load: Callable[[str], Pipeline],
        documents: Sequence[Library],
        library_folder: Path | None,
    ) -> None:
        """`documents` are those that the page was started on."""
        self.model = model
        self.pipeline = cache(load)
        self.documents = documents
        self.library_folder = library_folder
        self.read = lru_cache(maxsize=16)(self._read)
        self._downloads = tempfile.TemporaryDirectory(prefix="ntcqa-")

    @cached_property
    def library(self) -> Library:
        return Library.open(self.library_folder)

    def analyze(self, text: str) -> Analysis:
        if not text.strip():
            raise UserError("The text is empty. Give some.", "文字是空的，请先输入。")
        _check_length(text, LONGEST_ANALYSIS)
        analyzer: Analyzer = self.pipeline(self.model).analyzer
        return analyzer.analyze(text)

    def download_path(self, name: str) -> Path:
        """A new place for a file that one visitor may fetch; gone when the server stops."""
        return Path(tempfile.mkdtemp(dir=self._downloads.name), name)

    def _read(self, files: tuple[str, ...], text: str) -> tuple[Library, list[UserError]]:
        """One visitor's uploads and text. Only someone who sends the same again gets them back."""
        _check_length(text, LONGEST_PASTE)
        return Library.of(*files, text=text)


def _check_length(text: str, limit: int) -> None:
    if len(text) > limit:
        raise UserError(
            f"The text has {len(text)} characters; the page takes {limit}. Use the command line.",
            f"文字有 {len(text)} 个字，页面最多处理 {limit} 个，请改用命令行。",
        )


def embed_in_background(library: Library) -> None:
    """Questions are answered by words meanwhile."""
    threading.Thread(target=library.embed, daemon=True).start()


def explained(
    other_outputs: int = 0,
) -> Callable[[Callable[Arguments, Any]], Callable[Arguments, Any]]:
    """Shows a handler's `UserError` in its first output, and hides the others."""

    def decorate(handler: Callable[Arguments, Any]) -> Callable[Arguments, Any]:
        @wraps(handler)
        def handle(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Any:
            try:
                return handler(*args, **kwargs)
            except UserError as error:
                notice = notices_html([error.chinese])
                return (
                    (notice, *[gr.update(visible=False)] * other_outputs)
                    if other_outputs
                    else notice
                )

        return handle

    return decorate


def upload_box(label: str, **options: Any) -> gr.File:
    """Takes uploads only. Gradio's own box would also fetch any URL that a client names."""
    box = gr.File(label=label, height=150, **options)
    keep = box.async_move_resource_to_block_cache

    async def keep_uploads(url_or_file_path: str | Path | None) -> str | None:
        if "://" in str(url_or_file_path):
            raise gr.Error("请上传文件，不要填写网址。", print_exception=False)
        kept: str | None = await keep(url_or_file_path)
        return kept

    box.async_move_resource_to_block_cache = keep_uploads  # type: ignore[method-assign]
    return box
