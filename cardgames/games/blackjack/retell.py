"""A recorded round, as the updates that its table gave out, and as a `replay` command."""

from dataclasses import fields
from functools import lru_cache

from msgspec.structs import replace

from cardgames.engine.cards import codes
from cardgames.engine.money import chips
from cardgames.games.blackjack.rules.house import HouseRules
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


def replay_command(record: RoundRecord) -> str:
    """The command that tells this round again, with the rules that are not the defaults."""
    words = ["cardgames replay --table", record.variant]
    words += _rule_flags(record.rules) if record.rules else [f"--stick {record.stick}"]
    if record.rules:
        words.append(f"--bet {chips(record.stakes[-1].bet).replace(',', '')}")
        if len(record.stakes) > 1:
            words.append(f"--others {len(record.stakes) - 1}")
    words.append(f'--cards "{codes(record.cards_dealt())}"')
    if record.moves:
        words.append(f'--moves "{" ".join(move for _, move, _ in record.moves)}"')
    return " ".join(words)


@lru_cache(maxsize=16)
def _rule_flags(rules: HouseRules) -> tuple[str, ...]:
    flags = []
    for rule in fields(rules):
        value, flag = getattr(rules, rule.name), rule.name.replace("_", "-")
        if value != rule.default:
            switch = f"--{flag}" if value else f"--no-{flag}"
            flags.append(switch if isinstance(value, bool) else f"--{flag} {value}")
    return tuple(flags)
