"""What has just happened at the table, kept on show until play moves on."""

from dataclasses import dataclass, replace

from cardgames.engine.cards import Card
from cardgames.games.slap.rules.events import Event, Kind, SlapView
from cardgames.games.slap.table.view import SlapUpdate, TableView
from cardgames.games.slap.words.status import race_times
from cardgames.games.slap.words.story import nobody_snapped
from cardgames.text.grammar import count
from cardgames.text.seats import subject
from cardgames.ui.canvas import fit

FLASH_SECONDS = 0.34
"""The least time between two banners, so that there are never more than three in a second."""
_CARDS_THAT_TIMES_STAY = 3
_NAME_IN_A_LONG_CAPTION = 12


@dataclass(frozen=True, slots=True)
class Moment:
    """With a `word` it is a banner. Its `cards` have left the pile; None is a gap among them."""

    word: str
    caption: str
    ink: str
    cards: tuple[Card | None, ...] = ()


class Moments:
    """The next card ends a moment, so no timer is needed and no card is ever covered."""

    def __init__(self) -> None:
        self.now: Moment | None = None
        self.in_full: Moment | None = None
        """The same, even if it came too soon after another to be a banner."""
        self.times: dict[int, str] = {}
        self.fastest: int | None = None
        self._before: SlapView | None = None
        self._raced_card = 0
        self._calm_until = 0.0

    def see(self, update: SlapUpdate, my_seat: int | None, at: float) -> None:
        view, event = update.view, update.event
        before, self._before = self._before, view.game
        if view.game is None or (event and event.kind is Kind.DEALT):
            self.now, self.in_full, self.times = None, None, {}
            return
        if view.paused or not before or before.placed != view.game.placed:
            self.now = self.in_full = None
        if view.game.placed >= self._raced_card + _CARDS_THAT_TIMES_STAY:
            self.times = {}
        if event:
            self._note_times(event)
            if moment := _moment(event, view, _snapped_at(event, before), my_seat):
                self._begin(moment, at)
        elif nobody_snapped(update):
            self.times, self.fastest = {}, None
            self._begin(Moment("TIE", f"Nobody {view.rules.verb}ped: the pile stays", "tie"), at)

    def _note_times(self, event: Event) -> None:
        if event.kind is Kind.TOO_LATE:
            self.times |= race_times(event)
        elif event.claims or event.taken:
            self.times, self.fastest = race_times(event), event.seat
            self._raced_card = event.claims[0].card if event.claims else 0

    def _begin(self, moment: Moment, at: float) -> None:
        self.in_full = moment
        if moment.word and at < self._calm_until:
            moment = replace(moment, word="", cards=())
        elif moment.word:
            self._calm_until = at + FLASH_SECONDS
        self.now = moment


def _snapped_at(event: Event, before: SlapView | None) -> tuple[Card, ...]:
    """The top of the pile as the snapper saw it, which a later card may have covered."""
    if not (before and event.claims):
        return ()
    return before.top[: max(0, len(before.top) - before.placed + event.claims[0].card)]


def _moment(
    event: Event, view: TableView, top: tuple[Card, ...], my_seat: int | None
) -> Moment | None:
    who = subject(view, event.seat or 1, my_seat)
    if event.kind in (Kind.FALSE_SNAP, Kind.BURNT):
        who = replace(who, name=fit(who.name, _NAME_IN_A_LONG_CAPTION))
    takes, ink = f"{who.does('take')} {count(event.taken, 'card')}", f"seat-{event.seat}"
    match event.kind:
        case Kind.SNAPPED:
            match = view.rules.matching(top)
            cards = tuple(card if card in match else None for card in top)
            call = f"{view.rules.verb.upper()}!"
            if view.drill:
                return Moment(call, f"{event.claims[0].ms:,} ms", "seat-1", cards)
            return Moment(call, takes, ink, cards)
        case Kind.FALSE_SNAP | Kind.BURNT if view.drill:
            return Moment("OOPS", "No match!", "lose", top)
        case Kind.FALSE_SNAP:
            return Moment("OOPS", f"No match! {takes}", "lose", top)
        case Kind.BURNT:
            return Moment("OOPS", f"No match! {who.does('burn')} a card", "lose")
        case Kind.TIED:
            return Moment("TIE", "The pile stays", "tie")
        case Kind.COLLECTED:
            return Moment("", takes, ink)
    return None
