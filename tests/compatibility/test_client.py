"""Today's client plays at a server of the released commit, which is replayed from a transcript."""

import json
from collections import deque
from contextlib import asynccontextmanager

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from tests.compatibility.released import transcript, without_additions
from tests.support.app import playing
from tests.support.cli import run


class ReleasedServer:
    """Bo's side of a transcript. `wanted` is what Bo said then, and `heard` what is said today."""

    def __init__(self, game):
        _, lines = transcript(game)
        self._lines = deque(line for line in lines if "Bo" in line["who"])
        self.wanted, self.heard = [], []

    async def attend(self, socket):
        async for frame in socket:
            message = json.loads(frame)
            if message["type"] == "hello" and message["protocol"] != 1:
                await socket.send(json.dumps(goodbye_to(message["protocol"])))
                return
            if self._lines:
                self._note(message, self._lines.popleft()["says"])
            while self._lines and "says" not in self._lines[0]:
                if "hears" not in (line := self._lines.popleft()):
                    return
                await socket.send(json.dumps(line["hears"]))

    def _note(self, heard, wanted):
        if "ms" in wanted:
            wanted = wanted | {"ms": heard.get("ms")}
        self.wanted.append(wanted)
        self.heard.append(without_additions(heard, wanted))


def goodbye_to(protocol):
    reason = f"The server speaks protocol 1 and this client speaks {protocol}."
    return {"type": "goodbye", "cause": "protocol", "reason": f"{reason} Update the older one."}


@asynccontextmanager
async def released_server(game):
    server = ReleasedServer(game)
    async with serve(server.attend, "127.0.0.1", 0) as listener:
        yield server, f"127.0.0.1:{listener.sockets[0].getsockname()[1]}"


async def test_the_stand_in_turns_other_protocols_away_as_the_released_server_did():
    said, answered = [line for line in transcript("showdown")[1] if "Newer" in line["who"]]
    async with (
        released_server("showdown") as (_, address),
        connect(f"ws://{address}/", proxy=None) as socket,
    ):
        await socket.send(json.dumps(said["says"]))
        assert json.loads(await socket.recv()) == answered["hears"]


@pytest.mark.parametrize(
    ("game", "code", "turns", "ending", "record"),
    [
        (
            "showdown",
            "SHOW",
            [("Your turn", "s")],
            "Dealer wins with 20",
            ("showdown", "lose", None),
        ),
        (
            "casino",
            "CHIPS",
            [("Your bet", "enter"), ("Your turn", "d")],
            "You win 20",
            ("casino-online", "win", 20),
        ),
        (
            "snap",
            "SNAP",
            [("Ana places the 7 of Clubs", "space"), ("You place the 7 of Diamonds", "s")],
            "You win the game",
            ("snap-online", "win", None),
        ),
    ],
)
async def test_a_game_with_a_reconnection(game, code, turns, ending, record):
    async with (
        released_server(game) as (server, address),
        playing("join", f"{address}/{code}", "--name", "Bo") as app,
    ):
        for cue, key in turns:
            await app.sees(cue)
            await app.wait(0.5)
            await app.press(key)
        await app.sees(ending)
    assert server.heard == server.wanted
    (kept,) = json.loads(run("export", "--format", "json").out)
    assert (kept["game"], kept["result"], kept["net"]) == record
