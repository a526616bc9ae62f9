"""What a slap game's scene keeps, drawn from the newest update alone."""

from cardgames.games import GAMES
from cardgames.table.scene import Tone, Unit
from tests.support.slap import Seated, rules_of


def scene(seated, seat=1):
    return GAMES["snap"].game.scene([seated.table.update(seat)], (seat,))


def raced(clock, **rules):
    seated = Seated(clock, "7C 7D 2C 9D", pings=(40, 40), rules=rules_of("snap", **rules)).place(2)
    seated.claim(2, 400, arrives=440)
    seated.claim(1, 410, arrives=10)
    clock.advance(1)
    return seated


def told(result):
    return result.text, result.tone, result.winners, {f.label: f.text for f in result.figures}


def figures(seated, kind):
    places = scene(seated).places
    return [(p.seat, f.text) for p in places for f in p.figures if f.kind is kind]


def test_a_race_outlasts_the_next_card_and_a_new_ping(clock):
    seated = raced(clock).place(1)
    seated.table.note_ping(1, 90)
    lost, won = (told(scene(seated, seat).result) for seat in (1, 2))
    assert lost == ("Bo took 2 cards", Tone.LOSE, (2,), {"Bo": "400 ms", "You": "410 ms"})
    assert won == ("You took 2 cards", Tone.WIN, (2,), {"You": "400 ms", "Ana": "410 ms"})


def test_the_last_race_outlasts_the_game_but_not_the_next_deal(clock):
    seated = raced(clock, first_to=1)
    assert not seated.table.in_play
    result, times = scene(seated).result, {"Bo": "400 ms", "You": "410 ms"}
    assert (*told(result), result.ends_game) == ("Bo wins the game!", Tone.LOSE, (2,), times, True)
    assert [(seat.rank, seat.score) for seat in scene(seated).seats] == [
        (2, "0 piles"),
        (1, "1 pile"),
    ]
    assert figures(seated, Unit.TIME) == [(1, "410 ms"), (2, "400 ms")]
    seated.ask(1, "ready")
    assert "Bo" in scene(seated).waiting
    seated.ask(2, "ready")
    assert scene(seated).result is None


def test_a_ping_shows_only_when_it_is_too_high_and_names_its_player(clock):
    seated = raced(clock)
    assert (figures(seated, Unit.PING), scene(seated).warning) == ([], "")
    seated.table.note_ping(2, 2000)
    assert figures(seated, Unit.PING) == [(2, "2,000 ms")]
    assert scene(seated).warning.startswith("Bo's ping")


def test_a_stock_says_who_is_owed_and_who_has_paused(clock):
    seated = Seated(clock, "KC 7D", pings=(40, 40), rules=rules_of("ratscrew")).place(1)
    seated.ask(2, "pause")
    assert figures(seated, Unit.STATE) == [(1, "is owed 3"), (2, "owes 3"), (2, "paused")]
