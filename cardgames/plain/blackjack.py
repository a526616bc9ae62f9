"""Blackjack, a line at a time."""

from collections.abc import Sequence

from cardgames.engine.blackjack.events import Kind, Move, parse_move
from cardgames.engine.errors import BadValue, IllegalMove
from cardgames.engine.money import chips, parse_chips
from cardgames.plain.console import Console, Line
from cardgames.plain.sitter import PlainSitter
from cardgames.storage.home import Home
from cardgames.tables.blackjack.bet_pad import BetPad
from cardgames.tables.blackjack.view import TableView, Update
from cardgames.tables.chair import Chair
from cardgames.tables.messages import Request, Verb
from cardgames.text.blackjack import MOVE_KEYS, MOVES_BY_KEY, move_name, total
from cardgames.text.blackjack_status import headline, scoreline, title
from cardgames.text.grammar import listed
from cardgames.text.rules import Page, blackjack_page

_MOVES = MOVES_BY_KEY | {"yes": Move.INSURE, "no": Move.DECLINE}


class PlainBlackjack(PlainSitter):
    view: TableView

    def __init__(self, console: Console, home: Home, chair: Chair[Update], pad: BetPad) -> None:
        super().__init__(console, home, chair)
        self.pad = pad

    def sentences(self, updates: Sequence[Update]) -> list[str]:
        sentences = super().sentences(updates)
        self.pad.follow(updates, self.reader)
        for update in updates:
            if update.event and update.event.kind is Kind.OVER:
                sentences.append(
                    f"{title(update.view)}. {scoreline(update.view, self.reader)}.".replace(
                        " ·", ","
                    )
                )
        return sentences

    def page(self) -> Page:
        return blackjack_page(self.view.variant, self.view.rules)

    def prompt(self) -> str:
        view, player = self.view, self.view.player(self.reader)
        if view.round and (moves := view.moves(self.reader)):
            hand = view.round.hands[view.round.turn or 0]
            held = listed([card.rank.label for card in hand.cards if card])
            choices = ", ".join(
                f"{MOVE_KEYS[move]} to {move_name(view.variant, move)}" for move in moves
            )
            limit = f" You have {view.seconds} seconds." if view.seconds else ""
            against = view.round.upcard.rank.label
            return f"You have {held}: {total(hand)}, against {against}. Type {choices}.{limit}"
        if not (player and view.may_start(self.reader)):
            return ""
        if view.is_broke(player):
            return "You are out of chips. Press Enter for a fresh bankroll."
        if view.rules:
            bet = self.pad.text(view.rules, player.chips)
            return f"You have {chips(player.chips)}. Type a bet, or press Enter to bet {bet}."
        if view.round is None:
            return f"{headline(view, self.reader)[0]}. Press Enter to start now."
        return "Press Enter to play again."

    def act(self, line: Line) -> None:
        view, player = self.view, self.view.player(self.reader)
        if player and not self.prompt():
            raise IllegalMove("Wait for your turn.")
        if not (player and view.may_start(self.reader)):
            self.send(Request(parse_move(_MOVES.get(line.word, line.word)), view.state))
        elif view.rules and not view.is_broke(player):
            bet = parse_chips(line.text) if line.text else self.pad.take(view.rules, player.chips)
            self.send(Request(Verb.BET, view.state, bet))
        elif line.text:
            raise BadValue("No round is being played.")
        else:
            self.send(Request(Verb.REBUY if view.rules else Verb.READY, view.state))
