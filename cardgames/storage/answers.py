"""The last answers to the forms. They only fill in a form, so any failure is passed over."""

import os
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum
from typing import TypeVar

import msgspec

from cardgames.engine.errors import BadValue
from cardgames.storage.paths import data_folder
from cardgames.table.names import DEFAULT_NAME, LONGEST_NAME, sanitize
from cardgames.table.options import Options, singly

T = TypeVar("T")


class Form(StrEnum):
    """Each has a file. The names of the answers are stored in it: never rename one."""

    JOIN = "last-table.json"
    HOST = "last-hosted.json"
    SET_UP = "last-played.json"


class Answers(dict[str, object]):
    """They may come from another release, or from a damaged file."""

    def read(self, name: str, default: T) -> T:
        """The answer, if it is of the same type as the `default`."""
        answer = self.get(name)
        return answer if isinstance(answer, type(default)) else default

    def under(self, name: str) -> "Answers":
        return Answers(self.read(name, {}))

    def name_of(self, player: str) -> str:
        """The name that was typed, if it was this player who typed it."""
        return sanitize(self.read("name", ""), LONGEST_NAME) if self.get("player") == player else ""

    def still_offered(self, options: Options) -> dict[str, object]:
        given = {}
        for option in singly(options):
            answer = self.get(option.name)
            if option.example and isinstance(answer, str):
                with suppress(BadValue):
                    given[option.name] = option.read(answer, option.label)
            elif not option.example and (same := [v for v in option.offered if v == answer]):
                given[option.name] = same[0]
        return given


def recall(form: Form) -> Answers:
    try:
        return Answers(msgspec.json.decode((data_folder() / form).read_bytes(), type=dict))
    except (OSError, ValueError, RecursionError, msgspec.MsgspecError):
        return Answers()


def remember(form: Form, answers: Mapping[str, object]) -> None:
    """Over the earlier ones, and privately, since an address holds the table's code."""
    file = data_folder() / form
    draft = file.with_suffix(f".{os.getpid()}")
    with suppress(OSError, ValueError):
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.touch(mode=0o600)
            draft.write_bytes(msgspec.json.encode({**recall(form), **answers}))
            draft.replace(file)
        finally:
            draft.unlink(missing_ok=True)


def saved_name(player: str) -> str:
    """The player's own name, or else one that they last joined or hosted with, or else ""."""
    used = (recall(form).name_of(player) for form in (Form.JOIN, Form.HOST))
    names = (sanitize(player, LONGEST_NAME), *used)
    return next((name for name in names if name not in ("", DEFAULT_NAME)), "")
