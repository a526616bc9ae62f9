"""Opening the full screen or, with `--plain`, the lines; and ending with them."""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from cardgames.net.client.remote import Visit
    from cardgames.plain.menu import PlainOpening
    from cardgames.storage.user_data import UserData
    from cardgames.table.entry import TableKind
    from cardgames.table.options import Choices
    from cardgames.ui.app import CardGames, Opening


def on_stop_signal(stop: Callable[[], object]) -> None:
    """A signal that this platform lacks, or that `nohup` has silenced, is left alone."""
    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, lambda *_: stop())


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


_KEY = "cardgames.plain"


def _remember(ctx: click.Context, _param: click.Parameter, plain: bool) -> None:
    ctx.meta[_KEY] = plain or ctx.meta.get(_KEY, False)


plain_option = click.option(
    "--plain",
    is_flag=True,
    callback=_remember,
    expose_value=False,
    help="Line by line, for screen readers and dumb terminals.",
)


def is_plain() -> bool:
    return bool(click.get_current_context().meta.get(_KEY))


def open_welcome(user: "UserData") -> None:
    _open(user, None, None)


def open_table(user: "UserData", table: "TableKind", choices: "Choices") -> None:
    async def sit(app: "CardGames") -> None:
        from cardgames.ui.screens.play import sit_down

        await sit_down(app, table, choices)

    _open(user, sit, lambda menu: menu.sit_down(table, choices))


def open_visit(user: "UserData", visit: "Visit") -> None:
    async def set_off(app: "CardGames") -> None:
        from cardgames.ui.room.join import JoinScreen

        await app.open(JoinScreen(visit))

    _open(user, set_off, lambda menu: menu.join(visit))


def _open(user: "UserData", full_screen: "Opening | None", plain: "PlainOpening | None") -> None:
    if is_plain():
        from cardgames.plain.menu import run_plain

        run_plain(user, plain)
    else:
        run_app(user, full_screen)
