// The screens that are about whole sets.

import { call } from "../connection.js";
import { button, counted, element, redrawing, words } from "../dom.js";
import { standingOf } from "../frame.js";
import { linkTo, nextIn, progressOf, store } from "../store.js";

export function message(title, text = "") {
  const parts = [element("h1", {}, title), element("p.message", {}, words(text))];
  return { element: element(".page.centred", {}, parts) };
}

function contents(set) {
  const typed = set.questions.filter((question) => question.isTyped).length;
  const proofs = set.questions.length - typed;
  return [typed && counted(typed, "answer"), proofs && counted(proofs, "proof")]
    .filter(Boolean)
    .join(" · ");
}

async function start(set) {
  await call("start", { name: set.id });
  location.hash = linkTo(set.id);
}

function card({ set, progress, standings, next }, isFirst) {
  const shared = { "data-first": isFirst, "data-key": set.id };
  const heading = [element("span.name", {}, set.id), element("h3", {}, set.title || set.id)];
  if (set.fault) return element(".card", {}, heading, element("p.message", {}, words(set.fault)));
  const foot = (left, right) =>
    element("span.foot", {}, element("span", {}, left), element("b", {}, right));
  if (!set.started) {
    return button(".card", [heading, foot(contents(set), "Start →")], () => start(set), shared);
  }
  return element(
    "a.card",
    { href: linkTo(set.id), ...shared },
    heading,
    element(
      "span.pips",
      {},
      standings.map((standing) => element(`i.${standing}`)),
    ),
    foot(`${progress.done} of ${progress.count} done`, next ? "Continue →" : "Complete ✓"),
  );
}

export function home() {
  const lists = element("");
  const draw = redrawing(lists, (sets) => {
    const first = sets.find(({ set, next }) => set.started && next) ?? sets.find((s) => s.next);
    const shelf = (title, chosen) =>
      chosen.length > 0 && [
        element("h2", {}, title),
        element(
          ".cards",
          {},
          chosen.map((one) => card(one, one === first)),
        ),
      ];
    return [
      shelf(
        "Your sets",
        sets.filter(({ set }) => set.started),
      ),
      shelf(
        "More to do",
        sets.filter(({ set }) => !set.started),
      ),
    ];
  });
  return {
    element: element(
      ".page.wide",
      {},
      element("h1", {}, "What will you prove today?"),
      element(
        "p.faint",
        {},
        "Your work is saved in ",
        element("code", {}, `${store.folder}/solve`),
      ),
      lists,
    ),
    update: () =>
      draw(
        store.sets.map((set) => ({
          set,
          progress: progressOf(set),
          standings: set.questions.map(({ id }) => standingOf([set.id, id])),
          next: nextIn(set),
        })),
      ),
  };
}

export function unstarted(set) {
  const parts = [
    element("h1", {}, set.title || set.id),
    element("p.faint", {}, contents(set)),
    button(".primary", "Start this set", () => start(set), { "data-first": true }),
  ];
  return { element: element(".page.centred", {}, parts) };
}

export function finished(set) {
  const { done, count, earned, points } = progressOf(set);
  const score = `${+earned.toFixed(2)} of ${counted(points, "point")}`;
  const parts = [
    element(".medal", { "aria-hidden": "true" }, "✓"),
    element("h1", {}, done === count ? "Set complete" : "Ready to hand in"),
    element("p", {}, set.title || set.id),
    element("p.faint", {}, done === count ? score : "The rest is marked when you hand it in."),
    element(
      "a.button.primary",
      { href: linkTo("sets"), "data-first": true },
      "Choose the next set",
    ),
  ];
  return { element: element(".page.centred", {}, parts) };
}
