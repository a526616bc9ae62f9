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
from cardgames.ui.bars import Hint
from cardgames.ui.keys import DEAD_SECONDS, key, number_keys
from cardgames.ui.screens.table import TableScreen

from .coach.at_table import TableCoach
from .coach.screens.quiz import move_bindings
from .entry import BET
from .felt import BlackjackFelt
from .others import PACE, SIT_OUT, SPEEDS
from .rules.events import Event, Kind, Move
from .rules.house import DEFAULT_BET, HouseRules
from .scene import headline, scoreline, title
from .story import MOVE_KEYS, move_name
from .view import BetCommand, BlackjackUpdate, DealerNotice, Phase, TableView

_LONGEST = 13
_STEPS = (1, 2, 5, 10, 15, 20, 25, 50, 75)


class BetPad:
    """The last bet stands until something else is typed or stepped to."""

    def __init__(self, bet: int | None = None) -> None:
        self._bet = bet
        self._typed = ""

    def text(self, rules: HouseRules, bankroll: int) -> str:
        return f"{self._typed}_" if self._typed else chips(self._standing(rules, bankroll))

    def type(self, character: str) -> None:
        """No character rubs out the last one."""
        self._typed = (self._typed + character)[:_LONGEST] if character else self._typed[:-1]

    def step(self, up: bool, rules: HouseRules, bankroll: int, ramp: Sequence[int] = ()) -> None:
        """To the next round number that the table and the bankroll allow.

        Between a `ramp`'s least bet and its most, its bets are the only stops.
        """
        now = (
            int(self._typed) * CHIP if self._typed.isdecimal() else self._standing(rules, bankroll)
        )
        least = rules.min_bet
        most = max(least, min(rules.max_bet, bankroll // CHIP))
        round_numbers = {step * 100**power for step in _STEPS for power in range(5)}
        stops = {n for n in round_numbers if not (ramp and min(ramp) < n < max(ramp))}
        bets = [bet * CHIP for bet in sorted({least, most, *stops, *ramp}) if least <= bet <= most]
        further = [bet for bet in bets if bet > now] if up else [b for b in bets if b < now][::-1]
        self._bet, self._typed = further[0] if further else bets[-1 if up else 0], ""

    def take(self, rules: HouseRules, bankroll: int) -> int:
        """The amount to offer the table, which has the last word on it."""
        typed, self._typed = self._typed, ""
        return parse_chips(typed) if typed else self._standing(rules, bankroll)

    def follow(self, updates: Sequence[BlackjackUpdate], seat: int | None) -> None:
        """An accepted bet is the next one offered. A new round or bankroll starts afresh."""
        for update in updates:
            notice = update.notice if update.notice and update.notice.seat == seat else None
            if notice and notice.kind in (DealerNotice.BET, DealerNotice.REBOUGHT):
                self._bet = notice.amount if notice.kind == DealerNotice.BET else None
            if update.event:
                self._typed = ""

    def _standing(self, rules: HouseRules, bankroll: int) -> int:
        """The last bet, as far as the table and the bankroll allow."""
        most = min(rules.max_bet, bankroll // CHIP) * CHIP
        return max(rules.min_bet * CHIP, min(self._bet or DEFAULT_BET, most))


class BlackjackScreen(TableScreen[TableView, Event]):
    BINDINGS = [
        *move_bindings("ask"),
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

    def __init__(self, game: AnyGame, client: TableClient, choices: Choices) -> None:
        super().__init__(game, client, choices)
        self._choices, self._pad = choices, BetPad(choices[BET])
        self._speed = SPEEDS[0]

    @cached_property
    def _coach(self) -> TableCoach:
        return TableCoach(self, self._choices)

    def take(self, updates: Sequence[BlackjackUpdate]) -> None:
        self._pad.follow(updates, self.my_seat)
        for update in updates:
            if update.event:
                self._note_event(update.event)
        super().take(updates)
        last = updates[-1].event
        paced = last and (last.kind is Kind.DEALT or (last.kind is Kind.DREW and last.hand is None))
        if last and paced and self.view.phase is Phase.DEALING and self.app.user.settings[MOTION]:
            self.felt.deal_to(last.hand, self.view, self.app.clock)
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
        bet = self._pad.text(self.view.rules, self._chips) if self.view.rules else ""
        banner = self.banner(
            headline(self.view, self.my_seat, bet),
            self.view.seconds,
            self.view.phase is Phase.WAITING,
        )
        self.felt.show(self.view, self.my_seat, banner)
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
    def _chips(self) -> int:
        player = self.view.player(self.my_seat)
        return player.chips if player else 0

    @property
    def _is_broke(self) -> bool:
        player = self.view.player(self.my_seat)
        return player is not None and self.view.is_broke(player)

    def hints(self) -> list[Hint]:
        if self.my_seat is None:
            return []
        hurry = Hint(
            "space", "Hurry", self.view.phase is Phase.DEALING and not self.client.is_remote
        )
        if not self.view.rules:
            start = Hint("enter", "Play again" if self.view.round else "Start now", self._may_start)
            return [*self._move_hints(), start, hurry, *self._coach.hints()]
        betting = self._may_start and not self._is_broke
        return [
            *self._move_hints(),
            Hint("enter", "Fresh bankroll" if self._is_broke else "Deal", self._may_start),
            Hint("up", "Raise", betting),
            Hint("down", "Lower", betting),
            *([] if self.client.is_remote else [Hint("l", "Sit out", betting)]),
            hurry,
            *([self._pace_hint(hurry.enabled)] if self._has_others else []),
            Hint("0-9", "Bet", betting),
            *self._coach.hints(),
        ]

    def footer(self) -> list[Hint]:
        """It has no room for the key that sits out, which is a button, or the one for the count."""
        return [hint for hint in super().footer() if hint.key not in ("l", "k")]

    @property
    def _has_others(self) -> bool:
        return self.view.seats > 1 and not self.client.is_remote

    def _pace_hint(self, enabled: bool) -> Hint:
        return Hint("a", "Slower" if self._speed == SPEEDS[-1] else "Faster", enabled)

    def _move_hints(self) -> list[Hint]:
        variant = self.view.variant
        legal = () if self.trouble else self.view.moves(self.my_seat)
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
            if hint.enabled and hint.key not in ("space", "0-9", "c", "v", "a", "k")
        ]

    def _stopped(self, key: str) -> bool:
        return self.stops(key, "Wait for the cards." if self.view.phase is Phase.DEALING else "")

    async def action_ask(self, move: str) -> None:
        if self._stopped(move):
            return
        if move == Command.READY and self.view.rules and self._may_start:
            if not await self._coach.asks_the_count():
                self._bet(self.view.rules)
        else:
            self.send(move)

    def _bet(self, rules: HouseRules) -> None:
        try:
            if self._is_broke:
                self.guard.deaden(Command.READY, self.app.key_time)
                self.send(BetCommand.REBUY)
            else:
                self.send(BetCommand.BET, amount=self._pad.take(rules, self._chips))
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
        if self.view.rules and self._may_start:
            self._pad.step(up, self.view.rules, self._chips, self._coach.ramp)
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
            self.guard.deaden(Command.READY, self.app.key_time, DEAD_SECONDS / 2)
        self.send(Command.HURRY)
