"""The short version of benchmarks/sizes.py. It counts calls, which a busy machine cannot change."""

from cProfile import Profile

import pytest

from tests.support.sizes import USUAL_SIZES, run


@pytest.mark.slow
@pytest.mark.parametrize("job", USUAL_SIZES)
def test_work_does_not_grow_with_the_square_of_the_job(job, tmp_path, monkeypatch):
    def calls(size):
        monkeypatch.setenv("CARDGAMES_HOME", str(tmp_path / str(size)))
        run(job, size, profile := Profile())
        return sum(entry.callcount for entry in profile.getstats())

    small = max(3, USUAL_SIZES[job] // 20)
    assert calls(5 * small) / calls(small) < 10
