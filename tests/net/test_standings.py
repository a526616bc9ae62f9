"""What adds up an evening: standings and chat, and what a restart keeps of them."""

import json
import sqlite3
from contextlib import closing

import pytest

from cardgames.net.room.next_game import RESULT_SECONDS
from cardgames.net.room.people import MOST_NAMES, Standings
from cardgames.net.room.room import EVENING_OVER_SECONDS
from cardgames.net.server.store import Store
from tests.support.net import CARDS, until
from tests.support.rooms import Friend, gather, room_of


def rows(standings, here=()):
    return [(row.name, row.total, row.wins) for row in standings.view(here).rows]


@pytest.mark.parametrize(
    ("rounds", "winners"),
    [
        ([{"A": 500, "B": 1000}, {"A": 1000, "B": -100}], ["A"]),
        ([{"A": 1, "B": 0}, {"A": 0, "B": 1}], ["A", "B"]),
        ([{"A": -500, "B": -100}], []),
        ([{"A": 0, "B": 0}], []),
    ],
)
def test_a_sitting_is_one_game_for_whoever_gains_most(rounds, winners):
    standings = Standings()
    for gains in rounds:
        standings.add("Showdown", gains, is_round=True)
    expected = [(name, 1, [1]) for name in winners]
    assert rows(standings) == expected
    standings.end_sitting()
    standings.end_sitting()
    assert (rows(standings), standings.view(()).note) == (expected, "")


def test_wins_add_up_by_game_and_overall():
    standings = Standings()
    for table, name in [("Snap", "Bo"), ("Snap", "Ana"), ("Snap", "Ana"), ("Hearts", "Ana")]:
        standings.add(table, {name: 1}, is_round=False)
    expected = [("Ana", 3, [2, 1]), ("Bo", 1, [1, 0]), ("Cy", 0, [0, 0])]
    assert rows(standings, here=["Cy", "Ana"]) == expected


def test_a_stream_of_strangers_does_not_push_out_the_leader():
    standings = Standings()
    standings.add("Snap", {"Ana": 2}, is_round=False)
    for number in range(3 * MOST_NAMES):
        standings.add("Snap", {f"P{number}": 1}, is_round=False)
    assert (len(standings.wins["Snap"]), rows(standings)[0]) == (MOST_NAMES, ("Ana", 2, [2]))


async def bo_wins_a_round(server):
    ana, bo = await gather(server, "Ana", "Bo")
    await ana.move("stand")
    await bo.move("stand")
    return ana, bo


async def test_the_evening_adds_up_over_games(clock):
    async with room_of(clock, cards=CARDS) as server:
        ana, bo = await bo_wins_a_round(server)
        assert await ana.standings() == (["Showdown"], {"Bo": [1], "Ana": [0]})
        await ana.ask("next", table="snap")
        await bo.sync()
        await (ana if bo.view["game"]["turn"] == 1 else bo).move("place")
        await bo.send(type="leave")
        await until(lambda: len(server.first.guests) == 1)
        assert await ana.standings() == (["Showdown", "Snap"], {"Bo": [1, 0], "Ana": [0, 1]})


async def test_fresh_chips_are_no_gain(clock):
    async with room_of(clock, "casino", "TC TD 9H 9S", bankroll=1000) as server:
        ana = await Friend.join(server, "Ana")
        server.first.table._change(1, chips=0)
        assert (await ana.move("rebuy"), await ana.move("bet", amount=1000)) == (None, None)
        await ana.move("stand")
        assert server.first.standings.sitting == {"Ana": 0}


@pytest.mark.parametrize(("gap", "wins"), [(3600, [1]), (EVENING_OVER_SECONDS, [])])
async def test_a_room_left_empty_for_long_starts_a_new_evening(clock, gap, wins):
    async with room_of(clock, cards=CARDS) as server:
        _, bo = friends = await bo_wins_a_round(server)
        for friend in friends:
            await friend.send(type="leave")
        await until(lambda: not server.first.table.people)
        clock.advance(gap)
        bo = await Friend.join(server, "Bo", token=bo.welcome["token"])
        assert (await bo.standings())[1] == {"Bo": wins}


async def test_a_restart_keeps_the_game_the_host_the_line_and_the_standings(clock, tmp_path):
    async with room_of(clock, cards=CARDS, store=Store(tmp_path)) as server:
        ana, bo = await bo_wins_a_round(server)
        cy = await Friend.join(server, "Cy", watch=True)
        await cy.ask("sit")
        await ana.ask("next", table="crazy-eights", options={"seats": 2})
        await bo.ask("say", text="a secret word")
        before, hand = await bo.look(), bo.view["game"]["hand"]
    async with room_of(clock, store=Store(tmp_path)) as server:
        cy, bo, ana = [
            await Friend.join(server, "", token=f.welcome["token"]) for f in (cy, bo, ana)
        ]
        assert (await bo.look(), bo.view["game"]["hand"]) == (before, hand)
        assert (before["host"], before["standings"]["rows"][0]["total"]) == ("Ana", 1)
    assert not any(b"secret" in file.read_bytes() for file in tmp_path.glob("server.sqlite3*"))


async def test_a_result_and_its_standing_are_saved_together(clock, tmp_path):
    async with room_of(clock, cards=CARDS, store=Store(tmp_path)) as server:
        await bo_wins_a_round(server)
        with closing(sqlite3.connect(tmp_path / "server.sqlite3")) as db:
            saved = json.loads(db.execute("SELECT body FROM rooms").fetchone()[0])
    assert saved["standings"] == {
        "wins": {},
        "sitting_game": "Showdown",
        "sitting": {"Ana": 0, "Bo": 1},
    }


async def test_a_round_whose_last_cards_a_restart_cuts_short_counts_once(clock, tmp_path):
    async with room_of(clock, cards=CARDS, store=Store(tmp_path), delay_ms=500) as server:
        ana, bo = await gather(server, "Ana", "Bo")
        for friend in (ana, bo):
            clock.advance(10)
            assert await friend.move("stand") is None
        assert server.first.table.in_play
    for _ in range(2):
        async with room_of(clock, store=Store(tmp_path)) as server:
            bo = await Friend.join(server, "", token=bo.welcome["token"])
            assert bo.view["players"][1]["wins"] == 1
            assert server.first.standings.sitting == {"Ana": 0, "Bo": 1}


async def test_a_restart_keeps_the_game_that_is_to_come_next(clock, tmp_path):
    async with room_of(clock, cards=CARDS, store=Store(tmp_path)) as server:
        friends = await gather(server, "Ana", "Bo")
        await friends[0].ask("next", table="ratscrew", options={"seats": 3})
    async with room_of(clock, store=Store(tmp_path)) as server:
        ana, bo = [await Friend.join(server, "", token=f.welcome["token"]) for f in friends]
        assert (await bo.look())["next"] == "Ratscrew"
        await ana.move("stand")
        await bo.move("stand")
        clock.advance(RESULT_SECONDS)
        room = await bo.look()
        assert (room["title"], room["seats"], room["next"]) == ("Ratscrew", 3, "")


async def test_chat_reaches_the_room_as_one_clean_line(clock):
    async with room_of(clock) as server:
        ana, bo = await Friend.join(server, "Ana"), await Friend.join(server, "Bo", watch=True)
        await bo.ask("say", text=" <b>hi</b>\r\n\x1b[2J [red]all ")
        await bo.socket.send(json.dumps({"type": "say", "text": "🃏" * 200}, ensure_ascii=False))
        assert "at most 200" in await bo.ask("say", text="x" * 201)
        assert "nothing to say" in await bo.ask("say", text=" \x00")
        await ana.sync()
        assert ana.chat == bo.chat == [("Bo", "<b>hi</b> [2J [red]all"), ("Bo", "🃏" * 200)]
        assert (await Friend.join(server, "Cy")).chat == []


async def test_chat_is_limited_in_rate_even_across_a_reconnection(clock):
    async with room_of(clock) as server:
        ana = await Friend.join(server, "Ana")
        refusals = [await ana.ask("say", text="hi") for _ in range(6)]
        assert [refusal is None for refusal in refusals] == [True] * 5 + [False]
        ana = await Friend.join(server, "Ana", token=ana.welcome["token"])
        assert "Wait a moment" in await ana.ask("say", text="hi")
        clock.advance(2)
        assert [await ana.ask("say", text="hi") is None for _ in range(2)] == [True, False]
