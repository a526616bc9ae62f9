"""Judging by eye how many decks are in the discard tray."""

from textual.geometry import Region

from cardgames.games.blackjack.coach import drills
from cardgames.games.blackjack.screens.count_drills import CountScreen
from cardgames.games.blackjack.screens.quiz import Question
from cardgames.games.blackjack.screens.quiz_felt import QuizFelt
from cardgames.games.blackjack.screens.tray_art import draw_tray
from cardgames.ui.canvas import Canvas

_WITHIN_DECKS = 0.5
_WIDTH, _TALLEST = 15, 21


class TrayFelt(QuizFelt):
    share = 0.0

    def paint(self, canvas: Canvas) -> None:
        height = min(_TALLEST, canvas.height - 4)
        top = (canvas.height - height - 1) // 2
        draw_tray(canvas, Region((canvas.width - _WIDTH) // 2, top, _WIDTH, height), self.share)
        text, ink = self._banner
        canvas.centre(top + height + 1, f" {text} ", ink)


class TrayDrill(CountScreen):
    heading = "Discard tray"
    FELT = TrayFelt

    felt: TrayFelt

    async def next_question(self) -> Question:
        # With one deck, "a half" would never be wrong.
        decks = max(2, self.decks)
        cards = drills.discards(decks, self.app.chance)
        self.felt.share, gone = cards / 52 / decks, round(cards / 52, 1)
        self.messages.say(f"Full, the tray holds {decks} decks. Within half a deck is right.")
        why = f"It holds {gone:.1f}, which leaves {decks - gone:.1f} to divide the count by."
        return Question("How many decks are gone?", (gone,), [why], within=_WITHIN_DECKS)
