// Which screen the address stands for: #/sets, #/SET for its next question, or #/SET/QID.

import { Offline, call, connect, on } from "./connection.js";
import { fill } from "./dom.js";
import { draftOf } from "./drafts.js";
import { drawFrame } from "./frame.js";
import { finished, home, message, unstarted } from "./screens/overview.js";
import { question } from "./screens/question.js";
import {
  changed,
  isSettled,
  linkTo,
  nextIn,
  notify,
  outcomeOf,
  pieceOf,
  setNamed,
  store,
} from "./store.js";

const main = document.querySelector("main");
let shown = { key: null, screen: null };

/** Whether a verdict that is about to come may move the next question further on. */
function isAboutToBeJudged(piece) {
  const { done, steps, fault } = store.setup;
  const mustWait = piece?.kind === "lean" && !done && (steps.length > 0 || fault);
  return !piece?.judged && !mustWait;
}

/** A key that names the screen and a way to make it, or else an address to go to. */
function choose(setId, qid) {
  const say = (...texts) => [texts.join(), () => message(...texts)];
  if (!store.folder) return say("Opening…");
  if (!setId) return linkTo(store.opening);
  const set = setNamed(setId);
  if (!set) return ["home", home];
  const fault = set.fault || (set.started && store.work.get(setId)?.fault);
  if (fault) return say(`${setId} cannot be opened`, fault);
  if (!set.started) return [`start ${setId}`, () => unstarted(set)];
  const piece = pieceOf([setId, qid]);
  if (piece) {
    const key = [setId, qid, piece.kind, piece.file, draftOf([setId, qid]).swaps].join();
    return [key, () => question([setId, qid])];
  }
  const next = nextIn(set);
  if (!next) return [`end ${setId}`, () => finished(set)];
  if (isAboutToBeJudged(pieceOf([setId, next]))) return say("Checking your work…");
  // Until Lean is set up, a proof with no gap may well be done.
  const mayBeDone = (piece) =>
    piece?.kind === "lean" && !piece.judged && !/\ssorry$/m.test(piece.text);
  const isLeft = (at) => !isSettled(outcomeOf(at)) && !mayBeDone(pieceOf(at));
  return linkTo(setId, set.questions.find(({ id }) => isLeft([setId, id]))?.id ?? next);
}

const asked = new Set();

function setLeanUpFor(setId) {
  const pieces = [...(store.work.get(setId)?.pieces.values() ?? [])];
  if (store.link !== "open") asked.clear();
  else if (!asked.has(setId) && pieces.some((piece) => piece.kind === "lean")) {
    asked.add(setId);
    call("set_lean_up");
  }
}

function draw() {
  const [setId, qid] = location.hash.split("/").slice(1).map(decodeURIComponent);
  const choice = choose(setId, qid);
  if (typeof choice === "string") {
    history.replaceState(null, "", choice);
    return draw();
  }
  for (const id of setNamed(setId) ? [setId] : setId ? store.work.keys() : []) setLeanUpFor(id);
  const [key, make] = choice;
  if (key !== shown.key) {
    shown.screen?.close?.();
    shown = { key, screen: make() };
    fill(main, shown.screen.element).scrollTo(0, 0);
    shown.screen.update?.();
    main.querySelector("[data-first]")?.focus();
  }
  shown.screen.update?.();
  drawFrame(setId, qid);
}

// Drawing waits until all who listen have heard, and never runs inside the editor's own update.
let isDue = false;
on("change", () => {
  if (!isDue) queueMicrotask(() => ((isDue = false), draw()));
  isDue = true;
});
addEventListener("hashchange", changed);
// Browsers differ on which keys go with an access key. Alt alone works in all of them.
addEventListener("keydown", (event) => {
  const isPlain = event.altKey && !event.ctrlKey && !event.metaKey && /^[a-z]$/.test(event.key);
  const target = isPlain && document.querySelector(`[accesskey="${event.key}"]:not([hidden])`);
  if (!target) return;
  event.preventDefault();
  if (target.matches("input, .cm-content")) target.focus();
  else target.click();
});
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Offline) event.preventDefault();
  else notify({ about: "fault", text: event.reason.message });
});
changed();
connect();
