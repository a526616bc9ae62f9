"""Snap, as the list of games has it."""

from cardgames.games.slap.options import (
    BELL,
    FIRST_TO,
    HEAD_START,
    MODE,
    REACTION,
    SANDWICHES,
    SEATS,
    SPEED,
)
from cardgames.table.common_options import DELAY
from cardgames.table.entry import GameEntry, RecordKind, TableKind

SNAP = TableKind(
    "snap",
    "Snap",
    "s",
    "Spot the pair",
    rules=(SANDWICHES, FIRST_TO),
    play=(SPEED, REACTION, MODE, HEAD_START, BELL, DELAY),
    serve=(SEATS, HEAD_START),
    form=(SPEED, DELAY, MODE, HEAD_START, SANDWICHES, FIRST_TO),
)

ENTRIES = [
    GameEntry(
        package=__package__,
        name="snap",
        title="Snap",
        key="s",
        about="Spot the pair before the computer does",
        game_class="game:Slap",
        screen="screens.table:SnapScreen",
        tables=(SNAP,),
        records=(
            RecordKind("snap", "Snap"),
            RecordKind("snap-two", "Snap, two players"),
            RecordKind("drill", "Reaction drill", scored=False),
            RecordKind("snap-online", "Snap, online"),
        ),
        settings=(SPEED, BELL),
    )
]
