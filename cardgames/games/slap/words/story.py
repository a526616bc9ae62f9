"""A game of Snap, as sentences."""

from statistics import median

from cardgames.games.slap.rules import Claim, Event, Kind, rival
from cardgames.games.slap.table.view import DrillView, SnapUpdate, TableView
from cardgames.table.clock import GUESS_MS
from cardgames.text.grammar import count
from cardgames.text.notices import tell_notice
from cardgames.text.seats import subject


def tell_update(update: SnapUpdate, my_seat: int | None) -> list[str]:
    """The sentences for an update: a race takes two."""
    if update.notice:
        return list(filter(None, [tell_notice(update.notice, my_seat)]))
    if update.event and update.view.drill:
        return _tell_drill(update.event, update.view.drill)
    return _tell(update.event, update.view, my_seat) if update.event else []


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
        snapped = f"You snapped in {event.claims[0].ms:,} ms."
        return [snapped, drill_summary(drill)] if drill.is_over else [snapped]
    said = {Kind.PLACED: f"The {event.card}.", Kind.FALSE_SNAP: "False snap!"}
    return [said[event.kind]] if event.kind in said else []


def _tell(event: Event, view: TableView, my_seat: int | None) -> list[str]:
    def timed(claim: Claim) -> str:
        less = f" (less {claim.head_start:,})" if claim.head_start else ""
        return f"{subject(view, claim.seat, my_seat)} snapped in {claim.ms:,} ms{less}"

    def late(winner: Claim, loser: Claim) -> str:
        return f"{timed(loser)}: {max(0, loser.time - winner.time):,} ms too late."

    seat = event.seat or 1
    who, other = subject(view, seat, my_seat), subject(view, rival(seat), my_seat)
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
