"""A room, as a row of `server.sqlite3` has it. A field that is added needs a default."""

import msgspec
from msgspec import Struct, field

from cardgames.net.room_messages import Next
from cardgames.net.standings import Standings
from cardgames.table.clock import Clock
from cardgames.table.codec import decoder
from cardgames.table.deals import SecretDeals
from cardgames.table.entry import Games
from cardgames.table.formats import Count
from cardgames.table.publisher import Observer
from cardgames.table.table import Table

_decode_fields = decoder(dict[str, msgspec.Raw]).decode


class Belongings(Struct, omit_defaults=True):
    """What is a person's wherever they sit. A seated player's chips and score are at the table."""

    chips: Count | None = None
    """None until they have played for chips."""
    score: tuple[Count, Count, Count] = (0, 0, 0)
    """Wins, losses and ties at the table that the room has now."""
    seat_in_game: int | None = None
    """Having seen this seat's cards, they may take no other until the game ends."""
    lost_seat: bool = False
    """It was freed while they were away, so they come back to the head of the line."""
    lost_name: bool = False
    """A newcomer has taken their name, and its standing."""
    removed: bool = False


class SavedPerson(Struct, omit_defaults=True):
    name: str
    token: str
    own: Belongings
    gone: bool = False


class Unseated(Struct):
    name: str
    token: str
    in_line: bool


class SavedRoom(Struct):
    """Tokens are hashed, and `host` is one. A row also has the table, under its game's name."""

    first: bool
    tokens: dict[int, str] = field(default_factory=dict)
    state: Count = 0
    host: str = ""
    unseated: list[Unseated] = []
    standings: Standings = field(default_factory=Standings)
    next: Next | None = None
    people: list[SavedPerson] = []
    departed: dict[int, str] = {}
    """By seat, who played the cards on show and has since left."""
    locked: bool = False
    emptied_at: float | None = None
    """In seconds since 1970."""


class _Scorer(Observer):
    """A round that was over, but not yet shown to its end, is scored as its table is restored."""

    def __init__(self, table: Table, standings: Standings) -> None:
        self._table, self._standings = table, standings

    def scored(self, gains: dict[str, int]) -> None:
        self._standings.add(self._table, gains)


def table_in(body: str, standings: Standings, games: Games, clock: Clock) -> Table | None:
    """None if what was saved makes no sense."""
    table = None
    try:
        ((name, data),) = [field for field in _decode_fields(body).items() if field[0] in games]
        saved = games[name].game.read_saved(bytes(data))
        table = games[name].game.new_table(saved.setup, SecretDeals(), clock)
        table.observer = _Scorer(table, standings)
        table.restore(saved)
    except Exception:  # Damage can break a game in any way, and must not stop the others.
        if table:
            table.close()
        return None
    return table
