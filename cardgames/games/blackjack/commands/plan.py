"""`cardgames plan`."""

import math
import textwrap
from typing import Any

import click

from cardgames.engine.errors import BadValue, quoted
from cardgames.engine.money import CHIP, chips, parse_chips
from cardgames.flags.common import A_SEED, Whole, json_option
from cardgames.games.blackjack.coach.plan import outlook_words
from cardgames.games.blackjack.coach.plan.outlook import (
    USUAL_BANKROLL_BETS,
    USUAL_HOURS,
    USUAL_ROUNDS_PER_HOUR,
    Outlook,
    best_ramp,
)
from cardgames.games.blackjack.coach.plan.ramp import (
    check_limits,
    parse_ramp,
    parse_spread,
    usual_spread,
)
from cardgames.games.blackjack.coach.simulator.survey import USUAL_ROUNDS, Survey
from cardgames.games.blackjack.commands.common import (
    CASINO_TABLE,
    ROUNDS,
    STRATEGIES,
    CoachCommand,
    jobs_option,
    last_total,
    show,
)
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.words.house import placard
from cardgames.text.grammar import count

_MOST_HOURS = 1_000_000
_FEWEST_ROUNDS = 1000  # Fewer cannot even show how unsure they are.
_TOO_FEW = f"A plan needs at least {_FEWEST_ROUNDS:,} rounds, and is best on millions."
_WIDTH = 79
_PRACTISE = "To practise a ramp, run cardgames and choose Trainer, then Betting plan."


@click.command(cls=CoachCommand, flags=CASINO_TABLE)
@click.option(
    "--bankroll",
    metavar="N",
    help=f"In chips.  [default: {USUAL_BANKROLL_BETS:,} of the least bet]",
)
@click.option("--spread", metavar="10-80", help="Find the best ramp within these bets.")
@click.option(
    "--ramp", metavar="10,20,40,60,80", help="Bets at true counts of 1 or less, 2, 3, 4 and 5 up."
)
@click.option("--others", type=Whole(0), default=0, metavar="N", help="Other players.")
@click.option("--strategy", type=STRATEGIES, default="hi-lo", show_default=True)
@click.option(
    "--hours",
    type=float,
    default=USUAL_HOURS,
    show_default=True,
    metavar="N",
    help="A trip's length.",
)
@click.option(
    "--rounds-per-hour",
    type=Whole(1, 10_000),
    default=USUAL_ROUNDS_PER_HOUR,
    show_default=True,
    metavar="N",
    help="The table's pace.",
)
@click.option(
    "--rounds",
    type=ROUNDS,
    default=USUAL_ROUNDS,
    show_default=True,
    metavar="N",
    help=f"To simulate. A plan in words needs {_FEWEST_ROUNDS:,}.",
)
@jobs_option
@click.option("--seed", type=A_SEED, default=0, metavar="N", help="For other shoes.")
@json_option
def plan(rules: HouseRules, ramp: str | None, spread: str | None, **flags: Any) -> None:
    """Show a card counter what to bet, win and risk."""
    if ramp is not None and spread is not None:
        raise BadValue("Give --spread or --ramp, not both.")
    if flags["rounds"] < _FEWEST_ROUNDS and not flags["as_json"]:
        raise BadValue(_TOO_FEW)
    bets = None if ramp is None else parse_ramp(ramp)
    limits = usual_spread(rules) if spread is None else parse_spread(spread)
    check_limits(bets or limits, rules)
    bankroll, hours = _bankroll(flags["bankroll"], min(bets or limits)), _hours(flags["hours"])
    survey = Survey(rules, flags["others"], flags["strategy"], flags["rounds"], flags["seed"])
    found = last_total(survey.results(flags["jobs"]), survey.rounds)
    outlook = Outlook(
        found, bets or best_ramp(found, limits), bankroll / CHIP, hours, flags["rounds_per_hour"]
    )
    show(flags["as_json"], _figures(survey, outlook), _lines(survey, outlook, is_best=not bets))


def _bankroll(typed: str | None, least_bet: int) -> int:
    if typed is None:
        return USUAL_BANKROLL_BETS * least_bet * CHIP
    if (amount := parse_chips(typed)) <= 0:
        raise BadValue(f"--bankroll must be more than zero, not {quoted(typed)}.")
    return amount


def _hours(hours: float) -> float:
    if math.isnan(hours) or not 0.01 <= hours <= _MOST_HOURS:
        raise BadValue(f"--hours cannot be {hours:g}: use a number from 0.01 to {_MOST_HOURS:,}.")
    return hours


def _figures(survey: Survey, outlook: Outlook) -> dict[str, Any]:
    walk, found = outlook.walk, outlook.found.pooled()
    return {
        "ramp": outlook.ramp,
        "bankroll": outlook.bankroll,
        "win_per_round": walk.win,
        "win_standard_error": outlook.win_standard_error,
        "sd_per_round": walk.sd,
        "win_per_hour": walk.win * outlook.rounds_per_hour,
        "risk_of_ruin": walk.risk_of_ruin(outlook.bankroll),
        "trip_risk": walk.trip_risk(outlook.bankroll, outlook.trip_rounds),
        "bankroll_needed": walk.bankroll_needed(),
        "rounds": found.rounds,
        "seed": survey.seed,
        "interrupted": found.rounds < survey.rounds,
        "by_count": [
            {
                "true_count": n,
                "share": found.share(n),
                "mean": at.mean,
                "mean_square": at.mean_square,
            }
            for n, at in found.counts.items()
        ],
    }


def _setting(survey: Survey, outlook: Outlook) -> str:
    rules = survey.rules
    company = f"with {count(survey.others, 'other player')}" if survey.others else "alone"
    return (
        f"{count(rules.decks, 'deck')}, {rules.penetration}% dealt. {'. '.join(placard(rules))}. "
        f"You play {'Hi-Lo' if survey.strategy == 'hi-lo' else 'the chart'} {company}, "
        f"{outlook.rounds_per_hour:,} rounds an hour, "
        f"from a bankroll of {chips(round(outlook.bankroll * CHIP))}."
    )


def _lines(survey: Survey, outlook: Outlook, is_best: bool) -> list[str]:
    if (rounds := outlook.found.rounds) < _FEWEST_ROUNDS:
        return [_TOO_FEW]
    rows = [outlook_words.HEADINGS, *outlook_words.step_rows(outlook)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    figures = outlook_words.figures(outlook)
    labels = max(len(label) for label, _ in figures)
    return [
        *textwrap.wrap(_setting(survey, outlook), _WIDTH),
        "",
        *(
            "   ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
            for name, *cells in rows
        ),
        "",
        outlook_words.verdict(outlook, is_best),
        *(f"{label:<{labels}}   {value}" for label, value in figures),
        "",
        f"{'Stopped after' if rounds < survey.rounds else 'From'} {count(rounds, 'round')}. "
        f"{outlook_words.HOW_SURE}",
        *textwrap.wrap(outlook_words.CAVEAT, _WIDTH),
        *([_PRACTISE] if outlook.walk.win > 0 else []),
    ]
