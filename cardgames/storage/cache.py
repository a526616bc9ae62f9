"""Answers that were slow to work out, one file each. Any of them may be deleted at any time."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from cardgames import __version__
from cardgames.storage.paths import cache_folder

T = TypeVar("T")
MOST_FILES = 500
_MOST_BYTES = 1 << 20


class Cache(Generic[T]):
    """A key is anything that can be written as JSON, and holds all that the answer depends on.

    A file starts with a digest of its key and its answer, so that any damage reads as a miss.
    Raise `method` when a change to the code changes the answers.
    """

    def __init__(self, name: str, kind: type[T], method: int = 1) -> None:
        self._name, self._kind, self._method = name, kind, method

    def read(self, key: object) -> T | None:
        with suppress(OSError, msgspec.MsgspecError), self._file(key).open("rb") as file:
            digest, _, data = file.read(_MOST_BYTES).partition(b"\n")
            if digest == self._digest(key, data).encode():
                return msgspec.json.decode(data, type=self._kind)
        return None

    def write(self, key: object, answer: T) -> None:
        self._write(self._file(key), key, answer)

    def get(self, key: object, work_out: Callable[[], T]) -> T:
        file = self._file(key)  # Now, since work in a thread may outlast a change of home.
        if (answer := self.read(key)) is None:
            self._write(file, key, answer := work_out())
        return answer

    def _write(self, file: Path, key: object, answer: T) -> None:
        """A cache that cannot be written costs only time."""
        data = msgspec.json.encode(answer)
        with suppress(OSError):
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.write_bytes(self._digest(key, data).encode() + b"\n" + data)
            _drop_oldest(file.parent)

    def _digest(self, key: object, data: bytes = b"") -> str:
        named = msgspec.json.encode([self._name, __version__, self._method, key])
        return hashlib.sha256(named + data).hexdigest()[:32]

    def _file(self, key: object) -> Path:
        return cache_folder() / f"{self._name}-{self._digest(key)}.answer"


def _drop_oldest(folder: Path) -> None:
    files = sorted(folder.glob("*.answer"), key=lambda file: file.stat().st_mtime)
    for file in files[:-MOST_FILES]:
        file.unlink()
