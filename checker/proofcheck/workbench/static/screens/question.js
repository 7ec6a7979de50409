// One question: its statement, its hints and its solution, beside the place to work.

import { Offline, call } from "../connection.js";
import { button, counted, element, fill, words } from "../dom.js";
import { draftOf } from "../drafts.js";
import { prose } from "../editor/highlighting.js";
import { isDone, pieceOf, store } from "../store.js";
import { leanWork } from "./lean.js";
import { paperWork } from "./paper.js";
import { typedWork } from "./typed.js";

function hintsOf(at, initial) {
  const list = element("ol.hints", { "aria-live": "polite" });
  const more = button(".quiet", "", async () => show(await call("hint", { at }), true), {
    accesskey: "h",
  });
  function show({ given, total }, isNew) {
    for (const hint of given.slice(list.children.length)) list.append(prose("li.prose", hint));
    more.textContent = `${given.length ? "Another hint" : "Get a hint"} (${total - given.length} left)`;
    more.hidden = given.length >= total;
    if (isNew) list.lastChild?.scrollIntoView({ block: "nearest" });
  }
  show(initial);
  return { list, more };
}

function solutionOf(at) {
  const place = element(".solution", { "aria-live": "polite" });
  const offer = button(".quiet", "See the worked solution", async () => {
    const solution = await call("solution", { at }).then(
      (found) => prose(".prose", found),
      (error) => element("p.faint", {}, words(error.message)),
    );
    fill(place, element("h2", {}, "Worked solution"), solution).scrollIntoView({
      block: "nearest",
    });
    offer.hidden = true;
  });
  return { place, offer };
}

function build(at, about, root) {
  const { kind } = pieceOf(at);
  const draft = draftOf(at);
  const work = { typed: typedWork, lean: leanWork, paper: paperWork }[kind](at, about, draft);
  const [hints, solution] = [hintsOf(at, about.hints), solutionOf(at)];
  const statement = [
    element(
      "h1",
      {},
      at[1].replace(/^q(?=\d)/, "Question "),
      element("span.points", {}, counted(about.points, "point")),
    ),
    prose(".prose.context", about.context),
    prose(".prose", about.text),
  ];
  const help = [hints.list, solution.place, element(".offers", {}, hints.more, solution.offer)];
  if (kind === "typed") {
    root.className = about.hasPlot ? "page plotted" : "page";
    fill(
      root,
      element("", {}, element("section.sheet", {}, statement, work.element), help),
      work.plot,
    );
  } else {
    root.className = "workspace";
    fill(root, element("section.brief", {}, statement, work.lesson, help), work.element);
  }
  work.focus();
  return {
    close: work.close,
    update() {
      work.update();
      const isEarned = isDone(draft.judged(at)?.outcomes[at[1]]);
      solution.offer.hidden = !isEarned || solution.place.hasChildNodes();
    },
  };
}

export function question(at) {
  const root = element("");
  let [built, isAsked, isClosed] = [null, false, false];
  async function load() {
    isAsked = true;
    try {
      const about = await call("question", { at });
      if (!isClosed) (built = build(at, about, root)).update();
    } catch (error) {
      if (!(error instanceof Offline)) throw error;
      isAsked = false;
    }
  }
  return {
    element: root,
    update: () => (isAsked || store.link !== "open" ? built?.update() : load()),
    close() {
      isClosed = true;
      built?.close?.();
    },
  };
}
