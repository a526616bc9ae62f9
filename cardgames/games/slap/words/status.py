"""How a slap table stands, in a line."""

from typing import NamedTuple

from cardgames.games.slap.rules.events import Event, Kind, SlapView
from cardgames.games.slap.rules.matches import FEWEST_SEATS, SLAPJACK
from cardgames.games.slap.table.referee import is_fair
from cardgames.games.slap.table.view import TableView
from cardgames.games.slap.words.pages import game_title, unusual_matches
from cardgames.games.slap.words.story import NO_GAME, drill_summary
from cardgames.table.scene import Status, Tone
from cardgames.text.grammar import count, listed
from cardgames.text.seats import games_won, subject, who_is_awaited


class Keys(NamedTuple):
    place: str
    snap: str


SHARED_KEYS = {1: Keys("a", "s"), 2: Keys("k", "l")}
"""Each seat's keys, when two share the keyboard."""


def title(view: TableView, address: str = "") -> str:
    deal = "" if view.deal is None else f"deal {view.deal}"
    variants = [
        unusual_matches(view.rules),
        f"first to {view.rules.first_to}" if view.rules.first_to else "",
    ]
    name = "Reaction drill" if view.drill else game_title(view.rules)
    return " · ".join(filter(None, [name, *variants, address, deal]))


def seat_state(view: TableView, seat: int) -> str:
    """What holds a seat back, or what it owes."""
    if (game := view.game) is None or game.winner:
        return ""
    if seat in game.out:
        return "out"
    owes = (
        f"owes {game.debt.owed}" if game.debt and game.debt.payer == seat and game.debt.owed else ""
    )
    barred = f"cannot {view.rules.verb}" if seat in game.barred else ""
    return ", ".join(filter(None, [owes, barred]))


def race_times(event: Event) -> dict[int, str]:
    """By seat, for everyone who was heard in a race. A false snap is no race."""
    raced = event.kind in (Kind.SNAPPED, Kind.TIED, Kind.TOO_LATE)
    return {claim.seat: f"{claim.ms:,} ms" for claim in event.claims if raced}


def debt_note(game: SlapView) -> str:
    return f"{game.debt.owed} more to pay" if game.debt and not game.debt_is_due else ""


def under_note(view: TableView) -> str:
    """The cards under the pile, which are not all burnt if they may be a leaver's."""
    if not (view.game and view.game.burnt):
        return ""
    someone_left = any(view.player(seat) is None for seat in view.game.out)
    return f"{view.game.burnt} {'under' if someone_left else 'burnt'}"


def piles_note(view: TableView, seat: int) -> str:
    if not (view.game and view.rules.first_to):
        return ""
    return f"{view.game.scores[seat - 1]} of {count(view.rules.first_to, 'pile')}"


def seat_note(view: TableView, seat: int) -> str:
    player, ping = view.player(seat), view.ping(seat)
    if player and not player.connected:
        return "away"
    head_start = view.head_start_ms if seat == 1 else 0
    if ping is None:
        return f"{head_start} ms head start" if head_start else ""
    return f"ping {ping}, start {head_start}" if head_start else f"ping {ping} ms"


def lag_warning(view: TableView) -> str:
    slow = [(view.ping(p.seat) or 0, p.name) for p in view.players]
    ping, name = max(slow, default=(0, ""))
    return "" if is_fair(ping) else f"{name}'s ping of {ping:,} ms is too high for a fair race."


def how_to_play(view: TableView, shared: bool) -> str:
    if view.drill:
        return "The cards place themselves. Press s the moment that you see a match."
    if not view.rules.has_races:
        place = "Take turns to place" if shared else "Space places"
        return f"{place} a card. A picture or an Ace makes the next player pay."
    if shared:
        return (
            f"Take turns to place a card. On a match, be first to press your {view.rules.verb} key!"
        )
    if view.rules.game == SLAPJACK:
        return "Space places a card. When a Jack is on top, press s to slap!"
    if not view.rules.doubles:
        return "Space places a card. On a sandwich (8, Q, 8), press s to snap!"
    if view.rules.sandwiches:
        return "Space places a card. On a pair, or a sandwich (8, Q, 8), press s to snap!"
    return "Space places a card. When the top two have the same rank, press s to snap!"


def what_to_snap(view: TableView) -> str:
    """Short enough to print on the felt."""
    rules = view.rules
    if not rules.has_races:
        return "Pay 1 for J, 2 for Q, 3 for K, 4 for A"
    if rules.game == SLAPJACK:
        return "Slap every Jack"
    if not rules.doubles:
        return "Snap a sandwich: 8 Q 8"
    return "Snap 8 8, or a sandwich: 8 Q 8" if rules.sandwiches else "Snap two of a kind: 8 8"


def scoreline(view: TableView, my_seat: int | None) -> str:
    if view.drill:
        return f"{len(view.drill.times)} of {view.drill.matches} matches"
    if view.rules.seats == FEWEST_SEATS:
        return games_won(view, my_seat)
    return f"Games won: {me.wins}" if (me := view.player(my_seat)) else ""


def waiting_for(view: TableView, my_seat: int | None) -> str:
    """Before the first game."""
    if awaited := who_is_awaited(view, my_seat):
        return awaited
    if away := [player.name for player in view.players if not player.connected]:
        return f"Waiting for {listed(away)} to come back"
    if view.rules.seats == FEWEST_SEATS:
        return "Waiting for a second player"
    return f"Waiting for {count(view.rules.seats - len(view.players), 'more player')}"


def waiting_note(view: TableView, my_seat: int | None) -> str:
    """After a game, what the next one waits for."""
    if view.game is None or view.in_play or view.drill:
        return ""
    if len(view.players) < FEWEST_SEATS:
        return "Waiting for a new player to take a seat"
    return who_is_awaited(view, my_seat)


def rematch_note(view: TableView, my_seat: int | None) -> str:
    """After a game: who has asked for another, and who is awaited."""
    if view.game is None or view.in_play or view.drill:
        return ""
    if len(view.players) < FEWEST_SEATS:
        return "Waiting for a new player to take a seat."
    people = [player for player in view.players if player.seat not in view.computers]
    ready, awaited = (
        ["you" if p.seat == my_seat else p.name for p in people if p.ready == is_ready]
        for is_ready in (True, False)
    )
    if not (ready and awaited):
        return ""
    return f"Ready for a rematch: {listed(ready)}. Waiting for {listed(awaited)}."


def headline(view: TableView, my_seat: int | None) -> Status:
    """Whose turn it is or who won."""
    game = view.game
    if game is None:
        return Status(waiting_for(view, my_seat))
    if view.drill and not view.paused:
        summary = drill_summary(view.drill, view.rules.verb)
        return Status(summary, Tone.WIN) if view.drill.is_over else Status("")
    if game.winner and not game.placed:
        return Status(NO_GAME, Tone.PLAIN)
    if game.winner:
        who = subject(view, game.winner, my_seat)
        tone = Tone.WIN if who.is_me or not view.still_has(my_seat) else Tone.LOSE
        return Status(f"{who.does('win')} the game!", tone)
    if view.paused:
        return Status(_why_paused(view, my_seat), Tone.ALERT)
    if game.turn is None:
        return Status("Shuffling…")
    return Status(_whose_turn(view, game, game.turn, my_seat), Tone.PLAIN)


def _why_paused(view: TableView, my_seat: int | None) -> str:
    names = ["you"] * (my_seat in view.paused_by)
    names += [p.name for p in view.players if p.seat in view.paused_by and p.seat != my_seat]
    if len(names) > 2:
        names[1:] = [f"{len(names) - 1} others"]
    paused = f"Paused by {listed(names)}" if names else "Paused"
    if view.anyone_may_resume:
        return f"{paused}: anyone may play on"
    if len(names) > 1:
        return f"{paused}, who must each play on"
    if my_seat in view.paused_by:
        return f"{paused}: you can play on"
    return f"{paused}, who can play on" if names else paused


def _whose_turn(view: TableView, game: SlapView, turn: int, my_seat: int | None) -> str:
    if game.debt and game.debt_is_due:
        return "No more to pay"
    debt = f": {debt_note(game)}" if game.debt else ""
    return f"{subject(view, turn, my_seat).owns} turn{debt}"
