"""Playing a transcript's clients against today's server."""

from collections import defaultdict
from functools import partial

from tests.compatibility import protocol1
from tests.compatibility.released import assert_kept

CHANGEABLE = ("token", "seconds", "ms")
CHANGEABLE_IN_A_SCENE = (
    *("title", "warning", "text", "tone", "question", "label", "note", "score", "words"),
    *("sentences", "asides", "moved", "restart", "state", "seconds"),
)


def masked(value, names):
    """Keep only the type of the fields in `names`, and of a sentence for a person."""
    if isinstance(value, list):
        return [masked(each, names) for each in value]
    if not isinstance(value, dict):
        return value
    if value.get("type") in ("refused", "goodbye"):
        names = (*names, "reason")
    fields = {k: type(v).__name__ if k in names else masked(v, names) for k, v in value.items()}
    if "pings" in fields:
        fields["pings"] = len(fields["pings"])
    return fields


def replay(lines, port, changeable, client_class=protocol1.Client):
    clients = defaultdict(lambda: client_class(port))
    try:
        for line in lines:
            if "says" in line:
                client = clients[line["who"]]
                client.send(as_said_today(line, client))
            elif "hears" in line:
                for who in line["who"]:
                    heard = clients[who].hear()
                    assert_kept(masked(heard, changeable), masked(line["hears"], changeable))
            elif "hangs_up" in line:
                clients[line["who"]].hang_up()
            else:
                name = "room" if "room" in line else "scene"
                check = assert_same_room if name == "room" else assert_same_scene
                for who in line["who"]:
                    clients[who].wait_until(name, partial(check, released=line[name]))
    finally:
        for client in clients.values():
            client.hang_up()


def as_said_today(line, client):
    message = dict(line["says"])
    if "token" in message and client.token:
        message["token"] = client.token
    if "state" in message and not line.get("stale"):
        message["state"] = client.state
    return message


def assert_same_room(today, released):
    assert_kept(*(_structure_of(room) for room in (today, released)))


def _structure_of(room):
    """Who is listed with no wins, and the order of equals, are left open.

    So is whether a computer's seat counts as free in mid-game.
    """
    rows = [row for row in room["standings"]["rows"] if row["total"]]
    totals = [row["total"] for row in rows]
    standings = room["standings"] | {"totals": totals, "rows": {row["name"]: row for row in rows}}
    lent = room["phase"] == "playing" and any(person["computer"] for person in room["people"])
    return masked(room | {"standings": standings}, ["note", "phrases", *["free"] * lent])


def assert_same_scene(today, released):
    """A scene may gain actions and places. Its banner and rules pass, and so are left out."""
    today = dict(today)
    for part, key in (("actions", "move"), ("places", "name")):
        known = {each[key] for each in released[part]}
        today[part] = [each for each in today[part] if each[key] in known]
    lasting = {name: value for name, value in released.items() if name not in ("banner", "rules")}
    assert_kept(masked(today, CHANGEABLE_IN_A_SCENE), masked(lasting, CHANGEABLE_IN_A_SCENE))
