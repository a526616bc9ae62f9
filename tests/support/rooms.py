"""Bots that follow a room."""

from functools import partial

from cardgames.games import GAMES
from cardgames.table.options import Choices
from tests.support.net import Bot, serving


def table_maker(name, **given):
    table = next(table for table in GAMES.tables if table.name == name)
    game = GAMES.tables[table].game
    return partial(game.new_table, game.setup(name, Choices({"delay_ms": 0} | given), hosted=True))


def room_of(clock, name="showdown", cards="", store=None, is_open=False, **given):
    """Later games have no delays either."""
    return serving(
        clock,
        cards,
        make_table=table_maker(name, **given),
        store=store,
        is_open=is_open,
    )


class Friend(Bot):
    """It keeps the latest of each kind of message."""

    def __init__(self, socket):
        super().__init__(socket)
        self.welcome = self.room = self.scene = None
        self.chat = []

    @classmethod
    async def join(cls, server, name, can_host=True, **fields):
        fields = {"scenes": True, "can_host": can_host} | fields
        friend = await cls.hello(server, name, **fields)
        if friend.answer["type"] == "welcome":
            await friend.sync()
        return friend

    async def receive(self):
        message = await super().receive()
        match message["type"]:
            case "welcome" | "room":
                setattr(self, message["type"], message)
            case "updates":
                self.scene = message.get("scene")
            case "chat":
                self.chat.append((message["name"], message["text"]))
        return message

    async def ask(self, kind, **fields):
        """Return the refusal, if any."""
        await self.send(type=kind, **fields)
        return next(iter(await self.sync()), None)

    async def look(self):
        await self.sync()
        return self.room

    async def seats(self):
        people = (await self.look())["people"]
        return {p["name"]: p["seat"] or ("line" if p["in_line"] else "watch") for p in people}

    async def standings(self):
        standings = (await self.look())["standings"]
        return standings["games"], {row["name"]: row["wins"] for row in standings["rows"]}


async def gather(server, *names):
    return [await Friend.join(server, name) for name in names]
