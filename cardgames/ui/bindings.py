"""Key bindings."""

from textual.binding import Binding


def key(keys: str, action: str) -> Binding:
    """A binding that runs as its key is read, so that quick typing keeps its order."""
    return Binding(keys, action, priority=True)
