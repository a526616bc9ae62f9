"""Crazy Eights, as the list of games has it, and its options."""

from cardgames.table.common_options import DELAY, TURN_SECONDS, seats_option
from cardgames.table.entry import GameEntry, RecordKind, TableKind
from cardgames.table.options import Option

SEATS = seats_option(2, 4)
FIRST_TO = Option(
    "first_to",
    0,
    range(1, 1001),
    "The first to N points wins.",
    "Winner",
    {0: "First with no cards"} | {n: f"First to {n} points" for n in (50, 100, 200, 500)},
)

_NAME, _TITLE, _ABOUT = "crazy-eights", "Crazy Eights", "Match the rank or the suit; 8s are wild"

ENTRIES = [
    GameEntry(
        package=__package__,
        name=_NAME,
        title=_TITLE,
        key="e",
        about=_ABOUT,
        game_class="game:CrazyEights",
        screen="screen:CrazyEightsScreen",
        tables=(
            TableKind(
                _NAME,
                _TITLE,
                "e",
                _ABOUT,
                rules=(FIRST_TO,),
                play=(SEATS, DELAY),
                serve=(SEATS, TURN_SECONDS, DELAY),
                replay=(SEATS,),
                form=(SEATS, FIRST_TO, DELAY),
                for_new_hosts=True,
            ),
        ),
        records=(RecordKind(_NAME, _TITLE), RecordKind(f"{_NAME}-online", "Eights, online")),
    )
]
