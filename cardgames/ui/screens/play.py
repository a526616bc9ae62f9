"""From a game on the welcome screen to its table, by way of whatever must be chosen."""

from functools import partial

from cardgames.storage.history import Slot
from cardgames.storage.local import carried_on, described, local_client
from cardgames.table.entry import GameEntry, Offer, TableKind
from cardgames.table.options import Choices
from cardgames.ui.menu import Item
from cardgames.ui.screens.menu import MenuScreen
from cardgames.ui.screens.table import table_screen
from cardgames.ui.shell import Shell

_LIST_KEYS = "123456789"


async def choose_table(app: Shell, entry: GameEntry, offers: list[Offer]) -> None:
    if len(offers) == 1:
        await _set_up(app, *offers)
    else:
        items = [Item(o.key, o.title, o.about, partial(_set_up, app, o)) for o in offers]
        await app.open(MenuScreen(entry.title, "Which table?", items))


async def _set_up(app: Shell, offer: Offer) -> None:
    if not offer.asks(offer.table.form):
        await sit_down(app, offer.table, offer.settle(Choices()))
        return
    from cardgames.ui.screens.setup import setup_screen_class

    form = setup_screen_class(app.user.games, offer)
    await app.open(form(offer, partial(_start, app), partial(_note, app)))


def _note(app: Shell, offer: Offer) -> str:
    entry = app.user.games.tables[offer.table]
    if any(slot.game in entry.record_names for slot in app.user.history.slots(app.user.player.key)):
        if entry.game.most_seats == 1:  # A game for one is given up only at its table.
            return "Enter carries on any unfinished game of this kind, or else deals a new one."
        return (
            "Enter starts a new game, and ends any unfinished one with these rules.\n"
            "To carry on instead, go back and press c."
        )
    return "Press Enter to play."


async def _start(app: Shell, offer: Offer, choices: Choices) -> None:
    await sit_down(app, offer.table, choices, afresh=True)


async def sit_down(app: Shell, table: TableKind, choices: Choices, afresh: bool = False) -> None:
    client = local_client(app.user, app.clock, table, choices, afresh, say=app.notify)
    await app.play(table_screen(app.user.games, client, choices))


async def carry_on(app: Shell, slot: Slot) -> bool:
    """False if the game cannot be taken up after all."""
    if client := carried_on(app.user, app.clock, slot):
        await app.play(table_screen(app.user.games, client, client.choices))
    return client is not None


async def choose_unfinished(app: Shell, slots: list[Slot]) -> None:
    async def choose(slot: Slot) -> None:
        if not await carry_on(app, slot):
            app.back_to_welcome()

    def item(key: str, slot: Slot) -> Item:
        name, detail = described(app.user, slot)
        return Item(key, name, detail[0].upper() + detail[1:], partial(choose, slot))

    await app.open(MenuScreen("Carry on", "Which game?", list(map(item, _LIST_KEYS, slots))))
