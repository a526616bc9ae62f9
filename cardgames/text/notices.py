"""What happens at a table, as sentences."""

from cardgames.engine.money import chips
from cardgames.tables.messages import News, Notice
from cardgames.text.grammar import Subject


def tell_notice(notice: Notice, reader: int | None) -> str:
    """Return nothing for what the reader has no need to be told."""
    who = Subject(notice.name, notice.seat == reader)
    amount = chips(notice.amount or 0)
    for_everyone: dict[str, str] = {
        News.BET: f"{who.does('bet')} {amount}.",
        News.REBOUGHT: f"{who.does('get')} a fresh bankroll of {amount}.",
        News.TIMED_OUT: f"{who} ran out of time.",
        News.SAT_OUT: f"{who.does('sit')} this round out.",
        News.CUT_CARD: "The cut card is out: this is the last round of the shoe.",
        News.SHUFFLED: "Dealer shuffles the shoe.",
        News.RETURNED: "Welcome back." if who.is_reader else f"{who} is back.",
        News.PAUSED: "Paused.",
        News.RESUMED: "Play on.",
    }
    for_others: dict[str, str] = {
        News.JOINED: f"{who} sits down.",
        News.LEFT: f"{who} has left the table.",
        News.DROPPED: f"{who} is away. The seat is held for now.",
        News.READY: f"{who} is ready.",
    }
    return for_everyone.get(notice.kind) or (
        "" if who.is_reader else for_others.get(notice.kind, "")
    )
