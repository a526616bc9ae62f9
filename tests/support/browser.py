"""A guest in a real browser, who may do only what a person could."""

import json
import re

from tests.support.net import until

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}


async def give_name(page, name):
    field = page.get_by_role("textbox", name=re.compile("name", re.IGNORECASE))
    await field.fill(name)
    await field.press("Enter")
