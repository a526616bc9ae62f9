"""The two clients at a table, and what they send."""

from collections.abc import Iterator

import msgspec

from benchmarks.load.wire import Wire
from cardgames.net.protocol import VERSION, Hello, Play
from cardgames.table.messages import encode


class Pair:
    """At the relay: the two take turns to send a message like a real move."""

    def __init__(self, port: int, number: int) -> None:
        self.wires = [Wire(port, f"/{number}"), Wire(port, f"/{number}")]
        self._sent = 0

    def move(self) -> str:
        """Send the next move, and return its name."""
        self._sent += 1
        self.wires[self._sent % 2].send(encode(Play("hit", self._sent)))
        return "hit"

    def see(self, message: bytes) -> None:
        """Take in the answer to the last move."""


# Only the fields that a choice needs: decoding the rest would slow the driver.
class _Hand(msgspec.Struct):
    seat: int
    total: int


class _Round(msgspec.Struct):
    hands: list[_Hand]
    turn: int | None


class _Player(msgspec.Struct):
    seat: int
    ready: bool


class _View(msgspec.Struct):
    state: int
    phase: str
    players: list[_Player]
    round: _Round | None


class _Update(msgspec.Struct):
    view: _View


class _Message(msgspec.Struct):
    type: str
    code: str = ""
    reason: str = ""
    updates: list[msgspec.Raw] = []


_decode_message = msgspec.json.Decoder(_Message).decode
_decode_update = msgspec.json.Decoder(_Update).decode


class _Hello(Hello, tag="hello"):
    """A 1.x baseline tells of the room only if it is asked to, as its own app and page did."""

    room: bool = False


class ShowdownPair(Pair):
    """Both draw to 17, and ask for another round when one ends."""

    def __init__(self, port: int, number: int) -> None:
        self.wires = [Wire(port), Wire(port)]
        first, second = map(_messages, self.wires)
        self.wires[0].send(encode(_Hello(VERSION, name="Ana", new=True, room=True)))
        self.wires[1].send(encode(_Hello(VERSION, _read(next(first)).code, "Ben", room=True)))
        _read(next(second))
        self._await_deal(first)
        self._await_deal(second)

    def _await_deal(self, messages: Iterator[bytes]) -> None:
        self.see(next(messages))
        while self._view.round is None:
            self.see(next(messages))

    def move(self) -> str:
        seat, move = _choose(self._view)
        self.wires[seat - 1].send(encode(Play(move, self._view.state)))
        return move

    def see(self, message: bytes) -> None:
        self._view = _decode_update(_read(message).updates[-1]).view


def _choose(view: _View) -> tuple[int, str]:
    if view.phase == "waiting":
        return next(player.seat for player in view.players if not player.ready), "ready"
    hand = view.round.hands[view.round.turn]
    return hand.seat, "hit" if hand.total < 17 else "stand"


def _messages(wire: Wire) -> Iterator[bytes]:
    while True:
        yield from wire.read()


def _read(frame: bytes) -> _Message:
    """A refusal is cheap to make, so counting one as an answer would flatter the server."""
    message = _decode_message(frame)
    if message.reason:
        raise RuntimeError(f"The server said {message.type}: {message.reason}")
    return message
