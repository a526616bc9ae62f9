import subprocess
from dataclasses import replace

import pytest

from cardgames.engine.cards import NEW_DECK, Card, Rank
from cardgames.games.crazy_eights.rules import Position, Rules, start
from cardgames.table.messages import Player, Update
from cardgames.table.turns.table import view_of
from cardgames.ui.charts import figure
from tests.support.app import playing
from tests.support.terminal import CARDGAMES

# You hold 3C 9C 4D 8S KS 2H 7H, and the 7 of Diamonds is turned up.
CARDS = "3C AC 9C 2C 4D 4C 8S 5C KS 6C 2H JC 7H QC 7D KD"
GAME = ("crazy-eights", "--cards", CARDS, "--seed", 1)


async def test_arrows_and_enter_play_a_card_and_an_illegal_one_gives_the_reason():
    async with playing(*GAME) as game:
        await game.wait(0.2)
        inks = {ink for _, row in game.app.screen.felt._canvas.rows for ink in row}
        assert {"clubs on dim", "diamonds on face"} <= inks  # Only what can be played is white.
        await game.press("left", "enter")
        assert "The 9 of Clubs does not match. Play a Diamond, a 7 or an 8." in game.text
        await game.press("right", "enter")
        assert "You play the 4 of Diamonds." in game.text
        assert "Computer's turn" in game.text
        await game.wait(0.8)
        assert "Computer plays the 4 of Clubs." in game.text
        await game.wait(0.2)
        assert "6 cards" in game.text


@pytest.mark.parametrize(
    ("keys", "suit"),
    [("enter", "Clubs"), ("right enter", "Diamonds"), ("h", "Hearts"), ("d", "Diamonds")],
)
async def test_an_eight_asks_for_a_suit(keys, suit):
    async with playing(*GAME) as game:
        await game.press("up", "enter")
        assert "Name a suit" in game.text
        assert ("Esc takes it back" in game.text, "Grey cards" in game.text) == (True, False)
        await game.press("escape")
        assert "takes it back" not in game.text
        assert ("Name a suit" in game.text, game.screen) == (False, "SceneScreen")
        await game.press("enter", *keys.split())
        assert f"You play the 8 of Spades, naming {suit}." in game.text


async def test_a_win_is_written_large():
    async with playing("crazy-eights", "--seed", 1, "--delay-ms", 0) as game:
        while "Play again" not in game.footer:
            await game.press("enter" if "Enter" in game.footer else "d")
            await game.wait(1)
        assert all(line.strip() in game.text for line in figure("YOU WIN!", 1))


async def test_a_held_key_plays_one_turn_and_a_click_plays_a_card():
    async with playing(*GAME) as game:
        for _ in range(30):
            await game.press("d", read_at=game.clock.time)
            await game.wait(0.05)
        assert len(game.app.screen.view.game.hand) == 8
        await game.wait(1)
        await game.click("8")
        assert "Name a suit" in game.text


@pytest.mark.parametrize("size", [(80, 22), (80, 24), (140, 45)])
async def test_every_card_of_a_hand_of_50_can_be_seen_and_chosen(size):
    position = Position(
        Rules(), (NEW_DECK[:50], NEW_DECK[50:51]), (0, 0), (), NEW_DECK[51:], turn=1, to_shuffle=()
    )
    async with playing(*GAME, size=size) as game:
        screen, players = game.app.screen, (Player(1, "A"), Player(2, "B"))
        screen.show([Update(view_of(position, 1, Rules(), 2, players))])
        chosen = set()
        for _ in range(50):
            screen.action_move(1)
            chosen.add(screen.felt.cursor.card)
        await game.wait(0.2)
        assert chosen == set(NEW_DECK[:50])
        rows = [strip.text for strip in game.strips]
        for area, card in screen.felt._targets:
            x, y = area.offset + screen.felt.region.offset
            y += card is not screen.felt.cursor.card  # Only that one is lifted.
            assert rows[y][x + 1 :].startswith("10" if card.rank is Rank.TEN else card.code[0])
            assert card.suit.symbol in rows[y][x : x + 4] + rows[y + 1][x : x + 2]
            assert area.bottom <= screen.felt.size.height


@pytest.mark.parametrize("typed", ["8s\nd", "8S:D", "8♠ diamonds"])
def test_plain_mode(typed):
    command = [*CARDGAMES, *map(str, GAME), "--plain", "--delay-ms", "0"]
    said = subprocess.run(
        command, input=f"9c\nqh\n{typed}\n", capture_output=True, text=True
    ).stdout
    assert "Type a card to play it (4D, 8S, 7H), d to draw." in said
    assert "The 9 of Clubs does not match." in said
    assert "You have no Queen of Hearts to play." in said
    assert "You play the 8 of Spades, naming Diamonds." in said


async def test_the_rank_to_follow_is_whole_beside_the_largest_cards():
    async with playing("crazy-eights", "--cards", "QD", size=(80, 50)) as game:
        queen = Card.parse("QD")
        position = replace(start(Rules(), 2).deal(NEW_DECK)[0][1], discards=(queen,))
        position = replace(position, suit=queen.suit, hands=(NEW_DECK[:1], NEW_DECK[1:2]))
        game.app.screen.show([Update(view_of(position, 1, Rules(), 2, (Player(1, "A"),)))])
        await game.settle()
        assert "or any Queen" in game.text


async def test_a_hand_in_which_no_card_fits_is_all_grey_and_says_so():
    cards = "3C AC 9C 2C 4C 5C 6S 6C KS TC 2H JC 5H QC 7D"
    async with playing("crazy-eights", "--cards", cards) as game:
        await game.wait(0.2)
        inks = {ink for _, row in game.app.screen.felt._canvas.rows for ink in row}
        assert "clubs on dim" in inks and "clubs on face" not in inks
        assert "Your turn: no card fits" in game.text
