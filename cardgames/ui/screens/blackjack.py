"""The Blackjack table screen, for every kind of table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardgames.engine.blackjack.events import Kind, Move, Variant
from cardgames.tables.blackjack.table import BlackjackTable
from cardgames.tables.blackjack.view import BlackjackSetup, Phase, TableView, Update
from cardgames.tables.chair import Chair, LocalChair
from cardgames.tables.deals import Deals
from cardgames.tables.messages import Request, Verb
from cardgames.text.blackjack import move_name, tell_update
from cardgames.text.blackjack_status import headline, scoreline, title
from cardgames.text.rules import Page, blackjack_page
from cardgames.ui.key_guard import KeyGuard
from cardgames.ui.screens.base import key
from cardgames.ui.screens.table import TableScreen
from cardgames.ui.widgets.bars import Hint
from cardgames.ui.widgets.blackjack_felt import BlackjackFelt

if TYPE_CHECKING:
    from cardgames.ui.app import CardGames

MOVE_KEYS = {
    Move.HIT: "h",
    Move.STAND: "s",
    Move.DOUBLE: "d",
    Move.SPLIT: "p",
    Move.SURRENDER: "r",
    Move.INSURE: "y",
    Move.DECLINE: "n",
}


class BlackjackScreen(TableScreen[Update]):
    BINDINGS = [
        *(key(letter, f"ask('{move}')") for move, letter in MOVE_KEYS.items()),
        key("t", "ask('hit')"),
        key("enter", "ask('ready')"),
        key("space", "hurry"),
    ]
    game = "blackjack"
    felt: BlackjackFelt
    view: TableView

    def __init__(self, chair: Chair[Update]) -> None:
        super().__init__(chair)
        self.felt = BlackjackFelt()
        self._guard = KeyGuard()
        self._view_came = 0.0

    def take(self, updates: Sequence[Update]) -> None:
        self.view = updates[-1].view
        self._view_came = self.games.clock.now()
        sentences = []
        for update in updates:
            if update.event and update.event.kind is Kind.STARTED and update.view.seats == 1:
                self.messages.clear()
            sentences.append(tell_update(update, self.reader))
        self.messages.say(*sentences)

    def draw(self) -> None:
        self.heading = title(self.view, self.chair.place)
        waited = int(self.games.clock.now() - self._view_came + 0.01)
        banner = (
            (self.trouble, "lose") if self.trouble else headline(self.view, self.reader, waited)
        )
        self.felt.show(self.view, self.reader, banner)
        self.buttons.show(self._move_hints())
        self.show_bars()

    def status(self) -> str:
        return scoreline(self.view, self.reader)

    def page(self) -> Page:
        return blackjack_page(self.view.variant)

    def game_at_stake(self) -> str:
        if self.view.phase is Phase.WAITING or not self.view.hands(self.reader):
            return ""
        if self.chair.place:
            return "Your hand will stand when its time runs out."
        return "This round will be lost."

    def hints(self) -> list[Hint]:
        view, player = self.view, self.view.player(self.reader)
        if player is None:
            return []
        may_start = view.phase is Phase.WAITING and not player.ready and not self.trouble
        return [
            *self._move_hints(),
            Hint("enter", "Play again" if view.round else "Start now", may_start),
            Hint("space", "Hurry", view.phase is Phase.DEALING and not self.chair.place),
        ]

    def _move_hints(self) -> list[Hint]:
        variant = self.view.variant
        legal = () if self.trouble else self.view.moves(self.reader)
        moves = list(Move) if variant is Variant.CASINO else [Move.HIT, Move.STAND]
        return [
            Hint(MOVE_KEYS[move], move_name(variant, move).title(), move in legal) for move in moves
        ]

    def action_ask(self, move: str) -> None:
        dealing = self.view.phase is Phase.DEALING
        if self._guard.stops(move, self.games.key_time, dealing):
            self.refused("Wait for the cards." if dealing else "Look first, then press it again.")
        else:
            self._send(move)

    def action_hurry(self) -> None:
        self._send(Verb.HURRY)

    def _send(self, move: str, amount: int = 0) -> None:
        if self.reader is None:
            self.refused("You are watching this table.")
        else:
            self.chair.send(self.reader, Request(move, self.view.state, amount))


def local_blackjack(app: "CardGames", setup: BlackjackSetup, deals: Deals) -> BlackjackScreen:
    return BlackjackScreen(LocalChair(BlackjackTable(setup, deals, app.clock), "Player"))
