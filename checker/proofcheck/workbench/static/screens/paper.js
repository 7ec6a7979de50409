// A proof on paper: Markdown with $LaTeX$, which the student grades against its rubric.

import { call, latestOnly } from "../connection.js";
import { element, fill, rendered } from "../dom.js";
import { editorOf } from "../editor/editor.js";
import { prose } from "../editor/highlighting.js";
import { store } from "../store.js";
import { fileBar } from "./file.js";
import { verdictOf } from "./verdict.js";

function details(outcome) {
  if (outcome.status === "missing") return "Write your proof. Put maths between dollar signs.";
  if (outcome.status === "self-skipped") return "Now grade it against the rubric.";
  return outcome.message;
}

function rubricOf(at, draft) {
  const lines = element("");
  const submit = element("button.primary", {}, "Grade my proof");
  const form = element(
    "form.rubric",
    {
      onsubmit(event) {
        event.preventDefault();
        const replies = [...form.querySelectorAll("input")].map((box) => box.checked);
        call("grade_myself", { at, text: draft.text, replies });
      },
    },
    element("h2", {}, "Rubric"),
    element("p.faint", {}, "Tick each thing that your proof does."),
    lines,
    submit,
  );
  const tick = (line) =>
    element("label", {}, element("input", { type: "checkbox" }), rendered("span", line));
  call("rubric", { at }).then((rubric) => fill(lines, rubric.map(tick)));
  return { form, submit };
}

export function paperWork(at, about, draft) {
  const verdict = verdictOf(at, "paper", draft, details);
  const editor = editorOf(at, draft, "Your proof", verdict.goOn);
  const bar = fileBar(at, about, draft, false);
  const rubric = rubricOf(at, draft);
  const preview = element(".preview");
  const typeset = latestOnly(async (text) => {
    fill(preview, prose(".prose", await call("prose", { text })));
  });
  let lastTypeset = null;
  return {
    element: [
      element("section.desk", {}, bar.element, editor.view.dom, verdict.element),
      element("aside.side", {}, element("h2", {}, "Preview"), preview, rubric.form),
    ],
    focus: () => editor.view.focus(),
    close: () => editor.view.destroy(),
    update() {
      editor.update();
      const outcome = verdict.update();
      bar.update(outcome);
      rubric.submit.disabled = !outcome || outcome.status === "missing";
      if (store.link === "open" && lastTypeset !== draft.text) typeset((lastTypeset = draft.text));
    },
  };
}
