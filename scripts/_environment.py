"""Makes the project's virtual environment on first use, from the pinned versions."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = Path(os.environ.get("CARDGAMES_VENV", ROOT / ".venv")).resolve()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(requirements):
    """Install again only when the pins, the project's metadata or its place have changed."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"cardgames needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    pins = ROOT / "requirements" / requirements
    wanted = pins.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    stamp = VENV / f"installed-{requirements}"
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up {VENV}. This happens once.", file=sys.stderr)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    try:
        if not (PYTHON.exists() and any(PYTHON.parent.glob("pip*"))):
            subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
        subprocess.run([*pip, "--requirement", pins, "--editable", ROOT], check=True)
    except subprocess.CalledProcessError:
        sys.exit("Set-up failed, for the reason given above. Run this again once that is mended.")
    stamp.write_bytes(wanted)


def run(module, *arguments):
    command = [str(PYTHON), "-m", module, *arguments]
    if os.name == "nt":  # Windows has no exec that keeps the console.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)
