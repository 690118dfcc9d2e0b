"""Says, in English and in Chinese, which file can't be read, why, and what to do."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ntc.errors import UserError


class Refusal(Exception):
    """The cause and the remedy. `naming` adds which file."""

    def __init__(self, message: str, chinese: str) -> None:
        super().__init__(message)
        self.chinese = chinese


@contextmanager
def naming(path: Path, source: str = "") -> Iterator[None]:
    """Turns a failure to read a file into a `UserError` that names it."""

    def named(message: str, chinese: str) -> UserError:
        # The Chinese is shown on the page, whose visitors should not see the server's folders.
        full, short = (" ".join(name.splitlines()) for name in (source or str(path), path.name))
        return UserError(f"{full}: {message}", f"无法读取“{short}”：{chinese}")

    try:
        yield
    except Refusal as refusal:
        raise named(str(refusal), refusal.chinese) from refusal
    except FileNotFoundError as error:
        raise named(
            "no such file or folder; check the path",
            "找不到这个文件或文件夹。请检查它是否已被移动、改名或删除。",
        ) from error
    except OSError as error:
        raise named(
            f"cannot be read ({error.strerror}); check the path and its permissions, "
            "and close any program that has it open",
            "文件打不开。请确认有权限读取它，并关闭正在使用它的程序。",
        ) from error
