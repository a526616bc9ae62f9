"""A recorded round, as the updates that its table gave out."""

from msgspec.structs import replace

from cardgames.games.blackjack.rules.record import RoundRecord
from cardgames.games.blackjack.table.view import BlackjackUpdate, Phase, TableView
from cardgames.table.messages import Player, Update


def retell_round(record: RoundRecord, players: tuple[Player, ...]) -> list[BlackjackUpdate]:
    updates = []
    for state, (event, view) in enumerate(record.rebuild()[1]):
        phase = Phase.WAITING if view.over else Phase.DECIDING if view.moves else Phase.DEALING
        chips = {purse.seat: purse.chips for purse in view.purses}
        seated = tuple(replace(player, chips=chips.get(player.seat, 0)) for player in players)
        table = TableView(
            state, phase, record.variant, record.rules, len(seated), seated, view, view.cards_left
        )
        if record.rules:
            table.first_seat = record.stakes[0].seat
        updates.append(Update(table, event))
    return updates
