"""From a game on the welcome screen to its table, by way of whatever must be chosen."""

from functools import partial

from cardgames.storage.history import Slot
from cardgames.storage.local import carried_on, local_client
from cardgames.table.entry import GameEntry, TableKind
from cardgames.table.options import Choices
from cardgames.ui.screens.menu import MenuScreen
from cardgames.ui.screens.table import table_screen
from cardgames.ui.shell import Shell
from cardgames.ui.widgets.menu import Item


async def choose_table(app: Shell, entry: GameEntry) -> None:
    if len(tables := entry.local_tables) == 1:
        await _set_up(app, entry, tables[0])
        return
    items = [Item(t.key, t.name.title(), t.about, partial(_set_up, app, entry, t)) for t in tables]
    await app.open(MenuScreen(entry.title, "Which table?", items))


async def _set_up(app: Shell, entry: GameEntry, table: TableKind) -> None:
    if not table.form:
        await sit_down(app, table, Choices())
        return
    from cardgames.ui.screens.setup import setup_screen

    form = setup_screen(entry, table, table.form, partial(sit_down, app, table, afresh=True))
    kinds = {kind.name for kind in entry.records}
    if any(slot.game in kinds for slot in app.user.history.slots(app.user.player.key)):
        form.note = "Enter starts a new game. To carry on with the last, go back and press c."
    else:
        form.note = "Press Enter to play."
    await app.open(form)


async def sit_down(app: Shell, table: TableKind, choices: Choices, afresh: bool = False) -> None:
    client = local_client(app.user, app.clock, table, choices, afresh)
    await app.play(table_screen(app.user.games, client, choices))


async def carry_on(app: Shell, slot: Slot) -> bool:
    """False if the game cannot be taken up after all."""
    if client := carried_on(app.user, app.clock, slot):
        await app.play(table_screen(app.user.games, client))
    return client is not None
