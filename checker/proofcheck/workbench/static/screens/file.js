// What a proof in Lean and a proof on paper share: the bar with the file and its menu.

import { call } from "../connection.js";
import { button, element, redrawing } from "../dom.js";
import { draftOf } from "../drafts.js";
import { pieceOf, store } from "../store.js";

const TRACKS = { core: "Lean alone", mathlib: "Mathlib" };

export function fileBar(at, about, draft, isLean) {
  async function restart() {
    const starter = await call("starter", { at, text: isLean ? draft.text : null });
    const whole = pieceOf(at).qids.length > 1 ? "The whole file" : "This proof";
    draft.replace(starter, `${whole} is back at its start.`);
  }

  async function proveWith(track) {
    await draft.flush();
    const kept = await call("prove_with", { at, track });
    if (kept) draftOf(at).offer(kept, `This is the starter for ${TRACKS[track]}.`, "Undo");
  }

  const state = element("span.state", { role: "status" });
  const actions = element("span.actions");
  const drawActions = redrawing(actions, (track) => [
    button(".quiet", "Start again", restart, { "data-key": "restart" }),
    about.tracks
      .filter((other) => (isLean ? track && other !== track : other === about.tracks.at(-1)))
      .map((other) =>
        button(".quiet", `Use ${isLean ? TRACKS[other] : "Lean"}`, () => proveWith(other)),
      ),
    isLean && button(".quiet", "On paper", () => proveWith(null), { "data-key": "paper" }),
  ]);
  let track = "";
  return {
    element: element(
      ".filebar",
      {},
      element("code", {}, draft.file.split("/").at(-1)),
      state,
      actions,
    ),
    update(outcome) {
      const isStuck = store.link !== "open" || draft.fault;
      const text = draft.isSaved ? "Saved" : isStuck ? "Not saved" : "Saving…";
      if (state.textContent !== text) state.textContent = text;
      state.classList.toggle("stuck", text === "Not saved");
      drawActions((track = outcome?.track || track));
    },
  };
}
