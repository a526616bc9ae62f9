"""Starting the full-screen app, and ending with it."""

import gc
import os
import sys
import threading
import time
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from cardgames.ui.app import Opening


def need_terminal(instead: str = "") -> None:
    """Textual would spin on a closed input, and draw escape codes into a file."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    if not all(stream and stream.isatty() for stream in streams):
        raise click.UsageError(f"This is a full-screen command and needs a terminal. {instead}")
    if os.environ.get("TERM") == "dumb":
        raise click.UsageError(f"This terminal (TERM=dumb) cannot show a full screen. {instead}")


def run_app(opening: "Opening | None" = None) -> None:
    need_terminal()
    # Collecting while importing finds nothing, and what was imported need never be scanned.
    gc.disable()
    from cardgames.ui.app import CardGames

    app = CardGames(opening)
    gc.freeze()
    gc.enable()
    threading.Thread(target=_exit_with_terminal, daemon=True).start()
    app.run()
    sys.exit(app.return_code)


def _exit_with_terminal() -> None:
    """Under `nohup` no signal says that the terminal has closed, and Textual would spin."""
    while os.isatty(0):
        time.sleep(1)
    os._exit(1)
