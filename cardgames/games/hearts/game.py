"""Hearts at a table: its words and its scene."""

from random import Random
from typing import cast

from cardgames.engine.cards import Card
from cardgames.table.grammar import count, listed, named, tensed
from cardgames.table.scene import (
    Action,
    Figure,
    Lie,
    Mark,
    Moved,
    Page,
    Pick,
    Place,
    Result,
    Scene,
    Sheet,
    Status,
    Tone,
    Unit,
)
from cardgames.table.turns.game import TurnGame
from cardgames.table.turns.position import Cost, Position, chance_for
from cardgames.table.turns.scene import Reader, rank_seats

from . import computer, review, rules
from .card_sense import Sight
from .entry import ENTRIES
from .reasons import reason
from .rules import (
    ALL_POINTS,
    FIRST_LEAD,
    PASSED_CARDS,
    QUEEN,
    SEATS,
    Event,
    Kind,
    Passing,
    Rules,
    View,
    height,
    move_of,
    points,
)

HeartsReader = Reader[Rules, View]

WAYS = {Passing.LEFT: "to the left", Passing.RIGHT: "to the right", Passing.ACROSS: "across"}
_AIM = "Take few points: a heart is 1, the Queen of Spades 13."


def sentence(event: Event, reader: HeartsReader) -> str:
    game, who = reader.game, reader.who(event.seat or 1)
    match event.kind:
        case Kind.DEALT:
            way = f"Three are passed {WAYS[game.passing]}" if game.is_passing else "None are passed"
            return f"The cards are dealt. {way}."
        case Kind.PASSED:
            return f"You {tensed('pass')} {named(event.cards)}." if event.cards else ""
        case Kind.RECEIVED:
            giver = reader.who(game.passing.giver(event.seat or 1))
            passes = tensed("pass", "passes")
            return f"{giver} {passes} you {named(event.cards)}." if event.cards else ""
        case Kind.PLAYED:
            return _played(event.cards[0], reader, event.seat or 1)
        case Kind.TOOK:
            prizes = [f"the {c}" for c in event.cards if c is QUEEN or reader.rules.bonus((c,))]
            worth = event.points + reader.rules.bonus(event.cards)
            cost = f": {count(worth, 'point')}{'!' if prizes else '.'}" if worth else "."
            return f"{who.does('take')} {listed(['the trick', *prizes])}{cost}"
        case Kind.MOON:
            others_get = f"Everyone else {tensed('get', 'gets')} {ALL_POINTS} points."
            scored = (
                others_get if reader.rules.moon == "add" else f"A moon is -{ALL_POINTS} points."
            )
            return f"{who.does('shoot')} the moon! {scored}"
        case Kind.SCORED:
            names = ["you" if (each := reader.who(seat)).is_me else each for seat in SEATS]
            scores = [f"{n} to {name}" for n, name in zip(game.sheet[-1], names, strict=True)]
            return f"Points: {', '.join(scores)}."
        case Kind.WON:
            first, *others = map(reader.who, reader.table.winners)
            win = f"{listed([str(each) for each in (first, *others)])} {tensed('share')} the win"
            won = win if others else f"{first.does('win')} the game"
            return f"{won}, with {count(event.points, 'point')}!"
    return ""


def _played(card: Card, reader: HeartsReader, seat: int) -> str:
    game = reader.game
    verb = "lead" if len(game.trick.cards) == 1 else "play"
    in_trick = 0 if game.trick.is_full else points(game.trick.cards)
    before = sum(game.points) + in_trick - points([card])
    before %= ALL_POINTS if reader.rules.queen_breaks else points([QUEEN])  # She does not count.
    breaks = " Hearts are broken." if reader.rules.breaks_hearts(card) and not before else ""
    return f"{reader.who(seat).does(verb)} the {card}.{breaks}"


def goal(game: View, rules: Rules) -> str:
    """What a beginner needs to know now, in one line."""
    aim = "A heart is 1, the Queen 13, the Jack of Diamonds -10." if rules.jack else _AIM
    if not game.moves:
        return aim if game.hand else ""
    if game.is_passing:
        return "Pick three cards to be rid of. High cards take tricks, and so points."
    if not game.trick.cards:
        if FIRST_LEAD in game.hand:
            return "The 2 of Clubs always leads first."
        return f"Lead {'any card' if len(game.moves) == len(game.hand) else 'no heart yet'}. {aim}"
    led = game.trick.cards[0].suit
    if any(card.suit is led for card in game.hand):
        return f"Follow suit. The highest {led.name.title()[:-1]} takes the trick and its points."
    return f"You have no {led.name.title()}, so you cannot take this trick. Shed a risky card."


def page(rules: Rules) -> Page:
    if rules.passing == "rotate":
        passing = "Hand after hand they go left, right, across, and then not at all."
    else:
        passing = f"They go {WAYS.get(Passing(rules.passing), 'nowhere')}."
    passes = [f"First, everyone passes three cards at the same time. {passing}"]
    end = f"after the hand in which someone reaches {count(rules.first_to, 'point')}"
    jack = "Whoever takes the Jack of Diamonds scores -10. A moon does not need it."
    queen = " or the Queen" if rules.queen_breaks else ""
    own, others = (0, ALL_POINTS) if rules.moon == "add" else (-ALL_POINTS, 0)
    return Page(
        "Hearts",
        {
            "The aim": [
                "Take as few points as you can. Each heart is 1, and the Queen of Spades is 13.",
                *([jack] if rules.jack else []),
                f"The game ends {end if rules.first_to > 1 else 'after one hand'}. "
                "The lowest score wins, and equals share the win.",
            ],
            "How to play": [
                "Four players get 13 cards each. Only you see yours. Aces are high.",
                *([] if rules.passing == Passing.NONE else passes),
                "Each in turn plays a card, and those four are a trick. The 2 of Clubs is first.",
                "Play the suit that was led if you can. If you cannot, play any card.",
                "The highest card of the suit led takes the trick, and leads to the next.",
            ],
            "Hearts and the Queen": [
                "Neither may go on the first trick, unless you hold nothing else.",
                f"No heart may be led until a heart{queen} has been played, which breaks "
                "hearts, unless you hold only hearts.",
                f"Take all {ALL_POINTS} points to shoot the moon: you score {own}, "
                f"and the others {others} each.",
            ],
        },
    )


_TRICKS = 13


def lay_out(scene: Scene, reader: HeartsReader, events: list[Event]) -> None:
    game = reader.game
    scene.places = [*_hands(reader), *_trick(reader), *_aside(game)]
    scene.actions = _actions(reader)
    scene.moved = [moved for event in events for moved in _moved(event)]
    scene.sheets = _sheets(reader)
    scene.figures = _figures(game)
    scene.goal = goal(game, reader.rules)
    rank_seats(scene, game.scores)
    for seat in scene.seats if reader.table.advice else ():  # A review has the scores of its time.
        seat.score = count(game.scores[seat.seat - 1], "point")
    if reader.table.foregone is not None:
        scene.goal, scene.advice = "", _why_foregone(reader, reader.table.foregone)
    scene.question = _question(reader) if game.moves or reader.table.advice else ""
    if reader.table.waiting and not any(game.held) and not reader.table.advice:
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


def _why_foregone(reader: HeartsReader, taker: int) -> str:
    if taker:
        return f"{reader.who(taker).does('take')} the rest, however anyone plays."
    return "No points are left, so the rest plays itself." if max(reader.game.held) > 1 else ""


def _hands(reader: HeartsReader) -> list[Place]:
    game = reader.game
    hands = reader.hands(game.hand, game.held)
    # Once a hand is scored, a moon's points are the others'.
    is_scored = reader.table.waiting and not (any(game.held) or reader.table.advice)
    jack = reader.rules.bonus((rules.JACK,))
    so_far = [game.points[seat - 1] + jack * (seat == game.jack_taker) for seat in SEATS]
    for hand, taken in zip(hands, game.sheet[-1] if is_scored else so_far, strict=True):
        hand.figures = [Figure("This hand", str(taken), Unit.POINTS)] if taken else []
        if hand.seat == reader.seat and hand.count == _TRICKS:
            hand.marks = [Mark(card, "new") for card in game.received]
            hand.marks += [Mark(card, "pass") for card in game.passed if card in game.hand]
    return hands


def _trick(reader: HeartsReader) -> list[Place]:
    game = reader.game
    played, places = dict(game.trick.plays), []
    taker = game.trick.taker if game.trick.cards else None
    for seat in SEATS:
        cards = (played[seat],) if seat in played else ()
        takes = seat == taker
        note = "led" if cards and seat == game.trick.leader else ""
        if takes:
            note = "taken" if game.trick.is_full else "winning"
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
    cost += reader.rules.bonus(trick.cards)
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
    hands = enumerate(reader.table.advice.hands if reader.table.advice else (), 1)
    held = [f"{reader.who(seat).does('hold')} {named(hand)}." for seat, hand in hands if hand]
    own = [f"You have {named(game.hand)}."] if game.moves else []
    return " ".join([*broken, *played, *held, *own])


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


class Hearts(TurnGame[Rules, View, Event]):
    entry = ENTRIES[0]
    types = Rules, View, Event
    target_words = "ends at"  # It is no race: the lowest score wins.
    start = staticmethod(rules.start)
    choose = staticmethod(computer.choose)
    page = staticmethod(page)
    sentence = staticmethod(sentence)
    lay_out = staticmethod(lay_out)
    looking_back = staticmethod(review.looking_back)
    choices_seen = staticmethod(review.choices_seen)

    def costs(self, seen: Sight, chance: Random) -> list[Cost]:
        from .search import costs  # It loads NumPy, which is slow.

        return costs(seen, chance)

    def reason(self, move: str, *sights: Sight) -> str:
        from .search import search

        moon, *before = (search(each, chance_for(each))[1] for each in sights)
        return reason(sights[0], tuple(map(Card.parse, move.split("+"))), moon, any(before))

    def foregone(self, position: Position[View, Event]) -> int | None:
        return cast(rules.Position, position).foregone

    def pause_after(self, event: Event) -> float:
        if event.kind is Kind.TOOK:
            return 3 if QUEEN in event.cards else 1.5
        return 3 if event.kind is Kind.MOON else 0
