"""The workbench in Chromium: the goal after a cursor move, the verdict after an edit, and what a
long session does to memory. Run it as `python -m bench.workbench`."""

import argparse
import os
import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Page, sync_playwright

from bench.edits import SET, edited
from bench.proofs import Student
from bench.timing import PROOFCHECK, medians
from proofcheck.toolchain.track import Track

_THINKING_SECONDS = 1.5
_GOAL_MILLISECONDS = 100
# An edit every three seconds.
_EDITS_AN_HOUR = 1200
_QUIET = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip
# Timed in the page, from the input event until the part has been busy and is so no longer.
_STOPWATCH = """([event, part, busy]) => {
  let [started, wasBusy] = [null, false];
  addEventListener(event, (it) => (started = it.timeStamp), { once: true, capture: true });
  window.lap = new Promise((resolve) => new MutationObserver((_, observer) => {
    if (document.querySelector(busy)) return void (wasBusy = started !== null);
    if (wasBusy) (observer.disconnect(), resolve(performance.now() - started));
  }).observe(document.querySelector(part), { subtree: true, childList: true, attributes: true }));
}"""


@contextmanager
def _running(student: Student, *words: str) -> Iterator[subprocess.Popen[str]]:
    command = [PROOFCHECK, *words]
    with subprocess.Popen(
        command, cwd=student.folder, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def _line_with(process: subprocess.Popen[str], text: str) -> str:
    return next(line for line in process.stdout if text in line)


def _paste(page: Page, text: str) -> None:
    page.locator(".cm-content").evaluate(
        """(editor, text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }""",
        text,
    )


def _goals(page: Page, moves: int) -> list[float]:
    page.keyboard.press("Control+End")
    laps = []
    for move in range(moves):
        page.wait_for_selector(".goals[aria-busy=false]")
        page.evaluate(_STOPWATCH, ["keydown", ".goals", ".goals[aria-busy=true]"])
        page.keyboard.press("ArrowDown" if move // 10 % 2 else "ArrowUp")
        laps.append(page.evaluate("window.lap"))
    return laps


def _verdict(page: Page, student: Student) -> float:
    """For the edit that `watch` is given too."""
    time.sleep(_THINKING_SECONDS)
    page.keyboard.press("Control+a")
    page.evaluate(_STOPWATCH, ["paste", ".verdicts", ".verdict.busy"])
    _paste(page, edited(student.proofs["q17"]))
    milliseconds = page.evaluate("window.lap")
    if page.inner_text(".verdict h2") != "Proved":
        raise SystemExit(f"the workbench did not pass the proof: {page.inner_text('.verdict')}")
    return milliseconds / 1000


def _footprint(page: Page, server: subprocess.Popen[str]) -> str:
    time.sleep(_THINKING_SECONDS)
    top, size = psutil.Process(server.pid), 0
    for process in (family := [top, *top.children(recursive=True)]):
        with suppress(psutil.Error):
            memory = process.memory_info()
            size += memory.rss - getattr(memory, "shared", 0)
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    heap = tools.send("Runtime.getHeapUsage")["usedSize"]
    return f"{size / 1e6:.0f} MB | {len(family)} | {heap / 1e6:.1f} MB"


def _long_session(page: Page, student: Student, server: subprocess.Popen[str], edits: int) -> None:
    """Half of the edits break the proof, and a third are overtaken before they are judged."""
    print(
        "\n| Edits | Memory of the server and Lean | Processes | The page's heap |\n"
        + "|---" * 4
        + "|"
    )
    proof = student.proofs["q17"].rstrip()
    for edit in range(edits + 1):
        page.keyboard.press("Control+a")
        step = f"  exact missing{edit}\n" * (edit % 2)
        _paste(page, f"{proof}\n{step}-- {os.urandom(8).hex()}\n")
        page.keyboard.press("ArrowUp")
        is_sampled = edit % max(1, edits // 6) == 0
        if edit % 3 != 1 or is_sampled:
            page.wait_for_selector(".verdict:not(.busy)")
            page.wait_for_selector(".goals[aria-busy=false]")
        if is_sampled:
            print(f"| {edit} | {_footprint(page, server)} |", flush=True)


def _measure(page: Page, student: Student, watched: Student, runs: int, edits: int) -> None:
    with _running(student, "serve", "--port", "0", "--no-browser") as server:
        address = re.search(r"http\S+", _line_with(server, "http"))[0]
        page.goto(f"{address}#/{SET.id}/q17")
        page.wait_for_selector(".verdict.done")
        page.wait_for_selector(".messages[aria-busy=false]", state="attached")
        with _running(watched, "watch", SET.id) as watch:

            def save() -> float:
                time.sleep(_THINKING_SECONDS)
                started = time.perf_counter()
                watched.edit("q17")
                _line_with(watch, "Watching")
                return time.perf_counter() - started

            _line_with(watch, "Watching")
            ours, theirs = medians([lambda: _verdict(page, student), save], runs)
        laps = _goals(page, 60)
        slow = quantiles(laps, n=20)[-1]
        print(f"\n{student.track} track")
        print(
            f"cursor to goal: {median(laps):.0f} ms, and 19 in 20 within {slow:.0f} ms "
            f"(goal {_GOAL_MILLISECONDS}{', missed' * (slow > _GOAL_MILLISECONDS)})"
        )
        print(f"edit to verdict: {ours:.3f} s, against {theirs:.3f} s in `watch`", flush=True)
        if edits:
            _long_session(page, student, server, edits)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.workbench", description=__doc__)
    parser.add_argument("--tracks", type=Track, nargs="*", default=[Track.CORE])
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--edits", type=int, default=_EDITS_AN_HOUR, help="0 skips the session")
    args = parser.parse_args()
    if not (chromium := shutil.which("chromium")):
        raise SystemExit("there is no chromium on PATH")
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_QUIET)
        for track in args.tracks:
            page = browser.new_page()
            page.set_default_timeout(600_000)
            students = (Student(Path(temporary, f"{track}{n}"), track, None) for n in (1, 2))
            _measure(page, *students, args.runs, args.edits)
            page.close()


if __name__ == "__main__":
    main()
