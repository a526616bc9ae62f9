"""A recorded game of Snap, as the updates that its table gave out."""

from cardgames.engine.snap import SnapRecord
from cardgames.tables.messages import Player
from cardgames.tables.snap.view import TableView, Update


def retell_snap(record: SnapRecord, players: tuple[Player, ...]) -> list[Update]:
    return [
        Update(TableView(state, record.rules, players, view), event)
        for state, (event, view) in enumerate(record.rebuild()[1])
    ]
