"""The plan's workers, in a real terminal, where Textual has replaced the standard streams."""

import os
import signal
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.terminal import Terminal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and a pseudo-terminal")

# So many rounds that no worker can end by finishing them.
ENDLESS = """
from cardgames.cli import main
from cardgames.games.blackjack.coach.screens import plan

plan.USUAL_ROUNDS = 2_000_000_000
main()
"""


def living():
    """Each process's parent."""
    parents = {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent, *_ = file.read_text().rpartition(")")[2].split()
            if state != "Z":
                parents[int(file.parent.name)] = int(parent)
    return parents


def descendants(pid):
    children = {child for child, parent in living().items() if parent == pid}
    return children.union(*map(descendants, children))


@pytest.mark.parametrize("way_out", ["escape", "ctrl+c", "kill"])
def test_no_worker_outlives_the_plan(home, way_out):
    with Terminal([sys.executable, "-c", ENDLESS], home=home) as terminal:
        terminal.wait_for("Sort the deck")
        terminal.press("t", "b")
        terminal.wait_for("Risk of ruin", 120)
        started = descendants(terminal.process.pid)
        # The standard library's resource tracker stays, idle, for as long as the app does.
        workers = set(filter(is_worker, started)) if way_out == "escape" else started
        assert workers
        assert "numpy" not in Path(f"/proc/{terminal.process.pid}/maps").read_text()
        if way_out == "kill":
            terminal.process.kill()
        else:
            terminal.press(way_out)
        deadline = time.monotonic() + 30
        while workers & living().keys() and time.monotonic() < deadline:
            terminal.read(0.02)
        assert not workers & living().keys()
        if way_out == "ctrl+c":
            assert terminal.wait_for_exit() == 0
        assert b"Traceback" not in terminal.output


@pytest.mark.parametrize(
    ("arguments", "keys", "begun"),
    [
        ([], "tb", "Risk of ruin"),
        (["plan", "--rounds", "2000000000", "--jobs", "2"], "", "Playing"),
    ],
)
def test_a_worker_that_dies_ends_the_run_with_one_line(home, arguments, keys, begun):
    with Terminal([sys.executable, "-c", ENDLESS, *arguments], home=home) as terminal:
        terminal.wait_for("Sort the deck|Playing")
        terminal.press(*keys)
        terminal.wait_for(begun, 120)
        while not (workers := [p for p in descendants(terminal.process.pid) if is_playing(p)]):
            terminal.read(0.02)
        os.kill(workers[0], signal.SIGKILL)
        terminal.wait_for("The simulator stopped", 20)
        if arguments:
            assert terminal.wait_for_exit() == 1
        assert b"Traceback" not in terminal.output


def is_worker(pid):
    return b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()


def is_playing(pid):
    return is_worker(pid) and "numpy" in Path(f"/proc/{pid}/maps").read_text()
