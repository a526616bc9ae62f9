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
