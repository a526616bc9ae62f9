"""The slap games in words: their rules pages, their story, and how a table stands."""

from statistics import median

from cardgames.table.clock import GUESS_MS
from cardgames.table.grammar import Subject, count, listed
from cardgames.table.messages import NoticeKind
from cardgames.table.scene import Page, Status, Tone
from cardgames.table.words import games_won, subject, tell_notice, who_is_awaited

from .matches import FEWEST_SEATS, RATSCREW, SLAPJACK, SlapRules
from .race import is_fair
from .rules import Claim, Event, Kind, SlapView
from .view import BARRED, DrillView, SlapUpdate, TableView

_NO_GAME = "No card was placed, so nobody wins."
_DEBT = Subject("The debt")
_DEBTS = [
    "A Jack, Queen, King or Ace makes the next player owe 1, 2, 3 or 4 cards.",
    "They pay one card at a time. If one is a picture or an Ace, the next player owes instead.",
    "When the debt is paid, or the payer has no more, whoever made it takes the pile.",
]


def game_title(rules: SlapRules) -> str:
    return rules.game.title() if rules.has_races else "Beggar-My-Neighbour"


def unusual_matches(rules: SlapRules) -> str:
    """How they differ from the game's usual ones, where its title does not say."""
    if rules.game != RATSCREW:
        return "sandwiches" if rules.sandwiches else ""
    if rules.doubles == rules.sandwiches:
        return ""
    return "doubles only" if rules.doubles else "sandwiches only"


# The rules page.


def rules_page(rules: SlapRules, drill: bool = False) -> Page:
    if drill:
        aim = "The cards place themselves. There are twenty matches, and nobody to race."
        how = [aim, *_matches(rules), f"False {rules.verb}s are counted."]
        return Page("Reaction drill", {"How to play": how})
    share = (
        "Each player gets 26 cards" if rules.seats == FEWEST_SEATS else "All the cards are dealt"
    )
    sections = {"How to play": [f"{share}. Take turns to place one on the pile.", *_racing(rules)]}
    if rules.game == RATSCREW:
        first = ["A match comes first, even on the last card of a debt."] if rules.has_races else []
        sections["Debts"] = _DEBTS + first
    if rules.has_races:
        sections["Careful"] = [
            *_false_snaps(rules),
            "Being just too late costs nothing. In a dead heat the pile stays.",
            "A pause waits until any race is over.",
        ]
    return Page(game_title(rules), sections | {"Who wins": _winning(rules)})


def _matches(rules: SlapRules) -> list[str]:
    if rules.game == SLAPJACK:
        return ["When a Jack is on top, slap!"]
    if not rules.doubles:
        return ["When the top card and the third have the same rank, as in 8, Q, 8, snap!"]
    matches = ["When the top two cards have the same rank, such as two 7s, snap!"]
    if rules.sandwiches:
        matches.append("A sandwich is a match too: the top card and the third, as in 8, Q, 8.")
    return matches


def _racing(rules: SlapRules) -> list[str]:
    if not rules.has_races:
        return ["There is no snapping, so nobody needs to be quick."]
    return [
        *_matches(rules),
        f"The first to {rules.verb} takes the pile and places next. "
        f"No card can go on a match until someone {rules.verb}s.",
    ]


def _false_snaps(rules: SlapRules) -> list[str]:
    if not rules.burns:
        other = "other" if rules.seats == FEWEST_SEATS else "next"
        return [f"Snap with no match, and the {other} player gets the pile."]
    return [
        f"{rules.verb.title()} with no match, and you burn a card: it goes under the pile. "
        "With no card to burn, you are out.",
        f"Once you have burnt, you cannot {rules.verb} that pile, unless everyone has burnt.",
    ]


def _winning(rules: SlapRules) -> list[str]:
    no_card = "if you must place and have no card, or have none left after a pile is taken."
    two = rules.seats == FEWEST_SEATS
    if rules.first_to:
        short = "If someone runs out of cards" if two else "When only one player has cards left"
        lines = [
            f"Each pile that you take scores one, and the first to {rules.first_to} wins.",
            f"{short}, they are dealt again and the score is kept.",
        ]
    else:
        lines = [f"You lose {no_card}" if two else f"You are out {no_card} The last one in wins."]
    if not rules.has_races:
        return lines
    return [
        *lines,
        "A match made by a last card is played out first.",
        "If all 52 cards are down with no match, they are shuffled and dealt again.",
    ]


# The story.


def tell_update(update: SlapUpdate, my_seat: int | None) -> list[str]:
    """The sentences for an update: a race takes one for each time."""
    verb = update.view.rules.verb
    if nobody_snapped(update):
        return [f"Nobody {verb}ped in time: the pile stays, and play goes on."]
    if update.notice and update.notice.kind == BARRED:
        who = subject(update.view, update.notice.seat or 1, my_seat)
        told = f"{who.does('have', 'has')} burnt a card, so that {verb} does not count."
        return [told] if my_seat in (None, update.notice.seat) else []
    if update.notice and update.notice.kind == NoticeKind.PAUSED:
        return [f"{_paused_by(update.view, my_seat)}."]
    if update.notice:
        return list(filter(None, [tell_notice(update.notice, my_seat)]))
    if update.event and update.view.drill:
        return _tell_drill(update.event, update.view.drill, verb)
    return _tell(update.event, update.view, my_seat) if update.event else []


def nobody_snapped(update: SlapUpdate) -> bool:
    """A match ran out of time. That is a tie, though no event says so."""
    notice = update.notice
    return notice is not None and (notice.kind, notice.seat) == (NoticeKind.TIMED_OUT, None)


def drill_summary(drill: DrillView, verb: str) -> str:
    """A guess is no record, and would drag the median down too."""
    slips = count(drill.false_snaps, f"false {verb}")
    if real := [ms for ms in drill.times if ms >= GUESS_MS]:
        return f"Median {median(real):,.0f} ms, best {min(real):,} ms, {slips}."
    return f"All guesses, {slips}."


def _tell_drill(event: Event, drill: DrillView, verb: str) -> list[str]:
    if event.kind is Kind.SNAPPED:
        snapped = f"You {verb}ped in {event.claims[0].ms:,} ms."
        return [snapped, drill_summary(drill, verb)] if drill.is_over else [snapped]
    if event.kind in (Kind.FALSE_SNAP, Kind.BURNT):
        return [f"False {verb}!"]
    return [f"The {event.card}."] if event.kind is Kind.PLACED else []


def _tell(event: Event, view: TableView, my_seat: int | None) -> list[str]:
    def timed(claim: Claim) -> str:
        less = f" (less {claim.head_start:,})" if claim.head_start else ""
        return f"{subject(view, claim.seat, my_seat)} {view.rules.verb}ped in {claim.ms:,} ms{less}"

    def late(losers: tuple[Claim, ...]) -> list[str]:
        best = event.claims[0].time
        return [f"{timed(loser)}: {max(0, loser.time - best):,} ms too late." for loser in losers]

    match event.kind:
        case Kind.SNAPPED:
            took = f"{timed(event.claims[0])} and took {count(event.taken, 'card')}."
            return [took, *late(event.claims[1:])]
        case Kind.TOO_LATE:
            return late(event.claims[1:])
        case Kind.TIED:
            tied = [claim for claim in event.claims if claim.time == event.claims[0].time]
            times = ", ".join(map(timed, tied[:-1])) + f", and {timed(tied[-1])}."
            heat = "A dead heat: the pile stays, and play goes on."
            return [times, *late(event.claims[len(tied) :]), heat]
    return [tell_untimed(event, view, my_seat), *new_debt(event, view, my_seat)]


def tell_untimed(event: Event, view: TableView, my_seat: int | None = None) -> str:
    who, pile = subject(view, event.seat or 1, my_seat), count(event.taken, "card")
    match event.kind:
        case Kind.WON if view.game and not view.game.placed:
            return _NO_GAME
        case Kind.DEALT:
            return _tell_deal(view, my_seat)
        case Kind.PLACED:
            return f"{who.does('place')} the {event.card}."
        case Kind.FALSE_SNAP:
            snapper = subject(view, event.claims[0].seat, my_seat)
            return f"False snap! {snapper} snapped with no match. {who.does('take')} {pile}."
        case Kind.RAN_OUT if view.rules.seats > FEWEST_SEATS:
            return f"{who.does('have', 'has')} no cards left, and {who.verb('are', 'is')} out."
    return {
        Kind.SNAPPED: f"{who} {view.rules.verb}ped and took {pile}.",
        Kind.BURNT: f"False {view.rules.verb}! {who} had to burn a card.",
        Kind.COLLECTED: f"{_DEBT.does('are', 'is')} over. {who.does('take')} {pile}.",
        Kind.LEFT: f"{who.owns} cards go under the pile.",
        Kind.NO_MATCH_LEFT: "All 52 cards are down with no match. Shuffle and deal again.",
        Kind.RAN_OUT: f"{who.does('have', 'has')} no cards left.",
        Kind.WON: f"{who.does('win')} the game!",
    }[event.kind]


def _tell_deal(view: TableView, my_seat: int | None) -> str:
    game = view.game
    shares = sorted({held for held in game.stocks if held}) if game else []
    each = " or ".join(map(str, shares))
    leader = subject(view, (game and game.turn) or 1, my_seat)
    return f"The cards are dealt, {each} each. {leader.does('lead')}."


def new_debt(event: Event, view: TableView, my_seat: int | None = None) -> list[str]:
    debt = view.game.debt if view.game and event.kind is Kind.PLACED else None
    if not (debt and debt.maker == event.seat):
        return []
    return [f"{subject(view, debt.payer, my_seat).does('owe')} {count(debt.owed, 'card')}."]


# How a table stands.


def table_name(view: TableView) -> str:
    return "Reaction drill" if view.drill else game_title(view.rules)


def title(view: TableView, address: str = "") -> str:
    deal = "" if view.deal is None else f"deal {view.deal}"
    variants = [
        unusual_matches(view.rules),
        f"first to {view.rules.first_to}" if view.rules.first_to else "",
    ]
    return " · ".join(filter(None, [table_name(view), *variants, address, deal]))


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
    return f"Piles {view.game.scores[seat - 1]} of {view.rules.first_to}"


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
    return games_won(view, my_seat)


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
        return f"{waiting_note(view, my_seat)}."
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
        return Status(_NO_GAME, Tone.PLAIN)
    if game.winner:
        who = subject(view, game.winner, my_seat)
        tone = Tone.WIN if who.is_me or not view.still_has(my_seat) else Tone.LOSE
        return Status(f"{who.does('win')} the game!", tone)
    if view.paused:
        return Status(_why_paused(view, my_seat), Tone.ALERT)
    if game.turn is None:
        return Status("Shuffling…")
    if game.debt_is_due:
        return Status("No more to pay", Tone.PLAIN)
    debt = f": {debt_note(game)}" if game.debt else ""
    return Status(f"{subject(view, game.turn, my_seat).owns} turn{debt}", Tone.PLAIN)


def _paused_by(view: TableView, my_seat: int | None) -> str:
    """A local table names nobody."""
    names = ["you"] * (my_seat in view.paused_by)
    names += [p.name for p in view.players if p.seat in view.paused_by and p.seat != my_seat]
    if len(names) > 2:
        names[1:] = [f"{len(names) - 1} others"]
    return f"Paused by {listed(names)}" if names else "Paused"


def _why_paused(view: TableView, my_seat: int | None) -> str:
    paused = _paused_by(view, my_seat)
    if view.anyone_may_resume:
        return f"{paused}: anyone may play on"
    if len(view.paused_by) > 1:
        return f"{paused}, who must each play on"
    if my_seat in view.paused_by:
        return f"{paused}: you can play on"
    return f"{paused}, who can play on" if view.paused_by else paused
