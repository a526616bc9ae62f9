"""The secret tokens that win back a seat after a restart: one small private file each.

A token that cannot be kept costs only that, so a failure here never stops a game.
"""

import hashlib
import time
from contextlib import suppress
from pathlib import Path

from cardgames.storage.paths import seats_folder

_KEEP_SECONDS = 30 * 24 * 3600


def _file(table: str, name: str) -> Path:
    return seats_folder() / hashlib.sha256(f"{table} {name}".casefold().encode()).hexdigest()[:32]


def load_token(table: str, name: str) -> str:
    try:
        return _file(table, name).read_text(encoding="ascii").strip()[:100]
    except (OSError, ValueError):
        return ""


def save_token(table: str, name: str, token: str) -> None:
    file = _file(table, name)
    with suppress(OSError, ValueError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
        file.write_text(token, encoding="ascii")
        for old in file.parent.iterdir():
            if old.stat().st_mtime < time.time() - _KEEP_SECONDS:
                old.unlink()
