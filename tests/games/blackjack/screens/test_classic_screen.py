import pytest

from tests.support.app import playing

# The computer goes from 14 to 19, so the round is the same whatever its stick point.
ROUND = ("blackjack", "--cards", "AC 9D 6H 5S 3C 5D")


async def test_a_round_card_by_card_then_another():
    async with playing(*ROUND) as game:
        await game.wait(1)
        assert all(text in game.text for text in ("soft 17", "Your turn", "a card face down"))
        assert "Diamonds" not in game.text
        assert "14" not in game.text
        await game.press("T")
        assert "You draw the 3 of Clubs, for soft 20." in game.text
        await game.press("s")
        await game.wait(0.79)
        assert "turns over" not in game.text
        await game.wait(0.01)
        assert "turns over the 9 of Diamonds, for 14" in game.text
        await game.wait(0.8)
        assert "Computer twists: the 5 of Diamonds, for 19." in game.text
        assert "You 0 ·" in game.text
        assert "You win" not in game.text
        await game.wait(0.4)
        assert all(
            text in game.text for text in ("stick point was", "You win!", "You 1 · Computer 0")
        )
        assert "Enter" not in game.footer and "Twist" not in game.footer
        await game.click("Play again (Enter)")
        assert "You win" not in game.text


@pytest.mark.parametrize(
    ("cards", "key", "told"),
    [
        ("TC 9D 9H TS", "s", "Tie."),
        ("TC TD 9H TS", "s", "Computer wins."),
        ("TC 2D 9H 3S KC", "h", "29 Bust"),
    ],
)
async def test_results(cards, key, told):
    async with playing("blackjack", "--delay-ms", 0, "--cards", cards) as game:
        await game.press(key)
        assert told in game.text


async def test_the_deal_number_shows_only_once_the_round_is_over():
    async with playing("blackjack", "--delay-ms", 0, "--seed", 42) as game:
        assert "deal 42" not in game.text
        await game.press("s")
        assert "deal 42" in game.text


async def test_space_hurries_the_dealer_and_other_keys_wait():
    async with playing(*ROUND) as game:
        await game.press("h")
        assert "Wait for the cards" in game.text
        await game.wait(0.7)
        await game.press("space", "d")
        assert "You cannot double at this table" in game.text
        await game.press("h", "s", "space")
        assert "You win" in game.text
        assert not game.clock.pending


async def test_a_held_enter_does_not_skip_the_result():
    async with playing("blackjack", "--cards", "TC TD 9H TS") as game:
        await game.press("space", "s")
        for gap in [1.0, 0.6, *[0.04] * 20]:
            await game.wait(gap)
            await game.press("enter")
        assert "Computer wins" in game.text
        await game.wait(0.7)
        await game.press("enter")
        assert "Computer wins" not in game.text


async def test_an_11_card_hand_is_whole_at_80x24():
    cards = "AC KD AD QH AH AS 2C 2D 2H 2S 3C 3D 3H"
    async with playing("blackjack", "--delay-ms", 0, "--cards", cards) as game:
        await game.press(*"h" * 9)
        corners = [line.replace("▐", " ").split() for line in game.text.splitlines()]
        assert list("AAAA2222333") in corners
        assert list("♣♦♥♠♣♦♥♠♣♦♥") in corners


async def test_quit_asks_only_while_a_round_would_be_lost():
    async with playing(*ROUND, "--delay-ms", 0) as game:
        await game.press("Q", "q")
        assert "This round will be kept" in game.text
        await game.press("escape", "s", "q")
        assert game.app.return_code == 0


async def test_leaving_in_mid_deal_stops_the_dealer():
    async with playing(*ROUND) as game:
        await game.press("escape", "enter")
        assert (game.screen, game.clock.pending) == ("WelcomeScreen", [])


async def test_the_mouse_presses_buttons_but_not_disabled_ones():
    async with playing("blackjack", "--cards", "TC TD 9H TS", "--delay-ms", 0) as game:
        await game.click("Stick (s)")
        before = game.text
        assert "Computer wins" in before
        await game.click("Twist (h)")
        assert game.text == before
