"""A table sends its changes without the compositor, and a terminal ends up showing the same."""

import pyte
import pytest

from cardgames.ui.canvas import Canvas, _changed
from tests.support.app import playing

# You hold 3C 6C 7D 2S 5S 6S KS AS 4H JH QH KH AH, and must follow a club.
HEARTS = ("hearts", "--seed", 3, "--passing", "none")


class Mirror:
    """A terminal that is sent every frame."""

    def __init__(self, game):
        self.game, self.frames = game, []
        self.send(None, self.whole)
        game.app._display = self.send

    @property
    def whole(self):
        return self.game.app.screen._compositor.render_full_update()

    def send(self, _, frame):
        if frame:
            self.frames.append(frame.render_segments(self.game.app.console))

    def cells(self, text):
        screen = pyte.Screen(*self.game.app.size)
        pyte.Stream(screen).feed(text.replace("\n", "\r\n"))
        return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]

    def is_true(self):
        self.game.app.screen._on_timer_update()
        whole = self.whole.render_segments(self.game.app.console)
        return self.cells("".join(self.frames)) == self.cells(whole)


@pytest.mark.parametrize(
    ("table", "key"),
    [
        (HEARTS, "enter"),
        (("blackjack", "--table", "classic", "--seed", 1), "h"),
        (("snap", "--seed", 1), "space"),
    ],
)
async def test_the_frames_add_up_to_the_whole_screen(table, key):
    async with playing(*table) as game:
        await game.wait(3)
        mirror = Mirror(game)
        for seconds in (0, 0.05, 1):
            await game.press(key)
            await game.wait(seconds)
            assert mirror.is_true()
        assert len(mirror.frames) > 1


async def test_nothing_is_drawn_over_the_notice_that_covers_a_small_table():
    async with playing(*HEARTS) as game:
        await game.wait(5)
        await game.press("enter")
        await game.resize(70, 24)
        mirror = Mirror(game)
        await game.wait(1)
        assert mirror.is_true()


@pytest.mark.parametrize(("x", "columns"), [(15, (15, 32)), (31, (16, 33))])
def test_a_change_takes_in_all_of_a_wide_character(x, columns):
    before, after = Canvas(40, 1), Canvas(40, 1)
    for canvas in (before, after):
        canvas.write(x, 0, "猫")
    after.write(20, 0, "!")
    assert _changed(0, before.rows[0], after.rows[0]).column_span == columns


def places(game):
    return [game.find(f"{rank}♥") for rank in "4JQKA"]


async def test_the_hand_closes_up_once_its_card_has_landed():
    async with playing(*HEARTS) as game:
        await game.wait(5)
        held_at = places(game)
        await game.press("enter")
        assert ("You play" in game.text, places(game)) == (True, held_at)
        await game.wait(0.2)
        assert places(game) != held_at
