import os

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright

from tests.support.browser import PHONE, Tab
from tests.support.chromium import HOW_TO_GET_ONE, QUIET, find_chromium


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def chromium():
    if not (path := find_chromium()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_GET_ONE)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        await browser.close()


@pytest_asyncio.fixture(loop_scope="session")
async def new_tab(chromium):
    """Each is on a device of its own, unless it is `beside` another. Cards fly only if asked."""
    tabs = []

    async def new_tab(size=PHONE, beside=None, **options):
        options = {"reduced_motion": "reduce"} | options
        device = beside.page.context if beside else await chromium.new_context(**size, **options)
        tabs.append(await Tab.on(await device.new_page(), size))
        return tabs[-1]

    yield new_tab
    for device in {tab.page.context for tab in tabs}:
        await device.close()
    assert [error for tab in tabs for error in tab.errors] == []
