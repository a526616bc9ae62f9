"""The coach's advice, and counting systems, in a beginner's words."""

from cardgames.engine.money import chips
from cardgames.table.grammar import count, listed
from cardgames.table.scene import Page

from ..pages import in_a_line
from ..rules.events import Move, Variant
from ..rules.systems import SYSTEMS, System
from ..story import move_name
from .advice import ACE, TEN, VALUES, Advice, CasinoRules, Spot, Yardstick, letter, total_of
from .sitting import Graded, Review
from .strategy import Chart

ORDER_OF_MOVES = "Consider surrender first, then a split, then the rest."
_PLURALS = {TEN: ["tens", "pictures"], ACE: ["aces"]}
_GUIDES = {
    Yardstick.BASIC: "The chart says",
    Yardstick.HI_LO: "Hi-Lo says",
    Yardstick.OWN: "The count says",
    Yardstick.EXACT: "Best",
}
_LEGEND = {
    "H": "hit",
    "S": "stand",
    "P": "split",
    "Dh": "double, or else hit",
    "Ds": "double, or else stand",
    "Rh": "surrender, or else hit",
    "Rs": "surrender, or stand",
    "Rp": "surrender, or split",
}
SPLIT_NOTE = (
    "The split value is exact for hands that are played without regard to each other's cards, "
    "and resplit always or never. Watching those cards would add about 0.0004 "
    "of a bet to a split with one deck, and 0.00002 with six."
)


def count_name(system: System) -> str:
    """What it bets and plays by."""
    return "true count" if system.has_true_count else "running count"


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def tell_tags(system: System) -> str:
    """As in "2 to 6 count +1; 7 to 9 count 0; tens, pictures and aces count -1."."""
    groups = {tag: [value for value in VALUES if system.tag(value) == tag] for tag in system.tags}
    return "; ".join(f"{_cards(these)} count {signed(tag)}" for tag, these in groups.items()) + "."


def _cards(values: list[int]) -> str:
    if len(values) > 2 and values[-1] < TEN and values[-1] - values[0] == len(values) - 1:
        return f"{values[0]} to {values[-1]}"
    return listed([name for value in values for name in _PLURALS.get(value, [str(value)])])


def tell_start(system: System, decks: int) -> str:
    start = signed(system.start(decks))
    return f"With {count(decks, 'deck')}, start from {start} after each shuffle."


def counting_page(system: System, decks: int) -> Page:
    return Page(
        system.title,
        {
            "Counting": [
                tell_tags(system),
                "The running count is their sum. A face-down card counts once it is shown.",
                tell_start(system, decks),
                "The true count is the running count for each deck unseen, rounded down: "
                "-0.5 is -1."
                if system.has_true_count
                else "Bet and play by the running count as it is: there is nothing to divide.",
            ],
            "Indices": [
                f"An index is a {count_name(system)}. It applies at exactly its number, and above.",
                ORDER_OF_MOVES,
                "Insure from the index for insurance, whatever your hand.",
            ],
        },
    )


def name_table(table: CasinoRules, system: System | None = None) -> str:
    return in_a_line(table, system) if table else "The Classic table: 1 deck, no bets"


def legend_of(chart: Chart) -> dict[str, str]:
    used = {action for row in chart.values() for action in row.values()}
    return {code: meaning for code, meaning in _LEGEND.items() if code in used}


def name_at(spot: Spot, move: Move) -> str:
    return move_name(Variant.CASINO if spot.table else Variant.CLASSIC, move)


def describe_spot(spot: Spot) -> str:
    """As in "hard 16 against a 10"."""
    total, soft = total_of(spot.hand)
    against = {ACE: "an ace", 8: "an 8"}.get(spot.upcard, f"a {spot.upcard}")
    if spot.row == "insurance":
        return "insurance"
    if Move.SPLIT in spot.moves:
        pair = "aces" if spot.hand[0] == ACE else f"{spot.hand[0]}s"
        return f"a pair of {pair} against {against}"
    return f"{'soft' if soft else 'hard'} {total} against {against}"


def tell_advice(spot: Spot, advice: Advice, played: Move | None = None) -> list[str]:
    """Each move's value, best first. Then the advice, against `played` or the next best."""
    odds = advice.odds
    ranked = sorted(odds.values, key=lambda move: -odds.values[move])
    table = "  ".join(f"{name_at(spot, move).title()} {odds.values[move]:+.3f}" for move in ranked)
    verdict = _verdict(spot, advice, [played, *ranked] if played else ranked)
    return [table, " ".join([verdict, *_asides(spot, advice)])]


def _verdict(spot: Spot, advice: Advice, rivals: list[Move]) -> str:
    def on_average(move: Move) -> str:
        value = advice.odds.values[move] * 100
        return f"{'win' if value > 0 else 'lose'} {abs(value):.1f}"

    guide = "Best" if advice.odds.best is advice.move else _GUIDES[advice.yardstick]
    verdict, unit = f"{guide}: {name_at(spot, advice.move)}.", "for every 100 chips bet"
    if Move.DECLINE in spot.moves:
        insuring = Move.INSURE in spot.moves and f" Insured, you {on_average(Move.INSURE)} {unit}."
        return verdict + (insuring or "")
    unit = unit if spot.table else "in every 100 rounds, net"
    verdict += f" On average you {on_average(advice.move)} {unit}"
    if rival := next((move for move in rivals if move is not advice.move), None):
        verdict += f"; {name_at(spot, rival)} and you {on_average(rival)}"
    return f"{verdict}."


def _asides(spot: Spot, advice: Advice) -> list[str]:
    odds, asides = advice.odds, []
    if Move.DECLINE in spot.moves:
        asides.append(f"The dealer has blackjack {odds.dealer_natural:.0%} of the time.")
    elif Move.HIT in spot.moves:
        risk = f"busts you {odds.bust:.0%} of the time" if odds.bust else "cannot bust you"
        asides.append(f"One more card {risk}.")
    if advice.count is not None:
        asides.append(f"The {count_name(SYSTEMS[spot.system])} is {advice.count:+}.")
    if odds.values[odds.best] > odds.values[advice.move] + 1e-9:
        asides.append(f"These very cards favour {name_at(spot, odds.best)}, which is no mistake.")
    if odds.runs_out >= 0.0005:
        asides.append(f"Approximate: the shoe may run out first (up to {odds.runs_out:.1%}).")
    return asides


def tell_correction(graded: Graded) -> str:
    spot, played = graded.decision.spot, graded.decision.move
    if not graded.loss:
        return f"Coach: right to {name_at(spot, played)}."
    unit = "chips" if spot.table else "of a win"
    return (
        f"Coach: for {describe_spot(spot)}, {name_at(spot, graded.advice.move)}. "
        f"To {name_at(spot, played)} costs {tell_cost(graded.loss)} {unit} on average."
    )


def tell_cost(loss: float) -> str:
    return chips(round(loss)) if loss >= 0.5 else "under 0.01"


def mistake_line(graded: Graded) -> str:
    """It keeps the answer back."""
    spot = graded.decision.spot
    chosen = name_at(spot, graded.decision.move)
    return f"{tell_cost(graded.loss):>10}  You chose to {chosen}: {describe_spot(spot)}"


def _in_a_column(amount: int) -> str:
    whole, point, part = chips(amount, signed=True).partition(".")
    return f"{whole:>7}{point + part:<3}"


def unseen_cards(spot: Spot) -> str:
    counts = zip(VALUES, spot.unseen, strict=True)
    return "Unseen: " + ", ".join(f"{letter(value)}x{n}" for value, n in counts)


def review_lines(review: Review) -> list[str]:
    parts = {"The house edge": review.house_edge, "Mistakes": review.mistakes, "Luck": review.luck}
    lines = [f"{_in_a_column(part)}  {name}" for name, part in parts.items()]
    return [*lines, f"{_in_a_column(review.result)}  Result"]


def tell_edge(edge: float) -> str:
    whose = "House" if edge < 0 else "Player's"
    return f"{whose} edge: {abs(edge):.3%} of each bet, with best play off the top of the shoe."
