"""A slap game in time: when a card may be placed, a race judged, or a pause lifted."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from cardgames.engine.errors import IllegalMove
from cardgames.table.clock import Alarm, Clock
from cardgames.table.deals import Deals
from cardgames.table.messages import Command, Notice, NoticeKind, Player, Request, Update
from cardgames.table.table import Table, Unfinished

from .matches import FEWEST_SEATS
from .pause import Pause
from .race import AdaptiveComputer, Computer, Opponents, Referee, is_fair
from .rules import NOTHING_TO_SNAP, Claim, Event, Kind, SlapGame, SlapView, Step, rebuild
from .view import BARRED, SavedSlap, SlapCommand, SlapSetup, SlapUpdate, TableView

UNCOVERED_SECONDS = 0.2
REDEAL_SECONDS = 2.0
_LAST_CALL_SECONDS = 3
_PING_WORTH_TELLING_MS = 10
_MOST_CARDS_SKIPPED = 10_000  # A few deals of Beggar-My-Neighbour never end.
_ENDINGS = (Kind.RAN_OUT, Kind.NO_MATCH_LEFT, Kind.WON)


class SlapTable(Table[SlapSetup, SavedSlap, TableView, Event]):
    """The `computers` take the last seats. Those that a host adds follow the fastest person."""

    setup: SlapSetup
    has_secrets = False
    times_races = True
    fewest_players = FEWEST_SEATS

    def __init__(
        self, setup: SlapSetup, deals: Deals, clock: Clock, computers: Sequence[Computer] = ()
    ) -> None:
        super().__init__(setup.rules.seats, clock, setup.turn_seconds if setup.online else 0)
        self.game, self.setup = setup.rules.game, setup
        self._deals = deals
        self._game: SlapGame | None = None
        self._shown: SlapView | None = None
        self._last_race: Event | None = None
        self._finished_deal: int | None = None
        self._began = self._shown_at = 0.0
        self._on_screen = True
        self._referee = Referee(setup.online, setup.head_start_ms)
        self._pings: dict[int, int] = {}
        self._pause = Pause(clock, self._turn_seconds)
        self._next_card, self._judgement = Alarm(clock), Alarm(clock)
        self._opponents = Opponents(enumerate(computers, self.seats - len(computers) + 1))
        self._seat_computers(list(self._opponents))

    def update(
        self, seat: int | None = None, notice: Notice | None = None, event: Event | None = None
    ) -> SlapUpdate:
        pause, paused = self._pause, self._pause.is_on
        view = TableView(
            self._state,
            self.setup.rules,
            self.seated,
            replace(self._shown, top=()) if self._shown and paused else self._shown,
            paused,
            self._finished_deal,
            self.setup.head_start_ms,
            tuple(map(self._pings.get, self.setup.rules.seat_numbers)),
            may_resume=pause.may_lift(self.people),
            seconds=pause.last_call.seconds_left
            or (pause.opening if paused else self._timer).seconds_left,
            computers=tuple(self._opponents),
            departed=self.departed,
            awaited=self._awaited,
            paused_by=tuple(sorted(pause.makers)) if paused and self.setup.online else (),
            may_not_pause=tuple(sorted(pause.overruled)),
            last_race=self._last_race,
        )
        return Update(view, event, notice)

    def known_to(self, seat: int | None) -> object:
        game = self._game
        return game and (tuple(game.pile.cards), [*map(len, game.stocks.values())])

    def close(self) -> None:
        super().close()
        self._stop_timers()

    def note_ping(self, seat: int, ms: int) -> None:
        self._referee.pings[seat], told = ms, self._pings.get(seat)
        if told is None or abs(ms - told) >= _PING_WORTH_TELLING_MS or is_fair(ms) != is_fair(told):
            self._pings[seat] = ms
            self._emit()
            self._publish()

    def save(self) -> SavedSlap:
        saved = SavedSlap(self.setup, self.people, None, None, computers=self._computer_players)
        if self._game:
            saved.record, saved.deal = self._game.record, self._deck.number
        return saved

    def unfinished(self) -> Unfinished[SavedSlap] | None:
        begun = self._game and self._game.placed and not self._game.winner
        return Unfinished(self.save()) if begun else None

    def takes_up(self, saved: SavedSlap, afresh: bool) -> bool:
        same_people = self.names in ((), tuple(player.name for player in saved.players))
        return same_people and super().takes_up(saved, afresh)

    def restore(self, saved: SavedSlap) -> None:
        if len(self.computers) > 1 and not saved.computers:  # Release 1.2.0 numbered them.
            for seat in self.computers:
                self._change(seat, name=f"Computer {seat}")
        self._expect(saved.players, saved.computers)
        if saved.record:
            self._game, steps = rebuild(saved.record)
            for event, _ in steps:
                self._note_race(event)
            self._deck = replace(self._deals.next(), number=saved.deal)
            self._began = self._clock.now() - saved.record.actions[-1].at / 1000
            self._shown, self._on_screen = self._game.view(), False
            if self.in_play:
                self._take_up(self._game)
                self._outbox.clear()

    def _take_up(self, game: SlapGame) -> None:
        """A local player is back at once. On a server, everyone has gone away."""
        if not self.setup.online:
            self._start_afresh(game)
            return
        self._time_the_turn(game)
        self._pause.makers = {player.seat for player in self.people} & {*game.seats_in}
        self._pause_now(game)

    def _handle(self, seat: int, request: Request) -> None:
        if request.move == Command.READY and (self._game or self.update().view.may_get_ready):
            self._get_ready(seat)
            return
        if (game := self._game) is None:
            more = "a second player" if self.seats == FEWEST_SEATS else "more players"
            raise IllegalMove(f"The game needs {more}.")
        match request.move:
            case Command.SHOWN:
                self._card_shown(game, request.card)
            case Command.PAUSE:
                self._ask_to_pause(game, seat)
            case Command.RESUME:
                self._resume(game, seat)
            case SlapCommand.PLACE | SlapCommand.SNAP | Command.HURRY if self._pause.is_on:
                raise IllegalMove("The game is paused.")
            case SlapCommand.PLACE:
                self._ask_to_place(game, seat, request)
            case SlapCommand.SNAP:
                now = self._clock.now()
                self._claim(game, self._referee.credit(seat, request.card, request.ms, now))
            case Command.HURRY:
                self._skip(game)
            case _:
                raise self._unknown(request)

    # Games and deals.

    @property
    def in_play(self) -> bool:
        return self._game is not None and not self._game.winner

    def _get_ready(self, seat: int) -> None:
        if self.in_play:
            raise IllegalMove("This game is not over.")
        self._ready(seat)

    def _deal(self, willing: list[Player]) -> None:
        game = self._game = SlapGame(self.setup.rules)
        self._began, self._finished_deal, self._last_race = self._clock.now(), None, None
        self._pause.clear()
        self._referee.start(0, self._began)
        self._deal_in(self.players)
        for seat in self._empty_seats():
            game.leave(seat)
        self._deal_cards(game)

    def _deal_cards(self, game: SlapGame) -> None:
        self._deck = self._deals.next()
        self._show(game, game.deal(self._deck.cards, self._elapsed_ms()))

    def _clear_cards(self) -> None:
        self._game = self._shown = self._last_race = None
        self._stop_timers()

    def _play_on(self) -> None:
        if (game := self._game) is None:
            return
        for seat in sorted(game.stocks.keys() - self.players.keys() - game.gone):
            if not game.winner:
                self._pause.makers.discard(seat)
                self._show(game, game.leave(seat, self._elapsed_ms()))
        if self.setup.online and not self._is_attended:
            self._pause_now(game)
        self._pause.opening.run(self._is_attended)
        if self._run_timer() or self._pause.is_on:
            self._emit()

    def _would_end_without(self, seat: int) -> bool:
        assert self._game
        trial, _ = rebuild(self._game.record)
        return seat not in trial.gone and any(e.kind is Kind.WON for e, _ in trial.leave(seat))

    def _put_computer(self, player: Player) -> None:
        self._opponents.setdefault(player.seat, AdaptiveComputer())
        super()._put_computer(player)

    def _remove(self, seat: int) -> Player:
        self._opponents.pop(seat, None)
        self._pings.pop(seat, None)
        self._referee.pings.pop(seat, None)
        return super()._remove(seat)

    def _skip(self, game: SlapGame) -> None:
        if game.turn is None or any(seat not in self.computers for seat in game.seats_in):
            raise IllegalMove("You can skip to the result once every person is out.")
        at, self._on_screen = self._elapsed_ms(), False
        steps = self._opponents.play_on(game, self._deck.chance, at, _MOST_CARDS_SKIPPED)
        while steps[-1][0].kind is Kind.NO_MATCH_LEFT:  # The next deal is to computers alone.
            self._deck = self._deals.next()
            game.deal(self._deck.cards, at)
            steps = self._opponents.play_on(game, self._deck.chance, at, _MOST_CARDS_SKIPPED)
        self._show(game, steps)

    # Placing.

    def _ask_to_place(self, game: SlapGame, seat: int, request: Request) -> None:
        if refusal := game.place_refusal(seat):
            raise IllegalMove(refusal)
        self._check_state(request)
        self._pause.overruled.discard(seat)
        wait = self._shown_at + UNCOVERED_SECONDS - self._clock.now()
        if game.pile.cards and wait > 0:
            self._place_later(game, seat, wait)
        else:
            self._place(game, seat)

    def _place_later(self, game: SlapGame, seat: int, wait: float) -> None:
        self._later(self._next_card, wait, lambda: self._place(game, seat))

    def _place(self, game: SlapGame, seat: int) -> None:
        self._on_screen = False
        self._show(game, game.place(seat, self._elapsed_ms()))

    def _card_shown(self, game: SlapGame, card: int) -> None:
        """Here, times run from the frame, which comes a little after the card is placed."""
        is_new = card == game.placed and game.pile.cards and not self._on_screen
        if self.setup.online or self._pause.is_on or not is_new:
            return
        self._on_screen = True
        self._start_clock(game)
        if game.turn and self._next_card.is_set and not self._goes_on_by_itself(game):
            self._place_later(game, game.turn, UNCOVERED_SECONDS)  # Asked for before the frame.
        else:
            self._plan(game)
            self._let_computers_look(game)

    def _start_clock(self, game: SlapGame) -> None:
        self._shown_at = self._clock.now()
        if game.racing:
            self._referee.start(game.placed, self._shown_at)

    def _goes_on_by_itself(self, game: SlapGame) -> bool:
        return game.needs_collect or (self._is_played_for(game.turn) and not game.racing)

    def _plan(self, game: SlapGame) -> None:
        """Set the timer for whatever happens next by itself."""
        self._next_card.cancel()
        delay = max(self.setup.delay_ms / 1000, UNCOVERED_SECONDS)
        if self._pause.is_on:
            return
        if game.needs_deal:
            self._later(self._next_card, REDEAL_SECONDS, lambda: self._deal_cards(game))
        elif game.needs_collect:
            self._later(
                self._next_card, delay, lambda: self._show(game, game.collect(self._elapsed_ms()))
            )
        elif game.turn and self._goes_on_by_itself(game):
            self._place_later(game, game.turn, delay)

    # Races.

    def _let_computers_look(self, game: SlapGame) -> None:
        if not self._opponents or self._pause.is_on:
            return
        if game.racing:
            for claim in self._opponents.claims(game, self._deck.chance):
                self._referee.hear(claim)
            self._await_judgement(game)
        elif blunder := self._opponents.blunder(game, self._deck.chance):
            self._later(self._next_card, blunder.ms / 1000, lambda: self._claim(game, blunder))

    def _claim(self, game: SlapGame, claim: Claim) -> None:
        if game.is_barred(claim.seat, claim.card):
            self._announce(BARRED, claim.seat)
        elif refusal := game.snap_refusal(claim.seat, claim.card):
            raise IllegalMove(refusal)
        elif game.racing and claim.card == game.placed:
            self._referee.hear(claim)
            self._await_judgement(game)
        elif steps := game.snap([claim], self._elapsed_ms()):
            self._opponents.learn(steps[0][0], ())
            self._show(game, steps)
        else:
            raise IllegalMove(NOTHING_TO_SNAP.format(game.rules.verb))

    def _await_judgement(self, game: SlapGame) -> None:
        self._judgement.cancel()
        if not self._referee.claims_of(game.contenders):
            return
        if (last_chance := self._referee.last_chance(game.contenders, self.computers)) is None:
            self._judge(game)
        else:
            self._later(self._judgement, last_chance - self._clock.now(), lambda: self._judge(game))

    def _judge(self, game: SlapGame) -> None:
        contenders = game.contenders[:]
        steps = game.snap(self._referee.claims_of(contenders), self._elapsed_ms())
        self._opponents.learn(steps[0][0], contenders)
        self._show(game, steps)

    # Waiting for people.

    def _time_the_turn(self, game: SlapGame) -> None:
        """The same wait follows every card, so that the countdown marks no match."""
        self._timer.end()
        if game.turn:
            self._begin_turn(lambda: self._time_up(game))
            self._run_timer()

    def _seats_to_move(self) -> tuple[int, ...]:
        game = self._game
        if not (game and game.turn) or self._pause.is_on:
            return ()
        if game.racing and not {game.turn, *self.computers} & {*game.contenders}:
            return tuple(game.contenders)  # The seat to move can neither place nor snap.
        return () if game.turn in self.computers else (game.turn,)

    def _time_up(self, game: SlapGame) -> None:
        if self._judgement.is_set or self._next_card.is_set:
            self._time_the_turn(game)
        elif game.racing:
            self._call_tie(game)
        elif seat := game.turn:
            self._announce(NoticeKind.TIMED_OUT, seat)
            self._note_time_up(seat)
            if self._pause.is_on:
                self._time_the_turn(game)
            else:
                self._place(game, seat)

    def _call_tie(self, game: SlapGame) -> None:
        self._emit(Notice(NoticeKind.TIMED_OUT, name="Everyone"))
        self._show(game, game.call_tie(self._elapsed_ms()))

    def _came_back(self, seat: int) -> None:
        if self.setup.online and (game := self._game) and game.turn == seat:
            self._plan(game)  # Their card is no longer placed for them.

    # Pauses.

    def _ask_to_pause(self, game: SlapGame, seat: int) -> None:
        if not game.winner:
            self._pause.ask(seat)
            if self._pause.is_on:
                self._emit()
            self._pause_after_race(game)

    def _went_away(self, seat: int) -> None:
        game = self._game
        if game and self.in_play and seat in game.seats_in and seat not in self._pause.overruled:
            self._pause.makers.add(seat)
            self._pause_now(game)

    def _pause_now(self, game: SlapGame) -> None:
        """A snap that has been made stands, and a race that nobody has answered is a tie."""
        ms = (self._clock.now() - self._shown_at) * 1000
        claims = self._referee.claims_of(game.contenders)
        if game.racing and not any(c.seat not in self.computers or c.ms <= ms for c in claims):
            self._call_tie(game)
        self._pause_after_race(game)

    def _pause_after_race(self, game: SlapGame) -> None:
        """No key stops a race, but one that nobody answers cannot put a pause off for ever."""
        is_wanted = self._pause.makers or (self.setup.online and not self._is_attended)
        if self._pause.is_on or game.winner:
            return
        if not is_wanted:
            self._pause.last_call.cancel()
        elif not game.racing:
            self._pause.begin(partial(self._act_and_publish, self._open_pause), self._is_attended)
            self._run_timer()
            self._plan(game)
            self._announce(NoticeKind.PAUSED)
        elif not self._pause.last_call.is_set:
            self._later(self._pause.last_call, _LAST_CALL_SECONDS, lambda: self._pause_now(game))

    def _open_pause(self) -> None:
        self._pause.is_open = True
        self._emit()

    def _resume(self, game: SlapGame, seat: int) -> None:
        if not self._pause.is_on:
            self._pause.makers.discard(seat)
            self._pause_after_race(game)
            return
        self._pause.withdraw(seat, self.people)
        if self._pause.is_on:
            self._emit()
            return
        self._start_clock(game)
        self._run_timer()
        self._announce(NoticeKind.RESUMED)
        self._plan(game)

    # Telling everyone.

    def _show(self, game: SlapGame, steps: list[Step]) -> None:
        """After a burn or a late snap, a card on its way still lands and no timer starts again."""
        if game.winner:
            self._pause.clear()  # Quietly: there is nothing to play on with.
        before, after = self._shown, steps[-1][1] if steps else game.view()
        if moved_on := before is None or _course(before) != _course(after):
            self._time_the_turn(game)
        if not steps:
            self._shown = after
            self._emit()
        for event, self._shown in steps:
            if moved_on:
                self._state += 1
            self._note_ending(game, event)
            self._note_race(event)
            self._emit(event=event)
        if game.racing and before and before.placed == game.placed:
            self._await_judgement(game)
        elif moved_on:
            self._start_afresh(game)
        elif not self._next_card.is_set:
            self._plan(game)

    def _note_race(self, event: Event) -> None:
        if event.kind is Kind.TOO_LATE and self._last_race:
            self._last_race = replace(
                self._last_race, claims=(*self._last_race.claims, *event.claims[1:])
            )
        elif event.claims or event.taken:
            self._last_race = event

    def _note_ending(self, game: SlapGame, event: Event) -> None:
        if game.turn is None and event.kind in _ENDINGS:
            self._finished_deal = self._deck.number
        if event.kind is Kind.WON and event.seat:
            if game.placed and event.seat in self.players:
                self._count_result({event.seat})
            self.saver.finished(game.record, 1 if event.seat == 1 else -1)

    def _start_afresh(self, game: SlapGame) -> None:
        self._start_clock(game)
        self._referee.claims.clear()
        self._judgement.cancel()
        self._plan(game)
        self._pause_after_race(game)
        if self.setup.online:
            self._let_computers_look(game)

    def _stop_timers(self) -> None:
        self._next_card.cancel()
        self._judgement.cancel()
        self._pause.clear()
        self._pause.opening.close()

    def _elapsed_ms(self) -> int:
        return round((self._clock.now() - self._began) * 1000)


def _course(view: SlapView) -> tuple[object, ...]:
    """What decides the next thing to happen."""
    return view.placed, view.pile, view.turn, view.settled, view.debt_is_due, view.winner
