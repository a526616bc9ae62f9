"""The server, its clients and the example bot as separate processes."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.net import CARDS
from tests.support.terminal import CARDGAMES, Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
SERVE = [*CARDGAMES, "serve", "--port", "0", "--delay-ms", "0", "--cards", CARDS]
BOT = Path(__file__).parents[2] / "examples" / "bot.py"


def test_a_server_and_two_clients_in_terminals():
    with Terminal(SERVE) as dealer:
        address = dealer.wait_for(r"cardgames join (\S+/\w{6})")[1]
        join = [*CARDGAMES, "join", address.lower(), "--name"]
        with Terminal([*join, "Ana"]) as ana:
            ana.wait_for("Waiting for players")
            with Terminal([*join, "[/Bo"]) as killed:
                killed.wait_for("Ana's turn")
            ana.wait_for("Bo is away")
            ana.press("h")
            ana.wait_for(r"You draw the 2 of Hearts")
            dealer.wait_for("Ana draws the 2 of Hearts")
            assert b"9 of Hearts" not in dealer.output
            ana.press("s")
            with Terminal([*join, "[/Bo"]) as bo:
                bo.wait_for("Your turn")
                bo.press("s")
                for terminal in (ana, dealer):
                    terminal.wait_for("Dealer wins with 20")
            dealer.process.terminate()
            ana.wait_for("The host has closed the table")
            assert dealer.wait_for_exit() == 0


def test_two_example_bots_play_at_a_headless_server_which_stops_cleanly():
    with subprocess.Popen([*SERVE, "--headless"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"cardgames join (\S+)", server.stdout.readline())[1]
            command = [sys.executable, BOT, address, "5"]
            bots = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
            results = [bot.communicate(timeout=60)[0].split() for bot in bots]
        finally:
            server.terminate()
        log = server.communicate(timeout=30)[0]
    assert [len(result) for result in results] == [5, 5]
    assert {*results[0], *results[1]} <= {"win", "lose", "bust"}
    assert "Bot 2 sits down." in log
    assert (server.returncode, log.endswith("The server has stopped.\n")) == (0, True)
