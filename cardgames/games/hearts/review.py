"""What a review shows of each choice: from a game's positions, or from what one seat was sent."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardgames.engine.cards import NEW_DECK
from cardgames.engine.errors import BadValue
from cardgames.table.messages import is_done_for
from cardgames.table.turns.position import Hands, PastChoice, Seen, Steps
from cardgames.table.turns.view import TurnUpdate

from .rules import SEATS, Event, Kind, Rules, View, in_order, move_of

_Update = TurnUpdate[Rules, View, Event]
_Choice = PastChoice[Rules, View, Event]


def looking_back(steps: Steps[Event, View], at: int, seat: int) -> tuple[View, Hands]:
    """The hands as they were dealt for a pass, and otherwise the whole trick."""
    move, moved = steps[at]
    way, until = (-1, Kind.DEALT) if move.kind is Kind.PASSED else (1, Kind.TOOK)
    shown = next(position for event, position in steps[at::way] if event.kind is until)
    hands = tuple(shown.view(each).hand for each in SEATS)
    return replace(shown.view(seat), moves=(), passed=moved.view(seat).passed), hands


def choices_seen(seen: Sequence[_Update], shown: _Update, seat: int) -> list[_Choice]:
    deals = [n for n, u in enumerate(seen) if u.event and u.event.kind is Kind.DEALT]
    start = max((n for n in deals if seen[n].view.state <= shown.view.state), default=len(seen))
    hand = seen[start : next((n for n in deals if n > start), None)]
    kinds = Counter(update.event.kind for update in hand if update.event)
    if (kinds[Kind.PLAYED], kinds[Kind.TOOK]) != (len(NEW_DECK), len(NEW_DECK) // len(SEATS)):
        raise BadValue("You were away for part of this hand, so it has no review.")
    return list(_choices(hand, seat))


def _choices(hand: Sequence[_Update], seat: int) -> Iterator[_Choice]:
    """What the others went on to play is what they held. What they passed was never shown."""
    steps = [(u.event, u.view.game, n) for n, u in enumerate(hand) if u.event and u.view.game]
    events = tuple(event for event, _, _ in steps)
    for at, (event, moved, n) in enumerate(steps):
        if event.seat != seat or event.kind not in (Kind.PASSED, Kind.PLAYED):
            continue
        if event.kind is Kind.PASSED:
            shown = steps[0][1]
            hands = tuple(shown.hand if each == seat else () for each in SEATS)
        else:
            end = next(m for m in range(at, len(steps)) if events[m].kind is Kind.TOOK)
            shown, later = steps[end][1], [e for e in events[end:] if e.kind is Kind.PLAYED]
            hands = tuple(in_order(e.cards[0] for e in later if e.seat == each) for each in SEATS)
        before = hand[n - 1]
        is_own = before.view.foregone is None and not is_done_for(before.notice, seat)
        sight = Seen(before.view.rules, seat, steps[at - 1][1], events[:at])
        shown = replace(shown, moves=(), passed=moved.passed)
        yield PastChoice(sight, move_of(event.cards) if is_own else "", shown, hands)
