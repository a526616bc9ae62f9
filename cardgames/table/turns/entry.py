"""The entry of a game of turns in the list of games, with the options that all of them have."""

from dataclasses import replace

from cardgames.table.entry import GameEntry, Poster, RecordKind, TableKind
from cardgames.table.options import DELAY, NAMES, TURN_SECONDS, Option, Options

EASY, NORMAL, STRONG = LEVELS = ("easy", "normal", "strong")
LEVEL = Option("level", NORMAL, LEVELS, "How well the computer plays.", "Computer's level")
HINTS = Option("hints", False, bool, "Let the players ask for hints.", "Hints allowed")


def turn_entry(
    package: str,
    name: str,
    title: str,
    key: str,
    about: str,
    game_class: str,
    seats: Option[int],
    rules: Options = (),
    levels: tuple[str, ...] = (),
    has_coach: bool = False,
    for_new_hosts: bool = False,
    picture: str = "## / You: 3C 7D JS QH AH",
) -> GameEntry:
    """Its one table has the game's name. `levels` are those that its computer has, if several."""
    chosen = (seats,) if len(seats.offered) > 1 else ()
    level = (replace(LEVEL, labels={each: each.title() for each in levels}),) if levels else ()
    form = (*chosen, *level, *rules, DELAY, NAMES)
    table = TableKind(
        name,
        title,
        key,
        about,
        rules=rules,
        play=(*chosen, *level, NAMES, DELAY),
        serve=(seats, *level, *([HINTS] if has_coach else []), TURN_SECONDS, DELAY),
        replay=chosen,
        form=form,
        plain_form=form[:1],
        for_new_hosts=for_new_hosts,
    )
    records = (
        RecordKind(name, title),
        RecordKind(f"{name}-online", title, "online"),
        RecordKind(f"{name}-together", title, "together", scored=False, full_screen=True),
    )
    screen = "cardgames.ui.scene.screen:SceneScreen"
    players = "-".join(map(str, sorted({min(seats.offered), max(seats.offered)})))
    posters = (Poster(key, table.offers, players, picture),)
    return GameEntry(package, name, title, about, game_class, screen, (table,), records, posters)
