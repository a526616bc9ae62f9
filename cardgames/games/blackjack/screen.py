"""The Blackjack table screen, for every kind of table, and typing a bet at it."""

from collections.abc import Sequence
from functools import cached_property

from cardgames.engine.errors import BadValue
from cardgames.engine.money import CHIP, chips, parse_chips
from cardgames.storage.settings import MOTION
from cardgames.table.client import TableClient
from cardgames.table.contract import AnyGame
from cardgames.table.messages import Command
from cardgames.table.options import Choices
from cardgames.table.scene import Action, Amount
from cardgames.ui.bars import Hint
from cardgames.ui.keys import key, number_keys
from cardgames.ui.screens.table import TableScreen

from .coach.at_table import TableCoach
from .entry import BET
from .felt import BlackjackFelt
from .rules.events import Event, Kind
from .scene import actions_of, headline, scoreline, title
from .story import MOVES_BY_KEY
from .view import PACE, SIT_OUT, SPEEDS, BetCommand, BlackjackUpdate, DealerNotice, Phase, TableView

_LONGEST = 13
_STEPS = (1, 2, 5, 10, 15, 20, 25, 50, 75)


class BetPad:
    """The last bet stands until something else is typed or stepped to."""

    def __init__(self, bet: int | None = None) -> None:
        self._bet = bet
        self._typed = ""

    def text(self, limits: Amount) -> str:
        return f"{self._typed}_" if self._typed else chips(self._standing(limits))

    def type(self, character: str) -> None:
        """No character rubs out the last one."""
        self._typed = (self._typed + character)[:_LONGEST] if character else self._typed[:-1]

    def step(self, up: bool, limits: Amount, ramp: Sequence[int] = ()) -> None:
        """To the next round number that the table and the bankroll allow.

        Between a `ramp`'s least bet and its most, its bets are the only stops.
        """
        now = int(self._typed) * CHIP if self._typed.isdecimal() else self._standing(limits)
        least, most = limits.least, limits.most
        round_numbers = {step * 100**power for step in _STEPS for power in range(5)}
        stops = {n for n in round_numbers if not (ramp and min(ramp) < n < max(ramp))}
        bets = [bet * CHIP for bet in sorted({least, most, *stops, *ramp}) if least <= bet <= most]
        further = [bet for bet in bets if bet > now] if up else [b for b in bets if b < now][::-1]
        self._bet, self._typed = further[0] if further else bets[-1 if up else 0], ""

    def take(self, limits: Amount) -> int:
        """The amount to offer the table, which has the last word on it."""
        typed, self._typed = self._typed, ""
        return parse_chips(typed) if typed else self._standing(limits)

    def follow(self, updates: Sequence[BlackjackUpdate], seat: int | None) -> None:
        """An accepted bet is the next one offered. A new round or bankroll starts afresh."""
        for update in updates:
            notice = update.notice if update.notice and update.notice.seat == seat else None
            if notice and notice.kind in (DealerNotice.BET, DealerNotice.REBOUGHT):
                self._bet = notice.amount if notice.kind == DealerNotice.BET else None
            if update.event:
                self._typed = ""

    def _standing(self, limits: Amount) -> int:
        """The last bet, as far as the table and the bankroll allow."""
        return max(limits.least * CHIP, min(self._bet or limits.usual * CHIP, limits.most * CHIP))


class BlackjackScreen(TableScreen[TableView, Event]):
    BINDINGS = [
        *(key(letter, f"ask('{move}')") for letter, move in MOVES_BY_KEY.items()),
        key("c", "coach"),
        key("v", "review"),
        key("a", "faster"),
        key("l", "sit_out"),
        key("k", "keep_count"),
        key("enter", "ask('ready')"),
        key("space", "hurry"),
        key("up,right,plus", "step_bet(True)"),
        key("down,left", "step_bet(False)"),
        *number_keys("type_bet", minus="-", full_stop=".", comma=",", backspace=""),
    ]
    FELT = BlackjackFelt

    felt: BlackjackFelt
    _actions: Sequence[Action] = ()

    def __init__(self, game: AnyGame, client: TableClient, choices: Choices) -> None:
        super().__init__(game, client, choices)
        self._choices, self._pad = choices, BetPad(choices[BET])
        self._speed = SPEEDS[0]

    @cached_property
    def _coach(self) -> TableCoach:
        return TableCoach(self, self._choices)

    def take(self, updates: Sequence[BlackjackUpdate]) -> None:
        self._actions = actions_of(self.view, self.my_seat)
        self._pad.follow(updates, self.my_seat)
        for update in updates:
            if update.event:
                self._note_event(update.event)
        super().take(updates)
        last = updates[-1].event
        paced = last and (last.kind is Kind.DEALT or (last.kind is Kind.DREW and last.hand is None))
        if last and paced and self.view.phase is Phase.DEALING and self.app.user.settings[MOTION]:
            self.felt.deal_to(last.hand, self.view, self.app.clock)
        if self.app.user.settings[MOTION]:
            self.felt.pay([u.event for u in updates if u.event], self.view, self.app.clock)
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
        self.heading = title(self.view, self.client.address)
        view, bet = self.view, self._pad.text(self._limits) if self._limits else ""
        banner = self.banner(
            headline(view, self.my_seat, bet), view.seconds, view.phase is Phase.WAITING
        )
        self.felt.show(view, self.my_seat, banner)
        self.buttons.show(self._buttons())
        self.show_bars()

    def status(self) -> str:
        pace = f"Pace x{self._speed}" if self._speed > 1 else ""
        parts = [self._coach.count_line, scoreline(self.view, self.my_seat), pace]
        return " · ".join(filter(None, parts))

    def game_at_stake(self) -> str:
        if self.view.phase is Phase.WAITING or not self.view.hands(self.my_seat):
            return ""
        if self.client.is_remote:
            return "Your hand will stand as it is."
        return self.kept_or_lost("round")

    @property
    def _may_start(self) -> bool:
        return self.view.may_start(self.my_seat) and not self.trouble

    @property
    def _limits(self) -> Amount | None:
        """Those of a bet, if the player can make one now."""
        return self._actions[-1].amount if self._may_start else None

    def hints(self) -> list[Hint]:
        if self.my_seat is None:
            return []
        is_local, betting = not self.client.is_remote, self._limits is not None
        hints = [
            Hint(a.key, "Deal" if a.amount else a.label, a.enabled and not self.trouble)
            for a in self._actions
        ]
        hurry = Hint("space", "Hurry", self.view.phase is Phase.DEALING and is_local)
        if not self.view.rules:
            return [*hints, hurry, *self._coach.hints()]
        pace = Hint("a", "Slower" if self._speed == SPEEDS[-1] else "Faster", hurry.enabled)
        return [
            *hints,
            Hint("up", "Raise", betting),
            Hint("down", "Lower", betting),
            *([Hint("l", "Sit out", betting)] if is_local else []),
            hurry,
            *([pace] if self._has_others else []),
            Hint("0-9", "Bet", betting),
            *self._coach.hints(),
        ]

    @property
    def _has_others(self) -> bool:
        return self.view.seats > 1 and not self.client.is_remote

    def _buttons(self) -> list[Hint]:
        """The Casino table has too many keys to show the disabled ones."""
        keys = [*(action.key for action in self._actions), "up", "down", "l"]
        return [h for h in self.hints() if h.key in keys and (h.enabled or not self.view.rules)]

    def _stopped(self, key: str) -> bool:
        return self.stops(key, "Wait for the cards." if self.view.phase is Phase.DEALING else "")

    async def action_ask(self, move: str) -> None:
        if self._stopped(move):
            return
        if move == Command.READY and self.view.rules and self._may_start:
            if not await self._coach.asks_the_count():
                self._bet()
        else:
            self.send(move)

    def _bet(self) -> None:
        try:
            if limits := self._limits:
                self.send(BetCommand.BET, amount=self._pad.take(limits))
            else:
                self.guard.deaden(Command.READY, self.app.key_time)
                self.send(BetCommand.REBUY)
        except BadValue as error:
            self.refused(str(error))
        self.draw()

    async def action_sit_out(self) -> None:
        if not self.view.rules or self._stopped(SIT_OUT):
            return
        if self.client.is_remote:
            self.refused("At a shared table you sit out by not betting before the time is up.")
        elif not (self._may_start and await self._coach.asks_the_count()):
            self.send(SIT_OUT)

    def action_keep_count(self) -> None:
        self._coach.hide_or_show_the_count()

    def action_step_bet(self, up: bool) -> None:
        if limits := self._limits:
            self._pad.step(up, limits, self._coach.ramp)
            self.draw()

    def action_type_bet(self, character: str) -> None:
        if self.view.rules and not self._stopped("digit") and self._may_start:
            self._pad.type(character)
            self.draw()

    def action_coach(self) -> None:
        self._coach.advise()

    async def action_review(self) -> None:
        await self._coach.review()

    def action_faster(self) -> None:
        """After the fastest comes the usual pace again."""
        if self._has_others:
            self._speed = SPEEDS[(SPEEDS.index(self._speed) + 1) % len(SPEEDS)]
            self.send(PACE, amount=self._speed)
            self.show_bars()

    def action_hurry(self) -> None:
        if self.view.phase is Phase.DEALING:  # The result may come at once, and must be seen.
            self.guard.deaden(Command.READY, self.app.key_time)
        self.send(Command.HURRY)
