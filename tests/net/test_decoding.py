import json
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cardgames.engine.errors import BadValue
from cardgames.net.address import parse_address
from cardgames.net.protocol import (
    VERSION,
    Carry,
    Hello,
    Leave,
    NetError,
    Ping,
    Play,
    RoomRequest,
    decode_hello,
    decode_request,
)
from cardgames.table.messages import encode

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)
FIELDS = st.sampled_from(
    ["protocol", "move", "state", "amount", "name", "code", "watch", "away", "text", "options"]
)
ALMOST = st.builds(
    lambda base, damage: json.dumps(base | damage),
    st.sampled_from(
        [
            {"type": "hello", "protocol": VERSION},
            {"type": "move", "move": "hit", "state": 1},
            {"type": "say", "text": "hi"},
            {"type": "remove", "name": "Bo"},
            {"type": "next", "table": "snap"},
        ]
    ),
    st.dictionaries(FIELDS, JSON, max_size=2),
)


@given(st.binary() | st.text() | JSON.map(json.dumps) | ALMOST)
@example('{"protocol":2,"x":' + "[" * 5000)
@example('{"type":"hello","protocol":2,"name":"\\ud800"}')
def test_any_frame_is_a_message_or_a_short_sanitized_reason(frame):
    for decode in (decode_hello, decode_request):
        try:
            assert isinstance(decode(frame), Hello | Play | Leave | Ping | Carry | RoomRequest)
        except NetError as error:
            assert str(error).isprintable()
            assert len(str(error)) < 200


@given(st.builds(Play, st.text(), st.integers(0, 10**15), st.integers(-9, 10**15)))
def test_a_move_survives_the_wire(play):
    assert decode_request(encode(play)) == play


AFTER_A_CODE = [" tonight", "\ntonight", " on 12/25", "/ tonight", "؟", "।", "…", "❤️ Bo"]
BEFORE_A_HOST = [
    *("Join me at ", "Join ", "Join me at\n", "Address: ", "Address:\n", "Come at 8 "),
    *("At 8:30 ", "You and/or Bo: ", "🃏 ", "Hi!\n", "See you at 8.\n"),
]


@pytest.mark.parametrize(
    ("pasted", "clean"),
    [
        ("  192.168.1.5 : 9000 / abc12\n", "192.168.1.5:9000/ABC12"),
        ("WS://Example.COM:9000/abc/", "example.com:9000/ABC"),
        ("wss://example.com/abc", "wss://example.com:443/ABC"),
        ("[::1]:9000/abc", "[::1]:9000/ABC"),
        ("cardgames join '[::1]:9000/ABC'", "[::1]:9000/ABC"),
        ("den/abc", "den:8421/ABC"),
        ("cardgames join den:9000 --new", "den:9000"),
        ("den:9000", "den:9000"),
        ("Come at 8 to `192.168.1.5:9000/abc` if you can", "192.168.1.5:9000/ABC"),
        ("Address: wss://example.com/abc", "wss://example.com:443/ABC"),
        ("19\n2.168.1.5:9000/a\nbc", "192.168.1.5:9000/ABC"),
        ("den:9000.", "den:9000"),
        ("[[::1]:9000/abc]", "[::1]:9000/ABC"),
        ("([fe80::1%eth0]:9000/abc).", "[fe80::1%eth0]:9000/ABC"),
        ("[dad:9000/abc]", "dad:9000/ABC"),
        ("den:9000/a-b_", "den:9000/A-B_"),
        ("bücher.example:9000/abc", "bücher.example:9000/ABC"),
        ("ｄｅｎ：９０００／ａｂｃ。", "den:9000/ABC"),
        ("den:9000/abc, see you at 8!", "den:9000/ABC"),
        ("cardgames join den:9000/abc —name Ana", "den:9000/ABC"),
        ("12:00:01 The table is open. Join it with: cardgames join den:9/abc", "den:9/ABC"),
        ("https://example.com/Cards/v1.2/abc", "wss://example.com:443/Cards/v1.2/ABC"),
        ("den:9000/cards//abc", "ws://den:9000/cards//ABC"),
        ("den:9000//abc", "den:9000/ABC"),
        *((f"h:1/K7M2PX{after}", "h:1/K7M2PX") for after in AFTER_A_CODE),
        *((f"{before}pc.local:1/K7M2PX", "pc.local:1/K7M2PX") for before in BEFORE_A_HOST),
        ("[Our table](http://h:1/K7M2PX)", "h:1/K7M2PX"),
        ("Hello\nhttp://h:1/K7M2PX", "h:1/K7M2PX"),
        ("h:1/FRIDAY-NIGHT at 8", "h:1/FRIDAY-NIGHT"),
        ("Join me at den/K7M2PX tonight", "den:8421/K7M2PX"),
        ("Join me at [::1]:9/K7M2PX tonight", "[::1]:9/K7M2PX"),
        ("Come at 8 192.168.1.5:9/K7M2PX", "192.168.1.5:9/K7M2PX"),
        ("ws://u:p@h:1/K7M2PX", "h:1/K7M2PX"),
        ("《h:1/K7M2PX》", "h:1/K7M2PX"),
        ("¿h:1/abc؟ Ven", "h:1/ABC"),
    ],
)
def test_a_pasted_address(pasted, clean):
    assert str(parse_address(pasted)) == str(parse_address(clean)) == clean


@pytest.mark.parametrize(
    "clean",
    [
        "kitchen.local:8421/K7M2PX",
        "192.168.1.20:8421/K7M2PX",
        "[2001:db8::7]:8421/K7M2PX",
        "wss://example.org:443/cardtable/K7M2PX",
    ],
)
def test_an_address_may_be_wrapped_anywhere(clean):
    pastes = [f"{clean[:cut]}\r\n  {clean[cut:]}" for cut in range(len(clean))]
    assert [pasted for pasted in pastes if str(parse_address(pasted)) != clean] == []


@given(st.text() | st.text("[]():/.%-@ aw1ü\u200e"))
def test_any_paste_is_an_address_that_can_be_passed_on_or_is_refused(pasted):
    with suppress(BadValue):
        address = parse_address(pasted)
        assert not address.code or parse_address(address.join_command) == address


@pytest.mark.parametrize(
    "pasted",
    [
        "",
        "/A",
        "a:99999/A",
        "a:x/A",
        "[::1/A",
        "ftp://a/A",
        "a:1/A$B",
        "me@a:1/A",
        "a:0/A",
        "a..b/A",
        "\x1b[2J",
        "\x1b[2J/K7M2PX",
        "\x1bc",
        "\x1bOA",
        "\x1b[1;32mh:1/K7M2PX\x1b[0m",
    ],
)
def test_a_bad_address(pasted):
    with pytest.raises(BadValue, match="is not a"):
        parse_address(pasted)
