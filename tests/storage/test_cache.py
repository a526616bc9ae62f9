import os

import pytest

from cardgames.storage import cache
from cardgames.storage.cache import Cache

SUMS = Cache("sums", list[float])


def only_file(home):
    (file,) = (home / "cache").iterdir()
    return file


@pytest.mark.parametrize("answer", [[0.1 + 0.2, -1e-300], []])
def test_an_answer_is_worked_out_once_and_comes_back_exactly(answer):
    assert SUMS.get({"decks": 6}, lambda: answer) == answer
    assert SUMS.get({"decks": 6}, lambda: pytest.fail("worked out again")) == answer


def test_another_key_name_method_kind_or_version_is_a_miss(monkeypatch):
    SUMS.write(6, [1.5])
    assert Cache("sums", list[float]).read(6) == [1.5]
    assert SUMS.read(8) is None
    assert Cache("others", list[float]).read(6) is None
    assert Cache("sums", list[float], method=2).read(6) is None
    assert Cache("sums", str).read(6) is None
    monkeypatch.setattr(cache, "__version__", "99.0")
    assert SUMS.read(6) is None


def test_any_damage_is_a_miss_and_is_then_mended(home):
    SUMS.write(6, [1.5, 2.5])
    file = only_file(home)
    whole = file.read_bytes()
    cut = [whole[:n] for n in range(len(whole))]
    flipped = [whole[:n] + bytes([whole[n] ^ 1]) + whole[n + 1 :] for n in range(len(whole))]
    for damaged in [*cut, *flipped, whole + b" ", whole * 2, b"\xff" * 99]:
        file.write_bytes(damaged)
        assert SUMS.read(6) is None, damaged
    assert SUMS.get(6, lambda: [1.5, 2.5]) == [1.5, 2.5]
    assert file.read_bytes() == whole


def test_another_keys_file_under_this_name_is_a_miss(home):
    SUMS.write(6, [1.5])
    file = only_file(home)
    file.unlink()
    SUMS.write(8, [2.5])
    only_file(home).rename(file)
    assert SUMS.read(6) is None


def test_a_folder_that_cannot_be_made_costs_only_time(home):
    home.mkdir()
    (home / "cache").write_text("a file")
    assert [SUMS.get(6, lambda n=n: [n]) for n in (1, 2)] == [[1], [2]]
    assert (home / "cache").read_text() == "a file"


def test_a_file_that_cannot_be_written_costs_only_time(home):
    SUMS.write(6, [1.5])
    file = only_file(home)
    file.unlink()
    file.mkdir()
    assert [SUMS.get(6, lambda n=n: [n]) for n in (1, 2)] == [[1], [2]]


def test_an_answer_goes_to_the_home_where_it_was_asked_for(home, tmp_path, monkeypatch):
    def work_out():
        monkeypatch.setenv("CARDGAMES_HOME", str(tmp_path / "other"))
        return [1.5]

    SUMS.get(6, work_out)
    assert only_file(home).is_file()
    assert not (tmp_path / "other").exists()


def test_only_the_newest_answers_are_kept_and_other_files_are_left(home, monkeypatch):
    monkeypatch.setattr(cache, "MOST_FILES", 3)
    (home / "cache").mkdir(parents=True)
    (home / "cache" / "notes.txt").write_text("mine")
    for key in range(6):
        SUMS.write(key, [key])
        for file in (home / "cache").iterdir():
            os.utime(file, (0, file.stat().st_mtime - 60))
    assert [SUMS.read(key) for key in range(6)] == [None, None, None, [3], [4], [5]]
    assert (home / "cache" / "notes.txt").read_text() == "mine"


def test_an_answer_past_the_size_limit_is_a_miss():
    texts = Cache("texts", str)
    texts.write("long", "x" * 1_000_000)
    texts.write("too long", "x" * 1_100_000)
    assert (len(texts.read("long")), texts.read("too long")) == (1_000_000, None)
