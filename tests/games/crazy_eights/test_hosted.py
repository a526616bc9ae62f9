import json
from functools import partial

from cardgames.games import GAMES
from cardgames.net.server.store import Store
from cardgames.table.deals import Deals
from cardgames.table.messages import Request
from cardgames.table.options import Choices
from tests.support.net import Bot, serving, until

# Seat 1 holds clubs and seat 2 diamonds. The 2 of Hearts is turned up, above the King and Queen.
CARDS = "2C 2D 3C 3D 4C 4D 5C 5D 6C 6D 7C 7D 9C 9D 2H KS QS"


def hosting(clock, seats=2, first_to=0, **more):
    game = GAMES["crazy-eights"].game
    setup = game.setup("crazy-eights", Choices({"seats": seats, "first_to": first_to}), True)
    return serving(clock, CARDS, make_table=partial(game.new_table, setup), **more)


async def seated(server, *names, **fields):
    bots = [await Bot.hello(server, name, **fields) for name in names]
    for bot in bots:
        await bot.sync()
    return bots


async def test_each_seat_sees_only_its_own_hand(clock):
    async with hosting(clock) as server:
        (watcher,) = await seated(server, "", watch=True, scenes=True)
        ana, bo = await seated(server, "Ana", "Bo", scenes=True)
        assert await ana.move("draw") is None
        for bot in (watcher, bo):
            await bot.sync()
        heard = [" ".join(bot.frames[1:]) for bot in (ana, bo, watcher)]
        for secret, knows in (('"9C"', 0), ('"KS"', 0), ("King of Spades", 0), ('"9D"', 1)):
            assert [secret in frames for frames in heard] == [n == knows for n in range(3)]
        assert not any('"QS"' in frames for frames in heard)
        assert (bo.view["game"]["held"], bo.view["deal"]) == ([8, 7], None)
        assert "do not hold" in await bo.move("2C")
        assert "not a move" in await bo.move("cheat")


async def test_a_turn_that_times_out_is_played_by_the_computer(clock):
    async with hosting(clock) as server:
        ana, _ = await seated(server, "Ana", "Bo")
        assert ana.view["seconds"] == 30
        clock.advance(30)
        await ana.sync()
        assert (ana.view["game"]["held"], ana.view["turn"], ana.view["seconds"]) == ([6, 7], 2, 30)


async def test_the_computer_plays_for_someone_who_leaves_until_they_come_back(clock):
    async with hosting(clock) as server:
        ana, bo = await seated(server, "Ana", "Bo")
        await ana.send(type="leave")
        await until(lambda: len(server.first.guests) == 1)
        clock.advance(0.8)
        await bo.sync()
        assert (bo.view["game"]["top"], bo.view["turn"]) == ("2C", 2)
        (ana,) = await seated(server, "Ana", token=ana.answer["token"])
        await bo.move("2D")
        clock.advance(5)
        await ana.sync()
        assert (ana.view["turn"], len(ana.view["game"]["hand"])) == (1, 6)


async def test_the_computer_fills_empty_seats_and_gives_way_between_games(clock):
    async with hosting(clock, seats=3, is_open=True) as server:
        (ana,) = await seated(server, "Ana", new=True)
        table, code = server.rooms[ana.answer["code"]].table, ana.answer["code"]
        await ana.move("ready")
        assert [p["name"] for p in ana.view["players"]] == ["Ana", "Kite", "Wren"]
        clock.advance(1000)
        assert (table.update().view.turn, table.update().view.seconds) == (1, None)
        (bo,) = await seated(server, "Bo", code=code)
        assert [p["name"] for p in bo.view["players"]] == ["Ana", "Kite", "Wren"]
        while not (view := table.update(1).view).winner:
            if view.turn == 1:
                table.request(1, Request(view.game.moves[0], table.state))
            clock.advance(1)
        await ana.move("ready")
        clock.advance(30)  # The game does not wait for ever for Bo to be ready.
        await bo.sync()
        assert [p["name"] for p in bo.view["players"]] == ["Ana", "Bo", "Wren"]
        assert not bo.view["waiting"]


async def test_a_hand_survives_a_restart(clock, tmp_path):
    async with hosting(clock, first_to=100, store=Store(tmp_path)) as server:
        ana, bo = await seated(server, "Ana", "Bo")
        await ana.move("draw")
        await bo.sync()
    async with serving(clock, store=Store(tmp_path)) as server:
        (back,) = await seated(server, "Bo", token=bo.answer["token"])
        assert (back.view["game"], back.view["rules"]) == (bo.view["game"], {"first_to": 100})
        assert await back.move("draw") is None
        assert "QS" in back.view["game"]["hand"]


async def test_a_newcomer_in_the_winners_seat_gets_neither_the_win_nor_the_points(clock):
    def scene(bot):
        return next(m["scene"] for m in map(json.loads, reversed(bot.frames)) if "scene" in m)

    async with hosting(clock, first_to=1) as server:
        ana, bo = await seated(server, "Ana", "Bo", scenes=True)
        while not server.first.table.update().view.winner:
            await ana.move("draw")
            await bo.sync()
            await bo.move(bo.view["game"]["moves"][0])
        await ana.sync()
        assert scene(ana)["status"]["text"] == "Bo wins the game!"
        await bo.send(type="leave")
        await until(lambda: len(server.first.guests) == 1)
        await ana.sync()
        assert scene(ana)["status"]["text"] == "Bo wins the game!"
        (cy,) = await seated(server, "Cy", scenes=True)
        await ana.sync()
        for bot in (ana, cy):
            assert scene(bot)["status"]["text"] == "Bo wins the game!"
            assert [seat["score"] for seat in scene(bot)["seats"]] == ["0 points"] * 2


def test_a_view_that_release_1_1_0_stored_has_its_scores(clock):
    """It had them only in its `game`."""
    game = GAMES["crazy-eights"].game
    setup = game.setup("crazy-eights", Choices({"seats": 2, "first_to": 50}), True)
    table = game.new_table(setup, Deals(1), clock)
    for name in ("Ana", "Bo"):
        table.sit(name)
    stored = json.loads(game.formats.update.write(table.update(1)))
    del stored["view"]["scores"]
    stored["view"]["game"]["scores"] = [7, 0]
    scene = game.scene([game.formats.update.read(json.dumps(stored))], (1,))
    assert [seat.score for seat in scene.seats] == ["7 points", "0 points"]
