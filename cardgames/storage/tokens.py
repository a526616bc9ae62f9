"""The secret tokens that win back a seat after a restart: one small private file each.

Several windows may join one table under one name, so a name may have several tokens.
A token that cannot be kept costs only that seat, so a failure here never stops a game.
"""

import hashlib
import time
from contextlib import suppress

from cardgames.storage.paths import seats_folder
from cardgames.table.names import without_joiners

MOST_TOKENS = 6
_KEEP_SECONDS = 30 * 24 * 3600


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def seat_key(table: str, path: str, name: str) -> str:
    """Files on disk are named after this, so it cannot change. Case matters in a path alone."""
    return f"{table} {without_joiners(name)}".casefold() + path


def load_tokens(seat: str) -> list[str]:
    """The newest first."""
    try:
        files = seats_folder().glob(_digest(seat) + "-*")
        newest = sorted(files, key=lambda file: -file.stat().st_mtime)[:MOST_TOKENS]
        return [file.read_text(encoding="ascii").strip()[:100] for file in newest]
    except (OSError, ValueError):
        return []


def save_token(seat: str, token: str) -> None:
    file = seats_folder() / f"{_digest(seat)}-{_digest(token)}"
    with suppress(OSError, ValueError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
        file.write_text(token, encoding="ascii")
        for old in file.parent.iterdir():
            if old.stat().st_mtime < time.time() - _KEEP_SECONDS:
                old.unlink()
