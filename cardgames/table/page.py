"""A page of rules."""

import textwrap

from msgspec import Struct


class Page(Struct, frozen=True):
    """Sections are a heading and its points."""

    title: str
    sections: dict[str, list[str]]

    def __str__(self) -> str:
        lines = [self.title]
        for heading, points in self.sections.items():
            lines += ["", heading]
            for point in points:
                lines += textwrap.wrap(point, 78, initial_indent="- ", subsequent_indent="  ")
        return "\n".join(lines)
