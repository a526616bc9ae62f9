"""The reaction drill: matches among decoys, with nobody to race."""

from dataclasses import replace
from typing import NoReturn

from cardgames.engine.cards import Card, Rank
from cardgames.engine.chance import below
from cardgames.engine.errors import IllegalMove
from cardgames.table.clock import Alarm, Clock
from cardgames.table.deals import Deals
from cardgames.table.messages import Command, Notice, NoticeKind, Request, Update
from cardgames.table.table import Table

from .matches import SLAPJACK, SlapRules
from .rules import NOTHING_TO_SNAP, Claim, Event, Kind, SlapGame, Step
from .table import UNCOVERED_SECONDS
from .view import DrillView, SavedSlap, SlapCommand, SlapSetup, SlapUpdate, TableView

MATCHES = 20
_MOST_DECOYS = 5
_REST_SECONDS = 0.8


def lead_up_to_a_match(deals: Deals, rules: SlapRules) -> list[Card]:
    """A deck that starts with a few cards of different ranks, and then a match."""
    deal = deals.next()
    ranks = {
        card.rank: card
        for card in deal.cards
        if not (rules.is_match([card]) or rules.debt_for(card))
    }
    decoys = list(ranks.values())[: 2 + below(_MOST_DECOYS - 1, deal.chance)]
    sandwich = rules.sandwiches and (not rules.doubles or below(2, deal.chance))
    rank = Rank.JACK if rules.game == SLAPJACK else decoys[-2 if sandwich else -1].rank
    match = next(card for card in deal.cards if card.rank is rank and card not in decoys)
    return [*decoys, match, *(card for card in deal.cards if card not in (*decoys, match))]


class DrillTable(Table[SlapSetup, SavedSlap, TableView, Event]):
    """Each match is a new game that places its own cards. It is kept as it was seen."""

    has_secrets = False

    def __init__(self, setup: SlapSetup, deals: Deals, clock: Clock) -> None:
        super().__init__(1, clock)
        self.game, self.setup = setup.rules.game, setup
        self._rules = replace(setup.rules, first_to=0)
        self._pace = max(setup.delay_ms / 1000, UNCOVERED_SECONDS)
        self._deals = deals
        self._game = SlapGame(self._rules)
        self._drill = DrillView(MATCHES)
        self._story: list[SlapUpdate] = []
        self._paused = False
        self._next = Alarm(clock)

    @property
    def in_play(self) -> bool:
        return bool(self.players)

    def update(
        self, seat: int | None = None, notice: Notice | None = None, event: Event | None = None
    ) -> SlapUpdate:
        game = self._game.view()
        if self._drill.is_over:
            game = replace(game, winner=1)
        view = TableView(self._state, self._rules, self.seated, game, drill=self._drill)
        if self._paused:
            view.paused, view.may_resume = True, (1,)
        return Update(view, event, notice)

    def known_to(self, seat: int | None) -> object:
        return tuple(self._game.pile.cards)

    def save(self) -> NoReturn:
        raise NotImplementedError("A drill is too short to be worth carrying on.")

    def _deal(self, willing: object) -> NoReturn:
        raise NotImplementedError("A drill starts by itself, and has no host.")

    def _clear_cards(self) -> None:
        self._next.cancel()

    def unfinished(self) -> None:
        return None

    def restore(self, saved: object) -> NoReturn:
        self.save()

    def close(self) -> None:
        super().close()
        self._next.cancel()

    def _play_on(self) -> None:
        self._lead_up(first_wait=2 * _REST_SECONDS)

    def _handle(self, seat: int, request: Request) -> None:
        if request.move == Command.SHOWN:
            return
        if self._drill.is_over != (request.move == Command.READY):
            raise IllegalMove(f"The drill is {'over' if self._drill.is_over else 'not over'}.")
        match request.move:
            case Command.READY:
                self._drill, self._story = DrillView(MATCHES), []
                self._play_on()
            case Command.PAUSE | Command.RESUME:
                # The cards start again, so a pause gives no time to look.
                self._paused = request.move == Command.PAUSE
                self._lead_up(_REST_SECONDS)
                self._announce(NoticeKind.PAUSED if self._paused else NoticeKind.RESUMED)
            case SlapCommand.SNAP:
                self._snap(Claim(1, request.card, request.ms))
            case _:
                raise IllegalMove("In the drill the cards place themselves.")

    def _lead_up(self, first_wait: float = 0) -> None:
        self._game = SlapGame(self._rules)
        self._show(self._game.deal(lead_up_to_a_match(self._deals, self._rules)))
        self._next.cancel()
        if not self._paused:
            self._later(self._next, first_wait, self._place)

    def _place(self) -> None:
        self._show(self._game.place(self._game.turn or 1))
        if not self._game.racing:
            self._later(self._next, self._pace, self._place)

    def _snap(self, claim: Claim) -> None:
        if not (steps := self._game.snap([claim])):
            raise IllegalMove(NOTHING_TO_SNAP.format(self._rules.verb))
        if steps[0][0].kind is Kind.SNAPPED:
            self._drill = replace(self._drill, times=(*self._drill.times, claim.ms))
        else:
            self._drill = replace(self._drill, false_snaps=self._drill.false_snaps + 1)
        self._show(steps)
        if self._drill.is_over:
            self.saver.finished(None, 0, self._story)
        else:
            self._later(self._next, _REST_SECONDS, self._lead_up)

    def _show(self, steps: list[Step]) -> None:
        for event, _ in steps:
            self._story.append(self.update(event=event))
            self._emit(event=event)
