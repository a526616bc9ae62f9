"""The lobby, the standings and the invitation, as drawn on the felt."""

from collections.abc import Sequence
from itertools import count

from rich.cells import cell_len
from textual.geometry import Region

from cardgames.net.room_messages import Person, Phase, RoomView, StandingsView
from cardgames.table.names import LONGEST_NAME
from cardgames.ui.canvas import Canvas, fit, wrap
from cardgames.ui.screens.room.invitation import Invitation
from cardgames.ui.screens.room.stay import Stay

Line = tuple[str, str]
"""Text, and its ink."""

_GAP: Line = ("", "")
_NAME = LONGEST_NAME + 1
_PEOPLE_WIDTH = 42
_MOST_OTHER_ADDRESSES = 3


def write_lines(canvas: Canvas, area: Region, lines: Sequence[Line]) -> None:
    for y, (text, ink) in zip(area.line_range, lines, strict=False):
        canvas.write(area.x, y, fit(text, area.width), ink)


def _padded(text: str, width: int) -> str:
    text = fit(text, width)
    return text + " " * (width - cell_len(text))


def _wrapped(text: str, width: int, ink: str = "") -> list[Line]:
    return [(line, ink) for line in wrap(text, width)]


# The lobby.


def paint_lobby(canvas: Canvas, area: Region, stay: Stay, room: RoomView, chosen: str) -> None:
    left, right = area.split_vertical(max(_PEOPLE_WIDTH, area.width // 2))
    people, below = left.split_horizontal(-3)
    lines = _people(room, stay.client.name, chosen)
    at = next((y for y, (_, ink) in enumerate(lines) if ink == "gold"), 0)
    write_lines(canvas, people, lines[max(0, at + 2 - people.height) :])
    write_lines(canvas, below, [_GAP, *_plans(room, stay.client.is_host)])
    _paint_chat(canvas, right, stay)


def _people(room: RoomView, me: str, chosen: str) -> list[Line]:
    def line(place: object, person: Person) -> Line:
        words = [
            "you" * (person.name == me),
            "host" * (person.name == room.host),
            "away" * person.away,
            "ready" * (person.ready and room.phase != Phase.PLAYING),
        ]
        mark, ink = ("▸", "gold") if person.name == chosen else (" ", "")
        text = f"{mark}{place:>2} {_padded(person.name, _NAME)}{', '.join(filter(None, words))}"
        return _padded(text, _PEOPLE_WIDTH - 2), ink

    seated = {person.seat: person for person in room.people}
    lines = [("Seats", "bold")]
    for seat in range(1, room.seats + 1):
        lines.append(line(seat, seated[seat]) if seat in seated else (f"{seat:3} empty", "print"))
    if waiting := [person for person in room.people if person.in_line]:
        lines += [("In line", "bold"), *map(line, count(1), waiting)]
    watching = [line("", p) for p in room.people if not (p.seat or p.in_line)]
    if room.unnamed:
        watching.append((f"    {room.unnamed} with no name", "print"))
    return [*lines, ("Watching", "bold"), *watching] if watching else lines


def _plans(room: RoomView, is_host: bool) -> list[Line]:
    if room.next:
        return [(f"Next: {room.next}", "bold"), ("It starts when this game is over.", "print")]
    if not room.host:
        return [("There is no host, so the game stays.", "print")]
    return [(f"{'You pick' if is_host else f'{room.host} picks'} the next game.", "print")]


def _paint_chat(canvas: Canvas, area: Region, stay: Stay) -> None:
    canvas.frame(area, "print")
    canvas.write(area.x + 2, area.y, " Chat, muted " if stay.client.muted else " Chat ", "bold")
    inside = area.shrink((1, 2, 1, 2))
    phrases = [f"{hint.key.upper()}\xa0{hint.label}" for hint in stay.phrase_keys()]
    keys = _wrapped("  ".join(p.replace(" ", "\xa0") for p in phrases), inside.width, "print")
    log, below = inside.split_horizontal(max(1, inside.height - len(keys) - 1))
    said = [
        (line, "bold" if chat.name == stay.client.name else "")
        for chat in list(stay.client.chat)[-log.height :]
        for line in wrap(f"{chat.name}: {chat.text}", log.width, indent=" ")
    ]
    write_lines(canvas, log, said[-log.height :] or [("Press m to say something.", "print")])
    write_lines(canvas, below, [_GAP, *((text.replace("\xa0", " "), ink) for text, ink in keys)])


# The standings.


def paint_standings(
    canvas: Canvas, area: Region, standings: StandingsView, me: str, first: int
) -> None:
    """From row `first`. Equal totals share a place."""
    games = standings.games
    widths = _narrowed([cell_len(title) for title in games], area.width - _NAME - 10)

    def row(place: object, name: str, total: object, wins: Sequence[object]) -> str:
        columns = "".join(f"  {fit(str(w), n):>{n}}" for w, n in zip(wins, widths, strict=True))
        return f"{place:>3} {_padded(name, _NAME)}{total:>5}{columns} "

    totals = [standing.total for standing in standings.rows]
    lines = [(row("", "Games won", "All", games), "bold"), _GAP]
    for each in standings.rows[first:][: max(1, area.height - 4)]:
        place = totals.index(each.total) + 1 if each.total else ""
        lines.append((row(place, each.name, each.total, each.wins), "gold" * (each.name == me)))
    indent = max(0, area.width - cell_len(lines[0][0])) // 2
    write_lines(canvas, area.shrink((0, 0, 0, indent)), lines)
    note = standings.note or ("" if any(totals) else "Nobody has won a game yet.")
    canvas.centre(area.y + len(lines) + 1, note, "print", area)


def _narrowed(widths: list[int], room: int) -> list[int]:
    """The widest columns give way first. Each has a gap of two before it."""
    while sum(widths) + 2 * len(widths) > room and max(widths, default=0) > 3:
        widths[widths.index(max(widths))] -= 1
    return widths


# The invitation.


def invitation_lines(invitation: Invitation, width: int, about_code: str) -> list[Line]:
    """An address is never cut short, since part of one is no use."""

    def whole(text: str) -> list[Line]:
        return [*_wrapped(text, width, "bold"), _GAP]

    lines: list[Line] = []
    if invitation.is_for_this_computer:
        trouble, way_in = invitation.if_loopback
        lines += [(f" {trouble} ", "gold"), *_wrapped(way_in, width), _GAP]
    if invitation.link:
        lines += [*_wrapped(about_code, width, "print"), *whole(invitation.link)]
    lines += [("In a terminal:", "print"), *whole(invitation.address.join_command)]
    if others := invitation.others[:_MOST_OTHER_ADDRESSES]:
        lines += [*_wrapped(f"Also at {', '.join(others)}", width, "print"), _GAP]
    return lines


def who_is_here(room: RoomView, width: int) -> list[Line]:
    names = ", ".join(person.name for person in room.people)
    return _wrapped(f"Here: {names}" if names else "Nobody is here yet.", width)
