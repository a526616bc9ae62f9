"""The defaults that the docs give, and the edges of what a settings file may say."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from cardgames import CardGamesError
from cardgames.games import GAMES
from cardgames.games.blackjack.entry import HOUSE, SYSTEM, YARDSTICK
from cardgames.games.slap.entry import BELL, SPEED
from cardgames.storage import schema
from cardgames.storage.history import Profile
from cardgames.storage.settings import MOTION, NAME, every_setting
from cardgames.storage.user_data import UserData
from cardgames.table.options import DELAY
from tests.support.data import DATA
from tests.support.home import new_user, sql


def opened(home, text, encoding="utf-8"):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(text, encoding=encoding)
    return new_user()


def test_the_defaults(home):
    documented = """
        name = "Player"\nsnap_speed = "adaptive"\ndelay_ms = 800\ntheme = "dark"
        card_style = "two-colour"\nmotion = true\nbell = false
        coach = "off"\nyardstick = "basic"\ncount = "off"
        [casino]
        decks = 6\nsoft17 = "stand"\npays = "3:2"\ndouble = "any"\ndas = true\nmax_hands = 4
        resplit_aces = false\nsurrender = true\nhole_card = true\npenetration = 75
        min_bet = 1\nmax_bet = 1000
    """
    defaults, written = new_user(), opened(home, documented)
    options = every_setting(written.games)
    assert [written.settings[o] for o in options] == [defaults.settings[o] for o in options]
    assert written.warning == ""


@pytest.mark.parametrize(("yes", "no"), [("true", "false"), ("yes", "no"), ("On", "Off"), (1, 0)])
def test_each_way_to_say_yes_and_no(home, yes, no):
    settings = opened(home, f"bell = {yes}\nmotion = {no}").settings
    assert (settings[BELL], settings[MOTION]) == (True, False)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_byte_order_mark(home, encoding):
    assert opened(home, 'name = "Zoë"', encoding).settings[NAME] == "Zoë"


def test_a_number_out_of_range_is_told_the_range(home):
    assert opened(home, "delay_ms = 10000").settings[DELAY] == 10_000
    assert "from 0 to 10,000" in opened(home, "delay_ms = 10001").warning


@pytest.mark.parametrize("section", ["blackjack", "house"])
def test_only_the_casino_section_holds_house_rules(home, section):
    written = opened(home, f"[{section}]\ndecks = 2")
    assert (written.settings[HOUSE].decks, section in written.warning) == (6, True)


def test_settings_are_saved_where_no_folder_is_yet(home, monkeypatch):
    monkeypatch.setenv("CARDGAMES_HOME", str(home / "games" / "cards"))
    new_user().change({"bell": True})
    assert new_user().settings[BELL]


def test_a_second_player_has_the_first_ones_snap_speed_until_they_choose():
    user = new_user()
    user.change({"snap_speed": "fast"})
    user.pick_by_name("Kim", add=True)
    assert user.settings[SPEED] == "fast"
    user.change({"snap_speed": "relaxed"})
    again = new_user()
    assert again.settings[SPEED] == "fast"
    again.pick_by_name("Kim", add=False)
    assert again.settings[SPEED] == "relaxed"


def test_the_first_player_cannot_take_anothers_name():
    user = new_user()
    user.pick_by_name("Kim", add=True)
    with pytest.raises(CardGamesError, match="Kim"):
        user.change({"name": "kim"})
    user.change({"name": "Ana"})
    assert [player.name for player in new_user().players] == ["Ana", "Kim"]


def test_house_rules_are_saved():
    user = new_user()
    rules = replace(user.settings[HOUSE], decks=2, das=False, pays="6:5")
    user.change({f"casino.{key}": value for key, value in HOUSE.values_of(rules).items()})
    assert new_user().settings[HOUSE] == rules


def test_each_player_has_a_counting_system_beside_their_speed():
    user = new_user()
    user.change({"system": "zen"})
    user.history.save_profile(Profile("kim", "Kim"), {"snap_speed": "fast", "later": "x"})
    user.pick_by_name("Kim", add=False)
    assert (user.settings[SYSTEM], user.settings[SPEED]) == ("hi-lo", "fast")
    user.change({"system": "ko"})
    user.change({"snap_speed": "relaxed"})
    again = new_user()
    assert again.settings[SYSTEM] == "zen"
    again.pick_by_name("Kim", add=False)
    assert (again.settings[SYSTEM], again.settings[SPEED]) == ("ko", "relaxed")


def test_a_yardstick_is_the_first_players_until_another_chooses_their_own():
    def player(name):
        (user := new_user()).pick_by_name(name, add=True)
        return user

    player("Player").change({"yardstick": "exact"})
    player("Kim").change({"yardstick": "own"})
    chosen = [player(name).settings[YARDSTICK] for name in ("Player", "Kim", "Bo")]
    assert chosen == ["exact", "own", "exact"]


@pytest.mark.parametrize("only_reading", [True, False])
@pytest.mark.parametrize("is_damaged", [False, True])
def test_settings_that_were_kept_as_words(home, only_reading, is_damaged):
    home.mkdir()
    with closing(sqlite3.connect(home / "history.sqlite3")) as db:
        db.executescript((DATA / "history-v3.sql").read_text(encoding="utf-8"))
        db.executescript("UPDATE players SET speed = 'fast ko' WHERE player = 'ana'")
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'marks'").fetchone()
    if is_damaged:
        with (home / "history.sqlite3").open("r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(b"x" * 4096)
    user = UserData(GAMES, only_reading)
    user.history.check_all()
    user.pick_by_name("Ana", add=False)
    assert (user.settings[SPEED], user.settings[SYSTEM]) == ("fast", "ko")
    assert ("damaged" in user.warning) == is_damaged
    assert sql("PRAGMA user_version") == [(3 if only_reading else len(schema.HISTORY),)]
