import copy
import inspect
import pickle
import subprocess
import sys
from collections import Counter
from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardgames
from cardgames import BadCard, BadPosition, Card, CardGamesError, Deck, EmptyDeck, Rank, Sort, Suit
from cardgames.engine.cards import NEW_DECK, codes, parse_cards
from cardgames.engine.chance import shuffled, shuffled_shoe


@pytest.mark.parametrize(
    ("typed", "name", "points"),
    [
        ("AC", "Ace of Clubs", 11),
        ("td", "10 of Diamonds", 10),
        (" 10h ", "10 of Hearts", 10),
        ("q♠", "Queen of Spades", 10),
        ("7♥\ufe0f", "7 of Hearts", 7),
    ],
)
def test_a_code_names_a_card(typed, name, points):
    card = Card.parse(typed)
    assert (str(card), card.points) == (name, points)
    assert card is Card(card.rank, card.suit)


@pytest.mark.parametrize("typed", ["", "A", "1C", "11H", "AX", "ACE", "CA", "A C", "x" * 10_000])
def test_a_bad_code_is_named_in_a_short_error(typed):
    with pytest.raises(BadCard, match=typed[:20] or "''") as error:
        Card.parse(typed)
    assert len(str(error.value)) < 160


def test_codes_are_separated_by_any_spaces_or_commas():
    assert codes(parse_cards(" ac,10d ,\tK♠\r\n2H,")) == "AC TD KS 2H"


def test_a_card_cannot_be_changed_or_invented():
    card = Card(Rank.ACE, Suit.CLUBS)
    with pytest.raises(AttributeError):
        card.rank = Rank.TWO
    with pytest.raises(BadCard):
        Card(14, Suit.CLUBS)
    assert pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is card


def test_a_new_deck_prints_one_card_a_line():
    lines = str(Deck()).splitlines()
    assert len(set(lines)) == len(Deck()) == 52
    assert [lines[n] for n in (0, 13, 51)] == ["Ace of Clubs", "Ace of Diamonds", "King of Spades"]


@pytest.mark.parametrize(
    ("order", "start", "end"),
    [
        ("value", "AC AD AH AS 2C", "KS"),
        ("value-reverse", "KS KH KD KC QS", "AC"),
        ("suit", "AC 2C 3C 4C 5C", "KS"),
        (" Suit-Reverse", "KS QS JS TS 9S", "AC"),
    ],
)
def test_the_four_sorts(order, start, end):
    deck = Deck()
    deck.shuffle(1)
    deck.sort(order)
    assert (codes(list(deck)[:5]), deck[51].code) == (start, end)


def test_drawing_takes_and_looking_leaves():
    deck = Deck()
    assert (deck.peek(1).code, len(deck)) == ("2C", 52)
    assert (deck.draw().code, len(deck)) == ("AC", 51)
    assert deck.draw_random(3) not in list(deck)


@pytest.mark.parametrize("position", [-1, 52, 1.5, "top"])
def test_a_bad_position_says_what_is_allowed(position):
    with pytest.raises(BadPosition, match="0 to 51"):
        Deck().peek(position)


@pytest.mark.parametrize("use", [Deck.draw, Deck.draw_random, Deck.peek])
def test_an_empty_deck_says_so(use):
    with pytest.raises(EmptyDeck, match="empty"):
        use(Deck([]))


def test_a_bad_sort_or_a_stray_item_is_named():
    with pytest.raises(CardGamesError, match="colour"):
        Deck().sort("colour")
    with pytest.raises(BadCard, match="AC"):
        Deck(["AC"])


@given(
    st.lists(st.sampled_from(["shuffle", "draw", "draw_random", *Sort]), max_size=50),
    st.integers(0),
)
def test_there_are_always_52_distinct_cards(actions, seed):
    deck, drawn = Deck(), []
    for action in actions:
        if action == "shuffle":
            deck.shuffle(seed)
        elif isinstance(action, Sort):
            deck.sort(action)
        else:
            drawn.append(deck.draw() if action == "draw" else deck.draw_random(seed))
    assert Counter([*deck, *drawn]) == Counter(NEW_DECK)


@pytest.mark.parametrize(
    ("seed", "top"),
    [
        (0, "4C QH 5C 8H 8C 2C 7C 5D TH TS 2D 4D"),
        (1, "9S 9H 2H 4C 3D 8C 7D 2S TS 7H TC TD"),
        (42, "6S 6C 3H QC 5H JD AS 7D 2D QH 7H 9C"),
        (999999999, "JD AC 8S 8D 2C TD QH AD 6H 6C 2D QS"),
    ],
)
def test_a_deal_number_deals_the_same_cards_for_good(seed, top):
    deck = Deck()
    deck.shuffle(seed)
    assert codes(deck).startswith(top)
    assert list(deck) == shuffled_shoe(1, Random(seed))


def chi_squared(counts, cells):
    expected = sum(counts.values()) / len(cells)
    return sum((counts[cell] - expected) ** 2 / expected for cell in cells)


def test_every_order_of_four_cards_is_as_likely():
    chance = Random(1)
    counts = Counter(tuple(shuffled(NEW_DECK[:4], chance)) for _ in range(24_000))
    assert chi_squared(counts, list(permutations(NEW_DECK[:4]))) < 49.7  # p = 0.001 at 23 degrees


@pytest.mark.parametrize("position", [0, 25, 51])
def test_every_card_is_as_likely_in_a_position(position):
    chance = Random(2)
    counts = Counter(shuffled(NEW_DECK, chance)[position] for _ in range(10_400))
    assert chi_squared(counts, NEW_DECK) < 88  # p = 0.001 at 51 degrees


def test_a_random_draw_favours_no_card():
    chance = Random(3)
    assert chi_squared(Counter(Deck().draw_random(chance) for _ in range(5200)), NEW_DECK) < 88


def test_a_stack_may_not_name_a_card_more_often_than_the_shoe_holds_it():
    assert Counter(shuffled_shoe(2, Random(0), parse_cards("AS AS"))) == Counter(NEW_DECK * 2)
    with pytest.raises(BadCard, match=r"AS .* 2 times"):
        shuffled_shoe(1, Random(0), parse_cards("AS AS"))


def test_the_package_loads_without_textual():
    code = "import sys; from cardgames import Card, Deck; sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize("name", cardgames.__all__)
def test_every_public_name_has_a_docstring(name):
    public = getattr(cardgames, name)
    members = [
        member
        for key, member in vars(public).items()
        if not key.startswith("_") and (inspect.isroutine(member) or isinstance(member, property))
    ]
    assert all(item.__doc__ for item in [public, *members])
