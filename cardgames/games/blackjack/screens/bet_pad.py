"""The bet that a player is choosing."""

from collections.abc import Sequence

from cardgames.engine.money import CHIP, chips, parse_chips
from cardgames.games.blackjack.rules.house import DEFAULT_BET, HouseRules
from cardgames.games.blackjack.table.view import BlackjackUpdate, DealerNotice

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
