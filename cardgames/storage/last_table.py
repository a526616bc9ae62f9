"""The table that was last joined. It is only a convenience, so a failure here is passed over."""

import os
from contextlib import suppress

import msgspec

from cardgames.storage.paths import last_table_file
from cardgames.table.names import sanitize


class LastTable(msgspec.Struct):
    """`player` joined `address` as `name`. These fields are stored: never rename one."""

    address: str
    player: str = ""
    name: str = ""
    watch: bool = False


def load_last_table() -> LastTable | None:
    try:
        last = msgspec.json.decode(last_table_file().read_bytes(), type=LastTable)
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
        return None
    return LastTable(sanitize(last.address, 400), last.player, sanitize(last.name), last.watch)


def save_last_table(last: LastTable) -> None:
    """Privately, since the address holds the table's code."""
    file = last_table_file()
    draft = file.with_suffix(f".{os.getpid()}")
    with suppress(OSError, ValueError):
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.touch(mode=0o600)
            draft.write_bytes(msgspec.json.encode(last))
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)
