"""Many rounds on the real engine, in batches whose results do not depend on who plays them."""

import math
from collections.abc import Generator
from contextlib import closing
from dataclasses import astuple, dataclass
from functools import partial
from random import Random

from cardgames.engine.cards import NEW_DECK
from cardgames.engine.chance import shuffled
from cardgames.engine.money import CHIP

from ...rules.casino import CasinoRound, Stake
from ...rules.events import Move
from ...rules.house import decks_of
from ...rules.no_bets import ClassicRound, pick_stick_point
from ...rules.round import Round, Shoe
from ...rules.systems import HI_LO, System
from ..advice import VALUES, CasinoRules
from ..strategy import Chart, Indices, Strategy
from .workers import share_out

BATCH = 10_000


@dataclass(frozen=True, slots=True)
class Run:
    """`spread` is the least and the most to bet, in chips: the least, times Hi-Lo's count."""

    table: CasinoRules
    chart: Chart
    indices: Indices | None
    spread: tuple[int, int]
    seed: int
    system: System = HI_LO

    def bet_at(self, count: int) -> int:
        least, most = self.spread
        units = self.system.like_hi_lo(count, decks_of(self.table))
        return CHIP * max(least, min(most, least * units))


@dataclass(frozen=True, slots=True)
class Tally:
    """Sums in whole numbers, so that the order of adding them makes no difference."""

    rounds: int = 0
    bet: int = 0
    net: int = 0
    bet_squared: int = 0
    net_squared: int = 0
    bet_net: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def mean(self) -> float:
        """The gain for each chip first bet."""
        return self.net / self.bet

    @property
    def standard_error(self) -> float:
        mean = self.mean
        spread = self.net_squared - 2 * mean * self.bet_net + mean * mean * self.bet_squared
        return math.sqrt(max(0, spread) * self.rounds / max(1, self.rounds - 1)) / self.bet


def play(run: Run, rounds: int, jobs: int) -> Generator[Tally, None, None]:
    """The totals after each batch."""
    total = Tally()
    with closing(
        share_out(partial(_play_batch, run, rounds), range(0, rounds, BATCH), jobs)
    ) as done:
        for batch in done:
            yield (total := total + batch)


def _play_batch(run: Run, rounds: int, start: int) -> Tally:
    player = _Player(run, Random(f"{run.seed} {start}"))
    results = [player.play_round() for _ in range(min(BATCH, rounds - start))]
    return Tally(
        len(results),
        sum(bet for bet, _ in results),
        sum(net for _, net in results),
        sum(bet * bet for bet, _ in results),
        sum(net * net for _, net in results),
        sum(bet * net for bet, net in results),
    )


class _Player:
    def __init__(self, run: Run, chance: Random) -> None:
        self._run, self._chance = run, chance
        self._strategy = Strategy.of(run.chart, run.indices)
        self._counts = run.indices is not None or run.spread[0] != run.spread[1]
        self._tags = {value: run.system.tag(value) for value in VALUES}
        self._cut = run.table.cut if run.table else 0
        self._shuffle()

    def _shuffle(self) -> None:
        decks = decks_of(self._run.table)
        self._shoe = Shoe(shuffled(NEW_DECK * decks, self._chance), self._chance)
        self._running = self._start = self._run.system.start(decks)

    def play_round(self) -> tuple[int, int]:
        """Return the bet, and what it made."""
        if self._shoe.is_spent(self._cut):
            self._shuffle()
        if (rules := self._run.table) is None:
            return 1, self._play(ClassicRound(self._shoe, pick_stick_point(self._chance), False))
        bet = self._run.bet_at(self._run.system.count(self._running, self._shoe.left))
        return bet, self._play(CasinoRound(self._shoe, rules, [Stake(1, bet, 9 * bet)], False))

    def _play(self, round_: Round) -> int:
        round_.deal()
        allows, strategy = round_.allows, self._strategy
        while round_.turn is not None:
            hand, upcard = round_.hands[round_.turn], round_.dealer.cards[-1].points
            count = self._true_count(round_, upcard) if self._run.indices else 0
            if upcard == 11 and allows(Move.DECLINE):
                round_.play(1, Move.INSURE if strategy.insures(count) else Move.DECLINE)
                continue
            first, second = hand.cards[0].points, hand.cards[1].points
            pair = first if first == second and allows(Move.SPLIT) else 0
            round_.play(1, strategy.move(hand.total, hand.soft, pair, upcard, allows, count))
        if self._counts:
            hands = (*round_.hands, round_.dealer)
            self._running += sum([self._tags[card.points] for hand in hands for card in hand.cards])
        return round_.gain(1)

    def _true_count(self, round_: Round, upcard: int) -> int:
        """The face-down card is not counted, and is among those unseen."""
        on_show = self._tags[upcard] + sum(
            [self._tags[c.points] for hand in round_.hands for c in hand.cards]
        )
        earlier = self._start if self._shoe.refilled else self._running
        return self._run.system.count(
            earlier + on_show, self._shoe.left + len(round_.dealer.cards) - 1
        )
