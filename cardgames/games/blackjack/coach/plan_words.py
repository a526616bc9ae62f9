"""A plan in words, and as one page to take away.

Each ± and each range is two standard errors, and sets the digits shown.
"""

import csv
import io
import itertools
import math
import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, pairwise, zip_longest
from typing import NamedTuple

from cardgames.engine.money import CHIP, chips
from cardgames.storage.paths import data_folder
from cardgames.table.grammar import count

from ..pages import in_a_line, placard
from . import remembered
from .advice import VALUES, letter
from .drills import playable
from .indices import HEADINGS, index_rows
from .outlook import ACCEPTED_RISK, Outlook, Walk
from .ramp import Betting, step_of
from .simulator.survey import Survey
from .strategy import BASIC, PUBLISHED, ROWS
from .words import ORDER_OF_MOVES, legend_of, signed, tell_start, tell_tags

HOW_SURE = "Each ± and range holds 19 times in 20."
CAVEAT = "These are play chips. The figures assume perfect play, and the risks are approximations."
_TINY_RISK = 0.0001
_SAT_OUT = -1
# Counts come in runs. Over 80 seeds, a step's share varied up to about 4 times as much as it
# would for independent rounds, and a ramp's standard deviation by 6 parts in √rounds.
_SHARE_SPREAD, _SWING_SPREAD = 4, 6
WIDTH = 79
Table = list[list[str]]


class StepRow(NamedTuple):
    counts: str
    bet: str
    share: str
    edge: str


def without_errors(text: str) -> str:
    """The figure alone, with only the digits that its ± or its range allowed."""
    return re.sub(r" ± [\d,.]*\d| \([\d,.]+ to [\d,.]+%?\)", "", text)


def _places(margin: float) -> int:
    """Those that give the margin one digit, or two if the first is a 1 or a 2."""
    return -math.floor(math.log10(margin / 2.95)) if margin > 0 else 0


def _written(value: float, places: int, sign: str = "") -> str:
    return f"{round(value, places) + 0:{sign},.{max(0, places)}f}"


def give_or_take(value: float, margin: float, unit: str = "", sign: str = "") -> str:
    places = _places(margin)
    return f"{_written(value, places, sign)} ± {_written(margin, places)}{unit}"


def _within(value: float, low: float, high: float, unit: str = "") -> str:
    """The nearer end sets the digits, since the other may be far off."""
    places = _places(min(value - low, high - value))
    middle, least, most = (_written(each, places) for each in (value, low, high))
    return f"{middle}{unit} ({least} to {most}{unit})"


def _risk(outlook: Outlook, of: Callable[[Walk], float]) -> str:
    value, (high, low) = of(outlook.walk), map(of, outlook.extremes())
    if high < _TINY_RISK:
        return f"under {_TINY_RISK:.2%}"
    if low > 1 - _TINY_RISK:
        return "certain" if low == 1 else f"over {1 - _TINY_RISK:.2%}"
    if low < _TINY_RISK and high > 1 - _TINY_RISK:
        return "not known yet"
    if value < _TINY_RISK:
        return f"up to {_written(100 * high, _places(100 * high))}%"
    if value > 1 - _TINY_RISK:
        return f"perhaps certain, and at least {math.floor(100 * low)}%"
    return _within(100 * value, 100 * low, 100 * high, "%")


def _needed(outlook: Outlook, of: Callable[[Walk], float | None], unit: str, never: str) -> str:
    """Something that grows without bound as the win falls to nothing."""
    value, (high, low) = of(outlook.walk), map(of, outlook.extremes())
    if low is None:
        return never
    if value is None or high is None:
        return f"at least {_written(low, _places(low))}{unit}, if any"
    return _within(value, low, high) + unit


def _bet_ranges(betting: Betting) -> dict[int, str]:
    """The counts of each of the ramp's bets, in words. A bet that is always sat out has none."""
    floor, named = betting.sit_out_below, {}
    for step, (start, end) in enumerate(pairwise([floor, *betting.steps, None])):
        low = start if start is None or floor is None else max(start, floor)
        if end is None:
            named[step] = f"{signed(low or 0)} or more"
        elif low is None:
            named[step] = f"{signed(end - 1)} or less"
        elif low < end:
            named[step] = signed(low) if low == end - 1 else f"{signed(low)} to {signed(end - 1)}"
    return named if floor is None else {_SAT_OUT: f"{signed(floor - 1)} or less", **named}


def step_rows(outlook: Outlook) -> list[StepRow]:
    """The headings come first."""
    betting, system = outlook.betting, outlook.system
    steps = outlook.found.grouped(
        lambda count: _SAT_OUT if betting.sits_out(count) else step_of(count, betting.steps)
    )
    kind = "True" if system.has_true_count else system.title
    rows = [StepRow(f"{kind} count", "Bet", "How often", "Your edge")]
    for step, name in _bet_ranges(betting).items():
        at, share = steps[step], steps.share(step)
        margin = 2 * _SHARE_SPREAD * math.sqrt(share * (1 - share) / steps.rounds)
        often = give_or_take(100 * share, 100 * margin, "%") if 0 < share < 1 else f"{share:.0%}"
        edge = give_or_take(100 * at.mean, 200 * at.standard_error, "%", "+") if at.rounds else ""
        bet = "none" if step == _SAT_OUT else f"{betting.ramp[step]:,}"
        rows.append(StepRow(name, bet, often, edge))
    return rows


def setting(survey: Survey, outlook: Outlook) -> str:
    rules, title = survey.rules, survey.system.title
    company = f"with {count(survey.others, 'other player')}" if survey.others else "alone"
    play = {BASIC: "the chart", PUBLISHED: "its published indices"}
    return (
        f"{count(rules.decks, 'deck')}, {rules.penetration}% dealt. {'. '.join(placard(rules))}. "
        f"You count {title} and play by {play.get(survey.strategy, 'indices for these rules')}. "
        f"You sit {company}, for {outlook.rounds_per_hour:,} rounds an hour, "
        f"with a bankroll of {chips(round(outlook.bankroll * CHIP))}."
    )


def _percent(chance: float) -> str:
    """Never rounded to an impossibility or a certainty."""
    if 0 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def rounds_played(outlook: Outlook) -> str:
    """Nothing, for a plan that plays them all."""
    if outlook.betting.sit_out_below is None:
        return ""
    return f"You play {_percent(outlook.share_played)} of the rounds."


def score(outlook: Outlook, last: float | None = None) -> str:
    """With its change from the score of the `last` plan."""
    value, (low, high) = outlook.walk.score, (walk.score for walk in outlook.extremes())
    margin = (high - low) / 2
    told = give_or_take(value, margin) if high else "0"
    if last is None:
        return told
    return f"{told}, {_written(value - last, _places(margin) if high else 1, '+')} on the last plan"


def verdict(outlook: Outlook, is_best: bool = True) -> str:
    """`is_best` if the ramp is the best within a spread, rather than the player's own."""
    if not outlook.share_played:
        return "The count never gets that high here, so you would sit out every round."
    worst, best = outlook.extremes()
    if worst.win > 0:
        risk = outlook.walk.risk_of_ruin(outlook.bankroll)
        if risk > ACCEPTED_RISK:
            return f"You have the edge, but this bankroll's risk of ruin is {_percent(risk)}."
        return f"This is a winning game, and this bankroll's risk of ruin is {_percent(risk)}."
    if best.win > 0:
        flat = is_best and outlook.walk.win <= 0
        advice = " No ramp is seen to win, so bet the minimum." if flat else ""
        return f"This game is too close to call on {count(outlook.found.rounds, 'round')}.{advice}"
    why = ": no ramp within the spread wins, so bet the minimum" if is_best else " with this ramp"
    return f"This is a losing game{why}."


def figures(outlook: Outlook) -> list[tuple[str, str]]:
    """Labels and values. There are none if no round is played."""
    if not outlook.share_played:
        return []
    hourly, bankroll, walk = outlook.rounds_per_hour, outlook.bankroll, outlook.walk
    win = give_or_take(walk.win * hourly, 2 * outlook.win_standard_error * hourly, " chips", "+")
    swing = walk.sd * math.sqrt(hourly)
    margin = swing * 2 * _SWING_SPREAD / math.sqrt(outlook.found.rounds)

    def hours_to_outweigh_luck(walk: Walk) -> float | None:
        rounds = walk.rounds_to_outweigh_luck()
        return rounds and rounds / hourly

    trip = f"{outlook.hours:,.10g} hour{'' if outlook.hours == 1 else 's'}"
    return [
        ("Win in an hour", win),
        ("Usual swing in an hour", give_or_take(swing, margin, " chips")),
        ("Risk of ruin", _risk(outlook, lambda walk: walk.risk_of_ruin(bankroll))),
        (f"Risk in {trip}", _risk(outlook, lambda w: w.trip_risk(bankroll, outlook.trip_rounds))),
        (
            f"Bankroll for a {ACCEPTED_RISK:.0%} risk",
            _needed(outlook, Walk.bankroll_needed, " chips", "none is enough"),
        ),
        ("Skill outweighs luck in", _needed(outlook, hours_to_outweigh_luck, " hours", "never")),
    ]


def aligned(rows: Iterable[Sequence[str]], gap: int = 1, numbers: bool = False) -> list[str]:
    """With `numbers`, every column but the first is set to the right."""
    columns = [
        [(str.rjust if numbers and n else str.ljust)(cell, max(map(len, cells))) for cell in cells]
        for n, cells in enumerate(zip(*rows, strict=True))
    ]
    return [(" " * gap).join(row).rstrip() for row in zip(*columns, strict=True)]


def page_as_text(survey: Survey, outlook: Outlook, is_best: bool) -> str:
    chart, indices = aligned(_chart(survey)), aligned(_indices(survey), gap=2)
    left = max(map(len, chart)) + 2
    parts = [
        [
            in_a_line(survey.rules, survey.system),
            *textwrap.wrap(" ".join(_about(survey, outlook, is_best)), WIDTH),
        ],
        aligned(_ramp(outlook), gap=3, numbers=True),
        [f"{a:<{left}}{b}".rstrip() for a, b in zip_longest(chart, indices, fillvalue="")],
        textwrap.wrap(" ".join(_key(survey)), WIDTH),
    ]
    return "\n\n".join(map("\n".join, parts)) + "\n"


def page_as_csv(survey: Survey, outlook: Outlook, is_best: bool) -> str:
    """A spreadsheet takes a cell that starts with a sign for a formula, so a word goes first."""
    heading, *steps = _ramp(outlook)
    tables = [
        [
            [line]
            for line in (in_a_line(survey.rules, survey.system), *_about(survey, outlook, is_best))
        ],
        [heading, *([f"At {counts}", bet.replace(",", "")] for counts, bet in steps)],
        _chart(survey),
        [[f"at {c}" if c[0] in "+-0" else c for c in row] for row in _indices(survey)],
        [[line] for line in _key(survey)],
    ]
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerows(row for table in filter(None, tables) for row in (*table, []))
    return text.getvalue().removesuffix("\n")


def save_page(survey: Survey, outlook: Outlook, is_best: bool) -> str:
    """Under the first name that holds no other page. Say where it went. Raises `OSError`."""
    (folder := data_folder()).mkdir(mode=0o700, parents=True, exist_ok=True)
    forms = {"txt": page_as_text, "csv": page_as_csv}
    pages = {ending: page(survey, outlook, is_best) for ending, page in forms.items()}

    def is_free(name: str) -> bool:
        files = {folder / f"{name}.{ending}": page for ending, page in pages.items()}
        return all(
            not file.exists() or file.read_text("utf-8", "replace") == page
            for file, page in files.items()
        )

    name = next(filter(is_free, chain(["plan"], (f"plan-{n}" for n in itertools.count(2)))))
    for ending, page in pages.items():
        (folder / f"{name}.{ending}").write_text(page, encoding="utf-8")
    return f"Saved {name}.txt and {name}.csv in {folder}"


def _about(survey: Survey, outlook: Outlook, is_best: bool) -> list[str]:
    told = [setting(survey, outlook), verdict(outlook, is_best), rounds_played(outlook)]
    return list(filter(None, told))


def _ramp(outlook: Outlook) -> Table:
    return [[row.counts, row.bet] for row in step_rows(outlook)]


def _chart(survey: Survey) -> Table:
    chart = remembered.chart(survey.rules)
    rows = ([row, *(chart[row][upcard] for upcard in VALUES)] for row in ROWS)
    return [["Hand", *map(letter, VALUES)], *rows]


def _indices(survey: Survey) -> Table:
    """As the trainer lists them, but in the order of the chart, and with surrender first."""
    if not (indices := remembered.indices(survey.rules, survey.system, survey.strategy)):
        return []
    plays = playable(survey.rules, indices).plays
    keys = sorted(plays, key=lambda key: (ROWS.index(key[0]), key[1], not key[2]))
    rows = index_rows(indices._replace(plays={key: plays[key] for key in keys}))
    return [list(row) for row in (HEADINGS, *rows)]


def _key(survey: Survey) -> list[str]:
    system, legend = survey.system, legend_of(remembered.chart(survey.rules))
    moves = "; ".join(f"{code} {meaning}" for code, meaning in legend.items())
    how = "Divide by the decks unseen, and round down" if system.has_true_count else "Never divide"
    return [
        f"Rows: H hard, S soft, P pair. Moves: {moves}.",
        f"{system.title}: {tell_tags(system)} {tell_start(system, survey.rules.decks)} {how}.",
        ORDER_OF_MOVES,
    ]
