import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.terminal import CARDGAMES, Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def test_both_games_in_a_real_terminal():
    with Terminal([*CARDGAMES, "snap", "--cards", "7C 7D", "--reaction-ms", "60000"]) as terminal:
        terminal.wait_for("Your turn")
        terminal.press("space")
        terminal.wait_for("Computer places the 7 of Diamonds")
        terminal.press("space")  # Its answer shows that the frame with the match is behind us.
        terminal.wait_for("No card can go on a match")
        terminal.press("S")
        terminal.wait_for(r"You snapped in [\d,]+ ms and took 2 cards")
        terminal.press("escape")
        terminal.wait_for("This game will be kept")
        terminal.press("y")
        terminal.wait_for("Sort the deck")
        terminal.press("b", "enter")
        terminal.wait_for("Twist")
        terminal.press("ctrl+c", "ctrl+c")
        assert terminal.wait_for_exit() == 0


@pytest.mark.parametrize("nohup", [False, True])
def test_closing_the_terminal_ends_the_process(nohup):
    shell = ["sh", "-c", 'trap "" HUP; exec "$@"', "sh"] if nohup else []
    with Terminal([*shell, *CARDGAMES]) as terminal:
        terminal.wait_for("Sort the deck")
        terminal.hang_up()
        assert terminal.wait_for_exit(timeout=20) is not None


def test_a_stop_signal_that_lands_on_another_thread_ends_an_idle_app(tmp_path):
    script = """if True:
        import signal, sys, threading
        from cardgames.cli import main
        def stop(cue):
            open(cue).read()
            signal.pthread_kill(threading.get_ident(), signal.SIGTERM)
        threading.Thread(target=stop, args=[sys.argv.pop()]).start()
        main()
    """
    os.mkfifo(cue := tmp_path / "cue")
    with Terminal([sys.executable, "-c", script, "snap", cue]) as terminal:
        terminal.wait_for("Your turn")
        while terminal.read(0.3):
            pass
        cue.write_text("")
        assert terminal.wait_for_exit(timeout=10) == 0


def test_a_closed_pipe_is_quiet():
    read, write = os.pipe()
    os.close(read)
    result = subprocess.run([*CARDGAMES, "deck"], stdout=write, stderr=subprocess.PIPE)
    os.close(write)
    assert result.stderr == b""


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_to_a_full_disk_gets_one_line():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*CARDGAMES, "deck"], stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr.count(b"\n")) == (1, 1)
