"""`python -m cardgames` in a clone that was never installed."""

import os
import subprocess
import sys
from pathlib import Path

import textual

ROOT = Path(__file__).parents[2]


def python(*arguments, libraries=""):
    """-S leaves out site-packages, and with it the project's own installation."""
    return subprocess.run(
        [sys.executable, "-S", *arguments],
        cwd=ROOT,
        env=os.environ | {"PYTHONPATH": libraries},
        capture_output=True,
        text=True,
    )


def test_with_the_libraries_the_app_finds_its_styles():
    start = """
from cardgames.games import GAMES
from cardgames.storage.user_data import UserData
from cardgames.ui.app import CardGames
async def look(pilot):
    await pilot.pause()
    pilot.app.exit(type(pilot.app.screen).__name__)
print(CardGames(UserData(GAMES)).run(headless=True, auto_pilot=look))
"""
    result = python("-c", start, libraries=str(Path(textual.__file__).parents[1]))
    assert result.stdout == "WelcomeScreen\n", result.stderr


def test_without_them_it_says_what_to_run():
    result = python("-m", "cardgames")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "scripts/play" in result.stderr
