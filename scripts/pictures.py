"""Make docs/pictures, and the tour, from the real app in a pseudo-terminal or a browser."""

import argparse
import asyncio
import os
import shlex
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from _screenshot import screenshot
from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from _phones import shoot_phones  # noqa: E402

from cardgames.games.blackjack.coach.advice import Yardstick  # noqa: E402
from cardgames.games.blackjack.coach.decisions import Decisions  # noqa: E402
from cardgames.games.blackjack.coach.sitting import Sitting  # noqa: E402
from tests.support.home import Window  # noqa: E402
from tests.support.terminal import CARDGAMES, Terminal  # noqa: E402

PICTURES = ROOT / "docs" / "pictures"
SMALL, LARGE = (80, 24), (140, 45)


class Scene(NamedTuple):
    """Each step is a key to press, if any, and then a pattern to wait for.

    A scene that is `played` starts with a history.
    """

    name: str
    size: tuple[int, int]
    arguments: str
    steps: list[tuple[str, str]]
    played: bool = False
    hands_on: Callable[[Terminal], None] | None = None


PLACE = r"Place \(Space\)"
WELCOME = ("", "Ratscrew")
STATS, HISTORY = ("i", "Statistics:"), ("h", "Newest first")
MY_TURN = ("", "Your turn")
# The computer is slow enough to leave the match on the table.
SNAP = "snap --seed 1 --cards '7H 7C' --delay-ms 0 --reaction-ms 60000"
WINNING_HAND = "blackjack --seed 1 --cards '5H QD 6S 2C KH 7S' --delay-ms 0"
SPLITS = "blackjack --bet 25 --seed 1 --cards '8C 9D 8D 6S 8H 8S 3C TD 2C' --delay-ms 0"
COACHED = (
    "blackjack --bet 25 --coach correct --delay-ms 0 --seed 1 "
    "--cards '8C 9D 8H TS TC 5D 3H 6S KC 5S TD 6H 5C 8S 9H'"
)
WON = "snap --seed 1 --cards '7H 7C' --delay-ms 0 --reaction-ms 900"
RATSCREW = "ratscrew --seats 4 --seed 1 --cards '3C 9D 5H KS' --delay-ms 0"
SNAP_IT = [("", PLACE), ("space", "Computer places"), ("s", "You snapped")]
SERVE = "serve --port 0 --code K7M2PX --seats 3 --public-address 192.168.1.20:8421"
INVITED = ("", "cardgames join")
# Up leads to the last row, the port, where 0 is any that is free.
HOST = [WELCOME, ("h", "Open the table"), ("\x1b[A", r"Move +Esc"), ("0\r", "cardgames join")]
TWO = "snap --two-players --head-start-ms 300 --first-to 5 --cards '9S QD'"
HEARTS = "hearts --seed 1 --passing none --delay-ms 0"
KLONDIKE = "klondike --seed 150 --no-auto-home"
DEALT = ("", "The cards are dealt")


def _follow_hints(moves: int, terminal: Terminal) -> None:
    """The last hint is left on show."""
    for key in "c\r" * moves + "c":
        terminal.press(key)
        terminal.wait_for("Play the hint" if key == "c" else "Undo")
        _finish_drawing(terminal)


def _review_a_hand(terminal: Terminal) -> None:
    """The highest card that may be played is often a mistake, which the review then shows."""
    while "Review" not in terminal.text:
        terminal.press("\x1b[B\r")
        terminal.wait_for("Your turn|Review")
        _finish_drawing(terminal)
    for key, pattern in ("v", "mistake"), ("n", "best"):
        terminal.press(key)
        terminal.wait_for(pattern)
        _finish_drawing(terminal)


def _do_the_drill(terminal: Terminal) -> None:
    chance = Random(1)
    for done in range(1, 21):
        terminal.wait_for(r"The (\w+) of \w+\.\s+The \1 of \w+\.\s+p Pause")
        time.sleep(chance.gauss(0.42, 0.06))
        terminal.press("s")
        terminal.wait_for(f"{done} of 20")
        _finish_drawing(terminal)


TOUR = ("hearts-review", "klondike", "blackjack-large", "coach", "plan", "snap-won", "invitation")
SCENES = [
    Scene("welcome", SMALL, "", [WELCOME]),
    Scene("rules", SMALL, "", [WELCOME, ("r", "Which game"), ("s", "Who wins")]),
    Scene("sort", SMALL, "", [WELCOME, ("d", "New deck order")]),
    Scene("sort-names", SMALL, "", [WELCOME, ("d", "New deck order"), ("n", "Ace of Clubs")]),
    Scene("sort-shuffled", SMALL, "", [WELCOME, ("d", "New deck order"), ("sg17\r", "17 was")]),
    Scene("snap-setup", SMALL, "", [WELCOME, ("s", "Placement delay")]),
    Scene("snap", SMALL, SNAP, [("", PLACE), ("space", "Computer places")]),
    Scene("snap-won", SMALL, WON, SNAP_IT),
    Scene("snap-end", SMALL, f"{WON} --first-to 1", SNAP_IT),
    Scene("ratscrew", SMALL, RATSCREW, [("", PLACE), ("space", "3 more to pay")]),
    Scene("snap-two", SMALL, TWO, [("", "Place: a"), ("ak", "Friend places")]),
    Scene("snap-drill", SMALL, "snap --drill --delay-ms 0 --seed 1", [], hands_on=_do_the_drill),
    Scene("blackjack-menu", SMALL, "", [WELCOME, ("b", "Which table")]),
    Scene("house", SMALL, "", [WELCOME, ("b", "Which table"), ("c", "House edge")]),
    Scene("casino", SMALL, SPLITS, [("", "Your bet"), ("\rpppd", "Hand 2: Your turn")]),
    Scene(
        "others",
        SMALL,
        "blackjack --others 5 --seed 3 --delay-ms 0",
        [("", "Your bet"), ("\r", "Your turn")],
    ),
    Scene("host", SMALL, "", [WELCOME, ("h", "Open the table")]),
    Scene("join", SMALL, "", [WELCOME, ("j", "Address")]),
    Scene("invitation", SMALL, SERVE, [INVITED]),
    Scene("lobby", SMALL, "", [*HOST, ("o", "Seats"), ("mHello!\r", ": Hello")]),
    Scene("dealer", SMALL, SERVE, [INVITED, ("\x1b", "Esc Back")]),
    Scene("stats", SMALL, "", [WELCOME, STATS], played=True),
    Scene("history", SMALL, "", [WELCOME, STATS, HISTORY], played=True),
    Scene("replay", SMALL, "", [WELCOME, STATS, HISTORY, ("\r\x1b[F", "--cards")], played=True),
    Scene("accuracy", SMALL, "", [WELCOME, STATS, ("a", "right of")], played=True),
    Scene("coach", SMALL, COACHED, [("", "Your bet"), ("\rc", "On average")]),
    Scene("review", SMALL, COACHED, [("", "Your bet"), ("\rs\rh\rhsv", "costliest")]),
    Scene("trainer", SMALL, "", [WELCOME, ("t", "Index plays")]),
    Scene("chart", SMALL, "", [WELCOME, ("tc", r"S S S S S")]),
    Scene("drill", SMALL, "", [WELCOME, ("tsa", r"against an? \w+\?"), ("s", "On average")]),
    Scene("tray", SMALL, "", [WELCOME, ("tr", "decks are gone")]),
    Scene("progress", SMALL, "", [WELCOME, ("tp", "Week of")], played=True),
    Scene("count-down", SMALL, "", [WELCOME, ("td1", "Ready"), ("   ", "3 of")]),
    Scene("plan", SMALL, "", [WELCOME, ("tb", "Press a to adopt")]),
    Scene("crazy-eights", SMALL, "crazy-eights --seats 3 --seed 1", [("", "Your turn")]),
    Scene("hearts", SMALL, HEARTS, [MY_TURN, ("c", "best")]),
    Scene("klondike", LARGE, KLONDIKE, [DEALT], hands_on=partial(_follow_hints, 26)),
    Scene("freecell", SMALL, "freecell --seed 617", [DEALT], hands_on=partial(_follow_hints, 5)),
    Scene("hearts-large", LARGE, HEARTS, [MY_TURN, ("c", "best")]),
    Scene("hearts-review", LARGE, HEARTS, [MY_TURN], hands_on=_review_a_hand),
    Scene("players", SMALL, "", [WELCOME, ("p", "Add a player")]),
    Scene("settings", SMALL, "", [WELCOME, ("o", "Animations")]),
    Scene("blackjack-large", LARGE, WINNING_HAND, [MY_TURN, ("h", "You win")]),
]


@contextmanager
def _home(played: bool) -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="cardgames") as home:
        os.environ["CARDGAMES_HOME"] = home
        if played:
            _play_some_games()
        yield home


def _play_some_games() -> None:
    """A scripted player who gets quicker at Snap, and copies the dealer at Blackjack."""
    chance, snap = Random(1), Window.snap()
    for game in range(40):
        snap.play_snap(round(chance.gauss(950 - 9 * game, 70))).ask("ready")
    casino, sitting = Window.casino(), Sitting()
    for _ in range(120):
        casino.ask(10)
        while moves := casino.view.moves(1):
            low = casino.view.hands(1)[0].total < 17
            casino.ask("decline" if "decline" in moves else "hit" if low else "stand")
    for update in casino.updates:
        if decision := sitting.see(update, 1):
            Decisions(casino.user.history, "").add(decision, Yardstick.BASIC)
    casino.user.history.commit()
    for window in (snap, casino):
        window.die()


def shoot(scene: Scene) -> Path:
    path = PICTURES / f"{scene.name}.png"
    _picture_of(scene).save(path, optimize=True)
    return path


def _picture_of(scene: Scene) -> Image.Image:
    command = [*CARDGAMES, *shlex.split(scene.arguments)]
    with _home(scene.played) as home, Terminal(command, scene.size, home) as terminal:
        for key, pattern in scene.steps:
            terminal.press(key)
            terminal.wait_for(pattern)
            _finish_drawing(terminal)
        if scene.hands_on:
            scene.hands_on(terminal)
        return screenshot(terminal.screen)


def _finish_drawing(terminal: Terminal) -> None:
    """A pattern can appear before the rest of its screen."""
    while terminal.read(0.3):
        pass


def make_tour() -> Path:
    """Every frame is large, where the cards look their best."""
    scenes = {scene.name: scene._replace(size=LARGE) for scene in SCENES}
    first, *rest = (_picture_of(scenes[name]) for name in TOUR)
    first.save(PICTURES / "tour.gif", save_all=True, append_images=rest, duration=2200, loop=0)
    return PICTURES / "tour.gif"


def _shoot_phones() -> Path:
    with _home(played=False):
        return asyncio.run(shoot_phones(PICTURES / "phones.png"))


def main() -> None:
    scenes = {scene.name: partial(shoot, scene) for scene in SCENES}
    scenes |= {"phones": _shoot_phones, "tour": make_tour}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="SCENE", help=f"any of: {', '.join(scenes)}")
    names = parser.parse_args().names or scenes
    if unknown := [name for name in names if name not in scenes]:
        parser.error(f"no scene is called {unknown[0]!r}; there are: {', '.join(scenes)}")
    PICTURES.mkdir(parents=True, exist_ok=True)
    for name in names:
        print(scenes[name]().relative_to(ROOT))


if __name__ == "__main__":
    main()
