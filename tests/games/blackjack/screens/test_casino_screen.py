import pytest

from tests.support.app import playing

NOW = ("blackjack", "--table", "casino", "--delay-ms", 0)


async def test_raise_lower_type_and_repeat_a_bet():
    async with playing(*NOW, "--cards", "TC TD TH 9S TC TD 8H 9S") as game:
        await game.press("up", "up", "down")
        assert "Your bet: 15" in game.text
        await game.press("4", "9", "backspace", "0", "enter")
        assert all(text in game.text for text in ("bet 40", "Bankroll 960"))
        await game.press("s")
        assert all(text in game.text for text in ("You win 40 · Your bet: 40", "20 Win +40"))
        await game.press("enter", "s")
        assert all(text in game.text for text in ("Dealer must stand on 19", "Bankroll 1,000"))


@pytest.mark.parametrize(
    ("keys", "reason"),
    [("0", "more than zero"), ("minus 5", "more than zero"), ("2 full_stop 5", "whole chips"),
     ("6 0", "you have 50"), ("comma", "not a number")],
)  # fmt: skip
async def test_a_bad_bet_is_refused_with_its_reason(keys, reason):
    async with playing(*NOW, "--bankroll", 50) as game:
        await game.press(*keys.split(), "enter")
        assert all(text in game.text for text in (reason, "Your bet: 10", "312 left"))


async def test_only_legal_moves_are_offered():
    async with playing(*NOW, "--cards", "8C 5D 8H AS 2C") as game:
        await game.press("enter")
        assert "Insure (y)" in game.text
        assert "Hit" not in game.text
        await game.press("n")
        assert all(
            move in game.text for move in ("Hit", "Stand", "Double", "Split", "Surrender", "Quit")
        )
        await game.press("h", "p")
        assert "Split (p)" not in game.text
        assert "only on your first two cards" in game.text


async def test_a_broke_player_is_offered_a_fresh_bankroll():
    async with playing(*NOW, "--bankroll", 10, "--cards", "5C TD 6H 9S") as game:
        await game.press("enter", "d")
        assert "costs 10 and you have 0" in game.text
        await game.press("s")
        assert "Out of chips" in game.text
        await game.press("enter")
        assert "Bankroll 10" in game.text


async def test_a_hammered_key_does_not_play_the_next_hand():
    async with playing("blackjack", "--table", "casino", "--cards", "8C 5D 8H 6S TC TD 3C") as game:
        await game.press("enter", "space", "p", "space")
        for _ in range(20):
            await game.press("h")
            await game.wait(0.1)
        assert [hand.total for hand in game.app.screen.view.round.hands] == [28, 11]


async def test_the_cut_card_the_shuffle_and_the_deal_number():
    async with playing(*NOW, "--decks", 1, "--penetration", 5, "--seed", 19) as game:
        await game.press("enter")
        assert "Cut card is out" in game.text
        assert "deal 19" not in game.text
        await game.press("s")
        assert all(text in game.text for text in ("Dealer shuffles", "52 left", "deal 19"))


async def test_the_felt_and_the_rules_page_describe_the_chosen_house():
    async with playing(size=(100, 45)) as game:
        await game.press("b", "c", "left")
        assert "Single deck 6:5" in game.text
        await game.press("down", "right")
        assert "Custom" in game.text
        await game.press("enter")
        assert all(text in game.text for text in ("pays 6:5", "hits soft 17", "104 left"))
        await game.press("question_mark")
        assert all(text in game.text for text in ("2 decks", "There is no surrender"))


@pytest.mark.parametrize(("keys", "gap"), [("enter", 0.2), ("h enter", 0.1), ("space enter", 0.1)])
async def test_hammering_never_skips_a_loss_or_bets_again(keys, gap):
    async with playing("blackjack", "--table", "casino", "--cards", "TC AH 6D KS") as game:
        await game.press("enter")
        for key in keys.split() * 25:
            await game.wait(gap)
            await game.press(key)
        assert all(text in game.text for text in ("You lose 10 ·", "Bankroll 990", "21 blackjack"))


async def test_a_held_enter_does_not_bet_the_fresh_bankroll():
    async with playing(*NOW, "--bankroll", 10, "--cards", "TC AH 6D KS") as game:
        await game.press(*["enter"] * 4)
        assert all(text in game.text for text in ("Bankroll 10", "308 left"))


async def test_the_offered_bet_is_one_that_the_bankroll_covers():
    async with playing(*NOW, "--bankroll", 15, "--cards", "TC AH 6D KS") as game:
        await game.press("enter")
        assert "Your bet: 5" in game.text
