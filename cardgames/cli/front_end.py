"""`--plain`, and opening a table in whichever front end was chosen."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from cardgames.cli.full_screen import run_app

if TYPE_CHECKING:
    from cardgames.storage.home import Home
    from cardgames.tables.chair import Chair
    from cardgames.tables.clock import Clock
    from cardgames.ui.app import CardGames

_KEY = "cardgames.plain"


def _remember(ctx: click.Context, _param: click.Parameter, plain: bool) -> None:
    ctx.meta[_KEY] = plain or ctx.meta.get(_KEY, False)


plain_option: Callable[[Any], Any] = click.option(
    "--plain",
    is_flag=True,
    callback=_remember,
    expose_value=False,
    help="Line by line, for screen readers and dumb terminals.",
)


def is_plain() -> bool:
    return bool(click.get_current_context().meta.get(_KEY))


def open_welcome(home: "Home") -> None:
    if is_plain():
        from cardgames.plain.menu import run_plain

        run_plain(home)
    else:
        run_app(home)


def open_table(
    home: "Home", chair: Callable[["Clock"], "Chair[Any]"], bet: int | None = None
) -> None:
    async def sit(app: "CardGames") -> None:
        from cardgames.ui.screens.screen_for import screen_for

        await app.open(screen_for(chair(app.clock), bet))

    if is_plain():
        from cardgames.plain.menu import run_plain

        run_plain(home, lambda menu: menu.sit(chair(menu.clock), bet))
    else:
        run_app(home, sit)
