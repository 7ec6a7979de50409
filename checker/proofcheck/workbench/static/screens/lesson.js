// The comment at the top of a question's own Lean file, typeset beside the editor and folded in it.

import { codeFolding, foldEffect } from "../codemirror/index.js";
import { call } from "../connection.js";
import { element, fill } from "../dom.js";
import { prose } from "../editor/highlighting.js";
import { pieceOf } from "../store.js";

export const folding = codeFolding({ placeholderText: "the lesson, shown with the question" });

export function lessonOf(at, view) {
  const place = element(".lesson");
  const found = view.state.doc.toString().match(/^(?:import .*\n|\n)*\/-!(.*?)-\//ds);
  if (found && pieceOf(at).qids.length === 1) {
    const [from, to] = found.indices[1];
    call("prose", { text: found[1] }).then((lesson) => {
      fill(place, prose(".prose", lesson));
      if (view.state.sliceDoc(from, to) !== found[1]) return;
      view.dispatch({ effects: foldEffect.of({ from, to }) });
    });
  }
  return place;
}
