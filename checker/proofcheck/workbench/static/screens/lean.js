// A proof in Lean: the editor, with the goal at its cursor and Lean's messages.

import { EditorView } from "../codemirror/index.js";
import { Offline, call, latestOnly, on } from "../connection.js";
import { button, element, redrawing, words } from "../dom.js";
import { assistance } from "../editor/assistance.js";
import { editorOf, insert } from "../editor/editor.js";
import { code, leanLanguage } from "../editor/highlighting.js";
import { marks, showMessages, showNotes } from "../editor/marks.js";
import { offsetOf, positionOf } from "../editor/positions.js";
import { abbreviations, symbolRow } from "../editor/symbols.js";
import { pieceOf, store } from "../store.js";
import { fileBar } from "./file.js";
import { lemmaSearch } from "./lemmas.js";
import { verdictOf } from "./verdict.js";

function details({ status, headline, message, advice, notes, proved, theorems }) {
  if (status === "pass") return `It is ${headline}.`;
  if (status === "missing" && !notes.length) return message.replace(/^Not started: r/, "R");
  const noted = notes.flatMap((note) => [note.text, note.advice]);
  const trouble = notes.find((note) => note.kind !== "output");
  return [
    noted.includes(message) ? trouble && `Look at line ${trouble.line}.` : message,
    !noted.includes(advice) && advice,
    proved.length > 0 && proved.length < theorems.length && `Done so far: ${proved.join(", ")}.`,
  ];
}

function goalCard(goal) {
  const [facts, target] = `\n${goal}`.split(/\n⊢ /);
  const [, name, hypotheses] = facts.match(/^(?:\ncase (.*))?\n?(.*)$/s);
  return element(
    ".goal",
    {},
    name && element("span.case", {}, `case ${name}`),
    hypotheses && code("pre.facts", hypotheses),
    target && code("pre.target", `⊢ ${target}`),
  );
}

function drawGoals(goals, fault, isBusy) {
  const title = element("h2", {}, goals?.length > 1 ? `${goals.length} goals` : "Goal");
  if (fault) return [title, element("p.message", {}, words(fault))];
  if (goals?.length) return [title, goals.map(goalCard)];
  const idle = goals ? "No goal is left at the cursor." : "Put the cursor in a proof to see its goal.";
  return [title, element("p.faint", {}, !goals && isBusy ? "Lean is reading the file…" : idle)];
}

/** The first gap of the question, or else where the judge last pointed. */
function placeToStart(at, doc) {
  const outcome = pieceOf(at).judged?.outcomes[at[1]];
  const text = doc.toString();
  const unproved = outcome?.theorems.find((name) => !outcome.proved.includes(name));
  const name = (unproved ?? outcome?.theorems[0])?.split(".").at(-1);
  const named = Math.max(0, text.indexOf(`theorem ${name} `));
  const gap = text.slice(named).search(/(?<=\s)sorry$/m);
  if (gap >= 0 && outcome?.status !== "pass") return { anchor: named + gap + 5, head: named + gap };
  const line = outcome?.line && doc.line(Math.min(outcome.line, doc.lines));
  return { anchor: line ? line.to : named || text.trimEnd().length };
}

export function leanWork(at, about, draft) {
  const ask = (query, more) =>
    call("lean", { at, file: draft.file, text: draft.text, ask: query, ...more });
  const goalPane = element("section.goals", { "aria-label": "Goal" });
  const messagePane = element("section.messages", { "aria-label": "Messages" });
  const showGoals = redrawing(goalPane, drawGoals);
  let lean = { text: null, isBusy: true, fault: "", messages: [] };
  let [goals, wasReady, isClosed] = [null, null, false];

  const askGoals = latestOnly(async () => {
    if (isClosed) return;
    const { doc, selection } = view.state;
    const word = view.state.wordAt(selection.main.head);
    // Just after a `sorry`, Lean would say that nothing is left.
    const isGap = word && doc.sliceString(word.from, word.to) === "sorry";
    const position = positionOf(doc, isGap ? word.from : selection.main.head);
    goalPane.ariaBusy = "true";
    try {
      goals = await ask("goals", { position });
      goalPane.ariaBusy = "false";
    } catch (error) {
      if (!(error instanceof Offline)) lean = { ...lean, fault: error.message };
    }
    showGoals(goals, lean.fault, lean.isBusy);
  });

  const verdict = verdictOf(at, "lean", draft, details);
  const editor = editorOf(at, draft, "Lean proof", verdict.goOn, [
    leanLanguage,
    abbreviations,
    assistance(ask),
    marks,
    EditorView.updateListener.of((change) => {
      if (change.selectionSet || change.docChanged) queueMicrotask(askGoals);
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
        "aside.side",
        {},
        goalPane,
        messagePane,
        lemmaSearch(at, draft, (name) => insert(view, name)),
      ),
    ],
    focus: () => goTo(placeToStart(at, view.state.doc)),
    close() {
      isClosed = true;
      stopListening();
      view.destroy();
    },
    update() {
      editor.update();
      const outcome = verdict.update();
      bar.update(outcome);
      showNotes(view, outcome?.notes);
      if (lean.text !== draft.text) messagePane.ariaBusy = "true";
      const isReady = store.link === "open" && store.setup.done;
      if (isReady && !wasReady) ask("").catch(askGoals);
      wasReady = isReady;
      showGoals(goals, lean.fault, lean.isBusy);
    },
  };
}
