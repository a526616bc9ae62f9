"""`cardgames snap` and `cardgames blackjack`."""

from typing import Any

import click

from cardgames.cli.front_end import is_plain, open_table, plain_option
from cardgames.cli.house import HouseFlags, bankroll_option, bet_option, table_options
from cardgames.cli.options import (
    OneOf,
    Whole,
    cards_option,
    delay_option,
    seed_option,
)
from cardgames.cli.player import open_home, player_option
from cardgames.cli.snap_flags import first_to_option, head_start_option, sandwiches_option
from cardgames.engine.blackjack.events import Variant
from cardgames.engine.blackjack.house import decks_of
from cardgames.engine.cards import Card
from cardgames.engine.chance import check_stack
from cardgames.engine.errors import BadValue
from cardgames.engine.snap import SnapRules
from cardgames.storage.local import SnapMode, blackjack_chair, computer_for, snap_chair
from cardgames.storage.settings import KEYS
from cardgames.tables.blackjack.view import BlackjackSetup
from cardgames.tables.deals import Deals
from cardgames.tables.snap.computer import SLOWEST_MS, SPEED_NAMES, Computer
from cardgames.tables.snap.view import SnapSetup


@click.command()
@click.option("--speed", type=OneOf(SPEED_NAMES), help="The computer's speed.")
@click.option(
    "--reaction-ms", type=Whole(0, SLOWEST_MS), metavar="N", help="An exact reaction instead."
)
@click.option("--two-players", is_flag=True, help="Two at this keyboard.")
@click.option("--drill", is_flag=True, help="The reaction drill: twenty matches among decoys.")
@head_start_option
@sandwiches_option
@first_to_option
@click.option("--bell/--no-bell", default=None, help="Ring the terminal's bell on a snap.")
@delay_option
@seed_option
@cards_option
@player_option
@plain_option
def snap(
    speed: str | None,
    reaction_ms: int | None,
    seed: int | None,
    cards: tuple[Card, ...],
    **flags: Any,
) -> None:
    """Play Snap."""
    check_stack(cards, 1)
    mode, home = _snap_mode(flags, bool(speed) or reaction_ms is not None), open_home()
    if cards and mode is SnapMode.DRILL:
        raise BadValue("The drill lays out its own cards, so it takes --seed but not --cards.")
    home.override(delay_ms=flags["delay_ms"], bell=flags["bell"])
    rules = SnapRules(flags["sandwiches"], flags["first_to"] or 0)
    setup = SnapSetup(rules, home.settings.delay_ms, flags["head_start_ms"] or 0)
    computer = (
        computer_for(home, speed) if reaction_ms is None else Computer(reaction_ms, exact=True)
    )
    deals = Deals(seed, cards)
    open_table(home, lambda clock: snap_chair(home, clock, setup, deals, mode, computer))


def _snap_mode(flags: dict[str, Any], computer: bool) -> SnapMode:
    if flags["two_players"] + flags["drill"] + computer > 1:
        raise BadValue("Choose one of --two-players, --drill and a speed for the computer.")
    if flags["drill"]:
        return SnapMode.DRILL
    return SnapMode.TWO_PLAYERS if flags["two_players"] else SnapMode.COMPUTER


@click.command()
@table_options("classic", "casino")
@click.option("--coach", type=OneOf(KEYS["coach"].allowed), help="When the coach speaks.")
@click.option("--yardstick", type=OneOf(KEYS["yardstick"].allowed), help="What it measures by.")
@click.option("--count", type=OneOf(KEYS["count"].allowed), help="The Hi-Lo count.")
@bet_option
@bankroll_option
@delay_option
@seed_option
@cards_option
@player_option
@plain_option
def blackjack(
    table: str,
    house: HouseFlags,
    bet: int | None,
    bankroll: int | None,
    delay_ms: int | None,
    seed: int | None,
    cards: tuple[Card, ...],
    **settings: Any,
) -> None:
    """Play Blackjack."""
    home = open_home()
    if is_plain() and any(settings.values()):
        raise BadValue("The coach and the count need the full screen. Try cardgames odds.")
    home.override(delay_ms=delay_ms, **settings)
    rules = house.over(home.settings.casino) if table == Variant.CASINO else None
    check_stack(cards, decks_of(rules))
    setup = BlackjackSetup(
        Variant(table), rules, delay_ms=home.settings.delay_ms, bankroll=bankroll
    )
    if rules and bet is not None:
        rules.check_bet(bet, bet if bankroll is None else bankroll)
    open_table(home, lambda clock: blackjack_chair(home, clock, setup, Deals(seed, cards)), bet)
