"""The keys of a solitaire: one for a usual move, and a card in the hand for any other."""

from collections.abc import Sequence
from functools import cached_property, partial

from textual import events

from cardgames.engine.cards import Card
from cardgames.storage.settings import MOTION
from cardgames.table.grammar import count, listed, minutes
from cardgames.table.messages import Command, Update
from cardgames.table.turns.view import HINT, TurnView
from cardgames.ui.bars import Hint, is_too_small, keys_width
from cardgames.ui.keys import Taps, key
from cardgames.ui.screens.base import BACK, RULES
from cardgames.ui.screens.table import TableScreen
from cardgames.ui.shell import Action

from . import words
from .felt import CELL_KEYS, HOME_KEY, Pile, SolitaireFelt, piles_of
from .position import GIVE_UP, Event, Kind, Rules, View
from .rules import CELL, DRAW, HOME, move_for
from .table import GO_BACK, SolitaireView

_ARROWS = {"left": -1, "right": 1, "up": -1, "down": 1}
_PLAYING_KEYS = ("enter", *"012345678", *CELL_KEYS, HOME_KEY)
_KEYS = ("space", *_PLAYING_KEYS, *_ARROWS, *words.COMMANDS)
_HOW = "A pile's key plays its usual move. Arrows and Enter, or the mouse, play any."
_DOUBLE_CLICK_SECONDS = 0.35


class SolitaireScreen(TableScreen[TurnView[Rules, View], Event]):
    BINDINGS = [key(name, f"press('{name}')") for name in _KEYS]
    FELT = SolitaireFelt
    HAS_BUTTONS = False

    felt: SolitaireFelt
    view: SolitaireView
    _cards: View
    _piles: Sequence[Pile] = ()
    _choices: dict[str, str] = {}
    """While a card is in the hand: the move for each place that it may go to."""
    _last_click = (-1, 0.0)
    """The pile, and the time."""

    @cached_property
    def _taps(self) -> Taps:
        return Taps(self.app.clock, self.guard)

    def take(self, updates: Sequence[Update[TurnView[Rules, View], Event]]) -> None:
        if self.view.game is None:
            return
        is_first = not self._piles
        self._cards, self._piles = self.view.game, piles_of(self.view.game)
        kinds = {update.event.kind for update in updates if update.event}
        if self.app.user.settings[MOTION] and kinds and not is_first:
            self.felt.move_cards(self.app.clock, Kind.WON in kinds)
        if Kind.WON in kinds:  # The key that won, held or doubled, must not go on to do more.
            self.guard.deaden(self._taps.last, self.app.key_time)
        super().take(updates)
        self._put_down()
        if is_first:
            self.messages.hint(_HOW)
            self.felt.touched = self._touched
            self._each_second()
        self.messages.pin(words.advice(self.view))
        if self.view.asked in (HINT, GO_BACK) and (answer := self.view.answer) and not answer.back:
            code, _, place = answer.move.partition(":")
            self.felt.held = Card.parse(code) if place else None
            self.felt.places, self.felt.cursor = frozenset([place or code]) - {""}, None
        elif self.felt.cursor:
            self._point_at(self.felt.cursor[0])

    def draw(self) -> None:
        view = self.view
        deal = words.day_name(view.day) or ("" if view.deal is None else f"deal {view.deal}")
        draw = f"draw {view.rules.draw}" if view.rules.draw > 1 else ""
        title = self.app.user.games[self.client.game].title
        self.heading = " · ".join(filter(None, [title, draw, deal]))
        self.felt.show(view, self.my_seat, ("", ""))
        self.show_bars()

    def status(self) -> str:
        view, since = self.view, int(self.app.clock.now() - self._view_came)
        seconds = view.elapsed + (since if view.is_timed else 0)
        return f"{count(view.game.made, 'move')} · {minutes(seconds)}" if view.game else ""

    def game_at_stake(self) -> str:
        """A game that is saved needs no question."""
        history = self.app.user.history
        is_at_risk = (history.problem or history.is_locked) and self.view.is_timed
        return self.kept_or_lost("game") if is_at_risk else ""

    def hints(self) -> list[Hint]:
        if (view := self.view).winners or view.game is None:
            return [Hint("enter", "New deal", view.may_deal)]
        return [
            Hint("enter", "Play the hint", bool(self._hinted)),
            *(Hint(k, c[1], words.is_possible(c[0], view)) for k, c in words.COMMANDS.items()),
            Hint(HOME_KEY, "Send a card home"),
            # For the help alone, since the felt shows these.
            *([] if view.game.cells else [Hint("space", "Draw", False)]),
            Hint("1-8 a s d f" if view.game.cells else "0-7", "Play a pile's usual move", False),
            Hint("left right up down", "Choose a card for Enter"),
        ]

    def footer(self) -> list[Hint]:
        """The last of the game's keys give way: the help has them all."""
        own = self.hints()
        while keys_width([*own, RULES, BACK], gap=2) > self.app.size.width and own:
            own.pop()
        return [*own, RULES, BACK]

    # A card in the hand.

    @property
    def _hinted(self) -> str:
        is_lit = self.view.asked == HINT and self.felt.places and not self._choices
        return self.view.answer.move if is_lit and self.view.answer else ""

    def _put_down(self) -> None:
        self._choices, self.felt.held, self.felt.places = {}, None, frozenset()
        self.messages.hint("")

    def _offer(self, moves: list[str]) -> None:
        """One move is made at once. With several, their places light up."""
        if len(moves) == 1:
            self.send(moves[0])
        else:
            self._choices = {move[3:]: move for move in moves}
            self.felt.held, self.felt.places = Card.parse(moves[0][:2]), frozenset(self._choices)
            keys = [self._piles[self._pile_for(place)].key for place in self._choices]
            self.messages.hint(f"Where to? Press {listed(keys, 'or')}. Esc puts it back.")
            if self.felt.cursor:
                self._point_at(self._pile_for(moves[0][3:]))

    def _pile_for(self, place: str) -> int:
        piles = [n for n, pile in enumerate(self._piles) if pile.place == place]
        return next((n for n in piles if place == CELL and not self._piles[n].cards), piles[0])

    def _drop(self, pile: Pile) -> None:
        """A move that is not legal is sent too, so that the table can say why."""
        held, choices = self.felt.held, self._choices
        self._put_down()
        if held and pile.place in ("", DRAW) and held not in pile.cards:
            self.refused("No card goes back to the stock or the waste.")
        elif held and held not in pile.cards:
            self.send(choices.get(pile.place, move_for(held, pile.place)))

    def _play_pile(self, pile: Pile, cards: Sequence[Card | None], usual: bool = True) -> None:
        """`cards` are those of the pile that may be meant."""
        codes = {card.code for card in cards if card}
        moves = [move for move in self._cards.usual if usual and move[:2] in codes]
        if pile.place == DRAW:
            self.send(DRAW)
        elif self._choices:
            self._drop(pile)
        elif not codes:
            self.refused("That card is face down." if pile.cards else "That place is empty.")
        elif moves := moves or [move for move in self._cards.moves if move[:2] in codes]:
            self._offer(moves)
        else:
            under = "" if cards[-1] == pile.cards[-1] else " with those cards on it"
            self.refused(f"The {cards[-1]} has nowhere to go{under}.")

    # Keys and the mouse.

    def _ends_the_cascade(self, name: str) -> bool:
        """Any key ends it, and does nothing else even if it is held."""
        if self.guard.stops(name, self.app.key_time):
            return True
        if was_on := self.felt.cascade.in_the_air:
            self.guard.deaden(name, self.app.key_time)
            self.felt.cascade.land()
            self.felt.redraw()
        return was_on

    def on_key(self, event: events.Key) -> None:
        self._ends_the_cascade(event.key)

    async def interrupt(self, action: Action, urgent: bool = False) -> None:
        self._taps.settle()
        if not self._ends_the_cascade("q"):
            self.send(Command.PAUSE)
            await action()
            self.on_screen_resume()

    def on_screen_resume(self) -> None:
        """The clock runs only while the cards can be seen."""
        is_seen = self.is_active and not is_too_small(self.app.size)
        self.send(Command.RESUME if is_seen else Command.PAUSE)

    def on_resize(self, event: events.Resize) -> None:
        self.on_screen_resume()

    async def action_press(self, name: str) -> None:
        name = "space" if name == "d" and not self._cards.cells else name
        act = partial(self._press, name) if name in _PLAYING_KEYS else None
        if self._ends_the_cascade(name) or self._taps.in_doubt(name, self.app.key_time, act):
            return
        if name in words.COMMANDS and not self.view.winners:
            await self._command(words.COMMANDS[name][0])
        else:
            self._press(name)

    def _press(self, name: str) -> None:
        if self.view.winners:
            if name in ("enter", "n"):
                self.send(Command.READY)
        elif name in _ARROWS:
            self._move_cursor(_ARROWS[name], along=name in ("up", "down"))
        elif name == "enter":
            self._enter()
        else:
            self._pile_key(name)
        self.draw()

    def _pile_key(self, name: str) -> None:
        """With no card in the hand, the foundations' key sends the lowest card that can go."""
        self.felt.cursor = None
        if not (pile := next((pile for pile in self._piles if pile.key == name), None)):
            return
        if self._hinted and self.felt.is_lit(pile):
            self.send(self._hinted)
        elif name != HOME_KEY or self._choices:
            self._play_pile(pile, pile.cards)
        elif moves := [move for move in self._cards.moves if move.endswith(HOME)]:
            self.send(min(moves, key=lambda move: Card.parse(move[:2]).rank))
        else:
            self.refused("No card can go home yet.")

    async def _command(self, move: str) -> None:
        async def send() -> None:
            self.send(move)

        loses = move == GIVE_UP and self.view.is_timed and self.view.may_deal
        await self.app.ask_first("This game will count as lost." if loses else "", "New deal", send)

    def _point_at(self, number: int) -> None:
        cards = self._piles[number].cards
        self.felt.cursor = number, cards[-1] if cards and not self._choices else None

    def _move_cursor(self, step: int, along: bool = False) -> None:
        """`along` a column, or else from pile to pile."""
        if not self._choices:
            self._put_down()
        number, card = self.felt.cursor or (self._pile_for([*self._choices, "1"][0]) - step, None)
        pile = self._piles[number]
        if not (along and card and pile.place.isdigit()):
            self._point_at((number + step) % len(self._piles))
        elif (depth := pile.cards.index(card) + step) in range(len(pile.cards)):
            self.felt.cursor = number, pile.cards[depth] or card

    def _enter(self) -> None:
        if self._hinted:
            self.send(self._hinted)
        elif self.felt.cursor:
            number, card = self.felt.cursor
            self._play_pile(self._piles[number], [card], usual=False)
        else:
            self._move_cursor(1)

    def _touched(self, source: int, card: Card | None, target: int) -> None:
        """A double click is one click, or it would also play the card underneath."""
        self._taps.settle()
        pile, now = self._piles[source], self.app.clock.now()
        (last, at), self._last_click = self._last_click, (source, now)
        is_second = last == source == target and now - at < _DOUBLE_CLICK_SECONDS
        self.felt.cursor = None
        if self.view.winners or (is_second and pile.place != DRAW):
            return
        if source == target or card is None:
            self._play_pile(pile, [card])
        else:
            self._choices, self.felt.held = {}, card
            self._drop(self._piles[target])
        self.draw()

    async def action_back(self) -> None:
        self._taps.settle()
        if self._choices:
            self._put_down()
            self.draw()
        else:
            await super().action_back()
