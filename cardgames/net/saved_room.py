"""A room, as a row of `server.sqlite3` has it. A field that is added needs a default."""

from msgspec import Struct, field

from cardgames.net.room_messages import Next
from cardgames.net.standings import Standings
from cardgames.table.formats import Count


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
