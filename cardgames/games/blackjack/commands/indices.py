"""`cardgames indices`."""

import click

from cardgames.flags.common import json_option
from cardgames.games.blackjack.coach import remembered
from cardgames.games.blackjack.coach.casino import Casino
from cardgames.games.blackjack.coach.indices import words
from cardgames.games.blackjack.coach.indices.plays import Play
from cardgames.games.blackjack.coach.values import letter
from cardgames.games.blackjack.commands.common import (
    CASINO_TABLE,
    CoachCommand,
    show,
    system_option,
)


@click.command(cls=CoachCommand, flags=CASINO_TABLE)
@system_option
@json_option
def indices(as_json: bool, casino: Casino) -> None:
    """Show where the count changes a Blackjack play."""
    found = remembered.index_plays(casino.rules, casino.system)
    figures = {
        "insurance": found.insurance,
        "insurance_worth": found.insurance_worth,
        "indices": [_figures(play) for play in found.plays],
    }
    show(as_json, figures, [str(casino), *words.listing(found, casino.system)])


def _figures(play: Play) -> dict[str, object]:
    return {
        "hand": play.row,
        "upcard": letter(play.upcard),
        "index": play.rule.start,
        "at_or_above": play.rule.move,
        "below": play.rule.otherwise,
        "worth": play.worth,
    }
