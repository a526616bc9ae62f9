"""The keys of a table that is drawn from scenes."""

from collections.abc import Sequence
from string import digits

from cardgames.engine.cards import Card
from cardgames.storage.settings import MOTION
from cardgames.table.grammar import count, uncapitalised
from cardgames.table.messages import Command, Update
from cardgames.table.scene import Action, Choice, Pick, Scene, Status
from cardgames.table.turns.view import REVIEW, AnyTurnView
from cardgames.table.words import games_won
from cardgames.ui.bars import Hint, keys_width
from cardgames.ui.keys import key
from cardgames.ui.screens.table import TableScreen

from .felt import SceneFelt
from .seating import in_a_line

_LETTERS = "acdhklnprstvy"
"""The others are the app's, the room's or the lobby's."""
_HOW = "← → choose a card, and Enter plays it. Grey cards cannot be played now."
_HOW_TO_CHOOSE = "Choose with ← → and Enter. Esc takes it back."


class SceneScreen(TableScreen[AnyTurnView, object]):
    BINDINGS = [
        key("left", "move(-1)"),
        key("right", "move(1)"),
        key("down", "skip(-1)"),
        key("up,tab", "skip(1)"),
        *(key(name, f"press('{name}')") for name in ("enter", "space", *digits, *_LETTERS)),
    ]
    FELT = SceneFelt
    HAS_BUTTONS = False

    felt: SceneFelt
    scene: Scene
    _offered: Sequence[Hint] = ()
    _explained = _was_waiting = False

    def take(self, updates: Sequence[Update[AnyTurnView, object]]) -> None:
        self.scene = scene = self.game.scene(updates, self.client.seats)
        self.felt.clicked, self.felt.own_seats = self._click, self.client.seats
        self.felt.take(scene, self.app.clock if self.app.user.settings[MOTION] else None)
        if self._was_waiting and (self.view.advice or not self.view.waiting):
            self.messages.clear()
        self._was_waiting = self.view.waiting
        if scene.banner and self.view.waiting:  # The last card's key must not skip the result.
            self.guard.deaden("enter", self.app.clock.now())
        self.messages.say(*scene.sentences, pinned=scene.advice or scene.goal)
        if scene.advice:
            self.messages.hint("")
        elif self.felt.cursor.playable and not (self._picking or self._explained):
            self._explained = True
            self.messages.hint(_HOW)

    def draw(self) -> None:
        scene = self.scene
        self.heading = " · ".join(filter(None, [scene.title, self.client.address]))
        texts = dict.fromkeys(filter(None, [scene.status.text, scene.waiting]))
        status = Status(" · ".join(texts), scene.status.tone)
        self.felt.banner = self.banner(status, scene.seconds, starting=self.view.waiting)
        self.felt.redraw()
        self._offered = self._on_offer()
        self.show_bars()

    def status(self) -> str:
        in_play = "" if self.scene.result else in_a_line(self.scene.figures)
        return in_play or games_won(self.view, self.my_seat)

    def game_at_stake(self) -> str:
        if not (self.scene.places and self.client.seats) or self.view.winners:
            return ""
        if self.client.is_remote:
            return "The computer will finish the game for you."
        return self.kept_or_lost("game")

    # What is on offer.

    @property
    def _picking(self) -> Action | None:
        return next((a for a in self.scene.actions if a.pick and a.enabled), None)

    def _is_picked(self, pick: Pick) -> bool:
        return len(self.felt.cursor.picked) == pick.count

    def _on_offer(self) -> list[Hint]:
        sheets = [Hint(sheet.key, sheet.label) for sheet in self.scene.sheets]
        if asking := self.felt.cursor.asking:
            return [Hint(choice.key, choice.label) for choice in asking.choices if choice.key]
        hints = [*self._card_keys()]
        for action in self.scene.actions:
            if not (action.card or action.pick):
                hints.append(Hint(action.key, action.label, action.enabled and not self.trouble))
        return hints + sheets

    def _card_keys(self) -> list[Hint]:
        cursor = self.felt.cursor
        if (action := self._picking) and action.pick:
            if self._is_picked(action.pick):
                return [Hint("enter", action.label)]
            return [Hint("enter", "Put back" if cursor.card in cursor.picked else "Pick")]
        labels = [action.label for action in self.scene.actions if action.card]
        return [Hint("enter", label, bool(cursor.playable)) for label in labels[:1]]

    def hints(self) -> list[Hint]:
        cursor = self.felt.cursor
        if cursor.asking:
            return [Hint("left right", "Choose"), Hint("enter", "Done"), *self._offered]
        if self.felt.sheet:
            return [Hint("up down", "Scroll"), Hint(self.felt.sheet, "Close")]
        choose = Hint("left right", "Choose", bool(cursor.cards) and not self.view.waiting)
        if (picking := self._picking) and picking.pick:
            put_back = Hint("space", "Put back", self._is_picked(picking.pick))
            return [choose, *self._offered, put_back]
        return [choose, Hint("up", "Next", len(cursor.playable) > 1), *self._offered]

    def footer(self) -> list[Hint]:
        """Where the line would overflow, the keys that are the same in every game give way."""
        hints = super().footer()
        for spare in ("up", "q", "left right"):
            if keys_width(hints, 2) > self.app.size.width:
                hints = [hint for hint in hints if hint.key != spare]
        return hints

    # Keys.

    def action_move(self, step: int) -> None:
        if (review := self.view.advice) and review.pages:
            self.send(f"{REVIEW}:{max(1, min(review.page + step, review.pages))}")
            return
        self.felt.cursor.move(step)
        self.felt.sheet = ""
        self.draw()

    def action_skip(self, step: int) -> None:
        if self.felt.sheet:
            self.felt.scroll_sheet(step)
        else:
            self.felt.cursor.skip(step)
        self.draw()

    def action_press(self, name: str) -> None:
        felt, cursor, scene = self.felt, self.felt.cursor, self.scene
        action = next((action for action in self.scene.actions if action.key == name), None)
        open_sheet, felt.sheet = felt.sheet, ""
        if cursor.asking:
            by_key = (choice for choice in cursor.asking.choices if choice.key == name)
            if choice := cursor.choice if name == "enter" else next(by_key, None):
                self._send(cursor.asking, choice.move)
        elif any(sheet.key == name for sheet in self.scene.sheets):
            felt.open_sheet("" if name == open_sheet else name)
        elif open_sheet:
            pass  # The key only closes it, since the cards were out of sight.
        elif name == "space" and self._picking and cursor.card:
            self._pick(cursor.card)
        elif action and not action.pick:
            if not self._stopped(name):
                self._act(action)
        elif name == "enter" and not self._stopped(name):
            self._enter()
        if self.scene is scene:  # Or a local table has answered, and that is drawn already.
            self.draw()

    async def action_back(self) -> None:
        if self.felt.cursor.asking or self.felt.sheet:
            self.felt.cursor.asking, self.felt.sheet = None, ""
            self.messages.hint("")
            self.draw()
        elif self.view.waiting and self.view.advice and not self.trouble:
            self.send(f"{REVIEW}:end")
        else:
            await super().action_back()

    def _stopped(self, key: str) -> bool:
        """A held key must not play a turn that nobody has looked at."""
        actions = self.scene.actions
        may_act = any(action.enabled or action.move == Command.READY for action in actions)
        return self.stops(key, "Wait for your turn." if self.client.seats and not may_act else "")

    def _enter(self) -> None:
        cursor, picking = self.felt.cursor, self._picking
        if picking and picking.pick and self._is_picked(picking.pick):
            self._send(picking, "+".join(c.code for c in cursor.cards if c in cursor.picked))
        elif cursor.card:
            self._choose(cursor.card)
        elif others := [a for a in self.scene.actions if a.enabled and a.key]:
            why = "No card can be played. " if any(a.card for a in self.scene.actions) else ""
            self.refused(f"{why}Press {others[0].key} to {uncapitalised(others[0].label)}.")
        elif not self.client.seats:
            self.send("")

    def _click(self, target: Card | Choice) -> None:
        cursor = self.felt.cursor
        if isinstance(target, Card):
            cursor.card, cursor.asking = target, None
            self._choose(target)
        elif cursor.asking:
            self._send(cursor.asking, target.move)
        self.draw()

    def _choose(self, card: Card) -> None:
        if self._picking:
            self._pick(card)
        elif action := next((a for a in self.scene.actions if a.card is card), None):
            self._act(action)

    def _pick(self, card: Card) -> None:
        cursor, picking = self.felt.cursor, self._picking
        if picking and picking.pick and card not in cursor.picked and self._is_picked(picking.pick):
            self.refused(f"That is {count(picking.pick.count, 'card')}. Space puts one back.")
        elif card in cursor.playable:
            cursor.picked ^= {card}
            self.messages.hint("")

    def _act(self, action: Action) -> None:
        """One that is not enabled is sent too, so that the table can say why not."""
        if action.choices and action.enabled and not action.picked:
            self.felt.cursor.ask(action)
            self.messages.hint(_HOW_TO_CHOOSE)
        else:
            self._send(action, action.picked or action.move)

    def _send(self, action: Action, move: str) -> None:
        self.felt.cursor.asking = None
        self.messages.hint("")
        if self.view.holder and not (self.view.covered or self.view.waiting):
            self.guard.deaden("space", self.app.key_time)  # It would show the next player's hand.
        for seat in action.seats:
            self.send(move, seat)
