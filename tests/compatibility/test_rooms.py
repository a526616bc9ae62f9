"""Today's server keeps the rooms of release 1.1.0, and says to its clients what that one said."""

from contextlib import ExitStack

import pytest

from tests.compatibility.protocol2 import Client, assert_released_client_reads
from tests.compatibility.released import install, json_of, serving, transcript
from tests.compatibility.replay import CHANGEABLE, replay

TOKENS = json_of("1.1.0/tokens.json")


@pytest.mark.parametrize("game", ["eights", "casino", "slapjack"])
def test_a_game_in_a_room(game):
    flags, lines = transcript(game, 2)
    with serving(*flags) as port:
        replay(lines, port, (*CHANGEABLE, "state"), Client)


def test_each_saved_room_is_played_on_with_its_tokens(tmp_path):
    install(tmp_path / "data", "1.1.0/server.sqlite3")
    flags, lines = transcript("restart", 2)
    with serving(*flags, "--data", tmp_path / "data") as port:
        replay(lines, port, (*CHANGEABLE, "state"), Client)


def come_back(client, code, name):
    """By the token alone. Return the welcome, the table and the room."""
    client.send(
        {"type": "hello", "protocol": 2, "code": code, "room": True, "can_host": True}
        | {"name": "Stranger", "token": TOKENS[code][name]}
    )
    welcome, first = client.hear(), client.hear()
    return welcome, first["updates"][0]["view"], client.wait_until("room", dict)


def summary(room):
    games, rows = room["standings"]["games"], room["standings"]["rows"]
    return {
        "game": (room["title"], room["phase"], room["next"]),
        "host": room["host"],
        "seats": [person["name"] for person in room["people"] if person["seat"]],
        "line": [person["name"] for person in room["people"] if person["in_line"]],
        "wins": {
            (r["name"], g): n for r in rows for g, n in zip(games, r["wins"], strict=True) if n
        },
    }


SAVED_ROOMS = {
    "CHIPS": {
        "game": ("Casino Blackjack", "playing", "Crazy Eights"),
        "host": "Bo",
        "seats": ["Ana", "Bo"],
        "line": ["Cy"],
        "wins": {("Bo", "Snap"): 1, ("Ana", "Blackjack"): 1},
    },
    "EIGHTS": {
        "game": ("Crazy Eights", "playing", ""),
        "host": "Ana",
        "seats": ["Ana", "Bo", "Computer"],
        "line": [],
        "wins": {("Ana", "Crazy Eights"): 1},
    },
    "SLAP": {
        "game": ("Ratscrew", "playing", ""),
        "host": "Ana",
        "seats": ["Ana", "Bo", "Cy"],
        "line": ["Ed", "Di"],
        "wins": {("Cy", "Slapjack"): 1},
    },
}


def test_saved_rooms_keep_their_seats_chips_line_host_and_standings(tmp_path):
    install(tmp_path / "data", "1.1.0/server.sqlite3")
    views = {}
    with serving("--data", tmp_path / "data") as port, ExitStack() as clients:
        for code, saved in SAVED_ROOMS.items():
            seats = {name: seat for seat, name in enumerate(saved["seats"], 1)}
            for name in reversed(TOKENS[code]):  # Coming back first must win nobody anything.
                client = Client(port)
                clients.callback(client.hang_up)
                welcome, views[code], room = come_back(client, code, name)
                assert (welcome["name"], welcome["seat"]) == (name, seats.get(name))
                assert summary(room) == saved
    assert [player["chips"] for player in views["CHIPS"]["players"]] == [1150_00, 1040_00]


ROOM = next(line["room"] for line in transcript("casino", 2)[1] if "room" in line)
WELCOME = next(line["hears"] for line in transcript("casino", 2)[1] if "hears" in line)
ROW = {"name": "Ana", "total": 0, "wins": []}


def updates(players=1, **more):
    view = {"state": 0, "players": [{"seat": 1, "name": "Ana"}] * players}
    return {"type": "updates", "updates": [{"view": view, **more}]}


@pytest.mark.parametrize(
    "frame",
    [
        ROOM | {"people": ROOM["people"] * 200, "locked": True},
        updates(6, notice={"kind": "renamed"}),
        '{"type": "goodbye", "cause": "full", "reason": "The room is locked."}',
        b'{"type": "chat", "name": "Ana", "text": "Hello"}',
    ],
    ids=["a new field", "a new notice", "text", "bytes"],
)
def test_what_a_released_client_reads(frame):
    assert_released_client_reads(frame, "blackjack")


UNREADABLE = {
    "type": {"type": "catalogue"},
    "cause": {"type": "goodbye", "cause": "removed", "reason": ""},
    "game": WELCOME | {"game": "hearts"},
    "seat": WELCOME | {"seat": 7},
    "people": ROOM | {"people": ROOM["people"] * 201},
    "host": ROOM | {"host": None},
    "phrases": ROOM | {"phrases": ["Hello"] * 10},
    "rows": ROOM | {"standings": {"games": [], "rows": [ROW] * 201}},
    "wins": ROOM | {"standings": {"games": ["Snap"], "rows": [ROW]}},
    "updates": {"type": "updates", "updates": []},
    "event": updates(event={"kind": "cancelled"}),
    "players": updates(7),
    "size": {"type": "refused", "reason": "x" * 2**20},
}


@pytest.mark.parametrize("fault", UNREADABLE)
def test_what_a_released_client_cannot_read(fault):
    with pytest.raises(AssertionError, match=r"Release 1\.1\.0 cannot read"):
        assert_released_client_reads(UNREADABLE[fault], "blackjack")
