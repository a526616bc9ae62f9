"""The games played at one table: each one's figures, a new best, and a run of wins or losses."""

from dataclasses import dataclass, field

from cardgames.games.slap import options
from cardgames.games.slap.rules.events import Event, Kind
from cardgames.games.slap.table.computer import SPEEDS
from cardgames.games.slap.table.view import SlapUpdate, TableView
from cardgames.storage.user_data import UserData
from cardgames.table.client import TableClient, my_seat_among
from cardgames.table.clock import GUESS_MS
from cardgames.table.options import Choices
from cardgames.text.seats import subject

_RUN = 3


@dataclass
class Summary:
    """What the end screen knows beyond the view. It is `whole` if it began with the deal."""

    reactions: dict[int, list[int]] = field(default_factory=dict)
    whole: bool = False
    guessed: bool = False
    new_best: int | None = None
    advice: str = ""
    names: dict[int, str] = field(default_factory=dict)
    """Who was seen to play from each seat."""

    def name(self, view: TableView, seat: int, my_seat: int | None) -> str:
        """A leaver's figures stay theirs, even when someone new has the seat."""
        player = view.player(seat)
        # A game saved by an older release marks nobody as playing.
        if player and (player.playing or not any(each.playing for each in view.players)):
            return str(subject(view, seat, my_seat))
        return self.names.get(seat, f"Seat {seat}")


class Tally:
    def __init__(self, user: UserData, client: TableClient, choices: Choices) -> None:
        self._user, self._client, self._choices = user, client, choices
        self._best = self._stored_best()
        self._is_over = False
        self._run = 0
        """Wins in a row, or losses if it is negative."""
        self.summary = Summary()
        self.is_first_game = True
        self.offer = ""
        """The speed to try next."""

    def see(self, update: SlapUpdate) -> None:
        """A finished game is in the history before its last update arrives."""
        view, event = update.view, update.event
        if event and event.kind is Kind.DEALT and view.game and not view.game.placed:
            self.summary, self.offer = Summary(whole=True), ""
        if view.in_play:
            self.summary.names |= {player.seat: player.name for player in view.players}
        if event:
            self._note_reactions(event)
        was_over, self._is_over = self._is_over, view.game is not None and not view.in_play
        if self._is_over and not was_over:
            self.is_first_game = False
            self._note_best()
            self._note_run(view)

    def choices_at(self, view: TableView, speed: str) -> Choices:
        """This table's again. A game that was carried on has only its view to go by."""
        rules = view.rules
        slaps = {options.DOUBLES: rules.doubles, options.SANDWICHES_ONLY: rules.sandwiches}
        same = {
            options.SPEED.name: speed,
            options.SEATS.name: rules.seats,
            options.FIRST_TO.name: rules.first_to,
            options.SANDWICHES.name: rules.sandwiches,
            options.SLAPS.name: ",".join(name for name, counts in slaps.items() if counts),
            options.HEAD_START.name: view.head_start_ms,
        }
        return Choices({**self._choices.given, **same})

    def _note_reactions(self, event: Event) -> None:
        for claim in event.reactions:
            if claim.ms >= GUESS_MS:
                self.summary.reactions.setdefault(claim.seat, []).append(claim.ms)
            else:
                self.summary.guessed = True

    def _stored_best(self) -> int | None:
        kinds = self._user.games[self._client.game].record_names
        return self._user.history.best_reaction(self._user.player.key, kinds)

    def _note_best(self) -> None:
        before, self._best = self._best, self._stored_best()
        is_personal = len(self._client.seats) == 1
        if is_personal and self._best and (before is None or self._best < before):
            self.summary.new_best = self._best

    def _note_run(self, view: TableView) -> None:
        choices, speeds = self._choices.over(self._user.settings), list(SPEEDS)
        seat, speed = my_seat_among(self._client.seats), choices[options.SPEED]
        by_name = speed in speeds and choices[options.REACTION] is None
        if not (view.game and seat and view.computers and view.rules.has_races and by_name):
            return
        step = 1 if view.game.winner == seat else -1
        self._run = self._run + step if self._run * step > 0 else step
        if abs(self._run) >= _RUN and 0 <= (place := speeds.index(speed) + step) < len(speeds):
            self.offer = speeds[place]
            self.summary.advice = (
                f"{self._run} wins in a row! Ready for a faster computer?"
                if step > 0
                else "That computer is quick. How about a slower one?"
            )
