"""The host's choice of the next game."""

from textual.widget import Widget

from cardgames.net.next_game import NextGames
from cardgames.net.room_messages import Next, Phase
from cardgames.table.common_options import SEATS
from cardgames.table.entry import Offer
from cardgames.table.options import Choices, singly
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.screens.game_fields import GameFields, left_to_ask
from cardgames.ui.screens.room.stay import Stay
from cardgames.ui.widgets.fields import Choice


class NextGameScreen(FormScreen):
    heading = "The next game"
    submit_label = "Play it next"
    note = "Everyone comes along. With too few seats, the rest wait in line."

    def __init__(self, stay: Stay) -> None:
        super().__init__()
        self._stay = stay
        if (room := stay.client.room) and room.phase == Phase.PLAYING:
            self.note += "\nA game that has begun is played out first."

    def fields(self) -> dict[str, Widget]:
        games, room = self.app.user.games, self._stay.client.room
        players = [p for p in (room.people if room else ()) if p.seat or p.in_line]
        people = sum(not player.computer for player in players)
        self._game = GameFields(games, games[self._stay.client.game].tables, max(2, people))
        return dict(self._game.controls)

    def on_choice_changed(self, event: Choice.Changed) -> None:
        self._game.changed(event.choice)

    def on_unmount(self) -> None:
        """Word of a deal would now only cover the table."""
        self.app.clear_notifications()

    async def submit(self) -> None:
        await self._game.ask_the_rest(self, "Next:", self._choose)

    async def _choose(self, offer: Offer, asked: Choices) -> None:
        app, table = self.app, offer.table
        choices = asked.over(app.user.settings)
        options = singly(left_to_ask(table))
        changed = {o.name: choices[o] for o in options if choices[o] != o.default}
        request = Next(table.name, {**changed, **offer.given, SEATS: self._game.seats})
        # Refuse here what the server would, while the form can still be mended.
        NextGames(app.user.games, Choices(), app.clock).read(request, self._game.seats)
        lobby = app.screen_stack[app.screen_stack.index(self) - 1]
        if self._stay.is_dealt_in:
            self._stay.guard.deaden("enter", app.key_time)  # Held, it would play a card.
        app.back_to(self._stay.table if self._stay.is_dealt_in else lobby)
        self._stay.client.ask(request)
