"""A solitaire by keys and the mouse, in the real app."""

import pytest
from msgspec.structs import replace as with_fields
from textual import events

from cardgames.engine.cards import NEW_DECK, parse_cards
from cardgames.games.solitaire.position import Position
from cardgames.ui.card_art import rank_and_suit
from tests.support.app import playing
from tests.support.cli import run_json
from tests.support.layouts import laid_out
from tests.support.solitaire import SORTED, Patience, set_date

KLONDIKE, FREECELL = ("klondike", "--seed", 3), ("freecell", "--seed", 1)
_LAST = ["8D", "9C", "9S", "KD"]
TWO_NINES = " ".join([*(card.code for card in NEW_DECK if card.code not in _LAST), *_LAST])
RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"


def moves(game):
    return [move for seat, move in game.app.screen.client._table._play.record.actions if seat == 1]


async def drag(game, *path):
    """Through these texts, or points."""
    spots = [game.find(at) if isinstance(at, str) else at for at in path]
    kinds = [events.MouseDown, *[events.MouseMove] * len(spots[1:]), events.MouseUp]
    for kind, (x, y) in zip(kinds, [*spots, spots[-1]], strict=True):
        game.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await game.settle()
    await game.wait(0.5)


async def test_a_usual_move_is_one_key_and_a_pile_that_has_none_says_so():
    async with playing(*KLONDIKE) as game:
        await game.press("1", "5", "space")
        assert moves(game) == ["AH:F", "8D:7", "draw"]
        await game.press("6")
        assert "The 10 of Spades has nowhere to go." in game.text


async def test_with_several_places_they_light_up_and_a_second_key_chooses():
    async with playing("freecell", "--cards", TWO_NINES) as game:
        await game.press("1")
        assert "Press 2 or 3" in game.text and "▸2◂" in game.text and "▸3◂" in game.text
        await game.press("escape")
        assert game.screen == "SolitaireScreen" and "◂" not in game.text
        await game.press("1", "1", "1", "3", "u", "1", "a")
        assert moves(game) == ["8D:3", "8D:C"]


async def test_arrows_and_enter_play_the_card_under_the_cursor_even_after_a_hint():
    async with playing(*KLONDIKE) as game:
        await game.press("c")
        await game.wait(0)
        await game.press(*["right"] * 5, "enter")
        assert moves(game) == ["8D:7"]


@pytest.mark.parametrize(("deal", "before", "lit"), [(KLONDIKE, "1", "7"), (FREECELL, "", "a")])
async def test_the_key_that_a_hint_lights_plays_it(deal, before, lit):
    async with playing(*deal) as game:
        await game.press(*before, "c")
        await game.wait(0)
        hinted = game.app.screen.view.answer.move
        assert f"▸{lit}◂" in game.text
        await game.press(lit)
        assert moves(game)[-1:] == [hinted]


async def test_a_game_that_is_carried_on_says_at_once_that_it_is_stuck(monkeypatch):
    async with playing(*FREECELL) as game:
        await game.press("1")
    monkeypatch.setattr("cardgames.games.solitaire.table.is_stuck", lambda layout: True)
    async with playing() as game:
        await game.press("c")
        assert "No useful move is left" in game.text


@pytest.mark.parametrize("deal", [("klondike", "--draw", 3), ("freecell",)])
async def test_hints_show_on_the_cards_and_enter_plays_them(deal):
    async with playing(*deal) as game:
        await game.press("c")
        await game.wait(0)
        assert "Hint: " in game.text and "◂" in game.text and "Play the hint" in game.footer
        hinted = game.app.screen.view.answer.move
        await game.press("enter", "enter")
        assert moves(game) == [hinted]


async def test_a_click_plays_a_card_or_draws_and_a_double_click_is_one():
    async with playing(*KLONDIKE) as game:
        await drag(game, "▐8♦")
        await game.press("u")
        await game.wait(1)
        for _ in range(2):
            await game.click("│╳╳╳╳╳│")
        assert moves(game) == ["8D:7", "draw", "draw"]
    async with playing(*FREECELL) as game:
        x, y = game.find("▐6♠")
        for _ in range(2):
            for kind in (events.MouseDown, events.MouseUp):
                game.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
                await game.settle()
        assert moves(game) == ["6S:C"]


async def test_a_drag_makes_any_move_or_says_why_not():
    async with playing(*KLONDIKE) as game:
        await drag(game, "▐8♦", "▐6♥")
        assert "does not go on the 6 of Hearts" in game.text
        await drag(game, "▐8♦", "│╳╳╳╳╳│")
        assert "No card goes back to the stock" in game.text
        await drag(game, "▐8♦", "▐6♥", "▐8♦")
        assert moves(game) == []
        await drag(game, "▐A♥", "│  ♣  │")
        await drag(game, "▐8♦", "▐9♣")
        assert moves(game) == ["AH:F", "8D:7"]


async def test_a_card_that_is_dragged_back_from_its_foundation_stays():
    async with playing("klondike", "--cards", "AH 3C 4C 5C 6C 7C 8C 2S") as game:
        await game.press("1")
        await game.wait(1)
        await drag(game, "▐A♥", "▐2♠")
        assert moves(game) == ["AH:F", "AH:2"]
        assert game.app.screen.view.game.columns[1][-1].code == "AH"


@pytest.mark.parametrize("size", [(80, 22), (200, 55)])
@pytest.mark.parametrize("deal", [KLONDIKE, FREECELL])
async def test_every_rank_of_the_longest_column_can_be_read(deal, size):
    under = "TC TD 2C 3C 4C 5C"
    if deal == KLONDIKE:
        layout, shown = laid_out(f"||||||{under} / {RUN}"), RUN
    else:
        layout, shown = laid_out(f"{under} {RUN}|||||||", cells=""), f"{under} {RUN}"
    async with playing(*deal, size=size) as game:
        screen = game.app.screen
        screen.view = with_fields(screen.view, game=Position(None, layout).view(1))
        screen.draw()
        await game.settle()
        assert [card for card in parse_cards(shown) if rank_and_suit(card) not in game.text] == []


@pytest.mark.parametrize("key", ["enter", "n", "q", "escape", "question_mark", "slash", "x", "u"])
async def test_any_key_ends_the_celebration_and_does_nothing_else_while_held(key):
    async with playing("freecell", "--cards", SORTED) as game:
        screen = game.app.screen
        await game.press("h", "h")
        await game.wait(0.8)
        assert screen.felt.cascade.in_the_air
        for _ in range(10):
            await game.press(key)
            await game.wait(0.1)
        assert not screen.felt.cascade.in_the_air
        assert game.app.screen is screen and screen.view.winners and game.app.return_code is None
        await game.wait(1)
        await game.press("enter")
        assert not screen.view.winners


async def test_without_motion_there_is_no_cascade(home):
    home.mkdir()
    (home / "settings.toml").write_text("motion = false\n")
    async with playing("freecell", "--cards", SORTED) as game:
        await game.press("h")
        assert "You win in 52 moves!" in game.text
        assert not game.app.screen.felt.cascade.in_the_air


async def test_a_new_deal_asks_first_only_if_it_would_lose_a_game(monkeypatch):
    set_date(monkeypatch, 1)
    Patience.at("klondike", deal="daily").ask("draw").leave()
    set_date(monkeypatch, 2)
    async with playing() as game:
        await game.press("c", "n")
        assert "count as lost" in game.text
        await game.press("y")
        assert "Tue 02 Mar" in game.text and "New deal" not in game.footer
    assert run_json("stats")["games"]["klondike"]["losses"] == 1
    async with playing() as game:
        await game.press("i", "h", "enter", "end")
        assert "The game is given up." in game.text


async def test_the_form_carries_on_and_says_so_and_the_clock_has_stood_still():
    async with playing() as game:
        await game.press("k", "enter", "n", "space")
        await game.wait(7)
        await game.press("escape")
        await game.wait(60)
        await game.press("k")
        assert "carries on any unfinished game" in game.text
        await game.press("enter")
        assert "23 left" in game.text and "0:07" in game.text and "Help" in game.footer


async def test_the_welcome_screen_leads_to_todays_deal_and_says_when_it_is_done(monkeypatch):
    set_date(monkeypatch, 1)
    Patience.at("klondike", deal="daily", draw=3).follow_hints().leave()
    async with playing(size=(80, 22)) as game:
        await game.sees("today's is done · streak 1")
        assert game.text.count("today's deal is waiting") == 1
        await game.press("y", "f")
        assert "FreeCell · Mon 01 Mar" in game.text


@pytest.mark.parametrize("away", ["help", "shell", "small"])
async def test_the_clock_stands_still_while_the_cards_cannot_be_seen(away):
    async with playing(*KLONDIKE) as game:
        await game.press("space")
        await game.wait(7)
        if away == "shell":
            await game.app.screen.interrupt(lambda: game.wait(60), urgent=True)
        else:
            await (game.press("question_mark") if away == "help" else game.resize(40, 10))
            await game.wait(60)
            await (game.press("escape") if away == "help" else game.resize(80, 24))
        await game.wait(2)
        assert " · 0:09" in game.text


@pytest.mark.parametrize(("delay", "gap"), [(0.25, 0.03), (0.5, 0.085), (0.66, 0.04)])
@pytest.mark.parametrize(("key", "made"), [("1", 1), ("space", 21)])
async def test_a_held_key_plays_one_card_but_goes_on_drawing(key, made, delay, gap):
    async with playing(*FREECELL if key == "1" else KLONDIKE) as game:
        for wait in [delay, *[gap] * 19, 1]:
            await game.press(key)
            await game.wait(wait)
        assert len(moves(game)) == made


@pytest.mark.parametrize("gap", [0.12, 0.2, 0.5])
async def test_taps_on_one_key_all_count_and_keep_their_order(gap):
    async with playing(*FREECELL, "--no-auto-home") as game:
        for _ in range(2):
            await game.press("1")
            await game.wait(gap)
        await game.press("1", "2")
        await game.wait(1)
        assert [move[:2] for move in moves(game)] == ["6S", "6D", "3S", "9C"]


async def test_daily_deals_left_unfinished_are_told_apart_by_their_dates(monkeypatch):
    for day in (1, 2):
        set_date(monkeypatch, day)
        async with playing("klondike", "--deal", "daily") as game:
            await game.press("space")
    async with playing() as game:
        await game.press("c")
        assert "Daily, Mon 01 Mar" in game.text and "Daily, Tue 02 Mar" in game.text
