"""The menu, and the way into the line-by-line mode."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from cardgames.engine.blackjack.events import Variant
from cardgames.engine.deck import Deck, Sort
from cardgames.engine.errors import BadValue, CardGamesError
from cardgames.net.address import parse_address
from cardgames.net.client import RemoteChair, Visit
from cardgames.plain.blackjack import PlainBlackjack
from cardgames.plain.console import Console, EndOfInput
from cardgames.plain.snap import PlainSnap
from cardgames.storage.history import RETRY_SECONDS
from cardgames.storage.home import Home
from cardgames.storage.local import blackjack_chair, snap_chair
from cardgames.tables.blackjack.bet_pad import BetPad
from cardgames.tables.blackjack.view import BlackjackSetup
from cardgames.tables.chair import Chair
from cardgames.tables.clock import Clock
from cardgames.tables.deals import Deals, new_deal_number
from cardgames.tables.snap.computer import SPEED_NAMES
from cardgames.tables.snap.view import SnapSetup
from cardgames.text.rules import every_page
from cardgames.text.sorts import SORT_NAMES

PlainOpening = Callable[["Menu"], Awaitable[None]]


def run_plain(home: Home, opening: PlainOpening | None = None) -> None:
    async def run() -> None:
        menu = Menu(Console(Clock()), home)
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
        home.history.close()


class Menu:
    def __init__(self, console: Console, home: Home) -> None:
        self.console, self.clock, self._home = console, console.clock, home

    async def run(self) -> None:
        choices: dict[str, Callable[[], Awaitable[None]]] = {
            "Snap": self._snap,
            "Blackjack": partial(self._blackjack, Variant.CLASSIC),
            "Casino Blackjack": partial(self._blackjack, Variant.CASINO),
            "Rules": self._rules,
            "Deck: sort or shuffle it": self._sort,
            "Join a table": self._ask_where,
        }
        while True:
            self.console.say(self._home.news())
            await self.console.choose("Choose by number or first letter, or q to quit.", choices)

    async def keep_saving(self) -> None:
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            self._home.history.catch_up()
            self.console.say(self._home.news())

    async def sit(self, chair: Chair[Any], bet: int | None = None) -> None:
        if chair.game == "snap":
            await PlainSnap(self.console, self._home, chair).play()
        else:
            await PlainBlackjack(self.console, self._home, chair, BetPad(bet)).play()

    async def join(self, visit: Visit) -> None:
        await (chair := RemoteChair(visit)).join()
        self.console.say(f"You are at {chair.place}.")
        await self.sit(chair)

    async def _snap(self) -> None:
        def understand(answer: str) -> str:
            typed = answer.lower() or self._home.snap_speed
            if speed := next((name for name in SPEED_NAMES if name.startswith(typed)), None):
                return speed
            raise BadValue("That is not one of the speeds.")

        question = (
            f"The computer's speed: {', '.join(SPEED_NAMES)}? Enter is {self._home.snap_speed}."
        )
        self._home.change(snap_speed=await self.console.ask(question, understand))
        setup = SnapSetup(delay_ms=self._home.settings.delay_ms)
        await self.sit(snap_chair(self._home, self.clock, setup, Deals()))

    async def _blackjack(self, variant: Variant) -> None:
        settings = self._home.settings
        rules = settings.casino if variant is Variant.CASINO else None
        setup = BlackjackSetup(variant, rules, delay_ms=settings.delay_ms)
        await self.sit(blackjack_chair(self._home, self.clock, setup, Deals()))

    async def _print(self, text: object) -> None:
        self.console.say(str(text))

    async def _rules(self) -> None:
        pages = {name: page for name, _, page in every_page(self._home.settings.casino)}
        await self.console.choose(
            "Which game?", {name: partial(self._print, pages[name]) for name in pages}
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
            return Visit(parse_address(answer), self._home.player.name) if answer else None

        if visit := await self.console.ask(
            "The address, as HOST:PORT/CODE? Enter goes back.", understand
        ):
            try:
                await self.join(visit)
            except CardGamesError as error:
                self.console.say(str(error))
