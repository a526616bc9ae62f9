"""A Blackjack table as a scene, and how it stands in a line."""

from collections.abc import Sequence

from cardgames.engine.money import CHIP, chips
from cardgames.table import words
from cardgames.table.grammar import Subject, count, listed
from cardgames.table.messages import Command, Player, Update
from cardgames.table.scene import (
    Action,
    Amount,
    Figure,
    Moved,
    Place,
    Result,
    Scene,
    Status,
    Tone,
    Unit,
)

from .rules.casino import cost_of
from .rules.events import Event, HandView, Kind, Move, Outcome, Variant
from .rules.house import DEFAULT_BET
from .story import MOVE_KEYS, dealer_name, insurance_net, move_name, tell_net, tell_update, total
from .view import BetCommand, BlackjackUpdate, Phase, TableView

TITLES = {
    Variant.CLASSIC: "Classic Blackjack",
    Variant.SHOWDOWN: "Showdown",
    Variant.CASINO: "Casino Blackjack",
}
_OTHER_WORDS = {
    Move.HIT: ("t", "hit", "twist", "draw"),
    Move.STAND: ("stand", "stick"),
    Move.INSURE: ("yes",),
    Move.DECLINE: ("no",),
}


def title(view: TableView, address: str = "") -> str:
    deal = "" if view.deal is None else f"{'last shoe: ' if view.rules else ''}deal {view.deal}"
    return " · ".join(filter(None, [TITLES[view.variant], address, deal]))


def scoreline(view: TableView, my_seat: int | None) -> str:
    player = view.player(my_seat)
    if view.variant is Variant.SHOWDOWN:
        return f"Dealer's wins: {view.dealer_wins}"
    if player is None:
        return ""
    if view.rules:
        return f"Bankroll {chips(view.chips(player))}"
    return f"You {player.wins} · Computer {player.losses} · Ties {player.ties}"


def headline(view: TableView, my_seat: int | None, bet: str = "", keys: bool = True) -> Status:
    """Whose turn it is or who won. `bet` is the one that the player is choosing.

    Without `keys` it is for a scene, which names no key and says elsewhere who is awaited.
    """
    if view.rules and view.phase is Phase.WAITING:
        return _betting(view, my_seat, bet, keys)
    if view.phase is Phase.DECIDING and view.round:
        player = view.player(view.round.seat_to_move)
        who = Subject(player.name, player.seat == my_seat) if player else Subject("Nobody")
        asked = ": insurance?" if Move.DECLINE in view.round.moves else ""
        return Status(f"{who.owns} turn{asked}", Tone.ALERT if who.is_me else Tone.PLAIN)
    if view.phase is Phase.DEALING:
        return Status("")
    if view.round is None:
        seated = f"Waiting for players: {len(view.players)} of {view.seats} seats taken"
        return Status(words.who_is_awaited(view, my_seat) or seated)
    result = _last_result(view, my_seat)
    return words.with_awaited(result, view, my_seat) if keys else result


def _last_result(view: TableView, my_seat: int | None) -> Status:
    """Between rounds."""
    if (player := view.player(my_seat)) and (purse := view.purse(player)):
        tone = Tone.WIN if purse.net > 0 else Tone.LOSE if purse.net else Tone.PLAIN
        return Status(tell_net(purse.net), tone)
    result = tell_update(Update(view, Event(Kind.OVER)), my_seat)
    outcomes = [hand.outcome for hand in view.hands(my_seat)]
    tone = Tone.PLAIN if outcomes in ([], [Outcome.TIE]) else Tone.LOSE
    return Status(result, Tone.WIN if Outcome.WIN in outcomes else tone)


def _betting(view: TableView, my_seat: int | None, bet: str, keys: bool) -> Status:
    player = view.player(my_seat)
    if player is None or player.ready:
        return Status(words.who_is_awaited(view, my_seat) or "Waiting for bets")
    ask = f"Your bet: {bet}" if bet else "Your bet"
    if view.is_broke(player):
        ask = "Out of chips: Enter gives a fresh bankroll" if keys else "Out of chips"
    if view.purse(player) is None:
        return Status(ask, Tone.ALERT)
    last = _last_result(view, my_seat)
    return Status(f"{last.text} · {ask}", Tone.ALERT if last.tone is Tone.PLAIN else last.tone)


def scene_of(
    updates: Sequence[BlackjackUpdate], my_seat: int | None, sentences: list[str]
) -> Scene:
    view = updates[-1].view
    ended = [u.view for u in updates if u.event and u.event.kind is Kind.OVER]
    status = headline(view, my_seat, keys=False)
    turn = view.round.seat_to_move if view.round else None
    scene = Scene(
        name=TITLES[view.variant],
        title=title(view),
        state=view.state,
        seats=words.scene_seats(
            view, (my_seat,) if my_seat else (), (turn,), lambda p: _score(view, p)
        ),
        places=_places(view),
        status=status,
        seconds=view.seconds,
        question=_question(view, my_seat),
        actions=actions_of(view, my_seat),
        moved=[moved for update in updates if (moved := _moved(update))],
        sentences=sentences,
        asides=[_standing(end, my_seat) for end in ended],
        result=_result(view, my_seat),
        waiting=words.who_is_awaited(view, my_seat),
        figures=[Figure("Dealer's wins", f"{view.dealer_wins:,}", Unit.COUNT)]
        * (view.variant is Variant.SHOWDOWN),
        banner=status if ended and status.tone in (Tone.WIN, Tone.LOSE) else None,
    )
    return _with_new_bets(words.without_leavers(scene, view), view, my_seat)


def _with_new_bets(scene: Scene, view: TableView, my_seat: int | None) -> Scene:
    """A bet sweeps away its seat's last hand, and what that won or lost."""
    if not (bets := {p.seat: chips(p.bet) for p in view.players if p.ready and p.bet}):
        return scene
    scene.places = [place for place in scene.places if place.seat not in bets]
    for seat, bet in bets.items():
        figures = [Figure("Bet", bet, Unit.CHIPS)]
        scene.places.append(Place(f"bet {seat}", "", 0, (), seat, f"bet {bet}", figures=figures))
    if my_seat in bets:
        scene.result = None
    elif result := scene.result:
        result.winners = tuple(seat for seat in result.winners if seat not in bets)
        result.figures = [figure for figure in result.figures if figure.seat not in bets]
    return scene


def _score(view: TableView, player: Player) -> str:
    wins = count(player.wins, "win") if player.wins else ""
    return f"{chips(view.chips(player))} chips" if view.rules else wins


def _standing(view: TableView, my_seat: int | None) -> str:
    parts = filter(None, [title(view), scoreline(view, my_seat)])
    return " ".join(f"{part}." for part in parts).replace(" ·", ",")


def _places(view: TableView) -> list[Place]:
    shoe = Place("shoe", "Shoe", view.cards_left, (None,) if view.cards_left else ())
    if view.round is None:
        return [shoe]
    hands = [_hand(f"hand {n}", "", hand) for n, hand in enumerate(view.round.hands)]
    for purse in view.round.purses:
        first = next((hand for hand in hands if hand.seat == purse.seat), None)
        if first and ((net := insurance_net(view.round, purse)) or purse.insurance):
            amount = chips(net, signed=True) if net else chips(purse.insurance)
            first.note += f" · insurance {amount}"
            first.figures.append(Figure("Insurance", amount, Unit.CHIPS))
    if view.round.seat_to_move:
        hands[view.round.turn or 0].to_move = True
    return [shoe, _hand("dealer", dealer_name(view.variant), view.round.dealer), *hands]


def _hand(name: str, label: str, hand: HandView) -> Place:
    notes = [total(hand), hand.outcome or "", f"bet {chips(hand.bet)}" if hand.bet else ""]
    note = " · ".join(filter(None, notes))
    figures = [
        Figure("", "" if hand.total is None else total(hand), Unit.TOTAL),
        Figure("", hand.outcome or "", Unit.STATE),
        Figure("Bet", chips(hand.bet) if hand.bet else "", Unit.CHIPS),
    ]
    figures = [figure for figure in figures if figure.text]
    return Place(name, label, len(hand.cards), hand.cards, hand.seat, note, figures=figures)


def _result(view: TableView, my_seat: int | None) -> Result | None:
    if view.phase is not Phase.WAITING or view.round is None:
        return None
    status = _last_result(view, my_seat)
    nets = {purse.seat: purse.net for purse in view.round.purses}
    won = [hand.seat for hand in view.round.hands if hand.seat and hand.outcome is Outcome.WIN]
    figures = [
        Figure(str(words.subject(view, seat, my_seat)), chips(net, signed=True), Unit.CHIPS, seat)
        for seat, net in nets.items()
    ]
    winners = [seat for seat, net in nets.items() if net > 0] if view.rules else won
    return Result(status.text, status.tone, tuple(winners), figures)


def _price(view: TableView, move: Move) -> str:
    """The further chips that a move would stake."""
    assert view.round
    cost = cost_of(view.round.hands[view.round.turn or 0].bet, move)
    return chips(cost) if cost else ""


def _moved(update: BlackjackUpdate) -> Moved | None:
    event = update.event
    if event is None or event.kind not in (Kind.DEALT, Kind.DREW):
        return None
    return Moved("shoe", "dealer" if event.hand is None else f"hand {event.hand}")


def _question(view: TableView, my_seat: int | None) -> str:
    player = view.player(my_seat)
    if view.round and view.moves(my_seat):
        hand = view.round.hands[view.round.turn or 0]
        held = listed([card.rank.label for card in hand.cards if card])
        return f"You have {held}: {total(hand)}, against {view.round.upcard.rank.label}."
    if not (player and view.may_start(my_seat)):
        return ""
    if view.rules:
        return (
            "You are out of chips." if view.is_broke(player) else f"You have {chips(player.chips)}."
        )
    return "" if view.round else f"{headline(view, my_seat).text}."


def actions_of(view: TableView, seat: int | None) -> list[Action]:
    """The moves, and last of all the one that starts a round."""
    if seat is None:
        return []
    legal = view.moves(seat)
    moves = [
        Action(
            move_name(view.variant, move).title(),
            MOVE_KEYS[move],
            move,
            (seat,),
            move in legal,
            _OTHER_WORDS.get(move, ()),
            price=_price(view, move) if move in legal else "",
        )
        for move in (Move if view.rules else (Move.HIT, Move.STAND))
    ]
    return [*moves, _start(view, seat)]


def _start(view: TableView, seat: int) -> Action:
    rules, player, may_start = view.rules, view.player(seat), view.may_start(seat)
    if not (rules and player):
        label = "Play again" if view.round else "Start now"
        return Action(label, "enter", Command.READY, (seat,), may_start)
    if view.phase is Phase.WAITING and view.is_broke(player):
        return Action("Take a fresh bankroll", "enter", BetCommand.REBUY, (seat,), may_start)
    usual, most = (
        rules.bet_nearest(bet, player.chips) // CHIP for bet in (DEFAULT_BET, player.chips)
    )
    amount = Amount(rules.min_bet, most, usual, CHIP)
    return Action("Bet", "enter", BetCommand.BET, (seat,), may_start, amount=amount)
