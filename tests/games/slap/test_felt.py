"""What the table shows: the cards, each moment, and the end of a game."""

from functools import partial

import pytest

from cardgames.engine.cards import Card, Rank, Suit
from cardgames.games.slap.entry import SPEED
from cardgames.games.slap.matches import SlapRules
from cardgames.games.slap.table import SlapTable
from cardgames.games.slap.view import SlapSetup
from cardgames.ui.canvas import Canvas
from cardgames.ui.card_art import BOLD_SIZES, draw_bold_card
from cardgames.ui.charts import figure
from tests.support.app import playing
from tests.support.home import new_user
from tests.support.net import Bot, serving

SLOW = ("--reaction-ms", 790)
ONLINE = partial(SlapTable, SlapSetup(SlapRules(first_to=1), online=True, turn_seconds=30))


def shows(game, word, scale=1):
    return all(line.strip() in game.text for line in figure(word, scale))


def felt(game):
    return "\n".join("".join(row) for row, _ in game.app.screen.felt._canvas.rows)


def paper(game, text):
    return game.style_of(text).bgcolor.name


async def second_card(game, then):
    await game.press("space")
    await game.wait(0.8 + then)


async def play_for_a_pile(game, snap_after):
    """With no time given, the computer is left to win."""
    table = game.app.screen
    while table.view.in_play:
        if table.view.rules.is_match(table.view.game.top) and snap_after:
            await game.wait(snap_after)
            await game.press("s")
        elif table.view.game.turn == 1:
            await game.press("space")
        if table.view.in_play and game.clock.ring_next():
            await game.settle()


@pytest.mark.parametrize("size", BOLD_SIZES)
def test_every_rank_has_a_large_figure_of_its_own(size):
    faces = set()
    for rank in Rank:
        canvas = Canvas(*size)
        draw_bold_card(canvas, 0, 0, size, Card(rank, Suit.CLUBS))
        faces.add(tuple("".join(row) for row, _ in canvas.rows[1:-1]))
    assert len(faces) == 13
    assert {sum("█" in row for row in face) for face in faces} == {10 if size.height > 9 else 5}


@pytest.mark.parametrize(("size", "scale"), [((80, 22), 2), ((80, 24), 2), ((140, 45), 4)])
async def test_ranks_grow_with_the_terminal(size, scale):
    async with playing("snap", "--cards", "TC QD", size=size) as game:
        await second_card(game, 0)
        assert (shows(game, "10", scale), shows(game, "Q", scale)) == (True, True)


async def test_a_match_differs_from_no_match_only_in_the_top_card():
    seen = []
    for cards in ("7C 7D", "7C 8D"):
        async with playing("snap", "--cards", cards, *SLOW) as game:
            await second_card(game, 0)
            rows = game.app.screen.felt._canvas.rows
            cells = [cell for row in rows for cell in zip(*row, strict=True)]
            seen.append(([cell for cell in cells if cell[1] != "diamonds"], game.footer))
    assert seen[0] == seen[1]


async def test_a_snap_shows_the_match_and_every_time_in_the_winners_colour_until_the_next_card():
    async with playing("snap", "--cards", "7C 7D 2H", *SLOW) as game:
        await second_card(game, 0.412)
        await game.press("s")
        await game.wait(1)
        assert shows(game, "SNAP!")
        assert all(text in felt(game) for text in ("7♣", "7♦", "412 ms", "790 ms"))
        assert (
            paper(game, "You take 2 cards") == paper(game, " You  ") != paper(game, " Computer  ")
        )
        await game.press("space")
        assert (shows(game, "SNAP!"), "7♣" in game.text, "2♥" in game.text) == (False, False, True)


async def test_a_false_snap_is_red_and_says_oops():
    async with playing("snap", "--cards", "7C 8D") as game:
        await second_card(game, 0.1)
        await game.press("s")
        assert (shows(game, "OOPS"), shows(game, "SNAP!")) == (True, False)
        assert paper(game, "No match! Computer takes 2 cards") == "#a3202a"


async def test_banners_come_no_more_than_three_times_a_second():
    async with playing("slapjack", "--cards", "JC 2D JH 3D JS", *SLOW) as game:
        banners = []
        for _ in range(3):
            await game.press("space")
            await game.wait(0.2)
            await game.press("s")
            assert "You take 1 card" in game.text
            banners.append(shows(game, "SLAP!"))
        assert banners == [True, False, True]


async def test_letters_only_and_no_motion_are_obeyed_to_the_end():
    new_user().change({"card_style": "letters", "motion": False})
    async with playing("slapjack", "--cards", "JC 2D JH", "--first-to", 2, *SLOW) as game:
        for words in ("S L A P !", "You win the game!"):
            await game.press("space")
            await game.wait(0.4)
            await game.press("s")
            assert (words in game.text, game.text.isascii(), game.clock.pending) == (True, True, [])


async def test_four_seats_show_a_debt_a_burn_and_who_is_barred():
    async with playing("ratscrew", "--seats", 4, "--cards", "KC 2D 3H 4S") as game:
        await second_card(game, 0.1)
        await game.press("s")
        wanted = ("Lark", "2 more to pay", "owes 2", "1 burnt", "cannot snap", "K♣", "2♦")
        assert [text for text in wanted if text not in felt(game)] == []


async def test_a_seat_that_both_owes_and_is_barred_says_so_in_full():
    async with playing("ratscrew", "--two-players", "--cards", "KC 2D") as game:
        for key in "akl":
            await game.wait(0.3)
            await game.press(key)
        assert "owes 2, cannot snap" in felt(game)


@pytest.mark.parametrize(
    ("cards", "wanted"),
    [
        ("7C 7D", ["SNAP! 7♣ 7♦ You win the game!", "0 piles last 790, best 790, median 790 ms"]),
        ("7C 8D", ["OOPS 7♣ 8♦ Computer wins the game!"]),
    ],
)
async def test_the_end_screen_shows_the_snap_that_ended_the_game(cards, wanted):
    async with playing("snap", "--cards", cards, "--first-to", 1, *SLOW) as game:
        await second_card(game, 0.412)
        assert "Piles 0 of 1" in felt(game)
        await game.press("s")
        await game.wait(1)
        assert [text for text in wanted if text not in " ".join(felt(game).split())] == []


async def test_a_last_snap_too_soon_for_a_banner_is_on_the_end_screen_too():
    async with playing("slapjack", "--cards", "JC 2D JH", "--first-to", 2, *SLOW) as game:
        for _ in range(2):
            await game.press("space")
            await game.wait(0.2)
            await game.press("s")
        assert "SLAP! J♥ You win the game!" in " ".join(felt(game).split())


async def test_a_leaver_keeps_their_name_and_their_cards_are_not_called_burnt(clock):
    table = partial(SlapTable, SlapSetup(SlapRules(seats=3), online=True))
    async with serving(clock, "7C 7D", make_table=table) as server:
        ana, cy = [await Bot.hello(server, name, protocol=2) for name in ("Ana", "Cy")]
        address = server.address(server.first)
        async with playing("join", address, "--name", "Bo", clock=clock) as game:
            await game.sees("Ana's turn")
            await cy.send(type="leave")
            await game.sees("17 under")
            assert ("Cy" in felt(game), "Seat 2" in felt(game)) == (True, False)
            await ana.move("place")
            await ana.send(type="leave")
            await game.sees("You win the game")
            await Bot.hello(server, "Di", protocol=2)
            await game.sees("Di sits down")
            assert [name in felt(game) for name in ("Ana", "Cy", "Di")] == [True, True, False]


async def test_beggar_my_neighbour_has_no_snap_key():
    async with playing("ratscrew", "--slaps", "none") as game:
        assert ("Place (Space)" in game.text, "Snap" in game.text) == (True, False)
        await game.press("s")
        assert "no snapping" in game.text


async def test_enter_skips_to_the_result_once_the_person_is_out_and_held_goes_no_further():
    async with playing("slapjack", "--seats", 4, "--seed", 1, "--delay-ms", 0) as game:
        table = game.app.screen
        while not table.view.people_are_out:
            if table.view.game.turn == 1:
                await game.press("space")
            game.clock.ring_next()
            await game.settle()
        assert (" out " in felt(game), "Skip to the result" in game.text) == (True, True)
        await game.press("enter", "enter")
        assert "wins the game!" in felt(game)
        await game.wait(1)
        await game.press("enter")
        assert table.view.in_play


async def test_the_end_screen_has_the_figures_and_a_best_only_when_it_is_new():
    async with playing("slapjack", "--first-to", 2, "--reaction-ms", 5000) as game:
        assert "Slap every Jack" in felt(game)
        for seconds, is_best in ((0.5, True), (0.6, False), (0.4, True)):
            await play_for_a_pile(game, seconds)
            ms = f"{seconds * 1000:.0f} ms"
            assert f"You 2 piles last {ms[:3]}, best {ms[:3]}, median {ms}" in " ".join(
                felt(game).split()
            )
            assert (f"New personal best: {ms}" in game.text, "New" in game.text) == (is_best,) * 2
            await game.press("enter")
            assert "Slap every Jack" not in felt(game)


@pytest.mark.parametrize(("snap_after", "offered"), [(0.11, "normal"), (None, "relaxed")])
async def test_three_in_a_row_bring_an_offer_of_the_next_speed(snap_after, offered, monkeypatch):
    monkeypatch.setattr("cardgames.games.slap.race._FALSE_SNAP_CHANCE", 0)
    async with playing("slapjack", "--first-to", 1, "--speed", "easy", "--seed", 1) as game:
        for games in (1, 2, 3):
            await game.press("enter")
            await play_for_a_pile(game, snap_after)
            assert (f"Try {offered.title()} (n)" in game.text) == (games == 3)
        await game.press("n")
        await game.sees("26 each")
        table = game.app.screen
        assert (table.view.in_play, table.view.rules.first_to) == (True, 1)
        assert (
            table.client._table._opponents[2].mean_ms == {"normal": 800, "relaxed": 2000}[offered]
        )
    assert new_user().settings[SPEED] == offered


async def test_the_history_has_the_seats_colours_before_any_table_is_opened():
    async with playing("slapjack", "--cards", "JC", "--first-to", 1, *SLOW) as game:
        await play_for_a_pile(game, 0.4)
    async with playing() as game:
        await game.press("i", "h", "enter")
        assert (game.screen, paper(game, " You  ")) == ("ReplayScreen", "#ffd166")


async def test_online_the_countdown_a_stale_pause_the_forfeit_and_the_rematch(clock):
    async with serving(clock, "7C 7D", make_table=ONLINE) as server:
        ana = await Bot.hello(server, "Ana")
        address = server.address(server.first)
        async with playing("join", address, "--name", "Bo", clock=clock) as game:
            await game.sees("Ana's turn")
            await game.wait(19)
            assert "turn ·" not in game.text
            await game.wait(2)
            await game.sees("Ana's turn · 9 s")
            await ana.move("pause")
            await game.sees("Paused")
            assert "Play on" not in game.footer
            await game.wait(30)
            await game.sees("anyone may play on")
            await game.press("p")
            await game.sees("Ana's turn")
            await game.press("escape")
            await game.sees("Leaving forfeits")
            await game.press("n")
            await game.sees("Ana's turn")
            await ana.move("place")
            await game.sees("Your turn")
            await game.wait(0.2)
            await game.press("space")
            await game.sees("Pile: 2 cards")
            await ana.move("snap", card=2, ms=310)
            await game.wait(1)
            await game.sees("Ana wins the game")
            await ana.move("ready")
            await game.sees("Ready for a rematch: Ana. Waiting for you.")


async def test_a_match_that_times_out_is_a_tie_and_a_winner_who_leaves_keeps_their_name(clock):
    async with serving(clock, "7C 7D 7H", make_table=ONLINE) as server:
        ana = await Bot.hello(server, "Ana")
        address = server.address(server.first)
        async with playing("join", address, "--name", "Bo", clock=clock) as game:
            await game.sees("Ana's turn")
            await game.wait(60)
            await game.sees("Pile: 2 cards")
            await game.wait(30)
            await game.sees("Nobody snapped in time")
            assert shows(game, "TIE")
            await ana.move("place")
            await game.wait(0.2)
            await game.sees("Pile: 3 cards")
            assert not shows(game, "TIE")
            await ana.move("snap", card=3, ms=310)
            await game.wait(1)
            await game.sees("Ana wins the game!")
            server.first.table.leave(1)
            await game.sees("Ana has left the table")
            assert "Ana wins the game!" in felt(game)


async def test_a_star_is_on_whoever_holds_most_and_a_game_ends_on_a_ranking():
    async with playing("slapjack", "--cards", "JC", "--first-to", 1, *SLOW) as game:
        assert "★" not in felt(game)
        await game.press("space")
        await game.wait(0.4)
        await game.press("s")
        await game.wait(3)
        ranking = " ".join(felt(game).split())
        assert ("1st You 1 pile" in ranking, "2nd Computer 0 piles" in ranking) == (True, True)
        assert (shows(game, "YOU WIN!"), game.clock.pending) == (True, [])
    async with playing("snap", "--cards", "7C 8D") as game:
        await game.press("space")
        assert "Computer ★" in " ".join(felt(game).split())
