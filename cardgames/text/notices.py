"""What happens at any table, as sentences."""

from cardgames.table.messages import Notice, NoticeKind
from cardgames.text.grammar import Subject

STOPPED = "The host stopped the game, so it counts for nobody."


def tell_notice(notice: Notice, my_seat: int | None) -> str:
    """Return nothing for what the reader has no need to be told."""
    who = Subject(notice.name, notice.seat == my_seat)
    if notice.kind == NoticeKind.JOINED and notice.was:
        return f"{who.does('take')} over from {notice.was}."
    if notice.kind == NoticeKind.PLAYED_FOR:
        return "You were away, so the table played for you." if who.is_me else ""
    if notice.for_good:
        return f"{notice.name} has left, and will stand on their cards."
    for_everyone: dict[str, str] = {
        NoticeKind.TIMED_OUT: f"{who} ran out of time.",
        NoticeKind.RETURNED: "Welcome back." if who.is_me else f"{who} is back.",
        NoticeKind.STOPPED: STOPPED,
        NoticeKind.PAUSED: "Paused.",
        NoticeKind.RESUMED: "Play on.",
        NoticeKind.RENAMED: f"{'You are' if who.is_me else f'{notice.was} is'} now {notice.name}.",
    }
    for_others: dict[str, str] = {
        NoticeKind.JOINED: f"{who} sits down.",
        NoticeKind.LEFT: f"{who} has left the table.",
        NoticeKind.DROPPED: f"{who} is away.",
        NoticeKind.READY: f"{who} is ready.",
    }
    return for_everyone.get(notice.kind) or ("" if who.is_me else for_others.get(notice.kind, ""))
