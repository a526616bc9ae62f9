"""A player at any table, a line at a time. All that it knows of the game is its scenes."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from typing import NamedTuple

from cardgames.engine.cards import Card, parse_cards, plain_code
from cardgames.engine.errors import BadCard, BadValue, CardGamesError, quoted
from cardgames.engine.money import CHIP, parse_chips
from cardgames.net.client.remote import RemoteClient
from cardgames.plain.console import Console, Line
from cardgames.plain.room import PlainRoom
from cardgames.storage.local import RemoteGameRecorder
from cardgames.storage.user_data import UserData
from cardgames.table.client import WATCHING, Stopwatch, TableClient
from cardgames.table.grammar import count, listed, uncapitalised
from cardgames.table.messages import Command, Request, TableUpdate
from cardgames.table.names import LONE_COMPUTER
from cardgames.table.options import Choices
from cardgames.table.scene import Action, Amount, Choice, Race, Scene, Sheet

_EMPTY_LINE = ("enter", "space")

Amounts = Mapping[str, int]
"""By move, the amount that an empty line repeats."""


class Answer(NamedTuple):
    """`move` is empty if one of the action's choices has yet to be made."""

    action: Action
    move: str
    amount: int = 0


def ways_to_answer(actions: Sequence[Action], amounts: Amounts) -> str:
    """As in "Type h to twist, s to stick." """
    if picking := next((action for action in actions if action.pick), None):
        others = ways_to_answer([action for action in actions if not action.pick], amounts)
        return f"{_by_picking(picking)} {others}".strip()
    cards = [action for action in actions if action.card]
    typed = [f"{a.key} to {_verb(a)}" for a in actions if a.key not in ("", *_EMPTY_LINE)]
    if cards:
        codes = ", ".join(action.card.code for action in cards if action.card)
        typed.insert(0, f"a card to {_verb(cards[0])} it ({codes})")
    sentences = [_by_enter(action, amounts) for action in actions if action.key in _EMPTY_LINE]
    return " ".join([*sentences, f"Type {', '.join(typed)}."] if typed else sentences)


def ways_to_choose(action: Action) -> str:
    ways = [f"{c.key} for {c.label}" if c.key else c.label for c in action.choices]
    return f"Type {', '.join(ways)}."


def in_lines(sheet: Sheet) -> list[str]:
    """A column to a line if each has a card, and otherwise a row to a line."""
    if sheet.cards:
        columns = zip(sheet.columns, sheet.cards, *sheet.rows, strict=True)
        return [f"{name}: {', '.join(map(str, filter(None, rest)))}." for name, *rest in columns]
    return [
        f"{heading}: {', '.join(map(' '.join, zip(sheet.columns[1:], cells, strict=True)))}."
        for heading, *cells in sheet.rows
    ]


def _verb(action: Action) -> str:
    return uncapitalised(action.label)


def _by_picking(action: Action) -> str:
    example = action.move.replace("+", " ")
    return f"Type {len(example.split())} cards to {_verb(action)}, such as {example}."


def _by_enter(action: Action, amounts: Amounts) -> str:
    if action.amount is None:
        return f"Press Enter to {_verb(action)}."
    usual = _usual(action.amount, amounts.get(action.move))
    return f"Type an amount, or press Enter to {_verb(action)} {usual:,}."


def _usual(amount: Amount, last: int | None) -> int:
    return max(amount.least, min(last // amount.unit, amount.most)) if last else amount.usual


def move_among(typed: str, legal: Sequence[str]) -> str | None:
    """As the protocol writes it. Several cards may also come with spaces, and in another order."""

    def parts(move: str) -> list[str]:
        return [plain_code(part) for part in re.findall(r"[^+,\s]+", move)]

    wanted = parts(typed)
    alike = [move for move in legal if sorted(parts(move)) == sorted(wanted)]
    return min(alike, key=lambda move: parts(move) != wanted, default=None)


def understand(typed: str, actions: Sequence[Action], amounts: Amounts) -> Answer:
    """An action that is not enabled is understood too, so that the table can say why not."""
    word = typed.lower()
    for action in sorted(actions, key=lambda action: not action.enabled):
        names = (action.key, action.label.lower(), action.move, *action.words)
        if not (action.card or action.pick) and (
            word in names if word else action.key in _EMPTY_LINE
        ):
            amount = action.amount
            size = _usual(amount, amounts.get(action.move)) * amount.unit if amount else 0
            return Answer(action, "" if action.choices else action.move, size)
    if typed and (picking := next((a for a in actions if a.pick and a.enabled), None)):
        return Answer(picking, "+".join(c.code for c in parse_cards(typed.replace("+", " "))))
    if answer := _by_key(word, actions) or _by_card(typed, actions) or _by_amount(typed, actions):
        return answer
    raise BadValue(f"{quoted(typed)} is not a move here." if typed else "Type a move.")


def _by_key(word: str, actions: Sequence[Action]) -> Answer | None:
    """An action's key and one of its choices, on one line."""
    key, _, rest = word.partition(" ")
    asking = next((a for a in actions if a.choices and a.key and a.key == key), None)
    return Answer(asking, choose(rest.strip(), asking).move) if asking else None


def _by_card(typed: str, actions: Sequence[Action]) -> Answer | None:
    code, *rest = re.split(r"[\s:,]+", typed, maxsplit=1)
    on_cards = {action.card: action for action in actions if action.card}
    try:
        card = Card.parse(code)
    except BadCard:
        return None
    if (action := on_cards.get(card)) is None:
        raise BadValue(f"You have no {card} to play.")
    if any(rest):
        try:
            return Answer(action, choose(rest[0], action).move)
        except BadValue:  # The table can say better what is wrong with it.
            return Answer(action, f"{card.code}:{rest[0]}")
    return Answer(action, action.picked if action.choices and action.enabled else action.move)


def _by_amount(typed: str, actions: Sequence[Action]) -> Answer | None:
    for action in actions:
        if action.amount and action.enabled:
            number = typed.lower().removeprefix(action.label.lower())
            return Answer(action, action.move, parse_chips(number) * action.amount.unit // CHIP)
    return None


def choose(typed: str, action: Action) -> Choice:
    word = typed.lower().rstrip("\ufe0e\ufe0f")
    named = [c for c in action.choices if word in (c.key, c.label.lower(), *c.words)]
    begun = [c for c in action.choices if c.label.lower().startswith(word)]
    if word and (found := named or begun):
        return found[0]
    if not action.choices:
        raise BadValue("That card needs nothing after it.")
    raise BadValue(f"{quoted(typed)} is not one of the choices.")


_BACK_WORDS = ("b", "back", "menu")
_HELP_WORDS = ("?", "help", "rules")


async def play_at(console: Console, user: UserData, client: TableClient, choices: Choices) -> None:
    """At one table, or at each of a room's in turn."""
    console.say("Type ? for the rules, b to go back, or q to quit.")
    room = PlainRoom(console, client, user.games) if isinstance(client, RemoteClient) else None
    try:
        with room.away_while_stopped() if room else nullcontext():
            while await PlainTable(console, user, client, choices, room).play() and room:
                room.has_moved.clear()
                console.say(room.whereabouts())
    finally:
        await client.close()


class PlainTable:
    """An empty line repeats an action's last amount: at first, the choice named as its move is."""

    _scene: Scene

    def __init__(
        self,
        console: Console,
        user: UserData,
        client: TableClient,
        choices: Choices,
        room: PlainRoom | None = None,
    ) -> None:
        self._room = room
        self._console, self._user, self._client = console, user, client
        self._game = user.games[client.game].game
        self._recorder = RemoteGameRecorder(user, client)
        self._stopwatch = Stopwatch()
        self._amounts = dict(choices.given)
        self._offered: Answer | None = None
        self._choosing: Action | None = None
        self._timed: list[Action] = []
        """The last on offer. Someone too late for the race that ends a game is still timed."""
        self._prompted = self._waiting = self._advice = ""
        self._computers: list[str] = []
        self._goals = {""}
        self._is_arriving = True
        self._race_explained = self._table_warned = False
        self._may_read = asyncio.Event()
        self._lost = asyncio.Event()

    async def play(self) -> bool:
        """Return whether the room has moved on, and so has another table or seat to offer."""
        self._client.open(self)
        typing = asyncio.create_task(self._take_lines())
        endings = [self._lost, *([self._room.has_moved] if self._room else [])]
        tasks = [typing, *(asyncio.create_task(ending.wait()) for ending in endings)]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if typing.done():
                typing.result()
            return not (typing.done() or self._lost.is_set())
        finally:
            for task in tasks:
                task.cancel()

    # What the player types.

    async def _take_lines(self) -> None:
        while True:
            if not self._console.is_live:
                await self._may_read.wait()
            line, self._prompted = await self._console.read(), ""
            if self._room:
                self._room.client.come_back()
            if line.word in _BACK_WORDS:
                return
            try:
                if line.word in _HELP_WORDS:
                    self._console.say(str(self._game.rules_page_at(self._view)))
                    self._race_explained = False
                    self._ask()
                elif self._room and line.text.startswith("/"):
                    await self._room.act(line.text)
                elif sheet := self._sheet_called(line.text.strip().lower()):
                    self._console.say(*in_lines(sheet))
                    self._ask()
                else:
                    self._act(line)
            except CardGamesError as error:
                self._race_explained &= not isinstance(error, ValueError)
                self.refused(str(error))

    def _sheet_called(self, word: str) -> Sheet | None:
        return next((s for s in self._scene.sheets if word in (s.key, s.label.lower())), None)

    def _act(self, line: Line) -> None:
        if not self._client.seats:
            raise CardGamesError(WATCHING)
        choosing, self._choosing = self._choosing, None
        if move := move_among(line.text, self._game.legal_moves(self._view)):
            answer = Answer(Action("", "", move, self._client.seats), move)
        elif choosing:
            answer = Answer(choosing, choose(line.text, choosing).move)
        else:
            answer = understand(line.text, [*self._scene.actions, *self._timed], self._amounts)
        if answer.move:
            self._send(answer, line.at)
        else:
            self._choosing = answer.action
            self._ask()

    def _send(self, answer: Answer, at: float) -> None:
        self._offered = answer if answer.amount else None
        for seat in answer.action.seats:
            card, ms = self._stopwatch.press(seat, at) if answer.action.timed else (0, 0)
            self._may_read.clear()  # A script's next line waits for the answer.
            self._client.send(
                seat, Request(answer.move, self._scene.state, answer.amount, card, ms)
            )

    # What the table says.

    def show(self, updates: Sequence[TableUpdate]) -> None:
        self._recorder.see(updates)
        self._view = updates[-1].view
        self._scene = scene = self._game.scene(updates, self._client.seats)
        if any(update.event for update in updates):
            self._choosing = None
        self._timed = [action for action in scene.actions if action.timed] or self._timed
        self._keep_amounts()
        self._console.say(*scene.sentences, *scene.asides, *self._lasting(scene))
        self._warn()
        self._ask()
        if scene.race:
            self._time(scene.race)

    def _lasting(self, scene: Scene) -> list[str]:
        """Lines stay on the page, so each is said once: on arriving, or when it changes."""
        lines = []
        if self._is_arriving and self._client.is_remote and (result := scene.result):
            figures = [f"{figure.label}: {figure.text}." for figure in result.figures]
            lines.append(" ".join([f"{result.text.rstrip('.!')}.", *figures]))
        named = [s.name for s in scene.seats if s.computer and s.name != LONE_COMPUTER]
        if named and named != self._computers:
            lines.append(f"The computer plays as {listed(named)}.")
        self._computers = named
        if scene.waiting and scene.waiting != self._waiting and scene.waiting not in scene.question:
            limit = f", for up to {count(scene.seconds, 'second')}" if scene.seconds else ""
            lines.append(f"{scene.waiting}{limit}.")
        if scene.goal not in self._goals:
            self._goals.add(scene.goal)
            lines.append(f"{scene.goal.rstrip('.!')}.")
        if scene.advice != self._advice and scene.advice:
            marks = [f"{mark.card} {mark.text}" for place in scene.places for mark in place.marks]
            lines += [scene.advice, ", ".join(marks) + "." if marks else ""]
        self._is_arriving, self._waiting, self._advice = False, scene.waiting, scene.advice
        return lines

    def _keep_amounts(self) -> None:
        """An amount stands from when it is accepted, for as long as its action is on offer."""
        if self._offered:
            self._amounts[self._offered.move], self._offered = self._offered.amount, None
        asking = {action.move for action in self._scene.actions if action.amount}
        self._amounts = {move: size for move, size in self._amounts.items() if move in asking}

    def _warn(self) -> None:
        if self._scene.warning and not self._table_warned:
            self._table_warned = True
            self._console.say(self._scene.warning)
        self._console.say(self._user.news())

    def _time(self, race: Race) -> None:
        """A card is on show from the moment that its line is printed."""
        client, clock = self._client, self._console.clock
        self._stopwatch.follow(race)
        if self._stopwatch.saw(race, clock.now()) and not client.is_remote:
            shown = Request(Command.SHOWN, self._scene.state, card=race.card)
            clock.call_later(0, lambda: client.send(client.seats[0], shown))

    def refused(self, reason: str) -> None:
        self._console.say(reason)
        self._prompted, self._offered = "", None
        self._ask()

    def cut_off(self, reason: str, for_good: bool) -> None:
        self._console.say(reason)
        self._prompted, self._is_arriving = "", True
        if for_good:
            self._lost.set()

    def _ask(self) -> None:
        scene, enabled = self._scene, [a for a in self._scene.actions if a.enabled]
        if any(action.timed for action in scene.actions):
            # Once is enough: a question would only come between the cards.
            prompt = "" if self._race_explained else ways_to_answer(scene.actions, {})
            self._race_explained = True
        else:
            prompt = self._question(enabled)
        if prompt != self._prompted:
            self._prompted = prompt
            self._console.say(prompt)
        (self._may_read.set if enabled or not self._client.seats else self._may_read.clear)()

    def _question(self, enabled: list[Action]) -> str:
        if self._choosing:
            return ways_to_choose(self._choosing)
        scene = self._scene
        limit = f"You have {scene.seconds} seconds." if enabled and scene.seconds else ""
        sheets = [
            Action(f"See the {sheet.label.lower()}", sheet.key, "", ()) for sheet in scene.sheets
        ]
        ways = ways_to_answer([*enabled, *sheets], self._amounts) if enabled else ""
        return " ".join(filter(None, [scene.question, ways, limit]))
