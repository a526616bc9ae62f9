"""The standings, as drawn on the felt."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from cardgames.net.room_messages import StandingsView
from cardgames.ui.canvas import Canvas, fit
from cardgames.ui.screens.room.lines import GAP, NAME_WIDTH, padded, write_lines


def paint_standings(
    canvas: Canvas, area: Region, standings: StandingsView, me: str, first: int
) -> None:
    """From row `first`. Equal totals share a place."""
    games = standings.games
    widths = _narrowed([cell_len(title) for title in games], area.width - NAME_WIDTH - 10)

    def row(place: object, name: str, total: object, wins: Sequence[object]) -> str:
        columns = "".join(f"  {fit(str(w), n):>{n}}" for w, n in zip(wins, widths, strict=True))
        return f"{place:>3} {padded(name, NAME_WIDTH)}{total:>5}{columns} "

    totals = [standing.total for standing in standings.rows]
    lines = [(row("", "Games won", "All", games), "bold"), GAP]
    for each in standings.rows[first:][: max(1, area.height - 4)]:
        place = totals.index(each.total) + 1 if each.total else ""
        ink = "gold" if each.name == me else ""
        lines.append((row(place, each.name, each.total, each.wins), ink))
    indent = max(0, area.width - cell_len(lines[0][0])) // 2
    write_lines(canvas, area.shrink((0, 0, 0, indent)), lines)
    note = standings.note or ("" if any(totals) else "Nobody has won a game yet.")
    canvas.centre(area.y + len(lines) + 1, note, "print", area)


def _narrowed(widths: list[int], room: int) -> list[int]:
    """The widest columns give way first. Each has a gap of two before it."""
    while sum(widths) + 2 * len(widths) > room and max(widths, default=0) > 3:
        widths[widths.index(max(widths))] -= 1
    return widths
