"""The settings as a TOML document: what its keys mean, and changing some of them."""

from typing import Any

from cardgames.engine.errors import BadValue, quoted
from cardgames.storage.settings import read_value
from cardgames.table.options import Choices, Option, OptionGroup, Options, singly
from cardgames.table.spelling import spelling


def key_of(option: Option[Any]) -> str:
    return option.setting.rpartition(".")[2]


def _by_section(options: Options) -> dict[str, dict[str, Option[Any]]]:
    """Those above every heading come first, in the section with no name."""
    sections: dict[str, dict[str, Option[Any]]] = {"": {}}
    for option in singly(options):
        section, _, key = option.setting.rpartition(".")
        sections.setdefault(section, {})[key] = option
    return sections


def interpret(document: dict[str, Any], options: Options, problems: list[str]) -> dict[str, Any]:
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
            problems.append(f"{', '.join(map(key_of, to_blame or written))}: {clash}")
            for member in written:
                del values[member.setting]
    return values


def _clash(group: OptionGroup[Any], values: dict[str, Any]) -> str:
    try:
        Choices(settings=values)[group]
    except BadValue as error:
        return str(error)
    return ""


def edited(text: str, options: Options, values: dict[str, Any], changes: dict[str, Any]) -> str:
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
