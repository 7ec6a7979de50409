// Lean's colours, in the editor and wherever else Lean is shown.

import { StreamLanguage, StringStream, syntaxHighlighting } from "../codemirror/index.js";
import { element, rendered } from "../dom.js";

const wordsOf = (text) => new Set(text.split(/\s+/));
const KEYWORDS = wordsOf(`abbrev at attribute axiom by calc class def deriving do else end example
  extends from fun have if import in inductive infix infixl infixr instance lemma let macro match
  mutual namespace noncomputable notation obtain open private protected scoped section set_option
  show structure suffices termination_by then theorem universe using variable where with`);
export const TACTICS = wordsOf(`aesop all_goals apply apply? assumption by_cases by_contra case
  cases change congr constructor contradiction decide exact exact? exfalso exists ext field_simp
  funext gcongr generalize grind induction intro intros left linarith nlinarith norm_num omega only
  positivity push_neg rcases refine repeat rfl right ring ring_nf rintro rw rwa simp simp? simp_all
  simpa specialize split subst symm trivial try unfold use`);
export const NAME = /[\p{L}_][\p{L}\p{N}_'!?]*/u;
const STARTS_NAME = new RegExp(`^${NAME.source}`, "u");

function inComment(stream, state) {
  while (state.depth && !stream.eol()) {
    if (stream.match("-/")) state.depth--;
    else if (stream.match("/-")) state.depth++;
    else stream.next();
  }
  return "comment";
}

function kindOfWord(word, isField, isDeclared) {
  if (isField) return null;
  if (word === "sorry") return "invalid";
  if (KEYWORDS.has(word)) return "keyword";
  if (isDeclared) return "className";
  if (TACTICS.has(word)) return "macroName";
  return /^(Prop|Type|Sort|Nat|Int|[ℕℤℚℝ])$/.test(word) ? "typeName" : null;
}

const parser = {
  startState: () => ({ depth: 0, lastWord: "" }),
  token(stream, state) {
    if (!state.depth && stream.match("/-")) state.depth = 1;
    if (state.depth) return inComment(stream, state);
    if (stream.match(/^--.*/)) return "comment";
    if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
    if (stream.match(/^#\w+/)) return "keyword";
    if (stream.match(/^\d+(\.\d+)?/)) return "number";
    if (stream.match(/^(:=|=>|[⊢∀∃λ→↔∧∨¬≤≥≠<>=·])/)) return "operator";
    const isField = stream.string[stream.pos - 1] === ".";
    const word = stream.match(STARTS_NAME)?.[0];
    if (!word) return void stream.next();
    const isDeclared = /^(theorem|lemma|def)$/.test(state.lastWord);
    state.lastWord = word;
    return kindOfWord(word, isField, isDeclared);
  },
  languageData: {
    commentTokens: { line: "--" },
    closeBrackets: { brackets: ["(", "[", "{"] },
  },
};

export const leanLanguage = [
  StreamLanguage.define(parser),
  syntaxHighlighting({ style: ([tag]) => `lean-${tag}` }),
];

export function code(tag, text) {
  const state = parser.startState();
  const lines = text.split("\n").map((line, number) => {
    const [stream, parts] = [new StringStream(line, 2, 2), [number > 0 && "\n"]];
    for (; !stream.eol(); stream.start = stream.pos) {
      const kind = parser.token(stream, state);
      parts.push(kind ? element(`span.lean-${kind}`, {}, stream.current()) : stream.current());
    }
    return parts;
  });
  const made = element(tag, {}, lines);
  made.normalize();
  return made;
}

/** The server's Markdown, with its Lean coloured. */
export function prose(tag, markup) {
  const made = rendered(tag, markup);
  for (const block of made.querySelectorAll("code.language-lean")) {
    block.replaceWith(code("code", block.textContent));
  }
  return made;
}
