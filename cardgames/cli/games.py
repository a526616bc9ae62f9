"""The list of games: the one place outside `games/` that names any."""

from importlib import import_module

from cardgames.table.entry import Games

FOLDERS = (
    "slap",
    "blackjack",
    "crazy_eights",
    "hearts",
)

GAMES = Games(
    entry for name in FOLDERS for entry in import_module(f"cardgames.games.{name}.entry").ENTRIES
)
