"""Keys for the tests of typed answers."""

import tomllib
from pathlib import Path

from proofcheck.course.answer_key import FIELDS, read_answer_key

REPOSITORY = Path(__file__).resolve().parents[2]


def keys_in(path):
    """The typed questions of a key file, by id."""
    return dict(_typed_questions(tomllib.loads(path.read_text(encoding="utf-8")), ""))


def bundled_keys(name):
    return keys_in(REPOSITORY / "checker" / "proofcheck" / "sets" / name / "key.toml")


def key_for(expect, **fields):
    return read_answer_key({"expect": expect, **fields})


def _typed_questions(tables, prefix):
    for name, table in tables.items():
        if isinstance(table, dict) and "expect" in table:
            yield prefix + name, read_answer_key({f: table[f] for f in FIELDS & table.keys()})
        elif isinstance(table, dict):
            yield from _typed_questions(table, f"{prefix}{name}.")
