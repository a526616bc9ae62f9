"""The list of games, and the formats that each has promised to keep."""

import json
import re
from itertools import combinations
from pathlib import Path
from string import ascii_lowercase

import pytest

import cardgames
from cardgames.games import GAMES
from cardgames.storage.settings import every_setting
from cardgames.table.messages import StoredGame, encode
from cardgames.table.options import seats_option, singly
from tests.support.app import playing
from tests.support.data import DATA
from tests.support.random_play import RandomTable, every_table

TABLES = {kind.name: (kind, choices) for kind, choices in every_table("serve").values()}


def test_no_name_or_key_is_taken_twice():
    settings = singly(every_setting(GAMES))
    for names in (
        [table.name for table in GAMES.tables],
        [kind.name for entry in GAMES for kind in entry.records],
        [name for entry in GAMES for name in (entry.name, *entry.commands)],
        [option.setting for option in settings],
        [option.name for option in settings],
        [option.setting.rpartition(".")[2] for option in settings],
    ):
        assert len(names) == len(set(names)), names


async def test_each_item_in_a_menu_has_a_key_of_its_own():
    """A game's key leads to it from every menu, so it must be free in all of them."""
    async with playing() as app:
        welcome = [(item.key, item.label) for item in app.app.screen.menu.items]
    welcome += [("c", "Carry on"), ("v", "Review")]  # These come and go.
    tables = [(offer.key, offer.title) for offer in GAMES.offers]
    free = " ".join(sorted({*ascii_lowercase} - {key for key, _ in welcome + tables}))
    for menu in (welcome, tables):
        for (key, one), (other_key, other) in combinations(menu, 2):
            assert key != other_key, f'The key {key} is both "{one}" and "{other}". Free: {free}.'


@pytest.mark.parametrize("table", GAMES.tables, ids=lambda table: table.name)
def test_each_default_is_allowed(table):
    commands = (table.rules, table.play, table.serve, table.replay, table.form)
    for option in singly(option for options in commands for option in options or ()):
        if isinstance(option.allowed, range | tuple) and option.default is not None:
            # A form may offer a value that no flag takes, such as 0 for no target.
            assert option.default in option.allowed or option.default in option.labels, (
                f"{option.flag} defaults to {option.default}, but must be {option.in_words}."
            )


def test_the_seats_default_to_the_fewest_where_two_are_too_few():
    assert seats_option(3, 6).default == 3


@pytest.mark.parametrize("entry", list(GAMES), ids=lambda entry: entry.name)
def test_an_entry_names_only_what_is_there(entry):
    links = [link.screen for link in (*entry.welcome_links, *entry.statistics_links)]
    forms = [table.form_screen for table in entry.tables if table.form_screen]
    links += [poster.note for poster in entry.posters if poster.note]
    for path in (entry.game_class, entry.screen, *entry.commands.values(), *links, *forms):
        assert callable(entry.load(path))
    assert all(re.fullmatch("[a-z0-9-]+", kind.name) for kind in entry.records)


def test_no_code_outside_the_games_holds_the_name_of_one():
    names = {entry.name for entry in GAMES} | {table.name for table in GAMES.tables}
    names |= {kind.name for entry in GAMES for kind in entry.records}
    quoted = re.compile("|".join(f"[\"']{name}[\"']" for name in names), re.IGNORECASE)
    package = Path(cardgames.__file__).parent
    outside = [file for file in package.rglob("*.py") if package / "games" not in file.parents]
    naming = [file.name for file in outside if quoted.search(file.read_text(encoding="utf-8"))]
    assert naming == []


def samples(name):
    play = RandomTable(*TABLES[name], seed=5)
    formats, found = play.game.formats, {}
    for number, _ in enumerate(play.steps()):
        if number <= 6:
            found["saved"] = play.saved()
            found["update"] = formats.update.write(play.heard[1][-1][-1])
    names = [f"P{seat}" for seat in play.seats]
    found["finished"] = formats.finished.write(StoredGame(1, names, play.results.records[0]))
    found["scene"] = encode(play.scene(1, [formats.update.read(found["update"])]))
    return {key: json.loads(data) for key, data in found.items()}


def shape(value, path=""):
    """Every path to a value, with each list's items taken together."""
    if isinstance(value, dict):
        return {found for key in value for found in shape(value[key], f"{path}.{key}")} | {path}
    if isinstance(value, list):
        return {found for item in value for found in shape(item, f"{path}[]")} | {path}
    return {path}


def holds(now, then):
    """A later release may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("name", TABLES)
def test_a_tables_formats_are_those_of_its_golden_file(name):
    golden, game = DATA / "formats" / f"{name}.json", GAMES.tables[TABLES[name][0]].game
    if not golden.exists():
        golden.write_text(json.dumps(samples(name), ensure_ascii=True) + "\n", encoding="ascii")
        pytest.fail(f"{golden} was missing, and has been made. Commit it: a release pins it.")
    then = json.loads(golden.read_bytes())
    for key, format_ in game.formats._asdict().items():
        assert holds(json.loads(format_.write(format_.read(json.dumps(then[key])))), then[key])
    update = game.formats.update.read(json.dumps(then["update"]))
    assert shape(then["scene"]) <= shape(json.loads(encode(game.scene([update], (1,)))))
    game.read_saved(json.dumps(then["saved"]))
    assert game.updates_of(game.formats.finished.read(json.dumps(then["finished"])))
