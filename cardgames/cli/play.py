"""`cardgames snap` and `cardgames blackjack`."""

import click

from cardgames.cli.full_screen import need_terminal, run_app
from cardgames.cli.house import HouseFlags, bankroll_option, bet_option, table_options
from cardgames.cli.options import (
    OneOf,
    Whole,
    cards_option,
    delay_option,
    seed_option,
)
from cardgames.engine.blackjack.events import Variant
from cardgames.engine.blackjack.house import HouseRules
from cardgames.engine.cards import Card
from cardgames.engine.chance import check_stack
from cardgames.tables.blackjack.view import BlackjackSetup
from cardgames.tables.deals import Deals
from cardgames.tables.snap.computer import SLOWEST_MS, SPEEDS, Computer
from cardgames.tables.snap.view import SnapSetup


@click.command()
@click.option("--speed", type=OneOf(SPEEDS), default="normal", help="The computer's speed.")
@click.option(
    "--reaction-ms", type=Whole(0, SLOWEST_MS), metavar="N", help="An exact reaction instead."
)
@delay_option
@seed_option
@cards_option
def snap(
    speed: str, reaction_ms: int | None, delay_ms: int, seed: int | None, cards: tuple[Card, ...]
) -> None:
    """Play Snap."""
    check_stack(cards, 1)
    computer = Computer(SPEEDS[speed]) if reaction_ms is None else Computer(reaction_ms, exact=True)
    need_terminal()
    from cardgames.ui.screens.snap import local_snap

    run_app(
        lambda app: app.open(
            local_snap(app, SnapSetup(delay_ms=delay_ms), Deals(seed, cards), computer)
        )
    )


@click.command()
@table_options("classic", "casino")
@bet_option
@bankroll_option
@delay_option
@seed_option
@cards_option
def blackjack(
    table: str,
    house: HouseFlags,
    bet: int | None,
    bankroll: int | None,
    delay_ms: int,
    seed: int | None,
    cards: tuple[Card, ...],
) -> None:
    """Play Blackjack."""
    rules = house.over(HouseRules()) if table == Variant.CASINO else None
    check_stack(cards, rules.decks if rules else 1)
    setup = BlackjackSetup(Variant(table), rules, delay_ms=delay_ms, bankroll=bankroll)
    if rules and bet is not None:
        rules.check_bet(bet, setup.fresh_bankroll)
    need_terminal()
    from cardgames.ui.screens.blackjack import local_blackjack

    run_app(lambda app: app.open(local_blackjack(app, setup, Deals(seed, cards), bet)))
