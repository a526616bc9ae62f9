"""Command-line flags, for the shell's commands and for each game's own.

Tables may share a flag, each with its own range, default and help. So click only collects the
text, which is read once the table is known.
"""

from collections.abc import Iterable, Mapping, MutableMapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.shell_completion import CompletionItem

from cardgames.engine.errors import BadValue, quoted
from cardgames.table.entry import TableKind
from cardgames.table.grammar import count, listed
from cardgames.table.options import SEED, Choices, Option, OptionGroup, Options, singly

if TYPE_CHECKING:
    from cardgames.storage.user_data import UserData


class OneOf(click.Choice[str]):
    """A choice that forgives letter case and stray spaces."""

    def __init__(self, choices: Iterable[str]) -> None:
        super().__init__([str(choice) for choice in choices], case_sensitive=False)

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> str:
        return super().convert(str(value).strip(), param, ctx)


class Whole(click.IntRange):
    name = "whole number"


A_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
A_SEED = Whole(0, 2**64)
seed_option = click.option("--seed", type=A_SEED, metavar="N", help=SEED.help)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
_PLAYER = "cardgames.player"


def _remember(ctx: click.Context, _param: click.Parameter, name: str | None) -> None:
    if name is not None:
        ctx.meta[_PLAYER] = name


player_option = click.option(
    "--player",
    metavar="NAME",
    callback=_remember,
    expose_value=False,
    help="Whose games these are.",
)


def player_named() -> bool:
    return _PLAYER in click.get_current_context().meta


def open_user_data(add: bool = True) -> "UserData":
    """With the player picked. Unless `add`, a new name is refused and no file is changed."""
    user = _open(only_reading=not add)
    _pick_player(user, add)
    return user


def read_settings() -> "UserData":
    """For a command that wants only the player's settings. Faults are reported, and it goes on."""
    from cardgames.storage.history import Profile

    user, stranger = _open(only_reading=True), ""
    try:
        _pick_player(user, add=False)
    except BadValue as error:
        user.pick(Profile(key="NEW", name=""))  # No real key has capitals.
        stranger = f"{error} The settings' casino is used instead."
    history = user.history
    why = history.unreadable and f"Cannot read any plan in {history.path}: {history.unreadable}."
    for problem in filter(None, (stranger, user.settings_problem, why)):
        click.echo(f"cardgames: {problem}", err=True)
    return user


def _pick_player(user: "UserData", add: bool) -> None:
    if player_named():
        user.pick_by_name(click.get_current_context().meta[_PLAYER], add)


def _open(only_reading: bool) -> "UserData":
    from cardgames.storage.user_data import UserData

    ctx = click.get_current_context()
    user = UserData(ctx.obj, only_reading)
    ctx.call_on_close(lambda: _finish(user))
    return user


def _finish(user: "UserData") -> None:
    """Nobody may leave in the belief that their games were saved, when they were not."""
    history = user.history
    history.finish()
    if history.is_behind:
        games = history.unsaved_results
        lost = count(games, "finished game") if games else "the latest changes"
        raise click.ClickException(
            f"Could not save {lost} to {history.path.name}: {history.failure}."
        )


_PRESET = "preset"
NAMES_A_TABLE = "cardgames.names_a_table"
"""A key of the context's `meta`: whether `--table` was given."""


class TableFlags:
    """`tables` gives each table's options for this command. The usual one is the default."""

    def __init__(
        self,
        tables: Mapping[TableKind, Options],
        usual: TableKind | None = None,
        table_help: str = "",
    ) -> None:
        self._tables = tables
        self._usual = usual or _usual_of([*tables])
        self._table_help = table_help or f"[default: {self._usual.name}]"
        self._flags: dict[str, dict[TableKind, Option[object]]] = {}
        for table, options in tables.items():
            for option in _with_preset(options):
                self._flags.setdefault(option.name, {})[table] = option

    @property
    def params(self) -> list[click.Parameter]:
        names = OneOf(table.name for table in self._tables)
        table = click.Option(["--table"], type=names, help=self._table_help)
        flags = [flag for owners in self._flags.values() for flag in self._declare(owners)]
        return [table, *flags] if len(self._tables) > 1 else [*flags]

    def read(
        self, typed: MutableMapping[str, object], among: Sequence[TableKind] = ()
    ) -> tuple[TableKind, Choices]:
        """Take the table flags out of `typed`, and say what they chose, `among` these if given."""
        named, texts = typed.pop("table", None), self._take(typed)
        tables = {table.name: table for table in among or self._tables}
        if not named:
            table = self._implied(texts, _usual_of(among) if among else self._usual, among)
        elif named in tables:
            table = tables[named]
        else:
            names = listed([*tables], "or")
            raise BadValue(f"--table cannot be {quoted(named)} here: use {names}.")
        given = {name: self._value(name, text, table) for name, text in texts.items()}
        if _PRESET in given:
            group = next(o for o in self._tables[table] if isinstance(o, OptionGroup))
            presets = {_slug(name): preset for name, preset in group.presets.items()}
            given = group.values_of(presets[str(given.pop(_PRESET))]) | given
        return table, Choices(given)

    def _take(self, typed: MutableMapping[str, object]) -> dict[str, str]:
        """The text of each flag that was given, by its option's name."""
        texts = {}
        for name, owners in self._flags.items():
            option = next(iter(owners.values()))
            text = _take_switch(option, typed) if option.switches else typed.pop(name)
            if text is not None:
                texts[name] = str(text)
        return texts

    def _implied(
        self, names: Iterable[str], usual: TableKind, among: Sequence[TableKind]
    ) -> TableKind:
        """A flag that the usual table lacks may be enough to choose another."""
        others = {t for name in names if usual not in self._flags[name] for t in self._flags[name]}
        return next((t for t in among or self._tables if t.chosen_by_flags and t in others), usual)

    def _value(self, name: str, text: str, table: TableKind) -> object:
        owners = self._flags[name]
        flag = next(iter(owners.values())).flag
        if table not in owners:
            names = listed([owner.name for owner in owners], "or")
            raise BadValue(f"{flag} is not for the {table.name} table: it is for {names}.")
        return owners[table].read(text, flag)

    def _declare(self, owners: Mapping[TableKind, Option[object]]) -> list[click.Option]:
        option = next(iter(owners.values()))
        if option.switches:
            return [
                click.Option([f"--{word}"], is_flag=True, help=f"{option.offered[word]}.")
                for word in _switch_words(option)
            ]
        help_ = self._help(owners)
        if option.allowed is bool:
            # Only what is on by default, or by the settings, needs a way to turn it off.
            off = f"/{option.as_flag(False)}" if option.setting or option.default else ""
            return [click.Option([option.flag + off], is_flag=True, default=None, help=help_)]
        return [click.Option([option.flag], type=_Text(owners.values()), help=help_)]

    def _help(self, owners: Mapping[TableKind, Option[object]]) -> str:
        tables_by_help: dict[str, list[str]] = {}
        for table, option in owners.items():
            tables_by_help.setdefault(_describe(option), []).append(table.name)
        if len(tables_by_help) == 1 and len(owners) == len(self._tables):
            return next(iter(tables_by_help))
        return "\n\n".join(f"{', '.join(names)}: {text}" for text, names in tables_by_help.items())


class TableCommand(click.Command):
    """Its callback gets `table` and `choices` in place of the table flags."""

    def __init__(self, *arguments: Any, flags: TableFlags, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._flags = flags
        self.params += flags.params

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        rest = super().parse_args(ctx, args)
        if not ctx.resilient_parsing:
            ctx.meta[NAMES_A_TABLE] = ctx.params.get("table") is not None
            ctx.params["table"], ctx.params["choices"] = self._flags.read(ctx.params)
        return rest


class _Text(click.ParamType):  # type: ignore[type-arg]  # It is generic only in newer clicks.
    """Left as typed. It knows enough of its options for the help and for completion."""

    name = "text"

    def __init__(self, options: Iterable[Option[object]]) -> None:
        self.options = list(options)
        worded = (option.allowed for option in self.options if isinstance(option.allowed, tuple))
        self._words = list(dict.fromkeys(word for words in worded for word in words))

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        if self._words:
            return f"[{'|'.join(self._words)}]"
        return '"..."' if self.options[0].default == () else "N"

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        return [CompletionItem(w) for w in self._words if w.startswith(incomplete.lower())]


def _usual_of(tables: Sequence[TableKind]) -> TableKind:
    return next((table for table in tables if table.usual), tables[0])


def _describe(option: Option[object]) -> str:
    if not isinstance(option.allowed, range | tuple):
        return option.help
    notes = []
    if isinstance(option.allowed, range) and option.allowed[-1] <= 10**9:
        notes.append(option.in_words.removeprefix("a whole number from "))
    if option.default and option.in_words != str(option.default):
        notes.append(f"default: {option.default}")
    return f"{option.help}  [{'; '.join(notes)}]" if notes else option.help


def _with_preset(options: Options) -> list[Option[object]]:
    presets = [
        Option(_PRESET, "", tuple(map(_slug, group.presets)), f"A named {group.label}.")
        for group in options
        if isinstance(group, OptionGroup)
    ]
    return [*presets, *singly(options)]


def _slug(name: str) -> str:
    return name.lower().replace(" ", "-").replace(":", "-")


def _switch_words(option: Option[object]) -> list[str]:
    return [word for word in option.offered if word != option.default]


def _take_switch(option: Option[object], typed: MutableMapping[str, object]) -> str | None:
    given = [word for word in _switch_words(option) if typed.pop(word.replace("-", "_"))]
    if len(given) > 1:
        raise BadValue(f"Choose one of {listed([f'--{word}' for word in given])}.")
    return next(iter(given), None)
