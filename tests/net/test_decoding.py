import json

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cardgames.engine.errors import BadValue
from cardgames.net.address import parse_address
from cardgames.net.protocol import (
    Hello,
    Leave,
    NetError,
    Play,
    decode_hello,
    decode_request,
)
from cardgames.storage.codec import encode

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)
FIELDS = st.sampled_from(["protocol", "move", "state", "amount", "name", "code", "watch"])
ALMOST = st.builds(
    lambda base, damage: json.dumps(base | damage),
    st.sampled_from(
        [{"type": "hello", "protocol": 1}, {"type": "move", "move": "hit", "state": 1}]
    ),
    st.dictionaries(FIELDS, JSON, max_size=2),
)


@given(st.binary() | st.text() | JSON.map(json.dumps) | ALMOST)
@example('{"protocol":1,"x":' + "[" * 5000)
@example('{"type":"hello","protocol":1,"name":"\\ud800"}')
def test_any_frame_is_a_message_or_a_short_harmless_reason(frame):
    for decode in (decode_hello, decode_request):
        try:
            assert isinstance(decode(frame), Hello | Play | Leave)
        except NetError as error:
            assert str(error).isprintable()
            assert len(str(error)) < 200


@given(st.builds(Play, st.text(), st.integers(0, 10**15), st.integers(-9, 10**15)))
def test_a_move_survives_the_wire(play):
    assert decode_request(encode(play)) == play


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
    ],
)
def test_a_pasted_address(pasted, clean):
    assert str(parse_address(pasted)) == clean


@pytest.mark.parametrize(
    "pasted", ["", "/A", "a:99999/A", "a:x/A", "[::1/A", "ftp://a/A", "a:1/A/B", "a..b/A"]
)
def test_a_bad_address(pasted):
    with pytest.raises(BadValue, match="is not a"):
        parse_address(pasted)
