"""A front end's place at a table, which may be local or remote, and its own timing of a race."""

from collections import deque
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from cardgames.engine.errors import IllegalMove
from cardgames.table.clock import KEY_REPEAT_SECONDS
from cardgames.table.messages import Request, Update
from cardgames.table.options import Choices
from cardgames.table.scene import Race
from cardgames.table.table import AnyTable

WATCHING = "You are watching this table."


class TableListener(Protocol):
    """Whoever is at a table: a screen, or the line-by-line mode."""

    def show(self, updates: Sequence[Update[Any, Any]]) -> None:
        """Things happened, in this order. A listener may count on its own game's updates."""

    def refused(self, reason: str) -> None:
        """A request changed nothing."""

    def cut_off(self, reason: str, for_good: bool) -> None:
        """The table cannot be reached. If not `for_good`, the next `show` ends that."""


class TableClient(Protocol):
    """`seats` are those that it plays: none for a watcher, two at a shared keyboard."""

    seats: tuple[int, ...]
    game: str

    @property
    def address(self) -> str:
        """Empty for a local table."""

    @property
    def is_remote(self) -> bool:
        """Whether the table is shared with people elsewhere."""

    def open(self, listener: TableListener) -> None: ...

    def send(self, seat: int, request: Request) -> None: ...

    async def close(self) -> None: ...


def my_seat_among(seats: tuple[int, ...]) -> int | None:
    """The seat that is "you", unless the client watches or is shared."""
    return seats[0] if len(seats) == 1 else None


class LocalClient:
    """Seats `names` at a table of their own, which closes when they get up."""

    address = ""
    is_remote = False
    choices = Choices()
    """The flags that come back with a practice game that is carried on."""

    def __init__(self, table: AnyTable, *names: str) -> None:
        self.seats = tuple(range(1, len(names) + 1))
        self.game = table.game
        self._table = table
        self._names = names

    def open(self, listener: TableListener) -> None:
        self._listener = listener
        self._table.listen(listener.show, my_seat_among(self.seats))
        for seat, name in zip(self.seats, self._names, strict=True):
            if seat in self._table.players:
                self._table.come_back(seat)
            else:
                self._table.sit(name)

    def send(self, seat: int, request: Request) -> None:
        try:
            self._table.request(seat, request)
        except IllegalMove as refusal:
            self._listener.refused(str(refusal))

    async def close(self) -> None:
        self._table.close()


LET_GO = "A held or hammered key does not count. Let go for a moment, then press it."


class _Frame(NamedTuple):
    card: int
    at: float
    winnable: bool


class Stopwatch:
    def __init__(self) -> None:
        self._shown: deque[_Frame] = deque(maxlen=8)
        self._latest = 0
        self._held_until: dict[int, float] = {}
        self._answered: dict[int, _Frame] = {}

    def follow(self, race: Race) -> None:
        """Call this as updates arrive, and `saw` once they are on show."""
        if race.restart:
            self._shown.clear()
            self._latest = 0
        for seat in race.raced:
            self._held_until.pop(seat, None)

    def saw(self, race: Race, at: float) -> bool:
        """Note a frame, and say whether its card is new."""
        if race.card in (0, self._latest):
            return False
        self._latest = race.card
        if race.counts:
            self._shown.append(_Frame(race.card, at, race.winnable))
        return True

    def press(self, seat: int, key_at: float) -> tuple[int, int]:
        """The card that was on show when the key was read, and for how many ms it had been.

        With none it is card 0, and the table says why that is no race. A key that was already
        going when a winnable card came is refused; at any other card it is a mistake like the rest.
        """
        held = key_at < self._held_until.get(seat, key_at)
        self._held_until[seat] = key_at + KEY_REPEAT_SECONDS
        frame = next((frame for frame in reversed(self._shown) if frame.at <= key_at), None)
        if frame is None:
            return 0, 0
        if held and frame.winnable and self._answered.get(seat) is not frame:
            raise IllegalMove(LET_GO)
        self._answered[seat] = frame
        return frame.card, round((key_at - frame.at) * 1000)
