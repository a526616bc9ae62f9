"""`cardgames plan`."""

import math
import textwrap
from functools import partial
from typing import TypedDict, Unpack

import click
from click.core import ParameterSource

from cardgames.engine.errors import BadValue, quoted
from cardgames.engine.money import CHIP, parse_chips
from cardgames.flags import A_SEED, OneOf, Whole, json_option
from cardgames.table.grammar import count

from ...pages import in_a_line
from .. import plan_words
from ..casino import Casino, Plan
from ..outlook import (
    USUAL_BANKROLL_BETS,
    USUAL_HOURS,
    USUAL_ROUNDS_PER_HOUR,
    Outlook,
    Wishes,
    best_betting,
    note_score,
    score_before,
)
from ..plan_words import WIDTH, aligned, page_as_csv, page_as_text
from ..ramp import Ramp, bets_within, check_limits, parse_ramp, parse_spread
from ..simulator.survey import USUAL_ROUNDS, Survey
from . import common, simulate

_MOST_HOURS = 1_000_000
_FEWEST_ROUNDS = 1000  # Fewer cannot even show how unsure they are.
_TOO_FEW = f"A plan needs at least {_FEWEST_ROUNDS:,} rounds, and is best on millions."
_PAGES = {"text": page_as_text, "csv": page_as_csv}
_PRINT = "Add --print for one page with the ramp, the chart and the indices."
_WAYS_TO_SHOW = {"page", "as_json", "jobs", "player"}
_WORK_IT_OUT = "To work it out again, run cardgames and choose Trainer, then Betting plan."
_PRACTISE = "To practise a ramp, run cardgames and choose Trainer, then Betting plan."
_number = partial(click.option, metavar="N", show_default=True)


class _Asked(TypedDict):
    """The flags that say what to plan."""

    bankroll: str | None
    spread: str | None
    unit: int | None
    ramp: str | None
    steps: str | None
    sit_out_below: str | None
    others: int | None
    strategy: str | None
    hours: float
    rounds_per_hour: int
    rounds: int
    seed: int


@click.command(cls=common.CoachCommand, flags=common.CASINO_TABLE)
@_number(
    "--bankroll",
    help=f"In chips.  [default: your plan's, or {USUAL_BANKROLL_BETS:,} of the least bet]",
)
@click.option("--spread", metavar="10-80", help="Find the best ramp within these bets.")
@_number(
    "--unit",
    type=Whole(1),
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
@_number("--sit-out-below", help="Bet nothing under this count.")
@_number("--others", type=Whole(0), help="Other players.  [default: your plan's, or 0]")
@common.system_option
@click.option(
    "--strategy",
    type=common.STRATEGIES,
    help="The chart alone, or with the published indices, or with those for these rules.  "
    "[default: those that you learn; with a rule flag, hi-lo for Hi-Lo, or else own]",
)
@_number(
    "--hours",
    type=float,
    default=USUAL_HOURS,
    help="A trip's length.",
)
@_number(
    "--rounds-per-hour",
    type=Whole(1, 10_000),
    default=USUAL_ROUNDS_PER_HOUR,
    help="The table's pace.",
)
@_number(
    "--rounds",
    type=simulate.ROUNDS,
    default=USUAL_ROUNDS,
    help=f"To simulate. A plan in words needs {_FEWEST_ROUNDS:,}.",
)
@simulate.jobs_option
@_number("--seed", type=A_SEED, default=0, show_default=False, help="For other shoes.")
@click.option(
    "--print",
    "page",
    type=OneOf(_PAGES),
    is_flag=False,
    flag_value="text",
    help="Give one page with the ramp, the chart and the indices: as text, unless you say csv.",
)
@json_option
def plan(
    casino: Casino, page: str | None, as_json: bool, jobs: int, **flags: Unpack[_Asked]
) -> None:
    """Show a card counter what to bet, win and risk.

    With no option, or only --print or --json, this is the plan that you have adopted.
    """
    if page and as_json:
        raise BadValue("Give --print or --json, not both.")
    if flags["rounds"] < _FEWEST_ROUNDS and not as_json:
        raise BadValue(_TOO_FEW)
    if casino.plan and not _given() - _WAYS_TO_SHOW:
        which = "Your adopted plan: "
        survey, wishes, bankroll = _as_adopted(casino.plan, casino)
    else:
        which = "A new plan, not your adopted one: " if casino.plan else ""
        survey, wishes, bankroll = _as_asked(casino, flags)
    hours, system = _hours(flags["hours"]), survey.system
    found = simulate.last_total(survey.results(jobs), survey.rounds).pooled(system.pooled_from)
    betting = best_betting(found, survey, wishes)
    outlook = Outlook(found, betting, bankroll, hours, flags["rounds_per_hour"], system)
    if page:
        click.echo(_PAGES[page](survey, outlook, wishes.wants_the_best), nl=False)
    else:
        title = which + in_a_line(survey.rules, survey.system)
        lines = [title, *_lines(survey, outlook, wishes.wants_the_best)]
        common.show(as_json, _figures(survey, outlook), lines)
    if found.rounds == survey.rounds:
        note_score(outlook.walk.score)


def _given() -> set[str]:
    context = click.get_current_context()
    names = (param.name for param in context.command.params if param.name)
    return {n for n in names if context.get_parameter_source(n) is ParameterSource.COMMANDLINE}


def _as_adopted(kept: Plan, casino: Casino) -> tuple[Survey, Wishes, float]:
    if casino.misfit:
        click.echo(f"cardgames: {casino.misfit} {_WORK_IT_OUT}", err=True)
    survey = Survey(kept.rules, kept.others, kept.strategy, system=kept.system)
    bankroll = kept.bankroll or USUAL_BANKROLL_BETS * min(kept.ramp)
    return survey, Wishes(kept.ramp, kept.steps, kept.sit_out_below), float(bankroll)


def _as_asked(casino: Casino, flags: _Asked) -> tuple[Survey, Wishes, float]:
    """What the flags leave open is as in the adopted plan, if there is one."""
    rules, system, kept = casino.rules, casino.system, casino.plan
    bets, others = _bets(casino, flags["ramp"], flags["spread"], flags["unit"]), flags["others"]
    wishes = Wishes.read(bets, flags["steps"], flags["sit_out_below"], system)
    least = bets[0] if wishes.wants_the_best else min(bets)
    usual = (kept and kept.bankroll) or USUAL_BANKROLL_BETS * least
    bankroll = usual * CHIP if flags["bankroll"] is None else _bankroll(flags["bankroll"])
    others = casino.others if others is None else others
    strategy = common.strategy_for(casino, flags["strategy"], casino.strategy)
    survey = Survey(rules, others, strategy, flags["rounds"], flags["seed"], system)
    return survey, wishes, bankroll / CHIP


def _bets(casino: Casino, ramp: str | None, spread: str | None, unit: int | None) -> Ramp | range:
    rules = casino.rules
    if ramp is None:
        limits = casino.spread if spread is None else parse_spread(spread)
        check_limits(limits, rules)
        return bets_within(limits, unit)
    if spread is not None:
        raise BadValue("Give --spread or --ramp, not both.")
    check_limits(bets := parse_ramp(ramp), rules)
    if unit and (odd := [bet for bet in bets if bet % unit]):
        raise BadValue(f"The ramp's bet of {odd[0]:,} is not a multiple of --unit {unit}.")
    return bets


def _bankroll(typed: str) -> int:
    if (amount := parse_chips(typed)) <= 0:
        raise BadValue(f"--bankroll must be more than zero, not {quoted(typed)}.")
    return amount


def _hours(hours: float) -> float:
    if math.isnan(hours) or not 0.01 <= hours <= _MOST_HOURS:
        raise BadValue(f"--hours cannot be {hours:g}: use a number from 0.01 to {_MOST_HOURS:,}.")
    return hours


def _figures(survey: Survey, outlook: Outlook) -> dict[str, object]:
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
    score = plan_words.score(outlook, score_before(outlook.walk.score))
    return [
        *textwrap.wrap(plan_words.setting(survey, outlook), WIDTH),
        "",
        *aligned(plan_words.step_rows(outlook), gap=3, numbers=True),
        *filter(None, [plan_words.rounds_played(outlook)]),
        "",
        plan_words.verdict(outlook, is_best),
        *aligned([*plan_words.figures(outlook), ("Score", score)], gap=3),
        "",
        f"{'Stopped after' if rounds < survey.rounds else 'From'} {count(rounds, 'round')}. "
        f"{plan_words.HOW_SURE}",
        *textwrap.wrap(plan_words.CAVEAT, WIDTH),
        *([_PRINT, _PRACTISE] if outlook.walk.win > 0 else []),
    ]
