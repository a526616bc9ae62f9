"""The dealer, who keeps the shoe, runs each round and writes its record."""

from cardgames.engine.cards import codes, parse_cards
from cardgames.games.blackjack.rules.casino import Stake
from cardgames.games.blackjack.rules.classic import pick_stick_point
from cardgames.games.blackjack.rules.events import Move, Step, Variant
from cardgames.games.blackjack.rules.house import decks_of
from cardgames.games.blackjack.rules.record import RoundRecord
from cardgames.games.blackjack.rules.round import Round
from cardgames.games.blackjack.rules.shoe import Shoe
from cardgames.games.blackjack.table.saved import SavedShoe
from cardgames.games.blackjack.table.view import BlackjackSetup
from cardgames.table.clock import Clock
from cardgames.table.deals import Deals


class Dealer:
    """`round` and `record` exist from the first `deal` on."""

    round: Round
    record: RoundRecord

    def __init__(self, setup: BlackjackSetup, deals: Deals, clock: Clock) -> None:
        self.setup = setup
        self._deals = deals
        self._clock = clock
        self._began = 0.0
        self._last: RoundRecord | None = None
        self.shuffle()

    @property
    def must_shuffle(self) -> bool:
        rules = self.setup.rules
        return self.shoe.is_spent(rules.cut if rules else 0)

    def shuffle(self) -> None:
        deal = self._deals.next(decks_of(self.setup.rules))
        self.shoe = Shoe(deal.cards, deal.chance)
        self.deal_number = deal.number
        self._chance = deal.chance
        self._order = codes(deal.cards)
        classic = self.setup.variant is Variant.CLASSIC
        self._stick = pick_stick_point(deal.chance) if classic else 0

    def deal(self, stakes: list[Stake]) -> list[Step]:
        setup = self.setup
        self.record = self._last = RoundRecord(
            setup.variant, stakes, self._order, self.shoe.dealt, "", setup.rules, self._stick
        )
        self.round = self.record.new_round(self.shoe)
        self._began = self._clock.now()
        steps = self.round.deal()
        self.record.note_refill(self.shoe)
        return steps

    def play(self, seat: int, move: Move) -> list[Step]:
        steps = self.round.play(seat, move)
        self.record.moves.append((seat, move, round((self._clock.now() - self._began) * 1000)))
        self.record.note_refill(self.shoe)
        return steps

    def forget_round(self) -> None:
        self._last = None

    def save(self, round_open: bool) -> SavedShoe:
        order = "" if round_open else self._order
        return SavedShoe(order, self.shoe.dealt, self.deal_number, self._last, round_open)

    def restore(self, saved: SavedShoe) -> Step | None:
        """Return the last step of the last round, if there was one."""
        self.deal_number, self._last = saved.number, saved.last
        steps: list[Step] = []
        if saved.last:
            self.record = saved.last
            self.round, steps = saved.last.rebuild(self._chance)
        if saved.open:
            self.shoe, self._order = self.round.shoe, self.record.shoe
            self._began = self._clock.now() - max([0, *(ms for *_, ms in self.record.moves)]) / 1000
        else:
            self.shoe = Shoe(parse_cards(saved.order), self._chance, saved.dealt)
            self._order = saved.order
        return steps[-1] if steps else None
