"""Whether sentences are being made about the past, so that a game words each event only once."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_past = ContextVar("is_past", default=False)
is_past = _is_past.get


@contextmanager
def in_the_past() -> Iterator[None]:
    """Within this, `text.grammar` gives every verb in the past tense."""
    token = _is_past.set(True)
    try:
        yield
    finally:
        _is_past.reset(token)
