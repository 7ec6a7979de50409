// A typed answer: read while it is typed, and saved and judged when it is submitted.

import { call, latestOnly } from "../connection.js";
import { button, element, fill, rendered, words } from "../dom.js";
import { isSettled, store } from "../store.js";
import { verdictOf } from "./verdict.js";

const EXAMPLES = {
  number: "such as 3/4 or sqrt(2)",
  expr: "such as 2*a/(1 - b)^2",
  equation: "such as y = 2x + 1",
  interval: "such as (0, 1] or x > 2",
  set: "such as {1, 2}",
  vector: "such as [1, 2]",
  matrix: "such as [[1, 2], [3, 4]]",
  basis: "such as [[1, 0], [0, 1]]",
  bool: "true or false",
  choice: "the letter of your choice",
};
const SLIDER_STEPS = 200;

function plotOf(at) {
  const [picture, controls] = [element(""), element("label.slider")];
  const promise = element("p.faint", {}, "Check an answer, and see here what it does.");
  let drawn;

  function slider(text, { label, low, high, start }) {
    const shown = (value) => `${label} = ${+Number(value).toPrecision(3)}`;
    const output = element("output", {}, shown(start));
    const input = element("input", {
      type: "range",
      min: low,
      max: high,
      step: +((high - low) / SLIDER_STEPS).toPrecision(1),
      value: start,
      "aria-label": label,
      oninput() {
        output.textContent = shown(input.value);
        draw(text, input.valueAsNumber);
      },
    });
    return ["Try it", input, output];
  }

  const draw = latestOnly(async (text, slid) => {
    const plot = text === null ? null : await call("plot", { at, text, slid });
    if (text !== drawn) return;
    fill(picture, plot ? rendered("", plot) : promise);
    if (slid === null) fill(controls, plot?.slider && slider(text, plot.slider));
  });

  return {
    element: element("section.sheet.plot", {}, controls, picture),
    show(text) {
      if (text !== drawn) draw((drawn = text), null);
    },
  };
}

export function typedWork(at, about, draft) {
  const verdict = verdictOf(at, "typed", draft, (outcome) => [outcome.message, outcome.advice]);
  const plot = plotOf(at);
  const reading = element(".reading", { "aria-live": "polite" });
  const input = element("input", {
    id: "answer",
    accesskey: "w",
    placeholder: EXAMPLES[about.type],
    autocomplete: "off",
    spellcheck: "false",
    oninput: () => draft.edit(input.value),
  });
  let [outcome, lastRead] = [null, null];

  const read = latestOnly(async (text) => {
    const found = text && (await call("reading", { at, text }));
    if (!found) return fill(reading);
    if (found.fault) return fill(reading, element("span.message", {}, words(found.fault)));
    fill(reading, element("span", {}, "Read as"), rendered("span.formula", found));
  });

  function submit(text) {
    draft.edit(text.trim().toWellFormed());
    draft.save();
    input.focus();
  }

  const isUntouched = () => draft.isSaved && isSettled(outcome);
  const form = element(
    "form.answer",
    {
      onsubmit(event) {
        event.preventDefault();
        submit(input.value);
      },
      onkeydown(event) {
        if (event.key !== "Enter" || event.target !== input || event.repeat) return;
        if (isUntouched()) (event.preventDefault(), verdict.goOn());
      },
    },
    element("label", { for: "answer" }, "Your answer ", element("span.faint", {}, kindOf(about))),
    element(
      ".entry",
      {},
      input,
      about.type === "bool" && ["true", "false"].map((it) => button("", it, () => submit(it))),
      element("button.primary", {}, "Check"),
    ),
    reading,
  );
  const unsent = element("p.faint.unsent", {}, "Not saved yet. Enter saves and checks it.");

  return {
    element: [form, unsent, verdict.element],
    plot: about.hasPlot && plot.element,
    focus: () => input.focus(),
    update() {
      // An input holds no line break, but an answer in the file may.
      if (input.value !== draft.text) input.value = draft.text.replaceAll("\n", " ");
      const readable = store.link === "open" ? draft.text.trim() : "";
      if (lastRead !== readable) read((lastRead = readable));
      outcome = verdict.update();
      unsent.hidden = draft.isSaved || draft.isSaving || draft.due === draft.text;
      verdict.element.hidden = !unsent.hidden || outcome?.status === "missing";
      const hasValue = outcome && ["pass", "fail", "self-skipped"].includes(outcome.status);
      if (about.hasPlot) plot.show(hasValue ? draft.text : null);
    },
  };
}

function kindOf({ wanted }) {
  return `(${wanted.replace(/^bool/, "true or false").replace(/\bexpr\b/, "expression")})`;
}
