"""Taking up the table in a saved room's row."""

import msgspec

from cardgames.net.standings import Standings
from cardgames.table.clock import Clock
from cardgames.table.codec import decoder
from cardgames.table.deals import SecretDeals
from cardgames.table.entry import Games
from cardgames.table.publisher import Observer
from cardgames.table.table import Table

_decode_fields = decoder(dict[str, msgspec.Raw]).decode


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
