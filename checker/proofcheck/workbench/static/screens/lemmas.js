// The search of the lemmas that a question allows.

import { Offline, call, latestOnly } from "../connection.js";
import { button, element, fill, words } from "../dom.js";
import { code } from "../editor/highlighting.js";

export function lemmaSearch(at, draft, insert) {
  const results = element(".found");
  const say = (text) => fill(results, element("p.faint", {}, words(text)));
  const entry = ({ name, statement, comment }) =>
    button(
      ".lemma",
      [element("b", {}, name), code("span", statement), element("small", {}, words(comment))],
      () => insert(name),
      { title: "Insert at the cursor" },
    );

  const search = latestOnly(async (query) => {
    if (!results.firstChild) say("Looking through the library…");
    results.ariaBusy = "true";
    try {
      const found = await call("lemmas", { at, file: draft.file, text: draft.text, query });
      if (found.length) fill(results, found.map(entry));
      else say(query ? "No allowed lemma has all of that in its name." : "Type part of a name.");
    } catch (error) {
      say(error instanceof Offline ? "There is no connection." : error.message);
    }
    results.ariaBusy = "false";
  });

  const input = element("input", {
    type: "search",
    placeholder: "Find a lemma: mul nonneg",
    accesskey: "l",
    spellcheck: "false",
    "aria-label": "Search the lemmas",
    onfocus: () => search(input.value),
    oninput: () => search(input.value),
  });
  return element("section.lemmas", {}, element("h2", {}, "Lemmas you may use"), input, results);
}
