// The judge's word. Nothing else in the page says that work is right.

import { element, redrawing, words } from "../dom.js";
import { isSettled, linkTo, nextIn, setNamed, store } from "../store.js";

const TITLES = {
  unreadable: "That could not be read",
  undecided: "That could not be decided",
  inexact: "Not exact",
  wrong: "Not right yet",
  sealed: "Saved, and not marked yet",
  sorry: "Not finished yet",
};

function looksOf(kind, outcome) {
  if (outcome.status === "pass") return ["done", "✓", kind === "typed" ? "Correct" : "Proved"];
  if (outcome.status === "self") return ["done", "✓", "Done, by your own grading"];
  if (outcome.isWaiting) return ["held", "…", "Waiting for an earlier question"];
  if (outcome.status === "self-skipped") return ["held", "…", TITLES[outcome.reason] ?? "Written"];
  if (outcome.status === "missing") return ["open", "○", "Your turn"];
  const title = TITLES[outcome.reason] ?? (kind === "lean" ? "Not there yet" : "Not done yet");
  return [outcome.reason === "sorry" ? "held" : "fail", "!", title];
}

function card([tone, sign, title], lines, action) {
  return element(
    `.verdict.${tone}`,
    {},
    element("i", { "aria-hidden": "true" }, sign),
    element(".said", {}, element("h2", {}, title), lines),
    action,
  );
}

const line = (tag, text) => text && element(tag, {}, words(text));

function unjudged(kind, draft) {
  if (draft.fault) return card(["fail", "!", "Not saved"], line("p.message", draft.fault));
  if (store.link !== "open") return card(["open", "○", "Not checked: there is no connection"]);
  const isWaiting = kind === "lean" && !store.setup.done;
  return card(["busy", "", isWaiting ? "Waiting for Lean to be set up…" : "Checking…"]);
}

/** `details` gives the lines under the title. `update` returns the outcome, if it is current. */
export function verdictOf(at, kind, draft, details) {
  const place = element(".verdicts", { role: "status" });
  const draw = redrawing(place, (outcome, judged, next) => {
    if (!outcome && judged?.fault) {
      return card(["fail", "!", "This could not be checked"], line("p.message", judged.fault));
    }
    if (!outcome) return unjudged(kind, draft);
    const onward = { href: next ? linkTo(at[0], next) : linkTo(at[0]), "data-key": "next" };
    return card(
      looksOf(kind, outcome),
      [details(outcome), judged.warnings].flat().map((text) => line("p.message", text)),
      isSettled(outcome) && element("a.button.primary", onward, next ? "Next →" : "Finish →"),
    );
  });
  return {
    element: place,
    goOn: () => place.querySelector("a.primary")?.click(),
    update() {
      // With no connection, the file may have changed unseen.
      const judged = store.link === "open" && !draft.fault ? draft.judged(at) : null;
      const outcome = judged?.outcomes[at[1]];
      const next = nextIn(setNamed(at[0]), at[1]);
      draw(outcome, judged, next, draft.fault, store.link, store.setup.done);
      return outcome;
    },
  };
}
