"""A game of Snap, as sentences."""

from statistics import median

from cardgames.engine.snap import GUESS_MS, Claim, Event, Kind, rival
from cardgames.tables.snap.view import DrillView, TableView, Update
from cardgames.text.grammar import Subject, count
from cardgames.text.notices import tell_notice


def tell_update(update: Update, reader: int | None) -> list[str]:
    """The sentences for an update: a race takes two."""
    if update.notice:
        return list(filter(None, [tell_notice(update.notice, reader)]))
    if update.event and update.view.drill:
        return _tell_drill(update.event, update.view.drill)
    return _tell(update.event, update.view, reader) if update.event else []


def drill_summary(drill: DrillView) -> str:
    """A guess is no record, and would drag the median down too."""
    real, slips = (
        [ms for ms in drill.times if ms >= GUESS_MS],
        count(drill.false_snaps, "false snap"),
    )
    return (
        f"Median {median(real):,.0f} ms, best {min(real):,} ms, {slips}."
        if real
        else f"All guesses, {slips}."
    )


def _tell_drill(event: Event, drill: DrillView) -> list[str]:
    if event.kind is Kind.SNAPPED:
        return [
            f"You snapped in {event.claims[0].ms:,} ms.",
            *[drill_summary(drill)] * drill.is_over,
        ]
    said = {Kind.PLACED: f"The {event.card}.", Kind.FALSE_SNAP: "False snap!"}
    return [said[event.kind]] if event.kind in said else []


def subject(view: TableView, seat: int, reader: int | None) -> Subject:
    player = view.player(seat)
    return Subject(player.name if player else f"Seat {seat}", seat == reader)


def _tell(event: Event, view: TableView, reader: int | None) -> list[str]:
    def timed(claim: Claim) -> str:
        less = f" (less {claim.head_start:,})" if claim.head_start else ""
        return f"{subject(view, claim.seat, reader)} snapped in {claim.ms:,} ms{less}"

    def late(winner: Claim, loser: Claim) -> str:
        return f"{timed(loser)}: {max(0, loser.time - winner.time):,} ms too late."

    seat = event.seat or 1
    who, other = subject(view, seat, reader), subject(view, rival(seat), reader)
    pile = count(event.taken, "card")
    match event.kind:
        case Kind.SNAPPED:
            took = f"{timed(event.claims[0])} and took {pile}."
            return [took, late(*event.claims)] if len(event.claims) > 1 else [took]
        case Kind.TOO_LATE:
            return [late(*event.claims)]
        case Kind.TIED:
            both = ", and ".join(map(timed, event.claims))
            return [f"{both}.", "A dead heat: the pile stays, and play goes on."]
    return [
        {
            Kind.DEALT: f"The cards are dealt, 26 each. {who.does('lead')}.",
            Kind.PLACED: f"{who.does('place')} the {event.card}.",
            Kind.FALSE_SNAP: f"False snap! {other} snapped with no match. "
            f"{who.does('take')} {pile}.",
            Kind.NO_MATCH_LEFT: "All 52 cards are down with no match. Shuffle and deal again.",
            Kind.RAN_OUT: f"{who.does('have', 'has')} no cards left.",
            Kind.WON: f"{who.does('win')} the game!",
        }[event.kind]
    ]
