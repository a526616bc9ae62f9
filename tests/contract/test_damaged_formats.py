"""What a game reads from the wire or the disk is either refused, or safe to use."""

import json
from contextlib import contextmanager, suppress
from random import Random

import pytest

from cardgames.engine.errors import CardGamesError
from cardgames.games import GAMES
from cardgames.net.client.remote import validate
from cardgames.net.room.people import Standings
from cardgames.net.room.saved import table_in
from cardgames.storage.past import PastGame
from tests.support.clock import ManualClock
from tests.support.damage import changed, damaged
from tests.support.data import DATA
from tests.support.random_play import pick, request_for

TIMES = 300
ENTRIES = {table.name: entry for table, entry in GAMES.tables.items() if table.serve is not None}


def golden(table):
    return json.loads((DATA / "formats" / f"{table}.json").read_text(encoding="utf-8"))


def damages(table, part, times=TIMES):
    return damaged(golden(table)[part], Random(1), times)


@contextmanager
def noting(faults, change):
    try:
        yield
    except Exception as error:
        faults.append((change, repr(error)[:60]))


def open_saved(table, saved, clock):
    body = json.dumps({ENTRIES[table].name: saved})
    return table_in(body, lambda _: [], Standings(), GAMES, clock)


def show(game, update):
    for seat in (None, 1, 2):
        game.scene([update], (seat,) if seat else ())
    game.rules_page_at(update.view)


@pytest.mark.parametrize("table", ENTRIES)
def test_an_update(table):
    game, faults, read = ENTRIES[table].game, [], 0
    for change, update in damages(table, "update"):
        with noting(faults, change), suppress(CardGamesError):
            show(game, sound := validate(game, json.dumps(update).encode()))
            game.follow([], sound, 1)
            read += 1
    assert not faults and 0 < read < TIMES


def test_a_server_cannot_make_a_table_pass_for_a_shared_keyboard():
    game, update = ENTRIES["hearts"].game, golden("hearts")["update"]
    update["view"] |= {"holder": 2, "covered": True}
    read = validate(game, json.dumps(update).encode())
    assert (read.view.holder, read.view.covered) == (None, False)
    assert b"holder" not in game.formats.update.write(read)


@pytest.mark.parametrize("table", ENTRIES)
def test_a_saved_table(table, monkeypatch):
    monkeypatch.setattr("cardgames.table.turns.table.STRONG", "normal")  # Its search is slow.
    entry, faults, read = ENTRIES[table], [], 0
    for change, saved in damages(table, "saved"):
        clock = ManualClock()
        with noting(faults, change):
            if opened := open_saved(table, saved, clock):
                play_on(entry.game, opened, clock)
                read += 1
    assert not faults and 0 < read < TIMES


def play_on(game, table, clock):
    chance = Random(1)
    for player in table.people:
        table.come_back(player.seat)
    for _ in range(4):
        for seat in [player.seat for player in table.people]:
            if action := pick(scene := game.scene([table.update(seat)], (seat,)), chance):
                with suppress(CardGamesError):
                    table.request(seat, request_for(action, scene, chance))
        for _ in range(2):
            clock.ring_next()
    game.formats.saved.write(table.save())


@pytest.mark.parametrize("table", [*ENTRIES, "klondike", "freecell"])
def test_a_finished_game(table):
    entry, faults, read = ENTRIES.get(table) or GAMES[table], [], 0
    for change, finished in damages(table, "finished", 40):
        past = PastGame(1, "", entry.record_names[0], 0.0, False, 0, None, json.dumps(finished))
        with noting(faults, change), suppress(CardGamesError):
            retold = past.retold(GAMES)
            entry.game.tell_all(retold.updates, retold.stored.seat)
            show(entry.game, retold.updates[-1])
            assert past.exported(GAMES).replay_command == retold.replay_command
            read += 1
    assert not faults and 0 < read < TIMES


@pytest.mark.parametrize(
    ("table", "path", "value"),
    [
        ("casino", ("shoe", "open"), False),
        ("casino", ("players", 1, "ready"), True),
        ("showdown", ("players", 0, "seat"), 2),
        ("crazy-eights", ("players", 3, "seat"), 7),
        ("crazy-eights", ("record", "actions"), []),
        ("slapjack", ("players", 0, "seat"), 0),
    ],
)
def test_a_table_that_would_break_later_is_not_opened(table, path, value):
    saved = changed(golden(table)["saved"], path, value)
    assert open_saved(table, saved, ManualClock()) is None
