"""settings.toml: read as its editor meant it, and saved with their comments kept."""

import codecs
import os
import re
import tomllib
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from cardgames.engine.blackjack.house import HouseRules
from cardgames.engine.errors import BadValue, quoted
from cardgames.storage.settings import CASINO_KEYS, KEYS, Key, Settings, read_value, spelling

LARGEST_BYTES = 100_000
# TOML wants quotes and lower case where people write `theme = Dark` or `motion = False`.
_BARE_VALUE = re.compile(
    r"""(?m)^([ \t]*[\w-]+[ \t]*=[ \t]*)([^\s"'\[{#][^"#\n]*?)([ \t]*(?:#.*)?)$"""
)
_CURLY_VALUE = re.compile(r"(?m)^([^#\n=]+=[ \t]*)[“”„‘’]([^\n]*?)[“”‘’]([ \t]*(?:#.*)?)$")


class SettingsFile:
    """`settings` has every value that could be read, and `problem` names one that could not."""

    settings: Settings
    problem: str
    _text: str

    def __init__(self, path: Path) -> None:
        self.path = path
        self.load()

    def save(self, **changes: Any) -> None:
        """Change these alone, so that edits made meanwhile stay. They hold for this run anyway."""
        wanted = replace(self.settings, **changes)
        self.load()
        if self.problem:
            self.settings = wanted
            self.problem += " Changes are not saved until that is mended."
            return
        self.settings = replace(self.settings, **changes)
        try:
            self._write(_edited(self._text, self.settings, changes))
        except OSError as error:
            self.problem = f"Not saving: cannot write {self.path.name} ({error.strerror})."

    def load(self) -> None:
        self.settings, self.problem = Settings(), ""
        self._text, self._encoding, self._newline = "", "utf-8", os.linesep
        problems: list[str] = []
        try:
            self._read_text()
            self.settings = _interpret(tomllib.loads(self._text, parse_float=Decimal), problems)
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
        self._encoding = _encoding_of(data)
        text = data.decode(self._encoding)
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._text = text = re.sub(r"\r\n?", "\n", text)
        if not _is_toml(text):
            text = _CURLY_VALUE.sub(r'\1"\2"\3', text.replace("\xa0", " "))
            self._text = _BARE_VALUE.sub(_quote, text)

    def _write(self, text: str) -> None:
        target = self.path.resolve()  # A link to the file stays a link.
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f"{target.name}.{os.getpid()}")
        encoding = "utf-8" if self._encoding == "cp1252" else self._encoding
        try:
            draft.write_text(text, encoding=encoding, newline=self._newline)
            if target.exists():
                target.open("a").close()  # Replacing it would ignore a read-only flag.
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def _encoding_of(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _quote(line: re.Match[str]) -> str:
    return line[0] if _is_toml(line[0]) else f'{line[1]}"{line[2]}"{line[3]}'


def _interpret(table: dict[str, Any], problems: list[str]) -> Settings:
    casino: dict[str, Any] = {}
    for name in [name for name in table if spelling(name) == "casino"]:
        if casino:
            problems.append("[casino] is there twice.")
        if isinstance(table[name], dict):
            casino |= table.pop(name)
    settings = Settings(**_values(table, KEYS, problems))
    try:
        return replace(settings, casino=HouseRules(**_values(casino, CASINO_KEYS, problems)))
    except BadValue as error:
        problems.append(f"min_bet: {error}")
        return settings


def _values(table: dict[str, Any], keys: dict[str, Key], problems: list[str]) -> dict[str, Any]:
    values = {}
    for written, value in table.items():
        name = spelling(written)
        if name in values:
            problems.append(f"{name} is set twice.")
        elif name in keys:
            try:
                values[name] = read_value(name, keys[name], value)
            except BadValue as error:
                problems.append(str(error))
        elif name in KEYS or name in CASINO_KEYS:
            problems.append(f"{name} belongs {'above' if name in KEYS else 'under'} [casino].")
        else:
            problems.append(f"There is no setting called {quoted(written)}.")
    return values


def _edited(text: str, settings: Settings, changes: dict[str, Any]) -> str:
    import tomlkit  # Only saving needs it, and it is slow to import.

    def put(table: Any, name: str, key: Key, value: object, changed: bool) -> None:
        written = next((written for written in table if spelling(written) == name), None)
        if written is None:
            table[name] = tomlkit.item(value).comment(f"{key.comment}: {key.choices}".lstrip(": "))
        elif changed and read_value(name, key, table[written]) != value:
            table[written] = value

    document = tomlkit.parse(
        text if text.strip() else "# cardgames settings. Flags beat these.\n\n"
    )
    for name, key in KEYS.items():
        put(document, name, key, getattr(settings, name), name in changes)
    heading = next((name for name in document if spelling(name) == "casino"), "casino")
    casino = document.setdefault(heading, tomlkit.table())
    for name, key in CASINO_KEYS.items():
        put(casino, name, key, getattr(settings.casino, name), "casino" in changes)
    return tomlkit.dumps(document)
