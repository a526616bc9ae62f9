"""Blackjack, as the list of games has it, and its options."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from functools import partial
from typing import Any

from cardgames.engine.errors import BadValue
from cardgames.engine.money import CHIP, parse_chips
from cardgames.table.entry import GameEntry, Link, Planner, Poster, RecordKind, TableKind
from cardgames.table.options import DELAY, SEATS, TURN_SECONDS, Option, OptionGroup, seats_option

from .rules import house
from .rules.systems import HI_LO, SYSTEMS

_USUAL = {rule.name: rule.default for rule in fields(house.HouseRules)}


def _rule(name: str, label: str, help_: str, labels: Mapping[Any, str] = {}) -> Option[Any]:
    allowed = house.CHOICES.get(name, bool)
    return Option(name, _USUAL[name], allowed, help_, label, labels, setting=f"casino.{name}")


def _numbers(numbers: Iterable[int], unit: str = "") -> dict[int, str]:
    return {number: f"{number:,}{unit}" for number in numbers}


HOUSE = OptionGroup(
    "Casino house",
    house.HouseRules,
    (
        _rule("decks", "Decks", "Decks in the shoe."),
        _rule(
            "soft17",
            "Dealer on soft 17",
            "What the dealer does on a soft 17.",
            {"stand": "Stands", "hit": "Hits"},
        ),
        _rule("pays", "Blackjack pays", "What blackjack pays."),
        _rule(
            "double",
            "Double on",
            "The totals that may be doubled.",
            {"any": "Any two cards", "9-11": "9 to 11", "10-11": "10 or 11"},
        ),
        _rule("das", "Double after a split", "Double after a split."),
        _rule(
            "max_hands",
            "Split up to",
            "The most hands after splitting.",
            {hands: f"{hands} hands" for hands in house.CHOICES["max_hands"]},
        ),
        _rule("resplit_aces", "Resplit aces", "Split aces again."),
        _rule("surrender", "Late surrender", "Late surrender, where there is a hole card."),
        _rule(
            "hole_card",
            "Hole card",
            "A face-down card, at which the dealer peeks.",
            {True: "Yes, and the dealer peeks", False: "No (so no surrender)"},
        ),
        _rule(
            "penetration",
            "Shuffle after",
            "The percent dealt before a shuffle.",
            _numbers(range(0, 91, 5), "% of the shoe"),
        ),
        _rule("min_bet", "Minimum bet", "The table minimum.", _numbers((1, 5, 10, 25, 100))),
        _rule(
            "max_bet", "Maximum bet", "The table maximum.", _numbers((100, 500, 1000, 5000, 10_000))
        ),
    ),
    house.PRESETS,
)


def _chips(flag: str, typed: str) -> int:
    if (amount := parse_chips(typed)) > house.MOST_CHIPS * CHIP:
        raise BadValue(f"{flag} may be at most {house.MOST_CHIPS:,}.")
    return amount


BET: Option[int | None] = Option("bet", None, partial(_chips, "--bet"), "The bet, in whole chips.")
BANKROLL: Option[int | None] = Option(
    "bankroll", None, partial(_chips, "--bankroll"), "Starting chips.", practice=True
)
STICK: Option[int | None] = Option(
    "stick",
    None,
    range(house.STICK_POINTS[0], house.STICK_POINTS[-1] + 1),
    "The computer's stick point: 17 by default, or the deal's own.",
)

OTHERS = Option(
    "others",
    0,
    range(house.MOST_CASINO_SEATS),
    "Computer players who sit before you and play the chart.",
    "Other players",
    _numbers(range(house.MOST_CASINO_SEATS)) | {0: "None"},
)

SHOWDOWN_SEATS = seats_option(1, house.MOST_SHOWDOWN_SEATS)
CASINO_SEATS = Option(
    SEATS,
    0,
    range(1, house.MOST_CASINO_SEATS + 1),
    "The number of seats: by default, all that the decks allow.",
    "Seats",
    _numbers(range(1, house.MOST_CASINO_SEATS + 1)) | {0: "All"},
)
ALLOW_COACH = Option("coach", False, bool, "Allow the coach.", "Allow the coach?")

COACH = Option(
    "coach",
    "off",
    ("off", "request", "correct"),
    "The Blackjack coach, on request or correcting each move.",
    "Blackjack coach",
    {"off": "Off", "request": "When I press c", "correct": "Corrects each move"},
    setting="coach",
    full_screen=True,
)
YARDSTICK = Option(
    "yardstick",
    "basic",
    ("basic", "hi-lo", "own", "exact"),
    "What the coach measures you by.",
    "Coach's yardstick",
    {
        "basic": "Basic strategy",
        "hi-lo": "Hi-Lo with indices",
        "own": "Indices for these rules",
        "exact": "Exact play",
    },
    setting="yardstick",
    personal=True,
    inherited=True,
    full_screen=True,
)
COUNT = Option(
    "count",
    "off",
    ("off", "shown", "asked"),
    "The count at the Casino table.",
    "The count at the Casino",
    {"off": "Off", "shown": "Shown", "asked": "Asks me now and then"},
    setting="count",
    full_screen=True,
)
SYSTEM = Option(
    "system",
    HI_LO.name,
    tuple(SYSTEMS),
    "The counting system.",
    "Counting system",
    {name: system.title for name, system in SYSTEMS.items()},
    setting="system",
    personal=True,
    full_screen=True,
)


CLASSIC = TableKind(
    "classic",
    "Classic Blackjack",
    "b",
    "You against the computer, no bets",
    play=(COACH, YARDSTICK, COUNT, SYSTEM, DELAY),
    replay=(STICK,),
    usual=True,
)
CASINO = TableKind(
    "casino",
    "Casino Blackjack",
    "c",
    "Chips, splits and house rules",
    rules=(HOUSE,),
    play=(COACH, YARDSTICK, COUNT, SYSTEM, DELAY, BET, BANKROLL, OTHERS),
    serve=(CASINO_SEATS, TURN_SECONDS, DELAY, ALLOW_COACH, BANKROLL),
    replay=(BET, BANKROLL, OTHERS),
    form=(HOUSE, OTHERS),
    form_screen="coach.screens.base:HouseScreen",
    chosen_by_flags=True,
)
SHOWDOWN = TableKind(
    "showdown",
    "Showdown",
    "n",
    "Blackjack with no bets: the best hand wins",
    serve=(SHOWDOWN_SEATS, TURN_SECONDS, DELAY),
    replay=(SHOWDOWN_SEATS,),
    usual=True,
)

_PLAYERS = f"1-{house.MOST_CASINO_SEATS}"

ENTRIES = [
    GameEntry(
        package=__package__,
        name="blackjack",
        title="Blackjack",
        about="Get close to 21, but not over",
        game_class="game:Blackjack",
        screen="screen:BlackjackScreen",
        tables=(CLASSIC, CASINO, SHOWDOWN),
        records=(
            RecordKind("classic", "Classic"),
            RecordKind("casino", "Casino", for_chips=True, banked=True),
            RecordKind("showdown", "Showdown"),
            RecordKind("casino-online", "Casino", "online", for_chips=True),
        ),
        posters=(
            Poster("b", CLASSIC.offers + CASINO.offers, _PLAYERS, "Dealer: QD ## / You: AS KH"),
            Poster("n", CASINO.offers, _PLAYERS, "Dealer: 6S ## / Wren: KC 9D | You: 8H 8S"),
        ),
        settings=(COACH, YARDSTICK, COUNT, SYSTEM, HOUSE),
        commands={
            name: f"coach.commands.exact:{name}" for name in ("odds", "edge", "chart", "indices")
        }
        | {name: f"coach.commands.{name}:{name}" for name in ("simulate", "plan")},
        welcome_links=(Link("t", "Trainer", "coach.screens.trainer:TrainerMenu"),),
        statistics_links=(Link("a", "Accuracy", "coach.screens.chart:AccuracyScreen"),),
        planner=Planner("coach.casino:read_plan", "coach.screens.plan:PlanScreen"),
    )
]
