"""Saving a plan's page, for the player to print."""

import asyncio

from cardgames.games.blackjack.coach import thinking
from cardgames.games.blackjack.coach.plan.outlook import Outlook
from cardgames.games.blackjack.coach.plan.page import page_as_csv, page_as_text
from cardgames.games.blackjack.coach.simulator.survey import Survey
from cardgames.storage.paths import data_folder


async def save_page(survey: Survey, outlook: Outlook, is_best: bool) -> str:
    """Return where it went. Raises `OSError`."""
    folder = data_folder()

    def write() -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name, page in (("plan.txt", page_as_text), ("plan.csv", page_as_csv)):
            (folder / name).write_text(page(survey, outlook, is_best), encoding="utf-8")

    await asyncio.wrap_future(thinking.begin(write))  # The chart may have to be worked out.
    return f"Saved plan.txt and plan.csv in {folder}"
