"""How long each step of a round waits before it is shown."""

from cardgames.games.blackjack.rules.events import Event, Kind

PACE = "pace"
"""A request at a local Casino table, whose amount is one of `SPEEDS`."""
SPEEDS = (1, 2, 4, 8)
"""What the placement delay is divided by."""
_SHARE_OF_DELAY = {
    Kind.DEALT: 0.25,
    Kind.TURN: 0.25,
    Kind.DREW: 0.5,
    Kind.PEEKED: 0.5,
    Kind.REVEALED: 1.0,
    Kind.STOPPED: 0.5,
    Kind.RESHUFFLED: 0.5,
    Kind.INSURANCE_SETTLED: 0.5,
    Kind.SETTLED: 0.5,
}


def wait_before(event: Event, delay_ms: float) -> float:
    """The dealer's own cards take the whole placement delay; lesser steps take a share."""
    dealer_draws = event.kind is Kind.DREW and event.hand is None
    return delay_ms / 1000 * (1.0 if dealer_draws else _SHARE_OF_DELAY.get(event.kind, 0.0))
