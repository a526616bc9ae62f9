"""The score of the plan before this one, whether the command or the screen made it."""

from cardgames.storage.cache import Cache

_LATEST = Cache("scores", list[float], method=2)
"""The last two that differed, so that asking for a plan again gives the same comparison."""


def score_before(score: float) -> float | None:
    return next((other for other in _LATEST.read(None) or () if other != score), None)


def note_score(score: float) -> None:
    if (latest := (_LATEST.read(None) or [])[:1]) != [score]:
        _LATEST.write(None, [score, *latest])
