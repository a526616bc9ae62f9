"""Actions that ask for a choice that is not a card, and has no key."""

from unittest.mock import AsyncMock, Mock

import pytest

from cardgames.engine.cards import parse_cards
from cardgames.engine.errors import BadValue
from cardgames.games import GAMES
from cardgames.games.crazy_eights.game import CrazyEights
from cardgames.games.hearts.game import Hearts
from cardgames.plain.console import Line
from cardgames.plain.table import PlainTable, choose, move_among, understand, ways_to_choose
from cardgames.storage.local import local_client
from cardgames.table.options import Choices
from cardgames.table.scene import Action, Choice
from tests.support.app import playing
from tests.support.home import new_user

RANKS = (Choice("10", "", "ten"), Choice("1", "", "one"), Choice("King", "", "draw"))
ASK = Action("Ask Ann", "2", "ten", (1,), choices=RANKS)


@pytest.fixture
def asking(monkeypatch):
    """Crazy Eights, with nothing to do but ask one of three others for a rank."""
    lay_out = CrazyEights.lay_out

    def with_questions(game, scene, reader, events):
        lay_out(scene, reader, events)
        scene.actions = [
            reader.action(f"Ask Computer {seat}", str(seat), "ten", True, choices=RANKS)
            for seat in (2, 3, 4)
        ]

    monkeypatch.setattr(CrazyEights, "lay_out", with_questions)
    return playing("crazy-eights", "--seed", 1)


def test_plain_mode_names_the_choices():
    assert ways_to_choose(ASK) == "Type 10, 1, King."


def test_an_empty_line_chooses_nothing():
    with pytest.raises(BadValue):
        choose("", ASK)


def test_a_whole_label_comes_before_the_start_of_another():
    assert [choose(typed, ASK).move for typed in ("1", "10", "k")] == ["one", "ten", "draw"]


def test_a_choice_may_follow_its_key_on_one_line():
    assert understand("2 king", [ASK], {}).move == "draw"


@pytest.mark.parametrize(
    ("typed", "move"),
    [("3C+3S", "3C+3S"), ("3s 3♣", "3C+3S"), ("10h+9h", "TH+9H"), ("3C+3C", None), ("", None)],
)
def test_a_legal_move_is_known_however_it_is_typed(typed, move):
    assert move_among(typed, ["3C", "3C+3S", "9H+TH", "TH+9H"]) == move


async def test_plain_mode_takes_a_legal_move_that_no_action_names(monkeypatch, clock):
    monkeypatch.setattr(Hearts, "lay_out", lambda *_: None)
    user, said = new_user(), []
    choices = Choices({"cards": parse_cards("3C 2D 2H 2S 3S 4D 4H 4S 3H")})
    client = local_client(user, clock, GAMES["hearts"].tables[0], choices)
    console = Mock(is_live=True, clock=clock, say=lambda *lines: said.extend(lines))
    console.read = AsyncMock(side_effect=[Line("3C+3S+3H", 0), Line("b", 0)])
    await PlainTable(console, user, client, choices).play()
    assert "You pass the 3 of Clubs, 3 of Spades and 3 of Hearts." in said


async def test_a_choice_can_be_clicked(asking):
    async with asking as game:
        await game.press("2")
        await game.click("King")
        assert "You draw the" in game.text


async def test_enter_names_the_key_to_press_and_keeps_a_names_capital(asking):
    async with asking as game:
        await game.press("enter")
        assert "Press 2 to ask Computer 2." in game.text
        assert "No card can be played" not in game.text


async def test_a_crowded_footer_keeps_the_actions(asking):
    async with asking as game:
        assert all(f"{seat} Ask" in game.footer for seat in (2, 3, 4))
        assert "? Help" in game.footer
