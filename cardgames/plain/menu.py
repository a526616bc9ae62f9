"""The menu, and the way into the line-by-line mode."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from cardgames.engine.deck import SORT_NAMES, Deck, Sort
from cardgames.engine.errors import CardGamesError
from cardgames.net.address import parse_address
from cardgames.net.client.remote import RemoteClient, Visit
from cardgames.net.protocol import NetError
from cardgames.plain.console import Console, EndOfInput, is_yes
from cardgames.plain.table import play_at
from cardgames.storage.history import RETRY_SECONDS
from cardgames.storage.local import local_client
from cardgames.storage.user_data import UserData
from cardgames.table.clock import Clock
from cardgames.table.deals import new_deal_number
from cardgames.table.entry import Offer, TableKind
from cardgames.table.options import Choices, Option, singly

_LEADING_TABLES = 3
"""Any others come last in the menu, so that a new game moves nothing that scripts type."""
_EARLY_OFFERS = 8
"""Those of release 1.1.0, whose menu put the rest of a family last."""
_OFFER_THE_LINE = "Watch, and join the line for a seat? Type yes or no. Enter is yes."

PlainOpening = Callable[["Menu"], Awaitable[None]]


def run_plain(user: UserData, opening: PlainOpening | None = None) -> None:
    async def run() -> None:
        menu = Menu(Console(Clock()), user)
        saving = asyncio.create_task(menu.keep_saving())
        with suppress(EndOfInput):
            if opening:
                await opening(menu)
            await menu.run()
        saving.cancel()
        menu.console.say("Goodbye.")

    try:
        asyncio.run(run())
    finally:
        user.history.close()


class Menu:
    def __init__(self, console: Console, user: UserData) -> None:
        self.console, self.clock, self._user = console, console.clock, user
        # Scripts type a game's own name for its first table.
        self._aliases = {entry.tables[0].title: entry.title for entry in user.games}

    async def run(self) -> None:
        local = [offer for offer in self._offers() if offer.table.play is not None]
        tables = [(offer.title, partial(self._set_up, offer)) for offer in local]
        choices: dict[str, Callable[[], Awaitable[None]]] = {
            **dict(tables[:_LEADING_TABLES]),
            "Rules": self._rules,
            "Deck: sort or shuffle it": self._sort,
            "Join a table": self._ask_where,
            **dict(tables[_LEADING_TABLES:]),
        }
        while True:
            self.console.say(self._user.news())
            await self.console.choose(
                "Choose by number or first letter, or q to quit.", choices, self._aliases
            )

    def _offers(self) -> list[Offer]:
        """In the order that they were released, so that none moves a number that scripts type."""
        games = self._user.games
        early, later = games.offers[:_EARLY_OFFERS], games.offers[_EARLY_OFFERS:]
        return sorted(early, key=lambda offer: bool(games.tables[offer.table].family)) + later

    async def keep_saving(self) -> None:
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            self._user.history.catch_up()
            self.console.say(self._user.news())

    async def sit_down(self, table: TableKind, choices: Choices) -> None:
        client = local_client(self._user, self.clock, table, choices, say=self.console.say)
        await play_at(self.console, self._user, client, choices)

    async def join(self, visit: Visit) -> None:
        client = RemoteClient(visit, self._user.games)
        try:
            await client.join()
        except NetError as refusal:
            # A script has no answer ready for a question that it did not expect.
            may_ask = self.console.is_live and not visit.watch
            if not (may_ask and refusal.has_a_line):
                raise
            if await self.console.ask(f"{refusal}\n{_OFFER_THE_LINE}", is_yes):
                await self.join(replace(visit, watch=True, wait_for_seat=True))
            return
        self.console.say(f"You are at {client.address}.")
        await play_at(self.console, self._user, client, Choices())

    async def _set_up(self, offer: Offer) -> None:
        table = offer.table
        asked = singly(offer.asks(table.plain_form))
        choices = Choices({option.name: await self._ask(option) for option in asked})
        self._user.change(choices.as_settings(table.form))
        await self.sit_down(table, offer.settle(choices.unsaved(table.form)))

    async def _ask(self, option: Option[Any]) -> object:
        usual = self._user.settings[option]

        def understand(answer: str) -> object:
            begun = [word for word in map(str, option.offered) if word.startswith(answer.lower())]
            return option.read(next(iter(begun), answer), option.label) if answer else usual

        question = f"{option.label}: {option.in_words}? Enter is {usual}."
        return await self.console.ask(question, understand)

    async def _print(self, text: object) -> None:
        self.console.say(str(text))

    async def _rules(self) -> None:
        games, settings = self._user.games, self._user.settings
        pages = {offer.title: games.page(offer, settings) for offer in self._offers()}
        await self.console.choose(
            "Which game?",
            {name: partial(self._print, pages[name]) for name in pages},
            self._aliases,
        )

    async def _sort(self) -> None:
        choices = {name: partial(self._print_deck, order) for order, name in SORT_NAMES.items()}
        await self.console.choose(
            "Which order? Type its number.",
            {**choices, "Shuffled": partial(self._print_deck, None)},
        )

    async def _print_deck(self, order: Sort | None) -> None:
        deck, number = Deck(), new_deal_number()
        deck.shuffle(number)
        if order:
            deck.sort(order)
        self.console.say(str(deck), "" if order else f"That is deal {number}.")

    async def _ask_where(self) -> None:
        def understand(answer: str) -> Visit | None:
            return Visit(parse_address(answer), self._user.player.name) if answer else None

        if visit := await self.console.ask(
            "The address, as HOST:PORT/CODE? Enter goes back.", understand
        ):
            try:
                await self.join(visit)
            except CardGamesError as error:
                self.console.say(str(error))
