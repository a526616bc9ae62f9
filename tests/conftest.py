import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.clock import ManualClock
from tests.support.luck import seeded_shuffles

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the command sets it.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--luck", default="0", help="the seed of the shuffles that no test stacks")
    parser.addoption("--slow", action="store_true", help="also run the tests that are marked slow")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: a long sweep, which runs only with --slow")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("slow"):
        config.hook.pytest_deselected(items=[t for t in items if t.get_closest_marker("slow")])
        items[:] = [test for test in items if not test.get_closest_marker("slow")]


def pytest_collection_finish():
    """Or the collector walks every test and module, again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the files of whoever runs it, or depend on their terminal."""
    monkeypatch.setenv("CARDGAMES_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def luck(request):
    """A test is dealt the same cards on every run, whichever tests came before it."""
    with seeded_shuffles(request.config.getoption("luck")):
        yield


@pytest.fixture
def clock():
    return ManualClock()
