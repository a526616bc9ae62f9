"""A recorded game, as the updates that its table gave out."""

from cardgames.games.slap.rules.game import rebuild
from cardgames.games.slap.rules.record import SlapRecord
from cardgames.games.slap.table.view import SlapUpdate, TableView
from cardgames.table.messages import Player, Update


def retell_game(record: SlapRecord, players: tuple[Player, ...]) -> list[SlapUpdate]:
    return [
        Update(TableView(state, record.rules, players, view), event)
        for state, (event, view) in enumerate(rebuild(record)[1])
    ]
