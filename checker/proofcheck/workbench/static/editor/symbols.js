// Typing η as \eta, with the names that Lean's other editors use.

import { EditorState, EditorView, Prec, keymap } from "../codemirror/index.js";
import { button, element } from "../dom.js";

// Each symbol, and then its names. The first is the one that is taught.
const TABLE = `
  → to r imp rightarrow, ← l gets leftarrow, ↔ iff lr, ↦ mapsto, ∀ all forall, ∃ ex exists,
  ∧ and wedge, ∨ or vee, ¬ not n neg, ≤ le leq, ≥ ge geq, ≠ ne neq, ⟨ < langle, ⟩ > rangle,
  ⟨⟩ <>, · . cdot, • smul bu, × x times, ∘ o circ comp, ∈ in mem, ∉ notin nin, ⊆ sub subseteq,
  ∩ cap i, ∪ cup un, ∅ empty, ∑ sum, ∏ prod, ∫ integral, ∂ partial, ∇ nabla, √ sqrt, ∞ infty,
  ⁻¹ inv -1, ‖ || norm, ∣ | dvd mid, ≡ == equiv, ≈ approx, ⊢ |- vdash goal, ▸ t, ↑ u, ⊤ top,
  ⊥ bot, 𝓝 nhds, ℕ N nat, ℤ Z int, ℚ Q rat, ℝ R real, ℂ C, ᶜ ^c, ᵀ ^T, ⁿ ^n, ² ^2, ³ ^3,
  ₀ 0 _0, ₁ 1 _1, ₂ 2 _2, ₃ 3 _3, ₄ 4 _4, ₅ 5 _5, ₆ 6 _6, ₇ 7 _7, ₈ 8 _8, ₉ 9 _9,
  ᵢ _i, ⱼ _j, ₖ _k, ₙ _n, ₜ _t,
  α alpha a, β beta b, γ gamma g, δ delta, ε eps e epsilon, ζ zeta, η eta, θ theta, ι iota,
  κ kappa, λ lambda fun, μ mu m, ν nu, ξ xi, π pi, ρ rho, σ sigma s, τ tau, φ phi, χ chi, ψ psi,
  ω omega, Γ Gamma, Δ Delta, Θ Theta, Λ Lambda, Π Pi, Σ Sigma, Φ Phi, Ω Omega`;
const ROWS = TABLE.split(",").map((row) => row.trim().split(" "));
const SYMBOLS = new Map(ROWS.flatMap(([symbol, ...names]) => names.map((name) => [name, symbol])));
const IN_THE_ROW = [..."→←↔∀∃∧∨¬≤≥≠⟨⟩·∈∑", "⁻¹", ..."ℕℝαβεημ₀₁"];

const namesFrom = (start) => [...SYMBOLS.keys()].filter((name) => name.startsWith(start));
const symbolFor = (start) => SYMBOLS.get(start) ?? SYMBOLS.get(namesFrom(start)[0]);

/** What has been typed of a name since a backslash, or undefined. */
function pendingAt({ doc }, position) {
  const before = doc.sliceString(doc.lineAt(position).from, position);
  const isInString = before.split('"').length % 2 === 0;
  return isInString ? undefined : before.match(/\\([^\s\\]*)$/)?.[1];
}

function replace(view, name, symbol, then = "") {
  const to = view.state.selection.main.head;
  const from = to - name.length - 1;
  const anchor = from + (symbol === "⟨⟩" ? 1 : symbol.length) + then.length;
  const insert = symbol === "⟨⟩" ? `⟨${then}⟩` : symbol + then;
  view.dispatch({ changes: { from, to, insert }, selection: { anchor }, userEvent: "input.type" });
  return true;
}

/** A name becomes its symbol once it can be no other, or at the first key that is not its own. */
function onInput(view, from, to, key) {
  const name = pendingAt(view.state, from);
  if (name === undefined || from !== to || key.length > 1) return false;
  const longer = namesFrom(name + key);
  if (longer.length === 1 && SYMBOLS.has(name + key)) {
    return replace(view, name, SYMBOLS.get(name + key));
  }
  const symbol = name && !longer.length && symbolFor(name);
  return Boolean(symbol) && replace(view, name, symbol, key);
}

function finish(view) {
  const name = pendingAt(view.state, view.state.selection.main.head);
  return Boolean(name && symbolFor(name)) && replace(view, name, symbolFor(name));
}

function offer({ state, pos }) {
  const start = pendingAt(state, pos);
  if (start === undefined) return null;
  const names = namesFrom(start).sort((a, b) => (b === start) - (a === start));
  const options = names.map((name) => ({
    label: `${SYMBOLS.get(name)}  \\${name}`,
    apply: SYMBOLS.get(name),
  }));
  return { from: pos - start.length - 1, options, filter: false };
}

export const abbreviations = [
  Prec.high(EditorView.inputHandler.of(onInput)),
  Prec.highest(
    keymap.of([
      { key: "Tab", run: finish },
      { key: "Enter", run: (view) => (finish(view), false) },
    ]),
  ),
  EditorState.languageData.of(() => [{ autocomplete: offer }]),
];

/** A keyboard has the names, so the row is no stop for Tab. */
export function symbolRow(insert) {
  const keys = IN_THE_ROW.map((symbol) => {
    const [, name] = ROWS.find((row) => row[0] === symbol);
    return button("", symbol, () => insert(symbol), { title: `\\${name}`, tabindex: -1 });
  });
  return element(".symbols", { role: "group", "aria-label": "Symbols" }, keys);
}
