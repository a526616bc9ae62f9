"""The first screen."""

from functools import partial
from importlib import import_module

from cardgames.storage.history import RETRY_SECONDS, Slot
from cardgames.table.entry import GameEntry, Link, Offer, Poster
from cardgames.ui.bars import Hint
from cardgames.ui.menu import Item
from cardgames.ui.posters import PosterMenu
from cardgames.ui.screens.base import QUIT, RULES, BaseScreen
from cardgames.ui.screens.menu import MenuScreen

# Each screen is imported only when it is chosen, to start quickly. All are minor, beside playing.
_BEFORE_THE_GAMES_OWN = [
    ("h", "Host a table", "room.host:HostScreen"),
    ("j", "Join a table", "room.join:JoinScreen"),
    ("r", "Read the rules", "screens.page:RulesMenu"),
    ("d", "Sort the deck", "screens.sort:SortScreen"),
]
_AFTER = [
    ("i", "Statistics", "screens.stats:StatsScreen"),
    ("p", "Players", "screens.settings:PlayersScreen"),
    ("o", "Settings", "screens.settings:SettingsScreen"),
]


class WelcomeScreen(MenuScreen):
    menu: PosterMenu

    def __init__(self) -> None:
        super().__init__("cardgames", "", [])
        self._posters = [(entry, p) for entry in self.app.user.games for p in entry.posters]
        self.menu = PosterMenu({p.key: (p, _named(entry, p).about) for entry, p in self._posters})

    def on_mount(self) -> None:
        self.list_choices()
        self.set_interval(RETRY_SECONDS, self._catch_up)

    def _catch_up(self) -> None:
        """This screen lies under every other, so it is always there to do this."""
        history = self.app.user.history
        if history.is_locked:
            history.catch_up()
            for screen in self.app.screen_stack:
                if isinstance(screen, BaseScreen):
                    screen.show_warning()

    def on_screen_resume(self) -> None:
        self.list_choices()

    def uncovered(self) -> None:
        self.list_choices()

    def list_choices(self) -> None:
        user = self.app.user
        items = [
            *(self._game(*each) for each in self._posters),
            *(self._item(*row) for row in _BEFORE_THE_GAMES_OWN),
            *(self._link(entry, link) for entry in user.games for link in entry.welcome_links),
            *self.app.follow_ups.values(),
            *(self._item(*row) for row in _AFTER),
        ]
        if slots := user.games_to_carry_on():
            detail = self._unfinished(slots)
            items.insert(0, Item("c", "Carry on", detail, partial(self._carry_on, slots)))
        several = len(user.players) > 1
        greeting = f"Playing as {user.player.name}" if several else "Welcome to the card table"
        self.menu.show(greeting, [*items, Item("q", "Quit", "", self.app.action_quit)])
        self.show_bars()
        self.call_after_refresh(self._look_up_records)

    def _look_up_records(self) -> None:
        """After the frame, which a long history would otherwise hold up."""
        if not self.is_active:  # A command has gone straight to its table.
            return
        user = self.app.user
        wins = user.history.wins(user.player.key)
        for entry, poster in self._posters:
            won, played = wins.get(poster.record or poster.offers[0].table.name, (0, 0))
            self.menu.records[poster.key] = f"You have won {won:,} of {played:,}" if played else ""
            if poster.note:
                self.menu.notes[poster.key] = entry.load(poster.note)(user)
        self.menu.redraw()

    def _unfinished(self, slots: list[Slot]) -> str:
        if len(slots) > 1:
            return f"One of your {len(slots)} unfinished games"
        user, (slot,) = self.app.user, slots
        title = user.games.record_kind(slot.kind).title
        if user.games.of_record(slot.kind).variants:  # Reading a game slows the start.
            from cardgames.storage.local import described

            title, _ = described(user, slot)
        return f"Your unfinished {'' if slot.kind == slot.game else 'practice '}{title} game"

    def common_hints(self) -> list[Hint]:
        return [RULES, QUIT]

    async def action_back(self) -> None:
        """There is nothing behind this screen."""

    def _item(self, key: str, label: str, screen: str) -> Item:
        async def go() -> None:
            module, name = screen.split(":")
            await self.app.open(getattr(import_module(f"cardgames.ui.{module}"), name)())

        return Item(key, label, "", go)

    def _link(self, entry: GameEntry, link: Link) -> Item:
        return Item(link.key, link.label, "", lambda: self.app.open(entry.load(link.screen)()))

    def _game(self, entry: GameEntry, poster: Poster) -> Item:
        async def play() -> None:
            from cardgames.ui.screens.play import choose_table

            await choose_table(self.app, entry, poster.offers)

        players = f"{poster.players} player{'' if poster.players == '1' else 's'}"
        return Item(poster.key, _named(entry, poster).title, players, play)

    async def _carry_on(self, slots: list[Slot]) -> None:
        from cardgames.ui.screens.play import carry_on, choose_unfinished

        if len(slots) > 1:
            await choose_unfinished(self.app, slots)
        elif not await carry_on(self.app, slots[0]):
            self.list_choices()


def _named(entry: GameEntry, poster: Poster) -> GameEntry | Offer:
    return entry if len(poster.offers) > 1 else poster.offers[0]
