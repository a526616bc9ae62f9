"""The search for a win at Klondike. A set of cards is an int, with a bit for each card's number.

A position does not say which of two twins a run lies on, and loses nothing by that. A run can
cross to the other twin whenever that is bare, so all that decides whether a card can be built on,
or bared to go home, is whether more of its pair are face up than have a card on them. That count
is the same however the runs lie, and so are the moves that can be made, and what they lead to.

The waste and the stock are one row, the talon, and a step may play any card that drawing reaches.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import combinations, pairwise

from cardgames.engine.cards import SUITS, Card

from .rules import Layout, highest_safe_rank
from .search import CARDS, NUMBER, TO_COLUMN, TO_HOME, Budget, GaveUp, Step, best_first

Position = tuple[int, int, int, int, int, Step | None]
"""The cards that have not left their first place in a column, those face up in columns, the talon,
the cards at home, the size of the waste (0 where drawing reaches the same cards anyway), and any
step that is being prepared for."""
Weights = tuple[float, float, float, float]
"""What each of these counts: an unmoved card, one over a lower one, the talon's, any not home."""

# One way of judging positions now and then leads far astray, where another wins at once.
_QUICK_PASSES: tuple[tuple[Weights, int], ...] = (((6, 4, 6, 1.5), 600), ((20, 10, 0, 4), 1500))
_LAST_PASS: Weights = (6, 4, 2, 1.5)
_POSITIONS_TO_CLEAR = 8000
_POSITIONS_AT_DRAW_1 = 25_000

_ALL = (1 << 52) - 1
_FIRST_TWINS = _ALL // 3
_LOW_PAIRS = _ALL // 5  # The first two cards of each rank.
_ACES, _KINGS = 15, 15 << 48


def _set_of(cards: Iterable[Card]) -> int:
    return sum(1 << NUMBER[card] for card in cards)


_SUITS = [_set_of([card for card in CARDS if card.suit is suit]) for suit in SUITS]
_SUIT_OF = [_SUITS[SUITS.index(card.suit)] for card in CARDS]


def _each(cards: int) -> Iterator[int]:
    while cards:
        card = cards.bit_length() - 1
        cards ^= 1 << card
        yield card


def _either(cards: int) -> int:
    """Both twins of each pair that has either among these cards."""
    return ((cards | cards >> 1) & _FIRST_TWINS) * 3


def _both(cards: int) -> int:
    """The cards whose twin is among them too."""
    return (cards & cards >> 1 & _FIRST_TWINS) * 3


def _next_in_suit(cards: int) -> int:
    return (cards & _LOW_PAIRS) << 6 | (cards & ~_LOW_PAIRS) << 2


@lru_cache(maxsize=4096)
def _foundations(home: int) -> tuple[int, int, int]:
    """The cards that go home next, the safe ones among those, and the ones that may come back."""
    heights = [(home & suit).bit_count() for suit in _SUITS]
    following = (_next_in_suit(home) | _ACES) & ~home
    safe = tops = 0
    for at, suit in enumerate(_SUITS):
        low = (1 << 4 * highest_safe_rank(at, heights)) - 1
        safe |= following & suit & low
        # A safe card does not come back, for the same reason that it may go.
        tops |= 1 << (home & suit).bit_length() >> 1 & ~low
    return following, safe, tops


def winning_line(layout: Layout, budget: Budget) -> list[Step] | None:
    deal = _Deal(layout)
    for weights, positions in _QUICK_PASSES:
        with suppress(GaveUp):
            return deal.polished(deal.search(weights, budget, positions))
    if is_blocked(layout, budget):
        return None
    if layout.draw > 1:
        # Drawing one at a time allows all that drawing three does, and is far quicker to exhaust.
        easier = _Deal(replace(layout, draw=1))
        with suppress(GaveUp):
            if easier.search(_LAST_PASS, budget, _POSITIONS_AT_DRAW_1, wide=True) is None:
                return None
    return deal.polished(deal.search(_LAST_PASS, budget, budget.positions, wide=True))


def is_blocked(layout: Layout, budget: Budget) -> bool:
    """Whether cards of the columns are shown to block each other, whatever the talon holds."""
    deal = _Deal(layout)

    def distance(unmoved: int) -> int:
        return 2 * unmoved.bit_count()

    with suppress(GaveUp):
        line = best_first(deal.start[0], deal.clearing_steps, distance, budget, _POSITIONS_TO_CLEAR)
        return line is None
    return False


class _Deal:
    """What stays the same throughout a search: the order of the talon and of the hidden cards."""

    def __init__(self, layout: Layout) -> None:
        piles = [pile[: n + 1] for pile, n in zip(layout.columns, layout.hidden, strict=True)]
        talon = layout.waste + layout.stock[::-1]
        self.draw, self.waste, self.columns = layout.draw, len(layout.waste), len(piles)
        self.order = [1 << NUMBER[card] for card in talon]
        self.before = {NUMBER[card]: _set_of(talon[:at]) for at, card in enumerate(talon)}
        self.under = {NUMBER[b]: 1 << NUMBER[a] for pile in piles for a, b in pairwise(pile)}
        self.bottoms = _set_of([pile[0] for pile in piles if pile])
        self.blockers = _set_of(
            [c for p in piles for at, c in enumerate(p) if any(a.rank < c.rank for a in p[:at])]
        )
        self.drawable: dict[tuple[int, int], int] = {}
        up = [pile[n:] for pile, n in zip(layout.columns, layout.hidden, strict=True)]
        unmoved, face_up, home = (sum(map(_set_of, p)) for p in (piles, up, layout.foundations))
        self.start: Position = unmoved, face_up, _set_of(talon), home, self.waste, None

    def search(
        self, weights: Weights, budget: Budget, at_most: int, wide: bool = False
    ) -> list[Step] | None:
        distance = partial(self._distance, weights)
        return best_first(self.start, self._steps_from, distance, budget, at_most, wide)

    def _distance(self, weights: Weights, position: Position) -> float:
        unmoved, _, talon, home, _, _ = position
        return (
            weights[0] * unmoved.bit_count()
            + weights[1] * (unmoved & self.blockers).bit_count()
            + weights[2] * talon.bit_count()
            + weights[3] * (52 - home.bit_count())
        )

    # The rules.

    def _reach(self, talon: int, waste: int) -> int:
        """The cards of the talon that drawing can bring to the top of the waste."""
        if self.draw == 1 or not talon:
            return talon
        if (talon, waste) not in self.drawable:
            row = [card for card in self.order if card & talon]
            this_pass = row[waste - 1 :: 3] if waste else []
            self.drawable[talon, waste] = sum({*this_pass, *row[2::3], row[-1]})
        return self.drawable[talon, waste]

    def _options(self, position: Position) -> tuple[int, int, int]:
        """What can go home, what can go to a column, and the pairs that have a bare card."""
        unmoved, up, talon, home, waste, _ = position
        following, _, tops = _foundations(home)
        laid, reach = up & ~unmoved, self._reach(talon, waste)
        # A laid card needs no step to another column: that can only be to the other twin.
        bare = _either(up) & ~_either(laid << 4) | _both(up) & ~_both(laid << 4)
        fitting = bare >> 4
        if (unmoved & self.bottoms | laid & _KINGS).bit_count() < self.columns:
            # A King that has a column to itself gains nothing by changing it for another.
            fitting |= _KINGS & ~(unmoved & self.bottoms)
        return following & (up & bare | reach), fitting & (up & unmoved | reach | tops), bare

    def _after(
        self, position: Position, card: int, place: int, aim: Step | None = None
    ) -> Position:
        unmoved, up, talon, home, waste, _ = position
        bit = 1 << card
        if bit & unmoved:
            unmoved ^= bit
            up |= self.under.get(card, 0)
        elif bit & talon:
            talon ^= bit
            waste = (talon & self.before[card]).bit_count()
            if waste % self.draw == 0 or waste == talon.bit_count():
                waste = 0
        if place == TO_HOME:
            return unmoved, up & ~bit, talon, home | bit, waste, aim
        return unmoved, up | bit, talon, home & ~bit, waste, aim

    # The steps worth trying. Each cut keeps a win if there is one, so any pass can prove a loss.

    def _steps_from(self, position: Position) -> list[tuple[Step, Position]]:
        """Each real step that can be taken now, and each way to prepare for one that cannot.

        Some steps only prepare: taking a card back from home, and at draw 1 playing from the talon,
        whose cards are then *spare*, to be had in any order. Such a step stays possible until it
        is taken, so any win can put it off until just before the real step that needs it.
        """
        unmoved, up, talon, home, waste, aim = position
        to_home, to_column, bare = self._options(position)
        following, safe, _ = _foundations(home)
        spare = talon if self.draw == 1 else 0
        drawn = self._reach(talon, waste) & ~spare
        if aim:
            bound_home, movers = (1 << aim[0], 0) if aim[1] == TO_HOME else (0, 1 << aim[0])
        elif forced := to_home & safe & (up | spare):
            # Nothing is lost by sending a safe card home first, if it upsets no order of drawing.
            # That also clears the spare cards that no real step needs, since the lowest is safe.
            bound_home, movers = forced & -forced, 0
        else:
            bound_home, movers = _past(following, spare) & (up | drawn), up & unmoved | drawn
        # Each way is some cards, where they may go, and the step that this prepares for.
        ways: list[tuple[int, int, Step | None]] = [(bound_home & to_home, TO_HOME, None)]
        ways.append((movers & to_column, TO_COLUMN, None))
        for card in _each(bound_home & ~following):
            ways.append((following & _SUIT_OF[card], TO_HOME, (card, TO_HOME)))
        if fetchable := to_column & (spare | home):
            # A covered card needs its twin, to shift its run to. A mover needs a card to lie on.
            covered = bound_home & following & ~to_home
            for cards, place, rise in ((covered, TO_HOME, 0), (movers & ~to_column, TO_COLUMN, 4)):
                for card in _each(cards):
                    helpers = _helpers(_either(1 << card + rise), spare, home, bare)
                    ways.append((helpers & fetchable, TO_COLUMN, (card, place)))
        return [
            ((card, place), self._after(position, card, place, aim))
            for cards, place, aim in ways
            if cards
            for card in _each(cards)
        ]

    # An easier game, which shows quickly that cards block each other.

    def clearing_steps(self, unmoved: int) -> Iterator[tuple[Step, int]]:
        """Take away any column's first card, so long as what must stay in the columns has room.

        A card that has been in a column must stay in one while a lower card of its suit is unmoved.
        Any other card is supposed to be wherever suits best, so every real win is a win here too.
        """
        firsts = unmoved & ~sum(self.under.get(card, 0) for card in _each(unmoved))
        empty = self.columns - (unmoved & self.bottoms).bit_count()
        for card in _each(firsts):
            left = unmoved ^ 1 << card
            staying = (self.start[0] | self.start[1]) & ~left
            for suit in _SUITS:
                staying &= ~(suit & ((left & suit & -(left & suit)) - 1))
            if _have_room(staying, firsts & left, _ALL & ~left, empty):
                yield (card, TO_COLUMN), left

    # Making a line pleasant to follow.

    def polished(self, line: list[Step] | None) -> list[Step] | None:
        return line and _with_twins_chosen(self._promptly(self._without_detours(line)))

    def _wins(self, position: Position, line: list[Step]) -> bool:
        for card, place in line:
            if not self._options(position)[place != TO_HOME] >> card & 1:
                return False
            position = self._after(position, card, place)
        return position[3] == _ALL

    def _without_detours(self, line: list[Step]) -> list[Step]:
        """Where a card moves twice, leave out the first move, or both, if that still wins."""
        for first, again in combinations(range(len(line)), 2):
            if line[first][0] == line[again][0]:
                for dropped in ((first, again), (first,)):
                    shorter = [step for at, step in enumerate(line) if at not in dropped]
                    if self._wins(self.start, shorter):
                        return self._without_detours(shorter)
        return line

    def _promptly(self, line: list[Step]) -> list[Step]:
        """Play each card as it comes up, and not on a later pass, wherever that still wins."""
        position, waste, prompt = self.start, self.waste, []
        while line:
            talon = position[2]
            for _, at in sorted((self._turns(talon, waste, s[0]), at) for at, s in enumerate(line)):
                reordered = [line[at], *line[:at], *line[at + 1 :]]
                if at == 0 or self._wins(position, reordered):
                    break
            (card, place), *line = reordered
            if talon >> card & 1:
                waste = (talon & self.before[card]).bit_count()
            prompt.append((card, place))
            position = self._after(position, card, place)
        return prompt

    def _turns(self, talon: int, waste: int, card: int) -> int:
        """How many cards must be turned before this one can be played."""
        if not talon >> card & 1:
            return 0
        size, last = (talon & self.before[card]).bit_count() + 1, talon.bit_count()
        is_this_pass = size >= waste and ((size - waste) % self.draw == 0 or size == last)
        return size - waste if is_this_pass else last - waste + size


def _past(following: int, spare: int) -> int:
    """In each suit, the first card that is neither home nor spare."""
    while following & spare:
        following = following & ~spare | _next_in_suit(following & spare)
    return following


def _helpers(wanted: int, spare: int, home: int, bare: int) -> int:
    """The spare or home cards that could help to put one of the wanted cards in a column.

    That card may need those above it off its foundation, and one to lie on, unless one is bare
    and its twin will not take that. Those may need others in turn.
    """
    helpers = 0
    while wanted := wanted & (spare | home) & ~helpers:
        helpers |= wanted
        lacking = _either(wanted) << 4 & ~bare | _both(helpers) << 4
        wanted = lacking | _next_in_suit(wanted & home) & home
    return helpers


def _have_room(laid: int, firsts: int, loose: int, empty: int) -> bool:
    """Whether these cards can all lie in runs, on first cards or empty columns, with loose ones."""
    while True:
        needing, there = (laid & ~_KINGS) << 4, laid | firsts
        twins, pairs = _both(needing) & ~there, _either(needing) & ~_either(there)
        if twins & ~loose or pairs & ~_either(loose):
            return False
        lacking = twins | pairs & loose & ~(_both(loose) & _FIRST_TWINS)
        if not lacking:
            return (laid & _KINGS).bit_count() <= empty
        laid |= lacking


def _with_twins_chosen(line: list[Step]) -> list[Step]:
    """Build on the twin that goes home later, so that the run need not cross to the other."""
    goes_home = {card: at for at, (card, _) in enumerate(line)}

    def later_twin(card: int) -> int:
        return max((card + 4, (card + 4) ^ 1), key=lambda twin: goes_home.get(twin, -1))

    return [(c, later_twin(c) if to == TO_COLUMN and c < 48 else to) for c, to in line]
