"""Friends in a room, and a camera for its QR code."""

import json
import re

import numpy as np
import zxingcpp

from cardgames.games import GAMES
from tests.support.net import Bot


async def friend(server, name, **fields):
    """Only one who `can_host` can be made its host."""
    return await Bot.hello(server, name, **fields)


async def heard(bot):
    await bot.sync()
    messages = map(json.loads, bot.frames)
    return [message["text"] for message in messages if message["type"] == "chat"]


async def type_in(game, text):
    await game.press(*("space" if letter == " " else letter for letter in text))


def row(game, label):
    """What a form's row shows."""
    return re.search(rf"{label} +◂ (.*?) *▸", game.text)[1]


async def step_to(game, title):
    """With the focus on a form's Game row."""
    for _ in GAMES.offers:
        if row(game, "Game") == title:
            return
        await game.press("right")
    raise AssertionError(game.text)


def photograph(game):
    """The screen's brightness, two samples to a cell. Letters count as their background."""
    rows = []
    for strip in game.strips:
        upper, lower = [], []
        for text, style, _ in strip:
            colours = style.color or style.bgcolor, style.bgcolor
            ink, paper = (sum(colour.get_truecolor()) // 3 for colour in colours)
            upper += [ink if letter in "▀█" else paper for letter in text]
            lower += [ink if letter in "▄█" else paper for letter in text]
        rows += [upper, lower]
    return np.array(rows, dtype=np.uint8)


def scan(game):
    """What a phone would read, if the code is black on white and has its quiet zone."""
    picture = photograph(game)
    found = zxingcpp.read_barcodes(picture.repeat(8, 0).repeat(8, 1), try_invert=False)
    if not found:
        return None
    corners = found[0].position.top_left, found[0].position.bottom_right
    (left, top), (right, bottom) = ((round(at.x / 8), round(at.y / 8)) for at in corners)
    assert min(left, top) >= 4
    framed = picture[top - 4 : bottom + 4, left - 4 : right + 4].copy()
    assert framed.shape == (right - left + 8,) * 2
    assert set(framed.flat) == {0, 255}
    framed[4:-4, 4:-4] = 255
    assert framed.min() == 255
    return found[0].text
