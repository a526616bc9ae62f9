"""A game of Snap, as sentences."""

from cardgames.engine.snap import Claim, Event, Kind, rival
from cardgames.tables.snap.view import TableView, Update
from cardgames.text.grammar import Subject, count
from cardgames.text.notices import tell_notice


def tell_update(update: Update, reader: int | None) -> list[str]:
    """The sentences for an update: a race takes two."""
    if update.notice:
        return list(filter(None, [tell_notice(update.notice, reader)]))
    return _tell(update.event, update.view, reader) if update.event else []


def subject(view: TableView, seat: int, reader: int | None) -> Subject:
    player = view.player(seat)
    return Subject(player.name if player else f"Seat {seat}", seat == reader)


def _tell(event: Event, view: TableView, reader: int | None) -> list[str]:
    def timed(claim: Claim) -> str:
        return f"{subject(view, claim.seat, reader)} snapped in {claim.ms:,} ms"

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
