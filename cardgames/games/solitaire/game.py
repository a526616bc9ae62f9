"""Klondike and FreeCell behind the contract for games of turns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from random import Random

from cardgames.engine.cards import Card
from cardgames.engine.errors import IllegalMove
from cardgames.table.clock import Clock
from cardgames.table.contract import LocalPlayer
from cardgames.table.deals import Deal, Deals
from cardgames.table.options import SEED, Choices, names_its_cards
from cardgames.table.scene import Page
from cardgames.table.turns.game import TurnGame
from cardgames.table.turns.position import GameInPlay, Seen, TurnRecord
from cardgames.table.turns.view import SavedTurns, TurnSetup, TurnUpdate

from . import words
from .adviser import Adviser
from .entry import ANY, AUTO_HOME, DAILY, DAY, DEAL, DRAWN, FREECELL, HELPED, KLONDIKE
from .position import PLAYER, Event, Kind, Position, Rules, View
from .rules import LAST_DEAL_NUMBER, Layout, freecell, klondike, numbered_deal
from .solver import MOST_POSITIONS, QUICK_POSITIONS, solve
from .table import Play, SolitaireTable, position_in

_Update = TurnUpdate[Rules, View, Event]
_DEALS_A_DAY = 1000
"""Each day's deal is the first that can be won, from its ordinal times this."""


class Solitaire(TurnGame[Rules, View, Event]):
    types = Rules, View, Event
    sentence = staticmethod(words.sentence)
    lay_out = staticmethod(words.lay_out)

    def layout(self, rules: Rules, cards: Sequence[Card]) -> Layout:
        return klondike(cards, rules.draw)

    def numbered(self, deal: Deal) -> Deal:
        """The game's own cards for this deal's number."""
        return deal

    def start(self, rules: Rules, seats: int) -> Position:
        return Position(partial(self.layout, rules))

    def page(self, rules: Rules) -> Page:
        return words.page(self.entry.title, rules)

    def describe(self, saved: SavedTurns[Rules]) -> str:
        return words.day_name(saved.record.figures.get(DAY, 0) if saved.record else 0)

    def tell_all(self, updates: Sequence[_Update], my_seat: int | None) -> list[str]:
        """A game that finishes itself does not name every card."""
        if updates and updates[-1].view.winners:
            updates = [u for u in updates if not (u.event and u.event.kind is Kind.TIDIED)]
        return super().tell_all(updates, my_seat)

    def begin(self, choices: Choices, deals: Deals) -> Play:
        return super().begin(choices, _OwnDeals(self, deals))

    def new_table(self, setup: TurnSetup[Rules], deals: Deals, clock: Clock) -> SolitaireTable:
        return SolitaireTable(self, setup, _OwnDeals(self, deals), clock)

    def local_table(
        self, setup: TurnSetup[Rules], deals: Deals, clock: Clock, player: LocalPlayer
    ) -> SolitaireTable:
        def of_day(day: int) -> Deals:
            return _OwnDeals(self, Deals(day * _DEALS_A_DAY), setup.rules)

        choices, daily = player.choices, of_day if player.kind.endswith(DAILY) else None
        is_as_it_comes = choices[DEAL] == ANY or names_its_cards(choices)
        deals = _OwnDeals(self, deals, None if is_as_it_comes else setup.rules)
        return SolitaireTable(self, setup, deals, clock, choices[AUTO_HOME], daily)

    def record_kind(self, table: str, choices: Choices) -> str:
        kind = table if self.rules(choices).draw == 1 else f"{table}-{choices[DRAWN]}"
        is_daily = choices[DEAL] == DAILY and not names_its_cards(choices)
        return f"{kind}-{DAILY}" if is_daily else kind

    def is_practice(self, kind: str, figure_of_wins: Callable[[list[str], str], set[int]]) -> bool:
        """Today's deal counts once."""
        plain, today = kind.removesuffix(f"-{DAILY}"), date.today().toordinal()
        return kind != plain and today in figure_of_wins([plain, f"{plain}-{HELPED}"], DAY)

    def result_kind(self, kind: str, record: TurnRecord[Rules], gain: int) -> str:
        kind = kind.removesuffix(f"-{DAILY}")
        return f"{kind}-{HELPED}" if gain > 0 and HELPED in record.figures else kind

    def replay_command(self, record: TurnRecord[Rules]) -> str:
        """Of the moves that stand, without those that were undone."""
        history = reversed([*position_in(GameInPlay(self.start, record)).history()])
        moves = [(PLAYER, move) for position in history for move in position.turn]
        return super().replay_command(TurnRecord(record.rules, 1, [record.actions[0], *moves]))

    def choose(self, seen: Seen[Rules, View, Event], level: str, chance: Random) -> str:
        if not seen.moves:
            raise IllegalMove("No card can move.")
        return chance.choice(seen.moves)

    def adviser(self, play: Play) -> Callable[[int, str, Random], str]:
        """The solver sees every card. Once it has failed, it no longer tries for long."""
        adviser, positions = Adviser(), MOST_POSITIONS

        def advise(seat: int, level: str, chance: Random) -> str:
            nonlocal positions
            move = adviser.hint(position_in(play).layout, lambda: False, positions).move
            positions = positions if move else QUICK_POSITIONS
            return move or self.choose(play.seen_by(seat), level, chance)

        return advise


class Klondike(Solitaire):
    entry = KLONDIKE


class FreeCell(Solitaire):
    entry = FREECELL

    def layout(self, rules: Rules, cards: Sequence[Card]) -> Layout:
        return freecell(cards)

    def numbered(self, deal: Deal) -> Deal:
        if deal.number is None:
            return deal
        number = (deal.number - 1) % LAST_DEAL_NUMBER + 1
        return Deal(numbered_deal(number), deal.chance, number)

    def rules(self, choices: Choices) -> Rules:
        if (seed := choices[SEED]) is not None:
            numbered_deal(seed)  # It refuses a number that is not a deal's.
        return super().rules(choices)


@dataclass
class _OwnDeals(Deals):
    """With rules to be `won_by`, only those that the solver wins, which every machine agrees on."""

    game: Solitaire
    deals: Deals
    won_by: Rules | None = None

    def next(self, decks: int = 1) -> Deal:
        while True:
            deal, rules = self.game.numbered(self.deals.next()), self.won_by
            if rules is None or solve(self.game.layout(rules, deal.cards), QUICK_POSITIONS).moves:
                return deal
