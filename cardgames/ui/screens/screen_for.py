"""Which screen sits at which kind of table."""

from typing import Any

from cardgames.tables.chair import Chair
from cardgames.ui.screens.blackjack import BlackjackScreen
from cardgames.ui.screens.snap import SnapScreen
from cardgames.ui.screens.table import TableScreen


def screen_for(chair: Chair[Any], bet: int | None = None) -> TableScreen[Any]:
    return SnapScreen(chair) if chair.game == "snap" else BlackjackScreen(chair, bet)
