"""One page to take away: the ramp, the chart and the indices, as text or as CSV."""

import csv
import io
import textwrap
from collections.abc import Iterable, Sequence
from itertools import chain, count, zip_longest

from cardgames.games.blackjack.coach import remembered
from cardgames.games.blackjack.coach.count_words import ORDER_OF_MOVES, tell_start, tell_tags
from cardgames.games.blackjack.coach.drills import playable
from cardgames.games.blackjack.coach.indices.words import HEADINGS, index_rows
from cardgames.games.blackjack.coach.plan import outlook_words
from cardgames.games.blackjack.coach.plan.outlook import Outlook
from cardgames.games.blackjack.coach.simulator.survey import Survey
from cardgames.games.blackjack.coach.strategy import ROWS
from cardgames.games.blackjack.coach.values import VALUES, letter
from cardgames.games.blackjack.coach.words import legend_of
from cardgames.games.blackjack.words.house import in_a_line
from cardgames.storage.paths import data_folder

WIDTH = 79
Table = list[list[str]]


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
        [_title(survey), *textwrap.wrap(" ".join(_about(survey, outlook, is_best)), WIDTH)],
        aligned(_ramp(outlook), gap=3, numbers=True),
        [f"{a:<{left}}{b}".rstrip() for a, b in zip_longest(chart, indices, fillvalue="")],
        textwrap.wrap(" ".join(_key(survey)), WIDTH),
    ]
    return "\n\n".join(map("\n".join, parts)) + "\n"


def page_as_csv(survey: Survey, outlook: Outlook, is_best: bool) -> str:
    """A spreadsheet takes a cell that starts with a sign for a formula, so a word goes first."""
    heading, *steps = _ramp(outlook)
    tables = [
        [[line] for line in (_title(survey), *_about(survey, outlook, is_best))],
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

    name = next(filter(is_free, chain(["plan"], (f"plan-{n}" for n in count(2)))))
    for ending, page in pages.items():
        (folder / f"{name}.{ending}").write_text(page, encoding="utf-8")
    return f"Saved {name}.txt and {name}.csv in {folder}"


def _title(survey: Survey) -> str:
    return in_a_line(survey.rules, survey.system)


def _about(survey: Survey, outlook: Outlook, is_best: bool) -> list[str]:
    played = outlook_words.rounds_played(outlook)
    told = [outlook_words.setting(survey, outlook), outlook_words.verdict(outlook, is_best), played]
    return list(filter(None, told))


def _ramp(outlook: Outlook) -> Table:
    return [[row.counts, row.bet] for row in outlook_words.step_rows(outlook)]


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
