// What is drawn on the proof: Lean's messages as underlines, and the tutor's words at their step.

import {
  Decoration,
  EditorView,
  StateEffect,
  StateField,
  WidgetType,
} from "../codemirror/index.js";
import { element, words } from "../dom.js";
import { offsetOf } from "./positions.js";

/** Decorations that move with the text until they are replaced. */
function layer() {
  const replace = StateEffect.define();
  const field = StateField.define({
    create: () => Decoration.none,
    update: (old, { effects, changes }) =>
      effects.find((effect) => effect.is(replace))?.value ?? old.map(changes),
    provide: (self) => EditorView.decorations.from(self),
  });
  const show = (view, ranges) =>
    view.dispatch({ effects: replace.of(Decoration.set(ranges, true)) });
  return { field, show };
}

const [underlines, advice] = [layer(), layer()];
export const marks = [underlines.field, advice.field];

export function showMessages(view, messages) {
  const { doc } = view.state;
  const ranges = messages.flatMap(({ range, severity, text }) => {
    let [from, to] = [offsetOf(doc, range.start), offsetOf(doc, range.end)];
    // Where something is missing, the last thing before it is underlined.
    if (!doc.sliceString(from, to).trim()) {
      to = doc.sliceString(0, from).trimEnd().length;
      from = Math.max(0, to - 1);
    }
    const mark = Decoration.mark({ class: `underline ${severity}`, text });
    return from < to ? [mark.range(from, to)] : [];
  });
  underlines.show(view, ranges);
}

export function messagesAt(state, offset) {
  const texts = [];
  state.field(underlines.field).between(offset, offset, (_from, _to, { spec }) => {
    texts.push(spec.text);
  });
  return texts;
}

class Advice extends WidgetType {
  constructor({ advice, counterexample }) {
    super();
    this.said = { advice, values: Object.entries(counterexample) };
  }

  eq(other) {
    return JSON.stringify(this.said) === JSON.stringify(other.said);
  }

  toDOM() {
    const { advice, values } = this.said;
    const chips = values.map(([name, value]) => element("code", {}, `${name} = ${value}`));
    const counterexample = chips.length > 0 && element("p.values", {}, "Counterexample", chips);
    return element(
      ".step",
      {},
      element(".advice", {}, counterexample, element("p", {}, words(advice))),
    );
  }
}

const shownNotes = new WeakMap();

/** With no notes, the verdict is not current. What was said then fades, and keeps its room. */
export function showNotes(view, notes) {
  view.scrollDOM.classList.toggle("outdated", !notes);
  if (!notes || shownNotes.get(view) === notes) return;
  shownNotes.set(view, notes);
  const { doc } = view.state;
  const ranges = notes
    .filter((note) => note.advice && note.line >= 1 && note.line <= doc.lines)
    .map((note) => {
      const widget = Decoration.widget({ widget: new Advice(note), block: true, side: 1 });
      return widget.range(doc.line(note.line).to);
    });
  const { head } = view.state.selection.main;
  const [cursor, frame] = [view.coordsAtPos(head), view.scrollDOM.getBoundingClientRect()];
  advice.show(view, ranges);
  if (ranges.length && cursor && cursor.top >= frame.top && cursor.top < frame.bottom) {
    view.dispatch({ effects: EditorView.scrollIntoView(head, { yMargin: frame.height / 3 }) });
  }
}
