"""A player at any table, a line at a time."""

import asyncio
from collections.abc import Sequence
from typing import Any

from cardgames.engine.errors import CardGamesError
from cardgames.plain.console import Console, Line
from cardgames.storage.home import Home
from cardgames.storage.witness import Witness
from cardgames.tables.chair import WATCHING, Chair, reader_of
from cardgames.tables.messages import Request
from cardgames.text.rules import Page
from cardgames.text.story import tell

_BACK_WORDS = ("b", "back", "menu")
_HELP_WORDS = ("?", "help", "rules")


class PlainSitter:
    view: Any

    def __init__(self, console: Console, home: Home, chair: Chair[Any]) -> None:
        self.console, self.home, self.chair = console, home, chair
        self._witness = Witness(home)
        self._prompted = ""
        self._may_read = asyncio.Event()
        self._lost = asyncio.Event()

    @property
    def reader(self) -> int | None:
        return reader_of(self.chair)

    def prompt(self) -> str:
        """What the player may type now; nothing, if the table needs nothing of them."""
        raise NotImplementedError

    def page(self) -> Page:
        raise NotImplementedError

    def act(self, line: Line) -> None:
        """Raise `CardGamesError` for a line that makes no sense."""
        raise NotImplementedError

    def send(self, request: Request, seat: int | None = None) -> None:
        if not self.chair.seats:
            raise CardGamesError(WATCHING)
        if self.chair.place:
            self._may_read.clear()  # A script's next line waits for the answer.
        self.chair.send(seat or self.chair.seats[0], request)

    async def play(self) -> None:
        self.console.say("Type ? for the rules, b to go back, or q to quit.")
        self.chair.open(self)
        typing, lost = (
            asyncio.create_task(self._take_lines()),
            asyncio.create_task(self._lost.wait()),
        )
        try:
            await asyncio.wait([typing, lost], return_when=asyncio.FIRST_COMPLETED)
            if typing.done():
                typing.result()
        finally:
            typing.cancel()
            lost.cancel()
            await self.chair.close()

    async def _take_lines(self) -> None:
        while True:
            if not self.console.is_live:
                await self._may_read.wait()
            line, self._prompted = await self.console.read(), ""
            if line.word in _BACK_WORDS:
                return
            try:
                if line.word in _HELP_WORDS:
                    self.console.say(str(self.page()))
                    self._ask()
                else:
                    self.act(line)
            except CardGamesError as error:
                self.refused(str(error))

    def show(self, updates: Sequence[Any]) -> None:
        self.view = updates[-1].view
        if self.chair.place and self.reader:
            self._witness.see(updates, self.reader)
        self.console.say(*self.sentences(updates))
        self.console.say(self.home.news())
        self._ask()

    def sentences(self, updates: Sequence[Any]) -> list[str]:
        return tell(updates, self.reader)

    def wants_a_line(self) -> bool:
        return bool(self.prompt()) or not self.chair.seats

    def refused(self, reason: str) -> None:
        self.console.say(reason)
        self._prompted = ""
        self._ask()

    def cut_off(self, reason: str, for_good: bool) -> None:
        self.console.say(reason)
        if for_good:
            self._lost.set()

    def _ask(self) -> None:
        if (prompt := self.prompt()) != self._prompted:
            self._prompted = prompt
            self.console.say(prompt)
        (self._may_read.set if self.wants_a_line() else self._may_read.clear)()
