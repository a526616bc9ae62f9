"""`--player`, which may come before a command or after it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from cardgames.storage.home import Home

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


def open_home(add: bool = True) -> "Home":
    """With the player picked. A name that is new adds a player, if `add`."""
    from cardgames.storage.home import Home

    home = Home()
    if player_named():
        home.pick_by_name(click.get_current_context().meta[_KEY], add)
    return home
