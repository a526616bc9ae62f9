"""A screen that grades the player's saved moves before it has anything to show."""

from cardgames.games.blackjack.coach.decisions import Decisions
from cardgames.games.blackjack.screens import coach_worker
from cardgames.games.blackjack.screens.casino_line import CoachScreen
from cardgames.ui.look import stylesheet


class GradingScreen(CoachScreen):
    CSS_PATH = stylesheet("blackjack")
    _status = "Grading…"

    def graded(self, saved: Decisions) -> str:
        """Show what there now is to show, and return the status."""
        raise NotImplementedError

    def on_mount(self) -> None:
        self.run_worker(self._grade())

    def status(self) -> str:
        return self._status

    async def _grade(self) -> None:
        saved = Decisions(self.app.user.history, self.app.user.player.key)
        await coach_worker.grade_saved(
            saved, lambda done, of: self._say(f"Grading {done:,} of {of:,}…")
        )
        self._say(self.graded(saved))

    def _say(self, status: str) -> None:
        self._status = status
        self.show_bars()
