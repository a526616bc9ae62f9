"""The lobby, as drawn on the felt: who is where, what comes next, and the chat."""

from itertools import count

from textual.geometry import Region

from cardgames.net.room_client import LOCKED
from cardgames.net.room_messages import Person, Phase, RoomView
from cardgames.ui.canvas import Canvas, wrap
from cardgames.ui.screens.room.lines import GAP, NAME_WIDTH, Line, padded, wrapped, write_lines
from cardgames.ui.screens.room.session import RoomSession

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
            "host": person.name == room.host,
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
