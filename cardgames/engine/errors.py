"""Errors whose messages are fit to show to a player."""


class CardGamesError(Exception):
    """The base of every error that this package raises on purpose."""


class BadCard(CardGamesError, ValueError):
    """Text that names no card, or names one more often than the shoe holds it."""


class EmptyDeck(CardGamesError, IndexError):
    """A card was asked of a deck that has none."""


class BadPosition(CardGamesError, IndexError):
    """A position lies outside the deck."""


class BadValue(CardGamesError, ValueError):
    """A rule, an amount, a name or another choice is not one of those allowed."""


class IllegalMove(CardGamesError):
    """The rules do not allow this move now. Nothing has changed."""


def quoted(text: object, limit: int = 30) -> str:
    """Quote what someone typed, escaped and cut so that an error stays one short line."""
    typed = str(text)
    return repr(typed if len(typed) <= limit else typed[:limit] + "...")
