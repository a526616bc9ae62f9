import csv
import io
import json
import shlex
import sqlite3
import sys

import pytest

from cardgames.games import GAMES
from cardgames.games.blackjack.table import BlackjackTable
from cardgames.storage import schema
from cardgames.storage.local import carried_on
from cardgames.storage.past import past_games
from tests.support.cli import refusal, run, run_json
from tests.support.data import DATA
from tests.support.home import LOSE, TIE, WIN, Window, new_user, newest_unfinished
from tests.support.sizes import long_slap_game


def exported(*flags):
    return json.loads(run("export", "--format", "json", *flags).out)


def test_results_streaks_and_the_bankroll():
    window = Window.casino(" ".join([WIN, WIN, TIE, WIN, LOSE]))
    window.ask(*[10, "stand"] * 5)
    stats = run_json("stats")
    assert (stats["bankroll"], stats["games"]["casino"]) == (
        1020,
        {"played": 5, "wins": 3, "losses": 1, "ties": 1, "streak": -1, "best_streak": 3, "net": 20},
    )
    assert [row["bankroll"] for row in exported()] == [1010, 1020, 1020, 1030, 1020]


def test_a_result_is_saved_before_it_is_shown_and_counts_once_after_a_kill():
    window = Window.casino(LOSE, delay_ms=800).ask(100, "hurry", "stand")
    assert not window.view.round.over
    assert run_json("stats")["bankroll"] == 900
    window.die()
    again = Window.casino()
    assert (again.chips, again.view.round.over, len(exported())) == (900, True, 1)


def test_the_same_hand_and_shoe_come_back_under_their_own_rules():
    window = Window.casino("8C TD 8H 9S 3C TC TH", pays="6:5").ask(100, "split")
    window.die()
    again = Window.casino(decks=2)
    assert (again.view.round, again.view.rules.pays, again.chips) == (window.view.round, "6:5", 800)
    again.ask("double", "stand")
    assert (again.chips, again.view.rules.decks, again.view.cards_left) == (1100, 2, 104)
    (row,) = exported()
    assert run_json(*shlex.split(row["replay"])[1:])["net"] == row["net"] == 100


def test_the_shoe_is_kept_between_rounds():
    Window.casino(f"{WIN} 2C 3C 4C 5C").ask(10, "stand").die()
    assert Window.casino().ask(10).view.hands(1)[0].total == 6


def test_practice_stays_out_of_the_bankroll_and_the_bests():
    window = Window.casino(seed=19).ask(500)
    window.die()
    assert Window.casino().view.round is None
    slot = newest_unfinished(new_user())
    Window(lambda *at: carried_on(*at, slot)).ask("stand")
    Window.snap(seed=3).play_snap(200)
    stats = run_json("stats")
    assert (stats["bankroll"], stats["games"], stats["practice_games"]) == (1000, {}, 2)
    assert stats["reactions"]["best_ms"] is None


def test_snap_keeps_reactions_but_a_guess_is_no_record():
    Window.snap().play_snap(99).ask("ready").play_snap(350)
    assert run_json("stats")["reactions"]["best_ms"] == 350
    assert [set(row["reactions_ms"]) for row in exported()] == [{99}, {350}]


def test_a_game_of_snap_comes_back_unless_a_new_one_is_asked_for():
    window = Window.snap().ask("place")
    window.die()
    again = Window.snap()
    assert (again.view.game, again.view.paused) == (window.view.game, False)
    assert again.clock.ring_next()
    again.die()
    assert Window.snap(afresh=True).view.game.placed == 0


def test_two_windows_share_the_chips_but_not_a_game():
    first = Window.casino(LOSE).ask(900)
    second = Window.casino(WIN)
    assert (second.view.round, second.chips, newest_unfinished(new_user())) == (None, 100, None)
    second.ask(200, 100, "stand")
    assert "you have 100" in second.refusals[0]
    first.ask("stand")
    assert (run_json("stats")["bankroll"], len(exported())) == (200, 2)


def test_a_fresh_bankroll_is_saved():
    Window.casino(LOSE).ask(1000, "stand", "rebuy")
    assert run_json("stats")["bankroll"] == 1000


def test_players_keep_their_own_and_a_name_stays_text():
    Window.casino(WIN, player="=1+1").ask(10, "stand")
    Window.casino(LOSE, player="Zoë'; --").ask(20, "stand")
    assert [
        run_json("stats", "--player", name)["bankroll"] for name in ("=1+1", " ZOË'; --", "player")
    ] == [1010, 980, 1000]
    table = list(csv.DictReader(io.StringIO(run("export").out)))
    assert [(row["player"], row["net"]) for row in table] == [
        ("'=1+1", "10.0"),
        ("Zoë'; '--", "-20.0"),
    ]
    assert [row["player"] for row in exported("--player", "=1+1")] == ["=1+1"]
    assert "Nobody" in refusal("--player", "Nobody", "stats")


@pytest.mark.parametrize("separator", [";", ",", " ", "|", ":", '; "', ';"'])
@pytest.mark.parametrize("sign", "=+-@")
def test_no_separator_makes_a_formula_of_a_name(separator, sign):
    Window.casino(WIN, player=f"x{separator}{sign}1+1").ask(10, "stand")
    (row,) = csv.DictReader(io.StringIO(run("export").out))
    cells = [cell.strip(' "') for cell in row["player"].split(separator[0])]
    assert [cell[0] for cell in cells] == ["x", "'"]
    assert row["replay"] == exported()[0]["replay"]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, name) for name in ("Ana - B", "Jo @home", "Al + Bo", "Jo +1", "Mary-Jo", "a = b")),
        ("x;=1+1", "x;'=1+1"),
        ("x, - 1+1", "x, '- 1+1"),
        ("x @SUM(1)", "x '@SUM(1)"),
        ("x =A1", "x '=A1"),
        ("x -a|b!c", "x '-a|b!c"),
        ("@home", "'@home"),
    ],
)
def test_only_a_name_that_could_be_a_formula_is_respelt(name, cell):
    Window.casino(WIN, player=name).ask(10, "stand")
    assert [row["player"] for row in csv.DictReader(io.StringIO(run("export").out))] == [cell]


def test_reading_makes_no_files(home):
    assert (exported(), home.exists()) == ([], False)
    assert run_json("paths")["history"] == str(home / "history.sqlite3")


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda _: b"junk" * 999,
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
    ],
)
def test_a_damaged_database_is_set_aside_whole(home, damage):
    Window.casino(WIN).ask(10, "stand").die()
    file = home / "history.sqlite3"
    file.write_bytes(damaged := damage(file.read_bytes()))
    window = Window.casino(WIN).ask(10, "stand")
    (aside,) = home.glob("*.damaged-*[0-9]")
    assert (aside.read_bytes(), len(exported())) == (damaged, 1)
    assert aside.name in window.user.warning


def test_a_newer_database_is_refused_untouched(home):
    Window.casino(WIN).ask(10, "stand").die()
    file = home / "history.sqlite3"
    db = sqlite3.connect(file)
    db.execute("PRAGMA user_version = 99")
    db.close()
    before = file.read_bytes()
    window = Window.casino(WIN).ask(10, "stand")
    assert (window.chips, "Not saving" in window.user.warning) == (1010, True)
    assert "newer" in refusal("stats")
    assert file.read_bytes() == before


def test_with_no_folder_to_write_the_game_plays_on_and_says_so(home):
    home.write_text("a file where the folder should be")
    window = Window.casino(f"{WIN} {WIN}").ask(10, "stand", 10, "stand")
    assert (window.chips, window.user.warning[:10]) == (1020, "Not saving")


def test_rounds_played_on_a_full_disk_are_saved_once_there_is_room():
    window = Window.casino(" ".join([WIN] * 6)).ask(10, "stand")
    db = window.user.history._connection
    db.execute("PRAGMA max_page_count = 1")
    window.ask(*[10, "stand"] * 4)
    assert (window.chips, "full" in window.user.warning) == (1050, True)
    db.execute("PRAGMA max_page_count = 9999")
    window.ask(10, "stand")
    assert (run_json("stats")["bankroll"], len(exported()), window.user.warning) == (1060, 6, "")


@pytest.mark.parametrize("version", range(1, len(schema.HISTORY) + 1))
def test_every_version_opens_whole(home, version):
    home.mkdir()
    db = sqlite3.connect(home / "history.sqlite3")
    db.executescript((DATA / f"history-v{version}.sql").read_text(encoding="utf-8"))
    db.close()
    assert [(row["player"], row["game"], row["result"]) for row in exported()][:3] == [
        ("Player", "casino", "win"), ("Player", "snap", "win"), ("Ana", "casino", "lose"),
    ]  # fmt: skip
    assert all(past.retold(GAMES).updates for past in past_games(new_user().history, None))
    assert run_json("stats")["reactions"]["best_ms"] == 350
    assert Window.casino().ask("stand").chips == 990
    assert Window.snap().view.game.placed == 1
    assert version < 4 or long_slap_game().view.game.placed == 40
    assert new_user().history.read("PRAGMA user_version") == [(len(schema.HISTORY),)]


def test_chips_staked_in_one_window_cannot_be_doubled_or_replaced_in_another():
    first, second = Window.casino("5C TD 6H 9S").ask(500), Window.casino(WIN).ask(500)
    assert "another window" in first.ask("double").refusals[0]
    assert "another window" in Window.casino().ask("rebuy").refusals[0]
    second.ask("stand")
    assert len(first.ask("double").refusals) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be renamed")
def test_a_window_follows_when_another_sets_the_database_aside(home):
    window = Window.casino(f"{WIN} {WIN}").ask(10, "stand")
    for file in home.glob("history.sqlite3*"):
        file.rename(file.with_name(f"old-{file.name}"))
    window.ask(10, "stand")
    assert (len(exported()), "new history" in window.user.warning) == (1, True)


@pytest.mark.parametrize("damage", ["replace(body, 'TC', 'ZC')", "substr(body, 9)", "x'ff'"])
def test_a_damaged_game_or_record_costs_only_itself(damage):
    Window.casino(f"{WIN} {WIN} {WIN}").ask(10, "stand", 10, "stand", 10).die()
    history = new_user().history
    for table in ("unfinished", "records"):
        first = f"rowid = (SELECT min(rowid) FROM {table})"
        history.add_row(f"UPDATE {table} SET body = CAST({damage} AS TEXT) WHERE {first}", ())
    history.commit()
    window = Window.casino()
    assert (window.view.round, "damaged" in window.user.warning) == (None, True)
    assert [bool(row["replay"]) for row in exported()] == [False, True]


def test_a_game_that_reads_well_but_cannot_be_set_up_is_kept_aside(monkeypatch):
    Window.casino(WIN).ask(10).die()
    monkeypatch.setattr(BlackjackTable, "restore", lambda table, saved: [][0])
    window = Window.casino()
    assert (window.view.round, "kept aside" in window.user.warning) == (None, True)


def test_a_player_is_found_by_a_name_that_looks_the_same():
    Window.casino(WIN, player="Ana").ask(10, "stand")
    assert run_json("stats", "--player", "Ａｎａ")["bankroll"] == 1010
