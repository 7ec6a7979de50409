"""A real elan, downloading a tiny release from a proxy on loopback that answers by itself."""

import io
import json
import os
import shlex
import shutil
import ssl
import subprocess
import tarfile
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from proofcheck.basics.errors import ToolError
from proofcheck.basics.progress import Progress
from proofcheck.sandbox.mechanisms import Sandbox, works
from proofcheck.toolchain import elan, install, lean
from support import ROOT, q4

ELAN = shutil.which("elan", path=ROOT / ".venv/elan") or shutil.which("elan")
OPENSSL = shutil.which("openssl")
pytestmark = pytest.mark.skipif(not (ELAN and OPENSSL), reason="no elan: see .ci/unpack-elan")

SYSTEM_CERTIFICATES = os.path.realpath("/etc/ssl/certs/ca-certificates.crt")
TAG = lean.pinned_name().rpartition(":")[2]
ASSETS = [
    f"/leanprover/lean4/releases/download/{TAG}/lean-{system}{machine}.tar.gz"
    for system in ("linux", "darwin")
    for machine in ("", "_aarch64")
]


def _archive():
    files = dict.fromkeys(("bin/lean", "bin/lake"), b"#!/bin/sh\n")
    files |= dict.fromkeys(("lib/lean/Init.olean", "lib/lean/Lean.olean"), b"")
    files["include/lean/version.h"] = f'#define LEAN_VERSION_STRING "{TAG[1:]}"'.encode()
    files["lib/lean/Std.olean"] = os.urandom(1 << 18)
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(f"lean/{name}")
            member.size, member.mode = len(data), 0o755
            archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()


class Releases(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        self.send_response(200)
        self.end_headers()
        with suppress(OSError), self.server.tls.wrap_socket(self.request, True) as tunnel:
            Releases(tunnel, self.client_address, self.server)

    def do_GET(self):
        if self.path.endswith(".tar.gz"):
            body = self.server.archive
        elif self.path == "/":  # The list that elan 4.1 and later reads.
            assets = [{"name": a, "browser_download_url": f"https://github.com{a}"} for a in ASSETS]
            body = json.dumps({"stable": [{"name": TAG, "assets": assets}]}).encode()
        else:
            body = "".join(f'<a href="{asset}">' for asset in ASSETS).encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def _trusting(certificate):
    """Debian's build ignores SSL_CERT_FILE, so it is shown our certificate as the system's."""
    if not works(Sandbox.BUBBLEWRAP):
        return shlex.quote(ELAN)
    view = ["--dev-bind", "/", "/", "--ro-bind", str(certificate), SYSTEM_CERTIFICATES]
    return shlex.join([shutil.which("bwrap"), *view, ELAN])


@pytest.fixture
def releases(home, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    names = "subjectAltName=DNS:github.com,DNS:release.lean-lang.org"
    request = f"req -x509 -nodes -newkey rsa:2048 -subj /CN=test -addext {names}".split()
    subprocess.run([OPENSSL, *request, "-keyout", key, "-out", certificate], check=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), Releases) as server:
        server.archive, server.tls = _archive(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        server.tls.load_cert_chain(certificate, key)
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        monkeypatch.setenv("ELAN_HOME", str(tmp_path / "elan"))
        (tmp_path / "bin").mkdir()
        (tmp_path / "bin/elan").write_text(f'#!/bin/sh\nexec {_trusting(certificate)} "$@"\n')
        (tmp_path / "bin/elan").chmod(0o755)
        monkeypatch.setenv("PATH", str(tmp_path / "bin"))
        Thread(target=server.serve_forever, args=[0.02]).start()
        yield server
        server.shutdown()


def test_half_a_lean_is_never_used_and_the_next_try_heals(releases):
    whole = releases.archive
    releases.archive = whole[: len(whole) // 2]
    with pytest.raises(ToolError, match="could not install"):
        elan.install(Progress())
    assert not list(lean.elan_home().rglob("*.olean"))

    # When the user's own elan stops there, it leaves all that a toolchain is recognised by.
    assert subprocess.run(["elan", "toolchain", "install", lean.pinned_name()]).returncode
    assert list(lean.elan_home().glob("toolchains/*.tmp/include/lean/version.h"))
    assert lean.installed() == []

    releases.archive = whole
    toolchain = install.newest_toolchain(Progress())
    assert (toolchain.library / "Std.olean").stat().st_size == 1 << 18
    # The editor gets the same Lean from elan.
    assert subprocess.run(["elan", "run", lean.pinned_name(), "lean"]).returncode == 0


def test_a_toolchain_linked_in_elan_is_used(releases, judge, machine):
    prefix = machine["toolchain"].prefix
    subprocess.run(["elan", "toolchain", "link", "own", prefix], check=True)
    assert [found.prefix for found in lean.installed()] == [prefix]
    assert judge(q4(), "--ci", PATH=os.defpath)["status"] == "pass"
