"""What the Blackjack felt shows: seats, chips, insurance, and a new bet."""

import pytest

from cardgames.engine.money import CHIP
from cardgames.games.blackjack.coach.advisor import chart_for
from cardgames.games.blackjack.stacks import stacks_of
from tests.support.app import playing
from tests.support.home import new_user

CASINO = ("blackjack", "--table", "casino", "--delay-ms", 0)


def rows(game):
    return ["".join(row) for row, _ in game.app.screen.felt._canvas.rows]


def rows_with(game, text):
    return [y for y, row in enumerate(rows(game)) for _ in range(row.count(text))]


def test_an_amount_is_the_fewest_chips_and_no_stack_is_too_tall():
    stacks = stacks_of(1636 * CHIP + CHIP // 2, 4)
    faces = [[face for face, _ in stack] for stack in stacks]
    assert faces == [["(1K)", "(500)", "(100)", "(25)"], ["(5)", "(5)", "(1)"]]
    assert len({ink for stack in stacks for _, ink in stack}) == 6


@pytest.mark.parametrize(("cards", "left"), [("TC TD TH 9S", 2), ("TC TD 8H 9S", 0)])
async def test_chips_slide_from_or_to_the_dealer_within_a_fifth_of_a_second(cards, left):
    async with playing(*CASINO, "--bet", 25, "--cards", cards) as game:
        await game.press("enter")
        (spot,) = rows_with(game, "(25)")
        await game.press("s")
        await game.wait(0.08)
        assert min(rows_with(game, "(25)")) < spot
        await game.wait(0.12)
        assert (rows_with(game, "(25)"), game.clock.pending) == ([spot] * left, [])


async def test_with_no_motion_winnings_are_there_at_once():
    new_user().change({"motion": False})
    async with playing(*CASINO, "--bet", 25, "--cards", "TC TD TH 9S") as game:
        await game.press("enter", "s")
        assert (len(rows_with(game, "(25) (25)")), game.clock.pending) == (1, [])


@pytest.mark.parametrize(("hole", "shown"), [("KD", "Insurance +10"), ("5D", "Insurance -5")])
async def test_the_result_of_insurance_is_on_the_felt(hole, shown):
    async with playing(*CASINO, "--cards", f"8C {hole} 9H AS") as game:
        await game.press("enter", "y")
        await game.wait(0.2)
        assert rows_with(game, shown)


@pytest.mark.parametrize("size", [(80, 22), (80, 24), (120, 36), (200, 55)])
async def test_six_seats_sit_in_an_arc_and_only_the_one_to_move_has_arrows(size):
    async with playing(*CASINO, "--others", 5, "--seed", 3, size=size) as game:
        chart_for(game.app.screen.view.rules).result()  # The others wait for it to play.
        await game.press("enter")
        ada, cy, dee, you = (rows_with(game, f" {n} ")[0] for n in ("Ada", "Cy", "Dee", "You"))
        assert ada == you < cy == dee < len(rows(game)) - 1
        assert rows_with(game, "▶") == rows_with(game, "▶ You") == [you]


async def test_the_split_hand_in_play_shows_every_card_at_a_full_table():
    cards = "TC TC TC TC TC 8C 6D 9D 9D 9D 9D 9D 8D TH 8H 8S 2C 2D 3C 2H"
    async with playing(*CASINO, "--others", 5, "--cards", cards) as game:
        chart_for(game.app.screen.view.rules).result()
        await game.press("enter", *"ppphhh")
        assert all(rows_with(game, card) for card in ("8♣", "2♣", "2♦", "3♣", "2♥", "8♦"))
