"""The real command in a process that is forked with its imports done, and so starts at once."""

import asyncio
import multiprocessing
import os
import select
import sys
from contextlib import suppress

from cardgames.cli import main
from cardgames.games import GAMES
from cardgames.table.client import LocalClient
from tests.support.luck import seeded_shuffles

_IMPORTED = [
    __name__,
    "cardgames.cli.serve",
    "cardgames.net.server.server",
    "cardgames.ui.app",
    *(f"{e.package}.{part.split(':')[0]}" for e in GAMES for part in (e.game_class, e.screen)),
]


class Forked:
    """It has a pseudo-terminal, whose other end is `master`.

    A local table sends down `tap` each batch of updates as the screen gets it, and takes requests.
    `mischief` is a function to call in the process first. Leaving the `with` block kills it.
    """

    def __init__(self, arguments, options, home, seed, mischief=None):
        import termios

        flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(_IMPORTED)
        self.master, self._slave = os.openpty()
        termios.tcsetwinsize(self._slave, (24, 80))
        self.tap, far_end = context.Pipe()
        given = ([*arguments, *flags], str(home), os.ttyname(self._slave), far_end, seed, mischief)
        self._process = context.Process(target=_run, args=given)
        self._process.start()
        far_end.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.join()
        self._process.close()
        self.tap.close()
        os.close(self.master)
        os.close(self._slave)

    def kill(self):
        if (status := self._process.exitcode) is not None:
            raise RuntimeError(f"It exited by itself, with status {status}.")
        self._process.kill()
        self._process.join()

    def output(self, seconds):
        """What it writes to its terminal within that time, if anything."""
        is_ready = select.select([self.master], [], [], seconds)[0]
        return os.read(self.master, 65536).decode(errors="replace") if is_ready else ""


def _run(arguments, home, terminal, tap, seed, mischief):
    os.login_tty(os.open(terminal, os.O_RDWR))
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        stream = os.fdopen(number, "w" if number else "r", 1, "utf-8", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    os.environ.update(CARDGAMES_HOME=home, TERM="xterm-256color")
    _tap_local_tables(tap)
    if mischief:
        mischief()
    sys.argv = ["cardgames", *arguments]
    with seeded_shuffles(seed):
        main()


def _tap_local_tables(tap):
    really_open = LocalClient.open

    def open_tapped(client, listener):
        write = GAMES[client.game].game.formats.update.write

        def take_request():
            with suppress(EOFError):
                client.send(1, tap.recv())

        client._table.listen(lambda updates: tap.send([write(u) for u in updates]), 1)
        asyncio.get_running_loop().add_reader(tap.fileno(), take_request)
        really_open(client, listener)

    LocalClient.open = open_tapped
