"""settings.toml: read as its editor meant it, and saved with their comments kept."""

import json
import os
import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any

from cardgames.storage.settings_document import edited, interpret, key_of
from cardgames.table.options import Option, Options, singly
from cardgames.table.spelling import spelling

LARGEST_BYTES = 100_000
# TOML wants quotes and lower case where people write `theme = Dark` or `motion = False`.
_BARE_VALUE = re.compile(
    r"""(?m)^([ \t]*[\w-]+[ \t]*=[ \t]*)([^\s"'\[{#][^"#\n]*?)([ \t]*(?:#.*)?)$"""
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
            self._read_text()
            document = tomllib.loads(self._text, parse_float=Decimal)
            self.values = interpret(document, self._options, problems)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            problems.append(f"{error.strerror}.")
        except (ValueError, RecursionError) as error:
            problems.append(f"{error}.")
        if problems:
            self.problem = f"{self.path.name}: {problems[0]}"

    def _read_text(self) -> None:
        with self.path.open("rb") as file:
            data = file.read(LARGEST_BYTES + 1)
        if len(data) > LARGEST_BYTES:
            raise ValueError(f"It is larger than {LARGEST_BYTES:,} bytes")
        self._encoding = json.detect_encoding(data)
        try:
            text = data.decode(self._encoding)
        except UnicodeDecodeError:  # Release 1.0.0 reads Notepad's "ANSI", so every later one must.
            text, self._encoding = data.decode("cp1252"), "utf-8"
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._text = text = re.sub(r"\r\n?", "\n", text)
        if not _is_toml(text):
            text = _CURLY_VALUE.sub(r'\1"\2"\3', text.replace("\xa0", " "))
            text = _BARE_VALUE.sub(_quote, text)
        self._text = _BARE_VALUE.sub(self._keep_as_typed, text)

    def _keep_as_typed(self, line: re.Match[str]) -> str:
        """TOML would make a number of `name = nan` or `name = 1_0`, and so respell it."""
        is_text = spelling(line[1].strip(" \t=")) in self._text_keys
        return _in_quotes(line) if is_text and _is_toml(line[0]) else line[0]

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


def _quote(line: re.Match[str]) -> str:
    return line[0] if _is_toml(line[0]) else _in_quotes(line)


def _in_quotes(line: re.Match[str]) -> str:
    return f'{line[1]}"{line[2]}"{line[3]}'


def _takes_any_text(option: Option[Any]) -> bool:
    return callable(option.allowed) and option.allowed is not bool
