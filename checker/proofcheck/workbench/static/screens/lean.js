// A proof in Lean: the editor, with the goal at its cursor and Lean's messages.

import { EditorView } from "../codemirror/index.js";
import { Offline, call, on } from "../connection.js";
import { button, element, redrawing } from "../dom.js";
import { assistance } from "../editor/assistance.js";
import { editorOf, insert } from "../editor/editor.js";
import { leanLanguage } from "../editor/highlighting.js";
import { marks, showMessages, showNotes } from "../editor/marks.js";
import { offsetOf } from "../editor/positions.js";
import { abbreviations, symbolRow } from "../editor/symbols.js";
import { outcomeOf, store } from "../store.js";
import { fileBar } from "./file.js";
import { drawGoals, goalsAtCursor } from "./goals.js";
import { lemmaSearch } from "./lemmas.js";
import { folding, lessonOf } from "./lesson.js";
import { verdictOf } from "./verdict.js";

// Lean starts again at each edit, so it is not told of every key.
const TYPING_MS = 80;

function details({ status, lean, track, message, advice, notes, proved, theorems }) {
  if (status === "pass") return `Checked by Lean ${lean}, on the ${track} track.`;
  if (status === "missing") return message.replace(/^Not started: r/, "R");
  const noted = notes.flatMap((note) => [note.text, note.advice]);
  const first = notes.find((note) => note.kind !== "output");
  const trouble = first?.kind === "goal" ? "there is still a `sorry`." : first?.text.split("\n")[0];
  return [
    noted.includes(message) ? first && `Line ${first.line}: ${trouble}` : message,
    !noted.includes(advice) && advice,
    proved.length > 0 && proved.length < theorems.length && `Done so far: ${proved.join(", ")}.`,
  ];
}

/** Where the judge last found a fault, or else the question's first gap. */
function placeToStart(at, theorems, doc) {
  const outcome = outcomeOf(at);
  if (outcome?.line && outcome.status === "fail" && outcome.reason !== "sorry") {
    return { anchor: doc.line(Math.min(outcome.line, doc.lines)).to };
  }
  const text = doc.toString();
  const name = theorems.find((one) => !outcome?.proved.includes(one)) ?? theorems[0];
  const declared = [...text.matchAll(/\b(?:theorem|lemma) +([^\s:({[]+)/g)];
  const start = declared.find(([, own]) => `.${name}`.endsWith(`.${own}`))?.index ?? 0;
  const gap = outcome?.status === "pass" ? -1 : text.slice(start).search(/(?<=\s)sorry$/m);
  if (gap >= 0) return { anchor: start + gap + "sorry".length, head: start + gap };
  return { anchor: start + (text.slice(start).match(/^.*?:=\s*(by\b)?/s)?.[0].length ?? 0) };
}

export function leanWork(at, about, draft) {
  const ask = (query, more) =>
    call("lean", { at, file: draft.file, text: draft.text, ask: query, ...more });
  const goalPane = element("section.goals", { "aria-label": "Goal" });
  const messagePane = element("section.messages", { "aria-label": "Messages" });
  const showGoals = redrawing(goalPane, drawGoals);
  let lean = { text: null, isBusy: true, fault: "", messages: [] };
  let [goals, wasReady, timer, asked] = [null, false, null, 0];

  async function askGoals() {
    const turn = ++asked;
    goalPane.ariaBusy = "true";
    try {
      const found = await goalsAtCursor(view.state, lean.messages, ask);
      if (turn !== asked) return;
      goals = found;
      goalPane.ariaBusy = "false";
    } catch (error) {
      if (!(error instanceof Offline)) lean = { ...lean, fault: error.message };
    }
    showGoals(goals, lean.fault, lean.isBusy, store.setup.done);
  }

  const verdict = verdictOf(at, "lean", draft, details);
  const editor = editorOf(at, draft, "Lean proof", verdict.goOn, [
    leanLanguage,
    folding,
    abbreviations,
    assistance(ask),
    marks,
    EditorView.updateListener.of((change) => {
      if (!change.selectionSet && !change.docChanged) return;
      clearTimeout(timer);
      timer = setTimeout(askGoals, change.docChanged ? TYPING_MS : 0);
    }),
  ]);
  const { view } = editor;
  const bar = fileBar(at, about, draft, true);

  function goTo(selection) {
    const effects = EditorView.scrollIntoView(selection.anchor, { y: "center" });
    view.dispatch({ selection, effects });
    view.focus();
  }

  const listMessages = redrawing(messagePane, (messages) =>
    messages.map(({ range, severity, text }) =>
      element(
        `.note.${severity}`,
        {},
        button(".quiet", `Line ${range.start.line + 1}`, () =>
          goTo({ anchor: offsetOf(view.state.doc, range.start) }),
        ),
        element("pre", {}, text),
      ),
    ),
  );

  const stopListening = on("lean", (state) => {
    if (state.file !== draft.file || state.text !== draft.text) return;
    lean = state;
    if (!state.isBusy || state.messages.length) {
      // The verdict says that already.
      const messages = state.messages.filter(({ text }) => !/^declaration uses .sorry/.test(text));
      showMessages(view, messages);
      listMessages(messages);
      messagePane.ariaBusy = "false";
    }
    if (!state.isBusy || goals === null) askGoals();
  });

  return {
    lesson: lessonOf(at, view),
    element: [
      element(
        "section.desk",
        {},
        bar.element,
        symbolRow((symbol) => insert(view, symbol)),
        view.dom,
        verdict.element,
      ),
      element(
        "aside.side.split",
        {},
        element(".state-of-proof", {}, goalPane, messagePane),
        lemmaSearch(at, draft, (name) => insert(view, name)),
      ),
    ],
    focus: () => goTo(placeToStart(at, about.theorems, view.state.doc)),
    close() {
      clearTimeout(timer);
      stopListening();
      view.destroy();
    },
    update() {
      editor.update();
      const outcome = verdict.update();
      bar.update(outcome);
      showNotes(view, outcome?.notes);
      messagePane.ariaBusy = String(lean.text !== draft.text || lean.isBusy);
      const isReady = store.link === "open" && store.setup.done;
      if (isReady && !wasReady) ask("").then(askGoals, askGoals);
      wasReady = isReady;
      showGoals(goals, lean.fault, lean.isBusy, store.setup.done);
    },
  };
}
