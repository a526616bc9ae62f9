"""A client of protocol 2, as strict as release 1.1.0's. It imports nothing from the project."""

import json
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from tests.compatibility import protocol1

LARGEST_FRAME = 2**20
CAUSES = (
    *("malformed", "protocol", "wrong_code", "bad_name", "full", "no_new_tables", "replaced"),
    *("closed", "busy", "too_fast", "restarting"),
)
MOST_SEATS = {"blackjack": 6, "crazy-eights": 4, "snap": 4, "slapjack": 4, "ratscrew": 4}
_SLAP_EVENTS = {
    *("dealt", "placed", "snapped", "tied", "false_snap", "too_late", "no_match_left"),
    *("ran_out", "won", "burnt", "collected", "left"),
}
EVENTS = {
    "blackjack": {
        *("started", "dealt", "turn", "drew", "stood", "busted", "doubled", "split"),
        *("surrendered", "insured", "declined", "peeked", "revealed", "stopped", "reshuffled"),
        *("insurance_settled", "settled", "over"),
    },
    "crazy-eights": {"dealt", "played", "drew", "passed", "reshuffled", "went_out", "won"},
    **dict.fromkeys(("snap", "slapjack", "ratscrew"), _SLAP_EVENTS),
}


class _Welcome(Struct, tag="welcome"):
    protocol: Literal[1, 2]
    game: Literal[*MOST_SEATS]
    code: str
    seat: Annotated[int, Meta(ge=1)] | None
    name: str
    token: Annotated[str, Meta(max_length=100)]


class _Player(Struct):
    seat: int
    name: str


class _View(Struct):
    state: int
    players: list[_Player]
    phase: Literal["waiting", "dealing", "deciding"] = "waiting"


class _Happening(Struct):
    kind: str


class _Update(Struct):
    view: _View
    event: _Happening | None = None
    notice: _Happening | None = None


class _Updates(Struct, tag="updates"):
    updates: Annotated[list[_Update], Meta(min_length=1)]


class _Refused(Struct, tag="refused"):
    reason: str


class _Goodbye(Struct, tag="goodbye"):
    cause: Literal[*CAUSES]
    reason: str


class _Chat(Struct, tag="chat"):
    name: str
    text: str


class _Person(Struct):
    name: str
    seat: int | None = None
    ready: bool = False
    away: bool = False
    computer: bool = False
    in_line: bool = False


class _Standing(Struct):
    name: str
    total: int
    wins: list[int]


class _Standings(Struct):
    games: Annotated[list[str], Meta(max_length=50)]
    rows: Annotated[list[_Standing], Meta(max_length=200)]
    note: str = ""


class _Room(Struct, tag="room"):
    title: str
    phase: str
    seats: Annotated[int, Meta(ge=1, le=50)]
    free: int
    host: str
    people: Annotated[list[_Person], Meta(max_length=200)]
    unnamed: int
    next: str
    standings: _Standings
    phrases: Annotated[list[str], Meta(max_length=9)]
    browser: bool = True


_decode = msgspec.json.Decoder(_Welcome | _Updates | _Refused | _Goodbye | _Chat | _Room).decode


def assert_released_client_reads(frame, game=None):
    """Fail if a terminal of release 1.1.0 would not understand `frame`, and so would drop out.

    `frame` is text, bytes or parsed JSON. Give the `game` of the last welcome to have an update's
    events and seats checked too. A game's own part of a view is left to the transcripts.
    """
    if isinstance(frame, dict):
        frame = json.dumps(frame, ensure_ascii=False)
    data = frame.encode() if isinstance(frame, str) else frame
    assert len(data) <= LARGEST_FRAME, f"Release 1.1.0 cannot read {len(data):,} bytes at once"
    try:
        fault = _fault_in(_decode(data), game)
    except msgspec.MsgspecError as error:
        fault = str(error)
    assert not fault, f"Release 1.1.0 cannot read this ({fault}): {data[:300]}"


def _fault_in(message, game):
    match message:
        case _Welcome() if (message.seat or 0) > MOST_SEATS[message.game]:
            return "no such seat"
        case _Room(standings=standings):
            if any(len(row.wins) != len(standings.games) for row in standings.rows):
                return "a standing lacks a number for each game"
        case _Updates() if game:
            for update in message.updates:
                if update.event and update.event.kind not in EVENTS[game]:
                    return f"the event {update.event.kind} is unknown"
                if len(update.view.players) > MOST_SEATS[game]:
                    return "too many players"
    return None


class Client(protocol1.Client):
    """`latest` has the last `room` and `scene`, which `hear` leaves out. It checks every frame."""

    notices = protocol1.NOTICES | {"barred"}

    def __init__(self, port):
        super().__init__(port)
        self.latest = {}
        self._game, self._just_welcomed = None, False

    def hang_up(self):
        super().hang_up()
        self._just_welcomed = False

    def wait_until(self, name, check, patience=protocol1.PATIENCE):
        """Read on until the latest `room` or `scene` passes `check`, which asserts."""
        while True:
            try:
                assert name in self.latest, f"No {name} has come since the welcome"
                return check(self.latest[name])
            except AssertionError as mismatch:
                try:
                    self._receive(patience)
                except TimeoutError:
                    raise mismatch from None

    def _take(self, message):
        assert_released_client_reads(message, self._game)
        kind = message["type"]
        if self._just_welcomed:
            assert kind in ("updates", "goodbye"), f"Release 1.1.0 drops out at {kind} here"
        self._just_welcomed = kind == "welcome"
        if kind == "welcome":
            self._game, self.state, self.latest = message["game"], None, {}
        if "scene" in message:
            self.latest["scene"] = message.pop("scene")
        if kind == "room":
            self.latest["room"] = message
        else:
            super()._take(message)

    def _is_news(self, update):
        """Whether a change with no event or notice gets an update of its own is not promised."""
        return bool(update["event"] or update["notice"]) and super()._is_news(update)
