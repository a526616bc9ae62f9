"""`--player`, which may come before a command or after it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from cardgames.engine.errors import BadValue

if TYPE_CHECKING:
    from cardgames.storage.user_data import UserData

_KEY = "cardgames.player"


def _remember(ctx: click.Context, _param: click.Parameter, name: str | None) -> None:
    if name is not None:
        ctx.meta[_KEY] = name


player_option: Callable[[Any], Any] = click.option(
    "--player",
    metavar="NAME",
    callback=_remember,
    expose_value=False,
    help="Whose games these are.",
)


def player_named() -> bool:
    return _KEY in click.get_current_context().meta


def open_user_data(add: bool = True) -> "UserData":
    """With the player picked. Unless `add`, a new name is refused and no file is changed."""
    user = _open(only_reading=not add)
    if player_named():
        user.pick_by_name(click.get_current_context().meta[_KEY], add)
    return user


def read_settings() -> "UserData":
    """For a command that wants only the player's settings. Faults are reported, and it goes on."""
    from cardgames.storage.history import Profile

    user, stranger = _open(only_reading=True), ""
    try:
        if player_named():
            user.pick_by_name(click.get_current_context().meta[_KEY], add=False)
    except BadValue as error:
        user.pick(Profile(key="NEW", name=""))  # No real key has capitals.
        stranger = f"{error} The settings' casino is used instead."
    history = user.history
    why = history.unreadable and f"Cannot read any plan in {history.path}: {history.unreadable}."
    for problem in filter(None, (stranger, user.settings_problem, why)):
        click.echo(f"cardgames: {problem}", err=True)
    return user


def _open(only_reading: bool) -> "UserData":
    from cardgames.storage.user_data import UserData

    ctx = click.get_current_context()
    user = UserData(ctx.obj, only_reading)
    ctx.call_on_close(lambda: _finish(user))
    return user


def _finish(user: "UserData") -> None:
    """Nobody may leave in the belief that their games were saved, when they were not."""
    from cardgames.text.grammar import count

    history = user.history
    history.finish()
    if history.is_behind:
        games = history.unsaved_results
        lost = count(games, "finished game") if games else "the latest changes"
        raise click.ClickException(
            f"Could not save {lost} to {history.path.name}: {history.failure}."
        )
