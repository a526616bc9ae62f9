"""The menu, and the way into the line-by-line mode."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cardgames.engine.deck import SORT_NAMES, Deck
from cardgames.engine.errors import CardGamesError
from cardgames.net.address import parse_address
from cardgames.net.client.remote import RemoteClient, Visit
from cardgames.net.protocol import NetError
from cardgames.plain.console import Console, EndOfInput, is_yes
from cardgames.plain.table import play_at
from cardgames.storage.history import RETRY_SECONDS, Slot
from cardgames.storage.local import carried_on, described, local_client
from cardgames.storage.user_data import UserData
from cardgames.table.clock import Clock
from cardgames.table.deals import new_deal_number
from cardgames.table.entry import Offer, TableKind
from cardgames.table.options import Choices, Option, singly

_WHAT_NEXT = "Choose by number or first letters, or q to quit."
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

    async def run(self) -> None:
        local = [offer for offer in self._user.games.offers if offer.table.play is not None]
        choices: dict[str, Callable[[], Awaitable[None]]] = {
            **{offer.title: partial(self._set_up, offer) for offer in local},
            "Rules": self._rules,
            "Deck: sort or shuffle it": self._sort,
            "Join a table": self._ask_where,
        }
        while True:
            self.console.say(self._user.news())
            more = {"Unfinished games": self._carry_on} if self._unfinished() else {}
            chosen = await self.console.choose(_WHAT_NEXT, choices | more)
            await chosen()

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

    def _unfinished(self) -> list[Slot]:
        kind = self._user.games.record_kind
        return [slot for slot in self._user.games_to_carry_on() if not kind(slot.kind).full_screen]

    async def _carry_on(self) -> None:
        user, slots = self._user, self._unfinished()
        named = {": ".join(described(user, slot)): slot for slot in slots[::-1]}
        slot = await self.console.choose("Carry on with which?", named) if named else None
        if slot and (client := carried_on(user, self.clock, slot)):
            await play_at(self.console, user, client, Choices())

    async def _set_up(self, offer: Offer) -> None:
        table = offer.table
        asked = singly(offer.asks(table.plain_form))
        choices = Choices({option.name: await self._ask(option) for option in asked})
        self._user.change(choices.as_settings(table.form))
        await self.sit_down(table, offer.settle(choices.unsaved(table.form)))

    async def _ask(self, option: Option[object]) -> object:
        usual = self._user.settings[option]

        def understand(answer: str) -> object:
            begun = [word for word in map(str, option.offered) if word.startswith(answer.lower())]
            return option.read(next(iter(begun), answer), option.label) if answer else usual

        question = f"{option.label}: {option.in_words}? Enter is {usual}."
        return await self.console.ask(question, understand)

    async def _rules(self) -> None:
        games = self._user.games
        offer = await self.console.choose("Which game?", {o.title: o for o in games.offers})
        self.console.say(str(games.page(offer, self._user.settings)))

    async def _sort(self) -> None:
        orders = {**{name: order for order, name in SORT_NAMES.items()}, "Shuffled": None}
        order = await self.console.choose("Which order? Type its number.", orders)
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
