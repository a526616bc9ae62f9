"""Starting the full-screen app, and ending with it."""

import gc
import os
import signal
import sys
import threading
import time
from typing import TYPE_CHECKING

import click

from cardgames.cli.signals import on_stop_signal

if TYPE_CHECKING:
    from cardgames.storage.user_data import UserData
    from cardgames.ui.app import CardGames, Opening

# A frame makes hundreds of objects. Any fewer would pause most frames, and more pauses for longer.
_COLLECT_AFTER = (2000, 3, 10)


def need_terminal(instead: str = "For lines instead, add --plain.") -> None:
    if not _has_terminal():
        raise click.UsageError(f"This is a full-screen command and needs a terminal. {instead}")


def _has_terminal() -> bool:
    """Textual would spin on a closed input, and draw escape codes into a file."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    return all(s and s.isatty() for s in streams) and os.environ.get("TERM") != "dumb"


def run_app(user: "UserData", opening: "Opening | None" = None) -> None:
    need_terminal()
    gc.disable()  # Collecting while importing costs time and finds nothing.
    try:
        from cardgames.ui.app import CardGames

        _run(CardGames(user, opening))
    finally:
        gc.enable()


def _run(app: "CardGames") -> None:
    from cardgames.cli.event_loop import new_event_loop  # It loads asyncio.

    gc.freeze()  # Later collections skip what is loaded, which keeps their pauses short.
    gc.set_threshold(*_COLLECT_AFTER)
    gc.enable()
    threading.Thread(target=_exit_with_terminal, daemon=True).start()
    on_stop_signal(lambda: _leave_cleanly(app))
    app.run(loop=new_event_loop() if sys.platform == "win32" else None)
    sys.exit(1 if app.has_crashed else app.return_code)


def _leave_cleanly(app: "CardGames") -> None:
    """Closing the screens restores the terminal, and tells any guests.

    If another thread got the signal, this runs when the welcome screen's timer next wakes ours.
    """
    if not app.is_running:
        sys.exit(1)
    import asyncio

    asyncio.get_running_loop().call_soon_threadsafe(app.exit)


def _exit_with_terminal() -> None:
    """Under `nohup` no signal says that the terminal has closed, and Textual would spin."""
    while os.isatty(0):
        time.sleep(1)
    signal.raise_signal(signal.SIGTERM)
    time.sleep(1)  # Writing to a dead terminal can block a clean exit for ever.
    os._exit(1)
