"""A client takes a sound update of either game, and refuses one whose parts do not fit."""

import json
from contextlib import asynccontextmanager

import pytest
from websockets.asyncio.server import serve

from cardgames import CardGamesError
from tests.compatibility.released import transcript
from tests.support.net import seated


def welcome_and_update(game, kind):
    heard = [line["hears"] for line in transcript(game)[1] if "hears" in line]
    welcome = next(message for message in heard if message["type"] == "welcome")
    updates = (update for message in heard for update in message.get("updates", []))
    return welcome, next(u for u in updates if u["event"] and u["event"]["kind"] == kind)


@asynccontextmanager
async def told(welcome, update):
    """Sit at a server that says only this."""

    async def talk(socket):
        hello = json.loads(await socket.recv())
        if hello["protocol"] != 1:
            await socket.send(json.dumps({"type": "goodbye", "cause": "protocol", "reason": ""}))
            return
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
async def test_each_side_of_an_edge(game, kind, path, sound, unsound):
    welcome, update = welcome_and_update(game, kind)
    change(update, path, sound)
    async with told(welcome, update) as listener:
        assert len(listener.updates) == 1
    welcome, update = welcome_and_update(game, kind)
    change(update, path, unsound)
    with pytest.raises(CardGamesError, match="makes no sense"):
        async with told(welcome, update):
            pass
