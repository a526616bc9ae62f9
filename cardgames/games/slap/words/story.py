"""A slap game, as sentences."""

from statistics import median

from cardgames.games.slap.rules.events import Claim, Event, Kind
from cardgames.games.slap.rules.matches import FEWEST_SEATS
from cardgames.games.slap.table.view import BARRED, DrillView, SlapUpdate, TableView
from cardgames.table.clock import GUESS_MS
from cardgames.table.messages import NoticeKind
from cardgames.text.grammar import Subject, count
from cardgames.text.notices import tell_notice
from cardgames.text.seats import subject

NO_GAME = "No card was placed, so nobody wins."
_DEBT = Subject("The debt")


def tell_update(update: SlapUpdate, my_seat: int | None) -> list[str]:
    """The sentences for an update: a race takes one for each time."""
    verb = update.view.rules.verb
    if nobody_snapped(update):
        return [f"Nobody {verb}ped in time: the pile stays, and play goes on."]
    if update.notice and update.notice.kind == BARRED:
        who = subject(update.view, update.notice.seat or 1, my_seat)
        told = f"{who.does('have', 'has')} burnt a card, so that {verb} does not count."
        return [told] if my_seat in (None, update.notice.seat) else []
    if update.notice:
        return list(filter(None, [tell_notice(update.notice, my_seat)]))
    if update.event and update.view.drill:
        return _tell_drill(update.event, update.view.drill, verb)
    return _tell(update.event, update.view, my_seat) if update.event else []


def nobody_snapped(update: SlapUpdate) -> bool:
    """A match ran out of time. That is a tie, though no event says so."""
    notice = update.notice
    return notice is not None and (notice.kind, notice.seat) == (NoticeKind.TIMED_OUT, None)


def drill_summary(drill: DrillView, verb: str) -> str:
    """A guess is no record, and would drag the median down too."""
    real, slips = (
        [ms for ms in drill.times if ms >= GUESS_MS],
        count(drill.false_snaps, f"false {verb}"),
    )
    return (
        f"Median {median(real):,.0f} ms, best {min(real):,} ms, {slips}."
        if real
        else f"All guesses, {slips}."
    )


def _tell_drill(event: Event, drill: DrillView, verb: str) -> list[str]:
    if event.kind is Kind.SNAPPED:
        snapped = f"You {verb}ped in {event.claims[0].ms:,} ms."
        return [snapped, drill_summary(drill, verb)] if drill.is_over else [snapped]
    if event.kind in (Kind.FALSE_SNAP, Kind.BURNT):
        return [f"False {verb}!"]
    return [f"The {event.card}."] if event.kind is Kind.PLACED else []


def _tell(event: Event, view: TableView, my_seat: int | None) -> list[str]:
    def timed(claim: Claim) -> str:
        less = f" (less {claim.head_start:,})" if claim.head_start else ""
        return f"{subject(view, claim.seat, my_seat)} {view.rules.verb}ped in {claim.ms:,} ms{less}"

    def late(losers: tuple[Claim, ...]) -> list[str]:
        best = event.claims[0].time
        return [f"{timed(loser)}: {max(0, loser.time - best):,} ms too late." for loser in losers]

    match event.kind:
        case Kind.SNAPPED:
            took = f"{timed(event.claims[0])} and took {count(event.taken, 'card')}."
            return [took, *late(event.claims[1:])]
        case Kind.TOO_LATE:
            return late(event.claims[1:])
        case Kind.TIED:
            both = ", and ".join(map(timed, event.claims[:2]))
            heat = "A dead heat: the pile stays, and play goes on."
            return [f"{both}.", *late(event.claims[2:]), heat]
    return [tell_untimed(event, view, my_seat), *new_debt(event, view, my_seat)]


def tell_untimed(event: Event, view: TableView, my_seat: int | None = None) -> str:
    who, pile = subject(view, event.seat or 1, my_seat), count(event.taken, "card")
    match event.kind:
        case Kind.WON if view.game and not view.game.placed:
            return NO_GAME
        case Kind.DEALT:
            return _tell_deal(view, my_seat)
        case Kind.PLACED:
            return f"{who.does('place')} the {event.card}."
        case Kind.FALSE_SNAP:
            snapper = subject(view, event.claims[0].seat, my_seat)
            return f"False snap! {snapper} snapped with no match. {who.does('take')} {pile}."
        case Kind.LEFT if not (view.player(event.seat) or view.leaver(event.seat)):
            return "Their cards go under the pile."  # An older server does not say whose.
        case Kind.RAN_OUT if view.rules.seats > FEWEST_SEATS:
            return f"{who.does('have', 'has')} no cards left, and {who.verb('are', 'is')} out."
    return {
        Kind.SNAPPED: f"{who} {view.rules.verb}ped and took {pile}.",
        Kind.BURNT: f"False {view.rules.verb}! {who} had to burn a card.",
        Kind.COLLECTED: f"{_DEBT.does('are', 'is')} over. {who.does('take')} {pile}.",
        Kind.LEFT: f"{who.owns} cards go under the pile.",
        Kind.NO_MATCH_LEFT: "All 52 cards are down with no match. Shuffle and deal again.",
        Kind.RAN_OUT: f"{who.does('have', 'has')} no cards left.",
        Kind.WON: f"{who.does('win')} the game!",
    }[event.kind]


def _tell_deal(view: TableView, my_seat: int | None) -> str:
    game = view.game
    shares = sorted({held for held in game.stocks if held}) if game else []
    each = " or ".join(map(str, shares))
    leader = subject(view, (game and game.turn) or 1, my_seat)
    return f"The cards are dealt, {each} each. {leader.does('lead')}."


def new_debt(event: Event, view: TableView, my_seat: int | None = None) -> list[str]:
    debt = view.game.debt if view.game and event.kind is Kind.PLACED else None
    if not (debt and debt.maker == event.seat):
        return []
    return [f"{subject(view, debt.payer, my_seat).does('owe')} {count(debt.owed, 'card')}."]
