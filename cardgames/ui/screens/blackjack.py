"""The Blackjack table screen, for every kind of table."""

from collections.abc import Sequence
from functools import cached_property

from cardgames.engine.blackjack.events import Event, Kind, Move
from cardgames.engine.blackjack.house import HouseRules
from cardgames.engine.errors import BadValue
from cardgames.tables.blackjack.bet_pad import BetPad
from cardgames.tables.blackjack.view import Phase, TableView, Update
from cardgames.tables.chair import WATCHING, Chair
from cardgames.tables.messages import Request, Verb
from cardgames.text.blackjack import MOVE_KEYS, move_name
from cardgames.text.blackjack_status import headline, scoreline, title
from cardgames.text.rules import Page, blackjack_page
from cardgames.text.story import tell
from cardgames.ui.key_guard import DEAD_SECONDS, KeyGuard
from cardgames.ui.move_keys import move_bindings
from cardgames.ui.screens.base import key
from cardgames.ui.screens.table import TableScreen
from cardgames.ui.table_coach import TableCoach
from cardgames.ui.widgets.bars import Hint
from cardgames.ui.widgets.blackjack_felt import BlackjackFelt

_BET_KEYS = {digit: digit for digit in "0123456789"} | {
    "minus": "-",
    "full_stop": ".",
    "comma": ",",
}


class BlackjackScreen(TableScreen[Update]):
    BINDINGS = [
        *move_bindings("ask"),
        key("c", "coach"),
        key("v", "review"),
        key("enter", "ask('ready')"),
        key("space", "hurry"),
        key("up,right,plus", "step_bet(True)"),
        key("down,left", "step_bet(False)"),
        key("backspace", "type_bet('')"),
        *(key(name, f"type_bet('{typed}')") for name, typed in _BET_KEYS.items()),
    ]
    felt: BlackjackFelt
    view: TableView

    def __init__(self, chair: Chair[Update], bet: int | None = None) -> None:
        super().__init__(chair)
        self.felt = BlackjackFelt()
        self._guard = KeyGuard()
        self._pad = BetPad(bet)
        self._view_came = 0.0

    @cached_property
    def _coach(self) -> TableCoach:
        return TableCoach(self)

    def take(self, updates: Sequence[Update]) -> None:
        self.view = updates[-1].view
        self._view_came = self.games.clock.now()
        self._pad.follow(updates, self.reader)
        for update in updates:
            if update.event:
                self._note_event(update.event)
        self.messages.say(*tell(updates, self.reader))
        last = updates[-1].event
        paced = last and (last.kind is Kind.DEALT or (last.kind is Kind.DREW and last.hand is None))
        if last and paced and self.view.phase is Phase.DEALING and self.games.home.settings.motion:
            self.felt.deal_to(last.hand, self.view, self.games.clock)
        self._coach.see(updates)

    def _note_event(self, event: Event) -> None:
        if event.kind is Kind.STARTED:
            self.felt.dealer_stopped = None
            self.messages.pin("")
            if self.view.seats == 1:
                self.messages.clear()
        elif event.kind is Kind.STOPPED:
            self.felt.dealer_stopped = event.reason

    def draw(self) -> None:
        self.heading = title(self.view, self.chair.place)
        waited = int(self.games.clock.now() - self._view_came + 0.01)
        bet = self._pad.text(self.view.rules, self._chips) if self.view.rules else ""
        banner = headline(self.view, self.reader, waited, bet)
        self.felt.show(self.view, self.reader, (self.trouble, "lose") if self.trouble else banner)
        self.buttons.show(self._buttons())
        self.show_bars()

    def status(self) -> str:
        return " · ".join(filter(None, [self._coach.count_line, scoreline(self.view, self.reader)]))

    def page(self) -> Page:
        return blackjack_page(self.view.variant, self.view.rules)

    def game_at_stake(self) -> str:
        if self.view.phase is Phase.WAITING or not self.view.hands(self.reader):
            return ""
        if self.chair.place:
            return "Your hand will stand when its time runs out."
        return self.kept_or_lost("round")

    @property
    def _may_start(self) -> bool:
        return self.view.may_start(self.reader) and not self.trouble

    @property
    def _chips(self) -> int:
        player = self.view.player(self.reader)
        return player.chips if player else 0

    @property
    def _is_broke(self) -> bool:
        player = self.view.player(self.reader)
        return player is not None and self.view.is_broke(player)

    def hints(self) -> list[Hint]:
        if self.reader is None:
            return []
        hurry = Hint("space", "Hurry", self.view.phase is Phase.DEALING and not self.chair.place)
        if not self.view.rules:
            start = Hint("enter", "Play again" if self.view.round else "Start now", self._may_start)
            return [*self._move_hints(), start, hurry, *self._coach.hints()]
        betting = self._may_start and not self._is_broke
        return [
            *self._move_hints(),
            Hint("enter", "Fresh bankroll" if self._is_broke else "Deal", self._may_start),
            Hint("up", "Raise", betting),
            Hint("down", "Lower", betting),
            hurry,
            Hint("0-9", "Bet", betting),
            *self._coach.hints(),
        ]

    def _move_hints(self) -> list[Hint]:
        variant = self.view.variant
        legal = () if self.trouble else self.view.moves(self.reader)
        moves = list(Move) if self.view.rules else [Move.HIT, Move.STAND]
        return [
            Hint(MOVE_KEYS[move], move_name(variant, move).title(), move in legal) for move in moves
        ]

    def _buttons(self) -> list[Hint]:
        """The Casino table has too many keys to show the disabled ones."""
        if not self.view.rules:
            return self._move_hints()
        return [
            hint
            for hint in self.hints()
            if hint.enabled and hint.key not in ("space", "0-9", "c", "v")
        ]

    def _stopped(self, key: str) -> bool:
        dealing = self.view.phase is Phase.DEALING
        if stopped := self._guard.stops(key, self.games.key_time, dealing):
            self.refused("Wait for the cards." if dealing else "Look first, then press it again.")
        return stopped

    async def action_ask(self, move: str) -> None:
        if self._stopped(move):
            return
        if move == Verb.READY and self.view.rules and self._may_start:
            if not await self._coach.asks_the_count():
                self._bet(self.view.rules)
        else:
            self._send(move)

    def _bet(self, rules: HouseRules) -> None:
        try:
            if self._is_broke:
                self._guard.deaden(Verb.READY, self.games.key_time)
                self._send(Verb.REBUY)
            else:
                self._send(Verb.BET, self._pad.take(rules, self._chips))
        except BadValue as error:
            self.refused(str(error))
        self.draw()

    def action_step_bet(self, up: bool) -> None:
        if self.view.rules and self._may_start:
            self._pad.step(up, self.view.rules, self._chips)
            self.draw()

    def action_type_bet(self, character: str) -> None:
        if self.view.rules and not self._stopped("digit") and self._may_start:
            self._pad.type(character)
            self.draw()

    def action_coach(self) -> None:
        self._coach.advise()

    async def action_review(self) -> None:
        await self._coach.review()

    def action_hurry(self) -> None:
        if self.view.phase is Phase.DEALING:  # The result may come at once, and must be seen.
            self._guard.deaden(Verb.READY, self.games.key_time, DEAD_SECONDS / 2)
        self._send(Verb.HURRY)

    def _send(self, move: str, amount: int = 0) -> None:
        if self.reader is None:
            self.refused(WATCHING)
        else:
            self.chair.send(self.reader, Request(move, self.view.state, amount))
