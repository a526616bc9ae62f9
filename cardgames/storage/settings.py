"""settings.toml: read as its editor meant it, and saved with their comments kept."""

import json
import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from decimal import Decimal, InvalidOperation
from pathlib import Path

from cardgames.engine.errors import BadValue, quoted
from cardgames.table.entry import Games
from cardgames.table.names import DEFAULT_NAME, clean_name
from cardgames.table.options import DELAY, Choices, Option, OptionGroup, Options, singly, spelling

LARGEST_BYTES = 20_000
LONGEST_LINE = 1_000  # The work on a line can grow with its square, in tomllib too.
# TOML wants quotes and lower case where people write `theme = Dark` or `motion = False`.
_BARE_VALUE = re.compile(
    r"""(?m)^([ \t]*[\w-]+[ \t]*=[ \t]*)([^\s"'\[{#](?:[^"#\n]*[^"#\n \t])?)([ \t]*(?:#.*)?)$"""
)
_CURLY_VALUE = re.compile(r"(?m)^([^#\n=]+=[ \t]*)[“”„‘’]([^\n]*?)[“”‘’]([ \t]*(?:#.*)?)$")
Settings = dict[str, object]
"""Values, by their options' keys in the file."""
_HEADING = "# cardgames settings. Flags beat these.\n\n"

NAME = Option("name", DEFAULT_NAME, clean_name, "The first player's name.", setting="name")
THEME = Option(
    "theme",
    "dark",
    ("dark", "light", "high-contrast"),
    "The colours of every screen.",
    "Theme",
    setting="theme",
)
CARD_STYLE = Option(
    "card_style",
    "two-colour",
    ("two-colour", "four-colour", "letters"),
    "How the suits are drawn.",
    "Cards",
    setting="card_style",
)
MOTION = Option("motion", True, bool, "Short animations.", "Animations", setting="motion")


def every_setting(games: Games) -> Options:
    """What the menus only suggest is the likeliest to be changed, and so follows the name."""
    suggested = [option for option in singly(games.settings) if option.suggested]
    rest = [option for option in games.settings if option not in suggested]
    return (NAME, *suggested, DELAY, THEME, CARD_STYLE, MOTION, *rest)


def read_value(option: Option[object], value: object) -> object:
    """A value from the file as its writer meant it, or `BadValue` naming the key."""
    key, text = key_of(option), str(value)
    if isinstance(value, bool):
        text = text.lower()
    elif isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) < 20:
        text = f"{value:f}"  # 1e3 is 1000, and 1.000 keeps the zeros that make it ambiguous.
    elif isinstance(value, dict | list):
        raise BadValue(f"{key} cannot be {quoted(text)}: use {option.in_words}.")
    return option.read(text, key)


def key_of(option: Option[object]) -> str:
    return option.setting.rpartition(".")[2]


def interpret(document: Mapping[str, object], options: Options) -> tuple[Settings, list[str]]:
    """The values that can be read, and what is wrong with the rest."""
    by_key = {key_of(option): option for option in singly(options)}
    sections = {_section_of(option) for option in by_key.values()} - {""}
    tables: dict[str, dict[str, object]] = {"": {}}
    values: Settings = {}
    problems = []
    for written, value in document.items():
        if (section := spelling(written)) in sections and isinstance(value, dict):
            if section in tables:
                problems.append(f"[{section}] is there twice.")
            tables.setdefault(section, {}).update(value)
        else:
            tables[""][written] = value
    for section, table in tables.items():
        for written, value in table.items():
            try:
                option = _option_for(written, section, by_key)
                if option.setting in values:
                    raise BadValue(f"{key_of(option)} is set twice.")
                values[option.setting] = read_value(option, value)
            except BadValue as error:
                problems.append(str(error))
    problems += _drop_clashes(values, options)
    return values, problems


def _drop_clashes(values: Settings, options: Options) -> list[str]:
    """A group whose values do not go together loses them all. Say why, for each."""
    problems = []
    for group in options:
        if isinstance(group, OptionGroup) and (clash := _clash(group, values)):
            given = [member for member in group.options if member.setting in values]
            to_blame = [o for o in given if not _clash(group, values | {o.setting: o.default})]
            problems.append(f"{', '.join(map(key_of, to_blame or given))}: {clash}")
            for member in given:
                del values[member.setting]
    return problems


def _section_of(option: Option[object]) -> str:
    """The section above every heading has no name."""
    return option.setting.rpartition(".")[0]


def _option_for(written: str, section: str, by_key: Mapping[str, Option[object]]) -> Option[object]:
    if not (option := by_key.get(spelling(written))):
        raise BadValue(f"There is no setting called {quoted(written)}.")
    if (proper := _section_of(option)) != section:
        where = f"under [{proper}]" if proper else f"above [{section}]"
        raise BadValue(f"{key_of(option)} belongs {where}.")
    return option


def _clash(group: OptionGroup[object], values: Settings) -> str:
    try:
        Choices(settings=values)[group]
    except BadValue as error:
        return str(error)
    return ""


def edited(text: str, options: Options, values: Settings, changes: Settings) -> str:
    import tomlkit  # Only saving needs it, and it is slow to import.

    def spelt(name: str, table: Iterable[str]) -> str:
        return next((written for written in table if spelling(written) == name), name)

    document = tomlkit.parse(text if text.strip() else _HEADING)
    for option in sorted(singly(options), key=_section_of):
        if option.suggested and option.setting not in values:
            continue  # Once written, it would count as chosen.
        table = document
        if section := _section_of(option):
            table = document.setdefault(spelt(section, document), tomlkit.table())
        value, written = values.get(option.setting, option.default), spelt(key_of(option), table)
        if written not in table:
            comment = f"{option.help.removesuffix('.')}: {option.in_words}"
            table[written] = tomlkit.item(value).comment(comment)
        elif option.setting in changes and read_value(option, table[written]) != value:
            table[written] = value
    return tomlkit.dumps(document)


class SettingsFile:
    """`values` are those that could be read, by key, and `problem` names one that could not."""

    values: Settings
    problem: str
    is_unwritable: bool
    _text: str

    def __init__(self, path: Path, options: Options) -> None:
        self.path = path
        self._options = options
        self._text_keys = {key_of(option) for option in singly(options) if _takes_any_text(option)}
        self.load()

    def save(self, changes: Settings) -> None:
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
            self.is_unwritable = True
            self.problem = f"Not saving: cannot write {self.path.name} ({error.strerror})."

    def load(self) -> None:
        self.values, self.problem, self.is_unwritable = {}, "", False
        self._text, self._encoding, self._newline = "", "utf-8", os.linesep
        problems: list[str] = []
        try:
            self._text = self._as_toml(self._read_text())
            document = tomllib.loads(self._text, parse_float=_number)
            self.values, problems = interpret(document, self._options)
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


def _takes_any_text(option: Option[object]) -> bool:
    return callable(option.allowed) and option.allowed is not bool
