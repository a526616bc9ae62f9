"""A room from game to game: its host, its seats and its line."""

import json

import pytest

from cardgames.games import GAMES
from cardgames.net.protocol import Next
from cardgames.net.room.dealer import DealersClient
from cardgames.net.room.next_game import RESULT_SECONDS
from cardgames.net.room.people import HOLD_SECONDS
from cardgames.net.room.room import EVENING_OVER_SECONDS
from tests.support.net import CARDS, Bot, Listener, seated, until
from tests.support.rooms import Friend, gather, room_of

ONLY_THE_HOST = "Only the host can do that."
HOSTED = [offer for offer in GAMES.offers if offer.table.serve is not None]


async def hang_up(server, friend, for_good=False):
    before = len(server.first.guests)
    if for_good:
        await friend.send(type="leave")
    await friend.socket.close()
    await until(lambda: len(server.first.guests) < before)


async def test_the_code_the_people_and_the_seats_outlast_the_game(clock):
    async with room_of(clock, seats=4) as server:
        ana, bo, cy = await gather(server, "Ana", "Bo", "Cy")
        await hang_up(server, bo, for_good=True)
        state, token = ana.view["state"], cy.welcome["token"]
        assert await ana.ask("next", table="Crazy-Eights ", options={"seats": 4}) is None
        assert await cy.seats() == {"Ana": 1, "Cy": 3}
        welcome = cy.welcome
        assert (welcome["game"], welcome["code"], welcome["seat"]) == ("crazy-eights", "CODE", 3)
        assert (welcome["token"], cy.room["phase"], cy.room["free"]) == (token, "lobby", 2)
        assert cy.view["state"] > state
        assert "Crazy Eights" in cy.frames[[*map(_is_welcome, cy.frames)].index(True, 1) + 1]


def _is_welcome(frame):
    return frame.startswith('{"type":"welcome"')


async def test_those_without_a_seat_watch_and_are_first_in_line(clock):
    async with room_of(clock, "casino") as server:
        ana, _, cy, _ = await gather(server, "Ana", "Bo", "Cy", "Di")
        eve = await Friend.join(server, "Eve", watch=True)
        await ana.ask("next", table="snap", options={"seats": 2})
        await eve.ask("sit")
        assert await cy.seats() == {"Ana": 1, "Bo": 2, "Cy": "line", "Di": "line", "Eve": "line"}
        assert (cy.welcome["seat"], cy.scene["actions"], cy.room["phase"]) == (None, [], "playing")
        assert await cy.move("place") == "You are watching this table."
        await ana.ask("next", table="ratscrew", options={"seats": 4}, now=True)
        assert await eve.seats() == {"Ana": 1, "Bo": 2, "Cy": 3, "Di": 4, "Eve": "line"}


async def test_those_who_lose_their_seats_go_ahead_of_those_already_in_line(clock):
    async with room_of(clock, "casino") as server:
        ana, *_ = await gather(server, "Ana", "Bo", "Cy", "Di")
        await ana.ask("next", table="crazy-eights", options={"seats": 3})
        await ana.ask("next", table="snap", options={"seats": 2}, now=True)
        assert [member.name for member in server.first.members.line] == ["Cy", "Di"]


async def test_a_freed_seat_goes_to_the_first_in_line_who_is_here(clock):
    async with room_of(clock, "casino", seats=2) as server:
        ana, bo = await gather(server, "Ana", "Bo")
        cy, di = [await Friend.join(server, name, watch=True) for name in ("Cy", "Di")]
        await cy.ask("sit")
        await di.ask("sit")
        await hang_up(server, cy)
        assert await bo.ask("stand") is None
        assert await ana.seats() == {"Ana": 1, "Di": 2, "Cy": "line", "Bo": "watch"}
        assert await di.move("bet", amount=1000) is None
        assert (await Friend.join(server, "Eve")).answer["cause"] == "full"
        cy = await Friend.join(server, "Other", token=cy.welcome["token"], watch=True)
        assert (cy.welcome["name"], (await cy.seats())["Cy"]) == ("Cy", "line")
        await hang_up(server, cy)
        clock.advance(HOLD_SECONDS)
        assert "Cy" not in await ana.seats()


async def test_a_watcher_who_sits_sees_that_hand_and_one_who_stands_does_not(clock):
    async with room_of(clock, "crazy-eights") as server:
        ana = await Friend.join(server, "Ana")
        bo = await Friend.join(server, "ana", watch=True)
        assert await bo.ask("sit") is None
        assert (bo.welcome["name"], bo.welcome["seat"]) == ("ana 2", 2)
        await ana.sync()
        assert bo.view["game"]["hand"] and bo.view["game"]["hand"] != ana.view["game"]["hand"]
        assert await bo.ask("sit") == "You have a seat already."
        assert await bo.ask("stand") is None
        assert (bo.welcome["seat"], bo.view["game"]["hand"]) == (None, [])


async def test_hosting_goes_to_the_first_terminal_and_passes_only_to_another(clock):
    async with room_of(clock, "casino") as server:
        phone = await Friend.join(server, "Phone", can_host=False)
        await Bot.hello(server, "Bot")
        await Friend.join(server, "Onlooker", watch=True)
        assert phone.room["host"] == (await phone.look())["host"] == ""
        ana, bo = await gather(server, "Ana", "Bo")
        for asked in ({"kind": "start"}, {"kind": "fill"}, {"kind": "remove", "name": "Ana"}):
            assert await phone.ask(**asked) == await bo.ask(**asked) == ONLY_THE_HOST
        await hang_up(server, ana)
        assert (await phone.look())["host"] == "Ana"
        clock.advance(HOLD_SECONDS)
        assert ((await phone.look())["host"], phone.room["stands_in_for"]) == ("Bo", "Ana")
        await hang_up(server, bo, for_good=True)
        assert ((await phone.look())["host"], phone.room["stands_in_for"]) == ("Ana", "")
        assert await phone.ask("next", table="snap") == ONLY_THE_HOST


async def test_whoever_starts_a_room_hosts_it(clock):
    async with room_of(clock, "casino", is_open=True) as server:
        ana = await Friend.join(server, "Ana", new=True, code="")
        bo = await Friend.join(server, "Bo", code=ana.welcome["code"])
        await ana.ask("next", table="slapjack")
        assert ((await bo.look())["title"], server.first.table.game) == ("Slapjack", "blackjack")
        for friend in (ana, bo):
            await friend.send(type="leave")
        await until(lambda: not server.rooms[ana.welcome["code"]].guests)
        clock.advance(EVENING_OVER_SECONDS)
        assert list(server.rooms) == ["CODE"]


async def test_the_dealers_view_hosts_in_place_of_any_guest(clock):
    async with room_of(clock, "casino") as server:
        dealer, screen = DealersClient(server.first, hosts=True), Listener()
        dealer.room_listener.moved = lambda: dealer.open(screen)
        dealer.open(screen)
        ana = await Friend.join(server, "Dealer")
        assert await ana.ask("fill") == ONLY_THE_HOST
        dealer.ask(Next("snap"))
        assert ((await ana.look())["title"], dealer.game, dealer.is_host) == ("Snap", "snap", True)
        assert [player.name for player in screen.view.players] == ["Dealer 2"]


@pytest.mark.parametrize(
    ("table", "options", "why"),
    [
        ("poker", {}, "'poker' is not a game here"),
        ("classic", {}, "'classic' is not a game here"),
        ("snap", {"seats": 9}, "seats cannot be '9'"),
        ("snap", {"cards": "AC AD"}, "Snap has no option 'cards'"),
        ("snap", {"seed": 1}, "Snap has no option 'seed'"),
        ("casino", {"decks": 1, "seats": 6}, "seats 1 to 2"),
        ("casino", {"bankroll": "x"}, "'x'"),
    ],
)
async def test_a_choice_that_serve_would_refuse_changes_nothing(clock, table, options, why):
    async with room_of(clock) as server:
        ana, before = await Friend.join(server, "Ana"), server.first.table
        assert why in await ana.ask("next", table=table, options=options)
        assert (server.first.table, ana.room["next"]) == (before, "")


async def test_a_game_chosen_in_mid_round_waits_for_the_result_to_be_seen(clock):
    async with room_of(clock, cards=CARDS) as server:
        ana, bo = await gather(server, "Ana", "Bo")
        await ana.ask("next", table="snap")
        assert ((await bo.look())["next"], bo.room["title"]) == ("Snap", "Showdown")
        assert (await ana.move("stand"), await bo.move("stand")) == (None, None)
        assert await bo.move("ready") == "Snap is about to start."
        clock.advance(RESULT_SECONDS)
        assert ((await bo.look())["next"], bo.welcome["game"]) == ("", "snap")


async def test_someone_away_keeps_their_seat_into_the_next_game(clock):
    async with room_of(clock, "casino") as server:
        ana, bo = await gather(server, "Ana", "Bo")
        await hang_up(server, bo)
        await ana.ask("next", table="crazy-eights")
        assert [person["away"] for person in ana.room["people"]] == [False, True]
        bo = await Friend.join(server, "Bo", token=bo.welcome["token"])
        assert (bo.welcome["seat"], len(bo.view["game"]["hand"])) == (2, 7)


async def test_someone_who_has_left_is_not_taken_into_the_next_game(clock):
    async with room_of(clock, "crazy-eights", seats=2) as server:
        ana, bo = await gather(server, "Ana", "Bo")
        await hang_up(server, bo, for_good=True)
        await ana.ask("next", table="snap", now=True)
        assert (await ana.seats(), ana.room["phase"]) == ({"Ana": 1}, "lobby")


@pytest.mark.parametrize("offer", HOSTED, ids=lambda offer: offer.title)
async def test_the_room_calls_a_game_what_its_table_does(clock, offer):
    async with room_of(clock, cards=CARDS) as server:
        ana, bo = await gather(server, "Ana", "Bo")
        await ana.ask("next", table=offer.table.name, options=dict(offer.given))
        announced = ana.room["next"]
        assert (await ana.move("stand"), await bo.move("stand")) == (None, None)
        clock.advance(RESULT_SECONDS)
        assert announced == (await ana.look())["title"] == offer.title.removeprefix("Network ")
        assert ana.scene["title"].startswith(announced)


async def test_the_host_removes_a_player_a_watcher_and_a_computer(clock):
    async with room_of(clock, "casino", seats=3) as server:
        ana, bo = await gather(server, "Ana", "Bo")
        cy = await Friend.join(server, "Cy", watch=True)
        await ana.ask("fill")
        assert await ana.ask("fill") == "No seat is empty."
        for name in (" BO", "Cy", "computer"):
            assert await ana.ask("remove", name=name) is None
        assert await ana.seats() == {"Ana": 1}
        for removed in (bo, cy):
            assert "removed you" in (await removed.next("goodbye"))["reason"]
        assert await ana.ask("remove", name="Bo") == "Nobody here is called 'Bo'."
        assert await ana.ask("remove", name="Ana") == "The host cannot be removed."


async def test_a_removed_players_token_does_not_bring_back_their_hand(clock):
    async with room_of(clock, "crazy-eights") as server:
        ana, bo = await gather(server, "Ana", "Bo")
        await ana.ask("remove", name="Bo")
        token = bo.welcome["token"]
        for hello in ({"token": token}, {"earlier": [token]}):
            assert (await Friend.join(server, "Bo", **hello)).answer["cause"] == "closed"
        again = await Friend.join(server, "Bo")
        assert (again.welcome["name"], again.welcome["seat"]) == ("Bo 2", None)
        assert again.view["game"]["hand"] == []


async def test_removing_someone_who_is_away_leaves_no_timer_for_their_seat(clock):
    async with room_of(clock, cards=CARDS) as server:
        ana, bo = await gather(server, "Ana", "Bo")
        await hang_up(server, bo)
        await ana.ask("remove", name="Bo")
        assert await ana.move("stand") is None
        clock.advance(0)
        assert await ana.seats() == {"Ana": 1}
        clock.advance(2 * HOLD_SECONDS)
        assert (await ana.seats(), clock.pending) == ({"Ana": 1}, [])


async def test_the_terminals_client_goes_with_the_room(clock):
    async with room_of(clock, "casino") as server:
        ana = await Friend.join(server, "Ana")
        async with seated(server.listening.address.port, "Bo") as (client, before):
            after = Listener()
            client.room_listener.moved = lambda: client.open(after)
            await ana.ask("next", table="crazy-eights")
            await until(lambda: after.updates and after.view.game)
            assert (client.game, client.seats, len(after.view.game.hand)) == (
                "crazy-eights",
                (2,),
                7,
            )
            assert all(hasattr(update.view, "variant") for update in before.updates)


async def test_a_ping_is_answered(clock):
    async with room_of(clock) as server:
        ana = await Friend.join(server, "Ana")
        await ana.send(type="ping")
        assert await ana.receive() == {"type": "pong"}


async def test_a_client_that_reads_only_scenes_need_not_be_sent_views(clock):
    async with room_of(clock) as server:
        bot = await Bot.connect(server)
        await bot.send(type="hello", protocol=2, code="CODE", scenes=True, views=False)
        await bot.receive()
        message = json.loads(await bot.socket.recv())
        assert (message["updates"], message["scene"]["title"]) == ([], "Showdown")
