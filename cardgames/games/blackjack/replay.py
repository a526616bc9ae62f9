"""A round told again: from its record, or by `cardgames replay` from its cards and moves."""

from dataclasses import fields
from functools import lru_cache

from msgspec.structs import replace

from cardgames.engine.cards import Card, codes
from cardgames.engine.errors import BadValue, IllegalMove
from cardgames.engine.money import as_number, chips
from cardgames.table.contract import Replay
from cardgames.table.deals import Deals
from cardgames.table.grammar import count
from cardgames.table.messages import Player, Update
from cardgames.table.options import CARDS, SEED, Choices

from . import entry
from .rules.casino import Stake
from .rules.events import Move, Outcome, RoundView, Step, Variant, parse_move
from .rules.house import DEFAULT_BET, HouseRules, decks_of
from .rules.record import RoundRecord
from .rules.round import pick_stick_point
from .story import Narrator
from .view import MOST_BETS, MY_SEAT, NAMES, BlackjackUpdate, Phase, TableView, check_room, seats_of


def retell(record: RoundRecord, players: tuple[Player, ...], seat: int) -> list[BlackjackUpdate]:
    updates = []
    for state, (event, view) in enumerate(record.rebuild()[1]):
        phase = Phase.WAITING if view.over else Phase.DECIDING if view.moves else Phase.DEALING
        chips = {purse.seat: purse.chips for purse in view.purses}
        seated = tuple(replace(player, chips=chips.get(player.seat, 0)) for player in players)
        table = TableView(
            state, phase, record.variant, record.rules, len(seated), seated, view, view.cards_left
        )
        if record.rules:
            table.first_seat = record.stakes[0].seat
        updates.append(Update(table, event))
    return updates


def replay_command(record: RoundRecord) -> str:
    """The command that tells this round again, with the rules that are not the defaults."""
    words = ["cardgames replay --table", record.variant]
    words += _rule_flags(record.rules) if record.rules else [f"--stick {record.stick}"]
    if record.rules:
        words.append(f"--bet {chips(record.stakes[-1].bet).replace(',', '')}")
        if len(record.stakes) > 1:
            words.append(f"--others {len(record.stakes) - 1}")
    words.append(f'--cards "{codes(record.cards_dealt())}"')
    if record.moves:
        words.append(f'--moves "{" ".join(move for _, move, _ in record.moves)}"')
    return " ".join(words)


@lru_cache(maxsize=16)
def _rule_flags(rules: HouseRules) -> tuple[str, ...]:
    flags = []
    for rule in fields(rules):
        value, flag = getattr(rules, rule.name), rule.name.replace("_", "-")
        if value != rule.default:
            switch = f"--{flag}" if value else f"--no-{flag}"
            flags.append(switch if isinstance(value, bool) else f"--{flag} {value}")
    return tuple(flags)


def replay(table: str, choices: Choices, moves: list[str]) -> Replay:
    variant, cards = Variant(table), choices[CARDS]
    rules = choices[entry.HOUSE] if variant is Variant.CASINO else None
    # The cards not named follow in a fixed shuffle, so a replay always tells the same story.
    deal = Deals(choices[SEED] or 0, cards).next(decks_of(rules))
    stick = choices[entry.STICK] or (17 if cards else pick_stick_point(deal.chance))
    seats = choices[entry.SHOWDOWN_SEATS] if variant is Variant.SHOWDOWN else 1
    stakes = _stakes(rules, choices) if rules else [Stake(seat + 1) for seat in range(seats)]
    record = RoundRecord(variant, stakes, codes(deal.cards), rules=rules, stick=stick)
    steps = _play(record, [parse_move(word) for word in moves])
    names, my_seat = NAMES if rules else {}, None if variant is Variant.SHOWDOWN else MY_SEAT
    story = [Narrator(variant, view, names, my_seat).tell(event) for event, view in steps]
    end = steps[-1][1]
    unnamed = len(deal.cards) - end.cards_left - len(cards)
    if cards and unnamed > 0:
        story.append(f"Note: {count(unnamed, 'card')} not named came from the shuffled rest.")
    return Replay(list(filter(None, story)), _summary(variant, end))


def _stakes(rules: HouseRules, choices: Choices) -> list[Stake]:
    check_room(choices[entry.OTHERS], rules)
    theirs, bet, bankroll = (
        rules.bet_nearest(DEFAULT_BET),
        choices[entry.BET],
        choices[entry.BANKROLL],
    )
    bet = DEFAULT_BET if bet is None else bet
    others = [Stake(seat, theirs, MOST_BETS * theirs) for seat in seats_of(choices[entry.OTHERS])]
    return [*others, Stake(MY_SEAT, bet, MOST_BETS * bet if bankroll is None else bankroll)]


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


def _summary(variant: Variant, end: RoundView) -> dict[str, object]:
    hands = [
        {"seat": h.seat, "cards": _codes(h.cards), "total": h.total, "outcome": h.outcome}
        for h in end.hands
    ]
    return _result(variant, end) | {
        "dealer_total": end.dealer.total,
        "dealer_cards": _codes(end.dealer.cards),
        "hands": hands,
    }


def _result(variant: Variant, end: RoundView) -> dict[str, object]:
    if variant is Variant.SHOWDOWN:
        won = [hand for hand in (*end.hands, end.dealer) if hand.outcome is Outcome.WIN]
        return {"winners": [str(hand.seat or "dealer") for hand in won]}
    if variant is Variant.CASINO:
        return {"net": as_number(end.purses[-1].net)}
    outcome = end.hands[0].outcome
    return {"result": Outcome.LOSE if outcome is Outcome.BUST else outcome}


def _codes(cards: tuple[Card | None, ...]) -> list[str]:
    return [card.code for card in cards if card]
