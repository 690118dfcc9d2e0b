"""Sets up `.venv` in this checkout when needed, and runs ntcqa in it. It needs only Python.

python3 ui/start.py [COMMAND ...]      as main.py; with no command, the page
python3 ui/start.py test [OPTION ...]  the tests
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_CPU_TORCH = "https://download.pytorch.org/whl/cpu"


def install(extra: str) -> None:
    requirements = (ROOT / "requirements.txt").read_text(encoding="utf-8")
    wanted = requirements + (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    stamp = ENVIRONMENT / f"installed{extra}.txt"
    if stamp.exists() and stamp.read_text(encoding="utf-8") == wanted:
        return
    if not PYTHON.exists():
        # OpenCC has no wheel for later versions, where pip would have to compile it.
        pinned = shutil.which(f"python{(ROOT / '.python-version').read_text().strip()}")
        subprocess.run([pinned or sys.executable, "-m", "venv", ENVIRONMENT], cwd=ROOT, check=True)
    # On Linux, PyPI's torch brings several gigabytes of CUDA.
    if sys.platform == "linux" and not shutil.which("nvidia-smi"):
        torch = next(line for line in requirements.splitlines() if line.startswith("torch"))
        if not pip("--no-deps", "--retries", "2", "--index-url", _CPU_TORCH, torch):
            print(f"ntcqa: cannot reach {_CPU_TORCH}; using PyPI's larger torch.", file=sys.stderr)
    if not pip("--editable", f"{ROOT}{extra}"):
        sys.exit("ntcqa: the installation failed. Check the network, and run this again.")
    stamp.write_text(wanted, encoding="utf-8")


def pip(*arguments: str) -> bool:
    return subprocess.call([PYTHON, "-m", "pip", "install", *arguments], stdout=sys.stderr) == 0


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 14):  # noqa: UP036 (this file runs before pip can say so)
        sys.exit("ntcqa needs Python 3.14 or later.")
    if arguments[:1] == ["test"]:
        install("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install("")
    return subprocess.call([PYTHON, ROOT / "main.py", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
