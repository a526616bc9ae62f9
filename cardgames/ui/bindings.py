"""Key bindings."""

from textual.binding import Binding


def key(keys: str, action: str) -> Binding:
    """A binding that runs as its key is read, so that quick typing keeps its order."""
    return Binding(keys, action, priority=True)


def number_keys(action: str, **marks: str) -> list[Binding]:
    """The digits and the named `marks`, each of which gives `action` what it types."""
    typed = {digit: digit for digit in "0123456789"} | marks
    return [key(name, f"{action}('{mark}')") for name, mark in typed.items()]
