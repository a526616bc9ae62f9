"""An evening on the full screen: the host's form, the line, going away, and another device."""

import re
from contextlib import nullcontext

import pytest
from textual import events

from cardgames.storage.paths import data_folder
from cardgames.ui.app import CardGames
from tests.support.app import playing
from tests.support.net import until
from tests.support.room import friend, row, scan, step_to
from tests.support.rooms import room_of
from tests.ui.test_room_screens import joined, pick

LONG = [f"{letter * 15}x" for letter in "ABCDE"]


async def changed(game, room):
    """Send the form, and return what differs at the new table."""
    table, before = room.table, room.view().options
    await game.press("enter")
    await until(lambda: room.table is not table)
    return {name: value for name, value in room.view().options.items() if before.get(name) != value}


@pytest.mark.parametrize(
    ("table", "title", "given"),
    [
        ("crazy-eights", "Crazy Eights", {"first_to": 51, "level": "strong", "turn_seconds": 45}),
        ("casino", "Casino Blackjack", {"bankroll": 20_000, "decks": 2, "min_bet": 7}),
        ("ratscrew", "Beggar-My-Neighbour", {"slaps": "none", "first_to": 3}),
        ("ratscrew", "Ratscrew", {"slaps": "doubles", "head_start_ms": 35}),
    ],
)
async def test_adding_a_seat_keeps_the_tables_rules_and_saves_nothing(clock, table, title, given):
    async with room_of(clock, table, seats=2, **given) as server, joined(server, clock) as game:
        settings = dict(game.app.user.settings.settings)
        await game.press("e")
        assert row(game, "Game") == title
        await game.press("down", "right")
        assert await changed(game, server.first) == {"seats": 3}
        assert game.app.user.settings.settings == settings


async def test_beggar_my_neighbour_leads_back_to_ratscrew_and_the_timer_is_a_row(clock):
    async with room_of(clock, "ratscrew", slaps="none") as server, joined(server, clock) as game:
        await game.press("e", "left", "up", "up", "right")
        assert row(game, "Time for a turn") == "1 minute"
        wanted = {"slaps": "doubles,sandwiches", "turn_seconds": 60}
        assert await changed(game, server.first) == wanted


async def test_a_server_with_senseless_options_still_gets_a_form(clock):
    async with room_of(clock, "casino") as server, joined(server, clock) as game:
        game.app.screen.room_controls.session.client.room.options |= {"min_bet": 99, "max_bet": 2}
        await game.press("e")
        assert row(game, "Game") == "Casino Blackjack"


async def test_the_form_seats_everyone_or_names_who_is_left_out(clock):
    async with room_of(clock, "casino") as server, joined(server, clock) as game:
        _friends = [await friend(server, name) for name in LONG]
        await game.sees("6 seated")
        await pick(game, "Snap")
        assert (row(game, "Seats"), "No seat" in game.text) == ("6 (it seats 2 to 6)", False)
        await step_to(game, "Hearts")
        assert row(game, "Seats") == "4 (it seats 4)"
        assert f"No seat for {LONG[3]} and {LONG[4]}" in game.text


async def test_six_at_the_casino_keep_their_names_when_they_bet(clock):
    names = ["Alice", "Alex", "Martin", "Maria", "Sam"]
    async with room_of(clock, "casino", seats=6) as server, joined(server, clock) as game:
        for name in names:
            bot = await friend(server, name)
            await bot.sync()
            await bot.move("bet", amount=10_000)
        await game.sees("6 seated")
        await game.press("escape")
        await game.resize(80, 22)
        await game.sees("Sam bets 100")
        felt = "\n".join("".join(row) for row, _ in game.app.screen.felt._canvas.rows)
        assert all(name in felt for name in names) and felt.count("bet 100") == 5
        assert "Bet─" not in felt


async def test_the_host_sees_the_line_in_play_and_cancels_the_next_game(clock):
    async with room_of(clock, "hearts") as server, joined(server, clock) as game:
        await game.press("f")
        await game.sees("Esc Back")
        _friends = [await friend(server, name) for name in LONG[:3]]
        await game.sees(f"In line: {LONG[0]}, {LONG[1]} +1")
        await game.press("o")
        assert all(name in game.text for name in LONG[:3])
        await pick(game, "Snap")
        await game.press("enter", "o")
        await game.sees("Next: Snap")
        await game.click("Cancel it")
        await game.sees("You pick the next game")


async def test_a_newcomer_in_mid_hand_is_told_when_they_will_play(clock):
    async with room_of(clock, "hearts") as server:
        ana = await friend(server, "Ana", can_host=True)
        await ana.send(type="fill")
        await ana.sync()
        async with joined(server, clock) as game:
            await game.sees("You play from the next deal")


async def test_someone_left_alone_is_offered_computers_at_the_table(clock):
    async with room_of(clock, "snap") as server:
        ana = await friend(server, "Ana", can_host=True)
        async with joined(server, clock) as game:
            await ana.send(type="leave")
            await game.sees("Press f to add computers")
            assert "You are the host." in game.text
            await game.click("f Add computers")
            await until(lambda: server.first.table.computers)


@pytest.mark.parametrize(
    ("table", "fate"), [("crazy-eights", "computer"), ("snap", "forfeits"), ("showdown", "stand")]
)
async def test_giving_up_a_seat_in_mid_game_asks_first(clock, table, fate):
    async with room_of(clock, table, "2C 3C 4C 5C 6C 7C") as server:
        _ana = await friend(server, "Ana", can_host=True)
        async with joined(server, clock) as game:
            await game.press("o")
            await game.sees("w Give up seat")
            await game.press("w")
            assert re.search(rf"Give up your seat\?.*{fate}", game.text)
            await game.press("y")
            await game.sees("  j ")
            assert not game.app.screen.room_controls.session.client.seats
            assert "You are away" not in game.text


async def test_someone_who_has_left_can_be_removed_and_locked_out(clock):
    async with room_of(clock, seats=3) as server, joined(server, clock) as game:
        await (await friend(server, "Ana")).send(type="leave")
        await game.press("o")
        await game.sees("Here earlier")
        await game.press("down", "x", "y")
        assert "Lock the room?" in game.text
        await game.press("y")
        await game.sees("z Unlock")
        assert server.first.view().absent == []


async def test_everyone_is_told_of_a_stand_in_and_of_the_hosts_return(clock):
    async with room_of(clock, seats=3) as server:
        ana = await friend(server, "Ana", can_host=True)
        async with joined(server, clock) as game:
            await ana.send(type="away")
            await game.sees("host, away")
            clock.advance(121)
            await game.sees("You stand in as host while Ana is away.")
            await ana.send(type="back")
            await game.sees("Ana is the host.")


@pytest.mark.parametrize("covered_by", [(), ("question_mark",)])
async def test_any_key_brings_back_someone_whose_turns_ran_out(clock, covered_by):
    async with room_of(clock, "hearts") as server, joined(server, clock) as game:
        ana = await friend(server, "Ana")
        await game.press("f")
        await game.sees("Esc Back")
        await game.press(*covered_by)
        table = server.first.table
        while table.players[1].connected:
            if moves := table.update(2).view.game.moves:
                await ana.move(moves[0])
            clock.advance(10)
        await until(lambda: game.app.screen_stack[1].room_controls.session.client.me.away)
        if not covered_by:
            await game.sees("You are away, so your turns are played for you.")
        await game.press("9")
        await until(lambda: table.players[1].connected)


async def test_ctrl_z_is_away_and_a_slap_game_stays_paused_until_it_is_lifted(clock, monkeypatch):
    async with room_of(clock, "snap") as server, joined(server, clock) as game:
        ana = await friend(server, "Ana")
        await game.sees("Snap (s)")
        client, sent = game.app.screen.room_controls.session.client, []
        ask = client.ask
        with monkeypatch.context() as patch:
            patch.setattr(client, "ask", lambda r: (sent.append(type(r).__name__), ask(r)))
            patch.setattr("cardgames.ui.app.stop_until_foreground", lambda: sent.append("stop"))
            patch.setattr("cardgames.ui.app.CAN_STOP", True)
            patch.setattr(CardGames, "is_headless", False)
            patch.setattr(CardGames, "suspend", lambda _: nullcontext())
            await game.press("ctrl+z")
            await until(lambda: len(sent) == 3)
        assert sent == ["Away", "stop", "Back"]
        await until(lambda: server.first.table.players[1].connected and client.me)
        await game.sees("p Play on")
        await ana.sync()
        assert ana.view["paused"]
        await game.press("p")
        await until(lambda: not server.first.table.update().view.paused)


async def test_the_hosts_private_link_is_shown_on_request_at_the_guests_address():
    async with playing() as game:
        await game.press("h", "right", "enter")
        await game.sees("Point a phone")
        public = scan(game)
        token = game.app.screen.room_controls.session.client.private_address.token
        assert token not in game.text
        await game.press("number_sign", "c")
        assert "Private: whoever has this link" in game.text
        assert scan(game) == game.app.clipboard == f"{public}#{token}"
        await game.press("i")
        assert scan(game) == public


async def test_a_host_who_has_moved_to_another_device_is_asked_before_closing_the_table():
    async with playing() as game:
        await game.press("h", "enter")
        await game.sees("cardgames join")
        session = game.app.screen.room_controls.session
        _phone = await friend(
            session.hosting.server, "", token=session.client.private_address.token
        )
        await game.sees("Disconnected")
        await until(lambda: game.app.screen is session.table)
        await game.press("escape")
        assert "Leave? You are the host" in game.text


@pytest.mark.parametrize("way", ["command", "form"])
async def test_a_private_link_is_joined_as_that_person_and_is_not_kept(clock, way):
    async with room_of(clock, seats=3) as server:
        ana = await friend(server, "Ana")
        token = ana.answer["token"]
        link = f"{server.address(server.first).link}#{token}"
        async with playing(*(("join", link) if way == "command" else ()), clock=clock) as game:
            if way == "form":
                await game.press("j")
                game.app.post_message(events.Paste(link))
                await game.settle()
                await game.press("enter")
            await game.sees("Here: Ana\n")
            assert token not in game.text + game.app.screen_stack[1].heading
        assert token not in (data_folder() / "last-table.json").read_text()
        async with playing(clock=clock) as game:
            await game.press("j", "enter")
            await game.sees("Here: Ana\n")


@pytest.mark.parametrize("key", ["question_mark", "o", "q", "escape"])
async def test_a_seat_that_may_not_pause_can_still_open_other_screens(clock, key):
    async with room_of(clock, "snap") as server, joined(server, clock) as game:
        ana = await friend(server, "Ana")
        await game.sees("Snap (s)")
        table = game.app.screen
        await game.press("p")
        await game.sees("p Play on")
        clock.advance(31)
        assert await ana.move("resume") is None
        await until(lambda: table.view.may_not_pause)
        await game.press(key)
        assert game.app.screen is not table
