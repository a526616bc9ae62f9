"""Snap in time: when a card may be placed, and when a race can be judged."""

from dataclasses import replace

from cardgames.engine.errors import IllegalMove
from cardgames.games.slap.rules import SEATS, Claim, Event, Kind, Snap, SnapView, Step, rival
from cardgames.games.slap.table.computer import Computer
from cardgames.games.slap.table.referee import Referee, is_fair
from cardgames.games.slap.table.view import SavedSnap, SlapCommand, SnapSetup, SnapUpdate, TableView
from cardgames.table.clock import Alarm, Clock
from cardgames.table.deals import Deals
from cardgames.table.messages import Command, Notice, NoticeKind, Player, Request, Update
from cardgames.table.table import Table, Unfinished

NOTHING_TO_SNAP = "Nothing to snap yet."
COMPUTER_SEAT = 2
UNCOVERED_SECONDS = 0.2
REDEAL_SECONDS = 2.0
_PING_WORTH_TELLING_MS = 10


class SnapTable(Table):
    """With a `computer`, it has seat 2."""

    game = "snap"
    setup: SnapSetup
    has_secrets = False
    times_races = True
    oldest_protocol = 1

    def __init__(
        self, setup: SnapSetup, deals: Deals, clock: Clock, computer: Computer | None = None
    ) -> None:
        super().__init__(len(SEATS), clock)
        self.setup = setup
        self._deals = deals
        self._computer = computer
        self._game: Snap | None = None
        self._shown: SnapView | None = None
        self._finished_deal: int | None = None
        self._began = self._shown_at = 0.0
        self._on_screen = True
        self._referee = Referee(setup.online, setup.head_start_ms)
        self._pings: dict[int, int] = {}
        self._pausing: set[int] = set()
        self._paused = False
        self._next_card = Alarm(clock)
        self._judgement = Alarm(clock)
        if computer:
            self._put_computer(Player(COMPUTER_SEAT, computer.name))

    def update(
        self, seat: int | None = None, notice: Notice | None = None, event: Event | None = None
    ) -> SnapUpdate:
        game = replace(self._shown, top=()) if self._shown and self._paused else self._shown
        view = TableView(
            self._state,
            self.setup.rules,
            self._seated,
            game,
            self._paused,
            self._finished_deal,
            self.setup.head_start_ms,
            (self._pings.get(1), self._pings.get(2)),
            may_resume=tuple(sorted(self._pausing)),
        )
        return Update(view, event, notice)

    def close(self) -> None:
        super().close()
        self._next_card.cancel()
        self._judgement.cancel()

    def note_ping(self, seat: int, ms: int) -> None:
        self._referee.pings[seat], told = ms, self._pings.get(seat)
        if told is None or abs(ms - told) >= _PING_WORTH_TELLING_MS or is_fair(ms) != is_fair(told):
            self._pings[seat] = ms
            self._emit()
            self._publish()

    def save(self) -> SavedSnap:
        if self._game is None:
            return SavedSnap(self.setup, self.people, None, None)
        return SavedSnap(self.setup, self.people, self._game.record, self._deck.number)

    def unfinished(self) -> Unfinished | None:
        begun = self._game and self._game.placed and not self._game.winner
        return Unfinished(self.save()) if begun else None

    def restore(self, saved: SavedSnap) -> None:
        self._expect(saved.players)
        if saved.record:
            self._game, _ = saved.record.rebuild()
            self._deck = replace(self._deals.next(), number=saved.deal)
            self._began = self._clock.now() - saved.record.actions[-1].at / 1000
            self._shown, self._on_screen = self._game.view(), False
            self._paused = self._game.winner is None

    def _handle(self, seat: int, request: Request) -> None:
        game = self._game
        if game is None:
            raise IllegalMove("The game needs a second player.")
        match request.move:
            case Command.SHOWN:
                self._card_shown(game, request.card)
            case Command.PAUSE:
                self._pausing.add(seat)
                self._settle_pause(game)
            case Command.RESUME if self._paused and seat not in self._pausing:
                raise IllegalMove("The game goes on when the other player is back.")
            case Command.RESUME:
                self._pausing.discard(seat)
                self._settle_pause(game)
            case Command.READY:
                self._ready(game, seat)
            case SlapCommand.PLACE | SlapCommand.SNAP if self._paused:
                raise IllegalMove("The game is paused.")
            case SlapCommand.PLACE:
                self._ask_to_place(game, seat, request)
            case SlapCommand.SNAP:
                self._claim(
                    game, self._referee.credit(seat, request.card, request.ms, self._clock.now())
                )
            case _:
                raise self._unknown(request)

    # Games and deals.

    def _must_stay(self, seat: int) -> bool:
        """A game waits for a player for as long as their seat is held."""
        held = seat not in self._absences or self._absences[seat].is_set
        return held and self._game is not None and self._game.winner is None

    def _seats_changed(self) -> None:
        self._pausing &= {player.seat for player in self._seated if player.connected}
        full = len(self.players) == self.seats
        if self._game and full:
            self._settle_pause(self._game)
        elif self._game:
            self._game = self._shown = None
            self._paused = False
            self._next_card.cancel()
            self._judgement.cancel()
            self._emit()
        elif full:
            self._new_game()

    def _ready(self, game: Snap, seat: int) -> None:
        if game.winner is None:
            raise IllegalMove("This game is not over.")
        self._change(seat, ready=True)
        if self._computer or self.players[rival(seat)].ready:
            self._new_game()
        else:
            self._announce(NoticeKind.READY, seat)

    def _new_game(self) -> None:
        self._game = Snap(self.setup.rules)
        self._began = self._clock.now()
        self._finished_deal = None
        self._pausing.clear()
        self._referee.start(0, self._began)
        for seat in SEATS:
            self._change(seat, ready=False, playing=True)
        self._paused = False
        self._deal(self._game)

    def _deal(self, game: Snap) -> None:
        self._deck = self._deals.next()
        self._show(game, game.deal(self._deck.cards, self._elapsed_ms()))

    # Placing.

    def _ask_to_place(self, game: Snap, seat: int, request: Request) -> None:
        if refusal := game.place_refusal(seat):
            raise IllegalMove(refusal)
        self._check_state(request)
        wait = self._shown_at + UNCOVERED_SECONDS - self._clock.now()
        if game.pile and wait > 0:
            self._place_later(game, seat, wait)
        else:
            self._place(game, seat)

    def _place_later(self, game: Snap, seat: int, wait: float) -> None:
        self._later(self._next_card, wait, lambda: self._place(game, seat))

    def _place(self, game: Snap, seat: int) -> None:
        self._on_screen = False
        self._show(game, game.place(seat, self._elapsed_ms()))

    def _card_shown(self, game: Snap, card: int) -> None:
        """Times run from the frame, which comes a little after the card is placed."""
        if self.setup.online or self._on_screen or card != game.placed or not game.pile:
            return
        self._on_screen = True
        self._start_clock(game)
        computer, chance = self._computer, self._deck.chance
        if computer and game.racing:
            self._claim(game, Claim(COMPUTER_SEAT, card, computer.reaction_ms(chance)))
        elif not self._is_computers_turn(game):
            if self._next_card.is_set and game.turn:  # A player pressed before the frame.
                self._place_later(game, game.turn, UNCOVERED_SECONDS)
        elif (
            computer and len(game.pile) > 1 and not self._paused and computer.snaps_falsely(chance)
        ):
            blunder = Claim(COMPUTER_SEAT, card, computer.reaction_ms(chance))
            self._later(self._next_card, blunder.ms / 1000, lambda: self._claim(game, blunder))
        else:
            self._plan(game)

    def _start_clock(self, game: Snap) -> None:
        self._shown_at = self._clock.now()
        if game.racing:
            self._referee.start(game.placed, self._shown_at)

    def _is_computers_turn(self, game: Snap) -> bool:
        return self._computer is not None and not game.place_refusal(COMPUTER_SEAT)

    def _plan(self, game: Snap) -> None:
        """Set the timer for whatever happens next by itself."""
        self._next_card.cancel()
        if self._paused:
            return
        if game.needs_deal:
            self._later(self._next_card, REDEAL_SECONDS, lambda: self._deal(game))
        elif self._is_computers_turn(game):
            delay = max(self.setup.delay_ms / 1000, UNCOVERED_SECONDS)
            self._place_later(game, COMPUTER_SEAT, delay)

    # Races.

    def _claim(self, game: Snap, claim: Claim) -> None:
        if not (game.racing and claim.card == game.placed):
            if not (steps := game.snap([claim], self._elapsed_ms())):
                raise IllegalMove(NOTHING_TO_SNAP)
            self._show(game, steps)
            return
        if (last_chance := self._referee.hear(claim)) is None:
            self._judge(game)
        else:
            self._later(self._judgement, last_chance - self._clock.now(), lambda: self._judge(game))

    def _judge(self, game: Snap) -> None:
        self._show(game, game.snap(list(self._referee.claims.values()), self._elapsed_ms()))

    def _teach_computer(self, event: Event) -> None:
        times = {claim.seat: claim.ms for claim in event.claims}
        if self._computer and event.kind in (Kind.SNAPPED, Kind.TIED) and COMPUTER_SEAT in times:
            self._computer.raced(times[COMPUTER_SEAT], times.get(1))
        elif self._computer and event.kind is Kind.TOO_LATE:
            self._computer.late(times[COMPUTER_SEAT], times[1])

    # Telling everyone.

    def _show(self, game: Snap, steps: list[Step]) -> None:
        for event, self._shown in steps:
            if event.kind is not Kind.TOO_LATE:
                self._state += 1
            if event.kind in (Kind.RAN_OUT, Kind.NO_MATCH_LEFT, Kind.WON):
                self._finished_deal = self._deck.number
            if event.kind is Kind.WON and event.seat:
                self._change(event.seat, wins=self.players[event.seat].wins + 1)
                self.saver.finished(game.record, 1 if event.seat == 1 else -1)
            self._teach_computer(event)
            self._emit(event=event)
        if steps[0][0].kind is not Kind.TOO_LATE:
            self._start_clock(game)
            self._referee.claims.clear()
            self._judgement.cancel()
            self._plan(game)
            self._settle_pause(game)

    def _settle_pause(self, game: Snap) -> None:
        """No key stops a race under way. A drop does, unless someone has already snapped."""
        dropped = not all(player.connected for player in self._seated) and not self._referee.claims
        asked = bool(self._pausing) and (self._paused or not game.racing)
        paused = (dropped or asked) and game.winner is None
        if paused != self._paused:
            self._paused = paused
            self._start_clock(game)
            self._announce(NoticeKind.PAUSED if paused else NoticeKind.RESUMED)
            self._plan(game)

    def _elapsed_ms(self) -> int:
        return round((self._clock.now() - self._began) * 1000)
