"""What terminals really send, through a pseudo-terminal."""

import os
import shlex
import shutil
import sys

import pytest

from tests.support.terminal import CARDGAMES, Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
SNAP = [*CARDGAMES, "snap", "--cards", "7C 7D", "--delay-ms", "0", "--reaction-ms", "60000"]


def reported(letter, place, modifiers=1):
    """A key as the kitty protocol gives it, with its place on a US keyboard."""
    shifted = ord(letter.upper()) if modifiers == 2 else ""
    text = f";{shifted or ord(letter)}" if modifiers < 3 else ""
    return f"\x1b[{ord(letter)}:{shifted}:{ord(place)};{modifiers}{text}u"


def test_play_goes_on_after_bytes_that_make_no_key():
    with Terminal(SNAP) as terminal:
        terminal.wait_for("Your turn")
        # An old mouse report has a space for its button, which must not place a card.
        os.write(terminal.master, b"\x1b[M \xa3\xc3\x1b[99999999u\x1b[1:2:3:4;5:6u\xa3")
        terminal.wait_for("not UTF-8")
        assert "You place" not in terminal.text
        terminal.press("space")
        terminal.wait_for("Computer places")


@pytest.mark.parametrize(
    ("broken", "arguments", "ready"),
    [
        ("ui.driver.TerminalDriver.process_message", [], "Your turn"),
        ("games.slap.table.SlapTable._place", [], "Your turn"),
        ("games.slap.table.SlapTable._card_shown", ["--plain"], "You lead"),
    ],
    ids=["reading-keys", "handler", "plain-timer"],
)
def test_a_crash_has_a_failing_status(broken, arguments, ready):
    script = (
        "from unittest.mock import patch; from cardgames.cli import main\n"
        f"with patch('cardgames.{broken}', side_effect=ZeroDivisionError): main()"
    )
    with Terminal([sys.executable, "-c", script, "snap", *arguments]) as terminal:
        terminal.wait_for(ready)
        terminal.press(" \r")
        assert terminal.wait_for_exit(10) == 1
        assert b"ZeroDivisionError" in terminal.output


def test_a_letter_of_another_alphabet_acts_by_its_place_or_says_to_switch():
    with Terminal(CARDGAMES) as terminal:
        terminal.wait_for("Sort the deck")
        assert b"\x1b[=4;2u" in terminal.output
        terminal.press(reported("в", "d"))
        terminal.wait_for("New deck order")
        terminal.press(reported("σ", "s", modifiers=2))
        terminal.wait_for("Shuffled")
        terminal.press(reported("r", "o"))  # Dvorak's letters are their own.
        terminal.wait_for("New deck order")
        terminal.press("\x1b[47:63;2;63u")  # Shift and /
        terminal.wait_for("The four sorts")
        terminal.press("ы")
        terminal.wait_for("Switch")


@pytest.mark.parametrize("key", [reported(";", "q"), reported("\u0441", "c", modifiers=5)])
def test_quitting_under_a_greek_or_russian_layout(key):
    with Terminal(CARDGAMES) as terminal:
        terminal.wait_for("Sort the deck")
        terminal.press(key)
        assert terminal.wait_for_exit(10) == 0
        assert b"Traceback" not in terminal.output


def test_a_text_box_takes_any_alphabet_and_nothing_from_a_modifier():
    with Terminal(CARDGAMES) as terminal:
        terminal.wait_for("Sort the deck")
        terminal.press("j")
        terminal.wait_for("Address")
        modifiers = [f"\x1b[{code};65;65u" for code in (57358, 57360, 57441, 57453)]
        terminal.press(reported("я", "z", modifiers=2), reported("й", "q"), *modifiers, "λж!")
        terminal.wait_for("Яйλж!")
        terminal.press("x" * 150, "end.")  # A paste from a terminal that does not bracket it.
        terminal.wait_for("xend\\.")
        assert b"Switch" not in terminal.output


def test_no_key_of_a_flood_acts():
    with Terminal(SNAP) as terminal:
        terminal.wait_for("Your turn")
        terminal.press("quit yes " * 11_000)
        terminal.wait_for("Too many keys")
        assert b"You place" not in terminal.output
        while "You place" not in terminal.text:  # Keys count again once the flood has ebbed.
            terminal.press("space")
            terminal.read(0.1)
            assert terminal.process.poll() is None


@pytest.fixture
def shell():
    if not shutil.which("bash"):
        pytest.skip("needs a shell with job control")
    with Terminal(["bash", "--norc", "-ib"], env={"PS1": "ready> ", "HISTFILE": ""}) as terminal:
        terminal.wait_for("ready>")
        yield terminal


def suspend(shell):
    shell.press("\x1a")
    shell.wait_for(r"Stopped[\s\S]*ready>")
    shell.screen.reset()


@pytest.mark.parametrize("in_background", [False, True])
def test_ctrl_z_pauses_the_game_and_fg_brings_it_back_whole(shell, in_background):
    launcher = ["sh", "-c", '"$@"; exit $?', "sh"]
    shell.press(shlex.join([*launcher, *SNAP]), "enter")
    shell.wait_for("Your turn")
    suspend(shell)
    assert shell.output.rfind(b"\x1b[?1049l") > shell.output.rfind(b"\x1b[?1049h")
    if in_background:
        shell.press("bg\r")
        shell.wait_for("Stopped")
    shell.press("fg\r")
    shell.wait_for(r"Snap[\s\S]*26 cards[\s\S]*p Play on")
    shell.press("p", "space")
    shell.wait_for("Computer places the 7 of Diamonds")
    shell.press("ctrl+c", "ctrl+c")
    shell.wait_for("Quit\\?")
    shell.press("y")
    shell.wait_for("ready>")
    shell.press("echo status $?\r")
    shell.wait_for("status 0")


def test_a_suspended_app_can_be_killed(shell):
    shell.press(shlex.join(CARDGAMES), "enter")
    shell.wait_for("Sort the deck")
    suspend(shell)
    shell.press("kill %1\r")
    shell.wait_for("Terminated")


def test_ctrl_z_does_not_stop_an_app_that_no_shell_could_bring_back():
    with Terminal(SNAP) as terminal:
        terminal.wait_for("Your turn")
        terminal.press("\x1a")
        while terminal.output.count(b"\x1b[?1049h") < 2:
            assert terminal.read(30)
        terminal.wait_for("p Play on")
        terminal.press("p", "space")
        terminal.wait_for("Computer places")
