import codecs

import pytest

from cardgames.games import GAMES
from cardgames.storage.paths import settings_file
from cardgames.storage.settings import SettingsFile, every_setting
from cardgames.table.options import singly
from tests.support.cli import run

CLEAN = """# mine
name = "Zoë"
delay_ms = 1200 # slow
theme = "high-contrast"
motion = false

[casino]
pays = "6:5"
"""
DEFAULTS = {option.setting: option.default for option in singly(every_setting(GAMES))}
MEANT = DEFAULTS | {
    "name": "Zoë",
    "delay_ms": 1200,
    "theme": "high-contrast",
    "motion": False,
    "casino.pays": "6:5",
}
SAVED_AS = {
    "clean": CLEAN.encode(),
    "bom": codecs.BOM_UTF8 + CLEAN.encode(),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "notepad": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": CLEAN.encode("utf-16-be"),
    "capitals": CLEAN.upper()
    .replace("ZOË", "Zoë")
    .replace("# MINE", "# mine")
    .replace("SLOW", "slow")
    .encode(),
    "quoted number": CLEAN.replace("1200", '" 1,200"').encode(),
    "no quotes": CLEAN.replace('"', "").replace("high-", "High ").encode(),
    "curly quotes": CLEAN.replace('= "', "= “").replace('"', "”").encode(),
}


def opened(path):
    return SettingsFile(path, every_setting(GAMES))


def settings(file):
    return DEFAULTS | file.values


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


@pytest.mark.parametrize("form", SAVED_AS)
def test_an_edited_file_reads_as_meant_and_saving_keeps_its_comments(path, form):
    path.write_bytes(SAVED_AS[form])
    file = opened(path)
    assert (settings(file), file.problem) == (MEANT, "")
    file.save({"delay_ms": 400})
    again = opened(path)
    assert settings(again) == MEANT | {"delay_ms": 400}
    assert all(comment in again._text for comment in ("# mine", "400 # slow"))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("delay_ms = -5", "delay_ms"),
        ("delay_ms = 1.5", "delay_ms"),
        ("delay_ms = 1.000", "delay_ms"),
        ("[casino]\ndas = true\n[Casino]\ndas = false", "twice"),
        ("delay_ms = true", "delay_ms"),
        ('theme = "pink"', "dark, light"),
        ("thme = 1", "thme"),
        ("decks = 2", "under [casino]"),
        ("motion = true\nMotion = false", "twice"),
        ("[casino]\ndecks = 9", "decks"),
        ("[casino]\nmin_bet = 9\nmax_bet = 5", "min_bet"),
        ('\n\nname = "Ana', "line 3"),
        ("#\n" * 10_001, "larger than 20,000 bytes"),
        ("theme = a" + " " * 99_000 + "b", "larger than 20,000 bytes"),
        ("a." * 20_000 + "a = 1", "larger than 20,000 bytes"),
        ("\ntheme = a" + " " * 9_000 + "b", "Line 2 is longer than 1,000"),
        ("theme" + ".a" * 5_000 + " = 1", "Line 1 is longer than 1,000"),
        ("delay_ms = " + "9" * 5_000, "Line 1 is longer than 1,000"),
        ("delay_ms = 1e" + "9" * 23, "delay_ms cannot be '1e999"),
        ("delay_ms = 1e-" + "9" * 23, "delay_ms cannot be '1e-999"),
        ("theme = [1e" + "9" * 23 + "]", "theme cannot be"),
        ("theme = " + "[\n" * 5_000, "too many brackets"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named_and_the_file_is_never_overwritten(path, text, named):
    path.write_text(text + "\n")
    file = opened(path)
    file.save({"motion": False})
    assert named in file.problem
    assert (settings(file)["motion"], path.read_text()) == (False, text + "\n")


@pytest.mark.parametrize("data", [CLEAN.encode("cp1252"), CLEAN.encode("utf-16")[:-1]], ids=len)
def test_a_file_that_is_not_unicode_is_told_how_to_be_saved(path, data):
    path.write_bytes(data)
    file = opened(path)
    file.save({"motion": False})
    assert ("must be saved as UTF-8" in file.problem, path.read_bytes()) == (True, data)


def test_a_file_at_the_limits_is_read(path):
    path.write_bytes((b"#" * 1_000 + b"\r\ntheme = Light\r\n").ljust(20_000, b"\n"))
    file = opened(path)
    assert (file.values, file.problem) == ({"theme": "light"}, "")


@pytest.mark.parametrize("beside", ["", "theme = Dark"])
@pytest.mark.parametrize("number", ["1_000", "+1000", "0x3E8", "0o1750", "1e3", "1_000.0"])
def test_a_number_is_read_as_toml_reads_it(path, number, beside):
    path.write_text(f"delay_ms = {number} # slow\n{beside}\n")
    file = opened(path)
    assert (settings(file)["delay_ms"], file.problem) == (1000, "")
    file.save({"motion": False})
    assert f"delay_ms = {number} # slow" in path.read_text()


@pytest.mark.parametrize("beside", ["", "theme = Dark"])
@pytest.mark.parametrize("name", ["nan", "inf", "1_0", "0x1F", "1e3", "+7", "007", "True", "true"])
def test_a_bare_name_stays_as_typed(path, name, beside):
    path.write_text(f"Name = {name} # me\n{beside}\n")
    file = opened(path)
    assert (settings(file)["name"], file.problem) == (name, "")
    file.save({"motion": False})
    assert settings(opened(path))["name"] == name


def test_a_clash_names_only_the_keys_that_make_it(path):
    path.write_text("[casino]\ndecks = 2\nmin_bet = 9\nmax_bet = 5\n")
    assert opened(path).problem.startswith("settings.toml: min_bet, max_bet: The minimum")


def test_a_string_is_read_as_toml_reads_it(path):
    path.write_text("name = '''\na = b'''\n")
    assert settings(opened(path))["name"] == "a = b"


def test_a_new_file_explains_each_key_and_holds_any_name(path):
    opened(path).save({"name": '"=[x] \\ # y'})
    assert settings(opened(path)) == DEFAULTS | {"name": '"=[x] \\ # y'}
    assert all("#" in line for line in path.read_text().splitlines() if "=" in line)


def test_saving_keeps_an_edit_made_meanwhile(path):
    file = opened(path)
    path.write_text("theme = light\n")
    file.save({"motion": False})
    assert settings(opened(path)) == DEFAULTS | {"theme": "light", "motion": False}


@pytest.mark.parametrize("command", ["rules blackjack", "edge --saved-rules", "stats", "export"])
def test_each_command_that_reads_a_broken_file_says_so(command):
    settings_file().parent.mkdir(parents=True, exist_ok=True)
    settings_file().write_text("[casino\ndecks = 2\n", encoding="utf-8")
    result = run(*command.split())
    assert (result.status, result.err.count("settings.toml")) == (0, 1)
