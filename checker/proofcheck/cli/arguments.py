"""The command line. This module loads nothing heavy, so that `--help` is instant."""

import argparse
import os
from pathlib import Path
from typing import Any, NoReturn

from proofcheck.basics.errors import ToolError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # argparse would exit with 2, which means "not started".
        raise ToolError(f"{message}\nSee `{self.prog} --help`.")


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> NoReturn:
        from importlib.metadata import version

        print(f"proofcheck {version('proofcheck')}")
        parser.exit()


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _folder(purpose: str, default: str | None = None) -> dict[str, Any]:
    return {"type": Path, "metavar": "D", "default": default or None, "help": purpose}


def _switch(purpose: str) -> dict[str, Any]:
    return {"action": "store_true", "help": purpose}


def _file(purpose: str) -> dict[str, Any]:
    return {"type": Path, "metavar": "FILE", "help": purpose}


def _arguments() -> dict[str, dict[str, Any]]:
    """By the name that `_COMMANDS` uses. What follows a colon tells variants apart."""
    return {
        "set": {"metavar": "SET", "help": "such as S-M10a or stability"},
        "set:any": {"metavar": "SET", "nargs": "?", "help": "default: every set"},
        "set:plain": {"metavar": "SET", "nargs": "?", "help": "default: the one that you started"},
        "qid": {"metavar": "QID", "help": "such as q4 or q5.a"},
        "qids": {"metavar": "QID", "nargs": "*", "help": "such as q4, q5 or q5.a; default: all"},
        "file": _file("the Lean file"),
        "students": {"type": Path, "metavar": "PATH", "help": "a folder or a zip, as downloaded"},
        "shell": {"choices": ["bash", "zsh", "tcsh"]},
        "--dir": _folder("the work folder; default: $OL_COURSE_HOME, or the one that you are in"),
        "--course": _folder(
            "more sets, at D/solve/SET/key.toml (or $OL_COURSE_ROOT)", os.getenv("OL_COURSE_ROOT")
        ),
        "--track": {"choices": ["core", "mathlib"], "help": "default: mathlib, if it is at hand"},
        "--json": _switch("print one JSON document"),
        "--fresh": _switch("use no remembered verdict"),
        "--ci": _switch("use plain `lake build`, remember nothing, and require Lean proofs"),
        "--regrade": _switch("ask the rubrics of pen-and-paper proofs again"),
        "--no-sandbox": _switch("where there is no sandbox, run other people's files even so"),
        "--mathlib": _switch("add Mathlib (about 10 GB on disk)"),
        "--junit": _file("also write JUnit XML"),
        "--gradescope": _file("also write Gradescope's results.json"),
        "--github": _switch("also write GitHub annotations and a step summary"),
        "--jobs": {"type": _count, "metavar": "N", "help": "proofs at a time; default: the cores"},
        "--roster": {"type": Path, "metavar": "CSV", "help": "the class list"},
        "--port": {"type": int, "metavar": "N", "help": "0 picks a free one"},
        "--no-browser": _switch("only print the address"),
        "--out:zip": {"type": Path, "metavar": "ZIP", "required": True, "help": "to upload"},
        "--out:page": _file("default: SET-report.html in the work folder"),
        "--out:course": {"type": Path, "metavar": "D", "required": True, "help": "to hand out"},
        "--out:folder": {"type": Path, "metavar": "D", "default": ".", "help": "default: here"},
    }


_GRADING = "--course --fresh --no-sandbox"
# The summary, the arguments and the examples of each command.
_COMMANDS = {
    "start": (
        "write the answer file and the Lean files; never overwrites your work",
        "set:plain --track --dir --course --json",
        ["S-M10a", "stability --track core"],
    ),
    "serve": (
        "do the problems in a browser",
        f"set:plain --port --no-browser --track --dir {_GRADING}",
        ["", "S-M10a --port 0 --no-browser"],
    ),
    "show": ("print the problems", "set:plain qids --dir --course --json", ["S-M10a", "q5"]),
    "check": (
        "grade your answers and proofs",
        f"set:plain qids --dir {_GRADING} --json --ci --regrade --junit --gradescope --github",
        ["", "q4", "S-M10a q5 q17", "S-M10a --ci --junit results.xml"],
    ),
    "watch": (
        "show one problem at a time, and check each save",
        f"set:plain qids --dir {_GRADING}",
        ["", "S-M10a q4"],
    ),
    "hint": ("give the next hint", "set:plain qid --dir --course --json", ["q4", "S-M10a q5.a"]),
    "explain": (
        "print the worked solution of a question that you have passed",
        f"set:plain qid --dir {_GRADING} --json",
        ["S-M10a q4"],
    ),
    "report": (
        "write your results as one HTML page",
        f"set:plain --out:page --dir {_GRADING} --json",
        ["S-M10a", "S-M10a --out report.html"],
    ),
    "proof": (
        "grade one Lean file, anywhere on disk",
        f"set qid file {_GRADING} --json --ci",
        ["S-M10a q4 q4.lean --json"],
    ),
    "grade": (
        "grade a class, from the download to the gradebook",
        f"set students --roster --out:folder --jobs {_GRADING} --json --ci",
        ["S-M10a submissions", "S-M10a submissions --out grades"],
    ),
    "autograder": (
        "write a zip that Gradescope takes as its autograder",
        "set --course --out:zip --json",
        ["my-set --course my-course --out autograder.zip"],
    ),
    "verify": (
        "for authors: check a set against its own answers and proofs",
        "set:any --course --json",
        ["", "my-set --course my-course"],
    ),
    "release": (
        "for authors: write a course folder for students, with no answer or solution in it",
        "set --course --out:course --json",
        ["my-set --course my-course --out handout"],
    ),
    "setup": ("install Lean and build the judge", "--mathlib --json", ["", "--mathlib"]),
    "doctor": ("say what is installed, and what is missing", "--dir --json", [""]),
    "completion": (
        "print a completion script for your shell",
        "shell",
        ["bash > ~/.local/share/bash-completion/completions/proofcheck"],
    ),
}


def build_parser(only: str | None = None) -> argparse.ArgumentParser:
    """With `only`, a command, the others are left out, which saves a twentieth of a short run."""
    style: dict[str, Any] = {
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        "allow_abbrev": False,
    }
    parser = _Parser(
        prog="proofcheck",
        description="Grades a problem set: algebra checks answers, Lean's kernel checks proofs.",
        epilog="examples:\n  proofcheck start first-steps\n  proofcheck watch\n\n"
        "exit codes: 0 pass, 1 fail, 2 not started, 5 the tool or the command line is at fault",
        **style,
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    arguments = _arguments()
    for name, (summary, names, examples) in _COMMANDS.items():
        if only in _COMMANDS and name != only:
            continue
        lines = (f"  proofcheck {name} {example}".rstrip() for example in examples)
        epilog = "\n".join(["examples:", *lines])
        command = commands.add_parser(
            name, help=summary, description=summary, epilog=epilog, **style
        )
        for argument in names.split():
            command.add_argument(argument.partition(":")[0], **arguments[argument])
    return parser


def parse(words: list[str]) -> argparse.Namespace:
    """Where SET is optional, `words` holds it and the questions, for `defaults` to tell apart."""
    parser = build_parser(words[0] if words else None)
    # What follows an option is left over once argparse has passed an optional SET.
    args, rest = parser.parse_known_args(words)
    if "dir" in args and "set" in args and not any(word.startswith("-") for word in rest):
        given = [args.set, getattr(args, "qid", None), *getattr(args, "qids", ()), *rest]
        args.words = [word for word in given if word is not None]
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    return args
