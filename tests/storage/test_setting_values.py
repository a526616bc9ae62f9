"""The defaults that the docs give, and the edges of what a settings file may say."""

from dataclasses import replace

import pytest

from cardgames import CardGamesError
from cardgames.storage.home import Home


def opened(home, text, encoding="utf-8"):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(text, encoding=encoding)
    return Home()


def test_the_defaults(home):
    documented = """
        name = "Player"\nsnap_speed = "normal"\ndelay_ms = 800\ntheme = "dark"
        card_style = "two-colour"\nmotion = true\nbell = false
        coach = "off"\nyardstick = "basic"\ncount = "off"
        [casino]
        decks = 6\nsoft17 = "stand"\npays = "3:2"\ndouble = "any"\ndas = true\nmax_hands = 4
        resplit_aces = false\nsurrender = true\nhole_card = true\npenetration = 75
        min_bet = 1\nmax_bet = 1000
    """
    defaults, written = Home().settings, opened(home, documented)
    assert (written.settings, written.warning) == (defaults, "")


@pytest.mark.parametrize(("yes", "no"), [("true", "false"), ("yes", "no"), ("On", "Off"), (1, 0)])
def test_each_way_to_say_yes_and_no(home, yes, no):
    settings = opened(home, f"bell = {yes}\nmotion = {no}").settings
    assert (settings.bell, settings.motion) == (True, False)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_with_no_byte_order_mark(home, encoding):
    assert opened(home, 'name = "Zoë"', encoding).settings.name == "Zoë"


def test_a_number_out_of_range_is_told_the_range(home):
    assert opened(home, "delay_ms = 10000").settings.delay_ms == 10_000
    assert "from 0 to 10,000" in opened(home, "delay_ms = 10001").warning


@pytest.mark.parametrize("section", ["blackjack", "house"])
def test_only_the_casino_section_holds_house_rules(home, section):
    written = opened(home, f"[{section}]\ndecks = 2")
    assert (written.settings.casino.decks, section in written.warning) == (6, True)


def test_settings_are_saved_where_no_folder_is_yet(home, monkeypatch):
    monkeypatch.setenv("CARDGAMES_HOME", str(home / "games" / "cards"))
    Home().change(bell=True)
    assert Home().settings.bell


def test_a_second_player_has_the_first_ones_snap_speed_until_they_choose():
    home = Home()
    home.change(snap_speed="fast")
    home.pick_by_name("Kim", add=True)
    assert home.snap_speed == "fast"
    home.change(snap_speed="relaxed")
    again = Home()
    assert again.snap_speed == "fast"
    again.pick_by_name("Kim", add=False)
    assert again.snap_speed == "relaxed"


def test_the_first_player_cannot_take_anothers_name():
    home = Home()
    home.pick_by_name("Kim", add=True)
    with pytest.raises(CardGamesError, match="Kim"):
        home.change(name="kim")
    home.change(name="Ana")
    assert [player.name for player in Home().players] == ["Ana", "Kim"]


def test_house_rules_are_saved():
    home = Home()
    rules = replace(home.settings.casino, decks=2, das=False, pays="6:5")
    home.change(casino=rules)
    assert Home().settings.casino == rules
