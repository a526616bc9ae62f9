"""The lobby and the standings, as lines on the felt."""

from collections.abc import Sequence
from itertools import count

from rich.cells import cell_len
from textual.geometry import Region

from cardgames.net.protocol import Person, Phase, RoomView, StandingsView
from cardgames.net.room_client import LOCKED
from cardgames.table.names import LONGEST_NAME
from cardgames.ui.canvas import GAP, Canvas, Line, fit, padded, wrap, wrapped, write_lines
from cardgames.ui.room.session import RoomSession

NAME_WIDTH = LONGEST_NAME + 1
_PEOPLE_WIDTH = 42


def paint_lobby(
    canvas: Canvas, area: Region, session: RoomSession, room: RoomView, chosen: str
) -> None:
    left, right = area.split_vertical(max(_PEOPLE_WIDTH, area.width // 2))
    people, below = left.split_horizontal(-3)
    lines = _people(room, session.client.name, chosen)
    at = next((y for y, (_, ink) in enumerate(lines) if ink == "gold"), 0)
    write_lines(canvas, people, lines[max(0, at + 2 - people.height) :])
    write_lines(
        canvas,
        below,
        [(LOCKED, "bold") if room.locked else GAP, *_plans(room, session.client.is_host)],
    )
    _paint_chat(canvas, right, session)


def _people(room: RoomView, me: str, chosen: str) -> list[Line]:
    def line(place: object, person: Person) -> Line:
        notes = {
            "you": person.name == me,
            "host": person.name == (room.stands_in_for or room.host),
            "stand-in": person.name == room.host and bool(room.stands_in_for),
            "computer": person.computer,
            "away": person.away,
            "ready": person.ready and room.phase != Phase.PLAYING,
        }
        words = ", ".join(note for note, holds in notes.items() if holds)
        mark, ink = ("▸", "gold") if person.name == chosen else (" ", "")
        text = f"{mark}{place:>2} {padded(person.name, NAME_WIDTH)}{words}"
        return padded(text, _PEOPLE_WIDTH - 2), ink

    seated = {person.seat: person for person in room.people}
    lines = [("Seats", "bold")]
    for seat in range(1, room.seats + 1):
        lines.append(line(seat, seated[seat]) if seat in seated else (f"{seat:3} empty", "print"))
    if waiting := [person for person in room.people if person.in_line]:
        lines += [("In line", "bold"), *map(line, count(1), waiting)]
    if watching := [person for person in room.people if not (person.seat or person.in_line)]:
        lines += [("Watching", "bold"), *(line("", person) for person in watching)]
    if room.absent and me == room.host:
        lines += [("Here earlier", "bold"), *(line("", Person(name)) for name in room.absent)]
    return lines


def _plans(room: RoomView, is_host: bool) -> list[Line]:
    if room.next:
        return [(f"Next: {room.next}", "bold"), ("It starts when this game is over.", "print")]
    if not room.host:
        return [("There is no host, so the game stays.", "print")]
    return [(f"{'You pick' if is_host else f'{room.host} picks'} the next game.", "print")]


def _paint_chat(canvas: Canvas, area: Region, session: RoomSession) -> None:
    canvas.frame(area, "print")
    canvas.write(area.x + 2, area.y, " Chat, muted " if session.client.muted else " Chat ", "bold")
    inside = area.shrink((1, 2, 1, 2))
    phrases = [f"{hint.key.upper()}\xa0{hint.label}" for hint in session.phrase_keys()]
    keys = wrapped("  ".join(p.replace(" ", "\xa0") for p in phrases), inside.width, "print")
    log, below = inside.split_horizontal(max(1, inside.height - len(keys) - 1))
    said = [
        (line, "bold" if chat.name == session.client.name else "")
        for chat in list(session.client.chat)[-log.height :]
        for line in wrap(f"{chat.name}: {chat.text}", log.width, indent=" ")
    ]
    write_lines(canvas, log, said[-log.height :] or [("Press m to say something.", "print")])
    write_lines(canvas, below, [GAP, *((text.replace("\xa0", " "), ink) for text, ink in keys)])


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
