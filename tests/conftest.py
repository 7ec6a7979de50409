import os
import shutil

import pytest

from proofcheck import api
from proofcheck.basics import paths
from proofcheck.basics.progress import Progress
from proofcheck.toolchain import install, mathlib
from support import outcome, run, run_json


@pytest.fixture(scope="session")
def machine():
    """The Lean and the cache of whoever runs the tests, so that neither is made twice."""
    toolchain = install.newest_toolchain(Progress())
    paths.cache().mkdir(parents=True, exist_ok=True)
    checkout = mathlib.find().root if mathlib.is_wanted() else None
    return {"toolchain": toolchain, "cache": paths.cache(), "mathlib": checkout}


@pytest.fixture(scope="session")
def engine(machine):
    """One for many tests, as a server would keep it."""
    with api.Engine(api.Options(fresh=True)) as running:
        yield running


@pytest.fixture
def home(machine, tmp_path, monkeypatch):
    """A home of the test's own, with no Mathlib, no self-grades and no started folder."""
    folder = tmp_path / "home"
    folder.mkdir()
    (folder / "cache").symlink_to(machine["cache"])
    (folder / "upgrade-tried").touch()
    monkeypatch.setenv("PROOFCHECK_HOME", str(folder))
    monkeypatch.setenv("PATH", str(machine["toolchain"].prefix / "bin"), prepend=os.pathsep)
    for name in ("PROOFCHECK_MATHLIB", "PROOFCHECK_DEBUG", "OL_COURSE_HOME", "OL_COURSE_ROOT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    return folder


@pytest.fixture
def own_cache(home, machine):
    """A cache that the test may damage. It starts with the judge, which is slow to build."""
    (home / "cache").unlink()
    shutil.copytree(machine["cache"] / "judge", home / "cache/judge", copy_function=_link_or_copy)
    return home / "cache"


def _link_or_copy(source, target):
    try:
        os.link(source, target)
    except OSError:
        shutil.copy2(source, target)


@pytest.fixture
def with_mathlib(home, machine, monkeypatch):
    if machine["mathlib"] is None:
        give_up = pytest.fail if os.environ.get("PROOFCHECK_REQUIRE_MATHLIB") else pytest.skip
        give_up("no Mathlib: run `proofcheck setup --mathlib`, or set PROOFCHECK_MATHLIB")
    monkeypatch.setenv("PROOFCHECK_MATHLIB", str(machine["mathlib"]))
    return machine["mathlib"]


@pytest.fixture
def work(home, tmp_path):
    """A work folder with S-M10a started on the core track."""
    folder = tmp_path / "work"
    assert run("start", "S-M10a", "--dir", folder).returncode == 0
    return folder


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder


@pytest.fixture
def judge(home, tmp_path):
    """Grades the text of a Lean file through `proofcheck proof`."""

    def judge(source, route="--fresh", qid="q4", **env):
        file = tmp_path / "proof.lean"
        file.write_bytes(source if isinstance(source, bytes) else source.encode())
        document = run_json("proof", "S-M10a", qid, file, route, **env)
        warnings = {"warnings": document["warnings"]} if "warnings" in document else {}
        return outcome(document, qid) | warnings

    return judge
