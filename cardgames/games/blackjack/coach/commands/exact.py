"""`cardgames odds`, `edge`, `chart` and `indices`: the answers that are worked out exactly."""

import click

from cardgames.engine.errors import BadValue, quoted
from cardgames.flags import json_option

from ...rules.events import Move
from .. import remembered
from ..advice import VALUES, Advice, letter, parse_values, spot_for
from ..casino import Casino
from ..drills import playable
from ..indices import Play, differences, listing
from ..words import SPLIT_NOTE, describe_spot, legend_of, name_table, tell_advice, tell_edge
from .common import CASINO_TABLE, EITHER_TABLE, CoachCommand, rules_of, show, system_option


@click.command(cls=CoachCommand, flags=EITHER_TABLE)
@click.option("--player", required=True, metavar="HAND", help="The hand, as T6, 10,6 or 'KH 6d'.")
@click.option("--dealer", required=True, metavar="CARD", help="The upcard.")
@click.option("--removed", default="", metavar="CARDS", help="Other cards out of the shoe.")
@json_option
def odds(player: str, dealer: str, removed: str, as_json: bool, casino: Casino | None) -> None:
    """Show the exact value of each Blackjack move."""
    from ..exact.odds import odds as work_out

    rules = rules_of(casino)
    if len(upcard := parse_values(dealer)) != 1:
        raise BadValue(f"--dealer is the one upcard, not {quoted(dealer)}.")
    spot = spot_for(rules, parse_values(player), upcard[0], parse_values(removed))
    found = work_out(spot)
    notes = [SPLIT_NOTE] if Move.SPLIT in spot.moves else []
    if found.runs_out:
        notes.append(
            f"Rounds in which the shoe runs out count as ties. Their chance is at most "
            f"{found.runs_out:.2g}, and a value is out by at most that times its stake."
        )
    figures = {
        "ev": found.values,
        "best": found.best,
        "bust": found.bust,
        "runs_out": found.runs_out,
    }
    lines = [f"{describe_spot(spot).capitalize()}:", *tell_advice(spot, Advice(found, found.best))]
    show(as_json, figures | {"notes": notes}, [name_table(rules), *lines, *notes])


@click.command(cls=CoachCommand, flags=EITHER_TABLE)
@json_option
def edge(as_json: bool, casino: Casino | None) -> None:
    """Show the house edge of a set of Blackjack rules."""
    rules = rules_of(casino)
    value, notes = remembered.edge(rules), [SPLIT_NOTE] if rules else []
    lines = [tell_edge(value), f"The player's expected return is {value:+.3%}.", *notes]
    show(as_json, {"ev_percent": value * 100, "notes": notes}, [name_table(rules), *lines])


@click.command(cls=CoachCommand, flags=EITHER_TABLE)
@json_option
def chart(as_json: bool, casino: Casino | None) -> None:
    """Show the basic strategy for a set of Blackjack rules."""
    rows = remembered.chart(rules := rules_of(casino))
    named = {row: {letter(up): action for up, action in rows[row].items()} for row in rows}
    grid = [["", *map(letter, VALUES)], *([row, *rows[row].values()] for row in rows)]
    lines = ["".join(f"{cell:<4}" for cell in line).rstrip() for line in grid]
    key = ", ".join(f"{code} {meaning}" for code, meaning in legend_of(rows).items())
    notes = ["Rows: H hard, S soft, P pair.", f"Moves: {key}."]
    show(as_json, {"chart": named}, [name_table(rules), *lines, *notes])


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
    taught = remembered.indices(casino.rules, casino.system, casino.strategy)
    notes = differences(found, playable(casino.rules, taught)) if taught else []
    show(as_json, figures, [str(casino), *notes, *listing(found, casino.system)])


def _figures(play: Play) -> dict[str, object]:
    return {
        "hand": play.row,
        "upcard": letter(play.upcard),
        "index": play.rule.start,
        "at_or_above": play.rule.move,
        "below": play.rule.otherwise,
        "worth": play.worth,
    }
