"""What the table works out for the player at a glance, with no help from the solver."""

from itertools import starmap

from cardgames.engine.cards import Card

from .rules import CELL, DRAW, HOME, Layout, Pile, builds_on, move_for

# A player who can still arrange the cards in more ways than this is not told to give up.
_MOST_ARRANGEMENTS = 150


def safe_move(layout: Layout) -> str | None:
    """A move home that cannot turn a game that can be won into one that cannot."""
    piles = [*layout.columns, *layout.cells]
    # Taking a card from the waste changes which of the others come up in threes.
    if layout.draw == 1 or len(layout.stock + layout.waste) == 1:
        piles.append(layout.waste)
    return _move_home([pile[-1] for pile in piles if pile and layout.is_safe(pile[-1])])


def _move_home(cards: list[Card]) -> str | None:
    return move_for(min(cards, key=lambda card: card.rank), HOME) if cards else None


def finishing_moves(layout: Layout) -> tuple[str, ...]:
    """The rest of the game, if no column hides a card and it takes only drawing and going home."""
    if any(layout.hidden):
        return ()
    moves: list[str] = []
    while not layout.is_won:
        for draws, drawn in enumerate(layout.through_the_stock()):
            tops = [pile[-1] for pile in (*drawn.columns, *drawn.cells, drawn.waste) if pile]
            if move := _move_home([*filter(drawn.is_next_home, tops)]):
                moves += [*[DRAW] * draws, move]
                layout = drawn.play(move)
                break
        else:
            return ()
    return tuple(moves)


def is_stuck(layout: Layout) -> bool:
    """Whether no series of moves shows a new card, plays from the waste or gets more cards home."""
    if layout.is_won or (layout.stock and not layout.stock_seen):
        return False
    drawable = [drawn.waste[-1:] for drawn in layout.through_the_stock() if drawn.waste]
    found, seen = [layout], {frozenset(layout.columns)}
    for now in found:
        is_progress = now.cards_home > layout.cards_home or now.hidden != layout.hidden
        if is_progress or any(map(now.places_for, drawable)) or len(found) > _MOST_ARRANGEMENTS:
            return False
        for after in starmap(now.moved, now.card_moves):
            # With no card gained, the columns tell what the cells and foundations hold.
            arrangement = frozenset(after.columns)
            if arrangement not in seen or after.cards_home > layout.cards_home:
                seen.add(arrangement)
                found.append(after)
    return True


def sensible_moves(layout: Layout, pile: Pile) -> tuple[str, ...]:
    """What one key on a pile may mean: a move to each place, and one empty column."""
    own = [(run, place) for run, place in layout.card_moves if run[0] in pile]
    if own and layout.is_safe(pile[-1]):
        return (move_for(pile[-1], HOME),)
    by_worth: dict[int, dict[object, str]] = {}
    for run, place in sorted(own, key=lambda move: -len(move[0])):
        if worth := _worth(layout, pile, run, place):
            onto = layout.columns[int(place) - 1] if place.isdigit() else place
            by_worth.setdefault(worth, {}).setdefault(onto, move_for(run[0], place))
    return tuple(by_worth[max(by_worth)].values()) if by_worth else ()


def _worth(layout: Layout, pile: Pile, run: Pile, place: str) -> int:
    """3 builds, 2 parks cards, 1 only shifts part of a run, and 0 changes nothing."""
    if place in (HOME, CELL):
        return 3 if place == HOME else 2
    is_empty = not layout.columns[int(place) - 1]
    if is_empty and run in layout.columns:
        return 0
    under = pile[-len(run) - 1] if pile in layout.columns and run != pile else None
    splits_a_run = under and under in layout.runs and builds_on(run[0], under)
    if under and splits_a_run and not layout.is_next_home(under):
        return 1
    return 2 if is_empty and layout.is_freecell else 3
