"""Words and numbers as people write them, on a command line or in a file."""

from contextlib import suppress

from cardgames.engine.money import CHIP, parse_chips

_TRUTHS = dict.fromkeys(("true", "yes", "on", "1"), True)
_TRUTHS |= dict.fromkeys(("false", "no", "off", "0"), False)


def spelling(word: str) -> str:
    """Letter case, and the choice of space, hyphen or underscore, make no difference."""
    return "_".join(
        word.lower().replace("color", "colour").replace("-", " ").replace("_", " ").split()
    )


def word_set(text: str) -> set[str]:
    """Words with commas between them may come in any order."""
    return {spelling(word) for word in text.split(",")}


def read_truth(text: str) -> bool | None:
    return _TRUTHS.get(text.lower())


def read_whole(text: str) -> int | None:
    with suppress(ValueError):
        return int(text)
    if text.endswith(".000"):  # A thousand to some people, and one to others.
        return None
    with suppress(ValueError):
        whole, part = divmod(parse_chips(text), CHIP)
        return None if part else whole
    return None
