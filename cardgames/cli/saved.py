"""Reading the history for a command, and saying what is wrong with it."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from cardgames.engine.errors import CardGamesError
from cardgames.flags.player import open_user_data
from cardgames.storage.history import History
from cardgames.storage.user_data import UserData


def _check(history: History) -> None:
    if history.refusal:
        raise history.refusal
    if history.unreadable:
        step = "Close that program" if history.is_locked else "Check the file and its folder"
        raise CardGamesError(
            f"Cannot read {history.path}: {history.unreadable}. {step}, then try again."
        )


def damage_report(history: History, damage: str) -> click.ClickException:
    rest = (
        "a game that meets the damage carries the rest over to a new file"
        if history.notice
        else "the rest is not affected"
    )
    return click.ClickException(
        f"{damage}\nNothing was changed. You can restore a backup of {history.path}, "
        f"or play on: {rest}."
    )


@contextmanager
def reading() -> Iterator[UserData]:
    """Whatever can be read is printed. If anything cannot, the command then fails."""
    user = open_user_data(add=False)
    history = user.history
    history.check_all()
    _check(history)
    yield user
    _check(history)
    if user.settings_problem:
        click.echo(f"cardgames: {user.settings_problem}", err=True)
    if damage := f"{history.notice} {history.skipped}".strip():
        raise damage_report(history, damage)
