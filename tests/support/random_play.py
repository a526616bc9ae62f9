"""Seeded random play of any game, knowing nothing of it but its scenes."""

from functools import partial
from random import Random

from cardgames.games import GAMES
from cardgames.games.solitaire.table import ASK
from cardgames.table.deals import Deals
from cardgames.table.messages import Command, Request
from cardgames.table.options import SEATS, Choices, singly
from cardgames.table.publisher import Saver
from cardgames.table.turns.view import HINT, REVIEW
from tests.support.clock import ManualClock

MOST_STEPS = 5000


def is_a_long_game(option):
    return getattr(option, "name", "") == "first_to" and option.default > 1


def every_table(offered):
    """Those that `play` or `serve` offers, with the fewest seats and with the most."""
    found = {}
    for table in GAMES.tables:
        if (options := getattr(table, offered)) is not None:
            seats = [option.allowed for option in singly(options) if option.name == SEATS]
            for number in sorted({seats[0][0], seats[0][-1]}) if seats else [None]:
                given = {"delay_ms": 0} | ({SEATS: number} if number else {})
                given |= {o.name: 1 for o in table.rules if is_a_long_game(o)}
                found[f"{table.name}-{number}" if number else table.name] = (table, Choices(given))
    return found


def legal_actions(scene):
    """A scene offers a race at every card, lest it mark the one that can be won."""
    race, enabled = (
        scene.race,
        [a for a in scene.actions if a.enabled and a.move not in (HINT, REVIEW, ASK)],
    )
    if race and race.winnable:
        return [action for action in enabled if action.timed]
    return [action for action in enabled if not action.timed or (race and race.counts)]


def request_for(action, scene, chance):
    move = chance.choice(action.choices).move if action.choices else action.move
    if action.pick and chance.random() < 0.8:
        move = "+".join(card.code for card in chance.sample(action.pick.cards, action.pick.count))
    amount = action.amount.usual * action.amount.unit if action.amount else 0
    card = scene.race.card if action.timed else 0
    return Request(move, scene.state, amount, card, chance.randint(120, 240) if card else 0)


def pick(scene, chance):
    """Playing a card is likelier than anything else, so that games come to an end."""
    actions = legal_actions(scene)
    if chance.random() > 0.05:  # Pauses and blunders are rare.
        blunder = not (scene.race and scene.race.winnable)
        actions = [a for a in actions if a.move != Command.PAUSE and not (a.timed and blunder)]
    weights = [10 if action.card else 1 for action in actions]
    return chance.choices(actions, weights)[0] if actions else None


class Results(Saver):
    def __init__(self):
        self.records = []

    def finished(self, record, gain, seen=()):
        self.records.append(record)


class RandomTable:
    """A hosted table with a person in every seat. `heard` has each batch that each seat got."""

    def __init__(self, kind, choices, seed, deals=None):
        self.game, self.clock, self.chance = GAMES.tables[kind].game, ManualClock(), Random(seed)
        setup = self.game.setup(kind.name, choices, hosted=kind.serve is not None)
        self.table = self.game.new_table(setup, deals or Deals(seed), self.clock)
        self.table.saver = self.results = Results()
        self.heard = {seat: [] for seat in (None, *self.table.free_seats())}
        for seat in self.heard:
            self.table.listen(partial(self.hear, seat), seat)
        self.seats = [self.table.sit(f"P{seat}") for seat in self.table.free_seats()]
        self.requests = []

    def hear(self, seat, updates):
        self.heard[seat].append(updates)

    def scene(self, seat, updates=None):
        return self.game.scene(updates or [self.table.update(seat)], (seat,) if seat else ())

    def saved(self):
        return self.game.formats.saved.write(self.table.save())

    def send(self, seat, request):
        self.requests.append((seat, request))
        if seat:
            self.table.request(seat, request)
        self.clock.advance(0.25)

    def step(self):
        for seat in self.chance.sample(self.seats, len(self.seats)):
            if action := pick(scene := self.scene(seat), self.chance):
                return self.send(seat, request_for(action, scene, self.chance))
        return self.send(None, None)

    def steps(self, games=1):
        """Yield before each move, until that many games are over."""
        for _ in range(MOST_STEPS):
            if len(self.results.records) >= games:
                return
            yield
            self.step()
        raise AssertionError("The game does not end.")


class RandomPlayer:
    """Sits at a client, as a screen would."""

    def __init__(self, client, chance, recorder=None):
        self.client, self.chance, self.recorder = client, chance, recorder
        self.game, self.refusals, self.batches = GAMES[client.game].game, [], 0
        client.open(self)

    def show(self, updates):
        if self.recorder:
            self.recorder.see(updates)
        self.scene = self.game.scene(updates, self.client.seats)
        self.batches += 1

    def refused(self, reason):
        self.refusals.append(reason)

    def cut_off(self, reason, for_good):
        raise AssertionError(reason)

    def move(self):
        """Say whether there was one to make."""
        scene, seat = self.scene, self.client.seats[0]
        if scene.race and not self.client.is_remote:
            self.client.send(seat, Request(Command.SHOWN, scene.state, card=scene.race.card))
        if action := pick(self.scene, self.chance):
            for seat in action.seats:
                self.client.send(seat, request_for(action, self.scene, self.chance))
        return action is not None
