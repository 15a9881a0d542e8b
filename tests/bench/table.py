"""How every benchmark reports: Markdown tables on standard output, and progress on standard error."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field

TIMES = "\N{MULTIPLICATION SIGN}"


@dataclass
class Table:
    header: list[str]
    rows: list[list[str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # sentences, for figures that have no cell
    faults: list[str] = field(default_factory=list)  # what makes the run a failure

    @classmethod
    def of_columns(cls, columns: Mapping[str, Mapping[str, str]], corner: str = "") -> Table:
        """Each column has its cells by the names of their rows."""
        names = dict.fromkeys(name for cells in columns.values() for name in cells)
        rows = [[name, *(cells.get(name, "") for cells in columns.values())] for name in names]
        return cls([corner, *columns], rows)

    def add(self, *cells: str) -> None:
        """Add a row, which is also shown as progress."""
        self.rows.append(list(cells))
        progress("  ".join(cells))

    def __str__(self) -> str:
        if any(len(row) != len(self.header) for row in self.rows):
            raise ValueError(f"a row does not fit under {self.header}: {self.rows}")
        lines = [_line(row) for row in (self.header, ["---"] * len(self.header), *self.rows)]
        return "\n".join([*lines, "", *self.notes] if self.notes else lines)


def _line(cells: list[str]) -> str:
    return "|" + "".join(" " + cell.replace("|", "\\|") + " |" if cell else " |" for cell in cells)


def ratio(value: float, base: float, decimals: int = 1) -> str:
    return f"{value / base:.{decimals}f}{TIMES}"


def progress(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def report(table: Table) -> None:
    """Print the table, and then exit if it has faults."""
    print(table, end="\n\n", flush=True)
    if table.faults:
        raise SystemExit("\n".join(table.faults))
