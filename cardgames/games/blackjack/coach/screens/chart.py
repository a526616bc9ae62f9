"""The strategy chart, the map of mistakes that has its shape, and the table of indices."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from cardgames.table.scene import Page
from cardgames.ui.canvas import Canvas, Sheet, inks
from cardgames.ui.charts import draw_trend

from ...pages import placard
from .. import remembered
from ..advice import VALUES, letter
from ..decisions import Grade
from ..indices import HEADINGS, Row, index_rows
from ..strategy import MOVES, OWN, ROWS, Chart
from ..words import ORDER_OF_MOVES, count_name, counting_page, legend_of
from .base import SheetScreen, indices_in, think

_BLOCKS = {"H": "Hard", "S": "Soft", "P": "Pairs"}
_LABEL = 4
_ONE_LETTER = {"Ds": "d", "Rs": "r", "Rp": "X"}
_MOVES_A_POINT = 10
_INDEX_COLUMNS = "{:<9} {:<2}{:>6} {:<9} {:<9}"
_INDEX_WIDTH, _INDEX_HEIGHT = 78, 18


class ChartSheet(Sheet):
    COMPONENT_CLASSES = inks("empty hit stand double split surrender")


def cell_width(canvas: Canvas) -> int:
    return max(2, min(4, (canvas.width // len(_BLOCKS) - _LABEL - 2) // len(VALUES)))


def draw_chart(canvas: Canvas, cell: Callable[[str, int], tuple[str, str]]) -> Region:
    """`cell` gives the text and ink for a row and an upcard. Returns the room left over."""
    width = cell_width(canvas)
    block = _LABEL + width * len(VALUES) + 2
    left, top = (canvas.width - len(_BLOCKS) * block) // 2 + 1, max(0, canvas.height - 19) // 3
    for number, (kind, title) in enumerate(_BLOCKS.items()):
        x = left + number * block
        canvas.write(x, top, f"{title}, against:", "heading")
        canvas.write(
            x + _LABEL, top + 1, "".join(letter(up).center(width) for up in VALUES), "quiet"
        )
        for y, row in enumerate((row for row in ROWS if row[0] == kind), top + 2):
            canvas.write(x, y, f"{row[1]},{row[1]}" if kind == "P" else row[1:], "quiet")
            for column, upcard in enumerate(VALUES):
                text, ink = cell(row, upcard)
                canvas.write(x + _LABEL + column * width, y, text.center(width), ink)
    return Region(left + block, top + 13, 2 * block - 2, min(12, canvas.height - top - 13))


class ChartScreen(SheetScreen):
    SHEET = ChartSheet
    heading, waiting = "Basic strategy", "Working it out…"
    _chart: Chart = {}

    async def work_out(self) -> str:
        self._chart = await think(remembered.chart, self.casino.rules)
        return ""

    def _cell(self, width: int, row: str, upcard: int) -> tuple[str, str]:
        action = self._chart.get(row, {}).get(upcard)
        return (_brief(action, width), MOVES[action[0]]) if action else ("·", "quiet")

    def paint(self, canvas: Canvas) -> None:
        width = cell_width(canvas)
        room = draw_chart(canvas, partial(self._cell, width))
        for y, (code, meaning) in enumerate(legend_of(self._chart).items(), room.y):
            x = canvas.write(room.x, y, f"{_brief(code, width):<2}", MOVES[code[0]])
            canvas.write(x + 1, y, meaning)
        for y, line in enumerate(placard(self.casino.rules)[1:-1], room.y):
            canvas.write(room.x + room.width // 2 + 3, y, line, "quiet")


def _brief(action: str, width: int) -> str:
    """A code that filled its cell would run into the next. Hitting is the usual fallback."""
    code = action.removesuffix("h")
    return code if len(code) < width else _ONE_LETTER[code]


class AccuracyScreen(SheetScreen):
    SHEET = ChartSheet
    heading = "Mistakes by hand (· is none)"
    _grades: Sequence[Grade] = ()

    async def work_out(self) -> str:
        self._grades = grades = (await self.graded()).grades()
        right = sum(not grade.loss for grade in grades)
        return f"{right / len(grades):.0%} right of {len(grades):,}" if grades else "No moves yet"

    def paint(self, canvas: Canvas) -> None:
        met = Counter(grade[:2] for grade in self._grades)
        missed = Counter(grade[:2] for grade in self._grades if grade.loss)

        def cell(row: str, upcard: int) -> tuple[str, str]:
            if times := missed[row, upcard]:
                return str(min(times, 99)), "hit" if 2 * times >= met[row, upcard] else "double"
            return ("·", "stand") if met[row, upcard] else ("", "empty")

        right = [100.0 * (not grade.loss) for grade in self._grades]
        ends = range(len(right), min(len(right), _MOVES_A_POINT) - 1, -_MOVES_A_POINT)
        runs = [right[max(0, end - _MOVES_A_POINT) : end] for end in reversed(ends) if end]
        accuracy = [sum(run) / len(run) for run in runs]
        draw_trend(
            canvas, draw_chart(canvas, cell), "Accuracy over time", accuracy, "{}%".format, (0, 100)
        )


class IndexTable(SheetScreen):
    heading, waiting = "Index table", "Working them out…"
    _rows: Sequence[Row] = ()

    async def work_out(self) -> str:
        self._rows = index_rows(await indices_in(self.casino))
        return ""

    def page(self) -> Page:
        return counting_page(self.casino.system, self.casino.rules.decks)

    def _notes(self) -> list[str]:
        is_own = self.casino.strategy == OWN
        kind = count_name(self.casino.system)
        return [
            f"Each is a {kind}. Make the first move at the index or above it.",
            ORDER_OF_MOVES,
            "Worked out for your rules. After insurance, those worth most come first."
            if is_own
            else "The published indices, as far as they suit your rules.",
        ]

    def paint(self, canvas: Canvas) -> None:
        if not self._rows:
            return
        x, top = (
            max(0, canvas.width - _INDEX_WIDTH) // 2,
            max(0, canvas.height - _INDEX_HEIGHT) // 3,
        )
        half, gap = (len(self._rows) + 1) // 2, min(4, x - 1)
        _paint_rows(canvas, x - gap, top, self._rows[:half])
        _paint_rows(canvas, x + gap + _INDEX_WIDTH // 2 + 1, top, self._rows[half:])
        for y, note in enumerate(self._notes(), top + half + 2):
            canvas.write(x - gap, y, note, "quiet")


def _paint_rows(canvas: Canvas, x: int, top: int, rows: Sequence[Row]) -> None:
    canvas.write(x, top, _INDEX_COLUMNS.format(*HEADINGS), "heading")
    for y, row in enumerate(rows, top + 1):
        canvas.write(x, y, _INDEX_COLUMNS.format(*row))
