"""The rules of an evening in a room, which hold for every game."""

import pytest

from cardgames.net.members import MOST_PEOPLE
from cardgames.net.room import EVENING_OVER_SECONDS, HOLD_SECONDS
from cardgames.net.room_messages import Fill, Lock, Next, Remove, Rename, Say, Sit, Stand, Start
from cardgames.table.deals import SecretDeals
from tests.support.luck import seeded_shuffles
from tests.support.room_in_memory import TABLES, TURN, Evening, short_game
from tests.support.rooms import table_maker

every_table = pytest.mark.parametrize("table", TABLES)


def tables_where(has):
    made = {name: table_maker(name)(SecretDeals(), None) for name in TABLES}
    return pytest.mark.parametrize("table", [name for name in TABLES if has(made[name])])


games_of_turns = tables_where(lambda table: table.passes_hands_on)
games_with_an_end = tables_where(lambda table: not table.plays_rounds)
games_of_rounds = tables_where(lambda table: table.plays_rounds)


@pytest.fixture
def luck():
    """Whatever `--luck` says: some tests here need a winner, or a deal with no blackjack."""
    with seeded_shuffles(1):
        yield


def under_way(clock, table, *names, seats=3):
    evening = Evening(clock, table, seats)
    guests = evening.gather(*names or ("Ann", "Ben", "Cy"))
    evening.deal(*guests)
    assert evening.table.in_play
    return evening, *guests


def played(clock, table, *names, seats=3):
    evening, *guests = under_way(clock, table, *names, seats=seats)
    evening.finish()
    return evening, *guests


def score(guest):
    return [guest.me[figure] for figure in ("name", "chips", "wins", "losses", "ties")]


# A person is not a seat.


@every_table
@pytest.mark.parametrize("how", ["sleeps", "leaves", "stands", "sleeps through a restart"])
def test_name_chips_and_wins_come_back_with_the_person(clock, table, how):
    evening, *guests = played(clock, table)
    ann = max(guests, key=lambda guest: (guest.me["wins"], guest.me["losses"]))
    before, standing = score(ann), evening.standing(ann.name)
    assert any(before[2:])
    if how == "stands":
        assert (evening.ask(ann, Stand()), ann.seat, evening.ask(ann, Sit())) == (None,) * 3
    else:
        (evening.leave if how == "leaves" else evening.drop)(ann)
        clock.advance(HOLD_SECONDS)
        assert ann.name not in evening.names()
        if "restart" in how:
            evening.restart()
        ann = evening.back(ann)
    assert (score(ann), evening.standing(ann.name)) == (before, standing)


def test_chips_last_through_other_games(clock):
    evening, ann, ben = played(clock, "casino", "Ann", "Ben")
    chips = [ann.me["chips"], ben.me["chips"]]
    assert chips != [1000_00] * 2
    for table in ("crazy-eights", "casino"):
        evening.ask(ann, Next(table, now=True))
    assert [ann.me["chips"], ben.me["chips"]] == chips


def test_a_namesake_takes_the_name_and_standing_but_not_the_chips(clock):
    evening, *guests = played(clock, "casino")
    ann = max(guests, key=lambda guest: guest.me["chips"])
    name, chips = ann.name, ann.me["chips"]
    evening.drop(ann)
    assert evening.join(name, watch=True).name == f"{name} 2"
    clock.advance(HOLD_SECONDS)
    namesake = evening.join(name.upper())
    assert (namesake.me["chips"], evening.standing(name.upper())) == (1000_00, 1)
    evening.leave(next(guest for guest in guests if guest is not ann))
    assert score(evening.back(ann))[:2] == [f"{name} 3", chips] != [f"{name} 3", 1000_00]


@every_table
@pytest.mark.parametrize("keeps_token", [True, False])
def test_someone_who_leaves_in_mid_game_and_joins_again_has_their_name(clock, table, keeps_token):
    evening, ann, *_ = under_way(clock, table)
    evening.leave(ann)
    assert evening.join("Ann", ann.token * keeps_token, watch=True).name == "Ann"
    assert evening.names().count("Ann") == 1


@every_table
def test_a_sleeper_whose_seat_was_taken_heads_the_line_and_hears_why(clock, table):
    others = [f"P{seat}" for seat in range(3, short_game(table, 2)["seats"] + 1)]
    evening, _, ben, *_ = played(clock, table, "Ann", "Ben", *others, seats=2)
    for name in ("Cy", "Di"):
        evening.ask(evening.join(name, watch=True), Sit())
    evening.drop(ben)
    clock.advance(HOLD_SECONDS)
    note = evening.back(ben).heard["welcome"]["note"]
    assert evening.names() == ["Ann", "Cy", *others, "Ben", "Di"]
    assert "your seat was freed" in note and "first in line" in note


@every_table
def test_someone_who_was_away_is_told_what_they_missed(clock, table):
    evening, ann, ben, cy = played(clock, table)
    evening.ask(cy, Stand())
    evening.drop(cy)
    evening.deal(ann, ben)
    evening.finish()
    note = evening.back(cy).heard["welcome"]["note"]
    assert note == "You missed 1 round." or f" won at {evening.room.title}." in note


@every_table
def test_the_room_outlives_its_last_seat_by_six_hours(clock, table):
    evening, *guests = played(clock, table)
    before = [score(guest) for guest in guests]
    for guest in guests:
        evening.drop(guest)
    clock.advance(HOLD_SECONDS + EVENING_OVER_SECONDS - 1)
    guests = [evening.back(guest) for guest in guests]
    assert [score(guest) for guest in guests] == before
    for guest in guests:
        evening.leave(guest)
    clock.advance(EVENING_OVER_SECONDS - 10)
    evening.restart()
    assert evening.room.members.holding(guests[0].token)
    clock.advance(11)
    assert (evening.back(guests[0]).name, evening.room.standings.wins) == ("Stranger", {})


# Cards stay with whoever played them.


@every_table
def test_a_newcomer_is_not_shown_a_leavers_cards_or_win(clock, table):
    evening, *guests = played(clock, table, "Ann", "Ben", "Cy", seats=4)
    winner = max(guests, key=lambda guest: guest.me["wins"])
    stayer = next(guest for guest in guests if guest is not winner)
    status = stayer.scene["status"]
    evening.leave(winner)
    assert stayer.scene["status"] == status
    evening.restart()
    assert evening.back(stayer).scene["status"] == status
    di = evening.join("Di")
    assert not any(place["count"] for place in di.scene["places"] if place["seat"] == di.seat)
    assert not any(word in di.scene["status"]["text"] for word in ("You win", "Seat ", "Di"))


@games_of_turns
def test_a_computer_plays_on_for_a_leaver_under_its_own_name(clock, table):
    evening, ann, ben, _ = under_way(clock, table)
    evening.leave(ben)
    left, taken_over = ann.sentences[-2:]
    assert left == "Ben has left the table."
    assert taken_over in ("Computer takes over from Ben.", "Computer 2 takes over from Ben.")
    evening.finish()
    assert "Ben" not in evening.room.standings.names()


@games_of_turns
def test_a_late_friend_takes_a_computers_cards_and_a_leaver_only_their_own(clock, table):
    evening, ann, _ = under_way(clock, table, "Ann", "Ben")
    evening.leave(ann)
    cy = evening.join("Cy")
    assert (cy.seat, cy.me["playing"], cy.sentences[-1][:18]) == (1, True, "You take over from")
    assert any(place["seat"] == 1 and all(place["cards"]) for place in cy.scene["places"])
    assert evening.table.free_seats()
    assert evening.join("Ann").heard["goodbye"]["cause"] == "full"
    ann = evening.back(ann)
    assert ann.seat is None
    evening.leave(cy)
    assert ann.seat == 1


@games_of_rounds
def test_a_leaver_is_named_and_wins_nothing(clock, table):
    for _ in range(8):
        evening, ann, ben, _ = under_way(clock, table)
        evening.leave(ben)
        assert any(sentence.startswith("Ben has left") for sentence in ann.sentences)
        evening.finish()
        assert (evening.room.standings.sitting["Ben"] <= 0, evening.back(ben).me["wins"]) == (
            True,
            0,
        )


@every_table
def test_the_table_is_cleared_at_once_when_the_last_person_leaves(clock, table):
    evening, *guests = under_way(clock, table)
    for guest in guests:
        evening.leave(guest)
    assert (evening.table.players, evening.table.in_play) == ({}, False)
    assert not [place for place in evening.join("Di").scene["places"] if place["seat"]]


def test_leaving_is_no_way_out_of_a_bet(clock):
    evening, ann = under_way(clock, "casino", "Ann")
    evening.leave(ann)
    assert sum(score(evening.back(ann))[2:]) == 1


@games_with_an_end
def test_nobody_wins_a_game_that_everyone_sleeps_through(clock, table):
    evening, *guests = under_way(clock, table, "Ann", "Ben", seats=2)
    evening.ask(guests[0], evening.some_move(guests[0]))
    for guest in guests:
        clock.advance(TURN // 2)
        evening.drop(guest)
    clock.advance(HOLD_SECONDS)
    assert evening.room.standings.wins == {}


# What stays in sight.


@every_table
def test_the_last_result_is_there_after_a_reload_and_a_restart(clock, table):
    evening, ann, *_ = played(clock, table)
    result = ann.scene["result"]
    assert result["text"]
    evening.restart()
    assert evening.back(ann).scene["result"] == result


@every_table
def test_what_was_done_for_you_stays_until_you_move(clock, table):
    evening, *guests = under_way(clock, table)
    to_move = [seat["seat"] for seat in guests[0].scene["seats"] if seat["to_move"]]
    slow = next(guest for guest in guests if guest.seat in to_move)
    clock.advance(TURN + 5)
    evening.drop(slow)
    slow = evening.back(slow)
    (note,) = slow.scene["notes"]
    assert note.startswith("You ran out of time. You ")
    assert not any(guest.scene["notes"] for guest in guests if guest.seat not in to_move)
    evening.finish()
    evening.get_ready(slow)
    assert slow.scene["notes"] == []


@every_table
def test_a_leaver_is_still_named_some_seconds_later(clock, table):
    evening, ann, ben, _ = under_way(clock, table)
    evening.leave(ben)
    clock.advance(TURN + 5)
    assert any(note.startswith("Ben has left") for note in ann.scene["notes"])


@games_of_rounds
def test_a_round_sat_out_is_told_on_return(clock, table):
    evening, ann, ben = played(clock, table, "Ann", "Ben", seats=2)
    evening.drop(ben)
    evening.get_ready(ann)
    clock.advance(TURN)
    assert "You sit this round out." in evening.back(ben).scene["notes"]


# Starting.


@every_table
def test_standing_up_and_sitting_down_starts_no_rematch(clock, table):
    evening, _, ben = played(clock, table, "Ann", "Ben", seats=2)
    state = evening.table.state
    evening.ask(ben, Stand())
    evening.ask(ben, Sit())
    assert (ben.seat, evening.table.state) == (2, state)


@every_table
def test_the_first_to_be_ready_starts_the_timer_and_all_see_who_is_awaited(clock, table):
    evening, ann, ben, cy = played(clock, table)
    watcher = evening.join("Di", watch=True)
    evening.get_ready(ann)
    clock.advance(TURN - 10)
    evening.get_ready(ben)
    for guest in (ann, ben, watcher):
        assert guest.scene["waiting"] == "Waiting for Cy"
    assert (cy.scene["seconds"], evening.table.in_play) == (10, False)
    clock.advance(10)
    assert (ann.me["playing"], cy.me["playing"]) == (True, not evening.table.plays_rounds)
    assert not ann.me["ready"]


@every_table
def test_two_of_three_who_are_ready_get_a_first_game(clock, table):
    evening = Evening(clock, table, seats=4)
    ann, ben, _ = evening.gather("Ann", "Ben", "Cy")
    evening.get_ready(ann)
    evening.get_ready(ben)
    clock.advance(TURN)
    assert ann.me["playing"]


@every_table
@pytest.mark.parametrize("who_reloads", ["is ready", "is not ready"])
def test_a_short_drop_changes_nothing(clock, table, who_reloads):
    evening, ann, ben = played(clock, table, "Ann", "Ben", seats=2)
    evening.get_ready(ann)
    reloader = ann if who_reloads == "is ready" else ben
    before, state = reloader.me, evening.table.state
    evening.drop(reloader)
    clock.advance(5)
    back = evening.back(reloader)
    assert (back.me, evening.table.state, back.scene["seconds"]) == (before, state, TURN - 5)


@tables_where(lambda table: not (table.plays_rounds or table.passes_hands_on))
def test_a_friend_who_is_late_hears_that_a_game_is_under_way(clock, table):
    evening, *_ = under_way(clock, table, "Ann", "Ben")
    assert "under way" in evening.join("Cy").heard["goodbye"]["reason"]
    cy = evening.join("Cy", watch=True)
    assert (evening.ask(cy, Sit()), cy.seat) == (None, None)
    evening.finish()
    assert cy.seat == 3


# The host.


@games_with_an_end
def test_a_stopped_game_is_scored_for_nobody(clock, table):
    evening, ann, ben, cy = under_way(clock, table)
    clock.advance(TURN)
    evening.ask(ann, Next("casino"))
    assert not evening.table.has_chips
    evening.drop(cy)
    evening.ask(ann, Next("casino", now=True))
    assert "stopped" in evening.back(cy).heard["welcome"]["note"]
    assert (evening.table.has_chips, evening.room.standings.wins) == (True, {})
    assert "stopped" in ben.heard["welcome"]["note"]


@games_of_rounds
def test_a_stop_waits_for_the_round_to_end(clock, table):
    evening, ann, *_ = under_way(clock, table)
    evening.ask(ann, Next("snap", short_game("snap", 4), now=True))
    assert evening.table.in_play
    evening.finish()
    clock.advance(4)
    assert (evening.table.game, list(evening.room.standings.wins)) == ("snap", ["blackjack"])


@every_table
def test_someone_removed_while_away_is_told_so_and_their_seat_is_freed(clock, table):
    evening, ann, ben, cy = under_way(clock, table)
    evening.drop(ben)
    evening.ask(ann, Remove("ben"))
    evening.restart()
    assert evening.back(ben).heard["goodbye"] == {
        "cause": "closed",
        "reason": "The host has removed you from the table.",
    }
    evening.back(ann), evening.back(cy)
    evening.finish()
    assert "Ben" not in evening.names()


def test_a_locked_room_lets_in_only_its_own_until_nobody_can_host(clock):
    evening, ann, ben, cy = played(clock, "showdown")
    assert evening.ask(ben, Lock()) == "Only the host can do that."
    evening.ask(ann, Lock())
    evening.leave(cy)
    evening.restart()
    for watch in (True, False):
        assert evening.join("Di", watch=watch).heard["goodbye"]["cause"] == "full"
    clock.advance(HOLD_SECONDS - 5)
    evening.drop(evening.back(cy))
    clock.advance(10)
    cy = evening.back(cy)
    assert (cy.heard["room"]["host"], cy.heard["room"]["locked"]) == ("Cy", True)
    evening.leave(cy)
    assert evening.join("Di").seat


def test_a_smaller_table_puts_those_it_displaces_at_the_head_of_the_line(clock):
    evening, ann, *_ = played(clock, "showdown")
    evening.ask(evening.join("Di", watch=True), Sit())
    evening.ask(ann, Next("snap", {"seats": 2}))
    assert evening.names() == ["Ann", "Ben", "Cy", "Di"]


# Names, chat and crowds.


def test_a_new_name_takes_the_standing_along_and_cannot_be_anothers(clock):
    evening, *guests = played(clock, "crazy-eights")
    winner, other, leaver = sorted(guests, key=lambda guest: -guest.me["wins"])
    evening.leave(leaver)
    evening.ask(winner, Rename(leaver.name))
    name = f"{leaver.name} 2"
    assert (winner.heard["renamed"]["name"], evening.standing(name)) == (name, 1)
    assert other.sentences[-1] == f"{winner.name} is now {name}."
    assert "at most 16" in evening.ask(winner, Rename("x" * 17))
    assert "Type the name" in evening.ask(winner, Rename(" "))


@every_table
def test_computers_and_people_never_share_a_name(clock, table):
    evening = Evening(clock, table, seats=4)
    ann, watcher = evening.join("Ann"), evening.join("Computer 3", watch=True)
    evening.ask(ann, Fill())
    evening.ask(ann, Start())
    evening.ask(watcher, Sit())
    evening.join("computer 4", watch=True)
    assert len({name.lower() for name in evening.names()}) == len(evening.names()) > 4


@pytest.mark.parametrize(
    ("typed", "heard"),
    [
        *((text, text) for text in ("❤️ 🩷 1️⃣", "🩷", "\U0001faf9", "👩‍👩‍👧", "e\u0301")),
        ("a\u202eb\x1b[2J\u2066\tc\r\n", "ab[2J c"),
    ],
)
def test_chat_arrives_as_typed(clock, typed, heard):
    evening = Evening(clock, "showdown")
    ann, ben = evening.gather("Ann", "Ben")
    evening.ask(ann, Say(typed))
    assert ben.heard["chat"]["text"] == heard


def test_a_crowd_that_comes_and_goes_is_forgotten_oldest_first(clock):
    evening, ann, *_ = played(clock, "showdown")
    visitors = []
    for number in range(250):
        visitors.append(visitor := evening.join(f"Visitor {number}", watch=True))
        evening.ask(visitor, Sit())
        evening.drop(visitor)
    assert len(ann.heard["room"]["people"]) == MOST_PEOPLE <= 200
    remembered = [bool(evening.room.members.holding(visitor.token)) for visitor in visitors]
    assert remembered == sorted(remembered)
