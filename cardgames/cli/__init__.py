"""The `cardgames` command. Each subcommand's module is imported only when it is used."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from cardgames import __version__
from cardgames.cli.front_end import open_welcome, plain_option
from cardgames.engine.errors import CardGamesError
from cardgames.flags import open_user_data, player_option
from cardgames.games import GAMES

_MODULES = {
    **dict.fromkeys(("replay", "rules", "deck"), "play"),
    **dict.fromkeys(("stats", "export", "paths"), "saved"),
    "serve": "serve",
    "join": "play",
}
"""Where each command is, other than the games' own."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        own = [name for entry in GAMES for name in entry.commands]
        return [*(entry.name for entry in GAMES), *_MODULES, *own]

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name in GAMES:
            from cardgames.cli.play import play_command

            return play_command(GAMES[name])
        if name in _MODULES:
            command: click.Command = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
            return command
        entry = next((entry for entry in GAMES if name in entry.commands), None)
        return entry.load(entry.commands[name]) if entry else None


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "token_normalize_func": str.lower},
)
@click.version_option(__version__, prog_name="cardgames", message="%(prog)s %(version)s")
@player_option
@plain_option
@click.pass_context
def cardgames(ctx: click.Context) -> None:
    """A card table for the terminal. With no command, it opens the welcome screen."""
    ctx.obj = GAMES  # For a game's own commands, which may not import the list.
    if ctx.invoked_subcommand is None:
        open_welcome(open_user_data())


def main() -> NoReturn:
    """Run a command. Bad input gets one line and exit status 2."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # More only slow the coach's small sums.
    atexit.register(gc.freeze)  # Spares the wait for a last collection, which frees nothing of use.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        status = cardgames.main(prog_name="cardgames", standalone_mode=False)
        print(end="", flush=True)
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except CardGamesError as error:
        _fail(str(error), 2)
    except click.Abort:
        sys.exit(130)
    except OSError as error:
        # Python flushes once more on the way out, which would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        _fail(str(error), 1)
    sys.exit(status or 0)


def _fail(message: str, status: int) -> NoReturn:
    line = "".join(filter(str.isprintable, " ".join(message.split())))
    click.echo(f"cardgames: {line[:400]}", err=True)
    sys.exit(status)
