"""Solitaire as a game of turns: one seat, and a way back through every move."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Self

from cardgames.engine.cards import NEW_DECK, Card
from cardgames.engine.errors import IllegalMove

from .rules import DRAW, Layout, Pile, plain_move
from .shortcuts import sensible_moves

PLAYER, TABLE = 1, 2
"""A record gives `TABLE` the cards that move by themselves, and what is not in the rules."""
UNDO, REDO, RESTART, GIVE_UP = "undo", "redo", "restart", "new"


@dataclass(frozen=True, slots=True)
class Rules:
    draw: int = 1


class Kind(StrEnum):
    DEALT = auto()
    MOVED = auto()
    TIDIED = auto()
    """A card has gone home by itself."""
    UNDONE = auto()
    REDONE = auto()
    RESTARTED = auto()
    GAVE_UP = auto()
    WON = auto()


@dataclass(frozen=True, slots=True)
class Event:
    """A `move`, and the card that it `turned` up, and the `columns` that it changed."""

    kind: Kind
    move: str = ""
    turned: Card | None = None
    columns: tuple[int, ...] = ()

    def seen_by(self, seat: int | None) -> Self:
        return self


@dataclass(frozen=True, slots=True)
class View:
    """None is a card face down. `waste` is only its top cards, and `usual` the sensible `moves`."""

    columns: tuple[tuple[Card | None, ...], ...]
    foundations: tuple[Pile, ...]
    cells: tuple[Pile, ...]
    stock: int
    waste: Pile
    in_waste: int
    moves: tuple[str, ...]
    usual: tuple[str, ...]
    made: int
    can_redo: bool


Step = tuple[Event, "Position"]


@dataclass(frozen=True, slots=True, eq=False)
class Position:
    """`turn` is the player's last move, with any that followed by themselves, from `before`."""

    lay_out: Callable[[Sequence[Card]], Layout]
    layout: Layout = field(default_factory=lambda: Layout((), ()))
    turn: tuple[str, ...] = ()
    made: int = 0
    before: "Position | None" = field(default=None, repr=False)
    undone: "Position | None" = field(default=None, repr=False)

    @property
    def is_between_hands(self) -> bool:
        return not self.layout.columns

    @property
    def to_shuffle(self) -> Pile:
        return NEW_DECK if self.is_between_hands else ()

    @property
    def winners(self) -> tuple[int, ...]:
        return (PLAYER,) if self.layout.is_won else ()

    @property
    def to_move(self) -> tuple[int, ...]:
        return () if self.winners or self.is_between_hands else (PLAYER,)

    @property
    def scores(self) -> tuple[int, ...]:
        return (self.layout.cards_home,)

    def history(self) -> Iterator["Position"]:
        """This position, and each before it back to the deal."""
        position: Position | None = self
        while position:
            yield position
            position = position.before

    def deal(self, cards: Sequence[Card]) -> list[Step]:
        return [(Event(Kind.DEALT), replace(self, layout=self.lay_out(cards)))]

    def play(self, seat: int, move: str) -> list[Step]:
        if seat == TABLE and move in (UNDO, REDO, RESTART, GIVE_UP):
            return [self._outside_the_rules(move)]
        move = plain_move(move)
        layout = self.layout.play(move)
        before, turn = (self.before, self.turn) if seat == TABLE else (self, ())
        after = Position(self.lay_out, layout, (*turn, move), self.made + 1, before)
        steps = [(self._event(Kind.TIDIED if seat == TABLE else Kind.MOVED, move, layout), after)]
        return [*steps, (Event(Kind.WON), after)] if layout.is_won else steps

    def _event(self, kind: Kind, move: str, after: Layout) -> Event:
        was = self.layout
        changed = [n for n, column in enumerate(was.columns) if column != after.columns[n]]
        turned = [after.columns[n][-1] for n in changed if after.hidden[n] < was.hidden[n]]
        card = next(iter(after.waste[-1:] if move == DRAW else turned), None)
        return Event(kind, move, card, tuple(n + 1 for n in changed))

    def _outside_the_rules(self, move: str) -> Step:
        if move == GIVE_UP:
            return Event(Kind.GAVE_UP), self
        if move == REDO and self.undone:
            return Event(Kind.REDONE, self.undone.turn[0]), self.undone
        if move == REDO or self.before is None:
            raise IllegalMove(f"There is no move to {REDO if move == REDO else UNDO}.")
        position = replace(self.before, undone=self)
        if move == UNDO:
            return Event(Kind.UNDONE, self.turn[0]), position
        while position.before:  # A restart undoes every move, so they can be redone.
            position = replace(position.before, undone=position)
        return Event(Kind.RESTARTED), position

    def view(self, seat: int | None) -> View:
        layout = self.layout
        piles = (*layout.columns, *layout.cells, layout.waste)
        columns = zip(layout.columns, layout.hidden, strict=True)
        return View(
            tuple((None,) * hidden + column[hidden:] for column, hidden in columns),
            layout.foundations,
            layout.cells,
            len(layout.stock),
            layout.waste[-layout.draw :],
            len(layout.waste),
            layout.legal_moves() if seat else (),
            tuple(move for pile in piles if seat for move in sensible_moves(layout, pile)),
            self.made,
            self.undone is not None,
        )

    def known_to(self, seat: int | None) -> object:
        """Nothing is ever sent, since no room offers a solitaire."""
        return self.view(seat)
