"""Bad pages, values of the wrong type, and games that cannot be decoded."""

import json

import pytest

from cardgames.storage import schema
from cardgames.storage.database import Database
from cardgames.storage.home import Home
from cardgames.storage.local import resumed_chair
from tests.support.cli import run, run_json
from tests.support.clock import ManualClock
from tests.support.home import LOSE, WIN, Window, sql

PAGE = 4096
ROUNDS = 150


def export():
    result = run("export", "--format", "json")
    return result, [row["id"] for row in json.loads(result.out)]


def files(home):
    return {file: file.read_bytes() for file in home.rglob("*") if file.is_file()}


def overwrite(file, page):
    with file.open("r+b") as opened:
        opened.seek(page * PAGE)
        opened.write(b"\xa5" * PAGE)


@pytest.fixture
def file(home):
    """A long history, in which each record's body has a mark that can be found on its page."""
    Window.casino(WIN).ask(10, "stand").die()
    sql(f"""WITH RECURSIVE n(i) AS (SELECT 2 UNION SELECT i + 1 FROM n WHERE i < {ROUNDS})
            INSERT INTO records SELECT i, player, game, finished, practice, gain, bankroll, body
            FROM n, records""")
    sql("""UPDATE records SET body = '{"mark":' || id || ',' || substr(body, 2)""")
    sql("VACUUM")
    return home / "history.sqlite3"


def lose_the_pages_of(file, *records):
    """Return the records that are left."""
    for record in records:
        overwrite(file, file.read_bytes().index(b'"mark":%d,' % record) // PAGE)
    data = file.read_bytes()
    return [n for n in range(1, ROUNDS + 1) if b'"mark":%d,' % n in data]


@pytest.mark.parametrize("records", [[1], [75], [40, 100], [ROUNDS]])
def test_reading_prints_both_sides_of_a_bad_page_and_changes_nothing(home, file, records):
    left = lose_the_pages_of(file, *records)
    before = files(home)
    result, ids = export()
    assert (result.status, ids) == (1, left)
    assert "Could not be read: records" in result.err
    stats = run("stats", "--json")
    assert (stats.status, json.loads(stats.out)["games"]["casino"]["played"]) == (1, len(left))
    assert run("--player", "New", "rules", "blackjack").status == 0
    assert files(home) == before


def test_a_file_that_is_cut_short_gives_what_it_has(file):
    file.write_bytes(file.read_bytes()[: -3 * PAGE])
    result, ids = export()
    assert (result.status, ids[:100]) == (1, list(range(1, 101)))


def test_the_app_carries_over_all_that_can_be_read(home, file):
    left = lose_the_pages_of(file, 75, ROUNDS)
    damaged = file.read_bytes()
    window = Window.casino(WIN)
    window.home.history.check("records")
    window.ask(10, "stand")
    assert f"records {len(left)}" in window.home.warning
    result, ids = export()
    assert (result.status, ids[:-1], window.chips) == (0, left, 1020)
    (aside,) = home.glob("*.damaged-*[0-9]")
    assert aside.read_bytes() == damaged


def test_a_lost_bankroll_is_taken_from_the_last_record(file):
    overwrite(file, sql("SELECT rootpage FROM sqlite_master WHERE name = 'players'")[0][0] - 1)
    assert (Window.casino().chips, len(export()[1])) == (1010, ROUNDS)


def test_a_servers_file_is_carried_over_too(tmp_path):
    database = Database(tmp_path / "server.sqlite3", schema.SERVER, durable=True)
    rows = [(f"R{n}", f"<{n}>".ljust(3000)) for n in range(9)]
    database.write(lambda db: db.executemany("INSERT INTO rooms VALUES (?, ?)", rows))
    assert database.read("PRAGMA fullfsync") == [(1,)]
    database.close()
    overwrite(database.path, database.path.read_bytes().index(b"<4>") // PAGE)
    assert database.read("SELECT * FROM rooms") == rows[:4] + rows[5:]
    assert "Carried over: rooms 8. Could not be read: rooms 5 to 5." in database.warning
    database.close()


@pytest.mark.parametrize(
    "change",
    [
        "gain = 'ten'",
        "gain = 1.5",
        "bankroll = 'ten'",
        "practice = 'no'",
        "finished = 1e300",
        "finished = -1e12",
        "finished = 'today'",
        "game = x'ff'",
        "player = x'ff'",
        "body = x'00'",
    ],
)
def test_a_record_with_a_wrong_value_is_named_and_skipped(change):
    Window.casino(f"{WIN} {WIN} {WIN}").ask(*[10, "stand"] * 3).die()
    sql(f"UPDATE records SET {change} WHERE id = 2")
    result, ids = export()
    assert (result.status, ids, "records 2." in result.err) == (1, [1, 3], True)
    stats = run("stats", "--json")
    assert (stats.status, json.loads(stats.out)["games"]["casino"]["played"]) == (1, 2)


@pytest.mark.parametrize("value", ["'ten'", "x'ff'", "9e999"])
def test_no_value_in_any_column_stops_a_command_or_a_game(home, value):
    Window.snap().play_snap(350).die()
    Window.casino(f"{WIN} {WIN}").ask(10, "stand", 10).die()
    whole = (file := home / "history.sqlite3").read_bytes()
    for table in ("players", "records", "reactions", "unfinished"):
        for _, column, *_ in sql(f"PRAGMA table_info({table})"):
            if column == "id":
                continue
            file.write_bytes(whole)
            sql(f"UPDATE {table} SET {column} = {value}")
            assert "bankroll 1,010" in run("stats").out, (table, column)
            assert run("export").out.startswith("id,")
            if (slot := (opened := Home()).history.to_resume("")) and slot.game != "casino":
                assert resumed_chair(opened, ManualClock(), slot) is None
            opened.history.close()
            window = Window.casino(WIN).ask(10, "stand")
            assert window.chips == 1020, (table, column)
            window.die()


@pytest.mark.parametrize("change", ["body = 'later'", "body = x'ff'", "staked = 'ten'"])
def test_an_unfinished_game_that_cannot_be_read_is_kept_and_holds_no_chips(change):
    Window.casino(LOSE).ask(500).die()
    sql(f"UPDATE unfinished SET {change}")
    (row,) = sql("SELECT game, in_play, staked, body FROM unfinished")
    Window.casino(WIN).ask(1000, "stand").die()
    assert row in sql("SELECT game, in_play, staked, body FROM unfinished")
    assert (Home().history.to_resume(""), Window.casino().chips) == (None, 2000)


def test_a_new_game_does_not_overwrite_one_that_cannot_be_read():
    Window.snap().ask("place").die()
    sql("UPDATE unfinished SET body = 'later'")
    Window.snap(afresh=True).play_snap(350).die()
    assert sql("SELECT body FROM unfinished") == [("later",)]
    assert run_json("stats")["games"]["snap"]["played"] == 1
