"""What the player is pointing at, and has chosen so far towards a move."""

from dataclasses import dataclass, field

from cardgames.engine.cards import Card
from cardgames.table.scene import BEST, Action, Choice, Lie, Place, Scene


def hand_at(scene: Scene, seat: int | None) -> Place | None:
    """A seat's first place is its hand."""
    own = (place for place in scene.places if place.seat == seat and place.lies is Lie.AT_SEAT)
    return next(own, None) if seat else None


def own_seat(scene: Scene) -> int | None:
    return next((seat.seat for seat in scene.seats if seat.mine), None)


@dataclass
class Cursor:
    """It is on the `card`, unless an action is `asking` for one of its choices."""

    cards: tuple[Card, ...] = ()
    playable: tuple[Card, ...] = ()
    card: Card | None = None
    is_picking: bool = False
    picked: set[Card] = field(default_factory=set)
    asking: Action | None = None
    choice: Choice | None = None
    _advice: str = ""

    def follow(self, scene: Scene) -> None:
        """It stays as it is while other seats move, and goes to whatever the coach suggests."""
        hand = hand_at(scene, own_seat(scene))
        offered = [action for action in scene.actions if action.enabled]
        cards = tuple(filter(None, hand.cards)) if hand else ()
        plays = sorted((a for a in offered if a.card), key=lambda action: bool(action.choices))
        pick = next((action.pick for action in offered if action.pick), None)
        playable = pick.cards if pick else tuple(a.card for a in plays if a.card)
        self.is_picking = pick is not None
        if (cards, playable) != (self.cards, self.playable):
            self.cards, self.playable, self.picked = cards, playable, set()
            if self.card not in playable:  # A wild card is last, lest it be spent by mistake.
                self.card = next(iter(playable), None)
        if self.asking not in offered:
            self.asking = None
        best = [mark.card for mark in hand.marks if mark.text == BEST] if hand else []
        if best and scene.advice != self._advice:
            self.card, self.picked = best[0], set(best if pick else ())
        self._advice = scene.advice

    def move(self, step: int) -> None:
        if self.asking and self.choice:
            choices = self.asking.choices
            self.choice = choices[(choices.index(self.choice) + step) % len(choices)]
        elif cards := self.cards:
            start = cards.index(self.card) if self.card in cards else min(0, -step)
            self.card = cards[(start + step) % len(cards)]

    def skip(self, step: int) -> None:
        """To the next card that can be played."""
        self.move(step)
        while (
            not self.asking and {*self.playable} & {*self.cards} and self.card not in self.playable
        ):
            self.move(step)

    def ask(self, action: Action) -> None:
        usual = (choice for choice in action.choices if choice.move == action.usual)
        self.asking, self.choice = action, next(usual, action.choices[0])
