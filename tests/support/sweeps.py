"""One check, made on many cases."""

import pytest


def first_unless_slow(cases):
    """The first always runs, and the rest with --slow."""
    first, *rest = cases
    return [first, *(pytest.param(case, marks=pytest.mark.slow) for case in rest)]
