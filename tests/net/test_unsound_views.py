"""A client takes a sound update of either game, and refuses one whose parts do not fit."""

import json
from contextlib import asynccontextmanager
from copy import deepcopy

import pytest
from websockets.asyncio.server import serve

from cardgames import CardGamesError
from tests.support.net import CARDS, seated
from tests.support.rooms import gather, room_of


async def welcome_and_update(clock, game, kind):
    """As a real server sends them."""
    async with room_of(clock, game, {"showdown": CARDS, "snap": "5H 5S"}[game], seats=2) as server:
        ana, bo = await gather(server, "Ana", "Bo")
        if game == "snap":
            for friend in (ana, bo):
                assert await friend.move("place") is None
                clock.advance(1)
            assert await ana.move("snap", card=2, ms=900) is None
            clock.advance(1)
        await ana.sync()
    return ana.welcome, next(u for u in ana.updates if u["event"] and u["event"]["kind"] == kind)


@asynccontextmanager
async def told(welcome, update):
    """Sit at a server that says only this."""

    async def talk(socket):
        await socket.recv()
        await socket.send(json.dumps(welcome))
        await socket.send(json.dumps({"type": "updates", "updates": [update]}))
        await socket.wait_closed()

    async with (
        serve(talk, "127.0.0.1", 0) as server,
        seated(server.sockets[0].getsockname()[1]) as (_, listener),
    ):
        yield listener


def change(value, path, new):
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in parents:
        value = value[key]
    value[last] = new(value[last]) if callable(new) else new


DEBT = {"maker": 1, "payer": 2, "owed": 1}
# The game and event to start from, a field, its last sound value, and an unsound one.
EDGES = [
    ("showdown", "turn", "view.seats", 6, 7),
    ("showdown", "turn", "view.seats", 2, 0),
    ("showdown", "turn", "view.seconds", 0, -1),
    ("showdown", "turn", "view.seconds", 10**15, 10**15 + 1),
    ("showdown", "turn", "view.players", lambda two: two * 3, lambda two: two * 3 + two[:1]),
    ("showdown", "turn", "view.round.turn", 1, 2),
    ("showdown", "turn", "event.hand", 1, 2),
    ("showdown", "turn", "view.round.hands", lambda two: two * 12, lambda two: two * 12 + two[:1]),
    ("showdown", "turn", "view.round.hands.0.cards", ["AC"] * 22, ["AC"] * 23),
    ("snap", "placed", "view.pings", [0, None], [-1, None]),
    ("snap", "placed", "view.pings", [10**15, 1], [1, 10**15 + 1]),
    ("snap", "placed", "view.game.turn", 2, 3),
    ("snap", "placed", "view.game.winner", 1, 0),
    ("snap", "placed", "view.players", lambda two: two, lambda two: two + two[:1]),
    ("snap", "placed", "view.players.1.seat", 2, 3),
    ("snap", "placed", "view.computers", [2], [3]),
    ("snap", "placed", "view.rules.seats", 2, 3),
    ("snap", "placed", "view.game.out", [2], [3]),
    ("snap", "placed", "view.game.barred", [1], [0]),
    ("snap", "placed", "view.game.debt", DEBT, DEBT | {"payer": 3}),
    ("snap", "snapped", "event.claims", lambda one: one, []),
    ("snap", "snapped", "event.claims", lambda one: one * 2, lambda one: one * 3),
    ("snap", "snapped", "event.kind", "false_snap", "tied"),
    ("snap", "snapped", "event.kind", "won", "too_late"),
]


@pytest.mark.parametrize(("game", "kind", "path", "sound", "unsound"), EDGES)
async def test_each_side_of_an_edge(clock, game, kind, path, sound, unsound):
    welcome, sent = await welcome_and_update(clock, game, kind)
    change(update := deepcopy(sent), path, sound)
    async with told(welcome, update) as listener:
        assert len(listener.updates) == 1
    change(update := deepcopy(sent), path, unsound)
    with pytest.raises(CardGamesError, match="makes no sense"):
        async with told(welcome, update):
            pass
