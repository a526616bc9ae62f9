"""Blackjack's side of the contract, and following a round at a server's table."""

from collections.abc import Sequence

from cardgames.engine.cards import parse_cards
from cardgames.engine.chance import check_stack
from cardgames.engine.errors import BadValue
from cardgames.engine.money import chips
from cardgames.table.client import my_seat_among
from cardgames.table.clock import Clock
from cardgames.table.contract import Ending, Exported, Game, LocalPlayer, check_seats
from cardgames.table.deals import Deals
from cardgames.table.grammar import count
from cardgames.table.messages import StoredGame, Update
from cardgames.table.options import CARDS, DELAY, SEATS, TURN_SECONDS, Choices, Value
from cardgames.table.scene import Page, Scene

from . import entry, replay
from .local_casino import LocalCasinoTable
from .pages import blackjack_page
from .rules.events import Event, Kind, Outcome, RoundView, Variant
from .rules.house import MOST_CASINO_SEATS, decks_of
from .rules.record import RoundRecord
from .scene import scene_of
from .story import tell_settlement, tell_update
from .table import BlackjackTable
from .view import (
    FORMATS,
    BlackjackSetup,
    BlackjackUpdate,
    Phase,
    SavedBlackjack,
    TableView,
    check_room,
)

_MOST_HANDS, _MOST_CARDS = 24, 22


def is_sound(update: BlackjackUpdate) -> bool:
    view, event = update.view, update.event
    if not 1 <= view.seats <= MOST_CASINO_SEATS:
        return False
    if view.round is None:
        return True
    hands = view.round.hands
    positions = (None, *range(min(len(hands), _MOST_HANDS)))
    return (
        1 <= len(hands) <= _MOST_HANDS
        and view.round.turn in positions
        and (event is None or event.hand in positions)
        and all(len(hand.cards) <= _MOST_CARDS for hand in (*hands, view.round.dealer))
        and (not view.round.moves or _can_be_decided(view.round))
    )


def _can_be_decided(round_: RoundView) -> bool:
    mine = round_.hands[round_.turn or 0].cards
    return any(round_.dealer.cards) and len(mine) >= 2 and all(mine)


def follow(seen: list[BlackjackUpdate], update: BlackjackUpdate, seat: int) -> Ending | None:
    if update.event is None and seen and _ended_unseen(seen[-1].view, update.view, seat):
        update = Update(update.view, Event(Kind.OVER))
    if update.event is None:
        return None
    if update.event.kind is Kind.STARTED:
        seen.clear()
    seen.append(update)
    if update.event.kind is not Kind.OVER:
        return None
    player, hands = update.view.player(seat), update.view.hands(seat)
    if player and (purse := update.view.purse(player)):
        return Ending("casino-online", purse.net)
    if hands:
        return Ending("showdown", 1 if hands[0].outcome is Outcome.WIN else -1)
    seen.clear()
    return None


def _ended_unseen(then: TableView, now: TableView, seat: int) -> bool:
    """Whether the round that we were following ended while the connection was down."""
    before, after = then.hands(seat), now.hands(seat)
    same_hand = bool(before and after) and after[0].cards[:1] == before[0].cards[:1]
    return same_hand and now.phase is Phase.WAITING


class Blackjack(Game[BlackjackSetup, SavedBlackjack, RoundRecord, TableView, Event]):
    formats = FORMATS
    most_seats = MOST_CASINO_SEATS
    is_sound = staticmethod(is_sound)
    follow = staticmethod(follow)
    retell = staticmethod(replay.retell)
    replay_command = staticmethod(replay.replay_command)
    settlement = staticmethod(tell_settlement)
    replay = staticmethod(replay.replay)

    def setup(self, table: str, choices: Choices, hosted: bool) -> BlackjackSetup:
        variant = Variant(table)
        rules = choices[entry.HOUSE] if variant is Variant.CASINO else None
        bet, bankroll, delay_ms = choices[entry.BET], choices[entry.BANKROLL], choices[DELAY]
        check_stack(choices[CARDS], decks_of(rules))
        if hosted:
            seats = choices[entry.CASINO_SEATS if rules else entry.SHOWDOWN_SEATS]
            seats = seats or (rules.most_seats if rules else 1)
            seconds, coach = choices[TURN_SECONDS], choices[entry.ALLOW_COACH]
            return BlackjackSetup(variant, rules, seats, delay_ms, seconds, bankroll, coach)
        others = choices[entry.OTHERS] if rules else 0
        if rules:
            check_room(others, rules)
        setup = BlackjackSetup(variant, rules, 1 + others, delay_ms, bankroll=bankroll)
        if rules and bet is not None:
            rules.check_bet(bet, bet if bankroll is None else bankroll)
        return setup

    def choices_of(self, setup: BlackjackSetup) -> tuple[str, dict[str, Value]]:
        given: dict[str, Value] = {SEATS: setup.seats}
        given |= {DELAY.name: setup.delay_ms, TURN_SECONDS.name: setup.turn_seconds}
        if setup.rules:
            given |= entry.HOUSE.values_of(setup.rules) | {entry.ALLOW_COACH.name: setup.coach}
        if setup.rules and setup.bankroll is not None:
            given[entry.BANKROLL.name] = chips(setup.bankroll).replace(",", "")
        return setup.variant.value, given

    def new_table(self, setup: BlackjackSetup, deals: Deals, clock: Clock) -> BlackjackTable:
        return BlackjackTable(setup, deals, clock)

    def local_table(
        self, setup: BlackjackSetup, deals: Deals, clock: Clock, player: LocalPlayer
    ) -> BlackjackTable:
        if setup.variant != player.kind:
            raise BadValue("That game was saved under another table's name.")
        if setup.rules:
            return LocalCasinoTable(setup, deals, clock, player.choices)
        return BlackjackTable(setup, deals, clock)

    def describe(self, saved: SavedBlackjack) -> str:
        return f"with {count(saved.setup.seats - 1, 'other')}" if saved.setup.seats > 1 else ""

    def check_saved(self, saved: SavedBlackjack) -> None:
        parse_cards(saved.shoe.order)
        last, rules = saved.shoe.last, saved.setup.rules
        if last and not (last.rebuild(narrate=False)[0].over or saved.shoe.open):
            raise BadValue("The last round was never finished.")
        dealt_in = [stake.seat for stake in last.stakes] if last and saved.shoe.open else []
        check_seats((*saved.players, *saved.computers), self.most_seats, dealt_in)
        for player in saved.players:
            if rules and player.ready:
                rules.check_bet(player.bet, player.chips)

    def rules_page(self, table: str, choices: Choices) -> Page:
        return blackjack_page(Variant(table), choices[entry.HOUSE])

    def rules_page_at(self, view: TableView) -> Page:
        return blackjack_page(view.variant, view.rules)

    def tell(self, update: BlackjackUpdate, my_seat: int | None) -> list[str]:
        return [sentence] if (sentence := tell_update(update, my_seat)) else []

    def is_result(self, update: BlackjackUpdate) -> bool:
        return update.event is not None and update.event.kind is Kind.OVER

    def scene(self, updates: Sequence[BlackjackUpdate], seats: tuple[int, ...]) -> Scene:
        my_seat = my_seat_among(seats)
        return scene_of(updates, my_seat, self.tell_all(updates, my_seat))

    def export(self, stored: StoredGame[RoundRecord, BlackjackUpdate]) -> Exported:
        """Making the command plays the round through, which is check enough."""
        if stored.record is None:
            return super().export(stored)
        return Exported([], self.replay_command(stored.record))
