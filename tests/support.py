"""What the tests share: running the real command line, and making Lean files."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
import tomlkit

from proofcheck.course.loading import load_set
from proofcheck.sandbox.mechanisms import Sandbox, works
from proofcheck.work.submission import ProofFile, Submission

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests/cases/proofs"
HOMEWORK = ROOT / "tests/cases/homework"
SET = load_set("S-M10a")
COMMAND = [sys.executable, "-m", "proofcheck"]

Q4_STATEMENT = """\
variable {K : Type} [OrderedField K]

theorem q4 {n : Nat} (f g : (Fin n → K) → K) (hf : IsConvex f) (hg : IsConvex g) :
    IsConvex (fun x => f x + g x) := by
"""
Q4_PROOF = """\
  intro x y t h0 h1
  have := hf x y t h0 h1
  have := hg x y t h0 h1
  grind
"""

each_route = pytest.mark.parametrize("route", ["--fresh", "--ci"])
each_sandbox = pytest.mark.parametrize(
    "mechanism",
    [
        pytest.param(kind, marks=pytest.mark.skipif(not works(kind), reason=f"no {kind}"))
        for kind in (Sandbox.BUBBLEWRAP, Sandbox.LANDLOCK, Sandbox.CHROOT)
    ],
)


def q4(before="", proof=Q4_PROOF, imports="import Proofs.Core.Defs\n"):
    return f"{imports}\n{before}\n{Q4_STATEMENT}{proof}"


def gap(*lines):
    return "".join(f"  {line}\n" for line in ("-- begin solution", *lines, "-- end solution"))


def write_course(folder, source, fields='theorems = ["t"]', **modules):
    """A course with the set `hw`, whose q1 has `source` as its Lean file."""
    (folder / "solve/hw").mkdir(parents=True)
    (folder / "solve/hw/Hw.lean").write_text(source)
    (folder / "solve/hw/key.toml").write_text(
        f'[q1]\ntype = "proof"\ntext = "Prove it."\n'
        f'lean.core = {{ source = "Hw.lean", {fields} }}\n'
    )
    for name, text in modules.items():
        (folder / f"{name}.lean").write_text(text)
    return folder


def grade_text(engine, problem_set, text, *qids):
    proofs = dict.fromkeys(qids, ProofFile("proof.lean", text, is_own=True))
    return engine.check(problem_set, Submission(proofs=proofs), qids)


def built_modules(mathlib):
    built = mathlib / ".lake/build/lib/lean"
    files = (file.relative_to(built).with_suffix("") for file in built.glob("Mathlib/**/*.olean"))
    return sorted(".".join(file.parts) for file in files)


def lean_string(text):
    return json.dumps(str(text), ensure_ascii=False)


def run(*words, stdin="", cwd=None, **env):
    done = subprocess.run(
        [*COMMAND, *map(str, words)],
        input=stdin,
        cwd=cwd,
        env=os.environ | {name: str(value) for name, value in env.items()},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=600,
    )
    assert "Traceback" not in done.stderr
    assert "internal error" not in done.stderr + done.stdout
    return done


def run_json(*words, **options):
    done = run(*words, "--json", **options)
    document = json.loads(done.stdout)
    assert document["exit"] == done.returncode
    return document


def outcome(document, qid):
    """The status and the details of one question, in one dict."""
    assert qid in document["verdict"]["questions"], document
    status = document["verdict"]["questions"][qid]
    return {"status": status, "reason": None} | document["details"].get(qid, {})


def answer(folder, **answers):
    """Fills in answers, by question ids in which `_` stands for the dot."""
    file = folder / "solve/S-M10a.toml"
    document = tomlkit.parse(file.read_text())
    for qid, text in answers.items():
        table = document
        for part in qid.split("_"):
            table = table[part]
        table["proof" if "proof" in table else "answer"] = text
    file.write_text(document.as_string())


def solve_all(folder, track="core"):
    answer(folder, **{q.id.replace(".", "_"): q.key.expect for q in SET.questions if q.key})
    for question in SET.questions:
        if question.lean:
            (folder / f"solve/S-M10a/{question.id}.lean").write_text(question.lean[track].reference)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return value


def processes_in(folder):
    """Confined processes work in a scratch folder under TMPDIR, which tests set to `folder`."""
    found = psutil.process_iter(["cwd", "cmdline"])
    return [p for p in found if str(folder) in (p.info["cwd"] or "")]


def compile_request(source):
    return {"source": source, "wanted": ["q4"], "withCalls": False, "shortcut": True, "help": None}
