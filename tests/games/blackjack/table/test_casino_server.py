from tests.support.app import playing
from tests.support.net import CASINO, Bot, serving


def chips(bot):
    return [player["chips"] // 100 for player in bot.view["players"]]


async def test_the_same_bet_sent_twice_is_staked_once(clock):
    async with serving(clock, "AC 5C 5D KH 6C 9D", CASINO) as server:
        ana, bo = await Bot.hello(server, "Ana"), await Bot.hello(server, "Bo")
        assert await ana.move("bet", amount=1000) is None
        assert "already down" in await ana.move("bet", amount=1000)
        await bo.sync()
        for _ in range(2):
            await bo.send(type="move", move="bet", amount=1000, state=bo.view["state"])
        assert len(await bo.sync()) == 1
        assert [purse["chips"] for purse in bo.view["round"]["purses"]] == [99_000, 99_000]


async def test_seats_insure_in_turn_and_the_timers_move_things_on(clock):
    async with serving(clock, "TC TD KH 9C 9D AS", CASINO) as server:
        ana, bo, cy = [await Bot.hello(server, name) for name in ("Ana", "Bo", "Cy")]
        for bot in (ana, bo):
            await bot.move("bet", amount=1000)
        clock.advance(30)
        assert "Wait for this round" in await cy.move("bet", amount=1000)
        assert await ana.move("insure") is None
        clock.advance(30)
        await cy.sync()
        assert chips(cy) == [1000, 990, 1000]
        assert "fresh bankroll is only" in await bo.move("rebuy")


async def test_six_seats_with_splits_fit_at_80x24(clock):
    cards = "8C 8D 2H 3H 4H 5H 9S 8H 8S 2S 3S 4S 5S 6D 8C 8C TC TD TH TS 8D 9C 9D 9H"
    async with serving(clock, cards, CASINO) as server:
        bots = [await Bot.hello(server, f"Player {n}") for n in range(1, 7)]
        for bot in bots:
            await bot.move("bet", amount=1000)
        for move in ("split", "split", "split", "stand", "stand", "stand", "stand"):
            assert await bots[0].move(move) is None
        assert await bots[1].move("split") is None
        async with playing(
            "join", server.address(server.first), "--name", "Player", "--watch"
        ) as game:
            await game.sees("Player 2's turn")
            felt = game.text.replace("▐", "")
            assert (felt.count("8♣ 10"), felt.count("990")) == (3, 4), felt
            assert "▸ 16" in felt


async def test_a_new_bet_sweeps_its_seats_last_hand_off_the_felt(clock):
    async with serving(clock, "TC 9C TD TH 9H 7S", CASINO) as server:
        ana, bo = [await Bot.hello(server, name) for name in ("Ana", "Bo")]
        for move, extra in (("bet", {"amount": 1000}), ("stand", {})):
            for bot in (ana, bo):
                assert await bot.move(move, **extra) is None
        async with playing("join", server.address(server.first), "--name", "Cy", "--watch") as game:
            await game.sees("20 Win +10")
            await ana.move("bet", amount=2500)
            await game.sees("(25)")
            assert ("20 Win" in game.text, "18 Win" in game.text) == (False, True)
