"""Today's deals on the welcome screen: whether they are done, and the way to them."""

from datetime import date
from functools import partial
from itertools import count

from cardgames.storage.user_data import UserData
from cardgames.table.entry import GameEntry
from cardgames.table.options import Choices
from cardgames.ui.menu import Item
from cardgames.ui.screens.menu import MenuScreen

from .entry import DAILY, DAY, DEAL, DRAWN, FREECELL, KLONDIKE


def _note(entry: GameEntry, user: UserData) -> str:
    """A streak of days lasts until a whole day has been missed."""
    won = user.history.figure_of_wins(user.player.key, entry.record_names, DAY)
    today = date.today().toordinal()
    streak = next(days for days in count() if today - (today not in won) - days not in won)
    state = "is done" if today in won else "is waiting"
    return f"today's {'' if streak else 'deal '}{state}{f' · streak {streak}' if streak else ''}"


klondike_note, freecell_note = partial(_note, KLONDIKE), partial(_note, FREECELL)


class DailyMenu(MenuScreen):
    def __init__(self) -> None:
        deals = [("k", KLONDIKE, 1, "Draw 1"), ("3", KLONDIKE, 3, "Draw 3")]
        items = [
            Item(key, entry.title, detail, partial(self._play, entry, draw))
            for key, entry, draw, detail in [*deals, ("f", FREECELL, 1, FREECELL.about)]
        ]
        super().__init__("Today's deal", "The same cards for everyone", items)

    async def _play(self, entry: GameEntry, draw: int) -> None:
        from cardgames.ui.screens.play import sit_down  # The welcome screen does without it.

        await sit_down(self.app, entry.tables[0], Choices({DEAL.name: DAILY, DRAWN.name: draw}))
