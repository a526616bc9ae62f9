"""The house rules of a Casino table, and the limits of the others."""

from dataclasses import dataclass

from cardgames.engine.errors import BadValue, IllegalMove, quoted
from cardgames.engine.money import CHIP, chips

MOST_CHIPS = 1_000_000_000
MOST_CASINO_SEATS = 6
MOST_SHOWDOWN_SEATS = 6
STICK_POINTS = (15, 16, 17, 18)
DEFAULT_BET = 10 * CHIP
CHOICES: dict[str, tuple[str, ...] | range] = {
    "decks": range(1, 9),
    "soft17": ("stand", "hit"),
    "pays": ("3:2", "6:5"),
    "double": ("any", "9-11", "10-11"),
    "max_hands": range(2, 5),
    "penetration": range(91),
    "min_bet": range(1, MOST_CHIPS + 1),
    "max_bet": range(1, MOST_CHIPS + 1),
}
_DOUBLE_TOTALS = {"any": range(22), "9-11": range(9, 12), "10-11": range(10, 12)}


@dataclass(frozen=True, slots=True)
class HouseRules:
    """Each field is named after its command-line flag. The limits are in whole chips."""

    decks: int = 6
    soft17: str = "stand"
    pays: str = "3:2"
    double: str = "any"
    das: bool = True
    max_hands: int = 4
    resplit_aces: bool = False
    surrender: bool = True
    hole_card: bool = True
    penetration: int = 75
    min_bet: int = 1
    max_bet: int = 1000

    def __post_init__(self) -> None:
        for name, allowed in CHOICES.items():
            if getattr(self, name) not in allowed:
                raise BadValue(f"{name} cannot be {quoted(getattr(self, name))}.")
        if self.min_bet > self.max_bet:
            raise BadValue(
                f"The minimum bet, {self.min_bet:,}, is above the maximum, {self.max_bet:,}."
            )
        if not self.hole_card:
            object.__setattr__(self, "surrender", False)

    @property
    def most_seats(self) -> int:
        """Two seats a deck is what guarantees that the cards suffice."""
        return min(2 * self.decks, MOST_CASINO_SEATS)

    @property
    def cut(self) -> int:
        """How many cards are dealt before the cut card comes out."""
        return self.decks * 52 * self.penetration // 100

    def bet_nearest(self, wanted: int, bankroll: int = MOST_CHIPS * CHIP) -> int:
        """As far as the table and the bankroll allow, but never under the minimum."""
        return max(self.min_bet * CHIP, min(wanted, self.max_bet * CHIP, bankroll // CHIP * CHIP))

    def may_double_on(self, total: int) -> bool:
        return total in _DOUBLE_TOTALS[self.double]

    def dealer_draws(self, total: int, soft: bool) -> bool:
        return total < 17 or (total == 17 and soft and self.soft17 == "hit")

    def natural_wins(self, bet: int) -> int:
        """Exact, because a bet is a whole number of chips."""
        return bet * 3 // 2 if self.pays == "3:2" else bet * 6 // 5

    def is_broke(self, bankroll: int) -> bool:
        return bankroll < self.min_bet * CHIP

    def check_bet(self, bet: int, bankroll: int) -> None:
        """Refuse a bet that the table or the bankroll does not allow."""
        if bet <= 0:
            raise IllegalMove("A bet must be more than zero.")
        if bet % CHIP:
            raise IllegalMove("Bets are whole chips.")
        if bet < self.min_bet * CHIP:
            raise IllegalMove(f"The table minimum is {self.min_bet:,}.")
        if bet > self.max_bet * CHIP:
            raise IllegalMove(f"The table maximum is {self.max_bet:,}.")
        if bet > bankroll:
            raise IllegalMove(f"You cannot bet {chips(bet)}: you have {chips(bankroll)}.")


PRESETS = {
    "Las Vegas Strip": HouseRules(),
    "Downtown": HouseRules(decks=2, soft17="hit", surrender=False, penetration=65),
    "Atlantic City": HouseRules(decks=8),
    "European": HouseRules(double="9-11", max_hands=2, hole_card=False),
    "Single deck 6:5": HouseRules(
        decks=1, soft17="hit", pays="6:5", das=False, surrender=False, penetration=50
    ),
}


def decks_of(rules: HouseRules | None) -> int:
    """A table with no house rules deals from one deck."""
    return rules.decks if rules else 1
