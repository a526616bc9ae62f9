"""`--plain`, and opening a table in whichever front end was chosen."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from cardgames.cli.full_screen import run_app

if TYPE_CHECKING:
    from cardgames.net.client import Visit
    from cardgames.plain.menu import PlainOpening
    from cardgames.storage.home import Home
    from cardgames.tables.chair import Chair
    from cardgames.tables.clock import Clock
    from cardgames.ui.app import CardGames, Opening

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
    _run(home, None, None)


def open_table(
    home: "Home", chair: Callable[["Clock"], "Chair[Any]"], bet: int | None = None
) -> None:
    async def sit(app: "CardGames") -> None:
        from cardgames.ui.screens.screen_for import screen_for

        await app.open(screen_for(chair(app.clock), bet))

    _run(home, sit, lambda menu: menu.sit(chair(menu.clock), bet))


def open_visit(home: "Home", visit: "Visit") -> None:
    async def set_off(app: "CardGames") -> None:
        from cardgames.ui.screens.join import JoinScreen

        await app.open(JoinScreen(visit))

    _run(home, set_off, lambda menu: menu.join(visit))


def _run(home: "Home", full_screen: "Opening | None", plain: "PlainOpening | None") -> None:
    if is_plain():
        from cardgames.plain.menu import run_plain

        run_plain(home, plain)
    else:
        run_app(home, full_screen)
