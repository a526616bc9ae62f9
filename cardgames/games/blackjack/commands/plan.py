"""`cardgames plan`."""

import math
import textwrap
from typing import Any

import click

from cardgames.engine.errors import BadValue, quoted
from cardgames.engine.money import CHIP, parse_chips
from cardgames.flags.common import A_SEED, OneOf, Whole, json_option
from cardgames.games.blackjack.coach.plan import outlook_words
from cardgames.games.blackjack.coach.plan.best import Wishes, best_betting
from cardgames.games.blackjack.coach.plan.last_score import note_score, score_before
from cardgames.games.blackjack.coach.plan.outlook import (
    USUAL_BANKROLL_BETS,
    USUAL_HOURS,
    USUAL_ROUNDS_PER_HOUR,
    Outlook,
)
from cardgames.games.blackjack.coach.plan.page import WIDTH, aligned, page_as_csv, page_as_text
from cardgames.games.blackjack.coach.plan.ramp import (
    Ramp,
    bets_within,
    check_limits,
    parse_ramp,
    parse_sit_out,
    parse_spread,
    parse_steps,
    usual_spread,
)
from cardgames.games.blackjack.coach.simulator.survey import USUAL_ROUNDS, Survey
from cardgames.games.blackjack.coach.strategy import PUBLISHED
from cardgames.games.blackjack.commands.common import (
    CASINO_TABLE,
    ROUNDS,
    STRATEGIES,
    CoachCommand,
    jobs_option,
    last_total,
    show,
    strategy_for,
    system_option,
)
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import System
from cardgames.text.grammar import count

_MOST_HOURS = 1_000_000
_FEWEST_ROUNDS = 1000  # Fewer cannot even show how unsure they are.
_TOO_FEW = f"A plan needs at least {_FEWEST_ROUNDS:,} rounds, and is best on millions."
_PAGES = {"text": page_as_text, "csv": page_as_csv}
_PRINT = "Add --print for one page with the ramp, the chart and the indices."
_PRACTISE = "To practise a ramp, run cardgames and choose Trainer, then Betting plan."


@click.command(cls=CoachCommand, flags=CASINO_TABLE)
@click.option(
    "--bankroll",
    metavar="N",
    help=f"In chips.  [default: {USUAL_BANKROLL_BETS:,} of the least bet]",
)
@click.option("--spread", metavar="10-80", help="Find the best ramp within these bets.")
@click.option(
    "--unit",
    type=Whole(1),
    metavar="N",
    help="Round the best ramp to this.  [default: the largest of 1, 5, 25 and 100 "
    "that divides the least bet]",
)
@click.option("--ramp", metavar="10,20,40,60,80", help="Your own five bets, from low counts up.")
@click.option(
    "--steps",
    metavar="2,3,4,5",
    help="The counts at which the second to fifth bets begin.  "
    "[default: those for Hi-Lo; good ones for another system]",
)
@click.option("--sit-out-below", metavar="N", help="Bet nothing under this count.")
@click.option("--others", type=Whole(0), default=0, metavar="N", help="Other players.")
@system_option
@click.option(
    "--strategy",
    type=STRATEGIES,
    help="The chart alone, or with the published indices, or with those for these rules.  "
    "[default: hi-lo for Hi-Lo, or else own]",
)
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
@click.option(
    "--print",
    "page",
    type=OneOf(_PAGES),
    is_flag=False,
    flag_value="text",
    help="Give one page with the ramp, the chart and the indices: as text, unless you say csv.",
)
@json_option
def plan(rules: HouseRules, system: System, page: str | None, as_json: bool, **flags: Any) -> None:
    """Show a card counter what to bet, win and risk."""
    if page and as_json:
        raise BadValue("Give --print or --json, not both.")
    if flags["rounds"] < _FEWEST_ROUNDS and not as_json:
        raise BadValue(_TOO_FEW)
    steps, floor = flags["steps"], flags["sit_out_below"]
    wishes = Wishes(
        bets := _bets(rules, flags["ramp"], flags["spread"], flags["unit"]),
        None if steps is None else parse_steps(steps, system),
        None if floor is None else parse_sit_out(floor, system),
    )
    least = bets[0] if wishes.wants_the_best else min(bets)
    bankroll, hours = _bankroll(flags["bankroll"], least) / CHIP, _hours(flags["hours"])
    strategy = strategy_for(system, flags["strategy"], PUBLISHED)
    survey = Survey(rules, flags["others"], strategy, flags["rounds"], flags["seed"], system)
    found = last_total(survey.results(flags["jobs"]), survey.rounds).pooled(system.pooled_from)
    betting = best_betting(found, survey, wishes)
    outlook = Outlook(found, betting, bankroll, hours, flags["rounds_per_hour"], system)
    if page:
        click.echo(_PAGES[page](survey, outlook, wishes.wants_the_best), nl=False)
    else:
        show(as_json, _figures(survey, outlook), _lines(survey, outlook, wishes.wants_the_best))
    if found.rounds == survey.rounds:
        note_score(outlook.walk.score)


def _bets(
    rules: HouseRules, ramp: str | None, spread: str | None, unit: int | None
) -> Ramp | range:
    if ramp is None:
        limits = usual_spread(rules) if spread is None else parse_spread(spread)
        check_limits(limits, rules)
        return bets_within(limits, unit)
    if spread is not None:
        raise BadValue("Give --spread or --ramp, not both.")
    check_limits(bets := parse_ramp(ramp), rules)
    if unit and (odd := [bet for bet in bets if bet % unit]):
        raise BadValue(f"The ramp's bet of {odd[0]:,} is not a multiple of --unit {unit}.")
    return bets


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
    walk, found = outlook.walk, outlook.found
    return {
        "ramp": outlook.betting.ramp,
        "steps": outlook.betting.steps,
        "sit_out_below": outlook.betting.sit_out_below,
        "share_played": outlook.share_played,
        "system": survey.system.name,
        "strategy": survey.strategy,
        "score": walk.score,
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


def _lines(survey: Survey, outlook: Outlook, is_best: bool) -> list[str]:
    if (rounds := outlook.found.rounds) < _FEWEST_ROUNDS:
        return [_TOO_FEW]
    score = outlook_words.score(outlook, score_before(outlook.walk.score))
    return [
        *textwrap.wrap(outlook_words.setting(survey, outlook), WIDTH),
        "",
        *aligned(outlook_words.step_rows(outlook), gap=3, numbers=True),
        *filter(None, [outlook_words.rounds_played(outlook)]),
        "",
        outlook_words.verdict(outlook, is_best),
        *aligned([*outlook_words.figures(outlook), ("Score", score)], gap=3),
        "",
        f"{'Stopped after' if rounds < survey.rounds else 'From'} {count(rounds, 'round')}. "
        f"{outlook_words.HOW_SURE}",
        *textwrap.wrap(outlook_words.CAVEAT, WIDTH),
        *([_PRINT, _PRACTISE] if outlook.walk.win > 0 else []),
    ]
