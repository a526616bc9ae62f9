"""The review of a hand: at a table, in a room, on the screen, in plain mode and in the history."""

import re
import subprocess
from itertools import pairwise

import pytest

from cardgames import CardGamesError
from cardgames.engine.cards import NEW_DECK, codes
from cardgames.games import GAMES
from cardgames.games.hearts.game import Hearts
from cardgames.net.protocol import Play
from cardgames.storage.local import result_of
from cardgames.storage.user_data import UserData
from cardgames.table.messages import Notice, Request, StoredGame, Update
from cardgames.table.turns.position import Cost
from tests.games.hearts.test_screen import MOON, OPEN, until_shown
from tests.games.hearts.test_table import GAME, first_move, play_out, scene, seated
from tests.support.app import playing
from tests.support.room_in_memory import Evening
from tests.support.terminal import CARDGAMES


@pytest.fixture(autouse=True)
def judged(monkeypatch):
    """What the coach was shown. It thinks that the last legal move is the best."""
    shown = []

    def costs(game, seen, chance):
        shown.append(seen)
        return [Cost(move, place, 0) for place, move in enumerate(reversed(seen.view.moves))]

    monkeypatch.setattr(Hearts, "costs", costs)
    return shown


def turn(table, clock, move="review"):
    table.request(1, Request(move, table.state))
    clock.advance(0)
    return table.update(1).view.advice


def test_the_pass_and_each_trick_are_shown_with_every_hand(clock):
    table = seated(clock, 3)
    dealt = [table.update(seat).view.game.hand for seat in (1, 2, 3, 4)]
    first_move(table, 3)
    play_out(table, clock)
    assert turn(table, clock).hands == tuple(dealt)
    left = set(NEW_DECK)
    for trick in range(1, 14):
        page, shown = turn(table, clock), scene(table, 1)
        left -= set(page.game.trick.cards)
        assert len(left) == 52 - 4 * trick
        assert {card for hand in shown.places[:4] for card in hand.cards} == left
        assert {seat.score for seat in shown.seats} == {"0 points"}
        assert ("a mistake" in shown.status.text) == (page.page in page.mistakes)
        if page.page in page.mistakes:
            assert page.played in codes(page.game.trick.cards) and "estimate" in shown.advice
            assert shown.places[0].marks[0].text == "best"
    assert len(page.mistakes) > 3 and turn(table, clock) is None
    assert table.update(2).view.advice is None


def test_a_move_is_judged_only_by_what_its_seat_saw_at_the_time(clock, judged):
    table, saw = seated(clock, 3), []
    while not (view := table.update(1).view).waiting:
        if view.turn == 1 and len(view.game.moves) > 1:
            saw.append(view.game)
        first_move(table) if view.to_move else clock.ring_next()
    turn(table, clock)
    assert [seen.view for seen in judged] == saw
    passes = [e for seen in judged for e in seen.events if e.kind in ("passed", "received")]
    assert {event.seat for event in passes if event.cards} == {1}


def test_no_key_falls_off_the_end_and_only_a_page_that_it_lacks_ends_it(clock):
    play_out(table := seated(clock, 3), clock)

    def press(key):
        return turn(table, clock, next(a.move for a in scene(table, 1).actions if a.key == key))

    assert turn(table, clock, "review:end") is None
    mistakes = turn(table, clock, "review:14").mistakes
    assert tuple(press("n").page for _ in mistakes) == mistakes
    assert [turn(table, clock, "review:2").page, press("p").page, press("p").page] == [2, 1, 1]
    assert turn(table, clock, "review:²") is None


def test_a_room_shows_the_hands_only_afterwards_and_only_to_those_who_played_them(clock):
    evening = Evening(clock, "hearts", 4, first_to=100)
    ann, bo, cy, di = evening.gather("Ann", "Bo", "Cy", "Di")

    def sees_hands(guest):
        evening.ask(guest, Play("review", evening.table.state))
        clock.advance(0)
        return bool(guest.view["advice"])

    assert not sees_hands(ann)
    evening.play_until(lambda: ann.view["foregone"] is not None)
    assert not sees_hands(ann)
    clock.advance(20)
    assert sees_hands(di) and not bo.view["advice"]
    evening.leave(di)
    assert not any(map(sees_hands, [evening.join("Ed"), evening.join("Flo", watch=True)]))
    assert sees_hands(ann)
    for guest in (ann, bo, cy):
        evening.get_ready(guest)
    assert not (ann.view["waiting"] or ann.view["advice"] or sees_hands(ann))


def test_the_history_reviews_whichever_hand_is_on_show(clock):
    table, dealt = seated(clock, 3, first_to=40, passing="left"), []
    while not table.update().view.winners:
        dealt.append(tuple(table.update(seat).view.game.hand for seat in (1, 2, 3, 4)))
        play_out(table, clock)
        for seat in () if table.update().view.winners else (1, 2, 3, 4):
            table.request(seat, Request("ready", table.state))
    (record,) = table.saver.records
    ends = [u for u in GAME.retell(record, table.people, 1) if u.event.kind in ("dealt", "scored")]
    firsts = [
        GAME.reviewer(StoredGame(1, record=record), update)()[0].view.advice.hands
        for update in ends
    ]
    assert firsts[::2] == firsts[1::2] == dealt and len(dealt) > 1


def as_kept_online(table):
    """The list fills with what seat 1 would keep of a server's table."""
    seen = []
    table.listen(lambda updates: [GAME.follow(seen, update, 1) for update in updates], 1)
    return seen


def second_hand(clock, **rules):
    table = seated(clock, 3, first_to=1000, **rules)
    seen = as_kept_online(table)
    play_out(table, clock)
    for seat in (1, 2, 3, 4):
        table.request(seat, Request("ready", table.state))
    play_out(table, clock)
    return table, seen


@pytest.mark.parametrize("passing", ["rotate", "none"])
def test_an_online_hand_has_the_review_that_the_table_gave(clock, judged, passing):
    table, seen = second_hand(clock, passing=passing)
    online = [update.view.advice for update in GAME.reviewer(StoredGame(1, seen=seen), seen[-9])()]
    sights, judged[:] = judged[:], []
    at_table = [turn(table, clock) for _ in online]
    assert turn(table, clock) is None and sights == judged and online[-1].mistakes
    if passing != "none":
        assert online[0].hands == (at_table[0].hands[0], (), (), ())
        at_table[0].hands = online[0].hands
    assert online == at_table


def test_an_online_move_that_was_made_for_you_is_no_mistake_of_yours(clock):
    _, seen = second_hand(clock)
    kept = []
    for before, update in pairwise(seen):
        if update.event.seat == 1 and update.event.kind in ("passed", "played"):
            GAME.follow(kept, Update(before.view, notice=Notice("timed_out", 1, "Ann")), 1)
        GAME.follow(kept, update, 1)
    pages = GAME.reviewer(StoredGame(1, seen=kept), kept[-1])()
    assert len(pages) == 14 and not pages[0].view.advice.mistakes


@pytest.mark.parametrize("missed", [slice(-30, -29), slice(-8, None), slice(0, -20)])
def test_an_online_hand_that_was_not_all_seen_says_so(clock, missed):
    _, seen = second_hand(clock)
    del seen[missed]
    with pytest.raises(CardGamesError, match="away for part of this hand"):
        GAME.reviewer(StoredGame(1, seen=seen), seen[-1])


def test_an_online_hand_has_its_review_though_a_restart_skipped_some_states(clock):
    _, seen = second_hand(clock)
    for update in seen[-30:]:
        update.view.state += 10**12
    assert len(GAME.reviewer(StoredGame(1, seen=seen), seen[-1])()) == 14


async def test_the_history_reviews_an_online_hand(clock):
    _, seen = second_hand(clock)
    user = UserData(GAMES)
    kind = GAMES.record_kind("hearts-online")
    user.history.add(user.player, result_of(GAME, kind, StoredGame(1, seen=seen), 1, False))
    user.history.finish()
    async with playing() as game:
        await game.press("i", "h", "enter", "v")
        assert "away for part of this hand" in game.text
        await game.press("end", "v")
        await game.wait(0)
        await game.press("right")
        assert "Review 2 of 14" in game.text
        assert len(re.findall("[♣♦♠♥][2-9TJQKA]+ ", game.text)) > 6
        await game.resize(80, 22)
        for _ in range(13):
            assert re.search(r"\btaken\b", game.text)
            await game.press("right")
        await game.press("n")
        assert ": a mistake" in game.text


@pytest.mark.parametrize("size", [(80, 22), (80, 24), (120, 36)])
async def test_the_screen_shows_every_hand_and_escape_goes_back_to_the_table(size):
    async with playing(*OPEN, "--level", "easy", size=size) as game:
        await until_shown(game, "Review")
        await game.press("v")
        await game.wait(0)
        assert "Review 1 of 13" in game.text and "Points:" not in game.text
        assert len(re.findall("[♦♠♥][2-9TJQKA]{12}", game.text)) == 3
        await game.press("right", "right", "left")
        assert "Review 2 of 13" in game.text
        await game.press("escape")
        assert (game.screen, " win" in game.text) == ("SceneScreen", True)
        await game.press("v")
        await game.wait(0)
        await game.press("q")
        assert "kept for next time" not in game.text


async def test_the_history_has_it_too_and_blames_nobody_for_what_the_table_played(judged):
    async with playing(*MOON) as game:
        await until_shown(game, "You win the game")
    async with playing() as game:
        await game.press("i", "h", "enter", "end", "v")
        await game.wait(0)
        await game.press("right")
        assert "Review 2 of 13" in game.text and "♥456789TJQKA" in game.text and not judged
        await game.press("escape")
        assert (game.screen, "You win the game" in game.text) == ("ReplayScreen", True)


def test_plain_mode_prints_the_trick_and_the_hands():
    command = [*CARDGAMES, *map(str, MOON), "--plain", "--delay-ms", "0"]
    said = subprocess.run(command, input="v\nv\np\n", capture_output=True, text=True).stdout
    assert re.findall(r"Review (\d) of 13", said) == ["1", "2", "1"]
    page = said.split("Review 2 of 13. ")[1].splitlines()[0]
    assert page.startswith("You played the 3 of Clubs.") and page.count(" played the ") == 4
    assert "You hold the 4 of Clubs" in page and page.count(" holds the ") == 3


async def test_a_large_window_shows_the_other_hands_as_cards():
    async with playing(*MOON, size=(160, 50)) as game:
        await until_shown(game, "Review")
        await game.press("v")
        await game.wait(0)
        assert len(re.findall(r"(?:▐[♦♠♥] ?){12}", game.text)) == 3
