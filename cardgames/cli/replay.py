"""`cardgames replay`: one round, told without a screen."""

import json
from typing import Any

import click

from cardgames.cli.options import Whole, cards_option, json_option, seed_option, table_option
from cardgames.engine.blackjack.casino import Stake
from cardgames.engine.blackjack.classic import STICK_POINTS, pick_stick_point
from cardgames.engine.blackjack.events import Move, Outcome, RoundView, Step, Variant, parse_move
from cardgames.engine.blackjack.record import RoundRecord
from cardgames.engine.blackjack.showdown import MOST_SEATS
from cardgames.engine.cards import Card, codes, words
from cardgames.engine.errors import BadValue, IllegalMove
from cardgames.tables.deals import Deals
from cardgames.text.blackjack import Narrator
from cardgames.text.grammar import count


@click.command()
@table_option("classic", "showdown")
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
def replay(
    table: str,
    seats: int,
    cards: tuple[Card, ...],
    moves: str,
    stick: int | None,
    seed: int | None,
    as_json: bool,
) -> None:
    """Tell a round of Blackjack from its cards and moves."""
    if not cards and seed is None:
        raise BadValue("Name the cards with --cards, or a deal number with --seed.")
    variant = Variant(table)
    # The cards not named follow in a fixed shuffle, so a replay always tells the same story.
    deal = Deals(seed or 0, cards).next()
    stick = stick or (17 if cards else pick_stick_point(deal.chance))
    stakes = [Stake(seat) for seat in range(1, seats + 1 if variant is Variant.SHOWDOWN else 2)]
    record = RoundRecord(variant, stakes, codes(deal.cards), stick=stick)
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
    outcome = end.hands[0].outcome
    return {"result": Outcome.LOSE if outcome is Outcome.BUST else outcome}


def _codes(cards: tuple[Card | None, ...]) -> list[str]:
    return [card.code for card in cards if card]
