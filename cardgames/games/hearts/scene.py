"""A Hearts table as a scene."""

from cardgames.games.hearts.rules import (
    ALL_POINTS,
    PASSED_CARDS,
    QUEEN,
    SEATS,
    Event,
    Kind,
    View,
    height,
    move_of,
    points,
)
from cardgames.games.hearts.words import WAYS, HeartsReader, goal
from cardgames.table.scene import (
    Action,
    Figure,
    Lie,
    Mark,
    Moved,
    Pick,
    Place,
    Result,
    Scene,
    Sheet,
    Status,
    Tone,
    Unit,
)
from cardgames.text.grammar import count, named

_TRICKS = 13


def lay_out(scene: Scene, reader: HeartsReader, events: list[Event]) -> None:
    game = reader.game
    scene.places = [*_hands(reader), *_trick(reader), *_aside(game)]
    scene.actions = _actions(reader)
    scene.moved = [moved for event in events for moved in _moved(event)]
    scene.sheets = _sheets(reader)
    scene.figures = _figures(game)
    scene.goal = goal(game)
    scene.question = _question(reader) if game.moves else ""
    if reader.table.waiting and not any(game.held):
        scene.result = _result(reader)
        if reader.table.winners and ALL_POINTS in game.points:  # The win takes the result's place.
            scene.goal = scene.result.text
    elif game.is_passing and game.moves and reader.seat:
        to = reader.who(game.passing.receiver(reader.seat))
        scene.status = Status(f"Pass three cards to {to}", Tone.ALERT)
    elif game.trick.is_full:
        scene.status = _who_takes(reader)
        is_a_moment = QUEEN in game.trick.cards or ALL_POINTS in game.points
        scene.banner = scene.status if events and is_a_moment else None


def _hands(reader: HeartsReader) -> list[Place]:
    game = reader.game
    hands = reader.hands(game.hand, game.held)
    for hand, taken in zip(hands, game.points, strict=True):
        hand.figures = [Figure("This hand", str(taken), Unit.POINTS)] if taken else []
        if hand.seat == reader.seat and hand.count == _TRICKS:
            hand.marks = [Mark(card, "new") for card in game.received]
    return hands


def _trick(reader: HeartsReader) -> list[Place]:
    game = reader.game
    played, places = dict(game.trick.plays), []
    taker = game.trick.taker if game.trick.is_full else None
    for seat in SEATS:
        cards = (played[seat],) if seat in played else ()
        takes = seat == taker
        note = "led" if cards and seat == game.trick.leader else ""
        if takes:
            note = "take it" if reader.who(seat).is_me else "takes it"
        places.append(
            Place(f"trick {seat}", "", len(cards), cards, seat, note, takes, lies=Lie.IN_TRICK)
        )
    return places


def _aside(game: View) -> list[Place]:
    """Each seat's tricks, or while cards are being passed, those that it has put down."""
    counts = [_TRICKS - held for held in game.held] if game.is_passing else game.taken
    return [
        Place(f"aside {seat}", "", size, (), seat, lies=Lie.ASIDE)
        for seat, size in enumerate(counts, 1)
    ]


def _actions(reader: HeartsReader) -> list[Action]:
    game = reader.game
    if not game.is_passing:
        return [reader.action("Play", "", c.code, c.code in game.moves, card=c) for c in game.hand]
    if not game.moves:
        return []
    highest = move_of(sorted(game.hand, key=height)[-PASSED_CARDS:])
    return [reader.action("Pass", "enter", highest, True, pick=Pick(PASSED_CARDS, game.hand))]


def _moved(event: Event) -> list[Moved]:
    if event.kind is Kind.PLAYED:
        return [Moved(f"hand {event.seat}", f"trick {event.seat}")]
    return []


def _figures(game: View) -> list[Figure]:
    if game.is_passing:
        return [Figure("Passing", WAYS[game.passing], Unit.STATE)]
    return [
        Figure("Trick", f"{sum(game.taken) // len(SEATS) + 1} of {_TRICKS}", Unit.COUNT),
        Figure("Hearts", "broken" if game.is_broken else "unbroken", Unit.STATE),
    ]


def _who_takes(reader: HeartsReader) -> Status:
    trick = reader.game.trick
    who, cost = reader.who(trick.taker), points(trick.cards)
    if ALL_POINTS in reader.game.points and cost:
        return Status(f"{who.does('shoot')} the moon!", Tone.WIN if who.is_me else Tone.LOSE)
    if QUEEN in trick.cards:
        return Status(f"{who.does('take')} the Queen!", Tone.LOSE if who.is_me else Tone.ALERT)
    return Status(f"{who.does('take')} {count(cost, 'point') if cost else 'the trick'}", Tone.PLAIN)


def _sheets(reader: HeartsReader) -> list[Sheet]:
    game, names = reader.game, {seat: str(reader.who(seat)) for seat in SEATS}
    rows = [[f"Hand {number}", *map(str, row)] for number, row in enumerate(game.sheet, 1)]
    rows.append(["Total", *map(str, game.scores)])
    scores = Sheet("Scores", "s", ["", *names.values()], rows)
    if not (last := game.last_trick).cards:
        return [scores]
    seats, taker = [seat for seat, _ in last.plays], last.taker
    notes = [["took it" if seat == taker else "" for seat in seats]]
    return [scores, Sheet("Last trick", "l", [names[seat] for seat in seats], notes, last.cards)]


def _question(reader: HeartsReader) -> str:
    game = reader.game
    played = [f"{reader.who(seat)} played the {card}." for seat, card in game.trick.plays]
    broken = ["Hearts are broken."] if game.is_broken and not played else []
    return " ".join([*broken, *played, f"You have {named(game.hand)}."])


def _result(reader: HeartsReader) -> Result:
    game = reader.game
    row = game.sheet[-1]
    figures = [
        Figure(str(reader.who(seat)), _points_of(game, seat), Unit.POINTS, seat) for seat in SEATS
    ]
    best = tuple(seat for seat in SEATS if row[seat - 1] == min(row))
    if ALL_POINTS in game.points:
        who = reader.who(best[0])
        tone = Tone.WIN if who.is_me else Tone.ALERT
        return Result(f"{who.does('shoot')} the moon!", tone, best, figures)
    return Result(f"Hand {len(game.sheet)} is over", Tone.PLAIN, best, figures)


def _points_of(game: View, seat: int) -> str:
    in_all = f", {game.scores[seat - 1]} in all" if len(game.sheet) > 1 else ""
    return count(game.sheet[-1][seat - 1], "point") + in_all
