"""The rules of an evening in a room, which hold for every game."""

import re

import pytest

from cardgames.net.protocol import (
    Away,
    Back,
    Cancel,
    Fill,
    Lock,
    Next,
    Play,
    Remove,
    Rename,
    Say,
    Sit,
    Stand,
    Start,
)
from cardgames.net.room.people import HOLD_SECONDS, MOST_PEOPLE
from cardgames.net.room.room import EVENING_OVER_SECONDS
from cardgames.table.deals import SecretDeals
from cardgames.table.turns import coach
from tests.support.luck import seeded_shuffles
from tests.support.room_in_memory import TABLES, TURN, Evening, short_game
from tests.support.rooms import table_maker

every_table = pytest.mark.parametrize("table", TABLES)


def tables_where(has):
    made = {name: table_maker(name)(SecretDeals(), None) for name in TABLES}
    return pytest.mark.parametrize("table", [name for name in TABLES if has(made[name])])


games_of_turns = tables_where(lambda table: table.passes_hands_on)
games_of_many_hands = tables_where(
    lambda table: table.passes_hands_on and hasattr(table.setup.rules, "first_to")
)
games_with_an_end = tables_where(lambda table: not table.plays_rounds)
slap_games = tables_where(lambda table: table.times_races)
games_of_rounds = tables_where(lambda table: table.plays_rounds)


@pytest.fixture
def luck():
    """Whatever `--luck` says: some tests here need a winner, or a deal with no blackjack."""
    with seeded_shuffles(1):
        yield


def under_way(clock, table, *names, seats=3, **options):
    evening = Evening(clock, table, seats, **options)
    guests = evening.gather(*names or ("Ann", "Ben", "Cy"))
    evening.deal(*guests)
    assert evening.table.in_play
    return evening, *guests


def played(clock, table, *names, seats=3):
    evening, *guests = under_way(clock, table, *names, seats=seats)
    evening.finish()
    return evening, *guests


def to_move(guest):
    return [seat["seat"] for seat in guest.scene["seats"] if seat["to_move"]]


def one_is_awaited(evening, guests):
    """Play on to where the table waits for just one of them, who is returned."""
    seats = {guest.seat: guest for guest in guests}
    evening.play_until(lambda: len(asked := to_move(guests[0])) == 1 and asked[0] in seats)
    return seats[to_move(guests[0])[0]]


def send(evening, guest, move):
    return evening.ask(guest, Play(move, evening.table.state))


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
        assert (ann.name in evening.names()) == ("sleeps" in how)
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


@pytest.mark.parametrize("how", ["drop", "leave"])
def test_a_namesake_is_numbered_and_takes_nothing(clock, how):
    evening, *guests = played(clock, "casino")
    ann = max(guests, key=lambda guest: guest.me["chips"])
    before = score(ann)
    getattr(evening, how)(ann)
    clock.advance(HOLD_SECONDS)
    evening.restart()
    namesake = evening.join(ann.name.upper(), watch=True)
    assert (namesake.name, evening.standing(namesake.name)) == (f"{ann.name.upper()} 2", 0)
    assert (score(evening.back(ann)), evening.standing(ann.name)) == (before, 1)


@every_table
def test_someone_who_leaves_in_mid_game_and_joins_again_has_their_name(clock, table):
    evening, ann, *_ = under_way(clock, table)
    evening.leave(ann)
    assert evening.join("Ann", ann.token, watch=True).name == "Ann"
    assert evening.names().count("Ann") == 1


@every_table
def test_a_sleeper_whose_seat_was_taken_heads_the_line_and_hears_why(clock, table):
    others = [f"P{seat}" for seat in range(3, short_game(table, 2)["seats"] + 1)]
    evening, _, ben, *_ = played(clock, table, "Ann", "Ben", *others, seats=2)
    for name in ("Cy", "Di"):
        evening.ask(evening.join(name, watch=True), Sit())
    evening.drop(ben)
    clock.advance(HOLD_SECONDS)
    note = evening.join("Ben", ben.token, watch=True).note  # As a page that lost its seat says.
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
def test_the_room_outlives_the_last_person_present_by_six_hours(clock, table):
    evening, *guests = played(clock, table)
    before = [score(guest) for guest in guests]
    for guest in guests:
        evening.drop(guest)
    clock.advance(EVENING_OVER_SECONDS - 1)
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
    assert di.seat not in di.scene["result"]["winners"]


@games_of_turns
def test_a_computer_plays_on_for_a_leaver_under_its_own_name(clock, table):
    evening, ann, ben, _ = under_way(clock, table)
    evening.leave(ben)
    left, taken_over = ann.sentences[-2:]
    assert left == "Ben has left the table."
    assert taken_over in ("Computer takes over from Ben.", "Kite takes over from Ben.")
    evening.finish()
    assert "Ben" not in evening.room.standings.names()


@games_of_turns
def test_in_mid_hand_nobody_gets_a_computers_cards(clock, table):
    evening, *_ = under_way(clock, table, "Ann", "Ben", seats=4)
    for name in ("Cy", "Di"):
        late = evening.join(name)
        assert (late.seat, "in line" in late.note) == (None, True)
        assert not any(c for s in late.scenes for p in s["places"] if p["seat"] for c in p["cards"])
        evening.leave(late)


@games_of_turns
@pytest.mark.parametrize("how", ["leaves", "stands", "leaves before a restart"])
def test_only_a_leaver_can_take_their_cards_back(clock, table, how):
    evening, ann, _ = under_way(clock, table, "Ann", "Ben", seats=4)
    hand = ann.hand
    assert (evening.ask(ann, Stand()) if how == "stands" else evening.leave(ann)) is None
    if "restart" in how:
        evening.restart()
    cy = evening.join("Cy")
    if how == "stands":
        evening.ask(ann, Sit())
    else:
        ann = evening.back(ann)
    assert (cy.seat, ann.seat, ann.hand) == (None, 1, hand)


@games_of_many_hands
def test_at_a_deal_each_gets_their_old_seat_and_a_newcomer_a_computers(clock, table):
    evening, ann, ben, cy = under_way(clock, table, seats=4, first_to=500)

    def next_hand():
        evening.play_until(lambda: cy.view["waiting"])
        scores = cy.view["scores"]
        for guest in list(evening.room.guests):
            evening.get_ready(guest) if guest.seat and cy.view["waiting"] else None
        return scores

    evening.leave(ann)
    evening.ask(ben, Stand())
    di = evening.join("Di")
    scores = next_hand()
    assert (di.seat, di.me["playing"], di.view["scores"]) == (4, True, scores)
    assert "You take over from Computer." in di.sentences
    ed, ann = evening.join("Ed"), evening.back(ann)
    assert (ed.seat, ann.seat) == (None, None)
    next_hand()
    assert (ed.seat, ann.seat, ben.seat) == (2, 1, None)


def test_a_review_leaves_out_what_the_computer_played(clock, monkeypatch):
    reviewed = []
    monkeypatch.setattr(coach, "_costs", lambda _, seen: reviewed.append(seen.view.hand) or ())
    evening, ann, ben = under_way(clock, "hearts", "Ann", "Ben")
    evening.leave(ann)
    evening.play_until(lambda: len(ben.hand) == 9)
    evening.restart()
    ben, ann = evening.back(ben), evening.back(ann)
    held = len(ann.hand)
    evening.finish()
    send(evening, ann, "review")
    clock.advance(0)
    assert reviewed and max(map(len, reviewed)) <= held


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


# Time acts only for someone who is kept waiting.


@every_table
@pytest.mark.parametrize("how", ["hidden", "offline", "restarted"])
def test_a_break_loses_nothing(clock, table, how):
    evening, ann, ben, cy = under_way(clock, table)
    evening.ask(ann, Lock())
    evening.ask(ann, Remove("Cy"))
    clock.advance(1)
    for guest in (ann, ben):
        evening.ask(guest, Away()) if how == "hidden" else evening.drop(guest)
    before = evening.room.game.formats.saved.write(evening.table.save())
    clock.advance(5 * 3600)
    if how == "restarted":
        evening.restart()
    assert evening.room.game.formats.saved.write(evening.table.save()) == before
    assert evening.back(cy).heard["goodbye"]["cause"] == "closed"
    assert evening.join("Di").heard["goodbye"]["cause"] == "full"
    ben = evening.back(ben)
    assert (ben.seat, ben.room["host"], ben.room["phase"]) == (2, "Ann", "playing")
    evening.back(ann)
    evening.finish()


@every_table
def test_one_person_with_computers_is_never_hurried_until_someone_is_in_line(clock, table):
    evening = Evening(clock, table, seats=2)
    ann, watcher = evening.join("Ann"), evening.join("Di", watch=True)
    evening.ask(ann, Fill())
    evening.deal(ann)
    one_is_awaited(evening, [ann])
    clock.advance(1)
    state = evening.table.state
    clock.advance(3600)
    assert (evening.table.state, ann.scene["seconds"]) == (state, None)
    if not evening.table.plays_rounds:
        evening.ask(watcher, Sit())
        assert ann.scene["seconds"] == TURN
        clock.advance(TURN)
        assert "You ran out of time." in ann.sentences


@every_table
def test_someone_who_is_away_is_waited_for_only_once(clock, table):
    evening, *guests = under_way(clock, table, "Ann", "Ben", seats=2)
    away = one_is_awaited(evening, guests)
    (stays,) = set(guests) - {away}
    evening.drop(away)
    for _ in range(2):
        evening.finish()
        evening.get_ready(stays)
    assert sum(line == f"{away.name} ran out of time." for line in stays.sentences) == 1
    assert evening.table.in_play or evening.table.plays_rounds or away.name not in evening.names()


@games_of_turns
def test_two_missed_turns_make_someone_away_until_they_act(clock, table):
    evening, ann, ben = under_way(clock, table, "Ann", "Ben", seats=2)
    for _ in range(100):
        if ben.me["connected"] and (move := evening.some_move(ann)):
            evening.ask(ann, move)
        clock.advance(1)
    assert (ben.me["connected"], ben.sentences.count("You ran out of time.")) == (False, 2)
    evening.ask(ben, Back())
    assert one_is_awaited(evening, [ben]).scene["seconds"] == TURN


@every_table
def test_a_seat_is_held_through_the_game_and_then_until_it_is_wanted(clock, table):
    evening, ann, ben, cy = played(clock, table)
    evening.drop(cy)
    clock.advance(10 * HOLD_SECONDS)
    assert evening.table.players[3].name == "Cy"
    for guest in (ann, ben):
        evening.get_ready(guest)
    clock.advance(TURN)
    assert ann.me["playing"] and ann.room["absent"] == ["Cy"]
    assert "your seat was freed" in evening.back(cy).note


def test_a_seat_that_keeps_the_table_from_dealing_goes_to_the_line(clock):
    evening, ann, ben = played(clock, "snap", "Ann", "Ben", seats=2)
    clock.advance(10 * HOLD_SECONDS)
    evening.ask(cy := evening.join("Cy", watch=True), Sit())
    clock.advance(HOLD_SECONDS - 1)
    assert cy.seat is None
    clock.advance(10 * HOLD_SECONDS)
    assert ([ann.seat, ben.seat, cy.seat], "waited two minutes" in ben.note) == ([1, None, 2], True)
    evening.ask(ben, Back())
    assert "first in line" in ben.note


@slap_games
@pytest.mark.parametrize("restarts", [False, True])
def test_only_a_person_lifts_a_pause(clock, table, restarts):
    evening, ann, ben = under_way(clock, table, "Ann", "Ben", seats=2)
    evening.ask(ben, Away())
    if restarts:
        evening.restart()
        ann = evening.back(ann)
    send(evening, ann, "resume")
    clock.advance(3600)
    assert (ann.view["paused"], ann.view["game"]["placed"]) == (True, 0)
    assert (send(evening, ann, "resume"), ann.view["paused"]) == (None, False)
    ben = evening.back(ben)
    assert "once you have placed a card" in send(evening, ben, "pause")
    evening.play_until(lambda: not ann.view["may_not_pause"])
    evening.ask(ben, Away())
    evening.ask(ben, Back())
    assert (ann.view["paused"], ann.view["may_resume"]) == (True, [2])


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
    slow = one_is_awaited(evening, guests)
    clock.advance(TURN + 5)
    evening.drop(slow)
    slow = evening.back(slow)
    (note,) = slow.scene["notes"]
    assert note.startswith("You ran out of time. You ")
    assert not any(guest.scene["notes"] for guest in guests if guest.seat != slow.seat)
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
    assert any(re.match("You s.t .*round", note) for note in evening.back(ben).scene["notes"])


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
    left = TURN if reloader is ann else TURN - 5  # Nobody is kept waiting while she is away.
    assert (back.me, evening.table.state, back.scene["seconds"]) == (before, state, left)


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
    evening.ask(ann, Next("casino"))
    clock.advance(10)
    assert not evening.table.takes_bets
    evening.drop(cy)
    evening.ask(ann, Next("casino", now=True))
    assert "stopped" in evening.back(cy).heard["welcome"]["note"]
    assert (evening.table.takes_bets, evening.room.standings.wins) == (True, {})
    assert "stopped" in ben.heard["welcome"]["note"]


def test_a_stop_at_blackjack_gives_the_stakes_back_and_a_change_keeps_the_sitting(clock):
    evening, ann, ben = played(clock, "casino", "Ann", "Ben")
    before, sitting = [score(ann), score(ben)], dict(evening.room.standings.sitting)
    evening.deal(ann, ben)
    assert evening.table.in_play
    evening.ask(ann, Next("casino", {"seats": 4}, now=True))
    assert (evening.table.in_play, evening.table.seats) == (False, 4)
    assert ([score(ann), score(ben)], evening.room.standings.sitting) == (before, sitting)


def test_a_queued_game_can_be_cancelled(clock):
    evening, ann, *_ = under_way(clock, "snap")
    evening.ask(ann, Next("hearts"))
    assert (ann.room["next"], evening.ask(ann, Cancel()), ann.room["next"]) == ("Hearts", None, "")
    evening.finish()
    clock.advance(10)
    assert evening.table.game == "snap"


@every_table
def test_the_rooms_own_options_make_the_same_table(clock, table):
    unusual = {"casino": {"bankroll": 200_50, "decks": 2}, "ratscrew": {"slaps": "none"}}
    evening = Evening(clock, table, turn_seconds=45, **unusual.get(table, {}))
    ann, first = evening.join("Ann"), evening.table
    assert evening.ask(ann, Next(ann.room["table"], ann.room["options"])) is None
    assert evening.table is not first and evening.table.setup == first.setup


@slap_games
def test_removing_the_last_rival_wins_nothing(clock, table):
    evening, ann, _ = under_way(clock, table, "Ann", "Ben", seats=2)
    evening.play_until(lambda: ann.view["game"]["placed"])
    evening.ask(ann, Remove("Ben"))
    assert (evening.table.in_play, evening.standing("Ann"), ann.me["wins"]) == (False, 0, 0)
    assert "The host stopped the game, so it counts for nobody." in ann.sentences


def test_anyone_whom_the_room_remembers_can_be_removed(clock):
    evening, ann, *_ = played(clock, "showdown")
    rude, nameless = evening.join("Di", watch=True), evening.join("Player", watch=True)
    evening.leave(rude)
    assert ann.room["absent"] == ["Di"]
    for guest in (rude, nameless):
        assert evening.ask(ann, Remove(guest.name)) is None
        assert evening.back(guest).heard["goodbye"]["cause"] == "closed"


def test_someone_stands_in_for_a_host_who_is_away_and_cannot_remove_them(clock):
    evening, ann, ben, cy = under_way(clock, "hearts")
    evening.drop(ann)
    evening.drop(ben)
    ben = evening.back(ben)
    for _ in range(HOLD_SECONDS):
        assert ben.room["host"] == "Ann"
        evening.ask(cy, Back()), evening.ask(ben, Back())
        clock.advance(1)
    assert (ben.room["host"], ben.room["stands_in_for"]) == ("Cy", "Ann")
    assert evening.ask(cy, Remove("Ann")) == "The host cannot be removed."
    ann = evening.back(ann)
    assert (ben.room["host"], ben.room["stands_in_for"]) == ("Ann", "")
    evening.leave(ann)
    assert (evening.back(ann).room["host"], ben.room["stands_in_for"]) == ("Cy", "")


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


def test_a_locked_room_lets_in_only_its_own_until_everyone_has_left(clock):
    evening, ann, ben, cy = played(clock, "showdown")
    assert evening.ask(ben, Lock()) == "Only the host can do that."
    evening.ask(ann, Lock())
    evening.leave(cy)
    evening.drop(ben)
    evening.leave(ann)
    evening.restart()
    clock.advance(3600)
    for watch in (True, False):
        assert evening.join("Di", watch=watch).heard["goodbye"]["cause"] == "full"
    cy = evening.back(cy)
    clock.advance(HOLD_SECONDS)
    assert (cy.room["host"], cy.room["locked"]) == ("Cy", True)
    evening.leave(cy)
    evening.leave(evening.back(ben))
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
    ann, watcher = evening.join("Ann"), evening.join("Wren", watch=True)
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


def test_a_watcher_who_moves_to_another_device_watches_on(clock):
    evening = Evening(clock, "showdown")
    moved = evening.back(evening.join("Di", watch=True))
    assert (moved.name, moved.seat, evening.room.members.line) == ("Di", None, [])


def test_a_host_who_leaves_is_followed_by_a_sleeping_friend_and_not_a_stranger(clock):
    evening, ann, ben = played(clock, "casino", "Ann", "Ben")
    evening.ask(ben, Away())
    evening.leave(ann)
    assert (evening.join("Di").room["host"], evening.back(ben).room["host"]) == ("", "Ben")


def test_the_leader_of_a_sitting_wins_it_only_by_coming_back(clock):
    evening, *guests = played(clock, "casino")
    leader = max(guests, key=lambda guest: guest.me["chips"])
    evening.leave(leader)
    assert evening.standing(leader.name) == 0
    evening.back(leader)
    assert evening.standing(leader.name) == 1


@slap_games
def test_a_pause_grows_no_older_while_everyone_is_away(clock, table):
    evening, ann, ben = under_way(clock, table, "Ann", "Ben", seats=2)
    evening.drop(ben), evening.drop(ann)
    clock.advance(3600)
    send(evening, ann := evening.back(ann), "resume")
    assert (ann.view["may_resume"], ann.view["seconds"]) == ([2], TURN)
