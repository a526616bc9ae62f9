"""What every benchmark shares: its command line, and its table of figures and targets."""

import argparse
import math
import os
import platform
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

_COLUMNS = "{:<46} {:>11} {:>11} {:>6}  {:<12} {}"


@dataclass(frozen=True)
class Target:
    """A limit on a figure, or with `of_ratio` on its ratio to the baseline."""

    limit: float
    of_ratio: bool = False
    at_least: bool = False


@dataclass(frozen=True)
class Row:
    """A row with no target is there for context."""

    measure: str
    figure: float
    unit: str
    baseline: float | None = None
    target: Target | None = None

    @property
    def ratio(self) -> float | None:
        return self.figure / self.baseline if self.baseline else None

    @property
    def missed(self) -> bool:
        if self.target is None:
            return False
        value = self.figure / self.baseline if self.target.of_ratio else self.figure
        return value < self.target.limit if self.target.at_least else value > self.target.limit

    def __str__(self) -> str:
        baseline = "" if self.baseline is None else self._amount(self.baseline)
        ratio = "" if self.ratio is None else f"{self.ratio:.2f}x"
        figure = self._amount(self.figure)
        return _COLUMNS.format(self.measure, figure, baseline, ratio, *self._verdict()).rstrip()

    def _amount(self, value: float) -> str:
        whole = isinstance(value, int) or abs(value) >= 100
        return f"{value:,.{0 if whole else 1}f} {self.unit}"

    def _verdict(self) -> tuple[str, str]:
        if self.target is None:
            return "", ""
        sign = ">=" if self.target.at_least else "<="
        unit = "x" if self.target.of_ratio else f" {self.unit}"
        return f"{sign} {self.target.limit:,g}{unit}", "MISSED" if self.missed else "met"


def p99(samples: Sequence[float]) -> float:
    """By nearest rank, so that it is a value that was seen."""
    return sorted(samples)[math.ceil(len(samples) * 0.99) - 1]


def hardware(*packages: str) -> str:
    """The load is there to show whether the machine was quiet."""
    software = [f"Python {platform.python_version()}", *(f"{p} {version(p)}" for p in packages)]
    machine = f"{_processor()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.2f}"
    return f"{machine}; {platform.system()}; {', '.join(software)}"


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    name = info.exists() and re.search(r"model name\s*: (.+)", info.read_text())
    return name[1] if name else platform.machine()


Measures = Mapping[str, Callable[..., Iterable[Row]]]


def command_line(description: str, measures: Measures) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--only", choices=measures, action="append", help="may be repeated")
    return parser


def report(rows: Iterable[Row], *packages: str) -> int:
    """Print each row as it is measured. Return an exit status: 1 if a target was missed."""
    print(hardware(*packages))
    print(_COLUMNS.format("Measure", "Figure", "Baseline", "Ratio", "Target", "").rstrip())
    missed = False
    for row in rows:
        print(row, flush=True)
        missed |= row.missed
    return int(missed)
