"""`cardgames solve`."""

import json
import time

import click

from cardgames.flags import TableCommand, TableFlags, json_option
from cardgames.table.deals import Deals
from cardgames.table.entry import TableKind
from cardgames.table.grammar import count
from cardgames.table.options import CARDS, SEED, Choices, check_cards_are_named

from . import solver
from .game import FreeCell, Klondike
from .rules import DRAW
from .table import position_in
from .words import in_words

_GAMES = {game.entry.tables[0]: game for game in (Klondike(), FreeCell())}
_VERDICTS = {
    solver.Verdict.LOST: "This deal cannot be won, however it is played.",
    solver.Verdict.UNKNOWN: "Unknown: the search found no win, and no proof that there is none.",
}


@click.command(cls=TableCommand, flags=TableFlags({t: (*t.rules, SEED, CARDS) for t in _GAMES}))
@click.option(
    "--seconds",
    type=click.FloatRange(0, 3600, min_open=True),
    default=10,
    show_default=True,
    help="The most time for the search.",
)
@json_option
def solve(table: TableKind, choices: Choices, seconds: float, as_json: bool) -> None:
    """Say whether a solitaire can be won, and how."""
    check_cards_are_named(choices)
    play = _GAMES[table].begin(choices, Deals(choices[SEED] or 0, choices[CARDS]))
    layout, end = position_in(play).layout, time.monotonic() + seconds
    solution = solver.solve(layout, should_stop=lambda: not time.monotonic() < end)
    if as_json:
        click.echo(json.dumps({"verdict": solution.verdict, "moves": solution.moves}))
        return
    won = f"This deal can be won, in {count(len(solution.moves), 'move')}."
    click.echo(_VERDICTS.get(solution.verdict, won))
    for number, move in enumerate(solution.moves, 1):
        words = "Draw" if move == DRAW else f"Move {in_words(move)}"
        click.echo(f"{number:>3}. {move:<5} {words}.")
