// Types on hover, and completion, from Lean's language server.

import {
  EditorState,
  EditorView,
  Prec,
  activateHover,
  hoverTooltip,
  insertNewlineKeepIndent,
  keymap,
  runScopeHandlers,
  syntaxTree,
} from "../codemirror/index.js";
import { element } from "../dom.js";
import { NAME, TACTICS, code, prose } from "./highlighting.js";
import { messagesAt } from "./marks.js";
import { offsetOf, positionOf } from "./positions.js";

const ENDS_IN_NAME = new RegExp(`(${NAME.source}|\\.)+$`, "u");

function hovering(ask) {
  return hoverTooltip(async (view, offset) => {
    const { doc } = view.state;
    const found = await ask("hover", { position: positionOf(doc, offset) }).catch(() => null);
    const messages = messagesAt(view.state, offset).map((text) => element("pre.fault", {}, text));
    if (!found && !messages.length) return null;
    const [pos, end] = found
      ? [found.range.start, found.range.end].map((position) => offsetOf(doc, position))
      : [offset, offset];
    const dom = element(".hover", {}, messages, found && prose(".prose", found));
    return { pos, end, above: true, create: () => ({ dom }) };
  });
}

function completing(ask) {
  async function complete(context) {
    const { state, pos, explicit } = context;
    const before = state.doc.sliceString(state.doc.lineAt(pos).from, pos);
    const name = before.match(ENDS_IN_NAME)?.[0] ?? "";
    const typed = name.split(".").at(-1);
    const isProse = /comment|string/.test(syntaxTree(state).resolveInner(pos, -1).name);
    const isWanted = name.length >= 3 || /[^\s\d.]\.$/.test(before);
    const isOver = TACTICS.has(name) || /\\\S*$/.test(before);
    if (!explicit && (isProse || isOver || !isWanted)) return null;
    const position = positionOf(state.doc, pos);
    const items = await ask("completions", { position, typed }).catch(() => null);
    const tactics = name === typed ? [...TACTICS].filter((one) => one.startsWith(typed)) : [];
    const names = (items ?? []).filter(({ label }) => !tactics.includes(label));
    const typeOf = (item) => async () => {
      const type = await ask("type_of_completion", { item }).catch(() => "");
      return type ? code("pre", type) : null;
    };
    const options = [
      ...tactics.map((label) => ({ label, detail: "tactic" })),
      ...names.map((item) => ({ label: item.label, info: typeOf(item) })),
    ];
    return { from: pos - typed.length, options, filter: false };
  }
  return EditorState.languageData.of(() => [{ autocomplete: complete }]);
}

/** Most words of a proof are new names, so Enter takes an offer only after the arrows chose it. */
function keys() {
  let isChosen = false;
  const isOffering = (view) => view.contentDOM.hasAttribute("aria-activedescendant");
  const choose = (view) => ((isChosen = isOffering(view)), false);

  function accept(view) {
    isChosen = isOffering(view);
    const enter = new KeyboardEvent("keydown", { key: "Enter" });
    return isChosen && runScopeHandlers(view, enter, "editor");
  }

  function breakLine(view) {
    if (isChosen && isOffering(view)) return false;
    const { doc, selection } = view.state;
    const before = doc.sliceString(doc.lineAt(selection.main.from).from, selection.main.from);
    insertNewlineKeepIndent(view);
    if (/(\bby|=>|:=)\s*$|^\s*·/.test(before)) view.dispatch(view.state.replaceSelection("  "));
    return true;
  }

  const showType = (view) => (activateHover(view, view.state.selection.main.head, 1), true);
  return [
    EditorView.updateListener.of((change) => (isChosen &&= !change.docChanged)),
    Prec.highest(
      keymap.of([
        { key: "ArrowDown", run: choose },
        { key: "ArrowUp", run: choose },
        { key: "Tab", run: accept },
        { key: "Enter", run: breakLine },
        { key: "Mod-i", run: showType },
      ]),
    ),
  ];
}

export const assistance = (ask) => [hovering(ask), completing(ask), keys()];
