"""A recorded game of Snap, as the updates that its table gave out."""

from cardgames.games.slap.rules import SnapRecord
from cardgames.games.slap.table.view import SnapUpdate, TableView
from cardgames.table.messages import Player, Update


def retell_snap(record: SnapRecord, players: tuple[Player, ...]) -> list[SnapUpdate]:
    return [
        Update(TableView(state, record.rules, players, view), event)
        for state, (event, view) in enumerate(record.rebuild()[1])
    ]
