"""`--plain`, and opening a table in whichever front end was chosen."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from cardgames.cli.full_screen import run_app

if TYPE_CHECKING:
    from cardgames.net.client import Visit
    from cardgames.plain.menu import PlainOpening
    from cardgames.storage.user_data import UserData
    from cardgames.table.entry import TableKind
    from cardgames.table.options import Choices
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


def open_welcome(user: "UserData") -> None:
    _run(user, None, None)


def open_table(user: "UserData", table: "TableKind", choices: "Choices") -> None:
    async def sit(app: "CardGames") -> None:
        from cardgames.ui.screens.play import sit_down

        await sit_down(app, table, choices)

    _run(user, sit, lambda menu: menu.sit_down(table, choices))


def open_visit(user: "UserData", visit: "Visit") -> None:
    async def set_off(app: "CardGames") -> None:
        from cardgames.ui.screens.join import JoinScreen

        await app.open(JoinScreen(visit))

    _run(user, set_off, lambda menu: menu.join(visit))


def _run(user: "UserData", full_screen: "Opening | None", plain: "PlainOpening | None") -> None:
    if is_plain():
        from cardgames.plain.menu import run_plain

        run_plain(user, plain)
    else:
        run_app(user, full_screen)
