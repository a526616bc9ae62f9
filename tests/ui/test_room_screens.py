import re
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from textual import events

from cardgames.games import GAMES
from cardgames.net.room.next_game import RESULT_SECONDS
from cardgames.ui.room.chat import Draft
from cardgames.ui.room.controls import CHAT_SECONDS
from cardgames.ui.room.screen import RoomScreen
from tests.support.app import playing
from tests.support.net import CASINO, SHOWDOWN, server_on_screen, serving, until
from tests.support.room import friend, heard, step_to, type_in
from tests.support.sweeps import first_unless_slow

THREE = replace(SHOWDOWN, seats=3)
HOSTED = [offer for offer in GAMES.offers if offer.table.serve is not None]
IN_ROOMS = list(dict.fromkeys(GAMES.tables[offer.table] for offer in HOSTED))


@asynccontextmanager
async def joined(server, clock, *flags):
    address = server.address(server.first)
    async with playing("join", address, "--name", "Bo", *flags, clock=clock) as game:
        await until(
            lambda: (controls := game.app.screen.room_controls) and controls.session.client.me
        )
        in_lobby = server.first.view().phase == "lobby"
        await game.sees("Esc Table" if in_lobby else "Esc Back")
        yield game


@asynccontextmanager
async def in_a_game(clock, table="showdown", cards="2C TD 9H 3C 9D 8S KC", **options):
    """Ana hosts from seat 1, and Bo is at the screen in seat 2."""
    async with serving(clock, cards) as server:
        ana = await friend(server, "Ana", can_host=True)
        if table != "showdown":
            await ana.send(type="next", table=table, options=options)
            await ana.sync()
        async with joined(server, clock) as game:
            yield game, ana, server.first


async def pick(game, title):
    await game.press("e")
    await step_to(game, title)


# The lobby.


async def test_the_lobby_shows_who_is_here_and_enter_makes_you_ready(clock):
    async with serving(clock, setup=replace(CASINO, seats=3)) as server:
        ana = await friend(server, "Ana", can_host=True)
        await ana.send(type="next", table="snap", options={"seats": 4})
        await ana.sync()
        cy, watcher = await friend(server, "[b]Cy"), await friend(server, "Di", watch=True)
        async with joined(server, clock) as game:
            cy.socket.transport.abort()
            await game.sees("away")
            await game.press("enter")
            await game.sees("you, ready")
            rows = r"1 Ana +host.*2 \[b\]Cy +away.*3 Bo +you, ready.*4 empty.*Watching.*Di"
            assert re.search(rows, game.text, re.DOTALL)
            assert "Next game" not in game.text
            await game.press("b")
            await game.sees("Only the host can do that")
            await watcher.send(type="say", text="[red]hello[/]")
            await game.sees("Di: [red]hello[/]")


async def test_the_host_adds_computers_and_the_table_shows_at_once(clock):
    async with serving(clock, setup=THREE) as server, joined(server, clock) as game:
        await game.press("o")
        assert game.text.count("Add computers") == 1
        await game.click("Add computers (f)")
        await game.sees("Draw (h)")
        assert (game.screen, len(server.first.table.computers)) == ("BlackjackScreen", 2)


async def test_the_host_removes_someone_after_asking_and_starts(clock):
    async with serving(clock, setup=THREE) as server, joined(server, clock) as game:
        ana = await friend(server, "Ana")
        await game.sees("Ana")
        await game.press("o", "x")
        assert "Choose someone" in game.text
        await game.press("down", "x")
        assert "Remove? Ana" in game.text
        await game.press("y", "n")
        assert "removed" in (await ana.next("goodbye"))["reason"]
        await game.press("b")
        await game.sees("Your turn")
        assert game.screen == "BlackjackScreen"


@pytest.mark.parametrize("keys", ["i", "g", "o question_mark", "o down x"])
async def test_a_game_that_starts_takes_over_from_any_room_screen(clock, keys):
    async with serving(clock, setup=THREE) as server, joined(server, clock) as game:
        friends = [await friend(server, "Ana")]
        await game.sees("Ana")
        await game.press(*keys.split())
        friends.append(await friend(server, "Cy"))
        await game.sees("Draw (h)")
        assert len(game.app.screen_stack) == 2


@pytest.mark.parametrize("keys", ["e right", "e right down down"])
async def test_a_host_who_is_choosing_the_next_game_keeps_the_form_through_a_deal(clock, keys):
    async with serving(clock, setup=THREE) as server, joined(server, clock) as game:
        await game.press(*keys.split())
        form = game.app.screen
        friends = [await friend(server, name) for name in ("Ana", "Cy")]
        await until(lambda: form.app.screen_stack[1].room_controls.session.client.is_dealt_in)
        await game.settle()
        assert game.app.screen is form
        assert ["dealt in" in note.message for note in game.app._notifications] == [True]
        await game.press("enter")
        await game.sees("Draw (h)")
        await game.press("enter")  # Held from the form, it would play a card in some games.
        assert "Let go of that key" in game.text
        assert not game.app._notifications
        await friends[0].sync()
        assert server.first.view().next


async def test_a_bet_is_made_at_the_table_and_not_by_a_held_enter(clock):
    async with serving(clock, setup=CASINO) as server, joined(server, clock) as game:
        await game.press("o", "b")
        await game.sees("Nobody has bet yet")
        await game.press("enter", "enter", "m", "k", "enter")
        await game.sees("Bo: k")
        assert (game.screen, server.first.view().phase) == ("BlackjackScreen", "lobby")
        await game.wait(1)
        await game.press("enter")
        await until(lambda: server.first.view().phase != "lobby")


async def test_a_watcher_takes_a_seat_and_gives_it_up(clock):
    async with serving(clock, setup=THREE) as server:
        ana = await friend(server, "Ana", can_host=True)
        async with joined(server, clock, "--watch") as game:
            await game.click("Take a seat (j)")
            await game.sees("2 Bo")
            await game.press("w")
            await game.sees("Take a seat (j)")
            assert list(server.first.table.players) == [ana.answer["seat"]]


async def test_a_watcher_joins_the_line_and_gets_a_seat_at_the_next_game(clock):
    async with serving(clock, setup=replace(CASINO, seats=1)) as server:
        ana = await friend(server, "Ana", can_host=True)
        async with joined(server, clock, "--watch") as game:
            await game.sees("Join the line (j)")
            await game.press("j")
            await game.sees("Leave line")
            await ana.send(type="next", table="slapjack")
            await game.sees("Slap (s)")
            assert game.app.screen.client.seats == (2,)


# From game to game.


@pytest.mark.parametrize(
    "offer",
    first_unless_slow(HOSTED),
    ids=lambda offer: offer.title,
)
async def test_the_host_in_the_app_takes_the_room_to_any_game(offer):
    async with playing() as game:
        await game.press("h", "right", "down")
        await step_to(game, "Casino Blackjack")
        await game.press("enter")
        await game.sees("Point a phone")
        link, (server, code) = re.search(r"http\S+", game.text)[0], server_on_screen(game)
        watcher = await friend(server, "Ana", code=code, watch=True)
        await pick(game, offer.title)
        await game.press("enter")
        assert (await watcher.next("welcome"))["game"] == GAMES.tables[offer.table].name
        await game.sees("Lobby ·")
        await game.press("escape")
        if offer.given:
            assert offer.title in game.text
        await game.press("i")
        assert link in game.text
        await game.press("escape", "escape", "y")
        assert (await watcher.next("goodbye"))["cause"] == "closed"


async def test_the_next_game_has_its_options_and_seats_for_everyone(clock):
    async with serving(clock, setup=CASINO) as server, joined(server, clock) as game:
        friends = [await friend(server, name) for name in ("Ana", "Cy")]
        await game.sees("3 seated")
        await pick(game, "Snap")
        await game.press("down", "down", "right", "enter")
        await game.sees("Snap (s)")
        rules = server.first.table.setup.rules
        assert (rules.seats, rules.sandwiches) == (len(friends) + 1, True)


async def test_a_choice_in_mid_game_waits_and_the_standings_carry_on(clock):
    async with serving(clock, "TD 2C 9H 9D 3C 8S KC") as server, joined(server, clock) as game:
        ana = await friend(server, "Ana")
        await game.sees("Draw (h)")
        await game.press("o")
        await pick(game, "Crazy Eights")
        await game.press("enter")
        await game.sees("Next: Crazy Eights")
        await game.press("s")
        await game.sees("Ana's turn")
        assert "Next: Crazy Eights" in game.text
        await ana.move("stand")
        await game.press("m", *"half")
        await game.wait(RESULT_SECONDS)
        await game.sees("Crazy Eights ·")
        await game.press("w", "a", "y")
        assert "Say: halfway" in game.text
        await game.press("escape", "g")
        await game.sees("Games won")
        assert re.search(r"All +Showdown\n\s+1 Bo +1 +1\n +Ana +0 +0", game.text)


async def test_the_dealer_picks_the_next_game_and_still_closes_the_room():
    async with playing("serve", "--port", 0) as game:
        await game.sees("cardgames join")
        server, code = server_on_screen(game)
        ana = await friend(server, "Ana", code=code)
        await pick(game, "Slapjack")
        await game.press("enter")
        await game.sees("Lobby · Slapjack")
        await game.press("f")
        await until(lambda: game.screen == "SlapScreen")
        await game.sees("Esc Back")
        await game.press("f1", "escape", "y")
        assert (await ana.next("chat"))["name"] == "Dealer"
        assert (await ana.next("goodbye"))["cause"] == "closed"


async def test_a_table_watched_from_the_list_is_followed_through_quick_changes():
    async with playing("serve", "--port", 0, "--open") as game:
        ana = await friend(server_on_screen(game)[0], "Ana", new=True, can_host=True)
        await game.wait(1)
        await game.press("down", "enter")
        for table in ("snap", "casino", "crazy-eights"):
            await ana.send(type="next", table=table)
        await game.sees("Lobby · Crazy Eights")
        await game.press("escape")
        assert game.screen == "SceneScreen"
        await game.press("escape")
        assert game.screen == "TableListScreen"
        assert await ana.sync() == []


async def test_a_dropped_connection_keeps_the_page_and_the_line(clock):
    async with serving(clock, setup=THREE) as server, joined(server, clock) as game:
        await game.press("o", "m", "h", "i")
        next(iter(server.first.guests)).connection.transport.abort()
        await until(lambda: not server.first.guests)
        await until(lambda: server.first.guests and not game.app.screen_stack[1].trouble)
        await game.press("enter")
        await game.sees("Bo: hi")
        assert "Lobby ·" in game.text


async def test_long_standings_scroll_and_keep_every_game_in_sight(clock):
    async with serving(clock) as server:
        for number, entry in enumerate(IN_ROOMS):
            wins = {f"{'W' * 14}{n:02}": n + number for n in range(1, 30)}
            server.first.standings.wins[entry.title] = wins
        async with joined(server, clock) as game:
            await game.press("g")
            assert re.search(r"1 W+29 +189 +29 +30 +31 +32 +33 +34\n", game.text)
            assert re.search(r"Black\S+ +Crazy ?\S* +Hearts", game.text)
            await game.press(*["down"] * 20)
            assert re.search(r"Bo( +0){7}", game.text)


async def test_being_removed_ends_the_room_and_says_why(clock):
    async with serving(clock, setup=THREE) as server:
        ana = await friend(server, "Ana", can_host=True)
        async with joined(server, clock) as game:
            await ana.send(type="remove", name="Bo")
            await game.sees("Disconnected")
            await game.press("o")
            assert game.screen == "BlackjackScreen"
            assert "The host has removed you" in game.text
            assert "Chat" not in game.text


# Chat.


async def test_typing_makes_no_move_and_chat_shows_under_the_play(clock):
    async with in_a_game(clock) as (game, ana, room):
        await ana.move("stand")
        await game.sees("Your turn")
        state = room.table.state
        await game.press("m")
        await type_in(game, "Shh? q 1 Привет")
        await game.press("enter")
        await game.sees("Bo: Shh? q 1 Привет")
        assert (await heard(ana), room.table.state) == (["Shh? q 1 Привет"], state)
        await ana.send(type="say", text="long " * 40)
        await game.sees("Ana: long")
        assert game.text.count("long") == 40
        assert all(text in game.text for text in ("Your turn", "Draw (h)"))
        await game.wait(CHAT_SECONDS + 1)
        assert "long" not in game.text
        await game.press("o")
        assert "Ana: long" in game.text


async def test_a_race_neither_eats_the_draft_nor_hears_its_letters(clock):
    async with in_a_game(clock, "snap") as (game, ana, room):
        await game.sees("Snap (s)")
        widgets = list(game.app.screen.walk_children())
        await game.press("m", "y", "e")
        await ana.move("place")
        await game.sees("Your turn")
        await game.press("s", "space", "p", "escape")
        await game.wait(1)
        await ana.sync()
        assert (ana.view["game"]["placed"], ana.view["paused"]) == (1, False)
        assert not any(update["event"] and update["event"]["claims"] for update in ana.updates)
        assert "Chat (unsent)" in game.text
        await game.press("space")
        await until(lambda: room.table.update().view.game.placed == 2)
        await game.press("m")
        assert "Say: yes p" in game.text
        assert list(game.app.screen.walk_children()) == widgets


async def test_a_held_escape_ends_the_chat_and_does_not_leave(clock):
    async with in_a_game(clock) as (game, *_):
        await game.press("m", "escape", "escape", "escape")
        assert game.screen == "BlackjackScreen"
        assert "Let go of that key" in game.text


async def test_a_click_on_a_button_is_a_move_and_not_a_letter(clock):
    async with in_a_game(clock) as (game, ana, _):
        await ana.move("stand")
        await game.sees("Your turn")
        await game.press("m", "o", "k")
        await game.click("Stand (s)")
        await game.sees("You win")
        await game.press("m")
        assert re.search("Say: ok +2/200", game.text)


async def test_a_refused_line_comes_back(clock):
    async with in_a_game(clock) as (game, ana, _):
        await game.press(*["f1"] * 4, "m", "down", "down", "enter", "m", *"mine", "enter")
        await game.sees("a lot of chat")
        await game.wait(2)
        await game.press("m", "enter")
        await game.sees("Bo: mine")
        assert await heard(ana) == [*["Good game!"] * 4, "Nice one!", "mine"]


async def test_a_long_paste_stops_at_the_limit_and_says_so(clock):
    async with in_a_game(clock) as (game, ana, _):
        await game.press("m")
        game.app.post_message(events.Paste("é\r\n" + "名" * 300))
        await game.sees("at most 200")
        await game.press("enter")
        assert (await ana.next("chat"))["text"] == "é " + "名" * 198


async def test_muting_hides_what_others_say(clock):
    async with in_a_game(clock) as (game, ana, _):
        await game.press("u")
        await ana.send(type="say", text="Boo")
        await ana.sync()
        await game.press("f2")
        await game.sees("Bo: Nice one!")
        await game.press("u")
        await ana.send(type="say", text="Hello")
        await game.sees("Ana: Hello")
        assert "Boo" not in game.text


def test_a_line_given_back_by_anothers_refusal_is_not_sent_twice():
    draft = Draft()
    draft.sent_as("first")
    draft.type("sec")
    draft.give_back()
    draft.type("ond")
    assert draft.text == "first second"
    draft.heard("first")
    assert draft.text == "second"


def test_a_draft_can_be_edited():
    draft = Draft()
    draft.type("one too three")
    for key in ("ctrl+w", "left", "left", "backspace"):
        draft.edit(key)
    draft.type("w")
    for key in ("home", "delete"):
        draft.edit(key)
    draft.offer(["Good game!"], 1)
    assert draft.text == "ne two "


# Keys.


async def test_the_standings_pause_a_slap_game_like_the_rules(clock):
    async with in_a_game(clock, "snap") as (game, _, room):
        await game.sees("Snap (s)")
        await game.press("g")
        await game.sees("Nobody has won a game yet")
        assert room.table.update().view.paused
        await game.press("escape")
        await until(lambda: not room.table.update().view.paused)


async def test_no_game_uses_a_key_of_the_room_and_the_help_lists_them(clock):
    async with in_a_game(clock) as (game, *_):
        session = game.app.screen.room_controls.session
        taken = {hint.key for hint in [*session.hints(), *session.phrase_keys()]}
        await game.press("question_mark", "end")
        await game.sees("F6 ")
        assert re.search(r"g +Standings", game.text)
    taken |= {key for binding in RoomScreen.BINDINGS for key in binding.key.split(",")}
    taken -= {"enter", "up", "down", "c", "backspace"}
    for entry in IN_ROOMS:
        bindings = entry.load(entry.screen).BINDINGS
        assert not taken & {key for binding in bindings for key in binding.key.split(",")}


async def test_the_room_may_speak_while_the_screens_are_being_taken_down(clock):
    """On quitting, Textual empties each screen in turn, and leaves it on the stack."""
    async with serving(clock) as server, joined(server, clock) as game:
        session = game.app.screen.room_controls.session
        for screen in (game.app.screen, session.table):
            await screen.remove_children()
            session.table.show([session.table.latest])
            session.table.room_controls.cut_off("The connection was lost.", for_good=False)
        assert session.table.trouble
