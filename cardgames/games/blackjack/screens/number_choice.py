"""A row of a form whose number can be stepped or typed, leaving the letters free as keys."""

from collections.abc import Callable, Iterable

from textual import events

from cardgames.table.names import sanitize
from cardgames.ui.bindings import key, number_keys
from cardgames.ui.widgets.fields import PromptChoice

_LONGEST = 60


class NumberChoice(PromptChoice):
    """Its value is text. The first digit typed replaces it, and the arrows go to a usual one."""

    BINDINGS = [
        *number_keys("type", minus="-", comma=",", full_stop="."),
        key("backspace", "rub_out"),
        key("enter", "finish"),
    ]

    def __init__(self, value: str, changed: Callable[[], None]) -> None:
        super().__init__({}, value, changed)
        self.usual: Iterable[str] = ()
        self.is_being_typed = False

    def action_step(self, step: int) -> None:
        usual, size = sorted(self.usual, key=_size)[::step], _size(self.value)
        beyond = (v for v in usual if (_size(v) > size if step > 0 else _size(v) < size))
        self._enter(next(beyond, self.value), typing=False)

    def action_type(self, mark: str) -> None:
        self._enter(self.value + mark if self.is_being_typed else mark, typing=True)

    def action_rub_out(self) -> None:
        self._enter(self.value[:-1], typing=True)

    def action_finish(self) -> None:
        if self.is_being_typed:
            self._enter(self.value, typing=False)

    def on_blur(self) -> None:
        self.action_finish()

    def on_paste(self, event: events.Paste) -> None:
        self._enter(sanitize(" ".join(event.text[: 10 * _LONGEST].split())), typing=False)

    def _enter(self, value: str, typing: bool) -> None:
        self.is_being_typed = typing
        self.choose(value[:_LONGEST])
        self._changed()


class OptionalNumbers(NumberChoice):
    """Signed numbers, or none, for which it shows `blank`. The arrows go round the usual ones."""

    BINDINGS = [
        *number_keys("type", plus="+", minus_sign="-", en_dash="-", semicolon=";"),
        key("space", "space"),
    ]

    def __init__(
        self, value: str, blank: str, changed: Callable[[], None], prefix: str = ""
    ) -> None:
        super().__init__(value, changed)
        self._blank, self._prefix = blank, prefix
        self.options[value] = self._label(value)

    def _label(self, value: str) -> str:
        return self._prefix + value if value else self._blank

    def choose(self, value: str) -> None:
        self.options[value] = self._label(value)
        super().choose(value)

    def action_step(self, step: int) -> None:
        values = ["", *self.usual]
        place = values.index(self.value) + step if self.value in values else 0
        self._enter(values[place % len(values)], typing=False)

    def action_space(self) -> None:
        if self.is_being_typed:
            self.action_type(" ")
        else:
            self.action_step(1)


def _size(value: str) -> list[tuple[int, str]]:
    """Orders numbers, and ranges of them, without failing on anything else."""
    return [(len(part), part) for part in value.replace(",", "").split("-")]
