"""Serves the page: on loopback, or behind a password, and with no request to another host."""

import hmac
import os
from pathlib import Path

import gradio as gr
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

from ntc.errors import UserError

_HERE = Path(__file__).parent
_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")
_FONTS = ["system-ui", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "sans-serif"]


def password_for(host: str) -> str | None:
    password = os.environ.get("NTCQA_PASSWORD")
    if not password and host not in _LOOPBACK:
        raise UserError(f"Serving on {host} needs a password. Set NTCQA_PASSWORD.")
    return password


def serve(page: gr.Blocks, host: str, port: int | None, open_browser: bool = False) -> str:
    """Starts the server and returns its address."""
    password = password_for(host)

    def admits(_name: str, typed: str) -> bool:
        return hmac.compare_digest(typed.encode(), str(password).encode())

    # Gradio calls itself when it starts, which fails if a system proxy takes the call.
    for name in ("no_proxy", "NO_PROXY"):
        os.environ[name] = ",".join(
            filter(None, [os.environ.get(name), "127.0.0.1", "localhost", host])
        )
    # Without a password, a web site could reach the page by pointing its own name at loopback.
    guards = [] if password else [Middleware(TrustedHostMiddleware, allowed_hosts=_LOOPBACK)]
    try:
        _, address, _ = page.launch(
            server_name=host,
            server_port=port,
            auth=admits if password else None,
            auth_message="用户名任意，密码请向启动本页面的人索取。",
            app_kwargs={"middleware": guards},
            theme=gr.themes.Base(primary_hue="teal", font=_FONTS, font_mono=["monospace"]),
            css_paths=_HERE / "style.css",
            head=f"<script>{(_HERE / 'composition.js').read_text(encoding='utf-8')}</script>",
            max_file_size="500mb",
            inbrowser=open_browser,
            footer_links=[],
            prevent_thread_lock=True,
            quiet=True,
            share=False,
            run_history=False,
            enable_monitoring=False,
            ssr_mode=False,
            mcp_server=False,
        )
    except (OSError, OverflowError) as error:
        raise UserError(
            f"Cannot serve on {host}:{port or 7860}. Try another --port or --host."
        ) from error
    return str(address)
