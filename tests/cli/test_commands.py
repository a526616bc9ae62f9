import pytest

from cardgames import Deck, __version__
from tests.support.cli import refusal, run, run_json
from tests.support.data import rows, rule_flags


def test_version_and_help():
    assert run("--version") == (0, f"cardgames {__version__}\n", "")
    assert all(name in run("--help").out for name in ("snap", "blackjack", "deck", "replay"))


def test_help_names_a_default_table_only_where_one_holds():
    assert "[default: classic]" in run("blackjack", "--help").out
    assert "[default: classic]" not in run("rules", "--help").out


def test_deck_prints_sorts_and_shuffles():
    shuffled = Deck()
    shuffled.shuffle(7)
    assert run("deck").out == f"{Deck()}\n"
    assert run("DECK", "--Sort", " VALUE-reverse").out.startswith("King of Spades\nKing of Hearts")
    assert run("deck", "--shuffle", "--seed", 7).out == f"{shuffled}\n"
    assert run("deck", "--shuffle").out != run("deck", "--shuffle").out
    compared = run("deck", "--compare", "--seed", 7).out
    assert compared == f"Before shuffling: \n{Deck()}\nAfter shuffling: \n{shuffled}\n"


def test_every_classic_reference_round():
    table = rows("classic_rounds")
    assert len(table) == 200
    for row in table:
        told = run_json(
            "replay", "--cards", row["cards"], "--moves", row["moves"], "--stick", row["stick"]
        )
        assert (told["result"], told["dealer_total"]) == (row["result"], int(row["dealer_total"]))


def test_replay_tells_the_round_in_words_and_takes_any_name_for_a_move():
    told = run("replay", "--cards", "5c,9d,6h,7s,9c,2d", "--moves", "Twist, STICK").out
    assert told.splitlines()[-5:] == [
        "You stick on 20.",
        "Computer turns over the 9 of Diamonds, for 16.",
        "Computer twists: the 2 of Diamonds, for 18.",
        "Computer sticks on 18: its stick point was 17.",
        "You win!",
    ]


def test_replay_says_when_it_needed_cards_that_were_not_named():
    assert "not named" in run("replay", "--cards", "TC 2D TH 3S", "--moves", "stand").out


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--bogus"], "--bogus"),
        (["poker"], "poker"),
        (["rules"], "snap"),
        (["rules", "poker"], "poker"),
        (["deck", "--sort", "colour"], "colour"),
        (["deck", "--seed", "-1"], "-1"),
        (["snap", "--speed", "warp"], "warp"),
        (["snap", "--delay-ms", "soon"], "soon"),
        (["snap", "--cards", "AC 1X"], "1X"),
        (["snap", "--cards", "\x1b[2J"], "x1b"),
        (["blackjack", "--cards", "AC ac"], "AC"),
        (["replay"], "--cards"),
        (["replay", "--cards", "TC 9D TH 8S", "--moves", "fold"], "fold"),
        (["replay", "--cards", "TC 9D TH 8S", "--moves", "split"], "split"),
        (["replay", "--cards", "TC 9D TH 8S"], "Too few"),
        (["replay", "--cards", "TC 9D TH 8S", "--moves", "stand hit"], "Too many"),
        (["replay", "--cards", "TC 9D TH 8S", "--stick", "19"], "19"),
        ([], "needs a terminal"),
        (["snap"], "needs a terminal"),
        (["blackjack"], "needs a terminal"),
    ],
)
def test_bad_input_gets_one_line_that_names_it(arguments, named):
    assert named in refusal(*arguments)


@pytest.mark.slow
def test_every_showdown_reference_round():
    table = rows("showdown_rounds")
    assert len(table) == 200
    for row in table:
        flags = ("--seats", row["seats"], "--cards", row["cards"], "--moves", row["moves"])
        told = run_json("replay", "--table", "showdown", *flags)
        assert told["winners"] == row["winners"].split()
        assert told["dealer_total"] == int(row["dealer_total"])


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["serve"], "--headless"),
        (["serve", "--seats", "7"], "1 to 6"),
        (["serve", "--code", "a b"], "a b"),
        (["serve", "--headless", "--cert", __file__], "--key"),
        (["serve", "--headless", "--cert", __file__, "--key", __file__], "PEM"),
        (["join", "127.0.0.1:1"], "code is missing"),
        (["join", "127.0.0.1:1/A", "--name", "x" * 17], "16"),
    ],
)
def test_bad_network_flags(arguments, named):
    assert named in refusal(*arguments)


def test_replay_of_a_deal_number_uses_that_deals_stick_point():
    assert "for 17.\nComputer twists" in run("replay", "--seed", 19, "--moves", "stand").out


@pytest.mark.slow
def test_every_casino_reference_round():
    table = rows("casino_rounds")
    assert len(table) == 600
    for row in table:
        flags = ("--bet", row["bet"], "--cards", row["cards"], "--moves", row["moves"])
        told = run_json("replay", "--table", "casino", *rule_flags(row), *flags)
        assert (told["net"], told["dealer_total"]) == (float(row["net"]), int(row["dealer_total"]))


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["blackjack", "--decks", "9"], "--decks"),
        (["blackjack", "--bet", "2.5"], "whole chips"),
        (["blackjack", "--bet", "20", "--bankroll", "10"], "you have 10"),
        (["blackjack", "--bankroll", "0"], "under the minimum"),
        (["blackjack", "--min-bet", "50", "--max-bet", "10"], "above the maximum"),
        (["blackjack", "--table", "classic", "--no-das"], "classic"),
        (["serve", "--table", "casino", "--decks", "1", "--seats", "3"], "two for each deck"),
    ],
)
def test_bad_casino_flags(arguments, named):
    assert named in refusal(*arguments)
