"""The tables last joined, hosted and played. They only fill in forms, so failures are ignored."""

import os
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from cardgames.storage.paths import last_hosted_file, last_played_file, last_table_file
from cardgames.table.names import DEFAULT_NAME, LONGEST_NAME, sanitize

T = TypeVar("T")
Answers = dict[str, str | int | bool | None]
"""What was chosen in a form, by option."""


class LastTable(msgspec.Struct):
    """`player` joined `address` as `name`. These fields are stored: never rename one."""

    address: str
    player: str = ""
    name: str = ""
    watch: bool = False


class LastHosted(msgspec.Struct):
    """The answers to "Host a table". These fields are stored: never rename one.

    `table` is named as `serve` names it, and `title` tells its variants apart.
    `options` has the seats, and whatever else the settings do not keep.
    """

    table: str = ""
    title: str = ""
    options: Answers = {}
    lan: bool = False
    sits: bool = True
    player: str = ""
    name: str = ""
    port: int | None = None


def load_last_table() -> LastTable | None:
    if not (last := _load(last_table_file(), LastTable)):
        return None
    return LastTable(sanitize(last.address, 400), last.player, sanitize(last.name), last.watch)


def save_last_table(last: LastTable) -> None:
    _save(last_table_file(), last)


def load_last_hosted() -> LastHosted:
    last = _load(last_hosted_file(), LastHosted) or LastHosted()
    last.name = sanitize(last.name, LONGEST_NAME)
    return last


def save_last_hosted(last: LastHosted) -> None:
    _save(last_hosted_file(), last)


def load_last_played() -> dict[str, Answers]:
    """By the table whose set-up form it is, whatever the settings do not keep."""
    return _load(last_played_file(), dict[str, Answers]) or {}


def save_last_played(table: str, answers: Answers) -> None:
    _save(last_played_file(), load_last_played() | {table: answers})


def saved_name(player: str) -> str:
    """The player's own name, or else one that they last joined or hosted with, or else ""."""
    used = [
        last.name
        for last in (load_last_table(), load_last_hosted())
        if last and last.player == player
    ]
    names = (sanitize(name, LONGEST_NAME) for name in (player, *used))
    return next((name for name in names if name not in ("", DEFAULT_NAME)), "")


def _load(file: Path, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(file.read_bytes(), type=kind)
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
        return None


def _save(file: Path, last: object) -> None:
    """Privately, since an address holds the table's code."""
    draft = file.with_suffix(f".{os.getpid()}")
    with suppress(OSError, ValueError):
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.touch(mode=0o600)
            draft.write_bytes(msgspec.json.encode(last))
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
