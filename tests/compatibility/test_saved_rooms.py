"""The rooms that each release saved are found as they were left, and played to their end."""

import hashlib
import json
import sqlite3
from contextlib import asynccontextmanager, closing
from functools import partial
from random import Random

import msgspec
import pytest

from cardgames.net.server.store import Store
from cardgames.table.messages import decoder
from cardgames.table.scene import Scene
from tests.compatibility.cards_shown import at_the_table
from tests.compatibility.released import RELEASED, assert_kept, install, json_of
from tests.support.app import playing
from tests.support.data import DATA
from tests.support.net import serving
from tests.support.random_play import MOST_STEPS, legal_actions, request_for
from tests.support.rooms import Friend

FOLDERS = {"1.0.0": ".", "1.1.0": "1.1.0", "1.2.0": "1.2.0"}
# Release 1.0.0 saved no host, so the first who comes back becomes it.
BEFORE_ROOMS = {"host": "Bo", "seats": {"Ana": 1, "Bo": 2}, "line": [], "wins": {}}
ROOMS = {
    "1.0.0 SHOW": {"game": ("Showdown", "playing", "")} | BEFORE_ROOMS,
    "1.0.0 CHIPS": {"game": ("Casino Blackjack", "playing", "")} | BEFORE_ROOMS,
    "1.0.0 SNAP": {"game": ("Snap", "playing", "")} | BEFORE_ROOMS,
    "1.1.0 CHIPS": {
        "game": ("Casino Blackjack", "playing", "Crazy Eights"),
        "host": "Bo",
        "seats": {"Ana": 1, "Bo": 2},
        "line": ["Cy"],
        "wins": {("Bo", "Snap"): 1, ("Ana", "Casino Blackjack"): 1},
    },
    "1.1.0 EIGHTS": {
        "game": ("Crazy Eights", "playing", ""),
        "host": "Ana",
        "seats": {"Ana": 1, "Bo": 2, "Computer": 3},
        "line": [],
        "wins": {("Ana", "Crazy Eights"): 1},
    },
    "1.1.0 SLAP": {
        "game": ("Ratscrew", "playing", ""),
        "host": "Ana",
        "seats": {"Ana": 1, "Bo": 2, "Cy": 3},
        "line": ["Ed", "Di"],
        "wins": {("Cy", "Slapjack"): 1},
    },
    "1.2.0 HEARTS": {
        "game": ("Hearts", "playing", ""),
        "host": "Ana",
        "seats": {"Ana": 1, "Bo": 2, "Di": 3, "Computer": 4},
        "line": ["Cy"],
        "wins": {("Bo", "Snap"): 1},
    },
    "1.2.0 CHIPS": {
        "game": ("Casino Blackjack", "playing", "Hearts"),
        "host": "Ana",
        "seats": {"Ana": 1, "Bo": 2},
        "line": ["Cy"],
        "wins": {("Bo", "Snap"): 1, ("Ana", "Casino Blackjack"): 1},
    },
    "1.2.0 SLAP": {
        "game": ("Ratscrew", "playing", ""),
        "host": "Ana",
        "seats": {"Ana": 1, "Bo": 2, "Cy": 3},
        "line": [],
        "wins": {("Bo", "Snap"): 1},
    },
    "1.2.0 EIGHTS": {
        "game": ("Crazy Eights", "playing", ""),
        "host": "Bo",
        "seats": {"Bo": 1, "Ana": 2, "Computer": 3},
        "line": [],
        "wins": {("Ana", "Snap"): 1},
    },
    "1.2.0 LOCKED": {
        "game": ("Showdown", "playing", ""),
        "host": "Ana",
        "seats": {"Ana": 1, "Bo": 2},
        "line": [],
        "wins": {("Bo", "Snap"): 1},
    },
}
_read_scene = decoder(Scene).decode


def released(release, name):
    return json_of(f"{FOLDERS[release]}/{name}.json")


@pytest.fixture
def server_of(clock, tmp_path):
    @asynccontextmanager
    async def started(release):
        install(tmp_path / "data", f"{FOLDERS[release]}/server.sqlite3")
        async with serving(clock, store=Store(tmp_path / "data")) as server:
            yield server

    return started


def summary(room):
    games, rows = room["standings"]["games"], room["standings"]["rows"]
    return {
        "game": (room["title"], room["phase"], room["next"]),
        "host": room["host"],
        "seats": {person["name"]: person["seat"] for person in room["people"] if person["seat"]},
        "line": [person["name"] for person in room["people"] if person["in_line"]],
        "wins": {
            (r["name"], g): n for r in rows for g, n in zip(games, r["wins"], strict=True) if n
        },
    }


async def come_back(server, release, code):
    """By their tokens alone, and last first: coming back first must win nobody anything."""
    join, tokens = partial(Friend.join, server, "Stranger", code=code), released(release, "tokens")
    names = [name for name in reversed(tokens[code]) if name != "Rex"]
    return {name: await join(token=tokens[code][name]) for name in names}


async def lift_the_pause(people):
    """A slap game comes back paused, and hides its pile until everyone in it plays on."""
    for person in people:
        await person.sync()
        if person.welcome["seat"] in person.view.get("may_resume", ()):
            assert await person.move("resume") is None


async def play_to_the_end(people, clock):
    """Return the room as the game has left it."""
    chance = Random(0)
    for _ in range(MOST_STEPS):
        for person in people:
            if (room := await person.look())["phase"] != "playing":
                return room
            scene = _read_scene(json.dumps(person.scene))
            is_match = bool(scene.race and scene.race.winnable)
            actions = [a for a in legal_actions(scene) if a.move != "pause" and a.timed == is_match]
            if actions:
                request = request_for(actions[0], scene, chance)
                await person.send(type="move", **msgspec.to_builtins(request))
                assert await person.sync() == []
                break
        clock.advance(1)
    raise AssertionError("The game does not end.")


@pytest.mark.parametrize("room", ROOMS)
async def test_a_room_has_its_people_cards_and_standings_and_plays_on(server_of, clock, room):
    release, code = room.split()
    table, wanted = released(release, "rooms")[code], ROOMS[room]
    async with server_of(release) as server:
        people = await come_back(server, release, code)
        await lift_the_pause(people.values())
        for name, person in people.items():
            assert summary(await person.look()) == wanted
            assert person.room["locked"] == (code == "LOCKED")
            assert person.welcome["name"] == name
            assert person.welcome["seat"] == wanted["seats"].get(name)
        for name, view in table["views"].items():
            assert_kept(at_the_table(people[name].view), view)
        for name, move in table["moves"]:
            fields = move if isinstance(move, dict) else {"move": move}
            assert await people[name].move(**fields) is None
            # A card stays uncovered for a while. Release 1.2.0's view is from within that time.
            if people[name].scene["race"] and release != "1.2.0":
                clock.advance(0.5)
        await people["Ana"].sync()
        then = table["then"]
        if people["Ana"].scene["race"]:  # No earlier release counted a slap game's losses.
            players = [{k: p[k] for k in p if k != "losses"} for p in then["players"]]
            then = then | {"players": players}
        assert_kept(at_the_table(people["Ana"].view), then)
        assert (await play_to_the_end(people.values(), clock))["phase"] == "between"
        await people["Ana"].sync()
        assert people["Ana"].scene["result"]


async def test_the_oldest_file_has_its_hand_and_chips_and_plays_on(clock, tmp_path):
    """Its token was not kept, so the hash of another takes that one's place."""
    token = "CODE.a-token-of-this-test"
    with closing(sqlite3.connect(tmp_path / "server.sqlite3")) as database, database:
        database.executescript((DATA / "server-v1.sql").read_text(encoding="utf-8"))
        (body,) = database.execute("SELECT body FROM rooms").fetchone()
        hashes = json.loads(body)["tokens"]["1"], hashlib.sha256(token.encode()).hexdigest()
        database.execute("UPDATE rooms SET body = replace(body, ?, ?)", hashes)
    async with serving(clock, code="", store=Store(tmp_path)) as server:
        ana = await Friend.join(server, "Stranger", token=token)
        assert (ana.welcome["name"], ana.welcome["seat"], ana.room["host"]) == ("Ana", 1, "Ana")
        assert (ana.cards(1), ana.view["round"]["hands"][0]["bet"]) == (["8C", "8H"], 50_00)
        assert await ana.move("stand") is None
        assert ana.view["round"]["dealer"]["cards"] == ["TD", "9S"]
        assert (ana.room["phase"], ana.view["players"][0]["chips"]) == ("between", 950_00)


@pytest.mark.parametrize(
    ("release", "game", "rules"),
    [("1.1.0", "crazy-eights", {}), ("1.2.0", "hearts", {"first_to": 50, "passing": "left"})],
)
async def test_the_game_that_was_chosen_next_follows_with_its_rules(
    server_of, clock, release, game, rules
):
    async with server_of(release) as server:
        people = await come_back(server, release, "CHIPS")
        await play_to_the_end(people.values(), clock)
        clock.advance(10)
        await (ana := people["Ana"]).sync()
    assert (ana.welcome["game"], ana.welcome["seat"]) == (game, 1)
    assert_kept(ana.view["rules"], rules)


async def test_a_locked_room_keeps_out_a_stranger_and_the_one_who_was_removed(server_of):
    token = released("1.2.0", "tokens")["LOCKED"]["Rex"]
    async with server_of("1.2.0") as server:
        await come_back(server, "1.2.0", "LOCKED")
        stranger = await Friend.join(server, "Eve", code="LOCKED", watch=True)
        removed = await Friend.join(server, "Rex", code="LOCKED", token=token)
    assert (stranger.answer.get("cause"), removed.answer.get("cause")) == ("full", "closed")


def token_files(port, code):
    """How a seat's file name starts. It depends on the port, which here is any free one."""
    return hashlib.sha256(f"127.0.0.1:{port}/{code.lower()} ana".encode()).hexdigest()[:24]


@pytest.mark.parametrize(("release", "code"), [("1.0.0", "SHOW"), ("1.2.0", "CHIPS")])
async def test_a_saved_token_wins_its_seat_back_at_a_full_table(server_of, home, release, code):
    (saved,) = (RELEASED / FOLDERS[release] / "seats").glob(f"{token_files(8421, code)}-*")
    async with server_of(release) as server:
        port = server.listening.own_address.port
        (home / "seats").mkdir(parents=True)
        name = saved.name.replace(token_files(8421, code), token_files(port, code))
        (home / "seats" / name).write_bytes(saved.read_bytes())
        bo = await Friend.join(
            server, "Bo", code=code, token=released(release, "tokens")[code]["Bo"]
        )
        async with playing("join", f"127.0.0.1:{port}/{code}", "--name", "Ana") as game:
            await game.sees("Dealer")
            people = (await bo.look())["people"]
    assert [(p["name"], p["seat"]) for p in people if not p["away"]] == [("Ana", 1), ("Bo", 2)]
