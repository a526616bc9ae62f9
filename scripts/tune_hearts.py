"""Make the weights by which the seats in a play-out of Hearts choose, by self-play.

Every seat draws its cards at random, by their scores. After each batch of hands, the weights move
towards the choices that turned out better than usual. This is the REINFORCE policy gradient.
"""

import argparse

import numpy as np

from cardgames.games.hearts import policy
from cardgames.games.hearts.playouts import Playouts
from cardgames.games.hearts.policy import COUNT, QUEEN, TABLE_SIZE, TABLES, UNIT, WHOLE_SUIT
from cardgames.games.hearts.rules import ALL_POINTS, JACK_POINTS, Rules

HANDS = 2000
CARDS = np.array([1 << number for number in policy.NUMBER.values()])
HIGH_CARDS = 0b1111100000000


class Learner(policy.Policy):
    """Notes each choice: the tricks left, who made it, the weights behind it, and its slope."""

    def __init__(self, weights, dice):
        super().__init__(weights)
        self.dice, self.cards, self.aims = dice, [], []

    def card(self, turn, rows):
        cards, points, places = self.scores(turn)
        odds = np.exp(np.maximum(points - points.max(axis=0), -40))
        total = odds.sum(axis=0)
        roll = self.dice.random(len(rows), np.float32) * total * 0.999 + total * 0.0005
        picked = (odds.cumsum(axis=0) < roll).sum(axis=0)
        is_picked = np.arange(len(cards))[:, None] == picked
        slope = is_picked - odds / total
        matters = np.flatnonzero((np.abs(slope) > 0.003) & (odds < total * 0.999))
        columns = matters % max(len(rows), 1)
        places = [each.take(matters) for each in places]
        note = rows[columns], turn.is_shooting[columns], places, slope.take(matters)
        self.cards.append((turn.left, *note))
        return (cards * is_picked).max(axis=0)

    def shoots(self, places, rows):
        chance = 1 / (1 + np.exp(-np.concatenate(self.weigh(places)).sum(axis=0)))
        shoots = self.dice.random(len(rows)) < chance
        self.aims.append((rows, places, shoots - chance))
        return shoots


class Lesson(Playouts):
    """Notes how each seat stands before each trick, to tell what is usual from there."""

    def note(self):
        suits = [self.hands >> 16 * suit & WHOLE_SUIT for suit in range(4)]
        high = sum(COUNT.take(suit & HIGH_CARDS) - COUNT.take(suit & 15) for suit in suits)
        guards = np.minimum(COUNT.take(suits[policy.SPADES]), 5)
        queen = (self._live >> QUEEN & 1) + (self.hands >> QUEEN & 1) * guards
        jack = self._prizes() >> policy.JACK & 1
        may_shoot = self.points == self._so_far
        group = ((np.clip(high, -5, 5) + 5) * 7 + queen) * 2 + jack
        group = (group * 3 + may_shoot + self.is_shooting).ravel()
        past = self.points + JACK_POINTS * self.jacks
        self.notes[self.left] = group, (past - past.mean(axis=0)).ravel()

    def play(self, card):
        if not self.place:
            self.note()
        super().play(card)


def deal(dice, hands):
    decks = dice.permuted(np.tile(CARDS, (hands, 1)), axis=1)
    return np.ascontiguousarray(decks.reshape(hands, 4, 13).sum(axis=2).T)


def unusual(values, groups):
    means = np.bincount(groups, values) / np.maximum(np.bincount(groups), 1)
    return values - means[groups]


def gradient(weights, dice, batch, daring):
    """`daring` is an extra prize for a moon: without it, none is tried before any is learnt."""
    house, learner = Rules(jack=batch % 5 == 4), Learner(weights, dice)
    lesson = Lesson(house, deal(dice, HANDS), learner)
    if places := batch % 4:
        lesson = lesson.exchanged(lesson.passes(), places)
    lesson.notes = {}
    lesson.finish()
    scored = lesson.scores()
    gain, moons = (scored.mean(axis=0) - scored).ravel(), (lesson.points == ALL_POINTS).ravel()
    gains = {n: unusual(gain + past, group) for n, (group, past) in lesson.notes.items()}
    shots = {n: unusual(moons * 26.0, group) for n, (group, _) in lesson.notes.items()}
    first_gain = gain - gain.mean()  # The pass makes the first trick's hand, so that is no guide.
    pulls, at = [], []
    for number, (left, rows, is_shooting, places_, slope) in enumerate(learner.cards):
        if places and number < 12:
            worth = np.where(is_shooting, moons[rows] * 26.0 - 5, first_gain[rows])
        else:
            worth = np.where(
                is_shooting, shots[left][rows] + gains[left][rows] / 4, gains[left][rows]
            )
        pulls.append(slope * worth)
        at.append(places_)
    pull = np.concatenate(pulls)
    found = np.array(
        [np.bincount(np.concatenate(t), pull, TABLE_SIZE) for t in zip(*at, strict=True)]
    )
    for rows, places_, slope in learner.aims:
        pull = slope * (gain + daring * moons)[rows]
        for table, each in zip(found, places_, strict=False):
            table += np.bincount(each.ravel(), np.tile(pull, len(each)), TABLE_SIZE)
    return found, moons.sum() / HANDS


def tune(batches, seed):
    """It starts from nothing, and saves as it goes."""
    dice, weights = np.random.default_rng(seed), np.zeros((TABLES, TABLE_SIZE), np.float32)
    weights[3, -200:] = -1  # At first, few seats try for the moon.
    mean, square = np.zeros((2, *weights.shape))
    for batch in range(batches):
        daring = 3 + 150 * 0.97**batch
        found, moons = gradient(weights, dice, batch, daring)
        # Adam, with a floor that keeps a weight that is seldom met from moving on noise.
        mean += 0.3 * (found - mean)
        square += max(0.02, 1 / (batch + 1)) * (found**2 - square)
        rate = 0.1 * min(1, 1.5 * (1 - batch / batches))
        weights += rate * (mean / (np.sqrt(square) + 8) - 0.01 * weights)
        if batch % 20 == 19:
            print(f"{batch + 1} batches: a moon in {moons:.1%} of hands", flush=True)
            np.save(policy.WEIGHTS, np.clip(weights * UNIT, -127, 127).round().astype(np.int8))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--batches", type=int, default=2400, help=f"Of {HANDS:,} hands each.")
    parser.add_argument("--seed", type=int, default=1)
    tune(**vars(parser.parse_args()))
