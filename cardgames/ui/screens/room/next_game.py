"""The host's choice of the next game."""

from textual.widget import Widget

from cardgames.net.next_game import NextGames
from cardgames.net.room_messages import Next
from cardgames.table.common_options import SEATS
from cardgames.table.options import singly
from cardgames.ui.screens.game_form import GameForm, hosted_offers, options_to_ask
from cardgames.ui.screens.room.session import RoomSession
from cardgames.ui.widgets.fields import Choice

_UNDER_WAY = {False: "Play it out first", True: "Stop it now"}


class NextGameScreen(GameForm):
    heading = "The next game"
    submit_label = "Play it next"
    note = "Everyone comes along. With too few seats, the rest wait in line."

    def __init__(self, session: RoomSession) -> None:
        super().__init__()
        self._session = session

    def rows(self) -> list[tuple[str, Widget]]:
        games, client = self.app.user.games, self._session.client
        people = client.room.people if client.room else []
        players = sum(bool(p.seat or p.in_line) and not p.computer for p in people)
        current = next(o for o in hosted_offers(games) if o.table in games[client.game].tables)
        self._now = Choice(_UNDER_WAY, False)
        return [*self.game_rows(current, {}, max(2, players)), ("A game under way", self._now)]

    def on_unmount(self) -> None:
        """The notice that a deal has begun would now only cover the table."""
        self.app.clear_notifications()

    async def submit(self) -> None:
        app, offer, choices = self.app, self.offer, self.accept_choices()
        options = singly(options_to_ask(offer.table))
        changed = {o.name: choices[o] for o in options if choices[o] != o.default}
        seats = choices.given[SEATS]
        request = Next(offer.table.name, {**changed, **offer.given, SEATS: seats}, self._now.value)
        # Refuse here what the server would, while the form can still be mended.
        NextGames(app.user.games, app.clock).read(request, seats)
        lobby = app.screen_stack[app.screen_stack.index(self) - 1]
        if self._session.is_dealt_in:
            self._session.guard.deaden("enter", app.key_time)  # Held, it would play a card.
        app.back_to(self._session.table if self._session.is_dealt_in else lobby)
        self._session.client.ask(request)
