"""Today's client plays at a server of the released commit, which is replayed from a transcript."""

import asyncio
import json
from collections import deque
from contextlib import asynccontextmanager
from unittest.mock import Mock

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from cardgames.cli.games import GAMES
from cardgames.net.client import RemoteClient, Visit
from cardgames.net.pasted import parse_address
from cardgames.net.room_messages import Lock, Next, Rename
from tests.compatibility.released import running, transcript, without_additions
from tests.support.app import playing
from tests.support.cli import run
from tests.support.net import until


class ReleasedServer:
    """One side of a transcript. `wanted` is what `who` said then, and `heard` what is said now."""

    def __init__(self, game, protocol, who):
        _, lines = transcript(game, protocol)
        self._lines = deque(line for line in lines if who in line["who"] and "scene" not in line)
        self._protocol = protocol
        self.wanted, self.heard = [], []

    async def attend(self, socket):
        async for frame in socket:
            message = json.loads(frame)
            if message["type"] == "hello" and message["protocol"] > self._protocol:
                await socket.send(json.dumps(goodbye_to(message["protocol"], self._protocol)))
                return
            if self._lines:
                self._note(message, self._lines.popleft()["says"])
            while self._lines and "says" not in self._lines[0]:
                if "hangs_up" in (line := self._lines.popleft()):
                    return
                await socket.send(json.dumps(line.get("hears") or line["room"]))

    def _note(self, heard, wanted):
        wanted = {name: value for name, value in wanted.items() if name != "scenes"}
        if "ms" in wanted:
            wanted = wanted | {"ms": heard.get("ms")}
        if "options" in wanted:  # The released server reads each as text.
            heard, wanted = with_options_as_text(heard), with_options_as_text(wanted)
        self.wanted.append(wanted)
        self.heard.append(without_additions(heard, wanted))


def with_options_as_text(message):
    return message | {"options": {k: str(v) for k, v in message.get("options", {}).items()}}


def goodbye_to(protocol, newest):
    speaks = "protocol 1" if newest == 1 else f"up to protocol {newest}"
    reason = f"The server speaks {speaks} and this client speaks {protocol}."
    return {"type": "goodbye", "cause": "protocol", "reason": f"{reason} Update the older one."}


@asynccontextmanager
async def released_server(game, protocol=1, who="Bo"):
    server = ReleasedServer(game, protocol, who)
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
    await play_as_bo(game, 1, code, turns, ending, record)


async def play_as_bo(game, protocol, code, turns, ending, record):
    async with (
        released_server(game, protocol) as (server, address),
        playing("join", f"{address}/{code}", "--name", "Bo") as app,
    ):
        for cue, key in turns:
            await app.sees(cue)
            await app.wait(1)
            await app.press(key)
        await app.sees(ending)
    assert server.heard == server.wanted
    (kept,) = json.loads(run("export", "--format", "json").out)
    assert (kept["game"], kept["result"], kept["net"]) == record


@pytest.mark.parametrize(
    ("game", "code", "turns", "ending", "record"),
    [
        (
            "eights",
            "EIGHTS",
            [
                ("Ana", "enter"),
                ("2 of Hearts", "enter"),
                ("Welcome back", "enter"),
                ("4 of Hearts", "d"),
                ("5 of Hearts", "enter"),
                ("82", "f1"),
            ],
            "Casino Blackjack",
            ("crazy-eights-online", "lose", None),
        ),
        (
            "casino",
            "CHIPS",
            [("Computer", "enter"), ("Your bet", "enter"), ("Your turn", "d")],
            "You win 20",
            ("casino-online", "win", 20),
        ),
        (
            "slapjack",
            "SLAP",
            [("Ana places the 7 of Clubs", "space"), ("Cy places the Jack of Spades", "s")],
            "You win the game",
            ("slapjack-online", "win", None),
        ),
    ],
)
async def test_a_game_in_a_room_of_release_1_1_0(game, code, turns, ending, record):
    await play_as_bo(game, 2, code, turns, ending, record)


@pytest.mark.parametrize("asked", [Rename("Al"), Lock(), Next("snap", now=True)], ids=repr)
async def test_what_release_1_1_0_cannot_do_is_refused_in_plain_words(asked):
    async with released_server("eights", 2, "Ana") as (_, address):
        client = RemoteClient(Visit(parse_address(f"{address}/EIGHTS"), "Ana"), GAMES)
        await client.join()
        client.open(listener := Mock())
        await until(lambda: client.room)
        client.ask(asked)
        listener.refused.assert_called_once_with("The host's cardgames is too old for that.")
        await client.close()


def type_at_cues(address, turns, ending):
    with running("join", address, "--name", "Ana", "--plain") as process:
        for cue, typed in [*turns, (ending, "q")]:
            assert any(cue in line for line in process.stdout), cue
            print(typed, file=process.stdin)
        assert process.wait() == 0


@pytest.mark.parametrize(
    ("game", "code", "turns", "ending"),
    [
        (
            "eights",
            "EIGHTS",
            [
                ("Bo is ready", "/start"),
                ("Ace of Hearts", "2h"),
                ("plays the 9 of Hearts", "3h"),
                ("Computer draws", "4h"),
                ("Computer draws", "5h"),
                ("Computer draws", "8s d"),
                ("Good game!", "/next casino seats=3 min-bet=5"),
            ],
            "Casino Blackjack",
        ),
        (
            "casino",
            "CHIPS",
            [
                ("Di has left", "/remove Di\n/fill"),
                ("Computer", "25"),
                ("Your turn", "/say Good luck, Zoë"),
                ("You say", "s"),
            ],
            "You win 25",
        ),
    ],
)
async def test_hosting_a_room_of_release_1_1_0(game, code, turns, ending):
    async with released_server(game, 2, "Ana") as (server, address):
        await asyncio.to_thread(type_at_cues, f"{address}/{code}", turns, ending)
    assert server.heard == server.wanted
