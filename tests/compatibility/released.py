"""The files that each release made, and ways to hold today's program to them."""

import json
import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests" / "data" / "released"
PATIENCE = 60
MOST_STEPS = 20


def text_of(name):
    return (RELEASED / name).read_text(encoding="utf-8")


def json_of(name):
    return json.loads(text_of(name))


def install(folder, *names):
    folder.mkdir(exist_ok=True)
    for name in names:
        shutil.copyfile(RELEASED / name, folder / Path(name).name)


def without_additions(today, released):
    """`today`, less the fields that a later release has added."""
    if isinstance(today, dict) and isinstance(released, dict):
        return {k: without_additions(v, released[k]) for k, v in today.items() if k in released}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(without_additions, today, released))
    return today


def assert_kept(today, released):
    """Compared as JSON, where 1 is not true."""
    kept = without_additions(today, released)
    assert json.dumps(kept, indent=1, sort_keys=True) == json.dumps(
        released, indent=1, sort_keys=True
    )


@contextmanager
def running(*arguments):
    """The command in a process of its own. One that hangs is killed, which ends its output."""
    with subprocess.Popen(
        [sys.executable, "-m", "cardgames", *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        bufsize=1,
    ) as process:
        watchdog = threading.Timer(PATIENCE, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


async def play(game, keys, pause):
    for key in keys:
        await game.wait(pause)
        await game.press(key)
    await game.wait(pause)


def as_released(words):
    """Slapjack once said "snap"."""
    return words.replace("slap", "snap")


async def assert_steps_told(game, stories):
    """From the welcome screen, step through each record of the history."""
    await game.press("i", "h")
    for story in reversed(stories):
        await game.press("enter")
        for step in story["steps"][:MOST_STEPS]:
            assert as_released(" ".join(step)) in as_released(words_on(game)), story["game"]
            await game.press("right")
        await game.press("end")
        assert as_released(" ".join(story["steps"][-1])) in as_released(words_on(game))
        await game.press("escape", "down")


def words_on(game):
    """The screen's text, however it is spaced."""
    return " ".join(game.text.split())
