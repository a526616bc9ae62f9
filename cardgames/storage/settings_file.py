"""settings.toml: read as its editor meant it, and saved with their comments kept."""

import json
import os
import re
import tomllib
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any

from cardgames.storage.settings_document import edited, interpret, key_of
from cardgames.table.options import Option, Options, singly
from cardgames.table.spelling import spelling

LARGEST_BYTES = 20_000
LONGEST_LINE = 1_000  # The work on a line can grow with its square, in tomllib too.
# TOML wants quotes and lower case where people write `theme = Dark` or `motion = False`.
_BARE_VALUE = re.compile(
    r"""(?m)^([ \t]*[\w-]+[ \t]*=[ \t]*)([^\s"'\[{#](?:[^"#\n]*[^"#\n \t])?)([ \t]*(?:#.*)?)$"""
)
_CURLY_VALUE = re.compile(r"(?m)^([^#\n=]+=[ \t]*)[“”„‘’]([^\n]*?)[“”‘’]([ \t]*(?:#.*)?)$")


class SettingsFile:
    """`values` are those that could be read, by key, and `problem` names one that could not."""

    values: dict[str, Any]
    problem: str
    _text: str

    def __init__(self, path: Path, options: Options) -> None:
        self.path = path
        self._options = options
        self._text_keys = {key_of(option) for option in singly(options) if _takes_any_text(option)}
        self.load()

    def save(self, changes: dict[str, Any]) -> None:
        """Change these alone, so that edits made meanwhile stay. They hold for this run anyway."""
        wanted = self.values | changes
        self.load()
        if self.problem:
            self.values = wanted
            self.problem += " Changes are not saved until that is mended."
            return
        self.values = self.values | changes
        try:
            self._write(edited(self._text, self._options, self.values, changes))
        except OSError as error:
            self.problem = f"Not saving: cannot write {self.path.name} ({error.strerror})."

    def load(self) -> None:
        self.values, self.problem = {}, ""
        self._text, self._encoding, self._newline = "", "utf-8", os.linesep
        problems: list[str] = []
        try:
            self._text = self._as_toml(self._read_text())
            document = tomllib.loads(self._text, parse_float=_number)
            self.values = interpret(document, self._options, problems)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            problems.append(f"{error.strerror}.")
        except UnicodeDecodeError:
            problems.append("It must be saved as UTF-8.")
        except RecursionError:
            problems.append("It has too many brackets, one inside another.")
        except ValueError as error:
            problems.append(f"{error}.")
        if problems:
            self.problem = f"{self.path.name}: {problems[0]}"

    def _read_text(self) -> str:
        with self.path.open("rb") as file:
            data = file.read(LARGEST_BYTES + 1)
        if len(data) > LARGEST_BYTES:
            raise ValueError(f"It is larger than {LARGEST_BYTES:,} bytes")
        self._encoding = json.detect_encoding(data)
        text = data.decode(self._encoding)
        self._newline = "\r\n" if "\r\n" in text else "\n"
        lines = re.split(r"\r\n?|\n", text)
        for number, line in enumerate(lines, 1):
            if len(line) > LONGEST_LINE:
                raise ValueError(f"Line {number} is longer than {LONGEST_LINE:,} characters")
        return "\n".join(lines)

    def _as_toml(self, text: str) -> str:
        def quote(line: re.Match[str]) -> str:
            # TOML would make a number of `name = nan` or `name = 1_0`, and so respell it.
            is_text = spelling(line[1].strip(" \t=")) in self._text_keys
            needs_quotes = is_text if _is_toml(line[0]) else needs_mending
            return f'{line[1]}"{line[2]}"{line[3]}' if needs_quotes else line[0]

        if needs_mending := not _is_toml(text):
            text = _CURLY_VALUE.sub(r'\1"\2"\3', text.replace("\xa0", " "))
        return _BARE_VALUE.sub(quote, text)

    def _write(self, text: str) -> None:
        target = self.path.resolve()  # A link to the file stays a link.
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f"{target.name}.{os.getpid()}")
        try:
            draft.write_text(text, encoding=self._encoding, newline=self._newline)
            if target.exists():
                target.open("a").close()  # Replacing it would ignore a read-only flag.
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _number(typed: str) -> Decimal | str:
    try:
        return Decimal(typed)
    except InvalidOperation:  # Its exponent is too large. As text, its setting refuses it by name.
        return typed


def _takes_any_text(option: Option[Any]) -> bool:
    return callable(option.allowed) and option.allowed is not bool
