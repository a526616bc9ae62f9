"""A slap table as a scene."""

from collections.abc import Mapping, Sequence

from cardgames.table.client import my_seat_among
from cardgames.table.grammar import count
from cardgames.table.messages import Command, NoticeKind
from cardgames.table.scene import (
    Action,
    Figure,
    Moved,
    Place,
    Race,
    Result,
    Scene,
    Status,
    Tone,
    Unit,
    ranks,
)
from cardgames.table.words import scene_seats, subject, without_leavers

from . import words
from .race import is_fair
from .rules import Event, Kind, SlapView
from .view import SlapCommand, SlapUpdate, TableView

SHARED_KEYS = {1: ("a", "s"), 2: ("k", "l")}
"""Each seat's keys to place and to snap, when two share the keyboard."""
_TIE = Status("Tie!", Tone.PLAIN)


def scene_of(updates: Sequence[SlapUpdate], seats: tuple[int, ...], sentences: list[str]) -> Scene:
    view, my_seat = updates[-1].view, my_seat_among(seats)
    banners = [banner for update in updates if (banner := _banner(update, my_seat))]
    times = words.race_times(view.last_race) if view.last_race else {}
    turn = view.game.turn if view.game else None
    scene = Scene(
        name=words.table_name(view),
        title=words.title(view),
        state=view.state,
        seats=scene_seats(view, seats, (turn,), lambda p: count(p.wins, "win") if p.wins else ""),
        places=_places(view, times),
        status=words.headline(view, my_seat),
        seconds=view.seconds,
        question=_question(view, my_seat),
        actions=actions_of(view, seats),
        race=race_of(updates),
        moved=[moved for u in updates if u.event and (moved := _moved(u.event))],
        sentences=sentences,
        asides=_asides(updates, my_seat),
        banner=banners[-1] if banners else None,
        warning=words.lag_warning(view),
        result=_result(view, my_seat),
        waiting=words.waiting_note(view, my_seat),
        goal=words.what_to_snap(view),
    )
    ranked = standings(view)
    for seat in scene.seats:
        seat.rank = ranked.get(seat.seat, 0)
        if seat.rank and view.game and scene.result and scene.result.ends_game:
            seat.score = count(view.game.scores[seat.seat - 1], "pile")
    return without_leavers(scene, view)


def standings(view: TableView) -> dict[int, int]:
    """Seats rank by cards held, or by piles in a game for piles. The beaten rank by piles too."""
    if (game := view.game) is None or view.drill:
        return {}
    held = game.scores if view.rules.first_to or game.winner else game.stocks
    return ranks(
        {n: max(held) + 1 if n == game.winner else held[n - 1] for n in view.seats_dealt_in}
    )


def race_of(updates: Sequence[SlapUpdate]) -> Race:
    """After a deal or a pause, whatever is shown next is new.

    A lone card cannot be snapped, so a key after it still answers the race before.
    """
    restart = any(u.view.paused or (u.event and u.event.kind is Kind.DEALT) for u in updates)
    view, raced = updates[-1].view, tuple(seat for u in updates for seat in _racers(u))
    if not (view.game and view.game.top):
        return Race(restart=restart, raced=raced)
    game, rules = view.game, view.rules
    winnable = rules.is_match(game.top) and not game.settled
    return Race(game.placed, rules.can_be_snapped(game.top), winnable, restart, raced)


def _racers(update: SlapUpdate) -> list[int]:
    """A press that answered one match is not held against the next, however soon that comes."""
    event, game = update.event, update.view.game
    if event and event.kind in (Kind.SNAPPED, Kind.TOO_LATE) and game and not game.pile:
        return [claim.seat for claim in event.claims]
    return []


def _places(view: TableView, times: Mapping[int, str]) -> list[Place]:
    if (game := view.game) is None:
        return []
    size, notes = game.pile + game.burnt, (words.under_note(view), words.debt_note(game))
    showing = game.top[-max(2, view.rules.showing) :] or ((None,) if size else ())
    pile = Place("pile", "Pile", size, showing, note=" · ".join(filter(None, notes)))
    pile.figures = [Figure("", note, Unit.CARDS) for note in notes if note]
    stocks = [_stock(view, game, seat, times.get(seat, "")) for seat in view.rules.seat_numbers]
    return [pile] if view.drill else [pile, *stocks]


def _stock(view: TableView, game: SlapView, seat: int, time: str) -> Place:
    held = game.stocks[seat - 1]
    state, piles = words.seat_state(view, seat), words.piles_note(view, seat)
    note = " · ".join(filter(None, [time, state, piles, words.seat_note(view, seat)]))
    stock = Place(f"stock {seat}", "", held, (None,) if held else (), seat, note)
    ping, head_start = view.ping(seat) or 0, view.head_start_ms if seat == 1 else 0
    is_owed = game.debt and game.debt.maker == seat and game.debt.owed and not game.winner
    figures = [
        ("", count(held, "card") if held else "no cards", Unit.CARDS),
        ("", state, Unit.STATE),
        ("", f"is owed {game.debt.owed}" if game.debt and is_owed else "", Unit.STATE),
        ("", "paused" if seat in view.paused_by else "", Unit.STATE),
        ("", piles, Unit.COUNT),
        ("Head start", f"{head_start} ms" if head_start else "", Unit.TIME),
        ("Ping", "" if is_fair(ping) else f"{ping:,} ms", Unit.PING),
    ]
    if game.winner:  # The ranking counts the cards and piles itself.
        figures = [("", time, Unit.TIME)]
    stock.figures = [Figure(*figure) for figure in figures if figure[1]]
    return stock


def _result(view: TableView, my_seat: int | None) -> Result | None:
    race, game = view.last_race, view.game
    times = [
        Figure(str(subject(view, seat, my_seat)), time, Unit.TIME, seat)
        for seat, time in (words.race_times(race) if race else {}).items()
    ]
    if game and game.winner and game.placed and not view.drill:
        status = words.headline(view, my_seat)
        return Result(status.text, status.tone, (game.winner,), times, ends_game=True)
    if race is None:
        return None
    if race.kind is Kind.TIED:
        return Result("A dead heat: the pile stays", Tone.PLAIN, (), times)
    if race.kind in (Kind.FALSE_SNAP, Kind.BURNT):
        return Result(words.tell_untimed(race, view, my_seat), Tone.ALERT)
    who = subject(view, race.seat or 1, my_seat)
    tone = Tone.WIN if who.is_me else Tone.LOSE if my_seat else Tone.PLAIN
    return Result(f"{who} took {count(race.taken, 'card')}", tone, (race.seat or 1,), times)


def _moved(event: Event) -> Moved | None:
    if event.kind in (Kind.PLACED, Kind.BURNT):
        return Moved(f"stock {event.seat}", "pile")
    return Moved("pile", f"stock {event.seat}", event.taken) if event.taken else None


def _banner(update: SlapUpdate, my_seat: int | None) -> Status | None:
    verb = update.view.rules.verb
    if (event := update.event) is None:
        return _TIE if words.nobody_snapped(update) else None
    if event.kind in (Kind.FALSE_SNAP, Kind.BURNT):
        return Status(f"False {verb}!", Tone.ALERT)
    if event.kind is Kind.TIED:
        return _TIE
    tone = Tone.WIN if my_seat in (None, event.seat) else Tone.LOSE
    return Status(f"{verb.title()}!", tone) if event.kind is Kind.SNAPPED else None


def _asides(updates: Sequence[SlapUpdate], my_seat: int | None) -> list[str]:
    view, asides = updates[-1].view, []
    if (game := view.game) is None:
        return []
    if my_seat and not view.drill and any(u.event and u.event.taken for u in updates):
        asides.append(f"You have {count(game.stocks[my_seat - 1], 'card')}.")
    if any(update.event and update.event.kind is Kind.WON for update in updates):
        asides.append(words.title(view).replace(" ·", ",") + ".")
    notices = {(u.notice.kind, u.notice.seat) for u in updates if u.notice}
    if game.top and notices & {(NoticeKind.RESUMED, None), (NoticeKind.RETURNED, my_seat or 1)}:
        asides.append(f"The top card is the {game.top[-1]}. {words.headline(view, my_seat).text}.")
    return asides


def _question(view: TableView, my_seat: int | None) -> str:
    if view.game:
        return words.rematch_note(view, my_seat)
    return (
        f"{'You are ready. ' if view.is_ready(my_seat) else ''}{words.waiting_for(view, my_seat)}."
    )


def actions_of(view: TableView, seats: tuple[int, ...]) -> list[Action]:
    """Nothing here marks a match: Snap is offered at every card, and Place on a match too."""
    if not seats:
        return []
    asked = view.is_ready(my_seat_among(seats))
    if (game := view.game) is None:
        ready = Action("Get ready", "enter", Command.READY, seats, not asked, ("ready",))
        return [ready] if view.may_get_ready else []
    if not view.in_play:
        return [] if asked else [Action("Play again", "enter", Command.READY, seats)]
    live, placer = not view.paused, game.turn if game.turn in seats else seats[0]
    assert placer
    may_place = live and game.turn == placer and not game.debt_is_due
    place = Action("Place", "space", SlapCommand.PLACE, (placer,), may_place)
    place.place = f"stock {placer}"
    may_resume = seats[0] in (view.may_resume or ())
    pause = (
        Action("Play on", "p", Command.RESUME, seats[:1], may_resume, ("pause",))
        if view.paused
        else Action("Pause", "p", Command.PAUSE, seats[:1], seats[0] not in view.may_not_pause)
    )
    if view.people_are_out:
        return [Action("Skip to the result", "enter", Command.HURRY, seats[:1], live), pause]
    return [*([] if view.drill else [place]), *_snaps(view, game, seats), pause]


def _snaps(view: TableView, game: SlapView, seats: tuple[int, ...]) -> list[Action]:
    shared, label = len(seats) > 1, view.rules.verb.title()
    return [
        Action(
            f"{label} for {subject(view, seat, None)}" if shared else label,
            SHARED_KEYS[seat][1] if shared else "s",
            SlapCommand.SNAP,
            (seat,),
            not view.paused and seat not in game.out,
            () if shared or view.rules.verb == SlapCommand.SNAP else (SlapCommand.SNAP,),
            timed=True,
        )
        for seat in (seats if view.rules.has_races else ())
    ]
