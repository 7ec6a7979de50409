"""What is particular to the sandbox for root in an old container."""

import json
import os
import subprocess
import sys
from threading import Event

import pytest

from confined import needs_chroot, python, server
from proofcheck.sandbox.mechanisms import Sandbox
from support import COMMAND, ROOT, q4

pytestmark = needs_chroot


def _in_old_container(*command):
    launcher = [sys.executable, ROOT / "tests/old_container.py"]
    return subprocess.run([*launcher, *command], capture_output=True, text=True, cwd=ROOT / "tests")


def test_an_old_container_grades_with_no_setting(home, tmp_path):
    (file := tmp_path / "q4.lean").write_text(q4())
    chosen = "from proofcheck.sandbox.mechanisms import choose; print(choose())"
    assert _in_old_container(sys.executable, "-c", chosen).stdout == "chroot\n"
    done = _in_old_container(*COMMAND, "proof", "S-M10a", "q4", file, "--ci", "--json")
    assert json.loads(done.stdout)["verdict"]["questions"] == {"q4": "pass"}, done


def test_an_old_container_sees_a_deleted_file_of_another_uid():
    hide = (
        "import ctypes, os, time; ctypes.CDLL(None).prctl(4, 0); f = open('a', 'wb');"
        "os.unlink('a'); f.write(bytes(300 << 20)); time.sleep(20)"
    )
    program = f"from confined import *; python(Sandbox.CHROOT, {hide!r})"
    assert "LimitExceeded: the scratch" in _in_old_container(sys.executable, "-c", program).stderr


@pytest.fixture
def jails(tmp_path, monkeypatch):
    monkeypatch.setenv("PROOFCHECK_HOME", str(tmp_path / "home"))
    return tmp_path / "home/cache/jails"


@pytest.mark.parametrize("mode", [0o644, 0o600], ids=["linked", "copied"])
def test_a_jail_is_kept_until_what_it_shows_changes(jails, tmp_path, mode):
    (library := tmp_path / "library").mkdir()

    def write(name, text):
        (library / name).write_text(text)
        (library / name).chmod(mode)
        os.utime(library / name, (0, 0))

    def seen():
        program = f"import glob; print(*sorted(open(f).read() for f in glob.glob('{library}/*')))"
        return python(Sandbox.CHROOT, program, readable=[library])[1].split()

    write("a", "1")
    os.utime(library, (0, 0))
    assert seen() == ["1"]
    first = list(jails.glob("jail-*"))
    os.utime(library)
    assert (seen(), list(jails.glob("jail-*"))) == (["1"], first)
    write("a", "2")
    assert seen() == ["2"]
    write("draft", "3")
    (library / "draft").replace(library / "a")
    assert seen() == ["3"]
    write("b", "4")
    assert seen() == ["3", "4"]
    (library / "a").unlink()
    assert seen() == ["4"]
    assert len(list(jails.glob("jail-*"))) == 1


def test_a_jail_whose_devices_have_gone_is_made_again(jails):
    program = "print(len(open('/dev/urandom', 'rb').read(8)))"
    assert python(Sandbox.CHROOT, program) == (0, "8\n")
    (device,) = jails.glob("*/root/dev/urandom")
    device.unlink()
    assert python(Sandbox.CHROOT, program) == (0, "8\n")


def test_a_jail_in_use_is_not_tidied_away(jails, tmp_path, monkeypatch):
    monkeypatch.setattr("proofcheck.sandbox.jail._KEPT_JAILS", 1)
    (file := tmp_path / "other").touch()
    with server(Sandbox.CHROOT) as first:
        assert python(Sandbox.CHROOT, "", readable=[file]) == (0, "")
        assert first.ask("import this; reply = 'whole'", Event()) == b"whole"


def test_a_library_linked_into_the_scratch_folder_is_not_given_away(tmp_path):
    (library := tmp_path / "library").write_text("kept")
    (folder := tmp_path / "scratch").mkdir()
    os.link(library, folder / "link")
    assert "PermissionError" in python(Sandbox.CHROOT, "open('link', 'w')", scratch=folder)[1]
    assert (library.read_text(), library.stat().st_uid) == ("kept", 0)
