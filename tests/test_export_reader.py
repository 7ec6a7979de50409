"""The judge takes an export as hostile data: any text gets a verdict, and no forgery a pass."""

import re
from contextlib import closing
from dataclasses import replace
from threading import Event

import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from proofcheck.basics.progress import Progress
from proofcheck.course.starter import cut
from proofcheck.proofs.compilers import Compilers
from proofcheck.proofs.judge import rule
from proofcheck.proofs.launch import Launcher
from proofcheck.proofs.report import read_report
from proofcheck.proofs.statement import Statements
from proofcheck.sandbox.pool import Pool
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.snapshot import Snapshot
from proofcheck.toolchain.track import Track
from support import ROOT, SET, compile_request, gap, lean_string, q4

SHEET = replace(SET.question("q4").lean["core"], cut=cut(q4(proof=gap("sorry")), "q4"), source="")
_FORMAT = (ROOT / "Judge/Shared/Format.lean").read_text()
TAG = {name: code for code, name in enumerate(re.findall(r"\| (\w+)", _FORMAT))}
examples = settings(
    max_examples=300,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


class Bench:
    def __init__(self, launcher, pool):
        self.launcher, self.pool = launcher, pool
        self.starter = Statements(launcher, SHEET).starter(Event()).report.export
        self.honest = self.export(q4())
        self.unfinished = self.export(q4(proof="  sorry\n"))

    def export(self, source):
        request = compile_request(source)
        return read_report(Compilers(Pool(1)).anew(self.launcher, request, Event())).export

    def reason(self, export):
        exports = {"starter": self.starter, "submission": export}
        return rule(self.launcher, self.pool, SHEET, exports, Event())["q4"].finding


@pytest.fixture
def bench(home):
    installation = Installation.for_track(Track.CORE, Progress())
    launcher = Launcher(Snapshot(installation, SHEET.library, ("Proofs.Core.Defs",)))
    with closing(Pool(1)) as pool:
        yield Bench(launcher, pool)


def records(*rows):
    return "".join(f"{TAG[tag]} {''.join(f'{n} ' for n in fields)}" for tag, *fields in rows)


def name(text, parent=0):
    return ("nameStr", parent, len(text), *map(ord, text))


@seed(1)
@examples
@given(
    export=st.text()
    | st.lists(st.integers(0, 30) | st.integers(0, 2**70)).map(
        lambda numbers: "".join(f"{n} " for n in numbers)
    )
)
def test_noise_gets_a_verdict(bench, export):
    assert bench.reason(export) in ("kernel", "missing")


edits = st.lists(
    st.tuples(st.floats(0, 1, exclude_max=True), st.integers(0, 120)), min_size=1, max_size=3
)


def _edited(export, changes):
    numbers = export.split()
    for place, value in changes:
        numbers[int(place * len(numbers))] = str(value)
    return " ".join(numbers) + " "


@seed(2)
@examples
@given(changes=edits)
def test_no_edit_turns_sorry_into_a_proof(bench, changes):
    assert bench.reason(_edited(bench.unfinished, changes)) != "proved"


@seed(3)
@examples
@given(changes=edits)
def test_a_damaged_proof_gets_a_verdict(bench, changes):
    reasons = ("proved", "kernel", "missing", "changed", "axiom")
    assert bench.reason(_edited(bench.honest, changes)) in reasons


def test_hand_made_exports(bench):
    opening = (name("q4"), name("False"), ("libraryConst", 2, 0), ("ownConst", 1, 0))
    circular = records(*opening, ("theoremDecl", 1, 0, 0, 1), ("claim", 1, 1))
    assert bench.reason(circular) == "kernel"
    assert bench.reason(records(("app", 0, 0))) == "kernel"
    assert bench.reason(records(("bvar", 2**40))) == "kernel"
    assert bench.reason(records(name("q4"), ("claim", 1, 1))) == "kernel"
    assert bench.reason(bench.honest + bench.honest) == "kernel"
    deep = records(("sort", 0), *(("app", n, n) for n in range(30_000)))
    assert bench.reason(deep) == "tooDeep"
    # The same process still judges well after all that.
    assert bench.reason(bench.honest) == "proved"


def test_an_export_cannot_redefine_a_trusted_name(bench):
    source = q4("def IsConvez {α : Type} (_ : α) : Prop := True", "  trivial\n")
    export = bench.export(source.replace("IsConvex", "IsConvez"))
    fake, real = (" ".join(str(ord(c)) for c in word) for word in ("IsConvez", "IsConvex"))
    assert fake in export
    assert bench.reason(export.replace(fake, real)) == "changed"


def test_nothing_is_left_over_from_the_file_before(bench):
    assert bench.reason(bench.honest) == "proved"
    assert bench.reason(records(name("q4"), ("claim", 1, 1))) == "kernel"
    assert bench.reason(bench.unfinished) == "sorry"


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ('{"passages": [], "help": null, "printed": 0, "export": ""}', "theorem-missing"),
        ('[{"reason": "proved"}]', "compile-error"),
        ('{"passages": [], "help": null, "printed": 0, "export": "\\ud800"}', "compile-error"),
        ("[" * 50_000, "compile-error"),
    ],
    ids=["empty", "a-verdict", "surrogate", "deep"],
)
def test_a_file_that_forges_the_report_fails(judge, reply, reason):
    # A task of its own writes to the real output, which `#eval` would capture.
    line = lean_string(f"\nreply {reply}\n")
    forgery = f"IO.print {line} *> (IO.getStdout >>= (·.flush))"
    source = q4(f"#eval do let _ ← IO.wait (← IO.asTask ({forgery}) .dedicated)", "  sorry\n")
    assert judge(source)["reason"] == reason
