"""The baseline: the least a Textual app can do to start and to answer a key."""

from textual.app import App, ComposeResult
from textual.widgets import Static


class Bare(App[None]):
    presses = 0

    def compose(self) -> ComposeResult:
        yield Static("Presses: 0")

    def on_key(self) -> None:
        self.presses += 1
        # Without a new layout, which is Textual's quickest way to change text.
        self.query_one(Static).update(f"Presses: {self.presses}", layout=False)


if __name__ == "__main__":
    Bare().run()
