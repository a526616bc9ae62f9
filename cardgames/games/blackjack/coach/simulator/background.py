"""A survey in a process of its own, for a screen.

A thread could not be stopped in the middle of a sum, and would share the interpreter with the
keys. Nor can the app start workers itself: spawning needs the stderr that Textual has replaced.
"""

import asyncio
import os
import subprocess
import sys
import threading
from collections.abc import Callable

import msgspec

from .survey import ByCount, Survey
from .workers import usable_cores


async def follow(survey: Survey, show: Callable[[ByCount], None]) -> None:
    """Show the totals as they grow. Cancelling ends the process, and its workers end with it.

    Raises `OSError` if the process cannot start, or ends before its last round.
    """
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, msgspec.json.encode(survey).decode()],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
    )
    assert process.stdout
    try:
        found = ByCount()
        while found.rounds < survey.rounds:
            if not (line := await asyncio.to_thread(process.stdout.readline)).endswith(b"\n"):
                raise ChildProcessError("its process ended early")
            show(found := msgspec.json.decode(line, type=ByCount))
    finally:
        process.kill()
        threading.Thread(target=_clear_away, args=[process]).start()


def _clear_away(process: "subprocess.Popen[bytes]") -> None:
    """Its workers share its pipe, so this waits for them all. Quitting does too, but no key."""
    with process:
        assert process.stdout
        process.stdout.read()


def _report(survey: Survey) -> None:
    if sys.platform != "win32":
        os.nice(5)  # The keys come first, even with every core at work.
    for found in survey.results(usable_cores()):
        print(msgspec.json.encode(found).decode(), flush=True)


if __name__ == "__main__":
    _report(msgspec.json.decode(sys.argv[1], type=Survey))
