"""A game's entry in the list of games: all that menus, flags and settings need to know.

Start-up reads every entry, so an entry names the heavy parts of its game and imports none.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

from cardgames.table.options import Choices, Options, Value, singly

if TYPE_CHECKING:
    from cardgames.table.contract import AnyGame
    from cardgames.table.scene import Page


class NamedRules(NamedTuple):
    """Choices, `given` by name, that make a game with a name of its own."""

    title: str
    key: str
    about: str
    given: Mapping[str, Value]


@dataclass(frozen=True, eq=False)
class TableKind:
    """One way to play a game: what `--table` names. `key` picks it from a list of tables.

    `rules` are its options wherever it is played or described. `play`, `serve` and `replay` are
    the further options of those commands, or None if the command does not offer this table.
    """

    name: str
    title: str
    key: str
    about: str
    rules: Options = ()
    play: Options | None = None
    serve: Options | None = None
    replay: Options | None = None
    form: Options = ()
    """What the app asks before play."""
    plain_form: Options = ()
    """The little that plain mode asks."""
    needless: Callable[[Choices], Options] = lambda _: ()
    """The options that make no difference, given the others."""
    form_screen: str = ""
    """Its own kind of `SetupScreen`, if it has one."""
    usual: bool = False
    """A command that offers several games takes the first usual table when none is named."""
    for_new_hosts: bool = False
    """The app offers it first to someone who has never hosted."""
    chosen_by_flags: bool = False
    """Giving one of its flags is as good as naming it."""
    variants: tuple[NamedRules, ...] = ()

    @cached_property
    def offers(self) -> list["Offer"]:
        """Itself, and then its variants."""
        itself = NamedRules(self.title, self.key, self.about, {})
        return [Offer(self, *variant) for variant in (itself, *self.variants)]


@dataclass(frozen=True, eq=False)
class Offer:
    """A table as a menu lists it: under its own name, or under a variant's."""

    table: TableKind
    title: str
    key: str
    about: str
    given: Mapping[str, Value]

    def asks(self, options: Options, so_far: Choices | None = None) -> Options:
        needless = self.table.needless(self.settle(so_far or Choices()))
        settled = [option for option in singly(options) if option.name in self.given]
        return tuple(option for option in options if option not in (*settled, *needless))

    def settle(self, choices: Choices) -> Choices:
        return Choices({**choices.given, **self.given}).over(choices)


class Poster(NamedTuple):
    """A game's row on the welcome screen. With several `offers`, its key asks which is wanted."""

    key: str
    offers: list[Offer]
    players: str
    picture: str
    """Its table in small: lines of piles, as in `Dealer: 9D ## / ## | You: AS KH`. ## is a back."""
    record: str = ""
    """The `RecordKind` whose wins it shows, unless that has its table's name."""
    note: str = ""
    """Names a function from the `UserData` to a few words. It loads after the first frame."""


class RecordKind(NamedTuple):
    """What the history calls a game that was played in a certain way. The name is stored."""

    name: str
    title: str
    how: str = ""  # Such as "online", where the title alone does not tell it from another kind.
    for_chips: bool = False
    banked: bool = False
    """Its chips come out of the player's bankroll."""
    scored: bool = True
    """It is won or lost."""
    timed: bool = False
    """Its record's `figures` have the `seconds` and the `moves` that a win took."""
    full_screen: bool = False
    """Plain mode cannot carry it on."""


class Link(NamedTuple):
    """A screen of the game's own, and the key that leads to it."""

    key: str
    label: str
    screen: str


class AdoptedPlan(Protocol):
    """What a player has adopted in a game's trainer. It brings settings that are theirs alone."""

    def settings(self, shared: Choices) -> dict[str, object]:
        """By key, those that stand in for the `shared` ones."""

    def misfit(self, settings: Choices) -> str:
        """Why it does not suit these settings, if it does not."""

    def body(self, changes: Mapping[str, object] = ...) -> str:
        """As it is stored, with any `changes` to its settings."""


class Planner(NamedTuple):
    """The function that reads a stored `AdoptedPlan`, and the screen that makes one."""

    read: str
    screen: str


@dataclass(frozen=True, eq=False)
class GameEntry:
    """`name` is its command and its name on the wire.

    `game_class`, `screen`, `commands` and each link name an object in `package`, as `module:name`,
    unless the module has its whole name.
    """

    package: str
    name: str
    title: str
    about: str
    game_class: str
    screen: str
    tables: tuple[TableKind, ...]
    records: tuple[RecordKind, ...]
    posters: tuple[Poster, ...]
    family: str = ""
    """Games of one family share a set-up form."""
    settings: Options = ()
    commands: Mapping[str, str] = field(default_factory=dict)
    welcome_links: tuple[Link, ...] = ()
    statistics_links: tuple[Link, ...] = ()
    planner: Planner | None = None

    def load(self, path: str) -> Any:
        module, name = path.split(":")
        is_shared = module.startswith("cardgames.")
        return getattr(import_module(module if is_shared else f"{self.package}.{module}"), name)

    @cached_property
    def game(self) -> "AnyGame":
        game: AnyGame = self.load(self.game_class)()
        return game

    @property
    def record_names(self) -> list[str]:
        return [kind.name for kind in self.records]

    @property
    def variants(self) -> list[NamedRules]:
        return [variant for table in self.tables for variant in table.variants]

    @property
    def local_tables(self) -> list[TableKind]:
        return [table for table in self.tables if table.play is not None]


class Games:
    """The list of games, which `cli` makes and hands down."""

    def __init__(self, entries: Iterable[GameEntry]) -> None:
        self._by_name = {entry.name: entry for entry in entries}
        self.tables = {table: entry for entry in self for table in entry.tables}
        self._records = {kind.name: (kind, entry) for entry in self for kind in entry.records}

    def __iter__(self) -> Iterator[GameEntry]:
        return iter(self._by_name.values())

    def __contains__(self, name: str) -> bool:
        return name in self._by_name

    def __getitem__(self, name: str) -> GameEntry:
        return self._by_name[name]

    @property
    def settings(self) -> Options:
        """Games of one family share theirs."""
        return tuple(dict.fromkeys(option for entry in self for option in entry.settings))

    @property
    def offers(self) -> list[Offer]:
        return [offer for table in self.tables for offer in table.offers]

    def planner(self, part: Literal["read", "screen"]) -> Any:
        """A player has one plan, so one game has a `Planner`."""
        (entry,) = (entry for entry in self if entry.planner)
        return entry.load(getattr(entry.planner, part))

    def family_of(self, offer: Offer) -> list[Offer]:
        family = self.tables[offer.table].family
        return [o for o in self.offers if family and self.tables[o.table].family == family]

    def page(self, offer: Offer, choices: Choices) -> "Page":
        return self.tables[offer.table].game.rules_page(offer.table.name, offer.settle(choices))

    def record_kind(self, name: str) -> RecordKind:
        """A later release may have stored a kind that is unknown here."""
        return self._records[name][0] if name in self._records else RecordKind(name, name)

    def knows_record(self, name: str) -> bool:
        return name in self._records

    def of_record(self, name: str) -> GameEntry:
        """Raises `KeyError` for an unknown kind."""
        return self._records[name][1]
