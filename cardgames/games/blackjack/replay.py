"""`cardgames replay`: one round, told from its cards and moves."""

from typing import Any

from cardgames.engine.cards import Card, codes
from cardgames.engine.errors import BadValue, IllegalMove
from cardgames.engine.money import as_number
from cardgames.games.blackjack import options
from cardgames.games.blackjack.rules.casino import Stake
from cardgames.games.blackjack.rules.classic import pick_stick_point
from cardgames.games.blackjack.rules.events import (
    Move,
    Outcome,
    RoundView,
    Step,
    Variant,
    parse_move,
)
from cardgames.games.blackjack.rules.house import DEFAULT_BET, HouseRules, decks_of
from cardgames.games.blackjack.rules.record import RoundRecord
from cardgames.games.blackjack.table import others
from cardgames.games.blackjack.words.story import Narrator
from cardgames.table.common_options import CARDS, SEED
from cardgames.table.contract import Replay
from cardgames.table.deals import Deals
from cardgames.table.options import Choices
from cardgames.text.grammar import count


def replay(table: str, choices: Choices, moves: list[str]) -> Replay:
    variant, cards = Variant(table), choices[CARDS]
    rules = choices[options.HOUSE] if variant is Variant.CASINO else None
    # The cards not named follow in a fixed shuffle, so a replay always tells the same story.
    deal = Deals(choices[SEED] or 0, cards).next(decks_of(rules))
    stick = choices[options.STICK] or (17 if cards else pick_stick_point(deal.chance))
    stakes = _others(choices[options.OTHERS], rules) if rules else []
    stakes += _stakes(variant, choices)
    record = RoundRecord(variant, stakes, codes(deal.cards), rules=rules, stick=stick)
    steps = _play(record, [parse_move(word) for word in moves])
    story = [
        Narrator(
            variant, view, others.NAMES if rules else {}, None if variant is Variant.SHOWDOWN else 1
        ).tell(event)
        for event, view in steps
    ]
    end = steps[-1][1]
    unnamed = len(deal.cards) - end.cards_left - len(cards)
    if cards and unnamed > 0:
        story.append(f"Note: {count(unnamed, 'card')} not named came from the shuffled rest.")
    return Replay(list(filter(None, story)), _summary(variant, end))


def _stakes(variant: Variant, choices: Choices) -> list[Stake]:
    if variant is not Variant.CASINO:
        seats = choices[options.SHOWDOWN_SEATS] if variant is Variant.SHOWDOWN else 1
        return [Stake(seat) for seat in range(1, seats + 1)]
    bet, bankroll = choices[options.BET], choices[options.BANKROLL]
    bet = DEFAULT_BET if bet is None else bet
    return [Stake(1, bet, others.MOST_BETS * bet if bankroll is None else bankroll)]


def _others(how_many: int, rules: HouseRules) -> list[Stake]:
    others.check_room(how_many, rules)
    bet = others.their_bet(rules)
    return [Stake(seat, bet, others.MOST_BETS * bet) for seat in others.seats_of(how_many)]


def _play(record: RoundRecord, moves: list[Move]) -> list[Step]:
    round_, steps = record.rebuild()
    for number, move in enumerate(moves, 1):
        seat = round_.view().seat_to_move
        if seat is None:
            raise BadValue(f"Too many moves: the round was over before move {number}, {move}.")
        try:
            steps += round_.play(seat, move)
        except IllegalMove as error:
            raise BadValue(f"Move {number}, {move}, is refused. {error}") from None
    if not round_.over:
        choices = ", ".join(round_.legal_moves())
        raise BadValue(f"Too few moves: move {len(moves) + 1} must be one of {choices}.")
    return steps


def _summary(variant: Variant, end: RoundView) -> dict[str, Any]:
    hands = [
        {
            "seat": hand.seat,
            "cards": _codes(hand.cards),
            "total": hand.total,
            "outcome": hand.outcome,
        }
        for hand in end.hands
    ]
    return _result(variant, end) | {
        "dealer_total": end.dealer.total,
        "dealer_cards": _codes(end.dealer.cards),
        "hands": hands,
    }


def _result(variant: Variant, end: RoundView) -> dict[str, Any]:
    if variant is Variant.SHOWDOWN:
        won = [hand for hand in (*end.hands, end.dealer) if hand.outcome is Outcome.WIN]
        return {"winners": [str(hand.seat or "dealer") for hand in won]}
    if variant is Variant.CASINO:
        return {"net": as_number(end.purses[-1].net)}
    outcome = end.hands[0].outcome
    return {"result": Outcome.LOSE if outcome is Outcome.BUST else outcome}


def _codes(cards: tuple[Card | None, ...]) -> list[str]:
    return [card.code for card in cards if card]
