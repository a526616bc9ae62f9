"""Snap, Slapjack and Ratscrew, as the list of games has them."""

from functools import partial

from cardgames.games.slap.options import (
    BEGGAR,
    BELL,
    DRILL,
    FIRST_TO,
    HEAD_START,
    LOCAL_SEATS,
    MODE,
    NO_SLAPS,
    ONLINE,
    REACTION,
    SANDWICHES,
    SEATS,
    SLAPS,
    SPEED,
    TWO_NAMES,
    TWO_PLAYERS,
    needless,
    record_name,
)
from cardgames.games.slap.rules.matches import RATSCREW, SLAPJACK, SNAP
from cardgames.table.common_options import DELAY, TURN_SECONDS
from cardgames.table.entry import GameEntry, NamedRules, RecordKind, TableKind
from cardgames.table.options import Options

_BEGGAR = NamedRules(
    "Beggar-My-Neighbour", "m", "Pay for pictures, with no racing", {SLAPS.name: NO_SLAPS}
)
_BEGGAR_RECORDS = (
    RecordKind(BEGGAR, _BEGGAR.title),
    RecordKind(record_name(BEGGAR, TWO_PLAYERS), "Beggar, two players"),
    RecordKind(record_name(BEGGAR, ONLINE), "Beggar, online"),
)


def _entry(name: str, key: str, aim: str, matches: Options = ()) -> GameEntry:
    title = name.title()
    table = TableKind(
        name,
        title,
        key,
        aim,
        rules=(*matches, FIRST_TO),
        play=(SEATS, SPEED, REACTION, MODE, TWO_NAMES, HEAD_START, BELL, DELAY),
        serve=(SEATS, HEAD_START, TURN_SECONDS, DELAY),
        replay=(SEATS,),
        form=(MODE, TWO_NAMES, LOCAL_SEATS, SPEED, *matches, FIRST_TO, DELAY, HEAD_START),
        plain_form=(SPEED,),
        needless=partial(needless, name),
        variants=(_BEGGAR,) if name == RATSCREW else (),
    )
    drill = "Reaction drill" if name == SNAP else f"{title} drill"
    return GameEntry(
        package=__package__,
        name=name,
        title=title,
        key=key,
        about="Be quick! Also Slapjack and Ratscrew" if name == SNAP else aim,
        game_class="game:Slap",
        screen="screens.table:SlapScreen",
        tables=(table,),
        records=(
            RecordKind(name, title),
            RecordKind(record_name(name, TWO_PLAYERS), f"{title}, two players"),
            RecordKind(record_name(name, DRILL), drill, scored=False),
            RecordKind(record_name(name, ONLINE), f"{title}, online"),
            *(_BEGGAR_RECORDS if name == RATSCREW else ()),
        ),
        family="" if name == SNAP else SNAP,
        settings=(SPEED, BELL),
    )


ENTRIES = [
    _entry(SNAP, "s", "Spot the pair before anyone else", (SANDWICHES,)),
    _entry(SLAPJACK, "j", "Slap every Jack before anyone else"),
    _entry(RATSCREW, "r", "Pay for pictures, and slap pairs", (SLAPS,)),
]
