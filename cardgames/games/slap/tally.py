"""What a slap screen remembers: the moment on show, and the figures of each game played."""

from dataclasses import dataclass, field, replace

from cardgames.engine.cards import Card
from cardgames.storage.user_data import UserData
from cardgames.table.client import TableClient, my_seat_among
from cardgames.table.clock import GUESS_MS
from cardgames.table.grammar import count
from cardgames.table.options import Choices
from cardgames.table.words import subject
from cardgames.ui.canvas import fit

from . import entry
from .rules import Event, Kind, SlapView
from .view import SlapUpdate, TableView
from .words import nobody_snapped

_RUN = 3
FLASH_SECONDS = 0.34
"""The least time between two banners, so that there are never more than three in a second."""
_NAME_IN_A_LONG_CAPTION = 12


@dataclass
class Summary:
    """What the end screen knows beyond the view. It is `whole` if it began with the deal."""

    reactions: dict[int, list[int]] = field(default_factory=dict)
    whole: bool = False
    guessed: bool = False
    new_best: int | None = None
    advice: str = ""


class Tally:
    def __init__(self, user: UserData, client: TableClient, choices: Choices) -> None:
        self._user, self._client, self._choices = user, client, choices
        self._best = self._stored_best()
        self._is_over = False
        self._run = 0
        """Wins in a row, or losses if it is negative."""
        self.summary = Summary()
        self.is_first_game = True
        self.offer = ""
        """The speed to try next."""

    def see(self, update: SlapUpdate) -> None:
        """A finished game is in the history before its last update arrives."""
        view, event = update.view, update.event
        if event and event.kind is Kind.DEALT and view.game and not view.game.placed:
            self.summary, self.offer = Summary(whole=True), ""
        if event:
            self._note_reactions(event)
        was_over, self._is_over = self._is_over, view.game is not None and not view.in_play
        if self._is_over and not was_over:
            self.is_first_game = False
            self._note_best()
            self._note_run(view)

    def _note_reactions(self, event: Event) -> None:
        for claim in event.reactions:
            if claim.ms >= GUESS_MS:
                self.summary.reactions.setdefault(claim.seat, []).append(claim.ms)
            else:
                self.summary.guessed = True

    def _stored_best(self) -> int | None:
        kinds = self._user.games[self._client.game].record_names
        return self._user.history.best_reaction(self._user.player.key, kinds)

    def _note_best(self) -> None:
        before, self._best = self._best, self._stored_best()
        is_personal = len(self._client.seats) == 1
        if is_personal and self._best and (before is None or self._best < before):
            self.summary.new_best = self._best

    def _note_run(self, view: TableView) -> None:
        choices, speeds = self._choices.over(self._user.settings), list(entry.SPEEDS)
        seat, speed = my_seat_among(self._client.seats), choices[entry.SPEED]
        by_name = speed in speeds and choices[entry.REACTION] is None
        if not (view.game and seat and view.computers and view.rules.has_races and by_name):
            return
        step = 1 if view.game.winner == seat else -1
        self._run = self._run + step if self._run * step > 0 else step
        if abs(self._run) >= _RUN and 0 <= (place := speeds.index(speed) + step) < len(speeds):
            self.offer = speeds[place]
            self.summary.advice = (
                f"{self._run} wins in a row! Ready for a faster computer?"
                if step > 0
                else "That computer is quick. How about a slower one?"
            )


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
        self._before: SlapView | None = None
        self._calm_until = 0.0

    def see(self, update: SlapUpdate, my_seat: int | None, at: float) -> None:
        view, event = update.view, update.event
        before, self._before = self._before, view.game
        is_dealt = event and event.kind is Kind.DEALT
        if (
            is_dealt
            or view.paused
            or not (before and view.game)
            or before.placed != view.game.placed
        ):
            self.now = self.in_full = None
        if event and (moment := _moment(event, view, _snapped_at(event, before), my_seat)):
            self._begin(moment, at)
        elif nobody_snapped(update):
            self._begin(Moment("TIE", f"Nobody {view.rules.verb}ped: the pile stays", "tie"), at)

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
