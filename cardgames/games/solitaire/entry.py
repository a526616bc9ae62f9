"""Klondike and FreeCell in the list of games."""

from dataclasses import replace

from cardgames.table.entry import GameEntry, Link, Poster, RecordKind, TableKind
from cardgames.table.options import Option, Options

WINNABLE, ANY, DAILY = "winnable", "any", "daily"
HELPED, SECONDS, MOVES, DAY = "helped", "seconds", "moves", "day"
"""A record's figures. `DAY` is the ordinal of a daily deal's date."""

DRAWN = Option("draw", 1, range(1, 4, 2), "The cards that each draw turns.", "Draw")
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


def _entry(title: str, key: str, about: str, picture: str, rules: Options = ()) -> GameEntry:
    """Today's deal has a kind of record of its own only while it is unfinished."""
    name, play, form = title.lower(), (DEAL, AUTO_HOME), (*rules, DEAL)
    table = TableKind(name, title, key, about, rules, play, replay=(), form=form, plain_form=form)
    kinds = {name: title} | ({f"{name}-3": f"{title} 3"} if rules else {})
    records = tuple(
        RecordKind(f"{kind}-{how}" if how else kind, called, how, timed=not how)
        for kind, called in kinds.items()
        for how in ("", HELPED, DAILY)
    )
    poster = Poster(key, table.offers, "1", picture, note=f"daily:{name}_note")
    parts = f"game:{title}", "screen:SolitaireScreen", (table,), records, (poster,)
    return GameEntry(__package__, name, title, about, *parts, settings=(AUTO_HOME,))


ENTRIES = KLONDIKE, FREECELL = (
    replace(
        _entry("Klondike", "k", "The classic solitaire", "## | 7D | AS / ## 9C 8H | KD", (DRAWN,)),
        commands={"solve": "command:solve"},
        welcome_links=(Link("y", "Today's deal", "daily:DailyMenu"),),
    ),
    _entry("FreeCell", "f", "Solitaire, all face up", "KC | AH | 2S / QS JH TC | 8D 7C"),
)
