"""settings.toml: read as its editor meant it, and saved with their comments kept."""

import codecs
import os
import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any

from cardgames.engine.errors import BadValue, quoted
from cardgames.storage.settings import read_value
from cardgames.table.options import Choices, Option, OptionGroup, Options, singly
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
        self._text_keys = {_key(option) for option in singly(options) if _takes_any_text(option)}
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
            self._write(_edited(self._text, self._options, self.values, changes))
        except OSError as error:
            self.problem = f"Not saving: cannot write {self.path.name} ({error.strerror})."

    def load(self) -> None:
        self.values, self.problem = {}, ""
        self._text, self._encoding, self._newline = "", "utf-8", os.linesep
        problems: list[str] = []
        try:
            self._read_text()
            document = tomllib.loads(self._text, parse_float=Decimal)
            self.values = _interpret(document, self._options, problems)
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
    return line[0] if _is_toml(line[0]) else _in_quotes(line)


def _in_quotes(line: re.Match[str]) -> str:
    return f'{line[1]}"{line[2]}"{line[3]}'


def _key(option: Option[Any]) -> str:
    return option.setting.rpartition(".")[2]


def _takes_any_text(option: Option[Any]) -> bool:
    return callable(option.allowed) and option.allowed is not bool


def _by_section(options: Options) -> dict[str, dict[str, Option[Any]]]:
    """Those above every heading come first, in the section with no name."""
    sections: dict[str, dict[str, Option[Any]]] = {"": {}}
    for option in singly(options):
        section, _, key = option.setting.rpartition(".")
        sections.setdefault(section, {})[key] = option
    return sections


def _interpret(document: dict[str, Any], options: Options, problems: list[str]) -> dict[str, Any]:
    sections, tables = _by_section(options), {"": document}
    for written in list(document):
        if (name := spelling(written)) and name in sections and isinstance(document[written], dict):
            if name in tables:
                problems.append(f"[{name}] is there twice.")
            tables[name] = tables.get(name, {}) | document.pop(written)
    values: dict[str, Any] = {}
    for section, table in tables.items():
        for written, value in table.items():
            try:
                option = _option_for(written, section, sections)
                if option.setting in values:
                    raise BadValue(f"{spelling(written)} is set twice.")
                values[option.setting] = read_value(option, value)
            except BadValue as error:
                problems.append(str(error))
    return _without_clashes(values, options, problems)


def _option_for(
    written: str, section: str, sections: dict[str, dict[str, Option[Any]]]
) -> Option[Any]:
    key = spelling(written)
    if key in sections[section]:
        return sections[section][key]
    for proper, options in sections.items():
        if key in options:
            where = f"under [{proper}]" if proper else f"above [{section}]"
            raise BadValue(f"{key} belongs {where}.")
    raise BadValue(f"There is no setting called {quoted(written)}.")


def _without_clashes(
    values: dict[str, Any], options: Options, problems: list[str]
) -> dict[str, Any]:
    for group in (option for option in options if isinstance(option, OptionGroup)):
        if clash := _clash(group, values):
            written = [member for member in group.options if member.setting in values]
            to_blame = [o for o in written if not _clash(group, values | {o.setting: o.default})]
            problems.append(f"{', '.join(map(_key, to_blame or written))}: {clash}")
            for member in written:
                del values[member.setting]
    return values


def _clash(group: OptionGroup[Any], values: dict[str, Any]) -> str:
    try:
        Choices(settings=values)[group]
    except BadValue as error:
        return str(error)
    return ""


def _edited(text: str, options: Options, values: dict[str, Any], changes: dict[str, Any]) -> str:
    import tomlkit  # Only saving needs it, and it is slow to import.

    def spelt(name: str, table: Any) -> str:
        return next((written for written in table if spelling(written) == name), name)

    document = tomlkit.parse(
        text if text.strip() else "# cardgames settings. Flags beat these.\n\n"
    )
    for section, members in _by_section(options).items():
        table = (
            document.setdefault(spelt(section, document), tomlkit.table()) if section else document
        )
        for key, option in members.items():
            if option.suggested and option.setting not in values:
                continue  # Once written, it would count as chosen.
            value, written = values.get(option.setting, option.default), spelt(key, table)
            if written not in table:
                comment = f"{option.help.removesuffix('.')}: {option.in_words}"
                table[key] = tomlkit.item(value).comment(comment)
            elif option.setting in changes and read_value(option, table[written]) != value:
                table[written] = value
    return tomlkit.dumps(document)
