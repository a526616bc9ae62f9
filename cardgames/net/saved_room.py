"""A room, as a row of `server.sqlite3` has it. A field that is added needs a default."""

import msgspec

from cardgames.net.room_messages import Next
from cardgames.net.standings import Standings
from cardgames.table.formats import Count


class Unseated(msgspec.Struct):
    name: str
    token: str
    in_line: bool


class SavedRoom(msgspec.Struct):
    """Tokens are hashed, and `host` is one. A row also has the table, under its game's name."""

    first: bool
    tokens: dict[int, str]
    state: Count = 0
    host: str = ""
    unseated: list[Unseated] = []
    standings: Standings = msgspec.field(default_factory=Standings)
    next: Next | None = None
