"""Playing each app through its terminal, as a person would. Times are in milliseconds."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from benchmarks.checkouts import HERE
from benchmarks.timed_terminal import QUIET_SECONDS, Sight, Size, TimedTerminal, launch
from cardgames import Deck
from cardgames.engine.cards import Card, Rank, codes
from cardgames.games.slap.table import UNCOVERED_SECONDS
from cardgames.ui.keys import DEAD_SECONDS

BARE = [sys.executable, "-m", "benchmarks.bare_app"]
BARE_READY = "Presses: 0"
WELCOME = r"Ratscrew[\s\S]*q Quit"
REACTION_MS = 100
# Ranks in pairs, so that every second card placed is a match.
_PAIRED = sorted(Deck(), key=lambda card: card.rank)
_JACKS_LAST = sorted(Deck(), key=lambda card: card.rank is Rank.JACK)
_MY_TURN = "Your turn(?!,)"  # The story goes on saying "Your turn, on 11" after the turn.
_LANDING_SECONDS = 0.25
_ROUND_OVER = " · deal "  # The title has the number only once the deck is finished with.
_GAME_OVER = "Enter Play again"
_QUEEN_TAKEN = "the trick and the Queen"
_HAND_OVER = re.compile("Enter (Deal the next hand|Play again)")
_NAMING = "Name a suit:"
# An install puts the top-level `styles` inside the package. Another checkout has no install.
_AS_IF_INSTALLED = """
import cardgames, os, runpy
cardgames.__path__.append(os.getcwd())
runpy.run_module("cardgames", run_name="__main__")
"""


@contextmanager
def _opened(command: list[str], size: Size, ready: str) -> Iterator[TimedTerminal]:
    with launch(command, size) as terminal:
        terminal.arrival(ready)
        yield terminal


def bare_app(size: Size):
    return _opened(BARE, size, BARE_READY)


def app_in(checkout: Path) -> list[str]:
    return ["env", "-C", str(checkout), sys.executable, "-c", _AS_IF_INSTALLED]


def blackjack_table(size: Size, *flags: str, checkout: Path = HERE):
    command = [*app_in(checkout), "blackjack", "--table", "classic", "--seed", "1", *flags]
    return _opened(command, size, f"{_MY_TURN}|{_ROUND_OVER}")


def snap_table(size: Size, checkout: Path = HERE, game: str = "snap"):
    cards = codes(_JACKS_LAST if game == "slapjack" else _PAIRED)
    flags = ["--reaction-ms", str(REACTION_MS), "--delay-ms", "0", "--cards", cards]
    return _opened([*app_in(checkout), game, *flags], size, r"Space Place|Place \(Space\)")


def eights_table(size: Size):
    """The computer's card comes late enough to leave the timed one a frame of its own."""
    flags = ["--seed", "1", "--delay-ms", "200"]
    return _opened([*app_in(HERE), "crazy-eights", *flags], size, "Your turn")


def hearts_table(size: Size):
    """Its computers are easy ones, so that no search runs beside a timed key."""
    flags = ["--seed", "1", "--delay-ms", "100", "--level", "easy"]
    return _opened([*app_in(HERE), "hearts", *flags], size, "Pass three")


def solitaire_table(size: Size, game: str):
    return _opened([*app_in(HERE), game, "--seed", "1"], size, "0 moves")


def solitaire_ms(table: TimedTerminal, key: str, card: Card) -> float:
    """The `key` must move the `card`. That is then undone, once the card has landed."""
    before = _corners(table.text, card)
    pressed = table.strike(key)
    shown = table.arrival(lambda text: _corners(text, card) - before)
    table.listen_until(time.perf_counter() + _LANDING_SECONDS)
    table.strike("u")
    table.arrival("0 moves")
    table.listen_until(time.perf_counter() + _LANDING_SECONDS)
    table.catch_up()
    return (shown - pressed) * 1000


def start_ms(command: list[str], size: Size, ready: str) -> float:
    with launch(command, size) as terminal:
        return (terminal.arrival(ready) - terminal.launched_at) * 1000


def bare_key_ms(bare: TimedTerminal) -> float:
    presses = int(re.search(r"Presses: (\d+)", bare.text)[1])
    pressed = bare.strike("h")
    return (bare.arrival(rf"Presses: {presses + 1}\b") - pressed) * 1000


def twist_ms(table: TimedTerminal) -> float:
    """Space hurries the dealer between the timed keys."""
    table.catch_up()
    while not re.search(_MY_TURN, table.text):
        if _ROUND_OVER in table.text:
            # Hurrying leaves Enter dead for a moment, so that the result is seen.
            table.listen_until(time.perf_counter() + DEAD_SECONDS)
            table.strike("enter", "space")
        else:
            table.strike("space")
        table.arrival(f"{_MY_TURN}|{_ROUND_OVER}")
        table.catch_up()
    new_card = _card_shown("You draw", table.text)
    pressed = table.strike("h")
    return (table.arrival(new_card) - pressed) * 1000


def play_round(table: TimedTerminal, number: int) -> None:
    """Finish round `number` as fast as the table goes, and deal the next."""
    if re.search(_MY_TURN, table.text):
        table.press("s")
        table.arrival(lambda text: _is_over(text, number), quiet=0)
    if (scored := _rounds_scored(table.text)) != number:
        raise RuntimeError(f"The score counts {scored} rounds, not {number}:\n{table.text}")
    table.press("enter")
    table.arrival(lambda text: re.search(_MY_TURN, text) or _is_over(text, number + 1), quiet=0)


def _is_over(text: str, number: int) -> bool:
    return _ROUND_OVER in text and _rounds_scored(text) == number


def _rounds_scored(text: str) -> int:
    return sum(map(int, re.search(r"You (\d+) · Computer (\d+) · Ties (\d+)", text).groups()))


def eights_ms(table: TimedTerminal) -> float:
    """Play a card if one matches, and otherwise draw one."""
    key, words = _next_eights_move(table)
    new_card = _card_shown(words, table.text)
    pressed = table.strike(key)
    shown = table.arrival(lambda text: new_card(text) or _NAMING in text)
    return (shown - pressed) * 1000 if new_card(table.text) else eights_ms(table)


def _next_eights_move(table: TimedTerminal) -> tuple[str, str]:
    while True:
        table.listen_until(time.perf_counter() + QUIET_SECONDS)
        table.catch_up()
        footer = table.text.splitlines()[-1]
        if _GAME_OVER in footer:
            table.listen_until(time.perf_counter() + DEAD_SECONDS)
            table.strike("enter")
            table.arrival(lambda text: _GAME_OVER not in text)
        elif "Enter" in footer:
            return "enter", "You play"
        elif "d Draw" in footer:
            return "d", "You draw"
        elif "p Pass" in footer:
            table.strike("p")


def hearts_ms(table: TimedTerminal) -> float:
    """Play the card at the cursor, after passing three or dealing if that is due."""
    table.catch_up()
    while not re.search(_MY_TURN, table.text):
        if "Pass three" in table.text:
            table.listen_until(time.perf_counter() + DEAD_SECONDS)
            table.strike("space", "right", "space", "right", "space", "enter")
            table.arrival(lambda text: "Pass three" not in text)
        elif _HAND_OVER.search(table.text):
            table.listen_until(time.perf_counter() + DEAD_SECONDS)
            table.strike("enter")
            table.arrival(lambda text: not _HAND_OVER.search(text))
        else:
            table.arrival(f"{_MY_TURN}|{_HAND_OVER.pattern}")
        table.catch_up()
    table.listen_until(time.perf_counter() + QUIET_SECONDS)
    played, led = _card_shown("You play", table.text), _card_shown("You lead", table.text)
    queens, pressed = table.text.count(_QUEEN_TAKEN), table.strike("enter")
    shown = table.arrival(lambda t: played(t) or led(t) or t.count(_QUEEN_TAKEN) > queens)
    # That news may fill the story's one row, and then the key cannot be timed.
    is_timed = table.text.count(_QUEEN_TAKEN) <= queens
    return (shown - pressed) * 1000 if is_timed else hearts_ms(table)


def place_cards(table: TimedTerminal) -> Iterator[float]:
    """Yields the time from key to card at Slapjack, until the Jacks are near."""
    table.strike("space")
    for last in _JACKS_LAST[1:-6:2]:
        placed = table.arrival(f"Computer places the {last}")
        table.listen_until(placed + UNCOVERED_SECONDS + 0.02)
        new_card = _card_shown("You place", table.text)
        pressed = table.strike("space")
        yield (table.arrival(new_card) - pressed) * 1000


def lose_races(table: TimedTerminal) -> Iterator[tuple[float, float]]:
    """Match each card that the computer leads, and let it snap, until the game is lost.

    Yields the time from key to card, and from that card to the computer's snap.
    """
    table.strike("space")
    for lead in _PAIRED[3::2]:
        led = table.arrival(f"Computer places the {lead}")
        yield _lose_race(table, led)


def _lose_race(table: TimedTerminal, led: float) -> tuple[float, float]:
    # The table holds back a key that would cover a card too soon; that wait is a rule, not lag.
    table.listen_until(led + UNCOVERED_SECONDS + 0.02)
    new_card = _card_shown("You place", table.text)
    pressed = table.strike("space")
    table.listen_until(pressed + REACTION_MS / 1000 + 0.08)
    shown = table.arrival(new_card)
    snapped = table.arrival(r"Computer s[nl]apped(?![\s\S]*You place)")
    return (shown - pressed) * 1000, (snapped - shown) * 1000


def _card_shown(words: str, before: str) -> Sight:
    """A card is newly named after `words`, and is drawn where it was not `before`.

    So a card that is played does not count while it still lies in the hand.
    """
    sentences = {f"{words} the {card}": card for card in Deck()}
    new = {sentence: card for sentence, card in sentences.items() if sentence not in before}
    return lambda text: any(
        said in text and _corners(text, card) - _corners(before, card) for said, card in new.items()
    )


def _corners(text: str, card: Card) -> set[tuple[int, int]]:
    """A big card has its suit beside its rank, and a small one has it below."""
    rank = "10" if card.rank == 10 else card.code[0]
    return {
        (suit.start(), y)
        for y, (above, row) in enumerate(pairwise(text.split("\n")))
        for suit in re.finditer(card.suit.symbol, row)
        if row.endswith(rank, 0, suit.start()) or above.startswith(rank, suit.start())
    }
