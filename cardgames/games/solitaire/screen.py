"""The keys of a solitaire: one for a usual move, and a card in the hand for any other."""

from collections.abc import Sequence
from datetime import date

from textual import events

from cardgames.engine.cards import Card
from cardgames.storage.settings import MOTION
from cardgames.table.grammar import count, listed, minutes
from cardgames.table.messages import Command, Update
from cardgames.table.turns.view import HINT, TurnView
from cardgames.ui.bars import Hint, keys_width
from cardgames.ui.keys import key
from cardgames.ui.screens.table import TableScreen

from . import words
from .felt import CELL_KEYS, HOME_KEY, Pile, SolitaireFelt, piles_of
from .position import GIVE_UP, Event, Kind, Rules, View
from .rules import CELL, DRAW, HOME, move_for
from .table import GO_BACK, SolitaireView

_PILE_KEYS = ("space", *"012345678", *CELL_KEYS, HOME_KEY)
_HOW = "A pile's key plays its usual move. Arrows and Enter, or the mouse, play any."


class SolitaireScreen(TableScreen[TurnView[Rules, View], Event]):
    BINDINGS = [
        *(key(name, f"pile('{name}')") for name in _PILE_KEYS),
        *(key(name, f"command('{move}')") for name, (move, _) in words.COMMANDS.items()),
        key("left", "across(-1)"),
        key("right", "across(1)"),
        key("up", "along(-1)"),
        key("down", "along(1)"),
        key("enter", "enter"),
    ]
    FELT = SolitaireFelt
    HAS_BUTTONS = False

    felt: SolitaireFelt
    view: SolitaireView
    _cards: View
    _piles: list[Pile]
    _choices: dict[str, str] = {}
    """While a card is in the hand: the move for each place that it may go to."""

    def take(self, updates: Sequence[Update[TurnView[Rules, View], Event]]) -> None:
        if self.view.game is None:
            return
        is_first = not hasattr(self, "_cards")
        self._cards, self._piles = self.view.game, piles_of(self.view.game)
        kinds = {update.event.kind for update in updates if update.event}
        has_motion = self.app.user.settings[MOTION]
        if kinds and has_motion and not is_first:
            self.felt.move_cards(self.app.clock)
            if Kind.WON in kinds:
                self.felt.celebrate(self.app.clock)
        if Kind.WON in kinds:  # The key that won must not deal again.
            self.guard.deaden("enter", self.app.key_time)
        self.messages.say(
            *self.game.tell_all(updates, self.my_seat), pinned=words.advice(self.view)
        )
        if is_first:
            self.messages.hint(_HOW)
            self._each_second()
        self._put_down()
        if self.felt.cursor:
            self._point_at(self.felt.cursor[0])

    def _each_second(self) -> None:
        self._tick.set(1, self._each_second)
        self.show_bars()

    def draw(self) -> None:
        view = self.view
        deal = f"{date.fromordinal(view.day):%a %d %b}" if view.day else f"deal {view.deal}"
        draw = f"draw {view.rules.draw}" if view.rules.draw > 1 else ""
        parts = [self.app.user.games[self.client.game].title, draw, deal if view.deal else ""]
        self.heading = " · ".join(filter(None, parts))
        self.felt.show(view, self.my_seat, ("", ""))
        self.show_bars()

    def status(self) -> str:
        if not (game := self.view.game):
            return ""
        is_running = self.view.is_timed and not self.view.winners
        since = int(self.app.clock.now() - self._view_came) if is_running else 0
        return f"{count(game.made, 'move')} · {minutes(self.view.elapsed + since)}"

    def game_at_stake(self) -> str:
        """A game that is saved needs no question."""
        history = self.app.user.history
        is_at_risk = (history.problem or history.is_locked) and not self.view.winners
        return self.kept_or_lost("game") if is_at_risk else ""

    def hints(self) -> list[Hint]:
        game, answer = self.view.game, self.view.answer
        if self.view.winners or game is None:
            return [Hint("enter", "New deal", not self.view.day)]
        commands = [
            Hint(name, label, move != GO_BACK or bool(answer and answer.back))
            for name, (move, label) in words.COMMANDS.items()
        ]
        return [
            Hint("space", "Draw", not game.cells),
            *commands,
            Hint(HOME_KEY, "Send a card home"),
            Hint("left right up down", "Choose a card"),
            Hint("enter", "Move it"),
        ]

    def footer(self) -> list[Hint]:
        """The last of the game's keys give way: the help has them all."""
        own, common = self.hints(), self.common_hints()[:2]
        own.sort(key=lambda hint: hint.key in "yr")
        while keys_width([*own, *common], gap=2) > self.size.width > 0 and own:
            own.pop()
        return [*own, *common]

    # A card in the hand.

    def _put_down(self) -> None:
        """What is then lit is the move that the solver speaks of, if any."""
        answer = self.view.answer
        move = answer.move if answer and self.view.asked in (HINT, GO_BACK) else ""
        if answer and answer.back and self.view.asked != GO_BACK:
            move = ""
        code, _, place = move.partition(":")
        self._choices, self.felt.held = {}, Card.parse(code) if place else None
        self.felt.places = frozenset([place or code] if move else [])

    def _offer(self, card: Card, moves: list[str]) -> None:
        """One move is made at once. With several, their places light up."""
        if len(moves) == 1:
            self.send(moves[0])
        elif not moves:
            self.refused(f"The {card} has nowhere to go.")
        else:
            self._choices = {move[3:]: move for move in moves}
            self.felt.held, self.felt.places = Card.parse(moves[0][:2]), frozenset(self._choices)
            keys = [self._piles[self._pile_for(place)].key for place in self._choices]
            self.messages.hint(f"Where to? Press {listed(keys, 'or')}. Esc puts it back.")
            if self.felt.cursor:
                self._point_at(self._pile_for(moves[0][3:]))
            self.draw()

    def _pile_for(self, place: str) -> int:
        piles = [n for n, pile in enumerate(self._piles) if pile.place == place]
        return next((n for n in piles if place == CELL and not self._piles[n].cards), piles[0])

    def _drop(self, pile: Pile) -> None:
        """A move that is not legal is sent too, so that the table can say why."""
        held, choices = self.felt.held, self._choices
        self._put_down()
        self.messages.hint("")
        if pile.place == DRAW:
            self.send(DRAW)
        elif held and pile.place and held not in pile.cards:
            self.send(choices.get(pile.place, move_for(held, pile.place)))
        self.draw()

    def _moves_of(self, cards: Sequence[Card | None], among: Sequence[str]) -> list[str]:
        codes = {card.code for card in cards if card}
        return [move for move in among if move[:2] in codes]

    def _play_pile(self, pile: Pile, cards: Sequence[Card | None], usual: bool = True) -> None:
        """`cards` are those of the pile that may be meant."""
        if self._choices or pile.place == DRAW:
            self._drop(pile)
        elif not (cards and cards[-1]):
            self.refused("That card is face down." if pile.cards else "That place is empty.")
        else:
            moves = self._moves_of(cards, self._cards.usual if usual else ())
            self._offer(cards[-1], moves or self._moves_of(cards, self._cards.moves))

    # Keys and the mouse.

    def on_mount(self) -> None:
        self.felt.touched = self._touched

    def _is_over(self) -> bool:
        """Any key ends the celebration, and does nothing else."""
        if was_celebrating := self.felt.cascade.in_the_air:
            self.felt.cascade.land()
            self.felt.redraw()
        return was_celebrating

    def on_key(self, event: events.Key) -> None:
        self._is_over()

    def action_pile(self, name: str) -> None:
        if self._is_over() or self.view.winners:
            return
        self.felt.cursor = None
        name = "space" if name == "d" and not self._cards.cells else name
        pile = next((pile for pile in self._piles if pile.key == name), None)
        if pile and pile.place == HOME and not self._choices:
            self._send_home()
        elif pile:
            self._play_pile(pile, pile.cards)

    def _send_home(self) -> None:
        """The lowest card that can go."""
        moves = [move for move in self._cards.moves if move.endswith(HOME)]
        if moves:
            self.send(min(moves, key=lambda move: Card.parse(move[:2]).rank))
        else:
            self.refused("No card can go home yet.")

    async def action_command(self, move: str) -> None:
        async def send() -> None:
            self.send(move)

        if self._is_over() or (move == GIVE_UP and self.stops("n", "")):
            return
        is_at_stake = move == GIVE_UP and self.view.is_timed and not self.view.winners
        if is_at_stake and not self.view.day:
            await self.app.ask_first("This game will count as lost.", "New deal", send)
        else:
            await send()

    def _point_at(self, number: int) -> None:
        cards = self._piles[number].cards
        self.felt.cursor = number, cards[-1] if cards and not self._choices else None

    def action_across(self, step: int) -> None:
        if not self._is_over():
            first = self._pile_for("1") - step
            self._point_at(((self.felt.cursor or (first,))[0] + step) % len(self._piles))
            self.draw()

    def action_along(self, step: int) -> None:
        """Along a column, or between the piles at a side."""
        number, card = self.felt.cursor or (0, None)
        pile = self._piles[number]
        if card is None or not pile.place.isdigit():
            self.action_across(step)
        elif (depth := pile.cards.index(card) + step) in range(len(pile.cards)):
            self.felt.cursor = number, pile.cards[depth] or card
            self.draw()

    def action_enter(self) -> None:
        if self._is_over():
            return
        if self.view.winners:
            if not self.stops("enter", ""):
                self.send(Command.READY)
        elif self.view.asked == HINT and self.view.answer and not self.view.answer.back:
            self.send(self.view.answer.move or HINT)
        elif self.felt.cursor:
            number, card = self.felt.cursor
            self._play_pile(self._piles[number], [card], usual=False)
        else:
            self.action_across(1)

    def _touched(self, source: int, card: Card | None, target: int) -> None:
        self.felt.cursor = None
        if self.view.winners:
            return
        if source == target:
            self._play_pile(self._piles[source], [card])
        elif card:
            self._choices, self.felt.held = {}, card
            self._drop(self._piles[target])

    async def action_back(self) -> None:
        if self._choices:
            self._put_down()
            self.messages.hint("")
            self.draw()
        elif not self._is_over():
            await super().action_back()
