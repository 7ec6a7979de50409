// A CodeMirror view of a draft. Each edit is saved.

import {
  Annotation,
  Compartment,
  EditorState,
  EditorView,
  Prec,
  basicSetup,
  indentWithTab,
  keymap,
} from "../codemirror/index.js";
import { pieceOf } from "../store.js";

// Between two keys of one word there is seldom more time than this.
const TYPING_MS = 150;
const fromDraft = Annotation.define();

/** One change that turns `before` into `after`, and leaves a cursor outside it where it is. */
function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let [from, tail] = [0, 0];
  while (from < shorter && before[from] === after[from]) from++;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

export function insert(view, text) {
  view.dispatch(view.state.replaceSelection(text), { scrollIntoView: true });
  view.focus();
}

export function editorOf(at, draft, label, goOn, extensions = []) {
  let [shown, isLocked] = [draft.text, false];
  const lock = new Compartment();

  function save({ docChanged, transactions, state }) {
    if (!docChanged || transactions.some((one) => one.annotation(fromDraft))) return;
    const isTyping = transactions.some(
      (one) => one.isUserEvent("input.type") || one.isUserEvent("delete"),
    );
    draft.edit((shown = state.doc.toString().toWellFormed()));
    draft.save(isTyping ? TYPING_MS : 0);
  }

  const keys = [
    { key: "Mod-s", run: () => (draft.flush(), true) },
    { key: "Mod-Enter", run: () => (goOn(), true) },
  ];
  const view = new EditorView({
    doc: shown,
    extensions: [
      EditorView.updateListener.of(save),
      extensions,
      Prec.high(keymap.of(keys)),
      basicSetup,
      keymap.of([indentWithTab]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        "aria-label": `${label}. Escape and then Tab leaves it.`,
        accesskey: "w",
      }),
      lock.of([]),
    ],
  });

  return {
    view,
    update() {
      // A file that cannot be read shows as empty, which typing must not make true.
      if (isLocked !== Boolean(pieceOf(at).fault)) {
        isLocked = !isLocked;
        view.dispatch({ effects: lock.reconfigure(EditorState.readOnly.of(isLocked)) });
      }
      if (shown === draft.text) return;
      const changes = difference(view.state.doc.toString(), (shown = draft.text));
      view.dispatch({ changes, annotations: fromDraft.of(true) });
    },
  };
}
