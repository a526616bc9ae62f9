"""Hearts in words."""

from cardgames.engine.cards import Card
from cardgames.games.hearts.rules import (
    ALL_POINTS,
    FIRST_LEAD,
    QUEEN,
    SEATS,
    Event,
    Kind,
    Passing,
    Rules,
    View,
    points,
)
from cardgames.table.page import Page
from cardgames.text.grammar import count, listed, named, tensed
from cardgames.turns.scene import Reader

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
            queen = " and the Queen of Spades" if QUEEN in event.cards else ""
            cost = f": {count(event.points, 'point')}" if event.points else ""
            return f"{who.does('take')} the trick{queen}{cost}{'!' if queen else '.'}"
        case Kind.MOON:
            others_get = f"Everyone else {tensed('get', 'gets')} {ALL_POINTS} points."
            return f"{who.does('shoot')} the moon! {others_get}"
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
    in_trick = points(game.trick.cards)
    before = sum(game.points) + (0 if game.trick.is_full else in_trick) - points([card])
    breaks = " Hearts are broken." if points([card]) and not before else ""
    return f"{reader.who(seat).does(verb)} the {card}.{breaks}"


def goal(game: View) -> str:
    """What a beginner needs to know now, in one line."""
    if not game.moves:
        return _AIM if game.hand else ""
    if game.is_passing:
        return "Pick three cards to be rid of. High cards take tricks, and so points."
    if not game.trick.cards:
        if FIRST_LEAD in game.hand:
            return "The 2 of Clubs always leads first."
        return f"Lead {'any card' if len(game.moves) == len(game.hand) else 'no heart yet'}. {_AIM}"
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
    return Page(
        "Hearts",
        {
            "The aim": [
                "Take as few points as you can. Each heart is 1, and the Queen of Spades is 13.",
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
                "No heart may be led until a heart or the Queen has been played, which breaks "
                "hearts, unless you hold only hearts.",
                f"Take all {ALL_POINTS} points to shoot the moon: you score 0, "
                f"and the others {ALL_POINTS} each.",
            ],
        },
    )
