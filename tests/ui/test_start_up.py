"""What is loaded by the time the welcome screen shows, which sets how soon it does."""

import subprocess
import sys

from cardgames.games import GAMES

START = """
import sys
from cardgames.cli import front_end, main

async def list_modules(pilot):
    assert type(pilot.app.screen).__name__ == "WelcomeScreen"
    print(*sys.modules, file=sys.__stdout__)
    pilot.app.exit()

front_end._has_terminal = lambda: True
front_end._run = lambda app: app.run(headless=True, auto_pilot=list_modules)
main()
"""
HEAVY_LIBRARIES = {"msgspec", "websockets", "numpy"}
HEAVY_PARTS = ("game", "screens", "table.table", "table.view", "formats", "scene", "words")


def modules_at_the_welcome_screen():
    command = [sys.executable, "-c", START]
    return set(subprocess.check_output(command, text=True, timeout=60).split())


def test_start_up_loads_each_games_entry_and_options_and_nothing_heavy():
    loaded, packages = modules_at_the_welcome_screen(), {entry.package for entry in GAMES}
    assert {f"{package}.entry" for package in packages} <= loaded
    assert not loaded & {f"{p}.{part}" for p in packages for part in HEAVY_PARTS}
    assert not loaded & {"cardgames.table.table", *HEAVY_LIBRARIES}


def test_a_local_game_loads_nothing_of_the_network():
    command = [sys.executable, "-c", START.replace("WelcomeScreen", "SlapScreen"), "snap"]
    loaded = set(subprocess.check_output(command, text=True, timeout=60).split())
    assert "cardgames.ui.screens.table" in loaded
    assert not loaded & {"cardgames.net", "cardgames.ui.room", "segno", "websockets"}
