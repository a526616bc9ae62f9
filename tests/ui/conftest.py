import pytest

from tests.support.stress import confine


@pytest.fixture(autouse=True)
def confined(monkeypatch):
    confine(monkeypatch)
