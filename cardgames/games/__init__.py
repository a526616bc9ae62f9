"""The list of games: each is a folder here, and nothing outside this package names one."""

from importlib import import_module

from cardgames.table.entry import Games

FOLDERS = (
    "slap",
    "blackjack",
    "crazy_eights",
    "hearts",
    "solitaire",
)

GAMES = Games(
    entry for name in FOLDERS for entry in import_module(f"cardgames.games.{name}.entry").ENTRIES
)
