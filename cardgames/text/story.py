"""Updates from any table, as sentences."""

from collections.abc import Sequence

from cardgames.tables.blackjack.view import Update as BlackjackUpdate
from cardgames.tables.snap.view import Update as SnapUpdate
from cardgames.text import blackjack, snap


def tell(updates: Sequence[BlackjackUpdate | SnapUpdate], reader: int | None) -> list[str]:
    sentences = []
    for update in updates:
        if isinstance(update, SnapUpdate):
            sentences += snap.tell_update(update, reader)
        elif sentence := blackjack.tell_update(update, reader):
            sentences.append(sentence)
    return sentences
