"""Bad pages, values of the wrong type, and games that cannot be decoded."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from cardgames.storage import schema
from cardgames.storage.database import Database
from cardgames.storage.local import carried_on
from tests.support.cli import run, run_json
from tests.support.clock import ManualClock
from tests.support.home import LOSE, WIN, Window, new_user, newest_unfinished, sql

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
        overwrite(file, pages_of_records(file)[record])
    return sorted(pages_of_records(file))


def pages_of_records(file):
    """Some builds of SQLite leave old copies of the first rows in the root page."""
    marks = re.finditer(rb'"mark":(\d+),', file.read_bytes())
    root = root_page(file)
    return {int(mark[1]): mark.start() // PAGE for mark in marks if mark.start() // PAGE != root}


def root_page(file, table="records"):
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as db:
        query = "SELECT rootpage - 1 FROM sqlite_master WHERE name = ?"
        return db.execute(query, (table,)).fetchone()[0]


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


@pytest.mark.parametrize("first", [False, True])
def test_when_sqlite_cannot_reach_the_rows_the_file_is_kept_and_recover_is_named(home, file, first):
    overwrite(file, 0 if first else root_page(file))
    result, ids = export()
    assert (result.status, ids, ".recover" in result.err) == (1, [], True)
    assert ".recover" in Window.casino(WIN).ask(10, "stand").user.warning
    (aside,) = home.glob("*.damaged-*[0-9]")
    assert (b'"mark":75,' in aside.read_bytes(), len(export()[1])) == (True, 1)


def test_a_header_that_names_an_older_version_than_the_tables_is_damage(file):
    sql("PRAGMA user_version = 2")
    window = Window.casino(WIN).ask(10, "stand")
    assert "Every row could still be read" in window.user.warning
    assert export()[1] == list(range(1, ROUNDS + 2))


def test_a_file_that_is_cut_short_gives_what_it_has(file):
    file.write_bytes(file.read_bytes()[: -3 * PAGE])
    result, ids = export()
    assert (result.status, ids[:100]) == (1, list(range(1, 101)))


def test_the_app_carries_over_all_that_can_be_read(home, file):
    left = lose_the_pages_of(file, 75, ROUNDS)
    damaged = file.read_bytes()
    window = Window.casino(WIN)
    window.user.history.check("records")
    window.ask(10, "stand")
    assert f"records {len(left)}" in window.user.warning
    result, ids = export()
    assert (result.status, ids[:-1], window.chips) == (0, left, 1020)
    (aside,) = home.glob("*.damaged-*[0-9]")
    assert aside.read_bytes() == damaged


def test_a_lost_bankroll_is_taken_from_the_last_record(file):
    overwrite(file, root_page(file, "players"))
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
@pytest.mark.slow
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
            if (slot := newest_unfinished(opened := new_user())) and slot.game != "casino":
                assert carried_on(opened, ManualClock(), slot) is None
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
    assert (newest_unfinished(new_user()), Window.casino().chips) == (None, 2000)


def test_a_new_game_does_not_overwrite_one_that_cannot_be_read():
    Window.snap().ask("place").die()
    sql("UPDATE unfinished SET body = 'later'")
    Window.snap(afresh=True).play_snap(350).die()
    assert sql("SELECT body FROM unfinished") == [("later",)]
    assert run_json("stats")["games"]["snap"]["played"] == 1


def test_a_game_of_an_unknown_kind_stays_where_it_is_and_holds_no_chips():
    Window.casino(LOSE).ask(500).die()
    sql("UPDATE unfinished SET game = 'poker'")
    assert Window.casino(LOSE).ask(1000, "stand", "rebuy").chips == 1000
    assert sql("SELECT player, staked FROM unfinished WHERE game = 'poker'") == [("", 50000)]


@pytest.mark.parametrize(
    ("command", "change"),
    [
        ("stats", None),
        ("export", None),
        ("stats", "gain = 'ten'"),
        ("export", "gain = 'ten'"),
        ("export", "body = 'later'"),
    ],
)
def test_a_report_of_damage_gives_the_next_step(file, command, change):
    if change:
        sql(f"UPDATE records SET {change} WHERE id = 2")
    else:
        lose_the_pages_of(file, 75)
    result = run(command)
    assert (result.status, f"restore a backup of {file}" in result.err) == (1, True)
    assert "play on" in result.err


def test_stats_scans_the_records_once_and_then_reads_the_index_alone(file, monkeypatch):
    asked, read = [], Database.read
    monkeypatch.setattr(
        Database, "read", lambda db, *query: asked.append(query) or read(db, *query)
    )
    assert run("stats").status == 0
    scans = [query for query, *_ in asked if " WHERE NOT (" in query]
    assert len(scans) == len(set(scans))
    with closing(sqlite3.connect(file)) as db:
        plans = [db.execute(f"EXPLAIN QUERY PLAN {query}", values) for query, *values in asked]
        steps = [step[3] for plan in plans for step in plan if " records" in step[3]]
    assert len([step for step in steps if "COVERING INDEX results" not in step]) == 1 < len(steps)


def test_an_open_window_notices_a_value_that_goes_bad_and_forgets_it_on_a_reset(file):
    history = new_user().history
    assert history.check("records") == []
    sql("UPDATE records SET gain = 'ten' WHERE id = 2")
    assert history.check("records") == [2]
    assert history.reset("")
    assert (history.check("records"), history.warning) == ([], "")
