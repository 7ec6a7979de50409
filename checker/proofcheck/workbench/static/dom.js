// Making elements. A string is always text: markup gets in only through `rendered`.

/** `tag` may end in classes, as in "p.faint". Children that are false or empty are left out. */
export function element(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = document.createElement(name || "div");
  made.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) made.addEventListener(key.slice(2), value);
    else if (value || value === 0) made.setAttribute(key, value === true ? "" : value);
  }
  return fill(made, children);
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return parent;
}

export function button(kind, label, onclick, attributes = {}) {
  return element(`button${kind}`, { type: "button", onclick, ...attributes }, label);
}

/** Markup that the server made, and in which it escaped all that an author or a student wrote. */
export function rendered(tag, { html }) {
  const made = element(tag);
  made.innerHTML = html;
  for (const link of made.querySelectorAll("a")) link.target = "_blank";
  return made;
}

/** A message, in which `these` are code. */
export function words(text) {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? element("code", {}, part) : part));
}

/** Redraws `parent` only when what it shows has changed, so that it keeps the focus and is not
 * read aloud again. */
export function redrawing(parent, draw) {
  let last;
  return (...state) => {
    const key = JSON.stringify(state);
    if (key === last) return;
    last = key;
    const focused = parent.contains(document.activeElement) && document.activeElement.dataset.key;
    fill(parent, draw(...state));
    if (focused) parent.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus();
  };
}

export function counted(number, noun) {
  return `${+number.toFixed(2)} ${noun}${number === 1 ? "" : "s"}`;
}
