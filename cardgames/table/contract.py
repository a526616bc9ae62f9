"""What a game gives, to get hosting, saving, history and the front ends in return."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from cardgames.engine.errors import BadValue
from cardgames.table.clock import Clock
from cardgames.table.deals import Deals
from cardgames.table.messages import Formats, Player, SeatedView, StoredGame, Update
from cardgames.table.options import Choices, Value
from cardgames.table.scene import Page, Scene
from cardgames.table.table import Saved, Setup, Table

Record = TypeVar("Record")
"""All that rebuilds one game or round."""
View = TypeVar("View", bound=SeatedView)
Event = TypeVar("Event")


class LocalPlayer(NamedTuple):
    """What a table on this computer may know of its player. `kind` names a `RecordKind`."""

    kind: str
    choices: Choices
    recent_reactions: Callable[[int], list[int]]


class Ending(NamedTuple):
    """`gain` is 1, 0 or -1, or in a game for chips, hundredths of a chip."""

    kind: str
    gain: int


class Replay(NamedTuple):
    """A game in words, and the fields that `replay --json` gives beside them."""

    story: list[str]
    figures: Mapping[str, object]


class Exported(NamedTuple):
    reactions: list[int]
    replay_command: str


def check_seats(players: Sequence[Player], seats: int, dealt_in: Iterable[int] = ()) -> None:
    """For `check_saved`: each has a seat of their own, and no hand in play lacks its player."""
    taken = {player.seat for player in players}
    if len(taken) < len(players) or not set(dealt_in) <= taken <= set(range(1, seats + 1)):
        raise BadValue("The saved players do not fit the seats.")


class Game(ABC, Generic[Setup, Saved, Record, View, Event]):
    """`table` is always the name of one of the game's `TableKind`s.

    A game of turns should extend `TurnGame`, which writes most of this for it.
    """

    formats: Formats[Update[View, Event], Saved, Record]
    most_seats: int
    has_coach = False
    """Whether it has a `reviewer`."""

    # Tables.

    @abstractmethod
    def setup(self, table: str, choices: Choices, hosted: bool) -> Setup:
        """Raises `CardGamesError` for choices that do not go together."""

    @abstractmethod
    def choices_of(self, setup: Setup) -> tuple[str, dict[str, Value]]:
        """The table and the options, by name, that would host another like it."""

    @abstractmethod
    def new_table(
        self, setup: Setup, deals: Deals, clock: Clock
    ) -> Table[Setup, Saved, View, Event]: ...

    def local_table(
        self, setup: Setup, deals: Deals, clock: Clock, player: LocalPlayer
    ) -> Table[Setup, Saved, View, Event]:
        """Each seat that it leaves free is for someone at this keyboard."""
        return self.new_table(setup, deals, clock)

    @abstractmethod
    def check_saved(self, saved: Saved) -> None:
        """Raise `CardGamesError` or `LookupError` if its cards or moves make no sense."""

    def moves_in(self, saved: Saved) -> Sequence[object]:
        """A long game gives its own list, which only ever grows, and is then saved by appending."""
        return ()

    def with_moves(self, saved: Saved, moves: Sequence[Any]) -> Saved:
        """A copy that has these in place of its `moves_in`."""
        return saved

    def read_saved(self, data: str | bytes) -> Saved:
        """A table as it was saved, or one of the errors in `messages.DAMAGE`."""
        saved = self.formats.saved.read(data)
        self.check_saved(saved)
        return saved

    def record_kind(self, table: str, choices: Choices) -> str:
        """What the history calls a local game with these choices."""
        return table

    def is_practice(self, kind: str, figure_of_wins: Callable[[list[str], str], set[int]]) -> bool:
        """Whether the player's past wins, of some kinds, make a new game count for nothing."""
        return False

    def result_kind(self, kind: str, record: Record, gain: int) -> str:
        """What it is called once finished, since a variant may have statistics of its own."""
        return kind

    # Words and scenes.

    def describe(self, saved: Saved) -> str:
        """A few words that tell one unfinished game from another of its kind."""
        return ""

    @abstractmethod
    def rules_page(self, table: str, choices: Choices) -> Page: ...

    @abstractmethod
    def rules_page_at(self, view: View) -> Page:
        """The rules in force at the table that gave this view."""

    @abstractmethod
    def tell(self, update: Update[View, Event], my_seat: int | None) -> list[str]:
        """The sentences for an update, if it needs any."""

    def is_result(self, update: Update[View, Event]) -> bool:
        """Whether someone who was away for this update should be told of it on their return."""
        return False

    def legal_moves(self, view: View) -> Sequence[str]:
        """The viewer's, as the protocol writes them, if a scene's actions may not list them all."""
        return ()

    def settlement(self, view: View, seat: int) -> str:
        """What became of the seat's stake, from when it is settled until the seat bets again."""
        return ""

    def tell_all(self, updates: Sequence[Update[View, Event]], my_seat: int | None) -> list[str]:
        return [sentence for update in updates for sentence in self.tell(update, my_seat)]

    @abstractmethod
    def scene(self, updates: Sequence[Update[View, Event]], seats: tuple[int, ...]) -> Scene:
        """The table after these updates, for a client that plays `seats`."""

    # A seat at a server's table.

    @abstractmethod
    def is_sound(self, update: Update[View, Event]) -> bool:
        """Whether the parts of an update from a server fit together well enough to draw."""

    @abstractmethod
    def follow(
        self, seen: list[Update[View, Event]], update: Update[View, Event], seat: int
    ) -> Ending | None:
        """Keep in `seen` the updates of the game in play, and say when that has ended."""

    # Past games.

    @abstractmethod
    def retell(
        self, record: Record, players: tuple[Player, ...], seat: int
    ) -> list[Update[View, Event]]:
        """A recorded game, as the updates that `seat` was given."""

    def updates_of(
        self, stored: StoredGame[Record, Update[View, Event]]
    ) -> Sequence[Update[View, Event]]:
        if stored.record is None:
            return stored.seen
        players = tuple(Player(n, name, playing=True) for n, name in enumerate(stored.names, 1))
        return self.retell(stored.record, players, stored.seat)

    def reviewer(
        self, stored: StoredGame[Record, Update[View, Event]], shown: Update[View, Event]
    ) -> Callable[[], Sequence[Update[View, Event]]]:
        """The slow work that reviews the hand on show. `CardGamesError` says why it cannot."""
        raise NotImplementedError

    def reactions(self, stored: StoredGame[Record, Update[View, Event]]) -> list[int]:
        """The seat's time in each race, in ms."""
        return []

    def replay_command(self, record: Record) -> str:
        """The command that tells a recorded game again, if one can."""
        return ""

    def export(self, stored: StoredGame[Record, Update[View, Event]]) -> Exported:
        """It may raise anything for a game that cannot be played through."""
        self.updates_of(stored)[0]
        command = self.replay_command(stored.record) if stored.record else ""
        return Exported(self.reactions(stored), command)

    def replay(self, table: str, choices: Choices, moves: list[str]) -> Replay:
        """Needed by a table that `replay` offers. Too few or too many moves is an error."""
        raise NotImplementedError


ShownGame = Game[Any, Any, Any, View, Event]
"""For a screen, which knows a game by its views and events alone."""
AnyGame = ShownGame[Any, Any]
"""For code that passes a game its own values without looking inside them."""
