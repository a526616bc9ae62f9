"""Seeded random keys, clicks, drags and resizes, starting from every screen."""

from collections import Counter
from random import Random

from textual import events

from cardgames.net.address import LOOPBACK
from cardgames.net.client.dial import dial
from cardgames.net.protocol import NetError
from cardgames.net.server import listening as listening_socket

KEYS = [*"htsdpryncvakliojxbefgmuw012345678HSq", "minus", "plus", "full_stop"]
KEYS += ["left_square_bracket", "slash"]
KEYS += ["space", "enter"] * 5 + ["escape", "question_mark", "tab", "backspace", "home", "end"]
KEYS += ["up", "down", "left", "right", "pageup", "pagedown", "f1"]
# The keys from the welcome screen. At a ~, the cards are dealt and the coach finishes thinking.
REVIEW = "b enter ~ h ~ h ~ h ~ h ~ v ~"
HEARTS_PASS = "a enter ~ space right space right space"
STARTS = [
    # First, since random keys may later choose a counting system that lacks these.
    *("t t", "t r", "t x", "t i"),
    *("t", "t c", "t s a", "t d 1", "t p", "t b", "t b r", "t y", "t y home down enter t"),
    *("", "c", "d", "r", "r s", "p", "p end enter", "o", "j", "v"),
    *("s", "s enter", "s down down right enter", "s down down left enter"),
    *("s right enter", "s left enter", "s right right down down down right enter"),
    *("e", "e enter ~", "e right right enter ~"),
    *("a", "a enter ~", HEARTS_PASS, f"{HEARTS_PASS} enter ~"),
    *("k", "k enter ~", "k right enter ~", "k enter ~ c ~ enter u", "k enter ~ space w ~"),
    *("f", "f enter ~", "f enter ~ c ~ enter u y", "y", "y k ~", "y 3 ~", "y f ~"),
    *("b", "b enter", "b c", "b c enter", REVIEW, f"{REVIEW} enter"),
    *("i", "i h", "i h enter", "i a"),
    *("h", "h enter", "h down left enter", "h down right enter", "h up up up right enter"),
    *("h enter o e", "h enter o f enter", "h down left enter o f enter", "h enter g m"),
    *("h down right right enter o f enter", "h down right enter o f enter"),
]
# These take seconds, so only the long run has them. At a !, hints are followed to a win.
# At a *, the hand is played out.
SLOW_STARTS = ["t b ~ a", "t b ~ a p", "k enter ~ !", "f enter ~ !", f"{HEARTS_PASS} * v ~"]
# Commands for the screens that the welcome screen does not lead to at once.
FLAGGED = ["serve --open", "blackjack --das --count asked --delay-ms 0"]


def confine(monkeypatch):
    """Whatever keys are pressed, the app deals the same cards, hosts only on a free loopback
    port, and dials nothing but the servers opened here. A plan rests on few rounds."""

    async def dial_our_own(address, tls):
        if address.host != LOOPBACK or address.port not in opened:
            raise NetError(f"No server answers at {address.server}.")
        return await dial(address, tls)

    def listen_on_loopback(_host, _port):
        listener = listen(LOOPBACK, 0)
        opened.add(listener.getsockname()[1])
        return listener

    opened, listen, chance = set(), listening_socket._listen, Random(0)
    monkeypatch.setattr("cardgames.table.deals.SystemRandom", lambda: chance)
    monkeypatch.setattr("cardgames.net.client.remote.dial", dial_our_own)
    monkeypatch.setattr(listening_socket, "_listen", listen_on_loopback)
    monkeypatch.setattr(listening_socket, "local_hosts", lambda _version: ["192.0.2.7"])
    monkeypatch.setattr("cardgames.games.blackjack.coach.screens.plan.USUAL_ROUNDS", 200_000)


async def reach_flagged_screen(game):
    for _ in range(30):
        if game.screen == "BlackjackScreen":
            await game.press("n", "s", "enter")
            await game.wait(1)  # Other players may have joined, and they move by the clock.
    assert game.screen in ("TableListScreen", "CountCheck"), f"stuck on:\n{game.text}"


async def mash(game, start, keys, chance):
    """Go to `start`, press `keys` keys, and find the way back. Return the keys by screen."""
    game.app.exit = lambda *_, **__: None  # Quitting is allowed, but the run goes on.
    await _go_to(game, start)
    screens = Counter()
    for _ in range(keys):
        await _maybe_resize_or_point(game, chance)
        screens[game.screen] += 1
        await game.press(chance.choice(KEYS))
        await game.wait(chance.choice([0, 0, 0.1, 0.9]))
        if not game.text.strip():  # A message from the room may be opening a screen.
            await game.settle()
            assert game.text.strip(), f"{game.screen} is blank"
    await game.resize(80, 24)
    for _ in range(20):
        leaving = game.screen == "QuestionScreen" and game.app.screen.verb == "Leave"
        if game.screen != "WelcomeScreen":
            await game.press("y" if leaving else "escape")
            await game.wait(1)  # An Esc that ends a line of chat must be let go.
    assert game.screen == "WelcomeScreen", f"stuck on:\n{game.text}"
    return screens


async def _go_to(game, start):
    for step in start.split():
        if step == "~":
            await game.wait(5)
            await game.thinks()
        elif step == "!":
            await _win_by_hints(game)
        elif step == "*":
            await _finish_the_hand(game)
        else:
            await game.press(step)


async def _finish_the_hand(game):
    for _ in range(30):
        if not game.app.screen.view.waiting:
            await _go_to(game, "enter ~")


async def _win_by_hints(game):
    """A new deal first, since random keys may have lost the game that was carried on."""
    await game.press("n")
    if game.screen == "QuestionScreen":
        await game.press("y")
    while not game.app.screen.view.winners:
        await game.press("c")
        await game.wait(0.5)
        if not game.app.screen.view.answer.move:  # The form may have been left at any shuffle.
            return
        await game.press("enter")


async def _maybe_resize_or_point(game, chance):
    roll, (width, height) = chance.random(), game.app.size
    if roll < (0.3 if width < 80 or height < 22 else 0.03):
        await game.resize(chance.randint(20, 300), chance.randint(5, 80))
    elif roll > 0.93:
        x, y = chance.randrange(width), chance.choice([height - 1, chance.randrange(height)])
        for kind in (events.MouseDown, events.MouseUp):
            await _point(game, kind, x, y)
    elif roll > (0.6 if game.screen == "SolitaireScreen" else 0.92):
        await _drag(game, chance)


async def _drag(game, chance):
    """Mostly from card to card. A key may come before the button is let go."""
    width, height = game.app.size
    lines = [strip.text for strip in game.strips]
    spots = [(x, y) for y, line in enumerate(lines) for x, c in enumerate(line) if c in "♠♥♦♣"]
    spots += [(chance.randrange(width), chance.randrange(height)) for _ in range(4)]
    start, by_way_of, end = chance.choices(spots, k=3)
    await _point(game, events.MouseDown, *start)
    await _point(game, events.MouseMove, *by_way_of)
    if chance.random() < 0.2:
        await game.press(chance.choice(KEYS))
    await _point(game, events.MouseMove, *end)
    await _point(game, events.MouseUp, *end)


async def _point(game, kind, x, y):
    game.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
    await game.settle()
