// What is round every screen: the top bar, the row of questions, and the banners.

import { call } from "./connection.js";
import { button, counted, element, redrawing, words } from "./dom.js";
import { existingDraft } from "./drafts.js";
import { dismiss, isDone, linkTo, outcomeOf, progressOf, setNamed, store } from "./store.js";

const STANDINGS = {
  done: ["✓", "done"],
  fail: ["!", "not right yet"],
  held: ["·", "waiting"],
  open: ["", "to do"],
};

export function standingOf(at) {
  const draft = existingDraft(at);
  const outcome = draft ? draft.judged(at)?.outcomes[at[1]] : outcomeOf(at);
  if (isDone(outcome)) return "done";
  if (outcome?.isWaiting || outcome?.status === "self-skipped") return "held";
  return outcome?.status === "fail" ? "fail" : "open";
}

function switchTheme() {
  const isDark = document.documentElement.dataset.theme === "dark";
  localStorage.theme = document.documentElement.dataset.theme = isDark ? "light" : "dark";
}

function followSystemTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const system = dark.matches ? "dark" : "light";
    document.documentElement.dataset.theme = localStorage.theme ?? system;
  };
  dark.addEventListener("change", apply);
  apply();
}
followSystemTheme();

/** The row is one stop for Tab, and the arrows move within it. */
function moveInRow(event) {
  const side = { ArrowLeft: "previousElementSibling", ArrowRight: "nextElementSibling" }[event.key];
  if (side && !event.altKey) event.target[side]?.focus();
}

function row(setId, qid, standings) {
  const here = standings.findIndex(([id]) => id === qid);
  const chips = standings.map(([id, standing], at) =>
    element(
      `a.chip.${standing}`,
      {
        href: linkTo(setId, id),
        tabindex: at === Math.max(here, 0) ? 0 : -1,
        accesskey: { [here - 1]: "p", [here + 1]: "n" }[at],
        "aria-current": at === here && "page",
        "aria-label": `${id}, ${STANDINGS[standing][1]}`,
        "data-key": id,
      },
      id.replace(/^q(?=\d)/, "").replace(/\.(?=\D)/, ""),
      element("i", {}, STANDINGS[standing][0]),
    ),
  );
  requestAnimationFrame(() => chips[here]?.scrollIntoView({ block: "nearest", inline: "center" }));
  return element("nav", { "aria-label": "Questions", onkeydown: moveInRow }, chips);
}

const drawTop = redrawing(document.getElementById("top"), (set, qid, progress, standings) => [
  element(
    ".bar",
    {},
    element(
      "a.brand",
      { href: linkTo("sets"), title: "All sets", "data-key": "home" },
      element("img", { src: new URL("icon.svg", import.meta.url), alt: "" }),
      set ? "All sets" : "proofcheck",
    ),
    element("span.title", {}, set && (set.title || set.id)),
    set && [
      element("progress", { value: progress.done, max: progress.count, "aria-label": "Progress" }),
      element(
        "span.score",
        { title: `${+progress.earned.toFixed(2)} of ${counted(progress.points, "point")}` },
        `${progress.done} of ${progress.count} done`,
      ),
    ],
    button(".icon", "◐", switchTheme, { "aria-label": "Light or dark", "data-key": "theme" }),
  ),
  set && row(set.id, qid, standings),
]);

function banner(kind, ...children) {
  return element(`.banner.${kind}`, { role: kind === "bad" ? "alert" : "status" }, children);
}

const sentence = (text) => element("p", {}, words(text));

const drawBanners = redrawing(document.getElementById("banners"), (link, setup, warnings) => [
  link === "lost" &&
    banner(
      "bad",
      sentence(
        "The connection is lost. Keep this tab open: what you write is saved when it is back. " +
          "If you ended `proofcheck serve`, run it again.",
      ),
    ),
  setup.steps.map(({ title, done, total }) =>
    banner(
      "setup",
      sentence(`${title}. ${setup.done ? "" : "Typed answers work meanwhile."}`),
      element("progress", { "aria-label": title, ...(total && { value: done, max: total }) }),
    ),
  ),
  setup.fault &&
    banner(
      "bad",
      sentence(`Lean could not be set up: ${setup.fault}`),
      button("", "Try again", () => call("set_lean_up")),
    ),
  warnings.map((warning) => banner("warning", sentence(warning))),
  store.notices.map((notice) =>
    banner(
      notice.action ? "warning" : "bad",
      sentence(notice.text),
      notice.action && button("", notice.action, () => (dismiss(notice), notice.act())),
      button(".icon", "×", () => dismiss(notice), { "aria-label": "Dismiss" }),
    ),
  ),
]);

export function drawFrame(setId, qid) {
  const set = setNamed(setId)?.started ? setNamed(setId) : null;
  const standings = set?.questions.map(({ id }) => [id, standingOf([setId, id])]);
  drawTop(set && { id: set.id, title: set.title }, qid, set && progressOf(set), standings);
  drawBanners(store.link, store.setup, store.work.get(setId)?.warnings ?? [], store.notices);
  document.title = [qid, set?.id, "proofcheck"].filter(Boolean).join(" · ");
}
