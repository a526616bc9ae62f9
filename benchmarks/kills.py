"""Kill real apps and servers in mid-play, and check that what they had shown is kept.

Each process gets SIGKILL after a random number of moves, and the next takes over its folder.
The seed chooses the cards, moves and moments, but the processes run in real time.
A kill is not a power cut.
"""

import sys
from collections.abc import Iterator

from benchmarks.report import Row, Target, command_line, report
from tests.support.kills import App, Harm, Server, Solitaire, kill_often

VICTIMS = {"app": App, "solitaire": Solitaire, "server": Server}
KILLS = {"app": 350, "solitaire": 150, "server": 500}


def measure(name: str, kills: int, seed: int) -> Iterator[Row]:
    tally = kill_often(VICTIMS[name], kills, seed)
    for fault in tally.faults:
        print(fault, file=sys.stderr)
    yield Row(f"Kills: {name}", tally.kills.total(), "")
    for doing, count in sorted(tally.kills.items()):
        yield Row(f"  {doing}", count, "")
    for what, count in sorted(tally.seen.items()):
        yield Row(f"Checked: {what}", count, "")
    for harm in Harm:
        if name == "server" or harm not in (Harm.SEAT, Harm.ROOM):
            count = sum(fault.harm is harm for fault in tally.faults)
            yield Row(harm.value, count, "", target=Target(0))


def main() -> int:
    parser = command_line(__doc__, VICTIMS)
    parser.add_argument("--kills", type=int, help="of each (default: 1,000 in all)")
    parser.add_argument("--seed", type=int, default=1, help="for the cards, moves and moments")
    options = parser.parse_args()
    names = options.only or VICTIMS
    kills = {name: options.kills or KILLS[name] for name in names}
    return report(row for name in names for row in measure(name, kills[name], options.seed))


if __name__ == "__main__":
    sys.exit(main())
