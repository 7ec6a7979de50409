// What the server last said, and what follows from it. Each change is told as "change".

import { call, emit, on } from "./connection.js";

export const store = {
  link: "opening",
  folder: "",
  opening: "",
  sets: [],
  // By set: a fault, warnings, and by question the piece of work that answers it.
  work: new Map(),
  setup: { done: false, steps: [], fault: "" },
  // Things to tell the student once, each with text and perhaps an action.
  notices: [],
};

export function changed() {
  emit("change");
}

export function notify(notice) {
  store.notices = [...store.notices.filter((old) => old.about !== notice.about), notice];
  changed();
}

export function dismiss(notice) {
  store.notices = store.notices.filter((other) => other !== notice);
  changed();
}

export const setNamed = (id) => store.sets.find((set) => set.id === id);
export const pieceOf = ([set, qid]) => store.work.get(set)?.pieces.get(qid);
export const isDone = (outcome) => ["pass", "self"].includes(outcome?.status);

/** The verdict on what is on disk, if it has come. */
export const outcomeOf = (at) => pieceOf(at)?.judged?.outcomes[at[1]];

/** Whether there is no more that the student can do at this question. */
export function isSettled(outcome) {
  return isDone(outcome) || outcome?.reason === "sealed" || Boolean(outcome?.isWaiting);
}

/** The first question that is left, going round from `after`. */
export function nextIn(set, after) {
  const ids = set.questions.map((question) => question.id);
  const from = ids.indexOf(after) + 1;
  return [...ids.slice(from), ...ids.slice(0, from)].find(
    (qid) => qid !== after && !isSettled(outcomeOf([set.id, qid])),
  );
}

export function progressOf(set) {
  const outcomes = set.questions.map((question) => outcomeOf([set.id, question.id]));
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  return {
    done: outcomes.filter(isDone).length,
    count: outcomes.length,
    earned: sum(outcomes.map((outcome) => outcome?.earned ?? 0)),
    points: sum(set.questions.map((question) => question.points)),
  };
}

export function linkTo(...parts) {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

function upon(event, update) {
  on(event, async (details) => {
    const pending = update(details);
    if (pending instanceof Promise) await pending;
    changed();
  });
}

upon("open", async () => Object.assign(store, await call("hello"), { link: "open" }));
upon("lost", () => (store.link = "lost"));
upon("sets", ({ sets }) => (store.sets = sets));
upon("setup", (setup) => (store.setup = setup));
upon("work", ({ set, pieces, fault, warnings }) => {
  const known = (!fault && store.work.get(set)?.pieces) || new Map();
  for (const piece of pieces) for (const qid of piece.qids) known.set(qid, piece);
  store.work.set(set, { pieces: known, fault, warnings });
});
