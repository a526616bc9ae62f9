"""Plain mode in a server's room."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager

import pytest

from cardgames.games import GAMES
from cardgames.net.address import Address, parse_address
from cardgames.net.client.remote import RemoteClient, Visit
from cardgames.plain.console import Console, Line
from cardgames.plain.menu import Menu
from cardgames.plain.table import play_at
from cardgames.table.options import Choices
from tests.support.home import new_user
from tests.support.net import CARDS, until
from tests.support.proxy import Proxy
from tests.support.rooms import Friend, gather, room_of


class Typist:
    is_live = True
    ask = Console.ask

    def __init__(self, clock):
        self.clock, self.said, self._lines = clock, "", asyncio.Queue()

    def say(self, *lines):
        self.said += "".join(f"{line}\n" for line in lines if line)

    async def read(self):
        return Line(await self._lines.get(), self.clock.now())

    async def type(self, line, expecting=""):
        self.said = ""
        self._lines.put_nowait(line)
        await until(lambda: self._lines.empty() and expecting in self.said)


@asynccontextmanager
async def typing_at(server, clock, port=None):
    address = Address("127.0.0.1", port or server.listening.address.port, "CODE")
    await (client := RemoteClient(Visit(address, "Ana"), GAMES)).join()
    typist = Typist(clock)
    playing = asyncio.create_task(play_at(typist, new_user(), client, Choices()))
    await until(lambda: "/help" in typist.said)
    yield typist
    if not playing.done():
        await typist.type("back")
    await playing


async def test_an_evening(clock):
    async with room_of(clock, cards=CARDS) as server, typing_at(server, clock) as ana:
        assert "You are the host" in ana.said
        bo = await Friend.join(server, "Bo")
        await ana.type("/SAY  hit", "You say: hit")
        await ana.type("/1", "You say: Good game!")
        await bo.ask("say", text="Thanks")
        await until(lambda: "Bo says: Thanks" in ana.said)
        assert (bo.chat[0], len(bo.cards(1))) == (("Ana", "hit"), 2)
        await ana.type("stand", "stand")
        await bo.move("stand")
        await until(lambda: "Bo wins" in ana.said)
        await ana.type("/next crazy-eights", "The game is Crazy Eights. You have seat 1.")
        await ana.type("/standings", "Bo: 1 win: 1 at Showdown.\nAna: 0 wins.")
        await ana.type("/who", "Ana: seat 1, host.\nBo: seat 2.")
        await ana.type("/mute", "muted")
        await bo.ask("say", text="Unheard")
        await ana.type("/remove bo", "Bo")
        assert "Unheard" not in ana.said


@pytest.mark.parametrize(
    "typed", ["seats=3 first-to=5 sandwiches=yes", "--Seats 3 --sandwiches --first_to = 5"]
)
async def test_options_are_read_in_either_form(clock, typed):
    async with room_of(clock) as server, typing_at(server, clock) as ana:
        await ana.type(f"/next Snap {typed}", "The game is Snap")
        rules = server.first.table.setup.rules
        assert (rules.seats, rules.first_to, rules.sandwiches) == (3, 5, True)


@pytest.mark.parametrize(
    "title", ["Crazy Eights", "Casino Blackjack", "Beggar-My-Neighbour", "Showdown"]
)
async def test_a_game_may_be_picked_by_the_title_that_is_announced(clock, title):
    async with room_of(clock, "snap") as server, typing_at(server, clock) as ana:
        await ana.type(f"/next {title.upper().replace('-', '  ')} seats=3", f"The game is {title}.")
        assert (server.first.title, server.first.table.seats) == (title, 3)


async def test_a_bad_line_says_why(clock):
    async with room_of(clock) as server, typing_at(server, clock) as ana:
        await ana.type("/dance", "'/dance' is not a command")
        await ana.type("/next", "Snap (seats 2 to 6), Slapjack")
        await ana.type("/next snap seats=9", "seats cannot be '9'")
        await ana.type("/say " + "x" * 201, "at most 200")
        await ana.type("/", "/standings")


async def test_getting_ready_is_acknowledged_and_not_asked_for_again(clock):
    async with room_of(clock, "ratscrew", seats=3) as server, typing_at(server, clock) as ana:
        await until(lambda: "Press Enter to get ready" in ana.said)
        await ana.type("", "Waiting for 2 more players.")
        assert ana.said == "You are ready. Waiting for 2 more players.\n"


async def test_the_question_is_put_again_after_a_dropped_connection(clock):
    async with (
        room_of(clock, cards=CARDS) as server,
        Proxy(server.listening.address.port) as proxy,
        typing_at(server, clock, proxy.port) as ana,
    ):
        await Friend.join(server, "Bo")
        await until(lambda: "seconds" in ana.said)
        ana.said = ""
        proxy.cut(tell_server=True)
        await until(lambda: "Welcome back." in ana.said and "seconds" in ana.said)


async def test_a_full_table_offers_the_line(clock):
    async with room_of(clock) as server:
        players, cy = await gather(server, "Ana", "Bo"), Typist(clock)
        visit = Visit(server.address(server.first), "Cy")
        joining = asyncio.create_task(Menu(cy, new_user()).join(visit))
        await until(lambda: "join the line" in cy.said)
        await cy.type("maybe", "Type yes or no.")
        await cy.type("", "You are number 1 in line")
        assert (await players[0].seats())["Cy"] == "line"
        await cy.type("back")
        await joining


async def test_the_host_renames_locks_and_stops_a_game(clock):
    async with room_of(clock, "snap") as server, typing_at(server, clock) as ana:
        bo = await Friend.join(server, "Bo")
        await ana.type("/name", "Give /name your new name")
        await ana.type("/name Annie", "You are now Annie.")
        await ana.type("/lock", "The room is locked")
        await ana.type("/who", "Annie: seat 1, host")
        await ana.type("/unlock", "The room is unlocked.")
        await ana.type("/now crazy-eights", "The game is Crazy Eights")
        await until(lambda: "stopped" in ana.said)
        assert not any(row["total"] for row in (await bo.look())["standings"]["rows"])


async def test_now_stops_a_game_that_next_would_wait_for(clock):
    async with room_of(clock, "hearts", seats=4) as server, typing_at(server, clock) as ana:
        await ana.type("/start", "cards to pass")
        await ana.type(server.first.table.update(1).view.game.moves[0], "You pass the")
        await ana.type("/next snap", "Snap is next")
        await ana.type("/now snap", "The game is Snap")


@pytest.mark.parametrize(
    ("table", "typed", "given"),
    [
        ("casino", "/next casino", {"bankroll": 20_000, "decks": 2}),
        ("crazy-eights", "/now Crazy Eights", {"first_to": 50}),
        ("ratscrew", "/next beggar my neighbour", {"slaps": "none", "first_to": 3}),
    ],
)
async def test_the_same_game_keeps_its_rules(clock, table, typed, given):
    async with room_of(clock, table, **given) as server, typing_at(server, clock) as ana:
        before = server.first.view().options
        await ana.type(f"{typed} seats=3", "The game is")
        assert server.first.view().options == before | {"seats": 3}


async def test_ratscrew_after_beggar_my_neighbour_has_its_slaps(clock):
    async with room_of(clock, "ratscrew", slaps="none") as server, typing_at(server, clock) as ana:
        await ana.type("/next ratscrew", "The game is Ratscrew")


async def test_the_host_hears_of_the_line_cancels_a_game_and_gives_up_a_seat(clock):
    async with room_of(clock, "hearts") as server, typing_at(server, clock) as ana:
        await Friend.join(server, "Bo")
        await ana.type("/fill", "cards to pass")
        await Friend.join(server, "Cy")
        await until(lambda: "In line: Cy." in ana.said)
        await ana.type("/next snap", "Snap is next")
        await ana.type("/cancel", "No game is next now.")
        await ana.type("/watch", "a computer plays your cards")
        await ana.type("no")
        await ana.type("/who", "Ana: seat 1")
        await ana.type("/watch", "Give up your seat")
        await ana.type("yes", "You are watching")


async def test_a_newcomer_in_mid_hand_is_told_when_they_will_play(clock):
    async with room_of(clock, "hearts") as server:
        await (await Friend.join(server, "Bo")).ask("fill")
        async with typing_at(server, clock) as ana:
            assert "You play from the next deal." in ana.said


async def test_a_guest_stands_in_is_left_alone_and_removes_someone_who_has_gone(clock):
    async with room_of(clock, seats=3) as server:
        bo = await Friend.join(server, "Bo")
        async with typing_at(server, clock) as ana:
            await bo.ask("away")
            clock.advance(121)
            await until(lambda: "You stand in as host while Bo is away." in ana.said)
            await bo.send(type="leave")
            await until(lambda: "/fill adds computers" in ana.said)
            assert "You are the host." in ana.said
            await ana.type("/who", "Here earlier: Bo.")
            await ana.type("/remove bo", "/lock keeps newcomers out")


async def test_any_line_brings_back_someone_whose_turns_ran_out(clock):
    async with room_of(clock, "hearts") as server, typing_at(server, clock) as ana:
        bo, table = await Friend.join(server, "Bo"), server.first.table
        await ana.type("/fill", "cards to pass")
        while table.players[1].connected:
            if moves := table.update(2).view.game.moves:
                await bo.move(moves[0])
            clock.advance(10)
        await until(lambda: "You are away, so your turns are played for you." in ana.said)
        await ana.type("?", "Welcome back.")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no job control.")
async def test_ctrl_z_is_away_until_the_program_runs_again(clock, monkeypatch):
    async with room_of(clock, seats=3) as server, typing_at(server, clock) as ana:
        bo, stops = await Friend.join(server, "Bo"), []
        monkeypatch.setattr(signal, "raise_signal", stops.append)
        assert callable(signal.getsignal(signal.SIGTSTP))
        os.kill(os.getpid(), signal.SIGTSTP)
        await until(lambda: "Welcome back." in ana.said)
        await bo.sync()
        notices = [update["notice"]["kind"] for update in bo.updates if update["notice"]]
        assert (stops, notices[-2:]) == ([signal.SIGTSTP], ["dropped", "returned"])


async def test_the_private_link_is_given_on_request_and_joins_as_that_person(clock):
    async with room_of(clock, seats=3) as server, typing_at(server, clock) as ana:
        await ana.type("/device", "Private:")
        moved = RemoteClient(Visit(parse_address(ana.said.split()[-1]), "Other"), GAMES)
        await moved.join()
        assert (moved.name, moved.seats, "#" in moved.address) == ("Ana", (1,), False)
        await until(lambda: "another window" in ana.said)
        await moved.close()
