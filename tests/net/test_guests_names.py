"""Names as the server seats them."""

import pytest

from tests.support.net import Bot, serving
from tests.support.rooms import Friend

PERSIAN = "علی\u200cرضا"
CODER = "👩\u200d💻"


@pytest.mark.parametrize(
    ("typed", "seated"),
    [
        (PERSIAN, PERSIAN),
        (CODER, CODER),
        ("\u200da\u200d\u200c\u200db\u200c\u200c \u200cc\u200d\u202e", "a\u200db c"),
        ("\u200d\u200c", "Player"),
        ("\u200c".join("x" * 16), "\u200c".join("x" * 16)),
        ("ｄｅａｌｅｒ", "ｄｅａｌｅｒ 2"),
    ],
)
async def test_a_name_keeps_its_spelling(clock, typed, seated):
    async with serving(clock) as server:
        assert (await Bot.hello(server, typed)).answer["name"] == seated


@pytest.mark.parametrize(
    ("first", "second", "numbered"),
    [
        ("Ana", "Ａｎａ", True),
        ("Ana", "𝐀𝐍𝐀", True),
        ("Ana", "A\u200cna", True),
        ("Ana", "Ana \u3164", True),
        ("Zoë", "Zoe\u034f\u0308", True),
        ("Strauß", "STRAUSS", True),
        ("Ana", "Aña", False),
    ],
)
async def test_a_lookalike_gets_a_number(clock, first, second, numbered):
    async with serving(clock) as server:
        bots = [await Bot.hello(server, name) for name in (first, second)]
        assert bots[1].answer["name"] == (f"{second} 2" if numbered else second)


@pytest.mark.parametrize("blank", ["\u3164", "\u2800", "\u2800 \u3164\u200d\u3164"], ids=ascii)
async def test_a_name_that_draws_as_nothing_is_refused(clock, blank):
    async with serving(clock) as server:
        assert (await Bot.hello(server, blank)).answer["cause"] == "bad_name"
        ana = await Friend.join(server, "Ana")
        assert "can be seen" in await ana.ask("rename", name=blank)
        assert await ana.seats() == {"Ana": 1}
