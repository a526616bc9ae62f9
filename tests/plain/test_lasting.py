"""Plain mode says a scene's lasting parts once, and asks nothing needless."""

from cardgames.table.messages import Request
from tests.plain.test_room import typing_at
from tests.support.net import CARDS, until
from tests.support.rooms import Friend, room_of

# Seat 1 has five clubs and two 8s. Seat 2 follows with clubs.
LAST_EIGHT = "2C 9C 3C TC 4C JC 5C QC 6C KC 8H AC 8S KD 7C"


async def play_to_a_last_eight(ana, bo):
    cards = LAST_EIGHT.replace("8H", "8H:C").split()
    for mine, theirs in zip(cards[:12:2], cards[1:12:2], strict=True):
        await ana.type(mine, "You play")
        await bo.sync()
        assert await bo.move(theirs) is None
        await until(lambda: "Bo plays" in ana.said)


async def test_a_last_eight_is_played_without_naming_a_suit(clock):
    async with (
        room_of(clock, "crazy-eights", LAST_EIGHT) as server,
        typing_at(server, clock) as ana,
    ):
        bo = await Friend.join(server, "Bo")
        await until(lambda: "turned up" in ana.said)
        await play_to_a_last_eight(ana, bo)
        await ana.type("8S", "You win")


async def test_who_is_awaited_is_said_once(clock):
    async with room_of(clock, cards=CARDS) as server, typing_at(server, clock) as ana:
        bo = await Friend.join(server, "Bo")
        await ana.type("stand", "stand")
        await bo.move("stand")
        await until(lambda: "Bo wins" in ana.said)
        await ana.type("", "Waiting for Bo, for up to 30 seconds.")
        await bo.move("ready")
        await until(lambda: "Dealer gets a card face down" in ana.said)
        assert ana.said.count("Waiting for Bo") == 1


async def test_someone_who_arrives_is_told_the_last_result(clock):
    async with room_of(clock, "snap", "5H 5S", seats=2, first_to=1) as server:
        _, cy = [await Friend.join(server, name) for name in ("Bo", "Cy")]
        table = server.first.table
        for seat in (1, 2):
            clock.advance(1)
            table.request(seat, Request("place", table.state))
        clock.advance(0.4)
        table.request(1, Request("snap", table.state, card=2, ms=400))
        clock.advance(2)
        await cy.send(type="leave")
        await until(lambda: len(table.players) == 1)
        async with typing_at(server, clock) as ana:
            assert "Bo wins the game. Bo: 400 ms." in ana.said


async def test_a_late_snap_in_the_race_that_ends_a_game_is_timed(clock):
    async with (
        room_of(clock, "snap", "5H 5S", seats=2, first_to=1) as server,
        typing_at(server, clock) as ana,
    ):
        await Friend.join(server, "Bo")
        table = server.first.table
        for seat in (1, 2):
            clock.advance(1)
            table.request(seat, Request("place", table.state))
        await until(lambda: "5 of Spades" in ana.said)
        clock.advance(0.4)
        table.request(2, Request("snap", table.state, card=2, ms=400))
        clock.advance(0.5)
        await until(lambda: "Bo wins" in ana.said)
        await ana.type("s", "500 ms too late")
