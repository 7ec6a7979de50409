"""Typed access to the tables of a course's TOML files."""

import tomllib
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from proofcheck.basics.errors import ToolError
from proofcheck.course.answer_key import KeyFault, one_of

Table = Mapping[str, Any]


def parse(file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise ToolError(f"{file}: {error}", str(file)) from None


def allow_only(names: Collection[str], known: Collection[str]) -> None:
    for name in names:
        one_of("field", name, known)


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < float("inf")


def table_in(table: Table, name: str) -> Table:
    if not isinstance(value := table.get(name, {}), dict):
        raise KeyFault(f"`{name}` must be a table")
    return value


def tables_in(table: Table, name: str) -> list[Table]:
    values = table.get(name, [])
    if not (isinstance(values, list) and all(isinstance(value, dict) for value in values)):
        raise KeyFault(f"`{name}` must be a list of tables")
    return values


def text_in(table: Table, name: str) -> str:
    if not isinstance(value := table.get(name, ""), str):
        raise KeyFault(f"`{name}` must be a string")
    return value.strip()


def texts_in(table: Table, name: str) -> tuple[str, ...]:
    values = table.get(name, [])
    if not (isinstance(values, list) and all(isinstance(value, str) for value in values)):
        raise KeyFault(f"`{name}` must be a list of strings")
    return tuple(values)
