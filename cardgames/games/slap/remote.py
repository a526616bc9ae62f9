"""A seat at a server's slap table: checking what arrives, and seeing each game end."""

from cardgames.games.slap.options import BEGGAR, ONLINE, record_name
from cardgames.games.slap.rules.events import Event, Kind, SlapView
from cardgames.games.slap.table.view import SlapUpdate
from cardgames.table.contract import Ending

_FEWEST_CLAIMS = {
    Kind.SNAPPED: 1,
    Kind.FALSE_SNAP: 1,
    Kind.BURNT: 1,
    Kind.TIED: 2,
    Kind.TOO_LATE: 2,
}


def is_sound(update: SlapUpdate) -> bool:
    view, seats = update.view, set(update.view.rules.seat_numbers)
    taken = {player.seat for player in view.players}
    if view.drill or len(taken) < len(view.players) or not {*taken, *view.computers} <= seats:
        return False
    if view.game and not _game_is_sound(view.game, seats):
        return False
    return all(_event_is_sound(event, seats) for event in (update.event, view.last_race) if event)


def _game_is_sound(game: SlapView, seats: set[int]) -> bool:
    named = {game.turn, game.winner, *game.out, *game.barred}
    if game.debt:
        named |= {game.debt.maker, game.debt.payer}
    return len(game.stocks) == len(game.scores) == len(seats) and named <= {None, *seats}


def _event_is_sound(event: Event, seats: set[int]) -> bool:
    named = {event.seat, *(claim.seat for claim in event.claims)}
    enough = _FEWEST_CLAIMS.get(event.kind, 0) <= len(event.claims) <= len(seats)
    return enough and named <= {None, *seats}


def follow(seen: list[SlapUpdate], update: SlapUpdate, seat: int) -> Ending | None:
    game = update.view.game
    if game is None or (game.winner and not game.placed):
        seen.clear()  # Someone left before any card. That is no game.
        return None
    if update.event is None:
        return None
    seen.append(update)
    if update.event.kind is Kind.WON:
        rules = update.view.rules
        kind = record_name(rules.game if rules.has_races else BEGGAR, ONLINE)
        return Ending(kind, 1 if update.event.seat == seat else -1)
    return None
