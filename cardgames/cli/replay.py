"""`cardgames replay`: one round, told without a screen."""

import json
from typing import Any

import click

from cardgames.cli.house import HouseFlags, bankroll_option, bet_option, table_options
from cardgames.cli.options import Whole, cards_option, json_option, seed_option
from cardgames.engine.blackjack.casino import Stake
from cardgames.engine.blackjack.classic import STICK_POINTS, pick_stick_point
from cardgames.engine.blackjack.events import Move, Outcome, RoundView, Step, Variant, parse_move
from cardgames.engine.blackjack.house import DEFAULT_BET, HouseRules, decks_of
from cardgames.engine.blackjack.record import RoundRecord
from cardgames.engine.blackjack.showdown import MOST_SEATS
from cardgames.engine.cards import Card, codes, words
from cardgames.engine.errors import BadValue, IllegalMove
from cardgames.engine.money import as_number
from cardgames.tables.deals import Deals
from cardgames.text.blackjack import Narrator
from cardgames.text.grammar import count


@click.command()
@click.option("--seats", type=Whole(1, MOST_SEATS), default=2, help="The seats at Showdown.")
@cards_option
@click.option("--moves", default="", metavar='"hit stand"', help="Every move, in order.")
@click.option(
    "--stick",
    type=Whole(STICK_POINTS[0], STICK_POINTS[-1]),
    metavar="N",
    help="The computer's stick point at the Classic table.  [default: 17, or the deal's own]",
)
@seed_option
@json_option
@table_options(*Variant)
@bet_option
@bankroll_option
def replay(
    table: str,
    house: HouseFlags,
    cards: tuple[Card, ...],
    moves: str,
    seed: int | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Tell a round of Blackjack from its cards and moves."""
    if not cards and seed is None:
        raise BadValue("Name the cards with --cards, or a deal number with --seed.")
    variant = Variant(table)
    rules = house.over(HouseRules()) if variant is Variant.CASINO else None
    # The cards not named follow in a fixed shuffle, so a replay always tells the same story.
    deal = Deals(seed or 0, cards).next(decks_of(rules))
    stick = flags["stick"] or (17 if cards else pick_stick_point(deal.chance))
    record = RoundRecord(
        variant, _stakes(variant, flags), codes(deal.cards), rules=rules, stick=stick
    )
    steps = _play(record, [parse_move(word) for word in words(moves)])
    story = [
        Narrator(variant, view, {}, None if variant is Variant.SHOWDOWN else 1).tell(event)
        for event, view in steps
    ]
    end = steps[-1][1]
    unnamed = len(deal.cards) - end.cards_left - len(cards)
    if cards and unnamed > 0:
        story.append(f"Note: {count(unnamed, 'card')} not named came from the shuffled rest.")
    story = [sentence for sentence in story if sentence]
    click.echo(
        json.dumps(_summary(variant, end) | {"story": story}) if as_json else "\n".join(story)
    )


def _stakes(variant: Variant, flags: dict[str, Any]) -> list[Stake]:
    if variant is not Variant.CASINO:
        seats = flags["seats"] if variant is Variant.SHOWDOWN else 1
        return [Stake(seat) for seat in range(1, seats + 1)]
    bet = DEFAULT_BET if flags["bet"] is None else flags["bet"]
    plenty = 9 * bet  # Four doubled hands, and insurance.
    return [Stake(1, bet, plenty if flags["bankroll"] is None else flags["bankroll"])]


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
        return {"net": as_number(end.purses[0].net)}
    outcome = end.hands[0].outcome
    return {"result": Outcome.LOSE if outcome is Outcome.BUST else outcome}


def _codes(cards: tuple[Card | None, ...]) -> list[str]:
    return [card.code for card in cards if card]
