"""A snap key that is already going when a match comes."""

import pytest

from cardgames.engine.cards import parse_cards
from tests.games.slap.test_modes import ONLINE
from tests.support.app import playing
from tests.support.cli import run_json
from tests.support.net import Bot, serving

LET_GO = "Let go for a moment"


async def repeat(game, key, gap, seconds):
    for _ in range(round(seconds / gap)):
        await game.press(key)
        await game.wait(gap)


@pytest.mark.parametrize("gap", [0.03, 0.15, 0.66], ids=["held", "hammered", "first-repeat"])
async def test_it_loses_to_the_computer_and_sets_no_best(gap):
    async with playing("snap", "--cards", "7C 7D", "--first-to", 1, "--reaction-ms", 900) as game:
        await game.press("space")
        await repeat(game, "s", gap, 1.4)
        await game.press("s")
        assert LET_GO in game.text
        await repeat(game, "s", gap, 1.4)
        assert "Computer snapped in 900 ms and took 2 cards" in game.text
        assert "You snapped" not in game.text
    assert run_json("stats")["reactions"]["count"] == 0


async def test_it_is_no_better_at_a_sandwich():
    async with playing("snap", "--two-players", "--sandwiches", "--cards", "8C QD 8H") as game:
        await game.press("s", "a")
        for key in "ka":
            await game.wait(0.2)
            await game.press(key)
        await game.press("s")
        assert all(text in game.text for text in (LET_GO, "Pile: 3 cards"))


async def test_it_is_still_a_false_snap_at_any_other_card():
    async with playing("snap", "--cards", "7C 8D") as game:
        await game.press("space")
        await repeat(game, "s", 0.15, 1.2)
        assert "False snap!" in game.text


@pytest.mark.parametrize(("held", "honest", "winner"), [("s", "l", "Friend"), ("l", "s", "Ana")])
async def test_at_one_keyboard_it_neither_wins_nor_holds_up_the_other(held, honest, winner):
    async with playing("--player", "Ana", "snap", "--two-players", "--cards", "7C 7D") as game:
        await game.press("a", "k")
        await repeat(game, held, 0.05, 0.5)
        await game.press(honest)
        await game.wait(0.002)
        assert f"{winner} snapped in 300 ms and took 2 cards" in game.text


async def test_in_the_drill_it_counts_once_it_has_been_let_go(monkeypatch):
    cards = parse_cards("7C 7D 2H 9S")
    monkeypatch.setattr("cardgames.games.slap.drill.lead_up_to_a_match", lambda *_: cards)
    async with playing("snap", "--drill") as game:
        await game.wait(2)  # The match comes at 2.4 s.
        await repeat(game, "s", 0.1, 0.6)
        assert all(text in game.text for text in (LET_GO, "0 of 20"))
        await game.wait(0.7)
        await game.press("s")
        assert all(text in game.text for text in ("900 ms", "1 of 20"))


async def test_online_it_is_never_sent(clock):
    async with serving(clock, "7C 7D", make_table=ONLINE) as server:
        ana = await Bot.hello(server, "Ana")
        async with playing(
            "join", server.address(server.first), "--name", "Player", clock=clock
        ) as game:
            await game.sees("ping ")
            await ana.move("place")
            await game.sees("Your turn")
            await game.wait(0.2)
            await game.press("s", "space")
            await game.sees("Pile: 2 cards")
            await repeat(game, "s", 0.1, 0.4)
            assert LET_GO in game.text
            await ana.move("snap", card=2, ms=400)
            await game.wait(0.5)
            await game.sees("Ana snapped in 400 ms and took")
    assert run_json("stats")["reactions"]["count"] == 0


async def test_honest_snaps_at_two_matches_in_quick_succession_both_count():
    async with playing("snap", "--cards", "7C 7D 2H 2S", "--delay-ms", 0) as game:
        for ms in (250, 240):
            await game.press("space")
            await game.wait(0.2 + ms / 1000)
            await game.press("s")
            assert f"You snapped in {ms} ms and took 2 cards" in game.text


async def test_pressing_twice_at_a_match_keeps_the_first_time():
    async with playing("snap", "--two-players", "--cards", "7C 7D", "--head-start-ms", 300) as game:
        await game.press("a", "k")
        await game.wait(0.5)
        await repeat(game, "l", 0.1, 0.2)
        assert LET_GO not in game.text
        await game.wait(0.2)
        assert "Friend snapped in 300 ms" in game.text
