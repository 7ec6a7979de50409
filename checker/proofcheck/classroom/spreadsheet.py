"""A CSV file as a spreadsheet saves it: with any separator, and perhaps with a title."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from proofcheck.basics.errors import ToolError
from proofcheck.basics.files import BOM, write_whole

_MOST_BYTES = 50 << 20
_HEADER_WITHIN = 20


def inert(text: str) -> str:
    """A spreadsheet runs a cell that starts with one of these, unless a quote comes first."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


@dataclass
class Spreadsheet:
    path: Path
    # All of them, as they were, so that writing loses nothing.
    rows: list[list[str]]
    # The index of the header's row, or -1, and where it has each column that is known.
    header: int
    columns: dict[str, int]
    separator: str = ","

    def cell(self, row: list[str], column: str) -> str:
        index = self.columns.get(column, len(row))
        return row[index].strip() if index < len(row) else ""

    def put(self, row: list[str], column: str, text: str) -> None:
        if column not in self.columns:
            self.columns[column] = max(map(len, self.rows))
            self.put(self.rows[self.header], column, column)
        row += [""] * (self.columns[column] + 1 - len(row))
        row[self.columns[column]] = inert(text)

    def records(self) -> Iterator[tuple[int, list[str]]]:
        """Each row that says something, with the number that a spreadsheet shows beside it."""
        for index, row in enumerate(self.rows):
            is_header = self.header >= 0 and row == self.rows[self.header]
            if index > self.header and not is_header and "".join(row).strip():
                yield index + 1, row

    def write(self) -> None:
        # Without a byte-order mark, Excel misreads accented names. Quotes keep `a;=1` one cell.
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator, quoting=csv.QUOTE_ALL).writerows(self.rows)
        write_whole(self.path, BOM + text.getvalue())


def read_spreadsheet(path: Path, known: Mapping[str, str]) -> Spreadsheet:
    """`known` gives the column that each heading stands for, by its letters in lower case."""
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise ToolError(f"{path} is past the size limit of 50 MB")
        text = data.decode("utf-8-sig")
    except OSError as error:
        raise ToolError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ToolError(f'{path} is not UTF-8 text. Save it again as "CSV UTF-8".') from None

    def columns_in(row: list[str]) -> dict[str, int]:
        found = (known.get(re.sub(r"[\W_]", "", cell).lower()) for cell in row)
        return {name: index for index, name in reversed(list(enumerate(found))) if name}

    def reader(separator: str, *, strict: bool = False) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline="")
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)

    best = Spreadsheet(path, [], -1, {})
    for separator in ",;\t|":
        with suppress(csv.Error):
            for index, row in zip(range(_HEADER_WITHIN), reader(separator), strict=False):
                if len(columns := columns_in(row)) > len(best.columns):
                    best = Spreadsheet(path, [], index, columns, separator)
    try:
        best.rows.extend(reader(best.separator, strict=True))
    except csv.Error as error:
        raise ToolError(
            f"{path}, row {len(best.rows) + 1}: a quotation mark is out of place ({error})."
        ) from None
    return best
