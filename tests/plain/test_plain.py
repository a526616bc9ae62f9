import os
import re
import subprocess
import sys

import pytest

from cardgames.games import GAMES
from tests.support.cli import run_json
from tests.support.home import Window, new_user
from tests.support.net import CARDS
from tests.support.terminal import CARDGAMES, Terminal

needs_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def plain(*arguments, typed=b"", encoding="utf-8"):
    """The whole conversation, which must end cleanly and move no cursor."""
    environment = os.environ | {"PYTHONIOENCODING": encoding, "TERM": "dumb"}
    result = subprocess.run(
        [*CARDGAMES, *arguments, "--plain"],
        input=typed,
        capture_output=True,
        env=environment,
        timeout=60,
    )
    said = result.stdout.decode(encoding).replace("\r\n", "\n")
    assert (result.returncode, result.stderr, said[-9:]) == (0, b"", "Goodbye.\n")
    assert said.replace("\n", "").isprintable()
    return said


def test_the_menu_the_rules_and_the_sorts():
    said = plain(typed=b"\xef\xbb\xbfRULES\r\n cas \r\nd\n2\n", encoding="utf-8")
    assert all(
        text in said for text in ("Surrender, as your first", "King of Spades\nKing of Hearts")
    )


def test_the_menu_lists_the_games_in_their_own_order_and_then_the_rest():
    games = [offer.title for offer in GAMES.offers if offer.table.play is not None]
    names = [*games, "Rules", "Deck: sort or shuffle it", "Join a table"]
    said = plain(typed=f"{len(games) + 1}\nblackjack\n".encode())
    assert "\n".join(f"{number}. {name}" for number, name in enumerate(names, 1)) in said
    assert "Twist" in said.title()


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_every_line_is_checked(encoding):
    typed = b"0\n\n\x1b[2J\xff\n" + b"x" * 100_000 + b"\nj\n\x1b\x81\n\ns\nwarp\n"
    said = plain(typed=typed, encoding=encoding)
    assert said.count("Type a number from 1 to ") == 3
    assert all(text in said for text in ("too long", "is not an address", "speed cannot be 'warp'"))


def test_a_script_plays_the_casino_table_and_the_round_is_saved():
    typed = b"0\n2.5\nten\n25\nfold\nr\nhit\np\nS\nstand\n"
    said = plain(
        "blackjack", "--no-surrender", "--delay-ms", "1", "--cards", "2C TD 3H 9S 4C", typed=typed
    )
    reasons = (
        "more than zero",
        "whole chips",
        "'ten'",
        "'fold'",
        "no surrender",
        "first two cards",
    )
    assert all(reason in said for reason in reasons)
    assert "You have 2, 3 and 4: 9, against 9. Type h to hit, s to stand." in said
    assert "You lose 25: 9 against 19." in said
    assert run_json("stats")["practice_games"] == 1


@needs_terminal
def test_snap_in_a_dumb_terminal():
    command = [
        *CARDGAMES,
        "--plain",
        "snap",
        "--cards",
        "7C 7D",
        "--delay-ms",
        "0",
        "--reaction-ms",
        "60000",
    ]
    with Terminal(command, env={"TERM": "dumb"}) as terminal:
        terminal.wait_for("You lead")
        terminal.press("x\r", "enter")
        terminal.wait_for("Computer places the 7 of Diamonds")
        terminal.press("enter")
        terminal.wait_for("No card can go on a match")
        terminal.press("S\r")
        terminal.wait_for(r"You snapped in [\d,]+ ms and took 2 cards")
        terminal.press("\x04")
        assert terminal.wait_for_exit() == 0
        assert b"is not a move" in terminal.output
        assert b"\x1b" not in terminal.output


def test_network_blackjack():
    serve = [*CARDGAMES, "serve", "--plain", "--port", "0", "--delay-ms", "0", "--cards", CARDS]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"cardgames join (\S+)", server.stdout.readline())[1]
            said = plain("join", address, typed=b"\nh\ns\n")
            wrong = plain(typed=f"join\n{address}X\n".encode())
        finally:
            server.terminate()
    assert all(text in said for text in ("Press Enter to start now", "You draw the", "Dealer wins"))
    assert "No table there has that code" in wrong


def test_the_menu_carries_on_a_saved_game_of_snap_and_says_how_it_stands():
    Window.snap("7C").ask("place").die()
    said = plain(typed=b"s\nrel\np\ns\n")
    assert all(text in said for text in ("The top card is the 7 of Clubs.", "The game is paused."))


def test_the_menu_lists_unfinished_games_whatever_their_rules():
    assert "Unfinished games" not in plain("klondike", "--draw", "3", "--seed", "3", typed=b"b\n")
    plain("klondike", "--draw", "3", "--seed", "3", typed=b"draw\n")
    said = plain(typed=b"unf\n1\nundo\n")
    assert "1. Klondike 3: practice" in said and "Undone: a draw." in said


def test_the_menu_leaves_out_a_game_whose_hands_only_the_full_screen_can_hide():
    window = Window.at("crazy-eights", names=("Ann", "Bo"))
    window.ask("uncover").ask("draw").die()
    assert new_user().games_to_carry_on() and "Unfinished games" not in plain()


@needs_terminal
def test_a_hammered_snap_is_refused():
    command = [*CARDGAMES, "--plain", "snap", "--two-players", "--cards", "7C 7D"]
    with Terminal(command, env={"TERM": "dumb"}) as terminal:
        terminal.wait_for("l to snap for Friend")
        terminal.press("enter", "enter")
        while b"Let go" not in terminal.output:
            assert b"snapped" not in terminal.output
            terminal.press("l\r")
            while terminal.read(0.03):
                pass
        terminal.press("s\r")
        terminal.wait_for("took 2 cards")
        assert b"Friend snapped" not in terminal.output
