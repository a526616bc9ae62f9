"""A bot that draws to 17: python examples/bot.py HOST:PORT/CODE [ROUNDS]"""

import json
import sys

from websockets.sync.client import connect


def choose(view, seat):
    """This seat's next move, or None if it has nothing to do."""
    me = next((player for player in view["players"] if player["seat"] == seat), None)
    if view["phase"] == "waiting":
        if me is None or me["ready"]:
            return None
        if view["rules"]:
            bet = view["rules"]["min_bet"] * 100
            return {"move": "bet", "amount": bet} if me["chips"] >= bet else {"move": "rebuy"}
        return {"move": "ready"} if view["round"] else None
    moves = view["round"]["moves"]
    hand = view["round"]["hands"][view["round"]["turn"]] if moves else None
    if hand is None or hand["seat"] != seat:
        return None
    if "decline" in moves:
        return {"move": "decline"}
    return {"move": "hit" if hand["total"] < 17 and "hit" in moves else "stand"}


def outcomes(update, seat):
    """How this seat's hands went, if the update ends a round that it played."""
    if not (update["event"] and update["event"]["kind"] == "over"):
        return []
    return [hand["outcome"] for hand in update["view"]["round"]["hands"] if hand["seat"] == seat]


def play(address, rounds):
    server, code = address.split("/")
    with connect(f"ws://{server}", proxy=None) as socket:
        socket.send(json.dumps({"type": "hello", "protocol": 2, "code": code, "name": "Bot"}))
        seat = answered = None
        while rounds > 0:
            message = json.loads(socket.recv())
            if message["type"] == "goodbye":
                sys.exit(message["reason"])
            if message["type"] == "welcome":  # Another comes whenever the game or the seat changes.
                if message["game"] != "blackjack":
                    print("This bot plays only Blackjack.", file=sys.stderr)
                    break
                seat, answered = message["seat"], None
            if message["type"] != "updates" or seat is None:  # With no seat, it waits in line.
                continue
            for update in message["updates"]:
                if results := outcomes(update, seat):
                    rounds -= 1
                    print(*results)
            view = message["updates"][-1]["view"]
            move = choose(view, seat)
            if rounds > 0 and move and answered != (view["state"], move):
                answered = (view["state"], move)
                socket.send(json.dumps({"type": "move", "state": view["state"], **move}))
        socket.send(json.dumps({"type": "leave"}))


if __name__ == "__main__":
    play(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 10)
