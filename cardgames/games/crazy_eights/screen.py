"""The Crazy Eights table screen."""

from collections.abc import Sequence

from cardgames.engine.cards import Card, Rank, Suit
from cardgames.games.crazy_eights.felt import EightsFelt
from cardgames.games.crazy_eights.rules import DRAW, PASS, SUITS, Kind, move_for
from cardgames.games.crazy_eights.words import EightsUpdate, EightsView, headline, suit_name, title
from cardgames.table.messages import Command
from cardgames.text.seats import games_won, with_awaited
from cardgames.text.turns import ready_action
from cardgames.ui.bindings import key
from cardgames.ui.look import stylesheet
from cardgames.ui.screens.table import TableScreen
from cardgames.ui.widgets.bars import Hint

_HOW = "← → choose a card, and Enter plays it. The lifted cards match. d draws."
_WILD = "An 8 is wild: choose the next suit with ← → and Enter. Esc takes the 8 back."


class CrazyEightsScreen(TableScreen[EightsView]):
    CSS_PATH = [stylesheet("table"), stylesheet("crazy_eights")]
    BINDINGS = [
        key("left", "move(-1)"),
        key("right", "move(1)"),
        key("down", "skip(-1)"),
        key("up,tab", "skip(1)"),
        key("enter", "enter"),
        key("p", "pass"),
        *(key(suit.lower(), f"letter('{suit}')") for suit in SUITS),
    ]
    FELT = EightsFelt

    felt: EightsFelt
    _was_my_turn = _explained = False

    @property
    def _hand(self) -> tuple[Card, ...]:
        return self.view.game.hand if self.view.game and not self.view.waiting else ()

    @property
    def _moves(self) -> tuple[str, ...]:
        return self.view.game.moves if self.view.game and not self.trouble else ()

    @property
    def _playable(self) -> list[Card]:
        game = self.view.game
        return [card for card in self._hand if game and game.moves_with(card)]

    def take(self, updates: Sequence[EightsUpdate]) -> None:
        self.felt.card_clicked = self._play
        kinds = [update.event.kind for update in updates if update.event]
        if Kind.DEALT in kinds:
            self.messages.clear()
        if Kind.WENT_OUT in kinds:  # The key that played the last card must not skip the result.
            self.guard.deaden("enter", self.app.clock.now())
        self.messages.say(*self.game.tell_all(updates, self.my_seat))
        if kinds or bool(self._moves) != self._was_my_turn:
            self._was_my_turn = bool(self._moves)
            self._point_at_a_playable_card()
        if self._moves and not self._explained:
            self._explained = True
            self.messages.hint(_HOW)

    def _point_at_a_playable_card(self) -> None:
        """An 8 comes last, so that it is not spent by mistake."""
        playable = sorted(self._playable, key=lambda card: card.rank is Rank.EIGHT)
        self.felt.chosen, self.felt.naming = next(iter(playable), None), None

    def draw(self) -> None:
        view = self.view
        self.heading = title(view, self.client.address)
        status = headline(view, self.my_seat)
        status = with_awaited(status, view, self.my_seat) if view.game else status
        banner = self.banner(status, view.seconds, starting=view.waiting)
        self.felt.show(view, self.my_seat, banner)
        self.buttons.show(self._buttons())
        self.show_bars()

    def status(self) -> str:
        return games_won(self.view, self.my_seat)

    def game_at_stake(self) -> str:
        view = self.view
        if view.game is None or view.winner or not self.my_seat:
            return ""
        if self.client.is_remote:
            return "The computer will finish the game for you."
        return self.kept_or_lost("game")

    def _buttons(self) -> list[Hint]:
        if self.my_seat is None:
            return []
        if self.view.waiting:
            ready = ready_action(self.view, self.my_seat)
            return [Hint("enter", ready.label, ready.enabled and not self.trouble)]
        if self.felt.naming:
            return [Hint(suit.lower(), suit_name(suit)) for suit in SUITS]
        play = Hint("enter", "Play", bool(self._playable))
        if PASS in self._moves:
            return [play, Hint("p", "Pass")]
        return [play, Hint("d", "Draw", DRAW in self._moves)]

    def hints(self) -> list[Hint]:
        if self.felt.naming:
            return [Hint("left right", "Choose"), Hint("enter", "Name it"), Hint("c d s h", "Suit")]
        return [
            Hint("left right", "Choose", bool(self._hand)),
            Hint("up", "Next match", len(self._playable) > 1),
            *self._buttons(),
        ]

    # Keys.

    def action_move(self, step: int) -> None:
        felt, hand = self.felt, self._hand
        if felt.naming:
            felt.naming = SUITS[(SUITS.index(felt.naming) + step) % len(SUITS)]
        elif hand:
            start = hand.index(felt.chosen) if felt.chosen in hand else min(0, -step)
            felt.chosen = hand[(start + step) % len(hand)]
        self.draw()

    def action_skip(self, step: int) -> None:
        """To the next card that can be played."""
        self.action_move(step)
        while not self.felt.naming and self._playable and self.felt.chosen not in self._playable:
            self.action_move(step)

    def action_enter(self) -> None:
        if self._stopped("enter"):
            return
        if self.view.waiting:
            self.send(Command.READY)
        elif self.felt.naming:
            self._name_suit(self.felt.naming)
        elif self.felt.chosen:
            self._play(self.felt.chosen)
        elif self._moves:
            self.refused(
                f"No card matches. Press {'d to draw' if DRAW in self._moves else 'p to pass'}."
            )

    def action_letter(self, suit: str) -> None:
        """`d` is Diamonds while a suit is being named, and otherwise Draw."""
        if self.felt.naming:
            self._name_suit(Suit(suit))
        elif suit == Suit.DIAMONDS and not self._stopped("d"):
            self.send(DRAW)

    def action_pass(self) -> None:
        self.send(PASS)

    async def action_back(self) -> None:
        if self.felt.naming:
            self.felt.naming = None
            self.messages.hint("")
            self.draw()
        else:
            await super().action_back()

    def _stopped(self, key: str) -> bool:
        """A held key must not play a turn that nobody has looked at."""
        early = self.my_seat and not (self.view.waiting or self._moves)
        return self.stops(key, "Wait for your turn." if early else "")

    def _play(self, card: Card) -> None:
        self.felt.chosen, self.felt.naming = card, None
        if card.rank is Rank.EIGHT and self._hand == (card,):  # The suit no longer matters.
            self.send(move_for(card, card.suit))
        elif card.rank is Rank.EIGHT and self._moves:
            others = [held.suit for held in self._hand if held.rank is not Rank.EIGHT]
            self.felt.naming = max(SUITS, key=others.count)
            self.messages.hint(_WILD)
            self.draw()
        else:
            self.send(card.code)

    def refused(self, reason: str) -> None:
        """A click has moved the cursor, even if its card is refused."""
        super().refused(reason)
        self.draw()

    def _name_suit(self, suit: Suit) -> None:
        if self.felt.chosen:
            self.send(move_for(self.felt.chosen, suit))
