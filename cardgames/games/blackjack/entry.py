"""Blackjack, as the list of games has it."""

from cardgames.games.blackjack.options import (
    ALLOW_COACH,
    BANKROLL,
    BET,
    CASINO_SEATS,
    COACH,
    COUNT,
    HOUSE,
    OTHERS,
    SHOWDOWN_SEATS,
    STICK,
    SYSTEM,
    YARDSTICK,
)
from cardgames.table.common_options import DELAY, TURN_SECONDS
from cardgames.table.entry import GameEntry, Link, Planner, RecordKind, TableKind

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
    form_screen="screens.house:HouseScreen",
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

ENTRIES = [
    GameEntry(
        package=__package__,
        name="blackjack",
        title="Blackjack",
        key="b",
        about="Get close to 21, but not over",
        game_class="game:Blackjack",
        screen="screens.table:BlackjackScreen",
        tables=(CLASSIC, CASINO, SHOWDOWN),
        records=(
            RecordKind("classic", "Classic"),
            RecordKind("casino", "Casino", for_chips=True, banked=True),
            RecordKind("showdown", "Showdown"),
            RecordKind("casino-online", "Casino, online", for_chips=True),
        ),
        settings=(COACH, YARDSTICK, COUNT, SYSTEM, HOUSE),
        commands={name: f"commands.exact:{name}" for name in ("odds", "edge", "chart")}
        | {name: f"commands.{name}:{name}" for name in ("indices", "simulate", "plan")},
        welcome_links=(Link("t", "Trainer", "screens.trainer:TrainerMenu"),),
        statistics_links=(Link("a", "Accuracy", "screens.accuracy:AccuracyScreen"),),
        planner=Planner("coach.casino:read_plan", "screens.plan:PlanScreen"),
    )
]
