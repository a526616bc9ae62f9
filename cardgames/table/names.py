"""People's names, and other text from outside, made safe to show."""

import re
import unicodedata
from collections.abc import Collection, Iterable

from cardgames.engine.errors import BadValue

LONGEST_NAME = 16
DEFAULT_NAME = "Player"
LONE_COMPUTER = "Computer"
_BIRDS = ("Kite", "Wren", "Lark", "Rook", "Finch", "Swift", "Heron", "Dove", "Tern", "Owl")
_RESERVED = ("dealer", "you")
_LIKE_A_COMPUTER = re.compile(r"^computer[\s\d]*$|\(\s*cpu\s*\)")
_JOINERS = "\u200c\u200d"  # Part of the spelling of Persian, Indic scripts and emoji.
_STRAY_JOINERS = re.compile(rf"(?<!\S)[{_JOINERS}]+|[{_JOINERS}]+(?!\S)")
_CONTROLS = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
# Python calls these printable, but they draw nothing: fillers, selectors and the empty Braille.
_BLANKS = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    r"\U000e0100-\U000e01ef]"
)


def sanitize(text: str, limit: int = 300) -> str:
    """One line with no control characters, nor the selectors that change a glyph's width.

    A joiner stays where it has something to join, and does not count towards `limit`.
    """
    spaced = " ".join(unicodedata.normalize("NFC", text[: 4 * limit]).split())
    kept = (
        c for c in spaced if c in _JOINERS or (c.isprintable() and not "\ufe00" <= c <= "\ufe0f")
    )
    return _cut(_STRAY_JOINERS.sub("", "".join(kept)).strip(), limit)


def as_typed(text: str, limit: int = 300) -> str:
    """One line of chat, less only its control and direction-changing characters.

    They are listed, since `isprintable` also refuses every emoji that is newer than this Python.
    """
    return _cut(" ".join(_CONTROLS.sub("", " ".join(text[: 4 * limit].split())).split()), limit)


def is_visible(text: str) -> bool:
    return any(unicodedata.category(c) not in ("Zs", "Cf") for c in _BLANKS.sub("", text))


def _cut(text: str, limit: int) -> str:
    """The first `limit` characters, each with at most one joiner before it."""
    return "".join(re.findall(rf"[{_JOINERS}]?[^{_JOINERS}]", text)[:limit])


def without_joiners(text: str) -> str:
    return re.sub(f"[{_JOINERS}]", "", text)


def clean_name(typed: str) -> str:
    name = sanitize(typed)
    if len(without_joiners(name)) > LONGEST_NAME:
        raise BadValue(f"A name may have at most {LONGEST_NAME} characters.")
    if name and not is_visible(name):
        raise BadValue("A name needs a letter or a symbol that can be seen.")
    return name or DEFAULT_NAME


def read_names(typed: str) -> tuple[str, ...]:
    """None, or several with commas between."""
    names: list[str] = []
    for name in filter(sanitize, re.split("[,;，、،]", typed, maxsplit=20)):
        names.append(unique_name(clean_name(name), names))
    if len(names) == 1:
        raise BadValue('Give everyone\'s name with commas between, as in "Ann, Bo", or give none.')
    return tuple(names)


def name_key(name: str) -> str:
    """Equal for names that differ only in case, in the form of their letters, or invisibly."""
    visible = "".join(c for c in _BLANKS.sub("", name) if c.isprintable() or c.isspace())
    folded = unicodedata.normalize("NFKC", visible).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def unique_name(name: str, others: Iterable[str]) -> str:
    """Number a name that could be mistaken for someone else. None may pass for a computer."""
    name = DEFAULT_NAME if _LIKE_A_COMPUTER.search(name_key(name)) else name
    taken = {*_RESERVED, *map(name_key, others)}
    candidate, number = name, 1
    while name_key(candidate) in taken:
        number += 1
        candidate = f"{_cut(name, LONGEST_NAME - 2)} {number}"
    return candidate


def bird_name(others: Collection[str]) -> str:
    """For one of several computers."""
    free = (bird for bird in _BIRDS if unique_name(bird, others) == bird)
    return next(free, None) or unique_name(_BIRDS[0], others)
