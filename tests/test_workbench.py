"""The workbench in Chromium, as a student uses it."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from proofcheck.toolchain import lean, store
from serving import Server
from support import (
    HOMEWORK,
    Q4_PROOF,
    ROOT,
    SET,
    answer,
    outcome,
    processes_in,
    q4,
    run_json,
    wait_until,
)

QUIET = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip
expect.set_options(timeout=120_000)


# Playwright holds the thread's event loop, which other modules' tests need.
@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a tab. No test may reach beyond its server, or leave an error in a script."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(120_000)
    requested, errors, servers = [], [], set()

    def visit(server, place=""):
        servers.add(f"127.0.0.1:{server.port}")
        page = context.new_page()
        page.on("request", lambda request: requested.append(request.url))
        page.on("websocket", lambda socket: requested.append(socket.url))
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(server.address + (place and f"#/{place}"))
        return page

    yield visit
    context.close()
    assert {url.split("/")[2] for url in requested} == servers
    assert not errors


@pytest.fixture
def server(work):
    with Server(work) as running:
        yield running


def title_of(page):
    return page.locator(".verdict h2")


def editor_of(page):
    return page.locator(".cm-content")


def go_to(page, qid):
    page.get_by_role("link", name=f"{qid},").click()
    expect(page.locator("h1").first).to_contain_text(f"Question {qid[1:]}")


def test_a_newcomer_proves_two_levels_by_keyboard_alone(home, tmp_path, visit, scratch):
    with Server(tmp_path / "new") as server:
        page = visit(server)
        expect(page.locator(".goal .target")).to_contain_text("step η w")
        expect(page.locator(".lesson")).to_contain_text("rfl")
        expect(page.get_by_text("See the worked solution")).to_be_hidden()
        page.keyboard.press("Alt+h")
        expect(page.locator(".hints > li")).to_have_count(1)
        page.keyboard.type("rfl")
        expect(title_of(page)).to_have_text("Proved")
        page.get_by_text("See the worked solution").press("Enter")
        expect(page.locator(".solution pre")).to_contain_text("rfl")
        editor_of(page).press("Control+Enter")
        expect(page.locator(".goal .facts")).to_contain_text("hη")
        page.keyboard.type("exact h\\eta ")
        expect(title_of(page)).to_have_text("Proved")
        expect(page.locator("#top .score")).to_contain_text("2 of")
        page.close()

        page = visit(server)
        expect(page.locator("h1").first).to_contain_text("Question 3")
        expect(page.locator(".goal")).to_be_visible()
        page.keyboard.type("have wrong : \\eta < \\eta * 2 := by rfl")
        step = page.locator(".cm-line:has-text('wrong') + * .advice")
        expect(step).to_contain_text(re.compile("Counterexample.*η = "))
        page.get_by_role("link", name="All sets").press("Enter")
        expect(page.locator("a.card")).to_contain_text("2 of")
        assert not (server.folder / "solve/S-M10a.toml").exists()
        page.get_by_role("button", name=re.compile("^S-M10a")).press("Enter")
        expect(page.locator("#answer")).to_be_focused()
    assert server.process.returncode == 0
    assert (processes_in(scratch), list(scratch.iterdir())) == ([], [])
    checked = run_json("check", "first-steps", "q1", "q2", "--dir", server.folder)
    assert checked["verdict"]["result"] == "pass"


def test_a_typed_answer_is_read_then_judged_and_drawn(server, visit):
    file = server.folder / "solve/S-M10a.toml"
    file.write_text(before := f"{file.read_text()}\n# Ask about this on Monday.\n")
    page = visit(server, "S-M10a/q5.a")
    box = page.locator("#answer")
    box.fill("(0, 1/2x")
    expect(page.locator(".reading .message")).to_be_visible()
    box.fill("(0, 1/10)")
    expect(page.locator(".reading mfrac")).to_have_text("110")
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    assert file.read_text() == before

    box.press("Enter")
    expect(title_of(page)).to_have_text("Not right yet")
    checked = outcome(run_json("check", "S-M10a", "q5.a", "--dir", server.folder), "q5.a")
    expect(page.locator(".verdict")).to_contain_text(checked["advice"].replace("`", ""))
    assert file.read_text().replace("'(0, 1/10)'", "''") == before
    expect(page.locator("figcaption")).to_contain_text("η = 0.1")
    page.get_by_role("slider").fill("0.12")
    expect(page.locator("figcaption")).to_contain_text("η = 0.12")

    box.fill(SET.question("q5.a").key.expect)
    box.press("Enter")
    expect(title_of(page)).to_have_text("Correct")
    box.press_sequentially("0")
    assert not page.get_by_text("Correct").is_visible()
    box.press("Backspace")
    box.press("Enter")
    expect(page.locator("h1")).to_contain_text("Question 5.b")

    answer(server.folder, q5_b="<img src=x>")
    expect(box).to_have_value("<img src=x>")
    expect(title_of(page)).to_have_text("That could not be read")
    expect(page.locator("main img")).to_have_count(0)


def test_the_editor_helps_at_each_step_and_only_the_judge_says_proved(server, visit):
    page = visit(server, "S-M10a/q4")
    keys, target = page.keyboard, page.locator(".goal .target")
    expect(target).to_contain_text("IsConvex fun x")
    keys.type("intro x y t h0 h1\nhave small : t \\le t * t := by grind\n")
    expect(page.locator(".goal .facts")).to_contain_text("small : t ≤ t * t")
    expect(page.locator(".underline.error", has_text="grind")).to_be_visible()
    expect(page.locator(".cm-line .lean-keyword", has_text="have")).to_be_visible()

    keys.type("have := mul_nonne")
    expect(page.get_by_role("option").first).to_have_text("mul_nonneg")
    expect(page.locator(".cm-completionInfo")).to_contain_text("0 ≤")
    page.wait_for_timeout(100)  # CodeMirror takes no key in the first 75 ms of a list.
    keys.press("Tab")
    expect(page.locator(".cm-activeLine")).to_have_text("  have := mul_nonneg")
    page.get_by_role("button", name="η", exact=True).click()
    expect(page.locator(".cm-activeLine")).to_have_text("  have := mul_nonnegη")
    page.locator(".cm-line .lean-className").hover()
    expect(page.locator(".hover")).to_contain_text("IsConvex g")
    page.get_by_label("Search the lemmas").fill("+ ≤ +")
    expect(page.locator(".lemma", has_text=re.compile("^add_le_add[^_]"))).to_contain_text("≤")

    editor_of(page).press("Control+a")
    keys.insert_text(q4("axiom cheat : False", "  exact cheat.elim"))
    expect(page.locator(".goals")).to_contain_text("No goal is left")
    expect(page.locator(".verdict.fail")).to_contain_text("cheat")
    expect(page.get_by_text("Proved", exact=True)).to_have_count(0)
    keys.press("Control+a")
    keys.insert_text(q4())
    expect(title_of(page)).to_have_text("Proved")
    keys.type("x")
    assert title_of(page).inner_text() != "Proved"
    assert "done" not in page.locator(".chip[aria-current]").get_attribute("class")
    keys.press("Backspace")

    file = server.folder / "solve/S-M10a/q4.lean"
    page.get_by_text("Start again").click()
    expect(title_of(page)).to_have_text("Your turn")
    assert file.read_text() == SET.question("q4").lean["core"].starter
    expect(target).to_contain_text("IsConvex fun x")
    page.get_by_role("button", name="Undo").click()
    expect(title_of(page)).to_have_text("Proved")
    assert file.read_text() == q4()


def test_a_paper_proof_is_shared_by_tabs_and_outlives_a_killed_server(server, visit):
    page = visit(server, "S-M10a/q4")
    page.get_by_text("On paper").click()
    expect(page.locator(".rubric label")).to_have_count(len(SET.question("q4").rubric))
    other, file = visit(server, "S-M10a/q4"), server.folder / "solve/S-M10a/q4.md"
    proof = "Add the two chord inequalities at $t^2$, and <script>regroup</script> the right side."
    editor_of(page).press("Control+a")
    page.keyboard.insert_text(proof)
    expect(other.locator(".preview")).to_contain_text("<script>regroup</script>")
    expect(other.locator(".preview msup")).to_be_visible()
    other.close()
    page.get_by_text("Grade my proof").click()
    expect(page.locator(".verdict")).to_contain_text("You said no to")
    for box in page.get_by_role("checkbox").all():
        box.check()
    page.get_by_text("Grade my proof").click()
    expect(title_of(page)).to_have_text("Done, by your own grading")
    checked = run_json("check", "S-M10a", "q4", "--dir", server.folder)
    assert outcome(checked, "q4")["status"] == "self"

    expect(page.locator(".filebar .state")).to_have_text("Saved")
    server.process.kill()
    expect(page.get_by_role("alert")).to_contain_text("The connection is lost")
    assert file.read_text() == proof
    editor_of(page).press("Control+End")
    page.keyboard.type(" Mine.")
    expect(page.locator(".filebar .state")).to_have_text("Not saved")
    file.write_text("Theirs.")
    with Server(server.folder) as again:
        assert again.address == server.address
        expect(page.locator("#banners")).to_contain_text("was changed elsewhere")
        expect(page.get_by_role("alert")).to_have_count(0)
        assert file.read_text() == f"{proof} Mine."
        page.get_by_text("Use that version").click()
        expect(editor_of(page)).to_have_text("Theirs.")
        wait_until(lambda: file.read_text() == "Theirs.")
        kept = {copy.read_text() for copy in server.folder.glob("solve/.replaced/*/S-M10a/q4.md")}
        assert kept == {"Theirs.", f"{proof} Mine."}


def test_typed_answers_work_while_lean_is_set_up(work, home, machine, tmp_path, visit, monkeypatch):
    """The test holds the installer's lock, and the comma in its home then stops any download."""
    monkeypatch.setenv("PROOFCHECK_HOME", str(shutil.copytree(home, tmp_path / "a,b", True)))
    (work / "solve/S-M10a/q4.lean").write_text(q4())
    elan, path = tmp_path / "elan/toolchains", tmp_path / "bin"
    elan.mkdir(parents=True)
    path.mkdir()
    for name in filter(shutil.which, ("bwrap", "true", "chmod", "rm")):
        (path / name).symlink_to(shutil.which(name))
    with Server(work, "--no-sandbox", ELAN_HOME=elan.parent, PATH=path) as server:
        with store.locked(lean.conda_prefix()):
            page = visit(server)
            expect(page.locator(".banner.setup")).to_contain_text("Installing Lean")
            page.get_by_role("button", name=SET.questions[0].key.expect).click()
            expect(title_of(page)).to_have_text("Correct")
            go_to(page, "q4")
            expect(title_of(page)).to_contain_text("Waiting for Lean")
        expect(page.get_by_role("alert")).to_contain_text("Lean could not be set up")
        (elan / "lean").symlink_to(machine["toolchain"].prefix)
        page.get_by_text("Try again").click()
        expect(title_of(page)).to_have_text("Proved")
        expect(page.locator(".banner")).to_have_count(0)


def test_a_course_with_one_file_fits_800_pixels_in_the_dark(home, tmp_path, visit):
    with Server(tmp_path / "new", "queues", "--course", HOMEWORK) as server:
        page = visit(server)
        page.set_viewport_size({"width": 800, "height": 700})
        page.emulate_media(color_scheme="dark")
        expect(page.locator(".goal .target")).to_be_visible()
        expect(page.locator("html")).to_have_css("color-scheme", "dark")
        for part in (".brief h1", ".goal", ".verdict", ".cm-activeLine"):
            expect(page.locator(part).first).to_be_in_viewport(ratio=0.9)
        assert page.locator("main").evaluate("main => main.scrollWidth") <= 800
        page.get_by_label("Light or dark").click()
        expect(page.locator("html")).to_have_css("color-scheme", "light")


def test_files_that_cannot_be_read_are_named_and_left_whole(server, visit):
    proof, answers = server.folder / "solve/S-M10a/q4.lean", server.folder / "solve/S-M10a.toml"
    proof.write_bytes(b"-- caf\xe9\n")
    page = visit(server, "S-M10a/q4")
    expect(page.locator(".verdict")).to_contain_text("is not UTF-8")
    page.keyboard.type("x")
    expect(editor_of(page)).to_have_text("")

    sound = answers.read_text()
    answers.write_text(broken := f"{sound}\nnot TOML\n")
    go_to(page, "q3")
    page.keyboard.type("[0, oo)\n")
    expect(page.locator(".verdict")).to_contain_text(re.compile("Not saved.*not valid TOML"))
    assert (proof.read_bytes(), answers.read_text()) == (b"-- caf\xe9\n", broken)
    answers.write_text(sound)
    page.keyboard.press("Enter")
    expect(title_of(page)).to_have_text("Correct")


def test_the_mathlib_track_hides_banned_lemmas(work, with_mathlib, visit):
    with Server(work) as server:
        page = visit(server, "S-M10a/q4")
        page.get_by_text("Use Mathlib").click()
        expect(page.locator(".goal .target")).to_contain_text("ConvexOn ℝ")
        expect(page.locator(".lesson")).to_contain_text("ConvexOn")
        page.get_by_label("Search the lemmas").fill("ConvexOn.add")
        expect(page.locator(".lemma b", has_text="ConvexOn").first).to_be_visible()
        expect(page.locator(".found")).to_have_attribute("aria-busy", "false")
        offered = page.locator(".lemma b").all_inner_texts()
        assert not {"ConvexOn.add", "ConvexOn.add_const"} & set(offered)
        editor_of(page).press("Control+a")
        page.keyboard.insert_text(SET.question("q4").lean["mathlib"].reference)
        expect(page.locator(".verdict.done")).to_contain_text("mathlib track")


def test_the_installed_wheel_serves_the_whole_workbench(work, tmp_path, visit):
    site = tmp_path / "site"
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, ROOT], check=True)
    install = ["install", "--no-deps", "--no-compile", "--target", site, *tmp_path.glob("*.whl")]
    subprocess.run([*pip, *install], check=True)
    (site / "proofcheck/workbench/static/icon.svg").write_text("<svg>installed</svg>")
    with Server(work, command=[site / "bin/proofcheck"], PYTHONPATH=site) as server:
        page = visit(server, "S-M10a/q4")
        assert "installed" in page.request.get(f"{server.origin}/{server.token}/icon.svg").text()
        expect(page.locator(".goal .target")).to_contain_text("IsConvex")
        page.keyboard.insert_text(Q4_PROOF.strip())
        expect(title_of(page)).to_have_text("Proved")
        page.get_by_label("Search the lemmas").focus()
        expect(page.locator(".lemma").first).to_be_visible()
