"""A yes-or-no question over the screen that asked it."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from cardgames.ui.bindings import key
from cardgames.ui.look import stylesheet
from cardgames.ui.widgets.bars import Hint, KeyBar


class QuestionScreen(ModalScreen[bool]):
    CSS_PATH = stylesheet("page")
    BINDINGS = [key("y,enter", "dismiss(True)"), key("n,escape", "dismiss(False)")]

    def __init__(self, question: str, verb: str) -> None:
        super().__init__()
        self.verb = verb
        self._question = question

    def compose(self) -> ComposeResult:
        keys = KeyBar()
        keys.show([Hint("y", f"Yes, {self.verb.lower()}"), Hint("n", "No")])
        yield Vertical(Static(Content(f"{self.verb}? {self._question}")), keys, id="question")
