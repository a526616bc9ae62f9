"""The history, settings, forms' answers, seats and rooms that release 1.2.0 wrote open whole."""

import hashlib
import json
import re
from contextlib import closing
from functools import partial

import pytest

from cardgames.cli.games import GAMES
from cardgames.games.blackjack.coach.casino import casino_of
from cardgames.games.slap.table.computer import Computer
from cardgames.net.store import Store
from cardgames.storage.local import carried_on
from cardgames.storage.past import past_game
from tests.compatibility.cards_shown import (
    at_the_table,
    cards_in,
    cards_to_come,
    digests,
    on_the_wire,
)
from tests.compatibility.released import RELEASED, assert_kept, install, json_of, words_on
from tests.support.app import playing
from tests.support.cli import run, run_json
from tests.support.home import Window, new_user, newest_unfinished
from tests.support.net import serving
from tests.support.rooms import Friend

RECORDS = json_of("1.2.0/history-steps.json")
FIELDS = json_of("1.2.0/fields.json")
UNFINISHED = json_of("1.2.0/unfinished.json")
TABLES = json_of("1.2.0/rooms.json")
TOKENS = json_of("1.2.0/tokens.json")


@pytest.fixture(autouse=True)
def released_home(home):
    answers = (f"last-{form}.json" for form in ("table", "hosted", "played"))
    install(home, *(f"1.2.0/{name}" for name in ("history.sqlite3", "settings.toml", *answers)))


# Finished games.


def test_export_and_statistics():
    result = run("export", "--format", "json")
    assert (result.status, result.err) == (0, "")
    assert_kept(json.loads(result.out), json_of("1.2.0/export.json"))
    assert_kept(run_json("stats"), json_of("1.2.0/stats.json"))


def retold(record):
    """The game, the seat and the updates of a record that is named as in "17 hearts"."""
    with closing(new_user().history) as history:
        past = past_game(history, int(record.split()[0])).retold(GAMES)
    return past.entry.game, past.stored.seat, past.updates


@pytest.mark.parametrize("record", RECORDS)
def test_every_step_has_the_same_cards_and_values(record):
    released = RECORDS[record]
    game, seat, updates = retold(record)
    assert (seat, cards_in(game, updates[-1], seat)) == (released["seat"], released["end"])
    fields = set(FIELDS[released["table"]])
    for step, (update, wanted) in enumerate(zip(updates, released["cards"], strict=True)):
        assert digests(game, update, seat, fields) == wanted, (step, on_the_wire(game, update))


@pytest.mark.parametrize("record", RECORDS)
def test_every_step_is_told_in_the_same_words(record):
    game, seat, updates = retold(record)
    assert [" ".join(game.tell(each, seat)) for each in updates] == RECORDS[record]["sentences"]


async def test_each_of_anas_records_opens_from_the_history():
    anas = [record for record in json_of("1.2.0/export.json") if record["player"] == "Ana"]
    async with playing() as game:
        await game.press("i", "h")
        for record in reversed(anas):
            await game.press("enter", "end")
            assert re.search(r"Step (\d+) of \1\b", game.text), record
            await game.press("escape", "down")


# Unfinished games.


@pytest.mark.parametrize("player", UNFINISHED)
def test_an_unfinished_game_has_the_same_cards_face_up_and_face_down(player, monkeypatch):
    monkeypatch.setattr(Computer, "snaps_falsely", lambda *_: False)
    released = UNFINISHED[player]
    window = Window(lambda user, clock: carried_on(user, clock, newest_unfinished(user)), player)
    game, update = GAMES[window.client.game].game, window.updates[-1]
    assert cards_in(game, update, 1) == released["cards"]
    assert_kept(at_the_table(on_the_wire(game, update)["view"]), released["view"])
    assert cards_to_come(game, window) == released["to_come"]
    assert window.user.warning == ""
    window.die()


@pytest.mark.parametrize("player", UNFINISHED)
async def test_carry_on_leads_to_the_table(player):
    async with playing("--player", player) as game:
        await game.press("c")
        assert game.screen in ("BlackjackScreen", "SlapScreen", "SceneScreen"), game.text


# The coach.


def test_the_plans_are_there():
    with closing(new_user().history) as history:
        plans = {who: json.loads(it) for who, it in history.read("SELECT player, body FROM plans")}
    assert plans.keys() == {"", "kim"}
    ana = {"system": "ko", "ramp": [10, 25, 50, 75, 100], "steps": [-4, -1, 2, 4]}
    house = {"decks": 8, "soft17": "hit", "surrender": False}
    assert_kept(plans[""], ana | {"sit_out_below": -20, "bankroll": 12_000, "rules": house})
    assert_kept(plans["kim"], {"system": "hi-lo", "ramp": [5, 10, 20, 30, 40], "others": 2})


def test_a_plan_wins_over_the_settings_for_its_own_player():
    def casino(name):
        user = new_user()
        user.pick_by_name(name, add=False)
        return casino_of(user)

    ana, kim, zed = map(casino, ("Ana", "Kim", "Zed"))
    assert (str(ana), ana.misfit) == ("8 decks, H17, no surrender · KO", "")
    assert (ana.plan.ramp, ana.plan.bankroll) == ((10, 25, 50, 75, 100), 12_000)
    assert (str(kim), kim.others) == ("6 decks, S17, surrender · Hi-Lo", 2)
    assert (zed.rules.decks, zed.system.name, zed.plan) == (2, "zen", None)


@pytest.mark.parametrize(
    ("player", "keys", "shown"),
    [
        ("Ana", "ia", "50% right of 4"),
        ("Ana", "tp", "3 of 5 "),
        ("Kim", "tp", "0 of 1 Goal: 95"),
        ("Zed", "t", "Zen"),
        ("Lee", "t", "Hi-Lo"),
        ("Zed", "s", "Fast"),
    ],
    ids=["decisions", "a drill's mark", "a bet's mark", "own system", "no system", "own speed"],
)
async def test_what_each_player_has_of_their_own(player, keys, shown):
    async with playing("--player", player) as game:
        await game.press(*keys)
        await game.thinks()
        assert shown in words_on(game)


# The settings, and the last answers to the forms.

FORMS = {
    "settings": (
        "o",
        *("name Ana", "speed < Easy", "delay < 400", "Theme < High-contrast", "Cards < Letters"),
        *("Animations < No", "race < Yes", "coach < When I press c", "system < Zen"),
        *("yardstick < Indices for these rules", "Casino < Asks me"),
    ),
    "house rules": (
        "bc",
        *("Decks < 2", "17 < Hits", "pays < 6:5", "on < 10 or 11", "split < No", "to < 3 hands"),
        *("aces < Yes", "surrender < No", "card < No", "after < 60%", "bet < 5 ", "bet < 500 "),
    ),
    "join": ("j", "127.0.0.1:8421/HEARTS", "name Annie", "< Watch >"),
    "host": (
        "h",
        *("network? < Yes", "Game < Hearts", "level < Strong", "At 200 points", "Passing < Left"),
        *("allowed < Yes", "yourself? < No", "name Anabel", "Port 8425"),
    ),
    "hearts": ("a", "level < Strong", "At 50 points", "Passing < Left"),
    "crazy eights": ("e", "Seats < 3", "level < Easy", "First to 50 points"),
    "snap": ("s", "Seats < 3", "Sandwiches < Yes", "First to 3 piles"),
}


@pytest.mark.parametrize("form", FORMS)
async def test_a_form_has_the_same_answers(form, home):
    (home / "history.sqlite3").unlink()  # Ana's plan has a house and a system of its own.
    keys, *wanted = FORMS[form]
    async with playing() as game:
        await game.press(*keys)
        said = words_on(game)
    assert [text for text in wanted if text not in said] == [], said


# Rooms.

ROOMS = {
    "HEARTS": {
        "game": ("Hearts", "playing", ""),
        "host": "Ana",
        "seats": {"Ana": 1, "Bo": 2, "Di": 3, "Computer": 4},
        "line": ["Cy"],
        "wins": {("Bo", "Snap"): 1},
    },
    "CHIPS": {
        "game": ("Casino Blackjack", "playing", "Hearts"),
        "host": "Ana",
        "seats": {"Ana": 1, "Bo": 2},
        "line": ["Cy"],
        "wins": {("Bo", "Snap"): 1, ("Ana", "Blackjack"): 1},
    },
    "SLAP": {
        "game": ("Ratscrew", "playing", ""),
        "host": "Ana",
        "seats": {"Ana": 1, "Bo": 2, "Cy": 3},
        "line": [],
        "wins": {("Bo", "Snap"): 1},
    },
    "EIGHTS": {
        "game": ("Crazy Eights", "playing", ""),
        "host": "Bo",
        "seats": {"Bo": 1, "Ana": 2, "Computer": 3},
        "line": [],
        "wins": {("Ana", "Snap"): 1},
    },
    "LOCKED": {
        "game": ("Showdown", "playing", ""),
        "host": "Ana",
        "seats": {"Ana": 1, "Bo": 2},
        "line": [],
        "wins": {("Bo", "Snap"): 1},
    },
}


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


@pytest.fixture
async def server(clock, tmp_path):
    install(tmp_path / "data", "1.2.0/server.sqlite3")
    async with serving(clock, store=Store(tmp_path / "data")) as server:
        yield server


async def come_back(server, code):
    """By their tokens alone, and the host last: coming back first must win nobody anything."""
    join = partial(Friend.join, server, "Stranger", code=code)
    names = [name for name in reversed(TOKENS[code]) if name != "Rex"]
    return {name: await join(token=TOKENS[code][name]) for name in names}


@pytest.mark.parametrize("code", ROOMS)
async def test_a_room_has_its_people_cards_and_standings_and_plays_on(server, code):
    released, people = TABLES[code], await come_back(server, code)
    for name, person in people.items():
        assert summary(await person.look()) == ROOMS[code]
        assert person.room["locked"] == (code == "LOCKED")
        assert person.welcome["name"] == name
        assert person.welcome["seat"] == ROOMS[code]["seats"].get(name)
    for name, view in released["views"].items():
        assert_kept(at_the_table(people[name].view), view)
    for name, move in released["moves"]:
        assert await people[name].move(move) is None
    await people["Ana"].sync()
    assert_kept(at_the_table(people["Ana"].view), released["then"])


async def test_the_game_that_was_chosen_next_follows_with_its_rules(server, clock):
    people = await come_back(server, "CHIPS")
    ana = people["Ana"]
    for _ in range(60):
        if (await ana.look())["title"] == "Hearts":
            break
        for person in people.values():
            await person.move("stand")
        clock.advance(1)
    assert ana.welcome["game"] == "hearts"
    assert_kept(ana.view["rules"], {"first_to": 50, "passing": "left"})


async def test_a_locked_room_keeps_out_a_stranger_and_the_one_who_was_removed(server):
    await come_back(server, "LOCKED")
    stranger = await Friend.join(server, "Eve", code="LOCKED", watch=True)
    removed = await Friend.join(server, "Rex", code="LOCKED", token=TOKENS["LOCKED"]["Rex"])
    assert (stranger.answer.get("cause"), removed.answer.get("cause")) == ("full", "closed")


def token_files(port):
    """How a seat's file name starts. It depends on the port, which here is any free one."""
    return hashlib.sha256(f"127.0.0.1:{port}/chips ana".encode()).hexdigest()[:24]


async def test_a_saved_token_wins_its_seat_back_at_a_full_table(server, home):
    port = server.listening.own_address.port
    (saved,) = (RELEASED / "1.2.0" / "seats").glob(f"{token_files(8421)}-*")
    (home / "seats").mkdir()
    name = saved.name.replace(token_files(8421), token_files(port))
    (home / "seats" / name).write_bytes(saved.read_bytes())
    bo = await Friend.join(server, "Bo", code="CHIPS", token=TOKENS["CHIPS"]["Bo"])
    async with playing("join", f"127.0.0.1:{port}/CHIPS", "--name", "Ana") as game:
        await game.sees("Dealer")
        people = (await bo.look())["people"]
    assert [(p["name"], p["seat"]) for p in people if not p["away"]] == [("Ana", 1), ("Bo", 2)]
