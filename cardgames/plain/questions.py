"""A scene's actions as a question, and a typed line as the answer to it."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardgames.engine.cards import Card, parse_cards
from cardgames.engine.errors import BadCard, BadValue, quoted
from cardgames.engine.money import CHIP, parse_chips
from cardgames.table.scene import Action, Amount, Choice, Sheet
from cardgames.text.grammar import uncapitalised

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


def understand(typed: str, actions: Sequence[Action], amounts: Amounts) -> Answer:
    """An action that is not enabled is understood too, so that the table can say why not."""
    word = typed.lower()
    for action in sorted(actions, key=lambda action: not action.enabled):
        names = (action.key, action.label.lower(), *action.words)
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
        return Answer(action, choose(rest[0], action).move)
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
