"""Klondike and FreeCell in the list of games."""

from cardgames.table.entry import GameEntry, RecordKind, TableKind
from cardgames.table.options import Option, Options

WINNABLE, ANY, DAILY = "winnable", "any", "daily"
HELPED = "helped"

DRAWN = Option("draw", 1, range(1, 4, 2), "The cards that each draw turns: 1 or 3.", "Draw")
DEAL = Option(
    "deal",
    WINNABLE,
    (WINNABLE, ANY, DAILY),
    "One that the solver has won, any shuffle, or today's, which is the same for everyone.",
    "Deal",
    {WINNABLE: "Winnable", ANY: "Any", DAILY: "Today's"},
)
AUTO_HOME = Option(
    "auto_home",
    True,
    bool,
    "At solitaire, cards that no column can need go home by themselves.",
    "Safe cards go home",
    setting="auto_home",
)


def _entry(
    name: str, title: str, key: str, about: str, rules: Options, kinds: dict[str, str]
) -> GameEntry:
    """Today's deal has a kind of its own only while it is unfinished."""
    table = TableKind(
        name, title, key, about, rules, play=(DEAL, AUTO_HOME), replay=(), form=(*rules, DEAL)
    )
    records = [
        record
        for kind, called in kinds.items()
        for record in (
            RecordKind(kind, called, timed=True),
            RecordKind(f"{kind}-{HELPED}", called, HELPED),
            RecordKind(f"{kind}-{DAILY}", called, DAILY),
        )
    ]
    return GameEntry(
        __package__,
        name,
        title,
        key,
        about,
        f"game:{title}",
        "screen:SolitaireScreen",
        (table,),
        tuple(records),
        settings=(AUTO_HOME,),
        commands={"solve": "command:solve"} if rules else {},
    )


ENTRIES = KLONDIKE, FREECELL = (
    _entry(
        "klondike",
        "Klondike",
        "k",
        "The classic solitaire",
        (DRAWN,),
        {"klondike": "Klondike", "klondike-3": "Klondike 3"},
    ),
    _entry("freecell", "FreeCell", "f", "Solitaire, all face up", (), {"freecell": "FreeCell"}),
)
