"""Finished games: what is stored of each, and reading them back."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import msgspec

from cardgames.engine.blackjack.record import RoundRecord
from cardgames.engine.errors import CardGamesError
from cardgames.engine.snap import Kind as SnapKind
from cardgames.engine.snap import SnapRecord
from cardgames.storage.codec import decoder, encode
from cardgames.storage.history import History, Result
from cardgames.storage.soundness import SOUND
from cardgames.tables.blackjack.retell import retell_round
from cardgames.tables.blackjack.view import Update as BlackjackUpdate
from cardgames.tables.messages import Player
from cardgames.tables.snap.retell import retell_snap
from cardgames.tables.snap.view import Update as SnapUpdate

_PAGE = 1000
_SOUND_RECORDS = f"SELECT * FROM records WHERE {SOUND['records']}"


def is_for_chips(game: str) -> bool:
    return game.startswith("casino")


class Body(msgspec.Struct, omit_defaults=True):
    """A local game keeps its record. A remote one keeps the updates, which are all it saw."""

    seat: int
    names: list[str] = []
    round: RoundRecord | None = None
    snap: SnapRecord | None = None
    round_seen: list[BlackjackUpdate] = []
    snap_seen: list[SnapUpdate] = []

    def updates(self) -> Sequence[BlackjackUpdate] | Sequence[SnapUpdate]:
        players = tuple(Player(seat, name, playing=True) for seat, name in enumerate(self.names, 1))
        if self.round:
            return retell_round(self.round, players)
        return retell_snap(self.snap, players) if self.snap else self.round_seen or self.snap_seen

    def reactions(self) -> list[int]:
        """The seat's time in each Snap race, won or lost. A false snap is no race."""
        updates = self.updates() if self.snap or self.snap_seen else ()
        events = [u.event for u in updates if isinstance(u, SnapUpdate) and u.event]
        # Being too late repeats the winner's claim, first.
        heard = {SnapKind.FALSE_SNAP: slice(0), SnapKind.TOO_LATE: slice(1, None)}
        claims = [
            claim for event in events for claim in event.claims[heard.get(event.kind, slice(None))]
        ]
        return [claim.ms for claim in claims if claim.seat == self.seat]

    def result(self, game: str, practice: bool, gain: int) -> Result:
        return Result(game, time.time(), practice, gain, encode(self).decode(), self.reactions())


_decode_body = decoder(Body).decode


@dataclass(frozen=True, slots=True)
class PastGame:
    id: int
    player: str
    game: str
    finished: float
    practice: bool
    gain: int
    bankroll: int | None
    stored: str

    @property
    def body(self) -> Body:
        try:
            body: Body = _decode_body(self.stored)
            body.updates()[0]
        except Exception:  # Damage can break a game in any way.
            raise CardGamesError(f"Record {self.id} is damaged and cannot be read.") from None
        return body

    @property
    def for_chips(self) -> bool:
        return is_for_chips(self.game)

    @property
    def result(self) -> str:
        return "win" if self.gain > 0 else "lose" if self.gain else "tie"


def past_games(history: History, player: str | None) -> Iterator[PastGame]:
    """Oldest first, a page at a time. With no `player`, everyone's."""
    query = f"{_SOUND_RECORDS} AND id > ? AND player = coalesce(?, player) ORDER BY id LIMIT ?"
    after = 0
    while rows := history.read(query, after, player, _PAGE):
        yield from (PastGame(*row) for row in rows)
        after = rows[-1][0]


def newest_first(history: History, player: str) -> list[int]:
    rows = history.read("SELECT id FROM records WHERE player = ?", player)
    return sorted({row[0] for row in rows}.difference(history.check("records")), reverse=True)


def past_game(history: History, record: int) -> PastGame | None:
    rows = history.read(f"{_SOUND_RECORDS} AND id = ?", record)
    return PastGame(*rows[0]) if rows else None
