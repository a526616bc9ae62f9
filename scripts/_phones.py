"""Picture the page on phones, in the system's Chromium, at a real server on loopback."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.async_api import Browser, async_playwright

from tests.support.browser import PHONE, Tab
from tests.support.chromium import HOW_TO_GET_ONE, QUIET, find_chromium
from tests.support.clock import ManualClock
from tests.support.net import until
from tests.support.served_evening import evening

# The table, its cards, how many moves are made, and the phone's theme.
_PHONES = [
    ("hearts", "KC 2C 9C JC 5C", 3, "light"),
    ("snap", "2C 9D QH QS", 4, "dark"),
    ("casino", "8H KS 9C 3D JD QH", 2, "light"),
]
_FRIENDS = ("Bo", "Cy", "Dee")
_A_MOVE = "#moves button:enabled, #mine [aria-disabled=false]"
_BEZEL, _CORNER, _GAP = 8, 22, 28


async def shoot_phones(path: Path) -> Path:
    if not (chromium := find_chromium()):
        raise SystemExit(HOW_TO_GET_ONE)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
        screens = [await _shoot(browser, *phone) for phone in _PHONES]
    _side_by_side(screens).save(path, optimize=True)
    return path


async def _shoot(browser: Browser, table: str, cards: str, moves: int, theme: str) -> Image.Image:
    seats = 4 if table == "hearts" else 2
    page = await browser.new_page(**PHONE, color_scheme=theme, reduced_motion="reduce")
    ana = await Tab.on(page, PHONE)
    async with evening(ManualClock(), table, cards) as room:
        await ana.join(room.link)
        friends = [await room.terminal(name) for name in _FRIENDS[: seats - 1]]
        await until(lambda: len(room.table.players) == seats)
        for _ in range(moves):
            await room.step(ana, *friends)
        await ana.catch_up(room.table)
        await ana.page.locator(_A_MOVE).first.wait_for()
        return Image.open(BytesIO(await ana.page.screenshot()))


def _side_by_side(screens: list[Image.Image]) -> Image.Image:
    width, height = (side + 2 * _BEZEL for side in screens[0].size)
    picture = Image.new("RGBA", (len(screens) * (width + _GAP) - _GAP, height))
    glass = Image.new("L", screens[0].size)
    ImageDraw.Draw(glass).rounded_rectangle((0, 0, *glass.size), _CORNER - _BEZEL, fill=255)
    for number, screen in enumerate(screens):
        left = number * (width + _GAP)
        case = (left, 0, left + width - 1, height - 1)
        ImageDraw.Draw(picture).rounded_rectangle(case, _CORNER, fill="#33363b")
        picture.paste(screen, (left + _BEZEL, _BEZEL), glass)
    return picture
