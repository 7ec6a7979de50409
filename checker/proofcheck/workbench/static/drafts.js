// The text in front of the student, on its way to the file. A draft outlives its screen and the
// connection, and is saved as soon as it can be.

import { Offline, call, on } from "./connection.js";
import { changed, notify, pieceOf, store } from "./store.js";

const drafts = new Map();

class Draft {
  constructor(at, piece) {
    this.at = at;
    this.file = piece.file;
    // `seen` is what the file held when `text` was last the same as it.
    this.text = this.seen = piece.text;
    this.due = this.sent = this.afterSaving = null;
    this.isSaving = this.keepsOld = false;
    this.fault = "";
    // Counts the times that the whole text was swapped, after which its screen is made anew.
    this.swaps = 0;
  }

  get isSaved() {
    return this.text === this.seen && this.due === null && !this.isSaving;
  }

  /** The judge's word on the question, but only if it is about this very text. */
  judged(at) {
    const piece = pieceOf(at);
    return piece?.file === this.file && piece.text === this.text ? piece.judged : null;
  }

  edit(text) {
    this.text = text;
    changed();
  }

  save(afterMs = 0) {
    this.due = this.text;
    clearTimeout(this.timer);
    this.timer = afterMs ? setTimeout(() => this.flush(), afterMs) : void this.flush();
  }

  /** Puts other text in its place, and has what was there kept. */
  replace(text, why) {
    const isUnderWay = this.isSaving || (this.due !== null && !this.fault);
    this.afterSaving = isUnderWay ? () => this.replace(text, why) : null;
    if (isUnderWay) return;
    this.keepsOld = why;
    this.edit(text);
    this.save();
  }

  async flush() {
    if (this.isSaving || this.due === null) return;
    const { at, file, due: text, keepsOld } = this;
    Object.assign(this, { isSaving: true, due: null, sent: text, keepsOld: false });
    changed();
    try {
      const kept = await call("save", { at, file, text, seen: keepsOld ? null : this.seen });
      Object.assign(this, { isSaving: false, seen: text, sent: null, fault: "" });
      const conflict = `${file} was changed elsewhere while you were writing.`;
      if (kept) this.offer(kept, keepsOld || conflict, keepsOld ? "Undo" : "Use that version");
      this.flush();
      this.afterSaving?.();
    } catch (error) {
      this.isSaving = false;
      this.due ??= text;
      this.keepsOld ||= keepsOld;
      this.fault = error instanceof Offline ? "" : error.message;
    }
    changed();
  }

  offer(kept, why, action) {
    if (action === "Undo") this.swaps++;
    notify({
      about: this.file,
      text: `${why} The other version is kept in ${kept.file}.`,
      action,
      act: () => this.replace(kept.text, "That version is back."),
    });
  }

  follow() {
    const piece = pieceOf(this.at);
    if (piece?.file !== this.file || this.isSaving) return;
    // A save can reach the disk although its reply is lost.
    if (piece.text === this.sent) this.seen = this.sent;
    if (this.isSaved) Object.assign(this, { text: piece.text, seen: piece.text, sent: null });
  }
}

const keyOf = (at, piece) => (piece.kind === "typed" ? at.join("/") : piece.file);

export function existingDraft(at) {
  const piece = pieceOf(at);
  return piece && drafts.get(keyOf(at, piece));
}

export function draftOf(at) {
  const piece = pieceOf(at);
  const draft = existingDraft(at) ?? new Draft(at, piece);
  drafts.set(keyOf(at, piece), Object.assign(draft, { at }));
  return draft;
}

let wasOpen = false;
on("change", () => {
  const isBack = store.link === "open" && !wasOpen;
  wasOpen = store.link === "open";
  for (const draft of drafts.values()) {
    draft.follow();
    if (isBack) queueMicrotask(() => draft.flush());
  }
});

addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some((draft) => !draft.isSaved)) event.preventDefault();
});
